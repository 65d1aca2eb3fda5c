//! What every reader is told: what the file is to hold, whether to doubt it, and how much room there is.

use super::format::Format;
use avoider_basics::room::Room;
use avoider_basics::{Result, bail, ensure};
use avoider_families::Family;

/// How a file of boards is to be read. By default its extension names its format, and it is refused if it may
/// mean another game than it seems to.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileOptions {
    /// The format, if the extension is not to name it.
    pub format: Option<Format>,
    /// So many lines at the top are left out, and so are later copies of those that have words.
    pub skip_rows: usize,
    /// Whether the file is read with no doubt.
    pub as_written: bool,
}

/// What a file is taken to hold: a graph if the user names a family, and otherwise losing sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// The rows are edges.
    Graph,
    /// The rows are losing sets.
    Sets,
}

/// The reading of one source.
#[derive(Clone, Default)]
pub struct Reader {
    /// The losing graphs, if the source holds graphs.
    pub family: Option<Family>,
    /// What the user has said of the file.
    pub options: FileOptions,
    /// What a board may take.
    pub room: Room,
}

impl Reader {
    /// A reader with the usual options and limits.
    pub fn of(family: Option<Family>) -> Reader {
        Reader { family, ..Reader::default() }
    }

    pub(crate) fn holds(&self) -> Holds {
        if self.family.is_some() { Holds::Graph } else { Holds::Sets }
    }

    /// Refuses a file that is known to hold the other thing.
    pub(crate) fn require(&self, held: Holds) -> Result<()> {
        match held {
            _ if held == self.holds() => Ok(()),
            Holds::Graph => {
                bail!(Input, "this holds graphs, so name a family after it, such as `cycle`")
            }
            Holds::Sets => bail!(Input, "this holds losing sets, so leave the family out"),
        }
    }

    pub(super) fn doubts(&self) -> bool {
        !self.options.as_written && self.options.format != Some(Format::Lines)
    }

    /// Refuses the file, unless it is to be read as written. The doubt has the place, the cause and the way out.
    pub(crate) fn doubt(&self, doubt: impl std::fmt::Display) -> Result<()> {
        ensure!(!self.doubts(), Input, "{doubt}; if it is meant as it stands, use --as-written");
        Ok(())
    }
}
