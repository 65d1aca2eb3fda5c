//! The search against plain minimax, and every answer's proof against the checker.

use crate::games::{self, Minimax};
use crate::support::{alone, check, prove, solver, without};
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook, Winner};
use avoider_solver::{Options, Technique, Techniques};

fn agrees_with_minimax(seed: u64) {
    let mut rng = Rng::new(seed);
    for _ in 0..1500 {
        let instance = games::instance(&mut rng);
        let rulebook = games::any_rulebook(&mut rng);
        let state = games::position(&instance, rulebook, &mut rng);
        let mut minimax = Minimax::new(&instance, rulebook);
        let expected = minimax.winner(state);
        let some = Technique::ALL.iter().filter(|&&t| t != Technique::Table && rng.below(3) == 0);
        let some = Options {
            techniques: some.fold(Techniques::default(), |set, &t| set.without(t)),
            ..alone()
        };
        let one = rng.pick(Technique::ALL);
        let one =
            if one == Technique::Table && state.free.count() > 8 { alone() } else { without(one) };
        for options in
            [alone(), one, some, Options { table_bytes: Some(4000), threads: 2, ..alone() }]
        {
            let mut solver = solver(&instance, rulebook, options);
            assert_eq!(
                solver.winner(state),
                Ok(expected),
                "{instance:?} {rulebook} {state:?} {options:?}"
            );
            if let Some(step) = solver.keeping_move(state).unwrap() {
                assert_eq!(
                    minimax.winner(state.after(step, rulebook)),
                    expected,
                    "{instance:?} {rulebook} {state:?}"
                );
            }
        }
    }
}

#[test]
fn random_positions_agree_with_minimax() {
    agrees_with_minimax(1);
}

#[test]
fn more_random_positions_agree_with_minimax() {
    agrees_with_minimax(2);
}

/// These searches are long enough for a second thread to join in, and for a table to overflow.
#[test]
fn threads_evictions_and_techniques_change_no_answer_on_larger_boards() {
    let mut rng = Rng::new(3);
    for _ in 0..120 {
        let family = games::family(&mut rng);
        let mut rulebook = games::rulebook(&mut rng);
        rulebook.game = if rulebook.game == Game::AvoiderAvoider {
            Game::AvoiderEnforcer
        } else {
            rulebook.game
        };
        let instance = Instance::Graph(Graph::complete(6), family.parse().unwrap());
        let plain = Options { techniques: Techniques::plain(), ..alone() };
        let crowded =
            Options { threads: 3, table_bytes: Some(200_000), ..without(Technique::Symmetry) };
        let winners = [plain, Options { threads: 2, ..plain }, alone(), crowded].map(|options| {
            let mut solver = solver(&instance, rulebook, options);
            solver.winner(solver.start()).unwrap()
        });
        assert_eq!(winners, [winners[0]; 4], "{family} {rulebook}");
    }
}

#[test]
fn boards_of_over_64_elements_agree_with_minimax() {
    let mut rng = Rng::new(4);
    let mut open = 0;
    for _ in 0..60 {
        let family = rng.pick(&[
            "cycle",
            "two-cycles",
            "triangle",
            "C4",
            "non-2-colorable",
            "K4-minor",
            "star-4",
        ]);
        let instance =
            Instance::Graph(Graph::complete(12 + rng.below(12) as u32), family.parse().unwrap());
        let rulebook = Rulebook {
            game: rng.pick(&[Game::AvoiderEnforcer, Game::MakerBreaker]),
            ..games::rulebook(&mut rng)
        };
        // All but a few edges among the last six vertices are Enforcer's.
        let mut state = avoider_rules::state::State::start(instance.size(), rulebook);
        let Instance::Graph(graph, _) = &instance else { unreachable!() };
        let mut near: Vec<usize> =
            (0..instance.size()).filter(|&e| graph.edges()[e][0] + 6 >= graph.n()).collect();
        rng.shuffle(&mut near);
        let [own, free] =
            [&near[..2], &near[2..12]].map(|part| part.iter().map(|&e| e as u8).collect());
        state.owned = [own, state.free - (own | free)];
        state.free = free;
        let expected = Minimax::new(&instance, rulebook).winner(state);
        assert_eq!(
            solver(&instance, rulebook, alone()).winner(state),
            Ok(expected),
            "{family} {rulebook} {state:?}"
        );
        open += usize::from(matches!(expected, Winner::Enforcer | Winner::Maker));
    }
    assert!(open > 8);
}

#[test]
fn every_answer_has_a_proof_that_the_checker_accepts() {
    let mut rng = Rng::new(5);
    for _ in 0..3000 {
        let instance = games::instance(&mut rng);
        let rulebook = games::any_rulebook(&mut rng);
        if rulebook.game.has_offers() && instance.size() > 11 {
            continue;
        }
        let some = rng.pick(&[
            Technique::Residuals,
            Technique::Residuals,
            Technique::Zones,
            Technique::Twins,
            Technique::Potential,
            Technique::Relaxing,
            Technique::Counting,
            Technique::Replies,
            Technique::Symmetry,
            Technique::Dominance,
        ]);
        let (winner, proof) = prove(&instance, rulebook, rng.pick(&[alone(), without(some)]));
        let verified = check(&proof).map(|verified| verified.winner);
        assert_eq!(verified, Ok(winner), "{instance:?} {rulebook}");
    }
}
