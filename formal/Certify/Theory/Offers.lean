import Certify.Theory.Turns
/-! Waiter-Client and Client-Waiter, a round at a time. -/
namespace Certify
open Elements Family

abbrev Game.IsOffer (g : Game) (free offer : Elements) : Prop := offer ⊆ free ∧ g.MayOffer free.size offer.size
abbrev Game.IsChoice (g : Game) (offer kept : Elements) : Prop := kept ⊆ offer ∧ kept.size = g.keeps offer.size

variable {g : Game} {f f' : Family} {free offer kept : Elements} {left : Option Nat}

theorem Game.IsOffer.smaller (legal : g.IsOffer free offer) (nonempty : free ≠ ∅) : (free \ offer).size < free.size := by
  have := size_sdiff legal.1
  have := mt size_eq_zero.mp nonempty
  have := g.bias_pos .P
  have := legal.2; grind

theorem Game.exists_offer (g : Game) (free) : ∃ offer, g.IsOffer free offer :=
  (exists_subset (Nat.min_le_right (g.bias .P + g.bias .Q) free.size)).imp fun _ h => ⟨h.1, by grind⟩

theorem Game.exists_choice (g : Game) (offer) : ∃ kept, g.IsChoice offer kept :=
  exists_subset (by unfold Game.keeps; split <;> omega)

/-- With perfect play, Client gets a set. -/
def Offers (g : Game) (f : Family) (free : Elements) (left : Option Nat) : Prop :=
  f ∅ ∨ free ≠ ∅ ∧ left ≠ some 0 ∧ Chooses (g.kind = .waiterClient) (g.IsOffer free) fun offer =>
    ∃ _ : (free \ offer).size < free.size, Chooses (g.kind ≠ .waiterClient) (g.IsChoice offer) fun kept =>
      Offers g (f.gain kept) (free \ offer) (fewer left)
termination_by free.size

theorem Game.offer_induction (g : Game) {motive : Elements → Prop}
    (step : ∀ free, (free ≠ ∅ → ∀ offer, g.IsOffer free offer → motive (free \ offer)) → motive free) (free) :
    motive free :=
  step free fun nonempty _ legal => have := legal.smaller nonempty; g.offer_induction step _
termination_by free.size

/-- The most elements that Client may still get. -/
def Game.clientsShare (g : Game) (free : Nat) (left : Option Nat) : Nat :=
  let round := g.bias .P + g.bias .Q
  let share := if g.kind = .waiterClient then free / round * g.bias .P + (free % round - g.bias .Q) else free
  left.elim share fun rounds => min share (rounds * g.bias .P)

theorem Game.clientsShare_step (legal : g.IsOffer free offer) (time : left ≠ some 0) :
    g.keeps offer.size + g.clientsShare (free \ offer).size (fewer left) ≤ g.clientsShare free.size left := by
  have size := size_sdiff legal.1
  have legal := legal.2
  have := g.bias_pos .P
  have unlimited : g.keeps offer.size + g.clientsShare (free \ offer).size none ≤ g.clientsShare free.size none := by
    simp only [clientsShare, keeps, Option.elim]
    split <;> rename_i kind <;> simp only [MayOffer, kind, if_true, if_false] at legal
    · by_cases whole : offer.size = g.bias .P + g.bias .Q
      · rw [size, whole, Nat.add_div_right _ (by omega), Nat.add_mod_right, Nat.succ_mul]; omega
      · rw [show (free \ offer).size = 0 by omega, Nat.mod_eq_of_lt (a := free.size) (by omega)]; simp; omega
    · omega
  match left with
  | none => exact unlimited
  | some (rounds + 1) =>
    have : g.keeps offer.size ≤ g.bias .P := by have := legal.1; unfold keeps; split <;> omega
    simp only [clientsShare, fewer, Option.elim, Option.map, Nat.succ_mul, Nat.add_sub_cancel] at unlimited ⊢
    omega

namespace Offers

def After (g : Game) (f : Family) (free : Elements) (left : Option Nat) (offer : Elements) : Prop :=
  Chooses (g.kind ≠ .waiterClient) (g.IsChoice offer) fun kept => Offers g (f.gain kept) (free \ offer) (fewer left)

theorem unfold : Offers g f free left ↔ f ∅ ∨ free ≠ ∅ ∧ left ≠ some 0 ∧
    Chooses (g.kind = .waiterClient) (g.IsOffer free) (After g f free left) := by
  rw [Offers]
  exact or_congr_right (and_congr_right fun nonempty => and_congr_right fun _ =>
    Chooses.congr fun _ legal => by simp only [After, legal.smaller nonempty, exists_true_left])

theorem of_complete (has : f ∅) : Offers g f free left := unfold.mpr (.inl has)

theorem mono_short (h : Offers g f free left)
    (more : ∀ s, s ⊆ free → s.size ≤ g.clientsShare free.size left → f s → f' s) : Offers g f' free left := by
  induction free using g.offer_induction generalizing f f' left with | step free ih
  rw [unfold] at h ⊢
  refine h.imp (more ∅ (by simp) (by simp)) fun ⟨nonempty, time, h⟩ => ⟨nonempty, time,
    h.mono fun offer legal h => Chooses.mono h fun kept choice h => ih nonempty offer legal h fun s _ _ => ?_⟩
  have := g.clientsShare_step legal time
  have := size_union_le s kept
  exact more _ (by have := choice.1; have := legal.1; grind) (by omega)

theorem not_never : ¬Offers g never free left := by
  induction free using g.offer_induction generalizing left with | step free ih
  intro h
  obtain ⟨nonempty, _, h⟩ := (unfold.mp h).resolve_left id
  exact Chooses.not_false (g.exists_offer free) <| h.mono fun offer legal h =>
    Chooses.not_false (g.exists_choice offer) (Chooses.mono h fun _ _ => ih nonempty offer legal)

theorem renamed_iff {ρ : Nat → Nat} (inj : ρ.Injective) :
    Offers g (f.renamed ρ) free left ↔ Offers g f (free.image ρ) left := by
  have subsets : ∀ {wants s} {size : Nat → Prop} {value : Elements → Prop},
      Chooses wants (fun t : Elements => t ⊆ image ρ s ∧ size t.size) value ↔
        Chooses wants (fun t : Elements => t ⊆ s ∧ size t.size) fun t => value (t.image ρ) := by
    intro wants s size value
    refine and_congr (imp_congr_right fun _ => ⟨?_, ?_⟩) (imp_congr_right fun _ => ⟨?_, ?_⟩)
    · intro ⟨t, ⟨within, fits⟩, h⟩
      obtain ⟨u, sub, rfl⟩ := exists_preimage within
      exact ⟨u, ⟨sub, size_image inj ▸ fits⟩, h⟩
    · exact fun ⟨t, ⟨within, fits⟩, h⟩ => ⟨_, ⟨image_mono within, (size_image inj).symm ▸ fits⟩, h⟩
    · exact fun h t ⟨within, fits⟩ => h _ ⟨image_mono within, (size_image inj).symm ▸ fits⟩
    · intro h t ⟨within, fits⟩
      obtain ⟨u, sub, rfl⟩ := exists_preimage within
      exact h u ⟨sub, size_image inj ▸ fits⟩
  induction free using g.offer_induction generalizing f left with | step free ih
  rw [unfold, unfold]
  simp only [renamed_has, image_empty, ne_eq, image_eq_empty]
  refine or_congr_right (and_congr_right fun nonempty => and_congr_right fun _ => ?_)
  refine .trans ?_ (subsets (size := g.MayOffer (free.image ρ).size)).symm
  rw [size_image inj]
  refine Chooses.congr fun offer legal => .trans ?_ (subsets (size := (· = g.keeps (offer.image ρ).size))).symm
  rw [size_image inj]
  exact Chooses.congr fun kept _ => by
    rw [renamed_gain, ← image_sdiff inj]; exact ih nonempty offer legal

theorem unlimited {rounds} (many : free.size ≤ rounds) : Offers g f free none ↔ Offers g f free (some rounds) := by
  induction free using g.offer_induction generalizing f rounds with | step free ih
  rw [unfold, unfold]
  refine or_congr_right (and_congr_right fun nonempty => and_congr ?_ ?_)
  · have := mt size_eq_zero.mp nonempty; grind
  · exact Chooses.congr fun offer legal => Chooses.congr fun _ _ =>
      ih nonempty offer legal (by have := legal.smaller nonempty; simp; omega)

theorem waiters (kind : g.kind = .waiterClient) : Offers g f free left ↔ f ∅ ∨ free ≠ ∅ ∧ left ≠ some 0 ∧
    ∃ offer, g.IsOffer free offer ∧ ∀ kept, g.IsChoice offer kept → Offers g (f.gain kept) (free \ offer) (fewer left) := by
  rw [unfold, Chooses.wanted kind]; simp only [After, Chooses.unwanted (not_not_intro kind)]

theorem clients (kind : g.kind ≠ .waiterClient) : Offers g f free left ↔ f ∅ ∨ free ≠ ∅ ∧ left ≠ some 0 ∧
    ∀ offer, g.IsOffer free offer → ∃ kept, g.IsChoice offer kept ∧ Offers g (f.gain kept) (free \ offer) (fewer left) := by
  rw [unfold, Chooses.unwanted kind]; simp only [After, Chooses.wanted kind]

/-- In Waiter-Client, Client refuses only q elements of an offer. So Waiter wins with any small set of
which every part that lacks q is enough. -/
theorem of_pressure {part} (kind : g.kind = .waiterClient) (time : left ≠ some 0) (within : part ⊆ free)
    (small : part.size ≤ g.bias .P + g.bias .Q) (enough : ∀ s, s ⊆ part → s.size = part.size - g.bias .Q → f s) :
    Offers g f free left := by
  by_cases empty : free = ∅
  · exact of_complete (enough ∅ (by simp) (by simp_all))
  obtain ⟨offer, sub, within, size⟩ := exists_between (n := min (g.bias .P + g.bias .Q) free.size) within
    (by have := size_mono within; omega) (by omega)
  refine (waiters kind).mpr (.inr ⟨empty, time, offer, ⟨within, by grind⟩, fun kept ⟨_, size⟩ => of_complete ?_⟩)
  have := size_add_le kept part (kept ∩ part) offer (by grind) (by grind)
  have := size_mono sub
  obtain ⟨s, _, size⟩ := @exists_subset (kept ∩ part) (part.size - g.bias .Q) (by grind [Game.keeps])
  exact f.mono (enough s (by grind) size) (by grind)

theorem of_many_threats {threats : Elements} (kind : g.kind = .waiterClient) (time : left ≠ some 0)
    (all : ∀ e ∈ threats, e ∈ free ∧ f (single e)) (many : g.bias .Q < threats.size) : Offers g f free left := by
  obtain ⟨part, _, size⟩ := exists_subset many
  refine of_pressure (part := part) kind time (by grind) (by have := g.bias_pos .P; omega) fun s _ _ => ?_
  obtain ⟨e, mem⟩ := @exists_mem s (by omega)
  exact f.mono (all e (by grind)).2 (by simpa)

/-- In Waiter-Client, more free elements never hurt Waiter. -/
theorem more_free {free'} (kind : g.kind = .waiterClient) (h : Offers g f free left) (more : free ⊆ free') :
    Offers g f free' left := by
  induction free using g.offer_induction generalizing f left free' with | step free ih
  obtain h | ⟨nonempty, time, offer, legal, h⟩ := (waiters kind).mp h
  · exact of_complete h
  have ⟨within, size⟩ := legal
  simp only [Game.MayOffer, kind, if_true] at size
  by_cases last : free.size ≤ offer.size
  · obtain rfl := eq_of_size_le within last
    refine of_pressure kind time more size.1 fun s sub size => ?_
    have := (unfold.mp (h s ⟨sub, by simpa [Game.keeps, kind]⟩)).resolve_right
      fun h => h.1 (by ext; simp)
    simpa using this
  · exact (waiters kind).mpr (.inr ⟨by rintro rfl; simp_all, time, offer, ⟨by grind, by grind⟩,
      fun kept choice => ih nonempty offer legal (h kept choice) (by grind)⟩)

/-- In Client-Waiter, Waiter has to offer a threat before the rounds run out. -/
theorem of_threat {threats : Elements} (kind : g.kind ≠ .waiterClient) (all : ∀ e ∈ threats, e ∈ free ∧ f (single e))
    (some : threats ≠ ∅) (late : ∀ rounds ∈ left, (free.size - threats.size) / g.bias .P < rounds) :
    Offers g f free left := by
  induction free using g.offer_induction generalizing f left with | step free ih
  obtain ⟨d, mem⟩ := ne_empty.mp some
  have nonempty := ne_empty_of_mem (all d mem).1
  have positive := g.bias_pos .P
  refine (clients kind).mpr (.inr ⟨nonempty, fun over => Nat.not_lt_zero _ (late 0 over), fun offer legal => ?_⟩)
  by_cases offered : ∃ e ∈ threats, e ∈ offer
  · obtain ⟨e, threat, mem⟩ := offered
    have := size_erase mem
    obtain ⟨kept, _, within, size⟩ := exists_between (n := g.keeps offer.size) (single_subset.mpr mem)
      (by simp [Game.keeps, kind]; omega) (by simp [Game.keeps, kind]; omega)
    exact ⟨kept, ⟨within, size⟩, of_complete (f.mono (all e threat).2 (by grind))⟩
  obtain ⟨kept, choice⟩ := g.exists_choice offer
  refine ⟨kept, choice, ih nonempty offer legal (fun e mem => ⟨by grind, le_gain _ (all e mem).2⟩) ?_⟩
  have := size_sdiff legal.1
  have := size_mono (show threats ⊆ free \ offer by grind)
  have := size_erase mem
  have whole : g.bias .P ≤ offer.size := by have := legal.2.2; rw [if_neg kind] at this; omega
  have := Nat.div_le_div_right (c := g.bias .P)
    (show (free \ offer).size - threats.size + g.bias .P ≤ free.size - threats.size by omega)
  rw [Nat.add_div_right _ positive] at this
  cases left <;> simp [fewer] at late ⊢; omega

end Offers
