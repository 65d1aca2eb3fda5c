"""The checker in Lean against `verify`: time and peak memory on the same proofs.

Usage: python python/benchmarks/certify.py PROGRAM classics|k8
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from harness import run

ROOT = Path(__file__).parents[2]
FAMILIES = ["cycle", "two-cycles", "triangle", "connected", "non-2-colorable"]
GROUPS = {
    "classics": {
        "Sim": ["K6 triangle --game avoider-avoider"],
        "Hex 6x6": ["hex:6 --game maker-breaker"],
        "Hex 7x7": ["hex:7 --game maker-breaker"],
        "Qubic as Maker-Breaker": ["cube:4,3 --game maker-breaker"],
        "Rex 5x5": ["hex:5"],
        "tic-tac-toe.pg": [f"'{ROOT / 'examples/tic-tac-toe.pg'}'"],
    },
    "k8": {
        f"{family}, {rules}": [f"K8 {family} --rules {rules} --bias {b}" for b in range(1, 28)]
        for family in FAMILIES
        for rules in ["strict", "monotone"]
    },
}


def cost(command: list[str | Path]) -> tuple[float, float]:
    """The seconds and MiB of a check, which has to pass."""
    start = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return perf_counter() - start, usage.ru_maxrss / 1024


if __name__ == "__main__":
    program, group = sys.argv[1:]
    subprocess.run([ROOT / "scripts/lake", "build", "--quiet", "certify"], check=True)
    print("| Game | verify | Lean | Most times the time | Most times the memory |")
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof")
        for name, games in GROUPS[group].items():
            costs = []
            for game in games:
                run(program, f"solve {game} --threads 1 --proof {proof}")
                checker = ROOT / "formal/.lake/build/bin/certify"
                costs.append((*cost([program, "verify", proof]), *cost([checker, proof])))
            seconds = [f"{sum(one[at] for one in costs):.2f} s" for at in (0, 2)]
            ratios = [f"{max(one[at + 2] / one[at] for one in costs):.1f}" for at in (0, 1)]
            print("|", " | ".join([name, *seconds, *ratios]), "|", flush=True)
