"""Pictures and tables for notebooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import Path

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS_SHOWN = 60


class Figure:
    """A picture. A notebook shows it, and a paper can take it as SVG or TikZ."""

    def __init__(self, render: Callable[[str], str]) -> None:
        self._render = render
        self._svg = render("svg")

    def svg(self) -> str:
        """The picture as SVG."""
        return self._svg

    def tikz(self) -> str:
        """The picture as a `tikzpicture`."""
        return self._render("tikz")

    def save(self, path: Path) -> None:
        """Writes it as `.svg`, as `.tikz`, or as a whole document in `.tex`."""
        _native.save_figure(path, self._render)

    def _repr_svg_(self) -> str:
        return self._svg


def html_table(caption: str, cells: Sequence[Sequence[object]], remarks: Iterable[str]) -> str:
    """A table whose first row names the columns."""

    def row(tag: str, values: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(v))}</{tag}>" for v in values) + "</tr>"

    rows = [row("td" if at else "th", values) for at, values in enumerate(cells[:MOST_ROWS_SHOWN])]
    cut = [f"{len(cells) - len(rows):,} more rows are in to_pandas()."] * (len(cells) > len(rows))
    notes = "".join(f"<p>{escape(remark)}</p>" for remark in [*cut, *remarks])
    return f"<table><caption>{escape(caption)}</caption>{''.join(rows)}</table>{notes}"


def data_frame(rows: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """A table in which whole numbers stay whole beside missing ones."""
    try:
        import pandas as pd
    except ImportError as missing:
        raise ImportError("this needs pandas: pip install pandas") from missing
    frame = pd.DataFrame(list(rows))
    for key in frame:
        values = [row[str(key)] for row in rows]
        if {type(value) for value in values} == {int, type(None)}:
            frame[key] = pd.array(values, dtype="Int64")
    return frame
