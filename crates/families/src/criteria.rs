//! Sufficient conditions for a win, each a sum over the losing sets that has to stay below a bound.
//!
//! A sum is first compared in floating point, by its logarithm. Within a millionth of the bound it
//! is compared again in exact or interval arithmetic, so rounding never turns a tie into a win.

use crate::sets::{Fraction, Sizes};
use avoider_basics::words;
use avoider_rules::formula::interval::Interval;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use serde::Serialize;

/// Far above the rounding error of a logarithm of a sum.
const CLOSE: f64 = 1e-6;
/// The precision of the second comparison. Only a true tie should be closer than this.
const BITS: u32 = 1024;

/// The name of a criterion.
pub const LU: &str = "lu";

/// The name of a criterion.
pub const HEFETZ_KRIVELEVICH_SZABO: &str = "hefetz-krivelevich-szabo";

/// The name of a criterion.
pub const BEDNARSKA_BZDEGA: &str = "bednarska-bzdega";

/// The name of a criterion.
pub const ERDOS_SELFRIDGE_BECK: &str = "erdos-selfridge-beck";

/// The name of a criterion.
pub const ERDOS_SELFRIDGE_DRAW: &str = "erdos-selfridge-draw";
/// The name of a criterion.
pub const RANDOM_CLIENT: &str = "random-client";
/// The name of a criterion.
pub const HEAVIEST_PAIR: &str = "heaviest-pair";

words! {
    /// What a criterion says about a game.
    #[non_exhaustive]
    Finding, "finding" {
        /// The sum is below the bound, which proves a win.
        Decides = "decides",
        /// The sum is not below the bound, or too close to it to tell. Nothing follows.
        Inconclusive = "inconclusive",
        /// The game is not one that the criterion speaks of.
        DoesNotApply = "does not apply",
    }
}

/// One criterion, worked out for one game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Criterion {
    /// `lu`, `hefetz-krivelevich-szabo`, `bednarska-bzdega`, `erdos-selfridge-beck`,
    /// `erdos-selfridge-draw`, `random-client` or `heaviest-pair`.
    pub name: &'static str,
    /// The sum, rounded; None if that is not defined or is beyond floating point.
    pub sum: Option<f64>,
    /// Its logarithm to base 10; None if there are no sets.
    pub log10_sum: Option<f64>,
    /// What the sum has to stay below.
    pub bound: f64,
    /// What follows.
    pub finding: Finding,
    /// The winner, if that follows.
    pub winner: Option<Winner>,
    /// The hypothesis that fails, or how the sum compares.
    pub reason: String,
    /// The natural logarithm of the base of the weights.
    #[serde(skip)]
    #[doc(hidden)]
    pub ln_base: f64,
}

/// A product of rational powers of positive rationals, held with its logarithm.
#[derive(Clone)]
struct Power {
    factors: Vec<[BigRational; 2]>,
    ln: f64,
}

fn ratio(above: impl Into<BigInt>, below: impl Into<BigInt>) -> BigRational {
    BigRational::new(above.into(), below.into())
}

fn ln(number: &BigUint) -> f64 {
    let shift = number.bits().saturating_sub(64);
    libm::log((number >> shift).to_f64().unwrap_or(f64::NAN))
        + shift as f64 * std::f64::consts::LN_2
}

impl Power {
    fn new(factors: Vec<[BigRational; 2]>) -> Power {
        let float = |x: &BigRational| x.to_f64().unwrap_or(f64::NAN);
        // A base may be within 2^-64 of 1, and its exponent as large.
        let term = |[base, exponent]: &[BigRational; 2]| {
            libm::log1p(float(&(base - BigInt::from(1)))) * float(exponent)
        };
        Power { ln: factors.iter().map(term).sum(), factors }
    }

    fn raised(&self, exponent: i128) -> Option<Interval> {
        self.factors.iter().try_fold(Interval::integer(1), |product, [base, own]| {
            let exponent = Interval::exact(own * BigInt::from(exponent));
            Some(product.multiply(&Interval::exact(base.clone()).power(&exponent, BITS).ok()?))
        })
    }
}

/// The condition Σ base^(−|F|) < base^(−slack), with both sides shown times base^shift.
struct Condition<'a> {
    name: &'static str,
    base: Power,
    slack: u64,
    shift: u64,
    /// Whether each hypothesis holds, and what to say if not.
    hypotheses: &'a [(bool, &'a str)],
}

