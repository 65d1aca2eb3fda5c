//! Both storages against a plain edge-by-edge referee, and the referee against cheats.

use avoider::{Error, Limits, Play, Result, Rules, Setup, Side, Storage, Strategy, Turn};
use avoider_basics::rng::Rng;
use avoider_graphs::graph::Graph;
use std::collections::BTreeSet;

type Edge = [u32; 2];

/// A game with a list of free edges, and a component's name for each vertex.
struct Plain {
    free: Vec<Edge>,
    component: Vec<u32>,
    size: Vec<usize>,
}

impl Plain {
    /// The sum of the sizes that an edge joins; edges inside a component come last.
    fn sum(&self, edge: Edge) -> usize {
        let [a, b] = edge.map(|v| self.component[v as usize] as usize);
        if a == b { usize::MAX } else { self.size[a] + self.size[b] }
    }

    /// What the edge adds to the sum of the cubes of the sizes.
    fn cubes(&self, edge: Edge) -> usize {
        let [a, b] = edge.map(|v| self.component[v as usize] as usize);
        let [s, t] = [self.size[a], self.size[b]];
        if a == b { usize::MAX } else { (s + t).pow(3) - s.pow(3) - t.pow(3) }
    }

    fn join(&mut self, edge: Edge) {
        let [a, b] = edge.map(|v| self.component[v as usize]);
        self.component.iter_mut().filter(|name| **name == b).for_each(|name| *name = a);
        self.size[a as usize] = self.component.iter().filter(|&&name| name == a).count();
    }

    /// Checks a turn against the rules and against what the strategy is defined to take.
    fn turn(&mut self, side: Side, strategy: &str, rules: Rules, bias: usize, edges: &[Edge]) {
        let taken = BTreeSet::from_iter(edges.iter().copied());
        let mut count = bias.min(self.free.len());
        let mut wanted: Vec<Edge> = self.free.iter().rev().copied().collect();
        if strategy == "starve" {
            wanted.sort_by_key(|&edge| self.sum(edge));
            let joins = wanted.iter().filter(|&&edge| self.sum(edge) < usize::MAX).count();
            if rules == Rules::Monotone && joins < wanted.len() {
                count = count.max(joins);
            }
        }
        assert_eq!((edges.len(), taken.len()), (count, count));
        if matches!(strategy, "starve" | "sweep") {
            assert_eq!(taken, BTreeSet::from_iter(wanted[..count].iter().copied()));
        }
        for (at, &edge) in edges.iter().enumerate().filter(|_| side == Side::Avoider) {
            if strategy != "random" {
                let cost = if strategy == "cubes" { Plain::cubes } else { Plain::sum };
                let left = self.free.iter().copied().filter(|free| !edges[..at].contains(free));
                assert_eq!(Some(edge), left.min_by_key(|&free| cost(self, free)));
            }
            self.join(edge);
        }
        let before = self.free.len();
        self.free.retain(|edge| !taken.contains(edge));
        assert_eq!(before - self.free.len(), count, "every edge taken was free");
    }
}

fn compare(n: u32, bias: [u64; 2], rng: &mut Rng) {
    let rules = rng.pick(&[Rules::Strict, Rules::Strict, Rules::Monotone]);
    let first = rng.pick(&[Side::Avoider, Side::Enforcer]);
    let names = [
        rng.pick(&["forest", "forest", "cubes", "cubes", "random"]),
        rng.pick(&["starve", "starve", "sweep", "random"]),
    ];
    let setup = Setup::new(&format!("K{n}"), "cycle")
        .unwrap()
        .bias(&format!("{}:{}", bias[0], bias[1]))
        .unwrap();
    let setup = setup.rules(rules).first(first);
    let seed = rng.word();
    let file = tempfile::NamedTempFile::new().unwrap();
    println!("{setup:?} {names:?}");
    let games = [Storage::Runs, Storage::Matrix].map(|storage| {
        let play = || {
            Play::new(&setup)
                .avoider(names[0])
                .enforcer(names[1])
                .seed(seed)
                .storage(storage)
                .record(file.path())
        };
        let report = play().run().unwrap();
        assert_eq!(avoider::verify(file.path(), &Limits::default()).unwrap().winner, report.winner);
        play().expand(true).run().unwrap();
        (report, std::fs::read_to_string(file.path()).unwrap())
    });
    assert_eq!(games[0].0.edges, games[1].0.edges);
    for (report, record) in games {
        let free = Graph::complete(n).into_edges();
        let component = (0..n).collect();
        let mut plain = Plain { free, component, size: vec![1; n as usize] };
        let mut side = first;
        for line in record.lines().filter(|line| line.contains("player")) {
            let turn: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_eq!(turn["player"], side.as_str());
            let edges: Vec<Edge> = serde_json::from_value(turn["edges"].clone()).unwrap();
            plain.turn(side, names[side as usize], rules, bias[side as usize] as usize, &edges);
            side = side.other();
        }
        assert!(plain.free.is_empty());
        assert_eq!(
            report.largest_component.unwrap() as usize,
            plain.size.into_iter().max().unwrap_or(0)
        );
    }
}

