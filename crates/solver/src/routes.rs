//! The ways to an answer, and how they take turns.
//!
//! Nobody can tell beforehand which is quickest. So each gets a turn of so much work, and the turns grow. The
//! route that gave the last answer leads. The others match its work at first, and get a small share later.

use crate::dual;
use crate::prepared::Prepared;
use avoider_basics::Result;
use avoider_files::atomic::AtomicFile;
use avoider_files::header::Header;
use avoider_rules::state::State;
use avoider_rules::{Game, Move, Rounds, Rulebook, Side, Winner};
use avoider_search::Options;
use avoider_search::driver::Means;
use avoider_search::findings::{Solved, Subject};
use avoider_search::techniques::Technique;
use avoider_search::theory::{ProofForm, Searcher};
use std::sync::Arc;

/// The work of a first turn, which takes some hundredths of a second. Most searches end within it.
const FIRST_TURN: u64 = 1 << 21;
const TURN_GROWTH: u64 = 3;
/// A route that does not lead has turns as long as the leader's up to this, and later one part in so many.
const LONGEST_EQUAL_TURN: u64 = 1 << 25;
const LATER_SHARE: u64 = 12;
/// Deepening gets one part in so many of such a turn. Against Breaker the usual search soon finds a short win.
const DEEPENING_SHARE: u64 = 2;
const DEEPENING_SHARE_AGAINST_BREAKER: u64 = 6;
/// A further search has one part in so many of the memory for its table.
const MEMORY_SHARE: u64 = 6;

/// A search of the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    /// The search that suits the board best as a rule.
    Usual,
    /// The search by residuals, on a list of a family's graphs.
    Listed,
    /// The search by residuals, on the dual game.
    Dual,
    /// The search by positions, on the dual of a game on stars. It takes a long turn at once.
    Touching,
}

impl Route {
    fn swaps_sides(self) -> bool {
        matches!(self, Route::Dual | Route::Touching)
    }
}

/// The winner from a state, and how he was found.
#[derive(Clone, Copy)]
pub struct Found {
    pub winner: Winner,
    /// The state, perhaps with fewer rounds left. He wins there too.
    pub state: State,
    route: Route,
}

pub struct Routes {
    prepared: Prepared,
    rulebook: Rulebook,
    means: Means,
    /// The routes that are not known to be closed, with the leader first.
    open: Vec<Route>,
    /// The search for each route, once it has had a turn.
    searches: [Option<Box<dyn Searcher>>; 4],
    /// The last limit under which deepening has found no set, in the latest search.
    pub rounds_survived: Option<u64>,
}

impl Routes {
    pub fn new(prepared: &Prepared, rulebook: Rulebook, mut means: Means) -> Result<Routes> {
        let options = means.options;
        let takes_turns = takes_turns(rulebook, &means);
        let is_by_positions = prepared.lists_for(rulebook, options).is_none();
        let mut open = vec![Route::Usual];
        if takes_turns && is_by_positions && avoider_residuals::handles(rulebook) {
            open.push(Route::Listed);
        }
        let has_dual = takes_turns && !options.proves && dual::rulebook(rulebook).is_some();
        if has_dual && prepared.has_dual() {
            // Where both are lists, the shorter is the better.
            open.insert(if is_by_positions { open.len() } else { 0 }, Route::Dual);
        }
        if has_dual && prepared.touching().is_some() {
            open.push(Route::Touching);
        }
        let memory = means.watch.memory();
        let for_usual = memory - memory / MEMORY_SHARE * (open.len() as u64 - 1);
        means.options.table_bytes =
            Some(options.table_bytes.unwrap_or(u64::MAX).min(for_usual * 7 / 8))
                .filter(|_| open.len() > 1)
                .or(options.table_bytes);
        let searches = [Some(prepared.searcher(rulebook, means.clone())?), None, None, None];
        Ok(Routes {
            prepared: prepared.clone(),
            rulebook,
            means,
            open,
            searches,
            rounds_survived: None,
        })
    }

    /// Whether some search of this game may be one by residuals.
    pub fn may_use_residuals(prepared: &Prepared, rulebook: Rulebook, means: &Means) -> bool {
        prepared.lists_for(rulebook, Options { proves: false, ..means.options }).is_some()
            || takes_turns(rulebook, means)
    }

    /// The search for a route, unless the route turns out to be closed.
    fn search(&mut self, route: Route) -> Option<&mut Box<dyn Searcher>> {
        if self.searches[route as usize].is_none() {
            let Routes { prepared, rulebook, .. } = self;
            let mut means = self.means.clone();
            let cap = means.options.table_bytes.unwrap_or(u64::MAX);
            means.options.table_bytes = Some(cap.min(means.watch.memory() / MEMORY_SHARE));
            let by_residuals = |(lists, rulebook), means| {
                avoider_residuals::searcher(&lists, prepared.size(), rulebook, means)
            };
            let swapped = dual::rulebook(*rulebook);
            let search = match route {
                Route::Touching => prepared.touching().zip(swapped).map(|(family, swapped)| {
                    let family = avoider_positions::prepare(&family, swapped.game, &means.watch);
                    // Its positions are those of another game, so no checkpoint may hold them.
                    family.searcher(swapped, Means { findings: None, ..means })
                }),
                Route::Dual => prepared.dual().zip(swapped).map(|game| by_residuals(game, means)),
                _ => prepared
                    .listed(&means.watch)
                    .map(|lists| by_residuals((lists, *rulebook), means)),
            };
            let Some(search) = search else {
                self.open.retain(|&other| other != route);
                return None;
            };
            self.searches[route as usize] = Some(search);
        }
        self.searches[route as usize].as_mut()
    }

