//! `verify` on stored and damaged proofs.

use crate::games::{self, Minimax};
use crate::support::{alone, check, header, parse, prove, winner, without};
use avoider_basics::rng::Rng;
use avoider_boards::board::Board;
use avoider_families::instance::Instance;
use avoider_graphs::graph::Graph;
use avoider_rules::state::State;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use avoider_solver::{Options, Technique, Techniques};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// One for each kind of position, and between them every rule.
const SAMPLES: [(&str, &str); 5] = [
    (include_str!("../samples/proof-v1-strict-avoider.jsonl"), "avoider"),
    (include_str!("../samples/proof-v1-monotone-avoider.jsonl"), "avoider"),
    (include_str!("../samples/proof-v1-monotone-enforcer.jsonl"), "enforcer"),
    (include_str!("../samples/proof-v1-maker.jsonl"), "maker"),
    (include_str!("../samples/proof-v1-draw.jsonl"), "draw"),
];

fn rejects(lines: &[Value], cause: &str) {
    let Err(avoider_basics::Error::Check(message)) = check(lines) else {
        panic!("`{cause}` went unnoticed")
    };
    assert!(message.starts_with("line ") && message.contains(cause), "{message}");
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
fn a_start_after_illegal_moves_is_rejected() {
    for (proof, _) in SAMPLES {
        for from in [json!([0, 0]), json!([200])] {
            let mut lines = parse(proof);
            lines[0]["from"] = from;
            rejects(&lines, "of `from` is illegal");
        }
    }
}

#[test]
fn a_permutation_that_does_not_keep_the_sets_is_rejected() {
    let mut lines = parse(include_str!("../samples/proof-v1-sets.jsonl"));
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
    let mut rng = Rng::new(1);
    let mut rejected = 0;
    for _ in 0..4000 {
        let mut lines = parse(rng.pick(&SAMPLES).0);
        let at = 1 + rng.index(lines.len() - 2);
        match rng.below(6) {
            0 => lines[0]["bias"][rng.index(2)] = json!(1 + rng.below(6)),
            1 => lines[0]["family"] = json!(games::family(&mut rng)),
            2 => lines[0]["rules"] = json!(rng.pick(&["strict", "monotone"])),
            3 => lines[at]["rule"] = json!(rng.pick(&["move", "each", "count", "reply"])),
            4 => lines[at]["picks"] = json!([rng.pick(&[Some(0), Some(5), Some(200), None])]),
            _ => lines[at][rng.pick(&["quota", "then", "need"])] = json!(rng.pick(&[0, 1, 2, 255])),
        }
        let Ok(verified) = check(&lines) else {
            rejected += 1;
            continue;
        };
        let board = avoider_formats::source::named(
            &verified.board,
            Some(verified.family.unwrap().parse().unwrap()),
            Default::default(),
        );
        assert_eq!(winner(&board.unwrap().instance(), verified.rulebook), verified.winner);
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
        for rules in [Rules::Strict, Rules::Monotone] {
            let instance = Board::complete(6, family.parse().unwrap()).instance();
            let rulebook =
                Rulebook { rules, first: Side::Q, ..Rulebook::new(Game::AvoiderEnforcer, [p, q]) };
            let (then, need) =
                if rules == Rules::Strict { (p, rulebook.share_of_p(15)) } else { (0, 0) };
            let forged = [
                json!({"format": "avoider-proof", "version": 1, "board": "K6", "family": family, "game": "avoider-enforcer",
                       "rules": rules, "bias": [p, q], "first": "enforcer", "winner": "avoider"}),
                json!({"own": "0", "rest": "7fff", "mover": "enforcer", "quota": q, "then": then, "need": need, "value": true, "rule": "count"}),
                json!({"roots": [[0, []]], "positions": 1}),
            ];
            if check(&forged).is_ok() {
                assert_eq!(
                    winner(&instance, rulebook),
                    Winner::Avoider,
                    "{family} {p}:{q} {rules}"
                );
                accepted += 1;
            }
        }
    }
    assert!((5..100).contains(&accepted));
}

/// A proof is put under the header of a game that is nearly its own, and has another winner.
#[test]
fn no_proof_passes_for_a_neighbouring_game_with_another_winner() {
    let mut rng = Rng::new(2);
    let mut tried = 0;
    for _ in 0..1500 {
        let sets = games::sets(&mut rng, 8);
        let rulebook = games::any_rulebook(&mut rng);
        let options = rng.pick(&[alone(), without(Technique::Residuals)]);
        let (proved, mut proof) = prove(&Instance::Sets(sets.clone()), rulebook, options);
        for _ in 0..8 {
            let mut near = avoider_families::sets::SetSystem::new(sets.elements());
            near.fraction = sets.fraction;
            let mut terms = rulebook;
            let dropped = rng.index(3 * sets.sets().len() + 1);
            sets.sets()
                .enumerate()
                .filter(|(at, _)| *at != dropped)
                .for_each(|(_, set)| near.push(&mut set.to_vec()));
            match rng.below(4) {
                0 => terms.bias[rng.index(2)] = 1 + rng.below(4),
                1 => terms.rounds = rng.pick(&[None, Some(1), Some(2), Some(3)]),
                _ => near.push(&mut Vec::from_iter(
                    (0..4).map(|_| rng.below(sets.elements().into()) as u32),
                )),
            }
            let near = Instance::Sets(near);
            if Minimax::new(&near, terms).winner(State::start(near.size(), terms)) != proved {
                let claims = proof[0]["claims"].take();
                proof[0] = json!(header(&near, terms, proved));
                proof[0]["claims"] = claims;
                proof[0]["version"] = json!(3);
                assert!(check(&proof).is_err(), "{near:?} {terms}");
                tried += 1;
            }
        }
    }
    assert!(tried > 500);
}

/// A proved claim is repeated with the other value, by each rule that needs no further claims.
#[test]
fn no_rule_of_any_kind_of_game_shows_the_opposite_of_a_proved_claim() {
    let mut rng = Rng::new(3);
    let mut kinds = BTreeSet::new();
    for _ in 0..300 {
        let rulebook = games::any_rulebook(&mut rng);
        let (_, mut proof) =
            prove(&games::instance(&mut rng), rulebook, without(Technique::Residuals));
        let last = proof.len() - 1;
        if last == 1 {
            continue;
        }
        proof[last]["positions"] = json!(last);
        proof.insert(last, proof[1 + rng.index(last - 1)].clone());
        assert!(check(&proof).is_ok(), "{proof:?}");
        let claim = proof[last].as_object_mut().unwrap();
        claim.retain(|key, _| !["picks", "after", "steps", "answers"].contains(&key.as_str()));
        claim.insert("value".into(), json!(claim.get("value") != Some(&json!(true))));
        for rule in "move each count reply potential offer trees cut extremal few".split(' ') {
            proof[last]["rule"] = json!(rule);
            assert!(check(&proof).is_err(), "{proof:?}");
        }
        kinds.insert(rulebook.game.to_string());
    }
    assert_eq!(kinds.len(), 6);
}

/// A link is turned to another claim, or its permutation is changed. If the proof still passes, the checker in Lean has
/// to agree; and under another family, it has to state that game's winner.
#[test]
fn contracted_links_lead_only_to_the_same_game() {
    let mut rng = Rng::new(4);
    let families = ["cycle", "two-cycles", "connected"];
    let (mut renamed, mut astray) = (0, 0);
    for _ in 0..500 {
        let complete = Graph::complete(5 + rng.below(2) as u32);
        let mut edges =
            Vec::from_iter(complete.edges().iter().copied().filter(|_| rng.below(5) > 0));
        edges.truncate(12);
        let board = complete.subgraph(edges);
        let on_board = |family: &str| Instance::Graph(board.clone(), family.parse().unwrap());
        let instance = on_board(rng.pick(&families));
        let game = rng.pick(&[Game::AvoiderEnforcer, Game::AvoiderEnforcer, Game::MakerBreaker]);
        let rulebook = Rulebook {
            rules: rng.pick(&[Rules::Strict, Rules::Monotone]),
            first: rng.pick(&Side::BOTH),
            ..Rulebook::new(game, [1 + rng.below(2), 1 + rng.below(2)])
        };
        let techniques =
            Techniques::default().without(Technique::Residuals).without(Technique::Theorems);
        let (proved, proof) = prove(&instance, rulebook, Options { techniques, ..alone() });
        assert_eq!((&proof[0]["claims"], &proof[0]["version"]), (&json!("contracted"), &json!(4)));
        assert_eq!(check(&proof).unwrap().winner, proved);
        assert_eq!(
            Minimax::new(&instance, rulebook).winner(State::start(instance.size(), rulebook)),
            proved
        );

        for family in families {
            let mut moved = proof.clone();
            moved[0]["family"] = json!(family);
            assert!(check(&moved).is_err() || winner(&on_board(family), rulebook) == proved);
        }
        for (key, value) in [("family", "triangle"), ("game", "avoider-avoider")] {
            let mut moved = proof.clone();
            moved[0][key] = json!(value);
            assert!(check(&moved).is_err());
        }
        let has_link =
            |line: &&Value| line["steps"][0][2].as_array().is_some_and(|images| !images.is_empty());
        let Some(at) = proof.iter().position(|line| has_link(&line)) else { continue };
        renamed += 1;
        for _ in 0..6 {
            let mut damaged = proof.clone();
            let step = &mut damaged[at]["steps"][0];
            match rng.below(2) {
                0 => step[1] = json!(rng.index(at - 1)),
                _ => step[2].as_array_mut().unwrap().swap(0, 1 + rng.index(4)),
            }
            astray += usize::from(
                check(&damaged).is_err_and(|error| error.to_string().contains("does not lead to")),
            );
        }
        let mut damaged = proof.clone();
        damaged[at]["steps"][0][2][0] = proof[at]["steps"][0][2][1].clone();
        rejects(&damaged, "not one of the vertices");
    }
    assert!(renamed > 100 && astray > 2 * renamed, "{renamed} {astray}");
}
