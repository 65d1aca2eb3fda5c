//! Checks a stated winner against what the players own at the end.

use crate::components::Components;
use crate::{Evidence, witness};
use avoider_core::board::Board;
use avoider_core::family::{Budget, Family};
use avoider_core::graph::Graph;
use avoider_core::limits::Watch;
use avoider_core::rules::{Game, Side, Terms, Winner};
use avoider_core::witness::Witness;

/// Whether a player owns a set, and what that rests on; None if the search did not finish.
type Found = Result<Option<(bool, Evidence)>, String>;

/// The position at the end of a record.
pub struct Final<'a> {
    pub board: &'a Board,
    pub terms: Terms,
    pub edges: [Vec<[u32; 2]>; 2],
    pub full: bool,
    /// The last mover, and how many elements he had before that turn.
    pub last: Option<(Side, usize)>,
    pub watch: &'a Watch,
}

impl Final<'_> {
    /// The winner as far as it can be confirmed, or why the stated one is wrong.
    pub fn check(
        self,
        stated: Winner,
        witness: Option<&Witness>,
    ) -> Result<(Winner, Evidence), String> {
        let unknown = Ok((Winner::Unknown, Evidence::None));
        if stated == Winner::Unknown
            && witness.is_none()
            && self.board.family().is_some_and(Family::may_be_unknown)
        {
            return unknown;
        }
        let mut at_risk = Side::Avoider;
        if self.terms.game == Game::AvoiderAvoider {
            at_risk = self.last.map_or(self.terms.first, |(mover, _)| mover);
            let earlier = self.last.map(|(mover, before)| {
                [&self.edges[mover as usize][..before], &self.edges[mover.other() as usize]]
            });
            for edges in earlier.into_iter().flatten() {
                match self.owns_set(edges, None)? {
                    Some((true, _)) => return Err("the game was over before its last turn".into()),
                    Some(_) => {}
                    None => return unknown,
                }
            }
        }
        let Some((owns, evidence)) = self.owns_set(&self.edges[at_risk as usize], witness)? else {
            return unknown;
        };
        match self.terms.game.winner(owns.then_some(at_risk)) {
            _ if !owns && !self.full => Err("the game is not over".into()),
            winner if winner == stated => Ok((winner, evidence)),
            winner => Err(format!("the winner is {winner}, not {stated}")),
        }
    }

    fn owns_set(&self, edges: &[[u32; 2]], witness: Option<&Witness>) -> Found {
        if let Some(family) = self.board.family() {
            let graph = Graph::new(self.board.n(), edges.to_vec());
            return match witness {
                Some(witness) => {
                    Ok(Some((witness::check(&graph, family, witness)?, Evidence::Witness)))
                }
                None => recompute(&graph, family, self.watch),
            };
        }
        let mut owned = vec![false; self.board.n() as usize];
        edges.iter().for_each(|&[e, _]| owned[e as usize] = true);
        let mut lost = self.board.sets().into_iter().flat_map(|system| {
            let (above, below) = system.fraction.parts();
            let share = |set: &[u32]| set.iter().filter(|&&e| owned[e as usize]).count() as u64;
            system.sets().filter(move |set| {
                share(set) * u64::from(below) >= set.len() as u64 * u64::from(above)
            })
        });
        match witness {
            None => Ok(Some((lost.next().is_some(), Evidence::Recomputed))),
            Some(Witness::Set { elements }) if lost.any(|set| set == elements) => {
                Ok(Some((true, Evidence::Witness)))
            }
            Some(_) => Err("the witness fails: it is not a losing set that the player owns".into()),
        }
    }
}

fn recompute(graph: &Graph, family: &Family, watch: &Watch) -> Found {
    let components = || Components::new(graph.n(), graph.edges().iter().copied());
    let contains = match *family {
        Family::Cycles(rank) => components().cycle_rank >= rank as u64,
        Family::Minor(2) => !graph.edges().is_empty(),
        Family::Minor(3) => components().cycle_rank > 0,
        Family::Touches(least) => {
            components().sizes().into_iter().filter(|&size| size > 1).sum::<u32>() as usize >= least
        }
        Family::Connected => components().sizes().len() <= 1,
        Family::MinDegree(least) => (0..graph.n()).all(|v| graph.degree(v) >= least),
        _ => {
            let verdict = family.judge(graph, &mut Budget::for_graph(graph, watch));
            return Ok(match verdict.witness {
                Some(witness) => {
                    Some((witness::check(graph, family, &witness)?, Evidence::Witness))
                }
                None => verdict.contains.map(|contains| (contains, Evidence::Repeated)),
            });
        }
    };
    Ok(Some((contains, Evidence::Recomputed)))
}
