import Certify.Theory.Family
import Certify.Theory.Schedule
/-!
# Maker-Maker and Maker-Breaker under a schedule

No free set is kept. A pick may be any element, and one that is gone or dead is a pass, which never helps.
-/
namespace Certify
open Elements Family Schedule

/-- The attacker, whose schedule this is, completes a set of f before the defender completes one of g. -/
def Race (f g : Family) : Schedule → Prop
  | [] => f ∅
  | 0 :: later => f ∅ ∨ ¬g ∅ ∧ ∃ e, Race (f.gain (single e)) (g.lose (single e)) later
  | (gap + 1) :: later => f ∅ ∨ ¬g ∅ ∧ ∀ e, Race (f.lose (single e)) (g.gain (single e)) (gap :: later)
termination_by σ => span σ

namespace Race
variable {f g f' g' : Family} {σ : Schedule} {s support : Elements}

theorem of_complete (h : f ∅) : Race f g σ := by unfold Race; split <;> simp [h]

theorem of_beaten (h : g ∅) : Race f g σ ↔ f ∅ := by unfold Race; split <;> simp [h]

theorem delayed : Race f g (delay σ) ↔
    f ∅ ∨ ¬g ∅ ∧ ∀ e, Race (f.lose (single e)) (g.gain (single e)) σ := by
  cases σ <;> simp +contextual [delay, Race]

theorem exists_set (h : Race f g σ) : ∃ s, f s ∧ s.size ≤ σ.length := by
  induction σ using Schedule.induction generalizing f g with rw [Race] at h
  | done => exact ⟨∅, h, by simp⟩
  | own later ih =>
    obtain h | ⟨_, e, h⟩ := h
    · exact ⟨∅, h, by simp⟩
    obtain ⟨s, has, _⟩ := ih h
    exact ⟨_, has, by have := size_insert_le s e; simp; omega⟩
  | other gap later ih =>
    obtain h | ⟨_, h⟩ := h
    · exact ⟨∅, h, by simp⟩
    obtain ⟨s, has, small⟩ := ih (h 0)
    exact ⟨s, lose_le _ has, small⟩

