"""Times calls from Python against the same jobs on the command line, with one thread.

python python/benchmarks/overhead.py target/release/avoider
"""

import json
import subprocess
import sys
from collections.abc import Callable
from time import perf_counter

import avoider

JOBS: dict[str, Callable[[], object]] = {
    "solve K6 triangle --bias 6": lambda: avoider.solve("K6", "triangle", bias=6, threads=1).winner,
    "solve K9 two-cycles --bias 4": lambda: (
        avoider.solve(9, "two-cycles", bias=4, threads=1).winner
    ),
    "play K1000000 cycle --bias theorem-1.1": lambda: (
        avoider.play(10**6, "cycle", bias="theorem-1.1").winner
    ),
    "play K300000 cycle --bias 2n": lambda: avoider.play(300_000, "cycle", bias="2n").winner,
    "isolate K5000 --bias 0.59n": lambda: avoider.isolate(5000, bias="0.59n").isolated,
    "thresholds K9 cycle --rules strict": lambda: avoider.thresholds(9, "cycle", threads=1).winners,
    "sweep play K300 cycle --bias n --enforcer random --seeds 200": lambda: avoider.sweep(
        "play", 300, "cycle", bias="n", enforcer="random", seeds=200, threads=1
    ).summary()[0]["cycle_rank"],
}


def main(program: str) -> None:
    for line, call in JOBS.items():
        command = [program, *line.split(), "--threads", "1", "--json"]
        times = []
        for _ in range(15):
            start = perf_counter()
            printed = subprocess.check_output(command)
            middle = perf_counter()
            answer = call()
            times.append((middle - start, perf_counter() - middle))
            assert answer in json.loads(printed).values()
        shell, python = (min(side) for side in zip(*times, strict=True))
        print(f"{line}: {1000 * python:.1f} ms against {1000 * shell:.1f} ms, {python / shell:.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
