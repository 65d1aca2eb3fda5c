//! Replays a record: every turn's player, size and edges, then the figures and the verdict.

use crate::blocks::{Block, Claimed};
use crate::components::Components;
use crate::lines::{Lines, refuse};
use crate::setting::Setting;
use crate::verdict::Final;
use crate::verified::{Evidence, FileKind, Onlooker, Replayed, Verified};
use crate::{header, rules};
use avoider_core::board::{Board, Shape, pairs};
use avoider_core::instance::Instance;
use avoider_core::limits::bytes;
use avoider_core::names::{counted, grouped};
use avoider_core::rules::{Rulebook, Side, Winner};
use avoider_core::witness::Witness;
use avoider_core::{Result, ensure};
use rustc_hash::FxHashSet;
use serde::Deserialize;

/// A turn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    player: Side,
    #[serde(default)]
    edges: Vec<[u32; 2]>,
    #[serde(default)]
    blocks: Vec<[u32; 4]>,
    #[serde(default)]
    elements: Vec<u32>,
}

/// What tells the last line from a turn.
#[derive(Deserialize)]
struct Last {
    winner: Option<serde::de::IgnoredAny>,
}

impl Line {
    /// All that it claims, as blocks.
    fn blocks(&self, n: u32) -> impl Iterator<Item = [u32; 4]> {
        let edges = self.edges.iter().map(|&[u, v]| [u.min(v), u.max(v)]);
        let pairs = edges.chain(self.elements.iter().map(move |&e| [e, n]));
        let singles = pairs.map(|[u, v]| [u, u.saturating_add(1), v, v.saturating_add(1)]);
        singles.chain(self.blocks.iter().copied())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ending {
    winner: Winner,
    rounds: u64,
    avoider_edges: u64,
    enforcer_edges: u64,
    cycle_rank: Option<u64>,
    largest_component: Option<u64>,
    isolated: Option<u64>,
    witness: Option<Witness>,
}

/// On a board of sets, element e is held as the pair of e and the number of elements.
struct Replay<'a> {
    board: &'a Board,
    rulebook: Rulebook,
    free: u64,
    next: Side,
    turns: [u64; 2],
    owned: [u64; 2],
    /// Avoider's edges; in Avoider-Avoider both players', and how many the last mover had before.
    edges: [Vec<[u32; 2]>; 2],
    before_last: usize,
    /// What Waiter has offered, until Client has chosen.
    offer: FxHashSet<[u32; 2]>,
    claimed: Claimed,
    memory: u64,
}

/// The number of vertices or, where turns list elements, of those.
fn points(board: &Board) -> u32 {
    if board.is_simple_graph() { board.n() } else { board.size() as u32 }
}

pub fn verify(
    lines: &mut Lines,
    size: u64,
    setting: Setting,
    onlooker: Option<&mut Onlooker>,
) -> Result<(Verified, Replayed)> {
    let (board, rulebook) = header::read(lines, FileKind::Record, setting)?;
    if rulebook.script.is_some() {
        return Err(lines.refuse("a game with a fixed order of picks has no records"));
    }
    let n = points(&board);
    let free = board.size();
    let memory = setting.watch.memory();
    let is_graph = board.is_simple_graph();
    let claimed = Claimed::new(pairs(n + 1), size, memory);
    let next = rulebook.first;
    let edges = Default::default();
    let mut replay = Replay {
        board: &board,
        rulebook,
        free,
        next,
        turns: [0; 2],
        owned: [0; 2],
        edges,
        before_last: 0,
        offer: FxHashSet::default(),
        claimed,
        memory,
    };
    let replayed = replay.check_memory(0).and_then(|()| replay.all_turns(lines, onlooker));
    let has_ended = replay.has_ended();
    // A repeated edge is on no later line than any other fault, so it is reported first.
    let Replay { turns, owned, edges, claimed, next, before_last, .. } = replay;
    if let Some((line, [u, v])) = claimed.first_repeat() {
        let name = if is_graph { format!("edge {{{u}, {v}}}") } else { format!("element {u}") };
        return Err(refuse(line, format!("illegal move: the {name} is already owned")));
    }
    replayed?;

    let ending: Ending = lines.parse()?;
    let mut components = is_graph.then(|| Components::new(n, edges[0].iter().copied()));
    let sizes = components.as_mut().map(Components::sizes);
    for (key, stated, found) in [
        ("rounds", Some(ending.rounds), Some(turns[0])),
        ("avoider_edges", Some(ending.avoider_edges), Some(owned[0])),
        ("enforcer_edges", Some(ending.enforcer_edges), Some(owned[1])),
        ("cycle_rank", ending.cycle_rank, components.map(|components| components.cycle_rank)),
        (
            "largest_component",
            ending.largest_component,
            sizes.as_ref().map(|sizes| sizes.iter().max().map_or(0, |&size| size.into())),
        ),
        (
            "isolated",
            ending.isolated,
            sizes.as_ref().map(|sizes| sizes.iter().filter(|&&size| size == 1).count() as u64),
        ),
    ] {
        if stated != found {
            let [stated, found] = [stated, found].map(|figure| serde_json::json!(figure));
            return Err(lines.refuse(format!("wrong result: `{key}` is {found}, not {stated}")));
        }
    }
    let last = (turns != [0; 2]).then_some((next.other(), before_last));
    let judged = Final { board: &board, rulebook, edges, has_ended, last, setting }
        .check(ending.winner, ending.witness.as_ref());
    let (winner, evidence) =
        judged.map_err(|cause| lines.refuse(format!("wrong verdict: {cause}")))?;
    if lines.advance()? {
        return Err(lines.refuse("the record goes on after its result"));
    }
    let checked = turns[0] + turns[1];
    let verified = Verified {
        checked,
        ..Verified::of(FileKind::Record, &board, rulebook, (winner, evidence))
    };
    let witness = ending.witness.filter(|_| evidence == Evidence::Witness);
    Ok((verified, Replayed { board, rulebook, winner, witness }))
}

impl Replay<'_> {
    /// Stops at the result's line.
    fn all_turns(&mut self, lines: &mut Lines, mut onlooker: Option<&mut Onlooker>) -> Result<()> {
        while lines.advance()? {
            let line: Line = match lines.parse() {
                Ok(line) => line,
                Err(fault) if lines.parse::<Last>()?.winner.is_none() => return Err(fault),
                Err(_) if self.has_ended() || rules::is_race(self.rulebook) => {
                    return Ok(());
                }
                Err(_) => break,
            };
            let free = self.free;
            self.turn(line.player, &line, lines)?;
            if let Some(onlooker) = &mut onlooker {
                let claims =
                    line.blocks(points(self.board)).filter_map(|block| Block::new(block, 0));
                onlooker(
                    self.board,
                    self.rulebook,
                    line.player,
                    &mut claims.flat_map(Block::edges),
                    free,
                );
            }
        }
        let missing = if self.has_ended() {
            "no result".into()
        } else {
            format!("{} still free", counted(self.free, "element"))
        };
        Err(lines.refuse(format!("the record is cut short here, with {missing}")))
    }

