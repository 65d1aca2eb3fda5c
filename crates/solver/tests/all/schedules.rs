//! Every order of up to eight picks, on games made for each technique and each rule of a proof.
//!
//! Random sets seldom have twins or components, and a bias never makes turns uneven. So each technique has
//! a generator here. Its proofs are then put under every other order, which forges each rule in them.

use crate::support::{alone, check, header, prove, without};
use crate::whole_turns;
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_rules::{FixedOrder, Game, Rulebook, Rules, Side, Winner};
use avoider_solver::Technique;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const PICKS: u32 = 8;

/// Sets of the elements 0..8, each as its bits.
type Sets = Vec<u32>;

fn set(rng: &mut Rng, size: u64, among: std::ops::Range<u32>) -> u32 {
    let mut elements = Vec::from_iter(among);
    rng.shuffle(&mut elements);
    elements.into_iter().take(size as usize).map(|e| 1 << e).sum()
}

fn sets(rng: &mut Rng, count: u64, least: u64, among: std::ops::Range<u32>) -> Sets {
    (0..count)
        .map(|_| {
            let size = least + rng.below(2);
            set(rng, size, among.clone())
        })
        .collect()
}

/// One element in two or three sets of two, so that whoever takes it threatens them all.
fn fork(rng: &mut Rng, from: u32) -> Sets {
    (1..3 + rng.below(2) as u32).map(|prong| (1 | 1 << prong) << from).collect()
}

fn components(rng: &mut Rng) -> Sets {
    let second = if rng.below(3) == 0 { sets(rng, 3, 2, 4..8) } else { fork(rng, 4) };
    [fork(rng, 0), second].concat()
}

/// 6 and 7 lie in the same sets, beside a fork or a cycle.
fn twins_together(rng: &mut Rng) -> Sets {
    let rest = if rng.below(2) == 0 { fork(rng, 0) } else { vec![0b11, 0b101, 0b1010, 0b1100] };
    let size = rng.below(2);
    [rest, vec![0b1100_0000 | set(rng, size, 0..6)]].concat()
}

/// 6 and 7 can be swapped, and lie in different sets.
fn twins_apart(rng: &mut Rng) -> Sets {
    let shared = sets(rng, 2, 1, 0..6);
    let doubled = shared.iter().flat_map(|set| [set | 1 << 6, set | 1 << 7]);
    doubled.chain(sets(rng, 3, 3, 0..6)).collect()
}

/// Each set has one of the pairs {0, 1}, {2, 3} and so on.
fn paired(rng: &mut Rng) -> Sets {
    (0..10).map(|at| 0b11 << (2 * (at % 4)) | set(rng, 1, 0..8)).collect()
}

/// 7 lies only in the set {0, 7}.
fn private(rng: &mut Rng) -> Sets {
    [vec![0b1000_0001], sets(rng, 5, 3, 0..7)].concat()
}

/// 0 lies in every set with 1.
fn dominated(rng: &mut Rng) -> Sets {
    sets(rng, 8, 2, 0..8).into_iter().map(|set| set | set >> 1 & 1).collect()
}

/// Few and large sets, whose weights are near the bounds.
fn light(rng: &mut Rng) -> Sets {
    let count = 3 + rng.below(4);
    sets(rng, count, 3, 0..8)
}

/// Small sets on a few elements, and large ones that a win need not touch.
fn small_beside_large(rng: &mut Rng) -> Sets {
    [sets(rng, 4, 2, 0..5), sets(rng, 4, 4, 2..8)].concat()
}

/// A set or two, turned round the board.
fn cyclic(rng: &mut Rng) -> Sets {
    let turned = |set: u32| (0..8).map(move |by| u32::from((set as u8).rotate_left(by)));
    let count = 1 + rng.below(2);
    sets(rng, count, 3, 0..8).into_iter().flat_map(turned).collect()
}

fn threatened(rng: &mut Rng) -> Sets {
    [vec![1 << 7], sets(rng, 7, 2, 0..7)].concat()
}

