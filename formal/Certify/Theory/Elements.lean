import Certify.Statement
/-! Finite sets of elements: their members, their sizes and their images. -/
namespace Certify
namespace Elements
variable {s t u v : Elements} {e d : Nat}

@[inline] instance : Decidable (e ∈ s) := instDecidableEqBool (s.bits.testBit e) true
instance : Inhabited Elements := ⟨∅⟩

theorem mem_def : e ∈ s ↔ s.bits.testBit e = true := Iff.rfl

@[ext] theorem ext (h : ∀ e, e ∈ s ↔ e ∈ t) : s = t := by
  cases s; cases t
  exact congrArg _ (Nat.eq_of_testBit_eq fun e => Bool.eq_iff_iff.mpr (h e))

@[simp, grind .] theorem not_mem_empty : e ∉ (∅ : Elements) := by
  show ¬Nat.testBit 0 e; simp
@[simp, grind =] theorem mem_union : e ∈ s ∪ t ↔ e ∈ s ∨ e ∈ t := by
  show (s.bits ||| t.bits).testBit e ↔ _; simp [mem_def]
@[simp, grind =] theorem mem_inter : e ∈ s ∩ t ↔ e ∈ s ∧ e ∈ t := by
  show (s.bits &&& t.bits).testBit e ↔ _; simp [mem_def]
@[simp, grind =] theorem mem_sdiff : e ∈ s \ t ↔ e ∈ s ∧ e ∉ t := by
  show (s.bits ^^^ (s.bits &&& t.bits)).testBit e ↔ _
  simp only [mem_def, Nat.testBit_xor, Nat.testBit_and]; grind
@[simp, grind =] theorem mem_single : e ∈ single d ↔ e = d := by
  simp [mem_def, single, Nat.testBit_two_pow, eq_comm]
@[simp, grind =] theorem mem_below {n} : e ∈ below n ↔ e < n := by
  simp [mem_def, below]
@[grind =] theorem subset_iff : s ⊆ t ↔ ∀ e, e ∈ s → e ∈ t := by
  show s ∩ t = s ↔ _; simp [Elements.ext_iff]

grind_pattern mem_union => e ∈ s, s ∪ t
grind_pattern mem_union => e ∈ t, s ∪ t
grind_pattern mem_inter => e ∈ s, s ∩ t
grind_pattern mem_sdiff => e ∈ s, s \ t

theorem mem_single_self (e : Nat) : e ∈ single e := mem_single.mpr rfl
grind_pattern mem_single_self => single e

theorem eq_empty : s = ∅ ↔ ∀ e, e ∉ s := by simp [Elements.ext_iff]
theorem ne_empty : s ≠ ∅ ↔ ∃ e, e ∈ s := by simp [eq_empty]
theorem ne_empty_of_mem (h : e ∈ s) : s ≠ ∅ := ne_empty.mpr ⟨e, h⟩

@[simp] theorem union_empty : s ∪ ∅ = s := by ext; simp
@[simp] theorem empty_union : ∅ ∪ s = s := by ext; simp
@[simp] theorem sdiff_empty : s \ ∅ = s := by ext; simp
@[simp] theorem empty_sdiff : ∅ \ s = ∅ := by ext; simp
@[simp] theorem empty_inter : ∅ ∩ s = ∅ := by ext; simp
@[simp] theorem inter_empty : s ∩ ∅ = ∅ := by ext; simp
@[simp] theorem empty_subset : ∅ ⊆ s := by grind
@[simp] theorem subset_refl : s ⊆ s := by grind
@[simp] theorem single_subset : single e ⊆ s ↔ e ∈ s := by simp [subset_iff]
@[simp] theorem subset_empty : s ⊆ ∅ ↔ s = ∅ := by simp [subset_iff, eq_empty]
theorem sdiff_comm : (s \ t) \ u = (s \ u) \ t := by ext; grind
theorem sdiff_sdiff : (s \ t) \ u = s \ (t ∪ u) := by ext; grind

/-! ## Sizes -/

