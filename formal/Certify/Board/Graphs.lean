import Certify.Theory.Family
/-! Paths and cycles, and why every property is kept by more edges and by symmetries. -/
namespace Certify
open Elements

theorem all_spec {n : Nat} {test} (all : n.all test) (v) (lt : v < n) : test v lt := by
  rw [Nat.all_eq_finRange_all] at all
  exact List.all_eq_true.mp all ⟨v, lt⟩ (List.mem_finRange _)

/-- A renaming of the numbers below n. It moves no other number. -/
structure Permutation (n : Nat) where
  (map inverse : Nat → Nat)
  inverse_map : ∀ v, inverse (map v) = v
  map_inverse : ∀ v, map (inverse v) = v
  map_lt : ∀ v, map v < n ↔ v < n

namespace Permutation
variable {n : Nat}

def identity : Permutation n := ⟨fun v => v, fun v => v, fun _ => rfl, fun _ => rfl, fun _ => .rfl⟩

def symm (π : Permutation n) : Permutation n :=
  ⟨π.inverse, π.map, π.map_inverse, π.inverse_map, fun v => by rw [← π.map_lt, π.map_inverse]⟩

theorem injective (π : Permutation n) : π.map.Injective := fun _ _ h => by
  simpa [π.inverse_map] using congrArg π.inverse h

/-- The one with these images, if there is one. -/
def ofArray (n : Nat) (images : Array Nat) : Option (Permutation n) :=
  let sources : Array Nat := n.fold (fun v _ (sources : Array Nat) => sources.setIfInBounds (images.getD v v) v) (.replicate n 0)
  if h : images.size = n ∧ sources.size = n ∧ n.all fun v _ => images.getD v v < n ∧
      sources.getD (images.getD v v) (images.getD v v) = v ∧ images.getD (sources.getD v v) (sources.getD v v) = v then
    have undone := fun v (lt : v < n) => of_decide_eq_true (all_spec h.2.2 v lt)
    have fixed : ∀ v, ¬v < n → images.getD v v = v ∧ sources.getD v v = v := fun v large => by
      simp [Array.getD, h.1, h.2.1, large]
    some ⟨fun v => images.getD v v, fun v => sources.getD v v, fun v => by have := undone v; have := fixed v; grind only,
      fun v => by have := undone v; have := fixed v; grind only, fun v => by have := undone v; have := fixed v; grind only⟩
  else none

end Permutation

/-- The least equivalence that includes a relation. -/
inductive Linked (R : Nat → Nat → Prop) : Nat → Nat → Prop
  | refl (v) : Linked R v v
  | step {u v} : R u v → Linked R u v
  | symm {u v} : Linked R u v → Linked R v u
  | trans {u v w} : Linked R u v → Linked R v w → Linked R u w

theorem Linked.mono {R R' u v} (h : Linked R u v) (each : ∀ a b, R a b → Linked R' a b) : Linked R' u v := by
  induction h with
  | refl => exact .refl _
  | step h => exact each _ _ h
  | symm _ ih => exact ih.symm
  | trans _ _ one other => exact one.trans other

theorem Linked.same {α} {R u v} (h : Linked R u v) (value : Nat → α) (each : ∀ a b, R a b → value a = value b) :
    value u = value v := by induction h <;> grind

namespace Graph
variable {G : Graph} {S T C P : Elements} {u v w e : Nat} {vs : List Nat}

/-- Every edge has its ends among the vertices. -/
abbrev IsValid (G : Graph) : Prop := ∀ edge ∈ G.edges.toList, edge.1 < G.order ∧ edge.2 < G.order

theorem IsValid.ends (valid : G.IsValid) (h : G.edges[e]? = some (u, v)) : u < G.order ∧ v < G.order :=
  valid _ (Array.mem_toList_iff.mpr (Array.mem_of_getElem? h))

theorem Joins.symm (h : G.Joins e u v) : G.Joins e v u := Or.symm h
theorem Joins.lt (h : G.Joins e u v) : e < G.edges.size := by unfold Joins at h; grind

/-- The two vertices are in one component of S. -/
def Together (G : Graph) (S : Elements) : Nat → Nat → Prop :=
  Linked fun u v => ∃ e ∈ S, G.edges[e]? = some (u, v)

