import json
import math
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import avoider

ROOT = Path(__file__).parents[2]
PAIRS = [{"w", "x"}, {"y", "z"}]


def command(*words):
    program = Path(sys.executable).with_name("avoider")
    return subprocess.run([program, *words], capture_output=True, text=True, check=False)


def in_a_thread_pool():
    with ThreadPoolExecutor(1) as pool:
        avoider.sweep("solve", 12, "non-3-colorable", executor=pool)


def untimed(report):
    return {key: value for key, value in report.items() if key not in ("seconds", "positions")}


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (
            lambda: avoider.solve("K6", "triangle", bias=(1, 6), threads=1),
            "solve K6 triangle --bias 6",
        ),
        (
            lambda: avoider.play(300, "cycle", bias="n/2", enforcer="random", seed=5),
            "play K300 cycle --bias n/2 --enforcer random --seed 5",
        ),
        (lambda: avoider.isolate("K100", bias="0.59n"), "isolate K100 --bias 0.59n"),
        (lambda: avoider.isolate(6, bias=5, exact=True), "isolate K6 --bias 5 --exact"),
        (lambda: avoider.criteria("K1000", "K30"), "criteria K1000 K30"),
        (
            lambda: avoider.refute("K6", "cycle", bias=6, avoider="forest"),
            "refute K6 cycle --bias 6 --avoider forest",
        ),
    ],
)
def test_a_call_gives_what_the_installed_command_prints(call, line):
    result = call()
    printed = command(*line.split(), "--json", "--threads", "1")
    assert untimed(result.to_dict()) == untimed(json.loads(printed.stdout))
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(result.to_pandas()) >= 1


def test_known_results():
    assert avoider.solve("K6", "triangle", bias=(1, 6)).winner == "enforcer"
    assert avoider.solve("K6", "triangle", game="avoider-avoider").winner == "second"
    winners = [avoider.solve(PAIRS, bias=bias).winner[0] for bias in [(1, 1), (1, 2), (2, 2)]]
    assert winners == ["a", "e", "a"]
    assert avoider.solve([("a", "b")], fraction=Fraction(1, 4)).winner == "enforcer"
    assert avoider.criteria("K1000", "K30").sets == math.comb(1000, 30)


def test_thresholds():
    table = avoider.thresholds("K6", "cycle")
    assert (table.winners, table.lower, table.upper) == ("EAAAAEAAAAAAAA", 1, 6)
    both = avoider.thresholds("K4..K7", "connected", rules=["strict", "monotone"])
    assert [row.upper for row in both if row.rules == "strict"] == [1, 2, 2, 3]
    assert both.to_pandas().shape == (8, 10)
    assert avoider.thresholds([[]], elements=["ab"]).upper == math.inf
    with pytest.raises(avoider.InputError, match="8 rows"):
        _ = both.lower


def test_any_hashable_label_comes_back_as_it_was():
    labels = [1, "1", (0, 1), frozenset("ab"), 'a "b"', 2.5]
    graph = nx.relabel_nodes(nx.complete_graph(6), dict(enumerate(labels)))
    solution = avoider.solve(graph, "cycle", bias=6, moves=[(1, "1"), (2.5, 'a "b"')])
    assert solution.winner == avoider.solve("K6", "cycle", bias=6, moves="0-1 4-5").winner
    assert solution.start == [("avoider", [(1, "1")]), ("enforcer", [('a "b"', 2.5)])]
    assert all(graph.has_edge(*move.element) for move in solution.moves)
    assert set(solution.to_networkx()) == set(labels)
    game = avoider.play(graph, "cycle")
    assert set(game.to_networkx()) == set(labels)
    assert nx.is_simple_path(game.to_networkx(), game.witness["cycles"][0])
    assert avoider.solve([labels[:2], labels[2:]], moves=["1"]).start[0].elements == ["1"]
    assert avoider.solve([["a", "b"], ["a b"]], moves=["a", "b"]).start[1].elements == ["b"]


@pytest.mark.parametrize("labels", [[-1, 0, 1, 2], ["a", "b-c", "a-b", "c"]])
def test_a_hyphen_in_a_label_does_not_blur_a_move(labels):
    graph = nx.complete_graph(labels)
    for edge in graph.edges:
        solution = avoider.solve(graph, "cycle", moves=[set(edge)])
        assert set(solution.start[0].elements[0]) == set(edge)
        assert "<svg" in solution.figure().svg()


def test_floats_mean_what_was_typed():
    rows = avoider.sweep("play", 30, "cycle", bias=[1.1 * 100, 0.07 * 100, 2.5], seeds="2")
    assert [row["q"] for row in rows] == [110, 110, 7, 7, 3, 3]
    assert avoider.solve([[1, 2, 3]], fraction=2 / 3, memory=4e8).fraction == "2/3"
    assert (
        avoider.thresholds(range(4, 7), "cycle").rows == avoider.thresholds("K4..K6", "cycle").rows
    )


