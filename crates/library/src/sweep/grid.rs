//! The games of a sweep: which there are, and how they are numbered.

use super::boards::{self, Source};
use super::job::Job;
use super::lists;
use super::own_code::OwnCode;
use super::row::Settings;
use crate::{FileOptions, Limits, Result, Rules, Setup, Side, Strategy};
use avoider_basics::room::Room;
use avoider_basics::{bail, ensure};
use avoider_families::Family;
use avoider_formats::source::Reader;
use avoider_players::registry;
use avoider_players::seat::Seat;
use avoider_rules::{Game, Rulebook};
use avoider_search::checkpoint::Checkpoint;
use std::sync::Arc;

/// Makes a user's strategy for the game with a seed.
pub type SeededFactory = dyn Fn(u64) -> Box<dyn Strategy> + Send + Sync;

#[derive(Clone)]
pub struct Player {
    pub name: String,
    pub own: Option<Arc<SeededFactory>>,
}

/// One game of a grid.
pub struct Cell<'a> {
    pub board: &'a Source,
    pub family: &'a Family,
    pub players: [&'a Player; 2],
    pub settings: Settings,
    pub seed: u64,
}

/// An empty list stands for the usual value.
#[derive(Clone)]
pub struct Grid {
    pub job: Job,
    pub game: Option<Game>,
    pub rounds: Option<u64>,
    pub is_fastest: bool,
    pub sets: u32,
    pub is_scoring: bool,
    /// Where the searches keep their progress, while the games run.
    pub checkpoint: Option<Checkpoint>,
    pub file_options: FileOptions,
    pub own_code: Option<OwnCode>,
    /// How the boards were read.
    pub notes: Vec<String>,
    pub families: Vec<Family>,
    pub boards: Vec<Source>,
    pub rules: Vec<Rules>,
    pub firsts: Vec<Side>,
    pub players: [Vec<Player>; 2],
    pub biases: Vec<String>,
    pub seeds: Vec<u64>,
    /// What tells this grid's rows from any other's.
    pub name: String,
}

fn settle<T, K: Eq + std::hash::Hash>(list: &mut Vec<T>, usual: T, key: impl Fn(&T) -> K) {
    let mut seen = std::collections::HashSet::new();
    list.retain(|item| seen.insert(key(item)));
    list.extend(list.is_empty().then_some(usual));
}

