//! Scores, several sets and handicaps.

use crate::common::Folder;
use avoider::{Game, Limits, Rules, Setup, Side, Solve};
use avoider_basics::rng::Rng;
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

/// The score by the definition: the game goes on to its end, and the sets are counted.
fn minimax(
    sets: &[Vec<u8>],
    rulebook: Rulebook,
    state: State,
    known: &mut HashMap<State, u64>,
) -> u64 {
    if state.free.is_empty() || state.rounds.is_over() {
        return sets.iter().filter(|set| set.iter().all(|&e| state.owned[0].has(e))).count() as u64;
    } else if let Some(&score) = known.get(&state) {
        return score;
    }
    let scores =
        state.moves().map(|step| minimax(sets, rulebook, state.after(step, rulebook), known));
    let gains = rulebook.game.name_of(state.mover()) == rulebook.winner(Some(Side::P));
    let score = if gains { scores.max() } else { scores.min() }.unwrap();
    known.insert(state, score);
    score
}

/// Random sets, half of the time with a second copy beside them, for twins and equal components.
fn some_sets(rng: &mut Rng) -> (u8, Vec<Vec<u8>>) {
    let is_doubled = rng.below(2) == 0;
    let size = if is_doubled { 2 + rng.below(3) } else { 3 + rng.below(6) };
    let set = |rng: &mut Rng| {
        Vec::from_iter(BTreeSet::from_iter((0..1 + rng.below(4)).map(|_| rng.below(size) as u8)))
    };
    let mut sets = BTreeSet::from_iter((0..1 + rng.below(8)).map(|_| set(rng)));
    if is_doubled {
        sets.extend(
            sets.clone().iter().map(|set| Vec::from_iter(set.iter().map(|e| e + size as u8))),
        );
    }
    ((size << u8::from(is_doubled)) as u8 + rng.below(2) as u8, Vec::from_iter(sets))
}

fn setup(size: u8, sets: &[Vec<u8>], rulebook: Rulebook) -> Setup {
    let [p, q] = rulebook.bias;
    let setup = Setup::from_sets(Some(Vec::from_iter(0..size)), sets.iter().cloned())
        .unwrap()
        .game(rulebook.game);
    let setup = setup.bias(&format!("{p}:{q}")).unwrap();
    let setup = rulebook.rounds.into_iter().fold(setup, Setup::rounds);
    if rulebook.game.has_offers() {
        setup
    } else {
        setup.rules(rulebook.rules).first(rulebook.first)
    }
}

fn some_rulebook(rng: &mut Rng, games: &[Game]) -> Rulebook {
    let mut rulebook =
        Rulebook::new(rng.pick(games), [rng.pick(&[1, 1, 1, 2, 3]), rng.pick(&[1, 1, 2, 3])]);
    if !rulebook.game.has_offers() {
        rulebook.first = rng.pick(&Side::BOTH);
        rulebook.rules = rng.pick(&[Rules::Strict, Rules::Monotone]);
    }
    rulebook.rounds = (rng.below(6) == 0).then(|| 1 + rng.below(3));
    rulebook
}

const COUNTED: [Game; 4] =
    [Game::MakerBreaker, Game::AvoiderEnforcer, Game::WaiterClient, Game::ClientWaiter];

