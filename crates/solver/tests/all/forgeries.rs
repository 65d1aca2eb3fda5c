//! Each rule of a proof is put where it does not belong, and must never show a false winner.

use crate::kinds::{near_the_borders, with_twins};
use crate::support::{alone, check, header, prove, winner, without};
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use avoider_solver::Technique;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Checks these claims, of which the last is the root, as a proof of a winner.
fn verdict(
    sets: &[&[u32]],
    rulebook: Rulebook,
    stated: Winner,
    claims: Value,
) -> Result<Winner, String> {
    let instance = Instance::Sets(SetSystem::from_sets(0, sets.iter().map(|set| set.to_vec())));
    let mut lines = vec![json!(header(&instance, rulebook, stated))];
    lines[0]["version"] = json!(3);
    lines[0]["claims"] = json!("residuals");
    lines.extend_from_slice(claims.as_array().unwrap());
    lines.push(json!({ "roots": [lines.len() - 2], "positions": lines.len() - 1 }));
    check(&lines).map(|verified| verified.winner).map_err(|error| error.to_string())
}

#[test]
fn each_rule_holds_on_its_own_side_of_its_border_only() {
    let maker = Rulebook::new(Game::MakerBreaker, [1, 1]);
    let avoider = Rulebook::new(Game::AvoiderEnforcer, [1, 1]);
    let doubled = |rulebook| Rulebook { bias: [2, 1], ..rulebook };
    let boxes: &[&[u32]] = &[&[0, 1], &[2, 3]];
    let path: &[&[u32]] = &[&[0, 1], &[1, 2]];
    let false_twins: &[&[u32]] = &[&[0, 2], &[1, 2]];
    let pairing = json!([{ "rule": "pairing", "pairs": [[0, 1], [2, 3]] }]);
    let twins = json!([{ "rule": "twins", "picks": [2, 3], "from": [null] }, { "rule": "twins", "picks": [0, 1], "from": [0] }]);
    let split = json!([{ "rule": "pairing", "pairs": [[0, 1]] }, { "rule": "pairing", "pairs": [[2, 3]] }, { "rule": "split", "picks": [0, 2], "from": [0, 1] }]);
    let by_twins =
        json!([{ "rule": "set", "picks": [2] }, { "rule": "twins", "picks": [0, 1], "from": [0] }]);
    let potential = json!([{ "rule": "potential" }]);
    // The claims, a game that they prove, and one with another winner.
    for (claims, sets, rulebook, other_sets, other) in [
        (&pairing, boxes, maker, boxes, doubled(maker)),
        (&pairing, boxes, maker, &[&[0u32, 1][..], &[1, 2], &[2, 3]][..], maker),
        (&pairing, boxes, avoider, boxes, Rulebook { rules: Rules::Monotone, ..avoider }),
        (&pairing, boxes, avoider, boxes, doubled(avoider)),
        (&twins, boxes, maker, boxes, doubled(maker)),
        (&split, boxes, maker, boxes, doubled(maker)),
        (&by_twins, false_twins, maker, false_twins, Rulebook { rounds: Some(1), ..maker }),
        (&by_twins, false_twins, maker, &[&[0, 2], &[1, 2, 3]], maker),
        (&potential, path, Rulebook { first: Side::Q, ..maker }, path, maker),
    ] {
        let truth = |sets: &[&[u32]], rulebook| {
            winner(
                &Instance::Sets(SetSystem::from_sets(0, sets.iter().map(|set| set.to_vec()))),
                rulebook,
            )
        };
        let stated = truth(sets, rulebook);
        assert_eq!(verdict(sets, rulebook, stated, claims.clone()), Ok(stated), "{claims}");
        assert_ne!(truth(other_sets, other), stated, "{claims} {other}");
        assert!(verdict(other_sets, other, stated, claims.clone()).is_err(), "{claims} {other}");
    }
}

