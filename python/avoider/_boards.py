"""Boards and families as users give them, and the way between their labels and our numbers."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._errors import InputError, LimitError
from ._options import Bias, Path, Share, bias_text, share_text

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.Graph[Any]"
BoardLike: TypeAlias = "Path | int | Graph | Iterable[Iterable[Hashable]]"
FamilyLike: TypeAlias = "str | Family | Callable[[Graph], bool]"
NativeFamily: TypeAlias = "str | tuple[str, bool, Callable[[int, list[tuple[int, int]]], bool]]"

MOST_BOARDS = 100_000


@dataclass(frozen=True)
class Family:
    """Losing graphs of your own, given by a test.

    `contains` gets a networkx graph on all the board's vertices, and says whether it contains a
    losing set. It must be monotone: true for a graph, it stays true when an edge is added. A bare
    function stands for `Family(function)`.

    The search takes isomorphic graphs to get the same answer. If they do not, as for "a path joins
    s to t", say `symmetric=False`. Both assumptions are tried on a few hundred random graphs.
    """

    contains: Callable[[Graph], bool]
    name: str | None = None
    symmetric: bool = True


def _ask(family: Family, board: Board | None, n: int, edges: list[tuple[int, int]]) -> bool:
    graph = graph_of(range(n) if board is None else board.labels, edges)
    answer = family.contains(graph)
    # A generator or a dict would count as true. numpy has a bool of its own.
    if not isinstance(answer, bool) and not type(answer).__name__.startswith("bool"):
        raise InputError(
            f"a family's test returns True or False, and this one returned {answer!r:.60}"
        )
    return bool(answer)


def native_family(family: FamilyLike, board: Board | None) -> NativeFamily:
    if isinstance(family, str):
        return family
    if not isinstance(family, Family):
        if not callable(family):
            raise InputError(f"a family is a name or a test on graphs, not {family!r:.60}")
        family = Family(family)
    name = family.name or str(getattr(family.contains, "__name__", "test"))
    return name, family.symmetric, partial(_ask, family, board)


def graph_of(labels: Sequence[Hashable], edges: Iterable[tuple[int, int]]) -> Graph:
    import networkx as nx

    graph: Graph = nx.Graph()
    graph.add_nodes_from(labels)
    graph.add_edges_from((labels[u], labels[v]) for u, v in edges)
    return graph


def _members(group: Iterable[Hashable]) -> list[Any]:
    """The members in an order that does not depend on Python's hashing."""
    if isinstance(group, str | bytes) or not isinstance(group, Iterable):
        raise InputError(f"a set or an edge is a collection, such as ('w', 'x'), not {group!r:.60}")
    return sorted(group, key=_spelling) if isinstance(group, set | frozenset) else list(group)


def _spelling(label: Hashable) -> str:
    if isinstance(label, frozenset):
        return "{" + ", ".join(sorted(map(_spelling, label))) + "}"
    # A double quote would end a name in a list of moves.
    return str(label).replace('"', "'")


def _distinct_names(labels: Iterable[Hashable]) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(map(_spelling, labels)):
        while name in names:
            name += f"#{number}"
        names[name] = None
    return list(names)


def _restore(name: str, labels: Any, lists: list[list[int]] | None, is_graph: bool) -> Board:
    if lists is None:
        return Board(_native.Board.open(name, True, None, 1)[0])
    return Board(_native.Board.numbered(name, _distinct_names(labels), lists, is_graph), labels)


class Board:
    """One board, which can be pickled for a worker that does not see the user's files."""

    def __init__(self, native: _native.Board, labels: Sequence[Hashable] | None = None) -> None:
        self.native = native
        self._given = labels

    def __reduce__(self) -> tuple[Any, ...]:
        native = self.native
        return _restore, (native.name, self.labels, native.lists(), native.is_graph)

    @cached_property
    def labels(self) -> Sequence[Hashable]:
        """The user's label for each vertex or, with no graph, for each element."""
        return self._given or json.loads(self.native.labels()) or range(self.native.n)

    @cached_property
    def _by_name(self) -> dict[str, Hashable]:
        return dict(zip(_distinct_names(self._given or ()), self._given or (), strict=True))

    @cached_property
    def _by_label(self) -> dict[Hashable, str]:
        return {label: name for name, label in self._by_name.items()}

    def element(self, named: Any) -> Any:
        """An element in a report, under the user's labels: a pair for an edge."""
        if isinstance(named, list):
            return tuple(map(self.element, named))
        return None if named is None else self._by_name.get(str(named), named)

    def moves(self, moves: Iterable[Any]) -> str:
        """Elements as the text of moves. None ends a turn."""

        def word(move: Any) -> str:
            is_edge = (
                self.native.is_graph and isinstance(move, Iterable) and not isinstance(move, str)
            )
            ends = move if is_edge else [move]
            return " ".join(f'"{self._by_label.get(end, end)}"' for end in ends)

        return " ".join("/" if move is None else word(move) for move in moves)


