//! Rules that rest on a theorem about one family. `docs/proofs.md` has the arguments.

use super::dense;
use crate::board::Shape;
use crate::components::Components;
use crate::family::Property;
use crate::game::{Game, Position, Turn};
use crate::graph::Graph;
use crate::mask::{Mask, Set, members};
use crate::refusal::{Checked, require};
use crate::rules::{Kind, Rules, Side};

fn components(board: &Graph, edges: Set) -> u32 {
    let ends = members(edges).map(|e| board.edges()[usize::from(e)]);
    Components::new(board.n(), ends).sizes().len() as u32
}

/// The board, if this is Lehman's game and the picks are free.
fn connectivity_board<'a>(game: &Game<'a>, position: Position, picks: Set) -> Checked<&'a Graph> {
    require(picks.is_within(position.free), "a pick is not free")?;
    match (game.sets.family(), game.rulebook.kind, game.rulebook.rules) {
        (Some((board, Property::Connected)), Kind::MakerBreaker, Rules::Strict) => Ok(board),
        _ => Err("the rule is for Maker-Breaker connectivity under strict rules".into()),
    }
}

/// Checks that Maker wins, with `tree` as one of his two trees and all other free edges for the second.
pub fn trees(game: &Game, position: Position, tree: Set) -> Checked {
    let board = connectivity_board(game, position, tree)?;
    let Position { own, free, turn: Turn { mover, quota, .. } } = position;
    require(game.q == 1, "two trees answer only one pick at a time")?;
    let mended = if mover == Side::P { quota } else { 0 };
    require(
        components(board, own | tree) == 1 && components(board, own | free & !tree) <= 1 + mended,
        "the trees do not span the board",
    )?;
    require(components(board, own) - 1 <= game.picks_left(position, Side::P), "the rounds run out")
}

/// Checks that Breaker wins by taking from `cut` for as long as he can.
pub fn cut(game: &Game, position: Position, cut: Set) -> Checked {
    let board = connectivity_board(game, position, cut)?;
    let parts = components(board, position.own | position.free & !cut);
    let makers_share = game.schedule(Position { free: cut, ..position }, Side::P).size();
    require(makers_share + 1 < parts, "Maker gets enough of the cut")
}

/// Checks that no graph outside the family has so many edges.
pub fn more_than_any_safe(game: &Game, edges: u32) -> Checked {
    let (board, property) = game.sets.family().ok_or("the rule is for families of graphs")?;
    let most = most_edges(board, property).ok_or("no extremal bound is known for this game")?;
    require(u64::from(edges) > most, "Avoider may stay within the bound")
}

/// The same, by a search where no formula gives the bound.
pub fn extremal(game: &mut Game, edges: u32) -> Checked {
    let Shape::Graph(board, family) = game.shape else { return more_than_any_safe(game, edges) };
    if let Some(most) = most_edges(board, &family.property) {
        return require(u64::from(edges) > most, "Avoider may stay within the bound");
    } else if edges < game.sets.known_to_lose {
        dense::all_lose(game, board, edges)?;
        game.sets.known_to_lose = edges;
    }
    Ok(())
}

/// Checks that every graph in the family has more edges than this.
pub fn fewer_than_any_losing(game: &Game, edges: u32) -> Checked {
    let edges = edges as usize;
    let is_too_few = match game.sets.family().filter(|(board, _)| board.is_simple()) {
        Some((_, Property::NonPlanar)) => edges < 9,
        Some((_, Property::NonOuterplanar)) => edges < 6,
        Some((_, &Property::Minor(t))) => 2 * edges < t.saturating_mul(t.saturating_sub(1)),
        Some((_, &Property::NonColorable(k))) => 2 * edges < k.saturating_mul(k.saturating_add(1)),
        _ => return Err("no least size is known for this game".into()),
    };
    require(is_too_few, "Avoider may get enough edges")
}

fn most_edges(board: &Graph, property: &Property) -> Option<u64> {
    let n = u64::from(board.n());
    let (order, slope, less) = match *property {
        _ if !board.is_simple() => return None,
        Property::NonPlanar => (3, 3, 6),
        Property::NonOuterplanar | Property::Minor(4) => (2, 2, 3),
        Property::Minor(5) => (3, 3, 6),
        Property::Minor(6) => (4, 4, 10),
        Property::Minor(7) => (5, 5, 15),
        // Each vertex in turn joins a smallest colour class, and all earlier vertices outside it.
        Property::NonColorable(colors @ 1..) => {
            return Some((0..n).map(|earlier| earlier - earlier / colors as u64).sum());
        }
        _ => return None,
    };
    (n >= order).then(|| slope * n - less)
}
