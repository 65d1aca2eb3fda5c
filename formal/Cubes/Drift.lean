/-!
# The inequalities

No graph appears here. Think of `s` as S/n and `u` as U/n, where S and U are the sums of the squares
and the cubes of the components' sizes, and of `x` as the share of the board that is free joins.
-/
namespace Cubes

theorem mul_le_mul {a b c d : Rat} (hab : a ≤ b) (hcd : c ≤ d) (ha : 0 ≤ a) (hd : 0 ≤ d) :
    a * c ≤ b * d :=
  Rat.le_trans (Rat.mul_le_mul_of_nonneg_left hcd ha) (Rat.mul_le_mul_of_nonneg_right hab hd)

theorem pow_le_pow {a b : Rat} (ha : 0 ≤ a) (hab : a ≤ b) : ∀ k : Nat, a ^ k ≤ b ^ k
  | 0 => by simp
  | k + 1 => by
    rw [Rat.pow_succ, Rat.pow_succ]
    exact mul_le_mul (pow_le_pow ha hab k) hab (Rat.pow_nonneg ha) (Rat.le_trans ha hab)

theorem sq_nonneg (a : Rat) : 0 ≤ a ^ 2 := Lean.Grind.OrderedRing.sq_nonneg

theorem le_of_cube_le {a b : Rat} (hb : 0 ≤ b) (h : a ^ 3 ≤ b ^ 3) : a ≤ b := by
  apply Rat.not_lt.mp
  intro hba
  have h₁ := Rat.mul_le_mul_of_nonneg_left (pow_le_pow hb (Rat.le_of_lt hba) 2) hb
  have h₂ := Rat.mul_lt_mul_of_pos_right hba (Rat.pow_pos (n := 2) (show 0 < a by grind))
  grind

theorem bernoulli {d : Rat} (hd : d ≤ 1) : ∀ k : Nat, 1 - k * d ≤ (1 - d) ^ k
  | 0 => by simp; grind
  | k + 1 => by
    have h₁ := Rat.mul_le_mul_of_nonneg_right (bernoulli hd k) (show 0 ≤ 1 - d by grind)
    have h₂ := Rat.mul_nonneg (Rat.natCast_nonneg (a := k)) (sq_nonneg d)
    rw [Rat.pow_succ, Rat.natCast_add]
    grind

