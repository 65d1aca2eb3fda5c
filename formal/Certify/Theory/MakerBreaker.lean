import Certify.Theory.Race
/-! The arguments of Maker-Breaker, which is a race in which the defender has no sets. -/
namespace Certify
open Elements Family Schedule

def Maker (f : Family) (σ : Schedule) : Prop := Race f never σ

namespace Maker
variable {f f' h : Family} {σ τ : Schedule} {s : Elements} {gap d e x y : Nat}

theorem of_complete (has : f ∅) : Maker f σ := Race.of_complete has
theorem mono (wins : Maker f σ) (le : f ≤ f') : Maker f' σ := Race.mono wins le le_refl
theorem of_race {g} (wins : Race f g σ) : Maker f σ := wins.mono le_refl fun _ => False.elim
theorem not_never : ¬Maker never σ := fun wins => wins.exists_set.elim fun _ h => h.1

theorem mono_short (wins : Maker f σ) (le : ∀ s, f s → s.size ≤ σ.length → f' s) : Maker f' σ :=
  Race.mono_short wins le (by simp)

theorem cut_iff {n} (lies : f.LiesIn s) (small : s.size ≤ n) : Maker f (cut n σ) ↔ Maker f σ :=
  Race.cut_iff lies liesIn_never small

theorem done : Maker f [] ↔ f ∅ := by rw [Maker, Race]

theorem own : Maker f (0 :: σ) ↔ ∃ e, Maker (f.gain (single e)) σ := by
  rw [Maker, Race]
  exact ⟨(·.elim (fun has => ⟨0, of_complete (le_gain _ has)⟩) (·.2)), fun wins => .inr ⟨id, wins⟩⟩

theorem other : Maker f ((gap + 1) :: σ) ↔ ∀ e, Maker (f.lose (single e)) (gap :: σ) := by
  rw [Maker, Race]
  exact ⟨(·.elim (fun has _ => of_complete (by simpa)) (·.2)), fun wins => .inr ⟨id, wins⟩⟩

/-- Breaker's move, even where Maker has no pick left. -/
theorem breakers_move (breaker : σ.head? ≠ some 0) : Maker f σ ↔ ∀ e, Maker (f.lose (single e)) (tick σ) := by
  match σ with
  | [] => simp [tick, done]
  | (gap + 1) :: later => exact other

/-- The first schedule is no better for Maker than the second. -/
inductive Harder : Schedule → Schedule → Prop
  | done {τ : Schedule} : Harder [] τ
  | pick {a b : Nat} {σ τ : Schedule} : b ≤ a → Harder σ τ → Harder (a :: σ) (b :: τ)

theorem Harder.refl : ∀ σ, Harder σ σ
  | [] => .done
  | _ :: later => .pick (Nat.le_refl _) (refl later)

theorem easier (wins : Maker f σ) (harder : Harder σ τ) : Maker f τ := by
  induction σ using Schedule.induction generalizing f τ with
  | done => exact of_complete (done.mp wins)
  | own later ih =>
    obtain _ | ⟨le, harder⟩ := harder
    obtain rfl := Nat.le_zero.mp le
    exact own.mpr ((own.mp wins).imp fun _ wins => ih wins harder)
  | other gap later ih =>
    obtain _ | @⟨_, b, _, _, le, harder⟩ := harder
    cases b with
    | zero => exact (ih (other.mp wins 0) (.pick (Nat.zero_le _) harder)).mono lose_le
    | succ b => exact other.mpr fun e => ih (other.mp wins e) (.pick (by omega) harder)

/-- The heavier element is at least as good for Maker. -/
theorem gain_heavier (lighter : f.Lighter d e) (wins : Maker (f.gain (single d)) σ) :
    Maker (f.gain (single e)) σ :=
  (Race.renamed_iff (@swap_injective d e) fun x => .inl ⟨swap d e x, swap_swap⟩).mp
    (wins.mono (f' := (f.gain _).renamed _) fun _ => lighter.gain_swapped)

/-- And for Breaker. -/
theorem lose_lighter (lighter : f.Lighter d e) (wins : Maker (f.lose (single e)) σ) :
    Maker (f.lose (single d)) σ :=
  wins.mono fun _ has => f.mono (lighter _ has (by simp)) (by grind)

/-- Breaker may as well stop a threat with his first pick. -/
theorem of_forced (threat : f (single e)) (wins : Maker (f.lose (single e)) (gap :: σ)) :
    Maker f ((gap + 1) :: σ) := by
  induction gap generalizing f with
    (refine other.mpr fun y => ?_
     by_cases same : y = e
     · exact same ▸ wins)
  | zero => exact own.mpr ⟨e, of_complete (f.mono threat (by grind))⟩
  | succ gap ih => exact ih (f.mono threat (by grind)) (lose_comm ▸ other.mp wins y)

theorem of_threats {threats : Elements} (all : ∀ e ∈ threats, f (single e)) (many : gap < threats.size) :
    Maker f (gap :: σ) := by
  induction gap generalizing f threats with
  | zero =>
    obtain ⟨e, mem⟩ := exists_mem many
    exact own.mpr ⟨e, of_complete (by simpa using all e mem)⟩
  | succ gap ih =>
    refine other.mpr fun y => ih (threats := threats \ single y) ?_ ?_
    · exact fun e _ => f.mono (all e (by grind)) (by grind)
    · have := size_le_erase threats y; omega

/-- Breaker takes the partner of each of Maker's picks. -/
theorem not_of_pairing (Paired : Nat → Nat → Prop) (symm : ∀ x y, Paired x y → x ≠ y ∧ Paired y x)
    (unique : ∀ x y z, Paired x y → Paired x z → y = z) (answered : ∀ gap ∈ σ.tail, 0 < gap)
    (covered : ∀ s, f s → ∃ x ∈ s, ∃ y ∈ s, Paired x y) : ¬Maker f σ := by
  have leading : ∀ {later : Schedule} {f : Family}, (∀ gap ∈ later, 0 < gap) →
      (∀ s, f s → ∃ x ∈ s, ∃ y ∈ s, Paired x y) → ∀ gap, ¬Maker f (gap :: later) := by
    intro later
    induction later with
      (intro f answered covered gap wins
       obtain ⟨e, wins⟩ := own.mp (wins.easier (.pick (Nat.zero_le _) (.refl _))))
    | nil =>
      obtain ⟨x, _, y, _, paired⟩ := covered (∅ ∪ single e) (done.mp wins :)
      have := (symm _ _ paired).1; grind
    | cons next rest ih =>
      obtain ⟨next, rfl⟩ : ∃ less, next = less + 1 := ⟨next - 1, by have := answered next (.head _); omega⟩
      obtain ⟨partner, only⟩ : ∃ partner, ∀ y, Paired e y → y = partner := by
        by_cases h : ∃ y, Paired e y
        · exact h.imp fun y paired z paired' => unique _ _ _ paired' paired
        · exact ⟨0, fun y paired => (h ⟨y, paired⟩).elim⟩
      refine ih (f := (f.gain (single e)).lose (single partner)) (fun gap mem => answered gap (.tail _ mem))
        (fun s has => ?_) _ (other.mp wins partner)
      obtain ⟨x, _, y, _, paired⟩ := covered _ has
      have := symm _ _ paired
      clear symm unique ih covered
      exact ⟨x, by grind, y, by grind, paired⟩
  match σ with
  | [] => exact fun wins => by simpa using covered _ (done.mp wins)
  | gap :: later => exact leading answered covered gap

/-- Where gaps never decrease, Breaker's strategy can fall a turn behind the game. -/
theorem harder_tail (sorted : (gap :: σ).Pairwise (· ≤ ·)) : Harder σ (gap :: σ) := by
  induction σ generalizing gap with
  | nil => exact .done
  | cons next later ih => exact .pick (by simp_all) (ih sorted.tail)

/-- In a sum of two games with no element in common, Breaker answers in the same game. -/
theorem not_either (apart : ∀ e, f.Dead e ∨ h.Dead e) (sorted : σ.tail.Pairwise (· ≤ ·))
    (first : ¬Maker f σ) (second : ¬Maker h (0 :: σ.tail)) : ¬Maker (f.either h) σ := by
  induction σ using Schedule.induction generalizing f h with
  | done => rw [done] at *; exact (·.elim first fun has => second (of_complete has))
  | other gap later ih =>
    obtain ⟨e, first⟩ := Classical.not_forall.mp (mt other.mpr first)
    exact fun wins => ih (fun e => (apart e).imp_left .lose) sorted first second
      ((other.mp wins e).mono fun _ => .imp_right (lose_le _))
  | own later ih =>
    have behind : ∀ {f}, ¬Maker f (0 :: later) → ¬Maker f (0 :: later.tail) := by
      refine mt (·.easier (.pick (Nat.le_refl _) ?_))
      cases later; exact .done; exact harder_tail sorted
    intro wins
    obtain ⟨e, wins⟩ := own.mp wins
    obtain dead | dead := apart e
    · refine ih (fun e => (apart e).symm.imp_left .gain) sorted.tail (fun wins => second (own.mpr ⟨e, wins⟩))
        (behind first) (wins.mono fun s has => has.symm.imp_right ?_)
      exact fun has => dead.gain_eq ▸ has
    · refine ih (fun e => (apart e).imp_left .gain) sorted.tail (fun wins => first (own.mpr ⟨e, wins⟩))
        (behind second) (wins.mono fun s has => has.imp_right ?_)
      exact fun has => dead.gain_eq ▸ has

/-- Breaker also holds a pair that the game does not use. -/
theorem not_with_pair (different : x ≠ y) (dead : h.Dead x) (dead' : h.Dead y)
    (answered : ∀ gap ∈ σ.tail, 0 < gap) (sorted : σ.tail.Pairwise (· ≤ ·)) (holds : ¬Maker h σ)
    (covered : ∀ s, f s → h s ∨ x ∈ s ∧ y ∈ s) : ¬Maker f σ := by
  let pair : Family := ⟨fun s => x ∈ s ∧ y ∈ s, by grind⟩
  refine mt (·.mono (f' := h.either pair) covered) (not_either (fun e => ?_) sorted holds ?_)
  · by_cases e = x ∨ e = y
    · left; grind
    · right; intro s (_ : _ ∧ _); show _ ∧ _; grind
  · exact not_of_pairing (fun a b => a = x ∧ b = y ∨ a = y ∧ b = x) (by grind) (by grind) answered
      fun s has => ⟨x, has.1, y, has.2, by simp⟩

/-- If the sides alternate, one more pick gets Maker one of two twins, with either of which he has h. -/
theorem of_twins {picks} (different : x ≠ y) (dead : h.Dead x) (dead' : h.Dead y)
    (twins : ∀ s, h s → f (s ∪ single x) ∧ f (s ∪ single y)) :
    (Maker h (.replicate picks 1) → Maker f (1 :: .replicate picks 1)) ∧
    (Maker h (0 :: .replicate picks 1) → Maker f (0 :: 1 :: .replicate picks 1)) := by
  have answer : ∀ {f h : Family} {σ e}, h.Dead x → h.Dead y →
      (∀ s, h s → f (s ∪ single x) ∧ f (s ∪ single y)) → Maker h σ → e = x ∨ e = y →
      Maker (f.lose (single e)) (0 :: σ) := by
    rintro f h σ e dead dead' twins wins (rfl | rfl)
    · exact own.mpr ⟨y, wins.mono fun s has => f.mono (twins _ (dead s has)).2 (by grind)⟩
    · exact own.mpr ⟨x, wins.mono fun s has => f.mono (twins _ (dead' s has)).1 (by grind)⟩
  have lead : ∀ {f h : Family} {σ τ}, (∀ s, h s → f (s ∪ single x) ∧ f (s ∪ single y)) →
      (∀ e, (∀ s, h.gain (single e) s → f.gain (single e) (s ∪ single x) ∧ f.gain (single e) (s ∪ single y)) →
        Maker (h.gain (single e)) σ → Maker (f.gain (single e)) τ) → Maker h (0 :: σ) → Maker f (0 :: τ) :=
    fun {f} _ _ _ twins next wins => own.mpr <| (own.mp wins).imp fun e => next e fun s has =>
      (twins _ has).imp (f.mono · (by grind)) (f.mono · (by grind))
  suffices ∀ {f h : Family}, h.Dead x → h.Dead y → (∀ s, h s → f (s ∪ single x) ∧ f (s ∪ single y)) →
      Maker h (.replicate picks 1) → Maker f (1 :: .replicate picks 1) from
    ⟨this dead dead' twins, lead twins fun _ => this dead.gain dead'.gain⟩
  clear dead dead' twins
  induction picks with
    (intro f h dead dead' twins wins
     refine other.mpr fun e => ?_
     by_cases twin : e = x ∨ e = y
     · exact answer dead dead' twins wins twin)
  | zero => exact own.mpr ⟨x, of_complete (f.mono (twins _ (done.mp wins)).1 (by grind))⟩
  | succ picks ih =>
    exact lead (h := h.lose (single e))
      (fun s has => (twins _ has).imp (f.mono · (by grind)) (f.mono · (by grind)))
      (fun _ => ih dead.lose.gain dead'.lose.gain) (other.mp wins e)

end Maker
