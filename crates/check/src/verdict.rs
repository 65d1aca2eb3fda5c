//! Checks a stated winner against what the players own at the end.

use crate::host::to_kernel;
use crate::verified::Evidence;
use avoider_families::witness::Witness;
use avoider_kernel::board::{Sets, Shape};
use avoider_kernel::family::Found;
use avoider_kernel::family::plain::Effort;
use avoider_kernel::graph::{Edge, Graph};
use avoider_kernel::host::Host;
use avoider_kernel::refusal::{Checked, require};
use avoider_kernel::rules::{Rulebook, Side};
use avoider_kernel::witness;

/// A few seconds of plain search. A graph that needs more is out of its reach by far.
const MOST_STEPS: u64 = 1_000_000_000;

/// The position at the end of a record.
pub struct Final<'a> {
    pub shape: &'a Shape,
    pub rulebook: Rulebook,
    pub edges: [Vec<Edge>; 2],
    /// Whether the board is full or the rounds have run out.
    pub has_ended: bool,
    /// The last mover, and how many elements he had before that turn.
    pub last: Option<(Side, usize)>,
    pub host: &'a dyn Host,
}

impl Final<'_> {
    /// What the stated winner rests on, which is nothing if a search did not finish.
    pub fn check(self, stated: &str, witness: Option<&Witness>) -> Checked<Evidence> {
        let mut at_risk = Side::P;
        if self.rulebook.is_race() {
            at_risk = self.last.map_or(self.rulebook.first, |(mover, _)| mover);
            let earlier = self.last.map(|(mover, before)| {
                [&self.edges[mover as usize][..before], &self.edges[mover.other() as usize]]
            });
            for edges in earlier.into_iter().flatten() {
                let Some(found) = self.owns_set(edges, None)? else { return Ok(Evidence::None) };
                require(!found.holds, "the game was over before its last turn")?;
            }
        }
        let Some(found) = self.owns_set(&self.edges[at_risk as usize], witness)? else {
            return Ok(Evidence::None);
        };
        require(found.holds || self.has_ended, "the game is not over")?;
        let winner = self.rulebook.name(self.rulebook.winner(found.holds.then_some(at_risk)));
        require(winner == stated, &format!("the winner is {winner}, not {stated}"))?;
        Ok(if found.by_witness { Evidence::Witness } else { Evidence::Recomputed })
    }

    /// Whether these edges include a set; None if the search did not finish.
    fn owns_set(&self, edges: &[Edge], witness: Option<&Witness>) -> Checked<Option<Found>> {
        let (graph, family) = match self.shape {
            Shape::Sets(sets) => return owns_listed_set(sets, edges, witness).map(Some),
            Shape::Complete(n, family) => (Graph::new(*n, edges.to_vec()), family),
            Shape::Graph(board, family) if board.is_simple() => {
                (board.subgraph(edges.to_vec()), family)
            }
            Shape::Graph(board, family) => (
                board.subgraph(edges.iter().map(|&[e, _]| board.edges()[e as usize]).collect()),
                family,
            ),
        };
        let mut effort = Effort::new(MOST_STEPS + 100 * edges.len() as u64, self.host);
        let Some(witness) = witness else { return Ok(family.decide(&graph, &mut effort).ok()) };
        let witness =
            to_kernel(witness.clone()).ok_or("the witness fails: it is not about a graph")?;
        let holds = witness::shows(&graph, &family.property, &witness, &mut effort)?;
        Ok(Some(Found { holds, by_witness: true }))
    }
}

fn owns_listed_set(listed: &Sets, edges: &[Edge], witness: Option<&Witness>) -> Checked<Found> {
    let mut is_owned = vec![false; listed.elements as usize];
    for &[element, _] in edges {
        is_owned[element as usize] = true;
    }
    let lacking = |set: &[u32]| set.iter().filter(|&&e| !is_owned[e as usize]).count() as u32;
    let mut owned =
        listed.sets.iter().filter(|set| lacking(set) <= listed.fraction.spare(set.len()));
    match witness {
        None => Ok(Found { holds: owned.count() >= listed.needed as usize, by_witness: false }),
        Some(Witness::Set { elements })
            if listed.needed == 1 && owned.any(|set| set == elements) =>
        {
            Ok(Found { holds: true, by_witness: true })
        }
        Some(_) => Err("the witness fails: it is not a losing set that the player owns".into()),
    }
}
