//! Every kind of game, with and without a limit on the rounds, against minimax from the rules.

use crate::support::{alone, check, prove, solver, without};
use crate::{games, whole_turns};
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_rules::{Game, Move, Rulebook, Rules, Side, Winner};
use avoider_solver::{Options, Technique, Techniques};

#[test]
fn winners_lengths_and_proofs_agree_with_whole_turns() {
    let mut rng = Rng::new(1);
    let mut lengths = 0;
    for _ in 0..4000 {
        let instance = Instance::Sets(games::sets(&mut rng, 8));
        let rulebook = games::any_rulebook(&mut rng);
        let expected = whole_turns::winner(&instance, rulebook);
        let within =
            |rounds| whole_turns::winner(&instance, Rulebook { rounds: Some(rounds), ..rulebook });
        let length = rulebook
            .needs_set(expected)
            .then(|| (0..).find(|&rounds| within(rounds) == expected).unwrap());
        for options in [
            alone(),
            without(Technique::Residuals),
            Options { techniques: Techniques::plain(), ..alone() },
        ] {
            let mut solver = solver(&instance, rulebook, options);
            assert_eq!(
                solver.winner(solver.start()),
                Ok(expected),
                "{instance:?} {rulebook} {options:?}"
            );
            assert_eq!(
                solver.length(&[], expected),
                Ok(length),
                "{instance:?} {rulebook} {options:?}"
            );
        }
        let proof = prove(&instance, rulebook, alone()).1;
        assert_eq!(
            check(&proof).map(|verified| verified.winner),
            Ok(expected),
            "{instance:?} {rulebook}"
        );
        lengths += usize::from(length > Some(1));
    }
    assert!(lengths > 400);
}

/// Sets of a few elements each, on a board of this size. Some elements have twins of either sort.
pub fn with_twins(rng: &mut Rng, size: u32) -> Instance {
    let width = 2 + rng.below(4);
    let points = size - rng.below(3) as u32;
    let mut sets = Vec::from_iter((0..2 + rng.below(5 * width)).map(|_| {
        Vec::from_iter((0..width + rng.below(2)).map(|_| rng.below(points.into()) as u32))
    }));
    for twin in points..size {
        let original = rng.below(points.into()) as u32;
        let swapped = |set: &Vec<u32>| {
            Vec::from_iter(set.iter().map(|&e| if e == original { twin } else { e }))
        };
        match rng.below(2) {
            0 => {
                sets.iter_mut().filter(|set| set.contains(&original)).for_each(|set| set.push(twin))
            }
            _ => sets.extend(Vec::from_iter(sets.iter().map(swapped))),
        }
    }
    Instance::Sets(SetSystem::from_sets(size, sets))
}

/// The rules under which the residuals are searched: mostly (1:1), where each technique holds, and
/// otherwise just across a border of some of them.
pub fn near_the_borders(rng: &mut Rng) -> Rulebook {
    let game = rng.pick(&[
        Game::MakerBreaker,
        Game::MakerBreaker,
        Game::MakerMaker,
        Game::AvoiderEnforcer,
        Game::AvoiderEnforcer,
        Game::AvoiderEnforcer,
        Game::AvoiderAvoider,
    ]);
    let mut rulebook = Rulebook { first: rng.pick(&Side::BOTH), ..Rulebook::new(game, [1, 1]) };
    match rng.below(8) {
        0 => rulebook.bias = [2, 1],
        1 => rulebook.bias = [1, 2],
        2 => rulebook.bias = [2, 2],
        3 => rulebook.rounds = Some(2 + rng.below(5)),
        _ => {}
    }
    if rulebook.has_two_rule_sets() && rng.below(3) == 0 {
        rulebook.rules = Rules::Monotone;
    }
    rulebook
}