/// A true proof is put under a game with one set more or less, or other rules, that has another winner.
/// The refusal names the claim at fault, so every rule is seen to be refused somewhere.
fn forge(seed: u64, rounds: u32) {
    let mut rng = Rng::new(seed);
    let mut refused = BTreeSet::new();
    for round in 0..rounds {
        let offers = Rulebook::new(rng.pick(&[Game::WaiterClient, Game::ClientWaiter]), [1, 1]);
        let rulebook = if round % 10 == 0 { offers } else { near_the_borders(&mut rng) };
        let size = if rulebook.rules == Rules::Monotone || round % 10 == 0 { 8 } else { 12 };
        let Instance::Sets(mut sets) = with_twins(&mut rng, size) else { unreachable!() };
        if round % 4 == 3 {
            // Two components.
            let halved =
                |(at, set): (u32, &[u32])| set.iter().map(|e| e / 2 * 2 + at % 2).collect();
            sets = SetSystem::from_sets(size, (0..).zip(sets.sets().take(9)).map(halved));
        }
        let options = if round % 10 == 1 { without(Technique::Residuals) } else { alone() };
        let (proved, proof) = prove(&Instance::Sets(sets.clone()), rulebook, options);
        for _ in 0..6 {
            let mut near = Vec::from_iter(sets.sets().map(<[u32]>::to_vec));
            let at = rng.index(near.len());
            match rng.below(4) {
                0 => drop(near.remove(at)),
                1 => near[at].push(rng.below(size.into()) as u32),
                2 => near.push(Vec::from_iter((0..3).map(|_| rng.below(size.into()) as u32))),
                _ if near[at].len() > 1 => near[at].truncate(sets.set(at).len() - 1),
                _ => {}
            }
            let near = Instance::Sets(SetSystem::from_sets(size, near));
            let mut forged = proof.clone();
            forged[0]["sets"] = json!(header(&near, rulebook, proved))["sets"].clone();
            match check(&forged) {
                Ok(verified) => {
                    assert_eq!(verified.winner, winner(&near, rulebook), "{near:?} {rulebook}")
                }
                Err(error) => {
                    let line: usize = error.to_string()["line ".len()..]
                        .split(':')
                        .next()
                        .unwrap()
                        .parse()
                        .unwrap();
                    refused.extend(forged[line - 1]["rule"].as_str().map(String::from));
                }
            }
        }
    }
    let rules = "move each end relabel set forced short potential pairing twins split private relax reply trap turn offer";
    let missing = Vec::from_iter(rules.split(' ').filter(|rule| !refused.contains(*rule)));
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn a_forged_use_of_each_rule_is_refused() {
    forge(1, 1500);
}

#[test]
#[ignore = "takes minutes"]
fn very_many_forged_proofs_are_refused() {
    forge(2, 30_000);
}

/// Enforcer takes 3, which the reply would have killed, and so owes no more than his next turn.
#[test]
fn a_reply_does_not_take_what_it_kills() {
    let rulebook = Rulebook {
        rules: Rules::Monotone,
        first: Side::Q,
        ..Rulebook::new(Game::AvoiderEnforcer, [1, 1])
    };
    let claims = json!([{ "rule": "potential" }, { "rule": "reply", "picks": [0, 4], "from": [null, 0, 0] }]);
    let refusal = verdict(&[&[1, 4], &[0, 2], &[2, 3, 5]], rulebook, Winner::Avoider, claims);
    assert!(refusal.unwrap_err().contains("line 3: a branch ends in the other player's favour"));
    let sets = "235 078 368 267 069 2467 058 0168 2569 1268 126".split(' ');
    let sets = sets.map(|set| set.chars().map(|e| e.to_digit(10).unwrap()).collect());
    let instance = Instance::Sets(SetSystem::from_sets(10, sets));
    assert_eq!(winner(&instance, Rulebook { first: Side::P, ..rulebook }), Winner::Enforcer);
}

/// Whatever is changed in its claims, a proof that passes for the other player would be a false one.
#[test]
fn no_damaged_claim_shows_the_other_winner() {
    let mut rng = Rng::new(2);
    let rules = Vec::from_iter("move each end relabel set forced short potential pairing twins split private relax reply trap turn".split(' '));
    for _ in 0..1500 {
        let rulebook = near_the_borders(&mut rng);
        let (proved, proof) = prove(&with_twins(&mut rng, 8), rulebook, alone());
        for _ in 0..if proof.len() > 2 { 20 } else { 0 } {
            let mut lines = proof.clone();
            lines[0]["winner"] = json!(
                rulebook
                    .game
                    .name_of(Side::BOTH[usize::from(proved == rulebook.game.name_of(Side::P))])
            );
            // The root is the last claim, and the nearer to it the likelier a change is to matter.
            let at = lines.len() - 2 - rng.index(lines.len() - 2).min(rng.index(3));
            let pick = |rng: &mut Rng| rng.pick(&[0, 1, 2, 3, 4, 5, 6, 7, 63, 64, 255]);
            let count = rng.index(3);
            match rng.below(4) {
                0 => lines[at]["picks"] = Value::from_iter((0..count).map(|_| pick(&mut rng))),
                1 => {
                    lines[at]["pairs"] = Value::from_iter(
                        (0..count).map(|_| json!([pick(&mut rng), pick(&mut rng)])),
                    )
                }
                2 => {
                    lines[at]["from"] =
                        Value::from_iter((0..count).map(|_| json!(rng.index(at).checked_sub(1))))
                }
                _ => {}
            }
            if rng.below(2) == 0 {
                lines[at]["rule"] = json!(rng.pick(&rules));
            }
            assert!(check(&lines).is_err(), "{lines:?}");
        }
    }
}
