"""The checker in Lean, against `verify`. `scripts/test` builds it before these tests."""

import gzip
import json
import os
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import avoider

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "crates/avoider/tests/samples"
KINDS = ["avoider-enforcer", "maker-breaker", "avoider-avoider", "maker-maker"]
COVERED = ["cycle", "two-cycles", "connected", "non-2-colorable", "non-3-colorable", "triangle"]
COVERED += ["C4", "P4", "star-3", "K2,2", "subgraph:Cn", "triangle+C4", "matching-2"]
COVERED += ["hamiltonian", "hamiltonian-path", "perfect-matching"]
UNCOVERED = re.compile(
    r'is outside what this checker covers: the family ".*(planar|minor|degree|touches|factor'
    r"|diameter|-connected|core|component|dominating|resolving|induced)"
)

pytestmark = pytest.mark.skipif(
    not (ROOT / "formal/.lake/build/bin/certify").exists(), reason="the checker is not built"
)


def certify(*paths, **options):
    command = [ROOT / "scripts/certify", *paths]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def verdicts(paths):
    """The number that are certified, and the complaints about the others."""
    batches = [paths[start : start + 1000] for start in range(0, len(paths), 1000)]
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(lambda batch: certify(*batch), batches))
    certified = sum(run.stdout.count("\nCertified: ") for run in runs)
    complaints = [line for run in runs for line in run.stderr.splitlines()]
    assert certified + len(complaints) == len(paths)
    return certified, complaints


def altered(path, target, **changes):
    header, *claims = path.read_text().splitlines()
    target.write_text("\n".join([json.dumps(json.loads(header) | changes), *claims]))
    return target


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    """Seeded games with every option that a header can have."""
    folder, chance, found = tmp_path_factory.mktemp("proofs"), random.Random(1), {}
    for number in range(1500):
        options = {"game": chance.choice([*KINDS, "waiter-client", "client-waiter"])}
        options["bias"] = tuple(chance.choice([1, 1, 1, 2, 2, 3, 300, 10**12]) for _ in "pq")
        options["rounds"] = chance.choice([None, None, None, 2, 3, 4, 1000])
        if options["game"] in KINDS:
            options["rules"] = chance.choice(["strict", "monotone"])
            options["first"] = chance.choice(["avoider", "enforcer"])
        if number % 2:
            game = [chance.choice(["K4", "K5", "K5", "K3,3", "grid:2x4"]), chance.choice(COVERED)]
        elif number % 10:
            game = [chance.choice(["hex:3", "row:3x3,3", "progressions:9,3", "boxes:2,2,3"])]
            options["fraction"] = chance.choice(["1", "1", "2/3"])
        else:
            game = [chance.choice(["C7", "P8", "petersen"]), "neighbourhood"]
        path = folder / f"{number}.proof"
        options |= {"fastest": number % 3 == 0, "proof": path, "threads": 1}
        options["without"] = chance.choice([[], ["residuals"]])
        solution = avoider.solve(*game, **options)
        if number % 4 < 2 and len(solution.line) > 2:
            moves = [move for turn in solution.line[:2] for move in [*turn.elements, None]]
            solution = avoider.solve(*game, moves=moves, **options)
        assert avoider.verify(path).winner == solution.winner
        found[path] = solution
    return found


def test_it_certifies_what_the_solver_proves(proofs):
    assert verdicts(list(proofs)) == (len(proofs), [])
    headers = [json.loads(path.read_text().splitlines()[0]) for path in proofs]
    assert all(sum(bool(one.get(key)) for one in headers) > 100 for key in ["from", "length"])


def test_it_rejects_another_winner_or_length(proofs, tmp_path):
    others = {"avoider": "enforcer", "maker": "breaker", "client": "waiter", "first": "second"}
    others |= {other: one for one, other in others.items()} | {"draw": "first"}
    forged = [
        altered(path, tmp_path / path.name, winner=others[solution.winner])
        for path, solution in proofs.items()
    ]
    forged += [
        altered(path, tmp_path / f"{step}-{path.name}", length=solution.length + step)
        for path, solution in proofs.items()
        for step in [-1, 1]
        if solution.length
    ]
    certified, complaints = verdicts(forged)
    assert certified == 0
    assert all(" is rejected: " in line for line in complaints)


def test_it_accepts_whatever_verify_accepts_within_its_cover():
    folder = os.environ.get("AVOIDER_ACCEPTED_PROOFS")
    if not folder:
        pytest.skip("the Rust tests have not saved their real and altered proofs")
    certified, complaints = verdicts(sorted(Path(folder).iterdir()))
    assert [line for line in complaints if not UNCOVERED.search(line)] == []
    assert certified > 5000


def test_proofs_of_every_version_are_certified_and_a_false_one_is_not():
    false = SAMPLES / "proof-v3-false-split.jsonl"
    samples = sorted(set(SAMPLES.glob("proof-*")) - {false})
    certified, complaints = verdicts(samples)
    assert certified >= 10
    assert all(UNCOVERED.search(line) for line in complaints)
    assert certify(false).returncode == 1


def test_it_says_what_it_read_and_each_status_has_its_meaning(tmp_path):
    path = tmp_path / "hex.proof"
    avoider.solve("hex:3", game="maker-breaker", fastest=True, proof=path)
    run = certify(path)
    assert run.returncode == 0
    assert run.stdout.splitlines()[0] == "Game: maker-breaker, strict, bias 1:1, maker starts"
    assert "9 elements and 11 sets, taken as listed" in run.stdout
    assert run.stdout.endswith("Certified: maker wins in 3 rounds, and in no fewer.\n")

    text = path.read_text()
    assert certify("-", input="\ufeff" + text.replace("\n", "\r\n\r\n")).stdout == run.stdout
    (tmp_path / "hex.gz").write_bytes(gzip.compress(text.encode()))
    assert certify(tmp_path / "hex.gz").stdout == run.stdout
    lines = text.splitlines(keepends=True)
    for damaged in ["", text[:-9], text + lines[-1], "".join(lines[:1] + lines[2:]), "[" * 10**6]:
        assert certify("-", input=damaged).returncode == 1
    assert certify(altered(path, tmp_path / "key", handicap=1)).returncode == 1
    assert certify(tmp_path / "missing").returncode == 2

    avoider.solve("K5", "non-planar", proof=path)
    run = certify(path)
    assert (run.returncode, run.stdout) == (3, "")
    assert '"non-planar" is not covered' in run.stderr


def test_a_score_is_certified_and_no_other(tmp_path):
    path, forged = tmp_path / "proof", tmp_path / "forged"
    for board, family, game in [("K6", "triangle", KINDS[0]), ("C14", "star", KINDS[1])]:
        score = avoider.solve(board, family, game=game, score=True, proof=path).score
        assert f"ends up with {score} of the sets" in certify(path).stdout
        for wrong in (score - 1, score + 1):
            text = path.read_text().replace(f'"score":{score}', f'"score":{wrong}')
            forged.write_text(text)
            assert certify(forged).returncode == 1
