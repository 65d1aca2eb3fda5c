"""No file of the Rust crates depends on itself by way of others."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

CRATES = sorted((Path(__file__).parents[2] / "crates").iterdir())


def expand(tree):
    """The paths in `a::{b, c::{d, e as f}}`."""
    while inner := re.search(r"([\w:]*::)\{([^{}]*)\}", tree):
        paths = ",".join(inner[1] + part.strip() for part in inner[2].split(",") if part.strip())
        tree = tree[: inner.start()] + paths + tree[inner.end() :]
    return [path.strip().removesuffix("::self") for path in tree.split(",")]


def imports(sources):
    """For each module, those that define what it names. A re-export is seen through."""
    code = {
        module: re.sub(r"//.*", "", text.split("#[cfg(test)]")[0])
        for module, text in sources.items()
    }
    exported = {
        (module, re.split(r"::| as ", path)[-1]): path.split(" as ")[0].split("::")
        for module, text in code.items()
        for tree in re.findall(r"pub(?:\(\w+\))? use ([^;]*);", text)
        for path in expand(tree)
    }

    def resolve(module, names):
        if names[0] not in ("crate", "super") and (*module, names[0]) not in code:
            return None
        for name in names:
            if name in ("crate", "super"):
                module = () if name == "crate" else module[:-1]
            elif (*module, name) in code:
                module = (*module, name)
            elif (module, name) in exported:
                return resolve(module, exported[module, name])
            else:
                # A macro is named at the crate's root, wherever it is defined.
                macro = f"macro_rules! {name} "
                return next((other for other in code if macro in code[other]), module)
        return module

    def used(module):
        text = re.sub(r"pub(\(\w+\))? use [^;]*;", "", code[module])
        trees = re.findall(r"\buse ([^;<]*);", text)
        inline = re.findall(r"\b\w+(?:::\w+)+", re.sub(r"\buse [^;<]*;", "", text))
        paths = [path.split(" as ")[0] for tree in trees for path in expand(tree)] + inline
        return {resolve(module, path.split("::")) for path in paths} - {None, module}

    return {module: used(module) for module in code}


def module_of(path):
    return tuple(name for name in path.with_suffix("").parts if name not in ("mod", "lib"))


@pytest.mark.parametrize("crate", CRATES, ids=lambda crate: crate.name)
def test_a_crate_has_no_import_circle(crate):
    files = (crate / "src").rglob("*.rs")
    sources = {module_of(file.relative_to(crate / "src")): file.read_text() for file in files}
    TopologicalSorter(imports(sources)).prepare()


def test_a_circle_through_a_re_export_is_found():
    sources = {(): "pub use a::A;", ("a",): "use crate::{b::B};", ("b",): "fn f(a: crate::A) {}"}
    with pytest.raises(CycleError):
        TopologicalSorter(imports(sources)).prepare()
