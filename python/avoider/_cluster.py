"""A search's questions as tasks on an executor. The compiled part decides which there are."""

from __future__ import annotations

import os
import sys
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._boards import Game
from ._executors import (
    ExecutorLike,
    give_up,
    is_given_up,
    on_this_worker,
    pool_of,
    result,
    say_if_no_workers,
    stop_flag,
    with_share_of_memory,
)
from ._options import Budget

Methods: TypeAlias = "tuple[list[str], bool, bool, bool]"
Task: TypeAlias = "tuple[str, float, bytes]"
Reply: TypeAlias = "tuple[int, bytes]"

# A worker is never told that a search has ended, so it frees a table that has been idle so long.
IDLE_SECONDS = 10.0
# The limits and Ctrl-C are looked at so often.
LOOK_SECONDS = 0.1
COUNT_SECONDS = 600.0


@dataclass(frozen=True)
class Job:
    """What a worker needs to join a search."""

    name: str
    game: Game
    budget: Budget
    methods: Methods


class _Tables:
    """The workers of this process that are between two tasks."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: dict[_native.Worker, tuple[str, threading.Timer]] = {}

    def take(self, job: Job) -> _native.Worker:
        with self._lock:
            own = [worker for worker, (name, _) in self._idle.items() if name == job.name]
            # A table of another search makes room for a new one.
            for worker in own[-1:] or list(self._idle)[:1]:
                self._idle.pop(worker)[1].cancel()
        return own[-1] if own else _native.Worker(job.game, job.budget, job.methods)

    def put_back(self, job: Job, worker: _native.Worker) -> None:
        timer = threading.Timer(IDLE_SECONDS, self._free, [worker])
        timer.daemon = True
        with self._lock:
            self._idle[worker] = job.name, timer
        timer.start()

    def _free(self, worker: _native.Worker) -> None:
        with self._lock:
            self._idle.pop(worker, None)


_TABLES = _Tables()


def _run(job: Job, task: Task, flag: str) -> Reply:
    """After an exception the worker is not put back, since its table may be wrong."""
    job = replace(job, budget=on_this_worker(job.budget))
    worker = _TABLES.take(job)
    reply = worker.run(task, replace(job.budget, stop=lambda: is_given_up(flag)))
    _TABLES.put_back(job, worker)
    return reply


class Tasks:
    """The running tasks of one search."""

    def __init__(
        self,
        executor: ExecutorLike,
        game: Game,
        budget: Budget,
        methods: Methods,
        shows: bool | None,
    ) -> None:
        self._executor: Any = executor
        self._pool = pool_of(executor)
        budget = with_share_of_memory(replace(budget, time=None), executor)
        self._job = Job(os.urandom(16).hex(), game, budget, methods)
        self._running: dict[int, tuple[Future[Reply], Path]] = {}
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._shows = is_watched if shows is None else shows
        self._started = self._shown = time.monotonic()
        self._finished = self._positions = 0
        self._workers_counted = -COUNT_SECONDS

    def submit(self, number: int, task: Task) -> None:
        flag = stop_flag()
        self._running[number] = self._pool.submit(_run, self._job, task, str(flag)), flag

    def cancel(self, number: int) -> None:
        if running := self._running.pop(number, None):
            give_up([running[0]], running[1])

    def wait(self) -> list[tuple[int, Reply | None]]:
        # A cluster may lose its workers at any time.
        if time.monotonic() > self._workers_counted + COUNT_SECONDS:
            self._workers_counted = time.monotonic()
            say_if_no_workers(self._executor)
        if self._shows and time.monotonic() > self._shown + 1:
            self._shown = time.monotonic()
            tasks = f"{self._finished:,} tasks done, {len(self._running):,} running"
            line = f"{tasks}; {self._positions:,} positions, {self._shown - self._started:.0f} s"
            print(f"\r{line:79}", end="", file=sys.stderr, flush=True)
        futures = {future: number for number, (future, _) in self._running.items()}
        done = sorted(futures[one] for one in wait(futures, LOOK_SECONDS, FIRST_COMPLETED).done)
        replies = [(number, result(self._running.pop(number)[0])) for number in done]
        self._finished += len(replies)
        self._positions += sum(reply[0] for _, reply in replies if reply)
        return replies

    def close(self) -> None:
        if self._shown > self._started:
            print(file=sys.stderr)
