//! Section 2 of the paper: Theorems 1.1 and 1.2, the steps of their proof, and their corollaries.

use super::claim::{Claim, ClaimEvidence, list, played};
use super::run::Run;
use avoider_figure::{Axis, Plot, Series};
use avoider_library::{PlayReport, Result, Rules, Setup, Side, Winner};
use avoider_rules::paper;
use num_bigint::BigUint;

const ENFORCERS: [&str; 2] = ["starve", "sweep"];
pub const BOTH: [Rules; 2] = [Rules::Strict, Rules::Monotone];

/// An Avoider against each Enforcer with either starter, on each size that has such a bias.
pub fn games(
    run: &Run,
    avoider: &str,
    sizes: &[u32],
    families: &[&str],
    bias: &str,
    rules: &[Rules],
) -> Result<Vec<(u32, PlayReport)>> {
    let mut games = Vec::new();
    for (&n, family) in sizes.iter().flat_map(|n| families.iter().map(move |family| (n, family))) {
        let setup = Setup::new(&format!("K{n}"), family)?.bias(bias)?;
        for (&rules, first) in
            rules.iter().flat_map(|rules| [(rules, Side::Avoider), (rules, Side::Enforcer)])
        {
            for enforcer in
                ENFORCERS.into_iter().filter(|_| setup.rulebook(&mut Vec::new()).is_ok())
            {
                games.push((
                    n,
                    run.play(&setup.clone().rules(rules).first(first), avoider, enforcer)?,
                ));
            }
        }
    }
    Ok(games)
}

/// A claim that Avoider wins, which says nothing if he gets fewer than `least` edges.
pub fn avoids(
    name: &'static str,
    claim: &'static str,
    sizes: &[u32],
    games: &[(u32, PlayReport)],
    least: u64,
) -> Claim {
    let most = |figure: fn(&PlayReport) -> u64| {
        games.iter().map(|(_, game)| figure(game)).max().unwrap_or(0)
    };
    let won = games.iter().filter(|(_, game)| game.winner == Winner::Avoider).count();
    let edges = most(|game| game.avoider_edges);
    let rank = most(|game| game.cycle_rank.unwrap_or(0));
    let figure = format!(
        "Avoider won {won} of {} games, with up to {edges} edges and cycle rank at most {rank}",
        games.len()
    );
    Claim::new(name, claim, sizes, figure, played(won == games.len(), edges >= least))
        .against(&ENFORCERS)
}

/// A claim that a ratio stays at most 1 for each k from 2 to t in each game.
fn ratios(
    name: &'static str,
    claim: &'static str,
    sizes: &[u32],
    games: &[(u32, PlayReport)],
    ratio: impl Fn(u32, &PlayReport, u32) -> f64,
) -> Claim {
    let all = games.iter().flat_map(|(n, game)| {
        (2..=paper::last_stage(*n)).map(|k| ratio(*n, game, k)).collect::<Vec<_>>()
    });
    let largest = all.fold(0.0, f64::max);
    let at_stake = games.iter().any(|(_, game)| game.avoider_edges > 1);
    Claim::new(
        name,
        claim,
        sizes,
        format!("the left side was at most {largest:.4} times the right"),
        played(largest <= 1.0, at_stake),
    )
    .against(&ENFORCERS)
}

fn made(game: &PlayReport, size: u32) -> f64 {
    game.stages.iter().find(|stage| stage.size == size).map_or(0.0, |stage| stage.made as f64)
}

/// The pairs i ≤ j < k with i + j = s.
fn splits(s: u32, k: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..=s / 2).map(move |i| (i, s - i)).filter(move |&(_, j)| j < k)
}

fn joins(game: &PlayReport, s: u32, k: u32) -> f64 {
    splits(s, k).map(|(i, j)| f64::from(i * j) * made(game, i) * made(game, j)).sum()
}

/// Σ i^i j^j over i ≤ j with i + j = s, and 3s^(s − 1).
fn power_sum(s: u32) -> (BigUint, BigUint) {
    let power = |base: u32, exponent| BigUint::from(base).pow(exponent);
    (splits(s, s).map(|(i, j)| power(i, i) * power(j, j)).sum(), power(s, s - 1) * 3u32)
}

