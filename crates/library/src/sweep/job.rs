//! What a sweep does with each game.

use avoider_basics::words;

words! {
    /// What a sweep does in each cell of its grid.
    #[non_exhaustive]
    Job, "job" {
        /// A game between two strategies.
        Play = "play",
        /// An exact search for the winner.
        Solve = "solve",
        /// The isolation game between two strategies.
        Isolate = "isolate",
        /// The isolation game's exact value.
        IsolateExact = "isolate-exact",
    }
}

impl Job {
    pub(crate) fn is_played(self) -> bool {
        matches!(self, Job::Play | Job::Isolate)
    }

    pub(crate) fn isolates(self) -> bool {
        matches!(self, Job::Isolate | Job::IsolateExact)
    }
}
