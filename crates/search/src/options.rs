//! What a caller can choose about a search.

use crate::techniques::{Technique, Techniques};
use avoider_basics::{Result, ensure};

/// How to search. None of it changes an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The techniques in use.
    pub techniques: Techniques,
    /// The number of threads; 0 for all cores.
    pub threads: usize,
    /// The most bytes for the table, if it is not to have all the memory allowed.
    pub table_bytes: Option<u64>,
    /// Whether a proof will be asked for.
    pub proves: bool,
    /// The work after which a family is studied or threads join in, if not once that has paid for itself.
    pub patience: Option<u64>,
}

impl Options {
    /// Refuses a search without a table, which findings could not enter.
    pub fn check_table(self) -> Result<()> {
        let has_table = self.techniques.has(Technique::Table);
        ensure!(has_table, Input, "a checkpoint or an executor needs the technique `table`");
        Ok(())
    }
}
