//! Section 3 of the paper: isolating vertices, and forcing a non-planar graph.

use super::claim::{Claim, list, played};
use super::run::Run;
use avoider_basics::Error;
use avoider_figure::{Axis, Plot, Series};
use avoider_library::draw::Story;
use avoider_library::{Isolate, PlayReport, Result, Rules, Setup, Winner, Witness};
use avoider_rules::paper;

const AVOIDERS: [&str; 6] = ["random", "forest", "planar", "short-cycles", "hub", "greedy"];
const HUNDREDTHS: [u32; 6] = [49, 51, 53, 55, 57, 59];

fn games(run: &Run, sizes: &[u32], enforcer: &str, rules: &[Rules]) -> Result<Vec<PlayReport>> {
    let mut games = Vec::new();
    for (n, &rules) in sizes.iter().flat_map(|n| rules.iter().map(move |rules| (n, rules))) {
        let setup = Setup::new(&format!("K{n}"), "non-planar")?.bias("floor(0.59n)")?.rules(rules);
        for avoider in AVOIDERS {
            games.push(run.play(&setup, avoider, enforcer)?);
        }
    }
    Ok(games)
}

/// A claim that Enforcer wins. A board on which Avoider gets under nine edges fails it too.
fn forces(name: &'static str, claim: &'static str, sizes: &[u32], games: &[PlayReport]) -> Claim {
    let (won, lost): (Vec<&PlayReport>, Vec<_>) =
        games.iter().partition(|game| game.winner == Winner::Enforcer);
    let by_euler = won.iter().filter(|game| game.euler.is_some_and(|euler| euler.violated)).count();
    let enforcer = games.first().map_or("", |game| &game.enforcer);
    let mut figure = format!(
        "`{enforcer}` won {} of {} games at b = ⌊0.59n⌋; each win has a checked witness, and Euler's inequality alone would show {by_euler}",
        won.len(),
        games.len()
    );
    if !lost.is_empty() {
        figure += &format!(
            "; lost to {}",
            list(lost.iter().map(|game| format!(
                "{} on {} ({})",
                game.avoider, game.board, game.rulebook.rules
            )))
        );
    }
    Claim::new(name, claim, sizes, figure, played(lost.is_empty(), true)).against(&AVOIDERS)
}

pub fn claims(run: &mut Run) -> Result<()> {
    isolation(run)?;
    // With c = 1/1000, k/(k − 2) · (1 − c/2) < 1 reads 1999k < 2000(k − 2).
    let least = (3..100_000u32).find(|k| 1999 * k < 2000 * (k - 2));
    let figure = least.map_or("there is none".into(), |k| {
        format!("the least is k = {k}, so Lemma 3.2's own constants fit no n that can be played")
    });
    run.add(Claim::exact(
        "Inequality (7)",
        "some k ≥ 3 has k/(k − 2) · (1 − c/2) < 1, where c = 1/1000",
        "k from 3 up".into(),
        figure,
        least.is_some(),
    ))?;

    let sizes = &run.sizes(&[200], &[200, 400, 1000], 2000);
    let strict = games(run, sizes, "non-planarity", &[Rules::Strict])?;
    run.add(forces("Lemma 3.2", "for large n and b ≤ 0.59n, girth and isolation force a non-planar graph in the strict game", sizes, &strict))?;
    let monotone = games(run, sizes, "non-planarity", &[Rules::Monotone])?;
    run.add(forces(
        "Lemma 3.3",
        "the same under monotone rules, playing against one edge of each turn",
        sizes,
        &monotone,
    ))?;
    let trapped = games(run, sizes, "trap", &[Rules::Strict, Rules::Monotone])?;
    run.add(forces(
        "Proposition 1.5",
        "for large n and b ≤ 0.59n, Enforcer forces a non-planar graph under both rule sets",
        sizes,
        &trapped,
    ))?;

    let witnesses = trapped.iter().filter_map(|game| {
        if let Some(Witness::Kuratowski { paths }) = &game.witness {
            Some((game, paths))
        } else {
            None
        }
    });
    if let Some((game, _)) =
        witnesses.min_by_key(|(_, paths)| paths.iter().map(Vec::len).sum::<usize>())
    {
        let caption = format!(
            "A Kuratowski subgraph that `trap` forced on `{}`, on {} under {} rules.",
            game.avoider, game.board, game.rulebook.rules
        );
        let board = Setup::new(&game.board, "non-planar")?.board;
        let verdict = (game.winner, game.witness.clone());
        let story = Story::of_graph(board, game.rulebook, verdict, game.edges.clone());
        run.figures.push((caption, story.witness()?));
    }
    Ok(())
}

fn isolation(run: &mut Run) -> Result<()> {
    let sizes = &run.sizes(&[1240], &[1240, 3000], 10_000);
    let opponents = ["spoiler", "random"];
    let isolated = |n: u32, b: u32, avoider: &str, enforcer: &str| {
        let game =
            Isolate::new(&format!("K{n}"), &b.to_string())?.avoider(avoider).enforcer(enforcer);
        let report = game.limits(run.limits.clone()).run()?;
        report
            .isolated
            .map(|count| count as f64)
            .ok_or_else(|| Error::Limit(report.notes.join("; ")))
    };
    let mut margins = Vec::new();
    let mut series =
        ["bound", "isolate", "isolate-adaptive"].map(|name| (name.to_owned(), Vec::new()));
    for (&n, hundredths) in sizes.iter().flat_map(|n| HUNDREDTHS.map(|hundredths| (n, hundredths)))
    {
        let b = (hundredths * n / 100).max((49 * n).div_ceil(100));
        let bound = paper::isolation_bound(n, b.into());
        let counts =
            [isolated(n, b, opponents[0], "isolate")?, isolated(n, b, opponents[1], "isolate")?];
        margins.extend(counts.map(|count| (count - bound, bound)));
        if n == sizes[0] {
            let figures =
                [bound.max(0.0), counts[0], isolated(n, b, opponents[0], "isolate-adaptive")?];
            series.iter_mut().zip(figures).for_each(|((_, points), figure)| {
                points.push((f64::from(b) / f64::from(n), figure / f64::from(n)))
            });
        }
    }
    let met = margins.iter().filter(|&&(margin, _)| margin >= 0.0).count();
    let least = margins.iter().map(|&(margin, _)| margin).fold(f64::MAX, f64::min);
    let figure = format!(
        "the bound was met in {met} of {} games with b from 0.49n to 0.59n; the least margin was {least:.2} vertices",
        margins.len()
    );
    let evidence = played(met == margins.len(), margins.iter().any(|&(_, bound)| bound > 0.0));
    let claim =
        "for large n and 0.49n ≤ b ≤ 0.59n, the second player isolates n − 0.999 n²/(2b) vertices";
    run.add(Claim::new("Proposition 3.1", claim, sizes, figure, evidence).against(&opponents))?;
    let caption = format!(
        "Vertices isolated against `spoiler` at n = {}, and Proposition 3.1's bound.",
        sizes[0]
    );
    let title = "Proposition 3.1";
    let axes = [Axis::Linear("b/n"), Axis::Linear("isolated/n")];
    let series = series.map(|(name, points)| Series::new(&name, points)).into();
    run.figures.push((caption, Plot { title, axes, series, cursor: None }.figure()));
    Ok(())
}
