//! Lehman's theorem, the extremal bounds and the atlas: against minimax, and their rules against forgery.

use crate::games::{self, Minimax};
use crate::support::{alone, check, header, prove, solver, winner, without};
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use avoider_solver::{Options, Technique};
use serde_json::{Value, json};

fn to_connect(n: u32, mut edges: Vec<[u32; 2]>) -> Instance {
    edges.sort_by_key(|&[u, v]| (v, u));
    Instance::Graph(Graph::with_parallel_edges(n, edges), "connected".parse().unwrap())
}

fn multigraph(rng: &mut Rng) -> Instance {
    let n = 2 + rng.below(5) as u32;
    let size = 2 * n as usize - 3 + rng.index(4);
    to_connect(n, (0..size.min(11)).map(|_| rng.pick(Graph::complete(n).edges())).collect())
}

fn maker_breaker(rng: &mut Rng) -> Rulebook {
    let bias = rng.pick(&[[1, 1], [1, 1], [2, 1], [1, 2], [2, 2], [3, 2]]);
    Rulebook {
        first: rng.pick(&Side::BOTH),
        rounds: (rng.below(3) == 0).then(|| rng.below(6)),
        ..Rulebook::new(Game::MakerBreaker, bias)
    }
}

/// The same header's game, with one claim about its start.
fn forged(instance: &Instance, rulebook: Rulebook, stated: Winner, mut claim: Value) -> Vec<Value> {
    let board = format!("{:x}", (1u64 << instance.size()) - 1);
    let mover = rulebook.first;
    let start = json!({ "own": "0", "rest": board, "mover": mover, "quota": rulebook.bias[mover as usize] });
    claim.as_object_mut().unwrap().extend(start.as_object().unwrap().clone());
    let mut header = json!(header(instance, rulebook, stated));
    header["version"] = json!(3);
    vec![header, claim, json!({ "roots": [[0, []]], "positions": 1 })]
}

#[test]
fn lehmans_game_agrees_with_minimax_and_needs_no_search_at_one_to_one() {
    let mut rng = Rng::new(1);
    let mut rules = Vec::new();
    for _ in 0..1500 {
        let instance = multigraph(&mut rng);
        let rulebook = maker_breaker(&mut rng);
        let mut solver = solver(&instance, rulebook, alone());
        let expected = Minimax::new(&instance, rulebook).winner(solver.start());
        assert_eq!(solver.winner(solver.start()), Ok(expected), "{instance:?} {rulebook}");
        assert!(rulebook.bias != [1, 1] || solver.positions() <= 1, "{instance:?} {rulebook}");
        let (_, proof) = prove(&instance, rulebook, alone());
        assert_eq!(
            check(&proof).map(|verified| verified.winner),
            Ok(expected),
            "{instance:?} {rulebook}"
        );
        rules.extend(proof.iter().map(|line| line["rule"].clone()));
    }
    for rule in ["trees", "cut"] {
        assert!(rules.iter().filter(|&used| used == rule).count() > 100, "{rule}");
    }
}

/// Two random spanning trees, with one edge taken out for Breaker.
#[test]
fn lehmans_game_is_proved_in_one_claim_on_large_boards() {
    let mut rng = Rng::new(2);
    for n in [25, 25, 25, 70, 129] {
        let mut tree = || {
            let mut order = Vec::from_iter(0..n);
            rng.shuffle(&mut order);
            Vec::from_iter(
                (1..n as usize)
                    .map(|at| avoider_graphs::graph::edge(order[at], order[rng.index(at)])),
            )
        };
        let edges = [tree(), tree()].concat();
        let rulebook = Rulebook { first: Side::Q, ..Rulebook::new(Game::MakerBreaker, [1, 1]) };
        for (missing, expected) in [(0, Winner::Maker), (1, Winner::Breaker)] {
            let (found, proof) =
                prove(&to_connect(n, edges[missing..].to_vec()), rulebook, alone());
            assert_eq!(
                (found, check(&proof).unwrap().winner, proof.len()),
                (expected, expected, 3)
            );
        }
    }
}

