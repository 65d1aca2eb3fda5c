"""Tasks on an executor or a Dask cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from ._errors import Error, InputError
from ._options import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")


class DaskClient(Protocol):
    """What is used of `distributed.Client`."""

    @property
    def get_executor(self) -> Callable[..., Any]: ...


ExecutorLike: TypeAlias = "Executor | DaskClient"


# The calls that ended early. Only tasks on this process's threads see it, and they need to: Ctrl-C
# reaches other processes by itself.
_abandoned: set[bytes] = set()


def _check(call: bytes) -> None:
    if call in _abandoned:
        raise Error("the call was given up")


@contextmanager
def results(
    executor: ExecutorLike, budget: Budget, tasks: Sequence[Callable[[Budget], T]]
) -> Iterator[Iterator[tuple[int, T]]]:
    """Each task's index and result, as it comes. An exception cancels the rest."""
    from concurrent.futures import as_completed

    pool: Any = executor
    if hasattr(pool, "get_executor"):
        # A pure task would be hashed, and a time-out remembered as its result.
        pool = pool.get_executor(pure=False)
    if not hasattr(pool, "submit"):
        raise InputError(f"an executor is from concurrent.futures or Dask, not {executor!r:.60}")
    futures, call = {}, os.urandom(16)
    budget = replace(budget, check=partial(_check, call))
    try:
        for index, task in enumerate(tasks):
            futures[pool.submit(task, budget)] = index
        yield ((futures[future], future.result()) for future in as_completed(futures))
    except BaseException:
        _abandoned.add(call)
        for future in futures:
            future.cancel()
        raise
