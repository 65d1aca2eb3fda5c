import Certify.Theory.Offers
import Certify.Board.Graphs
/-! From the theories back to the game of the statement. -/
namespace Certify
open Elements Family
namespace Game
variable {g : Game} {limit : Option Nat} {x : Position} {side owner : Side}

/-- The side wins from here exactly if v holds. -/
def Decided (g : Game) (limit : Option Nat) (side : Side) (x : Position) (v : Prop) : Prop :=
  (v → g.Forces limit side (· = some side) x) ∧ (¬v → g.Forces limit side.other (· ≠ some side) x)

theorem Decided.congr {v w : Prop} (h : g.Decided limit side x v) (same : v ↔ w) : g.Decided limit side x w :=
  propext same ▸ h

theorem Decided.over {winner} (h : g.result limit x = some winner) : g.Decided limit side x (winner = some side) :=
  ⟨fun wins => .over h wins, fun loses => .over h loses⟩

theorem Decided.step {α : Type} {legal value : α → Prop} (child : α → Position) (goesOn : g.result limit x = none)
    (moves : ∀ y, (∃ move, g.after x move = some y) ↔ ∃ a, legal a ∧ child a = y) (canMove : ∃ a, legal a)
    (children : ∀ a, legal a → g.Decided limit side (child a) (value a)) :
    g.Decided limit side x (Chooses (x.turn.mover = side) legal value) := by
  have one : ∀ {who goal a}, x.turn.mover = who → legal a → g.Forces limit who goal (child a) → g.Forces limit who goal x :=
    fun mover legal h => ((moves _).mpr ⟨_, legal, rfl⟩).elim fun _ after => .own goesOn mover after h
  have all : ∀ {who goal}, x.turn.mover ≠ who → (∀ a, legal a → g.Forces limit who goal (child a)) → g.Forces limit who goal x :=
    fun mover h => .other goesOn mover
      (canMove.elim fun _ legal => ((moves _).mpr ⟨_, legal, rfl⟩).imp fun _ after => ⟨_, after⟩)
      fun move y after => ((moves y).mp ⟨move, after⟩).elim fun a ⟨legal, same⟩ => same ▸ h a legal
  by_cases mover : x.turn.mover = side
  · rw [Chooses.wanted mover]
    exact ⟨fun ⟨a, legal, h⟩ => one mover legal ((children a legal).1 h),
      fun h => all (by simp [mover]) fun a legal => (children a legal).2 (h ⟨a, legal, ·⟩)⟩
  · simp only [Chooses.unwanted mover, Decided, Classical.not_forall]
    exact ⟨fun h => all mover fun a legal => (children a legal).1 (h a legal),
      fun ⟨a, legal, h⟩ => one (Side.eq_other.mpr mover) legal ((children a legal).2 h)⟩

/-- What a side has left to complete. -/
def goal (g : Game) (x : Position) (side : Side) : Family :=
  if g.kind.Counts side then (g.board.family side).gain (x.owned side) else never

theorem goal_empty : g.goal x side ∅ ↔ g.Owns x side := by
  unfold goal Owns; split <;> simp [Board.family, *]

theorem goal_give {mover s} : g.goal (x.give mover s) side = (g.goal x side).gain (if mover = side then s else ∅) := by
  unfold goal; split
  · by_cases same : mover = side <;> simp [Position.give, same, gain_gain, eq_comm (a := side)]
  · rfl

def _root_.Certify.Position.clock (x : Position) (limit : Option Nat) : Clock := ⟨x.turn, limit.map (· - x.rounds)⟩

theorem clock_pass {turn} : (x.pass turn).clock limit = (x.clock limit).pass turn := by
  cases limit <;> simp [Position.pass, Position.clock, Clock.pass, fewer] <;> grind

theorem clock_over : (x.clock limit).left = some 0 ↔ ∃ most ∈ limit, most ≤ x.rounds := by
  cases limit <;> simp [Position.clock]; omega

/-- The side wins exactly if the owner is first to own a set. -/
abbrev Hinges (g : Game) (owner side : Side) : Prop :=
  g.winner (some owner) = some side ∧ g.winner none ≠ some side ∧ g.winner (some owner.other) ≠ some side

