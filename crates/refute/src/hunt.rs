//! Looks for a game that a strategy does not win, on a board of any size. Finding none proves nothing.
//!
//! First it meets each built-in opponent, at several values of its parameters. Then comes a random
//! search: the best opponent so far hands some of his turns to another, and the change is kept unless
//! the strategy gets further from losing.

use super::trial::{Opponent, Trial};
use crate::switching::Switching;
use avoider_basics::rng::Rng;
use avoider_library::{Error, PlayReport, Result, Side, Winner};
use avoider_players::registry::{self, Seated};
use avoider_players::seat::Seat;
use avoider_rules::Aim;
use avoider_rules::state::MAX_SOLVED;
use serde::Serialize;
use std::rc::Rc;
use std::time::Duration;

/// `perfect` and `potential` are dropped if they need longer than this for a game.
const PATIENCE: Duration = Duration::from_secs(3);
/// Unless told otherwise, the random search plays games with about so many elements in all.
const USUAL_ELEMENTS: u64 = 50_000_000;
const MOST_USUAL_GAMES: u64 = 1000;
/// Beyond this, the strategies that need a bit for each edge take too long to be tried unasked.
const MOST_SCATTERED: u64 = 200_000_000;

/// What a hunt tried. None of it kept the strategy from winning, unless the report says so.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tried {
    /// The built-in opponents whose games were played to a verdict.
    pub opponents: Vec<String>,
    /// The number of such games in the random search.
    pub games: u64,
}

pub(super) struct Hunt<'a> {
    trial: &'a Trial<'a>,
    pub tried: Tried,
    /// The first game with the worst result so far, if that is no win.
    pub found: Option<(Winner, Opponent)>,
    /// Whether the strategy was seen to look at more than the position.
    pub uses_history: bool,
    /// The opponents for the random search.
    pool: Vec<(String, Rc<Seated>)>,
    best: Option<(Score, Switching)>,
    rounds: u64,
}

/// Higher is better for the opponent.
type Score = [i64; 3];

impl<'a> Hunt<'a> {
    pub fn new(trial: &'a Trial<'a>) -> Self {
        let (tried, pool) = Default::default();
        Hunt { trial, tried, found: None, uses_history: false, pool, best: None, rounds: 1 }
    }

    fn is_over(&self) -> bool {
        self.found.as_ref().is_some_and(|(winner, _)| *winner != Winner::Draw)
    }

    /// How near the side with bias p came to a set, seen from the opponent's side.
    fn score(&self, game: &PlayReport) -> Score {
        let nearness = match self.trial.board.sets() {
            None => [game.cycle_rank, game.most_inside, game.largest_component]
                .map(|figure| figure.unwrap_or(0) as i64),
            Some(sets) => {
                let mut owned = vec![false; self.trial.board.size() as usize];
                let turns = game.line.iter().filter(|(side, _)| *side == Side::P);
                turns.flat_map(|(_, elements)| elements).for_each(|&e| owned[e as usize] = true);
                let missing = |set: &[u32]| set.iter().filter(|&&e| !owned[e as usize]).count();
                let least = sets.sets().map(missing).min().unwrap_or(0);
                [-(least as i64), sets.sets().filter(|set| missing(set) == least).count() as i64, 0]
            }
        };
        let wants_set =
            (self.trial.rulebook.game.aim() == Aim::Avoid) == (self.trial.side == Side::P);
        nearness.map(|figure| if wants_set { figure } else { -figure })
    }

    /// Plays one game, and returns its score unless a limit of that game alone left it undecided.
    fn meet(&mut self, opponent: Opponent, patience: Option<Duration>) -> Result<Option<Score>> {
        let played = self.trial.play(&opponent, self.trial.watch.rest(patience), None);
        let game = match played {
            Ok(game) if game.winner != Winner::Unknown => game,
            Ok(_) | Err(Error::Limit(_)) => return self.trial.watch.check().map(|()| None),
            Err(error) => return Err(error),
        };
        self.uses_history |= game.history_was_read;
        self.rounds = self.rounds.max(game.rounds);
        let is_news = self.found.is_none() || game.winner != Winner::Draw;
        if is_news && game.winner != self.trial.rulebook.game.name_of(self.trial.side) {
            self.found = Some((game.winner, opponent));
        }
        Ok(Some(self.score(&game)))
    }