theorem le_log2 (h : e ∈ s) : e < s.bits.log2 + 1 := by
  have := Nat.ge_two_pow_of_testBit h
  have := @Nat.lt_log2_self s.bits
  exact (Nat.pow_lt_pow_iff_right (by omega : 1 < 2)).mp (by omega)

theorem size_eq_count {n} (h : ∀ e ∈ s, e < n) : s.size = (List.range n).countP (· ∈ s) := by
  have longer : ∀ {a}, (∀ e ∈ s, e < a) → ∀ b,
      (List.range (a + b)).countP (· ∈ s) = (List.range a).countP (· ∈ s) := by
    intro a h b
    induction b with
    | zero => rfl
    | succ b ih =>
      have : a + b ∉ s := by grind
      simp [← Nat.add_assoc, List.range_succ, ih, this]
  rw [← longer h (s.bits.log2 + 1), Nat.add_comm, longer fun _ => le_log2]
  simp [size, mem_def]

/-- Sizes compare as the members do, one by one. -/
theorem size_add_le (s t u v : Elements) (once : s ∪ t ⊆ u ∪ v) (twice : s ∩ t ⊆ u ∩ v) :
    s.size + t.size ≤ u.size + v.size := by
  obtain ⟨n, bound⟩ : ∃ n, ∀ e ∈ u ∪ v, e < n := ⟨_, fun _ => le_log2⟩
  rw [@size_eq_count s n (by grind), @size_eq_count t n (by grind), @size_eq_count u n (by grind),
    @size_eq_count v n (by grind)]
  induction List.range n with
  | nil => simp
  | cons e _ ih =>
    have := subset_iff.mp once e
    have := subset_iff.mp twice e
    simp only [List.countP_cons]; grind

@[simp] theorem size_empty : (∅ : Elements).size = 0 := size_eq_count (n := 0) (by simp)

@[simp] theorem size_single : (single e).size = 1 := by
  rw [size_eq_count (n := e + 1) (by simp)]
  simp [List.range_succ]; omega

theorem size_mono (h : s ⊆ t) : s.size ≤ t.size := by
  simpa using size_add_le s ∅ t ∅ (by grind) (by grind)

theorem size_union_le (s t : Elements) : (s ∪ t).size ≤ s.size + t.size := by
  simpa using size_add_le (s ∪ t) ∅ s t (by grind) (by grind)

theorem size_split (s t : Elements) : s.size = (s \ t).size + (s ∩ t).size := by
  have := size_add_le s ∅ (s \ t) (s ∩ t) (by grind) (by grind)
  have := size_add_le (s \ t) (s ∩ t) s ∅ (by grind) (by grind)
  simp at *; omega

theorem size_sdiff (h : t ⊆ s) : s.size = (s \ t).size + t.size := by
  rw [size_split s t, show s ∩ t = t by ext; grind]

theorem size_erase (h : e ∈ s) : s.size = (s \ single e).size + 1 := by
  simpa using size_sdiff (single_subset.mpr h)

theorem size_insert (h : e ∉ s) : (s ∪ single e).size = s.size + 1 := by
  rw [size_erase (e := e) (by simp), show (s ∪ single e) \ single e = s by ext; grind]

theorem size_insert_le (s : Elements) (e) : (s ∪ single e).size ≤ s.size + 1 := by
  simpa using size_union_le s (single e)

theorem size_sdiff_le (s t : Elements) : (s \ t).size ≤ s.size := size_mono (by grind)

theorem size_le_erase (s : Elements) (e) : s.size ≤ (s \ single e).size + 1 := by
  simpa using size_add_le s ∅ (s \ single e) (single e) (by grind) (by grind)

@[simp] theorem size_eq_zero : s.size = 0 ↔ s = ∅ :=
  ⟨fun h => eq_empty.mpr fun e mem => by have := size_erase mem; omega, by rintro rfl; simp⟩

theorem exists_mem (h : 0 < s.size) : ∃ e, e ∈ s := ne_empty.mp (by rintro rfl; simp at h)

