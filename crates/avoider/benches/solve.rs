//! Times the exact search against its plain mode, without each technique, and on two threads.
//!
//! `cargo bench --bench solve -- [plain] [techniques] [threads]` runs those parts; by default, all.

use avoider::{Game, Limits, Rules, Setup, Side, Solve, Technique, Winner};
use std::time::Duration;

/// A search that is slower than this is cut off, and its ratio shown as a lower bound.
const PATIENCE: Duration = Duration::from_secs(20);

/// Board, family, bias, any of `monotone`, `second` and `maker`, and the winner.
const SUITE: [&str; 8] = [
    "K7 triangle 1:4 monotone enforcer",
    "K7 K4 1:1 monotone avoider",
    "K7 connected 1:2 monotone second avoider",
    "K7 hamiltonian 1:1 maker breaker",
    "K8 triangle 1:6 avoider",
    "K8 triangle 1:7 avoider",
    "K8 cycle 1:4 enforcer",
    "K8 triangle 1:12 monotone avoider",
];
const HARDER: [&str; 5] = [
    "K9 two-cycles 1:4 avoider",
    "K8 K4 1:1 avoider",
    "K9 triangle 1:8 monotone avoider",
    "K8 two-cycles 1:2 monotone enforcer",
    "K8 hamiltonian 1:1 maker maker",
];
/// The largest board in Stojaković and Trkulja's study of this game.
const LONG: [&str; 2] = ["K9 hamiltonian 1:1 maker maker", "K9 hamiltonian 1:1 maker second maker"];

/// The least seconds of a few runs, and whether the search finished.
fn time(game: &str, patience: Duration, configure: impl Fn(Solve) -> Solve) -> (f64, bool) {
    let words: Vec<&str> = game.split(' ').collect();
    let (winner, flags) = words[3..].split_last().unwrap();
    let mut setup = Setup::new(words[0], words[1]).unwrap().bias(words[2]).unwrap();
    for flag in flags {
        setup = match *flag {
            "monotone" => setup.rules(Rules::Monotone),
            "second" => setup.first(Side::Enforcer),
            _ => setup.game(Game::MakerBreaker),
        };
    }
    let mut times = Vec::new();
    while times.len() < 5 && times.iter().sum::<f64>() < 1.0 {
        let report =
            configure(Solve::new(&setup).threads(1).limits(Limits::default().time(patience)))
                .run()
                .unwrap();
        if report.winner == Winner::Unknown {
            return (report.seconds, false);
        }
        assert_eq!(report.winner.as_str(), *winner, "{game}");
        times.push(report.seconds);
    }
    (times.into_iter().fold(f64::MAX, f64::min), true)
}

fn name(game: &str) -> &str {
    game.rsplit_once(' ').unwrap().0
}

fn ratio((slow, finished): (f64, bool), fast: f64) -> String {
    format!("{}{:.1}", if finished { "" } else { ">" }, slow / fast)
}

fn main() {
    let parts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    if wanted("plain") {
        let mut logarithms = 0.0;
        for game in SUITE {
            let fast = time(game, PATIENCE, |solve| solve).0;
            let plain = time(game, PATIENCE, |solve| solve.plain());
            println!(
                "{:36} {:7.2} ms, plain {:5.2} s: {} times",
                name(game),
                1e3 * fast,
                plain.0,
                ratio(plain, fast)
            );
            logarithms += (plain.0 / fast).ln();
        }
        println!("geometric mean: {:.0} times\n", (logarithms / SUITE.len() as f64).exp());
    }
    if wanted("techniques") {
        // The later ones are for games given as sets.
        let techniques = || Technique::ALL.iter().take_while(|&&t| t != Technique::Residuals);
        println!(
            "times slower without: {}",
            Vec::from_iter(techniques().map(|t| t.as_str())).join(", ")
        );
        for game in HARDER {
            let fast = time(game, PATIENCE, |solve| solve).0;
            let slower = techniques()
                .map(|&t| ratio(time(game, PATIENCE / 4, |solve| solve.without(t)), fast));
            println!(
                "{:36} {:5.0} ms: {}",
                name(game),
                1e3 * fast,
                Vec::from_iter(slower).join(", ")
            );
        }
    }
    if wanted("threads") {
        for game in LONG {
            let [one, two] =
                [1, 2].map(|threads| time(game, 30 * PATIENCE, |solve| solve.threads(threads)).0);
            println!(
                "{:36} {one:.1} s on one thread, {two:.1} s on two: {:.2} times",
                name(game),
                one / two
            );
        }
    }
}
