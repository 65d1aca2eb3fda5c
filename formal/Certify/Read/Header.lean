import Certify.Statement
import Certify.Board.Oracle
import Certify.Read.Json
/-!
# The game that a proof's first line describes

Nothing is proved about this file. What it has read is printed with each verdict.
-/
namespace Certify

/-- What the claims of a proof are about. -/
inductive Subject | positions | contracted | residuals deriving DecidableEq

structure Header where
  game : Game
  limit : Option Nat
  moves : List Move
  winner : Option Side
  length : Option Nat
  /-- If the header is the first of two that show a score. -/
  score : Option Nat
  /-- The rest says how the proof is written, and what it calls things. -/
  version : Nat
  claims : Subject
  (name family : String)

def setOf (elements : List Nat) : Elements := elements.foldl (· ∪ single ·) ∅

def Kind.names : Kind → String × String × String
  | .avoiderEnforcer => ("avoider-enforcer", "avoider", "enforcer")
  | .makerBreaker => ("maker-breaker", "maker", "breaker")
  | .avoiderAvoider => ("avoider-avoider", "first", "second")
  | .makerMaker => ("maker-maker", "first", "second")
  | .waiterClient => ("waiter-client", "client", "waiter")
  | .clientWaiter => ("client-waiter", "client", "waiter")

def Kind.nameOf (kind : Kind) : Option Side → String
  | some .P => kind.names.2.1
  | some .Q => kind.names.2.2
  | none => "draw"

def Side.named : String → Option Side | "avoider" => some .P | "enforcer" => some .Q | _ => none

namespace Read

/-- The graph with those of the pairs u < v that pass a test, in the order of v and then of u. -/
def graph (order : Nat) (adjacent : Nat → Nat → Bool) : Graph :=
  ⟨order, ((List.range order).flatMap fun v => ((List.range v).filter (adjacent · v)).map (·, v)).toArray⟩

def complete (n : Nat) : Graph := graph n fun _ _ => true
def path (n : Nat) : Graph := graph n fun u v => u + 1 = v
def ring (n : Nat) : Graph := graph n fun u v => u + 1 = v ∨ u + n = v + 1
def matching (edges : Nat) : Graph := graph (2 * edges) fun u v => u / 2 = v / 2

/-- In graph6 the first letter gives the order, and then each pair has a bit, six to a letter. -/
def graph6 (word : String) : Option Graph := do
  let order :: body ← word.toList.mapM fun letter => if 63 ≤ letter.toNat ∧ letter.toNat < 127 then some (letter.toNat - 63) else none | none
  guard (order < 63 ∧ body.length = (order * (order - 1) / 2 + 5) / 6)
  some <| graph order fun u v => let pair := v * (v - 1) / 2 + u; (body.getD (pair / 6) 0).testBit (5 - pair % 6)

/-- The number in a name such as `star-3`. -/
def numberIn (name before after : String) : Option Nat := do
  let digits ← (← name.dropPrefix? before).dropSuffix? after
  digits.toNat?.filter fun n => 1 ≤ n ∧ n ≤ 256

/-- A family on a board with n vertices. Tours and matchings are subgraphs that depend on n. -/
def oneProperty (n : Nat) : String → Option Property
  | "cycle" => some .cycle
  | "two-cycles" => some .twoCycles
  | "connected" => some .connected
  | "triangle" => some (.subgraph (complete 3))
  | "hamiltonian" => if 3 ≤ n then some (.subgraph (ring n)) else none
  | "hamiltonian-path" => some (.subgraph (path n))
  | "perfect-matching" => some (.subgraph (matching ((n + 1) / 2)))
  | name => (numberIn name "non-" "-colorable").map .nonColourable <|> .subgraph <$> (
    (numberIn name "K" "").map complete <|> ((numberIn name "C" "").filter (3 ≤ ·)).map ring <|>
    (numberIn name "P" "").map path <|> (numberIn name "matching-" "").map matching <|>
    (numberIn name "star-" "").map (fun leaves => graph (leaves + 1) fun u _ => u = 0) <|>
    (name.dropPrefix? "subgraph:").bind (graph6 ·.toString) <|>
    do let [s, t] := name.splitOn "," | none
       let (s, t) := (← numberIn s "K" "", ← numberIn t "" "")
       some (graph (s + t) fun u v => u < s ∧ s ≤ v))

