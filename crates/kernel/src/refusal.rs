//! Why a file was not accepted.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It does not show what it says.
    Wrong(String),
    /// It is not text, or not a file of ours.
    Unreadable(String),
    /// It may be right, but is too large to check.
    TooLarge(String),
    OutOfMemory,
    /// The host said to stop.
    Stopped,
}

pub type Checked<T = ()> = Result<T, Refusal>;

impl<Cause: AsRef<str>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Refusal {
        Refusal::Wrong(cause.as_ref().into())
    }
}

impl Refusal {
    /// The same, with the place of a wrong step in front.
    pub fn at(self, place: impl std::fmt::Display) -> Refusal {
        match self {
            Refusal::Wrong(cause) => Refusal::Wrong(format!("{place}: {cause}")),
            other => other,
        }
    }

    pub fn on_line(self, number: u64) -> Refusal {
        self.at(format_args!("line {number}"))
    }

    pub fn too_many_sets() -> Refusal {
        Refusal::TooLarge("the losing sets are too many to list".into())
    }
}

/// Refuses the file unless a condition holds.
pub fn require(holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(cause.into()) }
}

/// The start of some text from the file, safe to print.
pub fn quoted(text: &str) -> String {
    format!("`{}`", String::from_iter(text.chars().take(60)).escape_debug())
}
