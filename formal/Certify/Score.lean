import Certify.Sound
/-! A score is shown by two proofs, one after the other: one set more cannot be forced, and so many can. -/
namespace Certify

def Game.needing (g : Game) (sets : List Elements) (needed : Nat) : Game :=
  { g with board := .several g.board.size sets needed }

/-- With perfect play after these moves, P ends up with so many of these sets. -/
def Game.Scores (g : Game) (limit : Option Nat) (moves : List Move) (sets : List Elements) (score : Nat) : Prop :=
  ¬g.kind.Counts .Q ∧ (g.needing sets (score + 1)).Solved limit moves (g.winner none) none ∧
    (0 < score → (g.needing sets score).Solved limit moves (g.winner (some .P)) none)

/-- The place after the first line of roots. Nothing rests on it, since each part is checked. -/
def endOfFirst (file : ByteArray) : (fuel place : Nat) → Nat
  | 0, _ => file.size
  | fuel + 1, place => match Json.readObject file place with
    | none => file.size
    | some (fields, stop) => if (fields.lookup "roots").isSome then stop else endOfFirst file fuel stop

/-- Checks a part as a proof about the game that so many sets decide. Where that is one, its claims may be
about the listed sets. -/
def checkNeeding (part : ByteArray) (header : Header) (sets : List Elements) (needed : Nat) (winner : Option Side) :
    Checked (Proof ((header.game.needing sets needed).Solved header.limit header.moves winner none)) := do
  let (own, start) ← readHeader part
  let game := header.game.needing sets needed
  let oracle ← Oracle.ofBoard .P game.board
  let oracle := if one : needed = 1 then (Oracle.ofSets sets).cast (Family.ext fun s => by
    show _ ↔ needed ≤ sets.countP (· ⊆ s)
    simp [one, Family.listed_has, Nat.one_le_iff_ne_zero]) else oracle
  let asked := { header with game, winner, length := none, claims := own.claims }
  let oracles : Oracles game := fun | .P => oracle | .Q => oracle
  if asked.claims = .residuals then Residuals.check part start asked oracles else Positions.check part start asked oracles

/-- The sets that a score counts. -/
def Board.counted : Board → Option (List Elements)
  | .several _ all _ => some all
  | .sets _ all part whole => if part = whole then some (all .P) else none
  | .edges .. => none

/-- Its type says that whatever it accepts is true. -/
def certifyScore (file : ByteArray) (header : Header) (sets : List Elements) (score : Nat) :
    Checked (Proof (header.game.Scores header.limit header.moves sets score)) := do
  let ⟨oneSided⟩ ← need (¬header.game.kind.Counts .Q) "sets are counted only where one side's sets matter"
  let (_, start) ← readHeader file
  let middle := if score = 0 then file.size else endOfFirst file file.size start
  let ⟨upper⟩ ← checkNeeding (file.extract 0 middle) header sets (score + 1) (header.game.winner none)
  if zero : score = 0 then pure ⟨oneSided, upper, by simp [zero]⟩ else
  let ⟨lower⟩ ← checkNeeding (file.extract middle file.size) header sets score (header.game.winner (some .P))
  pure ⟨oneSided, upper, fun _ => lower⟩
