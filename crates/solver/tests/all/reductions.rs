//! Twins, dead elements and traps of pairs are left out of the search, and that changes no winner.

use crate::games::Minimax;
use crate::support::{alone, cases, check, prove, solver, without};
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_rules::state::State;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use avoider_solver::{Options, Technique};
use proptest::collection::vec;
use proptest::prelude::*;

/// Point i of the sets becomes `copies[i]` twins, and `dead` elements lie in no set.
fn blown_up(sets: &[Vec<usize>], copies: &[u32], dead: u32) -> Instance {
    let start = |point: usize| copies[..point].iter().sum::<u32>();
    let mut system = SetSystem::new(start(copies.len()) + dead);
    for set in sets {
        system.push(&mut set.iter().flat_map(|&point| start(point)..start(point + 1)).collect());
    }
    Instance::Sets(system)
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn twins_and_dead_elements_change_no_winner(
        sets in vec(vec(0..5usize, 1..4), 1..7),
        copies in vec(1..3u32, 5),
        dead in 0..3u32,
        game in prop::sample::select(Game::ALL),
        rules in prop::sample::select(&[Rules::Strict, Rules::Monotone][..]),
        bias in [1..3u64, 1..4u64],
        first in prop::sample::select(&Side::BOTH[..]),
    ) {
        let instance = blown_up(&sets, &copies, dead);
        let rulebook = Rulebook::new(game, bias);
let rulebook = if game.has_offers() { rulebook } else { Rulebook { rules, first, ..rulebook } };
prop_assume!(!game.has_offers() || instance.size() < 10);
        let expected = crate::whole_turns::winner(&instance, rulebook);
        for off in [Technique::Symmetry, Technique::Residuals] {
            let mut solver = solver(&instance, rulebook, without(off));
            prop_assert_eq!(solver.winner(solver.start()), Ok(expected));
        }
    }
}

/// The control: the test above would also pass if nothing were left out.
#[test]
fn twins_and_dead_elements_are_not_searched() {
    let cycle = Vec::from_iter((0..6).map(|point| vec![point, (point + 1) % 6]));
    for (copies, dead) in [([2; 6], 0), ([2, 1, 2, 1, 2, 1], 6)] {
        let instance = blown_up(&cycle, &copies, dead);
        let positions = |options: Options| -> u64 {
            let off = [
                Technique::Symmetry,
                Technique::Potential,
                Technique::Ordering,
                Technique::Residuals,
            ];
            let techniques = off.into_iter().fold(options.techniques, |set, off| set.without(off));
            let searched = |game| {
                let rulebook = Rulebook::new(game, [1, 1]);
                let mut solver = solver(&instance, rulebook, Options { techniques, ..options });
                solver.winner(solver.start()).map(|_| solver.positions()).unwrap()
            };
            [Game::AvoiderEnforcer, Game::MakerBreaker].map(searched).iter().sum()
        };
        assert!(2 * positions(alone()) < positions(without(Technique::Dominance)));
    }
}

/// Sets of two and three, so that traps of pairs are at hand or one pick away.
#[test]
fn traps_of_pairs_agree_with_minimax_and_are_proved() {
    let mut rng = Rng::new(7);
    let (mut spared, mut wins) = (0, [0; 2]);
    for _ in 0..1500 {
        let size = 7 + rng.below(4);
        let count = 3 + rng.below(9);
        let sets = (0..count).map(|_| {
            let mut elements = Vec::from_iter(0..size as u32);
            Vec::from_iter(
                (0..2 + rng.below(2)).map(|_| elements.swap_remove(rng.index(elements.len()))),
            )
        });
        let instance = Instance::Sets(SetSystem::from_sets(size as u32, sets));
        let rulebook = Rulebook {
            rules: Rules::Monotone,
            first: rng.pick(&Side::BOTH),
            rounds: rng.pick(&[None, None, Some(1), Some(2)]),
            ..Rulebook::new(Game::AvoiderEnforcer, [1 + rng.below(2), 1 + rng.below(3)])
        };
        let truth =
            Minimax::new(&instance, rulebook).winner(State::start(instance.size(), rulebook));
        let positions = [alone(), without(Technique::Relaxing)].map(|options| {
            let mut solver = solver(&instance, rulebook, options);
            assert_eq!(solver.winner(solver.start()).unwrap(), truth, "{instance:?} {rulebook}");
            solver.positions()
        });
        assert_eq!(check(&prove(&instance, rulebook, alone()).1).unwrap().winner, truth);
        spared += usize::from(positions[0] < positions[1]);
        wins[usize::from(truth == Winner::Avoider)] += 1;
    }
    assert!(spared > 200 && wins.iter().all(|&count| count > 200), "{spared} {wins:?}");
}
