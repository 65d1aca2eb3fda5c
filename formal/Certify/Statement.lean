/-! The six kinds of game, from their rules alone. `Game.Solved`, at the end, is what the checker proves. -/
namespace Certify

/-- A finite set of elements, which are numbers. It has e if bit e is 1. -/
structure Elements where
  bits : Nat

@[inline] instance : DecidableEq Elements := fun ⟨s⟩ ⟨t⟩ => decidable_of_iff (s = t) (by simp)
instance : Membership Nat Elements := ⟨fun s e => s.bits.testBit e⟩
instance : EmptyCollection Elements := ⟨⟨0⟩⟩
instance : Union Elements := ⟨fun s t => ⟨s.bits ||| t.bits⟩⟩
instance : Inter Elements := ⟨fun s t => ⟨s.bits &&& t.bits⟩⟩
instance : SDiff Elements := ⟨fun s t => ⟨s.bits ^^^ (s.bits &&& t.bits)⟩⟩
instance : HasSubset Elements := ⟨fun s t => s ∩ t = s⟩
@[inline] instance (s t : Elements) : Decidable (s ⊆ t) := instDecidableEqElements (s ∩ t) s
def single (e : Nat) : Elements := ⟨2 ^ e⟩
def below (n : Nat) : Elements := ⟨2 ^ n - 1⟩
def Elements.size (s : Elements) : Nat := (List.range (s.bits.log2 + 1)).countP s.bits.testBit

/-- Its vertices are the numbers below `order`. Edge e is element e, and edges may be parallel. -/
structure Graph where
  order : Nat
  edges : Array (Nat × Nat)

def Graph.Joins (G : Graph) (e u v : Nat) : Prop :=
  G.edges[e]? = some (u, v) ∨ G.edges[e]? = some (v, u)
def Graph.Adjacent (G : Graph) (S : Elements) (u v : Nat) : Prop := ∃ e ∈ S, G.Joins e u v

/-- A path between two vertices, with its vertices and its edges. -/
inductive Graph.Path (G : Graph) : Nat → Nat → List Nat → Elements → Prop
  | stay (v) : G.Path v v [v] ∅
  | step {e u v w vs P} : G.Joins e u v → G.Path v w vs P → u ∉ vs → G.Path u w (u :: vs) (P ∪ single e)

/-- A cycle is a path, and one more edge between its ends. -/
def Graph.IsCycle (G : Graph) (C : Elements) : Prop :=
  ∃ u v vs P e, G.Path u v vs P ∧ G.Joins e u v ∧ e ∉ P ∧ C = P ∪ single e

inductive Property
  | cycle | twoCycles | connected | nonColourable (colours : Nat) | subgraph (H : Graph)
  | either (one other : Property)

/-- Whether the edges S, on all the vertices of G, have a property. -/
def Graph.Has (G : Graph) (S : Elements) : Property → Prop
  | .cycle => ∃ C, G.IsCycle C ∧ C ⊆ S
  | .twoCycles => ∃ C D, C ≠ D ∧ G.IsCycle C ∧ G.IsCycle D ∧ C ⊆ S ∧ D ⊆ S
  | .connected => ∀ u < G.order, ∀ v < G.order, ∃ vs P, G.Path u v vs P ∧ P ⊆ S
  | .nonColourable k => ¬∃ colour : Nat → Fin k, ∀ u v, G.Adjacent S u v → colour u ≠ colour v
  -- The first condition leaves room for the vertices of H that have no edge.
  | .subgraph H => H.order ≤ G.order ∧ ∃ place : Nat → Nat, place.Injective ∧
      ∀ edge ∈ H.edges.toList, G.Adjacent S (place edge.1) (place edge.2)
  | .either one other => G.Has S one ∨ G.Has S other

/-- P has the bias p. He is Avoider, Maker, Client or the first player, and Black in a `.pg` file. -/
inductive Side | P | Q deriving DecidableEq
def Side.other : Side → Side | P => Q | Q => P

