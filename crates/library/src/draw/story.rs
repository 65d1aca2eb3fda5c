//! A played game, round by round.

use crate::audit::{self, Audit};
use crate::{Error, Figure, Limits, PlayReport, Result, Side, Winner, Witness};
use avoider_arena::ending;
use avoider_basics::limits::Watch;
use avoider_basics::names::{counted, grouped};
use avoider_basics::{bail, ensure};
use avoider_boards::board::Board;
use avoider_boards::edge_board::EdgeBoard;
use avoider_check::{Replayed, Seen, Verified};
use avoider_figure::{Layout, Scene, Sheet};
use avoider_graphs::graph::{Edge, Graph};
use avoider_rules::Rulebook;
use std::io::BufRead;
use std::path::Path;
use std::sync::OnceLock;

/// The most rounds in one figure.
const MOST_PANELS: usize = 64;
/// On more vertices, Enforcer's edges would hide Avoider's.
const MOST_WITH_BOTH: u32 = 16;

/// A game whose record has been checked, to be drawn.
#[derive(Debug)]
pub struct Story {
    #[doc(hidden)]
    pub board: Board,
    #[doc(hidden)]
    pub rulebook: Rulebook,
    #[doc(hidden)]
    pub winner: Winner,
    #[doc(hidden)]
    pub witness: Option<Witness>,
    /// Each side's edges in the order taken; Enforcer's only if his sets count or the board is drawn whole.
    pub(crate) edges: [Vec<Edge>; 2],
    /// How many of them each side has after each round, from round 0.
    pub(crate) counts: Vec<[usize; 2]>,
    /// The side that owns a whole set, and its edges.
    completed: Option<(Side, Vec<Edge>)>,
    /// The first round after which he owned one, and that set, if they were found.
    #[doc(hidden)]
    pub decided: Option<(usize, Vec<Edge>)>,
    /// The audit, if the theorem for a linear bias speaks of this game.
    #[doc(hidden)]
    pub audit: Option<Audit>,
    layout: OnceLock<Result<Layout>>,
}

/// The rounds are the turns of the side with bias p. If the other starts and ends the game, his last turn
/// belongs to the last round.
fn within_rounds(counts: &mut Vec<[usize; 2]>, rounds: usize) {
    if counts.len() > rounds + 1 {
        counts.swap_remove(rounds);
    }
}

impl Story {
    /// Reads a record, and checks it as [`verify`](crate::verify()) does.
    pub fn read(path: impl AsRef<Path>, limits: &Limits) -> Result<Story> {
        crate::verify::with_file(path.as_ref(), |input, size| {
            Story::parse(input, size, &limits.start())
        })
    }

    #[doc(hidden)]
    pub fn parse(input: impl BufRead, size: u64, watch: &Watch) -> Result<Story> {
        let mut edges = <[Vec<Edge>; 2]>::default();
        let mut counts = vec![[0; 2]];
        let mut turns = Vec::new();
        let replayed = avoider_check::replay(
            input,
            size,
            watch,
            &mut |Seen { board, rulebook, side, taken, free }| {
                turns.extend((side == Side::P).then_some((edges[0].len(), free)));
                let edge_board = EdgeBoard::new(board);
                if rulebook.game.is_ended_by(side) || Layout::fits(board) {
                    let edge = |[u, v]: Edge| {
                        if edge_board.is_graph() { [u, v] } else { edge_board.edge(u.into()) }
                    };
                    let before = edges[side as usize].len();
                    edges[side as usize].extend(taken.map(edge));
                    // The whole offer has been counted as Waiter's.
                    if rulebook.game.has_offers() && side == Side::P {
                        let offer = edges[1].split_off(counts[counts.len() - 2][1]);
                        let [kept, waiters] = &mut edges;
                        waiters.extend(
                            offer.into_iter().filter(|edge| !kept[before..].contains(edge)),
                        );
                    }
                }
                // A round starts with the starter's turn.
                counts.truncate(counts.len() - usize::from(side != rulebook.first));
                counts.push(edges.each_ref().map(Vec::len));
            },
        )?;
        let Replayed { board, witness, verified: Verified { rulebook, winner, .. } } = replayed;
        within_rounds(&mut counts, turns.len());
        let audit = audit::applies(&board, rulebook)
            .then(|| Audit::of(board.n(), &edges[0], turns.into_iter()));
        Ok(Story { audit, ..Story::new(board, rulebook, (winner, witness), edges, counts, watch) })
    }

