//! A user's predicate, which is slow. It is asked about each graph once, up to symmetry.

use super::clock::Clock;
use super::interface::Oracle;
use crate::symmetry::Symmetry;
use avoider_basics::bits::Bits;
use avoider_families::instance::Instance;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

/// Keeps the answers within about 30 MiB.
const MOST_ANSWERS: usize = 800_000;

pub struct Asked<const N: usize> {
    instance: Instance,
    symmetry: Symmetry,
    answers: Mutex<FxHashMap<Bits<N>, bool>>,
}

impl<const N: usize> Asked<N> {
    pub fn new(instance: &Instance) -> Self {
        Asked {
            instance: instance.clone(),
            symmetry: Symmetry::of(instance),
            answers: Mutex::default(),
        }
    }
}

impl<const N: usize> Oracle<N> for Asked<N> {
    fn is_slow(&self) -> bool {
        true
    }

    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool {
        let [set, _] = self.symmetry.normal([set, Bits::EMPTY]);
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.len() == MOST_ANSWERS {
            answers.clear();
        }
        match answers.entry(set) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                clock.look() && *new.insert(self.instance.contains(set.resized()))
            }
        }
    }
}
