"""Scores, families on vertices, handicaps, and what strategies measure."""

import itertools
import random

import networkx as nx
import pytest

import avoider

MAKER = {"game": "maker-breaker"}


def test_a_score_is_found_played_and_proved(tmp_path):
    proof = tmp_path / "proof"
    solved = avoider.solve(
        nx.cycle_graph(14), "star", first="breaker", score=True, proof=proof, **MAKER
    )
    assert solved.score == avoider.verify(proof).score == 3
    assert avoider.solve("K5", "triangle").score is None
    assert [avoider.solve("K5", "triangle", sets=k).winner for k in (1, 2)] == [
        "enforcer",
        "avoider",
    ]
    assert avoider.play("K6", "triangle", bias=(14, 1), score=True).score == 16
    assert avoider.thresholds("K5", "triangle", sets=2, rules="strict").upper == 0
    least, most = avoider.solve("K12", "triangle", score=True, time=0.1).score
    assert least < most
    with pytest.raises(avoider.InputError, match="Maker-Maker"):
        avoider.solve("K4", "triangle", game="maker-maker", score=True)


def test_isolation_is_exact_on_any_graph():
    assert avoider.isolate(nx.path_graph(12), exact=True).isolated == 3
    rows = avoider.sweep("isolate", "C8..C10", exact=True)
    assert [row["isolated"] for row in rows] == [1, 2, 2]
    with pytest.raises(avoider.InputError, match="exact"):
        avoider.isolate("C8")


def test_a_function_gives_the_same_game_as_the_named_family():
    dominating = avoider.VertexFamily(nx.is_dominating_set)
    lengths = set()
    for seed in range(25):
        graph = nx.relabel_nodes(nx.gnp_random_graph(7, 0.4, seed), "v{}".format)
        own, named = (
            avoider.solve(graph, family, fastest=True, **MAKER)
            for family in (dominating, "dominating-set")
        )
        assert own.winner == named.winner
        assert own.best_move in [*graph, None]
        assert own.winner == "breaker" or own.length == named.length
        lengths.add(own.length)
    assert len(lengths) > 2
    rows = avoider.sweep("solve", "P2..P5", dominating, first="breaker", **MAKER)
    assert [row["winner"] for row in rows] == ["maker", "breaker"] * 2
    assert avoider.thresholds("P4", dominating, **MAKER).upper >= 1


def test_a_function_on_vertices_has_to_be_monotone():
    with pytest.raises(avoider.InputError, match="not monotone"):
        avoider.solve("P5", avoider.VertexFamily(lambda graph, own: len(own) == 2))
    with pytest.raises(avoider.LimitError, match="not listed"):
        avoider.solve("P60", avoider.VertexFamily(lambda graph, own: len(own) >= 30), time=0.2)


def test_a_pass_gives_a_handicap():
    given = avoider.solve("row:3x3,3", game="maker-maker", moves=["b2", None, None])
    assert (given.winner, given.start[1].elements) == ("first", [])
    assert "First wins" in given.figure().svg()


class Measuring(avoider.Strategy):
    def play(self, turn):
        for v in range(turn.n):
            inside = set(turn.component(v))
            pairs = itertools.product(inside, set(range(turn.n)) - inside)
            assert turn.cut(v) == sum(turn.is_free(*pair) for pair in pairs)
        turn.measure("turns", turn.round)
        turn.measure("below", -turn.inside_count / 2)
        while turn.needed:
            turn.claim(*turn.nth_free(turn.random.randrange(turn.free_count)))


@pytest.mark.parametrize("game", ["avoider-enforcer", "waiter-client"])
def test_a_cut_counts_the_free_edges_that_leave_a_component(game):
    for seed in range(6):
        graph = nx.gnp_random_graph(12, random.Random(seed).choice([0.5, 1]), seed)
        played = avoider.play(
            graph, "cycle", avoider=Measuring, enforcer="random", game=game, seed=seed
        )
        assert played.measures["turns"] == played.rounds


def test_measures_are_columns_that_can_be_plotted(tmp_path):
    out = tmp_path / "rows.csv"
    rows = avoider.sweep("play", [6, 8], "cycle", avoider=Measuring, seeds=3, out=out)
    for table in (rows, avoider.merge(out)):
        assert all(row["turns"] == row["rounds"] and row["most_inside"] > 0 for row in table)
        assert table.to_pandas()["below"].min() < 0
        assert ">turns<" in table.plot(y="turns").svg()
        assert ">most inside<" in table.plot(y="most_inside").svg()
    assert "$n^2$" in rows.plot(title="$n^2$", math=True).tikz()
    assert "$n^2$" not in rows.plot(title="$n^2$").tikz()
    assert r"\caption{Mine}" in avoider.thresholds("K4", "cycle").to_latex(caption="Mine")
