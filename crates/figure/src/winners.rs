//! A grid of games, with each one's winner as a colour and a letter.

use crate::canvas::{Align, Figure, Ink, Mark, Pen, text_width};
use avoider_rules::{Game, Side, Winner};

const CELL: f64 = 22.0;

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The winner of all its games.
    Won(Winner),
    /// The same, with the number of rounds that he needs.
    Took(Winner, u64),
    /// Its games had different winners.
    Mixed,
}

/// The games on one board.
#[derive(Clone, Debug)]
pub struct WinnerRow {
    /// The text in front.
    pub name: String,
    /// The cells from the left; None is blank.
    pub cells: Vec<Option<Outcome>>,
    /// The text behind.
    pub remark: String,
}

/// Winners by board and bias.
#[derive(Clone, Debug)]
pub struct WinnerGrid {
    /// The line above it.
    pub title: String,
    /// What the letters stand for.
    pub game: Game,
    /// The biases.
    pub columns: Vec<String>,
    /// The boards.
    pub rows: Vec<WinnerRow>,
}

impl WinnerGrid {
    /// The most rows, and the most columns.
    pub const MOST: usize = 400;

    /// The filling, the letter, its ink, and the words in the key.
    fn look(&self, outcome: Outcome) -> (Ink, &'static str, Ink, String) {
        match outcome {
            Outcome::Mixed => (Ink::Glow, "/", Ink::Text, "depends on the seed".into()),
            Outcome::Won(Winner::Unknown) => (Ink::Faint, "?", Ink::Text, "unknown".into()),
            Outcome::Won(Winner::Draw) => (Ink::Paper, "=", Ink::Text, "a draw".into()),
            Outcome::Won(winner) | Outcome::Took(winner, _) => {
                let is_red = winner == self.game.name_of(Side::Q);
                let (fill, ink) =
                    if is_red { (Ink::Red, Ink::Paper) } else { (Ink::Wash, Ink::Blue) };
                (fill, &winner.title()[..1], ink, format!("{} wins", winner.title()))
            }
        }
    }

    /// Lays the grid out, with its key below.
    pub fn figure(&self) -> Figure {
        let widest = |texts: &mut dyn Iterator<Item = &String>, height| {
            texts.map(|text| text_width(text, height)).fold(0.0, f64::max)
        };
        let left = 22.0 + widest(&mut self.rows.iter().map(|row| &row.name), 13.0).max(40.0);
        let head = widest(&mut self.columns.iter(), 11.0);
        let (top, align) =
            if head < CELL { (62.0, Align::Middle) } else { (50.0 + head, Align::Upward) };
        let [right, bottom] =
            [left + CELL * self.columns.len() as f64, top + CELL * self.rows.len() as f64];
        let mut figure = Figure::new(&self.title, [right + 12.0, bottom + 46.0]);
        let heads = (42.0 + top) / 2.0;
        figure.text([left - 10.0, heads], "bias", 11.0, Align::End, Ink::Muted);
        for (column, name) in self.columns.iter().enumerate() {
            figure.text(
                [left + CELL * (column as f64 + 0.5), heads],
                name,
                11.0,
                align,
                Ink::Muted,
            );
        }
        let cell = |figure: &mut Figure, [x, y]: [f64; 2], outcome| {
            let (fill, letter, ink, _) = self.look(outcome);
            figure.marks.push(Mark::Box([x + 1.0, y - CELL / 2.0 + 1.0], [CELL - 2.0; 2], fill));
            if outcome == Outcome::Won(Winner::Draw) {
                let [left, right, top] = [x + 1.5, x + CELL - 1.5, y - CELL / 2.0 + 1.5];
                let bottom = top + CELL - 3.0;
                let corners =
                    [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
                figure.line(corners, Pen::solid(Ink::Muted, 1.0));
            }
            let text = if let Outcome::Took(_, rounds) = outcome {
                rounds.to_string()
            } else {
                letter.into()
            };
            figure.text([x + CELL / 2.0, y], text, 12.0, Align::Middle, ink);
        };
        let mut seen = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let y = top + CELL * (index as f64 + 0.5);
            figure.text([left - 10.0, y], &row.name, 13.0, Align::End, Ink::Text);
            figure.text([right + 10.0, y], &row.remark, 13.0, Align::Start, Ink::Text);
            for (column, &outcome) in row.cells.iter().enumerate() {
                let Some(outcome) = outcome else { continue };
                cell(&mut figure, [left + CELL * column as f64, y], outcome);
                let outcome = if let Outcome::Took(winner, _) = outcome {
                    Outcome::Won(winner)
                } else {
                    outcome
                };
                seen.extend((!seen.contains(&outcome)).then_some(outcome));
            }
        }
        seen.into_iter().fold(left, |x, outcome| {
            let words = self.look(outcome).3;
            cell(&mut figure, [x, bottom + 25.0], outcome);
            figure.text([x + CELL + 5.0, bottom + 25.0], &words, 13.0, Align::Start, Ink::Text);
            x + CELL + 22.0 + text_width(&words, 13.0)
        });
        figure
    }
}
