//! Checks, round by round, the invariant that keeps Avoider's graph almost acyclic at a linear bias.
//!
//! It works from the edges and the counts that the referee or the checker has, and asks no strategy.

use avoider_basics::names::grouped;
use avoider_boards::board::{Board, Shape};
use avoider_graphs::graph::{Edge, Graph, Partition};
use avoider_rules::linear::{self, Sums};
use avoider_rules::{Game, Rulebook};
use serde::Serialize;

/// One game against the theorem that answers Question 4.1. S is the sum of the squares of the sizes of
/// Avoider's components, and each figure is taken at the start of his turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The theorem is proved for every bias of at least this times n.
    pub factor: u64,
    /// The greatest S/n.
    pub greatest: f64,
    /// The theorem's bound on it, 7/4.
    pub bound: f64,
    /// Whether the invariant held in every round. It always does for `cubes`.
    pub held: bool,
    /// The first round in which it did not.
    pub broken_in: Option<u64>,
    /// S/n in each round.
    #[serde(skip)]
    pub(crate) by_round: Vec<f64>,
}

/// Whether this is an Avoider-Enforcer game on K_n at a bias that the theorem speaks of.
pub(crate) fn applies(board: &Board, rulebook: Rulebook) -> bool {
    let [p, q] = rulebook.bias;
    matches!(board.shape, Shape::Complete(n, _) if n >= 2 && q >= linear::FACTOR * u64::from(n))
        && p == 1
        && rulebook.game == Game::AvoiderEnforcer
}

impl Audit {
    /// Takes Avoider's edges in order and, for each of his turns, how many he had and how many were free.
    pub(crate) fn of(n: u32, edges: &[Edge], turns: impl Iterator<Item = (usize, u64)>) -> Audit {
        let (touched, _) = Graph::spanned_by(edges);
        let mut components = Partition::new(touched.n());
        let mut sums = Sums { n, squares: n.into(), cubes: n.into(), free: 0 };
        let (mut seen, mut is_forest) = (0, true);
        let (mut by_round, mut broken_in) = (Vec::new(), None);
        for (round, (owned, free)) in (1..).zip(turns) {
            for &[u, v] in &touched.edges()[seen..owned] {
                let [s, t] = [u, v].map(|end| u64::from(components.size(end)));
                if components.join(u, v) {
                    sums.squares += 2 * s * t;
                    sums.cubes += 3 * u128::from(s * t) * u128::from(s + t);
                } else {
                    is_forest = false;
                }
            }
            seen = owned;
            by_round.push(sums.squares as f64 / f64::from(n));
            if !(is_forest && Sums { free, ..sums }.keep_invariant()) {
                broken_in.get_or_insert(round);
            }
        }
        Audit {
            factor: linear::FACTOR,
            greatest: by_round.last().copied().unwrap_or(1.0),
            bound: linear::SQUARES_BOUND,
            held: broken_in.is_none(),
            broken_in,
            by_round,
        }
    }

    /// What became of the invariant, in words.
    pub(crate) fn upshot(&self) -> String {
        match self.broken_in {
            None => "the invariant held in every round".into(),
            Some(round) => format!("the invariant broke in round {}", grouped(round)),
        }
    }
}
