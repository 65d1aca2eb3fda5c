//! Twins and dead elements are left out of the search, and that changes no winner.

use crate::support::{alone, cases, solver, without};
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_rules::{Game, Rulebook, Rules, Side};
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
