//! A checked file, in words.

use super::layout::heading;
use crate::{Evidence, Side, Verified, Winner};
use avoider_basics::names::counted;

/// The text that the command prints.
pub fn describe(verified: &Verified) -> String {
    let heading = heading(
        &verified.board,
        verified.family.as_deref(),
        Some(&verified.read),
        verified.rulebook,
    );
    if verified.evidence == Evidence::Proof {
        let from =
            verified.from.as_ref().map_or(String::new(), |moves| format!("\nAfter: {moves}"));
        let owner = verified.rulebook.title(Side::P);
        let result = match verified.winner {
            _ if let Some(score) = verified.score => {
                format!("{owner} ends up with {} under perfect play", counted(score, "set"))
            }
            Winner::Draw => "each player can force at least a draw".into(),
            winner => format!("{} wins against every opponent", winner.title()),
        };
        let length = verified.length.map_or(String::new(), |rounds| {
            format!(", within {} and no fewer", counted(rounds, "round"))
        });
        return format!(
            "{heading}{from}\nValid proof: {} checked\nProved: {result}{length}",
            counted(verified.checked, "position")
        );
    }
    let basis = match verified.evidence {
        Evidence::Witness => "its witness was checked",
        Evidence::Recomputed => "no short witness; recomputed by the checker's own code",
        _ => "the checker's own search did not reach a verdict",
    };
    format!(
        "{heading}\nValid record: {}, all legal\nWinner of this one game: {} ({basis})",
        counted(verified.checked, "turn"),
        verified.winner.title()
    )
}
