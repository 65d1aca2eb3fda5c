//! What a join costs, by the sizes of the two components. Each cost grows with either size.

/// A way to rank joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// s + t, the size of the new component.
    Sum,
    /// st(s + t), a third of what the sum of the cubes of the sizes gains.
    Cubes,
}

impl Cost {
    #[inline]
    pub fn of(self, s: u32, t: u32) -> u128 {
        let sum = u128::from(s) + u128::from(t);
        match self {
            Cost::Sum => sum,
            Cost::Cubes => u128::from(u64::from(s) * u64::from(t)) * sum,
        }
    }

    /// The largest size that a component of size `s` can join for at most `cost`, or 0.
    #[inline]
    pub fn partner(self, s: u32, cost: u128) -> u32 {
        let s = u128::from(s);
        let t = match self {
            Cost::Sum => cost.saturating_sub(s),
            // t(s + t) ≤ c means (2t + s)² ≤ 4c + s².
            Cost::Cubes => ((4 * (cost / s) + s * s).isqrt() - s) / 2,
        };
        t.min(u128::from(u32::MAX - 1)) as u32
    }

    /// Whether every join of a component of size `giant` costs more than any between two others,
    /// whose sizes are at most `runner_up`.
    #[inline]
    pub fn sets_apart(self, giant: u32, runner_up: u32) -> bool {
        self.of(giant, 1) > self.of(runner_up, runner_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn the_partner_is_the_largest_size_that_the_cost_allows() {
        let mut rng = Rng::new(1);
        for cost in [Cost::Sum, Cost::Cubes].repeat(2000) {
            let most = 1 << (1 + rng.below(31));
            let [s, t] = [0; 2].map(|_| 1 + rng.below(most) as u32);
            assert_eq!(cost.partner(s, cost.of(s, t)), t);
            assert_eq!(cost.partner(s, cost.of(s, t) - 1), t - 1);
        }
    }
}