def property (n : Nat) (name : String) : Option Property := do
  let first :: others ← (name.splitOn "+").mapM (oneProperty n) | none
  some (others.foldl .either first)

def optional {α} (fields : Json.Fields) (key : String) (read : Json → Option α) : Checked (Option α) :=
  match (fields.lookup key).map (Json.orNull read) with
  | none => pure none
  | some (some value) => pure value
  | some none => reject s!"the header's `{key}` cannot be read"

def required {α} (fields : Json.Fields) (key : String) (read : Json → Option α) : Checked α := do
  let some value ← optional fields key read | reject s!"the header has no `{key}`"
  pure value

def toSet (size : Nat) (json : Json) : Option Elements := setOf <$> json.toList (·.toNat.filter (· < size))

/-- `2/3`, `0.75` or `1`. -/
def fraction (text : String) : Option (Nat × Nat) := match text.splitOn "/", text.splitOn "." with
  | [part, whole], _ => do some (← part.toNat?, ← whole.toNat?)
  | _, [ones, decimals] => do some (← (ones ++ decimals).toNat?, 10 ^ decimals.length)
  | _, _ => do some (← text.toNat?, 1)

def small (size : Nat) : Checked Unit :=
  if size ≤ 256 then pure () else throw (.outside "the board has over 256 elements or vertices")

/-- The families on vertices whose sets are read off the edges. -/
def onVertices (G : Graph) (family : String) : Option (List Elements) :=
  let around (v : Nat) := setOf (G.edges.toList.flatMap fun (a, b) => if a = v then [b] else if b = v then [a] else [])
  List.eraseDups <$> match family with
    | "edge" => some (G.edges.toList.map fun (u, v) => setOf [u, v])
    | "neighbourhood" => some ((List.range G.order).map fun v => around v ∪ single v)
    | "open-neighbourhood" => some ((List.range G.order).map around)
    | _ => none

def stars (G : Graph) : List Elements := (List.range G.order).map fun v =>
  setOf (G.edges.toList.zipIdx.filterMap fun ((a, b), e) => if a = v ∨ b = v then some e else none)

/-- The board with its sets as a list, of which it takes so many to decide the game. -/
def needing (needed : Nat) : Board → Checked Board
  | .sets size sets part whole =>
    if needed = 1 then pure (.sets size sets part whole)
    else if part = whole then pure (.several size (sets .P) needed) else reject "only whole sets are counted"
  | .several size sets _ => pure (if needed = 1 then .sets size (fun _ => sets) 1 1 else .several size sets needed)
  | .edges G property => do
    let some ⟨all, _⟩ := (← Oracle.ofBoard .P (.edges G property)).sets.get | tooMany
    let sets := (minimal all).eraseDups
    pure (if needed = 1 then .sets G.edges.size (fun _ => sets) 1 1 else .several G.edges.size sets needed)

def board (fields : Json.Fields) (name : String) : Option String → Checked Board := fun family => do
  let (part, whole) := (← optional fields "fraction" (·.toText.bind fraction)).getD (1, 1)
  let some family := family | do
    let size ← required fields "elements" Json.toNat
    small size
    let sets ← required fields "sets" (Json.toList (toSet size))
    let second ← optional fields "second_sets" (Json.toList (toSet size))
    pure (.sets size (fun | .P => sets | .Q => second.getD sets) part whole)
  if ["sets", "elements", "second_sets"].any (fields.lookup · |>.isSome) then reject "the header has both sets and a family"
  let G ← match ← optional fields "edges" (Json.toList (Json.toPair Json.toNat)) with
    | some edges => do pure (Graph.mk (← required fields "vertices" Json.toNat) edges.toArray)
    | none => do
      let some n := (name.dropPrefix? "K").bind (·.toNat?) | reject "a board with no edges listed is K_n"
      small n
      pure (complete n)
  small G.order
  if G.edges.any fun (u, v) => ¬(u < v ∧ v < G.order) then reject "the board's edges are not pairs u < v of its vertices"
  if let some sets := onVertices G family then return .sets G.order (fun _ => sets) part whole
  small G.edges.size
  if family = "star" then return .sets G.edges.size (fun _ => stars G) part whole
  if part ≠ whole then reject "a family of graphs has no fraction"
  let some property := property G.order family | throw (.outside s!"the family {family.quote} is not covered")
  pure (.edges G property)

