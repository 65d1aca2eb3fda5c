//! The graphs with no proper colouring in k colours, on a board with few colourings.
//!
//! A graph is safe just if it lies within the edges that some colouring colours properly. So the colourings that
//! are still open to a player answer every question: his threats are the edges that none of them allows, and his
//! largest safe set is what the best one allows. An edge is good for Avoider if it keeps roomy colourings open.

use super::clock::Clock;
use super::edges::Edges;
use super::influence::Influence;
use super::interface::Oracle;
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_basics::tuned;

/// Enough for three colours on K11, and for four on K9.
const MOST_COLOURINGS: usize = 1 << 15;
/// The colourings are tested so many words at a time.
const BLOCK_WORDS: usize = 4;
/// Each free edge that a colouring bars divides its weight by this. It gave the fewest positions on K8.
const PER_BARRED_EDGE: f32 = 1.5;

/// Some colourings, and for each edge those of them that colour it properly.
struct Block<const N: usize> {
    proper: Vec<Bits<N>>,
    all: Bits<BLOCK_WORDS>,
    allowing: PerElement<Bits<BLOCK_WORDS>, N>,
}

pub struct Colourings<const N: usize> {
    edges: Edges<N>,
    colours: usize,
    blocks: Vec<Block<N>>,
    /// A colouring's weight, by the number of free edges that it bars.
    worth: Vec<f32>,
}

/// Whether n vertices can be split into so many classes, none of them empty, and in few enough ways to list.
pub fn are_few(n: usize, colours: usize) -> bool {
    // Stirling's numbers of the second kind, a row at a time.
    let mut row = vec![0usize; colours.min(n) + 1];
    row[0] = 1;
    for _ in 0..n {
        for k in (1..row.len()).rev() {
            row[k] = row[k].saturating_mul(k).saturating_add(row[k - 1]);
        }
        row[0] = 0;
    }
    row.get(colours).is_some_and(|count| (1..=MOST_COLOURINGS).contains(count))
}

/// Adds each way to put the vertices with these stars into the classes, so that there are `colours` in the end. A class
/// is the edges that leave it.
fn extend<const N: usize>(
    stars: &[Bits<N>],
    classes: &mut Vec<Bits<N>>,
    colours: usize,
    found: &mut Vec<Bits<N>>,
) {
    let Some((&star, later)) = stars.split_first() else {
        return found.push(classes.iter().fold(Bits::EMPTY, |proper, &leaving| proper | leaving));
    };
    if classes.len() + later.len() >= colours {
        for at in 0..classes.len() {
            classes[at] = classes[at] ^ star;
            extend(later, classes, colours, found);
            classes[at] = classes[at] ^ star;
        }
    }
    if classes.len() < colours {
        classes.push(star);
        extend(later, classes, colours, found);
        classes.pop();
    }
}

impl<const N: usize> Colourings<N> {
    /// A colouring that leaves a colour out allows no more than one that splits a class, so it is not listed.
    pub fn new(edges: Edges<N>, colours: usize) -> Self {
        assert!(are_few(edges.stars.len(), colours));
        let mut all = Vec::new();
        extend(&edges.stars, &mut Vec::new(), colours, &mut all);
        let block = |proper: &[Bits<N>]| {
            let mut allowing = PerElement::filled(Bits::EMPTY);
            for (at, set) in (0..=u8::MAX).zip(proper) {
                set.members().for_each(|e| allowing[e] |= Bits::single(at));
            }
            Block { proper: proper.to_vec(), all: Bits::below(proper.len()), allowing }
        };
        let less = |worth: &f32| Some(worth / PER_BARRED_EDGE);
        let worth = Vec::from_iter(std::iter::successors(Some(1.0), less).take(64 * N + 1));
        Colourings {
            edges,
            colours,
            blocks: all.chunks(64 * BLOCK_WORDS).map(block).collect(),
            worth,
        }
    }

    /// Each block, with its colourings that are proper on `own`.
    #[inline(always)]
    fn open(&self, own: Bits<N>) -> impl Iterator<Item = (&Block<N>, Bits<BLOCK_WORDS>)> {
        self.blocks.iter().map(
            #[inline(always)]
            move |block| (block, own.members().fold(block.all, |open, e| open & block.allowing[e])),
        )
    }

    /// Shows each colouring that is proper on `own`, as the edges that it allows.
    #[inline(always)]
    fn each_open(&self, own: Bits<N>, mut visit: impl FnMut(Bits<N>)) {
        for (block, open) in self.open(own) {
            for at in open.members() {
                visit(block.proper[usize::from(at)]);
            }
        }
    }
}

tuned! {
    fn is_colourable<const N: usize>(colourings: &Colourings<N>, set: Bits<N>) -> bool {
        colourings.open(set).any(|(_, open)| !open.is_empty())
    }
}

tuned! {
    /// The edges of `among` that no open colouring allows.
    fn barred<const N: usize>(colourings: &Colourings<N>, own: Bits<N>, mut among: Bits<N>) -> Bits<N> {
        for (block, open) in colourings.open(own) {
            let Some(first) = open.lowest() else { continue };
            // The first settles most edges at once.
            among -= block.proper[usize::from(first)];
            for e in among.members() {
                among -= if open.meets(block.allowing[e]) { Bits::single(e) } else { Bits::EMPTY };
            }
            if among.is_empty() {
                break;
            }
        }
        among
    }
}

tuned! {
    fn roomiest<const N: usize>(colourings: &Colourings<N>, own: Bits<N>, free: Bits<N>) -> Bits<N> {
        let mut best = Bits::EMPTY;
        colourings.each_open(own, #[inline(always)] |proper| {
            best = if (proper & free).count() > best.count() { proper & free } else { best };
        });
        best
    }
}

tuned! {
    fn weigh<const N: usize>(colourings: &Colourings<N>, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        colourings.each_open(own, #[inline(always)] |proper| {
            let barred = free - proper;
            let worth = colourings.worth[barred.count() as usize];
            for e in barred.members() {
                influence.weights[e] += worth;
            }
        });
    }
}

impl<const N: usize> Oracle<N> for Colourings<N> {
    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool {
        clock.add(self.blocks.len());
        !is_colourable(self, set)
    }

    fn threats(&self, own: Bits<N>, board: Bits<N>, _: &Clock) -> Bits<N> {
        barred(self, own, board - own)
    }

    /// A vertex with fewer edges than there are colours can always be coloured last.
    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        let core = self.edges.core(own | free, self.colours as u32);
        if self.contains(core, clock) { core } else { Bits::EMPTY }
    }

    fn largest_safe_set(&self, own: Bits<N>, free: Bits<N>) -> Option<Bits<N>> {
        Some(roomiest(self, own, free))
    }

    fn weighs_safe_sets(&self) -> bool {
        true
    }

    /// An edge weighs as much as the open colourings that it would close.
    fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        weigh(self, own, free, influence);
    }
}
