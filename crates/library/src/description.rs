//! The options of a game, as users give them and once they are validated.

use avoider_basics::names::quoted;
use avoider_basics::{Error, Result};
use avoider_families::sets::Fraction;
use avoider_rules::bias::Bias;
use avoider_rules::{Game, Rules, Side};

/// All of a game but its board and family, as text. What is None has its usual value.
///
/// The command line, Python, the page and sweeps all fill this in, and
/// [`Setup::described`](crate::Setup::described) reads it.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Description {
    /// Q or P:Q, each a number or a formula in n such as '200 n ln n' (rounded up); linear; or theorem-1.2 (default: 1:1)
    #[cfg_attr(feature = "clap", arg(long, value_name = "P:Q", allow_hyphen_values = true))]
    pub bias: Option<String>,
    /// strict (take exactly the bias) or monotone (at least the bias) (default: strict)
    #[cfg_attr(feature = "clap", arg(long))]
    pub rules: Option<String>,
    /// Who starts: avoider, enforcer, maker, breaker, dominator or staller (default: the side with bias P)
    #[cfg_attr(feature = "clap", arg(long, value_name = "PLAYER"))]
    pub first: Option<String>,
    /// avoider-enforcer, maker-breaker, avoider-avoider, maker-maker, waiter-client or client-waiter; Client has the bias P (default: avoider-enforcer)
    #[cfg_attr(feature = "clap", arg(long))]
    pub game: Option<String>,
    /// So much of a set, rounded up, counts as all of it: 3/4 or 0.75 (default: 1)
    #[cfg_attr(feature = "clap", arg(long, value_name = "T", allow_hyphen_values = true))]
    pub fraction: Option<String>,
    /// End the game as it stands after so many turns of the side with bias P (default: no limit)
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", allow_hyphen_values = true))]
    pub rounds: Option<String>,
    /// It takes so many sets to decide the game, where only one side's sets count (default: 1)
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", allow_hyphen_values = true))]
    pub sets: Option<String>,
}

/// Who starts. Which side a player of a domination game is depends on the family.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Starter {
    Side(Side),
    Named(&'static str),
}

impl std::str::FromStr for Starter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Starter> {
        let named = ["Dominator", "Staller"]
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(text.trim()));
        named.map_or_else(|| text.parse().map(Starter::Side), |name| Ok(Starter::Named(name)))
    }
}

/// A [`Description`] that has been understood. Its bias may still depend on the board.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Validated {
    pub bias: Option<Bias>,
    pub rules: Rules,
    pub first: Option<Starter>,
    pub game: Option<Game>,
    pub fraction: Fraction,
    pub rounds: Option<u64>,
    pub sets: u32,
}

impl Description {
    /// Whether it leaves everything as usual.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        let Description { bias, rules, first, game, fraction, rounds, sets } = self;
        [bias, rules, first, game, fraction, rounds, sets].iter().all(|option| option.is_none())
    }

    #[doc(hidden)]
    pub fn validated(&self) -> Result<Validated> {
        let rounds = |text: &str| {
            text.trim().parse().map_err(|_| {
                Error::Input(format!("the rounds are a whole number from 0, not {}", quoted(text)))
            })
        };
        let sets = |text: &str| {
            text.trim().parse().ok().filter(|&sets| sets > 0).ok_or_else(|| {
                Error::Input(format!(
                    "the sets needed are a whole number from 1, not {}",
                    quoted(text)
                ))
            })
        };
        Ok(Validated {
            bias: parsed(&self.bias)?,
            rules: parsed(&self.rules)?.unwrap_or_default(),
            first: parsed(&self.first)?,
            game: parsed(&self.game)?,
            fraction: parsed(&self.fraction)?.unwrap_or(Fraction::WHOLE),
            rounds: self.rounds.as_deref().map(rounds).transpose()?,
            sets: self.sets.as_deref().map_or(Ok(1), sets)?,
        })
    }
}

fn parsed<T: std::str::FromStr>(text: &Option<String>) -> Result<Option<T>, T::Err> {
    text.as_deref().map(str::parse).transpose()
}