def _listed_board(board: Any, is_graph: bool, elements: Iterable[Hashable] | None) -> Board:
    networkx = sys.modules.get("networkx")
    labels, closed = _members(() if elements is None else elements), elements is not None
    if networkx and isinstance(board, networkx.Graph):
        if not is_graph:
            raise InputError("name a family after the graph, such as 'cycle'")
        if board.is_directed():
            raise InputError("a board is an undirected graph; use to_undirected()")
        if board.is_multigraph() and networkx.Graph(board).size() < board.size():
            warnings.warn("parallel edges count once", stacklevel=5)
        labels, closed, board = [*board, *labels], False, board.edges()
    elif isinstance(board, dict) or not isinstance(board, Iterable):
        raise InputError(f"a board is a name, a path, a graph or a list of sets, not {board!r:.60}")
    groups = [_members(group) for group in _members(board)]
    if len(groups) > 2 and all(len(row) == len(groups) and {*row} <= {0, 1} for row in groups):
        raise InputError("this looks like an adjacency matrix; make it a networkx graph first")
    numbers = dict.fromkeys(labels, 0)
    declared = len(numbers)
    numbers.update((label, 0) for group in groups for label in group)
    labels = list(numbers)
    if closed and len(labels) > declared:
        raise InputError(f"`{labels[declared]}` is not on the board")
    if None in numbers:
        raise InputError("None cannot be a label")
    # A file's labels are ordered in the same way, so both give the same game.
    if all(isinstance(label, Integral) for label in labels):
        labels.sort()
    numbers = {label: number for number, label in enumerate(labels)}
    lists = [[numbers[label] for label in group] for group in groups]
    return _restore("graph" if is_graph else "sets", labels, lists, is_graph)


def boards(
    board: BoardLike,
    is_graph: bool,
    elements: Iterable[Hashable] | None,
    format: str | None,
    most: int = MOST_BOARDS,
) -> list[Board]:
    """The boards that an argument stands for."""
    if isinstance(board, Integral):
        board = f"K{board}"
    if not isinstance(board, str | os.PathLike):
        return [_listed_board(board, is_graph, elements)]
    if elements is not None:
        raise InputError("`elements` goes with a list of sets or edges, not a name or a file")
    found = _native.Board.open(board, is_graph, format, most + 1)
    if not found:
        raise InputError(f"`{board}` holds no graph")
    if len(found) > most == 1:
        raise InputError(f"`{board}` stands for several boards, and this call takes one")
    if len(found) > most:
        raise LimitError(f"a call takes at most {most:,} boards")
    for warning in (warning for native in found for warning in native.warnings):
        warnings.warn(warning, stacklevel=4)
    return [Board(native) for native in found]


@dataclass(frozen=True)
class Game:
    """A board and its rules, as the compiled part reads them."""

    board: Board
    family: FamilyLike | None
    bias: str
    rules: str
    first: str
    game: str
    fraction: str

    @staticmethod
    def of(
        board: BoardLike,
        family: FamilyLike | None,
        elements: Iterable[Hashable] | None,
        format: str | None,
        terms: tuple[Bias, str, str, str, Share],
    ) -> Game:
        [one] = boards(board, family is not None, elements, format, 1)
        bias, rules, first, game, fraction = terms
        return Game(
            one, family, bias_text(bias), str(rules), str(first), str(game), share_text(fraction)
        )

    def __post_init__(self) -> None:
        # A wrong argument is reported as such, and not as a field that could not be read.
        self.native_family  # noqa: B018

    @property
    def native(self) -> _native.Board:
        return self.board.native

    @property
    def native_family(self) -> NativeFamily | None:
        return None if self.family is None else native_family(self.family, self.board)

    @property
    def has_predicate(self) -> bool:
        return self.family is not None and not isinstance(self.family, str)