theorem eq_of_size_le (h : s ⊆ t) (large : t.size ≤ s.size) : s = t := by
  have := size_sdiff h
  have : t \ s = ∅ := size_eq_zero.mp (by omega)
  rw [eq_empty] at this
  ext e; have := this e; grind

/-- Between two sets there is one of each size between theirs. -/
theorem exists_between {n} (h : s ⊆ t) (least : s.size ≤ n) (most : n ≤ t.size) :
    ∃ u, s ⊆ u ∧ u ⊆ t ∧ u.size = n := by
  induction least with
  | refl => exact ⟨s, subset_refl, h, rfl⟩
  | step _ ih =>
    obtain ⟨u, _, within, rfl⟩ := ih (by omega)
    obtain ⟨e, _⟩ := @exists_mem (t \ u) (by have := size_sdiff within; omega)
    exact ⟨u ∪ single e, by grind, by grind, size_insert (by grind)⟩

theorem exists_subset {n} (most : n ≤ t.size) : ∃ u, u ⊆ t ∧ u.size = n :=
  (exists_between empty_subset (by simp) most).imp fun _ h => h.2

/-- Induction by taking any one element out. -/
theorem erase_induction {motive : Elements → Prop}
    (step : ∀ s, (∀ e ∈ s, motive (s \ single e)) → motive s) (s) : motive s :=
  step s fun e _ => erase_induction step (s \ single e)
termination_by s.size
decreasing_by have := size_erase ‹e ∈ s›; omega

theorem insert_induction {motive : Elements → Prop} (empty : motive ∅)
    (insert : ∀ s e, e ∉ s → motive s → motive (s ∪ single e)) (s) : motive s := by
  induction s using erase_induction with | step s ih
  by_cases h : s = ∅
  · exact h ▸ empty
  obtain ⟨e, mem⟩ := ne_empty.mp h
  rw [show s = (s \ single e) ∪ single e by ext; grind]
  exact insert _ _ (by simp) (ih e mem)

/-! ## Quick forms, which the compiler uses because they are proved equal -/

def singles : Array Elements := Array.ofFn (n := 256) (single ·)
def singleByTable (e : Nat) : Elements := if h : e < singles.size then singles[e] else ⟨2 ^ e⟩

@[csimp] theorem single_eq : @single = @singleByTable := by
  funext e
  unfold singleByTable; split
  · simp only [singles, Array.getElem_ofFn]
  · rfl

theorem size_half (n : Nat) : size ⟨n⟩ = n % 2 + size ⟨n / 2⟩ := by
  have bound : ∀ e ∈ (⟨n⟩ : Elements), e < n.log2 + 1 := fun _ => le_log2
  have shift : ∀ e, e ∈ (⟨n / 2⟩ : Elements) ↔ e + 1 ∈ (⟨n⟩ : Elements) := by
    simp [mem_def, Nat.testBit_succ]
  rw [size_eq_count bound, @size_eq_count _ n.log2 (by grind), List.range_succ_eq_map]
  simp only [List.countP_cons, List.countP_map, Function.comp_def, shift]
  simp [mem_def]; grind

def byteSizes : Array Nat := Array.ofFn (n := 256) fun byte => size ⟨byte⟩

theorem size_shift (k n : Nat) : size ⟨n⟩ = size ⟨n % 2 ^ k⟩ + size ⟨n / 2 ^ k⟩ := by
  induction k generalizing n with
  | zero => simp [Nat.mod_one]; rfl
  | succ k ih =>
    rw [size_half n, ih (n / 2), size_half (n % _), Nat.pow_succ', Nat.mod_mul_right_mod,
      Nat.mod_mul_right_div_self, Nat.div_div_eq_div_mul, Nat.add_assoc]

def countBytes (n sum : Nat) : Nat :=
  if n = 0 then sum else countBytes (n >>> 8) (sum + byteSizes.getD (n &&& 255) 0)
decreasing_by omega

def sizeByBytes (s : Elements) : Nat := countBytes s.bits 0