theorem Joins.together (h : G.Joins e u v) (mem : e ∈ S) : G.Together S u v :=
  h.elim (.step ⟨e, mem, ·⟩) fun h => .symm (.step ⟨e, mem, h⟩)

theorem Together.mono (h : G.Together S u v) (_ : S ⊆ T) : G.Together T u v :=
  Linked.mono h fun _ _ ⟨e, _, h⟩ => .step ⟨e, by grind, h⟩

theorem Path.together (h : G.Path u v vs P) : G.Together P u v := by
  induction h with
  | stay => exact .refl _
  | step joins _ _ ih => exact .trans (joins.together (by simp)) (ih.mono (by grind))

theorem Path.suffix (h : G.Path u v vs P) (mem : w ∈ vs) : ∃ vs' P', G.Path w v vs' P' ∧ P' ⊆ P := by
  induction h with
  | stay v => rw [List.mem_singleton.mp mem]; exact ⟨_, _, .stay v, subset_refl⟩
  | step joins path new ih =>
    obtain rfl | mem := List.mem_cons.mp mem
    · exact ⟨_, _, .step joins path new, subset_refl⟩
    · obtain ⟨_, _, path, _⟩ := ih mem
      exact ⟨_, _, path, by grind⟩

theorem together_iff : G.Together S u v ↔ ∃ vs P, G.Path u v vs P ∧ P ⊆ S := by
  refine ⟨fun h => ?_, fun ⟨_, _, path, within⟩ => path.together.mono within⟩
  have extend : ∀ {e a b}, e ∈ S → G.Joins e a b → (∃ vs P, G.Path b v vs P ∧ P ⊆ S) → ∃ vs P, G.Path a v vs P ∧ P ⊆ S := by
    intro e a b _ joins ⟨vs, P, path, _⟩
    by_cases mem : a ∈ vs
    · obtain ⟨_, _, path, _⟩ := path.suffix mem
      exact ⟨_, _, path, by grind⟩
    · exact ⟨_, _, .step joins path mem, by grind⟩
  exact (Linked.same h (fun a => ∃ vs P, G.Path a v vs P ∧ P ⊆ S) fun _ _ ⟨_, mem, h⟩ =>
    propext ⟨extend mem (.inr h), extend mem (.inl h)⟩).mpr ⟨_, _, .stay v, empty_subset⟩

/-- The ends of the edge are in one component of S. -/
def Closes (G : Graph) (S : Elements) (e : Nat) : Prop := ∃ u v, G.Joins e u v ∧ G.Together S u v

theorem Closes.mono (h : G.Closes S e) (within : S ⊆ T) : G.Closes T e :=
  h.imp fun _ => .imp fun _ => .imp_right (·.mono within)

theorem Closes.together (h : G.Closes S e) (joins : G.Joins e u v) : G.Together S u v := by
  obtain ⟨a, b, joins', together⟩ := h
  have := Linked.symm together
  unfold Joins Together at *; grind

theorem Closes.without (h : G.Closes S e) (together : G.Together (S ∪ single e) u v) : G.Together S u v :=
  Linked.mono together fun _ _ ⟨d, mem, ends⟩ => (mem_union.mp mem).elim (.step ⟨d, ·, ends⟩)
    fun same => h.together (.inl (mem_single.mp same ▸ ends))

theorem Path.ends (h : G.Path u v vs P) : u ∈ vs ∧ ∀ e ∈ P, ∀ a b, G.Joins e a b → a ∈ vs := by
  induction h with
  | stay => simp
  | step joins _ _ ih => unfold Joins at *; grind

/-- An edge of a path splits it in two. -/
theorem Path.split (h : G.Path u v vs P) (mem : e ∈ P) :
    ∃ a b, G.Joins e a b ∧ G.Together (P \ single e) u a ∧ G.Together (P \ single e) b v := by
  induction h with
  | stay => simp at mem
  | @step d u v w vs P joins path new ih =>
    have fresh : d ∉ P := fun mem => new (path.ends.2 d mem _ _ joins)
    by_cases same : e = d
    · exact ⟨u, v, same ▸ joins, .refl _, path.together.mono (by grind)⟩
    obtain ⟨a, b, ends, before, after⟩ := ih (by grind)
    exact ⟨a, b, ends, .trans (joins.together (by grind)) (before.mono (by grind)), after.mono (by grind)⟩

