//! What a theory gives the driver, and what the driver then does for it.

use crate::driver::Driver;
use crate::findings::{Solved, Subject};
use crate::halt::{Answer, Halt};
use crate::thread::Thread;
use avoider_basics::Result;
use avoider_files::atomic::AtomicFile;
use avoider_rules::state::State;
use avoider_rules::{Move, Winner};
use serde::Serialize;
use std::sync::Arc;

/// What the claims of a proof are about.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ProofForm {
    /// Positions, up to the symmetries of the board.
    Positions,
    /// Positions, with the components of a player's graph contracted.
    Contracted,
    /// What is left of the sets.
    Residuals,
}

/// A search of one game, with its theory and the size of its sets erased. States are of games that are not over.
pub trait Searcher: Send {
    /// What it runs on.
    fn driver(&self) -> &Arc<Driver>;

    /// The winner with perfect play.
    fn winner(&mut self, state: State) -> Result<Winner>;

    /// The legal moves, likeliest first.
    fn ordered_moves(&mut self, state: State) -> Result<Vec<Move>>;

    /// The form of its proofs.
    fn proof_form(&self) -> ProofForm;

    /// Writes all of a proof of the states' winners but its header, and counts its claims.
    fn prove(&mut self, states: &[State], file: &mut AtomicFile) -> Result<u64>;

    /// Takes over what a search of the same game, with the same techniques, has found.
    fn learn(&mut self, solved: Solved);
}

/// A theory's table of solved positions. It may forget, but a hit is never wrong.
pub trait Table {
    /// What a position is filed under.
    type Key<'a>;
    /// What is known of a solved one.
    type Value: Copy;
    /// Whose findings these are.
    const SUBJECT: Subject;

    /// A key's hash.
    fn hash(key: &Self::Key<'_>) -> u64;

    /// Looks a position up.
    fn get(&self, key: &Self::Key<'_>) -> Option<Self::Value>;

    /// Keeps a value that took so many positions to find.
    fn put(&self, key: &Self::Key<'_>, value: Self::Value, positions: u64);

    /// Whether reading an entry back takes less time than its positions would.
    #[inline(always)]
    fn is_worth_saving(_: &Self::Key<'_>, _positions: u64) -> bool {
        true
    }

    /// An entry as words. Checkpoints hold these, so a change in what they mean needs a new version of their format.
    fn finding(key: &Self::Key<'_>, value: Self::Value) -> impl Iterator<Item = u64>;
}

type Key<'a, T> = <<T as Theory>::Table as Table>::Key<'a>;
type Value<T> = <<T as Theory>::Table as Table>::Value;

/// One thread's search, in some theory.
pub trait Theory: Sized {
    /// The table that all threads share.
    type Table: Table;

    /// That table.
    fn table(&self) -> &Self::Table;

    /// This thread's account.
    fn thread(&mut self) -> &mut Thread;

    /// The result of a search, unless it takes more than so many new positions.
    #[inline(always)]
    fn within<T>(
        &mut self,
        positions: u64,
        search: impl FnOnce(&mut Self) -> Answer<T>,
    ) -> Answer<Option<T>> {
        let thread = self.thread();
        let outer = thread.budget;
        thread.budget = outer.min(thread.positions.saturating_add(positions));
        let answer = search(self);
        let thread = self.thread();
        thread.budget = outer;
        match answer {
            Err(Halt::Budget) if thread.positions < outer => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Whether another thread is searching this position.
    #[inline(always)]
    fn is_busy(&mut self, key: &Key<Self>) -> bool {
        self.thread().driver.traffic.is_busy(Self::Table::hash(key))
    }

    /// Does some work, during which the other threads see a position as busy.
    #[inline(always)]
    fn busy_with<T>(&mut self, key: Option<&Key<Self>>, work: impl FnOnce(&mut Self) -> T) -> T {
        let marked =
            key.map(Self::Table::hash).filter(|&hash| self.thread().driver.traffic.enter(hash));
        let done = work(self);
        if let Some(hash) = marked {
            self.thread().driver.traffic.leave(hash);
        }
        done
    }

    /// Counts a new position, and searches it. With a key, the value is stored.
    #[inline(always)]
    fn search(
        &mut self,
        key: Option<&Key<Self>>,
        mut solve: impl FnMut(&mut Self) -> Answer<Value<Self>>,
    ) -> Answer<Value<Self>> {
        let hash = key.map(Self::Table::hash);
        loop {
            let thread = self.thread();
            let (before, depth) = (thread.positions, thread.line.len());
            if before >= thread.budget {
                return Err(Halt::Budget);
            }
            thread.positions += 1;
            thread.line.extend(hash);
            let answer = self.busy_with(
                key,
                #[inline(always)]
                |search| solve(search),
            );
            let thread = self.thread();
            let positions = thread.positions - before;
            thread.line.truncate(depth);
            match (answer, key) {
                (Ok(value), Some(key)) => {
                    self.store(key, value, positions);
                    return Ok(value);
                }
                (Err(Halt::Solved { depth: at }), Some(key)) if at == depth => {
                    match self.table().get(key) {
                        Some(value) => return Ok(value),
                        None => self.thread().driver.traffic.retract(Self::Table::hash(key)),
                    }
                }
                (answer, _) => return answer,
            }
        }
    }

    /// Keeps a value that took so many positions, in the table and, if it is dear, among the findings.
    #[inline(always)]
    fn store(&mut self, key: &Key<Self>, value: Value<Self>, positions: u64) {
        self.table().put(key, value, positions);
        let driver = &self.thread().driver;
        driver.traffic.announce(Self::Table::hash(key), positions);
        if Self::Table::is_worth_saving(key, positions) {
            driver.note(Self::Table::SUBJECT, positions, || Self::Table::finding(key, value));
        }
    }
}
