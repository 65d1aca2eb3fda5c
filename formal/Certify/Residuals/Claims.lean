import Certify.Read.Json
import Certify.Board.Scales
import Certify.Board.SafeSets
import Certify.Theory.Zones
/-!
# Claims about residuals

A claim does not state its position. The checker makes each move itself, and so comes to each claim with a
residual in hand. What it has found there is kept with its proof, for the next link to that claim.
-/
namespace Certify.Residuals
open Elements Family

inductive Rule
  | move | each | «end» | relabel | set | forced | short | potential | pairing | twins | split | «private»
  | relax | reply | trap | turn
  deriving DecidableEq

def Rule.named : String → Option Rule
  | "move" => move | "each" => each | "end" => «end» | "relabel" => relabel | "set" => set | "forced" => forced
  | "short" => short | "potential" => potential | "pairing" => pairing | "twins" => twins | "split" => split
  | "private" => «private» | "relax" => relax | "reply" => reply | "trap" => trap | "turn" => turn
  | _ => none

/-- The number of an earlier claim, or `none` for a leaf. -/
abbrev Link := Option Nat

structure Claim where
  rule : Rule := .move
  picks : List Nat := []
  pairs : List (Nat × Nat) := []
  links : List Link := []

def Claim.ofFields (fields : Json.Fields) : Option Claim := fields.foldlM (init := {}) fun claim (key, value) =>
  match key with
  | "rule" => do some { claim with rule := ← value.toText.bind Rule.named }
  | "picks" => do some { claim with picks := ← value.toList Json.toElement }
  | "from" => do some { claim with links := ← value.toList (Json.orNull Json.toNat) }
  | "pairs" => do some { claim with pairs := ← value.toList (Json.toPair Json.toElement) }
  | _ => none

inductive Residual
  | makerBreaker (sets : List Elements) (σ : Schedule)
  | race (sets rival : List Elements) (σ : Schedule)
  | strict (sets : List Elements) (free : Elements) (σ : Schedule)
  | monotone (sets : List Elements) (free : Elements) (c : Clock)
  | avoiders (owner : Side) (sets rival : List Elements) (free : Elements) (c : Clock)
  deriving DecidableEq

/-- The question whether the owner can be made to complete a set first. -/
abbrev misere (g : Timing) (owner : Side) : Contest := ⟨g, owner, owner.other⟩

/-- What a claim shows about a residual. -/
def Residual.Shown (g : Timing) : Residual → Type
  | makerBreaker sets σ => Zoned (listed sets) σ
  | race sets rival σ => Decidable (Race (listed sets) (listed rival) σ)
  | strict sets free σ => Decidable (Survives (listed sets) free σ)
  | monotone sets free c => Decidable (Avoids g (listed sets) free c)
  | avoiders owner sets rival free c => Decidable (Turns (misere g owner) (listed sets) (listed rival) free c)

structure Memory (g : Timing) where
  /-- How many links to each claim are still to be followed. -/
  uses : Array Nat
  /-- The claims that have been checked and will be reached again. -/
  checked : Array (Option ((residual : Residual) × residual.Shown g))
  roots : List Link

abbrev Checker (g : Timing) := EStateM Fault (Memory g)

/-- What a rule is given beside its residual. -/
structure Context (g : Timing) where
  scales : Scales g
  /-- The side whose sets the question is about. -/
  owner : Side
  claim : Nat → Option Claim
  follow : (residual : Residual) → Link → Checker g (residual.Shown g)

variable {g : Timing}

def Context.linked (context : Context g) (link : Link) : Checker g Claim := match link.bind context.claim with
  | some claim => pure claim
  | none => reject "a branch is missing"

/-- Elements that are known to have a property. -/
abbrev Covered (Good : Nat → Prop) := {covered : Elements // ∀ e ∈ covered, Good e}

@[inline] def Covered.insert {Good} (covered : Covered Good) (e : Nat) (good : Good e) : Covered Good :=
  ⟨covered.1 ∪ single e, fun d mem => (mem_union.mp mem).elim (covered.2 d) (mem_single.mp · ▸ good)⟩

/-- Checks each pick with its link. -/
@[specialize] def coverPicks {Good : Nat → Prop} (check : (e : Nat) → Link → Checker g (Proof (Good e))) :
    List Nat → List Link → (covered : Covered Good := ⟨∅, by simp⟩) → Checker g (Covered Good)
  | [], [], covered => pure covered
  | e :: picks, link :: links, covered => do
    let ⟨good⟩ ← check e link
    coverPicks check picks links (covered.insert e good)
  | _, _, _ => reject "a branch is missing"

/-- Adds the picks that a covered one dominates. -/
@[inline] def coverPairs {Good : Nat → Prop} (pairs : List (Nat × Nat)) (covered : Covered Good)
    (dominates : (better e : Nat) → Checker g (Proof (Good better → Good e))) : Checker g (Covered Good) :=
  pairs.foldlM (init := covered) fun covered (e, better) => do
    let ⟨mem⟩ ← need (better ∈ covered.1) "a move is not dominated"
    let ⟨follows⟩ ← dominates better e
    pure (covered.insert e (follows (covered.2 _ mem)))

@[inline] def Covered.all {Good} (covered : Covered Good) (picks : Elements) : Checker g (Proof (∀ e ∈ picks, Good e)) := do
  let ⟨within⟩ ← need (picks ⊆ covered.1) "a branch is missing"
  pure ⟨fun e mem => covered.2 e (subset_iff.mp within e mem)⟩

theorem blocked_iff {sets} {free lost s : Elements} (_ : s ⊆ free \ lost) : listed (blocked sets lost) s ↔ listed sets s := by
  rw [listed_blocked]; exact (listed sets).congr (by grind)