/-- Either the game is over and decided, or it goes on. -/
theorem over_or_open (hinges : g.Hinges owner side) (notBoth : ¬(g.Owns x owner ∧ g.Owns x owner.other)) (rest : Prop) :
    g.Decided limit side x (g.goal x owner ∅ ∨ ¬g.goal x owner.other ∅ ∧ x.free ≠ ∅ ∧ (x.clock limit).left ≠ some 0 ∧ rest) ∨
      g.result limit x = none := by
  cases result : g.result limit x with
  | none => exact .inr rfl
  | some winner =>
    refine .inl ((Decided.over result).congr ?_)
    simp only [goal_empty, ne_eq, clock_over]
    unfold Game.result at result
    obtain ⟨_, _, _⟩ := hinges
    obtain first | first : g.first = owner ∨ g.first = owner.other := by cases owner <;> cases g.first <;> simp
    all_goals rw [first] at result; (try rw [Side.other_other] at result); clear first; grind

theorem of_open (goesOn : g.result limit x = none) :
    (∀ side, ¬g.goal x side ∅) ∧ x.free ≠ ∅ ∧ (x.clock limit).left ≠ some 0 := by
  simp only [goal_empty, ne_eq, clock_over]
  unfold Game.result at goesOn
  refine ⟨fun side => ?_, by grind⟩
  cases side <;> cases first : g.first <;> simp only [first, Side.other] at goesOn <;> grind

def contest (g : Game) (owner side : Side) : Contest := ⟨g.toTiming, owner, side⟩

def child (g : Game) (x : Position) : Pick → Position
  | some e => (x.give x.turn.mover (single e)).pass (g.afterPick x.turn)
  | none => x.pass (g.handOver x.turn)

theorem child_spec (pick) : (g.child x pick).free = x.free \ picked pick ∧
    (g.child x pick).clock limit = g.next (x.clock limit) pick ∧
    ∀ side, g.goal (g.child x pick) side = (g.goal x side).gain ((x.clock limit).share side pick) := by
  cases pick with
  | none => exact ⟨sdiff_empty.symm, clock_pass, fun side => by simp [Clock.share]; rfl⟩
  | some e => exact ⟨rfl, clock_pass, fun side => goal_give⟩

theorem moves_of_turns (turns : ¬g.kind.HasOffers) (y) : (∃ move, g.after x move = some y) ↔
    ∃ pick, g.Legal (x.free \ x.barred) (x.clock limit) pick ∧ g.child x pick = y := by
  constructor
  · intro ⟨move, after⟩
    cases move <;> simp [Game.after, turns, -mem_sdiff] at after
    · exact ⟨some _, after⟩
    · exact ⟨none, after⟩
  · intro ⟨pick, legal⟩
    cases pick with
    | none => exact ⟨.endTurn, by simpa [after, turns, Timing.Legal, child, Position.clock] using legal⟩
    | some e => exact ⟨.take e, by simpa [after, turns, Timing.Legal, child] using legal⟩

theorem child_not_both (goesOn : g.result limit x = none) (pick) :
    ¬(g.Owns (g.child x pick) owner ∧ g.Owns (g.child x pick) owner.other) := by
  simp only [← goal_empty, (child_spec (limit := limit) pick).2.2, Clock.share]
  by_cases mover : (x.clock limit).mover = owner <;> simp [mover, (of_open goesOn).1]

theorem decided_by_turns (turns : ¬g.kind.HasOffers) (hinges : g.Hinges owner side) (unbarred : x.barred = ∅)
    (notBoth : ¬(g.Owns x owner ∧ g.Owns x owner.other)) :
    g.Decided limit side x (Turns (g.contest owner side) (g.goal x owner) (g.goal x owner.other) x.free (x.clock limit)) := by
  generalize isFree : x.free = free, isClock : x.clock limit = c
  induction free, c using g.induction generalizing x with | step free c ih
  subst isFree isClock
  rw [Turns.unfold]
  refine (over_or_open hinges notBoth _).elim id fun goesOn => ?_
  obtain ⟨safe, nonempty, time⟩ := of_open goesOn
  simp only [safe, ne_eq, nonempty, time, not_false_eq_true, true_and, false_or]
  refine .step (g.child x) goesOn (by simpa [unbarred, contest] using moves_of_turns (x := x) (limit := limit) turns)
    (Turns.exists_legal nonempty) fun pick legal => ?_
  obtain ⟨free, clock, goals⟩ := g.child_spec (x := x) (limit := limit) pick
  have := ih pick legal (by cases pick; exact unbarred; rfl) (child_not_both goesOn pick) free clock
  rwa [goals, goals] at this

