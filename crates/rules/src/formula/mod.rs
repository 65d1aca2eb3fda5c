//! Formulas in n, evaluated exactly.
//!
//! A value is a rational number, or an interval of rationals that is narrowed until its ceiling is
//! certain. No floating point is involved.

mod expression;
pub mod interval;
mod parse;

use avoider_basics::names::quoted;
use avoider_basics::{Error, Result};
use expression::Expression;
use interval::{Failure, Interval};
use num_bigint::BigInt;
use num_rational::BigRational;

/// A formula such as `200 n ln n` or `floor(0.59n)`.
#[derive(Clone, Debug)]
pub struct Formula {
    text: String,
    root: Expression,
}

impl std::str::FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Formula> {
        let refuse = |cause| Error::Input(format!("cannot read {}: {cause}", quoted(text)));
        Ok(Formula { text: text.trim().to_owned(), root: parse::parse(text).map_err(refuse)? })
    }
}

impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Formula {
    /// The least integer that is at least the value at `n`.
    pub fn ceiling(&self, n: u64) -> Result<BigInt> {
        let refuse =
            |cause: &str| Error::Input(format!("{} at n = {n} {cause}", quoted(&self.text)));
        for bits in [64, 256, 2048] {
            match self.root.evaluate(n, bits).map(|value| value.ceil()) {
                Ok(value) if value.is_exact() => return Ok(value.low.to_integer()),
                Ok(_) | Err(Failure::TooWide) => {}
                Err(Failure::Undefined(cause)) => return Err(refuse(cause)),
            }
        }
        Err(refuse("is too close to an integer to be rounded for certain; simplify the formula"))
    }
}

/// The value of a formula with no n in it, if that is rational.
pub fn constant(text: &str) -> Option<BigRational> {
    let root = parse::parse(text).ok().filter(|_| !text.contains(['n', 'N']))?;
    root.evaluate(0, 64).ok().filter(Interval::is_exact).map(|value| value.low)
}
