//! `avoider list`.

use super::output::{Output, table};
use crate::{Result, Side};
use avoider_core::family::FAMILIES;
use avoider_lab::registry::strategies;
use serde_json::{Value, json};

const SUBGRAPH: (&str, &str) = ("subgraph:GRAPH6", "any fixed graph, as in subgraph:Cr");

pub fn strategy_help(side: Side) -> String {
    let names: Vec<&str> = strategies(side).into_iter().map(|(name, _)| name).collect();
    format!("The {side}'s strategy: {}", names.join(", "))
}

pub fn run(output: &mut Output) -> Result<()> {
    let families =
        FAMILIES.iter().map(|entry| (entry.name, entry.about)).chain([SUBGRAPH]).collect();
    let sections = [
        ("families", "Families (Avoider loses by owning ...)", families),
        ("avoiders", "Avoider's strategies", strategies(Side::Avoider)),
        ("enforcers", "Enforcer's strategies", strategies(Side::Enforcer)),
    ];
    let (mut object, mut text) = (serde_json::Map::new(), Vec::new());
    for (key, title, entries) in sections {
        let values = entries.iter().map(|(name, about)| json!({ "name": name, "about": about }));
        object.insert(key.into(), Value::from_iter(values));
        let rows: Vec<_> =
            entries.iter().map(|&(name, about)| vec![name.into(), about.into()]).collect();
        text.push(format!("{title}\n{}", table(&rows, |_| false)));
    }
    output.show(&object, || text.join("\n\n"))
}
