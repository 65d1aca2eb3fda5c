import Certify.Board.Graphs
/-! Components, found by giving each vertex the least one in its component as a label. -/
namespace Certify
open Elements

abbrev Labels := Array Nat

@[inline] def Labels.of (labels : Labels) (v : Nat) : Nat := labels.getD v v

def Labels.join (labels : Labels) (a b : Nat) : Labels :=
  let x := labels.of a
  let y := labels.of b
  if x = y then labels else
    let (kept, gone) := (min x y, max x y)
    labels.map fun label => if label = gone then kept else label

structure Labels.Describe (labels : Labels) (n : Nat) (R : Nat → Nat → Prop) : Prop where
  size : labels.size = n
  le : ∀ v, labels.of v ≤ v
  linked : ∀ v, Linked R v (labels.of v)
  step : ∀ u v, R u v → labels.of u = labels.of v

namespace Labels.Describe
variable {labels : Labels} {n a b u v : Nat} {R R' : Nat → Nat → Prop}

theorem same_iff (h : labels.Describe n R) : labels.of u = labels.of v ↔ Linked R u v :=
  ⟨fun same => (h.linked u).trans (same ▸ (h.linked v).symm), (·.same _ h.step)⟩

theorem start (none : ∀ u v, ¬R u v) : Describe (Array.range n) n R := by
  have : ∀ v, Labels.of (Array.range n) v = v := fun v => by simp [Labels.of]; grind
  exact ⟨by simp, by simp [this], fun v => by rw [this]; exact .refl v, by simp [none]⟩

theorem of_join (h : labels.Describe n R) (_ : a < n) (_ : b < n) (v) : (labels.join a b).of v =
    if labels.of v = max (labels.of a) (labels.of b) then min (labels.of a) (labels.of b) else labels.of v := by
  have := h.le a; have := h.le b; have := h.size
  simp only [Labels.join]
  generalize labels.of a = x at *; generalize labels.of b = y at *
  simp only [Labels.of, Array.getD_eq_getD_getElem?]; grind

theorem join (h : labels.Describe n R) (lt : a < n) (lt' : b < n) (more : ∀ u v, R' u v ↔ R u v ∨ u = a ∧ v = b) :
    (labels.join a b).Describe n R' := by
  have linked := fun v => (h.linked v).mono (R' := R') fun _ _ h => .step ((more ..).mpr (.inl h))
  have ends : Linked R' (labels.of a) (labels.of b) :=
    (linked a).symm.trans (.trans (.step ((more ..).mpr (.inr ⟨rfl, rfl⟩))) (linked b))
  refine ⟨by simp only [Labels.join]; split <;> simp [h.size], fun v => ?_, fun v => ?_, fun u v related => ?_⟩ <;>
    simp only [h.of_join lt lt']
  · have := h.le v; split <;> omega
  · refine (linked v).trans ?_
    have := ends.symm; have := Linked.refl (R := R') (labels.of v)
    clear linked more; grind
  · obtain related | ⟨rfl, rfl⟩ := (more ..).mp related
    · rw [h.step _ _ related]
    · clear linked more ends; grind

theorem unique {labels' : Labels} (h : labels.Describe n R) (h' : labels'.Describe n R) (v) : labels.of v = labels'.of v := by
  have := h.same_iff.mpr (h'.linked v)
  have := h'.same_iff.mpr (h.linked v)
  have := h.le (labels'.of v); have := h'.le (labels.of v); omega

end Labels.Describe

def Labels.ofPairs (n : Nat) : List (Nat × Nat) → Labels
  | [] => Array.range n
  | (a, b) :: pairs => (ofPairs n pairs).join a b

theorem Labels.ofPairs_describe {n pairs} (valid : ∀ pair ∈ pairs, pair.1 < n ∧ pair.2 < n) :
    (ofPairs n pairs).Describe n fun u v => (u, v) ∈ pairs := by
  induction pairs with
  | nil => exact .start (by simp)
  | cons pair _ ih =>
    exact (ih fun _ mem => valid _ (.tail _ mem)).join (valid _ (.head _)).1 (valid _ (.head _)).2 (by grind)

namespace Graph
variable {G : Graph} {S T : Elements} {e u v : Nat}

def pairs (G : Graph) (S : Elements) : List (Nat × Nat) := S.toList.filterMap (G.edges[·]?)

theorem mem_pairs {pair} : pair ∈ G.pairs S ↔ ∃ e ∈ S, G.edges[e]? = some pair := by simp [pairs]

theorem adjacent_iff : G.Adjacent S u v ↔ (u, v) ∈ G.pairs S ∨ (v, u) ∈ G.pairs S := by
  simp only [mem_pairs, Adjacent, Joins]; grind

theorem IsValid.pairs (valid : G.IsValid) : ∀ pair ∈ G.pairs S, pair.1 < G.order ∧ pair.2 < G.order :=
  fun _ mem => (mem_pairs.mp mem).elim fun _ h => valid.ends h.2

abbrev Labelled (G : Graph) (S : Elements) (labels : Labels) : Prop :=
  labels.Describe G.order fun u v => ∃ e ∈ S, G.edges[e]? = some (u, v)

def labels (G : Graph) (S : Elements) : Labels := .ofPairs G.order (G.pairs S)

theorem labelled (valid : G.IsValid) (S) : G.Labelled S (G.labels S) := by
  simpa only [mem_pairs, Labelled, labels] using Labels.ofPairs_describe (valid.pairs (S := S))

def closes (G : Graph) (labels : Labels) (e : Nat) : Bool := G.edges[e]?.any fun (u, v) => labels.of u = labels.of v

theorem closes_iff {labels} (h : G.Labelled S labels) : G.closes labels e ↔ G.Closes S e := by
  simp only [closes, Option.any_eq_true, decide_eq_true_eq, h.same_iff]
  exact ⟨fun ⟨(u, v), ends, h⟩ => ⟨u, v, .inl ends, h⟩,
    fun ⟨u, v, joins, h⟩ => joins.elim (⟨_, ·, h⟩) (⟨_, ·, .symm h⟩)⟩

def addEdge (G : Graph) (labels : Labels) (e : Nat) : Labels := match G.edges[e]? with
  | some (u, v) => labels.join u v
  | none => labels

theorem addEdge_labelled {labels} (valid : G.IsValid) (h : G.Labelled S labels) :
    G.Labelled (S ∪ single e) (G.addEdge labels e) := by
  unfold addEdge; split <;> rename_i ends
  · exact h.join (valid.ends ends).1 (valid.ends ends).2 (by grind)
  · have same : ∀ u v, (∃ d ∈ S ∪ single e, G.edges[d]? = some (u, v)) ↔ ∃ d ∈ S, G.edges[d]? = some (u, v) := by grind
    simpa only [Labelled, same] using h

/-! ## Cycles -/

/-- The components of some edges, and how many of the edges close a cycle. -/
def scan (G : Graph) : List Nat → Labels × Nat
  | [] => (Array.range G.order, 0)
  | e :: edges =>
    let (labels, rank) := G.scan edges
    if G.closes labels e then (G.addEdge labels e, rank + 1) else (G.addEdge labels e, rank)

/-- What a cycle rank says. -/
def HasRank (G : Graph) (S : Elements) (rank : Nat) : Prop :=
  (G.Has S .cycle ↔ 1 ≤ rank) ∧ (G.Has S .twoCycles ↔ 2 ≤ rank)

theorem HasRank.insert {rank labels} (h : G.HasRank S rank) (labelled : G.Labelled S labels) :
    G.HasRank (S ∪ single e) (if G.closes labels e ∧ e ∉ S then rank + 1 else rank) := by
  by_cases new : e ∈ S
  · rw [show S ∪ single e = S by ext; grind]; simpa [new]
  · simp only [HasRank, cycle_insert new, twoCycles_insert new, h.1, h.2, ← closes_iff labelled]; grind

theorem scan_spec (valid : G.IsValid) (S : Elements) :
    G.Labelled S (G.scan S.toList).1 ∧ G.HasRank S (G.scan S.toList).2 := by
  suffices ∀ edges : List Nat, edges.Nodup → G.Labelled (ofList edges) (G.scan edges).1 ∧ G.HasRank (ofList edges) (G.scan edges).2 by
    simpa only [show ofList S.toList = S by ext; simp] using this _ (@nodup_toList S)
  intro edges nodup
  induction edges with
  | nil =>
    exact ⟨.start (by simp), iff_of_false (fun ⟨_, cycle, h⟩ => cycle.not_within_empty h) (by simp [scan]),
      iff_of_false (fun ⟨_, _, _, cycle, _, h, _⟩ => cycle.not_within_empty h) (by simp [scan])⟩
  | cons e edges ih =>
    obtain ⟨new, nodup⟩ := List.nodup_cons.mp nodup
    obtain ⟨labelled, rank⟩ := ih nodup
    have rank := rank.insert (e := e) labelled
    have labelled := addEdge_labelled (e := e) valid labelled
    rw [show ofList (e :: edges) = ofList edges ∪ single e by ext; simp [or_comm]]
    simp only [scan]; split <;> exact ⟨labelled, by simpa [*] using rank⟩

/-! ## The number of components -/

def parts (G : Graph) (S : Elements) : Nat :=
  let labels := G.labels S
  (List.range G.order).countP fun v => labels.of v = v

theorem parts_eq {labels} (valid : G.IsValid) (h : G.Labelled S labels) :
    G.parts S = ((below G.order).filter fun v => labels.of v = v).size := by
  rw [size_eq_count (n := G.order) (by simp +contextual)]
  exact List.countP_congr (by simp +contextual [(labelled valid S).unique h])

theorem connected_iff (valid : G.IsValid) : G.Has S .connected ↔ G.parts S ≤ 1 := by
  have h := labelled valid S
  have least : ∀ v, (G.labels S).of ((G.labels S).of v) = (G.labels S).of v := fun v => (h.same_iff.mpr (h.linked v)).symm
  have le := h.le
  simp only [Has, ← together_iff, Together, ← h.same_iff, parts_eq valid h]
  generalize (G.labels S).of = label at *
  constructor
  · intro same
    simpa using size_mono (t := single 0) (s := (below G.order).filter fun v => label v = v)
      (subset_iff.mpr fun v _ => by have := same v (by grind) 0 (by grind); have := le 0; simp at *; omega)
  · intro one u _ v _
    have := le u; have := le v
    have := eq_of_size_le (s := single (label u)) (t := (below G.order).filter fun v => label v = v) (by simp [least]; omega) (by simpa using one)
    have : label v ∈ single (label u) := by rw [this]; simp [least]; omega
    exact (mem_single.mp this).symm

theorem parts_insert (valid : G.IsValid) (S e) :
    (G.Closes S e ∨ G.edges.size ≤ e → G.parts (S ∪ single e) = G.parts S) ∧
    (¬G.Closes S e → e < G.edges.size → G.parts (S ∪ single e) + 1 = G.parts S) := by
  have h := labelled valid S
  rw [parts_eq valid h, parts_eq valid (addEdge_labelled valid h), ← closes_iff h]
  generalize G.labels S = labels at h
  unfold addEdge closes
  split <;> rename_i ends
  · rename_i a b
    have ⟨lt, lt'⟩ := valid.ends ends
    have : e < G.edges.size := Joins.lt (.inl ends)
    simp only [ends, Option.any_some, decide_eq_true_eq]
    refine ⟨fun same => by simp [Labels.join, same.resolve_right (by omega)], fun different _ => ?_⟩
    have := h.le a; have := h.le b
    have least : labels.of (max (labels.of a) (labels.of b)) = max (labels.of a) (labels.of b) := by
      rw [Nat.max_def]; split <;> exact (h.same_iff.mpr (h.linked _)).symm
    have least' : labels.of (min (labels.of a) (labels.of b)) = min (labels.of a) (labels.of b) := by
      rw [Nat.min_def]; split <;> exact (h.same_iff.mpr (h.linked _)).symm
    rw [size_erase (s := (below G.order).filter fun v => labels.of v = v) (e := max (labels.of a) (labels.of b))
      (by simp [least]; omega)]
    congr 2; ext v; simp only [mem_filter, mem_sdiff, mem_single, h.of_join lt lt', decide_eq_true_eq]
    have : min (labels.of a) (labels.of b) ≠ max (labels.of a) (labels.of b) := by omega
    generalize min (labels.of a) (labels.of b) = kept at *; generalize max (labels.of a) (labels.of b) = gone at *
    grind only
  · exact ⟨fun _ => rfl, fun _ _ => by simp_all⟩

theorem parts_insert_bounds (valid : G.IsValid) (S e) :
    G.parts (S ∪ single e) ≤ G.parts S ∧ G.parts S ≤ G.parts (S ∪ single e) + 1 := by
  have := parts_insert valid S e; grind

theorem parts_union (valid : G.IsValid) (S T) : G.parts (S ∪ T) ≤ G.parts S ∧ G.parts S ≤ G.parts (S ∪ T) + T.size := by
  induction T using insert_induction with
  | empty => simp
  | insert T e new ih =>
    have := parts_insert_bounds valid (S ∪ T) e
    rw [size_insert new, show S ∪ (T ∪ single e) = S ∪ T ∪ single e by ext; grind]; omega

theorem parts_mono (valid : G.IsValid) (_ : S ⊆ T) : G.parts T ≤ G.parts S := by
  simpa only [show S ∪ T = T by ext; grind] using (parts_union valid S T).1

/-- A connected graph has an edge between two components of any graph that is not. -/
theorem exists_join (valid : G.IsValid) (connected : G.parts T ≤ 1) (apart : 1 < G.parts S) :
    ∃ e ∈ T, e < G.edges.size ∧ ¬G.Closes S e := by
  refine Classical.byContradiction fun none => Nat.not_le.mpr apart ((connected_iff valid).mp fun u lt v lt' => ?_)
  refine together_iff.mp (Linked.mono (together_iff.mpr ((connected_iff valid).mpr connected u lt v lt')) ?_)
  exact fun a b ⟨e, mem, ends⟩ =>
    Closes.together (Classical.not_not.mp fun h => none ⟨e, mem, Joins.lt (.inl ends), h⟩) (.inl ends)

end Graph
