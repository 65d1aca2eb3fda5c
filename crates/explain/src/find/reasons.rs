//! The arguments that need no cases. `docs/explanations.md` says why each holds.

use super::rules::TurnGame;
use avoider_basics::Result;
use avoider_basics::bits::Elements;
use avoider_check::argument::{Argument, Goal};
use avoider_families::Family;
use avoider_families::criteria::{self, Criterion};
use avoider_families::instance::Instance;
use avoider_families::sets::{Fraction, Sizes};
use avoider_positions::theorem::{Certificate, extremal, lehman};
use avoider_rules::state::{State, turn_order};
use avoider_rules::{Contest, Game, Rules, Side};
use avoider_solver::pairing_of;

/// The steps in the search for a pairing of the position that is explained: about a second.
pub const FIRST_STEPS: u32 = 200_000;
/// The same inside a tree, where most positions have none.
const LATER_STEPS: u32 = 100;
/// A count is no explanation if it takes more safe sets than this to confirm.
const MOST_SAFE_SETS: u32 = 2_000;
/// The checker sums in floating point, and accepts nothing closer to the bound.
const MARGIN: f64 = 1e-6;

/// An argument, and the free elements that it relies on.
pub type Leaf = (Argument, Elements);

/// A criterion's sum, in which a set of s elements weighs `base`^(−s).
pub struct Weights {
    /// The criterion.
    pub name: &'static str,
    /// The base.
    pub base: f64,
    /// Each size, and how many sets have it.
    pub sizes: Vec<(usize, u32)>,
    /// Their weight.
    pub sum: f64,
    /// What it stays below.
    pub bound: f64,
}

impl TurnGame<'_> {
    fn is_for(&self, goal: Goal, kind: Game, side: Side) -> bool {
        (self.rulebook.game, goal.side) == (kind, side)
    }

    fn is_strict(&self) -> bool {
        self.rulebook.rules == Rules::Strict
    }

    /// Whether an argument also answers each turn that leaves its zone free.
    pub(super) fn has_zones(&self, goal: Goal) -> bool {
        self.rulebook.game == Game::MakerBreaker && self.is_strict()
            || self.is_for(goal, Game::AvoiderEnforcer, Side::P)
    }

    fn is_met(&self, goal: Goal, owner: Option<Side>) -> bool {
        goal.is_met_by(self.rulebook.winner(owner), self.rulebook.game)
    }

    /// The side whom it is enough to keep from a set.
    fn to_keep_out(&self, goal: Goal) -> Option<Side> {
        let suffices =
            |side: &Side| self.is_met(goal, None) && self.is_met(goal, Some(side.other()));
        self.rulebook.at_stake().find(suffices)
    }
}

/// A count for the position that is explained.
pub fn count(game: &TurnGame, goal: Goal, state: State) -> Result<Option<Argument>> {
    if let Some(winner) = game.result(state)? {
        return Ok(goal.is_met_by(winner, game.rulebook.game).then_some(Argument::Over));
    }
    let leaves =
        [too_few(game, goal, state)?, threat(game, goal, state)?, reserve(game, goal, state)?];
    match leaves.into_iter().flatten().next() {
        Some((argument, _)) => Ok(Some(argument)),
        None => Ok(too_many(game, goal, state)?.then_some(Argument::TooMany)),
    }
}

/// What ends a line of a tree. Those with small zones come first, since they answer more turns.
pub fn leaf(game: &TurnGame, goal: Goal, state: State) -> Result<Option<Leaf>> {
    let is_breakers = game.is_for(goal, Game::MakerBreaker, Side::Q);
    if game.result(state)?.is_some() {
        return Ok(Some((Argument::Over, if is_breakers { state.free } else { Elements::EMPTY })));
    } else if let Some(leaf) = threat(game, goal, state)? {
        return Ok(Some(leaf));
    }
    let is_avoiders_turn =
        game.is_for(goal, Game::AvoiderEnforcer, Side::P) && state.mover() == Side::P;
    let too_few = too_few(game, goal, state)?;
    if too_few.as_ref().is_some_and(|(_, zone)| zone.is_empty()) {
        return Ok(too_few);
    }
    let paired = |argument| match &argument {
        Argument::Pairing(_, pairs) if is_breakers => {
            let zone = pairs.iter().flatten().copied().collect();
            (argument, zone)
        }
        _ => (argument, state.free),
    };
    let too_few = too_few.filter(|_| !is_avoiders_turn);
    let pairing = || pairing(game, goal, state, LATER_STEPS).map(paired);
    Ok(match reserve(game, goal, state)? {
        Some(reserve) => Some(reserve),
        None if is_breakers => pairing().or(too_few),
        None => too_few.or_else(pairing),
    })
}

