import Certify.Theory.MakerBreaker
import Certify.Board.Components
/-! Maker-Breaker connectivity: Lehman's two trees, and a cut. -/
namespace Certify
open Elements Family Schedule Graph

/-- What is left of a family for a side who has `own`, among the free elements. -/
def Family.left (f : Family) (own free : Elements) : Family := (f.gain own).within free

variable {f : Family} {own free : Elements} {e : Nat} {G : Graph} {σ : Schedule}

@[simp] theorem Family.left_has {s} : f.left own free s ↔ f (s ∩ free ∪ own) := .rfl

theorem Family.left_gain (_ : e ∈ free) : (f.left own free).gain (single e) = f.left (own ∪ single e) (free \ single e) := by
  ext; exact f.congr (by grind)

theorem Family.left_lose : (f.left own free).lose (single e) = f.left own (free \ single e) := by
  ext; exact f.congr (by grind)

/-- Maker mends each tree with an edge of the other. One may lack as many edges as he has picks now. -/
theorem Maker.of_trees {X Y} (valid : G.IsValid) (answered : ∀ gap ∈ σ, gap ≤ 1) (within : X ∪ Y ⊆ free)
    (apart : ∀ e ∈ X, e ∉ Y) (whole : G.parts (own ∪ X) ≤ 1) (nearly : G.parts (own ∪ Y) ≤ 1 + run σ)
    (time : G.parts own ≤ 1 + σ.length) : Maker ((G.family .connected).left own free) σ := by
  induction σ using Schedule.induction generalizing own free X Y with
    (by_cases finished : G.parts own ≤ 1
     · exact of_complete (by simpa [Graph.family] using (connected_iff valid).mpr finished))
  | done => exact absurd time finished
  | own later ih =>
    obtain ⟨S, sub, apart', choice⟩ : ∃ S, own ⊆ S ∧ 1 < G.parts S ∧ (S = own ∪ Y ∨ G.parts (own ∪ Y) ≤ 1) := by
      by_cases h : G.parts (own ∪ Y) ≤ 1
      · exact ⟨own, subset_refl, by omega, .inr h⟩
      · exact ⟨own ∪ Y, by clear ih; grind, by omega, .inl rfl⟩
    obtain ⟨e, mem, isEdge, joins⟩ := exists_join valid whole apart'
    have new : e ∉ S := fun mem =>
      have ends : G.Joins e G.edges[e].1 G.edges[e].2 := .inl (Array.getElem?_eq_getElem isEdge)
      joins ⟨_, _, ends, ends.together mem⟩
    have fewer := (parts_insert valid own e).2 (mt (·.mono sub) joins) isEdge
    have mended := (parts_insert valid S e).2 joins isEdge
    have bounds := parts_insert_bounds valid (own ∪ Y) e
    replace ih := @ih (own ∪ single e) (free \ single e) (X \ single e) Y (fun gap mem => answered gap (.tail _ mem))
    refine Maker.own.mpr ⟨e, left_gain (e := e) (free := free) (by grind only [subset_iff, mem_union]) ▸ ih ?_ ?_ ?_ ?_ ?_⟩ <;> clear ih
    · grind
    · grind
    · exact Nat.le_trans (parts_mono valid (by grind)) whole
    · rw [show own ∪ single e ∪ Y = own ∪ Y ∪ single e by ext; grind]
      simp only [run] at nearly
      obtain rfl | _ := choice <;> omega
    · simp at time; omega
  | other gap later ih =>
    obtain rfl : gap = 0 := by have := answered _ (.head _); omega
    replace ih := fun free X Y => @ih own free X Y (by simp_all)
    have hurt : ∀ Z e, G.parts (own ∪ Z) ≤ 1 → G.parts (own ∪ Z \ single e) ≤ 1 + run (0 :: later) := fun Z e _ => by
      have := (parts_insert_bounds valid (own ∪ Z \ single e) e).2
      have := parts_mono valid (show own ∪ Z ⊆ own ∪ Z \ single e ∪ single e by clear ih; grind)
      simp only [run]; omega
    refine Maker.other.mpr fun e => left_lose ▸ ?_
    by_cases mem : e ∈ X
    · refine ih _ Y (X \ single e) ?_ ?_ nearly (hurt X e whole) time <;> clear ih hurt <;> grind
    · refine ih _ X (Y \ single e) ?_ ?_ whole (hurt Y e nearly) time <;> clear ih hurt <;> grind

/-- Breaker takes from the cut, of which Maker then gets too little. -/
theorem Maker.not_of_cut {C} (valid : G.IsValid) (few : (cut C.size σ).length + 1 < G.parts (own ∪ free \ C)) :
    ¬Maker ((G.family .connected).left own free) σ := by
  intro wins
  have : Maker ((G.family .connected).left (own ∪ free \ C) C) σ :=
    wins.mono fun _ has => (G.family _).mono has (by grind)
  obtain ⟨s, has, small⟩ := Race.exists_set ((cut_iff liesIn_within (Nat.le_refl _)).mpr this)
  have := (connected_iff valid).mp ((G.family _).mono has (show _ ⊆ own ∪ free \ C ∪ s by grind))
  have := (parts_union valid (own ∪ free \ C) s).2
  omega
