//! One strategy against every opponent.

use crate::{About, Error, Limits, Play, Result, Setup, Side, Strategy, Terms, Winner};
use avoider_core::atomic::AtomicFile;
use avoider_core::edge_board::EdgeBoard;
use avoider_core::ensure;
use avoider_core::state::State;
use avoider_lab::refute::Refuter;
use avoider_lab::registry::{self, Factory};
use avoider_lab::seat::Seat;
use avoider_solver::Prepared;
use serde::Serialize;
use std::path::PathBuf;

enum Fixed<'a> {
    Named(String),
    Own(Box<Factory<'a>>),
}

/// A search of all the replies to one side's strategy, on a board of at most 256 elements.
#[must_use]
pub struct Refute<'a> {
    setup: &'a Setup,
    side: Side,
    strategy: Fixed<'a>,
    record: Option<PathBuf>,
    limits: Limits,
}

/// How a strategy fares against the best opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RefuteReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// Further particulars of the game.
    #[serde(flatten)]
    pub about: About,
    /// The rules, the bias as integers, and the starter.
    #[serde(flatten)]
    pub terms: Terms,
    /// The strategy's side.
    pub side: Side,
    /// Its name.
    pub strategy: String,
    /// The winner when it meets the best opponent, or unknown if a limit came first.
    pub winner: Winner,
    /// Whether some opponent keeps it from winning; None if that is unknown.
    pub refuted: Option<bool>,
    /// The positions searched.
    pub positions: u64,
    /// The time that took.
    pub seconds: f64,
    /// What else a reader should know.
    pub notes: Vec<String>,
}

impl<'a> Refute<'a> {
    /// A test of the named strategy on this side.
    pub fn new(setup: &'a Setup, side: Side, strategy: &str) -> Self {
        Refute {
            setup,
            side,
            strategy: Fixed::Named(strategy.into()),
            record: None,
            limits: Limits::default(),
        }
    }

    /// A test of a strategy of your own. `make` is called for each position, so the strategy's move
    /// has to depend on the position alone.
    pub fn own(setup: &'a Setup, side: Side, make: impl Fn() -> Box<dyn Strategy> + 'a) -> Self {
        Refute { strategy: Fixed::Own(Box::new(make)), ..Refute::new(setup, side, "") }
    }

    /// Writes there a game that the strategy does not win, if there is one.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Refute { record: Some(path.into()), ..self }
    }

    /// Sets the limits on time and memory.
    pub fn limits(self, limits: Limits) -> Self {
        Refute { limits, ..self }
    }

    /// Runs the search. Reaching a limit is no error: the winner is then unknown.
    pub fn run(self) -> Result<RefuteReport> {
        let setup = self.setup;
        let side = self.side;
        let watch = &self.limits.start();
        let mut notes = Vec::new();
        let board = &setup.board.small().and_then(|_| setup.played(watch))?;
        let rulebook = setup.rulebook(&mut notes)?;
        let factory = &match &self.strategy {
            Fixed::Own(make) => Box::new(make) as Box<Factory>,
            Fixed::Named(name) => {
                let seated = registry::seat(
                    name,
                    &Seat { board, rulebook, side, seed: 0, threads: 1, watch },
                )?;
                ensure!(
                    seated.positional,
                    Input,
                    "only a strategy whose move depends on the position alone can be refuted"
                );
                seated.factory
            }
        };
        setup.check_storable(self.record.is_some())?;
        // A path that cannot be written is refused before the search.
        drop(self.record.as_deref().map(AtomicFile::create).transpose()?);
        let start = State::start(board.size() as usize, rulebook);
        let prepared = Prepared::new(&board.instance(), crate::Game::default(), watch);
        let mut refuter = Refuter {
            edge_board: EdgeBoard::new(board),
            prepared,
            rulebook,
            side,
            factory,
            watch,
            known: Default::default(),
        };
        let winner = match refuter.worst(start) {
            Err(Error::Limit(cause)) => {
                notes.push(cause);
                Winner::Unknown
            }
            winner => winner?,
        };
        let positions = refuter.known.len() as u64;
        let seconds = watch.seconds();
        let refuted = (winner != Winner::Unknown).then(|| winner != rulebook.game.name_of(side));
        let mut strategy = factory();
        if refuted == Some(false) && matches!(self.strategy, Fixed::Own(_)) {
            notes.push("the strategy was made afresh for each position, so this holds if its move depends on the position alone".into());
        }
        if refuted == Some(true) {
            // The referee plays the refutation through, so it never rests on the search alone.
            let mut opponent = refuter.opponent(start)?;
            let play = match &self.strategy {
                Fixed::Own(_) => Play::new(setup).strategy(side, &mut *strategy),
                Fixed::Named(name) if side == Side::Avoider => Play::new(setup).avoider(name),
                Fixed::Named(name) => Play::new(setup).enforcer(name),
            };
            let played = self
                .record
                .iter()
                .fold(play.strategy(side.other(), &mut opponent), Play::record)
                .run()?;
            ensure!(
                played.winner == winner,
                Check,
                "the strategy played differently in a whole game, so its move does not depend on the position alone"
            );
        } else if self.record.is_some() {
            notes.push("no record was written".into());
        }
        let family = board.family_name();
        let strategy = strategy.name().into();
        Ok(RefuteReport {
            board: board.name.clone(),
            family,
            about: setup.about(rulebook),
            terms: rulebook.into(),
            side,
            strategy,
            winner,
            refuted,
            positions,
            seconds,
            notes,
        })
    }
}
