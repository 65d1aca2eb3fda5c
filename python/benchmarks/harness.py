"""Runs a build of `avoider` on one thread, and writes games for it as plain lists of sets."""

import json
import random
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

Sets = list[list[int]]


@dataclass
class Run:
    report: dict[str, Any]
    wall: float

    @property
    def winner(self) -> str:
        return str(self.report["winner"])

    @property
    def seconds(self) -> float:
        """The time to find the winner."""
        return float(self.report["seconds"])

    def times(self, other: "Run") -> str:
        """How many times as long as the other it took."""
        ratio = self.seconds / other.seconds
        return f"{'>' if self.winner == 'unknown' else ''}{ratio:.{0 if ratio > 10 else 1}f}"


def run(program: str, line: str) -> Run:
    start = perf_counter()
    done = subprocess.run([program, *shlex.split(line), "--json"], capture_output=True, check=False)
    assert done.returncode in (0, 3), (line, done.stderr)
    return Run(json.loads(done.stdout), perf_counter() - start)


def solve(program: str, game: str, patience: float) -> Run:
    """The fastest of a few runs, or the only one if that is long."""
    runs: list[Run] = []
    while len(runs) < 3 and sum(one.wall for one in runs) < 0.5:
        runs.append(run(program, f"solve {game} --threads 1 --time {patience} --memory 8GiB"))
    return min(runs, key=lambda one: one.seconds)


def listed(program: str, board: str, folder: Path) -> tuple[int, Sets]:
    """The elements and sets of a named board, or of one of the kinds that are made here."""
    kind, _, numbers = board.partition(":")
    chance = random.Random(board)
    if kind == "twice":
        size, sets = listed(program, numbers, folder)
        return 2 * size, sets + [[size + element for element in one] for one in sets]
    if kind == "random":
        size, count, each = map(int, numbers.split(","))
        return size, [chance.sample(range(size), each) for _ in range(count)]
    if kind == "tree":
        size = int(numbers)
        # Each odd vertex hangs on the one before, so the tree has a perfect matching.
        edges = [[v - 1 if v % 2 else chance.randrange(v), v] for v in range(1, size)]
    else:
        run(program, f"solve {board} --rounds 0 --proof {folder / 'header'}")
        with (folder / "header").open() as proof:
            header = json.loads(proof.readline())
        if "sets" in header:
            return header["elements"], header["sets"]
        size, edges = header["vertices"], header["edges"]
    return size, [[v] + [sum(edge) - v for edge in edges if v in edge] for v in range(size)]


def shuffled(program: str, board: str, folder: Path) -> Path:
    """A file of the board's sets under random names, so that nothing but the sets can help."""
    size, sets = listed(program, board, folder)
    names = random.Random(1).sample(range(size), size)
    path = folder / "sets.json"
    renamed = [[names[element] for element in one] for one in sets]
    path.write_text(json.dumps({"board": list(range(size)), "sets": renamed}))
    return path
