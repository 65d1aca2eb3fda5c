import Certify.Theory.Weights
import Certify.Theory.Pairs
/-! Lists of sets. The checker keeps them minimal and in increasing order, but no theorem needs that. -/
namespace Certify
open Elements Family

variable {sets : List Elements} {s t : Elements} {d e x y : Nat}

def anyWithin (sets : List Elements) (t : Elements) : Bool := sets.any (· ⊆ t)

@[simp] theorem anyWithin_iff : anyWithin sets t ↔ listed sets t := by simp [anyWithin, listed_has]

theorem listed_of_mem (mem : s ∈ sets) : listed sets s := ⟨s, mem, subset_refl⟩

theorem listed_congr {others} (same : ∀ s, s ∈ sets ↔ s ∈ others) : listed sets = listed others := by
  ext; simp [listed_has, same]

theorem listed_filter_le {test} : listed (sets.filter test) ≤ listed sets :=
  fun _ ⟨s, mem, within⟩ => ⟨s, (List.mem_filter.mp mem).1, within⟩

/-- A filter loses nothing within a set all of whose parts pass it. -/
theorem listed_filter {test : Elements → Bool} (pass : ∀ s, s ⊆ t → test s) : listed (sets.filter test) t ↔ listed sets t :=
  ⟨listed_filter_le t, fun ⟨s, mem, within⟩ => ⟨s, List.mem_filter.mpr ⟨mem, pass s within⟩, within⟩⟩

def atMost (size : Nat) (sets : List Elements) : List Elements := sets.filter (·.size ≤ size)

theorem listed_atMost {size} (small : t.size ≤ size) : listed (atMost size sets) t ↔ listed sets t :=
  listed_filter fun _ within => by simpa using Nat.le_trans (size_mono within) small

def support (sets : List Elements) : Elements := unionOf sets fun s => s

theorem subset_support (mem : s ∈ sets) : s ⊆ support sets := subset_iff.mpr fun _ h => mem_unionOf.mpr ⟨s, mem, h⟩

theorem liesIn_support : (listed sets).LiesIn (support sets) :=
  fun _ ⟨s, mem, _⟩ => ⟨s, mem, by have := subset_support mem; grind⟩

def sorted (sets : List Elements) : List Elements := sets.mergeSort (·.bits ≤ ·.bits)

@[simp] theorem listed_sorted : listed (sorted sets) = listed sets := listed_congr fun _ => List.mem_mergeSort

/-- Neighbouring sets in a tree. A search skips a branch if it lacks what all the sets there have in common. -/
inductive Index
  | leaf (s : Elements)
  | fork (common : Elements) (left right : Index)

namespace Index

def common : Index → Elements | leaf s | fork s .. => s

def anyWithin (t : Elements) : @& Index → Bool
  | leaf s => s ⊆ t
  | fork common left right => common ⊆ t && (left.anyWithin t || right.anyWithin t)

def paired : List Index → List Index → List Index
  | left :: right :: rest, done => paired rest (fork (left.common ∩ right.common) left right :: done)
  | rest, done => done.reverseAux rest

theorem any_paired {trees done} (h : ∃ tree ∈ paired trees done, tree.anyWithin t) :
    ∃ tree ∈ trees ++ done, tree.anyWithin t := by
  fun_induction paired trees done <;> grind [anyWithin, List.reverseAux_eq]

def forest (sets : List Elements) : List Index := sets.length.log2.repeat (paired · []) (sets.map leaf)

theorem listed_of_forest (h : (forest sets).any (anyWithin t)) : listed sets t := by
  rw [List.any_eq_true, forest] at h
  generalize sets.length.log2 = levels at h
  induction levels with
  | zero =>
    obtain ⟨_, mem, within⟩ := h
    obtain ⟨s, inside, rfl⟩ := List.mem_map.mp mem
    exact ⟨s, inside, of_decide_eq_true within⟩
  | succ levels ih => exact ih (by simpa using any_paired h)

end Index

/-- Those of the sets that include none of the small ones. -/
def notAbove (small sets : List Elements) : List Elements :=
  if small.length < 32 then sets.filter (!anyWithin small ·) else
    let forest := Index.forest small
    sets.filter fun s => !forest.any (Index.anyWithin s)

