//! The techniques of the search. Each can be switched off, and none changes an answer.

use avoider_basics::words;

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
        /// Listed sets are searched as what is left of the minimal ones. The techniques from
        /// `zones` to `relaxing` build on it.
        Residuals = "residuals",
        /// A win names the elements that it uses, and the loser has to move among them.
        Zones = "zones",
        /// Of two elements that can be swapped, each player gets one.
        Twins = "twins",
        /// Disjoint pairs, one in each set, end a search early.
        Pairing = "pairing",
        /// Maker wins the whole if he wins one of its components.
        Components = "components",
        /// Maker's threats that cost him nothing are played at once, and winning ones first.
        Forcing = "forcing",
        /// An easier game is tried first: with only the small sets, or only one player's.
        Relaxing = "relaxing",
        /// Lehman's theorem and the extremal bounds of families on graphs end a search early.
        Theorems = "theorems",
        /// In a long search on K_n, each graph is tested once, and the family's graphs order the moves.
        Atlas = "atlas",
        /// In Maker's games, other searches take turns with the usual one: on a list of the sets, on the
        /// dual game, and with fewer rounds.
        Turns = "turns",
    }
}

/// A set of techniques; by default, all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Techniques {
    off: u32,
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
        Techniques { off: self.off | 1 << technique as u32 }
    }

    /// Whether one is on.
    #[inline(always)]
    pub fn has(self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }
}
