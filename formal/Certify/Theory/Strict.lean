import Certify.Theory.Family
import Certify.Theory.Schedule
/-! Avoider-Enforcer under a schedule. -/
namespace Certify
open Elements Family Schedule

/-- Avoider finds a free element for each of his picks, and completes no set. -/
def Survives (f : Family) (free : Elements) : Schedule → Prop
  | [] => ¬f ∅
  | 0 :: later => ∃ e ∈ free, Survives (f.gain (single e)) (free \ single e) later
  | (gap + 1) :: later => free ≠ ∅ ∧ ∀ e ∈ free, Survives f (free \ single e) (gap :: later)
termination_by σ => span σ

namespace Survives
variable {f f' : Family} {free free' s : Elements} {σ : Schedule} {gap d e x y : Nat}

theorem span_le (h : Survives f free σ) : span σ ≤ free.size := by
  induction σ using Schedule.induction generalizing f free with rw [Survives] at h
  | done => simp
  | own later ih => obtain ⟨e, mem, h⟩ := h; have := ih h; have := size_erase mem; grind
  | other gap later ih =>
    obtain ⟨e, mem⟩ := ne_empty.mp h.1
    have := ih (h.2 e mem); have := size_erase mem; grind

theorem exists_safe (h : Survives f free σ) : ∃ s, s ⊆ free ∧ s.size = σ.length ∧ ¬f s := by
  induction σ using Schedule.induction generalizing f free with rw [Survives] at h
  | done => exact ⟨∅, by simpa⟩
  | own later ih =>
    obtain ⟨e, mem, h⟩ := h
    obtain ⟨s, _, size, safe⟩ := ih h
    exact ⟨s ∪ single e, by grind, by rw [size_insert (by grind), size]; rfl, safe⟩
  | other gap later ih =>
    obtain ⟨e, mem⟩ := ne_empty.mp h.1
    obtain ⟨s, _, rest⟩ := ih (h.2 e mem)
    exact ⟨s, by grind, rest⟩

theorem safe (h : Survives f free σ) : ¬f ∅ :=
  fun has => h.exists_safe.elim fun _ h => h.2.2 (f.mono has empty_subset)

theorem delayed (some : free ≠ ∅) :
    Survives f free (delay σ) ↔ ∀ e ∈ free, Survives f (free \ single e) σ := by
  have := ne_empty.mp some
  cases σ <;> simp only [delay, Survives] <;> grind

