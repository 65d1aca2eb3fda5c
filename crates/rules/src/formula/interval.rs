//! Interval arithmetic on rationals. Every result contains the true value.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// The most bits in the numerator or denominator of an exact value.
const MAX_BITS: u64 = 4096;
const TOO_LARGE: Failure = Failure::Undefined("involves a number of over 1,000 digits");

/// Why an operation has no result.
pub enum Failure {
    /// More precision may help.
    TooWide,
    /// It has none at any precision, for this reason.
    Undefined(&'static str),
}

type Outcome = Result<Interval, Failure>;

/// The rationals between two ends, with the ends.
#[derive(Clone)]
pub struct Interval {
    /// The lower end.
    pub low: BigRational,
    high: BigRational,
}

impl Interval {
    /// A single value.
    pub fn exact(value: BigRational) -> Interval {
        Interval { low: value.clone(), high: value }
    }

    /// A single whole number.
    pub fn integer(value: impl Into<BigInt>) -> Interval {
        Interval::exact(BigRational::from_integer(value.into()))
    }

    /// Whether it holds one value.
    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    /// Whether the value is below zero, if that is certain.
    pub fn is_negative(&self) -> Option<bool> {
        (self.low.is_negative() == self.high.is_negative()).then(|| self.low.is_negative())
    }

    /// Keeps the numbers short: inexact ends are rounded outward to multiples of 2^-bits.
    pub fn trim(self, bits: u32) -> Outcome {
        if self.is_exact() {
            let fits = self.low.numer().bits().max(self.low.denom().bits()) <= MAX_BITS;
            return if fits { Ok(self) } else { Err(TOO_LARGE) };
        }
        if [&self.low, &self.high].iter().any(|end| end.to_integer().bits() > MAX_BITS) {
            return Err(TOO_LARGE);
        }
        let scale = BigInt::one() << bits;
        let low = (self.low * &scale).floor() / &scale;
        Ok(Interval { low, high: (self.high * &scale).ceil() / &scale })
    }

    pub(super) fn floor(&self) -> Interval {
        Interval { low: self.low.floor(), high: self.high.floor() }
    }

    pub(super) fn ceil(&self) -> Interval {
        Interval { low: self.low.ceil(), high: self.high.ceil() }
    }

    pub(super) fn negate(&self) -> Interval {
        Interval { low: -&self.high, high: -&self.low }
    }

    /// The sum.
    pub fn add(&self, other: &Interval) -> Interval {
        Interval { low: &self.low + &other.low, high: &self.high + &other.high }
    }

    /// The product.
    pub fn multiply(&self, other: &Interval) -> Interval {
        let x = self;
        let y = other;
        let mut ends = [&x.low * &y.low, &x.low * &y.high, &x.high * &y.low, &x.high * &y.high];
        ends.sort();
        let [low, _, _, high] = ends;
        Interval { low, high }
    }

    pub(super) fn invert(&self) -> Outcome {
        if self.low.is_positive() || self.high.is_negative() {
            return Ok(Interval { low: self.high.recip(), high: self.low.recip() });
        }
        Err(if self.is_exact() { Failure::Undefined("divides by zero") } else { Failure::TooWide })
    }

    pub(super) fn ln(&self, bits: u32) -> Outcome {
        if !self.high.is_positive() {
            return Err(Failure::Undefined("takes a logarithm or root that is not real"));
        }
        if !self.low.is_positive() {
            return Err(Failure::TooWide);
        }
        Ok(Interval { low: ln(&self.low, bits).low, high: ln(&self.high, bits).high })
    }

    pub(super) fn log(&self, base: u32, bits: u32) -> Outcome {
        let base = Interval::integer(base);
        let value = self.ln(bits)?.multiply(&base.ln(bits)?.invert()?);
        let nearest = value.low.round().to_integer().to_i32().ok_or(TOO_LARGE)?;
        let is_power = self.is_exact() && base.low.pow(nearest) == self.low;
        Ok(if is_power { Interval::integer(nearest) } else { value })
    }