    /// One turn of a route.
    fn turn(&mut self, route: Route, state: State, work: u64) -> Result<Option<Found>> {
        let game = self.rulebook.game;
        // The dual game ends once Maker can complete no set, and a search starts only from a game that goes on.
        let within_reach = state.owned[Side::P as usize] | state.free;
        if route.swaps_sides()
            && !self.prepared.contains(Side::P, within_reach, &self.means.watch)?
        {
            return Ok(Some(Found { winner: game.name_of(Side::Q), state, route: Route::Usual }));
        }
        let Some(search) = self.search(route) else { return Ok(None) };
        let asked = if route.swaps_sides() { dual::state(state) } else { state };
        let winner = Arc::clone(search.driver()).within(work, || search.winner(asked))?;
        let real = |winner| match route {
            _ if route.swaps_sides() => {
                game.name_of(if winner == game.name_of(Side::P) { Side::Q } else { Side::P })
            }
            _ => winner,
        };
        Ok(winner.map(|winner| Found { winner: real(winner), state, route }))
    }

    /// Whether the search from this state also tries fewer rounds.
    pub fn deepens(&self, state: State) -> bool {
        state.rounds.left().is_none() && takes_turns(self.rulebook, &self.means)
    }

    /// One turn of deepening. Whoever completes a set within fewer rounds wins the whole game too. `rounds` is
    /// the limit to go on from, and becomes None once it is no limit.
    fn deepen(
        &mut self,
        state: State,
        rounds: &mut Option<u32>,
        work: u64,
    ) -> Result<Option<Found>> {
        let route = if self.open.contains(&Route::Listed) { Route::Listed } else { Route::Usual };
        let most = state
            .times(Side::P, self.rulebook)
            .count()
            .div_ceil(self.rulebook.bias[0].min(256) as u32);
        let end = self.work() + work;
        while let Some(limit) = *rounds {
            let sooner = State { rounds: Rounds::of(Some(limit.into())), ..state };
            match self.turn(route, sooner, end.saturating_sub(self.work()))? {
                Some(found) if self.rulebook.needs_set(found.winner) => return Ok(Some(found)),
                Some(_) => {
                    self.rounds_survived = Some(limit.into());
                    *rounds = Some(limit + 1).filter(|&next| next < most);
                }
                None => break,
            }
        }
        Ok(None)
    }

    /// The winner from a state of a game that is not over, unless the leader needs more than so much work.
    pub fn find_within(&mut self, state: State, mut work: u64) -> Result<Option<Found>> {
        let is_unlimited = state.rounds.left().is_none();
        let mut rounds = self.deepens(state).then_some(1);
        self.rounds_survived = None;
        let mut turn = FIRST_TURN;
        while work > 0 {
            let mut routes = self.open.clone();
            routes.retain(|&route| !route.swaps_sides() || is_unlimited);
            turn = if routes.len() == 1 && rounds.is_none() { work } else { turn.min(work) };
            let lesser = turn.min(LONGEST_EQUAL_TURN.max(turn / LATER_SHARE));
            for (place, &route) in routes.iter().enumerate() {
                if let Some(found) =
                    self.turn(route, state, if place == 0 { turn } else { lesser })?
                {
                    self.open.sort_by_key(|&other| other != route);
                    return Ok(Some(found));
                }
            }
            let share = match self.rulebook.game {
                Game::MakerBreaker => DEEPENING_SHARE_AGAINST_BREAKER,
                _ => DEEPENING_SHARE,
            };
            if let Some(found) = self.deepen(state, &mut rounds, lesser / share)? {
                return Ok(Some(found));
            }
            work -= turn;
            turn = turn.saturating_mul(TURN_GROWTH);
        }
        Ok(None)
    }

    pub fn find(&mut self, state: State) -> Result<Found> {
        Ok(self.find_within(state, u64::MAX)?.expect("no search does so much work"))
    }

    /// The legal moves from the state of an answer, likeliest first.
    pub fn ordered_moves(&mut self, found: Found) -> Result<Vec<Move>> {
        let state = if found.route.swaps_sides() { dual::state(found.state) } else { found.state };
        self.search(found.route).expect("it has found an answer").ordered_moves(state)
    }