/-- The inequality 15y²x ≤ 14t⁶ survives if x falls at least as fast as y² grows and t⁶ falls. -/
theorem drift {y x t y' x' t' a c d : Rat} (holds : 15 * y ^ 2 * x ≤ 14 * t ^ 6)
    (hx : 0 ≤ x) (ht : 0 ≤ t) (hy' : 0 ≤ y')
    (ha : 0 ≤ a) (hd : 0 ≤ d) (hd₁ : d ≤ 1) (rates : 2 * a + 6 * d ≤ c)
    (grows : y' ≤ y * (1 + a)) (falls : x' ≤ x * (1 - c)) (shrinks : t * (1 - d) ≤ t') :
    15 * y' ^ 2 * x' ≤ 14 * t' ^ 6 := by
  have shrunk := pow_le_pow (Rat.mul_nonneg ht (show 0 ≤ 1 - d by grind)) shrinks 6
  have factors : (1 + a) ^ 2 * (1 - c) ≤ (1 - d) ^ 6 := by
    have h₁ := bernoulli hd₁ 6
    have h₂ := Rat.mul_nonneg ha (show 0 ≤ 2 * c - a by grind)
    have h₃ := Rat.mul_nonneg (sq_nonneg a) (show 0 ≤ c by grind)
    simp only [Rat.natCast_ofNat] at h₁
    grind
  have scaled := Rat.mul_le_mul_of_nonneg_right holds (Rat.pow_nonneg (n := 6) (show 0 ≤ 1 - d by grind))
  by_cases hx' : 0 ≤ x'
  · have h₁ := mul_le_mul (pow_le_pow hy' grows 2) falls (sq_nonneg y') (Rat.le_trans hx' falls)
    have h₂ := Rat.mul_le_mul_of_nonneg_left factors (Rat.mul_nonneg (sq_nonneg y) hx)
    grind
  · have h₁ := Rat.mul_nonneg (sq_nonneg y') (show 0 ≤ -x' by grind)
    have h₂ := sq_nonneg (t' ^ 3)
    grind

/-- The invariant once no two lone vertices can be joined. -/
def Late (s u x : Rat) : Prop :=
  s ≤ 7 / 4 ∧ x ≤ 2 / 13 ∧ 15 * (u - 12 / 25) ^ 2 * x ≤ 14 * (7 / 4 - s) ^ 6

/-- It holds when the opening ends. The worst case is s = 14/13, where the two bounds on x meet. -/
theorem late_of_opening {s x : Rat} (hs : 1 ≤ s) (hs' : s ≤ 12 / 11)
    (spent : x + 11 * (s - 1) ≤ 1) (blocked : x ≤ 2 * (s - 1)) : Late s (3 * s - 2) x := by
  have worst : 15 * (244 / 325 : Rat) ^ 2 * (2 / 13) ≤ 14 * (35 / 52) ^ 6 := by decide +kernel
  refine ⟨by grind, by grind, ?_⟩
  by_cases h : s ≤ 14 / 13
  · apply drift (a := 0) (c := 0) (d := 0) worst <;> grind
  · let δ := s - 14 / 13
    apply drift (a := 4 * δ) (c := 70 * δ) (d := 2 * δ) worst <;> grind

/-- The one place where 11 is tight: 216 · (14/15) · s²(7/4 − s)³ ≤ (11 − 6s)³. -/
theorem room_for_squares {s : Rat} (hs : 1 ≤ s) (hs' : s ≤ 7 / 4) :
    216 * 14 * s ^ 2 * (7 / 4 - s) ^ 3 ≤ 15 * (11 - 6 * s) ^ 3 := by
  have ht : 0 ≤ 7 / 4 - s := by grind
  -- The mean of s, s and 4/3 is at least their geometric mean.
  have means : 36 * s ^ 2 ≤ (2 * s + 4 / 3) ^ 3 := by
    have := Rat.mul_nonneg (sq_nonneg (s - 4 / 3)) (show 0 ≤ 8 * s + 4 / 3 by grind)
    grind
  have parabola : 16 / 9 * ((7 / 4 - s) * (2 * s + 4 / 3)) ≤ 11 - 6 * s := by
    have := sq_nonneg (s - 133 / 96)
    grind
  have positive := Rat.mul_nonneg ht (show 0 ≤ 2 * s + 4 / 3 by grind)
  have h₁ := pow_le_pow (by grind) parabola 3
  have h₂ := Rat.mul_le_mul_of_nonneg_right means (Rat.pow_nonneg (n := 3) ht)
  have h₃ := Rat.mul_nonneg (sq_nonneg s) (Rat.pow_nonneg (n := 3) ht)
  grind

/-- A cheap join, of cost `q` between sizes with the product `p`, adds little to S. -/
theorem product_le {s y x p q : Rat} (hs : 1 ≤ s) (hs' : s ≤ 7 / 4) (hx : 0 < x) (hq : 0 ≤ q)
    (holds : 15 * y ^ 2 * x ≤ 14 * (7 / 4 - s) ^ 6)
    (cheap : q * x ≤ 2 * y * s) (means : 4 * p ^ 3 ≤ q ^ 2) :
    6 * p * x ≤ (11 - 6 * s) * (7 / 4 - s) := by
  have ht : 0 ≤ 7 / 4 - s := by grind
  have hx := Rat.le_of_lt hx
  apply le_of_cube_le (Rat.mul_nonneg (by grind) ht)
  have h₁ := Rat.mul_le_mul_of_nonneg_right means (Rat.pow_nonneg (n := 3) hx)
  have h₂ := Rat.mul_le_mul_of_nonneg_right (pow_le_pow (Rat.mul_nonneg hq hx) cheap 2) hx
  have h₃ := Rat.mul_le_mul_of_nonneg_right holds (sq_nonneg s)
  have h₄ := Rat.mul_le_mul_of_nonneg_right (room_for_squares hs hs') (Rat.pow_nonneg (n := 3) ht)
  grind

/-- A whole round keeps the invariant. Here `ε` is 1/n, and `cheap` comes from averaging the costs. -/
theorem late_step {s u x x' p q ε : Rat} (late : Late s u x) (hs : 1 ≤ s) (hu : 1 ≤ u)
    (hε : 0 < ε) (hq : 0 ≤ q) (lasts : 21 * ε ≤ x) (falls : x' ≤ x - 22 * ε)
    (cheap : (q - 2) * x ≤ 2 * (u * s - 1)) (means : 4 * p ^ 3 ≤ q ^ 2) :
    Late (s + 2 * p * ε) (u + 3 * q * ε) x' := by
  obtain ⟨hs', hx', holds⟩ := late
  have hx : 0 < x := by grind
  -- About 1/(22h) rounds are left.
  obtain ⟨h, rfl⟩ : ∃ h, ε = h * x := ⟨ε / x, by grind⟩
  have hh : 0 ≤ h := Rat.le_of_mul_le_mul_right (c := x) (by grind) hx
  have hh' : 21 * h ≤ 1 := Rat.le_of_mul_le_mul_right (c := x) (by grind) hx
  have cheap : q * x ≤ 2 * (u - 12 / 25) * s := by grind
  have grows := Rat.mul_le_mul_of_nonneg_left cheap hh
  have shrinks := Rat.mul_le_mul_of_nonneg_left (product_le hs hs' hx hq holds cheap means) hh
  have ha := Rat.mul_nonneg hh (show 0 ≤ s by grind)
  have hd := Rat.mul_nonneg hh (show 0 ≤ 11 - 6 * s by grind)
  have hd₁ : h * (11 - 6 * s) / 3 ≤ 1 := by grind
  have hqε := Rat.mul_nonneg hq (Rat.le_of_lt hε)
  refine ⟨?_, by grind, ?_⟩
  · have := Rat.mul_le_mul_of_nonneg_right hd₁ (show 0 ≤ 7 / 4 - s by grind)
    grind
  · apply drift (a := 6 * s * h) (c := 22 * h) (d := h * (11 - 6 * s) / 3) holds <;>
      clear holds means <;> grind

end Cubes
