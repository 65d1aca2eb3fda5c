//! Criteria, the potential strategy and `refute`, against the solver and each other.

use crate::common::{Folder, games};
use avoider::{Finding, Game, Limits, Play, Refute, Rules, Setup, Side, Solve, Winner};
use avoider_basics::rng::Rng;
use serde_json::json;

fn random_setup(rng: &mut Rng, most: u64) -> Setup {
    let sets = games::sets(rng, most);
    let rulebook = games::rulebook(rng);
    // Few, large sets let the criteria decide often.
    let kept = sets.sets().filter(|set| set.len() > 2).take(1 + rng.index(6)).map(<[u32]>::to_vec);
    let setup = Setup::from_sets(Some((0..sets.elements()).collect()), kept)
        .unwrap()
        .fraction(&sets.fraction.to_string())
        .unwrap();
    let bias = if rng.below(3) == 0 { [1, 1] } else { rulebook.bias };
    setup
        .bias(&format!("{}:{}", bias[0], bias[1]))
        .unwrap()
        .game(rulebook.game)
        .rules(rulebook.rules)
        .first(rulebook.first)
}

#[test]
fn where_a_criterion_decides_the_solver_agrees_and_potential_cannot_be_beaten() {
    let mut rng = Rng::new(1);
    let mut decided = [0; 4];
    for _ in 0..6000 {
        let setup = random_setup(&mut rng, 10);
        let report = avoider::criteria(&setup, &Limits::default()).unwrap();
        if report.winner == Winner::Unknown || report.sets == "0" {
            continue;
        }
        (0..4).for_each(|at| {
            decided[at] += usize::from(report.criteria[at].finding == Finding::Decides)
        });
        let side = if report.winner == Winner::Avoider { Side::Avoider } else { Side::Enforcer };
        assert_eq!(Solve::new(&setup).threads(1).run().unwrap().winner, report.winner, "{setup:?}");
        assert_eq!(
            Refute::new(&setup, side, "potential").run().unwrap().refuted,
            Some(false),
            "{setup:?}"
        );
    }
    assert!(decided.iter().all(|&count| count > 30), "{decided:?}");
}

#[test]
fn refute_finds_the_games_value_against_perfect_and_never_less_against_others() {
    let mut rng = Rng::new(2);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut refuted = 0;
    for _ in 0..500 {
        let setup = random_setup(&mut rng, 8);
        let side = rng.pick(&[Side::Avoider, Side::Enforcer]);
        let solved = Solve::new(&setup).threads(1).run().unwrap();
        assert_eq!(
            Refute::new(&setup, side, "perfect").run().unwrap().winner,
            solved.winner,
            "{setup:?}"
        );
        let report = Refute::new(&setup, side, "potential").record(&path).run().unwrap();
        if report.refuted == Some(true) {
            assert_eq!(
                avoider::verify(&path, &Limits::default()).unwrap().winner,
                report.winner,
                "{setup:?}"
            );
            refuted += 1;
        } else {
            assert_eq!(solved.winner, report.winner, "{setup:?}");
        }
    }
    assert!(refuted > 100);
}

#[test]
fn every_game_is_played_and_verified_on_every_kind_of_board() {
    let mut rng = Rng::new(3);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for _ in 0..600 {
        let rulebook = games::rulebook(&mut rng);
        let family = games::family(&mut rng);
        let setup = match rng.pick(&["K5", "K3,4", "sets"]) {
            "sets" => random_setup(&mut rng, 11),
            board => Setup::new(board, family)
                .unwrap()
                .game(rulebook.game)
                .rules(rulebook.rules)
                .bias(&rulebook.bias[1].to_string())
                .unwrap(),
        };
        let names = [
            rng.pick(&["random", "potential", "perfect"]),
            rng.pick(&["random", "potential", "sweep", "perfect"]),
        ];
        let report = Play::new(&setup)
            .avoider(names[0])
            .enforcer(names[1])
            .threads(1)
            .record(&path)
            .run()
            .unwrap();
        assert_eq!(
            avoider::verify(&path, &Limits::default()).map(|verified| verified.winner),
            Ok(report.winner),
            "{setup:?}"
        );
        assert!(
            names != ["perfect"; 2] || Solve::new(&setup).run().unwrap().winner == report.winner,
            "{setup:?}"
        );
    }
}

