import os
import re
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import networkx as nx
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import avoider

GRID = {"bias": [5, "n", (2, 9)], "enforcer": ["starve", "random"], "seeds": 3}


def results(table):
    return [{**row, "seconds": 0, "positions": 0} for row in table]


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client")
    elif request.param == "threads":
        with ThreadPoolExecutor(2) as pool:
            yield pool
    else:
        with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
            yield pool


def test_rows_are_those_of_the_file_and_shards_merge(tmp_path):
    table = avoider.sweep("play", [20, 30], "cycle", out=tmp_path / "all.csv", **GRID)
    frame, stored = table.to_pandas(), pd.read_csv(tmp_path / "all.csv")
    assert (len(table), len(table.summary()), list(frame)) == (36, 12, list(stored))
    assert frame["cycle_rank"].tolist() == stored["cycle_rank"].tolist()
    for i in range(2):
        avoider.sweep("play", "K20,K30", "cycle", shard=(i, 2), out=tmp_path / f"s{i}.csv", **GRID)
    assert results(avoider.merge(tmp_path.glob("s*.csv"))) == results(table)
    assert avoider.merge(tmp_path / "s0.csv").missing == 18
    assert "<table>" in table._repr_html_()
    assert "cycle rank" in table.plot(y="cycle_rank").svg()
    with pytest.raises(avoider.InputError, match="complete graphs"):
        avoider.sweep("isolate", "C5")
    with pytest.raises(avoider.InputError, match="another grid"):
        avoider.sweep("play", [20, 31], "cycle", out=tmp_path / "all.csv", **GRID)


def test_an_executor_gives_the_local_results(executor, tmp_path):
    local, out = avoider.sweep("play", [20, 30], "cycle", **GRID), tmp_path / "rows.csv"
    avoider.sweep("play", [20, 30], "cycle", shard="0/3", out=out, **GRID)
    spread = avoider.sweep("play", [20, 30], "cycle", executor=executor, out=out, **GRID)
    assert spread.resumed == 12
    assert results(spread) == results(avoider.merge(out)) == results(local)
    boards = [("K4..K6", "cycle"), (nx.grid_2d_graph(2, 3), nx.is_connected), ([["a"], ["b", 2]],)]
    for board in boards:
        there, here = (
            avoider.thresholds(*board, rules=["strict", "monotone"], executor=where)
            for where in (executor, None)
        )
        assert there.rows == here.rows


def test_an_exception_on_a_worker_comes_back(client):
    class Faulty(avoider.Strategy):
        def play(self, turn):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        avoider.sweep("play", 9, "cycle", avoider=Faulty, executor=client)
    with pytest.raises(avoider.InputError, match="nearest"):
        avoider.sweep("play", 9, "cycle", avoider="forrest", executor=client)


def test_a_worker_killed_midway_loses_no_row(client, tmp_path):
    out, mark, victim = (
        tmp_path / "rows.csv",
        tmp_path / "killed",
        min(client.run(os.getpid).values()),
    )

    class Doomed(avoider.Strategy):
        """Kills one worker in the middle of a game, once some rows are in."""

        def play(self, turn):
            if os.getpid() == victim:
                if out.read_text().count("\n") > 5:
                    mark.touch()
                    os.kill(victim, signal.SIGKILL)
                time.sleep(0.01)
            turn.claim(*turn.nth_free(turn.random.randrange(turn.free_count)))

    grid = {"avoider": Doomed, "bias": [10, 20], "seeds": 40}
    spread = avoider.sweep("play", [20, 25], "cycle", executor=client, out=out, **grid)
    assert mark.exists()
    assert results(spread) == results(avoider.sweep("play", [20, 25], "cycle", **grid))
    assert len(pd.read_csv(out)) == 160


def test_a_file_that_pandas_saved_can_be_retried(tmp_path):
    out, grid = tmp_path / "rows.csv", ("play", [10, 100000], "cycle")
    avoider.sweep(*grid, bias=[9e6, 9000000.5], memory="1M", out=out)
    pd.read_csv(out).to_csv(out, index=False)
    table = avoider.sweep(*grid, bias=[9e6, 9000000.5], out=out, retry=True)
    assert (table.resumed, {row["evidence"] for row in table}) == (2, {"played"})


def interrupt_a_sweep_and_use_the_workers_again(executor):
    """Each game would take years, so the second sweep ends only if the first is stopped."""
    threading.Timer(1.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        avoider.sweep("solve", [13, 14, 15], "K4", executor=executor, memory="100M")
    assert avoider.sweep("solve", 4, "cycle", executor=executor)[0]["evidence"] == "exact"


def test_an_interrupt_stops_the_games_on_dask(client):
    interrupt_a_sweep_and_use_the_workers_again(client)


def test_an_interrupt_stops_the_games_in_processes():
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        interrupt_a_sweep_and_use_the_workers_again(pool)


def test_a_game_that_kills_its_workers_is_unknown_and_the_sweep_goes_on(monkeypatch):
    class Fatal(avoider.Strategy):
        def play(self, turn):
            if turn.n == 5:
                os._exit(1)
            while turn.needed:
                turn.claim(*turn.nth_free(0))

    monkeypatch.setattr(avoider._sweep, "MOST_TASKS", 1)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            1, threads_per_worker=1, scheduler_kwargs={"allowed_failures": 0}, **options
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        table = avoider.sweep("play", [4, 5], "cycle", avoider=Fatal, executor=client)
    assert [row["evidence"] for row in table] == ["played", "unknown"]
    assert "died" in table[1]["note"]


def test_giving_up_a_sweep_on_dask_takes_one_message(client, monkeypatch):
    class Failing(avoider.Strategy):
        def play(self, turn):
            raise ZeroDivisionError

    sizes = []
    cancel = client.cancel
    monkeypatch.setattr(client, "cancel", lambda all: (sizes.append(len(all)), cancel(all)))
    with pytest.raises(ZeroDivisionError):
        avoider.sweep("play", 5, "cycle", avoider=Failing, seeds=200, executor=client)
    assert sizes == [200]


def test_tasks_share_the_memory_that_one_job_would_have(client):
    def limit(**options):
        [row] = avoider.sweep("play", 10**7, "cycle", enforcer="random", **options)
        number, unit = re.search(r"limit is ([\d.]+) (\w)", row["note"]).groups()
        return float(number) * 1024 ** "KMGT".index(unit)

    with ThreadPoolExecutor(4) as pool:
        assert limit(executor=pool) == pytest.approx(limit() / 4, rel=0.1)
    worker = min(client.run(lambda dask_worker: dask_worker.memory_manager.memory_limit).values())
    assert limit(executor=client) * 1024 < 0.8 * worker


def test_a_cluster_with_no_workers_is_said_to_have_none(capsys):
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        assert avoider.solve("K14", "K4", executor=client, time=2).winner == "unknown"
    assert "no workers" in capsys.readouterr().err
