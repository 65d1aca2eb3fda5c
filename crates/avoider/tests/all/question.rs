//! Question 4.1: its strategies, and the star board that they are played on.

use crate::common::Folder;
use avoider::{Play, PlayReport, Rules, Setup, Side, Storage, Winner};
use avoider_basics::rng::Rng;

fn setup(n: u64, bias: &str) -> Setup {
    Setup::new(&format!("K{n}"), "two-cycles").unwrap().bias(bias).unwrap()
}

fn game(setup: &Setup, avoider: &str, enforcer: &str) -> PlayReport {
    Play::new(setup).avoider(avoider).enforcer(enforcer).run().unwrap()
}

#[test]
fn the_star_board_gives_the_same_games_as_the_others() {
    let mut rng = Rng::new(41);
    for round in 0..400 {
        let n = if round < 6 { 1000 + rng.below(1400) } else { 2 + rng.below(120) };
        let bias = format!("{}:{}", rng.pick(&[1, 1, 1, 2, 3]), n / 8 + 1 + rng.below(3 * n / 2));
        let rules = rng.pick(&[Rules::Strict, Rules::Monotone]);
        let setup = setup(n, &bias).rules(rules).first(rng.pick(&Side::BOTH));
        let avoider = ["balanced", "spoiler"][round % 2];
        let enforcer = ["squeeze", "isolate", "sweep"][round % 3];
        let storages = [Storage::Matrix, Storage::Stars, Storage::Runs];
        let games =
            Vec::from_iter(storages[..if n < 200 { 3 } else { 2 }].iter().map(|&storage| {
                let play = Play::new(&setup).avoider(avoider).enforcer(enforcer);
                let game = play.storage(storage).run().unwrap();
                (game.edges, game.enforcer_edges, game.most_inside)
            }));
        assert!(games.iter().all(|game| *game == games[0]), "{avoider} {enforcer} {setup:?}");
    }
}

#[test]
fn the_star_board_is_chosen_for_large_games_and_refused_where_it_cannot_serve() {
    let folder = Folder::new();
    let line = "play K6000 two-cycles --bias 1.2n --avoider balanced --enforcer squeeze";
    assert_eq!(folder.json(line)["storage"], "stars");
    folder.refuses("isolate K30000 --bias 0.59n --avoider random --memory 32M", 3, "needs about");
    assert!(
        folder.json("isolate K30000 --bias 0.59n --memory 32M")["isolated"].as_f64() > Some(4600.0)
    );
    for rest in
        ["--avoider forest --enforcer squeeze", "--avoider balanced --enforcer squeeze --record r"]
    {
        folder.refuses(
            &format!("play K50 cycle --bias n --storage stars {rest}"),
            2,
            "`stars` is for",
        );
    }
}

#[test]
fn balanced_keeps_to_one_cycle_where_the_older_avoiders_do_not() {
    let released =
        ["starve", "sweep", "random", "isolate", "isolate-adaptive", "girth", "non-planarity"];
    let low = setup(911, "0.8n");
    for enforcer in released.into_iter().chain(["cutting"]) {
        assert_eq!(game(&low, "balanced", enforcer).winner, Winner::Avoider, "{enforcer}");
    }
    assert_eq!(game(&low, "forest", "starve").winner, Winner::Enforcer);
    assert_eq!(game(&low, "hurried", "squeeze").winner, Winner::Enforcer);
    for n in [911, 1234] {
        assert_eq!(game(&setup(n, "1.15n"), "balanced", "squeeze").winner, Winner::Avoider);
        for (avoider, bias) in [("hurried", "0.9n"), ("forest", "1.1n"), ("balanced", "0.9n")] {
            for enforcer in ["squeeze", "smother"] {
                assert_eq!(game(&setup(n, bias), avoider, enforcer).winner, Winner::Enforcer);
            }
        }
    }
}

#[test]
fn balanced_never_has_more_than_b_edges_inside_at_the_conjectured_bias() {
    let holds = |n, bias, enforcer| {
        let game = game(&setup(n, bias), "balanced", enforcer);
        assert!(game.most_inside > Some(game.rulebook.bias[1]) || game.winner == Winner::Avoider);
        game.most_inside <= Some(game.rulebook.bias[1])
    };
    for n in [97, 350, 801] {
        for enforcer in ["squeeze", "smother", "cutting", "starve", "isolate-adaptive", "random"] {
            assert!(holds(n, "1.5n", enforcer), "{n} {enforcer}");
        }
        assert!(!holds(n, "0.9n", "smother"));
    }
}

#[test]
fn under_monotone_rules_squeeze_strikes_for_the_cycles_that_it_is_asked_for() {
    let setup = setup(300, "0.8n").rules(Rules::Monotone);
    for (enforcer, cycles) in [("squeeze:cycles=1", 1), ("squeeze", 2), ("smother:cycles=4", 4)] {
        assert_eq!(game(&setup, "balanced", enforcer).cycle_rank, Some(cycles), "{enforcer}");
    }
}
