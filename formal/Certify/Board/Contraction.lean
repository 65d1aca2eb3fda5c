import Certify.Board.Oracle
/-!
# Contraction

Whether an edge closes a cycle, or joins two components, depends only on the components at its ends. So for cycles and for
connectivity, two positions with the same multigraph of free edges between their components are the same game.
-/
namespace Certify
open Elements Family

/-- Some renaming takes the one set of free elements to the other, and leaves the same to be completed. -/
def Matches (f : Family) (own free own' free' : Elements) : Prop :=
  ∃ ρ : Nat → Nat, ρ.Injective ∧ free.image ρ = free' ∧ ∀ s, s ⊆ free → ((f.gain own').renamed ρ s ↔ f.gain own s)

abbrev MatchTest (f : Family) := (own free own' free' : Elements) → Option (Proof (Matches f own free own' free'))

namespace Graph
variable {G : Graph} {A B F s : Elements} {name name' ρ : Nat → Nat} {e u v : Nat}

/-- Each component of A has a name of its own. -/
def Names (G : Graph) (A : Elements) (name : Nat → Nat) : Prop := ∀ u v, name u = name v ↔ G.Together A u v

/-- Two names in order. All loops are written alike. -/
@[inline] def unordered (a b : Nat) : Nat × Nat := if a = b then (0, 0) else (min a b, max a b)

/-- The components that an edge joins. -/
@[inline] def contracted (G : Graph) (name : Nat → Nat) (e : Nat) : Option (Nat × Nat) :=
  G.edges[e]?.map fun (u, v) => unordered (name u) (name v)

/-- The edges s lead from one component to another. -/
def Reaches (G : Graph) (name : Nat → Nat) (s : Elements) : Nat → Nat → Prop :=
  Linked fun a b => ∃ e ∈ s, G.contracted name e = some (a, b)

theorem linked_unordered {R a b} : Linked R (unordered a b).1 (unordered a b).2 ↔ Linked R a b := by
  have := Linked.refl (R := R) 0; have := Linked.refl (R := R) a
  have := @Linked.symm R a b; have := @Linked.symm R b a
  unfold unordered; grind

theorem Names.together_iff (names : G.Names A name) : G.Together (A ∪ s) u v ↔ G.Reaches name s (name u) (name v) := by
  have within : ∀ {u v}, name u = name v → G.Together (A ∪ s) u v := fun same => ((names ..).mp same).mono (by grind)
  constructor
  · intro together
    induction together with
    | refl => exact .refl _
    | symm _ ih => exact .symm ih
    | trans _ _ one other => exact .trans one other
    | step edge =>
      obtain ⟨e, mem, ends⟩ := edge
      obtain mem | mem := mem_union.mp mem
      · rw [(names ..).mpr (.step ⟨e, mem, ends⟩)]; exact .refl _
      · exact linked_unordered.mp (.step ⟨e, mem, by simp [contracted, ends]⟩)
  · intro reaches
    let Reached (a : Nat) := ∃ w, name w = a ∧ G.Together (A ∪ s) u w
    have across : ∀ {x y}, G.Together (A ∪ s) x y → Reached (name x) → Reached (name y) :=
      fun together ⟨_, same, reached⟩ => ⟨_, rfl, .trans reached (.trans (within same) together)⟩
    have same := Linked.same reaches Reached fun a b ⟨e, mem, ends⟩ => by
      obtain ⟨⟨x, y⟩, edge, ends⟩ := Option.map_eq_some_iff.mp ends
      have together : G.Together (A ∪ s) x y := .step ⟨e, by simp [mem], edge⟩
      have : Reached (name x) = Reached (name y) := propext ⟨across together, across (.symm together)⟩
      obtain rfl | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ : a = b ∨ a = name x ∧ b = name y ∨ a = name y ∧ b = name x := by
        simp only [unordered] at ends; split at ends <;> cases ends <;> omega
      · rfl
      · exact this
      · exact this.symm
    obtain ⟨_, same, reached⟩ := same.mp ⟨u, rfl, .refl _⟩
    exact .trans reached (within same)

theorem Names.closes_iff (names : G.Names A name) :
    G.Closes (A ∪ s) e ↔ ∃ ends, G.contracted name e = some ends ∧ G.Reaches name s ends.1 ends.2 := by
  constructor
  · intro closes
    have edge := Array.getElem?_eq_getElem (closes.elim fun _ h => h.elim fun _ h => h.1.lt)
    exact ⟨_, by rw [contracted, edge]; rfl, linked_unordered.mpr (names.together_iff.mp (closes.together (.inl edge)))⟩
  · intro ⟨_, ends, reaches⟩
    obtain ⟨⟨x, y⟩, edge, rfl⟩ := Option.map_eq_some_iff.mp ends
    exact ⟨x, y, .inl edge, names.together_iff.mpr (linked_unordered.mp reaches)⟩

/-- The free edges F beside A go by ρ to edges beside B, each between components with the same names. -/
structure SameMultigraph (G : Graph) (A B F : Elements) (name name' ρ : Nat → Nat) : Prop where
  names : G.Names A name
  names' : G.Names B name'
  injective : ρ.Injective
  ends : ∀ e ∈ F, G.contracted name' (ρ e) = G.contracted name e
  new : ∀ e ∈ F, e ∉ A ∧ ρ e ∉ B

namespace SameMultigraph

theorem closes_iff (h : G.SameMultigraph A B F name name' ρ) (within : s ⊆ F) (mem : e ∈ F) :
    G.Closes (B ∪ s.image ρ) (ρ e) ↔ G.Closes (A ∪ s) e := by
  have : G.Reaches name' (s.image ρ) = G.Reaches name s := by
    unfold Reaches; congr; ext a b
    exact ⟨fun ⟨_, mem, ends⟩ => (mem_image.mp mem).elim fun d ⟨mem, same⟩ => ⟨d, mem, h.ends d (subset_iff.mp within d mem) ▸ same ▸ ends⟩,
      fun ⟨d, mem, ends⟩ => ⟨ρ d, mem_image.mpr ⟨d, mem, rfl⟩, h.ends d (subset_iff.mp within d mem) ▸ ends⟩⟩
  rw [h.names.closes_iff, h.names'.closes_iff, h.ends e mem, this]

/-- What holds of A and B, and is kept by adding two edges that close a cycle alike, holds to the end. -/
theorem by_edges (h : G.SameMultigraph A B F name name' ρ) (Alike : Elements → Elements → Prop) (start : Alike A B)
    (step : ∀ {S T e}, e ∈ F → e ∉ S → ρ e ∉ T → (G.Closes T (ρ e) ↔ G.Closes S e) → Alike S T → Alike (S ∪ single e) (T ∪ single (ρ e)))
    (within : s ⊆ F) : Alike (A ∪ s) (B ∪ s.image ρ) := by
  induction s using insert_induction with
  | empty => simpa
  | insert s e new ih =>
    obtain ⟨within, mem⟩ : s ⊆ F ∧ e ∈ F := by clear ih step h; grind
    have assoc : ∀ S T U : Elements, S ∪ (T ∪ U) = S ∪ T ∪ U := fun _ _ _ => by ext; simp [or_assoc]
    rw [image_union, image_single, assoc, assoc]
    exact step mem (by simp [new, (h.new e mem).1]) (by rw [mem_union, apply_mem_image h.injective]; simp [new, (h.new e mem).2])
      (h.closes_iff within mem) (ih within)

theorem cycles (h : G.SameMultigraph A B F name name' ρ) {rank} (one : G.HasRank A rank) (other : G.HasRank B rank) (within : s ⊆ F) :
    (G.Has (B ∪ s.image ρ) .cycle ↔ G.Has (A ∪ s) .cycle) ∧ (G.Has (B ∪ s.image ρ) .twoCycles ↔ G.Has (A ∪ s) .twoCycles) :=
  h.by_edges (fun S T => (G.Has T .cycle ↔ G.Has S .cycle) ∧ (G.Has T .twoCycles ↔ G.Has S .twoCycles))
    ⟨other.1.trans one.1.symm, other.2.trans one.2.symm⟩
    (fun _ new new' closes alike => by
      rw [cycle_insert new, cycle_insert new', twoCycles_insert new, twoCycles_insert new', closes, alike.1, alike.2]; simp) within

theorem parts (h : G.SameMultigraph A B F name name' ρ) (valid : G.IsValid) (same : G.parts B = G.parts A) (within : s ⊆ F) :
    G.parts (B ∪ s.image ρ) = G.parts (A ∪ s) :=
  h.by_edges (fun S T => G.parts T = G.parts S) same (fun {S T e} mem _ _ closes alike => by
    have exists_alike : ρ e < G.edges.size ↔ e < G.edges.size := by simpa [contracted] using congrArg (·.isSome = true) (h.ends e mem)
    have := parts_insert valid S e; have := parts_insert valid T (ρ e)
    clear h; grind) within

end SameMultigraph

/-- A guess at ρ, which pairs edges with equal keys. The edges of each key wait in a chain. -/
@[inline] def pairUp (size keys : Nat) (key key' : Nat → Nat) : Array Nat := Id.run do
  let mut first := Array.replicate keys 0
  let mut next := Array.emptyWithCapacity size
  for e in [0:size] do
    let place := key' e
    next := next.push (first.getD place 0)
    first := first.setIfInBounds place e
  let mut images := Array.emptyWithCapacity size
  for e in [0:size] do
    let place := key e
    let image := first.getD place 0
    first := first.setIfInBounds place (next.getD image 0)
    images := images.push image
  images

/-- A number for the components that a free edge joins, and 0 for any other edge. -/
@[inline] def key (G : Graph) (name : Nat → Nat) (free : Elements) (e : Nat) : Nat :=
  if e ∈ free then (G.contracted name e).elim 0 fun (a, b) => 1 + a * G.order + b else 0

/-- Each component is named after its least vertex, and those of the first position are renamed by π. -/
def sameMultigraph (G : Graph) (valid : G.IsValid) (π : Permutation G.order) (A F B F' : Elements) :
    Option (Proof (∃ name name' ρ, G.SameMultigraph A B F name name' ρ ∧ F.image ρ = F')) := do
  let labels := G.labels A
  let labels' := G.labels B
  let name v := π.map (labels.of v)
  let ρ ← Permutation.ofArray G.edges.size (pairUp G.edges.size (1 + G.order * G.order) (G.key name F) (G.key labels'.of F'))
  if h : F.image ρ.map = F' ∧ F ∩ A = ∅ ∧ F' ∩ B = ∅ ∧ ∀ e ∈ F.toList, G.contracted labels'.of (ρ.map e) = G.contracted name e then
    some ⟨_, _, _, ⟨fun _ _ => π.injective.eq_iff.trans (labelled valid A).same_iff, fun _ _ => (labelled valid B).same_iff, ρ.injective,
      fun e mem => h.2.2.2 e (mem_toList.mpr mem), fun e mem =>
        ⟨fun own => eq_empty.mp h.2.1 e (mem_inter.mpr ⟨mem, own⟩),
         fun own => eq_empty.mp h.2.2.1 _ (mem_inter.mpr ⟨h.1 ▸ mem_image.mpr ⟨e, mem, rfl⟩, own⟩)⟩⟩, h.1⟩
  else none

/-- The test for a property that equal multigraphs share, once A and B are as far on the way to it. -/
def matchTest (G : Graph) (valid : G.IsValid) (property : Property) (progress : Elements → Nat)
    (keeps : ∀ {A B F name name' ρ s}, G.SameMultigraph A B F name name' ρ → progress B = progress A → s ⊆ F →
      (G.Has (B ∪ s.image ρ) property ↔ G.Has (A ∪ s) property))
    (π : Permutation G.order) : MatchTest (G.family property) := fun A F B F' => do
  let ⟨found⟩ ← G.sameMultigraph valid π A F B F'
  if same : progress B = progress A then
    some ⟨by
      obtain ⟨_, _, ρ, h, onto⟩ := found
      exact ⟨ρ, h.injective, onto, fun s within => ((G.family property).congr (by simp [or_comm])).trans
        ((keeps h same within).trans ((G.family property).congr (by simp [or_comm])))⟩⟩
  else none

def contractionTest (G : Graph) (valid : G.IsValid) :
    (property : Property) → Option (Permutation G.order → MatchTest (G.family property))
  | .cycle => some <| G.matchTest valid _ (fun S => (G.scan S.toList).2) fun h same within =>
    (h.cycles (G.scan_spec valid _).2 (same ▸ (G.scan_spec valid _).2) within).1
  | .twoCycles => some <| G.matchTest valid _ (fun S => (G.scan S.toList).2) fun h same within =>
    (h.cycles (G.scan_spec valid _).2 (same ▸ (G.scan_spec valid _).2) within).2
  | .connected => some <| G.matchTest valid _ G.parts fun h same within => by
    rw [connected_iff valid, connected_iff valid, h.parts valid same within]
  | _ => none

end Graph
