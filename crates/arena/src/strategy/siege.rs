//! What the Enforcers of Question 4.1 share: they cut components off, and save the inside edges.
//!
//! Avoider closes k cycles exactly when he has to move k times with no join left. So Enforcer wants
//! the joins gone while many edges inside components are still free.

use super::entry::Parameter;
use super::stars::Stars;
use super::sweep::Sweep;
use crate::columns::End;
use crate::cuts::{Cheapest, Live};
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::Rules;

/// The number of cycles that he plays for under monotone rules.
pub(super) const CYCLES: Parameter =
    Parameter { name: "cycles", default: 2.0, least: 1.0, most: 1e9, whole: true };

pub struct Siege {
    cycles: u64,
    pub stars: Stars,
    inside: Sweep,
}

/// The first live components by cut. Ties go to the highest, away from where `forest` starts.
pub fn cheapest(turn: &mut Turn, count: usize) -> Vec<Live> {
    turn.ownership.cheapest(Cheapest::new(count, End::High), |_, _| true)
}

impl Siege {
    pub fn new(cycles: f64) -> Siege {
        Siege { cycles: cycles as u64, stars: Stars::of_joins(End::High), inside: Sweep::default() }
    }

    /// Whether the rules let him take every join now, and enough inside edges would be left.
    fn can_strike(&self, turn: &mut Turn) -> bool {
        let [p, q] = turn.rulebook().bias;
        // Avoider needs so many turns for the cycles, and Enforcer moves between them.
        let enough = ((self.cycles - 1) / p).saturating_mul(q).saturating_add(self.cycles);
        turn.rules() == Rules::Monotone && turn.ownership.inside_edges() >= enough
    }

    /// Cuts off the cheapest component for as long as he can afford all of its cut.
    pub fn cut_off(&mut self, turn: &mut Turn) -> Result<()> {
        let strikes = self.can_strike(turn);
        while let [target] = cheapest(turn, 1)[..]
            && (strikes || target.cut <= turn.needed())
        {
            self.stars.take_around(turn, target.name, target.cut)?;
        }
        Ok(())
    }

    /// Ends the turn on the cheapest components, and only then on inside edges.
    pub fn finish(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0
            && let [target] = cheapest(turn, 1)[..]
        {
            self.stars.take_around(turn, target.name, turn.needed().min(target.cut))?;
        }
        self.inside.play(turn)
    }
}
