"""A family on a graph's vertices that a function gives, and the list of its minimal sets."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from ._errors import InputError, LimitError
from ._options import Budget

if TYPE_CHECKING:
    import networkx as nx

MOST_VERTICES = 256
MOST_TESTS = 1 << 22
CHAINS_TRIED = 50


@dataclass(frozen=True)
class VertexFamily:
    """Sets of vertices of your own, given by a test. The players then claim vertices.

    `contains(graph, vertices)` gets the networkx graph and a frozenset of its vertices, and says
    whether they include a set. It must be monotone: once true, it stays true when a vertex is
    added. A test that is seen to be otherwise is refused. The game is played on the minimal sets.
    """

    contains: Callable[[nx.Graph[Any], frozenset[Hashable]], bool]
    name: str | None = None

    def __str__(self) -> str:
        return self.name or str(getattr(self.contains, "__name__", "test"))


def truth(answer: object) -> bool:
    """The answer of a user's test."""
    # A generator or a dict would count as true. numpy has a bool of its own.
    if not isinstance(answer, bool) and not type(answer).__name__.startswith("bool"):
        raise InputError(
            f"a family's test returns True or False, and this one returned {answer!r:.60}"
        )
    return bool(answer)


def check_order(vertices: int) -> None:
    if vertices > MOST_VERTICES:
        raise LimitError(f"a test on vertices is listed on at most {MOST_VERTICES} of them")


def minimal_sets(family: VertexFamily, graph: nx.Graph[Any], budget: Budget) -> list[list[int]]:
    """The minimal sets that pass the test, by the vertices' places in the graph."""
    labels = list(graph)
    end = time.monotonic() + budget.seconds
    tests = 0

    def holds(vertices: list[int]) -> bool:
        nonlocal tests
        tests += 1
        if tests > MOST_TESTS or time.monotonic() > end:
            raise LimitError(f"the sets of `{family}` were not listed after {tests - 1:,} tests")
        return truth(family.contains(graph, frozenset(labels[v] for v in vertices)))

    random = Random(0)
    for _ in range(CHAINS_TRIED):
        order = random.sample(range(len(labels)), len(labels))
        answers = [holds(order[:size]) for size in range(len(labels) + 1)]
        if answers != sorted(answers):
            size = answers.index(False, answers.index(True)) - 1
            raise InputError(
                f"`{family}` is not monotone: it holds for {[labels[v] for v in order[:size]]}, "
                f"but not with {labels[order[size]]!r} added"
            )

    found = []
    pending: list[list[int]] = [[]]
    while pending:
        chosen = pending.pop()
        if holds(chosen):
            if not any(holds([u for u in chosen if u != v]) for v in chosen):
                found.append(chosen)
            continue
        for v in range(max(chosen, default=-1) + 1, len(labels)):
            # Later choices leave even less.
            if not holds([*chosen, *range(v, len(labels))]):
                break
            pending.append([*chosen, v])
    return sorted(found)
