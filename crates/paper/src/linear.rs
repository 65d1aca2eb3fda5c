//! The answer to Question 4.1, and Corollaries 1.3 and 1.4 at a linear bias. `formal/` has the proof;
//! these are games.

use super::claim::ClaimEvidence;
use super::forests::{BOTH, avoids, games};
use super::run::Run;
use avoider_graphs::graph::pairs;
use avoider_library::{Result, Rules};
use avoider_rules::linear::FACTOR;

/// The least bias from 11n on at which either starter leaves Avoider over 3n/8 edges for his last turn.
fn forest_bias(n: u32) -> u64 {
    let leaves_enough = |b: u64| {
        let at_first_turn = [pairs(n), pairs(n).saturating_sub(b)];
        at_first_turn
            .iter()
            .all(|&free| free == 0 || 8 * ((free - 1) % (b + 1) + 1) > 3 * u64::from(n))
    };
    (FACTOR * u64::from(n)..).find(|&b| leaves_enough(b)).expect("the whole board is such a bias")
}

pub fn claims(run: &mut Run) -> Result<()> {
    let sizes = &run.sizes(&[1000, 20_000], &[1000, 100_000, 1_000_000], 1_000_000);
    let played = games(run, "cubes", sizes, &["two-cycles"], "linear", &BOTH)?;
    let says = "for b ≥ 11n, `cubes` keeps a forest plus at most one edge (proved in Lean)";
    let mut claim = avoids("Question 4.1", says, sizes, &played, 5);
    let audits = || played.iter().filter_map(|(_, game)| game.audit.as_ref());
    let held = audits().filter(|audit| audit.held).count();
    let greatest = audits().map(|audit| audit.greatest).fold(1.0, f64::max);
    claim.figure += &format!("; the invariant held in {held}, and S/n reached {greatest:.4}");
    // This theorem is for every n, so one game could refute it.
    claim.contradicted = held < played.len() || claim.evidence == ClaimEvidence::Failing;
    if claim.contradicted {
        claim.evidence = ClaimEvidence::Failing;
    }
    run.add(claim)?;

    let families = ["non-planar", "non-3-colorable", "K4-minor"];
    let played = games(run, "cubes", sizes, &families, "linear", &BOTH)?;
    let says = "for b ≥ 11n he stays planar, 3-colourable and free of K4 minors";
    run.add(avoids("Corollary 1.3, linear", says, sizes, &played, 9))?;

    let mut played = Vec::new();
    for &n in sizes {
        let (families, bias) = (["non-2-colorable", "K3-minor"], forest_bias(n).to_string());
        played.extend(games(run, "cubes", &[n], &families, &bias, &[Rules::Strict])?);
    }
    let says = "f⁻ is below 12n for odd cycles and for K3 minors";
    run.add(avoids("Corollary 1.4, linear", says, sizes, &played, 3))
}
