"""Grids of games, on local threads or a cluster."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._boards import (
    Board,
    BoardLike,
    FamilyLike,
    NativeFamily,
    Reader,
    is_graph,
    name_in_list,
    native_family,
)
from ._boards import boards as read_boards
from ._code import digests
from ._errors import InputError
from ._executors import ExecutorLike, results
from ._figure import Figure, data_frame, html_table
from ._options import Bias, Budget, Path, bias_text, caption_of, listed, whole
from ._strategy import NativePlayer, StrategyLike, native_player
from ._tournament import Tournament
from ._vertices import VertexFamily

if TYPE_CHECKING:
    import pandas as pd

# A scheduler spends about a millisecond on a task, so a larger grid has several games in each.
MOST_TASKS = 2000

Where: TypeAlias = "str | Iterable[str] | Mapping[str, Any]"


def _conditions(where: Where | None) -> list[str]:
    """The conditions as `--where` takes them."""
    if not isinstance(where, Mapping):
        return [str(condition) for condition in listed(where or None)]

    def values(key: str, given: Any) -> str:
        is_pair = key == "bias" and isinstance(given, tuple) and len(given) == 2
        several = [given] if is_pair else listed(given)
        return ",".join(map(bias_text if key == "bias" else str, several))

    return [f"{key}={values(key, given)}" for key, given in where.items()]


class Sweep:
    """The rows of a sweep. Each is a dict with the columns of its CSV file."""

    def __init__(self, table: _native.Table) -> None:
        self._table = table
        self._length, resumed, missing = table.counts()
        self.resumed: int = resumed
        """How many rows were in the file already."""
        self.missing: int = missing
        """How many rows are lacking, as when a shard was left out of a merge."""

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The rows in the grid's order. Each of the strategies' own measures has a key too."""
        blank = dict.fromkeys(self._table.columns())
        rows = [blank | row for row in json.loads(self._table.rows())]
        own = sorted({name for row in rows for name in row["measures"] or ()} - blank.keys())
        return [row | {name: (row["measures"] or {}).get(name) for name in own} for row in rows]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> dict[str, Any]:
        return self.rows[index]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def summary(self) -> list[dict[str, Any]]:
        """Means and 95% intervals for each group of games that differ only in their seeds."""
        return list(json.loads(self._table.summary()))

    def to_pandas(self) -> pd.DataFrame:
        """The rows as a data frame."""
        return data_frame(self.rows)

    def tournament(self, *, where: Where | None = None) -> Tournament:
        """The largest C at which Avoider lost at b = Cn, by pair of strategies and by board.

        Args:
            where: As for `plot`.
        """
        return Tournament(self._table, _conditions(where))

    def plot(
        self,
        x: str | None = None,
        y: str | None = None,
        *,
        title: str | None = None,
        math: bool = False,
        where: Where | None = None,
    ) -> Figure:
        """The results as a picture.

        Args:
            x: "n", "b" or "b/n". By default the bias if it varies.
            y: "wins", "cycle_rank", "largest_component", "isolated", "isolated/n", "rounds",
                "positions", "seconds", "score", "most_inside" or a strategy's own measure; or
                "winner" or "length", for a grid of boards by biases.
            title: Printed as it is. By default the settings that do not vary.
            math: Have each `$…$` in the title be mathematics in TikZ.
            where: Takes only some rows: {"avoider": "forest", "n": [100, 200]}, or one or more
                conditions such as "enforcer!=random" and "n>=1000".
        """
        return Figure(partial(self._table.plot, x, y, _conditions(where), caption_of(title, math)))

    def __repr__(self) -> str:
        return self._table.text()

    def _repr_html_(self) -> str:
        return html_table(*self._table.table())


@dataclass(frozen=True)
class Grid:
    """A sweep as the compiled part reads it. It can be pickled if the user's own code can."""

    job: str
    boards: list[str | Board]
    native_families: list[NativeFamily]
    biases: list[str]
    rules: list[str]
    firsts: list[str]
    game: str | None
    rounds: int | None
    fastest: bool
    sets: int
    score: bool
    native_avoiders: list[NativePlayer]
    native_enforcers: list[NativePlayer]
    seeds: str | None
    shard: str
    own_code: tuple[str, str, str] | None
    budget: Budget

    @property
    def native_boards(self) -> list[str | _native.Board]:
        return [one if isinstance(one, str) else one.native for one in self.boards]


def _boards(given: Any, family: FamilyLike | None, reader: Reader) -> list[str | Board]:
    """Names stay as they are. Files are read here, since a worker may not see them."""
    found: list[str | Board] = []
    for number, one in enumerate([given] if is_graph(given) else listed(given)):
        if isinstance(family, VertexFamily):
            found += read_boards(one, family, None, reader, name=name_in_list(one, number))
        elif isinstance(one, Integral):
            found.append(f"K{one}")
        elif isinstance(one, str) and not os.path.isfile(one):
            found.append(one)
        else:
            found += read_boards(one, family, None, reader, name=name_in_list(one, number))
    return found


def _seeds(seeds: int | str | Iterable[int] | None) -> str | None:
    if isinstance(seeds, Integral) or (isinstance(seeds, str) and seeds.strip().isdecimal()):
        return f"0..{whole(int(seeds), 'the number of seeds', 1, 2**64) - 1}"
    return None if seeds is None else ",".join(map(str, listed(seeds)))


def _run_rows(grid: Grid, rows: list[int], budget: Budget) -> str:
    return _native.run_rows(replace(grid, budget=budget), rows)


