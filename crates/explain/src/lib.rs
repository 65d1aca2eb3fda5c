//! Why a game is won. `claims` finds an argument and has it checked, `teller` puts it into steps,
//! and `typeset` lays those out with pictures. `docs/explanations.md` has the mathematics.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod claims;
pub mod find;
mod leaves;
mod lesson;
mod replies;
mod report;
mod teller;
pub mod text;
mod typeset;
mod words;

pub use find::Reason;
pub use report::{Explanation, Step};

use crate::find::{Explainer, TurnGame};
use avoider_basics::ensure;
use avoider_basics::limits::Watch;
use avoider_basics::names::counted;
use avoider_boards::board::Board;
use avoider_boards::moves;
use avoider_check::Proved;
use avoider_files::header::Header;
use avoider_library::solution::turns;
use avoider_library::verify::with_file;
use avoider_library::{Error, Limits, Result, Setup, Winner};
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook};
use claims::Finder;
use std::io::BufRead;
use std::path::PathBuf;

/// A search for the simplest reason why a game of at most 256 elements is won, to be [`run`](Self::run).
///
/// ```
/// # mod avoider { pub use {avoider_explain::*, avoider_library::*}; }
/// use avoider::{Explain, Game, Reason, Setup, Winner};
///
/// let setup = Setup::new("grid:4x5", "neighbourhood")?.game(Game::MakerBreaker);
/// let explanation = Explain::new(&setup).run()?;
/// assert_eq!((explanation.winner, explanation.reason), (Winner::Breaker, Some(Reason::Pairing)));
/// # Ok::<(), avoider::Error>(())
/// ```
#[must_use]
pub struct Explain<'a> {
    subject: Subject<'a>,
    from: Option<String>,
    simplest: Reason,
    depth: Option<u32>,
    threads: usize,
    limits: Limits,
    on_stage: &'a dyn Fn(&str),
}

