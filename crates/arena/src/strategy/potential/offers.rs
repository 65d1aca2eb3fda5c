//! The potential strategies of Waiter and Client. `docs/strategies.md` has the arguments.

use super::Potential;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::Aim;
use rustc_hash::FxHashMap;

impl Potential {
    fn set_weight(&self, index: u32) -> u128 {
        self.scale.weight(self.scale.sets.set(index as usize).len(), self.counts[index as usize])
    }

    /// The free elements, heaviest first.
    fn by_weight(&self) -> Vec<(u128, u32)> {
        let mut elements = Vec::from_iter(
            (0..).zip(&self.weights).filter_map(|(e, weight)| Some(((*weight)?, e))),
        );
        elements.sort_by_key(|&(weight, _)| std::cmp::Reverse(weight));
        elements
    }

    /// Waiter offers the heaviest elements. In Client-Waiter at p = 1 he offers the heaviest pair.
    pub(super) fn offer(&self, turn: &mut Turn) -> Result<()> {
        let elements = self.by_weight();
        let rulebook = turn.rulebook();
        let offer = match elements[..] {
            [_, _, ..] if rulebook.game.aim() == Aim::Complete && rulebook.bias[0] == 1 => {
                self.heaviest_pair(&elements).into()
            }
            _ => Vec::from_iter(elements.iter().take(turn.allowed() as usize).map(|&(_, e)| e)),
        };
        offer.into_iter().try_for_each(|e| turn.claim_element(e.into()))
    }

    /// The pair with the largest sum of the weights of x, of y, and of the sets with both. Each is then
    /// Breaker's best answer to the other.
    fn heaviest_pair(&self, elements: &[(u128, u32)]) -> [u32; 2] {
        let mut best = (elements[0].0 + elements[1].0, [elements[0].1, elements[1].1]);
        // With x the heavier of the two, the sum is at most three times its weight.
        for &(weight, x) in elements {
            if 3 * weight <= best.0 {
                break;
            }
            let mut shared = FxHashMap::<u32, u128>::default();
            for &index in &self.scale.incidence[x as usize] {
                let others = self.scale.sets.set(index as usize).iter().filter(|&&y| y != x);
                others.for_each(|&y| *shared.entry(y).or_default() += self.set_weight(index));
            }
            let sums = shared
                .into_iter()
                .filter_map(|(y, both)| Some((weight + self.weights[y as usize]? + both, [x, y])));
            best = sums.fold(best, std::cmp::max);
        }
        best.1
    }

    /// Client keeps one element at a time: the one after which a random choice of the rest would leave
    /// the least expected weight, or the most if he wants a set.
    pub(super) fn choose(&self, turn: &mut Turn) -> Result<()> {
        let mut offer = turn.offered();
        // For each set: how many of its elements are still on offer.
        let mut undecided = std::collections::BTreeMap::<u32, u64>::new();
        offer
            .iter()
            .flat_map(|&e| &self.scale.incidence[e as usize])
            .for_each(|&index| *undecided.entry(index).or_default() += 1);
        let offered = undecided.clone();
        let sign = if turn.rulebook().game.aim() == Aim::Complete { -1.0 } else { 1.0 };
        while turn.needed() > 0 {
            let [keeps, size] = [turn.needed() - 1, offer.len() as u64 - 1];
            let chance = |count: u64| {
                (0..count)
                    .map(|at| {
                        keeps.saturating_sub(at) as f64 / size.saturating_sub(at).max(1) as f64
                    })
                    .product::<f64>()
            };
            let gain = |index: &u32| {
                let if_all_kept = self.set_weight(*index) as f64
                    * libm::exp(offered[index] as f64 * self.scale.ln_base);
                if_all_kept * (chance(undecided[index] - 1) - chance(undecided[index]))
            };
            let cost = |at: usize| {
                sign * self.scale.incidence[offer[at] as usize].iter().map(gain).sum::<f64>()
            };
            let costs = (0..offer.len()).map(|at| (cost(at), at));
            let (_, at) =
                costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the offer has enough elements");
            let kept = offer.remove(at);
            self.scale.incidence[kept as usize]
                .iter()
                .for_each(|index| *undecided.entry(*index).or_default() -= 1);
            turn.claim_element(kept)?;
        }
        Ok(())
    }
}
