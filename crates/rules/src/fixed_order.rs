//! A game whose file fixes the order of the picks and the starting position.

use super::players::Side;
use super::turns::Phase;
use avoider_basics::bits::Elements;

/// The rules that a `.pg` file adds to Maker-Maker. Black has the bias p, and has to complete a set
/// in time: whatever else happens, he loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedOrder {
    /// The number of picks.
    pub times: u32,
    /// Which of them, counted from 0, are Black's.
    pub black_times: Elements,
    /// What each side owns at the start.
    pub stones: [Elements; 2],
    /// The elements that the first pick may not take.
    pub barred: Elements,
}

impl FixedOrder {
    fn mover(&self, time: u32) -> Side {
        if time < self.times && self.black_times.has(time as u8) { Side::P } else { Side::Q }
    }

    /// The phase before this pick. A turn is a run of picks by one side.
    pub fn phase(&self, time: u32) -> Phase {
        let mover = self.mover(time);
        let run = (time..self.times).take_while(|&later| self.mover(later) == mover);
        Phase { mover, quota: run.count().max(1) as u32 }
    }

    /// Each turn from this pick on.
    pub fn turns(&self, mut time: u32) -> impl Iterator<Item = Phase> {
        std::iter::from_fn(move || {
            let phase = (time < self.times).then(|| self.phase(time))?;
            time += phase.quota;
            Some(phase)
        })
    }

    /// Whether White has a turn between two of Black's that is shorter than an earlier such turn.
    pub fn has_shrinking_gap(&self) -> bool {
        let times = Vec::from_iter(self.black_times.members());
        !times.windows(2).map(|two| two[1] - two[0] - 1).filter(|&gap| gap > 0).is_sorted()
    }

    /// Black's longest turn, and White's shortest between two of his.
    pub fn bias(&self) -> [u64; 2] {
        let turns = Vec::from_iter(self.turns(0));
        let black = turns.iter().filter(|turn| turn.mover == Side::P);
        let white = turns.windows(3).map(|three| &three[1]).filter(|turn| turn.mover == Side::Q);
        [black.map(|turn| turn.quota).max(), white.map(|turn| turn.quota).min()]
            .map(|picks| picks.unwrap_or(1).into())
    }
}
