//! Hands the claims of a proof to the code for their kind.

use super::game::Game;
use super::position::Position;
use super::{positions, residuals};
use crate::lines::Lines;
use avoider_core::Result;
use avoider_core::instance::Instance;
use avoider_core::limits::Watch;
use avoider_core::rules::Winner;
use serde::Deserialize;

/// What a header says of the lines after it.
#[derive(Deserialize)]
pub struct Claims {
    pub version: u64,
    #[serde(default, rename = "claims")]
    subject: Subject,
}

/// What the claims are about.
#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    #[default]
    Positions,
    Residuals,
}

impl Claims {
    /// Checks them, and gives the winner of each root and their number.
    pub fn check(
        &self,
        lines: &mut Lines,
        game: Game,
        instance: &Instance,
        roots: &[Position],
        watch: &Watch,
    ) -> Result<(Vec<Winner>, u64)> {
        match self.subject {
            Subject::Positions => {
                positions::check(lines, game, instance, roots, self.version, watch)
            }
            Subject::Residuals => residuals::check(lines, &game, roots, watch),
        }
    }
}
