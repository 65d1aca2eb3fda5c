"""The winner at every bias."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._boards import BoardLike, FamilyLike, Game, boards
from ._errors import InputError
from ._executors import ExecutorLike, results
from ._figure import Figure, data_frame, html_table
from ._options import Budget, Share, listed, share_text

if TYPE_CHECKING:
    import pandas as pd

Threshold: TypeAlias = "int | float | tuple[int | float, int | float]"


def _threshold(written: Any) -> Any:
    if isinstance(written, list):
        return tuple(map(_threshold, written))
    return math.inf if written == "inf" else written


@dataclass(frozen=True)
class ThresholdRow:
    """The (p:b) games on one board under one rule set."""

    board: str
    family: str | None
    game: str
    rules: str
    first: str
    p: int
    fraction: str
    winners: str
    """For each b from 1 to the board's size less one, the winner's initial, or "?"."""
    lower: Threshold
    """f-: Enforcer wins at every bias up to it. It may be `math.inf`, or (least, most) if open."""
    upper: Threshold
    """f+: the largest bias at which he wins, in the same form."""


class Thresholds:
    """A `ThresholdRow` for each board and rule set. With one row, its results can be read here."""

    def __init__(self, reports: list[str]) -> None:
        self._json = f"[{','.join(reports)}]"
        self.rows: list[ThresholdRow] = [
            ThresholdRow(**{**row, **{key: _threshold(row[key]) for key in ("lower", "upper")}})
            for row in json.loads(self._json)
        ]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> ThresholdRow:
        return self.rows[index]

    def __iter__(self) -> Iterator[ThresholdRow]:
        return iter(self.rows)

    def _only(self) -> ThresholdRow:
        if len(self) != 1:
            raise InputError(f"there are {len(self)} rows; pick one, as in table[0]")
        return self[0]

    @property
    def winners(self) -> str:
        """The only row's winners."""
        return self._only().winners

    @property
    def lower(self) -> Threshold:
        """The only row's f-."""
        return self._only().lower

    @property
    def upper(self) -> Threshold:
        """The only row's f+."""
        return self._only().upper

    def to_pandas(self) -> pd.DataFrame:
        """The rows as a data frame."""
        return data_frame([asdict(row) for row in self])

    def figure(self) -> Figure:
        """The winners as a grid."""
        return Figure(partial(_native.draw_thresholds, self._json))

    def _cells(self) -> list[list[object]]:
        rows: list[list[object]] = [[r.board, r.rules, r.lower, r.upper, r.winners] for r in self]
        return [["board", "rules", "f-", "f+", "winner at b = 1, 2, ..."], *rows]

    def __repr__(self) -> str:
        return "\n".join("{!s:8} {!s:9} {!s:>7} {!s:>7}  {}".format(*row) for row in self._cells())

    def _repr_html_(self) -> str:
        return html_table(self[0].family or "Listed sets", self._cells(), [])


def _solve_row(game: Game, budget: Budget) -> str:
    return _native.thresholds(game, budget, None)[0]


def _solve_cell(game: Game, budget: Budget) -> str:
    return _native.winner_at(game, budget)


def _spread(games: list[Game], budget: Budget, executor: ExecutorLike) -> list[str]:
    """A task for each cell. Where one cell settles others, a task for the whole row."""
    places = [
        (row, b)
        for row, game in enumerate(games)
        for b in sorted(_native.thresholds(game, budget, {})[1]) or [0]
    ]
    tasks = [
        partial(_solve_cell, replace(games[row], bias=f"{games[row].bias[:-1]}{b}"))
        if b
        else partial(_solve_row, games[row])
        for row, b in places
    ]
    found: list[dict[int, str]] = [{} for _ in games]
    with results(executor, budget, tasks) as finished:
        for index, answer in finished:
            row, b = places[index]
            found[row][b] = answer
    return [
        cells.get(0) or _native.thresholds(game, budget, cells)[0]
        for game, cells in zip(games, found, strict=True)
    ]


def thresholds(
    board: BoardLike | Sequence[int | str],
    family: FamilyLike | None = None,
    *,
    p: int | str = 1,
    rules: str | Iterable[str] = "strict",
    first: str = "avoider",
    game: str = "avoider-enforcer",
    fraction: Share = 1,
    elements: Iterable[Hashable] | None = None,
    format: str | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Thresholds:
    """Solves the (p:b) game at every b, and finds the threshold biases.

    The game and the limits are given as for `solve`, and `time` is for each b.

    Args:
        board: May also be a range such as "K4..K8", a list of names or sizes, or a file of
            several graphs.
        p: Avoider's bias.
        rules: A rule set, or a list of both.
        executor: A `concurrent.futures` executor or a Dask client. `memory` and `threads` (by
            default 1) are then for each task. With none, the search uses local threads.
    """
    if (
        family is not None
        and isinstance(board, range | list | tuple)
        and all(isinstance(one, Integral | str) for one in board)
    ):
        sources: Sequence[Any] = board or [board]
    else:
        sources = [board]
    games = [
        Game(one, family, f"{p}:1", str(rule), str(first), str(game), share_text(fraction))
        for source in sources
        for one in boards(source, family is not None, elements, format)
        for rule in listed(rules) or ["strict"]
    ]
    alone = executor is not None or games[0].has_predicate
    budget = Budget.of(time, memory, 1 if threads is None and alone else threads)
    if executor is None:
        return Thresholds([_solve_row(game, budget) for game in games])
    return Thresholds(_spread(games, budget, executor))
