//! The six kinds of game and their lengths, as a user meets them.

use crate::common::{Folder, games};
use avoider::{Game, Limits, Play, Refute, Setup, Side, Solve, Winner};
use avoider_basics::rng::Rng;
use serde_json::{Value, json};

#[test]
fn known_winners_and_lengths_are_found_and_proved() {
    let folder = Folder::new();
    for (game, winner, length) in [
        ("row:3x3,3", "enforcer", json!(5)),
        ("row:3x3,3 --game maker-breaker", "maker", json!(4)),
        ("row:3x3,3 --game client-waiter", "client", json!(7)),
        ("row:3x3,3 --game waiter-client", "client", Value::Null),
        ("row:3x3,3 --game maker-maker", "draw", Value::Null),
        ("row:3x3,3 --game avoider-avoider", "draw", Value::Null),
        ("K5 triangle --game maker-maker", "first", json!(4)),
        ("K5 triangle --game maker-breaker", "maker", json!(4)),
        ("K5 triangle", "enforcer", json!(5)),
        ("K4 triangle --game maker-maker", "draw", Value::Null),
        ("K6 perfect-matching --game maker-breaker", "maker", json!(4)),
        ("K5 connected --game waiter-client", "waiter", json!(4)),
        ("K5 triangle --game maker-breaker --rounds 3", "breaker", Value::Null),
    ] {
        let report = folder.json(&format!("solve {game} --fastest --proof p"));
        assert_eq!((&report["winner"], &report["length"]), (&json!(winner), &length), "{game}");
        let verified = folder.json("verify p");
        assert_eq!((&verified["winner"], &verified["length"]), (&json!(winner), &length), "{game}");
        let Some(length) = length.as_u64() else { continue };
        let own_turns = report["line"].as_array().unwrap().iter().filter(|turn| {
            ["avoider", "maker", "first", "client"].contains(&turn["player"].as_str().unwrap())
        });
        assert_eq!(own_turns.count() as u64, length, "{game}");
        let proof = folder.read("p");
        for wrong in [length - 1, length + 1] {
            folder.write(
                "q",
                proof.replacen(&format!("\"length\":{length}"), &format!("\"length\":{wrong}"), 1),
            );
            folder.refuses("verify q", 1, "line ");
        }
    }
    assert!(folder.json("solve K5 triangle").get("length").is_none());
}

#[test]
fn published_winners_are_found() {
    let folder = Folder::new();
    for (game, winner) in [
        ("row:7x4,4 --game maker-breaker", "breaker"),
        ("row:8x4,4 --game maker-breaker", "maker"),
        ("row:5x5,4 --game maker-breaker", "maker"),
        ("row:5x5,4 --game maker-maker", "draw"),
        ("row:6x5,4 --game maker-maker", "first"),
        ("cube:3,3 --game maker-maker", "first"),
        ("row:16x16,3 --game maker-maker", "first"),
        ("progressions:4,3 --game maker-breaker", "breaker"),
        ("progressions:5,3 --game maker-breaker", "maker"),
        ("progressions:12,4 --game maker-breaker", "breaker"),
        ("progressions:13,4 --game maker-breaker", "maker"),
        ("C31 neighbourhood --game maker-breaker", "breaker"),
        ("P8 neighbourhood --game maker-breaker", "breaker"),
        ("P9 neighbourhood --game maker-breaker", "maker"),
        ("P8 dominating-set --game maker-breaker --first breaker", "maker"),
        ("P9 dominating-set --game maker-breaker --first breaker", "breaker"),
        ("grid:10x14 neighbourhood --game maker-breaker", "breaker"),
        ("hex:3", "enforcer"),
        ("hex:4", "avoider"),
        ("hex:4 --rules monotone", "enforcer"),
    ] {
        let report = folder.json(&format!("solve {game} --proof p --time 100"));
        assert_eq!(
            (&report["winner"], &report["complete"]),
            (&json!(winner), &json!(true)),
            "{game}"
        );
        assert_eq!(folder.json("verify p")["winner"], winner, "{game}");
    }
    let moves = folder.json("solve hex:5 --game maker-breaker --from /")["moves"].clone();
    let winning = moves.as_array().unwrap().iter().filter(|rated| rated["winner"] == "maker");
    assert_eq!(
        Vec::from_iter(winning.map(|rated| rated["element"].as_str().unwrap())).join(" "),
        "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5"
    );
}

