"""The winner at every bias."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._boards import BoardLike, FamilyLike, Game, Reader, Terms, boards, is_graph, name_in_list
from ._errors import InputError
from ._executors import ExecutorLike, results
from ._figure import Figure, data_frame, html_table
from ._options import Budget, Path, Share, caption_of, listed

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
    read: str | None = field(default=None, compare=False)
    """The format and the size of the board as it was read, if it came from a file."""
    notes: list[str] = field(default_factory=list, compare=False)
    """What else a reader should know."""
    round_limit: int | None = None
    """The most turns of the side with bias p, if the games have such a limit."""
    lengths: list[int | None] | None = None
    """With `fastest`, the length at each b; None where there is none or it is unknown."""


def _cells(row: ThresholdRow) -> str:
    """The winners' initials, each followed by its length if that is known."""
    if row.lengths is None:
        return row.winners
    pairs = zip(row.winners, row.lengths, strict=True)
    return " ".join(letter + ("" if length is None else str(length)) for letter, length in pairs)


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
        unused = [key for key in ("round_limit", "lengths") if getattr(self[0], key) is None]
        return data_frame([asdict(row) for row in self]).drop(columns=["read", "notes", *unused])

    def to_latex(self, *, caption: str | None = None, math: bool = False) -> str:
        """The table that the command prints with `--latex`, `--caption` and `--math`."""
        return _native.latex_thresholds(self._json, caption_of(caption, math))

    def figure(self) -> Figure:
        """The winners as a grid."""
        return Figure(partial(_native.draw_thresholds, self._json))

    def _cells(self) -> list[list[object]]:
        shows_p = len({row.p for row in self}) > 1
        rows: list[list[object]] = [
            [r.board, f"{r.rules}, p = {r.p}" if shows_p else r.rules, r.lower, r.upper, _cells(r)]
            for r in self
        ]
        return [["board", "rules", "f-", "f+", "winner at b = 1, 2, ..."], *rows]

    def _remarks(self) -> list[str]:
        read = [f"{row.board}: read as {row.read}" for row in self if row.read]
        return [*dict.fromkeys(read + [f"Note: {note}" for row in self for note in row.notes])]

    def __repr__(self) -> str:
        rows = ["{!s:8} {!s:9} {!s:>7} {!s:>7}  {}".format(*row) for row in self._cells()]
        return "\n".join(rows + self._remarks())

    def _repr_html_(self) -> str:
        return html_table(self[0].family or "Listed sets", self._cells(), self._remarks())


def _solve_row(game: Game, fastest: bool, budget: Budget) -> str:
    return _native.thresholds(game, budget, None, fastest)[0]


def _solve_cell(game: Game, budget: Budget) -> str:
    return _native.winner_at(game, budget)


def _at(game: Game, b: int) -> Game:
    return replace(game, terms=game.terms._replace(bias=f"{str(game.terms.bias)[:-1]}{b}"))


def _spread(games: list[Game], fastest: bool, budget: Budget, executor: ExecutorLike) -> list[str]:
    """A task for each cell. With lengths, or where one cell settles others, one for the row."""
    places = [
        (row, b)
        for row, game in enumerate(games)
        for b in (not fastest and sorted(_native.thresholds(game, budget, {}, False)[1])) or [0]
    ]
    tasks = [
        partial(_solve_cell, _at(games[row], b)) if b else partial(_solve_row, games[row], fastest)
        for row, b in places
    ]
    found: list[dict[int, str]] = [{} for _ in games]
    with results(executor, budget, tasks) as finished:
        for index, answer in finished:
            row, b = places[index]
            if answer is not None:
                found[row][b] = answer
    return [
        cells.get(0) or _native.thresholds(game, budget, cells, False)[0]
        for game, cells in zip(games, found, strict=True)
    ]


def _has_sets(item: Any) -> bool:
    """Whether it is a list of sets. One set holds labels, and neither a list nor a set is one."""
    return isinstance(item, Collection) and any(not isinstance(one, Hashable) for one in item)


def thresholds(
    board: BoardLike | Iterable[BoardLike],
    family: FamilyLike | None = None,
    *,
    p: int | str | Iterable[int | str] = 1,
    rules: str | Iterable[str] = "strict",
    first: str = "avoider",
    game: str = "avoider-enforcer",
    fraction: Share = 1,
    rounds: int | None = None,
    sets: int = 1,
    fastest: bool = False,
    elements: Iterable[Hashable] | None = None,
    format: str | None = None,
    skip_rows: int = 0,
    as_written: bool = False,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
    checkpoint: Path | None = None,
) -> Thresholds:
    """Solves the (p:b) game at every b, and finds the threshold biases.

    The game and the limits are given as for `solve`, and `time` is for each b.

    Args:
        board: May also be a range such as "K4..K8", a file of several graphs, or any iterable of
            names, sizes, networkx graphs and lists of sets, whose sets are then lists or sets.
        p: The other side's bias, or several.
        fastest: Also find the length of each game.
        rules: A rule set, or a list of both.
        executor: A `concurrent.futures` executor or a Dask client. `memory` and `threads` (by
            default 1) are then for each task. With none, the search uses local threads.
        checkpoint: Keep the progress of hard cells in this file, and go on from what it holds.
    """
    if checkpoint is not None and executor is not None:
        raise InputError("with an executor, only `solve` keeps a checkpoint")
    sources: Sequence[Any] = [board]
    if isinstance(board, Iterable) and not isinstance(board, str | dict) and not is_graph(board):
        items = list(board)
        # Otherwise the items are the edges or the sets of one board.
        are_boards = all(
            isinstance(one, Integral | str | os.PathLike)
            or is_graph(one)
            or (family is None and _has_sets(one))
            for one in items
        )
        sources = items if items and are_boards else [items]
    reader = Reader.of((format, skip_rows, as_written), None, memory, is_for_search=True)
    games = [
        Game(one, family, Terms(f"{bias}:1", rule, first, game, fraction, rounds, sets))
        for number, source in enumerate(sources)
        for name in [name_in_list(source, number) if len(sources) > 1 else None]
        for one in boards(source, family, elements, reader, name=name)
        for bias in listed(p)
        for rule in listed(rules) or ["strict"]
    ]
    alone = executor is not None or games[0].has_predicate
    budget = Budget.of(time, memory, 1 if threads is None and alone else threads)
    if checkpoint is not None:
        return Thresholds(_native.kept_thresholds(games, budget, fastest, checkpoint))
    if executor is None:
        return Thresholds([_solve_row(game, fastest, budget) for game in games])
    return Thresholds(_spread(games, fastest, budget, executor))
