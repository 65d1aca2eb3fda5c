import re
import traceback

import networkx as nx
import pytest

import avoider


class Highest(avoider.Strategy):
    """The built-in `sweep`, an edge at a time."""

    def play(self, turn):
        while turn.needed:
            turn.claim(*turn.nth_free(-1))


class Rows(avoider.Strategy):
    """The same in blocks."""

    name = "rows"

    def play(self, turn):
        while turn.needed:
            u, v = turn.nth_free(-1)
            turn.claim_block(range(max(0, u + 1 - turn.needed), u + 1), range(v, v + 1))


class Forest(avoider.Strategy):
    def play(self, turn):
        def cost(edge):
            one, other = map(turn.component, edge)
            return turn.n + 1 if one == other else len(one) + len(other)

        turn.claim(*min(turn.free_edges(), key=cost))


class Dice(avoider.Strategy):
    def play(self, turn):
        for element in turn.random.sample(turn.free_elements(), turn.needed):
            turn.claim_element(element)


class Acts(avoider.Strategy):
    def __init__(self, act):
        self.act = act

    def play(self, turn):
        self.act(turn)


def test_own_strategies_play_as_their_built_in_twins(tmp_path):
    for n, bias in [(7, 1), (12, 5), (20, "n")]:
        twin = avoider.play(n, "cycle", bias=bias, enforcer="sweep")
        for enforcer in (Highest, Rows()):
            game = avoider.play(n, "cycle", bias=bias, avoider=Forest, enforcer=enforcer)
            assert (game.edges(), game.winner) == (twin.edges(), twin.winner)
    game = avoider.play(20000, "cycle", bias="3n", enforcer=Rows, record=tmp_path / "game")
    assert (game.enforcer, game.enforcer_edges > 10**8) == ("rows", True)
    assert avoider.verify(tmp_path / "game").winner == game.winner
    assert (
        avoider.isolate(30, bias=20, enforcer=Rows).isolated
        == avoider.isolate(30, bias=20, enforcer="sweep").isolated
    )


def test_own_strategies_are_refuted_as_their_twins():
    found = [avoider.refute("K5", "cycle", bias=b, avoider=Forest).refuted for b in (1, 2, 3)]
    assert found == [
        avoider.refute("K5", "cycle", bias=b, avoider="forest").refuted for b in (1, 2, 3)
    ]
    assert set(found) == {True, False}


def test_a_seed_fixes_an_own_random_strategy_in_play_and_in_sweeps():
    rows = avoider.sweep(
        "play", 12, "cycle", avoider=Dice, enforcer=[Dice(), "starve"], bias=4, seeds=6
    )
    for row in rows.rows[:6]:
        game = avoider.play(12, "cycle", avoider=Dice, enforcer=Dice, bias=4, seed=row["seed"])
        assert (row["cycle_rank"], row["isolated"]) == (game.cycle_rank, game.isolated)
    assert len({(row["cycle_rank"], row["isolated"]) for row in rows}) > 1
    assert avoider.play([[1], [2]], avoider=Dice, enforcer=Dice).winner == "enforcer"
    with pytest.raises(avoider.InputError, match="name of its own"):
        avoider.sweep("play", 5, "cycle", avoider=[Dice, Dice()])


def swallow(turn):
    with pytest.raises(avoider.CheckError):
        turn.claim(0, 1)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda turn: None, "too few"),
        (lambda turn: turn.claim(0, 1), "already owned"),
        (lambda turn: turn.claim(2, 99), "not an edge"),
        (lambda turn: turn.claim_block(range(5), range(5)), "too many"),
        (swallow, "round 1: illegal move"),
    ],
)
def test_the_referee_rejects_illegal_moves(act, cause):
    with pytest.raises(avoider.CheckError, match=cause):
        avoider.play("K5", "cycle", enforcer=Acts(act))


def test_a_turn_is_dead_after_its_call_and_survives_an_inner_game():
    kept = []

    def act(turn):
        kept.append(turn)
        avoider.play("K4", "cycle", enforcer=Highest)
        Highest().play(turn)

    assert avoider.play("K5", "cycle", enforcer=Acts(act)).finished
    with pytest.raises(avoider.CheckError, match="only in the call"):
        kept[0].claim(0, 1)


def faulty(_):
    raise KeyError("mine")


def faulty_later(graph):
    return graph.size() >= 9 or (graph.size() == 4 and not nx.is_forest(graph) and faulty(graph))


