"""Every kind of figure is well-formed SVG, and compiles with pdflatex."""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

LABELS = [
    "<b>",
    "a_1%",
    '"q"',
    "=1+1",
    "\\input{x}",
    "$&#^~",
    "é",
    "\N{GREEK SMALL LETTER BETA}",
    "中",
]
FIGURES = [
    "position sets.json",
    "position K3,4 C4 --from 0-3",
    "record small --rounds 0..5",
    "record large",
    "record large --chart components",
    "witness large",
    "thresholds K4..K6 cycle",
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    (folder / "sets.json").write_text(json.dumps([LABELS[:5], LABELS[4:]]))

    def run(line):
        command = [sys.executable, "-m", "avoider", *line.split()]
        return subprocess.check_output(command, cwd=folder, encoding="utf-8")

    run("play K6 triangle --record small")
    run("play K80 non-planar --bias 30 --avoider planar --enforcer trap --record large")
    return run


def test_svg_is_well_formed_and_labels_stay_text(run):
    trees = [ElementTree.fromstring(run(f"draw {figure}")) for figure in FIGURES]
    assert set(LABELS) <= {node.text for node in trees[0]}
    assert all(len(node) == 0 for tree in trees for node in tree)


@pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.environ.get("AVOIDER_SKIP_NOTHING"),
    reason="pdflatex is not installed, so no TikZ was compiled",
)
@pytest.mark.parametrize("figure", FIGURES)
def test_tikz_compiles_to_one_page(run, figure, tmp_path):
    (tmp_path / "figure.tex").write_text(run(f"draw {figure} --to tex"), encoding="ascii")
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "figure.tex"]
    log = subprocess.run(latex, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert "(1 page," in log, log