impl Condition<'_> {
    /// Whether the sum is below the bound; None if it is too close to tell.
    fn exactly(&self, sizes: &Sizes) -> Option<bool> {
        let mut excess = Interval::integer(-1);
        for (&size, count) in sizes {
            let weight = self.base.raised(i128::from(self.slack) - size as i128)?;
            excess = excess.add(&weight.multiply(&Interval::integer(count.clone())));
        }
        excess.is_negative()
    }

    fn evaluate(&self, sizes: &Sizes, winner: Winner) -> Criterion {
        let terms: Vec<f64> =
            sizes.iter().map(|(&size, count)| ln(count) - size as f64 * self.base.ln).collect();
        let largest = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let ln_sum = largest + libm::log(terms.iter().map(|term| libm::exp(term - largest)).sum());
        let excess = ln_sum + self.slack as f64 * self.base.ln;
        let failed = self.hypotheses.iter().find(|(holds, _)| !holds);
        let below = if failed.is_some() || excess.abs() > CLOSE {
            Some(excess < 0.0)
        } else {
            self.exactly(sizes)
        };
        let (finding, reason) = match (failed, below) {
            (Some((_, reason)), _) => (Finding::DoesNotApply, *reason),
            (_, Some(true)) => (Finding::Decides, "the sum is below the bound"),
            (_, Some(false)) => (Finding::Inconclusive, "the sum is not below the bound"),
            (_, None) => {
                (Finding::Inconclusive, "the sum equals the bound, or is too close to it to tell")
            }
        };
        let shown = ln_sum + self.shift as f64 * self.base.ln;
        // Twelve digits are sure, and show a tie as a tie.
        let rounded = |ln: f64| format!("{:.11e}", libm::exp(ln)).parse().unwrap_or(f64::INFINITY);
        Criterion {
            name: self.name,
            sum: Some(rounded(shown)).filter(|sum| sum.is_normal() || sizes.is_empty()),
            log10_sum: Some(shown / std::f64::consts::LN_10).filter(|log| log.is_finite()),
            bound: rounded((self.shift as f64 - self.slack as f64) * self.base.ln),
            finding,
            winner: (finding == Finding::Decides).then_some(winner),
            reason: reason.into(),
            ln_base: self.base.ln,
        }
    }
}

/// The criteria that go with this kind of game, for a board of `elements` and sets of these sizes.
/// Each shows that no set need be completed, so it holds under any limit on the rounds.
pub fn evaluate(
    sizes: &Sizes,
    elements: u64,
    rulebook: Rulebook,
    fraction: Fraction,
) -> Vec<Criterion> {
    let sizes = &sizes
        .iter()
        .filter(|(_, count)| !count.is_zero())
        .map(|(&size, count)| (size, count.clone()))
        .collect::<Sizes>();
    let [p, q] = rulebook.bias;
    let (above, below) = fraction.parts();
    let one = || ratio(1, 1);
    let misere = (rulebook.game == Game::AvoiderEnforcer, "it is for Avoider-Enforcer games");
    let whole = (fraction == Fraction::WHOLE, "it is for whole sets, not a fraction");
    let strict = (rulebook.rules == Rules::Strict, "it needs strict rules");
    let enforcer_last = (
        Rulebook { rounds: None, ..rulebook }.last_mover(elements) != Some(Side::Avoider),
        "it needs Enforcer to move last",
    );

    let shares = [above, below - above].into_iter().filter(|&share| share > 0);
    let lu = Condition {
        name: LU,
        base: Power::new(
            shares.map(|share| [ratio(2 * u64::from(share), below), ratio(share, below)]).collect(),
        ),
        slack: 0,
        shift: 0,
        hypotheses: &[
            misere,
            strict,
            (rulebook.bias == [1, 1], "it needs the bias 1:1"),
            (above > below / 2, "it needs a fraction above 1/2"),
            enforcer_last,
        ],
    };
    let hefetz = Condition {
        name: HEFETZ_KRIVELEVICH_SZABO,
        base: Power::new(vec![[one() + ratio(1, p), one()]]),
        slack: if strict.0 && enforcer_last.0 { 0 } else { p },
        shift: 0,
        hypotheses: &[misere, whole],
    };
    let rank = sizes.keys().next_back().map_or(1, |&rank| rank.max(1));
    let bednarska = Condition {
        name: BEDNARSKA_BZDEGA,
        base: Power::new(vec![[one() + ratio(q, BigInt::from(p) * rank), one()]]),
        slack: p,
        shift: p,
        hypotheses: &[misere, whole],
    };
    let beck = Condition {
        name: ERDOS_SELFRIDGE_BECK,
        base: Power::new(vec![[one() + ratio(q, 1), ratio(1, p)]]),
        slack: if rulebook.first == Side::Enforcer { 0 } else { p },
        shift: 0,
        hypotheses: &[
            (rulebook.game == Game::MakerBreaker, "it is for Maker-Breaker games"),
            strict,
            whole,
        ],
    };
    // Each side can block the other if the one with the smaller bias can, moving second.
    let draw = Condition {
        name: ERDOS_SELFRIDGE_DRAW,
        base: Power::new(vec![[one() + ratio(p.min(q), 1), ratio(1, p.max(q))]]),
        slack: p.max(q),
        shift: 0,
        hypotheses: &[strict, whole],
    };
    // A random choice keeps j elements of an offer with a chance of at most (p/(p + q))^j.
    let random_client = Condition {
        name: RANDOM_CLIENT,
        base: Power::new(vec![[one() + ratio(q, p), one()]]),
        slack: 0,
        shift: 0,
        hypotheses: &[whole],
    };
    let heaviest_pair = Condition {
        name: HEAVIEST_PAIR,
        base: Power::new(vec![[ratio(2, 1), one()]]),
        slack: 1,
        shift: 0,
        hypotheses: &[(p == 1, "it needs p = 1"), whole],
    };
    let conditions = match rulebook.game {
        Game::AvoiderEnforcer | Game::MakerBreaker | Game::AvoiderAvoider => vec![
            (lu, Winner::Avoider),
            (hefetz, Winner::Avoider),
            (bednarska, Winner::Avoider),
            (beck, Winner::Breaker),
        ],
        Game::MakerMaker => vec![(draw, Winner::Draw)],
        Game::WaiterClient => vec![(random_client, Winner::Client)],
        Game::ClientWaiter => vec![(heaviest_pair, Winner::Waiter)],
    };
    conditions.iter().map(|(condition, winner)| condition.evaluate(sizes, *winner)).collect()
}
