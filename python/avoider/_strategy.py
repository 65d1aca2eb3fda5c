"""Strategies of your own, under the same referee as the built-in ones."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import TypeAlias

from . import _native
from ._boards import Board, Graph, graph_of
from ._errors import InputError
from ._options import Path, whole


class Turn:
    """A strategy's view of the board, and its way to claim edges.

    Vertices are the numbers below `n`, and `labels` has their names. A claim takes effect at once.
    An illegal one raises `CheckError` and ends the game, even if it is caught. On a board of sets,
    use the methods about elements. What Waiter claims is his offer, and for Client only the offer
    is free.
    """

    _referee: _native.Turn

    side: str
    """One of "avoider" (also Maker, Client and the first player) or "enforcer"."""
    rules: str
    """One of "strict" or "monotone"."""
    n: int
    """The number of vertices or, on a board of sets, of elements."""
    size: int
    """The number of elements on the board."""
    bias: tuple[int, int]
    """(p, q), as whole numbers."""

    def __init__(self, native: _native.Turn, board: Board | None, seed: int) -> None:
        self.side, self.rules, self.n, self.size = native.terms()
        self.bias = native.bias()
        self._referee = native
        self._board = board
        self._seed = seed

    @cached_property
    def random(self) -> Random:
        """This side's random numbers, which follow from the game's seed."""
        return Random(2 * self._seed + (self.side == "enforcer"))

    @cached_property
    def labels(self) -> Sequence[Hashable]:
        """The user's name for each vertex or, on a board of sets, for each element."""
        if self._board is None:
            return range(self.n)
        # With a fraction, a graph is played as a board of sets with names of its own.
        return (self._board.native.is_graph and self._referee.element_names()) or self._board.labels

    @property
    def round(self) -> int:
        """The number of this turn among this side's, from 1."""
        return self._referee.round()

    def last_move(self) -> list[tuple[int, int]]:
        """The edges that the opponent claimed in his last turn; none before his first."""
        return self._referee.last_move()

    def last_elements(self) -> list[int]:
        """The same, as the numbers of the elements."""
        return self._referee.last_elements()

    @property
    def needed(self) -> int:
        """How many more elements this turn must take."""
        return self._referee.needed()

    @property
    def allowed(self) -> int:
        """How many more elements this turn may take."""
        return self._referee.allowed()

    def offered(self) -> list[int]:
        """The numbers of the elements on offer so far."""
        return self._referee.offered()

    @property
    def free_count(self) -> int:
        """How many elements are free."""
        return self._referee.free_count()

    def is_free(self, u: int, v: int) -> bool:
        """Whether {u, v} is an edge that nobody owns."""
        return self._referee.is_free(u, v)

    def nth_free(self, rank: int) -> tuple[int, int]:
        """The free edge at this index, in the order of higher ends and then lower ends."""
        edge = self._referee.nth_free(rank if rank >= 0 else range(self.free_count)[rank])
        if edge is None:
            raise IndexError(f"there are only {self.free_count} free edges")
        return edge

    def free_edges(self) -> Iterator[tuple[int, int]]:
        """The free edges in that order. The one just given may be claimed, but no earlier one."""
        rank = 0
        while edge := self._referee.nth_free(rank):
            yield edge
            rank += self.is_free(*edge)

    def free_degree(self, v: int) -> int:
        """The number of free edges at v. From the first call on, each edge claimed costs time."""
        return self._referee.free_degree(v)

    def free_degrees(self) -> array[int]:
        """That number for each vertex. It is a copy, which `numpy.asarray` takes as it is."""
        return array("I", self._referee.free_degrees())

    def avoider_edges(self, start: int = 0) -> list[tuple[int, int]]:
        """Avoider's edges in the order taken, after the first `start`."""
        return self._referee.avoider_edges(start)

    def enforcer_edges(self) -> list[tuple[int, int]]:
        """Enforcer's edges in the board's order. Each call goes through the whole board."""
        return self._referee.enforcer_edges()

    def avoider_graph(self) -> Graph:
        """Avoider's graph in networkx, on the numbers of the vertices."""
        return graph_of(range(self.n), self.avoider_edges())

    def component(self, v: int) -> list[int]:
        """The vertices of Avoider's component at v."""
        return sorted(self._referee.component(v))

    def components(self) -> array[int]:
        """For each vertex, the lowest vertex in its component of Avoider's graph."""
        return array("I", self._referee.components())

    def cut(self, v: int) -> int:
        """How many free edges have just one end in Avoider's component at v."""
        return self._referee.cut(v)

    def measure(self, name: str, value: float) -> None:
        """Notes a number of your own. Its last value is in `measures`, and in a sweep's row."""
        self._referee.measure(name, value)

    @property
    def inside_count(self) -> int:
        """How many free edges lie inside Avoider's components."""
        return self._referee.inside_count()

    def claim(self, u: int, v: int) -> None:
        """Claims the edge {u, v}, which must be free."""
        self._referee.claim(u, v)

    def claim_block(self, lower: range, higher: range) -> int:
        """Claims the free edges {u, v} with u < v, u in `lower` and v in `higher`, and counts them.

        This is how to take millions of edges in a turn.
        """
        if lower.step != 1 or higher.step != 1:
            raise InputError("a block is given by ranges with step 1")
        return self._referee.claim_block((lower.start, lower.stop), (higher.start, higher.stop))

    def is_element_free(self, element: int) -> bool:
        """Whether nobody owns the element with this number."""
        return self._referee.is_element_free(element)

    def free_elements(self) -> list[int]:
        """The numbers of the free elements."""
        return list(filter(self._referee.is_element_free, range(self.size)))

    def avoider_elements(self) -> list[int]:
        """The numbers of Avoider's elements."""
        return self._referee.avoider_elements()

    def enforcer_elements(self) -> list[int]:
        """The numbers of Enforcer's elements."""
        return self._referee.enforcer_elements()

    def claim_element(self, element: int) -> None:
        """Claims the element with this number, which must be free."""
        self._referee.claim_element(element)


