//! The techniques that set in only once a search has proved to be long.

use crate::support::{alone, check, prove, solver, winner, without};
use avoider_basics::limits::Limits;
use avoider_basics::rng::Rng;
use avoider_basics::room::Room;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_formats::source::named;
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use avoider_solver::{Options, Prepared, Technique, Techniques};
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

fn at_once() -> Options {
    Options { patience: Some(0), ..alone() }
}

fn plain_winner(instance: &Instance, rulebook: Rulebook) -> Winner {
    let mut plain =
        solver(instance, rulebook, Options { techniques: Techniques::plain(), ..alone() });
    plain.winner(plain.start()).unwrap()
}

fn any_rules(rng: &mut Rng, game: Game) -> Rulebook {
    let bias = [rng.pick(&[1, 1, 1, 2]), rng.pick(&[1, 1, 2, 3])];
    let rules = if game == Game::MakerBreaker || game == Game::MakerMaker {
        Rules::Strict
    } else {
        rng.pick(&[Rules::Strict, Rules::Monotone])
    };
    Rulebook { rules, first: rng.pick(&Side::BOTH), ..Rulebook::new(game, bias) }
}

#[test]
fn a_computed_extremal_bound_changes_no_winner_and_is_proved() {
    let mut rng = Rng::new(1);
    let mut bounded = 0;
    for _ in 0..300 {
        let family = rng.pick(&["3-core", "C4", "triangle", "P4", "minor:Cz", "K1,3"]);
        let instance =
            Instance::Graph(Graph::complete(rng.pick(&[4, 5, 5, 6])), family.parse().unwrap());
        let rulebook = any_rules(&mut rng, Game::AvoiderEnforcer);
        let (found, mut lines) = prove(&instance, rulebook, at_once());
        let mut other = solver(&instance, rulebook, without(Technique::Theorems));
        assert_eq!(found, other.winner(other.start()).unwrap());
        check(&lines).unwrap();
        bounded += usize::from(lines[1]["rule"] == "extremal");
        // The same rule proves nothing where Avoider wins.
        if let [header, .., root, last] = &mut lines[..]
            && found == Winner::Avoider
            && root["value"] == true
        {
            header["winner"] = json!("enforcer");
            let kept = ["own", "rest", "mover", "quota", "then", "need", "rounds"];
            root.as_object_mut().unwrap().retain(|key, _| kept.contains(&key.as_str()));
            (root["value"], root["rule"]) = (json!(false), json!("extremal"));
            (last["roots"][0][0], last["positions"]) = (json!(0), json!(1));
            let refusal = check(&[header.clone(), root.clone(), last.clone()]).unwrap_err();
            assert!(refusal.to_string().contains("within the bound"), "{refusal}");
        }
    }
    assert!(bounded > 30, "{bounded}");
}

#[test]
fn threads_on_residuals_agree_with_one_and_write_one_proof() {
    let mut rng = Rng::new(2);
    let kinds = [Game::AvoiderEnforcer, Game::MakerBreaker, Game::MakerMaker, Game::AvoiderAvoider];
    for game in kinds.repeat(3) {
        let rulebook = Rulebook { bias: [1, 1], ..any_rules(&mut rng, game) };
        let (size, count) = match (game, rulebook.rules) {
            (Game::MakerBreaker, _) => (20, 50),
            (Game::MakerMaker, _) => (14, 30),
            (_, Rules::Strict) => (14, 30),
            (_, Rules::Monotone) => (11, 20),
        };
        let set = |_| Vec::from_iter((0..5).map(|_| rng.below(size) as u32));
        let instance = Instance::Sets(SetSystem::from_sets(size as u32, (0..count).map(set)));
        let (found, lines) = prove(&instance, rulebook, Options { threads: 4, ..at_once() });
        assert_eq!(found, winner(&instance, rulebook));
        check(&lines).unwrap();
    }
}

#[test]
fn a_mirror_changes_no_winner() {
    let mut rng = Rng::new(3);
    let mut positions = [0; 2];
    for _ in 0..60 {
        let size = 9 + rng.below(4) as u32;
        let mut sets = Vec::new();
        for _ in 0..8 {
            let set = Vec::from_iter((0..3).map(|_| rng.below(u64::from(size / 2 * 2)) as u32));
            sets.extend([set.iter().map(|e| e ^ 1).collect(), set]);
        }
        sets.extend((size % 2 == 1).then(|| vec![0, 1, size - 1]));
        let instance = Instance::Sets(SetSystem::from_sets(size, sets));
        let rulebook = Rulebook {
            first: rng.pick(&Side::BOTH),
            ..Rulebook::new(Game::AvoiderAvoider, [1, 1])
        };
        for (total, options) in positions.iter_mut().zip([at_once(), without(Technique::Pairing)]) {
            let mut solver = solver(&instance, rulebook, options);
            assert_eq!(solver.winner(solver.start()).unwrap(), plain_winner(&instance, rulebook));
            *total += solver.positions();
        }
    }
    assert_ne!(positions[0], positions[1]);
}

#[test]
fn games_that_one_line_of_argument_settles_take_few_positions() {
    let aa = Game::AvoiderAvoider;
    for (board, family, game, expected, needed, most) in [
        ("cube:3,3", None, aa, Winner::First, Technique::Pairing, 2_000_000),
        ("K9", Some("K4"), Game::MakerBreaker, Winner::Breaker, Technique::Turns, 600_000),
        ("polyomino:7x7,1111", None, Game::MakerMaker, Winner::First, Technique::Turns, 600_000),
    ] {
        let board =
            named(board, family.map(|name| name.parse().unwrap()), Room::default()).unwrap();
        for (options, expected) in [(alone(), Some(expected)), (without(needed), None)] {
            let is_long = Arc::new(AtomicBool::new(false));
            let seen = Arc::clone(&is_long);
            let limits = Limits::default()
                .progress(move |progress| seen.store(progress.done > most, Relaxed))
                .stop_if(move || is_long.load(Relaxed));
            let prepared = Prepared::new(&board.instance(), game, &limits.start());
            let mut solver =
                prepared.solver(Rulebook::new(game, [1, 1]), options, limits.start()).unwrap();
            assert_eq!(solver.winner(solver.start()).ok(), expected, "{}", board.name);
        }
    }
}

#[test]
fn an_extremal_bound_is_computed_for_a_pattern() {
    let board = named("K10", Some("minor:Cz".parse().unwrap()), Room::default()).unwrap();
    let (rulebook, watch) =
        (Rulebook::new(Game::AvoiderEnforcer, [1, 1]), Limits::default().start());
    let prepared = Prepared::new(&board.instance(), rulebook.game, &watch);
    let mut solver = prepared.solver(rulebook, alone(), watch).unwrap();
    assert_eq!(solver.winner(solver.start()), Ok(Winner::Enforcer));
    assert!(solver.positions() < 1000);
}

#[test]
fn the_contracted_key_changes_no_winner() {
    let mut rng = Rng::new(4);
    for _ in 0..200 {
        let family = rng.pick(&["cycle", "two-cycles", "connected"]);
        let all = Graph::complete(rng.pick(&[5, 6, 7]));
        let mut edges = all.edges().to_vec();
        rng.shuffle(&mut edges);
        edges.truncate(12);
        let instance = Instance::Graph(all.subgraph(edges), family.parse().unwrap());
        let game = rng.pick(&[Game::AvoiderEnforcer, Game::AvoiderEnforcer, Game::MakerBreaker]);
        let rulebook = any_rules(&mut rng, game);
        assert_eq!(winner(&instance, rulebook), plain_winner(&instance, rulebook), "{family}");
    }
}
