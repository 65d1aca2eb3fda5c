"""Tournament tables, and the titles and conditions of plots."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import avoider

TEXT = "[<b>] \\input{x} $&#^~_% >= é 中"


class Lowest(avoider.Strategy):
    name = TEXT

    def play(self, turn):
        while turn.needed:
            turn.claim(*turn.nth_free(0))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tournament") / "games.csv"


@pytest.fixture(scope="module")
def games(path):
    return avoider.sweep(
        "play",
        [12, 30],
        "two-cycles",
        bias=["0.4n..0.8n..0.2n", (2, "n")],
        avoider=["forest", "random", Lowest],
        enforcer=["starve", "random"],
        seeds=2,
        out=path,
    )


def texts(figure):
    return [node.text or "" for node in ElementTree.fromstring(figure.svg())]


def test_the_table_is_the_commands(games, path):
    def run(*options):
        line = ["sweep", "show", path, "--tournament", "--where", "enforcer=starve", *options]
        return subprocess.check_output([sys.executable, "-m", "avoider", *line], encoding="utf-8")

    table = pickle.loads(pickle.dumps(games.tournament(where={"enforcer": "starve"})))
    assert list(table) == [json.loads(line) for line in run("--json").splitlines()]
    assert (f"{table}\n", table.to_latex()) == (run(), run("--latex"))
    assert len(table) == len(table.to_pandas()) == len(games.tournament()) // 2 == 12
    assert "&lt;b&gt;" in table._repr_html_()


def test_conditions_come_as_a_mapping_or_as_text(games):
    def cells(where):
        return games.tournament(where=where).cells

    assert cells({"n": [12], "bias": (2, "n")}) == cells(["n<30", "p=2"]) != cells("n<30")
    assert cells({}) == cells([]) == cells(None)
    with pytest.raises(avoider.InputError, match="no row has the avoider `frest`"):
        games.plot(where={"avoider": "frest"})
    with pytest.raises(avoider.InputError, match="not of `solve`"):
        avoider.sweep("solve", 4, "cycle").tournament()


def test_plots_take_a_title_and_conditions(games):
    assert any("random" in text for text in texts(games.plot()))
    where = {"avoider": "forest", "enforcer": "starve"}
    for figure in (
        games.plot(title=TEXT, where=where),
        games.tournament(where=where).plot(title=TEXT),
    ):
        assert TEXT in texts(figure)
        assert not any("random" in text for text in texts(figure))


@pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.environ.get("AVOIDER_SKIP_NOTHING"),
    reason="pdflatex is not installed, so no table was compiled",
)
def test_the_table_and_its_plot_compile(games, tmp_path):
    table = games.tournament()
    table.plot(title=TEXT).save(tmp_path / "plot.tex")
    document = f"\\documentclass{{article}}\\begin{{document}}\n{table.to_latex()}\\end{{document}}"
    (tmp_path / "table.tex").write_text(document, encoding="ascii")
    for name in "table.tex", "plot.tex":
        latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name]
        log = subprocess.run(latex, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert "(1 page," in log.stdout, log.stdout