    /// Writes the proof of some states' winners, by the route that finds the last of them.
    pub fn prove(
        &mut self,
        states: &[State],
        mut header: Header,
        file: &mut AtomicFile,
    ) -> Result<u64> {
        let mut route = Route::Usual;
        for &state in states {
            route = self.find(state)?.route;
        }
        let search = self.search(route).expect("it has found an answer");
        header.insert("claims", search.proof_form());
        if search.proof_form() == ProofForm::Contracted {
            header.insert("version", 4);
        }
        file.json_line(&header)?;
        search.prove(states, file)
    }

    /// Takes over what a search of the same game has found.
    pub fn learn(&mut self, solved: Solved) {
        let is_a_residual =
            [Subject::Position, Subject::State].iter().all(|&other| solved.entry(other).is_none());
        for route in [Route::Usual, Route::Listed, Route::Dual] {
            let is_wanted = route == Route::Usual || is_a_residual && self.open.contains(&route);
            if is_wanted && let Some(search) = self.search(route) {
                search.learn(solved);
            }
        }
    }

    pub fn positions(&self) -> u64 {
        self.searches.iter().flatten().map(|search| search.driver().positions()).sum()
    }

    pub fn work(&self) -> u64 {
        self.searches.iter().flatten().map(|search| search.driver().work()).sum()
    }
}

fn takes_turns(rulebook: Rulebook, means: &Means) -> bool {
    let needed = [Technique::Turns, Technique::Threats, Technique::Residuals, Technique::Table];
    matches!(rulebook.game, Game::MakerBreaker | Game::MakerMaker)
        && needed.iter().all(|&technique| means.options.techniques.has(technique))
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::limits::Limits;
    use avoider_basics::rng::Rng;
    use avoider_basics::room::Room;
    use avoider_families::VertexFamily;
    use avoider_families::instance::Instance;
    use avoider_families::sets::SetSystem;
    use avoider_graphs::graph::Graph;
    use avoider_search::techniques::Techniques;

    fn instance(rng: &mut Rng) -> Instance {
        let n = 3 + rng.below(3) as u32;
        let mut some = |n| {
            let all = Graph::complete(n);
            all.subgraph(all.edges().iter().copied().filter(|_| rng.below(4) > 0).collect())
        };
        let (small, large) = (some(n), some(n + 4));
        let names = [
            "connected",
            "min-degree-1",
            "min-degree-2",
            "touches-3",
            "touches-4",
            "touches-5",
            "perfect-matching",
            "triangle",
            "",
        ];
        match rng.pick(&names).parse() {
            Ok(family) => {
                Instance::Graph(if rng.below(2) == 0 { small } else { Graph::complete(n) }, family)
            }
            Err(_) if rng.below(2) == 0 => {
                let mut stars = SetSystem::stars(&Graph::complete(6));
                stars.needed = 1 + rng.below(4) as u32;
                Instance::Sets(stars)
            }
            Err(_) => {
                let sparse = large.subgraph(large.edges().iter().copied().step_by(3).collect());
                let mut room = Room::within(&Limits::default());
                Instance::Sets(VertexFamily::DominatingSet.sets(&sparse, &mut room).unwrap())
            }
        }
    }

    #[test]
    fn each_route_and_deepening_agree_with_minimax_along_a_game() {
        let (mut rng, watch) = (Rng::new(1), Limits::default().start());
        let (mut by_route, mut sooner) = ([0; 4], 0);
        for _ in 0..1500 {
            let game = rng.pick(&[Game::MakerBreaker, Game::MakerBreaker, Game::MakerMaker]);
            let instance = instance(&mut rng);
            let counts = matches!(&instance, Instance::Sets(sets) if sets.needed > 1);
            let game = if counts { Game::MakerBreaker } else { game };
            let bias = [1 + rng.below(if counts { 6 } else { 2 }), 1 + rng.below(3)];
            let rulebook = Rulebook { first: rng.pick(&Side::BOTH), ..Rulebook::new(game, bias) };
            let prepared = Prepared::new(&instance.into(), game, &watch);
            let options = Options { threads: 1, ..Options::default() };
            let plain = Options { techniques: Techniques::plain(), ..options };
            let mut plain = prepared.solver(rulebook, plain, watch.clone()).unwrap();
            let means = Means { options, watch: watch.clone(), findings: None };
            let mut routes = Routes::new(&prepared, rulebook, means).unwrap();
            let mut state = plain.start();
            while plain.result(state).unwrap().is_none() {
                let winner = plain.winner(state).unwrap();
                for route in routes.open.clone() {
                    let Some(found) = routes.turn(route, state, u64::MAX).unwrap() else {
                        continue;
                    };
                    assert_eq!(found.winner, winner);
                    let moves = routes.ordered_moves(found).unwrap();
                    assert_eq!(moves.len(), state.moves().count());
                    by_route[route as usize] += 1;
                }
                if let Some(found) = routes.deepen(state, &mut Some(1), 1 << 40).unwrap() {
                    assert_eq!([found.winner, plain.winner(found.state).unwrap()], [winner; 2]);
                    sooner += 1;
                }
                state = state.after(rng.pick(&Vec::from_iter(state.moves())), rulebook);
            }
        }
        assert!(by_route.iter().all(|&count| count > 300) && sooner > 500, "{by_route:?} {sooner}");
    }
}
