"""Tasks on an executor or a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from ._errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")


class DaskClient(Protocol):
    """What is used of `distributed.Client`."""

    @property
    def get_executor(self) -> Callable[..., Any]: ...


ExecutorLike: TypeAlias = "Executor | DaskClient"


@contextmanager
def results(
    executor: ExecutorLike, tasks: Sequence[Callable[[], T]]
) -> Iterator[Iterator[tuple[int, T]]]:
    """Each task's index and result, as it comes. Leaving early cancels those not yet started."""
    from concurrent.futures import as_completed

    pool: Any = executor
    if hasattr(pool, "get_executor"):
        # A pure task would be hashed, and a time-out remembered as its result.
        pool = pool.get_executor(pure=False)
    if not hasattr(pool, "submit"):
        raise InputError(f"an executor is from concurrent.futures or Dask, not {executor!r:.60}")
    futures = {}
    try:
        for index, task in enumerate(tasks):
            futures[pool.submit(task)] = index
        yield ((futures[future], future.result()) for future in as_completed(futures))
    finally:
        for future in futures:
            future.cancel()
