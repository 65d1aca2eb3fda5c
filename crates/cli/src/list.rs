//! `avoider list`.

use super::output::Output;
use avoider_boards::named::BOARDS;
use avoider_families::{BY_SYNTAX, FAMILIES};
use avoider_library::text::layout::table;
use avoider_library::{Result, Side};
use avoider_players::registry::strategies;
use serde_json::{Value, json};

pub fn strategy_help(side: Side) -> String {
    let names: Vec<&str> = strategies(side).into_iter().map(|(name, _)| name).collect();
    format!("The {side}'s strategy: {}", names.join(", "))
}

pub fn run(output: &mut Output) -> Result<()> {
    let families =
        FAMILIES.iter().map(|entry| (entry.name, entry.about)).chain(BY_SYNTAX).collect();
    let boards = BOARDS.iter().map(|entry| (entry.example, entry.about));
    let sections = [
        ("boards", "Boards", [("K7", "a complete graph")].into_iter().chain(boards).collect()),
        ("families", "Families (Avoider loses by owning ...)", families),
        ("avoiders", "Avoider's strategies", strategies(Side::Avoider)),
        ("enforcers", "Enforcer's strategies", strategies(Side::Enforcer)),
    ];
    let mut object = serde_json::Map::new();
    let mut text = Vec::new();
    for (key, title, entries) in sections {
        let values = entries.iter().map(|(name, about)| json!({ "name": name, "about": about }));
        object.insert(key.into(), Value::from_iter(values));
        let rows: Vec<_> =
            entries.iter().map(|&(name, about)| vec![name.into(), about.into()]).collect();
        text.push(format!("{title}\n{}", table(&rows, |_| false)));
    }
    output.show(&object, || text.join("\n\n"))
}
