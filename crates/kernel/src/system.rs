//! Lists of sets in increasing order, none of which includes another.

use crate::host::Host;
use crate::mask::Mask;
use crate::refusal::Checked;

/// Whether one of the sets lies within these elements.
pub fn any_within<M: Mask>(sets: &[M], elements: M) -> bool {
    // Testing a few at a time, with no branch between them, is several times faster.
    sets.chunks(16).any(|some| some.iter().filter(|set| set.is_within(elements)).count() > 0)
}

/// The minimal ones among any sets.
pub fn minimal<M: Mask>(mut sets: Vec<M>, host: &dyn Host) -> Checked<Vec<M>> {
    sets.sort_unstable_by_key(|&set| (set.size(), set));
    sets.dedup();
    let mut kept: Vec<M> = Vec::new();
    for same_size in sets.chunk_by(|a, b| a.size() == b.size()) {
        let smaller = kept.len();
        for &set in same_size {
            if smaller >= 1000 {
                host.go_on()?;
            }
            if !any_within(&kept[..smaller], set) {
                kept.push(set);
            }
        }
    }
    kept.sort_unstable();
    Ok(kept)
}

/// What is left once the sets' owner has taken an element.
pub fn taken<M: Mask>(sets: &[M], element: u8) -> Vec<M> {
    let mut left = Vec::with_capacity(sets.len());
    left.extend(sets.iter().filter(|set| set.has(element)).map(|&set| set ^ M::of(element)));
    let shrunk = left.len();
    for &set in sets.iter().filter(|set| !set.has(element)) {
        if !any_within(&left[..shrunk], set) {
            left.push(set);
        }
    }
    left.sort();
    left
}

pub fn such_that<M: Mask>(sets: &[M], test: impl Fn(M) -> bool) -> Vec<M> {
    let mut kept = Vec::with_capacity(sets.len());
    kept.extend(sets.iter().filter(|&&set| test(set)));
    kept
}

/// What is left once his opponent has taken an element.
pub fn blocked<M: Mask>(sets: &[M], element: u8) -> Vec<M> {
    such_that(sets, |set| !set.has(element))
}

pub fn union<M: Mask>(sets: &[M]) -> M {
    sets.iter().fold(M::NONE, |all, &set| all | set)
}

/// The elements of the sets of this size.
pub fn in_sets_of<M: Mask>(sets: &[M], size: u32) -> M {
    sets.iter().filter(|set| set.size() == size).fold(M::NONE, |all, &set| all | set)
}

/// Whether every set with `light` also has `heavy`.
pub fn is_always_with<M: Mask>(sets: &[M], light: u8, heavy: u8) -> bool {
    sets.iter().all(|set| !set.has(light) || set.has(heavy))
}

/// Whether the sum of base^(−size) over these sizes is surely below base^(−slack).
pub fn is_light(sizes: impl Iterator<Item = u32>, base: f64, slack: u32) -> bool {
    /// Far above the rounding error of the sum.
    const MARGIN: f64 = 1e-8;
    sizes.map(|size| base.powi(slack as i32 - size as i32)).sum::<f64>() < 1.0 - MARGIN
}

/// Beck's base for a Maker with bias p against a Breaker with bias q.
pub fn becks_base(p: u32, q: u32) -> f64 {
    (1.0 + f64::from(q)).powf(1.0 / f64::from(p))
}

/// The base of Hefetz, Krivelevich and Szabó for an Avoider with bias p.
pub fn avoiders_base(p: u32) -> f64 {
    1.0 + 1.0 / f64::from(p)
}
