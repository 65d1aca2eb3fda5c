//! Conditions that pick some of a sweep's rows, such as `avoider=forest` or `n>=1000`.
//!
//! They are on settings alone. One on results would pick the games that an average or a
//! tournament table then reports on.

use super::ratio::{multiple_of_n, ratio};
use super::row::Row;
use crate::{Error, Result, Side};
use avoider_basics::names::{normalize, printable, quoted};
use avoider_basics::{bail, ensure, words};
use avoider_families::Family;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

words! {
    /// What a condition is on.
    Setting, "setting" {
        /// Avoider's strategy.
        Avoider = "avoider" | "maker" | "client",
        /// Enforcer's strategy.
        Enforcer = "enforcer" | "breaker" | "waiter",
        /// The family.
        Family = "family",
        /// Strict or monotone.
        Rules = "rules",
        /// Who starts.
        First = "first",
        /// The board's name.
        Board = "board",
        /// The bias as it was given.
        Bias = "bias",
        /// The seed.
        Seed = "seed",
        /// The number of vertices.
        N = "n",
        /// Avoider's bias at this n.
        P = "p",
        /// Enforcer's.
        B = "b" | "q",
        /// The C of b = Cn.
        C = "b/n" | "q/n" | "c",
    }
}

/// Each sign, with the outcomes of a comparison that it accepts. None begins a later one.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A refusal lists at most so many of the values that there are.
const VALUES_SHOWN: usize = 30;
/// A name has at most so many pieces between commas, as `non-planarity:k=6,split=0.2` has two.
const MOST_PIECES: usize = 8;

impl Setting {
    fn is_number(self) -> bool {
        matches!(self, Setting::Seed | Setting::N | Setting::P | Setting::B | Setting::C)
    }

    fn of(self, row: &Row) -> Option<String> {
        match self {
            Setting::Avoider => row.avoider.clone(),
            Setting::Enforcer => row.enforcer.clone(),
            Setting::Family => row.family.clone(),
            Setting::Rules => Some(row.rules.to_string()),
            Setting::First => Some(row.first.to_string()),
            Setting::Board => Some(row.board.clone().unwrap_or_else(|| format!("K{}", row.n))),
            Setting::Bias => Some(row.bias.clone()),
            Setting::Seed => row.seed.map(|seed| seed.to_string()),
            Setting::N => Some(row.n.to_string()),
            Setting::P => Some(row.p.to_string()),
            Setting::B => Some(row.q.to_string()),
            Setting::C => Some(ratio(row).to_string()),
        }
    }

    /// One spelling for all the ways to type a value, such as `n` and `1.0n`.
    fn spelling(self, value: &str) -> String {
        let usual = match self {
            Setting::Family => value.parse::<Family>().ok().map(|family| family.to_string()),
            Setting::First => value.parse::<Side>().ok().map(|side| side.to_string()),
            Setting::Bias => multiple_of_n(value).map(|c| format!("{c}n")),
            // A seed may have more digits than a float holds.
            Setting::Seed => None,
            _ if self.is_number() => value.parse::<f64>().ok().map(|number| number.to_string()),
            _ => None,
        };
        usual.unwrap_or_else(|| normalize(value))
    }
}

/// A setting, a sign, and a list of values or a bound.
#[derive(Clone, Debug)]
pub struct Condition {
    setting: Setting,
    sign: &'static str,
    accepted: &'static [Ordering],
    values: String,
    /// The number after a sign of order.
    bound: Option<f64>,
}

impl std::str::FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Condition> {
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).unwrap_or(text.len()));
        let parts = SIGNS.into_iter().find_map(|(sign, accepted)| {
            Some((sign, accepted, printable(rest.strip_prefix(sign)?.trim())))
        });
        let Some((sign, accepted, values)) = parts.filter(|(_, _, values)| !values.is_empty())
        else {
            bail!(
                Input,
                "{} is not a condition; write one like avoider=forest, enforcer!=random,sweep or n>=1000",
                quoted(text)
            )
        };
        let setting: Setting = name.parse()?;
        let bound = values.parse().ok().filter(|bound: &f64| bound.is_finite());
        let is_order = sign.starts_with(['<', '>']);
        ensure!(
            !is_order || setting.is_number(),
            Input,
            "`{setting}` takes = or !=; only n, p, b, b/n and seed take {sign}"
        );
        ensure!(
            !is_order || bound.is_some(),
            Input,
            "{sign} takes one number, not {}",
            quoted(&values)
        );
        Ok(Condition { setting, sign, accepted, values, bound: bound.filter(|_| is_order) })
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.setting, self.sign, self.values)
    }
}

impl Condition {
    /// The test of a row of this sweep. A value that none of its rows has is refused as a slip.
    pub fn test(&self, rows: impl Iterator<Item = Row>) -> Result<impl Fn(&Row) -> bool> {
        let setting = self.setting;
        // Every row may have a number of its own, so only those that are asked for or shown are kept.
        let asked =
            BTreeSet::from_iter(self.values.split(',').map(|value| setting.spelling(value.trim())));
        let mut values = BTreeSet::new();
        for value in rows.filter_map(|row| setting.of(&row)) {
            if !setting.is_number()
                || values.len() <= VALUES_SHOWN
                || asked.contains(&setting.spelling(&value))
            {
                values.insert(value);
            }
        }
        ensure!(!values.is_empty(), Input, "the rows of this sweep have no `{setting}`");
        let listed = if self.bound.is_some() { BTreeSet::new() } else { self.listed(&values)? };
        let meets = move |value: String| match self.bound {
            Some(bound) => value.parse().is_ok_and(|value: f64| {
                value.partial_cmp(&bound).is_some_and(|order| self.accepted.contains(&order))
            }),
            None => listed.contains(&value) == self.accepted.contains(&Equal),
        };
        Ok(move |row: &Row| setting.of(row).is_some_and(&meets))
    }

    /// Those of `values` that the list names. A comma also stands inside a name, as in K2,3, so the
    /// longest name that fits is read first.
    fn listed(&self, values: &BTreeSet<String>) -> Result<BTreeSet<String>> {
        let spelt =
            Vec::from_iter(values.iter().map(|value| (self.setting.spelling(value), value)));
        let named = |name: &str| {
            let name = name.trim();
            // Names of the user's own may differ in no more than their case.
            if values.contains(name) && self.setting != Setting::Bias {
                return vec![name.to_owned()];
            }
            let name = self.setting.spelling(name);
            let alike = spelt.iter().filter(|(spelling, _)| *spelling == name);
            alike.map(|&(_, value)| value.clone()).collect()
        };
        let pieces = Vec::from_iter(self.values.split(','));
        let mut rest = &pieces[..];
        let mut listed = BTreeSet::new();
        while !rest.is_empty() {
            let (length, found) = (1..=rest.len().min(MOST_PIECES))
                .rev()
                .map(|length| (length, named(&rest[..length].join(","))))
                .find(|(_, found)| !found.is_empty())
                .ok_or_else(|| self.absent(rest[0].trim(), values))?;
            listed.extend(found);
            rest = &rest[length..];
        }
        Ok(listed)
    }

    fn absent(&self, name: &str, values: &BTreeSet<String>) -> Error {
        let more = (values.len() > VALUES_SHOWN).then_some("...");
        let shown = values.iter().take(VALUES_SHOWN).map(String::as_str).chain(more);
        Error::Input(format!(
            "no row has the {} {}; the rows have {}",
            self.setting,
            quoted(name),
            Vec::from_iter(shown).join(", ")
        ))
    }
}
