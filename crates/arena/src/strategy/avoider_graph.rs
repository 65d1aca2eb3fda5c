//! A strategy's own copy of Avoider's graph, with the distances in it.

use crate::turn::Turn;
use avoider_graphs::graph::{Edge, NONE};

/// So many chords are sorted at a time, in about 100 MiB, or as many as fit in a quarter of the spare memory.
const MOST_CHORDS: usize = 1 << 23;
/// A chord may take a test of planarity.
const CHORDS_PER_CHECK: usize = 16;

#[derive(Default)]
pub struct AvoiderGraph {
    /// Whether only the first edge of each of Avoider's turns counts: the A* of Lemma 3.3.
    pub first_only: bool,
    around: Vec<Vec<u32>>,
    /// The vertices on no edge, and some that no longer have a free one.
    untouched: Vec<u32>,
    seen: usize,
    distances: Vec<u32>,
}

impl AvoiderGraph {
    /// Takes in Avoider's next edge that is not yet here, if there is one.
    pub fn next(&mut self, turn: &Turn) -> Option<Edge> {
        if self.around.is_empty() {
            self.around = vec![Vec::new(); turn.n() as usize];
            self.untouched = (0..turn.n()).collect();
            self.distances = vec![NONE; turn.n() as usize];
        }
        let at =
            if self.first_only { *turn.ownership().turn_starts.get(self.seen)? } else { self.seen };
        let [u, v] = *turn.avoider_edges().get(at)?;
        self.around[u as usize].push(v);
        self.around[v as usize].push(u);
        self.seen += 1;
        Some([u, v])
    }

    pub fn catch_up(&mut self, turn: &Turn) {
        while self.next(turn).is_some() {}
    }

    pub fn degree(&self, v: u32) -> usize {
        self.around[v as usize].len()
    }

    /// The vertices that Avoider has not touched and Enforcer has not isolated.
    pub fn open(&mut self, turn: &mut Turn) -> &[u32] {
        let free = turn.free_degrees();
        self.untouched.retain(|&v| free[v as usize] > 0 && self.around[v as usize].is_empty());
        &self.untouched
    }

    /// Up to `count` of the open vertices, those with the fewest free edges first.
    pub fn nearest_to_isolation(&mut self, turn: &mut Turn, count: usize) -> Vec<u32> {
        self.open(turn);
        let free = turn.free_degrees();
        let mut best = Vec::<u32>::new();
        for &v in &self.untouched {
            if best.len() < count
                || best.last().is_some_and(|&last| free[v as usize] < free[last as usize])
            {
                best.insert(best.partition_point(|&u| free[u as usize] <= free[v as usize]), v);
                best.truncate(count);
            }
        }
        best
    }

    /// The vertices within `radius` of `center`, each after its distance, nearest first.
    pub fn ball(&mut self, center: u32, radius: u32) -> Vec<(u32, u32)> {
        let mut ball = vec![(0, center)];
        let mut next = 0;
        self.distances[center as usize] = 0;
        while let Some(&(distance, v)) = ball.get(next).filter(|&&(distance, _)| distance < radius)
        {
            for &u in &self.around[v as usize] {
                if self.distances[u as usize] == NONE {
                    self.distances[u as usize] = distance + 1;
                    ball.push((distance + 1, u));
                }
            }
            next += 1;
        }
        ball.iter().for_each(|&(_, v)| self.distances[v as usize] = NONE);
        ball
    }

    /// Offers the free edges inside components to `visit`, those that close shorter cycles first,
    /// until it returns true.
    pub fn chords(
        &mut self,
        turn: &mut Turn,
        visit: impl FnMut(&mut Turn, Edge) -> avoider_basics::Result<bool>,
    ) -> avoider_basics::Result<bool> {
        let affordable = turn.spare_bytes() / 4 / size_of::<[u32; 3]>() as u64;
        self.chords_in_batches(turn, affordable.clamp(2, MOST_CHORDS as u64) as usize, visit)
    }

    /// A chord is sorted as its distance, its row and its column. Each batch has those from `done`
    /// to `last`, which is half as far again, or nearer if there would be more than `most`.
    fn chords_in_batches(
        &mut self,
        turn: &mut Turn,
        most: usize,
        mut visit: impl FnMut(&mut Turn, Edge) -> avoider_basics::Result<bool>,
    ) -> avoider_basics::Result<bool> {
        let mut done = (1u32, NONE, NONE);
        let mut farthest = 1;
        while farthest >= done.0 {
            let mut last = (done.0 + done.0.div_ceil(2), NONE, NONE);
            let mut chords = Vec::new();
            for v in 0..turn.n() {
                turn.check_limits()?;
                let ball = self.ball(v, last.0);
                farthest = farthest.max(ball[ball.len() - 1].0);
                chords.extend(ball.into_iter().map(|(distance, u)| (distance, v, u)).filter(
                    |&chord| {
                        chord.2 < v && done < chord && chord <= last && turn.is_free(chord.2, v)
                    },
                ));
                if chords.len() > most {
                    last = *chords.select_nth_unstable(most / 2).1;
                    chords.truncate(most / 2 + 1);
                }
            }
            chords.sort_unstable();
            for (at, (_, v, u)) in chords.into_iter().enumerate() {
                if at % CHORDS_PER_CHECK == 0 {
                    turn.check_limits()?;
                }
                if visit(turn, [u, v])? {
                    return Ok(true);
                }
            }
            done = last;
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{on_board, take_random};
    use super::*;
    use avoider_basics::rng::Rng;
    use avoider_rules::{Game, Rulebook, Side};

    #[test]
    fn chords_come_by_distance_whatever_the_size_of_a_batch() {
        for seed in 0..60 {
            let mut rng = Rng::new(seed);
            let n = 8 + rng.below(40) as u32;
            on_board(n, Rulebook::new(Game::default(), [1, 1]), seed, |turn| {
                for side in (0..n).flat_map(|_| Side::BOTH) {
                    take_random(turn, side, &mut rng);
                }
                let mut graph = AvoiderGraph::default();
                graph.catch_up(turn);
                let mut plain = Vec::new();
                for [u, v] in (0..turn.free_edges()).filter_map(|rank| turn.nth_free(rank)) {
                    let found = graph.ball(u, n).into_iter().find(|&(_, end)| end == v);
                    plain.extend(found.map(|(distance, _)| (distance, [u, v])));
                }
                plain.sort_by_key(|&(distance, _)| distance);
                for most in [1, 7, MOST_CHORDS] {
                    let mut offered = Vec::new();
                    let visit = |_: &mut Turn, chord| {
                        offered.push(chord);
                        Ok(false)
                    };
                    graph.chords_in_batches(turn, most, visit).unwrap();
                    assert!(offered.iter().eq(plain.iter().map(|(_, chord)| chord)), "seed {seed}");
                }
            });
        }
    }
}
