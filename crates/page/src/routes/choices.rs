//! What the page's forms offer.

use avoider_arena::strategy::STRATEGIES;
use avoider_boards::named::{BOARDS, holds_sets};
use avoider_families::FAMILIES;
use avoider_library::{Game, Side};
use avoider_players::registry::strategies;
use serde_json::{Value, json};

/// The formats that pasted text can be said to have.
const FORMATS: [&str; 10] =
    ["text", "lines", "json", "csv", "tsv", "hgr", "dimacs", "graphml", "graph6", "multigraph"];

fn strategy((name, about): (&str, &str)) -> Value {
    let entry = STRATEGIES.iter().find(|entry| entry.name == name);
    let parameters = entry.into_iter().flat_map(|entry| entry.defaults());
    json!({
        "name": name,
        "about": about,
        "offers": entry.is_none_or(|entry| entry.plays_offers),
        "parameters": Value::from_iter(parameters.map(|(name, usual)| json!({ "name": name, "usual": usual }))),
    })
}

pub fn choices() -> Value {
    let families = FAMILIES
        .iter()
        .map(|entry| entry.example())
        .map(|family| json!({ "name": family.to_string(), "about": family.phrase() }));
    let boards = [("K7", "a complete graph")]
        .into_iter()
        .chain(BOARDS.iter().map(|entry| (entry.example, entry.about)))
        .map(|(name, about)| json!({ "name": name, "about": about, "sets": holds_sets(name) }));
    let games = Game::ALL.iter().map(|&game| {
        let sides = Side::BOTH.map(|side| game.name_of(side).title());
        json!({ "name": game, "thresholds": true, "offers": game.has_offers(), "sides": sides })
    });
    let [avoider, enforcer] =
        Side::BOTH.map(|side| Value::from_iter(strategies(side).into_iter().map(strategy)));
    json!({
        "boards": Value::from_iter(boards),
        "families": Value::from_iter(families),
        "formats": FORMATS,
        "games": Value::from_iter(games),
        "avoider": avoider,
        "enforcer": enforcer,
    })
}
