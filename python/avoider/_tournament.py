"""The tournament table of a sweep."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _native
from ._figure import Figure, data_frame, html_table
from ._options import caption_of

if TYPE_CHECKING:
    import pandas as pd


class Tournament:
    """For each pair of strategies and each board, the largest C at which Avoider lost at b = Cn.

    These are played games, and prove nothing about other opponents.
    """

    def __init__(self, table: _native.Table, conditions: list[str]) -> None:
        self._table = table
        self._conditions = conditions
        cells, self._text, self._latex, self._sheet = table.tournament(conditions)
        self.cells: list[dict[str, Any]] = json.loads(cells)
        """A dict for each cell, with the keys that `--tournament --json` prints."""

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return self.cells[index]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.cells)

    def to_pandas(self) -> pd.DataFrame:
        """The cells as a data frame."""
        return data_frame(self.cells)

    def to_latex(self, *, caption: str | None = None, math: bool = False) -> str:
        """The table that the command prints with `--latex`, `--caption` and `--math`."""
        if caption is None:
            return self._latex
        return self._table.tournament_under(self._conditions, (caption, math))

    def plot(self, *, title: str | None = None, math: bool = False) -> Figure:
        """A line for each pair of strategies, against n. The title is as for `Sweep.plot`."""
        heading = caption_of(title, math)
        return Figure(partial(self._table.plot_tournament, self._conditions, heading))

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return html_table(*self._sheet)
