import Certify.Score
/-! The program `certify`. Its status is 0 if every proof is certified, 1 if one is rejected, and otherwise 3. -/
namespace Certify

def listing (items : List String) : String := if items.isEmpty then "nothing" else " ".intercalate items
def Elements.shown (s : Elements) : String := listing (s.toList.map toString)
def Graph.shown (G : Graph) : String := s!"{G.order} vertices and the edges {listing (G.edges.toList.map fun (u, v) => s!"{u}-{v}")}"

/-- A name from the file, with nothing that a terminal would act on. -/
def plain (text : String) : String := text.map fun letter => if ' ' ≤ letter ∧ letter ≤ '~' then letter else '?'

def Property.shown : Property → String
  | .cycle => "a cycle"
  | .twoCycles => "two different cycles"
  | .connected => "a path between any two of the board's vertices"
  | .nonColourable k => s!"no proper colouring with {k} colours"
  | .subgraph H => s!"a copy of the graph with {H.shown}"
  | .either one other => s!"{one.shown}, or {other.shown}"

def Move.shown : Move → String
  | .take e => toString e
  | .endTurn => "(end of turn)"
  | .offer s => s!"(offer {s.shown})"
  | .keep s => s!"(keep {s.shown})"

def Header.origin (header : Header) : String :=
  if header.family.isEmpty then "taken as listed" else s!"those of {plain header.family.quote} in the listed graph"

def Header.boardLines (header : Header) : List String := match header.game.board with
  | .edges G property =>
    [if G.edges == (Read.complete G.order).edges then s!"Board: the edges of K{G.order}" else s!"Board: the graph with {G.shown}",
      s!"A set: a graph with {property.shown}"]
  | .several size sets needed =>
    [s!"Board: {size} elements and {sets.length} sets, {header.origin}"] ++
      if header.score.isSome then [] else [s!"It takes {needed} sets to decide the game"]
  | .sets size sets part whole =>
    let second := if sets .Q = sets .P then "" else s!", and {(sets .Q).length} for the second player"
    [s!"Board: {size} elements and {(sets .P).length} sets{second}, {header.origin}",
      s!"Its name: {plain header.name.quote}, which only `avoider verify` checks"] ++
      if part = whole then [] else [s!"A set counts once {part}/{whole} of it is owned"]

def Header.lines (header : Header) : List String :=
  let g := header.game
  let name (side : Side) := g.kind.nameOf (some side)
  let turns := match g.rules with
    | .ordered order => s!"with the order of picks {String.ofList (order.map fun side => if side = Side.P then 'B' else 'W')}"
    | rules => s!"{if rules = Rules.strict then "strict" else "monotone"}, bias {g.bias .P}:{g.bias .Q}, {name g.first} starts"
  let unlessEmpty (what : String) (s : Elements) := if s = ∅ then [] else [s!"{what}: {s.shown}"]
  [s!"Game: {g.kind.names.1}, {turns}{header.limit.elim "" (s!", ended after {·} rounds")}"] ++ header.boardLines ++
    unlessEmpty "Black starts with" (g.stones .P) ++ unlessEmpty "White starts with" (g.stones .Q) ++
    unlessEmpty "Barred from the first pick" g.barred ++
    (if header.moves.isEmpty then [] else [s!"After the moves: {listing (header.moves.map Move.shown)}"]) ++
    if let some score := header.score then [s!"Certified: {name .P} ends up with {score} of the sets."] else
    [s!"Certified: {header.winner.elim "a draw" (s!"{name ·} wins")}{header.length.elim "" (s!" in {·} rounds, and in no fewer")}."]

def readAll (stream : IO.FS.Stream) : IO ByteArray := do
  let mut bytes := .empty
  for _ in [0:2 ^ 40] do
    let more ← stream.read 65536
    if more.isEmpty then break
    bytes := bytes ++ more
  pure bytes

/-- The header of a proof of a winner or of a score that passes. -/
def verdict (file : ByteArray) : Checked Header := do
  let (header, _) ← readHeader file
  let some score := header.score | certify file
  let some sets := header.game.board.counted | reject "a score counts whole, listed sets"
  let _ ← certifyScore file header sets score
  pure header

def report (path : String) : IO UInt32 := do
  let file ← if path = "-" then readAll (← IO.getStdin) else IO.FS.readBinFile path
  match verdict file with
  | .ok header => header.lines.forM IO.println; pure 0
  | .error (.rejected why) => IO.eprintln s!"{plain path} is rejected: {plain why}"; pure 1
  | .error (.outside why) => IO.eprintln s!"{plain path} is outside what this checker covers: {plain why}"; pure 3

end Certify

def main (paths : List String) : IO UInt32 := do
  if paths.isEmpty then IO.eprintln "Usage: certify PROOF..."; return 2
  try
    let statuses ← paths.mapM Certify.report
    pure (if statuses.contains 1 then 1 else statuses.foldl max 0)
  catch error => IO.eprintln (Certify.plain (toString error)); pure 2