inductive Board
  /-- Each side's sets, of which it is enough to own the fraction `part / whole`. -/
  | sets (size : Nat) (sets : Side → List Elements) (part whole : Nat)
  | edges (G : Graph) (property : Property)
  /-- It takes so many of these sets to decide the game. -/
  | several (size : Nat) (sets : List Elements) (needed : Nat)

def Board.size : Board → Nat | sets size .. | several size .. => size | edges G _ => G.edges.size

/-- Whether the elements S include one of a side's sets. -/
def Board.Includes (side : Side) (S : Elements) : Board → Prop
  | sets _ lists part whole => ∃ s ∈ lists side, part * s.size ≤ whole * (s ∩ S).size
  | edges G property => G.Has S property
  | several _ list needed => needed ≤ list.countP (· ⊆ S)

/-- A turn has exactly the bias, or at least the bias. Or a list says who makes each pick. -/
inductive Rules | strict | monotone | ordered (order : List Side) deriving DecidableEq

structure Timing where
  rules : Rules
  bias : Side → Nat
  bias_pos : ∀ side, 0 < bias side

/-- A turn is made a pick at a time. The mover owes `quota` more picks. Under a fixed order, `later` is the rest of the list. -/
structure Turn where
  mover : Side
  quota : Nat
  later : List Side
  deriving DecidableEq

def Timing.handOver (g : Timing) (t : Turn) : Turn := ⟨t.mover.other, g.bias t.mover.other, []⟩

/-- Once a fixed order is used up, Q gets what is left, which cannot change the winner. -/
def Timing.afterPick (g : Timing) (t : Turn) : Turn := match g.rules with
  | .strict => if t.quota ≤ 1 then g.handOver t else { t with quota := t.quota - 1 }
  | .monotone => { t with quota := t.quota - 1 }
  | .ordered _ => ⟨t.later.headD .Q, 1, t.later.tail⟩

inductive Kind | avoiderEnforcer | makerBreaker | avoiderAvoider | makerMaker | waiterClient | clientWaiter deriving DecidableEq
abbrev Kind.HasOffers (kind : Kind) : Prop := kind = waiterClient ∨ kind = clientWaiter

/-- Whether it matters what a side owns. -/
abbrev Kind.Counts (kind : Kind) (side : Side) : Prop :=
  side = .P ∨ kind = avoiderAvoider ∨ kind = makerMaker

structure Game extends Timing where
  kind : Kind
  board : Board
  first : Side
  /-- What each side owns at the start, and what the first pick may not be. -/
  (stones : Side → Elements) (barred : Elements)

/-- The winner, or `none` for a draw, given who was first to own a set if anyone was. -/
def Game.winner (g : Game) (owner : Option Side) : Option Side := match g.kind, g.rules with
  | .avoiderEnforcer, _ | .waiterClient, _ => if owner = some .P then some .Q else some .P
  | .makerBreaker, _ | .clientWaiter, _ | .makerMaker, .ordered _ => some (owner.getD .Q)
  | .avoiderAvoider, _ => owner.map Side.other
  | .makerMaker, _ => owner

/-- Whether Waiter may offer so many of so many free elements. -/
abbrev Game.MayOffer (g : Game) (free offer : Nat) : Prop := offer ≤ g.bias .P + g.bias .Q ∧
  min (if g.kind = .waiterClient then g.bias .P + g.bias .Q else g.bias .P) free ≤ offer

/-- How many elements of an offer Client keeps. -/
def Game.keeps (g : Game) (offer : Nat) : Nat :=
  if g.kind = .waiterClient then offer - g.bias .Q else min (g.bias .P) offer

structure Position where
  owned : Side → Elements
  (free barred offer : Elements)
  turn : Turn
  /-- The turns that P has made. -/
  rounds : Nat

def Game.start (g : Game) : Position where
  owned := g.stones
  free := below g.board.size \ (g.stones .P ∪ g.stones .Q)
  barred := g.barred
  offer := ∅
  turn := match g.rules with
    | .ordered order => ⟨order.headD .Q, 1, order.tail⟩
    | _ => ⟨g.first, g.bias g.first, []⟩
  rounds := 0

