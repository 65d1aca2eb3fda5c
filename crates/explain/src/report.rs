//! What is reported of an explained game.

use super::claims::Claim;
use crate::Reason;
use avoider_basics::bits::Elements;
use avoider_basics::names::counted;
use avoider_boards::board::Board;
use avoider_check::argument::Argument;
use avoider_library::text::layout::heading;
use avoider_library::{Element, Rulebook, Taken, Winner};
use avoider_rules::state::State;
use serde::Serialize;

/// Who wins a game, and why. Its argument has been checked by the code that checks proofs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The rules, with the bias as numbers.
    #[serde(flatten)]
    pub rulebook: Rulebook,
    /// How much of a set counts as all of it.
    pub fraction: String,
    /// The turns that lead to the position explained.
    pub from: Vec<Taken>,
    /// The winner, or unknown if a limit came first.
    pub winner: Winner,
    /// The kind of reason; for a draw, the less simple of its two. None if a limit came first.
    pub reason: Option<Reason>,
    /// The pairs, if the reason is one pairing.
    pub pairs: Vec<[Element; 2]>,
    /// After how many turns of the opponent's the tree is cut, if it is. A proof of the rest was checked.
    pub cut_at: Option<u32>,
    /// False if there is no argument: after a limit, or if the game is so hard that no case is shown. No proof
    /// was then checked, and the winner rests on the search.
    pub checked: bool,
    /// The argument, in the order of reading.
    pub steps: Vec<Step>,
    /// What else a reader should know.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) drawn: Board,
}

/// A few sentences of an explanation, and the position that they lead to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The number of the case that it opens, such as `2.1`.
    pub case: Option<String>,
    /// How many cases it lies within.
    pub depth: u32,
    /// The sentences.
    pub text: String,
    /// The elements of the sides with the biases p and q.
    pub owned: [Vec<Element>; 2],
    /// Those that it is about: threats, an offer, a completed set or a certificate.
    pub marked: Vec<Element>,
    /// The pairs, if it gives a pairing.
    pub pairs: Vec<[Element; 2]>,
    #[serde(skip)]
    pub(super) sight: Sight,
}

/// The same by number, for a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sight {
    pub owned: [Elements; 2],
    pub marked: Elements,
    pub pairs: Vec<[u8; 2]>,
}

fn named(board: &Board, elements: Elements) -> Vec<Element> {
    elements.members().map(|e| board.element(e.into())).collect()
}

impl Step {
    pub(super) fn new(board: &Board, depth: u32, text: String, state: State) -> Step {
        let sight = Sight { owned: state.owned, ..Sight::default() };
        let owned = state.owned.map(|owned| named(board, owned));
        Step { case: None, depth, text, owned, marked: Vec::new(), pairs: Vec::new(), sight }
    }

    /// Says more, and moves on to a later position. Only what is still free there stays marked.
    pub(super) fn extend(&mut self, board: &Board, text: &str, state: State) {
        let marked = self.sight.marked & state.free;
        let longer = Step::new(board, self.depth, format!("{} {text}", self.text), state);
        *self = Step { case: self.case.take(), ..longer };
        self.mark(board, marked);
    }

    pub(super) fn mark(&mut self, board: &Board, elements: Elements) {
        (self.marked, self.sight.marked) = (named(board, elements), elements);
    }

    pub(super) fn pair(&mut self, board: &Board, pairs: &[[u8; 2]]) {
        self.pairs = pairs.iter().map(|pair| pair.map(|e| board.element(e.into()))).collect();
        self.sight.pairs = pairs.to_vec();
    }

    /// Such as `Case 2.1.`, if it opens a case.
    pub(crate) fn label(&self) -> Option<String> {
        self.case.as_ref().map(|case| format!("Case {case}."))
    }
}

impl Explanation {
    pub(super) fn without_reason(
        board: &Board,
        rulebook: Rulebook,
        read: Option<String>,
        from: Vec<Taken>,
        notes: Vec<String>,
    ) -> Explanation {
        Explanation {
            board: board.name.clone(),
            family: board.family_name(),
            read,
            rulebook,
            fraction: board.fraction().to_string(),
            from,
            winner: Winner::Unknown,
            reason: None,
            pairs: Vec::new(),
            cut_at: None,
            checked: false,
            steps: Vec::new(),
            notes,
            drawn: board.clone(),
        }
    }

    pub(super) fn fill(&mut self, claims: &[Claim], steps: Vec<Step>) {
        self.reason = claims.iter().map(|claim| Reason::of(&claim.argument)).max();
        self.cut_at = claims.iter().filter_map(|claim| claim.cut_at).min();
        if let [Claim { argument: Argument::Pairing(..), .. }] = claims {
            self.pairs = steps.iter().flat_map(|step| step.pairs.clone()).collect();
        }
        self.checked = claims.iter().all(|claim| claim.is_checked);
        self.steps = steps;
    }

    /// The lines that come before the steps: the game, the position, the winner and the kind of reason.
    #[doc(hidden)]
    pub fn summary(&self) -> Vec<String> {
        let heading =
            heading(&self.board, self.family.as_deref(), self.read.as_deref(), self.rulebook);
        let turn = |turn: &Taken| match &turn.elements[..] {
            [] => "(passes)".into(),
            taken => Vec::from_iter(taken.iter().map(Element::to_string)).join(" "),
        };
        let from = Vec::from_iter(self.from.iter().map(turn)).join(" / ");
        let winner = match self.winner {
            Winner::Unknown => "unknown".into(),
            Winner::Draw => "nobody, a draw with perfect play (exact)".into(),
            winner => format!("{} with perfect play (exact)", winner.title()),
        };
        let reason = self.reason.map(|reason| match reason {
            Reason::Cases => "a tree of cases".into(),
            other => format!("a {other}"),
        });
        let cut = self.cut_at.filter(|_| self.checked).map(|depth| {
            let turns = counted(depth.into(), "turn");
            format!("The tree is cut after {turns} of the opponent's. A proof of all that is cut off was checked.")
        });
        let reason = match reason {
            None => "none found".into(),
            Some(reason) if self.checked => format!("{reason}, checked by separate code"),
            Some(_) => {
                "too many cases to show. No proof was checked; solve --proof writes one".into()
            }
        };
        let lines = heading.lines().map(String::from);
        let lines = lines.chain((!from.is_empty()).then(|| format!("After: {from}")));
        lines.chain([format!("Winner: {winner}"), format!("Reason: {reason}")]).chain(cut).collect()
    }
}
