//! One strategy against every opponent, or against all that can be tried.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod deferring;
mod hunt;
pub mod lines;
pub mod positions;
mod switching;
pub mod text;
mod trial;

use avoider_arena::plan::Style;
use avoider_basics::ensure;
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_library::{Error, Limits, PlayReport, Result, Rulebook, Setup, Side, Strategy, Winner};
use avoider_players::registry::{self, Factory, Seated};
use avoider_players::seat::Seat;
use avoider_rules::state::MAX_SOLVED;
use hunt::Hunt;
pub use hunt::Tried;
use serde::Serialize;
use std::path::PathBuf;
pub use trial::LineTurn;
use trial::{Dependence, Opponent, Trial};

/// On so few elements the exact search is quicker than a random one.
const MOST_WITHOUT_HUNT: u64 = 15;

enum Tested<'a> {
    Named(String),
    Own(Box<Factory<'a>>),
}

/// A search for a game that one side's strategy does not win.
///
/// It hunts among the built-in opponents and random mixtures of them. If that fails and the board has at
/// most 256 elements, it searches every reply.
#[must_use]
pub struct Refute<'a> {
    setup: &'a Setup,
    side: Side,
    strategy: Tested<'a>,
    is_positional: bool,
    seed: u64,
    games: Option<u64>,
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
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The rules, with the bias as numbers.
    #[serde(flatten)]
    pub rulebook: Rulebook,
    /// The strategy's side.
    pub side: Side,
    /// Its name.
    pub strategy: String,
    /// The winner when it meets the best opponent, or unknown if that was not settled.
    pub winner: Winner,
    /// Whether some opponent keeps it from winning. It is false only once every reply has been
    /// searched, and None if nothing that was `tried` refutes it.
    pub refuted: Option<bool>,
    /// Who kept it from winning: a built-in strategy, `mixture` from the random search, or
    /// `refutation` from the exact one.
    pub opponent: Option<String>,
    /// That game, up to the round in which a set was completed. On a graph with over 256 edges it has
    /// only the turns of the side with bias p.
    pub line: Vec<LineTurn>,
    /// What the hunt tried.
    pub tried: Tried,
    /// The positions of the exact search.
    pub positions: u64,
    /// The time that it all took.
    pub seconds: f64,
    /// What else a reader should know.
    pub notes: Vec<String>,
    /// The report of the game that it did not win.
    #[serde(skip)]
    pub game: Option<PlayReport>,
}

impl<'a> Refute<'a> {
    /// A test of the named strategy on this side.
    pub fn new(setup: &'a Setup, side: Side, strategy: &str) -> Self {
        Refute {
            setup,
            side,
            strategy: Tested::Named(strategy.into()),
            is_positional: false,
            seed: 0,
            games: None,
            record: None,
            limits: Limits::default(),
        }
    }

    /// A test of a strategy of your own. `make` is called for each game. The exact search plays each line from
    /// its start, so the strategy may remember anything.
    pub fn own(setup: &'a Setup, side: Side, make: impl Fn() -> Box<dyn Strategy> + 'a) -> Self {
        Refute { strategy: Tested::Own(Box::new(make)), ..Refute::new(setup, side, "") }
    }

    /// Declares that a strategy of your own depends on nothing but who owns what. The exact search then asks a
    /// fresh copy once about each position, and reaches much further. Its "always wins" rests on your word.
    pub fn positional(self, is_positional: bool) -> Self {
        Refute { is_positional, ..self }
    }

    /// Seeds the random search, and the strategy if it is a random one.
    pub fn seed(self, seed: u64) -> Self {
        Refute { seed, ..self }
    }

    /// Sets the number of games in the random search. By default it is 1,000, and fewer on large boards.
    pub fn games(self, games: u64) -> Self {
        Refute { games: Some(games), ..self }
    }

