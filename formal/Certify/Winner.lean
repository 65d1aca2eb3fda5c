import Certify.Theory.Play
import Certify.Board.Oracle
import Certify.Read.Header
/-! From the answers to a few questions about one position, to the winner and the length of the game. -/
namespace Certify
open Elements Game

/-- Whether a side wins a game that is not over, which he does exactly if the owner is first to own a set. -/
structure Question (g : Game) (limit : Option Nat) where
  x : Position
  (owner side : Side)
  hinges : g.Hinges owner side
  goesOn : g.result limit x = none

abbrev Question.Answer {g limit} (q : Question g limit) := {wins : Bool // g.Decided limit q.side q.x wins}

def Question.answer {g limit} (q : Question g limit) {p : Prop} (found : Decidable p) (h : g.Decided limit q.side q.x p) : q.Answer :=
  ⟨found.decide, h.congr decide_eq_true_iff.symm⟩

abbrev Oracles (g : Game) := (side : Side) → Oracle (g.board.family side)

/-- A proof's claims, as whoever answers the questions. Each answer uses up a root. -/
structure Prover (g : Game) (State : Type) where
  ask : {limit : Option Nat} → (q : Question g limit) → EStateM Fault State q.Answer
  /-- The sides whose sets the roots are about, in their order. -/
  owners : List Side
  /-- Whether the roots go on after one that settles the game. -/
  asksAll : Bool

variable {g : Game} {State : Type} (oracles : Oracles g) (prover : Prover g State)

def result (limit : Option Nat) (x : Position) : {result // g.result limit x = result} :=
  let owns (side : Side) : Bool := g.kind.Counts side && (oracles side).has (x.owned side)
  have same : ∀ side, g.Owns x side ↔ owns side := fun side => by
    simp only [owns, Bool.and_eq_true, decide_eq_true_eq, Oracle.has_iff]; rfl
  ⟨if owns g.first then some (g.winner (some g.first)) else if owns g.first.other then some (g.winner (some g.first.other))
    else if x.free = ∅ ∨ ∃ most ∈ limit, most ≤ x.rounds then some (g.winner none) else none, by simp only [Game.result, same]⟩

def winnerAt (limit : Option Nat) (x : Position) (goesOn : g.result limit x = none) :
    EStateM Fault State {winner // g.Wins limit winner x []} := do
  let mut found : Option {winner // g.Wins limit winner x []} := none
  let mut stopped : {sides : List Side // ∀ side ∈ sides, g.Forces limit side.other (· ≠ some side) x} := ⟨[], by simp⟩
  for owner in prover.owners do
    let side := (g.winner (some owner)).getD .P
    if hinges : g.Hinges owner side ∧ (found.isNone ∨ prover.asksAll) then
      match ← prover.ask ⟨x, owner, side, hinges.1, goesOn⟩ with
      | ⟨true, decided⟩ => found := some ⟨some side, decided.1 rfl⟩
      | ⟨false, decided⟩ => stopped := ⟨side :: stopped.1, List.forall_mem_cons.mpr ⟨decided.2 (by simp), stopped.2⟩⟩
  if let some winner := found then return winner
  let ⟨sides, held⟩ := stopped
  let ⟨all⟩ ← need (∀ side ∈ [Side.P, .Q], g.winner none ≠ some side → side ∈ sides) "a root is missing"
  pure ⟨_, wins_by_default fun side other => held side (all side (by cases side <;> simp) other)⟩

def winnerAfter (limit : Option Nat) (moves : List Move) (x : Position) : EStateM Fault State {winner // g.Wins limit winner x moves} :=
  match result oracles limit x, moves with
  | ⟨some winner, over⟩, _ => pure ⟨winner, wins_of_over over⟩
  | ⟨none, goesOn⟩, [] => winnerAt prover limit x goesOn
  | ⟨none, goesOn⟩, move :: later => match after : g.afterGiven x move with
    | none => reject "a move of `from` is illegal"
    | some y => do
      let ⟨winner, wins⟩ ← winnerAfter limit later y
      pure ⟨winner, .inr ⟨goesOn, y, after, wins⟩⟩

/-- A length is shown by the game that ends then, and by the one that ends a round sooner. -/
def solve (limit : Option Nat) (moves : List Move) (winner : Option Side) (length : Option Nat) :
    EStateM Fault State (Proof (g.Solved limit moves winner length)) := do
  let wins (limit : Option Nat) : EStateM Fault State (Proof (g.Wins limit winner g.start moves)) := do
    let ⟨found, wins⟩ ← winnerAfter oracles prover limit moves g.start
    let ⟨same⟩ ← need (found = winner) s!"wrong winner: the proof shows {g.kind.nameOf found}, not {g.kind.nameOf winner}"
    pure ⟨same ▸ wins⟩
  match isLength : length with
  | none => pure ⟨(← wins limit).down, by simp [isLength]⟩
  | some least =>
    let ⟨soon⟩ ← wins (some least)
    let side := winner.getD .P
    let ⟨h⟩ ← need (winner = some side ∧ g.winner none ≠ some side ∧ ∀ most ∈ limit, least ≤ most) "wrong length"
    let ⟨notSooner⟩ : Proof (0 < least → ¬g.Wins (some (least - 1)) winner g.start moves) ←
      if zero : least = 0 then pure ⟨by simp [zero]⟩ else do
        let ⟨other, wins⟩ ← winnerAfter oracles prover (some (least - 1)) moves g.start
        let ⟨different⟩ ← need (other ≠ winner) "wrong length: he wins a round sooner"
        pure ⟨fun _ => mt wins.unique different⟩
    pure ⟨by
      obtain ⟨isSide, needs, fits⟩ := h
      rw [isSide] at soon notSooner ⊢
      refine ⟨soon.more_rounds needs fits, ?_⟩
      intro stated mem rounds
      obtain rfl : least = stated := by simpa [isLength] using mem
      exact ⟨fun wins => Nat.le_of_not_lt fun _ => notSooner (by omega) (wins.more_rounds needs (by simp; omega)),
        fun _ => soon.more_rounds needs (by simpa)⟩⟩

/-- The last line has a link for each question, and the number of claims. -/
def readRoots (file : ByteArray) (fields : Json.Fields) (stop claims : Nat) : Checked (List Json) := do
  let some roots := (fields.lookup "roots").bind (Json.toList some) | reject "the roots cannot be read"
  if ((fields.lookup "positions").bind Json.toNat).getD 0 ≠ claims then
    reject s!"the proof has {claims} positions, which its last line does not fit"
  if Json.skipSpace file stop < file.size then reject "the proof goes on after its roots"
  pure roots

/-- Runs through the claims from a place in the file, and gives the roots. -/
@[specialize] def readClaims {α} (file : ByteArray) (add : α → Json.Fields → (place : Nat) → Checked α) :
    (fuel place count : Nat) → α → Checked (α × List Json)
  | 0, _, _, _ => reject "the proof is cut short"
  | fuel + 1, place, count, sofar => do
    let some (fields, stop) := Json.readObject file place | reject s!"claim {count} is cut short or cannot be read"
    if (fields.lookup "roots").isSome then return (sofar, ← readRoots file fields stop count)
    readClaims file add fuel stop (count + 1) (← (add sofar fields place).mapError (·.inClaim count))

@[inline] def lift {α} : Checked α → EStateM Fault State α
  | .ok value => pure value
  | .error fault => throw fault

/-- Runs a check that has to use up the roots. -/
def withRoots {α} (check : EStateM Fault State α) (start : State) (isUsedUp : State → Bool) : Checked α :=
  match check.run start with
  | .ok value state => if isUsedUp state then pure value else reject "there is a root too many"
  | .error fault _ => throw fault