#[test]
fn scores_agree_with_minimax_and_are_proved() {
    let (mut rng, folder) = (Rng::new(1), Folder::new());
    let proof = folder.path().join("proof");
    let mut seen = [0; 4];
    for _ in 0..3000 {
        let ((size, sets), rulebook) = (some_sets(&mut rng), some_rulebook(&mut rng, &COUNTED));
        let score =
            minimax(&sets, rulebook, State::start(size.into(), rulebook), &mut HashMap::new());
        let setup = setup(size, &sets, rulebook);
        let report = Solve::new(&setup).score().threads(1).proof(&proof).run().unwrap();
        assert_eq!(report.score.unwrap().exact(), Some(score), "{sets:?} on {size}, {rulebook:?}");
        assert_eq!(avoider::verify(&proof, &Limits::default()).unwrap().score, Some(score));
        let own = report.line.iter().filter(|turn| turn.player == rulebook.game.name_of(Side::P));
        let own = Vec::from_iter(
            own.flat_map(|turn| &turn.elements).map(|e| e.to_string().parse::<u8>().unwrap()),
        );
        let owned = sets.iter().filter(|set| set.iter().all(|e| own.contains(e))).count();
        assert_eq!(owned as u64, score, "the line of {sets:?} on {size}, {rulebook:?}");
        let needed = 2 + rng.below(3);
        let several = setup.sets(needed as u32).unwrap();
        let winner = Solve::new(&several).threads(1).winner_only().run().unwrap().winner;
        assert_eq!(winner, rulebook.winner((score >= needed).then_some(Side::P)));
        seen[score.min(3) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn handicaps_agree_with_plain_search_and_are_proved() {
    let (mut rng, folder) = (Rng::new(2), Folder::new());
    let proof = folder.path().join("proof");
    let games = [Game::MakerBreaker, Game::AvoiderEnforcer, Game::MakerMaker, Game::AvoiderAvoider];
    let mut solved = 0;
    for _ in 0..1500 {
        let ((size, sets), rulebook) = (some_sets(&mut rng), some_rulebook(&mut rng, &games));
        let (mut state, mut text) = (State::start(size.into(), rulebook), String::new());
        for turn in 0..2 + rng.below(3) {
            let passes = turn == 1 || rng.below(3) == 0;
            let picks = if passes { 0 } else { state.turn_sizes(rulebook)[0] };
            let mut taken = avoider_rules::state::Elements::EMPTY;
            while taken.count() < picks {
                taken = taken.with(rng.pick(&Vec::from_iter(state.free.members())));
            }
            text.extend(taken.members().map(|e| format!("{e} ")).chain(["/ ".into()]));
            state = if passes {
                state.after(Move::EndTurn, rulebook)
            } else {
                state.after_turn(taken, rulebook)
            };
        }
        let setup = setup(size, &sets, rulebook);
        let Ok(plain) = Solve::new(&setup).from(&text).plain().threads(1).run() else { continue };
        let report = Solve::new(&setup).from(&text).threads(1).proof(&proof).run().unwrap();
        let verified = avoider::verify(&proof, &Limits::default()).unwrap();
        assert_eq!(
            [report.winner, verified.winner],
            [plain.winner; 2],
            "{sets:?} {rulebook:?} {text}"
        );
        assert_eq!(json!(report.moves), json!(plain.moves));
        solved += 1;
    }
    assert!(solved > 500, "{solved}");
}

#[test]
fn a_handicap_changes_the_winner_and_is_reported() {
    let folder = Folder::new();
    let game = "solve row:3x3,3 --game maker-maker";
    assert_eq!(folder.json(&format!("{game} --from 'b2 /'"))["winner"], "draw");
    let given = folder.run(&format!("{game} --from 'b2 / /'")).out;
    assert!(
        given.contains("(passes)")
            && given.contains("passes 1 time")
            && given.contains("Winner: First"),
        "{given}"
    );
    assert_eq!(folder.run("draw position row:3x3,3 --from 'b2 / / a1' --out p.svg").status, 0);
    folder.refuses("solve K4 cycle --game waiter-client --from '/ 0-1'", 2, "nobody passes");
}

#[test]
fn published_scores_are_found() {
    let folder = Folder::new();
    let scores = |line: &str| {
        Vec::from_iter(folder.json_lines(line).iter().map(|row| row["score"].as_u64().unwrap()))
    };
    let options = "--game maker-breaker --score";
    assert_eq!(
        scores(&format!("solve C3..C24 star {options} --first breaker")),
        Vec::from_iter((3..=24).map(|n| (n + 1) / 5))
    );
    assert_eq!(
        scores(&format!("solve P3..P24 star {options} --first breaker")),
        Vec::from_iter((3..=24).map(|n| (n + 3) / 5))
    );
    assert_eq!(
        scores(&format!("solve P3..P24 edge {options}")),
        Vec::from_iter((3..=24).map(|n| (n + 2) / 5))
    );
    for (game, score) in COUNTED.into_iter().zip([1, 1, 0, 1]) {
        assert_eq!(scores(&format!("solve row:3x3,3 --score --game {game}")), [score], "{game}");
    }
    assert_eq!(scores("solve K5 triangle --score"), [1]);
    assert_eq!(folder.json("isolate C24 --exact")["isolated"], 5);
    // A search that takes such a turn pick by pick never ends.
    assert_eq!(folder.json("isolate K11 --bias 30 --exact")["isolated"], 7);
    assert_eq!(folder.json("isolate K11 --bias 20 --exact")["isolated"], 6);
}

#[test]
fn a_proof_of_a_score_shows_no_other() {
    let folder = Folder::new();
    for game in ["K6 triangle", "K6 triangle --game maker-breaker", "C14 star --game maker-breaker"]
    {
        let score =
            folder.json(&format!("solve {game} --score --proof p"))["score"].as_u64().unwrap();
        let proof = folder.read("p");
        let stating = |score: u64| format!("\"score\":{score}");
        let needing = |sets: u64| format!("\"sets_needed\":{sets}");
        let second = proof
            .rfind("{\"")
            .and(proof.rfind("avoider-proof"))
            .and_then(|at| proof[..at].rfind('\n'))
            .unwrap();
        for forged in [
            proof.replace(&stating(score), &stating(score + 1)),
            proof.replace(&stating(score), &stating(score - 1)),
            proof
                .replace(&stating(score), &stating(score + 1))
                .replace(&needing(score + 1), &needing(score + 2))
                .replace(&needing(score), &needing(score + 1)),
            proof
                .replace(&stating(score), &stating(score - 1))
                .replace(&needing(score), &needing(score - 1))
                .replace(&needing(score + 1), &needing(score)),
            proof[..=second].into(),
        ] {
            assert_ne!(forged, proof);
            folder.write("q", forged);
            assert_eq!(folder.run("verify q").status, 1, "{game}");
        }
    }
}

#[test]
fn what_cannot_be_counted_is_refused_and_a_limit_gives_bounds() {
    let folder = Folder::new();
    for command in ["solve", "play", "sweep solve", "sweep play"] {
        for option in ["--score", "--sets 2"] {
            folder.refuses(
                &format!("{command} K4 triangle {option} --game maker-maker"),
                2,
                "Maker-Maker",
            );
            folder.refuses(
                &format!("{command} K4 triangle {option} --game avoider-avoider"),
                2,
                "Avoider-Avoider",
            );
        }
    }
    folder.refuses("solve K4 triangle --sets 0", 2, "from 1");
    let run = folder.run("solve K12 triangle --score --time 0.2 --json");
    let bounds = serde_json::from_str::<Value>(&run.out).unwrap()["score"].clone();
    assert!(run.status == 3 && bounds[0].as_u64() < bounds[1].as_u64(), "{bounds}");
}

#[test]
fn several_sets_work_in_play_thresholds_and_sweeps() {
    let folder = Folder::new();
    let played =
        folder.json("play K6 triangle --sets 2 --avoider perfect --enforcer perfect --record r");
    assert_eq!(played["winner"], folder.json("solve K6 triangle --sets 2")["winner"]);
    assert_eq!(folder.json("verify r")["winner"], played["winner"]);
    assert_eq!(folder.json("play K6 triangle --score --bias 14:1")["score"], 16);
    let winners = |sets| {
        folder.json(&format!("thresholds K6 triangle --game maker-breaker --sets {sets}"))["winners"].clone()
    };
    assert!(
        winners(1).as_str().unwrap().starts_with('M')
            && winners(20).as_str().unwrap().starts_with('B')
    );
    let line =
        "sweep solve P5..P13 edge --game maker-breaker --score --out rows.csv --plot scores.svg";
    folder.write("rows.csv", include_str!("../samples/sweep-v3.csv"));
    let groups = folder.json_lines(line);
    assert_eq!(
        Vec::from_iter(groups.iter().map(|group| group["score"]["mean"].as_f64().unwrap())),
        [1., 1., 1., 2., 2., 2., 2., 2., 3.]
    );
    assert!(
        folder.run(line).out.contains("9 from the file")
            && folder.read("scores.svg").contains(">score<")
    );
    folder.refuses(
        "sweep solve P5..P13 edge --game maker-breaker --sets 2 --out rows.csv",
        2,
        "another grid",
    );
}

#[test]
fn version_4_opens() {
    let folder = Folder::new();
    for (name, key, value) in [
        ("proof-v4-score", "score", json!(1)),
        ("proof-v4-handicap", "winner", json!("first")),
        ("proof-v4-contracted", "winner", json!("avoider")),
        ("record-v4", "winner", json!("breaker")),
    ] {
        let path = format!("{}/tests/samples/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(folder.json(&format!("verify '{path}'"))[key], value, "{name}");
    }
}

#[test]
fn long_turns_on_stars_agree_with_minimax() {
    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let (n, size) = (4 + rng.below(4), 8 + rng.below(4) as u8);
        let ends = Vec::from_iter((0..size).map(|_| [0; 2].map(|_| rng.below(n))));
        let star = |v| Vec::from_iter((0..size).filter(|&e| ends[usize::from(e)].contains(&v)));
        let sets =
            Vec::from_iter(BTreeSet::from_iter((0..n).map(star).filter(|star| !star.is_empty())));
        let rulebook = Rulebook {
            bias: [3 + rng.below(3), 1 + rng.below(2)],
            ..some_rulebook(&mut rng, &[Game::MakerBreaker])
        };
        let rulebook = Rulebook { rules: Rules::Strict, ..rulebook };
        let score =
            minimax(&sets, rulebook, State::start(size.into(), rulebook), &mut HashMap::new());
        let report = Solve::new(&setup(size, &sets, rulebook)).score().threads(1).run().unwrap();
        assert_eq!(report.score.unwrap().exact(), Some(score), "{sets:?} on {size}, {rulebook:?}");
    }
}

#[test]
fn passes_count_in_the_length() {
    let folder = Folder::new();
    let game = "solve P3 edge --game maker-breaker --fastest --from";
    assert_eq!(folder.json(&format!("{game} '/ / / / / /' --proof p"))["length"], 5);
    assert_eq!(folder.json("verify p")["length"], 5);
    folder.refuses(&format!("{game} '{}'", "/ ".repeat(65)), 2, "at most 64 passes");
    assert!(
        folder.run("explain K4 triangle --from '0-1 / /'").out.contains("After: 0-1 / (passes)")
    );
}