@pytest.mark.parametrize(
    "call",
    [
        lambda: avoider.play("K5", "cycle", avoider=Acts(faulty)),
        lambda: avoider.refute("K5", "cycle", enforcer=Acts(faulty)),
        lambda: avoider.sweep("play", [5, 6], "cycle", avoider=Acts(faulty), threads=2),
        lambda: avoider.solve("K5", faulty),
        lambda: avoider.solve("K7", faulty_later, threads=2),
        lambda: avoider.play("K30", faulty),
    ],
)
def test_an_exception_comes_back_with_its_traceback(call):
    with pytest.raises(KeyError, match="mine") as raised:
        call()
    assert traceback.extract_tb(raised.tb)[-1].name == "faulty"


@pytest.mark.parametrize(
    ("name", "test"),
    [
        ("cycle", lambda graph: not nx.is_forest(graph)),
        ("non-2-colorable", lambda graph: not nx.is_bipartite(graph)),
        ("connected", nx.is_connected),
        ("non-planar", lambda graph: not nx.is_planar(graph)),
    ],
)
def test_a_predicate_gives_the_table_of_its_built_in_twin(name, test):
    for board in ("K5", "K6", "K3,4"):
        for options in ({"rules": ["strict", "monotone"]}, {"game": "maker-breaker"}):
            own, twin = (avoider.thresholds(board, family, **options) for family in (test, name))
            assert [row.winners for row in own] == [row.winners for row in twin]


def test_a_predicate_that_names_vertices_is_right_unless_it_is_declared_symmetric():
    def joins(graph):
        return nx.has_path(graph, "s", "t")

    board = nx.complete_graph("sabct")
    with pytest.raises(avoider.InputError, match="do not declare it symmetric"):
        avoider.solve(board, avoider.Family(joins, symmetric=True))
    paths = [list(map(frozenset, path)) for path in nx.all_simple_edge_paths(board, "s", "t")]
    own = avoider.thresholds(board, joins)
    assert own.winners == avoider.thresholds(paths).winners


def test_a_wrong_predicate_is_refused(tmp_path):
    with pytest.raises(avoider.InputError, match="not monotone"):
        avoider.solve("K5", nx.is_forest)
    with pytest.raises(avoider.InputError, match="returned None"):
        avoider.solve("K5", lambda graph: None)
    with pytest.raises(avoider.InputError, match="returned <generator"):
        avoider.solve("K5", nx.simple_cycles)
    with pytest.raises(avoider.InputError, match="cannot hold a predicate"):
        avoider.solve("K5", nx.is_connected, proof=tmp_path / "proof")
    assert "taken to be monotone" in avoider.solve("K5", nx.is_connected).notes[0]


def star(k):
    return lambda graph: max(degree for _, degree in graph.degree) >= k


def test_variants_of_own_code_are_never_taken_for_each_other(tmp_path):
    out = tmp_path / "rows.csv"
    with pytest.raises(avoider.InputError, match="name of its own"):
        avoider.sweep("solve", 5, [star(2), star(4)])
    named = [avoider.Family(star(k), name=f"star {k}") for k in (2, 4)]
    rows = avoider.sweep("solve", 5, named, bias=2, out=out)
    assert [row["winner"] for row in rows] == ["enforcer", "avoider"]


SOURCE = """
import avoider

def is_lost(graph):
    return helper(graph)

def helper(graph):
    return graph.size() >= EDGES

class Lowest(avoider.Strategy):
    def play(self, turn):
        turn.claim(*turn.nth_free(0))
"""


def test_a_sweep_is_not_resumed_with_other_code(tmp_path):
    def run(job, source, edges=3):
        names = {"__name__": "notebook", "EDGES": edges}
        exec(source, names)
        own = {"family": "cycle", "avoider": names["Lowest"]} if job == "play" else {}
        own.setdefault("family", names["is_lost"])
        return avoider.sweep(job, [4, 5], out=tmp_path / f"{job}.csv", **own)

    for job, old, new in [("solve", ">=", ">"), ("play", "(0)", "(-1)")]:
        assert [run(job, SOURCE).resumed for _ in range(2)] == [0, 2]
        assert run(job, SOURCE.replace("import", "# A remark.\nimport")).resumed == 2
        stored = (tmp_path / f"{job}.csv").read_text()
        with pytest.raises(avoider.InputError, match="code has changed"):
            run(job, SOURCE.replace(old, new))
        assert (tmp_path / f"{job}.csv").read_text() == stored
    # Another value counts only if it changes a stored row.
    with pytest.raises(avoider.InputError, match="code has changed"):
        run("solve", SOURCE, edges=9)
    assert run("solve", SOURCE, edges=2).resumed == 2
    # So it does in a file that has no digests.
    path = tmp_path / "solve.csv"
    path.write_text(re.sub(r"(,g[0-9a-f]{16})-[^,]*", r"\1", path.read_text()))
    with pytest.raises(avoider.InputError, match="code has changed"):
        run("solve", SOURCE, edges=9)
    assert run("solve", SOURCE).resumed == 2