theorem IsCycle.closes (h : G.IsCycle C) (mem : e ∈ C) : G.Closes (C \ single e) e := by
  obtain ⟨u, v, vs, P, d, path, joins, _, rfl⟩ := h
  by_cases same : e = d
  · exact ⟨u, v, same ▸ joins, path.together.mono (by grind)⟩
  obtain ⟨a, b, ends, before, after⟩ := path.split (e := e) (by grind)
  have sub : P \ single e ⊆ (P ∪ single d) \ single e := by grind
  exact ⟨a, b, ends, .trans (.symm (before.mono sub)) (.trans (joins.together (by grind)) (.symm (after.mono sub)))⟩

theorem Closes.exists_cycle (h : G.Closes S e) (new : e ∉ S) : ∃ C, G.IsCycle C ∧ e ∈ C ∧ C ⊆ S ∪ single e := by
  obtain ⟨u, v, joins, together⟩ := h
  obtain ⟨vs, P, path, _⟩ := together_iff.mp together
  exact ⟨_, ⟨u, v, vs, P, e, path, joins, by grind, rfl⟩, by simp, by grind⟩

theorem IsCycle.not_within_empty (h : G.IsCycle C) : ¬C ⊆ ∅ := by
  obtain ⟨_, _, _, _, e, _, _, _, rfl⟩ := h; grind

theorem cycle_insert (new : e ∉ S) : G.Has (S ∪ single e) .cycle ↔ G.Has S .cycle ∨ G.Closes S e := by
  constructor
  · intro ⟨C, cycle, _⟩
    by_cases mem : e ∈ C
    · exact .inr ((cycle.closes mem).mono (by grind))
    · exact .inl ⟨C, cycle, by grind⟩
  · rintro (⟨C, cycle, _⟩ | closes)
    · exact ⟨C, cycle, by grind⟩
    · exact (closes.exists_cycle new).imp fun _ h => ⟨h.1, h.2.2⟩