#[test]
fn thresholds_cover_every_kind_any_boards_and_several_p() {
    let folder = Folder::new();
    let upper = |line: &str| {
        Value::from_iter(folder.json_lines(line).iter().map(|row| row["upper"].clone()))
    };
    assert_eq!(upper("thresholds K4..K5 connected --game waiter-client"), json!([1, 1]));
    assert_eq!(upper("thresholds K4..K5 connected --game client-waiter"), json!([1, 2]));
    let rows = folder
        .json_lines("thresholds K2,2..K3,3 cycle --game maker-breaker --bias 1..2:1 --fastest");
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| json!([row["board"], row["p"]]))),
        json!([["K2,2", 1], ["K2,2", 2], ["K3,3", 1], ["K3,3", 2]])
    );
    let solved = folder.json("solve K3,3 cycle --game maker-breaker --bias 2:1 --fastest");
    assert!(solved["length"].is_u64() && rows[3]["lengths"][0] == solved["length"]);
    assert_eq!(
        folder.json("thresholds K5 triangle --game maker-maker")["winners"].as_str().unwrap()[..2],
        *"FS"
    );
    for options in ["--rules monotone", "--first waiter", "--first client"] {
        folder.refuses(
            &format!("solve K4 cycle --game waiter-client {options}"),
            2,
            "Waiter offers",
        );
    }
    let played =
        folder.json("sweep play row:3x3,3 --game maker-maker --avoider perfect --enforcer perfect");
    assert_eq!((&played["draws"]["mean"], &played["wins"]["mean"]), (&json!(1.0), &json!(0.0)));
    folder.refuses("solve K4 cycle --rounds -1", 2, "whole number");
}

fn random_setup(rng: &mut Rng) -> Setup {
    let rulebook = games::any_rulebook(rng);
    let setup = if rng.below(3) == 0 {
        Setup::new(rng.pick(&["K4", "K2,3", "g6::C_`a"]), games::family(rng))
    } else {
        let sets = games::sets(rng, 8);
        Setup::from_sets(Some((0..sets.elements()).collect()), sets.sets().map(<[u32]>::to_vec))
    };
    let setup = setup
        .unwrap()
        .game(rulebook.game)
        .rules(rulebook.rules)
        .bias(&format!("{}:{}", rulebook.bias[0], rulebook.bias[1]))
        .unwrap();
    let setup = if rulebook.game.has_offers() { setup } else { setup.first(rulebook.first) };
    rulebook.rounds.into_iter().fold(setup, Setup::rounds)
}

#[test]
fn every_kind_is_played_recorded_and_drawn_and_perfect_play_is_never_refuted() {
    let mut rng = Rng::new(1);
    let folder = Folder::new();
    let record = folder.path().join("record");
    for seed in 0..600 {
        let setup = random_setup(&mut rng);
        let solved = Solve::new(&setup).threads(1).fastest().run().unwrap();
        let players = [(); 2].map(|()| rng.pick(&["random", "potential", "perfect"]));
        let played = Play::new(&setup)
            .avoider(players[0])
            .enforcer(players[1])
            .seed(seed)
            .threads(1)
            .record(&record)
            .run()
            .unwrap();
        assert_eq!(
            avoider::verify(&record, &Limits::default()).map(|verified| verified.winner),
            Ok(played.winner),
            "{setup:?}"
        );
        let story = avoider::draw::Story::read(&record, &Limits::default()).unwrap();
        story.positions(&[story.rounds()]).unwrap();
        assert!(players != ["perfect"; 2] || played.winner == solved.winner, "{setup:?}");
        assert_eq!(
            played.completed_in.is_some(),
            played.winner != played.rulebook.game.winner(None)
        );
        // The same game, ended in that round and in the one before.
        if let Some(round) = played.completed_in.filter(|_| {
            players == ["random"; 2]
                && played.winner == played.rulebook.game.winner(Some(Side::Avoider))
        }) {
            let within = |rounds| {
                Play::new(&setup.clone().rounds(rounds))
                    .avoider("random")
                    .enforcer("random")
                    .seed(seed)
                    .run()
                    .unwrap()
                    .winner
            };
            assert!(
                within(round) == played.winner
                    && (round == 0 || within(round - 1) != played.winner),
                "{setup:?}"
            );
        }
        let side = rng.pick(&Side::BOTH);
        assert_eq!(
            Refute::new(&setup, side, "perfect").run().map(|report| report.winner),
            Ok(solved.winner),
            "{setup:?}"
        );
    }
}