    /// Whether the board is full or the rounds have run out.
    fn has_ended(&self) -> bool {
        self.free == 0 || self.rulebook.rounds == Some(self.turns[0])
    }

    fn is_on_board(&self, claim: Block) -> bool {
        match &self.board.shape {
            Shape::Listed(instance)
                if let Instance::Graph(graph, _) = &**instance
                    && self.board.is_simple_graph() =>
            {
                claim.v1 <= graph.n() && claim.edges().all(|[u, v]| graph.adjacent(u, v))
            }
            _ => claim.v1 <= points(self.board) + u32::from(!self.board.is_simple_graph()),
        }
    }

    fn turn(&mut self, side: Side, line: &Line, lines: &Lines) -> Result<()> {
        let n = points(self.board);
        let illegal = |cause: String| Err(lines.refuse(format!("illegal move: {cause}")));
        let is_graph = self.board.is_simple_graph();
        let listed = side == Side::Avoider || rules::is_race(self.rulebook);
        if self.free == 0 {
            return illegal("the board is already full".into());
        } else if self.has_ended() {
            return illegal("the rounds have run out".into());
        } else if side != self.next {
            return illegal(format!("it is {}'s turn", self.rulebook.title(self.next)));
        } else if if is_graph { line.elements.len() } else { line.edges.len() + line.blocks.len() }
            > 0
        {
            return illegal(
                "a graph has `edges` and `blocks`, and a board of sets has `elements`".into(),
            );
        }
        let [offers, chooses] =
            [Side::Q, Side::P].map(|who| side == who && rules::has_offers(self.rulebook));
        let choices = if chooses { self.offer.len() as u64 } else { self.free };
        let [least, most] = rules::turn_size(self.rulebook, side, choices);
        let mut taken = 0;
        self.before_last = self.edges[side as usize].len();
        for (index, block @ [u, _, v, _]) in line.blocks(n).enumerate() {
            let Some(claim) =
                Block::new(block, lines.number()).filter(|&claim| self.is_on_board(claim))
            else {
                return illegal(match is_graph {
                    true if index < line.edges.len() => {
                        format!("{{{u}, {v}}} is not an edge of the board")
                    }
                    true => format!("the block {block:?} is empty or off the board"),
                    false => format!("there is no element {u}"),
                });
            };
            if !chooses {
                self.claimed.add(claim);
            } else if let Some([u, v]) = claim.edges().find(|edge| !self.offer.remove(edge)) {
                return illegal(if is_graph {
                    format!("{{{u}, {v}}} is not on offer")
                } else {
                    format!("the element {u} is not on offer")
                });
            }
            taken += claim.size();
            if taken > most {
                return illegal(format!(
                    "too many, where the turn is {}",
                    counted(most, "element")
                ));
            }
            self.owned[side as usize] += claim.size();
            self.check_memory(if offers { taken } else { 0 })?;
            self.offer.extend(offers.then(|| claim.edges()).into_iter().flatten());
            self.edges[side as usize].extend(listed.then(|| claim.edges()).into_iter().flatten());
        }
        if taken < least {
            return illegal(format!(
                "too few, {} of {}",
                grouped(taken),
                counted(least, "element")
            ));
        }
        self.turns[side as usize] += 1;
        if chooses {
            // All of the offer was counted as Waiter's.
            self.owned[1] -= taken;
            self.offer.clear();
        }
        self.free -= if chooses {
            choices
        } else if offers {
            0
        } else {
            taken
        };
        self.next = side.other();
        Ok(())
    }

    fn check_memory(&self, offered: u64) -> Result<()> {
        let listed =
            offered + self.owned[0] + if rules::is_race(self.rulebook) { self.owned[1] } else { 0 };
        let needed = listed
            .saturating_mul(48)
            .saturating_add(24 * u64::from(points(self.board)) + self.claimed.bytes());
        ensure!(
            needed <= self.memory,
            Limit,
            "checking this record needs more than the memory limit of {}",
            bytes(self.memory)
        );
        Ok(())
    }
}
