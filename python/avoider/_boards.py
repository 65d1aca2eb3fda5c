"""Boards and families as users give them, and the way between their labels and our numbers."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._errors import InputError, LimitError
from ._options import Bias, Budget, Path, Share, bias_text, share_text, whole
from ._vertices import VertexFamily, check_order, minimal_sets, truth

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.Graph[Any]"
BoardLike: TypeAlias = "Path | int | Graph | Iterable[Iterable[Hashable]]"
FamilyLike: TypeAlias = "str | Graph | Family | VertexFamily | Callable[[Graph], bool]"
NativeFamily: TypeAlias = "str | tuple[str, bool, Callable[[int, list[tuple[int, int]]], bool]]"

MOST_BOARDS = 100_000


@dataclass(frozen=True)
class Family:
    """Losing graphs of your own, given by a test.

    `contains` gets a networkx graph on all the board's vertices, and says whether it contains a
    losing set. It must be monotone: true for a graph, it stays true when an edge is added. A bare
    function stands for `Family(function)`.

    If isomorphic graphs get the same answer, `symmetric=True` says so, and saves much time.
    A test that is seen to be otherwise, or not to be monotone, is refused.
    """

    contains: Callable[[Graph], bool]
    name: str | None = None
    symmetric: bool = False


def _ask(family: Family, board: Board | None, n: int, edges: list[tuple[int, int]]) -> bool:
    graph = graph_of(range(n) if board is None else board.labels, edges)
    return truth(family.contains(graph))


def is_graph(value: object) -> bool:
    """Whether it is a networkx graph, which it cannot be unless the user has imported that."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(value, networkx.Graph)


def _copies_of(pattern: Any) -> str:
    import networkx as nx

    simple: Graph = nx.Graph(pattern)
    if pattern.is_directed() or simple.size() < pattern.size() or nx.number_of_selfloops(simple):
        raise InputError("a pattern is an undirected graph with no loop and no parallel edges")
    word = nx.to_graph6_bytes(nx.convert_node_labels_to_integers(simple), header=False)
    return f"subgraph:{word.decode().strip()}"


def native_family(family: FamilyLike | None, board: Board | None) -> NativeFamily | None:
    """None for a board of sets, as which a family on vertices of the user's own is played."""
    if family is None or isinstance(family, VertexFamily):
        return None
    if isinstance(family, str):
        return family
    if is_graph(pattern := getattr(family, "contains", family)):
        return _copies_of(pattern)
    if not isinstance(family, Family):
        if not callable(family):
            raise InputError(f"a family is a name or a test, or a graph, not {family!r:.60}")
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


def _stand_in(family: FamilyLike | None) -> str | None:
    """A family to read a board with. A user's own test may concern all the vertices."""
    native = native_family(family, None)
    return "connected" if isinstance(native, tuple) else native


class Reader(NamedTuple):
    """How a board is to be read, and within which limits."""

    format: str | None = None
    skip_rows: int = 0
    as_written: bool = False
    is_for_search: bool = False
    budget: Budget = Budget(None, None, 0)

    @staticmethod
    def of(
        file: tuple[str | None, int, bool],
        time: float | None,
        memory: int | str | None,
        is_for_search: bool = False,
    ) -> Reader:
        """`file` is the format, the rows to skip, and whether to read it as written."""
        skipped = whole(file[1], "skip_rows", 0, 2**32 - 1)
        return Reader(file[0], skipped, bool(file[2]), is_for_search, Budget.of(time, memory))


class Rows(NamedTuple):
    """Edges or sets, as the compiled part reads them."""

    names: list[str]
    lists: list[list[int]]
    is_whole: bool
    is_multigraph: bool
    is_array: bool = False


def _restore(
    name: str, labels: Any, lists: list[list[int]] | None, has_edges: bool, multigraph: bool = False
) -> Board:
    family = "cycle" if has_edges else None
    if lists is None:
        return Board(_native.Board.open(name, family, 1, Reader())[0])
    rows = Rows(_distinct_names(labels), lists, True, multigraph)
    return Board(_native.Board.numbered(name, rows, family, Reader(as_written=True)), labels)


class Board:
    """One board, which can be pickled for a worker that does not see the user's files."""

    def __init__(self, native: _native.Board, labels: Sequence[Hashable] | None = None) -> None:
        self.native = native
        self._given = labels

    def __reduce__(self) -> tuple[Any, ...]:
        native = self.native
        if native.is_scripted:
            raise InputError("a .pg game is not sent to other processes; run it with no executor")
        listed = (native.lists(), native.is_graph, native.is_multigraph)
        return _restore, (native.name, self.labels, *listed)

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

    def moves(self, moves: Iterable[Any], on_vertices: bool) -> str:
        """Elements as the text of moves. None ends a turn."""

        def word(move: Any) -> str:
            is_pair = isinstance(move, Iterable) and not isinstance(move, str)
            is_edge = is_pair and self.native.is_graph and not on_vertices
            ends = list(move) if is_edge else [move]
            is_label = all(isinstance(end, Hashable) for end in ends)
            if not is_label or len(ends) != 1 + is_edge:
                raise InputError(
                    f"a move is one element or edge, and None ends a turn; {move!r:.60} is neither"
                )
            return " ".join(f'"{self._by_label.get(end, end)}"' for end in ends)

        return " ".join("/" if move is None else word(move) for move in moves)


def _is_missing(label: Any) -> bool:
    """NaN and its kin, with which tables fill their empty cells."""
    return type(label).__name__ in ("NAType", "NaTType") or bool(label != label)