theorem not_both (goesOn : g.result limit x = none) : ¬(g.Owns x owner ∧ g.Owns x owner.other) :=
  fun h => (of_open goesOn).1 owner (goal_empty.mpr h.1)

/-- The same where some elements are barred from the first pick. -/
theorem decided_by_first_pick (turns : ¬g.kind.HasOffers) (hinges : g.Hinges owner side) (scheduled : g.rules ≠ .monotone)
    (goesOn : g.result limit x = none) (canMove : x.free \ x.barred ≠ ∅) :
    g.Decided limit side x (Chooses (x.turn.mover = side) (· ∈ x.free \ x.barred) fun e =>
      Turns.After (g.contest owner side) (g.goal x owner) (g.goal x owner.other) x.free (x.clock limit) (some e)) := by
  refine .step (g.child x ∘ some) goesOn
    (by simpa [Option.exists, Timing.Legal, scheduled] using moves_of_turns (x := x) (limit := limit) turns)
    (ne_empty.mp canMove) fun e _ => ?_
  obtain ⟨free, clock, goals⟩ := g.child_spec (x := x) (limit := limit) (some e)
  have := decided_by_turns (limit := limit) turns hinges rfl (child_not_both goesOn (some e))
  rwa [goals, goals, free, clock] at this

theorem decided_by_offers (offers : g.kind.HasOffers) (hinges : g.Hinges .P side) (waiter : x.turn.mover = .Q) :
    g.Decided limit side x (Offers g (g.goal x .P) x.free (x.clock limit).left) := by
  have idle : ∀ x, g.goal x .Q = never := fun _ => if_neg (by grind)
  have wants : (Side.Q = side ↔ g.kind = .waiterClient) ∧ (Side.P = side ↔ g.kind ≠ .waiterClient) := by
    have := hinges.1
    obtain kind | kind := offers <;> simp [winner, kind] at this <;> simp [← this, kind]
  generalize isFree : x.free = free
  induction free using g.offer_induction generalizing x with | step free ih
  subst isFree
  rw [Offers.unfold]
  refine (over_or_open hinges (by simp [← goal_empty, idle]) _).elim (by simpa [idle] using id) fun goesOn => ?_
  obtain ⟨safe, nonempty, time⟩ := of_open goesOn
  simp only [safe, ne_eq, nonempty, time, not_false_eq_true, true_and, false_or]
  rw [← wants.1, ← waiter]
  refine .step (fun offer => { x with offer, turn := ⟨.P, g.bias .P, []⟩ }) goesOn (fun y => ?_) (g.exists_offer _)
    fun offer legal => ?_
  · refine ⟨fun ⟨move, after⟩ => ?_, fun ⟨offer, legal⟩ => ⟨.offer offer, ?_⟩⟩
    · cases move <;> simp [Game.after, offers, waiter, Position.pass, Timing.handOver] at after
      exact ⟨_, after⟩
    · simpa [Game.after, offers, waiter, Position.pass, Timing.handOver] using legal
  generalize isY : ({ x with offer, turn := ⟨.P, g.bias .P, []⟩ } : Position) = y
  have client : y.turn.mover = .P := isY ▸ rfl
  have offered : y.offer = offer := isY ▸ rfl
  rw [Offers.After, ← wants.2]
  conv in Side.P = side => rw [← client]
  refine .step (fun kept => ((y.give .P kept).give .Q (offer \ kept)).pass (g.handOver y.turn)) (isY ▸ goesOn)
    (fun z => ?_) (g.exists_choice _) fun kept choice => ?_
  · refine ⟨fun ⟨move, after⟩ => ?_, fun ⟨kept, legal⟩ => ⟨.keep kept, ?_⟩⟩
    · cases move <;> simp [Game.after, offers, client, offered] at after
      exact ⟨_, after⟩
    · simpa [Game.after, offers, client, offered] using legal
  subst isY
  refine (ih nonempty offer legal (by rfl) ?_).congr (iff_of_eq ?_)
  · have := choice.1; ext; simp only [Position.pass, Position.give]; clear ih; grind
  · congr 1
    · simp [goal, Kind.Counts, Position.pass, Position.give, gain_gain]
    · rw [clock_pass]; rfl

