import Certify.Board.Oracle
import Certify.Theory.Monotone
/-! Whether so many free elements complete no set. -/
namespace Certify.Oracle
open Elements Family
variable {f : Family}

/-- The free elements of some minimal set. They are soon all decided, which keeps the search shallow. -/
def someSet (oracle : Oracle f) (own free : Elements) : List Nat :=
  (free.toList.foldl (fun s e => if oracle.has (own ∪ s \ single e) then s \ single e else s) free).toList

/-- It branches on the elements of `next` first. -/
def safeSearch (oracle : Oracle f) (own free : Elements) (size : Nat) (next : List Nat) (safeNow : ¬f own) :
    Decidable (HasSafeSet (f.gain own) free size) :=
  if none : size = 0 then isTrue ⟨∅, by simpa [none]⟩ else
  let safe := free \ oracle.threats own free
  have mem_safe : ∀ e, e ∈ safe ↔ e ∈ free ∧ ¬f (own ∪ single e) := by simp +contextual [safe, oracle.mem_threats]
  have avoids : ∀ s, s ⊆ free → ¬f (s ∪ own) → s ⊆ safe := fun s within fine => subset_iff.mpr fun e _ =>
    (mem_safe e).mpr ⟨by clear mem_safe; grind, mt (f.mono · (by clear mem_safe; grind)) fine⟩
  have within : safe ⊆ free := subset_iff.mpr fun e mem => ((mem_safe e).mp mem).1
  if few : safe.size < size then isFalse fun ⟨s, sub, fine, _⟩ => by have := size_mono (avoids s sub fine); omega
  else if fine : ¬oracle.has (safe ∪ own) then isTrue ⟨safe, within, by simpa [oracle.has_iff] using fine, by omega⟩
  else if all : safe.size = size then isFalse fun ⟨s, sub, good, _⟩ =>
    good (eq_of_size_le (avoids s sub good) (by omega) ▸ (oracle.has_iff _).mp (Decidable.not_not.mp fine))
  else
    let next := match next.filter (· ∈ safe) with | [] => oracle.someSet own safe | next => next
    match h : (next ++ safe.toList).find? (· ∈ safe) with
    | .none => False.elim <| (@exists_mem safe (by omega)).elim fun e mem => by
      simpa [mem] using List.find?_eq_none.mp h e
    | some e =>
      have mem : e ∈ safe := by simpa using List.find?_some h
      have : (safe \ single e).size < free.size := by have := size_erase mem; have := size_mono within; omega
      match oracle.safeSearch own (safe \ single e) size [] safeNow with
      | isTrue without => isTrue (without.imp fun s => .imp_left fun _ => by clear mem_safe avoids h; grind)
      | isFalse without =>
        (oracle.safeSearch (own ∪ single e) (safe \ single e) (size - 1) next ((mem_safe e).mp mem).2).via <| by
          clear mem_safe h
          constructor
          · intro ⟨s, _, good, _⟩
            clear avoids
            exact ⟨s ∪ single e, by grind, mt (f.mono · (by grind)) good, by rw [size_insert (by grind)]; omega⟩
          · intro ⟨s, sub, good, large⟩
            have := avoids s sub good
            clear avoids
            have mem : e ∈ s := Decidable.byContradiction fun _ => without ⟨s, by grind, good, large⟩
            exact ⟨s \ single e, by grind, mt (f.mono · (by grind)) good, by have := size_erase mem; omega⟩
termination_by free.size

def hasSafeSet (oracle : Oracle f) (own free : Elements) (size : Nat) : Decidable (HasSafeSet (f.gain own) free size) :=
  if complete : oracle.has own then isFalse fun ⟨_, _, safe, _⟩ => safe (f.mono ((oracle.has_iff _).mp complete) (by grind))
  else oracle.safeSearch own free size [] (mt (oracle.has_iff _).mpr complete)

/-- Checks that no set lacks so few elements. -/
def allSafe (oracle : Oracle f) (own free : Elements) (size : Nat) :
    Checked (Proof (∀ s, s ⊆ free → s.size ≤ size → ¬f.gain own s)) := do
  let most := min size free.size
  if mostListed < binomial free.size most then tooMany else
  let ⟨safe⟩ ← need (∀ s ∈ subsets free most, ¬oracle.has (s ∪ own)) "Avoider may get enough edges"
  pure ⟨fun s within _ has =>
    have ⟨t, _, sub, size⟩ := exists_between (n := most) within (by have := size_mono within; omega) (by omega)
    safe t (mem_subsets.mpr ⟨sub, size⟩) ((oracle.has_iff _).mpr (f.mono has (by clear safe; grind)))⟩
