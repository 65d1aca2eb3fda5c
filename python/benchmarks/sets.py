"""Times the search on games given as sets: with proofs, and without each technique.

python python/benchmarks/sets.py target/release/avoider classics|long|techniques
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import run, shuffled, solve

MAKER = "--game maker-breaker"
MONOTONE = "--rules monotone"

# The board, the options, and the published winner.
CLASSICS = [
    ("hex:6", MAKER, "maker"),
    ("cube:4,3", MAKER, "maker"),
    ("polyomino:8x8,square", MAKER, "breaker"),
    ("C199 neighbourhood", MAKER, "breaker"),
    ("tree:200", MAKER, "breaker"),
    ("grid:13x14 neighbourhood", MAKER, "breaker"),
    ("row:7x7,5", MAKER, "breaker"),
    ("hex:5", "", "enforcer"),
    ("hex:4", MONOTONE, "enforcer"),
    ("row:5x5,4", "--game maker-maker", "draw"),
    ("row:6x5,4", "--game maker-maker", "first"),
]
ON_COMPLETE_GRAPHS = [("K8 K4", "", "avoider"), ("K9 two-cycles", "--bias 4", "avoider")]
LONG = [
    ("hex:7", MAKER, "maker"),
    ("polyomino:8x8,snaky", MAKER, "breaker"),
    ("hex:5", MONOTONE, "enforcer"),
    ("hex:6", "", "avoider"),
    ("row:8x8,5", MAKER, "breaker"),
]
TECHNIQUES = (
    "table symmetry dominance potential ordering zones twins pairing components forcing replies "
    "relaxing"
)
VARIED = [
    ("hex:6", MAKER),
    ("row:7x6,5", MAKER),
    ("twice:row:6x4,4", MAKER),
    ("cube:4,3", MAKER),
    ("grid:5x7 neighbourhood", MAKER),
    ("hex:5", ""),
    ("random:24,55,5", ""),
    ("random:17,30,5", MONOTONE),
    ("row:6x5,4", "--game maker-maker"),
]


def with_proof(program: str, name: str, game: str, winner: str, folder: Path) -> None:
    proof = folder / "proof"
    search = solve(program, game, 600)
    proved = solve(program, f"{game} --proof {proof}", 600)
    checked = run(program, f"verify {proof}")
    assert search.winner == checked.winner == winner, name
    print(
        f"{name:45} {search.seconds:7.3f} s, {search.report['positions']:9} positions; "
        f"proof {proof.stat().st_size / 1e6:5.2f} MB, solved and written in "
        f"{proved.wall / search.wall:.1f} times that, checked in {checked.wall / search.wall:.1f}"
    )


def main(program: str, part: str, folder: Path) -> None:
    if part == "classics":
        for board, options, winner in CLASSICS:
            game = f"{shuffled(program, board, folder)} {options}"
            with_proof(program, f"{board} {options}", game, winner, folder)
        for board, options, winner in ON_COMPLETE_GRAPHS:
            with_proof(program, f"{board} {options}", f"{board} {options}", winner, folder)
    elif part == "long":
        for board, options, winner in LONG:
            found = solve(program, f"{shuffled(program, board, folder)} {options}", 600)
            assert found.winner in (winner, "unknown")
            print(board, options, found.winner, f"{found.seconds:.0f} s", found.report["positions"])
    else:
        print("times slower without:", TECHNIQUES)
        for board, options in VARIED:
            game = f"{shuffled(program, board, folder)} {options}"
            fast = solve(program, game, 60)
            slow = [solve(program, f"{game} --without {one}", 4) for one in TECHNIQUES.split()]
            assert {one.winner for one in slow} <= {fast.winner, "unknown"}
            print(board, options, f"{1000 * fast.seconds:.0f} ms:", *(s.times(fast) for s in slow))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2], Path(scratch))
