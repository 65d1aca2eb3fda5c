//! The top of a search whose positions are solved elsewhere.
//!
//! A *pass* is the usual search, except at a position that is not in the table. If that position has
//! been *opened*, it is expanded as usual. Otherwise it becomes a task, and the pass goes on with a guess
//! at its value, so as to find the tasks that are likely to be needed next.
//!
//! No answer rests on a guess. A value whose search has read one counts as a guess too: it never enters the
//! table, and is forgotten when the pass ends.

use rustc_hash::{FxHashMap, FxHashSet};

/// Each value from the table makes those before it count for so much less.
const FADING: f64 = 0.9;
/// A guess counts for so many if no sibling is known to have that value.
const UNBACKED: u32 = 4;

/// A position's key in the table, as words.
pub type Name = Vec<u64>;

/// A position that a pass needs.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Needed {
    /// What its value is to be filed under.
    pub name: Name,
    /// What else the search needs to take it up, as JSON.
    pub position: String,
}

/// One pass, in a search whose outcomes have this type.
pub struct Frontier<V> {
    opened: FxHashSet<Name>,
    guessed: FxHashMap<Name, V>,
    /// How often a guess has been read.
    readings: u64,
    /// The true values that the table has given, less the false ones. A move that follows some that have
    /// failed is likely to fail too, so the guess is that of the majority.
    lead: f64,
    /// The opened positions on the current line.
    line: Vec<Children>,
    needed: Vec<(Rank, Needed)>,
}

/// What has been seen of an opened position's children.
#[derive(Clone, Copy, Default)]
struct Children {
    guessed: u32,
    /// Those in the table, with the values false and true.
    known: [u32; 2],
}

/// The guesses that the need for a position rests on, and the depth of the last. Positions that part
/// early have the least in common, so two workers repeat least of each other's work there.
type Rank = (u32, Option<usize>);

/// The moment at which a pass came to an opened position.
pub struct Entered {
    readings: u64,
    depth: usize,
}

impl<V: Copy> Frontier<V> {
    /// The start of a pass.
    pub fn new(opened: FxHashSet<Name>) -> Self {
        Frontier {
            opened,
            guessed: FxHashMap::default(),
            readings: 0,
            lead: 0.0,
            line: vec![Children::default()],
            needed: Vec::new(),
        }
    }

    /// Notes a value from the table.
    pub fn saw(&mut self, value: bool) {
        self.line.last_mut().expect("the root has an entry").known[usize::from(value)] += 1;
        self.lead = self.lead * FADING + if value { 1.0 } else { -1.0 };
    }

    /// The guess for a position that is not in the table, unless it is to be expanded.
    pub fn guess(
        &mut self,
        name: &Name,
        outcome: impl FnOnce(bool) -> V,
        position: impl FnOnce() -> String,
    ) -> Result<V, Entered> {
        if !self.guessed.contains_key(name) {
            if self.opened.contains(name) {
                self.line.push(Children::default());
                return Err(Entered { readings: self.readings, depth: self.line.len() - 1 });
            }
            self.needed.push((self.rank(), Needed { name: name.clone(), position: position() }));
            self.keep_guess(name.clone(), outcome(self.lead >= 0.0));
        }
        self.readings += 1;
        Ok(self.guessed[name])
    }

    fn rank(&self) -> Rank {
        let guess = usize::from(self.lead >= 0.0);
        let doubt = |children: &Children| {
            children.guessed * if children.known[guess] > 0 { 1 } else { UNBACKED }
        };
        (
            self.line.iter().map(doubt).sum(),
            self.line.iter().rposition(|children| children.guessed > 0),
        )
    }

    fn keep_guess(&mut self, name: Name, outcome: V) {
        self.guessed.insert(name, outcome);
        self.line.last_mut().expect("the root has an entry").guessed += 1;
    }

    /// Whether the outcome of an opened position is exact. If not, it serves as a guess in this pass.
    pub fn is_exact(&mut self, name: Name, entered: Entered, outcome: V) -> bool {
        self.line.truncate(entered.depth);
        let is_exact = self.readings == entered.readings;
        if !is_exact {
            self.keep_guess(name, outcome);
        }
        is_exact
    }

    /// Says that the outcome of an opened position stands whatever was guessed since it was entered.
    pub fn overrule(&mut self, entered: &Entered) {
        self.readings = entered.readings;
    }

    /// The result of the pass if it is exact, or else the positions that it needs, the surest first.
    pub fn conclude<T>(mut self, result: T) -> Result<T, Vec<Needed>> {
        if self.readings == 0 {
            return Ok(result);
        }
        self.needed.sort_by_key(|&(rank, _)| rank);
        Err(self.needed.into_iter().map(|(_, needed)| needed).collect())
    }
}
