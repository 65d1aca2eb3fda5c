//! The theorem for a linear bias: its games, its audit and its chart.

use crate::common::Folder;
use avoider::{Play, Result, Rules, Setup, Side, Strategy, Turn, Winner};
use avoider_arena::strategy::STRATEGIES;
use avoider_basics::rng::Rng;
use avoider_rules::linear::FACTOR;

fn setup(n: u64, bias: &str) -> Setup {
    Setup::new(&format!("K{n}"), "two-cycles").unwrap().bias(bias).unwrap()
}

#[test]
fn cubes_keeps_the_invariant_against_every_enforcer() {
    let mut rng = Rng::new(4);
    let enforcers = STRATEGIES.iter().filter(|entry| entry.sides.contains(&Side::Enforcer));
    let mut greatest = 1.0_f64;
    for enforcer in enforcers.flat_map(|entry| [entry.name; 6]) {
        let most = rng.pick(&[60, 700]);
        let setup = setup(2 + rng.below(most), rng.pick(&["linear", "linear", "17n"]))
            .rules(rng.pick(&[Rules::Strict, Rules::Monotone]))
            .first(rng.pick(&Side::BOTH));
        let game = Play::new(&setup).avoider("cubes").enforcer(enforcer).run().unwrap();
        let audit = game.audit.unwrap();
        assert!(audit.held && audit.greatest <= audit.bound, "{enforcer} {setup:?}");
        assert_eq!(game.winner, Winner::Avoider);
        greatest = greatest.max(audit.greatest);
    }
    assert!(greatest > 1.08, "{greatest}");
}

/// Takes the lowest free edge, and so grows one component.
struct Lowest;

impl Strategy for Lowest {
    fn name(&self) -> &str {
        "lowest"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let [u, v] = turn.nth_free(0).unwrap();
        turn.claim(u, v)
    }
}

#[test]
fn the_audit_fails_a_strategy_that_breaks_the_invariant() {
    let setup = setup(2000, "17n");
    let game = Play::new(&setup).strategy(Side::Avoider, &mut Lowest).enforcer("sweep").run();
    let audit = game.unwrap().audit.unwrap();
    // His second edge ends the matching while most of the board is free.
    assert_eq!((audit.held, audit.broken_in), (false, Some(3)));
    // The 58 edges before his last turn span 12 vertices.
    assert_eq!(audit.greatest, f64::from(2000 - 12 + 12 * 12) / 2000.0);
}

#[test]
fn only_a_game_that_the_theorem_speaks_of_is_audited() {
    let folder = Folder::new();
    let play = |rest: &str| folder.json(&format!("play K300 two-cycles --avoider cubes {rest}"));
    assert_eq!(play("--bias linear")["bias"][1], FACTOR * 300);
    assert_eq!(play("--bias linear")["audit"]["held"], true);
    for rest in ["--bias 11n-1", "--bias 2:30n", "--bias 17n --game maker-breaker"] {
        assert!(play(rest)["audit"].is_null(), "{rest}");
    }
}

#[test]
fn the_chart_of_a_record_shows_what_the_referee_found() {
    let folder = Folder::new();
    for (avoider, upshot) in [("cubes", "held in every round"), ("random", "broke in round")] {
        let game = "K3000 two-cycles --bias linear --rules monotone --enforcer sweep --record r";
        let said = folder.run(&format!("play {game} --avoider {avoider}")).out;
        let audit = &folder.json(&format!("play {game} --avoider {avoider}"))["audit"];
        let greatest = format!("{:.4}", audit["greatest"].as_f64().unwrap());
        let upshot =
            audit["broken_in"].as_u64().map_or(upshot.into(), |at| format!("{upshot} {at}"));
        for text in [said, folder.run("draw record r --chart audit").out] {
            assert!([&greatest, &upshot, "7/4"].iter().all(|part| text.contains(*part)), "{text}");
        }
    }
    folder.run("play K30 cycle --bias n --record r");
    folder.refuses("draw record r --chart audit", 2, "b ≥ 11n");
}