pub fn claims(run: &mut Run) -> Result<()> {
    let sizes = &run.sizes(&[40_000, 200_000], &[40_000, 1_000_000, 10_000_000], u32::MAX);
    let first = games(run, "forest", sizes, &["two-cycles"], "theorem-1.1", &BOTH)?;
    run.add(avoids(
        "Theorem 1.1",
        "for b ≥ 200 n ln n, Avoider keeps a forest plus at most one edge, under both rule sets",
        sizes,
        &first,
        5,
    ))?;
    let second = games(run, "forest", sizes, &["cycle"], "theorem-1.2", &[Rules::Strict])?;
    run.add(avoids(
        "Theorem 1.2",
        "for some b from 200 to 201 times n ln n, Avoider keeps a forest in the strict game",
        sizes,
        &second,
        3,
    ))?;
    let claim = "Avoider makes at most n(k/(10 ln n))^(k−1) components of size k ≤ t";
    run.add(ratios("Claim 2.1", claim, sizes, &first, |n, game, k| {
        made(game, k) / paper::component_bound(n, k)
    }))?;
    steps(run, sizes, &first)?;

    let third = games(
        run,
        "forest",
        sizes,
        &["non-planar", "non-3-colorable", "K4-minor"],
        "theorem-1.1",
        &BOTH,
    )?;
    run.add(avoids(
        "Corollary 1.3",
        "at that bias he stays planar, 3-colourable and free of K4 minors",
        sizes,
        &third,
        9,
    ))?;
    let fourth = games(
        run,
        "forest",
        sizes,
        &["non-2-colorable", "K3-minor"],
        "theorem-1.2",
        &[Rules::Strict],
    )?;
    run.add(avoids(
        "Corollary 1.4",
        "f⁻ is O(n ln n) for odd cycles and for K3 minors",
        sizes,
        &fourth,
        3,
    ))?;

    if let Some((n, game)) = first.iter().max_by_key(|(n, game)| (*n, game.largest_component)) {
        let series = |name, count: &dyn Fn(u32) -> f64| {
            Series::new(name, (1..=paper::last_stage(*n)).map(|k| (k.into(), count(k))))
        };
        let plot = Plot {
            title: "Claim 2.1",
            axes: [Axis::Whole("size k"), Axis::Log("components")],
            series: vec![
                series("made", &|k| made(game, k)),
                series("bound", &|k| paper::component_bound(*n, k)),
            ],
            cursor: None,
        };
        let caption = format!("Components made by size at n = {n}, against the bound.");
        run.figures.push((caption, plot.figure()));
    }
    Ok(())
}

/// Inequalities (1) to (6).
fn steps(run: &mut Run, sizes: &[u32], games: &[(u32, PlayReport)]) -> Result<()> {
    let stages: Vec<(u32, u32)> = sizes.iter().map(|&n| (n, paper::last_stage(n))).collect();
    let sides = stages
        .iter()
        .map(|&(n, t)| format!("t = {t} gives {:.3}", paper::component_bound(n, t + 1)));
    let verdict = |holds| if holds { ClaimEvidence::Exact } else { ClaimEvidence::Failing };
    let defined = stages.iter().all(|&(n, t)| paper::component_bound(n, t + 1) < 3.0);
    run.add(Claim::new(
        "Inequality (1)",
        "there is a least t with n((t + 1)/(10 ln n))^t < 3",
        sizes,
        list(sides),
        verdict(defined),
    ))?;
    let third = |n: u32| f64::from(n).ln() / 3.0;
    let sides = stages.iter().map(|&(n, t)| {
        format!("{t} {} {:.2}", if f64::from(t) < third(n) { "<" } else { "≥" }, third(n))
    });
    run.add(Claim::new(
        "Inequality (2)",
        "t < (ln n)/3 for large n",
        sizes,
        list(sides),
        verdict(stages.iter().all(|&(n, t)| f64::from(t) < third(n))),
    ))?;

    run.add(ratios(
        "Inequality (3)",
        "n_k ≤ (Σ i j n_i n_j + (k − 1)n)/(b + 1) + 1, over i ≤ j < k with i + j ≥ k",
        sizes,
        games,
        |n, game, k| {
            let free = (k..=2 * k - 2).map(|s| joins(game, s, k)).sum::<f64>()
                + f64::from(k - 1) * f64::from(n);
            made(game, k) / (free / (game.rulebook.bias[1] + 1) as f64 + 1.0)
        },
    ))?;
    run.add(ratios(
        "Inequality (4)",
        "Σ i j n_i n_j ≤ n² (10 ln n)^(2−s) Σ i^i j^j, over i + j = s",
        sizes,
        games,
        |n, game, k| {
            let n = f64::from(n);
            let power = |i: u32| f64::from(i).powi(i as i32);
            let right = |s: u32| {
                n * n / (10.0 * n.ln()).powi(s as i32 - 2)
                    * splits(s, s).map(|(i, j)| power(i) * power(j)).sum::<f64>()
            };
            (k..=2 * k - 2).map(|s| joins(game, s, k) / right(s)).fold(0.0, f64::max)
        },
    ))?;

    let most = if run.quick { 100 } else { 400 };
    let failing: Vec<u32> = (2..=most)
        .filter(|&s| s != 6 && matches!(power_sum(s), (sum, bound) if sum >= bound))
        .collect();
    let figure = if failing.is_empty() {
        "it holds for each, in whole numbers".into()
    } else {
        format!("it fails for s = {}", list(&failing))
    };
    run.add(Claim::exact(
        "Inequality (5)",
        "Σ i^i j^j < 3s^(s−1) over i ≤ j with i + j = s, for s ≠ 6",
        format!("s = 2 to {most}"),
        figure,
        failing.is_empty(),
    ))?;
    let (sum, bound) = power_sum(6);
    run.add(Claim::exact(
        "Inequality (6)",
        "the same for s = 6",
        "s = 6".into(),
        format!("{sum} against {bound}"),
        sum < bound,
    ))
}
