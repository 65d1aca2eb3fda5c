//! Draws one of the free edges that keep Avoider's graph planar, each with the same chance.
//!
//! Random free edges are tried first. Late in a game nearly all of them kill planarity, and what is
//! done when the tries fail depends on the board's size.

use super::lazy_shuffle::LazyShuffle;
use super::planarity::Planarity;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_basics::rng::Rng;
use avoider_graphs::graph::Edge;

const TRIES: u64 = 32;
/// On up to so many vertices the free edges are then shuffled. That costs a step for each of them at
/// each move, but it is what a seed means there, so stored sweeps depend on it.
const MOST_SHUFFLED: u32 = 10_000;
/// On more, the safe edges are listed, once. There is a try for every so many free edges, so when all
/// fail, the list is unlikely to be many times longer than this.
const EDGES_PER_TRY: u64 = 1 << 19;

#[derive(Default)]
pub struct SafeDraw {
    shuffle: LazyShuffle,
    /// The edges that were safe and free when it was made. No other can become so.
    list: Option<Vec<Edge>>,
}

impl SafeDraw {
    /// None if every free edge kills planarity. There must be a free edge, and the caller must
    /// claim the one drawn.
    pub fn draw(
        &mut self,
        turn: &Turn,
        planarity: &mut Planarity,
        rng: &mut Rng,
    ) -> Result<Option<Edge>> {
        if turn.n() <= MOST_SHUFFLED {
            self.by_shuffle(turn, planarity, rng)
        } else {
            self.by_list(turn, planarity, rng)
        }
    }

    fn by_shuffle(
        &mut self,
        turn: &Turn,
        planarity: &mut Planarity,
        rng: &mut Rng,
    ) -> Result<Option<Edge>> {
        let free = turn.free_edges();
        if let Some(edge) = first_safe(turn, planarity, (0..TRIES).map(|_| rng.below(free)))? {
            return Ok(Some(edge));
        }
        turn.check_room(LazyShuffle::bytes(free, 0))?;
        let mut ranks = self.shuffle.order(free as u32, rng).map(u64::from);
        for read in (0..free).step_by(TRIES as usize) {
            turn.check_room(LazyShuffle::bytes(free, read + TRIES))?;
            if let Some(edge) = first_safe(turn, planarity, ranks.by_ref().take(TRIES as usize))? {
                return Ok(Some(edge));
            }
        }
        Ok(None)
    }

    fn by_list(
        &mut self,
        turn: &Turn,
        planarity: &mut Planarity,
        rng: &mut Rng,
    ) -> Result<Option<Edge>> {
        let free = turn.free_edges();
        let tries = (0..TRIES.max(free / EDGES_PER_TRY)).map(|_| rng.below(free));
        let list = match &mut self.list {
            Some(list) => list,
            None if let Some(edge) = first_safe(turn, planarity, tries)? => return Ok(Some(edge)),
            None => self.list.insert(safe_edges(turn, planarity)?),
        };
        let mut drawn = std::iter::from_fn(|| {
            (!list.is_empty()).then(|| list.swap_remove(rng.index(list.len())))
        });
        Ok(drawn.find(|&[u, v]| turn.is_free(u, v) && !planarity.kills(turn, [u, v])))
    }
}

/// The first safe one among the free edges of these ranks.
fn first_safe(
    turn: &Turn,
    planarity: &mut Planarity,
    ranks: impl Iterator<Item = u64>,
) -> Result<Option<Edge>> {
    let safe = ranks
        .map(|rank| turn.ownership().nth_free(rank))
        .find(|&edge| !planarity.kills(turn, edge));
    if safe.is_none() {
        turn.check_limits()?;
    }
    Ok(safe)
}

/// All the free edges that keep the graph planar, in order.
fn safe_edges(turn: &Turn, planarity: &mut Planarity) -> Result<Vec<Edge>> {
    let marks = planarity.face_marks(turn);
    let mut edges = Vec::new();
    for (v, &mark) in (0..).zip(&marks) {
        turn.check_limits()?;
        turn.check_room(2 * size_of_val(&edges[..]) as u64)?;
        for run in turn.ownership().rows().row(v).runs() {
            for u in run.start..run.end.min(v) {
                if marks[u as usize] & mark != 0 && !planarity.kills(turn, [u, v]) {
                    edges.push([u, v]);
                }
            }
        }
    }
    Ok(edges)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{on_board, take_random};
    use super::*;
    use avoider_families::left_right::is_planar;
    use avoider_rules::{Game, Rulebook, Side};

    /// The safe edges, each by a test of the whole graph.
    fn plainly_safe(turn: &Turn) -> Vec<Edge> {
        let free = (0..turn.free_edges()).filter_map(|rank| turn.nth_free(rank));
        free.filter(|&new| is_planar(turn.n(), &[turn.avoider_edges(), &[new]].concat())).collect()
    }

    /// Has Avoider draw from the list for as long as he can, while Enforcer takes a random edge a
    /// turn. `look` sees each position.
    fn play(n: u32, seed: u64, mut look: impl FnMut(&Turn, &mut Planarity, &SafeDraw)) {
        let mut rng = Rng::new(seed);
        let (mut safe_draw, mut planarity) = (SafeDraw::default(), Planarity::default());
        on_board(n, Rulebook::new(Game::default(), [1, 1]), seed, |turn| {
            while let Some(edge) = safe_draw.by_list(turn, &mut planarity, &mut rng).unwrap() {
                turn.run(Side::Avoider, |turn| turn.claim_edges(&[edge])).unwrap();
                take_random(turn, Side::Enforcer, &mut rng);
                look(turn, &mut planarity, &safe_draw);
            }
            assert!(is_planar(n, turn.avoider_edges()) && plainly_safe(turn).is_empty());
        });
    }

    #[test]
    fn the_list_has_every_safe_edge_and_each_once() {
        let mut with_list = 0;
        for seed in 0..6 {
            play(30 + 2 * seed as u32, seed, |turn, planarity, safe_draw| {
                let safe = plainly_safe(turn);
                assert_eq!(safe_edges(turn, planarity).unwrap(), safe);
                if let Some(list) = &safe_draw.list {
                    let times = |edge| list.iter().filter(|&other| other == edge).count();
                    assert!(safe.iter().all(|edge| times(edge) == 1));
                    with_list += 1;
                }
            });
        }
        assert!(with_list > 30, "only {with_list} positions had a list");
    }
}
