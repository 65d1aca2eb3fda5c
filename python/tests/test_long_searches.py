"""Checkpoints, and one search on an executor."""

import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import networkx as nx
import pytest
from distributed import Client, LocalCluster

import avoider
from avoider import _cluster

LOCAL = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
HARD = {"board": "K9", "family": "two-cycles", "bias": 4}


class Counting(ThreadPoolExecutor):
    """Gives each task a small part of its time, so that small searches take several."""

    tasks = 0

    def submit(self, function, job, task, flag):
        self.tasks += 1
        state, seconds, findings = task
        return super().submit(function, job, (state, seconds / 500, findings), flag)


@pytest.mark.parametrize(
    ("game", "winner"),
    [
        ({"board": "K8", "family": "K4"}, "avoider"),
        ({"board": "K9", "family": "triangle", "bias": 8, "rules": "monotone"}, "avoider"),
        ({"board": "hex:5"}, "enforcer"),
        ({"board": "row:5x5,4", "game": "maker-maker"}, "draw"),
    ],
)
def test_tasks_give_the_winner_and_one_proof(game, winner, tmp_path):
    with Counting(2) as pool:
        found = avoider.solve(**game, executor=pool, proof=tmp_path / "p")
    assert (found.winner, found.complete, pool.tasks > 2) == (winner, True, True)
    assert avoider.verify(tmp_path / "p").winner == winner


def test_processes_find_a_length_and_keep_a_checkpoint(tmp_path):
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert avoider.solve("K7", "cycle", fastest=True, executor=pool).length == 7
        found = avoider.solve(**HARD, executor=pool, checkpoint=tmp_path / "c")
    again = avoider.solve(**HARD, checkpoint=tmp_path / "c")
    assert (found.winner, again.winner, again.positions) == ("avoider", "avoider", 0)
    assert found.positions > 10_000


def test_a_killed_worker_changes_no_answer(monkeypatch, tmp_path):
    marker = tmp_path / "killed"

    def die_once(job, task, flag):
        if not marker.exists():
            marker.touch()
            os._exit(1)
        # The worker's own copy of the module is not patched.
        return avoider._cluster._run(job, task, flag)

    monkeypatch.setattr(_cluster, "_run", die_once)
    with (
        LocalCluster(2, scheduler_kwargs={"allowed_failures": 0}, **LOCAL) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        assert avoider.solve(**HARD, executor=client).winner == "avoider"
    assert marker.exists()


def test_a_limit_shows_progress_and_frees_the_workers(capsys, monkeypatch):
    monkeypatch.setattr(_cluster, "IDLE_SECONDS", 0.1)
    with ThreadPoolExecutor(2) as pool:
        found = avoider.solve("K14", "K4", time=2, memory="256M", executor=pool, progress=True)
    assert (found.winner, found.complete) == ("unknown", False)
    assert "tasks done" in capsys.readouterr().err
    while any(name for name, timer in list(_cluster._TABLES._idle.values()) if timer.interval < 1):
        time.sleep(0.05)


def test_an_exception_in_a_workers_test_comes_back():
    def fails_in_a_worker(graph):
        if threading.current_thread() is not threading.main_thread() and graph.size() > 10:
            raise KeyError("in a task")
        return any(len(clique) >= 4 for clique in nx.find_cliques(graph))

    with Counting(1) as pool, pytest.raises(KeyError, match="in a task"):
        avoider.solve("K8", fails_in_a_worker, executor=pool)


def test_checkpoints_of_tables(tmp_path):
    path = tmp_path / "t"
    table = avoider.thresholds("K8..K9", "two-cycles", checkpoint=path)
    assert list(table) == list(avoider.thresholds("K8..K9", "two-cycles", checkpoint=path))
    with pytest.raises(avoider.InputError, match="another game"):
        avoider.thresholds("K8", "two-cycles", checkpoint=path)
    rows = [
        avoider.sweep("solve", 9, "C4", bias=2, threads=1, checkpoint=tmp_path / "s") for _ in "12"
    ]
    assert [(one[0]["winner"], one[0]["positions"] > 0) for one in rows] == [
        ("enforcer", True),
        ("enforcer", False),
    ]


def test_what_a_checkpoint_cannot_keep_is_refused(tmp_path):
    path = tmp_path / "c"
    with pytest.raises(avoider.InputError, match="test of your own"):
        avoider.solve("K4", lambda graph: graph.size() > 3, checkpoint=path)
    with pytest.raises(avoider.InputError, match="only the job `solve`"):
        avoider.sweep("play", 5, "cycle", checkpoint=path)
    with ThreadPoolExecutor(1) as pool, pytest.raises(avoider.InputError, match="only `solve`"):
        avoider.thresholds("K5", "cycle", checkpoint=path, executor=pool)
    with pytest.raises(avoider.InputError, match="an executor is"):
        avoider.solve("K5", "cycle", executor="cluster")
    assert not path.exists()