/// A technique, a generator of games for it, and the rules that their proofs have to use.
type Generator = (Technique, fn(&mut Rng) -> Sets, &'static str);

const FOR_MAKER: [Generator; 11] = [
    (Technique::Components, components, "split"),
    (Technique::Twins, twins_together, "twins"),
    (Technique::Twins, twins_apart, "twins"),
    (Technique::Pairing, paired, "pairing"),
    (Technique::Forcing, private, "private"),
    (Technique::Dominance, dominated, "each move"),
    (Technique::Potential, light, "potential"),
    (Technique::Zones, small_beside_large, "each set"),
    (Technique::Symmetry, cyclic, "each"),
    (Technique::Ordering, threatened, "forced"),
    (Technique::Relaxing, light, "relax"),
];

const FOR_AVOIDER: [Generator; 8] = [
    (Technique::Twins, twins_together, "twins"),
    (Technique::Twins, twins_apart, "twins"),
    (Technique::Pairing, paired, "pairing"),
    (Technique::Dominance, dominated, "each move end"),
    (Technique::Potential, light, "potential"),
    (Technique::Relaxing, small_beside_large, "relax"),
    (Technique::Replies, cyclic, "reply"),
    (Technique::Replies, components, "turn"),
];

fn system(sets: &[u32]) -> SetSystem {
    SetSystem::from_sets(
        PICKS,
        sets.iter().map(|set| (0..PICKS).filter(|e| set >> e & 1 == 1).collect()),
    )
}

/// Black picks at these times. An order of fewer picks is one of these, since nothing counts after his last.
fn scripted(black_times: u32, rounds: Option<u64>) -> Rulebook {
    let black_times = (0..PICKS as u8).filter(|time| black_times >> time & 1 == 1).collect();
    let fixed_order = FixedOrder {
        times: PICKS,
        black_times,
        stones: Default::default(),
        barred: Default::default(),
    };
    let usual = Rulebook::new(Game::MakerMaker, fixed_order.bias());
    Rulebook { first: fixed_order.phase(0).mover, fixed_order: Some(fixed_order), rounds, ..usual }
}

/// Minimax from the rules of a `.pg` file alone.
fn black_wins(
    sets: [&[u32]; 2],
    times: u32,
    owned: [u32; 2],
    known: &mut HashMap<[u32; 2], bool>,
) -> bool {
    let has_set = |side: usize| sets[side].iter().any(|set| set & !owned[side] == 0);
    let taken = owned[0] | owned[1];
    if has_set(0) || has_set(1) || times == 0 {
        return has_set(0);
    } else if let Some(&wins) = known.get(&owned) {
        return wins;
    }
    let is_blacks = times & 1 == 1;
    let mover_wins = (0..PICKS).filter(|e| taken >> e & 1 == 0).any(|e| {
        let mut after = owned;
        after[usize::from(!is_blacks)] |= 1 << e;
        black_wins(sets, times >> 1, after, known) == is_blacks
    });
    known.insert(owned, mover_wins == is_blacks);
    mover_wins == is_blacks
}

/// The rules that true proofs have used, and those at which a forged one was refused.
#[derive(Default)]
struct Seen {
    used: BTreeSet<String>,
    refused: BTreeSet<String>,
}

impl Seen {
    /// Solves and proves the game under each of the rules, and puts each proof under those with another winner.
    fn try_all(&mut self, instance: &Instance, games: &[(Rulebook, Winner)], technique: Technique) {
        let mut proofs = BTreeMap::new();
        for &(rulebook, expected) in games {
            for options in [alone(), without(technique)] {
                let (winner, proof) = prove(instance, rulebook, options);
                let proved = check(&proof).map(|verified| verified.winner);
                assert_eq!(
                    (winner, proved),
                    (expected, Ok(expected)),
                    "{instance:?} {rulebook:?} {options:?}"
                );
                self.used.extend(proof.iter().filter_map(rule));
                proofs.insert(Value::from(&proof[1..]).to_string(), (rulebook.game, winner, proof));
            }
        }
        for &(rulebook, expected) in games {
            let is_false = |(game, winner, _): &&mut (Game, Winner, _)| {
                *game == rulebook.game && *winner != expected
            };
            for (_, winner, forged) in proofs.values_mut().filter(is_false) {
                forged[0] = serde_json::json!(header(instance, rulebook, *winner));
                forged[0]["version"] = 3.into();
                forged[0]["claims"] = "residuals".into();
                let Err(refusal) = check(forged) else {
                    panic!("a false proof passes: {}", Value::from(&forged[..]))
                };
                let line: usize =
                    refusal.to_string().split([' ', ':']).nth(1).unwrap().parse().unwrap();
                self.refused.extend(rule(&forged[line - 1]));
            }
        }
    }

    /// The control: a generator has to reach its rules, and so do the forgeries.
    fn assert_used(&mut self, rules: &str, technique: Technique) {
        let used = std::mem::take(&mut self.used);
        assert!(rules.split(' ').all(|rule| used.contains(rule)), "{technique}: {used:?}");
    }

    fn assert_refused(&self, rules: &str) {
        assert!(rules.split(' ').all(|rule| self.refused.contains(rule)), "{:?}", self.refused);
    }
}

fn rule(claim: &Value) -> Option<String> {
    claim["rule"].as_str().map(String::from)
}

fn every_order(seed: u64, games_each: u32) {
    let mut rng = Rng::new(seed);
    let mut seen = Seen::default();
    for (technique, generate, rules) in FOR_MAKER {
        for _ in 0..games_each {
            let black = generate(&mut rng);
            let white = if technique == Technique::Relaxing { light(&mut rng) } else { Vec::new() };
            let mut sets = system(&black);
            sets.second = Some(system(&white).into());
            let game = |times: u32| {
                let wins = black_wins([&black, &white], times, [0, 0], &mut HashMap::new());
                // A limit that is never reached still has long sets dropped.
                let rounds = (technique == Technique::Zones).then_some(PICKS.into());
                (scripted(times, rounds), if wins { Winner::First } else { Winner::Second })
            };
            seen.try_all(
                &Instance::Sets(sets),
                &Vec::from_iter((0..1 << PICKS).map(game)),
                technique,
            );
        }
        seen.assert_used(rules, technique);
    }
    seen.assert_refused("move each set forced short potential pairing twins split private");
}

/// The orders that biases, starters and limits on the rounds can make, for those who avoid the sets.
fn every_bias(seed: u64, games_each: u32) {
    let mut rulebooks = Vec::new();
    for bias in (1..=4).flat_map(|p| (1..=4).map(move |q| [p, q])) {
        for (first, rounds) in Side::BOTH
            .into_iter()
            .flat_map(|first| [None, Some(2), Some(3)].map(|rounds| (first, rounds)))
        {
            let strict = Rulebook { first, rounds, ..Rulebook::new(Game::AvoiderEnforcer, bias) };
            rulebooks.push(strict);
            if bias[0] + bias[1] <= 3 {
                let monotone = Rulebook { rules: Rules::Monotone, ..strict };
                rulebooks.push(monotone);
                rulebooks.extend(
                    [strict, monotone]
                        .map(|rulebook| Rulebook { game: Game::AvoiderAvoider, ..rulebook }),
                );
            }
        }
    }
    let mut rng = Rng::new(seed);
    let mut seen = Seen::default();
    for (technique, generate, rules) in FOR_AVOIDER {
        for _ in 0..games_each {
            let instance = Instance::Sets(system(&generate(&mut rng)));
            let game = |&rulebook: &Rulebook| (rulebook, whole_turns::winner(&instance, rulebook));
            seen.try_all(&instance, &Vec::from_iter(rulebooks.iter().map(game)), technique);
        }
        seen.assert_used(rules, technique);
    }
    seen.assert_refused("move each end potential pairing twins relax reply trap turn");
}

#[test]
fn every_order_of_picks_agrees_with_minimax_and_no_forged_rule_passes() {
    every_order(1, 4);
}

#[test]
fn every_bias_agrees_with_minimax_and_no_forged_rule_passes() {
    every_bias(1, 4);
}

#[test]
#[ignore = "takes minutes"]
fn very_many_games_agree_under_every_order() {
    every_order(2, 150);
    every_bias(2, 150);
}
