//! The reasons for the results of a search, and the writing of those that an answer rests on.
//! `docs/proofs.md` defines the rules.

pub use crate::claims::Link;
use crate::claims::{Claims, unpack};
use avoider_basics::limits::Watch;
use avoider_basics::{Result, words};
use avoider_files::atomic::AtomicFile;
use serde::Serialize;

words! {
    /// A rule of the proof format.
    Rule, "rule" {
        Move = "move",
        Each = "each",
        End = "end",
        Relabel = "relabel",
        Set = "set",
        Forced = "forced",
        Short = "short",
        Potential = "potential",
        Pairing = "pairing",
        Twins = "twins",
        Split = "split",
        Private = "private",
        Relax = "relax",
        Reply = "reply",
        Trap = "trap",
        Turn = "turn",
    }
}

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

#[derive(Serialize)]
struct Last {
    roots: Vec<Option<u32>>,
    positions: u32,
}

/// The claims that an answer rests on, as a bit for each.
struct Used {
    words: Vec<u64>,
    /// How many lie in the words before each.
    before: Vec<u32>,
}

impl Used {
    fn new(claims: &Claims, roots: &[Link], watch: &Watch) -> Result<Used> {
        let mut used =
            Used { words: vec![0; claims.count() as usize / 64 + 1], before: Vec::new() };
        roots.iter().for_each(|&root| used.mark(root));
        let mut number = claims.count();
        for block in (0..claims.blocks()).rev() {
            watch.check()?;
            for claim in Vec::from_iter(unpack(&claims.block(block)?)).iter().rev() {
                if used.has(number) {
                    claim.links().for_each(|link| used.mark(link));
                }
                number -= 1;
            }
        }
        let count =
            |sum: &mut u32, word: &u64| Some(std::mem::replace(sum, *sum + word.count_ones()));
        used.before = used.words.iter().scan(0, count).collect();
        Ok(used)
    }

    fn mark(&mut self, link: Link) {
        if let Some(number) = link.map(u32::from) {
            self.words[number as usize / 64] |= 1 << (number % 64);
        }
    }

    fn has(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// A claim's number in the file.
    fn rank(&self, link: Link) -> Option<u32> {
        let (word, bit) = (link?.get() as usize / 64, link?.get() % 64);
        Some(self.before[word] + (self.words[word] & ((1 << bit) - 1)).count_ones())
    }
}

/// Writes the claims that the roots rest on and the last line, and counts them.
pub fn write(claims: &Claims, roots: &[Link], file: &mut AtomicFile, watch: &Watch) -> Result<u64> {
    claims.check()?;
    let used = Used::new(claims, roots, watch)?;
    let [mut number, mut positions] = [0; 2];
    let mut from = Vec::new();
    for block in 0..claims.blocks() {
        watch.check()?;
        for claim in unpack(&claims.block(block)?) {
            number += 1;
            if used.has(number) {
                from.clear();
                from.extend(claim.links().map(|link| used.rank(link)));
                let rule = Rule::ALL[usize::from(claim.rule)];
                file.json_line(&Line {
                    rule,
                    picks: claim.picks,
                    pairs: claim.pairs,
                    from: &from,
                })?;
                positions += 1;
            }
        }
    }
    let roots = roots.iter().map(|&root| used.rank(root)).collect();
    file.json_line(&Last { roots, positions })?;
    Ok(positions.into())
}
