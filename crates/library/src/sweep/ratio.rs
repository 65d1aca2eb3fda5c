//! The C of a bias b = Cn.

use super::row::Row;

/// The texts of p and q in a bias.
pub fn parts(bias: &str) -> [&str; 2] {
    let inner = bias.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (p, q) = inner.and_then(|inner| inner.split_once(':')).or(bias.split_once(':')).unzip();
    [p.unwrap_or("1").trim(), q.unwrap_or(bias).trim()]
}

/// The C of a formula that is written as Cn, such as `0.59n` or `n`.
pub fn multiple_of_n(formula: &str) -> Option<f64> {
    let factor = formula.trim().strip_suffix('n')?.trim_end_matches([' ', '*']);
    let is_decimal = factor.chars().all(|c| c.is_ascii_digit() || c == '.');
    if factor.is_empty() { Some(1.0) } else { factor.parse().ok().filter(|_| is_decimal) }
}

/// C as it was given, so that rounding b up does not make it differ from board to board. For a bias
/// of any other form it is b/n. Either way b = ⌈Cn⌉.
pub fn ratio(row: &Row) -> f64 {
    multiple_of_n(parts(&row.bias)[1]).unwrap_or(row.q as f64 / f64::from(row.n.max(1)))
}

/// C in at most seven significant digits.
pub fn shown(c: f64) -> String {
    format!("{c:.6e}").parse().unwrap_or(c).to_string()
}
