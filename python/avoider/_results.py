"""What the calls on one game return. The fields are the keys of the command line's JSON."""

from __future__ import annotations

import json
from array import array
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, fields
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import _native
from ._boards import Game, Graph, graph_of
from ._errors import Error, InputError
from ._figure import Figure, data_frame

if TYPE_CHECKING:
    import pandas as pd

R = TypeVar("R", bound="Result")


@dataclass(frozen=True, repr=False)
class Result:
    """What every result has. `print` shows it as the command line would."""

    board: str
    """The board's name."""
    bias: tuple[int, int]
    """(p, q), as whole numbers."""
    first: str
    """Who starts: "avoider" (the side with bias p) or "enforcer"."""
    _json: str = field(compare=False)
    _text: str = field(compare=False)

    @classmethod
    def _of(cls: type[R], report: tuple[str, str], keys: dict[str, Any] | None = None) -> R:
        keys = keys or json.loads(report[0])
        keys.update(bias=tuple(keys["bias"]), _json=report[0], _text=report[1])
        # The command line leaves these out where they were not asked for.
        absent = ("round_limit", "length", "length_bounds", "score")
        keys = {**dict.fromkeys(absent), "measures": {}, **keys}
        keys.update((key, tuple(keys[key])) for key in absent if isinstance(keys[key], list))
        return cls(**{known.name: keys[known.name] for known in fields(cls)})

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self._text)}</pre>"

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        return dict(json.loads(self._json))

    def to_pandas(self) -> pd.DataFrame:
        """One row of the plain fields, with the bias as `p` and `q`."""
        return data_frame([self._flat()])

    def _flat(self) -> dict[str, Any]:
        nested = ("witness", "euler", "best_move", "tried", "measures")
        plain = {k: v for k, v in self.to_dict().items() if k not in nested and type(v) is not list}
        return {**plain, "p": self.bias[0], "q": self.bias[1]}


@dataclass(frozen=True, repr=False)
class _Decided(Result):
    family: str | None
    """The family's name, unless the losing sets are listed."""
    read: str | None = field(compare=False)
    """The format and the size of the board as it was read, if it came from a file."""
    game: str
    """The kind of game, such as "maker-breaker"."""
    round_limit: int | None
    """The most turns of the side with bias p, if the game has such a limit."""
    rules: str
    """One of "strict" or "monotone"."""
    winner: str
    """A player's name in this game, such as "maker" or "waiter"; or "draw" or "unknown"."""


@dataclass(frozen=True, repr=False)
class _Drawn(_Decided):
    notes: list[str]
    """What else a reader should know."""
    _game: Game = field(compare=False)

    def figure(self) -> Figure:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        try:
            picture = self.figure().svg()
        except Error:
            picture = ""
        return super()._repr_html_() + picture

    def _check_graph(self) -> None:
        if self.family is None or self._game.is_on_vertices:
            raise InputError("a board of sets has no graph")
        if self._game.native.is_multigraph:
            raise InputError("on a multigraph, a game is given by its elements and not as a graph")


class Taken(NamedTuple):
    """The elements that a player takes in one turn."""

    player: str
    elements: list[Any]


class Rated(NamedTuple):
    """A legal move, which is None for ending the turn, and the winner after it."""

    element: Any
    winner: str