/-- Only the sets that a side has enough picks for count, and of the defender's only those that leave
the attacker a set. -/
theorem mono_short (h : Race f g σ) (attack : ∀ s, f s → s.size ≤ σ.length → f' s)
    (defence : ∀ s t, f s → s.size ≤ σ.length → g' t → t.size ≤ σ.sum → s ∩ t = ∅ → g t) : Race f' g' σ := by
  induction σ using Schedule.induction generalizing f g f' g' with
    (obtain ⟨some, has, small⟩ := h.exists_set
     have start := attack ∅
     have alive := defence some ∅ has small
     simp only [size_empty, Nat.zero_le, inter_empty, forall_const] at start alive
     rw [Race] at h ⊢)
  | done => exact start h
  | own later ih =>
    refine h.imp start fun ⟨safe, e, h⟩ => ⟨mt alive safe, e, ih h ?_ ?_⟩
    · intro s has _
      exact attack _ has (by have := size_insert_le s e; simp; omega)
    · intro s t has _ has' _ apart
      have := size_insert_le s e
      have := size_sdiff_le t (single e)
      exact defence _ _ has (by simp; omega) has' (by simp; omega) (by simp [eq_empty] at *; grind)
  | other gap later ih =>
    refine h.imp start fun ⟨safe, h⟩ => ⟨mt alive safe, fun e => ih (h e) ?_ ?_⟩
    · intro s has _
      exact attack _ has (by have := size_sdiff_le s (single e); grind)
    · intro s t has _ has' _ apart
      have := size_insert_le t e
      have := size_sdiff_le s (single e)
      exact defence _ _ has (by grind) has' (by grind) (by simp [eq_empty] at *; grind)

theorem mono (h : Race f g σ) (attack : f ≤ f') (defence : g' ≤ g) : Race f' g' σ :=
  h.mono_short (fun s has _ => attack s has) fun _ t _ _ has _ _ => defence t has

/-- A pass is no better than a pick. -/
theorem own_within (lies : f.LiesIn support) (lies' : g.LiesIn support) (some : support ≠ ∅) :
    Race f g (0 :: σ) ↔ f ∅ ∨ ¬g ∅ ∧ ∃ e ∈ support, Race (f.gain (single e)) (g.lose (single e)) σ := by
  rw [Race]
  refine or_congr_right (and_congr_right fun _ => ⟨fun ⟨e, h⟩ => ?_, fun ⟨e, _, h⟩ => ⟨e, h⟩⟩)
  by_cases mem : e ∈ support
  · exact ⟨e, mem, h⟩
  rw [(lies.dead mem).gain_eq, (lies'.dead mem).lose_eq] at h
  exact (ne_empty.mp some).imp fun _ mem => ⟨mem, h.mono le_gain lose_le⟩

theorem other_within (lies : f.LiesIn support) (lies' : g.LiesIn support) (some : support ≠ ∅) :
    Race f g (delay σ) ↔ f ∅ ∨ ¬g ∅ ∧ ∀ e ∈ support, Race (f.lose (single e)) (g.gain (single e)) σ := by
  rw [delayed]
  refine or_congr_right (and_congr_right fun _ => ⟨fun h e _ => h e, fun h e => ?_⟩)
  by_cases mem : e ∈ support
  · exact h e mem
  rw [(lies.dead mem).lose_eq, (lies'.dead mem).gain_eq]
  obtain ⟨d, mem⟩ := ne_empty.mp some
  exact (h d mem).mono lose_le le_gain

/-- The game is over once every element that matters is taken. -/
theorem cut_iff {n} (lies : f.LiesIn support) (lies' : g.LiesIn support) (small : support.size ≤ n) :
    Race f g (cut n σ) ↔ Race f g σ := by
  induction n generalizing f g σ support with
    (by_cases some : support = ∅
     · have : ∀ τ, Race f g τ ↔ f ∅ := fun τ =>
         ⟨fun h => h.exists_set.elim fun s h => by simpa [some] using lies s h.1, of_complete⟩
       rw [this, this])
  | zero => simp_all
  | succ n ih =>
    have less : ∀ e ∈ support, (support \ single e).size ≤ n := fun e mem => by
      have := size_erase mem; omega
    match σ with
    | [] => rfl
    | 0 :: later =>
      rw [cut_own, own_within lies lies' some, own_within lies lies' some]
      have := fun e mem => @ih _ _ later _ lies.gain lies'.lose (less e mem)
      grind
    | (gap + 1) :: later =>
      rw [cut_other, ← delay, other_within lies lies' some, other_within lies lies' some]
      have := fun e mem => @ih _ _ (gap :: later) _ lies.lose lies'.gain (less e mem)
      grind

/-- The names of the elements do not matter. -/
theorem renamed_iff {ρ : Nat → Nat} (inj : ρ.Injective) (dead : ∀ e, (∃ d, ρ d = e) ∨ f.Dead e ∧ g.Dead e) :
    Race (f.renamed ρ) (g.renamed ρ) σ ↔ Race f g σ := by
  induction σ using Schedule.induction generalizing f g with
    simp only [Race, renamed_has, image_empty, renamed_gain, renamed_lose inj, image_single]
  | own later ih =>
    have ih := fun s => @ih (f.gain s) (g.lose s) fun e => (dead e).imp_right (.imp .gain .lose)
    simp only [ih]
    refine or_congr_right (and_congr_right fun _ => ⟨fun ⟨e, h⟩ => ⟨_, h⟩, fun ⟨e, h⟩ => ?_⟩)
    obtain ⟨d, rfl⟩ | ⟨dead, dead'⟩ := dead e
    · exact ⟨d, h⟩
    rw [dead.gain_eq, dead'.lose_eq] at h
    exact ⟨0, h.mono le_gain lose_le⟩
  | other gap later ih =>
    have ih := fun s => @ih (f.lose s) (g.gain s) fun e => (dead e).imp_right (.imp .lose .gain)
    simp only [ih]
    refine or_congr_right (and_congr_right fun _ => ⟨fun h e => ?_, fun h e => h _⟩)
    obtain ⟨d, rfl⟩ | ⟨dead, dead'⟩ := dead e
    · exact h d
    rw [dead.lose_eq, dead'.gain_eq]
    exact (h 0).mono lose_le le_gain

/-- The attacker completes a set in this turn. -/
theorem of_run (has : f s) (small : s.size ≤ run σ) (safe : ¬g ∅) : Race f g σ := by
  induction s using erase_induction generalizing f g σ with | step s ih
  by_cases empty : s = ∅
  · exact of_complete (empty ▸ has)
  obtain ⟨e, mem⟩ := ne_empty.mp empty
  have := size_erase mem
  match σ with
  | [] | (_ + 1) :: _ => simp_all [run]
  | 0 :: later =>
    rw [Race]
    exact .inr ⟨safe, e, ih e mem (f.mono has (by grind)) (by grind [run]) (by simpa)⟩

/-- The defender completes a set in this turn. -/
theorem not_of_gap {gap} (has : g s) (small : s.size ≤ gap) (safe : ¬f ∅) : ¬Race f g (gap :: σ) := by
  induction s using erase_induction generalizing f g gap with | step s ih
  by_cases empty : s = ∅
  · rwa [of_beaten (empty ▸ has)]
  obtain ⟨e, mem⟩ := ne_empty.mp empty
  have := size_erase mem
  obtain ⟨gap, rfl⟩ : ∃ less, gap = less + 1 := ⟨gap - 1, by omega⟩
  rw [Race]
  rintro (h | ⟨_, h⟩)
  · exact safe h
  · exact ih e mem (g := g.gain _) (g.mono has (by grind)) (by omega) (by simpa) (h e)

/-- The value after the next pick. -/
def After (f g : Family) (σ : Schedule) (e : Nat) : Prop :=
  if σ.head? = some 0 then Race (f.gain (single e)) (g.lose (single e)) (tick σ)
  else Race (f.lose (single e)) (g.gain (single e)) (tick σ)

theorem unfold_within (lies : f.LiesIn support) (lies' : g.LiesIn support) (some : support ≠ ∅)
    (open' : ¬f ∅) (safe : ¬g ∅) :
    Race f g σ ↔ Chooses (σ.head? = .some 0) (· ∈ support) (After f g σ) := by
  match σ with
  | [] => simpa [Chooses, After, tick, Race, open'] using ne_empty.mp some
  | 0 :: later => simp [own_within lies lies' some, Chooses, After, tick, open', safe]
  | (gap + 1) :: later =>
    have := other_within (σ := gap :: later) lies lies' some
    simpa [Chooses, After, tick, open', safe, delay] using this

end Race