#[test]
fn no_choice_of_trees_or_of_a_cut_proves_a_false_winner() {
    let mut rng = Rng::new(3);
    let mut accepted = 0;
    for _ in 0..400 {
        let instance = multigraph(&mut rng);
        let rulebook = maker_breaker(&mut rng);
        let truth =
            Minimax::new(&instance, rulebook).winner(solver(&instance, rulebook, alone()).start());
        for _ in 0..30 {
            let picks = Vec::from_iter((0..instance.size()).filter(|_| rng.below(2) == 0));
            for (rule, stated) in [("trees", Winner::Maker), ("cut", Winner::Breaker)] {
                let claim = json!({ "rule": rule, "picks": picks, "value": stated == Winner::Maker, "rounds": rulebook.rounds });
                if check(&forged(&instance, rulebook, stated, claim)).is_ok() {
                    assert_eq!(stated, truth, "{instance:?} {rulebook} {picks:?}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 300);
}

#[test]
fn each_theorem_is_refused_outside_its_games() {
    let on = |n, family: &str| Instance::Graph(Graph::complete(n), family.parse().unwrap());
    let monotone =
        |bias| Rulebook { rules: Rules::Monotone, ..Rulebook::new(Game::AvoiderEnforcer, bias) };
    let maker = Rulebook::new(Game::MakerBreaker, [1, 1]);
    let trees = json!({ "rule": "trees", "picks": [0, 2, 5], "value": true });
    let extremal = json!({ "rule": "extremal", "value": false });
    let few = json!({ "rule": "few", "value": true });
    for (claim, instance, rulebook, stated, refusal) in [
        (&trees, on(4, "connected"), maker, Winner::Maker, ""),
        (&trees, on(4, "2-connected"), maker, Winner::Maker, "for Maker-Breaker connectivity"),
        (
            &trees,
            on(4, "connected"),
            Rulebook { bias: [1, 2], ..maker },
            Winner::Maker,
            "one pick at a time",
        ),
        (&extremal, on(8, "K4-minor"), monotone([1, 1]), Winner::Enforcer, ""),
        (&extremal, on(7, "K4-minor"), monotone([1, 1]), Winner::Enforcer, "within the bound"),
        (&extremal, on(8, "K4-minor"), monotone([1, 2]), Winner::Enforcer, "within the bound"),
        (&extremal, on(8, "3-core"), monotone([1, 1]), Winner::Enforcer, ""),
        (&extremal, on(7, "3-core"), monotone([1, 1]), Winner::Enforcer, "within the bound"),
        (&extremal, on(8, "K4-minor"), maker, Winner::Breaker, "does not apply"),
        (&few, on(9, "non-planar"), monotone([1, 4]), Winner::Avoider, ""),
        (&few, on(9, "non-planar"), monotone([1, 3]), Winner::Avoider, "enough edges"),
        (&few, on(6, "K4-minor"), monotone([1, 2]), Winner::Avoider, ""),
        (&few, on(7, "K4-minor"), monotone([1, 3]), Winner::Avoider, "enough edges"),
        (&few, on(6, "non-3-colorable"), monotone([1, 2]), Winner::Avoider, ""),
        (&few, on(7, "non-3-colorable"), monotone([1, 3]), Winner::Avoider, "enough edges"),
        (&few, on(6, "connected"), monotone([1, 9]), Winner::Avoider, "no least size"),
        (&few, on(9, "non-planar"), maker, Winner::Maker, "does not apply"),
    ] {
        match check(&forged(&instance, rulebook, stated, claim.clone())) {
            Ok(_) => assert_eq!(refusal, "", "{claim} {rulebook}"),
            Err(error) => {
                assert!(!refusal.is_empty() && error.to_string().contains(refusal), "{error}")
            }
        }
        // Nor does a theorem show the other value where it applies.
        let mut opposite = claim.clone();
        opposite["value"] = json!(claim["value"] == false);
        for side in Side::BOTH {
            let proof = forged(&instance, rulebook, rulebook.game.name_of(side), opposite.clone());
            assert!(check(&proof).is_err(), "{opposite} {rulebook}");
        }
    }
}

const TESTED: &str = "non-planar non-outerplanar K4-minor K5-minor K6-minor non-2-colorable non-3-colorable \
    non-4-colorable diameter-2 2-connected 3-core star-3+C4";

/// Avoider's large biases bring him up to the bounds. The checker has to accept the rule exactly where the solver uses it.
#[test]
fn extremal_bounds_change_no_winner_and_are_proved() {
    let mut rng = Rng::new(4);
    let mut used = 0;
    for family in TESTED.split(' ').take(8).cycle().take(160) {
        let instance = Instance::Graph(Graph::complete(rng.pick(&[5, 6])), family.parse().unwrap());
        let rulebook = Rulebook {
            rules: rng.pick(&[Rules::Strict, Rules::Monotone]),
            first: rng.pick(&Side::BOTH),
            rounds: (rng.below(3) == 0).then(|| 1 + rng.below(4)),
            ..Rulebook::new(Game::AvoiderEnforcer, [rng.pick(&[2, 3, 4, 7, 12]), 1 + rng.below(2)])
        };
        let mut searched = solver(&instance, rulebook, without(Technique::Theorems));
        let (found, proof) = prove(&instance, rulebook, alone());
        assert_eq!(searched.winner(searched.start()), Ok(found), "{instance:?} {rulebook}");
        assert_eq!(
            check(&proof).map(|verified| verified.winner),
            Ok(found),
            "{instance:?} {rulebook}"
        );
        used += usize::from(proof[1]["rule"] == "extremal");
        if rulebook.rules == Rules::Monotone && proof[1]["rule"] != "extremal" {
            let claim = json!({ "rule": "extremal", "value": false, "rounds": rulebook.rounds });
            assert!(
                check(&forged(&instance, rulebook, Winner::Enforcer, claim)).is_err(),
                "{instance:?} {rulebook}"
            );
        }
    }
    assert!(used > 30);
}

#[test]
fn too_few_edges_change_no_winner_and_are_proved() {
    let mut rng = Rng::new(6);
    let [mut at_the_start, mut later] = [0, 0];
    for family in TESTED.split(' ').take(8).cycle().take(240) {
        let instance = Instance::Graph(Graph::complete(rng.pick(&[5, 6])), family.parse().unwrap());
        let rulebook = Rulebook {
            rules: Rules::Monotone,
            first: rng.pick(&Side::BOTH),
            rounds: (rng.below(3) == 0).then(|| 1 + rng.below(4)),
            ..Rulebook::new(Game::AvoiderEnforcer, [1 + rng.below(3), 1 + rng.below(4)])
        };
        let state = games::position(&instance, rulebook, &mut rng);
        let mut searched = solver(&instance, rulebook, without(Technique::Theorems));
        assert_eq!(solver(&instance, rulebook, alone()).winner(state), searched.winner(state));
        let (found, proof) = prove(&instance, rulebook, alone());
        assert_eq!(searched.winner(searched.start()), Ok(found), "{instance:?} {rulebook}");
        assert_eq!(check(&proof).unwrap().winner, found, "{instance:?} {rulebook}");
        let is_used = proof.iter().any(|line| line["rule"] == "few");
        let claim = json!({ "rule": "few", "value": true, "rounds": rulebook.rounds });
        if check(&forged(&instance, rulebook, Winner::Avoider, claim)).is_ok() {
            assert!(is_used && found == Winner::Avoider, "{instance:?} {rulebook}");
            at_the_start += 1;
        } else {
            later += usize::from(is_used);
        }
    }
    assert!(at_the_start > 30 && later > 3, "{at_the_start} {later}");
}

#[test]
fn the_atlas_changes_no_winner() {
    let mut rng = Rng::new(5);
    for (round, family) in TESTED.split(' ').cycle().take(360).enumerate() {
        let instance = Instance::Graph(Graph::complete(6), family.parse().unwrap());
        let rulebook = games::any_rulebook(&mut rng);
        let state = games::position(&instance, rulebook, &mut rng);
        let studied = Options { patience: Some(rng.pick(&[0, 0, 1])), ..alone() };
        let expected = Minimax::new(&instance, rulebook).winner(state);
        assert_eq!(
            solver(&instance, rulebook, studied).winner(state),
            Ok(expected),
            "{family} {rulebook} {state:?}"
        );
        if rulebook.game == Game::AvoiderEnforcer && round % 5 < 2 {
            let (found, proof) = prove(&instance, rulebook, studied);
            assert_eq!(
                (check(&proof).unwrap().winner, winner(&instance, rulebook)),
                (found, found)
            );
        }
    }
}