@dataclass(frozen=True, repr=False)
class Solution(_Drawn):
    """Who wins with best play. An element is one of your labels, or for an edge a pair of them."""

    length: int | None
    """With `fastest`, the fewest rounds in which the winner wins; None if he needs no set."""
    length_bounds: tuple[int, int | None] | None
    """The least and the most that it can be, if a limit came first."""
    score: int | tuple[int, int] | None
    """With `score`, the sets that the side with bias p ends up owning; at a limit, its bounds."""
    positions: int
    """The positions searched."""
    seconds: float
    """The time that took."""
    elements: int
    """The size of the board."""
    symmetries: int | None
    """How many symmetries of the board were found; None from 2**128."""
    fraction: str
    """How much of a set counts as all of it."""
    start: list[Taken]
    """The turns that lead to the position solved; `from` in the JSON."""
    to_move: str | None
    """The player to move there, unless the game is over."""
    best_move: Any
    """A best next element; None if it is best to end the turn, or there is no move."""
    line: list[Taken]
    """A line of best play."""
    moves: list[Rated]
    """The winner after each legal move, if a position was given."""
    proof_positions: int | None
    """The size of the proof, if one was written."""
    complete: bool
    """Whether all that was asked for was done within the limits."""

    @staticmethod
    def _on(game: Game, report: tuple[str, str]) -> Solution:
        keys, element = json.loads(report[0]), game.board.element
        for key, source in (("start", "from"), ("line", "line")):
            keys[key] = [
                Taken(t["player"], list(map(element, t["elements"]))) for t in keys[source]
            ]
        keys["moves"] = [Rated(element(move["element"]), move["winner"]) for move in keys["moves"]]
        keys.update(best_move=element(keys["best_move"]), _game=game)
        return Solution._of(report, keys)

    def _picks(self) -> Iterator[tuple[str, Any]]:
        return ((turn.player, e) for turn in self.start + self.line for e in turn.elements)

    def to_networkx(self) -> Graph:
        """The edges taken by the end of the line of play, each with its `player` and `step`."""
        self._check_graph()
        graph = graph_of(self._game.board.labels, [])
        # What Client keeps comes after the offer, and so replaces it.
        for step, (player, (u, v)) in enumerate(self._picks()):
            graph.add_edge(u, v, player=player, step=step)
        return graph

    def figure(self) -> Figure:
        """The position at the end of the line of play."""
        moves: list[Any] = []
        mover = None
        turns = self.start + self.line
        # Client may keep nothing of a short offer, and that is no pass.
        for turn in (turn for turn in turns if turn.elements or turn.player != "client"):
            moves += turn.elements if mover in (None, turn.player) else [None, *turn.elements]
            mover = turn.player
        # With no mark at all, a turn that is longer than its bias would be read as several.
        is_long = len(moves) > self.bias[self.first == "enforcer"]
        if is_long and self.rules == "monotone" and None not in moves:
            moves.append(None)
        return Figure(partial(_native.draw_position, self._game, self._game.moves(moves)))


