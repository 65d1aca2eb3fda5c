/-! Under strict rules it is known who makes each pick. -/
namespace Certify

/-- For each of one side's picks to come, its *gap*: how many picks the other side makes just before it. -/
abbrev Schedule := List Nat

namespace Schedule

/-- All the picks up to his last. -/
def span (σ : Schedule) : Nat := σ.sum + σ.length

/-- How many picks he makes before the other side's next. -/
def run : Schedule → Nat
  | 0 :: later => run later + 1
  | _ => 0

/-- The schedule after the next pick. -/
def tick : Schedule → Schedule
  | [] => []
  | 0 :: later => later
  | (gap + 1) :: later => gap :: later

/-- The schedule with a pick of the other side's in front. -/
def delay : Schedule → Schedule
  | [] => []
  | gap :: later => (gap + 1) :: later

/-- The schedule once he has made his next pick ahead of its time. -/
def early : Schedule → Schedule
  | gap :: next :: later => (gap + next) :: later
  | _ => []

/-- The schedule if the game stops after so many picks. -/
def cut (picks : Nat) : Schedule → Schedule
  | [] => []
  | gap :: later => if gap < picks then gap :: cut (picks - gap - 1) later else []

@[simp, grind =] theorem span_nil : span [] = 0 := rfl
@[simp, grind =] theorem span_cons {gap later} : span (gap :: later) = gap + span later + 1 := by
  simp [span]; omega

@[simp] theorem cut_zero {σ} : cut 0 σ = [] := by cases σ <;> simp [cut]
@[simp] theorem cut_nil {n} : cut n [] = [] := rfl
@[simp] theorem cut_own {n σ} : cut (n + 1) (0 :: σ) = 0 :: cut n σ := by simp [cut]
@[simp] theorem cut_other {n gap σ} : cut (n + 1) ((gap + 1) :: σ) = delay (cut n (gap :: σ)) := by
  simp only [cut, Nat.add_lt_add_iff_right, Nat.add_sub_add_right]; split <;> rfl

theorem cut_of_span_le {n σ} (h : span σ ≤ n) : cut n σ = σ := by
  induction σ generalizing n <;> grind [cut]

/-- The same, without a copy where nothing is cut. -/
def cutIfLong (picks : Nat) (σ : Schedule) : Schedule := if σ.foldl (· + · + 1) 0 ≤ picks then σ else cut picks σ

@[csimp] theorem cut_eq : @cut = @cutIfLong := by
  funext picks σ
  have : ∀ start, σ.foldl (· + · + 1) start = start + span σ := by induction σ <;> grind
  simp +contextual [cutIfLong, this, cut_of_span_le]

@[simp] theorem early_own {σ} : early (0 :: σ) = σ := by cases σ <;> simp [early]

theorem early_other {gap σ} : early ((gap + 1) :: σ) = delay (early (gap :: σ)) := by
  cases σ <;> simp [early, delay, Nat.add_right_comm]

/-- Induction, a pick at a time. -/
@[elab_as_elim] theorem induction {motive : Schedule → Prop} (done : motive [])
    (own : ∀ later, motive later → motive (0 :: later))
    (other : ∀ gap later, motive (gap :: later) → motive ((gap + 1) :: later)) : ∀ σ, motive σ := by
  intro σ
  induction σ with
  | nil => exact done
  | cons gap later ih =>
    induction gap with
    | zero => exact own _ ih
    | succ gap ih => exact other _ _ ih