#[test]
fn each_new_criterion_is_proved_by_its_strategy() {
    let mut rng = Rng::new(2);
    for (game, sides) in [
        (Game::MakerMaker, &Side::BOTH[..]),
        (Game::WaiterClient, &[Side::Avoider]),
        (Game::ClientWaiter, &[Side::Enforcer]),
    ] {
        let mut counts = [0; 2];
        for _ in 0..500 {
            let sets = Vec::from_iter(
                (0..1 + rng.below(9))
                    .map(|_| Vec::from_iter((0..3 + rng.below(4)).map(|_| rng.below(8)))),
            );
            let setup = Setup::from_sets(Some((0..8).collect()), sets)
                .unwrap()
                .game(game)
                .bias(rng.pick(&["1:1", "1:1", "1:2", "2:1", "2:2"]))
                .unwrap();
            let decided = avoider::criteria(&setup, &Limits::default()).unwrap().winner;
            let loses = |&side: &Side| {
                Refute::new(&setup, side, "potential").run().unwrap().winner
                    == game.name_of(side.other())
            };
            let is_beaten = sides.iter().any(loses);
            assert!(
                decided == Winner::Unknown
                    || !is_beaten && decided == Solve::new(&setup).run().unwrap().winner,
                "{setup:?}"
            );
            counts[0] += usize::from(decided != Winner::Unknown);
            counts[1] += usize::from(is_beaten);
        }
        // The control: where the criterion fails, so may the strategy.
        assert!(counts[0] > 30 && counts[1] > 10, "{game} {counts:?}");
    }
}

