//! What a check gives.

use crate::host::{Job, from_kernel};
use avoider_basics::names::printable;
use avoider_basics::{Error, Result, words};
use avoider_boards::board::{Board, Origin, Shape};
use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_families::labels::{Label, Labels};
use avoider_families::sets::SetSystem;
use avoider_families::witness::Witness;
use avoider_files::header::Header;
use avoider_kernel::board as kernel;
use avoider_kernel::lines::Lines;
use avoider_kernel::mask::members;
use avoider_rules::{FixedOrder, Rulebook, Winner};
use serde::Serialize;
use std::sync::Arc;

words! {
    /// What a verified verdict rests on.
    #[non_exhaustive]
    Evidence, "evidence" {
        /// A witness, checked by separate code.
        Witness = "witness",
        /// There is no short witness, and the checker worked the verdict out with its own code.
        Recomputed = "recomputed",
        /// A strategy that wins against every opponent.
        Proof = "proof",
        /// The moves are legal, but the verdict is not known.
        None = "none",
    }
}

/// What a file was found to show.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// `"record"`, one game that was played; or `"proof"`, a strategy that always wins.
    pub kind: &'static str,
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The file's format and the size of its board.
    pub read: String,
    /// The rules.
    #[serde(flatten)]
    pub rulebook: Rulebook,
    /// The winner.
    pub winner: Winner,
    /// What the verdict rests on.
    pub evidence: Evidence,
    /// How many turns or positions were checked.
    pub checked: u64,
    /// For a proof that does not start at the beginning: the moves to its position.
    pub from: Option<String>,
    /// For a proof of a length: so many rounds suffice for the winner, and one less does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// For a proof of a score: the sets that the side with bias p ends up owning. The winner is then that of
    /// the game that one set decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
}

/// A record that has been checked.
pub struct Replayed {
    /// The board.
    pub board: Board,
    /// The witness, which has been checked.
    pub witness: Option<Witness>,
    /// What it shows.
    pub verified: Verified,
}

/// A proof that has been checked.
pub struct Proved {
    /// Its first line.
    pub header: Header,
    /// The board.
    pub board: Board,
    /// What it shows.
    pub verified: Verified,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Record,
    Proof,
}

impl Proved {
    /// Checks the proof whose header is the current line.
    pub(crate) fn of(lines: &mut Lines, job: &Job) -> Result<Proved> {
        let header: Header = job.run(|| lines.parse())?;
        let mut proved = job.run(|| avoider_kernel::proof::check(lines))?;
        if let Some(1..) = proved.score {
            let name = &mut proved.board.name;
            name.truncate(name.rfind(" (").unwrap_or(name.len()));
            proved.winner = proved.rulebook.winner(Some(avoider_kernel::rules::Side::P));
        }
        let (board, rulebook) = game(&header, &proved.board, proved.rulebook)?;
        let word =
            |pick: &Option<u8>| pick.map_or("/".into(), |e| board.element(e.into()).to_string());
        let verified = Verified {
            winner: proved.rulebook.name(proved.winner).parse()?,
            evidence: Evidence::Proof,
            checked: proved.claims,
            from: (!proved.from.is_empty())
                .then(|| Vec::from_iter(proved.from.iter().map(word)).join(" ")),
            length: proved.length,
            score: proved.score,
            ..Verified::unknown(FileKind::Proof, &board, rulebook)
        };
        Ok(Proved { header, board, verified })
    }
}

impl Verified {
    /// A file of which only the game is known.
    pub(crate) fn unknown(kind: FileKind, board: &Board, rulebook: Rulebook) -> Verified {
        let kind = if kind == FileKind::Record { "record" } else { "proof" };
        Verified {
            kind,
            board: board.name.clone(),
            family: board.family_name(),
            read: format!("a {kind}: {}", board.size_in_words()),
            rulebook,
            winner: Winner::Unknown,
            evidence: Evidence::None,
            checked: 0,
            from: None,
            length: None,
            score: None,
        }
    }
}

/// The game that the kernel has read from a header, as the rest of the program has games.
pub(crate) fn game(
    header: &Header,
    board: &kernel::Board,
    rulebook: avoider_kernel::rules::Rulebook,
) -> Result<(Board, Rulebook)> {
    let wrong = |cause: serde_json::Error| Error::Check(cause.to_string());
    let times = header.get::<String>("order").map_err(wrong)?.unwrap_or_default().len() as u32;
    let fixed_order = rulebook.fixed_order.map(|order| FixedOrder {
        times,
        black_times: members(order.black_times).collect(),
        stones: order.stones.map(|stones| members(stones).collect()),
        barred: members(order.barred).collect(),
    });
    let stated = serde_json::from_str(&header.to_string()).map_err(wrong)?;
    Ok((shown(board)?, Rulebook { fixed_order, ..stated }))
}

/// The board, under a name that says how much of it has been checked.
fn shown(board: &kernel::Board) -> Result<Board> {
    let size = |graph: &avoider_kernel::graph::Graph| {
        format!("{} vertices, {} edges", graph.n(), graph.edges().len())
    };
    let mut origin = None;
    let (instance, described) = match &board.shape {
        kernel::Shape::Complete(n, family) => return Ok(Board::complete(*n, family.name.parse()?)),
        kernel::Shape::Graph(graph, family) => {
            (Instance::Graph(from_kernel(graph), family.name.parse()?), size(graph))
        }
        kernel::Shape::Sets(listed) => {
            let fraction =
                format!("{}/{}", listed.fraction.above, listed.fraction.below).parse()?;
            let system = |sets: &Vec<Vec<u32>>| {
                let mut system = SetSystem::new(listed.elements);
                (system.fraction, system.needed) = (fraction, listed.needed);
                sets.iter().for_each(|set| system.push(&mut set.clone()));
                system
            };
            let mut sets = system(&listed.sets);
            sets.second = listed.second.as_ref().map(system).map(Box::new);
            let counts = format!(
                "{} elements, {} sets, fraction {fraction}",
                listed.elements,
                listed.sets.len()
            );
            let described = match &listed.origin {
                kernel::Origin::Given => counts,
                kernel::Origin::Unchecked => {
                    counts + "; the sets are taken as listed, and not checked against any family"
                }
                kernel::Origin::Edges(graph) => {
                    format!("{counts}; the sets were derived afresh on {}", size(graph))
                }
                kernel::Origin::Vertices(graph, family) | kernel::Origin::Copies(graph, family) => {
                    origin = Some(match family.parse()? {
                        Family::OnVertices(family) => {
                            Origin::Vertices(from_kernel(graph).into(), family)
                        }
                        family => Origin::Copies(from_kernel(graph).into(), family),
                    });
                    if listed.fraction.below == 1 {
                        size(graph)
                    } else {
                        format!("{}, fraction {fraction}", size(graph))
                    }
                }
            };
            (Instance::Sets(sets), described)
        }
    };
    let name = match (printable(&board.name), board.is_derived) {
        (name, true) => format!("{name} ({described})"),
        (name, false) => format!("\"{name}\" (name not checked; {described})"),
    };
    let labels =
        Labels::new(board.labels.iter().map(|label| Label::from(label.as_str())).collect());
    Ok(Board {
        name,
        labels: Arc::new(labels),
        shape: Shape::Listed(Arc::new(instance)),
        origin,
        fixed_order: None,
    })
}
