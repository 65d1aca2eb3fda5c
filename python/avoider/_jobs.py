"""The calls on one game. Each releases the GIL, and stops on Ctrl-C."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable
from contextlib import closing
from decimal import Decimal
from typing import Any

from . import _native
from ._boards import BoardLike, FamilyLike, Game, Reader, Terms
from ._cluster import Tasks
from ._executors import ExecutorLike
from ._options import Bias, Budget, Path, Share, bias_text, listed, whole
from ._results import Criteria, Isolation, Played, Refutation, Solution, Verified
from ._strategy import Match, StrategyLike


def solve(
    board: BoardLike,
    family: FamilyLike | None = None,
    *,
    bias: Bias = 1,
    rules: str = "strict",
    first: str = "avoider",
    game: str = "avoider-enforcer",
    fraction: Share = 1,
    rounds: int | None = None,
    sets: int = 1,
    elements: Iterable[Hashable] | None = None,
    format: str | None = None,
    skip_rows: int = 0,
    as_written: bool = False,
    moves: str | Iterable[Any] | None = None,
    fastest: bool = False,
    score: bool = False,
    proof: Path | None = None,
    without: str | Iterable[str] | None = None,
    plain: bool = False,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    checkpoint: Path | None = None,
    executor: ExecutorLike | None = None,
    progress: bool | None = None,
) -> Solution:
    """Finds the winner with best play, on a board of at most 256 elements.

    Args:
        board: With a family, a name such as "K7" or "grid:5x6", a number of vertices, a networkx
            graph or multigraph, pairs of labels, or a file. With none, a name such as "hex:4", the
            losing sets or a file of them. A label is anything hashable.
        family: The losing graphs: a name such as "cycle", a networkx graph whose copies they are,
            a `Family` or its test alone, or a `VertexFamily`.
        bias: q or (p, q). Each is a number or a formula in n such as "2n", and is rounded up.
        rules: "strict" (take exactly the bias) or "monotone" (at least the bias).
        first: Who starts: "avoider", "enforcer", "maker", "breaker", "dominator" or "staller".
        game: "avoider-enforcer", "maker-breaker", "avoider-avoider", "maker-maker",
            "waiter-client" or "client-waiter". Client has the bias p, and stands for Avoider.
        fraction: So much of a set, rounded up, counts as all of it: "3/4" or 0.75.
        rounds: End the game as it stands after so many turns of the side with bias p.
        sets: It takes so many sets to decide the game, where only one side's sets count.
        elements: The whole board, if it has elements in no set or vertices on no edge.
        format: A file's format, if its extension does not tell, such as "csv" or "hgr".
        skip_rows: Leave out so many lines at the top of a file, such as the heads of its columns.
        as_written: Read a file or a list that would be refused because it may mean another game.
        moves: Start after these elements, and rate each move there. Each turn is as short as the
            rules allow, unless None marks the end of every turn. An empty turn is a pass.
        fastest: Also find the `length`, and make the line the fastest win against the longest
            defence.
        score: Find the `score`: how many sets the side with bias p ends up owning.
        proof: Write the winner's strategy there, for `verify`.
        without: Techniques to switch off.
        plain: Search with no theory.
        time: Give up after so many seconds. The winner is then "unknown".
        memory: Keep within so many bytes, or a size such as "4GiB".
        threads: By default one for each core; or one, with a family of your own.
        checkpoint: Keep the search's progress in this file, and go on from what it holds.
        executor: Send the search to this `concurrent.futures` executor or Dask
            client. `memory` and `threads` are then for each worker.
        progress: Whether to show how the tasks stand. By default they are shown in a terminal or
            a notebook.
    """
    terms = Terms(bias, rules, first, game, fraction, rounds, sets)
    reader = Reader.of((format, skip_rows, as_written), time, memory, is_for_search=True)
    setup = Game.of(board, family, elements, reader, terms)
    budget = Budget.of(time, memory, 1 if threads is None and setup.has_predicate else threads)
    start = moves if moves is None or isinstance(moves, str) else setup.moves(moves)
    methods = listed(without or None), plain, fastest, score
    if executor is None:
        report = _native.solve(setup, budget, start, (proof, checkpoint), methods, None)
    else:
        with closing(Tasks(executor, setup, budget, methods, progress)) as tasks:
            report = _native.solve(setup, budget, start, (proof, checkpoint), methods, tasks)
    return Solution._on(setup, report)


def play(
    board: BoardLike,
    family: FamilyLike | None = None,
    *,
    avoider: StrategyLike | None = None,
    enforcer: StrategyLike | None = None,
    seed: int = 0,
    bias: Bias = 1,
    rules: str = "strict",
    first: str = "avoider",
    game: str = "avoider-enforcer",
    fraction: Share = 1,
    rounds: int | None = None,
    sets: int = 1,
    elements: Iterable[Hashable] | None = None,
    format: str | None = None,
    skip_rows: int = 0,
    as_written: bool = False,
    score: bool = False,
    record: Path | None = None,
    expand: bool = False,
    graph: Path | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Played:
    """Plays two strategies against each other, under the referee.

    The game and the limits are given as for `solve`.

    Args:
        avoider: A name such as "forest" (the default on graphs), or a `Strategy`.
        enforcer: A name such as "starve" (the default on graphs), or a `Strategy`.
        seed: A seed gives the same game on every machine.
        score: Also count the sets that the side with bias p owns in the end.
        record: Write the game's record there, for `verify`.
        expand: Have the record list every edge.
        graph: Write Avoider's final graph there, as .g6, .s6, .edges or .dot.
    """
    terms = Terms(bias, rules, first, game, fraction, rounds, sets)
    reader = Reader.of((format, skip_rows, as_written), time, memory)
    setup = Game.of(board, family, elements, reader, terms)
    players = Match.of((avoider, enforcer), setup.board, seed, record)
    budget = Budget.of(time, memory, threads)
    report, edges, witness = _native.play(setup, budget, players, expand, graph, score)
    keys = {**json.loads(report[0]), "_game": setup, "_edges": edges, "_witness": witness}
    return Played._of(report, keys)


def isolate(
    board: BoardLike,
    *,
    bias: Bias = 1,
    avoider: StrategyLike | None = None,
    enforcer: StrategyLike | None = None,
    exact: bool = False,
    first: str = "avoider",
    seed: int = 0,
    record: Path | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Isolation:
    """Plays the game in which Enforcer tries to own all the edges at many vertices of K_n.

    By default "isolate" meets "spoiler". With `exact`, it finds the true value by search instead,
    on any graph. The other arguments are as for `play`.
    """
    reader = Reader.of((None, 0, False), time, memory, is_for_search=exact)
    graph = Game.of(board, "min-degree-1", None, reader, Terms())
    players = Match.of((avoider, enforcer), None, seed, record)
    budget = Budget.of(time, memory, threads)
    return Isolation._of(_native.isolate(graph, bias_text(bias), first, budget, players, exact))


def criteria(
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
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Criteria:
    """Tries sufficient conditions for a win. The arguments are as for `solve`."""
    terms = Terms(bias, rules, first, game, fraction, rounds)
    reader = Reader.of((format, skip_rows, as_written), time, memory)
    setup = Game.of(board, family, elements, reader, terms)
    report = _native.criteria(setup, Budget.of(time, memory, threads))
    keys = json.loads(report[0])
    # int() alone refuses thousands of digits.
    return Criteria._of(report, {**keys, "sets": int(Decimal(keys["sets"]))})


def refute(
    board: BoardLike,
    family: FamilyLike | None = None,
    *,
    avoider: StrategyLike | None = None,
    enforcer: StrategyLike | None = None,
    bias: Bias = 1,
    rules: str = "strict",
    first: str = "avoider",
    game: str = "avoider-enforcer",
    fraction: Share = 1,
    rounds: int | None = None,
    sets: int = 1,
    elements: Iterable[Hashable] | None = None,
    format: str | None = None,
    skip_rows: int = 0,
    as_written: bool = False,
    games: int | None = None,
    positional: bool = False,
    seed: int = 0,
    record: Path | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Refutation:
    """Looks for a game that one side's strategy does not win, or shows that it always wins.

    Give either `avoider` or `enforcer`. It meets the built-in opponents, and then `games` random
    mixtures of them. On at most 256 elements every reply is searched. A strategy of your own plays
    each line from its start. If it depends on nothing but who owns what, `positional` says so, and
    the search reaches much further. `record` gets a game that it does not win, if one is found.
    The other arguments are as for `solve`.
    """
    terms = Terms(bias, rules, first, game, fraction, rounds, sets)
    reader = Reader.of((format, skip_rows, as_written), time, memory)
    setup = Game.of(board, family, elements, reader, terms)
    players = Match.of((avoider, enforcer), setup.board, seed, record, fresh=True)
    count = None if games is None else whole(games, "a number of games", 0, 2**64 - 1)
    keys, text = _native.refute(setup, Budget.of(time, memory, threads), players, count, positional)
    return Refutation._of((keys, text.replace("--record FILE", "record=PATH")))


def verify(
    path: Path,
    *,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Verified:
    """Checks a record or a proof with separate code. A fault raises `CheckError`, with its line."""
    report = _native.verify(path, Budget.of(time, memory, threads))
    keys = json.loads(report[0])
    return Verified._of(report, {**keys, "start": keys["from"]})