    /// Writes there a game that the strategy does not win, if one is found.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Refute { record: Some(path.into()), ..self }
    }

    /// Sets the limits on time and memory.
    pub fn limits(self, limits: Limits) -> Self {
        Refute { limits, ..self }
    }

    /// Runs the search. Reaching a limit is no error: the winner is then unknown.
    pub fn run(self) -> Result<RefuteReport> {
        let Refute { setup, side, seed, .. } = self;
        let watch = &self.limits.start();
        let mut notes = Vec::new();
        let board = &setup.played(watch)?;
        let rulebook = setup.rulebook(&mut notes)?;
        let seated: Option<Seated>;
        let (name, factory): (_, &Factory) = match &self.strategy {
            Tested::Own(make) => {
                seated = None;
                (None, make)
            }
            Tested::Named(name) => {
                seated = Some(registry::seat(
                    name,
                    &Seat { board, rulebook, side, seed, threads: 1, watch },
                )?);
                let factory = &*seated.as_ref().expect("it was just seated").factory;
                let is_slow_to_make =
                    registry::is_informed(name) && board.size() <= MAX_SOLVED as u64;
                (Some(name.as_str()).filter(|_| !is_slow_to_make), factory)
            }
        };
        setup.check_storable(self.record.is_some())?;
        // A path that cannot be written is refused before the search.
        drop(
            self.record
                .as_deref()
                .map(|path| AtomicFile::create(path, Contents::Record))
                .transpose()?,
        );
        let style = seated.as_ref().map_or(Style::Unknown, |seated| seated.style);
        let trial = Trial { setup, board, rulebook, side, name, factory, style, seed, watch };
        let is_searchable = board.size() <= MAX_SOLVED as u64
            && seated.as_ref().is_none_or(|seated| seated.positional);

        let mut hunt = Hunt::new(&trial);
        let hunted = hunt.meet_known().and_then(|()| {
            let is_tiny = is_searchable && board.size() <= MOST_WITHOUT_HUNT;
            hunt.search_at_random(self.games.or(is_tiny.then_some(0)))
        });
        let Hunt { tried, mut found, uses_history, .. } = hunt;
        // A draw may not be the worst.
        let mut winner =
            found.as_ref().map(|found| found.0).filter(|&winner| winner != Winner::Draw);
        let mut positions = 0;
        let dependence = match &seated {
            Some(seated) if seated.follows_list => Dependence::OwnElements,
            Some(_) => Dependence::Position,
            None if self.is_positional && !uses_history => Dependence::Position,
            None => Dependence::Line,
        };
        let searched = hunted.and_then(|()| {
            if winner.is_none() && is_searchable {
                let searched;
                (searched, positions) = trial.search(dependence);
                let (worst, replay) = searched?;
                winner = Some(worst);
                // A drawn game that the search misses is replayed, and fails the check below.
                found = replay.map(|replay| (worst, Opponent::Replay(replay))).or(found.take());
            }
            Ok(())
        });
        match searched {
            Err(Error::Limit(cause)) => notes.push(cause),
            Err(error) => return Err(error),
            Ok(()) if winner.is_some() => {}
            Ok(()) if board.size() > MAX_SOLVED as u64 => {
                notes
                    .push(format!("every reply is searched only on at most {MAX_SOLVED} elements"));
            }
            Ok(()) => notes.push(
                "every reply is searched only if the strategy's move depends on the position alone"
                    .into(),
            ),
        }
        let seconds = watch.seconds();

        // The referee plays the refutation through, so it never rests on the search alone.
        // A built-in strategy is seated anew for that, since its solver's time may have run out.
        let name =
            if let Tested::Named(name) = &self.strategy { Some(name.as_str()) } else { None };
        let trial = Trial { name, ..trial };
        let replay = |(expected, opponent): (Winner, Opponent)| {
            let game =
                trial.play(&opponent, self.limits.clone().untimed(), self.record.as_deref())?;
            ensure!(game.winner != Winner::Unknown, Limit, "{}", game.notes.join("; "));
            ensure!(
                game.winner == winner.unwrap_or(expected),
                Check,
                "the strategy played differently when the game was replayed, so its move does not depend on the position alone"
            );
            Ok(game)
        };
        let game = found.map(replay).transpose()?;
        let refuted = if game.is_some() { Some(true) } else { winner.map(|_| false) };
        if refuted == Some(false) && seated.is_none() && matches!(dependence, Dependence::Position)
        {
            notes.push(
                "the strategy is taken to depend on the position alone, as it was declared to"
                    .into(),
            );
        }
        if game.is_none() && self.record.is_some() {
            notes.push("no record was written".into());
        }
        Ok(RefuteReport {
            board: board.name.clone(),
            family: board.family_name(),
            read: setup.read_as().map(String::from),
            rulebook,
            side,
            strategy: factory().name().into(),
            winner: winner.unwrap_or(Winner::Unknown),
            refuted,
            opponent: game
                .as_ref()
                .map(|game| [&game.enforcer, &game.avoider][side as usize].clone()),
            line: game.as_ref().map_or(Vec::new(), |game| trial.line(game)),
            tried,
            positions,
            seconds,
            notes,
            game,
        })
    }
}