fn too_few(game: &TurnGame, goal: Goal, state: State) -> Result<Option<Leaf>> {
    let Some(side) = game.to_keep_out(goal) else { return Ok(None) };
    let picks = game.share(state, side).picks;
    let is_live = game.contains(side, state.owned[side as usize] | state.free)?;
    let is_short = match game.lacking(state, side) {
        _ if !game.is_strict() && side != goal.side => false,
        Some(mut lacking) => lacking.all(|set| set.count() > picks),
        None => picks == 0 || picks == 1 && game.threats(state, side)?.is_empty(),
    };
    let needs_none = !is_live && game.is_for(goal, Game::MakerBreaker, Side::Q)
        || picks == 0 && game.is_for(goal, Game::AvoiderEnforcer, Side::P);
    let zone = if needs_none { Elements::EMPTY } else { state.free };
    Ok((!is_live || is_short).then_some((Argument::TooFew(side), zone)))
}

fn too_many(game: &TurnGame, goal: Goal, state: State) -> Result<bool> {
    let is_sure = game.is_strict() || game.is_for(goal, Game::AvoiderEnforcer, Side::Q);
    if !is_sure
        || game.rulebook.game.contest() == Contest::Race
        || !game.is_met(goal, Some(Side::P))
    {
        return Ok(false);
    }
    let size = state.owned[0].count() + game.share(state, Side::P).picks;
    if let Instance::Graph(graph, Family::Cycles(rank)) = &*game.instance {
        return Ok(size + 1 >= graph.n().max(1) + *rank as u32);
    }
    // A search for a safe set of that size.
    let mut pending = vec![(state.owned[0], state.free)];
    for _ in 0..MOST_SAFE_SETS {
        let Some((owned, open)) = pending.pop() else { return Ok(true) };
        if owned.count() == size {
            break;
        } else if let Some(e) = open.lowest().filter(|_| (owned | open).count() >= size) {
            pending.push((owned, open.without(e)));
            let is_safe = !game.contains(Side::P, owned.with(e))?;
            pending.extend(is_safe.then_some((owned.with(e), open.without(e))));
        }
    }
    Ok(false)
}

/// Greedily: for as long as his picks could complete a set, the element in most such sets is given up.
fn reserve(game: &TurnGame, goal: Goal, state: State) -> Result<Option<Leaf>> {
    if !game.is_for(goal, Game::AvoiderEnforcer, Side::P) || !game.is_strict() {
        return Ok(None);
    }
    let share = game.share(state, Side::P);
    let mut reserve = state.free - game.threats(state, Side::P)?;
    let mut near = match game.lacking(state, Side::P) {
        Some(lacking) => Vec::from_iter(lacking.filter(|set| set.count() <= share.picks)),
        None if share.picks <= 1 => Vec::new(),
        None => return Ok(None),
    };
    while reserve.count() >= share.until_last {
        near.retain(|set| set.is_within(reserve));
        let mut degrees = [0u32; 256];
        near.iter().flat_map(|set| set.members()).for_each(|e| degrees[usize::from(e)] += 1);
        match reserve.members().max_by_key(|&e| degrees[usize::from(e)]) {
            Some(e) if !near.is_empty() => reserve = reserve.without(e),
            _ => {
                let reserve = reserve.members().take(share.until_last as usize).collect();
                return Ok(Some((Argument::Reserve(reserve), reserve)));
            }
        }
    }
    Ok(None)
}