    fn keep_if_best(&mut self, score: Score, schedule: Switching) {
        if self.best.as_ref().is_none_or(|(best, _)| score >= *best) {
            self.best = Some((score, schedule));
        }
    }

    /// A built-in strategy in the opponent's seat, if it can play there.
    fn seat(&self, name: &str, seed: u64) -> Option<Rc<Seated>> {
        let &Trial { board, rulebook, side, .. } = self.trial;
        let watch = &self.trial.watch.rest(Some(PATIENCE)).start();
        let seat = Seat { board, rulebook, side: side.other(), seed, threads: 1, watch };
        registry::seat(name, &seat).ok().map(Rc::new)
    }

    pub fn meet_known(&mut self) -> Result<()> {
        let Trial { board, side, seed, style, .. } = *self.trial;
        let is_listable = board.size() <= MAX_SOLVED as u64 || board.sets().is_some();
        let mut names = registry::variants(side.other());
        names.retain(|name| is_listable || !registry::is_informed(name));
        // The quick games come first, so that a slow one cannot use up the time before them.
        let is_compact = |name: &String| {
            !registry::is_informed(name)
                && self
                    .seat(name, seed)
                    .is_some_and(|seated| style.is_compact_against(seated.style))
        };
        let (mut names, scattered): (Vec<_>, Vec<_>) = names.into_iter().partition(is_compact);
        let is_modest = board.size() <= MOST_SCATTERED;
        names.extend(scattered.into_iter().filter(|_| is_modest));
        for name in names {
            if self.is_over() {
                break;
            }
            let Some(seated) = self.seat(&name, seed) else { continue };
            let is_informed = registry::is_informed(&name);
            let opponent = Opponent::Named(name.clone());
            let Some(score) = self.meet(opponent, is_informed.then_some(PATIENCE))? else {
                continue;
            };
            self.tried.opponents.push(name.clone());
            // A solver is bound to the time that it was given, and a graph has too many sets to weigh.
            if !is_informed || name == "potential" && board.sets().is_some() {
                self.keep_if_best(score, Switching::of(Rc::clone(&seated)));
                self.pool.push((name, seated));
            }
        }
        Ok(())
    }

    pub fn search_at_random(&mut self, games: Option<u64>) -> Result<()> {
        let usual = (USUAL_ELEMENTS / self.trial.board.size().max(1)).min(MOST_USUAL_GAMES);
        let games = games.unwrap_or(usual);
        let mut rng = Rng::new(self.trial.seed);
        for game in 0..games {
            let Some((_, best)) = self.best.as_ref().filter(|_| !self.is_over()) else { break };
            self.trial.watch.report("games", game, Some(games))?;
            // Games are decided at their end, so stints are short and late at every scale.
            let mut span = || {
                let scale = rng.below(u64::from(self.rounds.ilog2()) + 1);
                1 + rng.below((self.rounds + 1) >> scale)
            };
            let start = (self.rounds + 1).saturating_sub(span());
            let turns = start..start + span();
            let (name, seated) = &self.pool[rng.index(self.pool.len())];
            // A third of the changes are noise, which also shifts how the others break their ties.
            let name = if rng.below(3) == 0 { "random" } else { name };
            let reseeded =
                registry::may_use_seed(name).then(|| self.seat(name, rng.word())).flatten();
            let schedule = best.with(turns, reseeded.unwrap_or_else(|| Rc::clone(seated)));
            if let Some(score) = self.meet(Opponent::Mixture(schedule.clone()), None)? {
                self.tried.games += 1;
                self.keep_if_best(score, schedule);
            }
        }
        Ok(())
    }
}
