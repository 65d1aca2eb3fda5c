//! Section 3 of the paper, and `reproduce`.

use crate::common::Folder;
use avoider::{Isolate, Limits, Play, Rules, Setup, Winner};
use avoider_basics::rng::Rng;
use avoider_graphs::graph::Graph;

const AVOIDERS: [&str; 7] =
    ["random", "forest", "planar", "short-cycles", "hub", "greedy", "spoiler"];

fn isolated(n: u32, bias: &str, avoider: &str, enforcer: &str) -> (f64, f64) {
    let report = Isolate::new(&format!("K{n}"), bias)
        .unwrap()
        .avoider(avoider)
        .enforcer(enforcer)
        .run()
        .unwrap();
    (report.isolated.unwrap() as f64, report.bound)
}

#[test]
fn isolate_meets_proposition_3_1_in_all_three_cases() {
    for (bias, avoider) in ["0.49n", "0.55n", "0.56n", "0.578n", "0.58n", "0.59n"]
        .into_iter()
        .flat_map(|b| [(b, "spoiler"), (b, "random")])
    {
        let (count, bound) = isolated(1240, bias, avoider, "isolate");
        assert!(count >= bound, "{bias} {avoider}");
    }
    assert_eq!(isolated(100, "59", "spoiler", "isolate").0, 15.0);
    assert_eq!(isolated(1000, "590", "spoiler", "isolate").0, 154.0);
    assert!(isolated(1000, "590", "spoiler", "isolate-adaptive").0 >= 210.0);
}

/// The vertices left untouched with best play, where each edge is a mask of its two ends.
fn brute_force(n: u32, free: &[u32], touched: u32, b: usize, picks: usize) -> u32 {
    let after = |at: usize| {
        let rest = [&free[..at], &free[at + 1..]].concat();
        if picks == 0 {
            brute_force(n, &rest, touched | free[at], b, b)
        } else {
            brute_force(n, &rest, touched, b, picks - 1)
        }
    };
    let values = (0..free.len()).map(after);
    if picks == 0 { values.min() } else { values.max() }.unwrap_or(n - touched.count_ones())
}

#[test]
fn the_exact_value_agrees_with_brute_force_and_bounds_the_strategies() {
    for (n, b) in [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3), (4, 5), (5, 2), (5, 3), (5, 4)] {
        let edges: Vec<u32> =
            Graph::complete(n).edges().iter().map(|[u, v]| 1 << u | 1 << v).collect();
        let exact =
            Isolate::new(&format!("K{n}"), &b.to_string()).unwrap().exact().unwrap().isolated;
        assert_eq!(exact, Some(brute_force(n, &edges, 0, b, 0).into()), "K{n} at {b}");
    }
    let exact = Folder::new().json("isolate K7 --bias 6 --exact");
    assert_eq!((&exact["exact"], &exact["isolated"]), (&true.into(), &2.into()));
}

#[test]
fn trap_forces_a_non_planar_graph_with_a_witness_that_verifies() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (n, rules) in [(200, Rules::Strict), (263, Rules::Strict), (231, Rules::Monotone)] {
        let setup = Setup::new(&format!("K{n}"), "non-planar")
            .unwrap()
            .bias("floor(0.59n)")
            .unwrap()
            .rules(rules);
        for avoider in AVOIDERS {
            Play::new(&setup)
                .avoider(avoider)
                .enforcer("trap")
                .seed(n)
                .record(&path)
                .run()
                .unwrap();
            let verified = avoider::verify(&path, &Limits::default()).unwrap();
            assert_eq!(
                (verified.winner, verified.evidence.as_str()),
                (Winner::Enforcer, "witness"),
                "{avoider} K{n}"
            );
        }
    }
}

#[test]
fn girth_keeps_short_cycles_away_and_the_report_shows_it() {
    let folder = Folder::new();
    for avoider in AVOIDERS {
        let euler = &folder.json(&format!(
            "play K200 non-planar --bias 0.4n --avoider {avoider} --enforcer girth:k=5"
        ))["euler"];
        assert!(euler["girth"].as_u64().is_none_or(|girth| girth > 5), "{avoider}: {euler}");
    }
    let monotone = folder.json("play K200 non-planar --bias 0.5n --rules monotone --avoider greedy --enforcer non-planarity:4,0.25");
    assert_eq!(
        (&monotone["enforcer"], &monotone["euler"]["edges"]),
        (&"non-planarity:k=4,split=0.25".into(), &monotone["rounds"])
    );
    assert!(monotone["avoider_edges"].as_u64() > monotone["rounds"].as_u64());
    folder.refuses("play K9 cycle --enforcer girth:k=2", 2, "from 3");
    folder.refuses("play K9 cycle --enforcer girth:split=1", 2, "no parameter");
}