impl Grid {
    /// Refuses what the job does not take, fills in the usual values, and drops repeats.
    pub fn settled(mut self, limits: &Limits) -> Result<Grid> {
        let job = self.job;
        let plays = !self.seeds.is_empty() || self.players.iter().any(|list| !list.is_empty());
        ensure!(
            job.is_played() || !plays,
            Input,
            "an exact search takes no strategies and no seeds"
        );
        ensure!(
            job == Job::Solve || !self.is_fastest,
            Input,
            "only `solve` finds the length of a game"
        );
        ensure!(
            !self.is_scoring || self.sets == 1 && !self.is_fastest,
            Input,
            "a score tries every number of sets, and has no length"
        );
        let has_families = !self.families.is_empty();
        let mut room = Room::within(limits);
        for source in std::mem::take(&mut self.boards) {
            ensure!(
                job != Job::Isolate || matches!(source, Source::Complete(_)),
                Input,
                "the strategies isolate vertices of complete graphs; write each as in K3,K4,K1000, or ask for the exact values"
            );
            let family =
                self.families.first().cloned().or(job.isolates().then_some(Family::MinDegree(1)));
            let reader = Reader { family, options: self.file_options, room: room.clone() };
            self.boards.extend(source.opened(reader, &mut room, &mut self.notes)?);
        }
        ensure!(!self.boards.is_empty(), Input, "a sweep needs at least one board");
        let is_graph = |source: &Source| !matches!(source, Source::Listed(board, _) if board.family().is_none());
        let is_scripted = |source: &Source| matches!(source, Source::Listed(board, _) if board.fixed_order.is_some());
        let game = self.game.unwrap_or_default();
        if job.isolates() {
            let usual = !has_families
                && game == Game::default()
                && !self.rules.contains(&Rules::Monotone)
                && self.rounds.is_none()
                && !self.counts_sets();
            ensure!(
                usual,
                Input,
                "the isolation game is strict, is played to the end, and takes no family and no other game"
            );
        } else if has_families {
            ensure!(self.boards.iter().all(is_graph), Input, "a board of sets takes no family");
        } else {
            ensure!(
                !self.boards.iter().any(is_graph),
                Input,
                "name a family after the boards, as in `K4..K8 cycle`; `avoider list` has them all"
            );
        }
        ensure!(
            !game.has_offers() || self.firsts.is_empty(),
            Input,
            "a {} game has no starter: Waiter offers, and Client chooses",
            game.title()
        );
        if self.boards.iter().any(is_scripted) {
            let is_unchanged = self.biases.is_empty()
                && self.firsts.is_empty()
                && self.boards.iter().all(is_scripted);
            ensure!(
                is_unchanged,
                Input,
                "a .pg file states its own rules, so it shares a sweep only with others of its kind, and takes no bias and no starter"
            );
            self.game.get_or_insert(Game::MakerMaker);
        }
        let is_on_edges = |family: &Family| !matches!(family, Family::OnVertices(_) | Family::Star);
        let are_simple = has_families
            && self.sets == 1
            && self.families.iter().all(is_on_edges)
            && !self.boards.iter().any(
                |source| matches!(source, Source::Listed(board, _) if board.multigraph().is_some()),
            );
        for side in Side::BOTH {
            let name = match job {
                Job::Play => crate::play::usual(are_simple, game, side),
                Job::Isolate => crate::isolate::USUAL[side as usize],
                _ => "",
            };
            let players = &mut self.players[side as usize];
            for own in players.iter().filter(|player| player.own.is_some()) {
                let taken = registry::strategies(side).iter().any(|&(name, _)| name == own.name)
                    || players.iter().filter(|other| other.name == own.name).count() > 1;
                ensure!(
                    !taken && !own.name.is_empty(),
                    Input,
                    "each strategy in a sweep needs a name of its own, and `{}` is not one",
                    own.name
                );
            }
            settle(players, Player { name: name.into(), own: None }, |player| player.name.clone());
        }
        let names = Vec::from_iter(
            self.families
                .iter()
                .filter(|family| matches!(family, Family::Predicate(_)))
                .map(Family::to_string),
        );
        let repeated = names.iter().enumerate().find(|&(at, name)| names[..at].contains(name));
        if let Some((_, name)) = repeated {
            bail!(Input, "each family in a sweep needs a name of its own, and `{name}` is not one");
        }
        settle(&mut self.families, Family::MinDegree(1), Family::to_string);
        settle(&mut self.boards, Source::Complete(0), |source| source.identity().to_string());
        settle(&mut self.rules, Rules::default(), |&rules| rules);
        settle(&mut self.firsts, Rulebook::new(game, [1, 1]).first, |&first| first);
        settle(&mut self.biases, "1".into(), String::clone);
        settle(&mut self.seeds, 0, |&seed| seed);
        lists::check_count(self.lengths().into_iter().fold(1, usize::saturating_mul))?;
        if self.players.iter().flatten().any(|player| player.own.is_some()) {
            self.own_code.get_or_insert_with(OwnCode::of_this_program);
        }
        let gaps = if self.boards.iter().any(Source::has_shrinking_gap) { "-gaps" } else { "" };
        let name = self.fingerprint()
            + gaps
            + &self.own_code.as_ref().map(OwnCode::suffix).unwrap_or_default();
        Ok(Grid { name, ..self })
    }