def _run_batches(
    executor: ExecutorLike, grid: Grid, batches: list[list[int]], ledger: _native.Ledger
) -> list[int]:
    """Runs a task for each batch of rows, and returns the rows whose workers died."""
    lost: list[int] = []
    tasks = [partial(_run_rows, grid, batch) for batch in batches]
    with results(executor, grid.budget, tasks) as finished:
        for index, rows in finished:
            if rows is None:
                lost += batches[index]
            else:
                ledger.add(rows)
    return lost


def sweep(
    job: str,
    boards: BoardLike | Iterable[BoardLike],
    family: FamilyLike | Iterable[FamilyLike] | None = None,
    *,
    bias: Bias | Iterable[Bias] = 1,
    rules: str | Iterable[str] = "strict",
    first: str | Iterable[str] = "avoider",
    game: str = "avoider-enforcer",
    rounds: int | None = None,
    fastest: bool = False,
    sets: int = 1,
    score: bool = False,
    format: str | None = None,
    skip_rows: int = 0,
    as_written: bool = False,
    avoider: StrategyLike | Iterable[StrategyLike] | None = None,
    enforcer: StrategyLike | Iterable[StrategyLike] | None = None,
    seeds: int | str | Iterable[int] | None = None,
    exact: bool = False,
    out: Path | None = None,
    retry: bool = False,
    shard: str | tuple[int, int] = (0, 1),
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
    checkpoint: Path | None = None,
) -> Sweep:
    """Runs a job on every combination of the settings, each of which is one value or a list.

    Args:
        job: "play", "solve" or "isolate".
        boards: Text such as "C5..C30" or "K100..K100000..x10", a file, or any iterable of such
            texts, numbers of vertices and networkx graphs.
        family: As for `solve`; none for "isolate".
        bias: A tuple of two is one bias (p, q). Text may be a range such as "1n..2n..0.25n".
        fastest: Have "solve" find the length of each game too.
        score: Find how many sets the side with bias p ends up owning in each game.
        avoider: As for `play`. Each strategy of your own needs a name of its own.
        enforcer: The same.
        seeds: How many, from 0 up; or the seeds themselves.
        exact: Have "isolate" find the true values.
        out: Keep the rows in this CSV file. Those that it has already are not run again.
        retry: Run its unknown rows again.
        shard: (i, n) runs only the rows whose number is i modulo n. See `merge`.
        time: The seconds for each game.
        memory: The budget for all threads together.
        threads: By default one for each core; or one, with an executor or with code of your own.
        executor: A `concurrent.futures` executor or a Dask client. `memory` and `threads` are then
            for each task. Only this process writes `out`.
        checkpoint: Keep the progress of hard searches in this file. The unknown rows are then run
            again, from there.
    """
    if checkpoint is not None and executor is not None:
        raise InputError("with an executor, only `solve` keeps a checkpoint")
    if exact and job == "play":
        raise InputError("`exact` goes with the job 'isolate'; the exact twin of 'play' is 'solve'")
    tests: list[Any] = [family] if is_graph(family) else listed(family)
    players = [listed(avoider), listed(enforcer)]
    families = [native for one in tests if (native := native_family(one, None)) is not None]
    if len(families) < len(tests) > 1:
        raise InputError("a `VertexFamily` is the only family of its sweep")
    avoiders, enforcers = (
        [native_player(one, None, fresh=True) for one in side] for side in players
    )
    # The GIL would keep more threads from helping, and only the calling thread sees Ctrl-C.
    own = any(isinstance(one, tuple) for one in [*families, *avoiders, *enforcers])
    is_pair = isinstance(bias, tuple) and len(bias) == 2
    biases = [bias_text(one) for one in listed([bias] if is_pair else bias)]
    reader = Reader.of((format, skip_rows, as_written), None, memory)
    grid = Grid(
        job=f"{job}-exact" if exact and job == "isolate" else job,
        boards=_boards(
            boards, "connected" if job == "isolate" else next(iter(tests), None), reader
        ),
        native_families=families,
        # The usual values are left out, since some games take no others.
        biases=[] if biases == ["1"] else biases,
        rules=listed(rules),
        firsts=[] if first == "avoider" else listed(first),
        game=None if game == "avoider-enforcer" else game,
        rounds=None if rounds is None else whole(rounds, "rounds", 0, 2**64 - 1),
        fastest=fastest,
        sets=whole(sets, "sets", 1, 2**32 - 1),
        score=score,
        native_avoiders=avoiders,
        native_enforcers=enforcers,
        seeds=_seeds(seeds),
        shard="/".join(map(str, listed(shard))),
        own_code=digests([tests, players]) if own else None,
        budget=Budget.of(time, memory, 1 if threads is None and (own or executor) else threads),
    )
    if executor is None:
        return Sweep(_native.run_sweep(grid, out, retry, checkpoint))
    ledger = _native.Ledger(grid, out, retry)
    try:
        pending = ledger.pending()
        count = min(len(pending), MOST_TASKS)
        lost = _run_batches(executor, grid, [pending[at::count] for at in range(count)], ledger)
        # Dask also blames the games that shared a task, or a worker's queue, with the killer.
        if len(pending) > count:
            lost = _run_batches(executor, grid, [[row] for row in lost], ledger)
        for row in lost:
            if _run_batches(executor, grid, [[row]], ledger):
                ledger.give_up(row, "each worker that ran this game died")
    finally:
        table = ledger.close()
    return Sweep(table)


def merge(paths: Path | Iterable[Path], out: Path | None = None) -> Sweep:
    """Reads a sweep's file, or joins several of one grid. With `out`, adds the rows to it."""
    several = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    return Sweep(_native.Table.merge(several, out))