def _listed_board(
    board: Any,
    family: str | None,
    elements: Iterable[Hashable] | None,
    name: str | None,
    reader: Reader,
) -> Board:
    if reader.skip_rows:
        raise InputError("`skip_rows` goes with a file; leave those rows out of the list instead")
    is_array = hasattr(board, "shape")
    multigraph = is_graph(board) and board.is_multigraph()
    labels = _members(() if elements is None else elements)
    closed = is_whole = elements is not None
    if is_graph(board):
        if family is None:
            raise InputError("name a family after the graph, such as 'cycle'")
        if board.is_directed():
            raise InputError(
                "this graph is directed, and a board is undirected; use to_undirected()"
            )
        labels, closed, is_whole, board = [*board, *labels], False, True, board.edges()
    elif isinstance(board, dict) or not isinstance(board, Iterable):
        raise InputError(f"a board is a name, a path, a graph or a list of sets, not {board!r:.60}")
    groups = [_members(group) for group in _members(board)]
    for label in (label for group in groups for label in group):
        if not isinstance(label, Hashable):
            raise InputError(f"a label has to be hashable, and {label!r:.60} is not")
        if _is_missing(label):
            raise InputError(f"{label} is a missing value; list only the members of each set")
    is_wide = any(len(row) > 2 for row in groups)
    if is_wide and not reader.as_written and all({*row} <= {0, 1} for row in groups):
        raise InputError(
            "this looks like an incidence or adjacency matrix; "
            "list the members of each set, or make it a networkx graph first"
        )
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
    name = name or ("sets" if family is None else "graph")
    rows = Rows(_distinct_names(labels), lists, is_whole, multigraph, is_array)
    return Board(_native.Board.numbered(name, rows, family, reader), labels)


def _on_vertices(board: Board, family: VertexFamily, budget: Budget) -> Board:
    """The board of the sets that a family has on a graph."""
    labels = board.labels
    check_order(len(labels))
    lists = board.native.lists()
    edges = combinations(range(len(labels)), 2) if lists is None else ((u, v) for u, v in lists)
    sets = minimal_sets(family, graph_of(labels, edges), budget)
    rows = Rows(_distinct_names(labels), sets, True, False)
    reader = Reader(as_written=True, budget=budget)
    return Board(
        _native.Board.numbered(f"{board.native.name} {family}", rows, None, reader), labels
    )


def boards(
    board: BoardLike,
    family: FamilyLike | None,
    elements: Iterable[Hashable] | None,
    reader: Reader,
    most: int = MOST_BOARDS,
    name: str | None = None,
) -> list[Board]:
    """The boards that an argument stands for. `name` is for one that has none."""
    if isinstance(family, VertexFamily):
        graphs = boards(board, "edge", elements, reader, most, name)
        return [_on_vertices(graph, family, reader.budget) for graph in graphs]
    if isinstance(board, Integral):
        board = f"K{board}"
    if not isinstance(board, str | os.PathLike):
        return [_listed_board(board, _stand_in(family), elements, name, reader)]
    if elements is not None:
        raise InputError("`elements` goes with a list of sets or edges, not a name or a file")
    found = _native.Board.open(board, _stand_in(family), most + 1, reader)
    if not found:
        raise InputError(f"`{board}` holds no graph")
    if len(found) > most == 1:
        raise InputError(f"`{board}` stands for several boards, and this call takes one")
    if len(found) > most:
        raise LimitError(f"a call takes at most {most:,} boards")
    return [Board(native) for native in found]


def name_in_list(board: Any, number: int) -> str:
    """What a table calls one of several graphs."""
    given = getattr(board, "name", "")
    return f"{number}: {given}" if given else f"graph {number}"


class Terms(NamedTuple):
    """The options of a game, as a user gives them."""

    bias: Bias = 1
    rules: str = "strict"
    first: str = "avoider"
    game: str = "avoider-enforcer"
    fraction: Share = 1
    rounds: int | None = None
    sets: int = 1

    def described(self) -> dict[str, str]:
        """As text, without those that have their usual values: some games take no others."""
        usual = {"bias": "1", "first": "avoider", "game": "avoider-enforcer", "rounds": "None"}
        usual["sets"] = "1"
        given = {option: str(value) for option, value in self._asdict().items()}
        given.update(bias=bias_text(self.bias), fraction=share_text(self.fraction))
        return {option: text for option, text in given.items() if usual.get(option) != text}


@dataclass(frozen=True)
class Game:
    """A board and its rules, as the compiled part reads them."""

    board: Board
    family: FamilyLike | None
    terms: Terms

    @staticmethod
    def of(
        board: BoardLike,
        family: FamilyLike | None,
        elements: Iterable[Hashable] | None,
        reader: Reader,
        terms: Terms,
    ) -> Game:
        [one] = boards(board, family, elements, reader, 1)
        return Game(one, family, terms)

    def __post_init__(self) -> None:
        # A wrong argument is reported as such, and not as a field that could not be read.
        self.native_family, self.description  # noqa: B018

    @property
    def description(self) -> str:
        return json.dumps(self.terms.described())

    @property
    def is_on_vertices(self) -> bool:
        return isinstance(self.family, str) and _native.is_on_vertices(self.family)

    def moves(self, moves: Iterable[Any]) -> str:
        return self.board.moves(moves, self.is_on_vertices)

    @property
    def native(self) -> _native.Board:
        return self.board.native

    @property
    def native_family(self) -> NativeFamily | None:
        return native_family(self.family, self.board)

    @property
    def has_predicate(self) -> bool:
        return isinstance(self.native_family, tuple)
