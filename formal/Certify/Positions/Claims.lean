import Certify.Read.Json
import Certify.Board.Scales
import Certify.Board.SafeSets
import Certify.Board.Symmetries
/-!
# Claims about positions

Each follows from earlier ones, so one pass shows them all. Each kind of game is a `Theory`, which says what its
claims mean.
-/
namespace Certify.Positions
open Elements Family

/-- An earlier claim's number, and the renaming that leads to it. -/
abbrev Link (f : Family) := Nat × Renaming f

/-- A claim as it is written. -/
structure Line (f : Family) where
  (own rest : Elements := ∅)
  mover : Side := .P
  (quota «then» need : Nat := 0)
  rounds : Option Nat := none
  (flag value : Bool := false)
  rule : String := ""
  picks : List Pick := []
  after : Option (Link f) := none
  steps : List (Pick × Link f) := []
  /-- What Client keeps, what is on offer, and the claim for the position after that. -/
  answers : List (Elements × Elements × Link f) := []

def Line.picked {f} (line : Line f) : Elements := ofList (line.picks.filterMap id)
def Line.clock {f} (line : Line f) : Clock := ⟨⟨line.mover, line.quota, []⟩, line.rounds⟩

/-- A position: what the side in question owns, what his rival owns if that matters, and what is free. -/
structure Spot (State : Type) where
  (own rival free : Elements)
  state : State
  deriving DecidableEq

def Spot.image {State} (spot : Spot State) (ρ : Nat → Nat) : Spot State :=
  ⟨spot.own.image ρ, spot.rival.image ρ, spot.free.image ρ, spot.state⟩

