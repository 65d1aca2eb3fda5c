import Cubes.Sums
/-! # What a join does to the components, and how many joins can be dear -/
namespace Cubes
open Classical

variable {n u v w : Nat} {graph free : List Edge} {e : Edge}

theorem Connected.trans (h : Connected graph u v) (h' : Connected graph v w) :
    Connected graph u w := by
  induction h' with
  | refl => exact h
  | step _ edge ih => exact .step ih edge

theorem Connected.symm (h : Connected graph u v) : Connected graph v u := by
  induction h with
  | refl => exact .refl _
  | step _ edge ih => exact .trans (.step (.refl _) edge.symm) ih

theorem Connected.mono {more : List Edge} (sub : graph ⊆ more) (h : Connected graph u v) :
    Connected more u v := by
  induction h with
  | refl => exact .refl _
  | step _ edge ih => exact .step ih (edge.imp (sub ·) (sub ·))

theorem Connected.of_mem (h : e ∈ graph) : Connected graph e.1 e.2 := .step (.refl _) (.inl h)

theorem connected_nil : Connected [] u v ↔ u = v :=
  ⟨fun h => by cases h <;> simp_all, fun h => h ▸ .refl _⟩

/-- The vertex is in the component of an end of `e`. -/
def Near (graph : List Edge) (e : Edge) (v : Nat) : Prop :=
  Connected graph e.1 v ∨ Connected graph e.2 v

theorem connected_cons :
    Connected (e :: graph) u v ↔ Connected graph u v ∨ Near graph e u ∧ Near graph e v := by
  constructor
  · intro h
    induction h with
    | refl => exact .inl (.refl _)
    | @step v w _ edge ih =>
      have : Connected graph v w ∨ e = (v, w) ∨ e = (w, v) := by
        have := Connected.step (graph := graph) (w := w) (.refl v)
        grind
      grind [Near, Connected.trans, Connected.symm, Connected.refl]
  · have mono {u v} := Connected.mono (u := u) (v := v) (List.subset_cons_self e graph)
    have near {v} (h : Near graph e v) : Connected (e :: graph) e.1 v :=
      h.elim mono fun h => (Connected.of_mem (by simp)).trans (mono h)
    exact fun h => h.elim mono fun h => (near h.1).symm.trans (near h.2)

theorem Forest.cons (forest : Forest graph) (joins : Joins graph e) : Forest (e :: graph) := by
  intro f hf
  by_cases h : e = f
  · simpa [← h, Joins] using joins
  · have hf : f ∈ graph := by grind
    have mono {u v} := Connected.mono (u := u) (v := v) (List.erase_subset (a := f) (l := graph))
    have := forest f hf
    have := Connected.of_mem hf
    rw [List.erase_cons_tail (by simpa using h), connected_cons]
    rintro (h | ⟨h₁ | h₁, h₂ | h₂⟩)
    · contradiction
    · exact forest f hf (h₁.symm.trans h₂)
    · exact joins ((mono h₁).trans (this.trans (mono h₂).symm))
    · exact joins ((mono h₂).trans (this.symm.trans (mono h₁).symm))
    · exact forest f hf (h₁.symm.trans h₂)

/-- 1 if the two vertices are in one component, and otherwise 0. -/
noncomputable def together (graph : List Edge) (u v : Nat) : Rat :=
  if Connected graph u v then 1 else 0

theorem sum_together : sum n (together graph v) = size n graph v := by
  simp [size, countP_range]
  rfl

theorem size_eq (h : Connected graph u v) : size n graph u = size n graph v :=
  List.countP_congr fun w _ => by
    simpa using ⟨h.symm.trans, h.trans⟩

theorem size_pos (h : v < n) : 1 ≤ size n graph v :=
  List.countP_pos_iff.mpr ⟨v, by simpa using h, by simpa using .refl v⟩

theorem one_le_size (h : v < n) : (1 : Rat) ≤ size n graph v :=
  Rat.natCast_le_natCast.mpr (size_pos h)

theorem size_nil (h : v < n) : size n [] v = 1 := by
  have := List.count_range (a := v) (n := n)
  simpa [size, connected_nil, h, List.count, eq_comm, Bool.beq_eq_decide_eq] using this

theorem size_cons (joins : Joins graph e) : (size n (e :: graph) v : Rat) =
    if Near graph e v then (size n graph e.1 + size n graph e.2 : Rat) else size n graph v := by
  simp only [← sum_together, ← sum_add]
  split <;> refine sum_congr fun u _ => ?_ <;> simp only [together, connected_cons]
  · grind [Near, Joins, Connected.trans, Connected.symm]
  · grind

/-- A join changes a sum over the vertices' sizes only at the two components. -/
theorem sum_size_cons (f : Rat → Rat) (joins : Joins graph e) {s t : Rat}
    (hs : s = size n graph e.1) (ht : t = size n graph e.2) :
    sum n (fun v => f (size n (e :: graph) v)) =
      sum n (fun v => f (size n graph v)) + (f (s + t) - f s) * s + (f (s + t) - f t) * t := by
  have change (v) : f (size n (e :: graph) v) = f (size n graph v) +
      (f (s + t) - f s) * together graph e.1 v + (f (s + t) - f t) * together graph e.2 v := by
    rw [size_cons joins]
    by_cases h₁ : Connected graph e.1 v <;> by_cases h₂ : Connected graph e.2 v
    · exact absurd (h₁.trans h₂.symm) joins
    · simp [Near, together, h₁, h₂, ← size_eq h₁, ← hs, ← ht]; grind
    · simp [Near, together, h₁, h₂, ← size_eq h₂, ← hs, ← ht]; grind
    · simp [Near, together, h₁, h₂]; grind
  simp only [change, sum_add, sum_mul, sum_together, ← hs, ← ht]

/-- S, the sum of the squares of the components' sizes. -/
noncomputable def squares (n : Nat) (graph : List Edge) : Rat := sum n fun v => size n graph v

/-- U, the sum of their cubes. -/
noncomputable def cubes (n : Nat) (graph : List Edge) : Rat :=
  sum n fun v => (size n graph v : Rat) ^ 2

theorem squares_nil : squares n [] = n := by
  rw [squares, sum_congr (g := fun _ => 1) fun v h => by simp [size_nil h], sum_const, Rat.mul_one]

theorem cubes_nil : cubes n [] = n := by
  rw [cubes, sum_congr (g := fun _ => 1) fun v h => by simp [size_nil h]; grind, sum_const,
    Rat.mul_one]

theorem le_squares : n ≤ squares n graph := by
  simpa [sum_const, squares] using sum_le_sum (n := n) fun v h => one_le_size (graph := graph) h

theorem squares_le_cubes : squares n graph ≤ cubes n graph :=
  sum_le_sum fun v h => by
    have := Rat.mul_le_mul_of_nonneg_left (one_le_size (graph := graph) h)
      (Rat.natCast_nonneg (a := size n graph v))
    grind

theorem squares_cons (joins : Joins graph e) :
    squares n (e :: graph) = squares n graph + 2 * (size n graph e.1 * size n graph e.2) := by
  have := sum_size_cons (n := n) (fun s => s) joins rfl rfl
  grind [squares]

theorem cubes_cons (joins : Joins graph e) :
    cubes n (e :: graph) = cubes n graph + 3 * cost n graph e := by
  have := sum_size_cons (n := n) (fun s => s ^ 2) joins rfl rfl
  simp only [cubes, cost, Rat.natCast_mul, Rat.natCast_add]
  grind

/-- At most (S − n)/2 edges lie inside components. If each of the other free edges weighs at least
`c`, in its two directions together, then the total weight bounds their number. -/
theorem joins_le (sub : free.Sublist (board n)) (weight : Nat → Nat → Rat) {c : Rat} (hc : 0 ≤ c)
    (nonneg : ∀ u < n, ∀ v < n, 0 ≤ weight u v)
    (heavy : ∀ e ∈ free, Joins graph e → c ≤ weight e.1 e.2 + weight e.2 e.1) :
    c * (2 * free.length + n - squares n graph) ≤ 2 * sum n fun u => sum n (weight u) := by
  let w (u v : Nat) : Rat := 2 * weight u v + c * together graph u v
  have w_nonneg : ∀ u < n, ∀ v < n, 0 ≤ w u v := fun u hu v hv => by
    have := nonneg u hu v hv
    simp only [w, together]
    split <;> grind
  have edges := markov (c := 2 * c) (w := fun e => w e.1 e.2 + w e.2 e.1) sub
    (fun e he => by
      have := mem_board.mp (sub.subset he)
      have := nonneg e.1 (by omega) e.2 (by omega)
      have := nonneg e.2 (by omega) e.1 (by omega)
      have := heavy e he
      by_cases h : Connected graph e.1 e.2
      · simp only [w, together, h, h.symm, if_true]; grind
      · simp only [w, together, h, mt Connected.symm h, if_false]; grind [Joins])
    (fun e he => by
      have := mem_board.mp he
      exact Rat.add_nonneg (w_nonneg _ (by omega) _ (by omega)) (w_nonneg _ (by omega) _ (by omega)))
  have loops : n * c ≤ sum n fun v => w v v :=
    sum_const ▸ sum_le_sum fun v h => by
      have := nonneg v h v h
      simp only [w, together, Connected.refl, if_true]
      grind
  have total : (sum n fun u => sum n (w u)) =
      2 * (sum n fun u => sum n (weight u)) + c * squares n graph := by
    simp only [w, sum_add, sum_mul, sum_together, squares]
  have := sum_board (n := n) w
  grind

theorem few_free_of_no_join (sub : free.Sublist (board n)) (h : ∀ e ∈ free, ¬ Joins graph e) :
    2 * free.length + n ≤ squares n graph := by
  have := joins_le (graph := graph) sub (fun _ _ => 0) (c := 1) (by grind) (by grind) (by grind)
  simp only [sum_const] at this
  grind

/-- If no two lone vertices can be joined, every join has an end in a larger component. -/
theorem few_joins_of_blocked (sub : free.Sublist (board n))
    (h : ∀ e ∈ free, Joins graph e → 3 ≤ size n graph e.1 + size n graph e.2) :
    2 * free.length + n - squares n graph ≤ 2 * n * (squares n graph - n) := by
  have := joins_le (graph := graph) sub (fun _ v => size n graph v - 1) (c := 1) (by grind)
    (fun _ _ v hv => by have := one_le_size (graph := graph) hv; grind)
    (fun e he joins => by
      have := Rat.natCast_le_natCast.mpr (h e he joins)
      simp only [Rat.natCast_add, Rat.natCast_ofNat] at this
      grind)
  simp only [sum_sub, sum_const] at this
  grind [squares]

/-- Every cost is at least 2, and the excesses over 2 add up to at most US − n². -/
theorem few_joins_of_dear (sub : free.Sublist (board n)) {q : Nat} (hq : 2 ≤ q)
    (h : ∀ e ∈ free, Joins graph e → q ≤ cost n graph e) :
    (q - 2 : Rat) * (2 * free.length + n - squares n graph) ≤
      2 * (cubes n graph * squares n graph - n * n) := by
  have hq : (2 : Rat) ≤ q := Rat.natCast_le_natCast.mpr hq
  have := joins_le (graph := graph) sub
    (fun u v => (size n graph u : Rat) ^ 2 * size n graph v - 1) (c := q - 2) (by grind)
    (fun u hu v hv => by
      have := Rat.natCast_le_natCast.mpr <|
        Nat.mul_le_mul (Nat.pow_le_pow_left (size_pos (graph := graph) hu) 2)
          (size_pos (graph := graph) hv)
      simp only [Rat.natCast_mul, Rat.natCast_pow, Rat.natCast_ofNat] at this
      grind)
    (fun e he joins => by
      have := Rat.natCast_le_natCast.mpr (h e he joins)
      simp only [cost, Rat.natCast_add, Rat.natCast_mul] at this
      grind)
  simp only [sum_sub, sum_const, sum_mul] at this
  simp only [Rat.mul_comm (_ ^ 2), sum_mul] at this
  grind [squares, cubes]

end Cubes
