import Certify.Theory.Family
/-! Sums of weights over a list of sets. A set's weight grows by a fixed ratio with each element that is gained. -/
namespace Certify
open Elements Family

def total (sets : List Elements) (weight : Elements → Rat) : Rat := (sets.map weight).sum

variable {sets : List Elements} {v w : Elements → Rat} {s : Elements} {e d : Nat}

@[simp] theorem total_nil : total [] w = 0 := rfl
@[simp] theorem total_cons : total (s :: sets) w = w s + total sets w := rfl

theorem total_le (h : ∀ s, v s ≤ w s) : total sets v ≤ total sets w := by
  induction sets with
  | nil => simp
  | cons s _ _ => have := h s; simp only [total_cons]; grind

theorem total_add : total sets v + total sets w = total sets fun s => v s + w s := by
  induction sets <;> simp only [total_cons, total_nil] <;> grind

theorem total_mul {c : Rat} : c * total sets w = total sets fun s => c * w s := by
  induction sets <;> simp only [total_cons, total_nil] <;> grind

theorem total_nonneg (h : ∀ s, 0 ≤ w s) : 0 ≤ total sets w := by
  induction sets with
  | nil => simp
  | cons s _ ih => exact Rat.add_nonneg (h s) ih

theorem le_total (h : ∀ s, 0 ≤ w s) (mem : s ∈ sets) : w s ≤ total sets w := by
  induction sets with
  | nil => simp at mem
  | cons t rest _ => have := h t; have := @total_nonneg rest w h; simp only [total_cons]; grind

/-- The sets once their owner has gained some elements. -/
def shrunk (sets : List Elements) (gained : Elements) : List Elements := sets.map (· \ gained)

/-- The sets once his opponent has taken some. -/
def blocked (sets : List Elements) (lost : Elements) : List Elements := sets.filter (· ∩ lost = ∅)

@[simp] theorem listed_shrunk : listed (shrunk sets s) = (listed sets).gain s := by
  ext t
  have : ∀ u : Elements, u \ s ⊆ t ↔ u ⊆ t ∪ s := by grind
  simp only [listed_has, shrunk, gain_has, List.mem_map, ← this]
  exact ⟨fun ⟨_, ⟨u, mem, eq⟩, h⟩ => ⟨u, mem, eq ▸ h⟩, fun ⟨u, mem, h⟩ => ⟨_, ⟨u, mem, rfl⟩, h⟩⟩

@[simp] theorem listed_blocked : listed (blocked sets s) = (listed sets).lose s := by
  ext t
  have : ∀ u : Elements, u ⊆ t \ s ↔ u ∩ s = ∅ ∧ u ⊆ t := by simp [subset_iff, eq_empty]; grind
  simp [listed_has, blocked, this, and_assoc]

theorem total_shrunk : total (shrunk sets s) w = total sets fun t => w (t \ s) := by
  simp [total, shrunk, Function.comp_def]

theorem total_blocked : total (blocked sets s) w = total sets fun t => if t ∩ s = ∅ then w t else 0 := by
  induction sets with
  | nil => rfl
  | cons t _ ih => by_cases h : t ∩ s = ∅ <;> simp_all [blocked, Rat.zero_add]

@[simp] theorem inter_single_eq_empty : s ∩ single e = ∅ ↔ e ∉ s := by simp [eq_empty]; grind

structure Base where
  ratio : Rat
  one_le : 1 ≤ ratio

namespace Base
variable (b : Base)

def weight (s : Elements) : Rat := b.ratio⁻¹ ^ s.size
def potential (sets : List Elements) : Rat := total sets b.weight

/-- The weight of the sets with an element. -/
def degree (sets : List Elements) (e : Nat) : Rat := total sets fun s => if e ∈ s then b.weight s else 0

