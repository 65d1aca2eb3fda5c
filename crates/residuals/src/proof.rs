//! Keeps the reason for each result of a search, and writes those that an answer rests on.
//! `docs/proofs.md` defines the rules.

use avoider_basics::bits::Bits;
use avoider_basics::limits::bytes;
use avoider_basics::{Result, ensure};
use avoider_files::atomic::AtomicFile;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Move,
    Each,
    End,
    Relabel,
    Set,
    Forced,
    Short,
    Potential,
    Pairing,
    Twins,
    Split,
    Private,
    Relax,
    Reply,
    Trap,
    Turn,
}

/// The number of a claim. None is a leaf, or any position if no proof is wanted.
pub type Link = Option<std::num::NonZeroU32>;

/// Why a position has its value.
#[derive(Clone, Copy)]
pub struct Reason<'a> {
    pub rule: Rule,
    pub picks: &'a [u8],
    pub pairs: &'a [[u8; 2]],
    pub from: &'a [Link],
}

impl<'a> Reason<'a> {
    pub fn new(rule: Rule, picks: &'a [u8], from: &'a [Link]) -> Self {
        Reason { rule, picks, pairs: &[], from }
    }

    pub fn with(self, pairs: &'a [[u8; 2]]) -> Self {
        Reason { pairs, ..self }
    }
}

/// A rule, and where a claim's parts end in the three lists.
#[derive(Clone, Copy)]
struct Claim {
    rule: Rule,
    ends: [usize; 3],
}

#[derive(Serialize)]
struct Line<'a> {
    rule: Rule,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    picks: &'a [u8],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pairs: &'a [[u8; 2]],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    from: &'a [Option<u32>],
}

/// Every claim made so far, each after those that it rests on.
#[derive(Default)]
pub struct Claims {
    claims: Vec<Claim>,
    picks: Vec<u8>,
    pairs: Vec<[u8; 2]>,
    from: Vec<Link>,
    memory: u64,
}

impl Claims {
    pub fn within(memory: u64) -> Claims {
        Claims { memory, ..Claims::default() }
    }

    pub fn add(&mut self, reason: Reason) -> Link {
        self.picks.extend(reason.picks);
        self.pairs.extend(reason.pairs);
        self.from.extend(reason.from);
        self.claims.push(Claim {
            rule: reason.rule,
            ends: [self.picks.len(), self.pairs.len(), self.from.len()],
        });
        Link::from(std::num::NonZeroU32::new(self.claims.len() as u32))
    }

    /// The same, with a set as the picks.
    pub fn add_set<const N: usize>(&mut self, rule: Rule, set: Bits<N>, from: &[Link]) -> Link {
        self.picks.extend(set.members());
        self.add(Reason::new(rule, &[], from))
    }

    /// The table has a third of the memory, and the lists of claims may double.
    #[inline(always)]
    pub fn check_room(&self) -> Result<()> {
        let used = size_of_val(&self.claims[..])
            + self.picks.len()
            + 2 * self.pairs.len()
            + 4 * self.from.len();
        let fits = used as u64 <= self.memory / 3 && self.claims.len() <= i32::MAX as usize;
        ensure!(fits, Limit, "the proof outgrew the memory limit of {}", bytes(self.memory));
        Ok(())
    }

    fn reason(&self, index: usize) -> Reason<'_> {
        let Claim { rule, ends } = self.claims[index];
        let starts = index.checked_sub(1).map_or([0; 3], |before| self.claims[before].ends);
        Reason {
            rule,
            picks: &self.picks[starts[0]..ends[0]],
            pairs: &self.pairs[starts[1]..ends[1]],
            from: &self.from[starts[2]..ends[2]],
        }
    }

    /// Writes the claims that the roots rest on and the last line, and counts them. `check` may stop it.
    pub fn write(
        &self,
        roots: &[Link],
        file: &mut AtomicFile,
        check: impl Fn() -> Result<()>,
    ) -> Result<u64> {
        /// About a millisecond of writing.
        const LINES_PER_CHECK: u32 = 1 << 12;
        #[derive(Serialize)]
        struct Last {
            roots: Vec<Option<u32>>,
            positions: u32,
        }
        let index = |link: &Link| link.map(|number| number.get() as usize - 1);
        let mut is_used = vec![false; self.claims.len()];
        roots.iter().filter_map(index).for_each(|root| is_used[root] = true);
        for at in (0..self.claims.len()).rev() {
            if is_used[at] {
                self.reason(at)
                    .from
                    .iter()
                    .filter_map(index)
                    .for_each(|earlier| is_used[earlier] = true);
            }
        }
        let mut numbers = vec![0; self.claims.len()];
        let mut positions = 0u32;
        let renumbered = |links: &[Link], numbers: &[u32]| {
            Vec::from_iter(links.iter().map(|link| index(link).map(|at| numbers[at])))
        };
        for at in (0..self.claims.len()).filter(|&at| is_used[at]) {
            let Reason { rule, picks, pairs, from } = self.reason(at);
            file.json_line(&Line { rule, picks, pairs, from: &renumbered(from, &numbers) })?;
            numbers[at] = positions;
            positions += 1;
            if positions.is_multiple_of(LINES_PER_CHECK) {
                check()?;
            }
        }
        file.json_line(&Last { roots: renumbered(roots, &numbers), positions })?;
        Ok(positions.into())
    }
}