def Position.give (x : Position) (side : Side) (s : Elements) : Position :=
  { x with owned := fun who => if who = side then x.owned who ∪ s else x.owned who,
           free := x.free \ s, barred := ∅ }

def Position.pass (x : Position) (turn : Turn) : Position :=
  { x with turn, rounds := if x.turn.mover = .P ∧ turn.mover = .Q then x.rounds + 1 else x.rounds }

inductive Move | take (e : Nat) | endTurn | offer (s : Elements) | keep (s : Elements)

/-- The position after a move, if it is legal. -/
def Game.after (g : Game) (x : Position) : Move → Option Position
  | .take e => if ¬g.kind.HasOffers ∧ single e ⊆ x.free \ x.barred
    then some ((x.give x.turn.mover (single e)).pass (g.afterPick x.turn)) else none
  | .endTurn => if ¬g.kind.HasOffers ∧ g.rules = .monotone ∧ x.turn.quota = 0
    then some (x.pass (g.handOver x.turn)) else none
  | .offer s => if g.kind.HasOffers ∧ x.turn.mover = .Q ∧ s ⊆ x.free ∧ g.MayOffer x.free.size s.size
    then some { x.pass (g.handOver x.turn) with offer := s } else none
  | .keep s => if g.kind.HasOffers ∧ x.turn.mover = .P ∧ s ⊆ x.offer ∧ s.size = g.keeps x.offer.size
    then some (((x.give .P s).give .Q (x.offer \ s)).pass (g.handOver x.turn)) else none

def Game.Owns (g : Game) (x : Position) (side : Side) : Prop :=
  g.kind.Counts side ∧ g.board.Includes side (x.owned side)

open Classical in
/-- The winner if the game is over, with this limit on its rounds. -/
noncomputable def Game.result (g : Game) (limit : Option Nat) (x : Position) : Option (Option Side) :=
  if g.Owns x g.first then some (g.winner (some g.first))
  else if g.Owns x g.first.other then some (g.winner (some g.first.other))
  else if x.free = ∅ ∨ ∃ most ∈ limit, most ≤ x.rounds then some (g.winner none) else none

/-- A side has a strategy by which the game ends with a winner who meets his goal. -/
inductive Game.Forces (g : Game) (limit : Option Nat) (side : Side) (goal : Option Side → Prop) :
    Position → Prop
  | over {x winner} : g.result limit x = some winner → goal winner → g.Forces limit side goal x
  | own {x move y} : g.result limit x = none → x.turn.mover = side → g.after x move = some y →
      g.Forces limit side goal y → g.Forces limit side goal x
  | other {x} : g.result limit x = none → x.turn.mover ≠ side → (∃ move y, g.after x move = some y) →
      (∀ move y, g.after x move = some y → g.Forces limit side goal y) → g.Forces limit side goal x

/-- The moves that set up a position may also pass a whole turn, as a handicap. -/
def Game.afterGiven (g : Game) (x : Position) : Move → Option Position
  | .endTurn => if ¬g.kind.HasOffers ∧ (g.rules = .strict ∨ g.rules = .monotone) ∧ x.turn.quota = g.bias x.turn.mover
    then some (x.pass (g.handOver x.turn)) else g.after x .endTurn
  | move => g.after x move

/-- The winner with perfect play after some moves. Any that come after the end are not made. -/
def Game.Wins (g : Game) (limit : Option Nat) (winner : Option Side) (x : Position) : List Move → Prop
  | [] => match winner with
    | some side => g.Forces limit side (· = winner) x
    | none => ∀ side, g.Forces limit side (· ≠ some side.other) x
  | move :: later => g.result limit x = some winner ∨
      g.result limit x = none ∧ ∃ y, g.afterGiven x move = some y ∧ g.Wins limit winner y later

/-- A length is the least limit on the rounds under which the winner still wins. -/
def Game.Solved (g : Game) (limit : Option Nat) (moves : List Move) (winner : Option Side)
    (length : Option Nat) : Prop :=
  g.Wins limit winner g.start moves ∧
    ∀ least ∈ length, ∀ rounds, g.Wins (some rounds) winner g.start moves ↔ least ≤ rounds