@[csimp] theorem size_eq : @size = @sizeByBytes := by
  suffices ∀ n sum, countBytes n sum = sum + size ⟨n⟩ by funext s; simp [sizeByBytes, this]
  intro n sum
  fun_induction countBytes n sum with
  | case1 => have : size ⟨0⟩ = 0 := size_empty; omega
  | case2 n sum _ ih =>
    have : n % 256 < 256 := by omega
    rw [ih, size_shift 8 n, Nat.shiftRight_eq_div_pow, Nat.and_two_pow_sub_one_eq_mod n 8]
    simp [byteSizes, this, Nat.add_assoc]

/-! ## Lists and images -/

def listFrom (n offset : Nat) : List Nat :=
  if n = 0 then []
  else if n &&& 15 = 0 then listFrom (n >>> 4) (offset + 4)
  else if n &&& 1 = 0 then listFrom (n >>> 1) (offset + 1)
  else offset :: listFrom (n >>> 1) (offset + 1)
decreasing_by all_goals omega

/-- Its members, in increasing order. -/
def toList (s : Elements) : List Nat := listFrom s.bits 0

@[simp, grind =] theorem mem_toList : e ∈ s.toList ↔ e ∈ s := by
  suffices ∀ n offset, e ∈ listFrom n offset ↔ offset ≤ e ∧ n.testBit (e - offset) by
    simp [toList, this, mem_def]
  have skip : ∀ n offset k, offset + k ≤ e → (n >>> k).testBit (e - (offset + k)) = n.testBit (e - offset) := by
    intro n offset k _; rw [Nat.testBit_shiftRight]; congr 1; omega
  have low : ∀ n k, n &&& (2 ^ k - 1) = 0 → ∀ i < k, ¬n.testBit i := by
    intro n k h i _
    have := congrArg (·.testBit i) h
    simp only [Nat.testBit_and, Nat.testBit_two_pow_sub_one, Nat.zero_testBit] at this
    grind
  intro n offset
  fun_induction listFrom n offset with
  | case1 => simp
  | case2 n offset _ h ih => have := low n 4 h (e - offset); have := skip n offset 4; grind only
  | case3 n offset _ _ h ih => have := low n 1 h (e - offset); have := skip n offset 1; grind only
  | case4 n offset _ _ h ih =>
    have : e = offset → n.testBit (e - offset) := by simp_all
    have := skip n offset 1
    rw [List.mem_cons, ih]; grind only

theorem nodup_toList : s.toList.Nodup := by
  suffices ∀ n offset, (listFrom n offset).Nodup ∧ ∀ e ∈ listFrom n offset, offset ≤ e from (this ..).1
  intro n offset
  fun_induction listFrom n offset <;> grind

/-- The union of what a function gives for the items of a list. -/
@[inline] def unionOf {α} (items : List α) (f : α → Elements) : Elements := items.foldl (· ∪ f ·) ∅

@[simp, grind =] theorem mem_unionOf {α} {items : List α} {f} :
    e ∈ unionOf items f ↔ ∃ a ∈ items, e ∈ f a := by
  suffices ∀ s : Elements, e ∈ items.foldl (· ∪ f ·) s ↔ e ∈ s ∨ ∃ a ∈ items, e ∈ f a by
    simp [unionOf, this]
  induction items <;> simp [*, or_assoc]

def ofList (items : List Nat) : Elements := unionOf items single

@[simp, grind =] theorem mem_ofList {items} : e ∈ ofList items ↔ e ∈ items := by simp [ofList]

@[specialize] def image (ρ : Nat → Nat) (s : Elements) : Elements := unionOf s.toList fun e => single (ρ e)

@[simp, grind =] theorem mem_image {ρ} : e ∈ s.image ρ ↔ ∃ d ∈ s, ρ d = e := by
  simp [image, eq_comm]

@[specialize] def filter (test : Nat → Bool) (s : Elements) : Elements :=
  unionOf s.toList fun e => if test e then single e else ∅

@[simp, grind =] theorem mem_filter {test} : e ∈ s.filter test ↔ e ∈ s ∧ test e := by
  simp only [filter, mem_unionOf, mem_toList]
  exact ⟨by grind, fun h => ⟨e, by simp [h]⟩⟩

