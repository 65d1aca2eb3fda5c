//! The families on vertices, and the names of small graphs.

use crate::common::Folder;
use avoider_basics::rng::Rng;
use avoider_basics::room::Room;
use avoider_families::Family;
use avoider_graphs::graph::Graph;
use serde_json::json;
use std::collections::BTreeSet;

/// Whether these vertices include a set of the family, by its definition.
fn holds(family: &str, graph: &Graph, own: &[u32]) -> bool {
    let all = || 0..graph.n();
    let distance = |from: u32, to: u32| {
        let mut ball = vec![from];
        all().position(|_| {
            let has_it = ball.contains(&to);
            ball =
                all().filter(|&v| ball.iter().any(|&u| u == v || graph.adjacent(u, v))).collect();
            has_it
        })
    };
    let some = |test: &dyn Fn(u32) -> bool| own.iter().any(|&v| test(v));
    match family {
        "edge" => some(&|u| some(&|v| graph.adjacent(u, v))),
        "open-neighbourhood" => all().any(|v| graph.neighbors(v).iter().all(|u| own.contains(u))),
        "dominating-set" => all().all(|v| some(&|u| u == v || graph.adjacent(u, v))),
        "total-dominating-set" => all().all(|v| some(&|u| graph.adjacent(u, v))),
        "resolving-set" => {
            all().all(|u| (0..u).all(|v| some(&|w| distance(w, u) != distance(w, v))))
        }
        _ => some(&|u| {
            some(&|v| {
                some(&|w| {
                    u != w && graph.adjacent(u, v) && graph.adjacent(v, w) && !graph.adjacent(u, w)
                })
            })
        }),
    }
}

#[test]
fn each_family_has_the_sets_of_its_definition() {
    let mut rng = Rng::new(1);
    for name in [
        "edge",
        "open-neighbourhood",
        "dominating-set",
        "total-dominating-set",
        "resolving-set",
        "induced:Bg",
    ] {
        let Ok(Family::OnVertices(family)) = name.parse() else { panic!("{name}") };
        let mut answers = BTreeSet::new();
        for _ in 0..60 {
            let complete = Graph::complete(1 + rng.below(6) as u32);
            let graph = complete
                .subgraph(complete.edges().iter().copied().filter(|_| rng.below(2) == 0).collect());
            let sets = family.sets(&graph, &mut Room::default()).unwrap();
            for bits in 0..1u32 << graph.n() {
                let own = Vec::from_iter((0..graph.n()).filter(|v| bits >> v & 1 == 1));
                let is_listed = sets.sets().any(|set| set.iter().all(|v| own.contains(v)));
                assert_eq!(
                    is_listed,
                    holds(name, &graph, &own),
                    "{name} {:?} {own:?}",
                    graph.edges()
                );
                answers.insert(is_listed);
            }
        }
        assert_eq!(answers.len(), 2, "{name}");
    }
}

#[test]
fn vertex_games_are_solved_and_proved() {
    let folder = Folder::new();
    for (game, winner, length) in [
        ("petersen resolving-set", "maker", 3),
        ("K4 total-dominating-set", "maker", 2),
        ("petersen induced:Bg", "maker", 3),
        ("P3 edge", "maker", 2),
        ("P3 open-neighbourhood", "maker", 1),
    ] {
        let report = folder.json(&format!("solve {game} --game maker-breaker --fastest --proof p"));
        assert_eq!(
            [&report["winner"], &report["length"]],
            [&json!(winner), &json!(length)],
            "{game}"
        );
        assert_eq!(folder.json("verify p")["length"], length);
    }
}

#[test]
fn a_domination_game_names_its_players_and_has_a_length_for_either() {
    let folder = Folder::new();
    for (game, winner, length) in [("P6", "Dominator", 3), ("P5", "Staller", 3)] {
        for family in ["dominating-set", "neighbourhood"] {
            let said = folder
                .run(&format!(
                    "solve {game} {family} --game maker-breaker --first staller --fastest"
                ))
                .out;
            assert!(
                said.contains(&format!("Winner: {winner}"))
                    && said.contains(&format!("Length: {length} rounds")),
                "{said}"
            );
        }
    }
    let game = "neighbourhood --game maker-breaker --first dominator --fastest";
    let report = folder.json(&format!("solve g6:Fh?N_ {game}"));
    assert_eq!([&report["length"], &report["best_move"]], [&json!(2), &json!(6)]);
    assert_eq!(report["line"].as_array().unwrap().len(), 3);
    assert_eq!(folder.json(&format!("sweep solve P7 {game}"))["length"], 3);
    folder.refuses(&format!("sweep solve P7 dominating-set {game}"), 2, "not the same side");
    folder.refuses("solve K4 cycle --first dominator", 2, "only the domination games");
}

#[test]
fn small_graphs_have_their_usual_names() {
    for (name, degrees, triangles) in [
        ("diamond", &[2, 2, 3, 3][..], 2),
        ("paw", &[1, 2, 2, 3], 1),
        ("claw", &[1, 1, 1, 3], 0),
        ("bull", &[1, 1, 2, 3, 3], 1),
        ("butterfly", &[2, 2, 2, 2, 4], 2),
        ("house", &[2, 2, 2, 3, 3], 1),
    ] {
        let Ok(Family::Subgraph(pattern)) = name.parse() else { panic!("{name}") };
        let graph = pattern.graph();
        let mut found = Vec::from_iter((0..graph.n()).map(|v| graph.neighbors(v).len()));
        found.sort_unstable();
        let above = |&[u, v]: &[u32; 2]| {
            (v + 1..graph.n()).filter(|&w| graph.adjacent(u, w) && graph.adjacent(v, w)).count()
        };
        assert_eq!(
            (&found[..], graph.edges().iter().map(above).sum()),
            (degrees, triangles),
            "{name}"
        );
    }
}
