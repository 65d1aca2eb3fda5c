//! Names as people type them, and numbers as people read them.

use crate::Error;

/// Lower case, with hyphens between words.
pub fn normalize(name: &str) -> String {
    let words = name.split(|c: char| c == '_' || c == '-' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// The known name that a slip of the fingers could have made into this one.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: String = normalize(name).chars().take(40).collect();
    let distance = |known: &str| strsim::damerau_levenshtein(&typed, &normalize(known));
    let is_part = |known: &str| {
        let known = normalize(known);
        typed.len() > 2 && known.len() > 2 && (known.contains(&typed) || typed.contains(&known))
    };
    let is_near =
        |known: &&str| 3 * distance(known) <= typed.len().max(known.len()) || is_part(known);
    known.iter().copied().filter(is_near).min_by_key(|known| distance(known))
}

/// Whether a name is a known one with one letter wrong, or two in a long name. A short name has no such slips.
pub fn is_slip(name: &str, known: &str) -> bool {
    let typed: String = normalize(name).chars().take(40).collect();
    let most = usize::from(known.len() >= 4) + usize::from(known.len() >= 14);
    typed.len().abs_diff(known.len()) <= 1
        && strsim::damerau_levenshtein(&typed, &normalize(known)) <= most
}

/// The refusal for a name that is not among `known`, with the nearest that is, or else all of them.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known = Vec::from_iter(known);
    let help = match nearest(name, &known) {
        Some(nearest) => format!("the nearest is `{nearest}`"),
        None => format!("choose from {}", known.join(", ")),
    };
    Error::Input(format!("unknown {what} {}; {help}", quoted(name)))
}

/// Users' text for a message: in backquotes, cut short, with control characters escaped.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(60).collect();
    let dots = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{dots}`", printable(&shown))
}

/// The text with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let show = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1 edge`, `2,000 edges`.
pub fn counted(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{} vertices", grouped(number)),
        _ => format!("{} {noun}s", grouped(number)),
    }
}

/// Declares an enum whose variants are words in options and in JSON.
#[macro_export]
macro_rules! words {
    ($(#[$meta:meta])* $name:ident, $what:literal {
        $($(#[$doc:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// All of them.
            pub const ALL: &[$name] = &[$(Self::$variant),+];

            /// The word for it in options and in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match $crate::names::normalize(text).as_str() {
                    $($word $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err($crate::names::unknown($what, text, [$($word),+])),
                }
            }
        }
    };
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_are_grouped_in_threes() {
        let shown = [0, 999, 1000, 123456, 2763102112].map(super::grouped);
        assert_eq!(shown, ["0", "999", "1,000", "123,456", "2,763,102,112"]);
    }
}
