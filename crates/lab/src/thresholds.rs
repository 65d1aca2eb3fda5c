//! The winner at every bias, and the threshold biases.

use avoider_core::board::Board;
use avoider_core::limits::Limits;
use avoider_core::rules::{Game, Rules, Side, Terms, Winner};
use avoider_core::{Result, ensure};
use avoider_solver::{Options, Prepared};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A threshold bias, as far as it is known. None stands for infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threshold {
    /// The least that it can be.
    pub least: Option<u64>,
    /// The most that it can be.
    pub most: Option<u64>,
}

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.least, self.most) {
            (least, most) if least != most => {
                [least, most].map(|end| Threshold { least: end, most: end }).serialize(out)
            }
            (Some(bias), _) => out.serialize_u64(bias),
            (None, _) => out.serialize_str("inf"),
        }
    }
}

impl<'de> Deserialize<'de> for Threshold {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Threshold, D::Error> {
        #[derive(Deserialize)]
        enum Infinity {
            #[serde(rename = "inf")]
            Infinity,
        }
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Finite(u64),
            Infinite(Infinity),
            Between(Threshold, Threshold),
        }
        Ok(match Written::deserialize(input)? {
            Written::Finite(bias) => Threshold { least: Some(bias), most: Some(bias) },
            Written::Infinite(Infinity::Infinity) => Threshold { least: None, most: None },
            Written::Between(low, high) => Threshold { least: low.least, most: high.most },
        })
    }
}

impl Threshold {
    /// As a figure or a page shows it.
    pub fn typeset(self) -> String {
        self.to_string().replace("inf", "∞")
    }
}

impl std::fmt::Display for Threshold {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [least, most] =
            [self.least, self.most].map(|end| end.map_or("inf".into(), |bias| bias.to_string()));
        f.pad(&if least == most { least } else { format!("{least}..{most}") })
    }
}

/// The winners of the (p:b) games on one board under one rule set.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThresholdReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// Avoider-Enforcer or Maker-Breaker.
    pub game: Game,
    /// Strict or monotone.
    pub rules: Rules,
    /// Who starts.
    pub first: Side,
    /// Avoider's or Maker's bias.
    pub p: u64,
    /// How much of a set counts as all of it.
    pub fraction: String,
    /// For each b from 1 to the board's size − 1, the winner's initial, or `?`.
    pub winners: String,
    /// f⁻: Enforcer (or Maker) wins at every bias up to it.
    pub lower: Threshold,
    /// f⁺: the largest bias at which he wins.
    pub upper: Threshold,
}

impl ThresholdReport {
    #[doc(hidden)]
    pub fn is_monotone(&self) -> bool {
        is_monotone(self.game, self.rules)
    }

    /// Whether the winner is known to change more than once as b grows.
    pub fn is_irregular(&self) -> bool {
        self.winners.trim_start_matches(['E', '?']).starts_with('A')
            && self.winners.trim_start_matches(['E', '?']).contains('E')
    }
}

/// Whether a larger bias never helps a set to be completed, so that one cell settles others.
fn is_monotone(game: Game, rules: Rules) -> bool {
    rules == Rules::Monotone || game == Game::MakerBreaker
}

/// Refuses a game that has no thresholds.
pub fn check_game(game: Game) -> Result<()> {
    ensure!(
        game != Game::AvoiderAvoider,
        Input,
        "thresholds are defined for avoider-enforcer and maker-breaker games"
    );
    Ok(())
}

/// Gives the winner at a bias. It is handed the cells known so far, and a search that it may run.
pub type Cell<'a> = dyn FnMut(u64, &[Winner], &dyn Fn() -> Winner) -> Winner + 'a;

/// Solves the game at each bias. The time limit is for each one; `terms.bias[1]` is not used.
pub fn solve(
    board: &Board,
    terms: Terms,
    options: Options,
    limits: &Limits,
    cell: &mut Cell,
) -> Result<ThresholdReport> {
    check_game(terms.game)?;
    let instance = board.small()?;
    let prepared =
        std::cell::LazyCell::new(|| Prepared::new(instance, terms.game, &limits.start()));
    let [builder, blocker] = [Some(Side::Avoider), None].map(|owner| terms.game.winner(owner));
    let monotone = is_monotone(terms.game, terms.rules);
    // The last cell stands for every bias from the board's size up.
    let mut cells = vec![Winner::Unknown; board.size().max(1) as usize];
    for index in (0..cells.len()).rev() {
        let terms = Terms { bias: [terms.bias[0], index as u64 + 1], ..terms };
        cells[index] = cell(terms.bias[1], &cells, &|| {
            let mut solver = prepared.solver(terms, options, limits.start());
            solver.winner(solver.start()).unwrap_or(Winner::Unknown)
        });
        if monotone && cells[index] == blocker {
            cells[index..].fill(blocker);
        } else if monotone && cells[index] == builder {
            cells[..index].fill(builder);
            break;
        }
    }
    let (lower, upper) = thresholds(&cells, builder);
    let (Terms { game, rules, first, bias: [p, _] }, winners) = (terms, letters(&cells));
    Ok(ThresholdReport {
        board: board.name.clone(),
        family: board.family().map(ToString::to_string),
        game,
        rules,
        first,
        p,
        fraction: board.fraction().to_string(),
        winners,
        lower,
        upper,
    })
}

/// The winners' initials, without the last cell.
pub fn letters(cells: &[Winner]) -> String {
    let letter =
        |winner: &Winner| if *winner == Winner::Unknown { "?" } else { &winner.title()[..1] };
    cells[..cells.len() - 1].iter().map(letter).collect()
}

/// f⁻ and f⁺, from taking every unknown cell to go one way and then the other.
fn thresholds(cells: &[Winner], builder: Winner) -> (Threshold, Threshold) {
    let [least, most] = [false, true].map(|unknown| {
        let builds = |cell: &Winner| *cell == builder || unknown && *cell == Winner::Unknown;
        let last = cells.iter().rposition(builds).map_or(0, |index| index + 1);
        (
            cells.iter().position(|cell| !builds(cell)).map(|index| index as u64),
            (last < cells.len()).then_some(last as u64),
        )
    });
    (Threshold { least: least.0, most: most.0 }, Threshold { least: least.1, most: most.1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_cells_make_intervals() {
        for (letters, expected) in [
            ("EAEA", "1 3"),
            ("AA", "0 0"),
            ("EE", "inf inf"),
            ("E??AE?A", "1..3 5..6"),
            ("E?", "1..inf 1..inf"),
        ] {
            let cell = |letter| {
                [Winner::Enforcer, Winner::Avoider, Winner::Unknown]["EA?".find(letter).unwrap()]
            };
            let (lower, upper) =
                thresholds(&Vec::from_iter(letters.chars().map(cell)), Winner::Enforcer);
            assert_eq!(format!("{lower} {upper}"), expected);
        }
    }
}