@dataclass(frozen=True, repr=False)
class Played(_Drawn):
    """One game. It says what happened between two strategies, not who can force a win."""

    avoider: str
    """Avoider's strategy."""
    enforcer: str
    """Enforcer's strategy."""
    seed: int
    """The seed."""
    finished: bool
    """Whether the game reached its end."""
    rounds: int
    """The number of Avoider's turns."""
    completed_in: int | None
    """The round in which the deciding set was first owned, if one was."""
    score: int | None
    """With `score`, how many sets the side with bias p owns in the end."""
    measures: dict[str, float]
    """The last value of each measure that a strategy has noted with `Turn.measure`."""
    avoider_edges: int
    """How many elements Avoider owns."""
    enforcer_edges: int
    """How many Enforcer owns."""
    cycle_rank: int | None
    """Avoider's edges beyond a spanning forest. This and the next two are None for sets."""
    largest_component: int | None
    """The number of vertices in his largest component."""
    isolated: int | None
    """The number of vertices on none of his edges."""
    most_inside: int | None
    """The most free edges ever inside his components, if a strategy had them counted."""
    stages: list[dict[str, Any]]
    """For each `size`, the components `made`, and Claim 2.1's `bound`."""
    claim_applies: bool
    """Whether Claim 2.1 speaks of this game."""
    audit: dict[str, Any] | None
    """On K_n at b ≥ 11n: the `greatest` S/n, its `bound`, and whether the invariant `held`."""
    euler: dict[str, Any] | None
    """The girth and Euler's inequality, against the Enforcers who aim at them."""
    _witness: str = field(compare=False)
    _edges: bytes

    @property
    def witness(self) -> dict[str, Any] | None:
        """Evidence for the verdict under your labels, where there is a short one."""
        labels = self._game.board.labels
        if self.family is None and self._game.native_family is not None:
            # With a fraction, a graph is played as a board of sets with names of its own.
            return dict(self.to_dict()["witness"] or {}) or None

        def named(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(named, value))
            if isinstance(value, dict):
                return {key: named(part) for key, part in value.items()}
            return labels[value] if isinstance(value, int) else value

        return dict(named(json.loads(self._witness) or {})) or None

    def _pairs(self) -> Iterator[tuple[int, int]]:
        self._check_graph()
        ends = array("I", self._edges)
        return zip(ends[::2], ends[1::2], strict=True)

    def edges(self) -> list[tuple[Hashable, Hashable]]:
        """Avoider's edges in the order taken."""
        labels = self._game.board.labels
        return [(labels[u], labels[v]) for u, v in self._pairs()]

    def to_networkx(self) -> Graph:
        """Avoider's final graph, on all the board's vertices."""
        return graph_of(self._game.board.labels, self._pairs())

    def figure(self) -> Figure:
        """Avoider's final graph, if at most 600 vertices are on its edges."""
        self._check_graph()
        return Figure(
            partial(_native.draw_graph, self._game, self.winner, self._witness, self._edges)
        )


@dataclass(frozen=True, repr=False)
class Isolation(Result):
    """How many vertices were, or can be, isolated."""

    exact: bool
    """Whether this is the true value, and not the result between two strategies."""
    avoider: str | None
    """The strategy that touches vertices."""
    enforcer: str | None
    """The strategy that isolates them."""
    isolated: int | None
    """The number of vertices; None if a limit came first."""
    bound: float
    """Proposition 3.1's bound."""
    in_range: bool
    """Whether the bias is in that proposition's range."""
    notes: list[str]
    """What else a reader should know."""


@dataclass(frozen=True, repr=False)
class Criteria(_Decided):
    """What sufficient conditions say. The winner is "unknown" unless one decides."""

    elements: int
    """The size of the board."""
    sets: int
    """The number of losing sets."""
    criteria: list[dict[str, Any]]
    """Each condition, with its sum, its bound and its finding."""
    notes: list[str]
    """What else a reader should know."""

    def to_pandas(self) -> pd.DataFrame:
        """A row for each condition."""
        return data_frame(self.criteria)


@dataclass(frozen=True, repr=False)
class Refutation(_Decided):
    """How a strategy fares against the best opponent."""

    side: str
    """The strategy's side."""
    strategy: str
    """Its name."""
    refuted: bool | None
    """Whether some opponent keeps it from winning. None says only that nothing `tried` does."""
    opponent: str | None
    """Who did: a built-in, or "mixture" or "refutation" from the random or the exact search."""
    line: list[dict[str, Any]]
    """That game's turns, each with its `round`, `side` and `elements`."""
    tried: dict[str, Any]
    """The built-in `opponents` that were met, and the number of `games` in the random search."""
    positions: int
    """The positions searched."""
    seconds: float
    """The time that took."""
    notes: list[str]
    """What else a reader should know."""


@dataclass(frozen=True, repr=False)
class Verified(_Decided):
    """What a file was found to show."""

    kind: str
    """One of "record", one game that was played; or "proof", a strategy that always wins."""
    evidence: str
    """What the verdict rests on."""
    checked: int
    """How many turns or positions were checked."""
    length: int | None
    """For a proof of a length: so many rounds suffice for the winner, and one less does not."""
    score: int | None
    """For a proof of a score: so many sets can be forced, and one more cannot."""
    start: str | None
    """The moves before a proof's position; `from` in the JSON."""
