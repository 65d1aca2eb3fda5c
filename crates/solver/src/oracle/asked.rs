//! A user's predicate, which is slow. It is asked about each graph once, up to symmetry.

use super::Oracle;
use crate::symmetry::Symmetry;
use crate::word::Word;
use avoider_core::instance::Instance;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

/// Keeps the answers within about 30 MiB.
const MOST_ANSWERS: usize = 800_000;

pub struct Asked<W> {
    instance: Instance,
    symmetry: Symmetry,
    answers: Mutex<FxHashMap<W, bool>>,
}

impl<W: Word> Asked<W> {
    pub fn new(instance: &Instance) -> Asked<W> {
        let (symmetry, answers) = (Symmetry::of(instance), Mutex::default());
        Asked { instance: instance.clone(), symmetry, answers }
    }
}

impl<W: Word> Oracle<W> for Asked<W> {
    fn contains(&self, set: W) -> bool {
        let [set, _] = self.symmetry.normal([set, W::EMPTY]);
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.len() == MOST_ANSWERS {
            answers.clear();
        }
        *answers.entry(set).or_insert_with(|| self.instance.contains(set.wide()))
    }
}
