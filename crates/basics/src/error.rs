//! The one error type. Its kinds are the command line's exit statuses.

use std::path::Path;

/// Why a call gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move, record, proof or witness is wrong.
    #[error("{0}")]
    Check(String),
    /// An option or a file cannot be used.
    #[error("{0}")]
    Input(String),
    /// A limit of size, memory or time was reached.
    #[error("{0}")]
    Limit(String),
}

/// A result with this project's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// 1 for a failed check, 2 for bad input, 3 for a limit.
    pub fn exit_status(&self) -> u8 {
        match self {
            Error::Check(_) => 1,
            Error::Input(_) => 2,
            Error::Limit(_) => 3,
        }
    }

    #[doc(hidden)]
    pub fn file(path: &Path, cause: impl std::fmt::Display) -> Self {
        Error::Input(format!("{}: {cause}", path.display()))
    }

    /// The same error, with its place in front.
    #[doc(hidden)]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Error::Check(cause) => Error::Check(format!("{place}: {cause}")),
            Error::Input(cause) => Error::Input(format!("{place}: {cause}")),
            Error::Limit(cause) => Error::Limit(format!("{place}: {cause}")),
        }
    }
}

/// Returns an error of the named kind, with a formatted message.
#[macro_export]
macro_rules! bail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::$kind(format!($($message)+)))
    };
}

/// Returns an error of the named kind unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            $crate::bail!($kind, $($message)+);
        }
    };
}