enum Subject<'a> {
    Game(&'a Setup),
    /// A game, after steps that are known to be legal.
    Position(&'a Setup, Vec<Option<u8>>),
    ProofFile(PathBuf),
    Proof(&'a [u8]),
}

/// The position to explain, and what is known of it.
struct Question {
    board: Board,
    rulebook: Rulebook,
    read: Option<String>,
    /// The first line of a proof about it, which is how the checker learns the game.
    header: Header,
    picks: Vec<Option<u8>>,
    winner: Winner,
    notes: Vec<String>,
}

impl<'a> Explain<'a> {
    /// One for the whole game.
    pub fn new(setup: &'a Setup) -> Self {
        Explain::of(Subject::Game(setup))
    }

    /// One for the game and the position that a proof is about. The proof is checked first.
    pub fn proof(path: impl Into<PathBuf>) -> Self {
        Explain::of(Subject::ProofFile(path.into()))
    }

    #[doc(hidden)]
    pub fn proof_text(text: &'a [u8]) -> Self {
        Explain::of(Subject::Proof(text))
    }

    #[doc(hidden)]
    pub fn position(setup: &'a Setup, picks: Vec<Option<u8>>) -> Self {
        Explain::of(Subject::Position(setup, picks))
    }

    fn of(subject: Subject<'a>) -> Self {
        let limits = Limits::default();
        Explain {
            subject,
            from: None,
            simplest: Reason::Count,
            depth: None,
            threads: 1,
            limits,
            on_stage: &|_| {},
        }
    }

    /// Starts after these moves, which are written as for [`Solve::from`](avoider_library::Solve::from).
    pub fn from(self, moves: &str) -> Self {
        Explain { from: Some(moves.into()), ..self }
    }

    /// Passes over the reasons that are simpler than this one.
    pub fn reason(self, simplest: Reason) -> Self {
        Explain { simplest, ..self }
    }

    /// Cuts a tree of cases after so many turns of the opponent's, however long that makes it.
    pub fn depth(self, depth: u32) -> Self {
        Explain { depth: Some(depth), ..self }
    }

    /// Searches on so many threads; 0 means one for each core. With one, which is the default, every
    /// machine gives the same explanation.
    pub fn threads(self, threads: usize) -> Self {
        Explain { threads, ..self }
    }

    /// Sets the limits on time and memory.
    pub fn limits(self, limits: Limits) -> Self {
        Explain { limits, ..self }
    }

    /// Says what is being done, each time that changes.
    #[doc(hidden)]
    pub fn on_stage(self, on_stage: &'a dyn Fn(&str)) -> Self {
        Explain { on_stage, ..self }
    }

    /// Finds the explanation and has it checked. Reaching a limit is no error: it then has no reason.
    pub fn run(self) -> Result<Explanation> {
        let watch = self.limits.start();
        let Question { board, rulebook, read, mut header, picks, winner, notes } =
            self.question(&watch)?;
        let steps = Vec::from_iter(picks.iter().copied().map(Move::from));
        let instance = board.small()?;
        let start = State::start(instance.size(), rulebook);
        let from = turns(&board, rulebook, start, &steps);
        let mut explanation = Explanation::without_reason(&board, rulebook, read, from, notes);
        explanation.winner = winner;
        let mut explain = || {
            let game = TurnGame::new(&board, rulebook, &watch)?;
            let (picks, opening) = lesson::between_rounds(&game, &picks)?;
            header.insert("from", &picks);
            let explainer = Explainer::new(&game, &header, &picks, self.threads)?;
            let Explain { simplest, depth, on_stage, .. } = self;
            let mut finder = Finder { explainer, header: &header, simplest, depth, on_stage };
            let claims = finder.claims(&mut explanation.winner)?;
            let mut steps = teller::tell(&finder.explainer, &claims)?;
            steps.splice(1..1, opening);
            if depth.is_none() && claims.iter().any(|claim| claim.cut_at.is_some()) {
                on_stage(&format!("{}; looking for a line of play", explanation.winner.verdict()));
                match lesson::tell(&mut finder.explainer, explanation.winner) {
                    Err(Error::Limit(cause)) => {
                        explanation.notes.push(format!("{cause}, so no line of play is shown"))
                    }
                    lesson => steps.extend(lesson?),
                }
            }
            explanation.fill(&claims, steps);
            Ok(())
        };
        match explain() {
            Err(Error::Limit(cause)) => {
                let lacking = if explanation.winner == Winner::Unknown {
                    "the winner is unknown"
                } else {
                    "no reason was found"
                };
                explanation.notes.push(format!("{cause}, so {lacking}"));
            }
            other => other?,
        }
        Ok(explanation)
    }

    fn question(&self, watch: &Watch) -> Result<Question> {
        let proved = |input: &mut dyn BufRead, size| {
            ensure!(self.from.is_none(), Input, "a proof states its own position");
            Question::of_proof(avoider_check::proved(input, size, watch)?)
        };
        match &self.subject {
            Subject::Game(setup) => Question::of_game(setup, watch, |board, rulebook| {
                let (steps, _) = moves::parse(self.from.as_deref().unwrap_or(""), board, rulebook)?;
                Ok(steps.into_iter().map(Move::element).collect())
            }),
            Subject::Position(setup, picks) => {
                Question::of_game(setup, watch, |_, _| Ok(picks.clone()))
            }
            Subject::ProofFile(path) => with_file(path, |mut input, size| proved(&mut input, size)),
            Subject::Proof(text) => proved(&mut &text[..], text.len() as u64),
        }
    }
}

impl Question {
    fn of_game(
        setup: &Setup,
        watch: &Watch,
        picks: impl FnOnce(&Board, Rulebook) -> Result<Vec<Option<u8>>>,
    ) -> Result<Question> {
        setup.board.small()?;
        setup.check_one_set("an explanation")?;
        setup
            .check_storable(true)
            .map_err(|error| error.at("an explanation is checked as a proof is"))?;
        let board = setup.played(watch)?;
        let mut notes = Vec::new();
        let rulebook = setup.rulebook_or_fixed_order(&mut notes)?;
        Ok(Question {
            read: setup.read_as().map(String::from),
            header: board.header("avoider-proof", rulebook),
            picks: picks(&board, rulebook)?,
            winner: Winner::Unknown,
            board,
            rulebook,
            notes,
        })
    }

    fn of_proof(Proved { mut header, board, verified }: Proved) -> Result<Question> {
        let picks = header.get("from");
        let mut rulebook = verified.rulebook;
        let picks = picks.map_err(|cause| Error::Check(cause.to_string()))?.unwrap_or_default();
        header.retain(|key| !["winner", "length", "claims"].contains(&key));
        ensure!(
            header.get::<u64>("sets_needed").ok().flatten().is_none(),
            Input,
            "an explanation is about games that one set decides"
        );
        let mut notes =
            vec![format!("the proof is valid: {} checked", counted(verified.checked, "position"))];
        if let Some(length) = verified.length {
            rulebook.rounds = Some(length);
            header.insert("round_limit", length);
            notes.push(
                "it also shows that fewer rounds are not enough, which is not explained here"
                    .into(),
            );
        }
        let read = None;
        Ok(Question { board, rulebook, read, header, picks, winner: verified.winner, notes })
    }
}