def test_a_graph_a_list_and_a_file_are_the_same_board():
    path = ROOT / "examples/petersen.edges"
    graph = nx.read_edgelist(path, nodetype=int)
    games = [avoider.play(b, "cycle", avoider="random", seed=3) for b in (path, graph, graph.edges)]
    assert games[0].edges() == games[1].edges() == games[2].edges()
    graph.add_node(99)
    assert avoider.play(graph, "cycle", avoider="random").to_networkx().degree(99) == 0
    assert avoider.solve(PAIRS, elements="vwxyz".replace("", " ").split()).elements == 5


def test_sets_give_the_same_game_whatever_pythons_hashing():
    code = (
        "import avoider; print(avoider.solve({frozenset('abc'), frozenset('cde')}, threads=1).line)"
    )
    lines = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": s}
        )
        for s in "123"
    }
    assert len(lines) == 1


def test_records_and_proofs_are_verified(tmp_path):
    path = tmp_path / "file"
    avoider.solve("K6", "cycle", bias=6, proof=path)
    assert (avoider.verify(path).kind, avoider.verify(str(path)).winner) == ("proof", "enforcer")
    with pytest.raises(avoider.InputError, match="is not a record"):
        avoider.play("K5", "cycle", record=path)
    path.unlink()
    game = avoider.play("K50", "non-planar", bias=10, enforcer="trap", record=path)
    assert not nx.is_planar(game.to_networkx())
    assert avoider.verify(path).evidence == "witness"
    path.write_text(path.read_text().replace('"rounds":', '"rounds":1'))
    with pytest.raises(avoider.CheckError, match="wrong result"):
        avoider.verify(path)


@pytest.mark.parametrize(
    ("board", "family", "bias", "error"),
    [
        ("K6", "cylce", "1", ValueError),
        ("K6", "cycle", "0", avoider.InputError),
        ("K40", "cycle", "1", avoider.LimitError),
        ("nowhere.g6", "cycle", "1", avoider.InputError),
    ],
)
def test_bad_input_raises_with_the_commands_message(board, family, bias, error):
    with pytest.raises(error) as raised:
        avoider.solve(board, family, bias=bias)
    assert command("solve", board, family, "--bias", bias).stderr == f"error: {raised.value}\n"


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([(1, 1)], "cycle"), {}, "loop at `1`"),
        (([(1, 2, 3)], "cycle"), {}, "two ends"),
        ((nx.DiGraph([(1, 2)]), "cycle"), {}, "undirected"),
        ((nx.path_graph(3),), {}, "name a family"),
        ((["wx", "yz"],), {}, "a collection"),
        ((PAIRS,), {"elements": ["w", "x", "y"]}, "`z` is not on the board"),
        (("K4..K6", "cycle"), {}, "several boards"),
        (([[0, 1, 1], [1, 0, 1], [1, 1, 0]],), {}, "adjacency matrix"),
        (("K4", 7), {}, "a name or a test"),
        (("K4", "cycle"), {"time": -1}, "positive number"),
        (("K4", "cycle"), {"threads": 0}, "from 1 to"),
        (("K4", "cycle"), {"rules": "monotne"}, "nearest is `monotone`"),
    ],
)
def test_doubtful_arguments_are_refused(arguments, options, cause):
    with pytest.raises(avoider.InputError, match=cause):
        avoider.solve(*arguments, **options)


def test_a_time_limit_gives_unknown_and_other_threads_run_meanwhile():
    results = []
    search = threading.Thread(
        target=lambda: results.append(avoider.solve("K12", "non-3-colorable", time=0.5, threads=1))
    )
    search.start()
    turns = 0
    while search.is_alive():
        search.join(0.001)
        turns += 1
    assert (results[0].winner, results[0].complete) == ("unknown", False)
    assert turns > 5


@pytest.mark.parametrize(
    "call",
    [
        lambda: avoider.solve("K12", "non-3-colorable", threads=2),
        lambda: avoider.thresholds("K12", "non-3-colorable"),
        lambda: avoider.play("K60000", "cycle", bias="n", enforcer="random"),
        lambda: avoider.sweep("solve", [12, 13], "non-3-colorable", threads=2),
        in_a_thread_pool,
    ],
)
def test_ctrl_c_stops_a_call_that_would_not_end(call):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_notebooks_get_pictures_and_tables_in_which_labels_stay_text(tmp_path):
    results = [
        avoider.solve([["<b>", "y"]]),
        avoider.solve([("<b>", 1), (1, 2)], "P3", rules="monotone"),
        avoider.play([("<b>", 1), (1, 2)], "cycle"),
    ]
    for page in (result._repr_html_() for result in results):
        assert "<svg" in page
        assert "&lt;b&gt;" in page
        assert "<b>" not in page
    assert "<svg" not in avoider.play("K100000", "cycle", bias="9n")._repr_html_()
    table = avoider.thresholds("K4..K5", "cycle")
    assert table._repr_html_().count("<tr>") == 3
    table.figure().save(tmp_path / "grid.tikz")
    assert (tmp_path / "grid.tikz").read_text() == table.figure().tikz()


