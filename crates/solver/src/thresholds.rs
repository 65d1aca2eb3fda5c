//! The winner at every bias, and the threshold biases.

use crate::{Options, Prepared, Sharing, Solver};
use avoider_basics::Result;
use avoider_basics::limits::Limits;
use avoider_boards::board::Board;
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use avoider_search::checkpoint::{self, Checkpoint, Ending};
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
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The most turns of the side with bias p, if the games have such a limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round_limit: Option<u64>,
    /// The kind of game.
    pub game: Game,
    /// Strict or monotone.
    pub rules: Rules,
    /// Who starts.
    pub first: Side,
    /// The bias of the other side than the one whose bias b varies.
    pub p: u64,
    /// How much of a set counts as all of it.
    pub fraction: String,
    /// For each b from 1 to the board's size − 1, the winner's initial, or `?`.
    pub winners: String,
    /// f⁻: at every bias up to it, the side with bias p comes to own a set first.
    pub lower: Threshold,
    /// f⁺: the largest bias at which he does.
    pub upper: Threshold,
    /// If they were asked for, the length of the game at each b; None where it has none or it is unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lengths: Option<Vec<Option<u64>>>,
    /// What else a reader should know.
    #[serde(default)]
    pub notes: Vec<String>,
}

impl ThresholdReport {
    #[doc(hidden)]
    pub fn is_monotone(&self) -> bool {
        let ThresholdReport { game, rules, first, p, .. } = *self;
        Rulebook { rules, first, ..Rulebook::new(game, [p, 1]) }.is_monotone_in_q()
    }

    /// The rule set, followed by p if a table has several.
    #[doc(hidden)]
    pub fn rules_and_p(&self, shows_p: bool) -> String {
        if shows_p { format!("{}, p = {}", self.rules, self.p) } else { self.rules.to_string() }
    }

    /// The cells as text: each length if those were asked for, and otherwise the winner's initial.
    #[doc(hidden)]
    pub fn cells(&self) -> Vec<String> {
        let builder = initial(self.game.winner(Some(Side::P)));
        let cell = |(index, letter): (usize, char)| match self
            .lengths
            .as_ref()
            .map(|lengths| lengths.get(index).copied().flatten())
        {
            Some(Some(length)) if builder.starts_with(letter) => length.to_string(),
            Some(Some(length)) => format!("{letter}{length}"),
            Some(None) if builder.starts_with(letter) => format!("{letter}?"),
            _ => letter.into(),
        };
        self.winners.chars().enumerate().map(cell).collect()
    }

    /// Whether every cell that was asked for is known.
    #[doc(hidden)]
    pub fn is_complete(&self) -> bool {
        [self.lower, self.upper].iter().all(|bias| bias.least == bias.most)
            && !self.cells().iter().any(|cell| cell.contains('?'))
    }

    /// Whether the winner is known to change more than once as b grows.
    pub fn is_irregular(&self) -> bool {
        self.winners.trim_start_matches(['E', '?']).starts_with('A')
            && self.winners.trim_start_matches(['E', '?']).contains('E')
    }
}

/// Gives the winner at a bias. It is handed the cells known so far, and a search that it may run.
pub type Cell<'a> = dyn FnMut(u64, &[Winner], &dyn Fn() -> Winner) -> Winner + 'a;

/// How each cell is searched.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    /// The techniques and the threads.
    pub options: Options,
    /// The time limit is for each cell.
    pub limits: &'a Limits,
    /// Where hard cells are kept.
    pub checkpoint: Option<&'a Checkpoint>,
}

impl Means<'_> {
    /// The answer to a question about one cell, unless a limit comes first.
    fn ask<T>(
        self,
        board: &Board,
        prepared: &Prepared,
        rulebook: Rulebook,
        question: impl FnOnce(&mut Solver) -> Result<T>,
    ) -> Option<T> {
        if self.limits.is_stopped() {
            return None;
        }
        let search = |findings| {
            let sharing = Sharing { findings, cluster: None };
            let solver =
                prepared.solver_sharing(rulebook, self.options, self.limits.start(), sharing);
            match solver.and_then(|mut solver| Ok((question(&mut solver)?, solver.positions()))) {
                Ok((answer, positions)) => (Some(answer), Ending::Settled { positions }),
                Err(_) => (None, Ending::Open),
            }
        };
        let Some(checkpoint) = self.checkpoint else { return search(None).0 };
        let identity = checkpoint::identity(board, rulebook, self.options.techniques);
        checkpoint.lend(&identity, |findings| search(Some(findings)))
    }
}

/// Solves the game at each bias. `rulebook.bias[1]` is not used.
pub fn solve(
    board: &Board,
    rulebook: Rulebook,
    means: Means,
    cell: &mut Cell,
) -> Result<ThresholdReport> {
    let instance = board.small()?;
    let prepared =
        std::cell::LazyCell::new(|| Prepared::new(&instance, rulebook.game, &means.limits.start()));
    let [builder, blocker] = [Side::P, Side::Q].map(|owner| rulebook.game.winner(Some(owner)));
    let monotone = rulebook.is_monotone_in_q();
    // The last cell stands for every bias from the board's size up.
    let mut cells = vec![Winner::Unknown; board.size().max(1) as usize];
    for index in (0..cells.len()).rev() {
        let rulebook = Rulebook { bias: [rulebook.bias[0], index as u64 + 1], ..rulebook };
        cells[index] = cell(rulebook.bias[1], &cells, &|| {
            let winner =
                means.ask(board, &prepared, rulebook, |solver| solver.winner(solver.start()));
            winner.unwrap_or(Winner::Unknown)
        });
        if monotone && cells[index] == blocker {
            cells[index..].fill(blocker);
        } else if monotone && cells[index] == builder {
            cells[..index].fill(builder);
            break;
        }
    }
    let (lower, upper) = thresholds(&cells, builder);
    let Rulebook { game, rules, first, bias: [p, _], .. } = rulebook;
    let winners = letters(&cells);
    Ok(ThresholdReport {
        board: board.name.clone(),
        family: board.family_name(),
        read: None,
        round_limit: rulebook.rounds,
        game,
        rules,
        first,
        p,
        fraction: board.fraction().to_string(),
        winners,
        lower,
        upper,
        lengths: None,
        notes: Vec::new(),
    })
}

/// Adds the length at each bias.
pub fn measure(
    report: &mut ThresholdReport,
    board: &Board,
    rulebook: Rulebook,
    means: Means,
) -> Result<()> {
    let prepared = Prepared::new(&board.small()?, rulebook.game, &means.limits.start());
    let length = |(q, letter): (u64, char)| {
        let winner = rulebook
            .at_stake()
            .map(|owner| rulebook.winner(Some(owner)))
            .find(|&winner| initial(winner).starts_with(letter))?;
        let rulebook = Rulebook { bias: [rulebook.bias[0], q], ..rulebook };
        means.ask(board, &prepared, rulebook, |solver| solver.length(&[], winner))?
    };
    report.lengths = Some((1..).zip(report.winners.chars()).map(length).collect());
    Ok(())
}

/// The letter for a winner in a row of cells.
pub fn initial(winner: Winner) -> &'static str {
    match winner {
        Winner::Unknown => "?",
        Winner::Draw => "D",
        winner => &winner.title()[..1],
    }
}

/// The winners' initials, without the last cell.
pub fn letters(cells: &[Winner]) -> String {
    cells[..cells.len() - 1].iter().copied().map(initial).collect()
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