class Strategy(ABC):
    """A way to play. Pass the class or an instance wherever a strategy's name would go.

    A class is instantiated for each game. An instance is used as it is by `play` and `isolate`, and
    copied for each game by `sweep` and `refute`. Reports call it by its attribute
    `name`, or else by its class's name.
    """

    @abstractmethod
    def play(self, turn: Turn) -> None:
        """Makes one whole turn: claims until `turn.needed` is 0, or more under monotone rules."""


StrategyLike: TypeAlias = "str | Strategy | type[Strategy]"
Move: TypeAlias = "Callable[[_native.Turn], None]"
NativePlayer: TypeAlias = "str | tuple[str, Callable[[int], Move]]"


def _start(given: Strategy | type[Strategy], board: Board | None, fresh: bool, seed: int) -> Move:
    strategy = given() if isinstance(given, type) else copy.deepcopy(given) if fresh else given
    turn: Turn | None = None

    def move(native: _native.Turn) -> None:
        nonlocal turn
        turn = turn or Turn(native, board, seed)
        turn._referee = native
        strategy.play(turn)

    return move


def native_player(given: StrategyLike, board: Board | None, fresh: bool) -> NativePlayer:
    if isinstance(given, str):
        return given
    if not callable(getattr(given, "play", None)):
        raise InputError(
            f"a strategy is a name, or a class with a method `play`, not {given!r:.60}"
        )
    name = getattr(given, "name", None)
    if not isinstance(name, str):
        name = (given if isinstance(given, type) else type(given)).__name__
    return name, partial(_start, given, board, fresh)


@dataclass(frozen=True)
class Match:
    """The players of one game, as the compiled part reads them."""

    avoider: NativePlayer | None
    enforcer: NativePlayer | None
    seed: int
    record: Path | None

    @staticmethod
    def of(
        players: tuple[StrategyLike | None, StrategyLike | None],
        board: Board | None,
        seed: int,
        record: Path | None,
        fresh: bool = False,
    ) -> Match:
        avoider, enforcer = (
            None if player is None else native_player(player, board, fresh) for player in players
        )
        return Match(avoider, enforcer, whole(seed, "a seed", 0, 2**64 - 1), record)