/-- In the games of offers, `from` lists Waiter's offer, a null if it might have gone on, and what Client keeps. -/
def offers (g : Game) (free : Nat) (picks : List (Option Nat)) : Nat → Checked (List Move)
  | 0 => if picks.isEmpty then pure [] else reject "`from` is too long"
  | fuel + 1 => do
    if picks.isEmpty then return []
    let most := min (g.bias .P + g.bias .Q) free
    let offer := ((picks.take most).takeWhile (·.isSome)).filterMap id
    let picks := picks.drop (min (offer.length + 1) most)
    let kept := (picks.take (g.keeps offer.length)).filterMap id
    if kept.length ≠ g.keeps offer.length then throw (.outside "`from` ends in the middle of a round")
    if ¬offer.Nodup then reject "an offer in `from` has an element twice"
    pure (.offer (setOf offer) :: .keep (setOf kept) :: (← offers g (free - offer.length) (picks.drop kept.length) fuel))

def keys : List String := ["format", "version", "board", "family", "game", "rules", "bias", "first", "vertices", "edges",
  "elements", "sets", "fraction", "labels", "round_limit", "multigraph", "second_sets", "order", "stones", "barred",
  "from", "winner", "length", "claims", "sets_needed", "score"]

def header (fields : Json.Fields) : Checked Header := do
  if (← optional fields "format" Json.toText) ≠ some "avoider-proof" then reject "this is no proof"
  let version ← required fields "version" Json.toNat
  if 4 < version then throw (.outside "the proof is of a later version than this checker reads")
  if ¬(fields.map (·.1)).Nodup ∨ fields.any (·.1 ∉ keys) then reject "the header has a key twice, or one that is not known"
  let name ← required fields "board" Json.toText
  let family ← optional fields "family" Json.toText
  let board ← board fields name family
  let board ← (← optional fields "sets_needed" Json.toNat).elim (pure board) (needing · board)
  let kind ← required fields "game" fun json =>
    [Kind.avoiderEnforcer, .makerBreaker, .avoiderAvoider, .makerMaker, .waiterClient, .clientWaiter].find? (json.toText = ·.names.1)
  let rules ← required fields "rules" fun json => [("strict", Rules.strict), ("monotone", .monotone)].lookup (json.toText.getD "")
  let order ← optional fields "order" fun json => do (← json.toText).toList.mapM ([('B', Side.P), ('W', .Q)].lookup ·)
  if order.isSome ∧ (kind ≠ .makerMaker ∨ rules ≠ .strict) then reject "the order of picks does not fit the rules"
  let (p, q) ← required fields "bias" (Json.toPair Json.toNat)
  let ⟨positive⟩ ← need (0 < p ∧ 0 < q) "a bias is at least 1"
  let first ← required fields "first" (·.toText.bind Side.named)
  let (black, white) := (← optional fields "stones" (Json.toPair (toSet board.size))).getD (∅, ∅)
  let barred := (← optional fields "barred" (toSet board.size)).getD ∅
  let game : Game := {
    kind, board, first, rules := order.elim rules .ordered
    bias := fun | .P => p | .Q => q
    bias_pos := fun | .P => positive.1 | .Q => positive.2
    stones := fun | .P => black | .Q => white
    barred := barred \ (black ∪ white) }
  let picks := (← optional fields "from" (Json.toList (Json.orNull Json.toElement))).getD []
  pure {
    game, version, name, family := family.getD ""
    limit := ← optional fields "round_limit" Json.toNat
    moves := ← if kind.HasOffers then offers game board.size picks 256 else pure (picks.map (·.elim .endTurn .take))
    winner := ← required fields "winner" fun json => [some Side.P, some .Q, none].find? (json.toText = kind.nameOf ·)
    length := ← optional fields "length" Json.toNat
    score := ← optional fields "score" Json.toNat
    claims := (← optional fields "claims" fun json =>
      [("positions", Subject.positions), ("contracted", .contracted), ("residuals", .residuals)].lookup (json.toText.getD "")).getD .positions }

end Read