/-- Fewer sets and more free elements never hurt Avoider, and nor do sets that he has too few picks for. -/
theorem mono_short (h : Survives f free σ) (more : free ⊆ free')
    (fewer : ∀ s, s ⊆ free → s.size ≤ σ.length → f' s → f s) : Survives f' free' σ := by
  induction σ using Schedule.induction generalizing f f' free free' with rw [Survives] at h ⊢
  | done => exact mt (fewer ∅ empty_subset (by simp)) h
  | own later ih =>
    obtain ⟨e, mem, h⟩ := h
    exact ⟨e, by grind, ih h (by grind) fun s _ _ =>
      fewer _ (by grind) (by have := size_insert_le s e; simp; omega)⟩
  | other gap later ih =>
    obtain ⟨d, mem⟩ := ne_empty.mp h.1
    refine ⟨ne_empty_of_mem (e := d) (by grind), fun e _ => ?_⟩
    by_cases inside : e ∈ free
    · exact ih (h.2 e inside) (by grind) fun s _ => fewer s (by grind)
    · exact ih (h.2 d mem) (by grind) fun s _ => fewer s (by grind)

theorem mono (h : Survives f free σ) (more : free ⊆ free') (fewer : f' ≤ f) : Survives f' free' σ :=
  h.mono_short more fun s _ _ => fewer s

theorem renamed_iff {ρ : Nat → Nat} (inj : ρ.Injective) :
    Survives (f.renamed ρ) free σ ↔ Survives f (free.image ρ) σ := by
  induction σ using Schedule.induction generalizing f free with
  | done => simp [Survives]
  | own later ih => simp only [Survives, renamed_gain, ih, image_sdiff inj, image_single, mem_image]; grind
  | other gap later ih =>
    simp only [Survives, ih, image_sdiff inj, image_single, mem_image, ne_eq, image_eq_empty]; grind

/-- An element that would complete a set is as good as gone. -/
theorem without_threats {threats} (all : ∀ e ∈ threats, f (single e)) :
    Survives f (free \ threats) σ ↔ Survives f free σ := by
  refine ⟨(·.mono (by grind) le_refl), fun h => ?_⟩
  induction σ using Schedule.induction generalizing f free with
  | done => rwa [Survives] at *
  | own later ih =>
    rw [Survives] at h ⊢
    obtain ⟨e, mem, h⟩ := h
    have : e ∉ threats := fun mem => h.safe (by simpa using all e mem)
    exact ⟨e, by grind, sdiff_comm ▸ ih (fun e mem => le_gain _ (all e mem)) h⟩
  | other gap later ih =>
    obtain ⟨s, _, size, safe⟩ := h.exists_safe
    obtain ⟨e, mem⟩ := @exists_mem s (by simp [size])
    have : e ∉ threats := fun threat => safe (f.mono (all e threat) (by simpa))
    rw [Survives] at h ⊢
    exact ⟨ne_empty_of_mem (e := e) (by grind), fun d _ => sdiff_comm ▸ ih all (h.2 d (by grind))⟩

theorem of_no_set (room : span σ ≤ free.size) (safe : ∀ s, s ⊆ free → s.size ≤ σ.length → ¬f s) :
    Survives f free σ := by
  refine mono_short (f := never) ?_ subset_refl safe
  clear safe
  induction σ using Schedule.induction generalizing free with rw [Survives]
  | done => simp
  | own later ih =>
    obtain ⟨e, mem⟩ := @exists_mem free (by grind)
    exact ⟨e, mem, ih (by have := size_erase mem; grind)⟩
  | other gap later ih =>
    exact ⟨by rintro rfl; simp at room, fun e mem => ih (by have := size_erase mem; grind)⟩

/-- Avoider survives after the next pick, whoever makes it. -/
def After (f : Family) (free : Elements) (σ : Schedule) (e : Nat) : Prop :=
  Survives (if σ.head? = some 0 then f.gain (single e) else f) (free \ single e) (tick σ)

theorem unfold (some : free ≠ ∅) :
    Survives f free σ ↔ Chooses (σ.head? = .some 0) (· ∈ free) (After f free σ) := by
  have := ne_empty.mp some
  match σ with
  | [] => simp [Chooses, After, tick, Survives]; grind
  | 0 :: _ | (_ + 1) :: _ => simp [Chooses, After, tick, Survives, some]

/-- The lighter element is at least as good for whoever takes it. -/
theorem take_lighter (lighter : f.Lighter d e) (mem : d ∈ free) (mem' : e ∈ free) :
    if σ.head? = some 0 then After f free σ e → After f free σ d else After f free σ d → After f free σ e := by
  unfold After
  split <;> intro h
  · rw [← swapped_erase mem mem', ← renamed_iff swap_injective] at h
    exact h.mono subset_refl fun _ => lighter.gain_swapped
  · have := @swapped_swapped d e (free \ single d)
    rw [swapped_erase mem mem'] at this
    rw [← this, ← renamed_iff swap_injective] at h
    exact h.mono_short subset_refl fun s _ _ has => lighter.swapped has (by grind)

/-- So the mover takes a dead element first. -/
theorem take_dead (dead : f.Dead d) (mem : d ∈ free) :
    Survives f (free \ single d) (tick σ) ↔ Survives f free σ := by
  have : Survives f (free \ single d) (tick σ) ↔ After f free σ d := by simp [After, dead.gain_eq]
  rw [this, unfold (ne_empty_of_mem mem)]
  have := fun e => take_lighter (σ := σ) (dead.lighter (e := e)) mem
  unfold Chooses; grind

/-- Avoider wins if he gets this element now, without using up a pick of Enforcer's. -/
def Answer (f : Family) (free : Elements) (σ : Schedule) (e : Nat) : Prop :=
  e ∈ free ∧ Survives (f.gain (single e)) (free \ single e) (early σ)

theorem Answer.after (h : Answer f free ((gap + 1) :: σ) e) (mem : d ∈ free) (other : d ≠ e) :
    Answer f (free \ single d) (gap :: σ) e := by
  obtain ⟨_, h⟩ := h
  have mem : d ∈ free \ single e := by grind
  rw [early_other, delayed (ne_empty_of_mem mem)] at h
  exact ⟨by grind, sdiff_comm ▸ h d mem⟩

theorem Answer.now (h : Answer f free (0 :: σ) e) : Survives f free (0 :: σ) := by
  rw [Survives]; exact ⟨e, by simpa [Answer] using h⟩

/-- A turn of Enforcer's that takes an answer may as well take it first. -/
theorem of_reply (answer : Answer f free ((gap + 1) :: σ) e) (spoilt : Survives f (free \ single e) (gap :: σ)) :
    Survives f free ((gap + 1) :: σ) := by
  induction gap generalizing free with
    (rw [Survives]
     refine ⟨ne_empty_of_mem answer.1, fun d mem => ?_⟩
     by_cases same : d = e
     · exact same ▸ spoilt)
  | zero => exact (answer.after mem same).now
  | succ gap ih =>
    rw [Survives] at spoilt
    exact ih (answer.after mem same) (sdiff_comm ▸ spoilt.2 d (by grind))

/-- Enforcer cannot take more answers than he has picks. -/
theorem of_answers {answers : Elements} (all : ∀ e ∈ answers, Answer f free (gap :: σ) e)
    (many : gap < answers.size) : Survives f free (gap :: σ) := by
  induction gap generalizing free answers with obtain ⟨e, mem⟩ := @exists_mem answers (by omega)
  | zero => exact (all e mem).now
  | succ gap ih =>
    rw [Survives]
    refine ⟨ne_empty_of_mem (all e mem).1, fun d mem => ih (answers := answers \ single d) ?_ ?_⟩
    · exact fun e _ => (all e (by grind)).after mem (by grind)
    · have := size_le_erase answers d; omega

/-- Whatever Enforcer leaves holds most of a safe set. -/
theorem safe_in_any {left} (h : Survives f free (gap :: σ)) (within : left ⊆ free)
    (room : left.size + gap ≤ free.size) :
    ∃ s, s ⊆ left ∧ ¬f s ∧ left.size + gap + σ.length + 1 ≤ s.size + free.size := by
  induction gap generalizing free with
  | zero =>
    obtain ⟨s, _, size, safe⟩ := h.exists_safe
    have := size_add_le left s (s ∩ left) free (by grind) (by grind)
    exact ⟨s ∩ left, by grind, mt (f.mono · (by grind)) safe, by grind⟩
  | succ gap ih =>
    obtain ⟨e, _⟩ := @exists_mem (free \ left) (by have := size_sdiff within; omega)
    have mem : e ∈ free := by grind
    have := size_erase mem
    rw [Survives] at h
    obtain ⟨s, sub, safe, _⟩ := ih (h.2 e mem) (by grind) (by omega)
    exact ⟨s, sub, safe, by omega⟩

theorem congr (same : ∀ s, s ⊆ free → s.size ≤ σ.length → (f s ↔ f' s)) : Survives f free σ ↔ Survives f' free σ :=
  ⟨(·.mono_short subset_refl fun s a b => (same s a b).mpr), (·.mono_short subset_refl fun s a b => (same s a b).mp)⟩

theorem take_all_dead {dead : Elements} (all : ∀ e ∈ dead, f.Dead e) (within : dead ⊆ free) :
    Survives f (free \ dead) (dead.size.repeat tick σ) ↔ Survives f free σ := by
  induction dead using insert_induction with
  | empty => simp [Nat.repeat]
  | insert dead e new ih =>
    rw [size_insert new, Nat.repeat, ← sdiff_sdiff, take_dead (all e (by simp)) (by grind), ih (by grind) (by grind)]

end Survives
