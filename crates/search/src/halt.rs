//! The reasons for which a search stops before it has an answer.

use avoider_basics::Error;

/// Why a search was left unfinished. Nothing is stored on the way out.
pub enum Halt {
    /// The job has to stop.
    Limit(Box<Error>),
    /// It has had the positions that it was allowed.
    Budget,
    /// Another thread is searching the position, and the caller has asked to put it off then.
    Busy,
    /// Another thread has the answer at the root.
    Finished,
    /// Another thread has solved a position on this thread's line.
    Solved {
        /// Its place on the line.
        depth: usize,
    },
}

impl From<Error> for Halt {
    #[cold]
    fn from(limit: Error) -> Halt {
        Halt::Limit(Box::new(limit))
    }
}

/// The result of a search that may halt.
pub type Answer<T = bool> = Result<T, Halt>;
