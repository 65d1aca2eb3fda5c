import Cubes.Statement
/-! # Sums over the vertices and the edges of K_n -/
namespace Cubes

/-- f 0 + … + f (n − 1) -/
def sum : Nat → (Nat → Rat) → Rat
  | 0, _ => 0
  | n + 1, f => sum n f + f n

variable {n : Nat} {f g : Nat → Rat}

theorem sum_le_sum (h : ∀ v < n, f v ≤ g v) : sum n f ≤ sum n g := by
  induction n with
  | zero => exact Rat.le_refl
  | succ n ih =>
    have := ih fun v hv => h v (by omega)
    have := h n (by omega)
    grind [sum]

theorem sum_add : sum n (fun v => f v + g v) = sum n f + sum n g := by
  induction n <;> grind [sum]

theorem sum_sub : sum n (fun v => f v - g v) = sum n f - sum n g := by
  induction n <;> grind [sum]

theorem sum_mul {c : Rat} : sum n (fun v => c * f v) = c * sum n f := by
  induction n <;> grind [sum]

theorem sum_const {c : Rat} : sum n (fun _ => c) = n * c := by
  induction n <;> simp only [sum, Rat.natCast_add, Rat.natCast_ofNat] <;> grind

theorem sum_congr (h : ∀ v < n, f v = g v) : sum n f = sum n g :=
  Rat.le_antisymm (sum_le_sum (by grind)) (sum_le_sum (by grind))

theorem countP_range (p : Nat → Bool) :
    ((List.range n).countP p : Nat) = sum n fun v => if p v then 1 else 0 := by
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [List.range_succ, List.countP_append, Rat.natCast_add, ih, sum]
    cases h : p n <;> simp [h]

theorem mem_board {e : Edge} : e ∈ board n ↔ e.1 < e.2 ∧ e.2 < n := by
  obtain ⟨u, v⟩ := e
  simp [board]
  grind

theorem board_succ : board (n + 1) = board n ++ (List.range n).map fun u => (u, n) := by
  simp [board, List.range_succ]

theorem length_board : 2 * (board n).length + n = n * n := by
  induction n with
  | zero => rfl
  | succ n ih => simp [board_succ]; grind

theorem sum_map_range : ((List.range n).map f).sum = sum n f := by
  induction n with
  | zero => rfl
  | succ n ih => simp [List.range_succ, List.sum_append, ih, sum, Rat.add_zero]

/-- An ordered pair of vertices is an edge in one of its two directions, or a loop. -/
theorem sum_board (w : Nat → Nat → Rat) :
    ((board n).map fun e => w e.1 e.2 + w e.2 e.1).sum + sum n (fun v => w v v) =
      sum n fun u => sum n (w u) := by
  induction n with
  | zero => exact Rat.add_zero 0
  | succ n ih =>
    simp only [board_succ, List.map_append, List.sum_append, List.map_map, sum_map_range, sum,
      Function.comp_def, sum_add]
    grind

/-- Markov's inequality: few edges of a list can each weigh `c`. -/
theorem markov {some all : List Edge} {w : Edge → Rat} {c : Rat} (h : some.Sublist all)
    (heavy : ∀ e ∈ some, c ≤ w e) (nonneg : ∀ e ∈ all, 0 ≤ w e) :
    c * some.length ≤ (all.map w).sum := by
  induction h with
  | slnil => simp
  | cons e _ ih =>
    have := ih heavy (by grind)
    have := nonneg e (by simp)
    grind
  | cons_cons e _ ih =>
    have := ih (by grind) (by grind)
    have := heavy e (by simp)
    simp only [List.length_cons, Rat.natCast_add, Rat.natCast_ofNat, List.map_cons, List.sum_cons]
    grind

end Cubes
