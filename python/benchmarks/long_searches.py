"""What stopping costs a search. It uses the installed package, which has to be an optimised build.

Usage: python python/benchmarks/long_searches.py [GAME...]
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import avoider

MEMORY = "4GiB"
GAMES: dict[str, dict[str, Any]] = {
    "planar": {"board": "K8", "family": "non-planar", "rules": "monotone"},
    "minor": {"board": "K8", "family": "K5-minor"},
    "cycles": {"board": "K10", "family": "two-cycles", "bias": 5, "rules": "monotone"},
    "tour": {"board": "K9", "family": "hamiltonian", "game": "maker-breaker", "first": "breaker"},
    "waiter": {"board": "progressions:18,4", "game": "client-waiter"},
    "hex": {"board": "hex:7", "game": "maker-breaker"},
    "rex": {"board": "hex:5", "rules": "monotone"},
}


def resume(game: dict[str, Any], alone: avoider.Solution) -> str:
    """Stops the search after each quarter of its time."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "state")
        options = {"threads": 1, "memory": MEMORY, "time": alone.seconds / 4, "checkpoint": path}
        for runs in range(1, 20):
            if (winner := avoider.solve(**game, **options).winner) != "unknown":
                assert winner == alone.winner
                return f"{runs} runs, {path.stat().st_size / 2**20:.0f} MiB"
    return "no end"


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        alone = avoider.solve(**GAMES[name], threads=1, memory=MEMORY)
        print(f"{json.dumps(GAMES[name])}: {alone.seconds:.1f} s alone;", end=" ", flush=True)
        print(resume(GAMES[name], alone))