theorem ratio_nonneg : 0 ≤ b.ratio := by have := b.one_le; grind
theorem ratio_mul_inv : b.ratio * b.ratio⁻¹ = 1 := Rat.mul_inv_cancel _ (by have := b.one_le; grind)
theorem inv_nonneg : 0 ≤ b.ratio⁻¹ := Rat.le_of_lt (Rat.inv_pos.mpr (by have := b.one_le; grind))
theorem weight_nonneg (s) : 0 ≤ b.weight s := Rat.pow_nonneg b.inv_nonneg

theorem le_ratio_mul {x : Rat} (h : 0 ≤ x) : x ≤ b.ratio * x := by
  simpa using Rat.mul_le_mul_of_nonneg_right b.one_le h

theorem weight_erase (s e) : b.weight (s \ single e) = if e ∈ s then b.ratio * b.weight s else b.weight s := by
  split
  · have := b.ratio_mul_inv
    rw [weight, weight, size_erase ‹e ∈ s›, Rat.pow_succ, Rat.mul_comm b.ratio, Rat.mul_assoc,
      Rat.mul_comm _ b.ratio, this, Rat.mul_one]
  · congr 1; ext; grind

theorem potential_shrunk (sets e) :
    b.potential (shrunk sets (single e)) = b.potential sets + (b.ratio - 1) * b.degree sets e := by
  simp only [potential, degree, total_shrunk, total_mul, total_add, weight_erase]
  congr; funext s; grind

theorem potential_blocked (sets e) : b.potential (blocked sets (single e)) + b.degree sets e = b.potential sets := by
  simp only [potential, degree, total_blocked, total_add, inter_single_eq_empty]
  congr; funext s; grind

theorem degree_nonneg (sets e) : 0 ≤ b.degree sets e :=
  total_nonneg fun s => by have := b.weight_nonneg s; grind

theorem degree_le (sets e) : b.degree sets e ≤ b.potential sets :=
  total_le fun s => by have := b.weight_nonneg s; grind

theorem potential_nonneg (sets) : 0 ≤ b.potential sets := total_nonneg b.weight_nonneg

theorem degree_shrunk_le (sets e d) : b.degree (shrunk sets (single e)) d ≤ b.ratio * b.degree sets d := by
  simp only [degree, total_shrunk, total_mul, weight_erase]
  exact total_le fun s => by
    have := b.weight_nonneg s
    have := b.le_ratio_mul this
    by_cases mem : d ∈ s <;> simp only [mem, mem_sdiff, if_true, if_false, false_and, Rat.mul_zero] <;> grind

theorem le_degree_shrunk (sets) (other : d ≠ e) : b.degree sets d ≤ b.degree (shrunk sets (single e)) d := by
  simp only [degree, total_shrunk, weight_erase]
  exact total_le fun s => by have := b.le_ratio_mul (b.weight_nonneg s); grind

theorem degree_blocked_le (sets s d) : b.degree (blocked sets s) d ≤ b.degree sets d := by
  simp only [degree, total_blocked]
  exact total_le fun s => by have := b.weight_nonneg s; grind

theorem one_le_potential (complete : listed sets ∅) : 1 ≤ b.potential sets := by
  obtain ⟨s, mem, empty⟩ := complete
  obtain rfl := subset_empty.mp empty
  simpa [weight, potential] using le_total b.weight_nonneg mem

theorem exists_heaviest (sets) : ∃ e, ∀ d, b.degree sets d ≤ b.degree sets e := by
  obtain ⟨e, _, max⟩ := @exists_max (unionOf sets id ∪ single 0) (b.degree sets) (ne_empty_of_mem (e := 0) (by simp))
  refine ⟨e, fun d => ?_⟩
  by_cases mem : d ∈ unionOf sets id
  · exact max d (by grind)
  refine Rat.le_trans ?_ (b.degree_nonneg sets e)
  simp only [mem_unionOf, not_exists, not_and, id] at mem
  clear max ‹e ∈ _›
  induction sets <;> simp_all [degree, Rat.zero_add]

end Base
