//! How well the strategies of Question 4.1 play.
//!
//! `cargo bench --bench question -- [perfect] [margins] [invariant]` runs those parts; by default, all.

mod common;

use avoider::{Limits, Play, PlayReport, Rules, Setup, Winner};
use std::time::Duration;

/// The Enforcers that do not aim at this question.
const OTHERS: [&str; 9] = [
    "starve",
    "sweep",
    "random",
    "isolate",
    "isolate-adaptive",
    "girth",
    "non-planarity",
    "trap",
    "cutting",
];

fn game(n: u32, bias: &str, rules: Rules, avoider: &str, enforcer: &str) -> PlayReport {
    let setup =
        Setup::new(&format!("K{n}"), "two-cycles").unwrap().bias(bias).unwrap().rules(rules);
    let limits = Limits::default().time(Duration::from_secs(60));
    Play::new(&setup).avoider(avoider).enforcer(enforcer).threads(1).limits(limits).run().unwrap()
}

/// The winner at b = 1, 2, ..., n against perfect play.
fn perfect() {
    for (rules, n) in [Rules::Strict, Rules::Monotone]
        .into_iter()
        .flat_map(|rules| (7..=10).map(move |n| (rules, n)))
    {
        let pairs = [["balanced", "perfect"], ["perfect", "squeeze"], ["perfect", "smother"]];
        let rows = pairs.map(|[avoider, enforcer]| {
            let letter = |b: u32| match game(n, &b.to_string(), rules, avoider, enforcer).winner {
                Winner::Avoider => 'A',
                Winner::Enforcer => 'E',
                _ => '?',
            };
            format!("{avoider} against {enforcer} {}", String::from_iter((1..=n).map(letter)))
        });
        println!("K{n} {rules}: {}", rows.join(", "));
    }
}

/// How often Avoider makes two cycles on 41 boards from K900 to K1300.
fn margins() {
    let sizes = || (0..=40).map(|step| 900 + 10 * step + step % 7 * u32::from(step < 40));
    for rules in [Rules::Strict, Rules::Monotone] {
        let lost = |avoider: &str, enforcer: &str, bias: &str| {
            sizes()
                .filter(|&n| game(n, bias, rules, avoider, enforcer).winner == Winner::Enforcer)
                .count()
        };
        for bias in ["0.7n", "0.8n", "1.15n"] {
            let counts =
                OTHERS.map(|enforcer| format!("{enforcer} {}", lost("balanced", enforcer, bias)));
            println!("{rules}, balanced at {bias}: {}", counts.join(", "));
        }
        for (avoider, enforcer) in ["balanced", "hurried", "forest"]
            .into_iter()
            .flat_map(|avoider| [(avoider, "squeeze"), (avoider, "smother")])
        {
            let biases = (90..=140).step_by(5).map(|hundredths| format!("{hundredths}/100*n"));
            let counts = Vec::from_iter(biases.map(|bias| lost(avoider, enforcer, &bias)));
            println!("{rules}, {avoider} against {enforcer} at 0.9n to 1.4n by 0.05n: {counts:?}");
        }
    }
}

/// The most inside edges that `balanced` ever allows, over b.
fn invariant() {
    for bias in ["1.3n", "1.4n", "1.5n"] {
        let mut games = 0;
        let mut worst = (0.0, String::new());
        for (n, rules) in (5..=300)
            .chain((301..=3000).step_by(97))
            .flat_map(|n| [(n, Rules::Strict), (n, Rules::Monotone)])
        {
            for enforcer in OTHERS.into_iter().chain(["squeeze", "smother"]) {
                let game = game(n, bias, rules, "balanced", enforcer);
                let share = game.most_inside.unwrap() as f64 / game.rulebook.bias[1] as f64;
                games += 1;
                if share > worst.0 {
                    worst = (share, format!("{enforcer} on K{n}, {rules}"));
                }
            }
        }
        println!(
            "balanced at {bias}, {games} games: at most {:.2}b inside, against {}",
            worst.0, worst.1
        );
    }
}

fn main() {
    let parts = [("perfect", perfect as fn()), ("margins", margins), ("invariant", invariant)];
    common::run_wanted(&parts);
}
