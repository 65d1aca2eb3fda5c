//! The games of a sweep: how they are numbered, and how one becomes a row.

use super::lists;
use super::row::{Basis, FORMAT, Row, Settings};
use crate::{
    Error, Game, Isolate, Limits, Play, Result, Rules, Setup, Side, Solve, Strategy, Winner,
};
use avoider_core::board::{Board, pairs};
use avoider_core::family::Family;
use avoider_core::names::printable;
use avoider_core::rng::mix;
use avoider_core::{bail, ensure, paper, words};
use avoider_lab::registry::{self, Seat};
use std::sync::Arc;

words! {
    /// What a sweep does in each cell of its grid.
    #[non_exhaustive]
    Job, "job" {
        /// A game between two strategies.
        Play = "play",
        /// An exact search for the winner.
        Solve = "solve",
        /// The isolation game between two strategies.
        Isolate = "isolate",
        /// The isolation game's exact value.
        IsolateExact = "isolate-exact",
    }
}

impl Job {
    pub(crate) fn is_played(self) -> bool {
        matches!(self, Job::Play | Job::Isolate)
    }

    pub(crate) fn isolates(self) -> bool {
        matches!(self, Job::Isolate | Job::IsolateExact)
    }
}

/// Makes a user's strategy for the game with a seed.
pub type Maker = dyn Fn(u64) -> Box<dyn Strategy> + Send + Sync;

#[derive(Clone)]
pub struct Player {
    pub name: String,
    pub own: Option<Arc<Maker>>,
}

/// An empty list stands for the usual value.
#[derive(Clone)]
pub struct Grid {
    pub job: Job,
    pub game: Game,
    pub families: Vec<Family>,
    pub sizes: Vec<u32>,
    pub rules: Vec<Rules>,
    pub firsts: Vec<Side>,
    pub players: [Vec<Player>; 2],
    pub biases: Vec<String>,
    pub seeds: Vec<u64>,
    /// What tells this grid's rows from any other's.
    pub name: String,
}

struct Cell<'a> {
    family: &'a Family,
    players: [&'a Player; 2],
    settings: Settings,
    seed: u64,
}

fn settle<T, K: Eq + std::hash::Hash>(list: &mut Vec<T>, usual: T, key: impl Fn(&T) -> K) {
    let mut seen = std::collections::HashSet::new();
    list.retain(|item| seen.insert(key(item)));
    list.extend(list.is_empty().then_some(usual));
}