/-! ## Winners -/

theorem Forces.mono {goal goal' : Option Side → Prop} (h : g.Forces limit side goal x)
    (weaker : ∀ owner, goal (g.winner owner) → goal' (g.winner owner)) : g.Forces limit side goal' x := by
  induction h with
  | over result met => exact .over result (by unfold Game.result at result; grind)
  | own goesOn mover after _ ih => exact .own goesOn mover after ih
  | other goesOn mover canMove _ ih => exact .other goesOn mover canMove ih

/-- Two strategies can be played against each other. -/
theorem Forces.meet {goal goal' : Option Side → Prop} (h : g.Forces limit side goal x)
    (h' : g.Forces limit side.other goal' x) : ∃ winner, goal winner ∧ goal' winner := by
  induction h with
  | over result met => cases h' <;> grind
  | own goesOn mover after _ ih =>
    cases h' with
    | over | own => simp_all
    | other _ _ _ all => exact ih (all _ _ after)
  | other goesOn mover _ _ ih =>
    cases h' with
    | over | other => simp_all [Side.eq_other]
    | own _ _ after h' => exact ih _ _ after h'

/-- A game has only one winner. -/
theorem Wins.unique {moves a b} (h : g.Wins limit a x moves) (h' : g.Wins limit b x moves) : a = b := by
  induction moves generalizing x with
  | nil =>
    match a, b with
    | none, none => rfl
    | some a, none => simpa using Forces.meet h (h' a.other)
    | none, some b => simpa using Forces.meet h' (h b.other)
    | some a, some b =>
      refine Classical.byContradiction fun different => ?_
      obtain rfl : b = a.other := Side.eq_other.mpr (by grind)
      simpa using Forces.meet h h'
  | cons move later ih => simp only [Wins] at h h'; grind

theorem wins_of_over {winner moves} (over : g.result limit x = some winner) : g.Wins limit winner x moves :=
  match moves, winner with
  | _ :: _, _ => .inl over
  | [], some _ => .over over rfl
  | [], none => fun _ => .over over (by simp)

/-- If nobody wins by a set, the game ends as it does with a full board. -/
theorem wins_by_default (stopped : ∀ side, g.winner none ≠ some side → g.Forces limit side.other (· ≠ some side) x) :
    g.Wins limit (g.winner none) x [] := by
  cases default : g.winner none with
  | none => exact fun side => by simpa using stopped side.other (by simp [default])
  | some side =>
    have := stopped side.other (by simp [default])
    rw [Side.other_other] at this
    refine this.mono fun owner other => ?_
    have : g.winner owner ≠ none := by unfold winner at default ⊢; grind
    cases winner : g.winner owner <;> simp_all [Side.eq_other]

/-- More rounds never hurt a winner who needs a set. -/
theorem Wins.more_rounds {moves least} (h : g.Wins (some least) (some side) x moves) (needs : g.winner none ≠ some side)
    (more : ∀ most ∈ limit, least ≤ most) : g.Wins limit (some side) x moves := by
  have same : ∀ x, (g.result (some least) x = none → g.result limit x = none) ∧
      (g.result (some least) x = some (some side) → g.result limit x = some (some side)) := by
    intro x; unfold result; cases limit <;> simp at more ⊢ <;> grind
  induction moves generalizing x with
  | nil =>
    induction h with
    | over result met => exact .over ((same _).2 (met ▸ result)) rfl
    | own goesOn mover after _ ih => exact .own ((same _).1 goesOn) mover after ih
    | other goesOn mover canMove _ ih => exact .other ((same _).1 goesOn) mover canMove ih
  | cons move later ih => exact h.imp (same x).2 (.imp (same x).1 (.imp fun _ => .imp_right ih))

end Game
