//! Replays a record: every turn's player, size and edges, then the figures and the verdict.

use crate::components::Components;
use crate::ledger::{Claim, Ledger};
use crate::lines::{Lines, refuse};
use crate::{Verified, verdict};
use avoider_core::family::Family;
use avoider_core::graph::Graph;
use avoider_core::limits::{Watch, bytes};
use avoider_core::names::{counted, grouped};
use avoider_core::rules::{Game, Rules, Side, Terms, Winner};
use avoider_core::witness::Witness;
use avoider_core::{Result, board, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
struct Header {
    board: String,
    family: String,
    #[serde(flatten)]
    terms: Terms,
}

/// A turn, or with `winner` the last line.
#[derive(Deserialize)]
struct Line {
    player: Option<Side>,
    #[serde(default)]
    edges: Vec<[u32; 2]>,
    #[serde(default)]
    blocks: Vec<[u32; 4]>,
    winner: Option<Winner>,
}

#[derive(Deserialize)]
struct Ending {
    winner: Winner,
    rounds: u64,
    avoider_edges: u64,
    enforcer_edges: u64,
    cycle_rank: u64,
    largest_component: u64,
    isolated: u64,
    witness: Option<Witness>,
}

struct Replay {
    n: u32,
    terms: Terms,
    free: u64,
    next: Side,
    turns: [u64; 2],
    owned: [u64; 2],
    avoider: Vec<[u32; 2]>,
    ledger: Ledger,
    memory: u64,
}

pub fn verify(lines: &mut Lines, size: u64, watch: &Watch) -> Result<Verified> {
    let Header { board, family, terms } = lines.parse()?;
    let n = board::complete(&board).map_err(|cause| lines.refuse(cause))?;
    let family: Family = family.parse().map_err(|cause| lines.refuse(cause))?;
    if terms.bias.contains(&0) || terms.game != Game::AvoiderEnforcer {
        return Err(
            lines.refuse("a record is of an Avoider-Enforcer game with biases of at least 1")
        );
    }
    let (free, memory) = (board::pairs(n), watch.memory());
    let ledger = Ledger::new(free, size, memory);
    let (next, avoider) = (terms.first, Vec::new());
    let mut replay =
        Replay { n, terms, free, next, turns: [0; 2], owned: [0; 2], avoider, ledger, memory };
    let replayed = replay.all_turns(lines);
    // A repeated edge is on no later line than any other fault, so it is reported first.
    let Replay { turns, owned, avoider, ledger, .. } = replay;
    if let Some((line, [u, v])) = ledger.first_repeat() {
        return Err(refuse(line, format!("illegal move: the edge {{{u}, {v}}} is already owned")));
    }
    replayed?;

    let (ending, graph): (Ending, _) = (lines.parse()?, Graph::new(n, avoider));
    let mut components = Components::new(n, graph.edges().iter().copied());
    let sizes = components.sizes();
    for (key, stated, found) in [
        ("rounds", ending.rounds, turns[0]),
        ("avoider_edges", ending.avoider_edges, owned[0]),
        ("enforcer_edges", ending.enforcer_edges, owned[1]),
        ("cycle_rank", ending.cycle_rank, components.cycle_rank),
        (
            "largest_component",
            ending.largest_component,
            sizes.iter().max().map_or(0, |&size| size.into()),
        ),
        ("isolated", ending.isolated, sizes.iter().filter(|&&size| size == 1).count() as u64),
    ] {
        if stated != found {
            return Err(lines.refuse(format!("wrong result: `{key}` is {found}, not {stated}")));
        }
    }
    let judged =
        verdict::check(&graph, &family, terms.game, ending.winner, ending.witness.as_ref(), watch);
    let (winner, evidence) =
        judged.map_err(|cause| lines.refuse(format!("wrong verdict: {cause}")))?;
    if lines.advance()? {
        return Err(lines.refuse("the record goes on after its result"));
    }
    let (board, family) = (format!("K{n}"), Some(family.to_string()));
    Ok(Verified {
        kind: "record",
        board,
        family,
        terms,
        winner,
        evidence,
        checked: turns[0] + turns[1],
        from: None,
    })
}

impl Replay {
    /// Stops at the result's line.
    fn all_turns(&mut self, lines: &mut Lines) -> Result<()> {
        while lines.advance()? {
            match lines.parse::<Line>()? {
                Line { player: Some(side), winner: None, edges, blocks } => {
                    self.turn(side, &edges, &blocks, lines)?
                }
                Line { player: None, winner: Some(_), .. } if self.free == 0 => {
                    return self.check_memory();
                }
                Line { player: None, winner: Some(_), .. } => break,
                _ => return Err(lines.refuse("a line has either a `player` or a `winner`")),
            }
        }
        let missing = if self.free == 0 {
            "no result".into()
        } else {
            format!("{} still free", counted(self.free, "edge"))
        };
        Err(lines.refuse(format!("the record is cut short here, with {missing}")))
    }

    fn turn(
        &mut self,
        side: Side,
        edges: &[[u32; 2]],
        blocks: &[[u32; 4]],
        lines: &Lines,
    ) -> Result<()> {
        let illegal = |cause: String| Err(lines.refuse(format!("illegal move: {cause}")));
        if self.free == 0 {
            return illegal("the board is already full".into());
        } else if side != self.next {
            return illegal(format!("it is {}'s turn", self.terms.title(self.next)));
        }
        if let Some([u, v]) = edges.iter().find(|&&[u, v]| u == v || u.max(v) >= self.n) {
            return illegal(format!("{{{u}, {v}}} is not an edge of the board"));
        }
        let singles = edges.iter().map(|&[u, v]| [u.min(v), u.min(v) + 1, u.max(v), u.max(v) + 1]);
        let least = self.terms.bias[side as usize].min(self.free);
        let most = if self.terms.rules == Rules::Strict { least } else { self.free };
        let mut taken = 0;
        for block in singles.chain(blocks.iter().copied()) {
            let on_board = block.iter().all(|&end| end <= self.n);
            let Some(claim) = Claim::new(block, lines.number()).filter(|_| on_board) else {
                return illegal(format!("the block {block:?} is empty or off the board"));
            };
            self.ledger.add(claim);
            taken += claim.size();
            if taken > most {
                return illegal(format!(
                    "too many edges, where the turn is {}",
                    counted(most, "edge")
                ));
            }
            self.owned[side as usize] += claim.size();
            self.check_memory()?;
            if side == Side::Avoider {
                self.avoider.extend(claim.edges());
            }
        }
        if taken < least {
            return illegal(format!("too few edges, {} of {}", grouped(taken), grouped(least)));
        }
        self.turns[side as usize] += 1;
        (self.free, self.next) = (self.free - taken, side.other());
        Ok(())
    }

    fn check_memory(&self) -> Result<()> {
        let needed = self.owned[0]
            .saturating_mul(48)
            .saturating_add(24 * u64::from(self.n) + self.ledger.bytes());
        ensure!(
            needed <= self.memory,
            Limit,
            "checking this record needs more than the memory limit of {}",
            bytes(self.memory)
        );
        Ok(())
    }
}
