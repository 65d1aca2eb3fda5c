//! Checks a stated winner against the final graph.

use crate::components::Components;
use crate::{Evidence, witness};
use avoider_core::family::{Budget, Family};
use avoider_core::graph::Graph;
use avoider_core::limits::Watch;
use avoider_core::rules::{Game, Side, Winner};
use avoider_core::witness::Witness;

/// The winner as far as it can be confirmed, or why the stated one is wrong.
pub fn check(
    graph: &Graph,
    family: &Family,
    game: Game,
    stated: Winner,
    witness: Option<&Witness>,
    watch: &Watch,
) -> Result<(Winner, Evidence), String> {
    let found = match witness {
        Some(witness) => Some((witness::check(graph, family, witness)?, Evidence::Witness)),
        None if stated == Winner::Unknown && family.may_be_unknown() => None,
        None => recompute(graph, family, watch)?,
    };
    let Some((contains, evidence)) = found else { return Ok((Winner::Unknown, Evidence::None)) };
    let winner = game.winner(contains.then_some(Side::Avoider));
    if winner == stated {
        Ok((winner, evidence))
    } else {
        Err(format!("the winner is {winner}, not {stated}"))
    }
}

fn recompute(
    graph: &Graph,
    family: &Family,
    watch: &Watch,
) -> Result<Option<(bool, Evidence)>, String> {
    let components = || Components::new(graph.n(), graph.edges().iter().copied());
    let contains = match *family {
        Family::Cycles(rank) => components().cycle_rank >= rank as u64,
        Family::Minor(2) => !graph.edges().is_empty(),
        Family::Minor(3) => components().cycle_rank > 0,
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
