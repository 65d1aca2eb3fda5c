//! Complete boards by name: `K7`, and ranges such as `K4..K8`.

use crate::names::{grouped, quoted};
use crate::{Result, bail, ensure};
use std::ops::RangeInclusive;

/// The most vertices that a board may have.
pub const MAX_VERTICES: u32 = 1_000_000_000;

/// The number of edges of the complete graph on `n` vertices.
pub fn pairs(n: u32) -> u64 {
    u64::from(n) * u64::from(n.saturating_sub(1)) / 2
}

/// The n of `K7`, `k7`, `K_7` or `K_{7}`.
pub fn complete(name: &str) -> Result<u32> {
    let digits = name.trim().strip_prefix(['K', 'k']).unwrap_or_default();
    let digits = digits.trim_matches(['_', '{', '}']).replace('_', "");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        bail!(Input, "{} is not a board; write K and a number of vertices, as in K7", quoted(name));
    }
    match digits.parse() {
        Ok(n) if n <= MAX_VERTICES => Ok(n),
        _ => bail!(Limit, "a board has at most {} vertices", grouped(MAX_VERTICES.into())),
    }
}

/// The sizes that `K7`, `K4..K8` or `K4..8` names, both ends included.
pub fn complete_range(name: &str) -> Result<RangeInclusive<u32>> {
    let Some((from, to)) = name.split_once("..") else {
        return complete(name).map(|n| n..=n);
    };
    let to = format!("K{}", to.trim().trim_start_matches(['=', 'K', 'k']));
    let (from, to) = (complete(from)?, complete(&to)?);
    ensure!(from <= to, Input, "the range {} is empty; put the smaller board first", quoted(name));
    Ok(from..=to)
}
