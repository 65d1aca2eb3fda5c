"""Times Maker-Maker and the games of Waiter and Client against the plain mode, and `.pg` games.

python python/benchmarks/kinds.py target/release/avoider plain|pg
"""

import random
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

from harness import Sets, listed, solve

# The plain mode is cut off after so many seconds, which understates the ratio.
PATIENCE = 10
GAMES = {
    "maker-maker": "row:4x5,4;row:5x5,4;progressions:20,4;K7 K4;K7 hamiltonian;K7 cycle --bias 1:2",
    "waiter-client": "row:4x5,4;hex:4;progressions:18,4;K7 triangle --bias 2;K7 K4;K7 connected",
    "client-waiter": "row:4x5,4;hex:4;progressions:18,4;K7 triangle --bias 2;K7 K4;K7 connected",
}
SHAPES = "elam domino tic el skinny knobby elly fatty tippy l5 n5 p5 t5 y5 z5"
PUZZLES_PER_SIZE = 12


def against_plain(program: str) -> None:
    for kind, games in GAMES.items():
        ratios = []
        for game in games.split(";"):
            fast = solve(program, f"{game} --game {kind}", 60)
            plain = solve(program, f"{game} --game {kind} --plain", PATIENCE)
            assert plain.winner in (fast.winner, "unknown"), game
            print(f"{game:24} {plain.seconds:5.2f} s to {fast.seconds:.5f} s: {plain.times(fast)}")
            if plain.seconds > 1:
                ratios.append(plain.seconds / fast.seconds)
        print(f"{kind}: {geometric_mean(ratios):.0f} times as fast, least {min(ratios):.0f}\n")


def pg(size: int, order: str, wins: tuple[Sets, Sets], stones: tuple[Sets, Sets]) -> str:
    """A game in which Black picks at each B of the order."""
    sections = {
        "positions": [list(range(size))],
        "times": [list(range(len(order)))],
        "blackturns": [[time for time, player in enumerate(order) if player == "B"]],
        "blackwins": wins[0],
        "whitewins": wins[1],
        "blackinitials": stones[0],
        "whiteinitials": stones[1],
    }
    return "".join(
        f"#{word}\n" + "".join(" ".join(map(str, line)) + "\n" for line in lines)
        for word, lines in sections.items()
    )


def achievement(program: str, folder: Path) -> Iterator[str]:
    """Both players want the shape. Each turn has p picks, but the first has q."""
    for side, shape in product((3, 4), SHAPES.split()):
        size, sets = listed(program, f"polyomino:{side}x{side},{shape}", folder)
        for (p, q), players in product([(1, 1), (2, 1), (2, 2)], ["BW", "WB"]):
            order = players[0] * q + (players[1] * p + players[0] * p) * size
            yield pg(size, order[:size], (sets, sets), ([], []))


def hex_puzzles(program: str, folder: Path) -> Iterator[str]:
    """Black has to join his sides within so many plies, after some random stones."""
    chance = random.Random(1)
    for side in range(4, 8):
        size, sets = listed(program, f"hex:{side}", folder)
        for _ in range(PUZZLES_PER_SIZE):
            stones = chance.sample(range(size), 2 * chance.randint(1, side))
            order = "BW" * chance.randint(side - 1, 7) + "B"
            yield pg(size, order, (sets, []), ([stones[::2]], [stones[1::2]]))


def time_pg(program: str, folder: Path) -> None:
    for games in (achievement, hex_puzzles):
        runs = []
        for text in games(program, folder):
            (folder / "game.pg").write_text(text)
            runs.append(solve(program, str(folder / "game.pg"), 60))
        times = [one.wall for one in runs]
        won = [sum(one.winner == winner for one in runs) for winner in ("first", "second")]
        assert sum(won) == len(runs)
        print(f"{games.__name__}: won {won}, median {median(times):.4f} s, most {max(times):.2f} s")


if __name__ == "__main__":
    if sys.argv[2] == "plain":
        against_plain(sys.argv[1])
    else:
        with TemporaryDirectory() as scratch:
            time_pg(sys.argv[1], Path(scratch))
