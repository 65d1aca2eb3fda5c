import Cubes.Invariant
/-! # From one round to a whole game -/
namespace Cubes
open Classical

variable {n b : Nat} {rules : Rules} {first : Player} {position : Position}

theorem exists_mayTake (n : Nat) (graph : List Edge) :
    ∀ free, free ≠ [] → ∃ e, MayTake n graph free e
  | [e], _ => ⟨e, by simp [MayTake]⟩
  | e :: e' :: rest, _ => by
    obtain ⟨f, hf, best⟩ := exists_mayTake n graph (e' :: rest) (by simp)
    by_cases h : Joins graph e → Joins graph f ∧ cost n graph f ≤ cost n graph e
    · exact ⟨f, List.mem_cons_of_mem _ hf, List.forall_mem_cons.mpr ⟨h, best⟩⟩
    · refine ⟨e, List.mem_cons_self, List.forall_mem_cons.mpr ⟨by grind, fun g hg joins => ?_⟩⟩
      have := best g hg joins
      grind

theorem Reached.sublist (h : Reached n b rules first position) :
    position.free.Sublist (board n) := by
  induction h with
  | start => exact .refl _
  | avoider _ _ ih => exact List.erase_sublist.trans ih
  | enforcer _ sub _ ih => exact sub.trans ih

/-- If Avoider has a turn with `m` edges free, his graph is a forest and the invariant holds. -/
def Good (n : Nat) (graph : List Edge) (m : Nat) : Prop :=
  0 < m → Forest graph ∧ Invariant n graph m

theorem Reached.good (hb : b ≥ 11 * n) (h : Reached n b rules first position) :
    Forest position.graph.tail ∧ match position.mover with
    | .avoider => Good n position.graph position.free.length
    | .enforcer => ∀ m, m + b ≤ position.free.length → Good n position.graph m := by
  have empty : Forest [] := by simp [Forest]
  induction h with
  | start =>
    cases first
    · exact ⟨empty, fun _ => ⟨empty, invariant_start (Nat.le_refl _)⟩⟩
    · exact ⟨empty, fun m hm _ => ⟨empty, invariant_start (by simp only at hm; omega)⟩⟩
  | @avoider graph free e reached takes ih =>
    obtain ⟨forest, invariant⟩ := ih.2 (List.length_pos_of_mem takes.1)
    refine ⟨forest, fun m hm _ => ?_⟩
    have := List.length_erase_le (a := e) (l := free)
    obtain ⟨joins, next⟩ := invariant.round (m' := m) reached.sublist takes (by simp only at *; omega)
    exact ⟨forest.cons joins, next⟩
  | @enforcer graph free left _ sub allowed ih =>
    have := sub.length_le
    refine ⟨ih.1, fun h => ih.2 _ ?_ h⟩
    cases rules <;> simp only [Rules.Allow] at allowed h ⊢ <;> omega

/-- Under strict rules a round takes b + 1 edges, so the last turn is known from the start. -/
theorem Reached.last_turn (h : Reached n b .strict first position) :
    let m := match position.mover with
      | .avoider => position.free.length
      | .enforcer => position.free.length - b
    0 < m → (m - 1) % (b + 1) + 1 = freeAtLastTurn n b first := by
  induction h with
  | start => cases first <;> simp [freeAtLastTurn]
  | @avoider graph free e _ takes ih =>
    simp only [List.length_erase_of_mem takes.1] at ih ⊢
    intro h
    rw [← ih (by omega), show free.length - 1 = free.length - 1 - b - 1 + (b + 1) by omega]
    simp only [Nat.add_mod_right]
    congr 2
    omega
  | @enforcer graph free left _ sub allowed ih =>
    have := sub.length_le
    simp only [Rules.Allow] at *
    rwa [show left.length = free.length - b by omega]

theorem Reached.forest (hb : b ≥ 11 * n) (many : 8 * freeAtLastTurn n b first > 3 * n)
    (h : Reached n b .strict first position) : Forest position.graph := by
  induction h with
  | start => simp [Forest]
  | @avoider graph free e reached takes ih =>
    have positive := List.length_pos_of_mem takes.1
    have last := reached.last_turn positive
    have := Nat.mod_le (free.length - 1) (b + 1)
    have invariant := ((reached.good hb).2 positive).2
    exact ih.cons (invariant.joins reached.sublist takes (by simp only at *; omega))
  | enforcer _ _ _ ih => exact ih

/-- Raising the bias by 1 takes one edge from the last turn for each round. When those run out, the
round before it becomes the last, and is nearly full. -/
theorem exists_full_last_turn (n : Nat) :
    ∃ b, 11 * n ≤ b ∧ b ≤ 12 * n ∧ 8 * freeAtLastTurn n b .avoider > 3 * n := by
  by_cases h : 8 * freeAtLastTurn n (11 * n) .avoider > 3 * n
  · exact ⟨11 * n, by omega, by omega, h⟩
  have edges := length_board (n := n)
  simp only [freeAtLastTurn] at h ⊢
  have split := Nat.div_add_mod ((board n).length - 1) (11 * n + 1)
  generalize ((board n).length - 1) / (11 * n + 1) = rounds at split
  generalize ((board n).length - 1) % (11 * n + 1) = rest at split h
  have : 3 * n ≤ n * n := Nat.mul_le_mul_right n (by omega)
  obtain ⟨k, rfl⟩ : ∃ k, rounds = k + 1 := by
    cases rounds with
    | zero => omega
    | succ k => exact ⟨k, rfl⟩
  have few : k + 1 ≤ n := Nat.le_of_mul_le_mul_left (c := 11 * n + 1)
    (by have : n * n ≤ (11 * n + 1) * n := Nat.mul_le_mul_right n (by omega); omega) (by omega)
  have steps := Nat.div_add_mod rest (k + 1)
  have := Nat.mod_lt rest (show 0 < k + 1 by omega)
  have := Nat.div_le_self rest (k + 1)
  generalize rest / (k + 1) = j at *
  generalize rest % (k + 1) = over at *
  obtain ⟨last, hlast⟩ : ∃ last, last + k = 11 * n + 1 + j + over := ⟨11 * n + 1 + j + over - k, by omega⟩
  refine ⟨11 * n + j + 1, by omega, by omega, ?_⟩
  have : (board n).length - 1 = last + (11 * n + j + 1 + 1) * k := by grind
  rw [this, Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt (by omega)]
  omega

end Cubes
