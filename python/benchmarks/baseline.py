"""Times a build against an earlier one, and asserts that they give the same results.

python python/benchmarks/baseline.py target/release/avoider EARLIER [GROUP...]
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import run, shuffled, solve

# The earlier build is cut off after so many seconds, which understates the ratio.
PATIENCE = 120
# Shorter searches are left out of the means.
SHORTEST = 0.1

ON_SETS = {
    "maker-breaker": (
        "--game maker-breaker",
        "hex:5;hex:5x6;cube:4,3;row:7x4,4;row:8x4,4;row:6x6,5;progressions:30,5;"
        "polyomino:6x6,square;C31 neighbourhood;grid:5x6 neighbourhood;"
        "random:32,90,5;random:36,60,4",
    ),
    "strict": (
        "",
        "hex:5;hex:4x6;row:5x5,4;progressions:26,4;C30 neighbourhood;"
        "random:22,50,5;random:22,70,5;random:24,55,5;random:21,45,5;random:22,30,4",
    ),
    "monotone": (
        "--rules monotone",
        "hex:4x5;row:4x5,4;progressions:20,4;C22 neighbourhood;"
        "random:17,30,5;random:19,40,5;random:21,40,4;random:22,25,4",
    ),
    "hex": ("--game maker-breaker", "hex:7"),
    "random-strict": ("", "random:22,70,5;random:23,60,5;random:24,62,5;random:26,60,5"),
    "random-monotone": ("--rules monotone", "random:18,45,5;random:19,55,5;random:22,36,5"),
}
MONOTONE = "--rules monotone"
BY_NAME = {
    "paper": [
        "K8 non-planar",
        f"K8 non-planar {MONOTONE}",
        "K8 K5-minor",
        f"K8 K5-minor {MONOTONE}",
        f"K8 K4-minor --bias 2 {MONOTONE}",
        "K8 non-3-colorable",
        f"K8 non-3-colorable {MONOTONE}",
        f"K9 non-planar --bias 3 {MONOTONE}",
        f"K9 K4-minor --bias 6 {MONOTONE}",
        f"K10 two-cycles --bias 5 {MONOTONE}",
        f"K11 connected --bias 3 {MONOTONE}",
    ],
    "easy": [
        "K9 K4 --game maker-breaker",
        "polyomino:7x7,1111 --game maker-maker --fastest",
        "grid:6x6 dominating-set --game maker-breaker",
        "K8 3-core",
        "K12 minor:Cz",
        "cube:3,3 --game avoider-avoider",
        "C24 touches-19 --game maker-breaker",
        "K8 non-outerplanar --fastest",
    ],
}
ON_COMPLETE_GRAPHS = [
    "solve K9 two-cycles --bias 4",
    "solve K8 K4",
    "solve K9 triangle --bias 8 --rules monotone",
    "solve K8 two-cycles --bias 2 --rules monotone",
    "solve K8 hamiltonian --game maker-breaker",
    "solve K7 K4 --game avoider-avoider",
    "play K100000 cycle --bias 2n",
    "play K30000 two-cycles --bias n",
    "play K3000 cycle --bias 2n --avoider random --enforcer random --seed 3",
    "play K400 non-planar --bias 0.59n --avoider planar --enforcer trap",
    "isolate K5000 --bias 0.59n",
    "isolate K2000 --bias 0.7n --enforcer isolate-adaptive",
]
RESULTS = ["winner", "rounds", "avoider_edges", "cycle_rank", "largest_component", "isolated"]


def on_games(new: str, old: str, games: Iterable[tuple[str, str]]) -> list[float]:
    ratios = []
    for name, game in games:
        before, now = solve(old, game, PATIENCE), solve(new, game, 10 * PATIENCE)
        assert before.winner in (now.winner, "unknown"), name
        print(f"{name:48} {before.seconds:6.2f} s to {now.seconds:7.4f} s: {before.times(now)}")
        if before.seconds > SHORTEST:
            ratios.append(before.seconds / now.seconds)
    return ratios


def on_sets(new: str, old: str, group: str, folder: Path) -> list[float]:
    options, boards = ON_SETS[group]
    games = ((board, f"{shuffled(new, board, folder)} {options}") for board in boards.split(";"))
    return on_games(new, old, games)


def on_complete_graphs(new: str, old: str) -> list[float]:
    ratios = []
    for job in ON_COMPLETE_GRAPHS:
        # The builds alternate, so that a slow spell of the machine falls on both.
        pairs = [[run(build, f"{job} --threads 1") for build in (old, new)] for _ in range(3)]
        before, now = (min(runs, key=lambda one: one.wall) for runs in zip(*pairs, strict=True))
        assert all(before.report.get(key) == now.report.get(key) for key in RESULTS), job
        ratios.append(before.wall / now.wall)
        print(f"{job:72} {before.wall:.3f} s to {now.wall:.3f} s: {ratios[-1]:.2f}")
    return ratios


def main(new: str, old: str, *groups: str) -> None:
    with TemporaryDirectory() as folder:
        for group in groups or [*ON_SETS, *BY_NAME, "complete"]:
            if group in ON_SETS:
                ratios = on_sets(new, old, group, Path(folder))
            elif group in BY_NAME:
                ratios = on_games(new, old, ((game, game) for game in BY_NAME[group]))
            else:
                ratios = on_complete_graphs(new, old)
            print(f"{group}: {geometric_mean(ratios):.2f} times as fast, least {min(ratios):.2f}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