variable {ρ : Nat → Nat}

@[simp] theorem image_empty : image ρ ∅ = ∅ := by ext; simp
@[simp] theorem image_single : (single e).image ρ = single (ρ e) := by ext; simp [eq_comm]
@[simp] theorem image_union : (s ∪ t).image ρ = s.image ρ ∪ t.image ρ := by ext; simp; grind
@[simp] theorem image_id : s.image (fun e => e) = s := by ext; simp
@[simp] theorem image_eq_empty : s.image ρ = ∅ ↔ s = ∅ := by
  simp only [eq_empty, mem_image]; grind
theorem image_mono (h : s ⊆ t) : s.image ρ ⊆ t.image ρ := by simp [subset_iff] at *; grind

theorem apply_mem_image (inj : ρ.Injective) : ρ e ∈ s.image ρ ↔ e ∈ s := by simp [inj.eq_iff]

theorem image_sdiff (inj : ρ.Injective) : (s \ t).image ρ = s.image ρ \ t.image ρ := by
  ext; simp; grind [Function.Injective]

theorem image_inter (inj : ρ.Injective) : (s ∩ t).image ρ = s.image ρ ∩ t.image ρ := by
  ext; simp; grind [Function.Injective]

theorem image_subset_image (inj : ρ.Injective) : s.image ρ ⊆ t.image ρ ↔ s ⊆ t :=
  ⟨fun h => subset_iff.mpr fun _ mem =>
    (apply_mem_image inj).mp (subset_iff.mp h _ ((apply_mem_image inj).mpr mem)), image_mono⟩

theorem size_image (inj : ρ.Injective) : (s.image ρ).size = s.size := by
  induction s using insert_induction with
  | empty => simp
  | insert s e new ih =>
    rw [image_union, image_single, size_insert new, size_insert (by rwa [apply_mem_image inj]), ih]

theorem exists_preimage (h : t ⊆ s.image ρ) : ∃ u, u ⊆ s ∧ u.image ρ = t :=
  ⟨s.filter (ρ · ∈ t), by grind, by ext e; have := subset_iff.mp h e; simp at *; grind⟩

/-- Some element of a set that is not empty has the greatest value. -/
theorem exists_max (value : Nat → Rat) (h : s ≠ ∅) : ∃ e ∈ s, ∀ d ∈ s, value d ≤ value e := by
  induction s using insert_induction with
  | empty => simp at h
  | insert s e _ ih =>
    by_cases empty : s = ∅
    · exact ⟨e, by simp [empty]⟩
    obtain ⟨best, _, _⟩ := ih empty
    by_cases value e ≤ value best
    · exact ⟨best, by grind⟩
    · exact ⟨e, by grind⟩

end Elements

def swap (d e x : Nat) : Nat := if x = d then e else if x = e then d else x

@[simp] theorem swap_swap {d e x} : swap d e (swap d e x) = x := by grind [swap]

theorem swap_injective {d e} : (swap d e).Injective := fun _ _ h => by
  simpa using congrArg (swap d e) h

@[grind =] theorem mem_swapped {d e x} {s : Elements} : x ∈ s.image (swap d e) ↔ swap d e x ∈ s := by
  rw [← Elements.apply_mem_image (@swap_injective d e) (e := swap d e x), swap_swap]

@[simp] theorem Side.other_other {side : Side} : side.other.other = side := by cases side <;> rfl
@[simp] theorem Side.other_P : Side.P.other = .Q := rfl
@[simp] theorem Side.other_Q : Side.Q.other = .P := rfl
@[simp] theorem Side.other_ne {side : Side} : side.other ≠ side := by cases side <;> simp
@[simp] theorem Side.ne_other {side : Side} : side ≠ side.other := by cases side <;> simp
theorem Side.eq_other {a b : Side} : a = b.other ↔ a ≠ b := by cases a <;> cases b <;> simp
theorem Side.other_eq {a b : Side} : a.other = b ↔ a ≠ b := by cases a <;> cases b <;> simp
