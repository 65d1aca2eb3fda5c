"""Times long searches on one thread and on two, and estimates what more would give.

python python/benchmarks/threads.py target/release/avoider

The estimate runs many threads on whatever cores there are. No thread is ever idle, so on as many
cores the time would be that of all their positions over their number. That leaves out contention
for memory, and the start of a search, which one thread does alone.
"""

import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import run, shuffled

SIMULATED = [16, 64]
GAMES = [
    "K8 non-3-colorable --rules monotone",
    "K9 hamiltonian --game maker-breaker",
    "hex:7 --game maker-breaker",
    "row:8x4,4 --game maker-maker",
    "hex:5 --rules monotone",
    "random:25,70,5",
]


def main(program: str) -> None:
    gains = []
    with TemporaryDirectory() as folder:
        for name in GAMES:
            game = shuffled(program, name, Path(folder)) if name.startswith("random") else name
            one, two, *many = (
                run(program, f"solve {game} --threads {threads} --memory 8GiB")
                for threads in [1, 2, *SIMULATED]
            )
            assert all(other.winner == one.winner for other in [two, *many]), name
            gains.append(one.seconds / two.seconds)
            estimates = [
                round(threads * one.report["positions"] / other.report["positions"], 1)
                for threads, other in zip(SIMULATED, many, strict=True)
            ]
            print(f"{name:40} {one.seconds:5.1f} s; two: {gains[-1]:.2f}; {SIMULATED}: {estimates}")
    print(f"two threads: {geometric_mean(gains):.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
