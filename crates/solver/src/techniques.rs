//! The techniques of the search. Each can be switched off, and none changes an answer.

use avoider_core::words;

words! {
    /// One technique of the exact search.
    #[non_exhaustive]
    Technique, "technique" {
        /// Positions that differ by a symmetry of the board are searched once.
        Symmetry = "symmetry",
        /// Solved positions are remembered.
        Table = "table",
        /// Elements that would complete a set are reasoned about, not searched. `counting`,
        /// `replies`, `dominance` and `potential` build on it.
        Threats = "threats",
        /// Avoider wins if he has more good answers than Enforcer has picks.
        Counting = "counting",
        /// Enforcer must spoil an answer that would beat all his other choices.
        Replies = "replies",
        /// Dead elements go first or not at all, and dominated ones are skipped.
        Dominance = "dominance",
        /// The Erdős–Selfridge kind of potential ends a search early.
        Potential = "potential",
        /// Promising moves are tried first.
        Ordering = "ordering",
    }
}

impl Technique {
    /// All of them.
    pub const ALL: &[Technique] = {
        use Technique::*;
        &[Symmetry, Table, Threats, Counting, Replies, Dominance, Potential, Ordering]
    };
}

/// A set of techniques; by default, all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Techniques {
    off: u16,
}

impl Techniques {
    /// Minimax with a table and symmetry, and no theory.
    pub fn plain() -> Techniques {
        let kept = [Technique::Symmetry, Technique::Table];
        Technique::ALL
            .iter()
            .copied()
            .filter(|t| !kept.contains(t))
            .fold(Techniques::default(), Techniques::without)
    }

    /// The same set with one switched off.
    pub fn without(self, technique: Technique) -> Techniques {
        Techniques { off: self.off | 1 << technique as u16 }
    }

    /// Whether one is on.
    #[inline(always)]
    pub fn has(self, technique: Technique) -> bool {
        self.off >> technique as u16 & 1 == 0
    }
}