theorem listed_notAbove {small} : listed small t ∨ listed (notAbove small sets) t ↔ listed small t ∨ listed sets t := by
  have drop : ∀ {test : Elements → Bool}, (∀ s, test s → listed small s) →
      (listed small t ∨ listed (sets.filter (!test ·)) t ↔ listed small t ∨ listed sets t) := fun {test} sound =>
    ⟨.imp_right (listed_filter_le t), (·.elim .inl fun ⟨s, mem, within⟩ =>
      if above : test s then .inl ((listed small).mono (sound s above) within) else .inr ⟨s, by simp [mem, above], within⟩)⟩
  unfold notAbove; split
  · exact drop fun _ => anyWithin_iff.mp
  · exact drop fun _ => Index.listed_of_forest

theorem listed_append {others} : listed (sets ++ others) t ↔ listed sets t ∨ listed others t := by
  simp [listed_has, or_and_right, exists_or]

/-- What is left once the sets' owner has taken an element. -/
def taken (sets : List Elements) (e : Nat) : List Elements :=
  let pick := single e
  let smaller := shrunk (sets.filter (pick ⊆ ·)) pick
  smaller.merge (notAbove smaller (blocked sets pick)) (·.bits ≤ ·.bits)

@[simp] theorem listed_taken : listed (taken sets e) = (listed sets).gain (single e) := by
  ext t
  rw [taken, listed_congr fun _ => List.mem_merge.trans List.mem_append.symm, listed_append, listed_notAbove,
    listed_shrunk, listed_blocked]
  refine ⟨(·.elim (listed_filter_le _) ((listed sets).mono · (by grind))), fun ⟨s, mem, within⟩ => ?_⟩
  by_cases has : e ∈ s
  · exact .inl ⟨s, by simp [mem, has], within⟩
  · exact .inr ⟨s, mem, by grind⟩

theorem listed_takenAll {picks : List Nat} : listed (picks.foldl taken sets) = (listed sets).gain (ofList picks) := by
  induction picks generalizing sets with
  | nil => exact gain_empty.symm
  | cons e picks ih => rw [List.foldl_cons, ih, listed_taken, gain_gain]; congr 1; ext; simp

def distinct : List Elements → List Elements → List Elements
  | [], kept => kept
  | s :: sets, kept => distinct sets (if kept.head? = some s then kept else s :: kept)

theorem mem_distinct {kept} : s ∈ distinct sets kept ↔ s ∈ sets ∨ s ∈ kept := by
  induction sets generalizing kept with
  | nil => simp [distinct]
  | cons t sets ih => rw [distinct, ih]; cases kept <;> grind

/-- The minimal ones among any sets. -/
def minimal (sets : List Elements) : List Elements :=
  let bySize := ((distinct (sorted sets) []).mergeSort (·.size ≤ ·.size)).splitBy (·.size == ·.size)
  sorted (bySize.foldl (fun kept group => notAbove kept group ++ kept) [])

theorem flatten_splitBy {α} (R : α → α → Bool) (items : List α) : (items.splitBy R).flatten = items := by
  have loop : ∀ items a group groups, (List.splitBy.loop R items a group groups).flatten =
      groups.reverse.flatten ++ group.reverse ++ a :: items := by
    intro items
    induction items <;> intros <;> simp only [List.splitBy.loop] <;> (try split) <;> simp [*]
  cases items <;> simp [List.splitBy, loop]

@[simp] theorem listed_minimal : listed (minimal sets) = listed sets := by
  have fold : ∀ (groups : List (List Elements)) kept t,
      listed (groups.foldl (fun kept group => notAbove kept group ++ kept) kept) t ↔ listed kept t ∨ listed groups.flatten t := by
    intro groups
    induction groups with
    | nil => simp
    | cons group groups ih =>
      intro kept t
      rw [List.foldl_cons, ih, List.flatten_cons, listed_append, listed_append, or_comm (b := listed kept t), listed_notAbove, or_assoc]
  ext t
  simp only [minimal, listed_sorted, fold, flatten_splitBy]
  simp [listed_has, mem_distinct, sorted]

def renamedSets (ρ : Nat → Nat) (sets : List Elements) : List Elements := sorted (sets.map (·.image ρ))

