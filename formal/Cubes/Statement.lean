/-!
# Avoider keeps his graph almost acyclic at a linear bias

This file says what is claimed, and is all that a reader has to check. `Cubes.lean` proves it.
-/
namespace Cubes

/-- The edge {u, v} with u < v is the pair `(u, v)`. -/
abbrev Edge := Nat × Nat

/-- The edges of K_n, on the vertices 0, …, n − 1. -/
def board (n : Nat) : List Edge :=
  (List.range n).flatMap fun v => (List.range v).map fun u => (u, v)

/-- Two vertices are connected if a walk in the graph leads from one to the other. -/
inductive Connected (graph : List Edge) : Nat → Nat → Prop
  | refl (v) : Connected graph v v
  | step {u v w} : Connected graph u v → (v, w) ∈ graph ∨ (w, v) ∈ graph → Connected graph u w

/-- In a forest no edge lies on a cycle: without it, its ends are not connected. -/
def Forest (graph : List Edge) : Prop :=
  ∀ e ∈ graph, ¬ Connected (graph.erase e) e.1 e.2

open Classical in
/-- The number of vertices in the component of `v`. -/
noncomputable def size (n : Nat) (graph : List Edge) (v : Nat) : Nat :=
  (List.range n).countP fun u => Connected graph v u

/-- A join is an edge between two components. -/
def Joins (graph : List Edge) (e : Edge) : Prop := ¬ Connected graph e.1 e.2

/-- A join between components of sizes s and t costs st(s + t). -/
noncomputable def cost (n : Nat) (graph : List Edge) (e : Edge) : Nat :=
  size n graph e.1 * size n graph e.2 * (size n graph e.1 + size n graph e.2)

/-- The strategy may take any free join of least cost, or any free edge if no join is free. -/
def MayTake (n : Nat) (graph free : List Edge) (e : Edge) : Prop :=
  e ∈ free ∧ ∀ f ∈ free, Joins graph f → Joins graph e ∧ cost n graph e ≤ cost n graph f

inductive Player | avoider | enforcer
inductive Rules | strict | monotone

/-- Avoider's edges with the latest first, the free edges, and the player to move. -/
structure Position where
  graph : List Edge
  free : List Edge
  mover : Player

/-- Enforcer takes exactly `b` edges, or at least `b`. If fewer are free he takes them all. -/
def Rules.Allow (b free taken : Nat) : Rules → Prop
  | .strict => taken = min b free
  | .monotone => taken ≥ min b free

/-- The positions of the (1:b) game on K_n, if Avoider follows the strategy and Enforcer does as he
likes. Avoider takes one edge a turn, which both rules allow. The game ends when nothing is free. -/
inductive Reached (n b : Nat) (rules : Rules) (first : Player) : Position → Prop
  | start : Reached n b rules first ⟨[], board n, first⟩
  | avoider {graph free e} :
      Reached n b rules first ⟨graph, free, .avoider⟩ → MayTake n graph free e →
      Reached n b rules first ⟨e :: graph, free.erase e, .enforcer⟩
  | enforcer {graph free left} :
      Reached n b rules first ⟨graph, free, .enforcer⟩ →
      left.Sublist free → rules.Allow b free.length (free.length - left.length) →
      Reached n b rules first ⟨graph, left, .avoider⟩

/-- The strategy has a move whenever an edge is free. -/
def HasMove : Prop :=
  ∀ n graph free, free ≠ [] → ∃ e, MayTake n graph free e

/-- At b ≥ 11n, Avoider's graph without his latest edge is always a forest. -/
def AlmostAcyclic : Prop :=
  ∀ n b rules first position, b ≥ 11 * n → Reached n b rules first position →
    Forest position.graph.tail

/-- The number of free edges at Avoider's last turn under strict rules, if he has a turn. -/
def freeAtLastTurn (n b : Nat) : Player → Nat
  | .avoider => ((board n).length - 1) % (b + 1) + 1
  | .enforcer => ((board n).length - b - 1) % (b + 1) + 1

/-- Under strict rules his whole graph is a forest, if more than 3n/8 edges are free then. -/
def Acyclic : Prop :=
  ∀ n b first position, b ≥ 11 * n → 8 * freeAtLastTurn n b first > 3 * n →
    Reached n b .strict first position → Forest position.graph

/-- If Avoider starts, some bias from 11n to 12n is of that kind. -/
def AcyclicAtSomeBias : Prop :=
  ∀ n, ∃ b, 11 * n ≤ b ∧ b ≤ 12 * n ∧
    ∀ position, Reached n b .strict .avoider position → Forest position.graph

end Cubes
