//! What a check gives.

use avoider_core::about::About;
use avoider_core::board::Board;
use avoider_core::rules::{Rulebook, Side, Terms, Winner};
use avoider_core::witness::Witness;
use avoider_core::words;
use serde::Serialize;

words! {
    /// What a verified verdict rests on.
    #[non_exhaustive]
    Evidence, "evidence" {
        /// A witness, checked by separate code.
        Witness = "witness",
        /// There is no short witness, and the checker worked the verdict out with its own code.
        Recomputed = "recomputed",
        /// A strategy that wins against every opponent.
        Proof = "proof",
        /// The moves are legal, but the verdict is not known.
        None = "none",
    }
}

/// What a file was found to show.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// `"record"`, one game that was played; or `"proof"`, a strategy that always wins.
    pub kind: &'static str,
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The file's format and the size of its board.
    pub read: String,
    /// The rules, the bias and the starter.
    #[serde(flatten)]
    pub terms: Terms,
    /// The winner.
    pub winner: Winner,
    /// What the verdict rests on.
    pub evidence: Evidence,
    /// How many turns or positions were checked.
    pub checked: u64,
    /// For a proof that does not start at the beginning: the moves to its position.
    pub from: Option<String>,
    /// The most turns of the side with bias p, if the game has such a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_limit: Option<u64>,
    /// For a proof of a length: so many rounds suffice for the winner, and one less does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    #[doc(hidden)]
    #[serde(skip)]
    pub about: About,
}

/// What a record holds beside its turns.
pub struct Replayed {
    /// The board.
    pub board: Board,
    /// The rules.
    pub rulebook: Rulebook,
    /// The winner.
    pub winner: Winner,
    /// The witness, which has been checked.
    pub witness: Option<Witness>,
}

/// A proof that has been checked.
pub struct Proved {
    /// Its first line.
    pub header: avoider_core::header::Header,
    /// The board.
    pub board: Board,
    /// The rules.
    pub rulebook: Rulebook,
    /// What it shows.
    pub verified: Verified,
}

/// Is shown each turn of a record: who took which edges, or offered them, and how many were free before.
/// Element e of a board of sets is `[e, _]`.
pub type Onlooker<'a> =
    dyn FnMut(&Board, Rulebook, Side, &mut dyn Iterator<Item = [u32; 2]>, u64) + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Record,
    Proof,
}

impl Verified {
    pub(crate) fn of(
        kind: FileKind,
        board: &Board,
        rulebook: Rulebook,
        (winner, evidence): (Winner, Evidence),
    ) -> Verified {
        let kind = if kind == FileKind::Record { "record" } else { "proof" };
        let read = format!("a {kind}: {}", avoider_core::source::size_in_words(board));
        Verified {
            kind,
            board: board.name.clone(),
            family: board.family_name(),
            terms: rulebook.into(),
            winner,
            evidence,
            checked: 0,
            from: None,
            round_limit: rulebook.rounds,
            length: None,
            about: About::new(Some(read.clone()), rulebook),
            read,
        }
    }
}
