//! Looks for a small tree of cases, by branch and bound over the winner's turns.
//!
//! The first pass makes the solver's turns. Each later one also tries more of the other turns that keep
//! the goal, those that leave the opponent the fewest cases first. Its budget counts positions and not
//! seconds, so that every machine finds the same tree.

use super::cases::{Class, Replies};
use super::reasons;
use super::rules::{MOST_REPLIES, TurnGame};
use super::tree::{self, Tree};
use avoider_basics::bits::Elements;
use avoider_basics::{Error, Result};
use avoider_check::argument::{Argument, Case, Goal, Tally};
use avoider_rules::state::State;
use avoider_rules::{Game, Move, Side};
use avoider_solver::Solver;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A tree of so many steps fills about three pages.
const MOST_READ: u32 = 120;
/// Referring to earlier cases seldom shrinks a tree by more than this factor.
const SHRINKING: u32 = 4;
/// The most steps in a tree whose depth was asked for.
const MOST_ASKED: u32 = 20_000;
/// How many of the winner's other turns each pass tries.
const WIDTHS: [usize; 6] = [0, 1, 2, 4, 8, 32];
/// The positions for one search, a second or two.
const BUDGET: u64 = 600_000;
/// A small board gets so many for each set of its free elements, if that is fewer.
const BUDGET_PER_SUBSET: u64 = 4;
/// Until some tree has been found, the later passes get one part in so many.
const SHARE_WITHOUT_A_TREE: u64 = 4;
/// A search for a reason costs as much as so many positions that are only listed.
const LEAF_COST: u64 = 10;
/// If the winner took more positions than this, refuting his other turns may take far more.
const MOST_TO_COMPARE: u64 = 200_000;
/// The most turns of the winner's that are listed: to compare them, and to make the solver's turn the
/// lowest of its class.
const MOST_COMPARED: usize = 1 << 14;
const MOST_TIDIED: usize = 1 << 8;
const WHOLE: u32 = u32::MAX;

fn budget(start: State) -> u64 {
    (BUDGET_PER_SUBSET << start.free.count().clamp(10, 32)).min(BUDGET)
}

#[derive(Clone)]
struct Plan {
    argument: Rc<Argument>,
    zone: Elements,
    size: u32,
}

/// The best plan for a position, and how hard a better one has been looked for.
#[derive(Clone, Default)]
struct Known {
    best: Option<Plan>,
    /// The width and the bound of the last search.
    searched: Option<(usize, u32)>,
}

/// Why a search ends early.
enum Stop {
    Spent,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Planner<'a> {
    game: &'a TurnGame<'a>,
    solver: &'a mut Solver,
    goal: Goal,
    width: usize,
    /// The positions that have been listed, and the number of those and the solver's at which to stop.
    listed: u64,
    end: u64,
    known: FxHashMap<(State, u32), Known>,
    /// The winner's turns in the order of trial, and whether that is all of them or only the solver's.
    ranked: FxHashMap<State, (Rc<[Elements]>, bool)>,
}

impl<'a> Planner<'a> {
    pub fn new(game: &'a TurnGame<'a>, solver: &'a mut Solver, goal: Goal) -> Self {
        Planner {
            game,
            solver,
            goal,
            width: 0,
            listed: 0,
            end: 0,
            known: FxHashMap::default(),
            ranked: FxHashMap::default(),
        }
    }

    pub fn whole(mut self, start: State) -> Result<Option<Tree>> {
        let found = self.smallest(start, WHOLE, SHRINKING * MOST_READ, budget(start) / 2)?;
        Ok(found.filter(|found| tree::size(&found.argument) <= MOST_READ))
    }

    pub fn cut(mut self, start: State, asked: Option<u32>) -> Result<Tree> {
        if let Some(depth) = asked {
            let too_large =
                || Error::Limit(format!("a tree of depth {depth} has over {MOST_ASKED} steps"));
            return self.smallest(start, depth, MOST_ASKED, u64::MAX)?.ok_or_else(too_large);
        }
        let mut deepest = self.smallest(start, 0, MOST_READ, u64::MAX)?.expect("it has no cases");
        for depth in 1..=start.free.count() {
            match self.smallest(start, depth, MOST_READ, budget(start) / 4)? {
                Some(tree) if deepest.cut_at.is_some() => deepest = tree,
                _ => break,
            }
        }
        Ok(deepest)
    }

