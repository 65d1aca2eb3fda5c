//! Replays a record: every turn's player, size and edges, then the figures and the verdict.

use crate::components::Components;
use crate::ledger::{Claim, Ledger};
use crate::lines::{Lines, refuse};
use crate::verdict::Final;
use crate::{Evidence, Onlooker, Replayed, Verified, header};
use avoider_core::board::{Board, Shape, pairs};
use avoider_core::instance::Instance;
use avoider_core::limits::{Watch, bytes};
use avoider_core::names::{counted, grouped};
use avoider_core::rules::{Game, Rules, Side, Terms, Winner};
use avoider_core::witness::Witness;
use avoider_core::{Result, ensure};
use serde::Deserialize;

/// A turn, or with `winner` the last line.
#[derive(Deserialize)]
struct Line {
    player: Option<Side>,
    #[serde(default)]
    edges: Vec<[u32; 2]>,
    #[serde(default)]
    blocks: Vec<[u32; 4]>,
    #[serde(default)]
    elements: Vec<u32>,
    winner: Option<Winner>,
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
    terms: Terms,
    free: u64,
    next: Side,
    turns: [u64; 2],
    owned: [u64; 2],
    /// Avoider's edges; in Avoider-Avoider both players', and how many the last mover had before.
    edges: [Vec<[u32; 2]>; 2],
    before_last: usize,
    ledger: Ledger,
    memory: u64,
}

pub fn verify(
    lines: &mut Lines,
    size: u64,
    watch: &Watch,
    onlooker: Option<&mut Onlooker>,
) -> Result<(Verified, Replayed)> {
    let (board, terms) = header::read(lines)?;
    let (n, free, memory, is_graph) =
        (board.n(), board.size(), watch.memory(), board.family().is_some());
    let (ledger, next, edges) =
        (Ledger::new(pairs(n + 1), size, memory), terms.first, Default::default());
    let mut replay = Replay {
        board: &board,
        terms,
        free,
        next,
        turns: [0; 2],
        owned: [0; 2],
        edges,
        before_last: 0,
        ledger,
        memory,
    };
    let replayed = replay.check_memory().and_then(|()| replay.all_turns(lines, onlooker));
    // A repeated edge is on no later line than any other fault, so it is reported first.
    let Replay { turns, owned, edges, ledger, free, next, before_last, .. } = replay;
    if let Some((line, [u, v])) = ledger.first_repeat() {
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
    let judged = Final { board: &board, terms, edges, full: free == 0, last, watch }
        .check(ending.winner, ending.witness.as_ref());
    let (winner, evidence) =
        judged.map_err(|cause| lines.refuse(format!("wrong verdict: {cause}")))?;
    if lines.advance()? {
        return Err(lines.refuse("the record goes on after its result"));
    }
    let (family, checked) = (board.family().map(ToString::to_string), turns[0] + turns[1]);
    let name = board.name.clone();
    let verified = Verified {
        kind: "record",
        board: name,
        family,
        terms,
        winner,
        evidence,
        checked,
        from: None,
    };
    let witness = ending.witness.filter(|_| evidence == Evidence::Witness);
    Ok((verified, Replayed { board, terms, winner, witness }))
}

impl Replay<'_> {
    /// Stops at the result's line.
    fn all_turns(&mut self, lines: &mut Lines, mut onlooker: Option<&mut Onlooker>) -> Result<()> {
        while lines.advance()? {
            let line: Line = lines.parse()?;
            match (line.player, line.winner) {
                (Some(side), None) => {
                    self.turn(side, &line, lines)?;
                    if let Some(onlooker) = &mut onlooker {
                        let claims =
                            line.blocks(self.board.n()).filter_map(|block| Claim::new(block, 0));
                        onlooker(self.board, self.terms, side, &mut claims.flat_map(Claim::edges));
                    }
                }
                (None, Some(_)) if self.free == 0 || self.terms.game == Game::AvoiderAvoider => {
                    return Ok(());
                }
                (None, Some(_)) => break,
                _ => return Err(lines.refuse("a line has either a `player` or a `winner`")),
            }
        }
        let missing = if self.free == 0 {
            "no result".into()
        } else {
            format!("{} still free", counted(self.free, "element"))
        };
        Err(lines.refuse(format!("the record is cut short here, with {missing}")))
    }

    fn is_on_board(&self, claim: Claim) -> bool {
        match &self.board.shape {
            Shape::Listed(instance) if let Instance::Graph(graph, _) = &**instance => {
                claim.v1 <= graph.n() && claim.edges().all(|[u, v]| graph.adjacent(u, v))
            }
            _ => claim.v1 <= self.board.n() + u32::from(self.board.family().is_none()),
        }
    }

    fn turn(&mut self, side: Side, line: &Line, lines: &Lines) -> Result<()> {
        let (n, illegal) =
            (self.board.n(), |cause: String| Err(lines.refuse(format!("illegal move: {cause}"))));
        let (is_graph, listed) = (
            self.board.family().is_some(),
            side == Side::Avoider || self.terms.game == Game::AvoiderAvoider,
        );
        if self.free == 0 {
            return illegal("the board is already full".into());
        } else if side != self.next {
            return illegal(format!("it is {}'s turn", self.terms.title(self.next)));
        } else if if is_graph { line.elements.len() } else { line.edges.len() + line.blocks.len() }
            > 0
        {
            return illegal(
                "a graph has `edges` and `blocks`, and a board of sets has `elements`".into(),
            );
        }
        let least = self.terms.bias[side as usize].min(self.free);
        let most = if self.terms.rules == Rules::Strict { least } else { self.free };
        let mut taken = 0;
        self.before_last = self.edges[side as usize].len();
        for (index, block @ [u, _, v, _]) in line.blocks(n).enumerate() {
            let Some(claim) =
                Claim::new(block, lines.number()).filter(|&claim| self.is_on_board(claim))
            else {
                return illegal(match is_graph {
                    true if index < line.edges.len() => {
                        format!("{{{u}, {v}}} is not an edge of the board")
                    }
                    true => format!("the block {block:?} is empty or off the board"),
                    false => format!("there is no element {u}"),
                });
            };
            self.ledger.add(claim);
            taken += claim.size();
            if taken > most {
                return illegal(format!(
                    "too many, where the turn is {}",
                    counted(most, "element")
                ));
            }
            self.owned[side as usize] += claim.size();
            self.check_memory()?;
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
        (self.free, self.next) = (self.free - taken, side.other());
        Ok(())
    }

    fn check_memory(&self) -> Result<()> {
        let listed =
            self.owned[0] + if self.terms.game == Game::AvoiderAvoider { self.owned[1] } else { 0 };
        let needed = listed
            .saturating_mul(48)
            .saturating_add(24 * u64::from(self.board.n()) + self.ledger.bytes());
        ensure!(
            needed <= self.memory,
            Limit,
            "checking this record needs more than the memory limit of {}",
            bytes(self.memory)
        );
        Ok(())
    }
}
