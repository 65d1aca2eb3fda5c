//! `verify` on stored and damaged proofs.

mod common;

use avoider_core::rng::Rng;
use common::Folder;
use serde_json::{Value, json};

/// One for each kind of position, and between them every rule.
const SAMPLES: [(&str, &str); 5] = [
    (include_str!("samples/proof-v1-strict-avoider.jsonl"), "avoider"),
    (include_str!("samples/proof-v1-monotone-avoider.jsonl"), "avoider"),
    (include_str!("samples/proof-v1-monotone-enforcer.jsonl"), "enforcer"),
    (include_str!("samples/proof-v1-maker.jsonl"), "maker"),
    (include_str!("samples/proof-v1-draw.jsonl"), "draw"),
];

fn parse(proof: &str) -> Vec<Value> {
    proof.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn check(lines: &[Value]) -> avoider::Result<avoider::Verified> {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    avoider_check::verify(text.as_bytes(), 0, &avoider::Limits::default().start())
}

fn rejects(lines: &[Value], cause: &str) {
    let Err(avoider::Error::Check(message)) = check(lines) else {
        panic!("`{cause}` went unnoticed")
    };
    assert!(message.starts_with("line ") && message.contains(cause), "{message}");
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

#[test]
fn version_1_still_verifies() {
    for (proof, winner) in SAMPLES {
        assert_eq!(check(&parse(proof)).unwrap().winner.as_str(), winner);
    }
    for rule in ["move", "each", "count", "reply"] {
        assert!(
            SAMPLES.iter().any(|(proof, _)| proof.contains(&format!(r#""rule":"{rule}""#))),
            "{rule}"
        );
    }
}

#[test]
fn a_flipped_winner_is_rejected() {
    for (proof, winner) in SAMPLES {
        let mut lines = parse(proof);
        lines[0]["winner"] = json!(if winner == "avoider" { "enforcer" } else { "avoider" });
        rejects(&lines, "wrong winner");
        lines
            .iter_mut()
            .filter_map(|line| line.get_mut("value"))
            .for_each(|value| *value = json!(value == false));
        rejects(&lines, "");
    }
}

#[test]
fn a_permutation_that_does_not_keep_the_sets_is_rejected() {
    let mut lines = parse(include_str!("samples/proof-v1-sets.jsonl"));
    lines[2]["roots"][0][1] = json!([3, 2, 1, 0]);
    assert!(check(&lines).is_ok());
    lines[2]["roots"][0][1] = json!([0, 2, 1, 3]);
    rejects(&lines, "not a symmetry");
}

#[test]
fn a_header_that_says_more_than_is_checked_is_rejected() {
    for (key, value) in
        [("fraction", json!("1/3")), ("vertices", json!(9)), ("labels", json!(["a", "a"]))]
    {
        let mut lines = parse(SAMPLES[0].0);
        lines[0][key] = value;
        rejects(&lines, "line 1");
    }
}

#[test]
fn any_dropped_branch_or_line_is_rejected() {
    for lines in SAMPLES.map(|(proof, _)| parse(proof)) {
        for at in 1..lines.len() {
            let mut damaged = lines.clone();
            if damaged[at].get_mut("steps").and_then(|steps| steps.as_array_mut()?.pop()).is_some()
            {
                rejects(&damaged, "a branch is missing");
            }
            damaged.remove(at);
            rejects(&damaged, "");
        }
    }
}

#[test]
fn a_corrupt_permutation_is_rejected() {
    for mut lines in SAMPLES.map(|(proof, _)| parse(proof)) {
        let moved =
            |line: &Value| line["steps"][0][2].as_array().is_some_and(|images| !images.is_empty());
        let at = lines.iter().position(moved).unwrap();
        let images: Vec<u8> = serde_json::from_value(lines[at]["steps"][0][2].take()).unwrap();
        let mut swapped = (1..images.len()).map(|other| {
            let mut images = images.clone();
            images.swap(0, other);
            lines[at]["steps"][0][2] = json!(images);
            check(&lines)
        });
        // A swap of two vertices that the position cannot tell apart is no damage.
        assert!(swapped.any(|checked| {
            checked.is_err_and(|error| error.to_string().contains("does not lead to"))
        }));
        lines[at]["steps"][0][2] = json!([&images[1..2], &images[1..]].concat());
        rejects(&lines, "not a symmetry");
    }
}

/// Whatever is changed, a proof that passes must state the true winner of the game it then names.
#[test]
fn no_damaged_proof_proves_something_false() {
    let (mut rng, mut rejected) = (Rng::new(1), 0);
    for _ in 0..4000 {
        let mut lines = parse(rng.pick(&SAMPLES).0);
        let at = 1 + rng.index(lines.len() - 2);
        match rng.below(6) {
            0 => lines[0]["bias"][rng.index(2)] = json!(1 + rng.below(6)),
            1 => lines[0]["family"] = json!(common::games::family(&mut rng)),
            2 => lines[0]["rules"] = json!(rng.pick(&["strict", "monotone"])),
            3 => lines[at]["rule"] = json!(rng.pick(&["move", "each", "count", "reply"])),
            4 => lines[at]["picks"] = json!([rng.pick(&[Some(0), Some(5), Some(200), None])]),
            _ => lines[at][rng.pick(&["quota", "then", "need"])] = json!(rng.pick(&[0, 1, 2, 255])),
        }
        let Ok(verified) = check(&lines) else {
            rejected += 1;
            continue;
        };
        let (terms, setup) = (
            verified.terms,
            avoider::Setup::new(&verified.board, &verified.family.unwrap()).unwrap(),
        );
        let setup = setup
            .bias(&format!("{}:{}", terms.bias[0], terms.bias[1]))
            .unwrap()
            .game(terms.game)
            .rules(terms.rules);
        assert_eq!(avoider::Solve::new(&setup).threads(1).run().unwrap().winner, verified.winner);
    }
    assert!(rejected > 2000);
}

/// Each bound is claimed at the root of every small game, and must pass only where it is true.
#[test]
fn bounds_are_rejected_where_they_do_not_hold() {
    let mut accepted = 0;
    for (family, p, q) in ["triangle", "cycle", "P3", "C4"]
        .into_iter()
        .flat_map(|f| (0..16).map(move |at| (f, 1 + at / 8, 1 + at % 8)))
    {
        for rules in [avoider::Rules::Strict, avoider::Rules::Monotone] {
            let setup = avoider::Setup::new("K6", family)
                .unwrap()
                .bias(&format!("{p}:{q}"))
                .unwrap()
                .rules(rules)
                .first(avoider::Side::Enforcer);
            let report = avoider::Solve::new(&setup).run().unwrap();
            let (then, need) = if rules == avoider::Rules::Strict {
                (p, report.terms.avoider_share(15))
            } else {
                (0, 0)
            };
            let forged = [
                json!({"format": "avoider-proof", "version": 1, "board": "K6", "family": family, "game": "avoider-enforcer",
                       "rules": rules, "bias": [p, q], "first": "enforcer", "winner": "avoider"}),
                json!({"own": "0", "rest": "7fff", "mover": "enforcer", "quota": q, "then": then, "need": need, "value": true, "rule": "count"}),
                json!({"roots": [[0, []]], "positions": 1}),
            ];
            if check(&forged).is_ok() {
                assert_eq!(report.winner.as_str(), "avoider", "{family} {p}:{q} {rules}");
                accepted += 1;
            }
        }
    }
    assert!((5..100).contains(&accepted));
}
