//! How well and how fast Enforcer's strategies play.
//!
//! `cargo bench --bench enforcer -- [isolate] [adaptive] [trap] [reach]` runs those parts; by
//! default, all.

mod common;

use avoider::{Isolate, Play, Result, Rules, Setup, Side, Strategy, Turn, Winner};
use std::time::Instant;

const AVOIDERS: [&str; 7] =
    ["random", "forest", "planar", "short-cycles", "hub", "greedy", "spoiler"];

/// A relative of `spoiler`. Among the open vertices in order of free degree, he aims at the one of
/// rank `target` unless the first is about to be isolated, and looks for a partner from rank
/// `partner` on. If `insists`, he changes his aim to touch two.
struct Spoiler {
    target: usize,
    partner: usize,
    insists: bool,
    bias: u32,
}

impl Strategy for Spoiler {
    fn name(&self) -> &str {
        "variant"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let free = turn.free_degrees().to_vec();
        let mut open: Vec<u32> = (0..turn.n())
            .filter(|&v| free[v as usize] > 0 && turn.component(v).nth(1).is_none())
            .collect();
        open.sort_by_key(|&v| free[v as usize]);
        let urgent = open.first().is_some_and(|&v| free[v as usize] <= self.bias);
        let skip = if urgent { 0 } else { self.target.min(open.len().saturating_sub(1)) };
        let pair = |&v: &u32| {
            open.iter()
                .cycle()
                .skip(self.partner)
                .take(open.len())
                .find(|&&u| turn.is_free(u, v))
                .map(|&u| [u, v])
        };
        let two = open[skip..]
            .iter()
            .take(if self.insists && !urgent { open.len() } else { 1 })
            .find_map(pair);
        let one = || {
            open.get(skip)
                .and_then(|&v| (0..turn.n()).find(|&u| turn.is_free(u, v)).map(|u| [u, v]))
        };
        let [u, v] = two.or_else(one).or_else(|| turn.nth_free(0)).unwrap();
        turn.claim(u, v)
    }
}

fn isolate() {
    let mut times = Vec::new();
    for n in [1240u32, 3000, 30_000] {
        let mut margin = f64::MAX;
        let biases =
            if n < 10_000 { (490..=590).step_by(2).collect() } else { vec![490, 555, 578, 590] };
        for (thousandths, avoider) in
            biases.into_iter().flat_map(|b| [(b, "spoiler"), (b, "random")])
        {
            let start = Instant::now();
            let report = Isolate::new(&format!("K{n}"), &format!("{thousandths}/1000*n"))
                .unwrap()
                .avoider(avoider)
                .run()
                .unwrap();
            margin = margin.min(report.isolated.unwrap() as f64 - report.bound);
            times.extend(
                ((thousandths, avoider) == (590, "spoiler")).then(|| start.elapsed().as_secs_f64()),
            );
        }
        println!(
            "isolate on K{n}: least margin {margin:.2}; {:.3} s at 0.59n; {:.0} MiB",
            times[times.len() - 1],
            common::peak_mib()
        );
    }
    println!("K30000 takes {:.0} times K3000", times[2] / times[1]);
}

fn adaptive() {
    for bias in [490, 590, 670, 700] {
        let setup = Setup::new("K1000", "min-degree-1").unwrap().bias(&bias.to_string()).unwrap();
        let least = ["isolate", "isolate-adaptive"].map(|enforcer| {
            let play = || Play::new(&setup).enforcer(enforcer);
            let mut counts =
                AVOIDERS.map(|name| play().avoider(name).run().unwrap().isolated).to_vec();
            for (target, partner, insists) in
                (0..40).map(|at| (at % 4, [0, 2, 4, 8, 500][at / 4 % 5], at >= 20))
            {
                let mut variant = Spoiler { target, partner, insists, bias };
                let play = Play::new(&setup).enforcer(enforcer);
                counts.push(play.strategy(Side::Avoider, &mut variant).run().unwrap().isolated);
            }
            counts.into_iter().flatten().min().unwrap()
        });
        println!(
            "K1000 at b = {bias}, against the best of 47 opponents: isolate {}, isolate-adaptive {}",
            least[0], least[1]
        );
    }
}

/// The games that an Enforcer loses at b = ⌊hundredths·n/100⌋.
fn losses(enforcer: &str, sizes: &[u32], hundredths: u32) -> Vec<String> {
    let mut lost = Vec::new();
    for (n, rules) in sizes.iter().flat_map(|n| [(n, Rules::Strict), (n, Rules::Monotone)]) {
        let setup = Setup::new(&format!("K{n}"), "non-planar")
            .unwrap()
            .bias(&(hundredths * n / 100).to_string())
            .unwrap()
            .rules(rules);
        let wins = |name: &&str| {
            Play::new(&setup)
                .avoider(name)
                .enforcer(enforcer)
                .seed(7_000_000 + u64::from(*n))
                .run()
                .unwrap()
                .winner
                == Winner::Avoider
        };
        lost.extend(AVOIDERS.into_iter().filter(wins).map(|name| format!("{name} K{n} {rules}")));
    }
    lost
}

fn reach() {
    for (enforcer, biases) in
        [("trap", (60..=90).step_by(2)), ("non-planarity", (20..=60).step_by(5))]
    {
        for hundredths in biases {
            let lost = losses(enforcer, &[200, 250, 300, 350, 400], hundredths);
            println!(
                "{enforcer} at 0.{hundredths}n loses {} of 70: {}",
                lost.len(),
                lost.join(", ")
            );
        }
    }
}

fn main() {
    let trap = || {
        println!(
            "trap at 0.59n, n = 200 to 400 and 1000, loses: {:?}",
            losses("trap", &Vec::from_iter((200..=400).chain([1000])), 59)
        )
    };
    common::run_wanted(&[
        ("isolate", isolate),
        ("adaptive", adaptive),
        ("trap", trap),
        ("reach", reach),
    ]);
}
