//! One thread's view of the losing sets.
//!
//! A set is *live* in a position if the side with bias p can still own all of it. Along a line of
//! play sets only die, so each position's live sets are filtered from its parent's.

use crate::guide::Guide;
use crate::hypergraph::Hypergraph;
use crate::memo::Memo;
use crate::oracle::{Clock, Facts, Influence};
use avoider_basics::bits::Bits;
use avoider_basics::limits::Watch;
use avoider_basics::tuned;
use avoider_rules::state::MAX_SOLVED;

/// A sum of up to 2^30 terms has a relative error far below this.
const ROUNDING_MARGIN: f64 = 1e-6;

/// A set's weight, for each number of elements that it may lack.
pub type ByMissing<T> = [T; MAX_SOLVED + 1];

/// What the live sets say about a position.
#[derive(Clone, Copy)]
pub struct Survey<const N: usize> {
    /// No element outside this can matter. It is empty if no set is live.
    pub live: Bits<N>,
    /// The free elements that would complete a set, if the sets are listed.
    pub threats: Bits<N>,
}

/// Where one position's live sets lie on the stack.
///
/// ```text
/// stack:  | all the sets | live after a move | live after two | ...
///                                            ^ start          ^ end
/// ```
#[derive(Clone, Copy)]
pub struct Frame {
    start: usize,
    end: usize,
}

pub struct LiveSets<'a, const N: usize> {
    pub hypergraph: &'a Hypergraph<N>,
    pub clock: Clock<'a>,
    threats: Memo<N, Bits<N>>,
    contains: Memo<N, bool>,
    facts: Memo<N, Facts<N>>,
    pub guide: Option<Guide<'a, N>>,
    /// The list, or else the sample.
    stack: Vec<Bits<N>>,
    /// Setting it back to an earlier value undoes each `narrow` since then.
    pub frame: Frame,
}

impl<'a, const N: usize> LiveSets<'a, N> {
    pub fn new(hypergraph: &'a Hypergraph<N>, watch: &'a Watch) -> Self {
        let stack = hypergraph.list.as_ref().unwrap_or(&hypergraph.sample).clone();
        LiveSets {
            hypergraph,
            clock: Clock::new(watch),
            threats: Memo::new(),
            contains: Memo::new(),
            facts: Memo::new(),
            guide: hypergraph.guide(),
            frame: Frame { start: 0, end: stack.len() },
            stack,
        }
    }

    #[inline(always)]
    pub fn is_listed(&self) -> bool {
        self.hypergraph.list.is_some()
    }

    /// Whether these elements include a losing set.
    #[inline(always)]
    pub fn contains(&mut self, set: Bits<N>) -> bool {
        match self.facts(set) {
            Some(facts) => facts.excess > 0,
            None => self.contains.get(set, || self.hypergraph.oracle.contains(set, &self.clock)),
        }
    }

    /// What the atlas says of these elements, if there is one.
    #[inline(always)]
    pub fn facts(&mut self, set: Bits<N>) -> Option<Facts<N>> {
        let atlas = self.hypergraph.atlas.as_ref()?;
        Some(self.facts.get(set, || atlas.facts(set, &self.clock)))
    }

    /// The elements that would complete a set with `own`, which includes none yet.
    #[inline(always)]
    pub fn threats(&mut self, own: Bits<N>) -> Bits<N> {
        let Hypergraph { oracle, atlas, elements, .. } = self.hypergraph;
        self.threats.get(own, || match atlas {
            Some(atlas) => atlas.threats(own, &self.clock),
            None => oracle.threats(own, *elements, &self.clock),
        })
    }

    /// The sets of the list or of the sample that were live at the last `narrow`.
    #[inline(always)]
    pub fn listed(&self) -> &[Bits<N>] {
        &self.stack[self.frame.start..self.frame.end]
    }

    /// Undoes every `narrow`.
    pub fn widen(&mut self) {
        let Hypergraph { list, sample, .. } = self.hypergraph;
        self.frame = Frame { start: 0, end: list.as_ref().unwrap_or(sample).len() };
    }

    /// Keeps only the sets within `own | free`.
    #[inline(always)]
    pub fn narrow(&mut self, own: Bits<N>, free: Bits<N>) -> Survey<N> {
        debug_assert!(!own.meets(free));
        if self.is_listed() {
            return self.push_live(own, free);
        } else if !self.listed().is_empty() {
            self.push_live(own, free);
        }
        // So dense a graph seldom has a dead edge, and looking it up is dear.
        if let Some(atlas) = &self.hypergraph.atlas
            && self.guide.is_some()
            && (own | free).count() > atlas.most_safe()
        {
            return Survey { live: own | free, threats: Bits::EMPTY };
        }
        let live = match self.facts(own | free) {
            Some(facts) => facts.live,
            None => self.hypergraph.oracle.live(own, free, &self.clock),
        };
        Survey { live, threats: Bits::EMPTY }
    }

    #[inline(always)]
    fn push_live(&mut self, own: Bits<N>, free: Bits<N>) -> Survey<N> {
        let Frame { start, end } = self.frame;
        let room = end + (end - start);
        if self.stack.len() < room {
            self.stack.resize(room, Bits::EMPTY);
        }
        let (below, above) = self.stack.split_at_mut(end);
        let (count, survey) = filter(&below[start..], above, own, free);
        self.frame = Frame { start: end, end: end + count };
        survey
    }

