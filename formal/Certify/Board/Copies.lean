import Certify.Board.Graphs
/-! The copies of a fixed graph, found by placing one edge after another. -/
namespace Certify.Graph
open Elements Family

/-- An edge of the board, in one of its two directions. -/
structure Arc where
  (edge tail head : Nat)

def arcs (G : Graph) (S : Elements) : List Arc := S.toList.flatMap fun e => match G.edges[e]? with
  | some (u, v) => [⟨e, u, v⟩, ⟨e, v, u⟩]
  | none => []

theorem mem_arcs {G : Graph} {S} {arc : Arc} : arc ∈ G.arcs S ↔ arc.edge ∈ S ∧ G.Joins arc.edge arc.tail arc.head := by
  simp only [arcs, List.mem_flatMap, mem_toList, Joins]
  cases arc
  exact ⟨by grind, fun h => ⟨_, h.1, by grind⟩⟩

/-- Vertices of the pattern, each with its place on the board. -/
abbrev Placed := List (Nat × Nat)

def suits (placed : Placed) (a u : Nat) : Bool := placed.all fun pair => (pair.1 == a) == (pair.2 == u)

/-- The places once an edge of the pattern is laid on an arc, if it can be. -/
@[inline] def lay (placed : Placed) (edge : Nat × Nat) (arc : Arc) : Option Placed :=
  if suits placed edge.1 arc.tail && suits ((edge.1, arc.tail) :: placed) edge.2 arc.head
  then some ((edge.2, arc.head) :: (edge.1, arc.tail) :: placed) else none

def copiesFrom (arcs : List Arc) : List (Nat × Nat) → Placed → Elements → List Elements
  | [], _, used => [used]
  | edge :: later, placed, used => arcs.flatMap fun arc => match lay placed edge arc with
    | some placed => copiesFrom arcs later placed (used ∪ single arc.edge)
    | none => []

def hasCopyFrom (arcs : List Arc) : List (Nat × Nat) → Placed → Bool
  | [], _ => true
  | edge :: later, placed => arcs.any fun arc => (lay placed edge arc).any (hasCopyFrom arcs later)

/-- What is left of a budget after so many steps as listing the copies takes. -/
def budgetAfter (arcs : List Arc) : List (Nat × Nat) → Placed → Nat → Nat
  | _, _, 0 => 0
  | [], _, budget + 1 => budget
  | edge :: later, placed, budget + 1 => arcs.foldl (init := budget) fun budget arc =>
    (lay placed edge arc).elim budget (budgetAfter arcs later · budget)

theorem hasCopyFrom_iff {arcs edges placed} (used) :
    hasCopyFrom arcs edges placed ↔ ∃ s, s ∈ copiesFrom arcs edges placed used := by
  induction edges generalizing placed used with
  | nil => simp [hasCopyFrom, copiesFrom]
  | cons edge later ih =>
    simp only [hasCopyFrom, copiesFrom, List.any_eq_true, List.mem_flatMap, exists_comm (α := Elements), exists_and_left]
    exact exists_congr fun arc => and_congr_right fun _ => by cases lay placed edge arc <;> simp [ih (used ∪ single arc.edge)]

def Extends (place : Nat → Nat) (placed : Placed) : Prop := place.Injective ∧ ∀ pair ∈ placed, place pair.1 = pair.2

theorem Extends.suits {place placed} (h : Extends place placed) (a) : suits placed a (place a) := by
  simp only [Graph.suits, List.all_eq_true]
  intro pair mem
  rw [← h.2 pair mem]; have := @h.1 pair.1 a; grind

theorem Extends.add {place placed a u} (h : Extends place placed) (fits : Graph.suits placed a u) :
    Extends (swap u (place a) ∘ place) ((a, u) :: placed) := by
  refine ⟨swap_injective.comp h.1, fun pair mem => ?_⟩
  obtain rfl | mem := List.mem_cons.mp mem
  · grind [swap]
  · have := List.all_eq_true.mp fits pair mem; have := h.2 pair mem; have := @h.1 pair.1 a; grind [swap]

theorem listed_copiesFrom {G : Graph} {S T edges placed used} (possible : ∃ place, Extends place placed) :
    listed (copiesFrom (G.arcs S) edges placed used) T ↔
      used ⊆ T ∧ ∃ place, Extends place placed ∧ ∀ edge ∈ edges, G.Adjacent (S ∩ T) (place edge.1) (place edge.2) := by
  induction edges generalizing placed used with
  | nil => simp [copiesFrom, listed_has, possible]
  | cons edge later ih =>
    constructor
    · intro ⟨s, mem, within⟩
      obtain ⟨arc, isArc, mem⟩ := List.mem_flatMap.mp mem
      obtain ⟨inside, joins⟩ := mem_arcs.mp isArc
      by_cases fits : suits placed edge.1 arc.tail ∧ suits ((edge.1, arc.tail) :: placed) edge.2 arc.head
      · simp only [lay, fits, Bool.and_self, if_true] at mem
        obtain ⟨sub, place, ⟨inj, places⟩, rest⟩ :=
          (ih (possible.elim fun _ h => ⟨_, (h.add fits.1).add fits.2⟩)).mp ⟨s, mem, within⟩
        clear ih
        simp only [List.forall_mem_cons] at places ⊢
        exact ⟨by grind, place, ⟨inj, places.2.2⟩, ⟨arc.edge, by grind, places.1 ▸ places.2.1 ▸ joins⟩, rest⟩
      · simp [lay, fits] at mem
    · intro ⟨sub, place, h, edges⟩
      obtain ⟨⟨e, mem, joins⟩, rest⟩ := List.forall_mem_cons.mp edges
      have one : Extends place ((edge.1, place edge.1) :: placed) := ⟨h.1, List.forall_mem_cons.mpr ⟨rfl, h.2⟩⟩
      have both : Extends place ((edge.2, place edge.2) :: _) := ⟨h.1, List.forall_mem_cons.mpr ⟨rfl, one.2⟩⟩
      obtain ⟨s, found, within⟩ := (ih (used := used ∪ single e) ⟨_, both⟩).mpr ⟨by clear ih; grind, place, both, rest⟩
      exact ⟨s, List.mem_flatMap.mpr ⟨⟨e, _, _⟩, mem_arcs.mpr ⟨(mem_inter.mp mem).1, joins⟩,
        by simpa [lay, h.suits, one.suits]⟩, within⟩

def copies (G H : Graph) (S : Elements) : List Elements :=
  if H.order ≤ G.order then copiesFrom (G.arcs S) H.edges.toList [] ∅ else []

theorem listed_copies {G H : Graph} {S T} : listed (G.copies H S) T ↔ G.Has (S ∩ T) (.subgraph H) := by
  unfold copies; split
  · rw [listed_copiesFrom ⟨fun v => v, fun _ _ => id, by simp⟩]; simp [Has, Extends, *]
  · simp [Has, *]

def hasCopy (G H : Graph) (S : Elements) : Bool := H.order ≤ G.order && hasCopyFrom (G.arcs S) H.edges.toList []

theorem hasCopy_iff {G H : Graph} {S} : G.hasCopy H S ↔ G.Has S (.subgraph H) := by
  have : G.hasCopy H S ↔ ∃ s, s ∈ G.copies H S := by
    unfold hasCopy copies; split <;> simp [hasCopyFrom_iff ∅, *]
  refine this.trans ⟨fun ⟨s, mem⟩ => (listed_copies.mp ⟨s, mem, subset_refl⟩).mono (by clear this; grind), fun h => ?_⟩
  exact (listed_copies (T := S) |>.mpr (h.mono (by clear this; grind))).imp fun _ => And.left