theorem listed_renamedSets {ρ : Nat → Nat} (inj : ρ.Injective) : (listed (renamedSets ρ sets)).renamed ρ = listed sets := by
  ext t
  simp only [renamedSets, listed_sorted, renamed_has, listed_has, List.mem_map]
  exact ⟨fun ⟨_, ⟨s, mem, same⟩, within⟩ => ⟨s, mem, (image_subset_image inj).mp (same ▸ within)⟩,
    fun ⟨s, mem, within⟩ => ⟨_, ⟨s, mem, rfl⟩, image_mono within⟩⟩

theorem liesIn_renamedSets {ρ : Nat → Nat} : (listed (renamedSets ρ sets)).LiesIn ((support sets).image ρ) := by
  refine liesIn_support.mono (subset_iff.mpr ?_)
  simp only [support, renamedSets, sorted, mem_unionOf, List.mem_mergeSort, List.mem_map, mem_image]; grind

/-- The elements of the sets of this size. -/
def inSetsOf (size : Nat) (sets : List Elements) : Elements := unionOf sets fun s => if s.size = size then s else ∅

theorem mem_inSetsOf {size} (h : e ∈ inSetsOf size sets) : ∃ s ∈ sets, e ∈ s ∧ s.size = size := by
  obtain ⟨s, mem, h⟩ := mem_unionOf.mp h
  exact ⟨s, mem, by grind⟩

theorem threat_of_mem (h : e ∈ inSetsOf 1 sets) : listed sets (single e) :=
  have ⟨s, mem, has, size⟩ := mem_inSetsOf h
  eq_of_size_le (single_subset.mpr has) (by simp [size]) ▸ listed_of_mem mem

theorem pair_of_mem (h : e ∈ inSetsOf 2 sets) : ∃ d ∈ support sets, listed sets (single d ∪ single e) := by
  obtain ⟨s, mem, has, size⟩ := mem_inSetsOf h
  have := size_erase has
  obtain ⟨d, other⟩ := @exists_mem (s \ single e) (by omega)
  have := eq_of_size_le (single_subset.mpr other) (by simp; omega)
  exact ⟨d, by have := subset_support mem; grind, s, mem, by rw [this]; grind⟩

/-- Whether every set with d also has e. -/
def isLighter (sets : List Elements) (d e : Nat) : Bool :=
  let (light, heavy) := (single d, single e)
  sets.all fun s => !(light ⊆ s) || heavy ⊆ s

theorem lighter_of (h : isLighter sets d e) : (listed sets).Lighter d e := fun _ ⟨s, mem, _⟩ _ =>
  ⟨s, mem, by have := List.all_eq_true.mp h s mem; simp at this; grind⟩

/-- The rest of each set that has x and not y. -/
def onlyWith (sets : List Elements) (x y : Nat) : List Elements :=
  let (own, other) := (single x, single y)
  shrunk (sets.filter fun s => own ⊆ s && !(other ⊆ s)) own

theorem twins_of (h : x ≠ y ∧ onlyWith sets x y = onlyWith sets y x) : (listed sets).Twins x y := by
  have half : ∀ {x y t}, x ≠ y → onlyWith sets x y = onlyWith sets y x → y ∉ t →
      listed sets (t ∪ single x) → listed sets (t ∪ single y) := by
    intro x y t _ same _ ⟨s, mem, within⟩
    by_cases has : x ∈ s
    · have : listed (onlyWith sets x y) t := by
        rw [onlyWith, listed_shrunk]; exact ⟨s, by simp [mem, has]; grind, within⟩
      rw [same, onlyWith, listed_shrunk] at this
      exact listed_filter_le _ this
    · exact ⟨s, mem, by grind⟩
  exact ⟨h.1, fun _ noX noY => ⟨half h.1 h.2 noY, half h.1.symm h.2.symm noX⟩⟩

def pairMembers (pairs : List (Nat × Nat)) : List Nat := pairs.flatMap fun pair => [pair.1, pair.2]

def Paired (pairs : List (Nat × Nat)) (x y : Nat) : Prop := (x, y) ∈ pairs ∨ (y, x) ∈ pairs

theorem Paired.mem {pairs} (h : Paired pairs x y) : x ∈ pairMembers pairs ∧ y ∈ pairMembers pairs := by
  obtain h | h := h <;> exact ⟨List.mem_flatMap.mpr ⟨_, h, by simp⟩, List.mem_flatMap.mpr ⟨_, h, by simp⟩⟩