/// An element that completes a set, and goes to the side whose sets count.
pub fn threat(game: &TurnGame, goal: Goal, state: State) -> Result<Option<Leaf>> {
    let free = state.free;
    let zone = match (game.rulebook.game, goal.side) {
        (Game::MakerBreaker, Side::P) | (Game::MakerMaker, _) if state.mover() == goal.side => {
            let threat = (game.threats(state, goal.side)? & state.choices()).lowest();
            threat.map(Elements::single)
        }
        (Game::AvoiderEnforcer, Side::Q) => {
            let threats = game.threats(state, Side::P)?.count();
            let decides = threats > 0
                && match game.is_strict() {
                    true => free.count() - threats < game.share(state, Side::P).until_last,
                    false => state.mover() == Side::Q && state.phase.quota < free.count(),
                };
            decides.then_some(free)
        }
        (Game::ClientWaiter, Side::P) if state.rounds.left().is_none() => {
            (!game.threats(state, Side::P)?.is_empty()).then_some(free)
        }
        _ => None,
    };
    Ok(zone.map(|zone| (Argument::Threat, zone)))
}

pub fn pairing(game: &TurnGame, goal: Goal, state: State, steps: u32) -> Option<Argument> {
    let side = game.to_keep_out(goal)?;
    let bias = game.rulebook.bias;
    let applies = match game.rulebook.game {
        Game::MakerBreaker | Game::MakerMaker => bias[side as usize] == 1,
        Game::ClientWaiter => bias[0] == 1 && state.is_offering(game.rulebook),
        Game::AvoiderEnforcer | Game::AvoiderAvoider => bias == [1, 1],
        Game::WaiterClient => false,
    };
    let is_plain = game.is_strict() && game.rulebook.fixed_order.is_none();
    let mut sets = Vec::from_iter(game.lacking(state, side).filter(|_| applies && is_plain)?);
    sets.sort_unstable();
    sets.dedup();
    let mut pairs = pairing_of(&sets, state.free, steps)?.into_vec();
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    Some(Argument::Pairing(side, pairs))
}

pub fn criterion(game: &TurnGame, goal: Goal) -> Option<Weights> {
    let decide = |sizes: Sizes, fraction: Fraction| {
        let criteria = criteria::evaluate(&sizes, game.board.size(), game.rulebook, fraction);
        criteria.into_iter().find_map(|Criterion { name, sum, bound, winner, ln_base, .. }| {
            let share = sum.filter(|&sum| sum > 0.0)? / bound;
            let is_met = goal.is_met_by(winner?, game.rulebook.game);
            // On whole sets Lu's criterion is a case of the next one.
            let is_own = (name == criteria::LU) == (fraction != Fraction::WHOLE);
            let sizes = sizes.iter().map(|(&size, count)| Some((size, u32::try_from(count).ok()?)));
            let sizes: Vec<(usize, u32)> = sizes.collect::<Option<_>>()?;
            let weight =
                |&(size, count): &(usize, u32)| f64::from(count) * (-(size as f64) * ln_base).exp();
            let sum: f64 = sizes.iter().map(weight).sum();
            (is_met && is_own && share < 1.0 - MARGIN).then(|| Weights {
                name,
                base: ln_base.exp(),
                sizes,
                sum,
                bound: sum / share,
            })
        })
    };
    let mut minimal = Sizes::new();
    for set in game.sets(Side::P).into_iter().flatten() {
        *minimal.entry(set.count() as usize).or_default() += 1u32;
    }
    let given = || game.board.sets().and_then(|sets| decide(sets.sizes(), sets.fraction));
    decide(minimal, Fraction::WHOLE)
        .or_else(|| given().filter(|weights| weights.name == criteria::LU))
}

pub fn theorem(game: &TurnGame, goal: Goal, state: State) -> Option<Argument> {
    let instance = &*game.instance;
    let edges = || state.owned[0].count() + game.share(state, Side::P).picks;
    match (game.rulebook.game, goal.side) {
        (Game::MakerBreaker, side) if game.is_strict() => {
            let sets = [state.owned[0], state.free];
            let turns = turn_order(game.rulebook);
            match (
                lehman::decide(&lehman::board(instance)?, sets, state.phase, state.rounds, turns)?,
                side,
            ) {
                (Certificate::Trees(tree), Side::P) => Some(Argument::Trees(tree)),
                (Certificate::Cut(cut), Side::Q) => Some(Argument::Cut(cut)),
                _ => None,
            }
        }
        (Game::AvoiderEnforcer, Side::Q) => {
            (edges() > extremal::most_edges(instance)?).then_some(Argument::Extremal)
        }
        (Game::AvoiderEnforcer, Side::P) => {
            (edges() < extremal::fewest_edges(instance)?).then_some(Argument::Few)
        }
        _ => None,
    }
}