/-- Whether p holds, as long as an assumption does. -/
abbrev Given (assumed p : Prop) := {value : Bool // assumed → (p ↔ value)}

namespace Given
variable {assumed assumed' p q : Prop}

@[inline] def yes (h : assumed → p) : Given assumed p := ⟨true, by simpa⟩
@[inline] def no (h : assumed → ¬p) : Given assumed p := ⟨false, by simpa⟩
@[inline] def of (value : Prop) [Decidable value] (h : assumed → (p ↔ value)) : Given assumed p := ⟨value, by simpa⟩

@[inline] def via (given : Given assumed p) (h : assumed' → assumed ∧ (p ↔ q)) : Given assumed' q :=
  ⟨given.1, fun holds => (h holds).2.symm.trans (given.2 (h holds).1)⟩

/-- Needs a branch to have the value that its rule counts on. -/
@[inline] def expect (value : Prop) [Decidable value] : Option (Given assumed p) → Checked (Proof (assumed → (p ↔ value)))
  | none => reject "a branch is missing"
  | some given => if h : given.1 ↔ value then pure ⟨fun holds => (given.2 holds).trans h⟩ else wrongWay

end Given

/-- The value of a position by a link, or as a leaf if it has none. -/
abbrev Lookup (f : Family) {State} (Valid Value : Spot State → Prop) :=
  (spot : Spot State) → Option (Link f) → Checked (Option (Given (Valid spot) (Value spot)))

structure Theory (f : Family) (State : Type) where
  /-- What the checker knows of each position that it comes to. -/
  Valid : Spot State → Prop
  Value : Spot State → Prop
  symmetric : ∀ (σ : Symmetry f) spot, Valid spot → Valid (spot.image σ.map) ∧ (Value (spot.image σ.map) ↔ Value spot)
  stated : Line f → Spot State × Bool
  leaf : (spot : Spot State) → Option (Given (Valid spot) (Value spot))
  justify : Lookup f Valid Value → Line f → (spot : Spot State) → Checked (Given (Valid spot) (Value spot))
  /-- Given only by the theories in which links may contract. -/
  matched : Option (Proof (∀ spot claimed, Matches f spot.own spot.free claimed.own claimed.free → claimed.state = spot.state →
    Valid spot → Valid claimed ∧ (Value claimed ↔ Value spot)))

variable {f : Family} {State : Type} [DecidableEq State]

abbrev Theory.Table (theory : Theory f State) := Array ((spot : Spot State) × Given (theory.Valid spot) (theory.Value spot))

def Theory.lookup (theory : Theory f State) (table : theory.Table) : Lookup f theory.Valid theory.Value
  | spot, none => pure (theory.leaf spot)
  | spot, some (number, way) => do
    let some ⟨claimed, given⟩ := table[number]? | reject s!"position {number} has not been proved yet"
    let astray := fun () => reject s!"the permutation does not lead to position {number}"
    match way with
    | .symmetry σ =>
      if same : spot.image σ.map = claimed then pure (some (given.via (same ▸ theory.symmetric σ spot))) else astray ()
    | .contraction test =>
      let some ⟨matched⟩ := theory.matched | reject "this game cannot be contracted"
      let some ⟨found⟩ := test spot.own spot.free claimed.own claimed.free | astray ()
      if same : claimed.state = spot.state then pure (some (given.via (matched spot claimed found same))) else astray ()

def Theory.add (theory : Theory f State) (table : theory.Table) (line : Line f) : Checked theory.Table := do
  let (spot, value) := theory.stated line
  let given ← theory.justify (theory.lookup table) line spot
  if given.1 = value then pure (table.push ⟨spot, given⟩) else reject "its rule shows the other value"

theorem _root_.Certify.Symmetry.has (σ : Symmetry f) (s : Elements) : f (s.image σ.map) ↔ f s :=
  iff_of_eq (congrArg (· s) σ.keeps)

theorem _root_.Certify.Symmetry.gain (σ : Symmetry f) (s : Elements) : (f.gain (s.image σ.map)).renamed σ.map = f.gain s := by
  rw [← renamed_gain, σ.keeps]

def Line.step (line : Line f) (pick : Pick) : Option (Link f) := line.steps.lookup pick

/-- A test of whether one pick is at least as good for the mover as another. -/
abbrev Dominance (choices : Elements) (Loses : Nat → Prop) :=
  {test : Nat → Nat → Bool // ∀ better ∈ choices, ∀ e ∈ choices, test better e → Loses better → Loses e}

def noDominance {choices Loses} : Unit → Checked (Dominance choices Loses) := fun _ => pure ⟨fun _ _ => false, by simp⟩

/-- The rules `move` and `each`. -/
def byPicks {assumed : Prop} (line : Line f) (wants : Prop) [Decidable wants] (legal : Pick → Prop) [DecidablePred legal]
    (choices : Elements) (isChoice : ∀ e, legal (some e) ↔ e ∈ choices) (value : Pick → Prop)
    (child : (pick : Pick) → legal pick → Option (Link f) → Checked (Option (Given assumed (value pick))))
    (dominance : Unit → Checked (Dominance choices fun e => value (some e) ↔ ¬wants)) :
    Checked (Given assumed (Chooses wants legal value)) := do
  match line.rule, line.picks with
  | "move", [pick] =>
    let ⟨isLegal⟩ ← need (legal pick) "a move is not legal"
    let ⟨wins⟩ ← Given.expect wants (← child pick isLegal (line.step pick))
    pure (.of wants fun holds => Chooses.by_one pick .rfl isLegal (wins holds))
  | "each", [] =>
    let ⟨nonempty⟩ ← need (choices ≠ ∅) "no move is left"
    let ⟨ended⟩ : Proof (legal none → assumed → (value none ↔ ¬wants)) ←
      if ends : legal none then do
        let ⟨lost⟩ ← Given.expect (¬wants) (← child none ends (line.step none))
        pure ⟨fun _ => lost⟩
      else pure ⟨(absurd · ends)⟩
    let Lost := fun e => e ∈ choices ∧ (assumed → (value (some e) ↔ ¬wants))
    let refuted : {refuted : Elements // ∀ e ∈ refuted, Lost e} ←
      choices.toList.attach.foldlM (init := ⟨∅, by simp⟩) fun refuted ⟨e, mem⟩ => do
        let found ← child (some e) ((isChoice e).mpr (mem_toList.mp mem)) (line.step (some e))
        if found.isNone then return refuted
        let ⟨lost⟩ ← Given.expect (¬wants) found
        pure ⟨refuted.1 ∪ single e, fun d inside =>
          (mem_union.mp inside).elim (refuted.2 d) (mem_single.mp · ▸ ⟨mem_toList.mp mem, lost⟩)⟩
    let missing := (choices \ refuted.1).toList
    let test ← if missing.isEmpty then noDominance () else dominance ()
    let better := refuted.1.toList
    let ⟨dominated⟩ ← need (∀ e ∈ missing, ∃ d ∈ better, test.1 d e) "a branch is missing"
    pure <| .of (¬wants) fun holds => Chooses.by_all (by simp)
      ((ne_empty.mp nonempty).elim fun e mem => ⟨_, (isChoice e).mpr mem⟩) fun
        | none, ends => ended ends holds
        | some e, isLegal =>
          have mem := (isChoice e).mp isLegal
          if direct : e ∈ refuted.1 then (refuted.2 e direct).2 holds else
            have ⟨d, inside, passes⟩ := dominated e (by simp [missing, mem, direct])
            have lost := refuted.2 d (mem_toList.mp inside)
            test.2 d lost.1 e mem passes (lost.2 holds)
  | _, _ => misapplied

/-- The same where no turn can be ended. -/
def byElements {assumed : Prop} (line : Line f) (wants : Prop) [Decidable wants] (choices : Elements) (value : Nat → Prop)
    (child : (e : Nat) → e ∈ choices → Option (Link f) → Checked (Option (Given assumed (value e))))
    (dominance : Unit → Checked (Dominance choices fun e => value e ↔ ¬wants)) :
    Checked (Given assumed (Chooses wants (· ∈ choices) value)) :=
  (·.via fun holds => ⟨holds, by simp [Chooses, Option.exists, Option.forall]⟩) <$>
    byPicks (assumed := assumed) line wants (·.any (· ∈ choices)) choices (by simp) (value <| ·.getD 0)
      (fun | some e, legal => child e (by simpa using legal)) dominance

/-- A child's value, as its parent sees it. -/
@[inline] def viewed {assumed assumed' p q : Prop} (found : Checked (Option (Given assumed p))) (h : assumed' → assumed ∧ (p ↔ q)) :
    Checked (Option (Given assumed' q)) := found.map (·.map (·.via h))

theorem lacking_iff {sets} {own free s : Elements} (same : listed sets = f.left own free) (_ : s ⊆ free) :
    listed sets s ↔ f.gain own s := by rw [same]; exact f.congr (by grind)
