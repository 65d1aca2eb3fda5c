"""Python's values as the text that the command line would be given."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError

Path: TypeAlias = "str | os.PathLike[str]"
Bias: TypeAlias = "int | str | tuple[int | str, int | str]"
Share: TypeAlias = "int | float | str | Fraction"
Caption: TypeAlias = "tuple[str, bool]"


def caption_of(text: str | None, math: bool) -> Caption | None:
    return None if text is None else (text, bool(math))


def bias_text(bias: Bias) -> str:
    if bias is None:
        raise InputError("a bias is a number, a formula or a pair, not None")
    if isinstance(bias, tuple | list):
        return ":".join(map(bias_text, bias))
    # 1.1 * 100 is a hair above 110, and a bias is rounded up.
    return str(round(bias, 9) if isinstance(bias, float) else bias).removesuffix(".0")


def share_text(share: Share) -> str:
    exact = isinstance(share, float) and 0 < share <= 1
    return str(Fraction(share).limit_denominator(10**6) if exact else share)


def whole(value: int, name: str, least: int, most: int) -> int:
    """An integer within limits. Those of Sage and numpy will do."""
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} is from {least} to {most}, not {number}")
    return number


def listed(values: Any) -> list[Any]:
    """One value or several as a list, and None as an empty one."""
    if values is None:
        return []
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    if not (items := list(values)):
        raise InputError("a list of settings needs at least one item")
    return items


@dataclass(frozen=True)
class Budget:
    time: str | None
    memory: str | None
    threads: int
    check: Callable[[], None] | None = None
    stop: Callable[[], bool] | None = None
    shares_worker: bool = False
    """Whether its memory is to be a share of the Dask worker's that it comes to."""

    @property
    def seconds(self) -> float:
        return float("inf") if self.time is None else _native.seconds(self.time)

    @staticmethod
    def of(time: float | None, memory: int | str | None, threads: int | None = None) -> Budget:
        return Budget(
            None if time is None else str(time),
            None if memory is None else str(int(memory) if isinstance(memory, float) else memory),
            0 if threads is None else whole(threads, "threads", 1, 1024),
        )
