//! Minimax from the rules alone, a whole turn at a time. It shares nothing with `State`.

use avoider_families::instance::Instance;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use std::collections::HashMap;

struct Minimax {
    rulebook: Rulebook,
    /// For each set of elements, whether it includes a losing set.
    is_complete: Vec<bool>,
    known: HashMap<([u32; 2], usize, Option<u64>), i8>,
}

/// The winner on a board of at most about 12 elements.
pub fn winner(instance: &Instance, rulebook: Rulebook) -> Winner {
    let all = (1u32 << instance.size()) - 1;
    let is_complete =
        (0..=all).map(|set| instance.contains((0..32).filter(|e| set >> e & 1 == 1).collect()));
    let mut minimax =
        Minimax { rulebook, is_complete: is_complete.collect(), known: HashMap::new() };
    match minimax.worth([0, 0], all, rulebook.first as usize, rulebook.rounds) {
        1 => rulebook.game.name_of(Side::P),
        0 => Winner::Draw,
        _ => rulebook.game.name_of(Side::Q),
    }
}

fn subsets(set: u32, least: u64, most: u64) -> impl Iterator<Item = u32> {
    let all = std::iter::successors(Some(set), move |part| Some(part.checked_sub(1)? & set));
    all.filter(move |part| (least..=most).contains(&part.count_ones().into()))
}

/// The best of some worths for a side, which stops at a win.
fn best(side: usize, worths: impl Iterator<Item = i8>) -> i8 {
    let sign = [1, -1][side];
    let mut best = -1;
    for worth in worths {
        best = best.max(sign * worth);
        if best == 1 {
            break;
        }
    }
    sign * best
}

impl Minimax {
    /// 1 if the side with bias p wins, 0 for a draw, and −1 if he loses.
    fn worth(&mut self, owned: [u32; 2], free: u32, mover: usize, rounds: Option<u64>) -> i8 {
        let Rulebook { game, bias: [p, q], rules, .. } = self.rulebook;
        // The worth if he owns a set, if the other does and it counts, and if nobody does.
        let (his, others, nobodys) = match game {
            Game::AvoiderEnforcer | Game::WaiterClient => (-1, None, 1),
            Game::MakerBreaker | Game::ClientWaiter => (1, None, -1),
            Game::AvoiderAvoider => (-1, Some(1), 0),
            _ => (1, Some(-1), 0),
        };
        if self.is_complete[owned[0] as usize] {
            return his;
        } else if let Some(worth) = others.filter(|_| self.is_complete[owned[1] as usize]) {
            return worth;
        } else if free == 0 || rounds == Some(0) {
            return nobodys;
        } else if let Some(&worth) = self.known.get(&(owned, mover, rounds)) {
            return worth;
        }
        let left = u64::from(free.count_ones());
        let later = rounds.map(|rounds| rounds - 1);
        let worth = if matches!(game, Game::WaiterClient | Game::ClientWaiter) {
            let least = if game == Game::WaiterClient { p + q } else { p };
            best(
                1,
                subsets(free, least.min(left), p + q).map(|offer| {
                    let size = u64::from(offer.count_ones());
                    let keeps = if game == Game::WaiterClient {
                        size.saturating_sub(q)
                    } else {
                        size.min(p)
                    };
                    best(
                        0,
                        subsets(offer, keeps, keeps).map(|kept| {
                            self.worth(
                                [owned[0] | kept, owned[1] | offer & !kept],
                                free ^ offer,
                                1,
                                later,
                            )
                        }),
                    )
                }),
            )
        } else {
            let least = [p, q][mover].min(left);
            best(
                mover,
                subsets(free, least, if rules == Rules::Monotone { left } else { least }).map(
                    |turn| {
                        let mut owned = owned;
                        owned[mover] |= turn;
                        self.worth(owned, free ^ turn, 1 - mover, [later, rounds][mover])
                    },
                ),
            )
        };
        self.known.insert((owned, mover, rounds), worth);
        worth
    }
}