    /// The smallest tree that is found within the bound. Only the first pass has the budget `first`.
    fn smallest(
        &mut self,
        start: State,
        depth: u32,
        bound: u32,
        first: u64,
    ) -> Result<Option<Tree>> {
        // A cut tree gains little from other turns, since what is cut off costs nothing.
        let is_compared = self.solver.positions() <= MOST_TO_COMPARE && depth == WHOLE;
        let mut best: Option<Argument> = None;
        for width in WIDTHS.into_iter().take_while(|&width| width == 0 || is_compared) {
            if width <= 1 {
                let later = budget(start) / if best.is_some() { 1 } else { SHARE_WITHOUT_A_TREE };
                self.end = self.spent().saturating_add(if width == 0 { first } else { later });
            }
            self.width = width;
            match self.plan(start, depth, bound) {
                Ok(plan) => {
                    let found =
                        plan.map(|plan| tree::refer(self.game, start, &plan.argument, plan.zone));
                    best = best.into_iter().chain(found).min_by_key(tree::size);
                }
                Err(Stop::Spent) if width == 0 => {}
                Err(Stop::Spent) => break,
                Err(Stop::Failed(error)) => return Err(error),
            }
        }
        Ok(best.map(|argument| Tree { cut_at: tree::is_cut(&argument).then_some(depth), argument }))
    }

    fn spent(&self) -> u64 {
        self.listed + self.solver.positions()
    }

    fn spend(&mut self, positions: u64) -> Result<(), Stop> {
        self.listed += positions * self.game.dearness();
        self.game.watch.report("positions", self.spent(), None)?;
        if self.spent() > self.end { Err(Stop::Spent) } else { Ok(()) }
    }

    /// A plan of at most `bound` steps, with so many turns of the opponent's before it is cut.
    fn plan(&mut self, state: State, depth: u32, bound: u32) -> Result<Option<Plan>, Stop> {
        let Known { mut best, searched } =
            self.known.get(&(state, depth)).cloned().unwrap_or_default();
        if searched.is_none() {
            self.spend(LEAF_COST)?;
            best = self.leaf(state, depth)?;
        }
        let wanted = best.as_ref().map_or(bound, |best| bound.min(best.size.saturating_sub(1)));
        let is_leaf = best
            .as_ref()
            .is_some_and(|best| !matches!(*best.argument, Argument::Turn(..) | Argument::Cases(_)));
        if !is_leaf && searched.is_none_or(|(width, tried)| width < self.width || tried < wanted) {
            let found = match state.mover() == self.goal.side {
                true => self.choose(state, depth, wanted)?,
                false => self.cases(state, depth, wanted)?,
            };
            best = found.into_iter().chain(best).min_by_key(|plan| plan.size);
        }
        let tried = searched
            .filter(|&(width, _)| width == self.width)
            .map_or(wanted, |(_, tried)| tried.max(wanted));
        self.known.insert(
            (state, depth),
            Known { best: best.clone(), searched: Some((self.width, tried)) },
        );
        Ok(best.filter(|best| best.size <= bound))
    }

    fn leaf(&self, state: State, depth: u32) -> Result<Option<Plan>> {
        let cut = || (depth == 0 && self.may_cut(state)).then_some((Argument::Unshown, state.free));
        Ok(reasons::leaf(self.game, self.goal, state)?
            .or_else(cut)
            .map(|(argument, zone)| self.ending(state, argument, zone)))
    }

    fn ending(&self, state: State, argument: Argument, zone: Elements) -> Plan {
        Plan {
            size: tree::size(&argument),
            argument: argument.into(),
            zone: self.zone(state, zone),
        }
    }

    /// Where zones do not hold, an argument relies on all that is free.
    fn zone(&self, state: State, needed: Elements) -> Elements {
        if self.game.has_zones(self.goal) { needed } else { state.free }
    }

    /// A tree is cut after the winner's turn; or, since a proof starts there, between two rounds of offers.
    fn may_cut(&self, state: State) -> bool {
        match self.game.rulebook.game.has_offers() {
            true => state.is_offering(self.game.rulebook),
            false => state.mover() != self.goal.side,
        }
    }

    fn choose(&mut self, state: State, depth: u32, mut bound: u32) -> Result<Option<Plan>, Stop> {
        let mut best = None;
        for &turn in self.turns(state)?.iter().take(1 + self.width) {
            let Some(rest) = bound.checked_sub(1) else { break };
            if let Some(Plan { argument, zone, size }) =
                self.plan(self.game.after(state, turn), depth, rest)?
            {
                bound = size;
                best = Some(Plan {
                    argument: Argument::Turn(turn, argument).into(),
                    zone: self.zone(state, zone | turn),
                    size: size + 1,
                });
            }
        }
        Ok(best)
    }

