"""Why a game is won."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._boards import BoardLike, FamilyLike, Game, Reader, Terms
from ._errors import InputError
from ._options import Bias, Budget, Share, whole
from ._results import Taken, _Decided


class Step(NamedTuple):
    """A few sentences of an explanation, and the position that they lead to."""

    case: str | None
    """The number of the case that it opens, such as "2.1"."""
    depth: int
    """How many cases it lies within."""
    text: str
    owned: tuple[list[Any], list[Any]]
    """The elements of the sides with the biases p and q."""
    marked: list[Any]
    """Those that it is about: threats, an offer, a completed set or a certificate."""
    pairs: list[tuple[Any, Any]]
    """The pairs, if it gives a pairing."""


@dataclass(frozen=True, repr=False)
class Explanation(_Decided):
    """Who wins, and why. A notebook shows it with pictures."""

    fraction: str
    """How much of a set counts as all of it."""
    start: list[Taken]
    """The turns that lead to the position explained; `from` in the JSON."""
    reason: str | None
    """"count", "criterion", "pairing", "theorem", "strategy" or "cases"; None after a limit."""
    pairs: list[tuple[Any, Any]]
    """The pairs, if the reason is one pairing."""
    cut_at: int | None
    """After how many turns of the opponent's the tree is cut, if it is."""
    checked: bool
    """False if no argument is shown, so that the winner rests on the search alone."""
    steps: list[Step]
    """The argument, in the order of reading."""
    notes: list[str]
    """What else a reader should know."""
    _latex: str = field(compare=False)
    _html: str = field(compare=False)

    @staticmethod
    def _with(element: Callable[[Any], Any], texts: tuple[str, str, str, str]) -> Explanation:
        def each(elements: list[Any]) -> list[Any]:
            return list(map(element, elements))

        def step(keys: dict[str, Any]) -> Step:
            owned = each(keys["owned"][0]), each(keys["owned"][1])
            marked, pairs = each(keys["marked"]), each(keys["pairs"])
            return Step(keys["case"], keys["depth"], keys["text"], owned, marked, pairs)

        keys = json.loads(texts[0])
        keys.update(
            start=[Taken(turn["player"], each(turn["elements"])) for turn in keys["from"]],
            pairs=each(keys["pairs"]),
            steps=list(map(step, keys["steps"])),
            _latex=texts[2],
            _html=texts[3],
        )
        return Explanation._of(texts[:2], keys)

    def to_latex(self) -> str:
        """LaTeX with TikZ figures. It compiles alone, and can be input into a paper."""
        return self._latex

    def _repr_html_(self) -> str:
        return self._html


def _tupled(named: Any) -> Any:
    return tuple(map(_tupled, named)) if isinstance(named, list) else named


def explain(
    board: BoardLike,
    family: FamilyLike | None = None,
    *,
    bias: Bias = 1,
    rules: str = "strict",
    first: str = "avoider",
    game: str = "avoider-enforcer",
    fraction: Share = 1,
    rounds: int | None = None,
    elements: Iterable[Hashable] | None = None,
    format: str | None = None,
    skip_rows: int = 0,
    as_written: bool = False,
    moves: str | Iterable[Any] | None = None,
    reason: str = "count",
    depth: int | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = 1,
) -> Explanation:
    """Gives the simplest reason that it can find for who wins, once separate code has checked it.

    The game and the limits are given as for `solve`, or `board` is the path of a proof.

    Args:
        reason: Pass over the reasons before this one: "count", "criterion", "pairing", "theorem",
            "strategy", "cases".
        depth: Cut a tree of cases after so many turns of the opponent's, however long it gets.
        threads: With one, every machine gives the same explanation.
    """
    terms = Terms(bias, rules, first, game, fraction, rounds)
    budget = Budget.of(time, memory, threads)
    manner = reason, None if depth is None else whole(depth, "a depth", 0, 2**32 - 1)
    if isinstance(board, str | os.PathLike) and _native.is_stored(board):
        is_usual = terms == Terms()
        if not is_usual or any(given is not None for given in (family, elements, format, moves)):
            raise InputError("a proof states its own game and position, so give only its path")
        return Explanation._with(_tupled, _native.explain_proof(board, budget, manner))
    reader = Reader.of((format, skip_rows, as_written), time, memory, is_for_search=True)
    setup = Game.of(board, family, elements, reader, terms)
    start = moves if moves is None or isinstance(moves, str) else setup.moves(moves)
    return Explanation._with(setup.board.element, _native.explain(setup, budget, start, manner))
