//! Spreads one search over workers.
//!
//! Each pass over the top of the tree names the positions that are needed, and the first of them become
//! tasks. A task gets a slice of time, and is sent again if that is not enough. If tasks are scarce, or it
//! has had several slices, its position is opened instead, and its children are tasks in the next pass. A
//! task that a pass no longer names is cancelled.
//!
//! Workers keep their tables between tasks, and each task brings them what the others have just found.

use crate::cluster::{Cluster, Reply, Standing, Task};
use avoider_core::findings::{self, Findings};
use avoider_core::frontier::{Name, Needed};
use avoider_core::limits::Watch;
use avoider_core::rules::Winner;
use avoider_core::searcher::Searcher;
use avoider_core::state::State;
use avoider_core::{Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::time::Duration;

/// Workers repeat each other's work for as long as a slice, and a scheduler spends some hundredths of a
/// second on each.
const SLICE: Duration = Duration::from_millis(700);
/// While workers have nothing to do, positions are opened sooner.
const SHORT_SLICE: Duration = Duration::from_millis(100);
/// A position is opened after so many slices. Each that is open makes every pass dearer.
const MOST_SLICES: u32 = 6;
/// A position is tried here first, for about as long as sending it would take.
const LOCAL_TIME: Duration = Duration::from_millis(5);
/// That is so many positions, until a worker has shown how fast they go.
const FIRST_LOCAL_POSITIONS: u64 = 1 << 10;
/// The most words of findings that go with a task, which is 2 MiB. The other workers share them.
const MOST_NEWS: usize = 1 << 18;
/// The findings of so many replies for each worker are kept to be passed on.
const NEWS_PER_WORKER: usize = 8;
/// After so many lost tasks in a row for each worker, it is the game that kills them.
const MOST_LOSSES: usize = 4;

struct Running {
    name: Name,
    slice: Duration,
    /// How many replies had come when it was sent.
    heard: u64,
}

/// The side of the search that holds the top of the tree.
pub struct Coordinator {
    cluster: Box<dyn Cluster>,
    /// The positions that a task gets here before it is sent, and whether that number is to stay.
    local_positions: u64,
    is_local_fixed: bool,
    opened: FxHashSet<Name>,
    /// For each position that has been tried here, the slices that it has used up since.
    slices: FxHashMap<Name, u32>,
    running: FxHashMap<u64, Running>,
    /// The number of each task that has ended and has no successor, and its `heard`. The next task is
    /// likely to go to its worker, who has the findings of those replies and his own.
    vacant: Vec<(u64, u64)>,
    submitted: u64,
    losses: usize,
    /// The last tasks' numbers and findings, the newest first.
    news: VecDeque<(u64, Vec<u64>)>,
    pub standing: Standing,
}

impl Coordinator {
    pub fn new(cluster: Box<dyn Cluster>, local_positions: Option<u64>) -> Coordinator {
        Coordinator {
            cluster,
            local_positions: local_positions.unwrap_or(FIRST_LOCAL_POSITIONS),
            is_local_fixed: local_positions.is_some(),
            opened: FxHashSet::default(),
            slices: FxHashMap::default(),
            running: FxHashMap::default(),
            vacant: Vec::new(),
            submitted: 0,
            losses: 0,
            news: VecDeque::new(),
            standing: Standing::default(),
        }
    }

    /// The winner from a state. What the workers find is added to `kept`.
    pub fn winner(
        &mut self,
        searcher: &mut dyn Searcher,
        state: State,
        kept: Option<&Findings>,
        watch: &Watch,
    ) -> Result<Winner> {
        let mut search = || loop {
            let needed = match searcher.pass(state, &self.opened)? {
                Ok(winner) => return Ok(winner),
                Err(needed) => needed,
            };
            self.standing.needed = needed.len() as u64;
            self.cancel_all_but(&needed)?;
            // A pass holds until a position is solved or opened.
            loop {
                watch.check()?;
                let workers = self.cluster.workers()?.max(1);
                if self.hand_out(searcher, &needed, workers)?
                    || self.collect(searcher, kept, workers)?
                {
                    break;
                }
            }
        };
        let winner = search();
        let cancelled = self.cancel_all_but(&[]);
        winner.and_then(|winner| cancelled.map(|()| winner))
    }

    fn cancel_all_but(&mut self, needed: &[Needed]) -> Result<()> {
        let names = FxHashSet::from_iter(needed.iter().map(|needed| &needed.name));
        for (number, task) in self.running.extract_if(|_, task| !names.contains(&task.name)) {
            self.vacant.push((number, task.heard));
            self.cluster.cancel(number)?;
        }
        Ok(())
    }

    /// Gives each idle worker a position, and says whether one was solved here instead.
    fn hand_out(
        &mut self,
        searcher: &mut dyn Searcher,
        needed: &[Needed],
        workers: usize,
    ) -> Result<bool> {
        let running = FxHashSet::from_iter(self.running.values().map(|task| task.name.clone()));
        let slice = if needed.len() < workers { SHORT_SLICE } else { SLICE };
        let mut has_solved = false;
        for needed in needed.iter().filter(|needed| !running.contains(&needed.name)) {
            if self.running.len() >= workers {
                break;
            }
            let is_new = !self.slices.contains_key(&needed.name);
            self.slices.entry(needed.name.clone()).or_default();
            if is_new
                && self.local_positions > 0
                && searcher.supply(needed, Some(self.local_positions))?
            {
                has_solved = true;
            } else if has_solved {
                break;
            } else {
                self.submit(needed, slice, workers)?;
            }
        }
        Ok(has_solved)
    }

    fn submit(&mut self, needed: &Needed, slice: Duration, workers: usize) -> Result<()> {
        let number = self.submitted;
        self.submitted += 1;
        let (own, heard) = self.vacant.pop().unwrap_or((number, 0));
        let unheard = self.news.iter().take((self.standing.finished - heard) as usize);
        let mut news = Vec::from_iter(
            unheard.filter(|(other, _)| *other != own).flat_map(|(_, words)| words).copied(),
        );
        findings::thin(&mut news, MOST_NEWS);
        let most_words = MOST_NEWS / (workers - 1).max(1);
        self.cluster.submit(Task { number, needed: needed.clone(), slice, most_words, news })?;
        self.running.insert(
            number,
            Running { name: needed.name.clone(), slice, heard: self.standing.finished },
        );
        Ok(())
    }

    /// Takes in the tasks that end within a short wait, and says whether a position was solved or opened.
    fn collect(
        &mut self,
        searcher: &mut dyn Searcher,
        kept: Option<&Findings>,
        workers: usize,
    ) -> Result<bool> {
        let mut has_changed = false;
        for (number, reply) in self.cluster.wait(self.standing)? {
            let Running { name, slice, heard } =
                self.running.remove(&number).expect("only a running task ends");
            self.losses = if reply.is_some() { 0 } else { self.losses + 1 };
            ensure!(self.losses <= MOST_LOSSES * workers, Limit, "the workers keep dying");
            // A lost position is still needed, and so is handed out again.
            let Some(Reply { is_solved, positions, findings: words }) = reply else { continue };
            findings::each(&words).for_each(|solved| searcher.learn(solved));
            kept.inspect(|kept| kept.extend(&words));
            self.standing.finished += 1;
            self.standing.positions += positions;
            self.vacant.push((number, heard));
            self.news.push_front((number, words));
            if !is_solved && !self.is_local_fixed {
                self.local_positions =
                    (positions as f64 * LOCAL_TIME.div_duration_f64(slice)) as u64;
            }
            has_changed |= is_solved || self.opens(name, workers);
        }
        self.news.truncate(NEWS_PER_WORKER * workers);
        Ok(has_changed)
    }

    /// Counts a slice that was not enough, and says whether that opens the position.
    fn opens(&mut self, name: Name, workers: usize) -> bool {
        let slices = self.slices.entry(name.clone()).or_default();
        *slices += 1;
        let is_due = *slices >= MOST_SLICES || self.standing.needed < 2 * workers as u64;
        is_due && self.opened.insert(name)
    }
}
