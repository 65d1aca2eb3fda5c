//! Section 2 of the paper, at sizes where Avoider gets enough edges to lose.

use avoider::{Play, PlayReport, Rules, Setup, Side, Strategy, Turn, Winner};

fn games(sizes: &[u32], family: &str, bias: &str, rules: Rules) -> Vec<PlayReport> {
    let mut reports = Vec::new();
    for (n, first) in sizes.iter().flat_map(|n| [(n, Side::Avoider), (n, Side::Enforcer)]) {
        let setup = Setup::new(&format!("K{n}"), family)
            .unwrap()
            .bias(bias)
            .unwrap()
            .rules(rules)
            .first(first);
        reports.extend(
            ["starve", "sweep"].map(|name| Play::new(&setup).enforcer(name).run().unwrap()),
        );
    }
    reports
}

fn obeys_claim_2_1(report: &PlayReport) -> bool {
    report.stages.iter().all(|stage| stage.bound.is_some_and(|bound| stage.made as f64 <= bound))
}

/// Takes the lowest free edge, and so builds a clique while `sweep` takes the highest.
struct Reckless;

impl Strategy for Reckless {
    fn name(&self) -> &str {
        "reckless"
    }

    fn play(&mut self, turn: &mut Turn) -> avoider::Result<()> {
        let [u, v] = turn.nth_free(0).unwrap();
        turn.claim(u, v)
    }
}

/// The controls: in the same games, another Avoider fails each of the three.
#[test]
fn a_reckless_avoider_fails_both_theorems_and_the_claim() {
    for (board, family, bias, rules) in [
        ("K19787", "two-cycles", "200 n ln n", Rules::Strict),
        ("K100000", "two-cycles", "200 n ln n", Rules::Monotone),
        ("K54321", "cycle", "theorem-1.2", Rules::Strict),
    ] {
        let setup = Setup::new(board, family).unwrap().bias(bias).unwrap().rules(rules);
        let report = Play::new(&setup)
            .strategy(Side::Avoider, &mut Reckless)
            .enforcer("sweep")
            .run()
            .unwrap();
        assert_eq!(report.winner, Winner::Enforcer, "{board}");
        assert!(!obeys_claim_2_1(&report), "{board}");
    }
}

#[test]
fn theorem_1_1_and_claim_2_1_hold() {
    for rules in [Rules::Strict, Rules::Monotone] {
        for report in games(
            &[19_787, 33_327, 100_000, 1_000_000, 10_000_000],
            "two-cycles",
            "200 n ln n",
            rules,
        ) {
            assert!(
                report.avoider_edges >= 5 && report.cycle_rank <= Some(1) && report.claim_applies
            );
            assert_eq!(report.winner, Winner::Avoider);
            assert!(obeys_claim_2_1(&report));
        }
    }
}

#[test]
fn theorem_1_1_holds_against_a_random_enforcer() {
    let setup = Setup::new("K15432", "two-cycles").unwrap().bias("200 n ln n").unwrap();
    let report = Play::new(&setup).enforcer("random").run().unwrap();
    assert_eq!((report.avoider_edges, report.cycle_rank.unwrap()), (5, 0));
}

#[test]
fn theorem_1_2_holds() {
    for report in
        games(&[11_300, 54_321, 1_000_000, 2_500_000], "cycle", "theorem-1.2", Rules::Strict)
    {
        assert!(report.avoider_edges >= 3);
        assert_eq!((report.winner, report.cycle_rank.unwrap()), (Winner::Avoider, 0));
    }
}

#[test]
fn monotone_starve_forces_a_cycle_where_strict_starve_does_not() {
    let setup = Setup::new("K1000", "cycle").unwrap().bias("3n").unwrap();
    let ranks = [Rules::Strict, Rules::Monotone]
        .map(|rules| Play::new(&setup.clone().rules(rules)).run().unwrap().cycle_rank.unwrap());
    assert_eq!(ranks, [0, 1]);
}

/// The figures come from a separate prototype with the same tie-breaks.
#[test]
fn linear_biases_give_the_known_trees_and_cycles() {
    let play = |n: u32, bias| {
        Play::new(&Setup::new(&format!("K{n}"), "cycle").unwrap().bias(bias).unwrap())
            .run()
            .unwrap()
    };
    assert_eq!(
        [1000, 10_000, 100_000].map(|n| play(n, "3n").largest_component.unwrap()),
        [10, 16, 22]
    );
    assert_eq!(
        [1000, 10_000, 100_000].map(|n| play(n, "2n").largest_component.unwrap()),
        [20, 37, 63]
    );
    assert_eq!(play(10_000, "1.25n").cycle_rank, Some(12));
}
