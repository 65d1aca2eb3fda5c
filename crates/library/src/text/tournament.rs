//! A tournament table in words: a line for each pair of strategies, and a column for each board.

use super::layout::table;
use crate::sweep::ratio::shown;
use crate::sweep::summary::varying;
use crate::{Basis, Tournament, TournamentCell};
use avoider_basics::names::counted;
use std::collections::HashMap;

/// Stands before a value that is only a lower bound.
pub const AT_LEAST: &str = ">=";
/// Stands where a sweep has no row at all.
const ABSENT: &str = "-";

fn entry(cell: &TournamentCell) -> String {
    if cell.evidence == Basis::Unknown {
        return "?".into();
    }
    let mark = |is_due: bool, mark: &'static str| if is_due { mark } else { "" };
    let seeds = format!(" ({} of {})", cell.lost_there, cell.lost_there + cell.won_there);
    [
        mark(cell.lost_at_largest_tried, AT_LEAST),
        &cell.largest_lost.map_or("none".into(), shown),
        mark(cell.won_below, "*"),
        mark(cell.is_open(), "?"),
        if cell.won_there > 0 { &seeds } else { "" },
    ]
    .concat()
}

/// The table's texts, before they are aligned.
pub struct Sheet {
    pub heading: String,
    /// The first row names the columns.
    pub rows: Vec<Vec<String>>,
    /// So many columns hold settings, and the others are boards.
    pub settings: usize,
    pub remarks: Vec<String>,
}

impl Tournament {
    /// The settings that tell its cells apart.
    pub(crate) fn varying(&self) -> Vec<&'static str> {
        varying(self.cells.iter().map(|cell| &cell.settings))
    }

    /// What it shows, with the settings that are not `named` elsewhere.
    #[doc(hidden)]
    pub fn heading(&self, named: &[&str]) -> String {
        self.cells.first().map(|cell| cell.settings.heading(named)).unwrap_or_default()
    }

    /// Says which games it rests on, and that they prove nothing.
    pub(crate) fn basis(&self) -> Vec<String> {
        let games = counted(self.cells.iter().map(|cell| cell.games).sum(), "game");
        let ranges = || self.cells.iter().map(|cell| [cell.least_tried, cell.largest_tried]);
        let range = ranges().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let [least, most] = range.map(shown);
        let is_shared = ranges().all(|own| own == range);
        let caveat = if is_shared { "" } else { ", though not the same in every cell" };
        let mut lines = Vec::from_iter(
            self.conditions
                .first()
                .map(|_| format!("Only the rows with {}.", self.conditions.join(" and "))),
        );
        lines.push(format!("{games}, with C from {least} to {most}{caveat}."));
        lines.push("Played between these strategies, so no proof.".into());
        lines
    }

    /// The meaning of each mark that the table has.
    fn key(&self) -> Vec<String> {
        type Has = fn(&TournamentCell) -> bool;
        let marks: [(Has, &str); 5] = [
            (
                |cell| cell.largest_lost.is_none() && cell.evidence != Basis::Unknown,
                "none: Avoider lost at no C of these games.",
            ),
            (
                |cell| cell.lost_at_largest_tried,
                ">=: he lost at the largest C of these games, so the true value may be higher.",
            ),
            (|cell| cell.won_below, "*: he won every game at some smaller C."),
            (TournamentCell::is_open, "?: unknown or missing rows could raise it."),
            (|cell| cell.won_there > 0, "(j of k): he lost only j of the k games at that C."),
        ];
        let used = marks.into_iter().filter(|(has, _)| self.cells.iter().any(has));
        used.map(|(_, meaning)| meaning.into()).collect()
    }

    #[doc(hidden)]
    pub fn sheet(&self) -> Sheet {
        let named = [self.varying(), vec!["avoider", "enforcer", "board"]].concat();
        let is_in_line = |key: &str| key != "board" && named.contains(&key);
        let keys = self.cells.iter().take(1).flat_map(|cell| cell.settings.named());
        let head =
            Vec::from_iter(keys.map(|(key, _)| key.to_owned()).filter(|key| is_in_line(key)));
        let settings = head.len();
        let mut rows = vec![head];
        let mut lines = HashMap::new();
        let mut columns = HashMap::new();
        // The columns of a grid with gaps may be met in any order.
        let mut cells = Vec::from_iter(&self.cells);
        cells.sort_by_key(|cell| cell.settings.n);
        let board = |cell: &TournamentCell| {
            (cell.settings.values(|key| key == "board").concat(), cell.settings.n)
        };
        for cell in cells {
            columns.entry(board(cell)).or_insert_with_key(|(name, _)| {
                rows[0].push(name.clone());
                rows[0].len() - 1
            });
        }
        let width = rows[0].len();
        for cell in &self.cells {
            let line = *lines.entry(cell.settings.values(is_in_line)).or_insert_with_key(|names| {
                let mut row = names.clone();
                row.resize(width, ABSENT.into());
                rows.push(row);
                rows.len() - 1
            });
            rows[line][columns[&board(cell)]] = entry(cell);
        }
        let has_holes = self.cells.len() < lines.len() * columns.len();
        let holes = Vec::from_iter(has_holes.then(|| format!("{ABSENT}: there is no row.")));
        Sheet {
            heading: format!("The largest C at which Avoider lost. {}", self.heading(&named)),
            rows,
            settings,
            remarks: [self.key(), holes, self.basis()].concat(),
        }
    }
}

impl std::fmt::Display for Tournament {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Sheet { heading, rows, settings, remarks } = self.sheet();
        let table = table(&rows, |column| column >= settings);
        f.write_str(&[vec![heading, table], remarks].concat().join("\n"))
    }
}
