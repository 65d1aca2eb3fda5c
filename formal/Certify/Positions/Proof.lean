import Certify.Positions.Makers
import Certify.Positions.Monotone
import Certify.Positions.Avoiders
import Certify.Positions.Offers
import Certify.Winner
/-! A whole proof by positions. -/
namespace Certify.Positions
open Elements Family Game

section Reading
variable {f : Family} (renamings : Thunk (Checked (Renamings f)))

/-- Permutations that have passed are remembered. -/
abbrev Reader (f : Family) := StateT (Std.HashMap (List Nat) (Renaming f)) Checked

@[inline] def readable {α} : Option α → Reader f α
  | some value => pure value
  | none => reject "it cannot be read"

def readLink (number permutation : Json) : Reader f (Link f) := do
  let (number, images) := (← readable number.toNat, ← readable (permutation.toList Json.toElement))
  if images.isEmpty then return (number, .symmetry .identity)
  if let some σ := (← get)[images]? then return (number, σ)
  let σ ← (← renamings.get).read images.toArray
  modify fun passed => (if passed.size < 65536 then passed else {}).insert images σ
  pure (number, σ)

def readCited : Json → Reader f (Option (Link f))
  | .null => pure none
  | .list [number, permutation] => some <$> readLink renamings number permutation
  | _ => readable none

def readHex (json : Json) : Option Elements := do
  let text ← json.toText
  guard (text.utf8ByteSize ≤ 256)
  let bits ← text.toList.foldlM (init := 0) fun bits digit =>
    if digit.isDigit then some (16 * bits + (digit.toNat - 48))
    else if 'a' ≤ digit.toLower ∧ digit.toLower ≤ 'f' then some (16 * bits + (digit.toLower.toNat - 87)) else none
  some ⟨bits⟩

def readLine (fields : Json.Fields) : Reader f (Line f) := fields.foldlM (init := {}) fun line (key, value) => do
  match key with
  | "own" => pure { line with own := ← readable (readHex value) }
  | "rest" => pure { line with rest := ← readable (readHex value) }
  | "mover" => pure { line with mover := ← readable (value.toText.bind Side.named) }
  | "quota" => pure { line with quota := ← readable value.toNat }
  | "then" => pure { line with «then» := ← readable value.toNat }
  | "need" => pure { line with need := ← readable value.toNat }
  | "rounds" => pure { line with rounds := ← readable (Json.orNull Json.toNat value) }
  | "flag" => pure { line with flag := ← readable value.toBool }
  | "value" => pure { line with value := ← readable value.toBool }
  | "rule" => pure { line with rule := ← readable value.toText }
  | "picks" => pure { line with picks := ← readable (value.toList (Json.orNull Json.toElement)) }
  | "after" => pure { line with after := ← readCited renamings value }
  | "steps" => pure { line with steps := ← (← readable (value.toList some)).mapM fun
    | .list [pick, number, permutation] => do pure (← readable (Json.orNull Json.toElement pick), ← readLink renamings number permutation)
    | _ => readable none }
  | "answers" => pure { line with answers := ← (← readable (value.toList some)).mapM fun
    | .list [kept, offer, number, permutation] => do
      pure (← readable (readHex kept), ← readable (readHex offer), ← readLink renamings number permutation)
    | _ => readable none }
  | "positions" => pure line
  | _ => readable none

/-- Files write a bias that is enough for the whole board as 256, or before version 3 as 128. -/
def Line.uncapped (line : Line f) (header : Header) : Line f :=
  let widest := if header.version < 3 ∧ header.game.board.size ≤ 128 then 128 else 256
  { line with quota := line.quota + (header.game.bias line.mover - widest), «then» := line.then + (header.game.bias .P - widest) }

end Reading

variable (file : ByteArray) (start : Nat) (header : Header) (oracles : Oracles header.game)

/-- The position whose value answers a question. If `negated`, the answer is the opposite. -/
structure Root {f State g limit} (theory : Theory f State) (q : Question g limit) where
  spot : Spot State
  negated : Bool
  valid : theory.Valid spot
  decided : g.Decided limit q.side q.x (theory.Value spot ↔ !negated)

