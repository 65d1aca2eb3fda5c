//! Every strategy by name. `play`, `refute`, `list` and the help all read this.

use crate::losing_sets;
use crate::perfect::Perfect;
use crate::seat::Seat;
use avoider_arena::plan::Style;
use avoider_arena::player::Strategy;
use avoider_arena::strategy::{Entry, Potential, STRATEGIES, Shows};
use avoider_basics::names::{grouped, normalize, unknown};
use avoider_basics::{Result, ensure};
use avoider_rules::Side;

/// Makes a strategy, ready for the start of a game.
pub type Factory<'a> = dyn Fn() -> Box<dyn Strategy> + 'a;

/// A strategy for either side that needs to know the losing sets.
struct Informed {
    name: &'static str,
    about: &'static str,
    prepare: fn(&Seat) -> Result<Box<Factory<'static>>>,
}

const INFORMED: [Informed; 2] = [
    Informed {
        name: "potential",
        about: "weighs the live sets, as in the proofs of the criteria",
        prepare: |seat| {
            Ok(copies(Potential::new(
                losing_sets::list(seat.board, seat.watch)?,
                seat.rulebook,
                seat.side,
            )))
        },
    },
    Informed {
        name: "perfect",
        about: "plays as the solver does, on at most 256 elements",
        prepare: |seat| Ok(copies(Perfect::new(seat)?)),
    },
];

fn copies(strategy: impl Strategy + Clone + 'static) -> Box<Factory<'static>> {
    Box::new(move || Box::new(strategy.clone()))
}

/// A strategy that suits its seat.
pub struct Seated {
    /// Makes it.
    pub factory: Box<Factory<'static>>,
    /// What its claims look like.
    pub style: Style,
    /// Whether its move depends on the position alone.
    pub positional: bool,
    /// Whether it orders the elements by its own alone, and takes the first that is free.
    pub follows_list: bool,
    /// What it keeps for itself, beyond what it has made room for.
    pub bytes: u64,
    /// What its games show beyond their winner.
    pub shows: Shows,
    /// What a reader should know about this game of it.
    pub caveat: Option<&'static str>,
}

/// The name and description of each strategy that can play a side.
pub fn strategies(side: Side) -> Vec<(&'static str, &'static str)> {
    let suited = STRATEGIES
        .iter()
        .filter(|entry| entry.sides.contains(&side))
        .map(|entry| (entry.name, entry.about));
    suited.chain(INFORMED.iter().map(|entry| (entry.name, entry.about))).collect()
}

/// Each strategy that can play a side, at several values of its parameters.
pub fn variants(side: Side) -> Vec<String> {
    let suited = STRATEGIES.iter().filter(|entry| entry.sides.contains(&side));
    suited.flat_map(Entry::variants).chain(INFORMED.iter().map(|entry| entry.name.into())).collect()
}

/// Whether it has to learn the losing sets before it can play.
pub fn is_informed(name: &str) -> bool {
    INFORMED.iter().any(|entry| entry.name == normalize(name))
}

/// False for a built-in strategy that plays the same with every seed.
pub fn may_use_seed(name: &str) -> bool {
    let name = normalize(name.split(':').next().unwrap_or(name));
    !STRATEGIES.iter().any(|entry| entry.name == name && !entry.seeded) && !is_informed(&name)
}

/// The named strategy, if it can play in this seat.
pub fn seat(name: &str, seat: &Seat) -> Result<Seated> {
    if let Some(entry) = INFORMED.iter().find(|entry| entry.name == normalize(name)) {
        return Ok(Seated {
            factory: (entry.prepare)(seat)?,
            style: Style::Informed,
            positional: true,
            follows_list: false,
            bytes: 0,
            shows: Shows::Nothing,
            caveat: None,
        });
    }
    let side = seat.side;
    let seed = seat.seed;
    let suited = Vec::from_iter(strategies(seat.side).into_iter().map(|(name, _)| name));
    let (name, parameters) = name.split_once(':').unwrap_or((name, ""));
    let entry = STRATEGIES.iter().find(|entry| entry.name == normalize(name));
    let entry = entry.ok_or_else(|| {
        unknown(&format!("strategy for the {side}"), name, suited.iter().copied())
    })?;
    ensure!(
        entry.sides.contains(&side),
        Input,
        "`{}` does not play the {side}; those that do are {}",
        entry.name,
        suited.join(", ")
    );
    let suits = seat.board.is_simple_graph() || !entry.needs_graph;
    ensure!(
        suits,
        Input,
        "`{}` plays on graphs; on a board of sets or a multigraph, or where several sets are needed, try `potential`, `perfect` or `random`",
        entry.name
    );
    ensure!(
        entry.plays_offers || !seat.rulebook.game.has_offers(),
        Input,
        "`{}` makes and takes no offers; try `potential`, `perfect` or `random`",
        entry.name
    );
    let values = entry.values(parameters)?;
    let most = entry.most_vertices;
    ensure!(
        seat.board.n() <= most,
        Limit,
        "`{}` plays on at most {} vertices",
        entry.name,
        grouped(most.into())
    );
    Ok(Seated {
        factory: Box::new(move || entry.make(side, seed, &values)),
        style: entry.style,
        positional: entry.positional,
        follows_list: avoider_arena::strategy::follows_list(entry),
        bytes: entry.bytes_per_vertex * u64::from(seat.board.n()),
        shows: entry.shows,
        caveat: entry.caveat.and_then(|caveat| caveat(seat.board.n(), seat.rulebook)),
    })
}