impl Grid {
    /// Refuses what the job does not take, fills in the usual values, and drops repeats.
    pub fn settled(mut self) -> Result<Grid> {
        let job = self.job;
        let plays = !self.seeds.is_empty() || self.players.iter().any(|list| !list.is_empty());
        ensure!(
            job.is_played() || !plays,
            Input,
            "an exact search takes no strategies and no seeds"
        );
        if job.isolates() {
            let usual = self.families.is_empty()
                && self.game == Game::default()
                && !self.rules.contains(&Rules::Monotone);
            ensure!(
                usual,
                Input,
                "the isolation game is strict, and takes no family and no other game"
            );
        } else {
            ensure!(
                !self.families.is_empty(),
                Input,
                "name a family after the boards, as in `K4..K8 cycle`; `avoider list` has them all"
            );
        }
        for side in [Side::Avoider, Side::Enforcer] {
            let name = match job {
                Job::Play => crate::play::usual(true, self.game, side),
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
        settle(&mut self.sizes, 0, |&n| n);
        settle(&mut self.rules, Rules::default(), |&rules| rules);
        settle(&mut self.firsts, Side::default(), |&first| first);
        settle(&mut self.biases, "1".into(), String::clone);
        settle(&mut self.seeds, 0, |&seed| seed);
        lists::check_count(self.lengths().into_iter().fold(1, usize::saturating_mul))?;
        Ok(Grid { name: self.fingerprint(), ..self })
    }

    /// Stored files carry this, so neither its input nor its arithmetic may ever change.
    fn fingerprint(&self) -> String {
        let [avoiders, enforcers] = self
            .players
            .each_ref()
            .map(|list| Vec::from_iter(list.iter().map(|player| &player.name)));
        let families = Vec::from_iter(self.families.iter().map(Family::to_string));
        let Grid { job, game, sizes, rules, firsts, biases, seeds, .. } = self;
        let text = serde_json::json!([
            job, game, families, sizes, rules, firsts, avoiders, enforcers, biases, seeds
        ]);
        // The letter keeps a spreadsheet from reading it as a number.
        format!(
            "g{:016x}",
            text.to_string().bytes().fold(0, |hash, byte| mix(hash ^ u64::from(byte)))
        )
    }

    /// From the list that changes fastest.
    fn lengths(&self) -> [usize; 8] {
        let [avoiders, enforcers] = self.players.each_ref().map(Vec::len);
        [
            self.seeds.len(),
            self.biases.len(),
            self.sizes.len(),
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
        self.sizes[row as usize / (self.seeds.len() * self.biases.len()) % self.sizes.len()]
    }

    fn cell(&self, row: u64) -> Cell<'_> {
        let mut rest = row as usize;
        let [seed, bias, size, enforcer, avoider, first, rules, family] =
            self.lengths().map(|length| {
                let at = rest % length;
                rest /= length;
                at
            });
        let (job, family) = (self.job, &self.families[family]);
        let players = [&self.players[0][avoider], &self.players[1][enforcer]];
        let [avoider, enforcer] =
            players.map(|player| job.is_played().then(|| player.name.clone()));
        let settings = Settings {
            job,
            family: (!job.isolates()).then(|| family.to_string()),
            game: (!job.isolates()).then_some(self.game),
            rules: self.rules[rules],
            first: self.firsts[first],
            avoider,
            enforcer,
            n: self.sizes[size],
            bias: self.biases[bias].clone(),
        };
        Cell { family, players, settings, seed: self.seeds[seed] }
    }

    /// Whether a stored row has the settings that its number stands for.
    pub fn holds(&self, row: &Row) -> bool {
        let cell = self.cell(row.row);
        // pandas writes the bias 1 as 1.0 if another is 1.5.
        let bare = |settings: Settings| Settings {
            bias: settings.bias.trim_end_matches(".0").into(),
            ..settings
        };
        (row.rows, &row.grid, bare(row.settings()))
            == (self.games(), &self.name, bare(cell.settings))
            && row.seed == self.job.is_played().then_some(cell.seed)
    }

    /// Finds a misspelt strategy or a bias with no value now, and not after hours.
    pub fn check(&self, limits: &Limits) -> Result<()> {
        for bias in &self.biases {
            let bias: avoider_core::bias::Bias = bias.parse()?;
            for &n in &self.sizes {
                bias.at(n, &mut Vec::new()).map_err(|error| error.at(format!("K{n}")))?;
                ensure!(!limits.is_stopped(), Limit, "interrupted");
            }
        }
        let setup = Setup::new("K3", "cycle")?;
        let (board, terms, watch) =
            (&setup.board, setup.terms(&mut Vec::new())?, &Limits::default().start());
        for side in [Side::Avoider, Side::Enforcer].into_iter().filter(|_| self.job.is_played()) {
            for player in self.players[side as usize].iter().filter(|player| player.own.is_none()) {
                registry::seat(
                    &player.name,
                    &Seat { board, terms, side, seed: 0, threads: 1, watch },
                )?;
            }
        }
        Ok(())
    }

    /// Runs one game. The flag says that more memory might have let it finish.
    pub fn run(&self, number: u64, threads: usize, limits: &Limits) -> Result<(Row, bool)> {
        let (cell, watch, mut notes) = (self.cell(number), limits.start(), Vec::new());
        let Settings { job, family, game, rules, first, avoider, enforcer, n, bias } =
            cell.settings.clone();
        let setup = Setup::on((Board::complete(n, cell.family.clone()), Vec::new()))?;
        let setup = setup.bias(&bias)?.game(self.game).rules(rules).first(first);
        let terms = setup.terms(&mut notes)?;
        let [p, q] = terms.bias;
        let mut row = Row {
            row: number,
            job,
            family,
            game,
            rules,
            first,
            avoider,
            enforcer,
            n,
            bias,
            p,
            q,
            seed: job.is_played().then_some(cell.seed),
            remainder: terms.remainder(pairs(n)),
            evidence: Basis::Unknown,
            winner: game.map(|_| Winner::Unknown),
            rounds: None,
            avoider_edges: None,
            enforcer_edges: None,
            cycle_rank: None,
            largest_component: None,
            isolated: None,
            bound: job.isolates().then(|| paper::isolation_bound(n, q)),
            positions: None,
            seconds: 0.0,
            note: String::new(),
            rows: self.games(),
            grid: self.name.clone(),
            format: FORMAT.into(),
        };
        match fill(&mut row, &cell, &setup, threads, limits.clone()) {
            Ok(all) => notes = all,
            Err(Error::Limit(cause)) => notes.push(cause),
            Err(error) => {
                return Err(error.at(format!("K{n} at bias {} with seed {}", row.bias, cell.seed)));
            }
        }
        let known = if job.isolates() {
            row.isolated.is_some()
        } else {
            row.winner != Some(Winner::Unknown)
        };
        if known {
            row.evidence = if job.is_played() { Basis::Played } else { Basis::Exact };
        }
        (row.seconds, row.note) =
            ((watch.seconds() * 1e6).round() / 1e6, printable(&notes.join("; ")));
        let cramped = !known && row.rounds.is_none() && watch.check().is_ok();
        Ok((row, cramped))
    }
}

/// Puts the results in the row, and returns the notes.
fn fill(
    row: &mut Row,
    cell: &Cell,
    setup: &Setup,
    threads: usize,
    limits: Limits,
) -> Result<Vec<String>> {
    let [avoider, enforcer] = cell.players.map(|player| player.name.as_str());
    let mut own = cell.players.map(|player| player.own.as_ref().map(|make| make(cell.seed)));
    match row.job {
        Job::Play => {
            let play = Play::new(setup).avoider(avoider).enforcer(enforcer).strategies(&mut own);
            let report = play.seed(cell.seed).threads(threads).limits(limits).run()?;
            if report.finished {
                (row.winner, row.rounds) = (Some(report.winner), Some(report.rounds));
                (row.avoider_edges, row.enforcer_edges) =
                    (Some(report.avoider_edges), Some(report.enforcer_edges));
                (row.cycle_rank, row.largest_component, row.isolated) =
                    (report.cycle_rank, report.largest_component, report.isolated);
            }
            Ok(report.notes)
        }
        Job::Solve => {
            let report = Solve::new(setup).winner_only().threads(threads).limits(limits).run()?;
            (row.winner, row.positions) = (Some(report.winner), Some(report.positions));
            Ok(report.notes)
        }
        Job::Isolate | Job::IsolateExact => {
            let game = Isolate::new(&format!("K{}", row.n), &row.bias)?
                .avoider(avoider)
                .enforcer(enforcer);
            let game = game.first(row.first).seed(cell.seed).threads(threads).limits(limits);
            let report =
                if row.job == Job::Isolate { game.run_with(&mut own) } else { game.exact() }?;
            row.isolated = report.isolated;
            Ok(report.notes)
        }
    }
}
