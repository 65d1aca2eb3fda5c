//! An instance made ready for search, and each thread's view of its losing sets.

use crate::listing;
use crate::oracle::{self, Oracle, Weights};
use crate::symmetry::Symmetry;
use crate::word::{Word, tuned};
use avoider_core::family::Family;
use avoider_core::instance::Instance;
use avoider_core::limits::Watch;
use avoider_core::rules::Game;

/// Up to K10, every built-in family is quick to test.
const MOST_QUICK: usize = 45;

pub struct Board<W> {
    pub all: W,
    pub symmetry: Symmetry,
    pub oracle: Box<dyn Oracle<W>>,
    /// The minimal losing sets, where it pays to have them.
    pub list: Option<Vec<W>>,
    /// Whether one position can take milliseconds of the oracle's time.
    pub is_slow: bool,
}

impl<W: Word> Board<W> {
    pub fn new(instance: &Instance, game: Game, watch: &Watch) -> Board<W> {
        // These families' own oracles are sharper than a list of their many minimal graphs.
        let structured = matches!(
            instance,
            Instance::Graph(
                _,
                Family::Cycles(_)
                    | Family::Minor(3)
                    | Family::Connected
                    | Family::MinDegree(_)
                    | Family::Touches(_)
            )
        );
        // Breaker's moves kill sets fast, so a long list soon shrinks. Enforcer keeps them alive.
        let (most, effort) =
            if game == Game::MakerBreaker && !structured { listing::LONG } else { listing::SHORT };
        let (symmetry, most) =
            (Symmetry::of(instance), most.min(watch.memory() as usize / 1024).max(1 << 10));
        let list = listing::minimal_sets(instance, &symmetry, most, effort, watch);
        let is_own = matches!(instance, Instance::Graph(_, Family::Predicate(_)));
        Board {
            is_slow: list.is_none() && !structured && (is_own || instance.size() > MOST_QUICK),
            all: W::narrow(instance.all()),
            symmetry,
            oracle: oracle::choose(instance, list.as_deref()),
            list,
        }
    }
}

/// A cache of a function of sets. It starts tiny, since most searches are. The key is stored
/// inverted, so that zeros match no set that is asked about.
struct Memo<W> {
    entries: Vec<[W; 2]>,
    misses: usize,
}

impl<W: Word> Memo<W> {
    const LARGEST: usize = 1 << 16;

    fn new(size: usize) -> Memo<W> {
        Memo { entries: vec![[W::EMPTY; 2]; size], misses: 0 }
    }

    #[inline(always)]
    fn get(&mut self, set: W, compute: impl FnOnce() -> W) -> W {
        let index = (set.folded().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
            & (self.entries.len() - 1);
        if self.entries[index][0] == !set && (!set).any() {
            return self.entries[index][1];
        }
        let value = compute();
        (self.entries[index], self.misses) = ([!set, value], self.misses + 1);
        if self.misses == 2 * self.entries.len() && self.entries.len() < Self::LARGEST {
            *self = Memo::new(16 * self.entries.len());
        }
        value
    }
}

/// What the sets that can still be completed say about a position.
#[derive(Clone, Copy)]
pub struct Survey<W> {
    /// No element outside it can matter. Empty if no set can be completed.
    pub live: W,
    /// The free elements that would complete a set, if the sets are listed.
    pub threats: W,
}

/// The losing sets as one thread sees them: cached answers, and the listed sets that are still
/// alive at each depth of its search.
pub struct Sets<'a, W> {
    pub board: &'a Board<W>,
    threats: Memo<W>,
    contains: Memo<W>,
    stack: Vec<W>,
    /// Where the current list lies on the stack.
    frame: (usize, usize),
}

impl<'a, W: Word> Sets<'a, W> {
    pub fn new(board: &'a Board<W>) -> Sets<'a, W> {
        let memo = || Memo::new(256);
        let stack = board.list.clone().unwrap_or_default();
        Sets { board, threats: memo(), contains: memo(), frame: (0, stack.len()), stack }
    }

    #[inline(always)]
    pub fn is_listed(&self) -> bool {
        self.board.list.is_some()
    }

    #[inline(always)]
    pub fn contains(&mut self, set: W) -> bool {
        self.contains
            .get(set, || if self.board.oracle.contains(set) { W::bit(0) } else { W::EMPTY })
            .any()
    }

    /// The elements that would complete a set with `own`, which includes none yet.
    #[inline(always)]
    pub fn threats(&mut self, own: W) -> W {
        self.threats.get(own, || self.board.oracle.threats(own, self.board.all))
    }

    /// The listed sets that were alive at the last `narrow`.
    #[inline(always)]
    pub fn alive(&self) -> &[W] {
        &self.stack[self.frame.0..self.frame.1]
    }

    #[inline(always)]
    pub fn mark(&self) -> (usize, usize) {
        self.frame
    }

    /// Undoes every `narrow` since the mark.
    #[inline(always)]
    pub fn restore(&mut self, mark: (usize, usize)) {
        self.frame = mark;
    }

    /// Keeps only the sets within `own | free`.
    #[inline(always)]
    pub fn narrow(&mut self, own: W, free: W) -> Survey<W> {
        if !self.is_listed() {
            let live = self.board.oracle.live(own, free);
            return Survey { live, threats: W::EMPTY };
        }
        let (start, end) = self.frame;
        if self.stack.len() < 2 * end - start {
            self.stack.resize(2 * end - start, W::EMPTY);
        }
        let (old, new) = self.stack.split_at_mut(end);
        let (count, survey) = filter(&old[start..], new, own, free);
        self.frame = (end, end + count);
        survey
    }

    /// Σ base^(−missing elements) over the live sets, rounded up well past any rounding error.
    #[inline(always)]
    pub fn potential(&self, free: W, powers: &[f64; 129]) -> f64 {
        self.alive().iter().map(|&set| powers[(set & free).count() as usize]).sum::<f64>()
            * (1.0 + 1e-6)
    }

    /// Weighs the free elements, and gives for each the free elements that lie in all its live sets,
    /// or else its twins.
    #[inline(always)]
    pub fn weigh(
        &self,
        own: W,
        free: W,
        powers: &[f32; 129],
        weights: &mut Weights,
        companions: &mut [W; 128],
    ) {
        if self.is_listed() {
            free.members().for_each(|e| companions[usize::from(e)] = free);
            weigh(self.alive(), free, powers, weights, companions);
        } else {
            self.board.oracle.weigh(own, free, weights, companions);
        }
    }
}

tuned! {
    fn filter<W: Word>(sets: &[W], kept: &mut [W], own: W, free: W) -> (usize, Survey<W>) {
        let mut count = 0;
        for &set in sets {
            kept[count] = set;
            count += usize::from(!(set & !(own | free)).any());
        }
        let (mut live, mut threats) = (W::EMPTY, W::EMPTY);
        for &set in &kept[..count] {
            live |= set;
            threats |= if (set & free).without_lowest().any() { W::EMPTY } else { set & free };
        }
        (count, Survey { live, threats })
    }
}

tuned! {
    fn weigh<W: Word>(sets: &[W], free: W, powers: &[f32; 129], weights: &mut Weights, companions: &mut [W; 128]) {
        for &set in sets {
            let weight = powers[(set & free).count() as usize];
            for e in (set & free).members().map(|e| usize::from(e % 128)) {
                weights[e] += weight;
                companions[e] &= set;
            }
        }
    }
}