    /// The same, without the sets that lack more than `picks` elements. They must stay too long in
    /// every position that is searched from this one.
    #[inline(always)]
    pub fn narrow_within(&mut self, own: Bits<N>, free: Bits<N>, picks: u32) -> Survey<N> {
        let mut survey = self.narrow(own, free);
        if picks >= free.count() {
            return survey;
        } else if self.is_listed() {
            let Frame { start, end } = self.frame;
            let (count, live) = keep_short(&mut self.stack[start..end], free, picks);
            self.frame.end = start + count;
            survey.live = live;
        } else if self.is_out_of_reach(own, picks) {
            survey.live = Bits::EMPTY;
        }
        survey
    }

    /// Whether the family itself says that `own` lacks more than `picks` elements.
    #[inline(always)]
    pub fn is_out_of_reach(&self, own: Bits<N>, picks: u32) -> bool {
        self.hypergraph.oracle.least_missing(own) > picks
    }

    /// The total weight of the live sets, rounded up past any error. They have to be listed.
    #[inline(always)]
    pub fn potential(&self, free: Bits<N>, weights: &ByMissing<f64>) -> f64 {
        debug_assert!(self.is_listed());
        let each = self.listed().iter().map(|&set| weights[(set & free).count() as usize]);
        each.sum::<f64>() * (1.0 + ROUNDING_MARGIN)
    }

    /// Fills in what each free element does for the live sets.
    #[inline(always)]
    pub fn weigh(
        &self,
        own: Bits<N>,
        free: Bits<N>,
        weights: &ByMissing<f32>,
        influence: &mut Influence<N>,
    ) {
        if self.is_listed() {
            weigh_listed(self.listed(), free, weights, influence);
        } else if let Some(guide) = &self.guide {
            guide.weigh(own, free, influence);
        } else {
            self.hypergraph.oracle.weigh(own, free, influence);
            if !self.listed().is_empty() {
                let multiplies = self.hypergraph.oracle.weighs_safe_sets();
                weigh_sample(self.listed(), free, weights, influence, multiplies);
            }
        }
    }
}

tuned! {
    /// Copies the live ones among `sets` to the start of `kept`, and counts them.
    fn filter<const N: usize>(
        sets: &[Bits<N>],
        kept: &mut [Bits<N>],
        own: Bits<N>,
        free: Bits<N>,
    ) -> (usize, Survey<N>) {
        let mut count = 0;
        // Writing each set, and stepping on only past a live one, needs no branch.
        for &set in sets {
            kept[count] = set;
            count += usize::from(set.is_within(own | free));
        }
        let mut survey = Survey { live: Bits::EMPTY, threats: Bits::EMPTY };
        for &set in &kept[..count] {
            let missing = set & free;
            survey.live |= set;
            survey.threats |= if missing.has_several() { Bits::EMPTY } else { missing };
        }
        (count, survey)
    }
}

tuned! {
    fn weigh_listed<const N: usize>(
        sets: &[Bits<N>],
        free: Bits<N>,
        weights: &ByMissing<f32>,
        influence: &mut Influence<N>,
    ) {
        for e in free.members() {
            influence.companions[e] = free;
        }
        for &set in sets {
            let missing = set & free;
            let weight = weights[missing.count() as usize];
            for e in missing.members() {
                influence.weights[e] += weight;
                influence.companions[e] &= set;
            }
        }
    }
}

tuned! {
    /// The sample's weights multiply the oracle's, or else are added to them, which leaves those to break ties.
    fn weigh_sample<const N: usize>(
        sets: &[Bits<N>],
        free: Bits<N>,
        weights: &ByMissing<f32>,
        influence: &mut Influence<N>,
        multiplies: bool,
    ) {
        // The sums of so many elements stay in vector registers, and no branch depends on a set.
        const LANES: usize = 32;
        for first in (0..free.highest().map_or(0, |e| usize::from(e) + 1)).step_by(LANES) {
            let mut sums = [0.0; LANES];
            for &set in sets {
                let weight = weights[(set & free).count() as usize];
                let members = (set.0[first / 64] >> (first % 64)) as u32;
                for (lane, sum) in sums.iter_mut().enumerate() {
                    *sum += if members & 1 << lane != 0 { weight } else { 0.0 };
                }
            }
            for (e, sum) in (first..).zip(sums) {
                let weight = &mut influence.weights[e as u8];
                *weight = if multiplies { *weight * (sum + 1.0) } else { *weight + sum };
            }
        }
    }
}

tuned! {
    /// Moves the sets that lack at most `picks` elements to the front. Gives their number and their union.
    fn keep_short<const N: usize>(sets: &mut [Bits<N>], free: Bits<N>, picks: u32) -> (usize, Bits<N>) {
        let mut count = 0;
        for at in 0..sets.len() {
            sets[count] = sets[at];
            count += usize::from((sets[count] & free).count() <= picks);
        }
        (count, sets[..count].iter().fold(Bits::EMPTY, |live, &set| live | set))
    }
}