#[test]
fn a_record_of_offers_keeps_its_rules() {
    let folder = Folder::new();
    folder.json("play boxes:2,2,2 --game waiter-client --rounds 2 --avoider perfect --enforcer perfect --record r");
    let lines = Vec::from_iter(
        folder.read("r").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    assert_eq!(
        (lines.len(), &lines[0]["version"], &lines[1]["elements"]),
        (6, &json!(3), &json!([0, 1]))
    );
    for (line, key, value, cause) in [
        (2, "elements", json!([5]), "not on offer"),
        (2, "elements", json!([0, 1]), "too many"),
        (1, "elements", json!([0]), "too few"),
        (3, "elements", json!([1, 5]), "already owned"),
        (0, "round_limit", json!(1), "rounds have run out"),
        (0, "round_limit", json!(3), "cut short"),
        (0, "version", json!(1), "`round_limit` is not known"),
        (0, "first", json!("avoider"), "Waiter starts"),
    ] {
        let mut damaged = lines.clone();
        damaged[line][key] = value;
        folder.write("d", String::from_iter(damaged.iter().map(|line| format!("{line}\n"))));
        folder.refuses("verify d", 1, cause);
    }
    folder.refuses("play K5 cycle --game waiter-client --client forest", 2, "no offers");
    folder.refuses(
        "solve K4 cycle --game waiter-client --from '0-1 0-2 2-3'",
        2,
        "may not choose 2-3",
    );
    assert!(
        folder
            .run("draw position K4 cycle --game client-waiter --from '0-1 0-2'")
            .out
            .contains("0-1 0-2 on offer")
    );
}

#[test]
fn stored_files_of_version_3_still_verify() {
    let folder = Folder::new();
    for (name, winner) in [
        ("proof-v3-residuals", "maker"),
        ("proof-v3-positions", "waiter"),
        ("proof-v3-script", "first"),
        ("record-v3", "client"),
    ] {
        let path = format!("{}/tests/samples/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(folder.json(&format!("verify '{path}'"))["winner"], winner, "{name}");
    }
}

#[test]
fn the_longest_lines_of_play_need_no_large_stack() {
    let folder = Folder::new();
    let proof = folder.path().join("proof");
    let pairs =
        |size: u32| Setup::from_sets(None, (0..size / 2).map(|x| vec![2 * x, 2 * x + 1])).unwrap();
    let path = Setup::new("P255", "neighbourhood").unwrap().game(Game::MakerBreaker);
    let work = move || {
        for (setup, winner) in
            [(path, Winner::Maker), (pairs(256), Winner::Avoider), (pairs(64), Winner::Avoider)]
        {
            let solved = Solve::new(&setup).proof(&proof).run().unwrap();
            assert!(solved.complete && solved.winner == winner);
            assert_eq!(avoider::verify(&proof, &Limits::default()).unwrap().winner, winner);
        }
        let star =
            Setup::new("K1,200", "connected").unwrap().game(Game::MakerBreaker).bias("200:1");
        assert_eq!(Solve::new(&star.unwrap()).run().unwrap().winner, Winner::Maker);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_pairing_or_a_bound_serves_for_the_whole_game() {
    let folder = Folder::new();
    let grid = "solve grid:8x8 neighbourhood --game maker-breaker --time 60";
    let moves = folder.json(&format!("{grid} --from /"))["moves"].clone();
    let winners = Vec::from_iter(moves.as_array().unwrap().iter().map(|rated| &rated["winner"]));
    assert_eq!(winners, [&json!("breaker"); 64]);
    let offers = folder.json("solve row:16x16,9 --game waiter-client --bias 5:20 --time 100");
    assert_eq!((&offers["winner"], &offers["complete"]), (&json!("client"), &json!(true)));
}

#[test]
fn perfect_players_take_as_long_as_the_game_is() {
    let mut rng = Rng::new(9);
    let mut lengths = std::collections::BTreeSet::new();
    for _ in 0..600 {
        let (system, rulebook) = (games::sets(&mut rng, 10), games::any_rulebook(&mut rng));
        let board = Some(Vec::from_iter(0..system.elements()));
        let Ok(setup) = Setup::from_sets(board, system.sets().map(<[u32]>::to_vec)) else {
            continue;
        };
        let [p, q] = rulebook.bias;
        let setup = setup.game(rulebook.game).bias(&format!("{p}:{q}")).unwrap();
        let solved = Solve::new(&setup).fastest().threads(1).run().unwrap();
        let played =
            Play::new(&setup).avoider("perfect").enforcer("perfect").threads(1).run().unwrap();
        assert_eq!(played.winner, solved.winner);
        // A set of the second player's comes after a round, so the limit has to allow one more.
        let is_seconds = rulebook.game.is_ended_by(Side::Q)
            && played.winner == rulebook.game.winner(Some(Side::Q));
        let length = played.completed_in.map(|round| round + u64::from(is_seconds));
        assert_eq!(length, solved.length, "{system:?} {rulebook:?}");
        lengths.insert(length);
    }
    assert!(lengths.len() > 4, "{lengths:?}");
}

#[test]
fn perfect_as_breaker_blocks_the_last_path_when_he_can() {
    let folder = Folder::new();
    let paths = Setup::named("hex:4").unwrap();
    let paths = Vec::from_iter(paths.board.sets().unwrap().sets());
    let mut chances = 0;
    for seed in 0..40 {
        folder.json(&format!("play hex:4 --game maker-breaker --maker random --breaker perfect --seed {seed} --record r"));
        let (mut taken, mut live) = (Vec::new(), paths.clone());
        for turn in
            folder.read("r").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
        {
            let Some(e) =
                turn["elements"][0].as_u64().map(|e| e as u32).filter(|_| !live.is_empty())
            else {
                continue;
            };
            if taken.len() % 2 == 1 {
                let could = (0..16)
                    .any(|e| !taken.contains(&e) && live.iter().all(|path| path.contains(&e)));
                live.retain(|path| !path.contains(&e));
                assert!(!could || live.is_empty(), "seed {seed}");
                chances += u32::from(could);
            }
            taken.push(e);
        }
    }
    assert!(chances > 30, "{chances}");
}
