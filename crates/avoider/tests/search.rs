//! The search against plain minimax, and every answer's proof against the checker.

mod common;

use avoider::{Limits, Technique};
use avoider_core::atomic::AtomicFile;
use avoider_core::board::{Board, Shape};
use avoider_core::graph::Graph;
use avoider_core::instance::Instance;
use avoider_core::rng::Rng;
use avoider_core::rules::{Game, Terms, Winner};
use avoider_solver::{Options, Prepared, Solver, Techniques};
use common::games::{self, Minimax};
use std::io::Write;
use std::sync::Arc;

fn solver(instance: &Arc<Instance>, terms: Terms, options: Options) -> Solver {
    let watch = Limits::default().start();
    Prepared::new(Arc::clone(instance), terms.game, &watch).solver(terms, options, watch)
}

fn alone() -> Options {
    Options { threads: 1, ..Options::default() }
}

fn without(technique: Technique) -> Options {
    Options { techniques: Techniques::default().without(technique), ..alone() }
}

fn agrees_with_minimax(seed: u64) {
    let mut rng = Rng::new(seed);
    for _ in 0..2000 {
        let (instance, terms) = (Arc::new(games::instance(&mut rng)), games::terms(&mut rng));
        let (state, mut minimax) =
            (games::position(&instance, terms, &mut rng), Minimax::new(&instance, terms));
        let expected = minimax.winner(state);
        let some = Technique::ALL.iter().filter(|&&t| t != Technique::Table && rng.below(3) == 0);
        let some = Options {
            techniques: some.fold(Techniques::default(), |set, &t| set.without(t)),
            ..alone()
        };
        let one = rng.pick(Technique::ALL);
        let one = if one == Technique::Table && state.free.count_ones() > 8 {
            alone()
        } else {
            without(one)
        };
        for options in
            [alone(), one, some, Options { table_bytes: Some(4000), threads: 2, ..alone() }]
        {
            let mut solver = solver(&instance, terms, options);
            assert_eq!(
                solver.winner(state),
                Ok(expected),
                "{instance:?} {terms} {state:?} {options:?}"
            );
            if let Some(step) = solver.best_move(state).unwrap() {
                assert_eq!(
                    minimax.winner(state.after(step, terms)),
                    expected,
                    "{instance:?} {terms} {state:?}"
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
        let (family, mut terms) = (games::family(&mut rng), games::terms(&mut rng));
        terms.game =
            if terms.game == Game::AvoiderAvoider { Game::AvoiderEnforcer } else { terms.game };
        let instance = Arc::new(Instance::Graph(Graph::complete(6), family.parse().unwrap()));
        let plain = Options { techniques: Techniques::plain(), ..alone() };
        let crowded =
            Options { threads: 3, table_bytes: Some(200_000), ..without(Technique::Symmetry) };
        let winners = [plain, Options { threads: 2, ..plain }, alone(), crowded].map(|options| {
            let mut solver = solver(&instance, terms, options);
            solver.winner(solver.start()).unwrap()
        });
        assert_eq!(winners, [winners[0]; 4], "{family} {terms}");
    }
}

#[test]
fn boards_of_over_64_elements_agree_with_minimax() {
    let mut rng = Rng::new(4);
    let mut open = 0;
    for _ in 0..150 {
        let family = rng.pick(&[
            "cycle",
            "two-cycles",
            "triangle",
            "C4",
            "non-2-colorable",
            "K4-minor",
            "star-4",
        ]);
        let instance = Arc::new(Instance::Graph(
            Graph::complete(12 + rng.below(5) as u32),
            family.parse().unwrap(),
        ));
        let terms = Terms {
            game: rng.pick(&[Game::AvoiderEnforcer, Game::MakerBreaker]),
            ..games::terms(&mut rng)
        };
        // All but a few edges among the last six vertices are Enforcer's.
        let mut state = avoider_core::state::State::start(&instance, terms);
        let Instance::Graph(graph, _) = &*instance else { unreachable!() };
        let mut near: Vec<usize> =
            (0..instance.size()).filter(|&e| graph.edges()[e][0] + 6 >= graph.n()).collect();
        rng.shuffle(&mut near);
        let [own, free] =
            [&near[..2], &near[2..12]].map(|part| part.iter().map(|e| 1u128 << e).sum::<u128>());
        (state.owned, state.free) = ([own, instance.all() & !(own | free)], free);
        let expected = Minimax::new(&instance, terms).winner(state);
        assert_eq!(
            solver(&instance, terms, alone()).winner(state),
            Ok(expected),
            "{family} {terms} {state:?}"
        );
        open += usize::from(matches!(expected, Winner::Enforcer | Winner::Maker));
    }
    assert!(open > 20);
}

#[test]
fn every_answer_has_a_proof_that_the_checker_accepts() {
    let (mut rng, path) = (Rng::new(5), tempfile::NamedTempFile::new().unwrap().into_temp_path());
    for _ in 0..1500 {
        let (instance, terms) = (Arc::new(games::instance(&mut rng)), games::terms(&mut rng));
        let some = rng.pick(&[
            Technique::Counting,
            Technique::Replies,
            Technique::Symmetry,
            Technique::Dominance,
        ]);
        let mut solver = solver(&instance, terms, rng.pick(&[alone(), without(some)]));
        let winner = solver.winner(solver.start()).unwrap();
        let board = Board {
            name: "random".into(),
            labels: Arc::default(),
            shape: Shape::Listed(Arc::clone(&instance)),
        };
        let (mut header, mut file) =
            (board.header("avoider-proof", 1, terms), AtomicFile::create(&path).unwrap());
        header.insert("winner".into(), winner.as_str().into());
        file.write(|out| writeln!(out, "{}", serde_json::json!(header))).unwrap();
        solver.prove(solver.start(), &mut file).unwrap();
        file.commit().unwrap();
        let verified = avoider::verify(&path, &Limits::default()).map(|verified| verified.winner);
        assert_eq!(verified, Ok(winner), "{instance:?} {terms}");
    }
}
