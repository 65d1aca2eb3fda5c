"""Tasks on an executor or a Dask cluster."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, cast

from . import _native
from ._errors import Error, InputError
from ._options import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")

LEAST_MEMORY = 10**6


class DaskClient(Protocol):
    """What is used of `distributed.Client`."""

    @property
    def get_executor(self) -> Callable[..., Any]: ...


ExecutorLike: TypeAlias = "Executor | DaskClient"


def _is_cancelled_on_dask() -> bool:
    """Dask cannot stop a task that is running, but its worker knows that it has been cancelled."""
    if (distributed := sys.modules.get("distributed")) is None:
        return False
    try:
        worker = distributed.get_worker()
        task = worker.state.tasks.get(worker.get_current_task())
    except (ValueError, KeyError):
        return False
    return task is None or bool(task.state == "cancelled")


def stop_flag() -> Path:
    """A file that will tell running tasks on this machine to stop, by coming into being."""
    return Path(tempfile.gettempdir(), f"avoider-stop-{os.urandom(16).hex()}")


def is_given_up(flag: str) -> bool:
    """Whether the task that asks is no longer wanted."""
    return os.path.exists(flag) or _is_cancelled_on_dask()


def _check(flag: str) -> None:
    """Raises, in a task, once its call has been given up."""
    if is_given_up(flag):
        raise Error("the call was given up")


def give_up(futures: list[Future[Any]], flag: Path) -> None:
    """Cancels the tasks. Those on this machine that are running see the flag while it is needed."""
    running = [future for future in futures if not future.cancel()]

    def remove_flag(_: object) -> None:
        if all(future.done() for future in running):
            flag.unlink(missing_ok=True)

    if running:
        with suppress(OSError):
            flag.touch()
    for future in running:
        future.add_done_callback(remove_flag)


def pool_of(executor: ExecutorLike) -> Executor:
    """What tasks are submitted to."""
    pool: Any = executor
    if hasattr(pool, "get_executor"):
        # A pure task would be hashed, and a time-out remembered as its result.
        pool = pool.get_executor(pure=False)
    if not hasattr(pool, "submit"):
        raise InputError(f"an executor is from concurrent.futures or Dask, not {executor!r:.60}")
    return cast("Executor", pool)


def result(future: Future[T]) -> T | None:
    """The result, or None if Dask has given the task up because its workers kept dying."""
    # The name is enough, and Dask need not be installed.
    return None if type(future.exception()).__name__ == "KilledWorker" else future.result()


def with_share_of_memory(budget: Budget, executor: Any) -> Budget:
    """Tasks run side by side, so each gets only a part of the usual limit."""
    if budget.memory is not None:
        return budget
    if hasattr(executor, "get_executor"):
        return replace(budget, shares_worker=True)
    workers = getattr(executor, "_max_workers", None) or os.cpu_count() or 1
    return replace(budget, memory=str(max(_native.usual_memory() // workers, LEAST_MEMORY)))


def on_this_worker(budget: Budget) -> Budget:
    """The budget of a task that has come to its worker."""
    if not budget.shares_worker:
        return budget
    from distributed import get_worker

    worker = get_worker()
    # Dask stalls a worker at 80% of its limit, and Python takes a part of that.
    limit = (worker.memory_manager.memory_limit or _native.usual_memory()) * 3 // 5
    return replace(budget, memory=str(max(limit // worker.state.nthreads, LEAST_MEMORY)))


def _run_on_dask(task: Callable[[Budget], T], budget: Budget) -> T:
    return task(on_this_worker(budget))


def say_if_no_workers(client: Any) -> None:
    """A cluster's jobs may wait in a queue for hours, or may all have ended."""
    if hasattr(client, "nthreads") and not client.nthreads():
        print("avoider: the cluster has no workers; waiting for one", file=sys.stderr, flush=True)


@contextmanager
def _results_on_dask(
    client: Any, budget: Budget, tasks: Sequence[Callable[[Budget], T]]
) -> Iterator[Iterator[tuple[int, T | None]]]:
    """With Dask's own futures, one message to the scheduler cancels them all."""
    from distributed import as_completed

    say_if_no_workers(client)
    budget = replace(budget, check=partial(_check, str(stop_flag())))
    futures: dict[Any, int] = {}
    try:
        for index, task in enumerate(tasks):
            # A pure task would be hashed, and a time-out remembered as its result.
            futures[client.submit(_run_on_dask, task, budget, pure=False)] = index
        finished = as_completed(futures, loop=client.loop)  # type: ignore[no-untyped-call]
        yield ((futures[future], result(future)) for future in finished)
    except BaseException:
        client.cancel(list(futures))
        raise


@contextmanager
def results(
    executor: ExecutorLike, budget: Budget, tasks: Sequence[Callable[[Budget], T]]
) -> Iterator[Iterator[tuple[int, T | None]]]:
    """Each task's index and result, as it comes. An exception stops the rest.

    The result is None if Dask has given the task up because its workers kept dying.
    """
    from concurrent.futures import as_completed

    budget = with_share_of_memory(budget, executor)
    if hasattr(executor, "get_executor"):
        with _results_on_dask(executor, budget, tasks) as finished:
            yield finished
        return
    pool = pool_of(executor)
    futures: dict[Future[T], int] = {}
    flag = stop_flag()
    budget = replace(budget, check=partial(_check, str(flag)))
    try:
        for index, task in enumerate(tasks):
            futures[pool.submit(task, budget)] = index
        yield ((futures[future], result(future)) for future in as_completed(futures))
    except BaseException:
        give_up(list(futures), flag)
        raise
