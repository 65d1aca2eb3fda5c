//! The games of a sweep: which there are, and how they are numbered.

use super::cell::Cell;
use super::lists;
use super::row::{Row, Settings};
use crate::{Game, Limits, Result, Rules, Setup, Side, Strategy};
use avoider_core::family::Family;
use avoider_core::rng::mix;
use avoider_core::{bail, ensure, words};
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

    pub fn cell(&self, row: u64) -> Cell<'_> {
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
}
