//! The checker believes neither the family's code nor anything in a header that it has not derived.

use crate::common::Folder;
use avoider::{Limits, Setup, Solve, Winner};
use avoider_boards::board::Board;
use avoider_families::{Budget, Family, Predicate, Verdict};
use avoider_files::atomic::AtomicFile;
use avoider_graphs::graph::Graph;
use avoider_solver::{Options, Prepared};
use serde_json::{Value, json};

fn with_header(file: &str, change: impl FnOnce(&mut Value)) -> String {
    let (first, rest) = file.split_once('\n').unwrap();
    let mut header: Value = serde_json::from_str(first).unwrap();
    change(&mut header);
    format!("{header}\n{rest}")
}

/// The family's own code with a fault: it never sees the edges at the last vertex.
fn faulty(family: &Family, graph: &Graph, budget: &mut Budget) -> Verdict {
    let seen = graph.edges().iter().copied().filter(|&[_, v]| v + 1 < graph.n());
    family.judge(&Graph::new(graph.n(), seen.collect()), budget)
}

#[test]
fn a_fault_in_a_family_fools_the_solver_but_not_the_checker() {
    let watch = Limits::default().start();
    let file = tempfile::NamedTempFile::new().unwrap();
    for (n, name) in [
        (4, "cycle"),
        (4, "two-cycles"),
        (4, "non-2-colorable"),
        (5, "non-3-colorable"),
        (6, "non-planar"),
        (5, "K4-minor"),
        (6, "K5-minor"),
        (5, "connected"),
        (4, "perfect-matching"),
        (5, "hamiltonian"),
        (5, "hamiltonian-path"),
        (5, "C4"),
    ] {
        let family: Family = name.parse().unwrap();
        let board = Board::complete(n, family.clone());
        let fooled = Predicate::new(name, false, move |graph| {
            faulty(&family, graph, &mut Budget::new(u64::MAX)).contains.unwrap()
        });
        let instance = Board::complete(n, Family::Predicate(fooled)).instance();
        let prepared = Prepared::new(&instance, avoider::Game::AvoiderEnforcer, &watch);
        let fools = |p: u32| {
            let setup = Setup::new(&board.name, name).unwrap().bias(&format!("{p}:1")).unwrap();
            let rulebook = setup.rulebook(&mut Vec::new()).unwrap();
            let mut solver = prepared.solver(rulebook, Options::default(), watch.clone()).unwrap();
            let winners =
                [solver.winner(solver.start()), Solve::new(&setup).run().map(|truth| truth.winner)];
            (winners == [Ok(Winner::Avoider), Ok(Winner::Enforcer)])
                .then_some((setup, rulebook, solver))
        };
        let (setup, rulebook, mut solver) = (1..15).find_map(fools).expect(name);
        let mut header = board.header("avoider-proof", rulebook);
        header.insert("winner", "avoider");
        let mut wrong =
            AtomicFile::create(file.path(), avoider_files::atomic::Contents::Proof).unwrap();
        solver.prove(&[solver.start()], header, &mut wrong).unwrap();
        wrong.commit().unwrap();
        let check = || {
            let proof = std::fs::read(&file).unwrap();
            avoider_check::verify_with(&proof[..], 0, &watch, &faulty).map(|found| found.winner)
        };
        assert!(matches!(check(), Err(avoider::Error::Check(_))), "{name}");
        // With the same fault in place, the true proof still passes.
        Solve::new(&setup).proof(file.path()).run().unwrap();
        assert_eq!(check(), Ok(Winner::Enforcer), "{name}");
    }
}

#[test]
fn a_fault_in_a_family_does_not_pass_a_record() {
    let folder = Folder::new();
    for family in ["K5", "K5-minor", "non-4-colorable", "non-planar", "hamiltonian"] {
        folder.json(&format!("play K5 {family} --bias 10:1 --record r"));
        let record = folder.read("r");
        let (turns, last) = record.trim_end().rsplit_once('\n').unwrap();
        let mut ending: Value = serde_json::from_str(last).unwrap();
        ending["witness"] = Value::Null;
        for (winner, passes) in [("enforcer", true), ("avoider", false)] {
            ending["winner"] = json!(winner);
            let record = format!("{turns}\n{ending}\n");
            let watch = Limits::default().start();
            let verified = avoider_check::verify_with(record.as_bytes(), 0, &watch, &faulty);
            assert_eq!(verified.is_ok(), passes, "{family} {winner}");
        }
    }
}