theorem twoCycles_insert (new : e ∉ S) :
    G.Has (S ∪ single e) .twoCycles ↔ G.Has S .twoCycles ∨ G.Has S .cycle ∧ G.Closes S e := by
  -- Two cycles through e give one without it: an edge that only C has is closed by way of D.
  have third : ∀ {C D d}, G.IsCycle C → G.IsCycle D → C ⊆ S ∪ single e → D ⊆ S ∪ single e → e ∈ D → d ∈ C → d ∉ D →
      G.Has S .cycle := by
    intro C D d one other _ _ mem own only
    obtain ⟨u, v, joins, together⟩ := one.closes own
    have detour : G.Closes (S \ single d) e := (other.closes mem).mono (by grind)
    obtain ⟨E, cycle, _, _⟩ := Closes.exists_cycle ⟨u, v, joins, detour.without (together.mono (by grind))⟩ (by simp)
    exact ⟨E, cycle, by grind⟩
  constructor
  · intro ⟨C, D, different, one, other, sub, sub'⟩
    obtain ⟨d, only⟩ : ∃ d, ¬(d ∈ C ↔ d ∈ D) := by simpa [Elements.ext_iff] using different
    by_cases mem : e ∈ C <;> by_cases mem' : e ∈ D
    · refine .inr ⟨?_, (one.closes mem).mono (by clear third; grind)⟩
      by_cases own : d ∈ C
      · exact third one other sub sub' mem' own (by simpa [own] using only)
      · exact third other one sub' sub mem (by simpa [own] using only) own
    all_goals clear third
    · exact .inr ⟨⟨D, other, by grind⟩, (one.closes mem).mono (by grind)⟩
    · exact .inr ⟨⟨C, one, by grind⟩, (other.closes mem').mono (by grind)⟩
    · exact .inl ⟨C, D, different, one, other, by grind, by grind⟩
  · clear third
    rintro (⟨C, D, different, one, other, _, _⟩ | ⟨⟨C, one, _⟩, closes⟩)
    · exact ⟨C, D, different, one, other, by grind, by grind⟩
    · obtain ⟨D, other, _, sub⟩ := closes.exists_cycle new
      exact ⟨C, D, by grind, one, other, by grind, sub⟩

/-- A renaming of the vertices and edges that takes the edges of S to edges of T keeps every property. -/
theorem Has.map {property} (h : G.Has S property) (π : Permutation G.order) {ρ : Nat → Nat} (inj : ρ.Injective)
    (maps : ∀ e ∈ S, ∀ u v, G.Joins e u v → ρ e ∈ T ∧ G.Joins (ρ e) (π.map u) (π.map v)) : G.Has T property := by
  have paths : ∀ {u v vs P}, G.Path u v vs P → P ⊆ S →
      G.Path (π.map u) (π.map v) (vs.map π.map) (P.image ρ) ∧ P.image ρ ⊆ T := by
    intro u v vs P path within
    induction path with
    | stay => simpa using Path.stay _
    | @step e _ _ _ _ _ joins _ new ih =>
      obtain ⟨path, _⟩ := ih (by clear maps ih; grind)
      obtain ⟨_, joins⟩ := maps e (by clear maps ih; grind) _ _ joins
      rw [image_union, image_single]
      exact ⟨.step joins path (by simpa [π.injective.eq_iff]), by clear maps ih; grind⟩
  have cycles : ∀ {C}, G.IsCycle C → C ⊆ S → G.IsCycle (C.image ρ) ∧ C.image ρ ⊆ T := by
    rintro _ ⟨u, v, vs, P, e, path, joins, new, rfl⟩ within
    obtain ⟨path, _⟩ := paths path (by clear maps paths; grind)
    obtain ⟨_, joins⟩ := maps e (by clear maps paths; grind) _ _ joins
    rw [image_union, image_single]
    exact ⟨⟨_, _, _, _, _, path, joins, by rwa [apply_mem_image inj], rfl⟩, by clear maps paths; grind⟩
  have adjacent : ∀ {u v}, G.Adjacent S u v → G.Adjacent T (π.map u) (π.map v) :=
    fun ⟨e, mem, joins⟩ => ⟨ρ e, maps e mem _ _ joins⟩
  induction property with
  | cycle => exact h.elim fun _ h => ⟨_, cycles h.1 h.2⟩
  | twoCycles =>
    obtain ⟨C, D, different, one, other, sub, sub'⟩ := h
    refine ⟨_, _, mt (fun same => ?_) different, (cycles one sub).1, (cycles other sub').1, (cycles one sub).2, (cycles other sub').2⟩
    ext e; rw [← apply_mem_image inj, same, apply_mem_image inj]
  | connected =>
    intro u lt v lt'
    obtain ⟨_, _, path, within⟩ := h _ ((π.symm.map_lt u).mpr lt) _ ((π.symm.map_lt v).mpr lt')
    have := paths path within
    simp only [Permutation.symm, π.map_inverse] at this
    exact ⟨_, _, this⟩
  | nonColourable k => exact fun ⟨colour, proper⟩ => h ⟨colour ∘ π.map, fun _ _ h => proper _ _ (adjacent h)⟩
  | subgraph H =>
    obtain ⟨room, place, injective, edges⟩ := h
    exact ⟨room, π.map ∘ place, π.injective.comp injective, fun edge mem => adjacent (edges edge mem)⟩
  | either _ _ one other => exact Or.imp one other h

theorem Has.mono {property} (h : G.Has S property) (more : ∀ e ∈ S, e < G.edges.size → e ∈ T) : G.Has T property :=
  h.map .identity (ρ := fun e => e) (fun _ _ => id) fun e mem _ _ joins => ⟨more e mem joins.lt, joins⟩

def family (G : Graph) (property : Property) : Family :=
  ⟨(G.Has · property), fun h _ => h.mono (by grind)⟩

end Graph

def Board.family (board : Board) (side : Side) : Family := ⟨(board.Includes side ·), fun {s t} h _ => by
  cases board with
  | edges G property => exact (G.family property).mono h ‹_›
  | several => exact Nat.le_trans h (List.countP_mono_left fun u _ _ => by grind)
  | sets _ _ _ whole =>
    exact h.imp fun u => .imp_right (Nat.le_trans · (Nat.mul_le_mul_left whole (size_mono (by grind))))⟩