def test_a_strategy_that_counts_its_turns_is_not_said_always_to_win():
    class Tiring(avoider.Strategy):
        """Keeps a forest at first, and later closes cycles where it can."""

        def __init__(self, patience):
            self.patience = patience

        def play(self, turn):
            self.patience -= 1
            names = turn.components()
            wants_cycle = self.patience < 0
            closes = lambda edge: names[edge[0]] == names[edge[1]]  # noqa: E731
            turn.claim(*max(turn.free_edges(), key=lambda edge: closes(edge) == wants_cycle))

    game = {"board": "K6", "family": "cycle", "bias": 4, "games": 0}
    assert avoider.refute(**game, avoider=Tiring(3)).refuted is False
    assert avoider.refute(**game, avoider=Tiring(2)).refuted is True


def test_a_board_of_sets_has_no_edges_to_ask_about():
    with pytest.raises(avoider.InputError, match="methods about elements"):
        avoider.play([[1, 2], [3]], avoider=Highest)
    seen = []
    look = Acts(lambda turn: (seen.append(turn.labels), Dice().play(turn)))
    avoider.play("K3", "triangle", fraction=2 / 3, avoider=look)
    assert seen[0] == ["0-1", "0-2", "1-2"]


def interrupted_on_k4(graph):
    if len(graph) == 4:
        raise KeyboardInterrupt
    return not nx.is_forest(graph)


def test_a_search_whose_predicate_failed_leaves_no_row(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        avoider.sweep("solve", [4, 5], interrupted_on_k4, bias=9, out=tmp_path / "rows.csv")
    assert [row["n"] for row in avoider.merge(tmp_path / "rows.csv")] == [5]


class Bookkeeper(avoider.Strategy):
    """Checks all that a turn shows against its own account of the game."""

    def __init__(self):
        self.owned = {"avoider": [], "enforcer": []}
        self.turns = 0

    def play(self, turn):
        self.turns += 1
        other = "enforcer" if turn.side == "avoider" else "avoider"
        self.owned[other] += turn.last_move()
        assert len(turn.last_elements()) == len(turn.last_move())
        assert (turn.round, turn.bias) == (self.turns, (2, 7))
        assert turn.avoider_edges() == self.owned["avoider"]
        assert sorted(turn.enforcer_edges()) == sorted(self.owned["enforcer"])
        assert len(turn.enforcer_elements()) == len(self.owned["enforcer"])
        free = nx.complete_graph(turn.n)
        free.remove_edges_from(self.owned["avoider"] + self.owned["enforcer"])
        assert list(turn.free_degrees()) == [free.degree(v) for v in range(turn.n)]
        graph = turn.avoider_graph()
        names = [min(nx.node_connected_component(graph, v)) for v in range(turn.n)]
        assert list(turn.components()) == names
        assert turn.inside_count == sum(names[u] == names[v] for u, v in free.edges)
        while turn.needed:
            edge = turn.nth_free(turn.random.randrange(turn.free_count))
            turn.claim(*edge)
            self.owned[turn.side].append(edge)


@pytest.mark.parametrize("first", ["avoider", "enforcer"])
@pytest.mark.parametrize("rules", ["strict", "monotone"])
def test_a_turn_shows_the_game_so_far(first, rules):
    # Under monotone rules `starve` would end the game in two rounds.
    enforcer = "starve" if rules == "strict" else "sweep"
    for side, other in [("avoider", {"enforcer": enforcer}), ("enforcer", {"avoider": "balanced"})]:
        keeper = Bookkeeper()
        avoider.play(14, "cycle", bias=(2, 7), first=first, rules=rules, **{side: keeper}, **other)
        assert keeper.turns > 2


def test_an_own_strategy_is_hunted_on_a_large_board(tmp_path):
    lost = avoider.refute(24, "two-cycles", bias="0.6n", avoider=Forest, record=tmp_path / "lost")
    assert (lost.refuted, lost.line[0]["elements"]) == (True, [[0, 1]])
    assert avoider.verify(tmp_path / "lost").winner == "enforcer"
    safe = avoider.refute(24, "two-cycles", bias="3n", avoider=Forest, games=3)
    assert (safe.refuted, safe.winner, safe.tried["games"]) == (None, "unknown", 3)
    assert "squeeze" in safe.tried["opponents"]