def run {State} [DecidableEq State] (theory : Theory (header.game.board.family .P) State) (owners : List Side)
    (root : {limit : Option Nat} → (q : Question header.game limit) → Checked (Root theory q)) :
    Checked (Proof (header.game.Solved header.limit header.moves header.winner header.length)) := do
  let renamings := Thunk.mk fun _ =>
    if header.claims = .contracted then header.game.board.contractions else (·.renamings) <$> header.game.board.symmetries (oracles .P)
  let ((table, passed), roots) ← readClaims file (fun (table, passed) fields _ => do
    let (line, passed) ← (readLine renamings fields).run passed
    if ¬line.own ∪ line.rest ⊆ below header.game.board.size then reject "this is not a position of the game"
    pure (← theory.add table (line.uncapped header), passed)) file.size start 0 (#[], {})
  let (roots, _) ← (roots.mapM (readCited renamings)).run passed
  let prover : Prover header.game (List (Option (Link _))) := {
    owners, asksAll := true
    ask := fun q => do
      let link :: later ← get | reject "a root is missing"
      set later
      let root ← lift (root q)
      let some given ← lift (theory.lookup table root.spot link) | reject "a branch is missing"
      pure (q.answer (decided (given.1 ↔ !root.negated) (iff_congr (given.2 root.valid) .rfl)) root.decided) }
  withRoots (solve oracles prover _ _ _ _) roots (·.isEmpty)

variable {g : Game} {limit : Option Nat} (oracle : Oracle (g.board.family .P)) (scales : Scales g.toTiming) (q : Question g limit)

/-- Claims about positions need both sides to have the same sets. -/
def sameSets : (board : Board) → Checked (Proof (∀ side, board.family side = board.family .P))
  | .edges .. | .several .. => pure ⟨fun _ => rfl⟩
  | .sets _ sets .. => do
    let ⟨same⟩ ← need (sets .Q = sets .P) "a game with two lists of sets is proved by residuals"
    pure ⟨fun side => by cases side; rfl; ext; simp only [Board.family, Board.Includes, same]⟩

/-- Files have no limit on the rounds in the place of one above 256. -/
def startClock : {c : Clock // ∀ k f f', Turns k f f' q.x.free c ↔ Turns k f f' q.x.free (q.x.clock limit)} :=
  if limit.any (256 < ·) then ⟨(q.x.clock limit).trimmed q.x.free.size, fun _ _ _ => Turns.trimmed_iff (Nat.le_refl _)⟩
  else ⟨q.x.clock limit, fun _ _ _ => .rfl⟩

/-- The question as one about turns, in the family that the claims are about. -/
def byTurns (isRace : Bool) : Checked (Proof (g.Decided limit q.side q.x (Turns (g.contest q.owner q.side)
    ((g.board.family .P).gain (q.x.owned q.owner))
    (if isRace then (g.board.family .P).gain (q.x.owned q.owner.other) else never) q.x.free (q.x.clock limit)))) := do
  let ⟨same⟩ ← sameSets g.board
  let ⟨h⟩ ← need (¬g.kind.HasOffers ∧ q.x.barred = ∅ ∧ g.kind.Counts q.owner ∧ (g.kind.Counts q.owner.other ↔ isRace))
    "this game has no proofs by positions"
  pure ⟨by simpa only [goal, h.2.2.1, h.2.2.2, if_true, same q.owner, same q.owner.other] using
    decided_by_turns (limit := limit) h.1 q.hinges h.2.1 (not_both q.goesOn)⟩

def makersRoot (isRace : Bool) (board) : Checked (Root (Makers.theory oracle scales isRace board) q) := do
  let ⟨decided⟩ ← byTurns q isRace
  let ⟨makes⟩ ← need (q.side = q.owner) "the sets are not wanted"
  let rival := if isRace then q.x.owned q.owner.other else ∅
  let spot (σ : Schedule) : Spot Makers.State := ⟨q.x.owned q.owner, rival, q.x.free, q.owner, σ⟩
  if isMonotone : g.rules = .monotone then
    -- The mover takes all that is free, so the position is a leaf.
    let ⟨h⟩ ← need (¬oracle.has (q.x.owned q.owner) ∧ ¬(isRace ∧ oracle.has rival)) "the game is over"
    have open' : ¬(g.board.family .P) (q.x.owned q.owner) := mt (oracle.has_iff _).mpr h.1
    pure ⟨spot (if q.x.turn.mover = q.owner then .replicate q.x.free.size 0 else []), false, trivial, decided.congr <| by
      have safe := h.2
      rw [Turns.take_all (k := g.contest q.owner q.side) makes isMonotone (by simpa)
        (by cases isRace <;> simp_all [rival, oracle.has_iff]) (of_open q.goesOn).2.2]
      show q.x.turn.mover = q.owner ∧ _ ↔ (Race _ _ (if _ then _ else _) ↔ _)
      split <;> rename_i mover <;> simp only [mover, true_and, false_and, Bool.not_false, iff_true]
      · refine ⟨fun has => .of_run (s := q.x.free) ((g.board.family .P).mono has (by simp [spot]; grind)) ?_
          (by simpa [Makers.defence_has, oracle.has_iff] using safe),
          fun wins => wins.exists_set.elim fun _ h => (g.board.family .P).mono h.1 (by simp [spot]; grind)⟩
        induction q.x.free.size <;> simp_all [Schedule.run, List.replicate_succ]
      · simpa [Race] using open'⟩
  else
    pure ⟨spot (g.schedule q.owner q.x.free.size (q.x.clock limit)), false, trivial, decided.congr <| by
      rw [Turns.iff_race (k := g.contest q.owner q.side) isMonotone makes]
      cases isRace <;> simp [Makers.theory, Makers.Value, Makers.defence, Family.left, spot, rival, contest]⟩

def strictRoot (scheduled : g.rules ≠ .monotone) : Checked (Root (Strict.theory oracle scales) q) := do
  let ⟨decided⟩ ← byTurns q false
  let ⟨avoids⟩ ← need (q.side = q.owner.other) "the sets are wanted"
  pure ⟨Strict.safely oracle (q.x.owned q.owner) q.x.free (g.schedule q.owner q.x.free.size (q.x.clock limit)), true,
    (Strict.safely_spec oracle).1, decided.congr <| (Turns.iff_survives (k := g.contest q.owner q.side) scheduled avoids).trans <| by
      simp [Strict.theory, (Strict.safely_spec oracle).2, contest]⟩

def monotoneRoot (isMonotone : g.rules = .monotone) : Checked (Root (Monotone.theory oracle scales isMonotone) q) := do
  let ⟨decided⟩ ← byTurns q false
  let ⟨c, same⟩ := startClock q
  let ⟨h⟩ ← need (q.owner = .P ∧ q.side = .Q ∧ c.later = []) "the sets are wanted"
  pure ⟨⟨q.x.owned q.owner, ∅, q.x.free, c.mover, c.quota, c.left, false⟩, true, by simp [Monotone.theory, Monotone.Valid],
    decided.congr <| by
      rw [← same]
      simp [Monotone.theory, Monotone.Value, Monotone.State.clock, Avoids, ← h.2.2, h.1, h.2.1, contest, Timing.avoiding]⟩

def avoidersRoot (board) : Checked (Root (Avoiders.theory oracle g.toTiming board) q) := do
  let ⟨decided⟩ ← byTurns q true
  let ⟨c, same⟩ := startClock q
  let ⟨avoids⟩ ← need (q.side = q.owner.other) "the sets are wanted"
  pure ⟨⟨q.x.owned q.owner, q.x.owned q.owner.other, q.x.free, q.owner, c⟩, false, trivial,
    decided.congr (by simp [← same, Avoiders.theory, Avoiders.Value, contest, avoids])⟩

def offersRoot : Checked (Root (Rounds.theory oracle g scales) q) := do
  let ⟨h⟩ ← need (g.kind.HasOffers ∧ q.owner = .P ∧ q.x.turn.mover = .Q) "Waiter is not to move"
  let left := (q.x.clock limit).left
  let unreachable := limit.any (256 < ·) ∧ ∃ rounds ∈ left, q.x.free.size ≤ rounds
  pure ⟨⟨q.x.owned .P, ∅, q.x.free, if unreachable then none else left⟩, false, trivial,
    (decided_by_offers h.1 (h.2.1 ▸ q.hinges) h.2.2).congr <| by
      simp only [Rounds.theory, Rounds.Value, goal, Kind.Counts, true_or, if_true, Bool.not_false, iff_true]
      split
      · obtain ⟨_, rounds, isLeft, many⟩ := ‹unreachable›
        rw [Offers.unlimited many, ← Option.mem_def.mp isLeft]
      · rfl⟩

def check : Checked (Proof (header.game.Solved header.limit header.moves header.winner header.length)) :=
  let oracle := oracles .P
  let scales := header.game.scales header.game.board.size
  let board := below header.game.board.size
  match header.game.kind with
  | .avoiderEnforcer =>
    if rules : header.game.rules = .monotone then run file start header oracles _ [.P] (monotoneRoot oracle scales · rules)
    else run file start header oracles _ [.P] (strictRoot oracle scales · rules)
  | .makerBreaker => run file start header oracles _ [.P] (makersRoot oracle scales · false board)
  | .makerMaker => run file start header oracles _ [.Q, .P] (makersRoot oracle scales · true board)
  | .avoiderAvoider => run file start header oracles _ [.P, .Q] (avoidersRoot oracle · board)
  | .waiterClient | .clientWaiter => run file start header oracles _ [.P] (offersRoot oracle scales)
