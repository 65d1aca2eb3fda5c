//! Writes a game's record as it is played. `docs/formats.md` defines the format.

use crate::columns::{Block, Run};
use avoider_basics::Result;
use avoider_boards::edge_board::EdgeBoard;
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_graphs::graph::{Edge, pairs};
use avoider_rules::Side;
use serde::Serialize;
use std::io::Write;
use std::path::Path;

/// A record in the making. Nothing appears at its path before [`finish`](Self::finish).
pub struct Recorder {
    file: AtomicFile,
    expand: bool,
    /// Whether the edges only stand for the elements of a board of sets.
    elements: bool,
    /// Whether this turn's list of edges has been opened.
    listing: bool,
    /// This turn's blocks, which follow its single edges.
    blocks: Vec<Block>,
}

impl Recorder {
    /// Starts a record with its first line. With `expand`, blocks are spelt out edge by edge.
    pub fn create(
        path: &Path,
        header: &impl Serialize,
        edge_board: EdgeBoard,
        expand: bool,
    ) -> Result<Recorder> {
        let mut recorder = Recorder {
            file: AtomicFile::create(path, Contents::Record)?,
            expand: expand || !edge_board.is_graph(),
            elements: !edge_board.is_graph(),
            listing: false,
            blocks: Vec::new(),
        };
        recorder.file.json_line(header)?;
        Ok(recorder)
    }

    /// Ends the record with its last line.
    pub fn finish(mut self, result: &impl Serialize) -> Result<()> {
        self.file.json_line(result)?;
        self.file.commit()
    }

    pub(crate) fn begin_turn(&mut self, side: Side) -> Result<()> {
        self.file.write(|out| write!(out, r#"{{"player":"{side}""#))
    }

    pub(crate) fn edges(&mut self, edges: &[Edge]) -> Result<()> {
        edges.iter().try_for_each(|&[u, v]| match self.elements {
            true => self.item(br#","elements":["#, &(pairs(v) + u64::from(u))),
            false => self.item(br#","edges":["#, &[u, v]),
        })
    }

    pub(crate) fn blocks(&mut self, blocks: &[Block]) -> Result<()> {
        for &block in blocks {
            if self.expand || block.size() == 1 {
                block.edges().try_for_each(|edge| self.edges(&[edge]))?;
            } else if !self.blocks.last_mut().is_some_and(|last| stack(last, block)) {
                self.blocks.push(block);
            }
        }
        Ok(())
    }

    pub(crate) fn end_turn(&mut self) -> Result<()> {
        self.close_list()?;
        for Block { columns, rows } in std::mem::take(&mut self.blocks) {
            self.item(br#","blocks":["#, &[columns.start, columns.end, rows.start, rows.end])?;
        }
        self.close_list()?;
        self.file.write(|out| out.write_all(b"}\n"))
    }

    fn item(&mut self, opening: &[u8], numbers: &impl Serialize) -> Result<()> {
        let before = if std::mem::replace(&mut self.listing, true) { b"," } else { opening };
        self.file.write(|out| {
            out.write_all(before).and_then(|()| Ok(serde_json::to_writer(out, numbers)?))
        })
    }

    fn close_list(&mut self) -> Result<()> {
        if std::mem::take(&mut self.listing) {
            self.file.write(|out| out.write_all(b"]"))
        } else {
            Ok(())
        }
    }
}

/// Extends `upper` by `lower` if the two make one block.
fn stack(upper: &mut Block, lower: Block) -> bool {
    let reach =
        |block: Block| Run::new(block.columns.start, block.columns.end.min(lower.rows.end - 1));
    let fits = upper.rows.start == lower.rows.end && reach(*upper) == reach(lower);
    if fits {
        upper.rows.start = lower.rows.start;
    }
    fits
}