/-- Whether the pairs are disjoint, and each set has a whole one. -/
def isPairing (sets : List Elements) (pairs : List (Nat × Nat)) : Bool :=
  let wholes := pairs.map fun pair => single pair.1 ∪ single pair.2
  (pairMembers pairs).Nodup && sets.all (anyWithin wholes)

theorem pairing_of {pairs} (h : isPairing sets pairs) :
    IsPairing (Paired pairs) ∧ ∀ s, listed sets s → ∃ x ∈ s, ∃ y ∈ s, Paired pairs x y := by
  simp only [isPairing, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, anyWithin_iff] at h
  refine ⟨?_, fun t ⟨s, mem, _⟩ => ?_⟩
  · replace h := h.1
    induction pairs with
    | nil => exact ⟨by simp [Paired], by simp [Paired]⟩
    | cons pair pairs ih =>
      obtain ⟨⟨different, new⟩, new', rest⟩ : (pair.1 ≠ pair.2 ∧ pair.1 ∉ pairMembers pairs) ∧ pair.2 ∉ pairMembers pairs ∧
        (pairMembers pairs).Nodup := by simpa [pairMembers, -List.mem_flatMap] using h
      have step : ∀ x y, Paired (pair :: pairs) x y ↔ x = pair.1 ∧ y = pair.2 ∨ y = pair.1 ∧ x = pair.2 ∨ Paired pairs x y := by
        simp only [Paired]; grind
      have members := fun x y => @Paired.mem x y pairs
      obtain ⟨symm, unique⟩ := ih rest
      constructor <;> simp only [step] <;> clear step ih h rest <;> grind
  · obtain ⟨_, whole, _⟩ := h.2 s mem
    obtain ⟨⟨x, y⟩, paired, rfl⟩ := List.mem_map.mp whole
    clear h
    exact ⟨x, by grind, y, by grind, .inl paired⟩

/-- The sets of so many of these elements. -/
def choose : Nat → List Nat → List Elements
  | 0, _ => [∅]
  | _ + 1, [] => []
  | size + 1, e :: rest => if rest.length < size then [] else (choose size rest).map (· ∪ single e) ++ choose (size + 1) rest

theorem size_ofList_le (items : List Nat) : (ofList items).size ≤ items.length := by
  induction items with
  | nil => exact Nat.le_of_eq size_empty
  | cons e items ih =>
    have := size_insert_le (ofList items) e
    rw [show ofList (e :: items) = ofList items ∪ single e by ext; simp [or_comm]]; simp; omega

def subsets (s : Elements) (size : Nat) : List Elements := choose size s.toList

theorem mem_subsets {size} : t ∈ subsets s size ↔ t ⊆ s ∧ t.size = size := by
  suffices ∀ items : List Nat, items.Nodup → (t ∈ choose size items ↔ (∀ e ∈ t, e ∈ items) ∧ t.size = size) by
    simpa [subsets, subset_iff] using this _ (@nodup_toList s)
  intro items nodup
  fun_induction choose size items generalizing t with
  | case1 => simp +contextual
  | case2 => simp [← eq_empty]; rintro rfl; simp
  | case3 size e rest short =>
    refine iff_of_false (by simp) fun ⟨within, _⟩ => ?_
    have := size_mono (show t ⊆ ofList (e :: rest) by grind)
    have := size_ofList_le (e :: rest); simp at *; omega
  | case4 size e rest _ ih ih' =>
    obtain ⟨new, nodup⟩ := List.nodup_cons.mp nodup
    simp only [List.mem_append, List.mem_map, ih nodup, ih' nodup]
    clear ih ih'
    constructor
    · rintro (⟨u, ⟨_, rfl⟩, rfl⟩ | h)
      · exact ⟨by grind, size_insert (by grind)⟩
      · grind
    · intro ⟨_, _⟩
      by_cases mem : e ∈ t
      · exact .inl ⟨t \ single e, ⟨by grind, by have := size_erase mem; omega⟩, by ext; grind⟩
      · exact .inr (by grind)

/-- The number of those subsets. -/
def binomial (n k : Nat) : Nat := (min k (n + 1)).fold (fun i _ count => count * (n - i) / (i + 1)) 1
