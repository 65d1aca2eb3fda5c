import Cubes.Components
import Cubes.Drift
/-! # The invariant, and why a round keeps it -/
namespace Cubes
open Classical

variable {n m m' : Nat} {graph free : List Edge} {e : Edge}

/-- With `m` edges free and S ≤ 7n/4, there are at least m − 3n/8 joins. This is their share of n²/2. -/
def share (n m : Nat) : Rat := (2 * m - 3 / 4 * n) / (n * n)

/-- The graph is a matching, and Enforcer has taken 11n edges for each of its edges. -/
def Opening (n : Nat) (graph : List Edge) (m : Nat) : Prop :=
  cubes n graph = 3 * squares n graph - 2 * n ∧ 2 * m + 11 * n * (squares n graph - n) ≤ n * n

/-- What holds at each of Avoider's turns, with `m` edges free. -/
def Invariant (n : Nat) (graph : List Edge) (m : Nat) : Prop :=
  Opening n graph m ∨ Late (squares n graph / n) (cubes n graph / n) (share n m)

/-- S, U and 2m − 3n/4 in the units of `Late`. -/
theorem scaled (hn : (0 : Rat) < n) (graph : List Edge) (m : Nat) : ∃ s u x : Rat,
    squares n graph = s * n ∧ cubes n graph = u * n ∧ 2 * m = x * (n * n) + 3 / 4 * n ∧
    squares n graph / n = s ∧ cubes n graph / n = u ∧ share n m = x ∧ 1 ≤ s ∧ s ≤ u := by
  have := Rat.mul_pos hn hn
  refine ⟨_, _, _, by grind, by grind, by grind [share], rfl, rfl, rfl, ?_, ?_⟩ <;>
    apply Rat.le_of_mul_le_mul_right (c := n) _ hn <;>
    simp [Rat.div_mul_cancel (Rat.ne_of_gt hn), le_squares, squares_le_cubes]

theorem Opening.squares_le (hn : (0 : Rat) < n) (h : Opening n graph m) :
    11 * squares n graph ≤ 12 * n := by
  have := Rat.natCast_nonneg (a := m)
  exact Rat.le_of_mul_le_mul_right (c := n) (by grind [Opening]) hn

theorem Invariant.squares_le (hn : (0 : Rat) < n) (h : Invariant n graph m) :
    4 * squares n graph ≤ 7 * n := by
  rcases h with h | h
  · have := h.squares_le hn
    grind
  · have := Rat.mul_le_mul_of_nonneg_right h.1 (Rat.le_of_lt hn)
    rw [Rat.div_mul_cancel (Rat.ne_of_gt hn)] at this
    grind

theorem invariant_start (h : m ≤ (board n).length) : Invariant n [] m := by
  have : 2 * m ≤ n * n := by have := length_board (n := n); omega
  have := Rat.natCast_le_natCast.mpr this
  simp only [Rat.natCast_mul, Rat.natCast_ofNat] at this
  exact .inl (by simp only [Opening, squares_nil, cubes_nil]; grind)

/-- With more than 3n/8 edges free, the strategy takes a join. -/
theorem Invariant.joins (h : Invariant n graph free.length) (sub : free.Sublist (board n))
    (takes : MayTake n graph free e) (many : 3 * n < 8 * free.length) : Joins graph e := by
  have hn : 0 < n := by have := mem_board.mp (sub.subset takes.1); omega
  apply byContradiction
  intro inside
  have few := few_free_of_no_join sub fun f hf joins => inside (takes.2 f hf joins).1
  have small := h.squares_le (Rat.natCast_pos.mpr hn)
  have many := Rat.natCast_lt_natCast.mpr many
  simp only [Rat.natCast_mul, Rat.natCast_ofNat] at many
  grind

theorem Opening.late (hn : (0 : Rat) < n) (h : Opening n graph free.length)
    (sub : free.Sublist (board n))
    (blocked : ∀ e ∈ free, Joins graph e → 3 ≤ size n graph e.1 + size n graph e.2) :
    Late (squares n graph / n) (cubes n graph / n) (share n free.length) := by
  have few := few_joins_of_blocked sub blocked
  have small := h.squares_le hn
  obtain ⟨matching, spent⟩ := h
  obtain ⟨s, u, x, hS, hU, hm, es, eu, ex, hs, -⟩ := scaled hn graph free.length
  rw [es, eu, ex]
  clear es eu ex blocked
  simp only [hS, hU, hm] at few small matching spent
  clear hS hU hm
  obtain rfl : u = 3 * s - 2 := by
    have := Rat.ne_of_gt hn
    grind
  have hnn := Rat.mul_pos hn hn
  exact late_of_opening hs (Rat.le_of_mul_le_mul_right (c := n) (by grind) hn)
    (Rat.le_of_mul_le_mul_right (c := n * n) (by grind) hnn)
    (Rat.le_of_mul_le_mul_right (c := n * n) (by grind) hnn)

/-- For sizes s and t, 4(st)³ ≤ (st(s + t))². -/
theorem product_cubed_le (s t : Rat) : 4 * (s * t) ^ 3 ≤ (s * t * (s + t)) ^ 2 := by
  have := sq_nonneg (s * t * (s - t))
  grind

theorem two_le_cost (he : e ∈ board n) : 2 ≤ cost n graph e := by
  have := mem_board.mp he
  have hs := size_pos (graph := graph) (show e.1 < n by omega)
  have ht := size_pos (graph := graph) this.2
  exact Nat.mul_le_mul (Nat.mul_le_mul hs ht) (Nat.add_le_add hs ht)

theorem Late.round (hn : (0 : Rat) < n)
    (late : Late (squares n graph / n) (cubes n graph / n) (share n free.length))
    (sub : free.Sublist (board n)) (takes : MayTake n graph free e) (joins : Joins graph e)
    (taken : (m' + 11 * n : Rat) ≤ free.length) :
    Late (squares n (e :: graph) / n) (cubes n (e :: graph) / n) (share n m') := by
  have hq := two_le_cost (graph := graph) (sub.subset takes.1)
  have few := few_joins_of_dear sub hq fun f hf joins => (takes.2 f hf joins).2
  have small := Invariant.squares_le hn (.inr late)
  have means := product_cubed_le (size n graph e.1) (size n graph e.2)
  have hq : (2 : Rat) ≤ cost n graph e := Rat.natCast_le_natCast.mpr hq
  rw [squares_cons joins, cubes_cons joins]
  rw [show (size n graph e.1 * size n graph e.2 * (size n graph e.1 + size n graph e.2) : Rat) =
    cost n graph e by simp [cost]] at means
  generalize (size n graph e.1 * size n graph e.2 : Rat) = p at *
  generalize (cost n graph e : Rat) = q at *
  obtain ⟨s, u, x, hS, hU, hm, es, eu, ex, hs, hu⟩ := scaled hn graph free.length
  obtain ⟨-, -, x', -, -, hm', -, -, ex', -⟩ := scaled hn graph m'
  rw [es, eu, ex] at late
  rw [ex', show (squares n graph + 2 * p) / n = s + 2 * p * (n : Rat)⁻¹ by grind,
    show (cubes n graph + 3 * q) / n = u + 3 * q * (n : Rat)⁻¹ by grind]
  have hnn := Rat.mul_pos hn hn
  have inverse : (n : Rat)⁻¹ * (n * n) = n := by grind
  have inside := Rat.mul_le_mul_of_nonneg_left small (show 0 ≤ q - 2 by grind)
  have := Rat.natCast_nonneg (a := m')
  simp only [hS, hU, hm] at few inside
  apply late_step late hs (by grind) (Rat.inv_pos.mpr hn) (by grind) _ _ _ means <;>
    apply Rat.le_of_mul_le_mul_right (c := n * n) _ hnn <;> clear es eu ex ex' late means
  · rw [Rat.mul_assoc, inverse]; clear inverse few inside; grind
  · rw [show (x - 22 * (n : Rat)⁻¹) * (n * n) = x * (n * n) - 22 * n by grind]
    clear inverse few inside; grind
  · clear inverse hS hU hm hm'; grind

/-- If Enforcer can take his 11n edges, the move was a join and the invariant holds again. -/
theorem Invariant.round (h : Invariant n graph free.length) (sub : free.Sublist (board n))
    (takes : MayTake n graph free e) (taken : m' + 11 * n ≤ free.length) :
    Joins graph e ∧ Invariant n (e :: graph) m' := by
  have ends := mem_board.mp (sub.subset takes.1)
  have joins := h.joins sub takes (by omega)
  have hn : (0 : Rat) < n := Rat.natCast_pos.mpr (by omega)
  have taken : (m' + 11 * n : Rat) ≤ free.length := by simpa using Rat.natCast_le_natCast.mpr taken
  refine ⟨joins, ?_⟩
  rcases h with opening | late
  case inr => exact .inr (late.round hn sub takes joins taken)
  by_cases blocked : ∀ f ∈ free, Joins graph f → 3 ≤ size n graph f.1 + size n graph f.2
  · exact .inr ((opening.late hn sub blocked).round hn sub takes joins taken)
  -- Two lone vertices can be joined, so he joins two.
  obtain ⟨f, hf, f_joins, lone⟩ :
      ∃ f ∈ free, Joins graph f ∧ size n graph f.1 + size n graph f.2 < 3 := by simpa using blocked
  have f_ends := mem_board.mp (sub.subset hf)
  have := size_pos (graph := graph) (show f.1 < n by omega)
  have := size_pos (graph := graph) f_ends.2
  have hs := size_pos (graph := graph) (show e.1 < n by omega)
  have ht := size_pos (graph := graph) ends.2
  have cheap : cost n graph e ≤ 2 := by
    have := (takes.2 f hf f_joins).2
    rwa [show cost n graph f = 2 by
      rw [cost, show size n graph f.1 = 1 by omega, show size n graph f.2 = 1 by omega]] at this
  have : 1 * 1 * (size n graph e.1 + size n graph e.2) ≤ cost n graph e :=
    Nat.mul_le_mul_right _ (Nat.mul_le_mul hs ht)
  have hs : size n graph e.1 = 1 := by omega
  have ht : size n graph e.2 = 1 := by omega
  obtain ⟨matching, spent⟩ := opening
  refine .inl ?_
  simp only [Opening, squares_cons joins, cubes_cons joins, cost, hs, ht, Rat.natCast_ofNat]
  grind

end Cubes
