//! The strategies behind the criteria. Each losing set has a weight that grows as it fills, and an
//! element weighs as much as its sets together. Who avoids takes a lightest element, and Maker and
//! Breaker take a heaviest. In Maker-Maker a player weighs his opponent's sets, as Breaker would.
//! `offers` has the choices of Waiter and Client.
//!
//! Weights are integers, so that adding and removing them leaves no error behind, and a pick costs
//! only the sets that it touches.

mod offers;

use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_families::criteria::{self, Finding};
use avoider_families::sets::{Fraction, SetSystem};
use avoider_rules::{Aim, Contest, Game, Rulebook, Side};
use std::rc::Rc;

/// The weight of a set that is just complete. Lighter ones keep 90 bits, and 2^36 such sets add up.
const UNIT: f64 = (1u128 << 90) as f64;

/// What does not change during a game.
struct Scale {
    sets: SetSystem,
    incidence: Vec<Vec<u32>>,
    ln_base: f64,
    /// Under Lu's criterion a set never dies: the logarithms of the factors for each side's pick.
    factors: Option<[f64; 2]>,
}

impl Scale {
    /// The weight of a set, given how much of it the side at risk and the other side own.
    fn weight(&self, size: usize, [own, other]: [u32; 2]) -> u128 {
        let needed = self.sets.fraction.of(size);
        let ln = match self.factors {
            Some([up, down]) => {
                f64::from(own) * up + f64::from(other) * down - size as f64 * self.ln_base
            }
            None if size - (other as usize) < needed => return 0,
            None => (f64::from(own) - needed as f64) * self.ln_base,
        };
        // Only a lost game goes far above one, and then the weight no longer matters.
        ((libm::exp(ln).min(64.0) * UNIT) as u128).max(1)
    }
}

/// The potential strategy for one side of one game.
#[derive(Clone)]
pub struct Potential {
    scale: Rc<Scale>,
    /// The side whose sets are weighed.
    at_risk: Side,
    heaviest: bool,
    counts: Vec<[u32; 2]>,
    /// The weight of each element; None once it is taken.
    weights: Vec<Option<u128>>,
    /// A tournament of the elements: the winner of entries 2i and 2i + 1 is at i.
    best: Vec<u32>,
    /// How many of each side's elements have been taken in.
    seen: [usize; 2],
}

impl Potential {
    /// The strategy, with the weights of a criterion that decides the game if there is one.
    pub fn new(sets: SetSystem, rulebook: Rulebook, side: Side) -> Potential {
        let heaviest = rulebook.game.aim() == Aim::Complete || rulebook.game.has_offers();
        let elements = sets.elements() as usize;
        let criteria = criteria::evaluate(&sets.sizes(), elements as u64, rulebook, sets.fraction);
        let (above, below) = sets.fraction.parts();
        let partial = sets.fraction != Fraction::WHOLE
            && above > below / 2
            && criteria.iter().any(|criterion| criterion.name == criteria::LU);
        let usual = match rulebook.game {
            _ if partial => criteria::LU,
            Game::MakerBreaker => criteria::ERDOS_SELFRIDGE_BECK,
            Game::AvoiderEnforcer | Game::AvoiderAvoider => criteria::HEFETZ_KRIVELEVICH_SZABO,
            Game::MakerMaker => criteria::ERDOS_SELFRIDGE_DRAW,
            Game::WaiterClient => criteria::RANDOM_CLIENT,
            Game::ClientWaiter => criteria::HEAVIEST_PAIR,
        };
        let usual = criteria
            .iter()
            .find(|criterion| criterion.name == usual)
            .expect("each criterion is worked out");
        let ln_base = criteria
            .iter()
            .find(|criterion| criterion.finding == Finding::Decides)
            .unwrap_or(usual)
            .ln_base;
        let at_risk = match (rulebook.game.contest(), rulebook.game.aim()) {
            (Contest::OneSided, _) => Side::P,
            (Contest::Race, Aim::Avoid) => side,
            (Contest::Race, Aim::Complete) => side.other(),
        };
        let [p, q] = [at_risk, side].map(|side| rulebook.bias[side as usize] as f64);
        let ln_base = if rulebook.game == Game::MakerMaker { libm::log1p(q) / p } else { ln_base };
        let factors = partial.then(|| {
            [above, below - above].map(|share| libm::log(2.0 * f64::from(share) / f64::from(below)))
        });
        let scale = Scale { incidence: sets.incidence(), sets, ln_base, factors };
        let mut weights = vec![0; elements];
        let counts = vec![[0; 2]; scale.sets.sets().len()];
        for set in scale.sets.sets() {
            let weight = scale.weight(set.len(), [0, 0]);
            set.iter().for_each(|&e| weights[e as usize] += weight);
        }
        let mut potential = Potential {
            at_risk,
            heaviest,
            counts,
            weights: weights.into_iter().map(Some).collect(),
            best: (0..2 * elements).map(|at| at.saturating_sub(elements) as u32).collect(),
            seen: [0; 2],
            scale: Rc::new(scale),
        };
        (1..elements).rev().for_each(|at| potential.replay(at));
        potential
    }

    fn replay(&mut self, at: usize) {
        let rank = |&e: &u32| {
            (
                self.weights[e as usize].map_or(u128::MAX, |weight| {
                    if self.heaviest { (u128::MAX >> 1) - weight } else { weight }
                }),
                e,
            )
        };
        self.best[at] = std::cmp::min_by_key(self.best[2 * at], self.best[2 * at + 1], rank);
    }

    /// Takes in the elements that have got an owner since the last time.
    fn catch_up(&mut self, turn: &Turn) {
        for side in Side::BOTH {
            for element in turn.elements_since(side, self.seen[side as usize]) {
                self.take_in(element as usize, side);
                self.seen[side as usize] += 1;
            }
        }
    }

    fn take_in(&mut self, element: usize, side: Side) {
        let scale = Rc::clone(&self.scale);
        let mut changed = vec![element];
        self.weights[element] = None;
        for &index in &scale.incidence[element] {
            let set = scale.sets.set(index as usize);
            let counts = &mut self.counts[index as usize];
            let old = scale.weight(set.len(), *counts);
            counts[usize::from(side != self.at_risk)] += 1;
            let new = scale.weight(set.len(), *counts);
            for &e in set.iter().filter(|_| new != old) {
                if let Some(weight) = &mut self.weights[e as usize] {
                    *weight = *weight - old + new;
                    changed.push(e as usize);
                }
            }
        }
        changed.sort_unstable();
        changed.dedup();
        for e in changed {
            let leaf = self.weights.len() + e;
            (1..=leaf.ilog2()).for_each(|up| self.replay(leaf >> up));
        }
    }
}

impl Strategy for Potential {
    fn name(&self) -> &str {
        "potential"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        if turn.rulebook().game.has_offers() {
            self.catch_up(turn);
            return if turn.side() == Side::P { self.choose(turn) } else { self.offer(turn) };
        }
        while turn.needed() > 0 {
            self.catch_up(turn);
            turn.claim_element(self.best[1].into())?;
        }
        Ok(())
    }
}
