import Certify.Theory.Offers
import Certify.Theory.Weights
/-! The potentials in the games of Waiter and Client. -/
namespace Certify
open Elements Family

/-- Bernoulli's inequality, in the form that leaving out one of n elements needs. -/
theorem bernoulli {n : Nat} {θ θ' : Rat} (nonneg : 0 ≤ θ) (nonneg' : 0 ≤ θ') (scaled : θ' * n ≤ θ * (n + 1)) :
    ∀ inside outside : Nat, inside + outside = n + 1 → outside * θ' ^ inside ≤ (n + 1) * θ ^ inside := by
  intro inside
  induction inside with intro outside sum
  | zero => obtain rfl : outside = n + 1 := by omega
            simp
  | succ inside ih =>
    have ih := Rat.mul_le_mul_of_nonneg_right (ih (outside + 1) (by omega)) nonneg
    have step : outside * θ' ≤ (outside + 1) * θ := by
      have few : (outside : Rat) ≤ n := Rat.natCast_le_natCast.mpr (by omega)
      have := @Rat.natCast_nonneg outside
      by_cases θ' ≤ θ
      · have := Rat.mul_le_mul_of_nonneg_left ‹θ' ≤ θ› this; grind
      · have := Rat.mul_le_mul_of_nonneg_right few (c := θ' - θ) (by grind); grind
    have := Rat.mul_le_mul_of_nonneg_right step (Rat.pow_nonneg (n := inside) nonneg')
    simp only [Rat.pow_succ, Rat.natCast_add] at ih ⊢
    generalize θ' ^ inside = x at *; generalize θ ^ inside = y at *; grind

/-- Some element's sets weigh at least the average. -/
theorem exists_refusal (sets) (weight : Elements → Rat) {offer : Elements} (nonempty : offer ≠ ∅) :
    ∃ e ∈ offer, offer.size * (total sets fun s => if e ∈ s then 0 else weight s) ≤
      total sets fun s => (offer \ s).size * weight s := by
  obtain ⟨e, mem, best⟩ := exists_max (fun e => -total sets fun s => if e ∈ s then 0 else weight s) nonempty
  refine ⟨e, mem, ?_⟩
  simp only [Rat.neg_le_neg_iff] at best
  generalize (total sets fun s => if e ∈ s then 0 else weight s) = least at best
  clear mem nonempty
  induction offer using insert_induction with
  | empty => simpa using total_nonneg (by simp)
  | insert offer d new ih =>
    have := ih fun e _ => best e (by grind)
    have := best d (by simp)
    have : (total sets fun s => (offer \ s).size * weight s) + (total sets fun s => if d ∈ s then 0 else weight s) =
        total sets fun s => ((offer ∪ single d) \ s).size * weight s := by
      rw [total_add]; congr; funext s; split
      · rw [show (offer ∪ single d) \ s = offer \ s by ext; grind, Rat.add_zero]
      · rw [show (offer ∪ single d) \ s = offer \ s ∪ single d by ext; grind, size_insert (by grind)]
        simp [Rat.add_mul]
    rw [size_insert new, Rat.natCast_add]; clear ih best; grind

/-- Some choice is as good as a random one, which keeps each element with a chance of at most θ. -/
theorem exists_choice (sets) {keeps : Nat} : ∀ (refuses : Nat) (offer : Elements) (θ : Rat) (weight : Elements → Rat),
    offer.size = keeps + refuses → 0 ≤ θ → keeps ≤ θ * offer.size → (∀ s, 0 ≤ weight s) →
    ∃ kept, kept ⊆ offer ∧ kept.size = keeps ∧
      (total sets fun s => if s ∩ offer ⊆ kept then weight s else 0) ≤
        total sets fun s => weight s * θ ^ (offer ∩ s).size := by
  intro refuses
  induction refuses with intro offer θ weight size nonneg chance positive
  | zero =>
    refine ⟨offer, subset_refl, size, total_le fun s => ?_⟩
    have one : 1 ≤ θ ^ (offer ∩ s).size := by
      by_cases none : keeps = 0
      · simp_all
      have : 1 ≤ θ := Rat.le_of_mul_le_mul_right (c := keeps) (by simpa [size] using chance)
        (Rat.natCast_pos.mpr (by omega))
      induction (offer ∩ s).size with
      | zero => simp
      | succ n ih => have := Rat.mul_le_mul_of_nonneg_right ih nonneg; rw [Rat.pow_succ]; grind
    simpa [show s ∩ offer ⊆ offer by grind] using Rat.mul_le_mul_of_nonneg_left one (positive s)
  | succ refuses ih =>
    obtain ⟨θ', nonneg', scaled, chance'⟩ : ∃ θ' : Rat, 0 ≤ θ' ∧
        θ' * (keeps + refuses : Nat) ≤ θ * ((keeps + refuses : Nat) + 1) ∧ keeps ≤ θ' * (keeps + refuses : Nat) := by
      rw [size, ← Nat.add_assoc, Rat.natCast_add] at chance
      by_cases none : keeps + refuses = 0
      · exact ⟨0, by simp, by simpa [none, Rat.zero_add], by simp [show keeps = 0 by omega]⟩
      have positive : (0 : Rat) < (keeps + refuses : Nat) := Rat.natCast_pos.mpr (by omega)
      refine ⟨keeps * ((keeps + refuses : Nat) : Rat)⁻¹,
        Rat.mul_nonneg Rat.natCast_nonneg (Rat.le_of_lt (Rat.inv_pos.mpr positive)), ?_⟩
      rw [Rat.mul_assoc, Rat.inv_mul_cancel _ (Rat.ne_of_lt positive).symm]
      simpa using chance
    obtain ⟨e, mem, best⟩ := exists_refusal sets (fun s => weight s * θ' ^ (offer ∩ s).size)
      (offer := offer) (by rintro rfl; simp at size)
    have less : (offer \ single e).size = keeps + refuses := by have := size_erase mem; omega
    obtain ⟨kept, within, count, light⟩ := ih (offer \ single e) θ' (fun s => if e ∈ s then 0 else weight s)
      less nonneg' (less ▸ chance') (fun s => by have := positive s; grind)
    clear ih
    refine ⟨kept, by grind, count, Rat.le_trans (total_le fun s => ?_) (Rat.le_trans light ?_)⟩
    · have := positive s
      by_cases inside : s ∩ offer ⊆ kept
      · rw [if_pos inside, if_pos (by grind), if_neg (by grind)]; exact Rat.le_refl
      · rw [if_neg inside]; split <;> (try split) <;> simp [*]
    refine Rat.le_of_mul_le_mul_left (c := offer.size) (Rat.le_trans (Rat.le_trans ?_ best) ?_)
      (Rat.natCast_pos.mpr (by omega))
    · refine Rat.mul_le_mul_of_nonneg_left (total_le fun s => ?_) Rat.natCast_nonneg
      split
      · simp
      · rw [show offer \ single e ∩ s = offer ∩ s by ext; grind]; exact Rat.le_refl
    · rw [total_mul]
      refine total_le fun s => ?_
      have := Rat.mul_le_mul_of_nonneg_left (bernoulli nonneg nonneg' scaled (offer ∩ s).size (offer \ s).size
        (by have := size_split offer s; omega)) (positive s)
      rw [size, ← Nat.add_assoc, Rat.natCast_add (keeps + refuses)]
      generalize θ' ^ (offer ∩ s).size = x at this ⊢; generalize θ ^ (offer ∩ s).size = y at this ⊢
      clear best light positive scaled chance chance'; grind

/-- The sets after a round. -/
theorem listed_round {sets} {offer kept s : Elements} (_ : s ∩ offer = ∅) (has : listed sets (s ∪ kept)) :
    listed (shrunk (blocked sets (offer \ kept)) kept) s := by
  rw [listed_shrunk, listed_blocked]
  exact (listed sets).mono has (by simp [eq_empty] at *; grind)

namespace Offers
variable {g : Game} {sets : List Elements} {free : Elements} {left : Option Nat}

theorem of_round {offer kept} (h : Offers g ((listed sets).gain kept) (free \ offer) left) :
    Offers g (listed (shrunk (blocked sets (offer \ kept)) kept)) (free \ offer) left :=
  h.mono_short fun _ _ _ => listed_round (by rw [eq_empty]; grind)

/-- In Waiter-Client, Client keeps the potential from growing. -/
theorem not_of_clients_potential (kind : g.kind = .waiterClient) (b : Base)
    (ratio : g.bias .P ≤ b.ratio⁻¹ * (g.bias .P + g.bias .Q : Nat)) (light : b.potential sets < 1) :
    ¬Offers g (listed sets) free left := by
  induction free using g.offer_induction generalizing sets left with | step free ih
  intro h
  obtain complete | ⟨nonempty, _, offer, legal, h⟩ := (waiters kind).mp h
  · have := b.one_le_potential complete; grind
  have chance : (offer.size - g.bias .Q : Nat) ≤ b.ratio⁻¹ * offer.size := by
    by_cases few : offer.size ≤ g.bias .Q
    · simpa [Nat.sub_eq_zero_of_le few] using Rat.mul_nonneg b.inv_nonneg Rat.natCast_nonneg
    obtain ⟨keeps, size⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_not_le few)
    have small : (keeps : Rat) ≤ g.bias .P := Rat.natCast_le_natCast.mpr (by have := legal.2.1; omega)
    have := Rat.mul_le_mul_of_nonneg_right small (c := 1 - b.ratio⁻¹)
      (by have := b.le_ratio_mul b.inv_nonneg; rw [b.ratio_mul_inv] at this; exact (Rat.le_iff_sub_nonneg ..).mp this)
    rw [size, Nat.add_sub_cancel]; rw [Rat.natCast_add] at ratio ⊢
    clear ih h; generalize b.ratio⁻¹ = θ at *; grind
  obtain ⟨kept, within, size, good⟩ := exists_choice sets (offer.size - (offer.size - g.bias .Q)) offer b.ratio⁻¹
    (fun s => b.weight (s \ offer)) (by omega) b.inv_nonneg chance fun _ => b.weight_nonneg _
  refine ih nonempty offer legal (Std.lt_of_le_of_lt ?_ light) (h kept ⟨within, by simpa [Game.keeps, kind]⟩).of_round
  clear ih h
  rw [Base.potential, total_shrunk, total_blocked]
  refine Rat.le_trans (total_le fun s => ?_) (Rat.le_trans good (total_le fun s => ?_))
  · have same : s ∩ (offer \ kept) = ∅ ↔ s ∩ offer ⊆ kept := by rw [eq_empty]; grind
    simp only [same]; clear same; split
    · rw [show s \ kept = s \ offer by ext; grind]; exact Rat.le_refl
    · exact Rat.le_refl
  · rw [Base.weight, Base.weight, size_split s offer, Lean.Grind.Semiring.pow_add, show offer ∩ s = s ∩ offer by ext; grind]
    exact Rat.le_refl

def two : Base := ⟨2, by decide⟩

/-- In Client-Waiter at p = 1, Waiter offers the heaviest pair. The potential and the greatest degree
then never add up to more than before. -/
theorem not_of_waiters_potential (kind : g.kind ≠ .waiterClient) (lone : g.bias .P = 1)
    (light : two.potential sets * 2 < 1) : ¬Offers g (listed sets) free left := by
  replace light : two.potential sets < 1 ∧ ∀ e ∈ free, two.potential sets + two.degree sets e < 1 :=
    ⟨by grind, fun e _ => by have := two.degree_le sets e; grind⟩
  induction free using g.offer_induction generalizing sets left with | step free ih
  intro h
  obtain complete | ⟨nonempty, _, h⟩ := (clients kind).mp h
  · have := two.one_le_potential complete; grind
  let both (x y : Nat) := total sets fun s => if x ∈ s ∧ y ∈ s then two.weight s else 0
  let pair (x y : Nat) := two.degree sets x + two.degree sets y + both x y
  have symm : ∀ x y, pair x y = pair y x := fun x y => by simp only [pair, both, and_comm, Rat.add_comm (two.degree sets x)]
  -- It is enough to find an offer in which each element has a partner that suits.
  suffices ∃ offer, g.IsOffer free offer ∧ ∀ x ∈ offer, offer = single x ∧ free = offer ∨
      ∃ y, y ≠ x ∧ offer \ single x = single y ∧ ∀ z ∈ free \ offer, pair x z ≤ pair x y by
    obtain ⟨offer, legal, partners⟩ := this
    obtain ⟨kept, ⟨within, size⟩, h⟩ := h offer legal
    have := legal.smaller nonempty
    have := size_sdiff legal.1
    simp only [Game.keeps, kind, lone, if_false] at size
    obtain ⟨x, mem⟩ := @exists_mem kept (by omega)
    obtain rfl := eq_of_size_le (single_subset.mpr mem) (by simp; omega)
    have before := light.2 x (by have := legal.1; grind)
    refine ih nonempty offer legal ?_ h.of_round
    clear ih h
    obtain ⟨rfl, rfl⟩ | ⟨y, other, partner, heaviest⟩ := partners x (by simpa using within)
    · refine ⟨?_, by simp⟩
      rw [show blocked sets (single x \ single x) = sets by simp [blocked, eq_empty], two.potential_shrunk]
      simpa [show two.ratio - 1 = 1 by decide +kernel] using before
    rw [partner]
    have potential : two.potential (shrunk (blocked sets (single y)) (single x)) + two.degree sets y + both x y =
        two.potential sets + two.degree sets x := by
      simp only [both, Base.potential, Base.degree, total_shrunk, total_blocked, total_add, Base.weight_erase,
        inter_single_eq_empty, show two.ratio = 2 from rfl]
      congr; funext s; grind only
    have degree : ∀ z, two.degree (shrunk (blocked sets (single y)) (single x)) z ≤ two.degree sets z + both x z := by
      intro z
      simp only [both, Base.degree, total_shrunk, total_blocked, total_add, Base.weight_erase,
        inter_single_eq_empty, show two.ratio = 2 from rfl, mem_sdiff]
      exact total_le fun s => by have := two.weight_nonneg s; grind only
    have := two.degree_nonneg sets y
    have : 0 ≤ both x y := total_nonneg fun s => by have := two.weight_nonneg s; grind only
    exact ⟨by grind only, fun z mem => by
      have := heaviest z mem; have := degree z; simp only [pair] at *; clear heaviest degree partners symm; grind only⟩
  clear ih h light
  have := g.bias_pos .Q
  obtain ⟨a, mem⟩ := ne_empty.mp nonempty
  by_cases alone : free \ single a = ∅
  · obtain rfl : free = single a := by rw [eq_empty] at alone; ext e; have := alone e; grind
    exact ⟨single a, ⟨subset_refl, by simp [Game.MayOffer, lone, kind]⟩, by simp⟩
  have partner : ∀ x, ∃ y ∈ free \ single x, ∀ z ∈ free \ single x, pair x z ≤ pair x y := fun x =>
    exists_max (pair x) (by
      obtain ⟨c, _⟩ := ne_empty.mp alone
      by_cases x = a
      · exact ne_empty_of_mem (e := c) (by grind)
      · exact ne_empty_of_mem (e := a) (by grind))
  obtain ⟨mate, partner⟩ := Classical.axiomOfChoice partner
  obtain ⟨x, mem, best⟩ := exists_max (fun x => pair x (mate x)) nonempty
  obtain ⟨mem', best'⟩ := partner x
  obtain ⟨mem', other⟩ : mate x ∈ free ∧ mate x ≠ x := by simpa using mem'
  have size : (single x ∪ single (mate x)).size = 2 := by rw [size_insert (by simpa)]; simp
  refine ⟨single x ∪ single (mate x), ⟨by simp [subset_iff, *], by simp [Game.MayOffer, lone, kind, size]; omega⟩, ?_⟩
  simp only [mem_union, mem_single, mem_sdiff]
  rintro _ (rfl | rfl)
  · exact .inr ⟨_, other, by ext; simp; omega, fun z _ => best' z (by simp_all)⟩
  · refine .inr ⟨x, other.symm, by ext; simp; omega, fun z h => ?_⟩
    exact symm x _ ▸ Rat.le_trans ((partner _).2 z (by simp at h ⊢; exact ⟨h.1, h.2.2⟩)) (best _ mem')

end Offers
