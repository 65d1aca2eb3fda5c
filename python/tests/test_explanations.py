"""Explanations under the user's labels, in a notebook, and in LaTeX."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest

import avoider

ODD = ["<b>", "a_1%", "$x$", "\\end{document}", "é#&"]


def odd_game():
    return avoider.explain(nx.complete_graph(ODD), "triangle", game="maker-breaker", reason="cases")


def test_a_pairing_has_the_graph_s_own_vertices():
    grid = nx.grid_2d_graph(3, 4)
    found = avoider.explain(grid, "neighbourhood", game="maker-breaker")
    assert (found.winner, found.reason) == ("breaker", "pairing")
    paired = [vertex for pair in found.pairs for vertex in pair]
    assert len(paired) == len(set(paired))
    for vertex in grid:
        assert any({*pair} <= {vertex, *grid[vertex]} for pair in found.pairs)


def test_a_position_and_a_proof_are_explained(tmp_path):
    found = avoider.explain("K5", "triangle", game="maker-breaker", moves=[(0, 1)], reason="cases")
    assert found.start == [("maker", [(0, 1)])]
    assert all((0, 1) in step.owned[0] for step in found.steps)
    path = tmp_path / "k5.proof"
    avoider.solve("K5", "triangle", game="maker-breaker", moves=[(0, 1)], proof=path)
    assert avoider.explain(path, reason="cases").steps == found.steps
    with pytest.raises(avoider.InputError, match="states its own game"):
        avoider.explain(path, bias=2)


def test_a_limit_leaves_no_reason():
    found = avoider.explain("K14", "K5", time=0.05)
    assert (found.winner, found.reason, found.steps) == ("unknown", None, [])


def test_a_notebook_gets_pictures_and_labels_as_text():
    page = ElementTree.fromstring(odd_game()._repr_html_())
    assert len(page.findall(".//{http://www.w3.org/2000/svg}svg")) > 3
    assert all(bold.text.startswith("Case ") for bold in page.iter("b"))
    assert "<b>" in "".join(page.itertext())


@pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.environ.get("AVOIDER_SKIP_NOTHING"),
    reason="pdflatex is not installed, so no explanation was compiled",
)
def test_the_latex_compiles_alone_and_in_a_paper(tmp_path):
    games = {
        "cases": odd_game(),
        "pairing": avoider.explain("grid:10x10", "neighbourhood", game="maker-breaker"),
        "criterion": avoider.explain("K5", "K4", game="maker-breaker", bias=1, reason="criterion"),
    }
    for name, found in games.items():
        (tmp_path / f"{name}.tex").write_text(found.to_latex(), encoding="ascii")
    inputs = "".join(f"\\input{{{name}}}" for name in games)
    paper = (
        r"\documentclass{article}\usepackage{tikz}\begin{document}%s\typeout{AFTER}\end{document}"
    )
    (tmp_path / "paper.tex").write_text(paper % inputs)
    for name in ("cases", "paper"):
        latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name]
        run = subprocess.run(latex, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stdout
    assert "AFTER" in run.stdout