#[test]
fn the_sets_of_a_fraction_are_derived_afresh() {
    let folder = Folder::new();
    folder.write("g.col", "p edge 6 8\ne 1 2\ne 1 3\ne 2 3\ne 2 4\ne 3 4\ne 4 5\ne 1 5\ne 3 5\n");
    let families = "triangle C4 P4 star-3 K2,3 subgraph:DK? cycle two-cycles connected non-planar K4-minor \
                    non-2-colorable min-degree-1 touches-4 perfect-matching hamiltonian hamiltonian-path";
    for (board, family) in ["K2", "K5", "K6", "K3,3", "g.col"]
        .into_iter()
        .flat_map(|board| families.split(' ').map(move |family| (board, family)))
    {
        let game = format!("{board} {family} --fraction 2/3 --bias 1:3");
        folder.json(&format!("solve {game} --proof p"));
        assert!(folder.run("verify p").out.contains("derived afresh"), "{game}");
        let proof = folder.read("p");
        let spoiled = with_header(&proof, |header| {
            let sets = header["sets"].as_array_mut().unwrap();
            sets.pop().into_iter().next().map_or_else(|| sets.push(json!([0])), drop);
        });
        folder.write("p", spoiled);
        folder.refuses("verify p", 1, "not the minimal graphs");
    }
    folder.json("play K20 triangle --fraction 2/3 --record r");
    assert!(folder.run("verify r").out.contains("derived afresh"));
    for (name, cause) in [
        ("K20, C4 at fraction 2/3", "minimal graphs"),
        ("K20, triangle at fraction 1/3", "fraction"),
    ] {
        folder.write("s", with_header(&folder.read("r"), |header| header["board"] = json!(name)));
        folder.refuses("verify s", 1, cause);
    }
}

#[test]
fn stored_files_with_a_fraction_say_how_much_was_checked() {
    let folder = Folder::new();
    for (file, said) in [
        (include_str!("../samples/proof-v1-fraction.jsonl"), "derived afresh on 4 vertices"),
        (
            include_str!("../samples/proof-v1-fraction-graph.jsonl"),
            "not checked against any family",
        ),
        (include_str!("../samples/proof-v2.jsonl"), "derived afresh on 5 vertices"),
        (include_str!("../samples/record-v2.jsonl"), "derived afresh on 5 vertices"),
    ] {
        let run = folder.feed("verify -", file.as_bytes());
        assert!(run.status == 0 && run.out.contains(said), "{}{}", run.out, run.err);
    }
}

#[test]
fn a_key_that_is_not_known_is_refused_by_name() {
    let folder = Folder::new();
    let proof = include_str!("../samples/proof-v1-maker.jsonl");
    let record = include_str!("../samples/record-v1.jsonl");
    for (file, key) in [(proof, "plies"), (record, "plies"), (proof, "seed"), (record, "from")] {
        folder.write("f", with_header(file, |header| header[key] = json!(1)));
        folder.refuses("verify f", 1, &format!("`{key}` is not known"));
    }
    for known in ["\"player\"", "\"winner\""] {
        folder.write("f", record.replacen(known, &format!("\"plies\":1,{known}"), 1));
        folder.refuses("verify f", 1, "`plies`");
    }
}

#[test]
fn a_proof_says_which_game_it_proves() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve K8 cycle --bias 1:4 --proof k8.proof").status, 0);
    let said = folder.run("verify k8.proof").out;
    assert!(
        said.contains("K8, cycle: strict (1:4) Avoider-Enforcer, Avoider starts")
            && said.contains("Enforcer wins"),
        "{said}"
    );
    for moves in ["0-1 2-3 / 0-2", "0-1 1-2 0-2 /"] {
        let solved = folder
            .json(&format!("solve K6 cycle --rules monotone --bias 3 --from '{moves}' --proof p"));
        let verified = folder.json("verify p");
        assert_eq!((&verified["winner"], &verified["from"]), (&solved["winner"], &json!(moves)));
    }
}
