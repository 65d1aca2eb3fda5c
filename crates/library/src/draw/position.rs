//! One position as a picture.

use crate::{Figure, Limits, Result, Setup};
use avoider_basics::ensure;
use avoider_boards::moves;
use avoider_figure::{Layout, Scene, Sheet};
use avoider_players::history::History;
use avoider_rules::state::MAX_SOLVED;

/// The position after moves such as `"0-1 2-3"`, on a board of at most 256 elements.
pub fn position(setup: &Setup, moves: &str) -> Result<Figure> {
    let watch = Limits::default().start();
    ensure!(
        setup.board.size() <= MAX_SOLVED as u64,
        Limit,
        "moves are read on at most {MAX_SOLVED} elements; on a larger board, draw a record"
    );
    let board = setup.played(&watch)?;
    let rulebook = setup.rulebook(&mut Vec::new())?;
    let (steps, _) = moves::parse(moves, &board, rulebook)?;
    let steps = steps.into_iter().map(|step| step.element().map(u64::from));
    after(&History::set_up(&board, rulebook, steps, &watch)?)
}

/// The position that a history has come to.
pub fn after(history: &History) -> Result<Figure> {
    let History { edge_board, rulebook, ending, edges, .. } = history;
    let to_move = || {
        let offer = Vec::from_iter(
            history.offer.iter().map(|&e| edge_board.board.element(e as u32).to_string()),
        );
        let offer = if offer.is_empty() {
            String::new()
        } else {
            format!(", with {} on offer", offer.join(" "))
        };
        format!("{} to move{offer}", rulebook.title(history.mover()))
    };
    let scene = Scene {
        caption: ending.as_ref().map_or_else(to_move, |ending| ending.winner.verdict()),
        owned: [&edges[0], &edges[1]],
        completed: ending.as_ref().map_or(&[], |ending| &ending.completed),
        ..Scene::default()
    };
    let sheet = Sheet {
        title: &edge_board.board.heading(*rulebook),
        edge_board: *edge_board,
        game: rulebook.game,
        layout: &Layout::of_board(edge_board.board)?,
    };
    Ok(sheet.figure(&[scene]))
}
