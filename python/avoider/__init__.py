"""Plays positional games under a referee, on up to millions of vertices, and solves small ones.

>>> import avoider
>>> avoider.solve("K6", "triangle", bias=(1, 6)).winner
'enforcer'

`solve`, `explain`, `thresholds`, `criteria` and `refute` give exact results. `play`, `isolate` and
`sweep` say what happened between particular strategies. Whatever a limit leaves open is "unknown"
or None.
"""

import atexit

from . import _native
from ._boards import Family
from ._errors import CheckError, Error, InputError, LimitError
from ._explain import Explanation, Step, explain
from ._figure import Figure
from ._jobs import criteria, isolate, play, refute, solve, verify
from ._native import VERSION
from ._results import (
    Criteria,
    Isolation,
    Played,
    Rated,
    Refutation,
    Result,
    Solution,
    Taken,
    Verified,
)
from ._strategy import Strategy, Turn
from ._sweep import Sweep, merge, sweep
from ._thresholds import ThresholdRow, Thresholds, thresholds
from ._tournament import Tournament
from ._vertices import VertexFamily

__version__: str = VERSION

atexit.register(_native.stop_calls)

__all__ = [
    "CheckError",
    "Criteria",
    "Error",
    "Explanation",
    "Family",
    "Figure",
    "InputError",
    "Isolation",
    "LimitError",
    "Played",
    "Rated",
    "Refutation",
    "Result",
    "Solution",
    "Step",
    "Strategy",
    "Sweep",
    "Taken",
    "ThresholdRow",
    "Thresholds",
    "Tournament",
    "Turn",
    "Verified",
    "VertexFamily",
    "criteria",
    "explain",
    "isolate",
    "merge",
    "play",
    "refute",
    "solve",
    "sweep",
    "thresholds",
    "verify",
]