def test_the_manuals_examples_run(tmp_path):
    for page in ("README.md", "docs/python.md", "docs/long-searches.md"):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        # Only a cluster with Slurm can run that one.
        script = "\n".join(block for block in blocks if "SLURMCluster" not in block)
        assert "avoider." in script
        (tmp_path / "example.py").write_text(script)
        subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    ("board", "family", "cause"),
    [
        ([(0, 1), (1, 0), (1, 2)], "cycle", "edge of item 1 again"),
        ([(0, 1), (1, 3)], "connected", "2 is on no edge"),
        (pd.DataFrame([[1, 2, -1], [2, 4, 5]]).values, None, "padding"),
        ([[1, 1, 0], [0, 1, 1]], None, "matrix"),
    ],
)
def test_a_doubtful_list_is_refused_unless_it_is_meant_as_written(board, family, cause):
    with pytest.raises(avoider.InputError, match=cause):
        avoider.solve(board, family)
    assert avoider.solve(board, family, as_written=True).complete


def test_a_missing_value_is_no_element():
    ragged = pd.DataFrame([[1, 2, None], [1, 3, None], [2, 4, 5]])
    for rows in ragged.values, ragged.values.tolist(), ragged.convert_dtypes().values:
        with pytest.raises(avoider.InputError, match="missing value"):
            avoider.solve(rows)
    assert avoider.solve(nx.Graph([(0, 1), (1, 3)]), "connected").complete


def test_every_call_takes_the_ways_out_of_a_doubt(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_text("Two pairs\n1 2\n3 4\n")
    for call in [
        *(avoider.solve, avoider.play, avoider.criteria, avoider.explain, avoider.thresholds),
        partial(avoider.refute, avoider="potential"),
        partial(avoider.sweep, "solve"),
    ]:
        with pytest.raises(avoider.InputError, match=r"skip_rows=1.*as_written=True"):
            call(path)
        assert "4 elements" in str(call(path, skip_rows=1)) or call.args == ("solve",)
    assert avoider.solve(path, as_written=True).elements == 6


def test_thresholds_take_several_lists_of_sets():
    games = [[[1, 2], [3, 4]], [{1, 2}, {2, 3}]]
    assert [row.winners for row in avoider.thresholds(games)] == [
        avoider.thresholds(game).winners for game in games
    ]


def test_a_list_is_no_move():
    with pytest.raises(avoider.InputError, match="a move is one element"):
        avoider.solve([[1, 2], [3, 4]], moves=[[], [4]])


def test_a_figure_shows_one_long_turn_as_one():
    solution = avoider.solve([[1, 2, 3]], game="maker-breaker", rules="monotone")
    assert len(solution.line) == 1
    assert "fill-enforcer" not in solution.figure().svg().split("<text")[0]


@pytest.mark.parametrize("name", ["g.graphml", "g.json", "g.txt", "g.csv", "g.g6"])
def test_a_graph_that_networkx_saved_is_the_same_game(tmp_path, name):
    graph, path = nx.grid_2d_graph(2, 4), tmp_path / name
    {
        "g.graphml": lambda: nx.write_graphml(graph, path),
        "g.json": lambda: path.write_text(json.dumps(nx.node_link_data(graph, edges="links"))),
        "g.txt": lambda: path.write_text(repr(graph.edges)),
        "g.csv": lambda: nx.to_pandas_edgelist(graph).to_csv(path),
        "g.g6": lambda: nx.write_graph6(graph, path),
    }[name]()
    table = avoider.thresholds(path, "P4")
    assert table.winners == avoider.thresholds(graph, "P4").winners
    assert table[0].read.endswith("8 vertices, 10 edges")
    assert "8 vertices, 10 edges" in str(avoider.solve(path, "P4"))


def test_a_graph_stands_for_its_copies(tmp_path):
    square = nx.grid_2d_graph(2, 2)
    assert avoider.thresholds("K6", square).winners == avoider.thresholds("K6", "C4").winners
    assert avoider.thresholds("K6", square).winners != avoider.thresholds("K6", "P4").winners
    solved = avoider.solve("K5", square, proof=tmp_path / "p")
    assert avoider.verify(tmp_path / "p", threads=1).winner == solved.winner
    assert [row["winner"] for row in avoider.sweep("solve", 5, square)] == [solved.winner]
    with pytest.raises(avoider.InputError, match="undirected"):
        avoider.solve("K5", nx.DiGraph(square))


def test_python_has_the_options_and_tables_of_the_command_line():
    assert avoider.refute("K4", "cycle", avoider="forest", threads=1).refuted is not None
    command = [sys.executable, "-m", "avoider", "thresholds", "K4..K5", "cycle", "--latex"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert avoider.thresholds("K4..K5", "cycle", rules=["strict", "monotone"]).to_latex() == printed


@pytest.mark.parametrize("family", ["'K4'", "lambda graph: graph.size() > 40"])
def test_python_exits_cleanly_while_a_daemon_thread_searches(tmp_path, family):
    script = f"""
import os, threading, time, avoider
family = {family}
proof = "p" if isinstance(family, str) else None
def search():
    avoider.solve("K14", family, proof=proof)
threading.Thread(target=search, daemon=True).start()
time.sleep(0.5)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert (run.returncode, run.stderr, list(tmp_path.iterdir())) == (0, b"", [])
