//! Replays a record: every turn's player, size and edges, then the figures and the verdict.

use crate::blocks::{Block, Claimed};
use crate::host::Job;
use crate::verdict::Final;
use crate::verified::{self, Evidence, FileKind, Replayed, Verified};
use avoider_basics::Result;
use avoider_basics::names::{counted, grouped};
use avoider_boards::board::Board;
use avoider_families::witness::Witness;
use avoider_kernel::board::Shape;
use avoider_kernel::components::Components;
use avoider_kernel::graph::pairs;
use avoider_kernel::header;
use avoider_kernel::host::Host;
use avoider_kernel::lines::Lines;
use avoider_kernel::refusal::{Checked, Refusal};
use avoider_kernel::rules::{Rulebook, Side};
use avoider_rules::Winner;
use rustc_hash::FxHashSet;
use serde::Deserialize;

/// A turn of a record that has been found legal.
pub struct Seen<'a> {
    /// The board.
    pub board: &'a Board,
    /// The rules.
    pub rulebook: avoider_rules::Rulebook,
    /// The mover.
    pub side: avoider_rules::Side,
    /// The edges that he took or offered. Element e of a board of sets is `[e, _]`.
    pub taken: &'a mut dyn Iterator<Item = [u32; 2]>,
    /// How many were free before.
    pub free: u64,
}

/// Is shown each turn of a record.
pub type Onlooker<'a> = dyn FnMut(Seen) + 'a;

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
    shape: &'a Shape,
    rulebook: Rulebook,
    /// The same game, for showing.
    board: &'a Board,
    shown: avoider_rules::Rulebook,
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

/// Checks the record whose header is the current line.
pub fn verify(lines: &mut Lines, job: &Job, onlooker: Option<&mut Onlooker>) -> Result<Replayed> {
    let (read, rulebook) = job.run(|| header::read(lines, "avoider enforcer seed"))?;
    let (board, shown) = verified::game(&job.run(|| lines.parse())?, &read, rulebook)?;
    let replay = Replay {
        shape: &read.shape,
        rulebook,
        board: &board,
        shown,
        free: read.size(),
        next: rulebook.first,
        turns: [0; 2],
        owned: [0; 2],
        edges: Default::default(),
        before_last: 0,
        offer: FxHashSet::default(),
        claimed: Claimed::new(pairs(points(&board) + 1), job.size, job.memory()),
        memory: job.memory(),
    };
    let (verified, witness) = job.run(|| check(replay, lines, onlooker))?;
    Ok(Replayed { board, witness, verified })
}

fn check(
    mut replay: Replay,
    lines: &mut Lines,
    onlooker: Option<&mut Onlooker>,
) -> Checked<(Verified, Option<Witness>)> {
    let Replay { shape, rulebook, board, shown, .. } = replay;
    if rulebook.fixed_order.is_some() {
        return Err(lines.refuse("a game with a fixed order of picks has no records"));
    }
    let (n, is_graph) = (points(board), board.is_simple_graph());
    let replayed = replay.check_memory(0).and_then(|()| replay.all_turns(lines, onlooker));
    let has_ended = replay.has_ended();
    // A repeated edge is on no later line than any other fault, so it is reported first.
    let Replay { turns, owned, edges, claimed, next, before_last, .. } = replay;
    if let Some((line, [u, v])) = claimed.first_repeat() {
        let name = if is_graph { format!("edge {{{u}, {v}}}") } else { format!("element {u}") };
        return Err(
            Refusal::from(format!("illegal move: the {name} is already owned")).on_line(line)
        );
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
    let judged = Final { shape, rulebook, edges, has_ended, last, host: lines.host };
    let may_be_unknown = board.family().is_some_and(|family| family.traits().may_be_unknown);
    let evidence = match (ending.winner, &ending.witness) {
        (Winner::Unknown, None) if may_be_unknown => Ok(Evidence::None),
        (winner, witness) => judged.check(winner.as_str(), witness.as_ref()),
    };
    let evidence = evidence.map_err(|cause| lines.refuse(cause.at("wrong verdict")))?;
    if lines.advance()? {
        return Err(lines.refuse("the record goes on after its result"));
    }
    let verified = Verified {
        winner: if evidence == Evidence::None { Winner::Unknown } else { ending.winner },
        evidence,
        checked: turns[0] + turns[1],
        ..Verified::unknown(FileKind::Record, board, shown)
    };
    Ok((verified, ending.witness.filter(|_| evidence == Evidence::Witness)))
}

impl Replay<'_> {
    /// Stops at the result's line.
    fn all_turns(&mut self, lines: &mut Lines, mut onlooker: Option<&mut Onlooker>) -> Checked {
        while lines.advance()? {
            let line: Line = match lines.parse() {
                Ok(line) => line,
                Err(fault) if lines.parse::<Last>()?.winner.is_none() => return Err(fault),
                Err(_) if self.has_ended() || self.rulebook.is_race() => {
                    return Ok(());
                }
                Err(_) => break,
            };
            let free = self.free;
            self.turn(line.player, &line, lines)?;
            if let Some(onlooker) = &mut onlooker {
                let claims =
                    line.blocks(points(self.board)).filter_map(|block| Block::new(block, 0));
                let side = avoider_rules::Side::BOTH[line.player as usize];
                let taken = &mut claims.flat_map(Block::edges);
                onlooker(Seen { board: self.board, rulebook: self.shown, side, taken, free });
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
        match self.shape {
            Shape::Graph(graph, _) if graph.is_simple() => {
                claim.v1 <= graph.n() && claim.edges().all(|[u, v]| graph.adjacent(u, v))
            }
            _ => claim.v1 <= points(self.board) + u32::from(!self.board.is_simple_graph()),
        }
    }

    fn turn(&mut self, side: Side, line: &Line, lines: &Lines) -> Checked {
        let n = points(self.board);
        let illegal = |cause: String| Err(lines.refuse(format!("illegal move: {cause}")));
        let is_graph = self.board.is_simple_graph();
        let listed = self.rulebook.has_sets(side);
        if self.free == 0 {
            return illegal("the board is already full".into());
        } else if self.has_ended() {
            return illegal("the rounds have run out".into());
        } else if side != self.next {
            return illegal(format!(
                "it is {}'s turn",
                self.shown.title(avoider_rules::Side::BOTH[self.next as usize])
            ));
        } else if if is_graph { line.elements.len() } else { line.edges.len() + line.blocks.len() }
            > 0
        {
            return illegal(
                "a graph has `edges` and `blocks`, and a board of sets has `elements`".into(),
            );
        }
        let [offers, chooses] =
            [Side::Q, Side::P].map(|who| side == who && self.rulebook.has_offers());
        let choices = if chooses { self.offer.len() as u64 } else { self.free };
        let [least, most] = self.rulebook.turn_size(side, choices);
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

    fn check_memory(&self, offered: u64) -> Checked {
        let listed =
            offered + self.owned[0] + if self.rulebook.is_race() { self.owned[1] } else { 0 };
        let needed = listed
            .saturating_mul(48)
            .saturating_add(24 * u64::from(points(self.board)) + self.claimed.bytes());
        if needed <= self.memory { Ok(()) } else { Err(Refusal::OutOfMemory) }
    }
}
