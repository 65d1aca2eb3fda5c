//! A position, as the Play view draws it.

use avoider_figure::{Layout, Tile, label};
use avoider_library::{Result, Side};
use avoider_players::history::History;
use avoider_rules::Aim;
use serde_json::{Value, json};

const MOST_SETS_SHOWN: usize = 60;

/// The side whose completing elements matter to the person.
pub fn watched(history: &History, side: Side) -> Side {
    if history.is_at_risk(side) { side } else { side.other() }
}

/// The board as the person who plays this side sees it.
pub fn drawing(history: &History, side: Side) -> Result<Value> {
    let edge_board = history.edge_board;
    let board = edge_board.board;
    let at_risk = watched(history, side);
    let completed = history.ending.as_ref().map_or(&[][..], |ending| &ending.completed);
    let is_blocked = history.ending.as_ref().is_some_and(|ending| ending.owner.is_none());
    let latest = history
        .turns
        .iter()
        .enumerate()
        .rfind(|(at, turn)| history.rulebook.mover(*at) != side && !turn.is_empty());
    let completing = history.completing(at_risk)?;
    let goes_on = history.ending.is_none();
    let pickable = Vec::from_iter(history.free().filter(|_| goes_on));
    let element = |(e, owner): (u64, &Option<Side>)| {
        json!({
            "name": board.element(e as u32).to_string(),
            "ends": edge_board.is_graph().then(|| edge_board.edge(e)),
            "owner": owner,
            "offered": goes_on && history.offer.contains(&e),
            "pickable": pickable.binary_search(&e).is_ok(),
            "completing": completing.contains(&e),
            "completed": completed.contains(&edge_board.edge(e)),
            "latest": latest.is_some_and(|(_, turn)| turn.contains(&e)),
        })
    };
    let layout = Layout::of_board(board)?;
    let places = layout
        .places
        .iter()
        .map(|(&number, [x, y])| json!({ "x": x, "y": y, "label": label(board, number) }));
    let title = history.rulebook.title(at_risk);
    let unsafe_word =
        if history.rulebook.game.aim() == Aim::Complete { "winning" } else { "unsafe" };
    let tile = match layout.tile {
        Tile::Box => "box",
        Tile::Disc => "disc",
        Tile::Hexagon => "hexagon",
    };
    Ok(json!({
        "size": layout.size,
        "reach": layout.reach,
        "graph": edge_board.is_graph(),
        "tile": tile,
        "links": layout.links,
        "shores": layout.shores[0],
        "other_shores": layout.shores[1],
        "places": Value::from_iter(places),
        "elements": Value::from_iter((0..).zip(&history.owners).map(element)),
        "sets": board.sets().map(|sets| Vec::from_iter(sets.sets().take(MOST_SETS_SHOWN))),
        "completed": if is_blocked { "the picks that block every set" } else { "the completed set" },
        "set_count": board.sets().map(|sets| sets.sets().len()),
        "completing": format!("{unsafe_word} for {}", if at_risk == side { "you" } else { title }),
    }))
}
