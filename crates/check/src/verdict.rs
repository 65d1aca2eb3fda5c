//! Checks a stated winner against what the players own at the end.

use crate::family::Property;
use crate::family::plain::Effort;
use crate::setting::Setting;
use crate::verified::Evidence;
use crate::{rules, witness};
use avoider_core::board::Board;
use avoider_core::family::Family;
use avoider_core::graph::Graph;
use avoider_core::rules::{Rulebook, Side, Winner};
use avoider_core::witness::Witness;

/// A few seconds of plain search. A graph that needs more is out of its reach by far.
const MOST_STEPS: u64 = 1_000_000_000;

/// Whether a player owns a set, and what that rests on; None if the search did not finish.
type Found = Result<Option<(bool, Evidence)>, String>;

/// The position at the end of a record.
pub struct Final<'a> {
    pub board: &'a Board,
    pub rulebook: Rulebook,
    pub edges: [Vec<[u32; 2]>; 2],
    /// Whether the board is full or the rounds have run out.
    pub has_ended: bool,
    /// The last mover, and how many elements he had before that turn.
    pub last: Option<(Side, usize)>,
    pub setting: Setting<'a>,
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
            && self.board.family().is_some_and(|family| family.traits().may_be_unknown)
        {
            return unknown;
        }
        let mut at_risk = Side::Avoider;
        if rules::is_race(self.rulebook) {
            at_risk = self.last.map_or(self.rulebook.first, |(mover, _)| mover);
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
        match rules::winner(self.rulebook, owns.then_some(at_risk)) {
            _ if !owns && !self.has_ended => Err("the game is not over".into()),
            winner if winner == stated => Ok((winner, evidence)),
            winner => Err(format!("the winner is {winner}, not {stated}")),
        }
    }

    fn owns_set(&self, edges: &[[u32; 2]], witness: Option<&Witness>) -> Found {
        if let Some(family) = self.board.family() {
            let graph = match self.board.multigraph() {
                Some(board) => {
                    board.subgraph(edges.iter().map(|&[e, _]| board.edges()[e as usize]).collect())
                }
                None => Graph::new(self.board.n(), edges.to_vec()),
            };
            return match witness {
                Some(witness) => {
                    Ok(Some((witness::check(&graph, family, witness)?, Evidence::Witness)))
                }
                None => recompute(&graph, family, self.setting),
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

fn recompute(graph: &Graph, family: &Family, setting: Setting) -> Found {
    let property = Property::of(family).map_err(|cause| cause.to_string())?;
    let suggested = std::cell::LazyCell::new(|| setting.suggest(family, graph));
    let mut effort = Effort::new(MOST_STEPS + 100 * graph.edges().len() as u64, setting.watch);
    Ok(property.decide(graph, &|_| suggested.witness.clone(), &mut effort).ok())
}
