//! The arithmetic of *Checkpointing Avoider's graph almost acyclic* (Clemens, Ehrenmüller, Person and
//! Tran, Electron. J. Combin. 22(1), 2015, P1.60).

use crate::formula::Formula;
use avoider_basics::{Result, bail, ensure};
use num_traits::ToPrimitive;

/// The least bias that Theorem 1.1 speaks of.
pub const THEOREM_1_1_BIAS: &str = "200 n ln n";

/// The exact ceiling of one of the paper's formulas, for `n ≥ 2`.
pub fn ceiling(formula: &str, n: u32) -> Result<u64> {
    Ok(formula.parse::<Formula>()?.ceiling(n.into())?.to_u64().unwrap_or(0))
}

/// Claim 2.1's bound on the number of components of size `k` that Avoider makes, for `n ≥ 2`.
pub fn component_bound(n: u32, k: u32) -> f64 {
    let n = f64::from(n);
    let k = f64::from(k);
    n * libm::pow(k / (10.0 * libm::log(n)), k - 1.0)
}

/// The t of inequality (1): the least with n((t + 1)/(10 ln n))^t < 3, or 0 if K_n has no edge.
pub fn last_stage(n: u32) -> u32 {
    if n < 2 {
        return 0;
    }
    // The left side is least near t = 10 ln n / e, where it is below 1.
    (1..100).find(|t| component_bound(n, t + 1) < 3.0).unwrap_or(1)
}

/// A bias b for Theorem 1.2: 200 n ln n ≤ b ≤ 201 n ln n, and C(n,2) mod (b + 1) ≥ n ln n.
///
/// It is the one that the proof constructs, or else the least that meets the conditions.
pub fn theorem_1_2_bias(n: u32, notes: &mut Vec<String>) -> Result<u64> {
    ensure!(n >= 2, Input, "Theorem 1.2 has no bias for n = {n}: the board has no edges");
    let least = ceiling(THEOREM_1_1_BIAS, n)?;
    let most = ceiling("floor(201 n ln n)", n)?;
    let edges = u64::from(n) * u64::from(n - 1) / 2;
    let needed = ceiling("n ln n", n)?;
    let leaves_enough = |b: u64| edges % (b + 1) >= needed;

    let mut recipe = ceiling("200.5 n ln n", n)?;
    if !leaves_enough(recipe) {
        recipe = recipe.saturating_sub(ceiling("402 ln^2 n", n)?);
    }
    if (least..=most).contains(&recipe) && leaves_enough(recipe) {
        return Ok(recipe);
    }
    // The remainder falls as b grows, and jumps up only where the quotient drops.
    let mut b = least;
    while b <= most && edges >= needed {
        if leaves_enough(b) {
            notes.push(format!(
                "at n = {n} the recipe in the proof of Theorem 1.2 gives {recipe}, which misses \
                 its conditions; {b} is the least bias that meets them"
            ));
            return Ok(b);
        }
        b = edges / (edges / (b + 1));
    }
    bail!(
        Input,
        "Theorem 1.2 has no bias for n = {n}: no b from {least} to {most} (200 to 201 times \
         n ln n) leaves a remainder of at least {needed} (n ln n) when b + 1 divides the {edges} edges"
    )
}

/// Proposition 3.1's bound on the vertices isolated: n − (1 − 1/1000) n²/(2b).
pub fn isolation_bound(n: u32, b: u64) -> f64 {
    // One division of exact integers keeps a bound that is whole from being rounded past it.
    let n = i128::from(n);
    let b = i128::from(b);
    (2000 * b * n - 999 * n * n) as f64 / (2000 * b) as f64
}

/// Whether b is in Proposition 3.1's range, 0.49n ≤ b ≤ 0.59n, up to rounding.
pub fn is_isolation_bias(n: u32, b: u64) -> bool {
    (49 * u64::from(n) / 100..=(59 * u64::from(n)).div_ceil(100)).contains(&b)
}