    fn cases(&mut self, state: State, depth: u32, bound: u32) -> Result<Option<Plan>, Stop> {
        let most = self.end.saturating_sub(self.spent()).min(MOST_REPLIES as u64);
        let Some(Replies { mut classes, plain: mut cases, mut zone, count }) =
            Replies::of(self.game, self.goal, state, most as usize)?
        else {
            self.spend(most + 1)?;
            let may_cut = depth != WHOLE && self.may_cut(state);
            return Ok(may_cut.then(|| self.ending(state, Argument::Unshown, state.free)));
        };
        self.spend(count as u64)?;
        // The answer to a weak move needs few elements, and so answers many other moves.
        if self.game.rulebook.game == Game::MakerBreaker {
            classes.sort_by_cached_key(|class| self.weight(state, class.first()));
        }
        let below = if depth == WHOLE { WHOLE } else { depth.saturating_sub(1) };
        let has_zones = self.game.has_zones(self.goal);
        let mut size = 0;
        let mut answered: Vec<Vec<Class>> = Vec::new();
        for class in classes {
            let answer = |(case, classes)| Some((class.zone_under(case, has_zones)?, classes));
            if let Some((relied_on, classes)) =
                cases.cases.iter().zip(&mut answered).find_map(answer)
            {
                zone |= relied_on;
                classes.push(class);
                continue;
            }
            let taken = class.first();
            let heading = tree::size_of_headings(cases.cases.len() + 1);
            let Some(rest) = bound.checked_sub(size + heading) else { return Ok(None) };
            let Some(plan) = self.plan(self.game.after(state, taken), below, rest)? else {
                return Ok(None);
            };
            let case = Case {
                taken,
                zone: plan.zone,
                outside_zone: Tally::default(),
                symmetric: Tally::default(),
                then: plan.argument,
            };
            zone |= class.zone_under(&case, has_zones).expect("a case answers its own turn");
            size += plan.size;
            cases.cases.push(case);
            answered.push(vec![class]);
        }
        answered
            .iter()
            .zip(&mut cases.cases)
            .for_each(|(classes, case)| Class::tally(classes, case));
        let size = size + tree::size_of_headings(cases.cases.len());
        let zone = self.zone(state, zone);
        Ok(Some(Plan { argument: Argument::Cases(cases).into(), zone, size }))
    }

    /// The weight of Maker's live sets that a turn meets, as Erdős and Selfridge count it.
    fn weight(&self, state: State, turn: Elements) -> u64 {
        let met =
            self.game.lacking(state, Side::P).into_iter().flatten().filter(|set| set.meets(turn));
        met.map(|set| (1u64 << 32).checked_shr(set.count()).unwrap_or(0)).sum()
    }

    /// The winner's turns that keep the goal, one of each class, with the solver's first.
    fn turns(&mut self, state: State) -> Result<Rc<[Elements]>, Stop> {
        let is_wide = self.width > 0;
        let first = match self.ranked.get(&state) {
            Some((turns, is_all)) if *is_all || !is_wide => return Ok(Rc::clone(turns)),
            Some((turns, _)) => turns[0],
            None => self.solvers_turn(state)?,
        };
        let most = if is_wide { MOST_COMPARED } else { MOST_TIDIED };
        let listed = self.game.turns(state, most)?.map(|(turns, _)| turns);
        self.spend(listed.as_ref().map_or(most / 8, Vec::len) as u64)?;
        let classes = Class::sort(self.game, state, listed.unwrap_or_default());
        let first = classes.iter().find(|class| class.has(first)).map_or(first, Class::first);
        let mut others = Vec::new();
        for turn in classes.iter().map(Class::first).filter(|&turn| is_wide && turn != first) {
            let next = self.game.after(state, turn);
            if self.goal.is_met_by(self.solver.winner(next)?, self.game.rulebook.game) {
                others.push((self.count_cases(next)?, turn));
            }
            self.spend(1)?;
        }
        others.sort_by_key(|&(cases, _)| cases);
        let turns =
            Rc::from_iter([first].into_iter().chain(others.into_iter().map(|(_, turn)| turn)));
        self.ranked.insert(state, (Rc::clone(&turns), is_wide));
        Ok(turns)
    }

    fn solvers_turn(&mut self, state: State) -> Result<Elements> {
        let [least, most] = state.turn_sizes(self.game.rulebook);
        let mut turn = Elements::EMPTY;
        let mut at = state;
        while turn.count() < most
            && let Some(step @ Move::Take(e)) = self.solver.keeping_move(at)?
        {
            turn = turn.with(e);
            at = at.after(step, self.game.rulebook);
        }
        // He has won before the end of his turn.
        let lacking = least.saturating_sub(turn.count()) as usize;
        Ok(turn | (state.choices() - turn).members().take(lacking).collect())
    }

    /// How many cases the opponent has, before any zone is known.
    fn count_cases(&mut self, state: State) -> Result<usize, Stop> {
        self.spend(LEAF_COST)?;
        if reasons::leaf(self.game, self.goal, state)?.is_some() {
            return Ok(0);
        } else if state.mover() == self.goal.side {
            return Ok(usize::MAX);
        }
        let replies = Replies::of(self.game, self.goal, state, MOST_COMPARED)?;
        self.spend(replies.as_ref().map_or(MOST_COMPARED, |replies| replies.count) as u64)?;
        Ok(replies.map_or(usize::MAX, |replies| 1 + replies.classes.len()))
    }
}