#[test]
fn small_games_are_the_same_on_both_storages_and_the_plain_referee() {
    let mut rng = Rng::new(1);
    for _ in 0..700 {
        let n = rng.below(30);
        let most = rng.pick(&[3, n + 1, 3 * n + 1, n * n + 1]);
        compare(n as u32, [rng.pick(&[1, 1, 1, 2, 7]), 1 + rng.below(most)], &mut rng);
    }
}

#[test]
fn games_across_many_words_are_the_same_too() {
    let mut rng = Rng::new(2);
    for _ in 0..60 {
        let n = 60 + rng.below(140);
        compare(n as u32, [rng.pick(&[1, 1, 3]), n / 3 + rng.below(2 * n)], &mut rng);
    }
    for _ in 0..8 {
        compare(512 + rng.below(20) as u32, [1, 3000 + rng.below(9000)], &mut rng);
    }
}

struct Scripted(fn(&mut Turn) -> Result<()>);

impl Strategy for Scripted {
    fn name(&self) -> &str {
        "cheat"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.0(turn)
    }
}

#[test]
fn illegal_moves_name_the_strategy_the_round_and_the_cause() {
    let cheats = [
        (
            Scripted(|turn| turn.claim(1, 0)),
            "round 1: illegal move: the edge {0, 1} is already owned",
        ),
        (Scripted(|turn| turn.claim(8, 9)), "round 1: illegal move: too few edges, 1 of 3"),
        (Scripted(|turn| turn.claim(4, 4)), "{4, 4} is not an edge"),
        (Scripted(|turn| turn.claim(4, 10)), "{4, 10} is not an edge"),
        (
            Scripted(|turn| turn.claim_block(0..4, 9..10).map(drop)),
            "too many edges, 4 where the turn is 3",
        ),
        (Scripted(|turn| turn.claim_block(0..3, 9..11).map(drop)), "not on the board"),
        (
            Scripted(|turn| turn.claim_block(0..3, 9..10).map(drop)),
            "round 2: illegal move: too few edges, 0 of 3",
        ),
        (
            Scripted(|turn| turn.claim(0, 1).or_else(|_| turn.claim_block(0..3, 9..10).map(drop))),
            "already owned",
        ),
    ];
    let setup = Setup::new("K10", "cycle").unwrap().bias("3").unwrap();
    for (mut cheat, cause) in cheats {
        for storage in [Storage::Runs, Storage::Matrix] {
            let result =
                Play::new(&setup).strategy(Side::Enforcer, &mut cheat).storage(storage).run();
            let Err(Error::Check(message)) = result else { panic!("{cause} was not rejected") };
            assert!(
                message.starts_with("Enforcer `cheat`, round") && message.contains(cause),
                "{message}"
            );
        }
    }
}

#[test]
fn monotone_rules_let_avoider_take_a_block() {
    let setup = Setup::new("K9", "K4").unwrap().rules(Rules::Monotone);
    let mut greedy = Scripted(|turn| turn.claim_block(0..9, 0..9).map(drop));
    let report = Play::new(&setup).strategy(Side::Avoider, &mut greedy).run().unwrap();
    assert_eq!((report.rounds, report.avoider_edges, report.winner.as_str()), (1, 36, "enforcer"));
}

/// Heavy components and rows of many runs take paths of their own, which small boards never reach.
#[test]
fn low_linear_biases_give_the_same_game_on_both_storages() {
    let mut rng = Rng::new(3);
    for enforcer in ["starve", "starve", "sweep"].repeat(12) {
        let avoider = rng.pick(&["forest", "cubes"]);
        let n = 1500 + rng.below(3000);
        let bias = format!("{}:{}", rng.pick(&[1, 1, 2]), n / 2 + rng.below(n));
        let setup = Setup::new(&format!("K{n}"), "cycle").unwrap().bias(&bias).unwrap();
        let [runs, matrix] = [Storage::Runs, Storage::Matrix].map(|storage| {
            Play::new(&setup).avoider(avoider).enforcer(enforcer).storage(storage).run().unwrap()
        });
        assert!(runs.edges == matrix.edges, "{avoider} on K{n} at {bias} against {enforcer}");
    }
}