    /// Stored files carry this, so its input may never change.
    fn fingerprint(&self) -> String {
        let [avoiders, enforcers] = self
            .players
            .each_ref()
            .map(|list| Vec::from_iter(list.iter().map(|player| &player.name)));
        let families = Vec::from_iter(self.families.iter().map(Family::to_string));
        let boards = Vec::from_iter(self.boards.iter().map(Source::identity));
        let Grid { job, rules, firsts, biases, seeds, rounds, is_fastest, .. } = self;
        let game = self.game.unwrap_or_default();
        let first = serde_json::json!([
            job, game, families, boards, rules, firsts, avoiders, enforcers, biases, seeds
        ]);
        boards::fingerprint(&if self.counts_sets() {
            serde_json::json!([first, rounds, is_fastest, self.sets, self.is_scoring])
        } else if self.is_simple() {
            first
        } else {
            serde_json::json!([first, rounds, is_fastest])
        })
    }

    fn counts_sets(&self) -> bool {
        self.sets > 1 || self.is_scoring
    }

    /// Whether it has only whole games of the first three kinds on complete graphs.
    fn is_simple(&self) -> bool {
        let is_by_turns = matches!(
            self.game.unwrap_or_default(),
            Game::AvoiderEnforcer | Game::MakerBreaker | Game::AvoiderAvoider
        );
        let are_complete = self.boards.iter().all(|source| matches!(source, Source::Complete(_)));
        is_by_turns && are_complete && self.rounds.is_none() && !self.is_fastest
    }

    /// From the list that changes fastest.
    fn lengths(&self) -> [usize; 8] {
        let [avoiders, enforcers] = self.players.each_ref().map(Vec::len);
        [
            self.seeds.len(),
            self.biases.len(),
            self.boards.len(),
            enforcers,
            avoiders,
            self.firsts.len(),
            self.rules.len(),
            self.families.len(),
        ]
    }

    pub fn games(&self) -> u64 {
        self.lengths().iter().product::<usize>() as u64
    }

    pub fn n(&self, row: u64) -> u32 {
        self.boards[row as usize / (self.seeds.len() * self.biases.len()) % self.boards.len()].n()
    }

    pub fn cell(&self, row: u64) -> Cell<'_> {
        let mut rest = row as usize;
        let [seed, bias, size, enforcer, avoider, first, rules, family] =
            self.lengths().map(|length| {
                let at = rest % length;
                rest /= length;
                at
            });
        let job = self.job;
        let family = &self.families[family];
        let players = [&self.players[0][avoider], &self.players[1][enforcer]];
        let [avoider, enforcer] =
            players.map(|player| job.is_played().then(|| player.name.clone()));
        let board = &self.boards[size];
        let is_graph = !matches!(board, Source::Listed(board, _) if board.family().is_none());
        let settings = Settings {
            job,
            family: (!job.isolates() && is_graph).then(|| family.to_string()),
            game: (!job.isolates()).then_some(self.game.unwrap_or_default()),
            rules: self.rules[rules],
            first: self.firsts[first],
            avoider,
            enforcer,
            n: board.n(),
            board: Some(board.name()),
            round_limit: self.rounds,
            sets_needed: (self.sets > 1).then_some(self.sets.into()),
            bias: self.biases[bias].clone(),
        };
        Cell { board, family, players, settings, seed: self.seeds[seed] }
    }

    /// Finds a misspelt strategy or a bias with no value now, and not after hours.
    pub fn check(&self, limits: &Limits) -> Result<()> {
        for bias in &self.biases {
            let bias: avoider_rules::bias::Bias = bias.parse()?;
            for n in std::collections::BTreeSet::from_iter(self.boards.iter().map(Source::n)) {
                bias.at(n, &mut Vec::new()).map_err(|error| error.at(format!("K{n}")))?;
                ensure!(!limits.is_stopped(), Limit, "interrupted");
            }
        }
        let setup = Setup::new("K3", "cycle")?.game(self.game.unwrap_or_default());
        if self.counts_sets() {
            setup.check_countable()?;
        }
        let board = &setup.board;
        let rulebook = setup.rulebook(&mut Vec::new())?;
        let watch = &Limits::default().start();
        for side in Side::BOTH.into_iter().filter(|_| self.job.is_played()) {
            for player in self.players[side as usize].iter().filter(|player| player.own.is_none()) {
                registry::seat(
                    &player.name,
                    &Seat { board, rulebook, side, seed: 0, threads: 1, watch },
                )?;
            }
        }
        Ok(())
    }
}
