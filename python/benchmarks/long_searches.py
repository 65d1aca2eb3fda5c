"""Checkpoints and executors. It uses the installed package, which has to be an optimised build.

Usage: python python/benchmarks/long_searches.py resume|dask|estimate [GAME...]
"""

import heapq
import json
import os
import sys
import tempfile
import threading
from pathlib import Path
from signal import SIGKILL
from time import perf_counter
from typing import Any

import avoider
from avoider import _cluster, _jobs, _native

MEMORY = "4GiB"
GAMES: dict[str, dict[str, Any]] = {
    "planar": {"board": "K8", "family": "non-planar", "rules": "monotone"},
    "minor": {"board": "K8", "family": "K5-minor"},
    "cycles": {"board": "K10", "family": "two-cycles", "bias": 5, "rules": "monotone"},
    "tour": {"board": "K9", "family": "hamiltonian", "game": "maker-breaker", "first": "breaker"},
    "waiter": {"board": "progressions:18,4", "game": "client-waiter"},
    "hex": {"board": "hex:7", "game": "maker-breaker"},
    "rex": {"board": "hex:5", "rules": "monotone"},
}


def resume(game: dict[str, Any], alone: avoider.Solution) -> str:
    """Stops the search after each quarter of its time."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "state")
        options = {"threads": 1, "memory": MEMORY, "time": alone.seconds / 4, "checkpoint": path}
        for runs in range(1, 20):
            if (winner := avoider.solve(**game, **options).winner) != "unknown":
                assert winner == alone.winner
                return f"{runs} runs, {path.stat().st_size / 2**20:.0f} MiB"
    return "no end"


def dask(game: dict[str, Any], alone: avoider.Solution) -> str:
    """Two workers of one thread; and again with one of them killed after a third of the time."""
    from distributed import Client, LocalCluster

    local = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(2, **local) as cluster, Client(cluster) as client:
        avoider.solve("K8", "K4", executor=client)
        spread = avoider.solve(**game, memory=MEMORY, executor=client, progress=False)
        killer = threading.Timer(alone.seconds / 3, os.kill, [cluster.workers[0].pid, SIGKILL])
        killer.start()
        wounded = avoider.solve(**game, memory=MEMORY, executor=client, progress=False)
        killer.join()
    assert alone.winner == spread.winner == wounded.winner
    work = spread.positions / alone.positions
    speeds = f"{alone.seconds / spread.seconds:.2f} times as fast ({work:.1f} times the positions)"
    return f"{speeds}; with a kill {alone.seconds / wounded.seconds:.2f}"


class Simulated:
    """Runs the tasks in turn, each on its worker's own table, and keeps a virtual clock."""

    WORKERS = 100
    # About what Dask adds to a task.
    LATENCY = 0.02

    def __init__(self, clock: list[float], game: Any, budget: Any, methods: Any, _: object) -> None:
        self.clock, self.made = clock, (game, budget, methods)
        self.idle: list[_native.Worker] = []
        self.running: list[tuple[float, int, _native.Worker, _cluster.Reply]] = []
        self.since = perf_counter()

    def tick(self) -> None:
        """The coordinator's own time counts in full."""
        self.clock[0] += perf_counter() - self.since

    def workers(self) -> int:
        return self.WORKERS

    def submit(self, task: _cluster.Task) -> None:
        self.tick()
        worker = self.idle.pop() if self.idle else _native.Worker(*self.made)
        start = perf_counter()
        reply = worker.run(task, self.made[1])
        self.since = perf_counter()
        self.clock.append(self.since - start)
        end = self.clock[0] + self.clock[-1] + self.LATENCY
        heapq.heappush(self.running, (end, task[0], worker, reply))

    def cancel(self, number: int) -> None:
        self.idle += [worker for _, other, worker, _ in self.running if other == number]
        self.running = sorted(one for one in self.running if one[1] != number)

    def wait(self, *_: int) -> list[tuple[int, _cluster.Reply]]:
        self.tick()
        self.clock[0] = max(self.clock[0], self.running[0][0])
        ended = []
        while self.running and self.running[0][0] <= self.clock[0]:
            _end, number, worker, reply = heapq.heappop(self.running)
            self.idle.append(worker)
            ended.append((number, reply))
        self.since = perf_counter()
        return ended

    def close(self) -> None:
        pass


def estimate(game: dict[str, Any], alone: avoider.Solution) -> str:
    """The time on a hundred workers. The clock has the time, and then that of each task."""
    real, _jobs.Tasks = _jobs.Tasks, Simulated
    clock = [0.0]
    spread = avoider.solve(**game, memory="1GiB", executor=clock)
    _jobs.Tasks = real
    assert spread.winner == alone.winner
    seconds, *tasks = clock
    sizes = f"{len(tasks)} tasks, median {sorted(tasks)[len(tasks) // 2]:.2f} s, {sum(tasks):.0f} s"
    return f"{alone.seconds / seconds:.1f} times as fast; {sizes} in all"


if __name__ == "__main__":
    measure = {"resume": resume, "dask": dask, "estimate": estimate}[sys.argv[1]]
    for name in sys.argv[2:] or GAMES:
        alone = avoider.solve(**GAMES[name], threads=1, memory=MEMORY)
        print(f"{json.dumps(GAMES[name])}: {alone.seconds:.1f} s alone;", end=" ", flush=True)
        print(measure(GAMES[name], alone))
