//! How the atlas guides one thread through an Avoider-Enforcer game.
//!
//! **Names.** Each position is renamed so that Avoider's graph is in its normal form. Few graphs are then
//! met, so their transitions, to the graphs with one more edge, are nearly always in a cache.
//!
//! **Order.** An edge is as good for Avoider as the promise that two edges, it and another free one, give his
//! graph. Enforcer does well to take the same edge.

use crate::memo::Memo;
use crate::oracle::{Atlas, Influence, MOST_EDGES, Promises};
use crate::symmetry::{Complete, Labelling, labelled};
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use std::cell::RefCell;

/// What the two caches grow to.
pub const BYTES: u64 = 9 << 20;

pub struct Guide<'a, const N: usize> {
    atlas: &'a Atlas<N>,
    board: &'a Complete,
    forms: RefCell<Memo<N, (Bits<N>, Labelling)>>,
    promises: RefCell<Memo<N, Promises>>,
}

impl<'a, const N: usize> Guide<'a, N> {
    pub fn new(atlas: &'a Atlas<N>, board: &'a Complete) -> Self {
        Guide { atlas, board, forms: Memo::new().into(), promises: Memo::new().into() }
    }

    #[inline(always)]
    fn form(&self, own: Bits<N>) -> (Bits<N>, Labelling) {
        self.forms.borrow_mut().get(own, || labelled(self.board, own))
    }

    /// The position under the names that put `own` in its normal form.
    #[inline(always)]
    pub fn renamed(&self, [own, free]: [Bits<N>; 2]) -> [Bits<N>; 2] {
        let (normal, labelling) = self.form(own);
        [normal, if normal == own { free } else { self.board.relabel(free, &labelling.labels) }]
    }

    /// Whether `own` is a normal form that leaves no vertex a choice of names.
    #[inline(always)]
    pub fn fixes_all_names(&self, own: Bits<N>) -> bool {
        let (normal, labelling) = self.form(own);
        normal == own && labelling.is_forced
    }

    /// Makes the edges with the most promise the lightest.
    #[inline(always)]
    pub fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        weigh(self, own, free, influence);
    }
}

tuned! {
    fn weigh<const N: usize>(guide: &Guide<N>, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        let mut cache = guide.promises.borrow_mut();
        for e in free.members() {
            let promises = cache.get(own.with(e), || guide.atlas.promises(own.with(e)));
            let [mut sum, mut best] = [0.0; 2];
            for f in free.members() {
                let promise = promises.0[usize::from(f) % MOST_EDGES].value();
                sum += promise;
                best = if promise > best { promise } else { best };
            }
            // Enforcer will take the best partner.
            influence.weights[e] = 1.0 / (sum - best + f32::MIN_POSITIVE);
        }
    }
}