    /// A game with no record. It has both sides' edges if the report lists all the turns.
    #[doc(hidden)]
    pub fn of_report(board: Board, report: PlayReport, watch: &Watch) -> Story {
        let rulebook = report.rulebook;
        let mut edges = [report.edges, Vec::new()];
        let mut counts = vec![[0; 2]];
        if report.line.is_empty() {
            let ends = report.turn_starts.iter().copied().chain([edges[0].len()]).skip(1);
            counts.extend(ends.map(|count| [count, 0]));
        } else {
            let edge_board = EdgeBoard::new(&board);
            edges[0].clear();
            for round in report.line.chunks(2) {
                for (side, taken) in round {
                    edges[*side as usize].extend(taken.iter().map(|&e| edge_board.edge(e)));
                }
                counts.push(edges.each_ref().map(Vec::len));
            }
        }
        within_rounds(&mut counts, report.rounds as usize);
        let verdict = (report.winner, report.witness);
        Story { audit: report.audit, ..Story::new(board, rulebook, verdict, edges, counts, watch) }
    }

    /// The end of a game on a graph, from Avoider's edges.
    #[doc(hidden)]
    pub fn of_graph(
        board: Board,
        rulebook: Rulebook,
        verdict: (Winner, Option<Witness>),
        edges: Vec<Edge>,
    ) -> Story {
        let counts = vec![[edges.len(), 0]];
        Story::new(
            board,
            rulebook,
            verdict,
            [edges, Vec::new()],
            counts,
            &Limits::default().start(),
        )
    }

    fn new(
        board: Board,
        rulebook: Rulebook,
        (winner, witness): (Winner, Option<Witness>),
        edges: [Vec<Edge>; 2],
        counts: Vec<[usize; 2]>,
        watch: &Watch,
    ) -> Story {
        let edge_board = EdgeBoard::new(&board);
        let owner = Side::BOTH.into_iter().find(|&side| {
            rulebook.game.winner(Some(side)) == winner && rulebook.game.winner(None) != winner
        });
        let owner = owner.filter(|&side| side == Side::Avoider || !edges[1].is_empty());
        let completed = owner.map(|side| {
            (side, ending::completed(edge_board, &edges[side as usize], witness.as_ref(), watch))
        });
        let decided = completed.as_ref().and_then(|(side, set)| {
            let edges = &edges[*side as usize];
            let graph = |count: usize| Graph::new(edge_board.n, edges[..count].to_vec());
            let counts = Vec::from_iter(counts.iter().map(|count| count[*side as usize]));
            let round = ending::first_completed(edge_board, &graph(edges.len()), &counts, watch)?;
            if counts[round] == edges.len() {
                return Some((round, set.clone()));
            }
            let owned = graph(counts[round]);
            let witness = ending::judge(edge_board, &owned, watch).witness;
            Some((round, ending::completed(edge_board, owned.edges(), witness.as_ref(), watch)))
        });
        Story {
            board,
            rulebook,
            winner,
            witness,
            edges,
            counts,
            completed,
            decided,
            audit: None,
            layout: OnceLock::new(),
        }
    }

    /// The number of rounds, which are the turns of the side with bias p.
    pub fn rounds(&self) -> usize {
        self.counts.len() - 1
    }

    #[doc(hidden)]
    pub fn title(&self) -> String {
        self.board.heading(self.rulebook)
    }

    /// Whether both sides' sets count, so that both sides' edges have to be shown.
    fn is_race(&self) -> bool {
        self.rulebook.game.is_ended_by(Side::Q)
    }

    /// Where the vertices stand, unless there are too many to draw.
    #[doc(hidden)]
    pub fn layout(&self) -> Result<&Layout> {
        let lay_out = || {
            let both = self.board.n() <= MOST_WITH_BOTH
                || (self.is_race() || Layout::is_lattice(&self.board)) && Layout::fits(&self.board);
            if both || !self.board.is_simple_graph() {
                Layout::of_board(&self.board)
            } else if self.is_race() {
                Layout::of_edges(&self.edges.concat())
            } else {
                Layout::of_edges(&self.edges[0])
            }
        };
        self.layout.get_or_init(lay_out).as_ref().map_err(Error::clone)
    }