    pub(super) fn sqrt(&self, bits: u32) -> Outcome {
        self.power(&Interval::exact(BigRational::new(1.into(), 2.into())), bits)
    }

    /// The power, to about so many bits where it is not rational.
    pub fn power(&self, exponent: &Interval, bits: u32) -> Outcome {
        if exponent.is_exact()
            && let Some(root) = self.exact_root(exponent.low.denom())
        {
            return root.integer_power(exponent.low.numer(), bits);
        }
        let logarithm = self.ln(bits)?.multiply(exponent);
        Ok(Interval { low: exp(&logarithm.low, bits)?.low, high: exp(&logarithm.high, bits)?.high })
    }

    fn exact_root(&self, degree: &BigInt) -> Option<Interval> {
        if degree.is_one() {
            return Some(self.clone());
        }
        let degree = degree.to_u32().filter(|_| self.is_exact() && !self.low.is_negative())?;
        let root = |x: &BigInt| Some(x.nth_root(degree)).filter(|root| root.pow(degree) == *x);
        Some(Interval::exact(BigRational::new(root(self.low.numer())?, root(self.low.denom())?)))
    }

    fn integer_power(&self, exponent: &BigInt, bits: u32) -> Outcome {
        let mut value = Interval::integer(1);
        for bit in (0..exponent.bits()).rev() {
            value = value.multiply(&value);
            if exponent.magnitude().bit(bit) {
                value = value.multiply(self);
            }
            value = value.trim(bits)?;
        }
        if exponent.is_negative() { value.invert() } else { Ok(value) }
    }
}

/// The series below keep this many bits beyond those asked for. Each has under 2^12 terms, each
/// term is off by under 4 units, and a sum is scaled by under 2^14, so the errors stay inside them.
const GUARD: u32 = 32;

fn around(fixed: BigInt, bits: u32) -> Interval {
    let slack = BigInt::one() << GUARD;
    let scale = BigInt::one() << (bits + GUARD);
    let low = BigRational::new(&fixed - &slack, scale.clone());
    Interval { low, high: BigRational::new(fixed + slack, scale) }
}

/// ln x = k ln 2 + ln(x / 2^k), where x / 2^k lies between 1/2 and 2.
fn ln(x: &BigRational, bits: u32) -> Interval {
    if x.is_one() {
        return Interval::integer(0);
    }
    let two = BigRational::from_integer(2.into());
    let k = x.numer().bits() as i32 - x.denom().bits() as i32;
    around(ln_near_one(&(x / two.pow(k)), bits) + ln_near_one(&two, bits) * k, bits)
}

/// 2(z + z³/3 + z⁵/5 + ...) with z = (x − 1)/(x + 1), so |z| ≤ 1/3.
fn ln_near_one(x: &BigRational, bits: u32) -> BigInt {
    let one = BigInt::one() << (bits + GUARD);
    let mut power = (x.numer() - x.denom()) * &one / (x.numer() + x.denom());
    let square = &power * &power / &one;
    let mut sum = BigInt::zero();
    let mut odd = 1;
    while !power.is_zero() {
        sum += &power / odd;
        power = power * &square / &one;
        odd += 2;
    }
    sum * 2
}

/// Taylor's series at x / 2^s, of size at most 1/2, squared s times.
fn exp(x: &BigRational, bits: u32) -> Outcome {
    if x.is_zero() {
        return Ok(Interval::integer(1));
    }
    let halvings = x.to_integer().bits() as u32 + 1;
    if halvings > 13 {
        return Err(TOO_LARGE);
    }
    let one = BigInt::one() << (bits + GUARD);
    let small = x.numer() * &one / (x.denom() << halvings);
    let mut sum = BigInt::zero();
    let mut term = one.clone();
    let mut index = 1;
    while !term.is_zero() {
        sum += &term;
        term = term * &small / &one / index;
        index += 1;
    }
    around(sum, bits).integer_power(&(BigInt::one() << halvings), bits)
}