#[test]
fn known_counterexamples_fall_outside_the_hypotheses() {
    let quarter = Setup::from_sets(None, [["a", "b"]]).unwrap().fraction("1/4").unwrap();
    let monotone = Setup::from_sets(Some(vec![0, 1, 2, 3]), [vec![0, 3], vec![1]])
        .unwrap()
        .rules(Rules::Monotone);
    for (setup, cause) in [(quarter, "above 1/2"), (monotone, "strict")] {
        let report = avoider::criteria(&setup, &Limits::default()).unwrap();
        assert!(
            report.criteria[0].finding == Finding::DoesNotApply
                && report.criteria[0].reason.contains(cause)
        );
        assert_eq!(
            (report.winner, Solve::new(&setup).run().unwrap().winner),
            (Winner::Unknown, Winner::Enforcer)
        );
    }
}

#[test]
fn a_tie_is_never_a_win() {
    // Sets of sizes 1 to k sum to 1 − 2^−k, and one more of size k makes that exactly 1.
    for k in [3, 60, 400] {
        let sets = |count: u32| (1..=count).map(move |at| at..at + at.min(k));
        let findings = [k, k + 1].map(|count| {
            let setup = Setup::from_sets(Some((0..1000).collect()), sets(count)).unwrap();
            let beck = avoider::criteria(
                &setup.clone().game(Game::MakerBreaker).first(Side::Enforcer),
                &Limits::default(),
            )
            .unwrap();
            [avoider::criteria(&setup, &Limits::default()).unwrap().winner, beck.winner]
        });
        assert_eq!(findings, [[Winner::Avoider, Winner::Breaker], [Winner::Unknown; 2]]);
    }
    // Nine sets of four at (2:2) give 9·3^(−2), through a base that is irrational.
    let setup = Setup::from_sets(None, (0..9).map(|at| at..at + 4)).unwrap().bias("2:2").unwrap();
    assert_eq!(
        avoider::criteria(
            &setup.game(Game::MakerBreaker).first(Side::Enforcer),
            &Limits::default()
        )
        .unwrap()
        .winner,
        Winner::Unknown
    );
}

#[test]
fn copies_are_counted_and_listed_alike() {
    let folder = Folder::new();
    folder.write("k7.g6", "F~~~w");
    for (family, copies) in [
        ("triangle", "35"),
        ("C4", "105"),
        ("P4", "420"),
        ("K2,3", "210"),
        ("subgraph:DK?", "105"),
        ("K8", "0"),
        ("hamiltonian", "360"),
        ("connected", "16807"),
    ] {
        assert_eq!(
            ["K7", "k7.g6"]
                .map(|board| folder.json(&format!("criteria {board} {family}"))["sets"].clone()),
            [copies; 2],
            "{family}"
        );
    }
    let large = folder.json("criteria K1000000 K80");
    assert_eq!(
        (&large["winner"], &folder.json("criteria K1000000 K20")["winner"]),
        (&json!("avoider"), &json!("unknown"))
    );
}

#[test]
fn the_examples_have_their_known_winners_and_symmetries() {
    let folder = Folder::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/manual/examples");
    for (first, winners) in [
        ("avoider", ["avoider", "enforcer", "avoider"]),
        ("enforcer", ["avoider", "avoider", "enforcer"]),
    ] {
        let solved = ["1:1", "1:2", "2:2"].map(|bias| {
            folder.json(&format!("solve '{examples}/two-pairs.txt' --bias {bias} --first {first}"))
        });
        assert_eq!(solved.map(|report| report["winner"].clone()), winners);
    }
    for (file, options, winner, symmetries) in [
        ("sim.txt", "--game avoider-avoider", "second", 720),
        ("tic-tac-toe.txt", "--game maker-breaker", "maker", 8),
        ("hex-4x4.txt", "", "avoider", 2),
        ("hex-4x4.txt", "--game maker-breaker", "maker", 2),
        ("petersen.edges", "hamiltonian", "avoider", 120),
    ] {
        let report = folder.json(&format!("solve '{examples}/{file}' {options} --proof p"));
        assert_eq!(
            (&report["winner"], &report["symmetries"]),
            (&json!(winner), &json!(symmetries)),
            "{file}"
        );
        assert_eq!(folder.json("verify p")["winner"], winner);
    }
    folder.write("pairs.txt", String::from_iter((0..20).map(|pair| format!("a{pair} b{pair}\n"))));
    assert_eq!(
        folder.json("thresholds pairs.txt --rules strict")["winners"].as_str().unwrap()[..2],
        *"AE"
    );
}
