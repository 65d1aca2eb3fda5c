import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networkx as nx
import pytest

import avoider

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("game", "winner", "length"),
    [
        ("avoider-enforcer", "enforcer", 5),
        ("maker-breaker", "maker", 4),
        ("avoider-avoider", "draw", None),
        ("maker-maker", "draw", None),
        ("waiter-client", "client", None),
        ("client-waiter", "client", 7),
    ],
)
def test_the_lines_of_tic_tac_toe_in_every_kind(game, winner, length, tmp_path):
    proof = tmp_path / "proof"
    solution = avoider.solve("row:3x3,3", game=game, fastest=True, proof=proof)
    checked = avoider.verify(proof)
    assert (
        (solution.winner, solution.length) == (checked.winner, checked.length) == (winner, length)
    )
    assert pickle.loads(pickle.dumps(solution)).winner == winner
    assert "<svg" in solution.figure()._repr_svg_()

    record = tmp_path / "record"
    played = avoider.play(
        "row:3x3,3", game=game, avoider="perfect", enforcer="perfect", record=record
    )
    assert played.winner == avoider.verify(record).winner == winner
    assert (played.completed_in is None) == (length is None)


def test_a_limit_on_the_rounds_can_change_the_winner():
    solutions = [avoider.solve(5, "triangle", game="maker-breaker", rounds=k) for k in (3, 4)]
    assert [(s.round_limit, s.winner) for s in solutions] == [(3, "breaker"), (4, "maker")]


def test_parallel_edges_count():
    doubled = nx.MultiGraph([("a", "b"), ("a", "b"), ("b", "c"), ("b", "c")])
    terms = {"game": "maker-breaker", "first": "breaker"}
    assert avoider.solve(doubled, "connected", **terms).winner == "maker"
    assert avoider.solve(nx.Graph(doubled), "connected", **terms).winner == "breaker"


def test_dominator_wins_on_just_the_trees_with_a_perfect_matching():
    trees = list(nx.nonisomorphic_trees(8))
    expected = ["breaker" if len(nx.max_weight_matching(t)) == 4 else "maker" for t in trees]
    assert len(set(expected)) == 2
    rows = avoider.sweep("solve", iter(trees), "neighbourhood", game="maker-breaker")
    assert [row["winner"] for row in rows] == expected
    with ProcessPoolExecutor(2) as pool:
        table = avoider.thresholds(
            iter(trees), "neighbourhood", game="maker-breaker", executor=pool
        )
    assert [row.winners[0] for row in table] == [winner[0].upper() for winner in expected]


def test_thresholds_vary_p_and_give_lengths():
    table = avoider.thresholds("K5", "triangle", game="maker-breaker", p=[1, 2], fastest=True)
    assert [(row.p, row.lengths[0]) for row in table] == [(1, 4), (2, 2)]


def test_a_pg_file_fixes_its_own_rules():
    assert avoider.solve(EXAMPLES / "tic-tac-toe.pg").winner == "first"
    with pytest.raises(avoider.InputError):
        avoider.solve(EXAMPLES / "tic-tac-toe.pg", bias=2)


class Lowest(avoider.Strategy):
    def play(self, turn):
        while turn.needed:
            turn.claim_element(turn.free_elements()[0])


def test_a_strategy_in_python_can_offer_and_choose():
    played = avoider.play([{0, 2}, {1, 3}], game="waiter-client", avoider=Lowest, enforcer=Lowest)
    assert (played.winner, played.completed_in) == ("waiter", 2)
