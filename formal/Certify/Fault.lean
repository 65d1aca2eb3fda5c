/-! Why a proof is not certified. -/
namespace Certify

inductive Fault
  /-- It does not show what it says. -/
  | rejected (why : String)
  /-- It needs something that this checker does not cover. -/
  | outside (why : String)

abbrev Checked := Except Fault

/-- A check hands back the proof of what it has checked. -/
abbrev Proof := PLift

variable {m : Type → Type} [Monad m] [MonadExceptOf Fault m]

@[inline] def reject {α} (why : String) : m α := throw (Fault.rejected why)

@[inline] def need (p : Prop) [Decidable p] (why : String) : m (Proof p) :=
  if h : p then pure ⟨h⟩ else reject why

@[inline] def misapplied {α} : m α := reject "the rule does not apply to this position"
@[inline] def wrongWay {α} : m α := reject "a branch ends in the other player's favour"

/-- Needs a branch to have the value that its rule counts on. -/
@[inline] def expect {p : Prop} (value : Prop) [Decidable value] (found : Decidable p) : m (Proof (p ↔ value)) :=
  if h : p ↔ value then pure ⟨h⟩ else wrongWay

@[inline] def expectTrue {p : Prop} : Decidable p → m (Proof p)
  | isTrue h => pure ⟨h⟩
  | isFalse _ => wrongWay

@[inline] def expectFalse {p : Prop} : Decidable p → m (Proof ¬p)
  | isFalse h => pure ⟨h⟩
  | isTrue _ => wrongWay

@[inline] def _root_.Decidable.via {p q : Prop} (found : Decidable p) (same : p ↔ q) : Decidable q := decidable_of_iff p same

@[inline] def decided {p : Prop} (value : Prop) [Decidable value] (same : p ↔ value) : Decidable p := decidable_of_iff value same.symm

/-- Names the innermost claim at fault. -/
def Fault.inClaim (number : Nat) : Fault → Fault
  | rejected why => rejected (if why.startsWith "claim " then why else s!"claim {number}: {why}")
  | fault => fault

@[specialize] def checkAll {α : Type} {p : α → Prop} : (items : List α) → ((a : α) → a ∈ items → m (Proof (p a))) → m (Proof (∀ a ∈ items, p a))
  | [], _ => pure ⟨by simp⟩
  | a :: later, check => do
    let ⟨first⟩ ← check a (.head _)
    let ⟨rest⟩ ← checkAll later fun a mem => check a (.tail _ mem)
    pure ⟨List.forall_mem_cons.mpr ⟨first, rest⟩⟩