    pub(crate) fn check_round(&self, round: usize) -> Result<()> {
        ensure!(
            round <= self.rounds(),
            Input,
            "there is no round {}; the game has {}",
            grouped(round as u64),
            counted(self.rounds() as u64, "round")
        );
        Ok(())
    }

    /// The positions after these rounds, side by side. On more than 16 vertices it shows only
    /// the edges of a side whose sets count, and at most 600 vertices may be on those.
    pub fn positions(&self, rounds: &[usize]) -> Result<Figure> {
        ensure!(rounds.len() <= MOST_PANELS, Limit, "a figure has at most {MOST_PANELS} rounds");
        let layout = self.layout()?;
        let scene = |&round: &usize| {
            self.check_round(round)?;
            let owned = [0, 1].map(|side| &self.edges[side][..self.counts[round][side]]);
            let decided = self.decided.as_ref().filter(|(first, _)| *first <= round);
            let last =
                self.completed.as_ref().filter(|_| round == self.rounds()).map(|(_, set)| set);
            Ok(Scene {
                caption: match decided {
                    _ if self.rounds() == 0 => self.winner.verdict(),
                    Some((first, _)) if *first < round => {
                        format!("Round {round}: {} won in round {first}", self.winner.title())
                    }
                    None if round < self.rounds() => format!("Round {round}"),
                    None if self.completed.is_some() => {
                        format!("Round {round}: {} has won by now", self.winner.title())
                    }
                    _ => format!("Round {round}: {}", self.winner.verdict()),
                },
                owned: [owned[0], if layout.whole || self.is_race() { owned[1] } else { &[] }],
                completed: decided.map(|(_, set)| set).or(last).map_or(&[], |set| set),
                ..Scene::default()
            })
        };
        Ok(self.sheet(layout, &rounds.iter().map(scene).collect::<Result<Vec<_>>>()?))
    }

    fn sheet(&self, layout: &Layout, scenes: &[Scene]) -> Figure {
        Sheet {
            title: &self.title(),
            edge_board: EdgeBoard::new(&self.board),
            game: self.rulebook.game,
            layout,
        }
        .figure(scenes)
    }

    /// What the verdict rests on: the completed set alone, or else a colouring or an obstacle on
    /// Avoider's graph.
    pub fn witness(&self) -> Result<Figure> {
        let caption = self.witness.as_ref().map_or("a minimal completed set".into(), |witness| {
            witness.describe(&|v| self.board.labels.shown(v))
        });
        let classes = match &self.witness {
            _ if self.board.multigraph().is_some() && self.completed.is_some() => Vec::new(),
            Some(Witness::Minor { branch_sets }) => branch_sets.clone(),
            // A vertex has the colour of the first class that it is in.
            Some(Witness::Coloring { classes }) => {
                [&classes[..], &[self.layout()?.places.keys().copied().collect()]].concat()
            }
            Some(
                Witness::Barrier { vertices }
                | Witness::Separator { vertices }
                | Witness::Cut { vertices }
                | Witness::FarApart { vertices },
            ) => vec![vertices.clone()],
            Some(Witness::LowDegree { vertex }) => vec![vec![*vertex]],
            _ if self.completed.is_some() => Vec::new(),
            _ => bail!(
                Input,
                "{}, and no set is complete, so there is no witness to draw; draw the record instead",
                self.winner.verdict()
            ),
        };
        ensure!(
            classes.is_empty() || self.board.is_simple_graph(),
            Input,
            "a multigraph is drawn without its vertices, so this witness cannot be shown: {caption}"
        );
        let mut scene = Scene { caption, classes: &classes, ..Scene::default() };
        let Some((side, set)) = &self.completed else {
            let layout = self.layout()?;
            scene.owned = [&self.edges[0], if layout.whole { &self.edges[1] } else { &[] }];
            return Ok(self.sheet(layout, &[scene]));
        };
        scene.owned[*side as usize] = set;
        let layout = match &self.witness {
            Some(Witness::Kuratowski { paths }) if self.board.is_simple_graph() => {
                let graph = Graph::spanned_by(set);
                scene.named = (0..graph.0.n())
                    .filter(|&v| graph.0.degree(v) > 2)
                    .map(|v| graph.1[v as usize])
                    .collect();
                Layout::of_subdivision(paths)
            }
            _ if self.board.is_simple_graph() => Layout::of_edges(set)?,
            _ => Layout::of_board(&self.board)?,
        };
        Ok(self.sheet(&layout, &[scene]))
    }
}