/// These boards are large enough for every technique to be used, and for positions to be renamed.
#[test]
fn no_technique_on_residuals_changes_a_winner_or_spoils_a_proof() {
    let mut rng = Rng::new(2);
    for technique in Technique::ALL.iter().cycle().take(1500) {
        let rulebook = near_the_borders(&mut rng);
        let is_slow = rulebook.rules == Rules::Monotone
            || *technique == Technique::Table
            || rulebook.game == Game::AvoiderAvoider;
        let size = if is_slow { 9 } else { 12 } + rng.below(2) as u32;
        let instance = with_twins(&mut rng, size);
        let mut plain = solver(
            &instance,
            rulebook,
            Options { techniques: Techniques::plain().without(Technique::Symmetry), ..alone() },
        );
        let expected = plain.winner(plain.start()).unwrap();
        let cramped = Options { table_bytes: Some(3000), ..alone() };
        for options in [alone(), cramped, without(*technique)]
            .into_iter()
            .filter(|options| options.techniques.has(Technique::Threats))
        {
            let (winner, proof) = prove(&instance, rulebook, options);
            assert_eq!(winner, expected, "{instance:?} {rulebook} {options:?}");
            assert_eq!(
                check(&proof).map(|verified| verified.winner),
                Ok(expected),
                "{instance:?} {rulebook} {options:?}"
            );
        }
    }
}

/// A flaw in an argument may change only one winner in several hundred thousand.
#[test]
#[ignore = "takes minutes"]
fn the_two_searches_agree_on_very_many_games() {
    let mut rng = Rng::new(4);
    for _ in 0..1_000_000 {
        let mut rulebook = near_the_borders(&mut rng);
        if rng.below(4) == 0 {
            rulebook.bias = [1 + rng.below(3), 1 + rng.below(3)];
            rulebook.rounds = rng.pick(&[None, None, Some(2), Some(3), Some(4)]);
        }
        let size = 7 + rng.below(if rulebook.game == Game::AvoiderAvoider { 3 } else { 6 }) as u32;
        let instance = with_twins(&mut rng, size);
        let [first, second] = [alone(), without(Technique::Residuals)].map(|options| {
            let mut solver = solver(&instance, rulebook, options);
            solver.winner(solver.start())
        });
        assert_eq!(first, second, "{instance:?} {rulebook}");
    }
}

#[test]
fn dead_elements_cost_no_search_and_wide_boards_agree_with_narrow_ones() {
    let mut rng = Rng::new(3);
    for _ in 0..150 {
        let rulebook = Rulebook { bias: [1, 1], rounds: None, ..near_the_borders(&mut rng) };
        let Instance::Sets(sets) = with_twins(&mut rng, 10) else { unreachable!() };
        // The dead elements come first, and there is an even number of them beyond two.
        let searched = |dead: u32| {
            let moved = sets.sets().map(|set| set.iter().map(|e| e + dead).collect());
            let instance = Instance::Sets(SetSystem::from_sets(10 + dead, moved));
            let mut solver = solver(&instance, rulebook, alone());
            let winner = solver.winner(solver.start()).unwrap();
            assert_eq!(check(&prove(&instance, rulebook, alone()).1).unwrap().winner, winner);
            (winner, solver.positions())
        };
        let (winner, positions) = searched(2);
        for dead in [60, 90, 246] {
            let wide = searched(dead);
            assert!(wide.0 == winner && wide.1 <= 2 * positions, "{sets:?} {rulebook}");
        }
    }
}

#[test]
fn the_pairing_of_a_board_answers_any_first_move() {
    let near =
        |v: u32| (0..64u32).filter(move |u| (u / 8).abs_diff(v / 8) + (u % 8).abs_diff(v % 8) <= 1);
    let grid = Instance::Sets(SetSystem::from_sets(64, (0..64).map(|v| near(v).collect())));
    for element in [0, 27, 63] {
        let mut solver = solver(&grid, Rulebook::new(Game::MakerBreaker, [1, 1]), alone());
        let state = solver.state_within(None, &[Move::Take(element)]);
        assert_eq!(solver.winner(state), Ok(Winner::Breaker));
        assert!(solver.positions() < 10);
    }
}
