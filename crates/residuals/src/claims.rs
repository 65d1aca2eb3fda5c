//! Every claim that the threads of a search have made, each after those that it rests on.
//!
//! Claims are packed into blocks. Once those outgrow their share of the memory, they go to a temporary file.
//!
//! ```text
//! bytes:  | 1    | 2 · 3                             | 1 each | 2 each | 4 each |
//!         | rule | numbers of picks, pairs and links | picks  | pairs  | links  |
//! ```

use avoider_basics::{Error, Result, ensure};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU32;

/// The number of a claim. None is a leaf, or any position if no proof is wanted.
pub type Link = Option<NonZeroU32>;

const BLOCK_BYTES: usize = 1 << 18;

/// A claim as it is kept.
pub struct Packed<'a> {
    pub rule: u8,
    pub picks: &'a [u8],
    pub pairs: &'a [[u8; 2]],
    links: &'a [[u8; 4]],
}

impl Packed<'_> {
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.links.iter().map(|&bytes| NonZeroU32::new(u32::from_le_bytes(bytes)))
    }
}

/// The claims of a block, in order.
pub fn unpack(mut block: &[u8]) -> impl Iterator<Item = Packed<'_>> {
    std::iter::from_fn(move || {
        let rule = *block.split_off_first()?;
        let lengths = block.split_off(..6)?.as_chunks().0;
        let length = |part: usize| usize::from(u16::from_le_bytes(lengths[part]));
        Some(Packed {
            rule,
            picks: block.split_off(..length(0))?,
            pairs: block.split_off(..2 * length(1))?.as_chunks().0,
            links: block.split_off(..4 * length(2))?.as_chunks().0,
        })
    })
}

enum Block {
    Held(Vec<u8>),
    Spilled { start: u64, length: usize },
}

pub struct Claims {
    full: Vec<Block>,
    open: Vec<u8>,
    count: u32,
    most_held: usize,
    file: Option<File>,
    failure: Option<Error>,
}

fn failed(cause: io::Error) -> Error {
    Error::Limit(format!("the proof outgrew the memory, and a temporary file failed: {cause}"))
}

impl Claims {
    /// It holds at most so many bytes.
    pub fn within(bytes: u64) -> Claims {
        let most_held = (bytes / BLOCK_BYTES as u64) as usize;
        Claims {
            full: Vec::new(),
            open: Vec::new(),
            count: 0,
            most_held,
            file: None,
            failure: None,
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Adds a claim. Once this has failed, no link means anything.
    pub fn add(&mut self, rule: u8, picks: &[u8], pairs: &[[u8; 2]], links: &[Link]) -> Link {
        self.open.push(rule);
        let lengths = [picks.len(), pairs.len(), links.len()];
        self.open.extend(lengths.map(|length| (length as u16).to_le_bytes()).as_flattened());
        self.open.extend(picks);
        self.open.extend(pairs.as_flattened());
        self.open.extend(links.iter().flat_map(|link| link.map_or(0, u32::from).to_le_bytes()));
        if self.open.len() >= BLOCK_BYTES
            && let Err(cause) = self.close_block()
        {
            self.failure = Some(failed(cause));
        }
        self.count = self.count.saturating_add(1);
        NonZeroU32::new(self.count)
    }

    /// Fails if a claim could not be kept.
    pub fn check(&self) -> Result<()> {
        ensure!(self.count < u32::MAX, Limit, "the proof has too many claims");
        self.failure.clone().map_or(Ok(()), Err)
    }

    #[cold]
    fn close_block(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.open);
        if self.full.len() < self.most_held {
            bytes.shrink_to_fit();
            self.full.push(Block::Held(bytes));
            return Ok(());
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let start = file.seek(SeekFrom::End(0))?;
        self.full.push(Block::Spilled { start, length: bytes.len() });
        file.write_all(&bytes)
    }

    pub fn blocks(&self) -> usize {
        self.full.len() + 1
    }

    /// A copy of a block.
    pub fn block(&self, index: usize) -> Result<Vec<u8>> {
        match self.full.get(index) {
            None => Ok(self.open.clone()),
            Some(Block::Held(bytes)) => Ok(bytes.clone()),
            Some(&Block::Spilled { start, length }) => {
                let mut file = self.file.as_ref().expect("a block was written to it");
                let mut bytes = vec![0; length];
                let read =
                    file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes));
                read.map(|()| bytes).map_err(failed)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_come_back_from_the_file_as_from_memory() {
        let mut claims = Claims::within(BLOCK_BYTES as u64);
        let links = |number: u32| vec![NonZeroU32::new(number); number as usize % 5];
        for number in 0..100_000 {
            let link = claims.add(number as u8, &[7], &[[1, number as u8]], &links(number));
            assert_eq!(link, NonZeroU32::new(number + 1));
        }
        assert!(claims.file.is_some() && claims.check().is_ok());
        let bytes = Vec::from_iter((0..claims.blocks()).flat_map(|at| claims.block(at).unwrap()));
        assert_eq!(unpack(&bytes).count(), 100_000);
        for (number, claim) in (0..).zip(unpack(&bytes)) {
            assert_eq!((claim.rule, claim.pairs), (number as u8, &[[1, number as u8]][..]));
            assert_eq!(Vec::from_iter(claim.links()), links(number));
        }
    }
}