#[test]
fn planar_avoiders_lose_planarity_only_when_every_free_edge_would() {
    let mut rng = Rng::new(1);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for _ in 0..60 {
        let n = 8 + rng.below(8) as u32;
        let avoider = rng.pick(&["planar", "short-cycles", "hub"]);
        let setup = Setup::new(&format!("K{n}"), "non-planar").unwrap();
        Play::new(&setup)
            .avoider(avoider)
            .enforcer("random")
            .seed(rng.word())
            .record(&path)
            .expand(true)
            .run()
            .unwrap();
        let mut free = Graph::complete(n).into_edges();
        let mut own = Vec::new();
        for line in
            std::fs::read_to_string(&path).unwrap().lines().filter(|line| line.contains("player"))
        {
            let edge: [u32; 2] = serde_json::from_value(
                serde_json::from_str::<serde_json::Value>(line).unwrap()["edges"][0].take(),
            )
            .unwrap();
            let keeps = |edge: &[u32; 2]| {
                avoider_families::left_right::is_planar(n, &[&own[..], &[*edge]].concat())
            };
            if line.contains("avoider") {
                assert_eq!(keeps(&edge), free.iter().any(keeps), "{avoider}");
                own.push(edge);
            }
            free.retain(|&other| other != edge);
        }
    }
}

#[test]
fn every_pair_of_strategies_plays_one_legal_game_on_both_storages() {
    let mut rng = Rng::new(2);
    for _ in 0..1500 {
        let n = rng.below(25);
        let board = if rng.below(4) == 0 { format!("K{n},4") } else { format!("K{n}") };
        let most = rng.pick(&[2, n + 1, 300]);
        let setup = Setup::new(&board, "non-planar")
            .unwrap()
            .bias(&format!("{}:{}", rng.pick(&[1, 1, 3]), 1 + rng.below(most)))
            .unwrap();
        let setup = setup
            .rules(rng.pick(&[Rules::Strict, Rules::Monotone]))
            .first(rng.pick(&[avoider::Side::Avoider, avoider::Side::Enforcer]));
        let names = [
            rng.pick(&AVOIDERS),
            rng.pick(&["isolate", "isolate-adaptive", "girth", "non-planarity", "trap", "starve"]),
        ];
        let [runs, matrix] = [avoider::Storage::Runs, avoider::Storage::Matrix].map(|storage| {
            Play::new(&setup)
                .avoider(names[0])
                .enforcer(names[1])
                .storage(storage)
                .run()
                .map(|report| report.edges)
        });
        assert!(runs.is_ok() && runs == matrix, "{names:?} {setup:?} {runs:?}");
    }
}

#[test]
fn reproduce_has_a_row_for_each_claim_and_tells_the_kinds_of_evidence_apart() {
    let folder = Folder::new();
    let evidence = |options: &str, names: &[&str]| {
        let rows = folder.json_lines(&format!("reproduce --quick {options}"));
        assert!(rows.len() == 25 && rows.iter().all(|row| row["contradicted"] == false));
        Vec::from_iter(names.iter().map(|name| {
            rows.iter().find(|row| row["name"] == *name).unwrap()["evidence"].to_string()
        }))
    };
    let names = ["Theorem 1.1", "Inequality (5)", "Proposition 3.1", "Sim"];
    assert_eq!(
        evidence("--html r.html", &names),
        [r#""played""#, r#""exact""#, r#""played""#, r#""exact""#]
    );
    assert_eq!(
        evidence("--n 100", &names[..3]),
        [r#""vacuous at this size""#, r#""exact""#, r#""failing at this size""#]
    );
    let linear = ["Question 4.1", "Corollary 1.3, linear", "Corollary 1.4, linear"];
    assert_eq!(evidence("--n 300", &linear), [r#""played""#; 3]);
    let page = folder.read("r.html");
    assert!(
        page.matches("<svg").count() == 3
            && page.contains("Kuratowski")
            && page.contains("&lt; 3")
            && !page.contains("http")
            && !page.contains("src=")
            && !page.contains("href=")
    );
}
