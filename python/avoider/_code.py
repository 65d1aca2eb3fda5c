"""Digests of a user's own code, by which a sweep's file knows that it has not changed."""

from __future__ import annotations

import hashlib
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ._boards import is_graph

LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
LIBRARIES.append(str(Path(__file__).parent))


def _is_library(module: str | None) -> bool:
    """Code that is installed is known by its name."""
    path = getattr(sys.modules.get(module or ""), "__file__", None) or ""
    return module in sys.builtin_module_names or path.startswith(tuple(LIBRARIES))


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


class _Walk:
    """Goes through all that some code can reach."""

    def __init__(self) -> None:
        self.instructions: list[str] = []
        self.data: list[str] = []
        # Each value is kept alive, so that no other gets its id.
        self._seen: dict[int, Any] = {}
        self._pending: list[Any] = []

    def visit(self, root: Any) -> None:
        self._pending.append(root)
        while self._pending:
            value = self._pending.pop()
            if isinstance(value, str | bytes | int | float | complex | None):
                self.data.append(repr(value))
            elif id(value) not in self._seen:
                self._seen[id(value)] = value
                self._pending += self._parts(value)

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, FunctionType | type) and _is_library(value.__module__):
            return [value.__module__, value.__qualname__]
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, type):
            return [
                *value.__bases__,
                *(one for key, one in vars(value).items() if key[:2] != "__"),
                *(one for one in vars(value).values() if isinstance(one, FunctionType)),
            ]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, ModuleType):
            return [value.__name__]
        if is_graph(value):
            return [list(value.nodes(data=True)), list(value.edges(data=True))]
        if isinstance(value, Mapping):
            return [*value.keys(), *value.values()]
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if isinstance(value, list | tuple):
            return [len(value), *value]
        if hasattr(value, "tolist"):
            return [value.tolist()]
        slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
        fields = getattr(value, "__dict__", None)
        # Without fields, all that can be seen of it is how it prints, unless that is its address.
        shown = None if fields or slots or " at 0x" in repr(value) else repr(value)
        return [type(value), getattr(value, "__wrapped__", None), fields, slots, shown]

    def _function(self, function: FunctionType) -> list[Any]:
        codes = list(_codes(function.__code__))
        names = sorted({name for code in codes for name in code.co_names})
        for code in codes:
            constants = [one for one in code.co_consts if not isinstance(one, CodeType)]
            plain = [
                sorted(map(repr, one)) if isinstance(one, frozenset) else one for one in constants
            ]
            self.instructions.append(repr((code.co_code, code.co_names, plain)))
        reached = [function.__globals__[name] for name in names if name in function.__globals__]
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                reached.append(cell.cell_contents)
        modules = [one for one in reached if isinstance(one, ModuleType)]
        for module in (one for one in modules if not _is_library(one.__name__)):
            reached += [vars(module)[name] for name in names if name in vars(module)]
        return [function.__defaults__, function.__kwdefaults__, *reached]


def digests(code: Any) -> tuple[str, str, str]:
    """What compiled the code, and digests of its instructions and of the values that it reaches."""
    walk = _Walk()
    walk.visit(code)

    def digest(parts: list[str]) -> str:
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]

    compiler = str(sys.implementation.cache_tag).replace("-", "")
    return compiler, digest(sorted(set(walk.instructions))), digest(walk.data)
