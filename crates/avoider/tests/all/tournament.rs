//! Tournament tables, conditions on a sweep's rows, and titles.

use crate::common::Folder;
use avoider::{Basis, FigureFormat, Job, Play, Setup, Side, Sweep, SweepReport, Winner};
use serde_json::json;

const GRID: &str = "sweep play K20,K45 two-cycles --bias 0.3n..0.9n..0.1n,2:0.8n,2:3n --rules strict,monotone --first avoider,enforcer --avoider forest,random --enforcer starve,random --seeds 2";

/// A sweep whose games ended as the letters say: Avoider `l`ost or `w`on, the result is
/// `u`nknown, or the row is `m`issing. C goes up from 0.1, then the board changes.
fn staged(boards: &str, seeds: u64, letters: &str) -> SweepReport {
    let sweep = Sweep::new(Job::Play, boards).unwrap().family("cycle").unwrap();
    let sweep = sweep.biases("0.1n..0.4n..0.1n").unwrap().first_seeds(seeds).unwrap();
    let mut report = sweep.run().unwrap();
    let mut letters = letters.chars().filter(|&letter| letter != ' ');
    report.rows.retain_mut(|row| {
        (row.evidence, row.winner) = match letters.next().unwrap() {
            'l' => (Basis::Played, Some(Winner::Enforcer)),
            'w' => (Basis::Played, Some(Winner::Avoider)),
            'u' => (Basis::Unknown, Some(Winner::Unknown)),
            _ => return false,
        };
        true
    });
    report
}

/// The first line of the table, after the names of the strategies.
fn entries(report: &SweepReport) -> String {
    let text = report.tournament().unwrap().to_string();
    Vec::from_iter(text.lines().nth(2).unwrap().split_whitespace().skip(2)).join(" ")
}

#[test]
fn each_cell_is_what_single_games_give() {
    let cells = Folder::new().json_lines(&format!("{GRID} --tournament"));
    assert_eq!(cells.len(), 64);
    for cell in &cells {
        let text = |key: &str| cell[key].as_str().unwrap();
        let (p, ratios) = match text("bias") {
            "Cn" => (1, vec![0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]),
            "2:Cn" => (2, vec![0.8, 3.0]),
            other => panic!("{other}"),
        };
        let loses = |c: &&f64| {
            let setup = Setup::new(&format!("K{}", cell["n"]), "two-cycles").unwrap();
            let setup = setup.bias(&format!("{p}:{c}n")).unwrap();
            let setup = setup.rules(text("rules").parse().unwrap());
            let setup = setup.first(text("first").parse::<Side>().unwrap());
            (0..2).any(|seed| {
                let play = Play::new(&setup).avoider(text("avoider")).enforcer(text("enforcer"));
                play.seed(seed).run().unwrap().winner == Winner::Enforcer
            })
        };
        let largest = ratios.iter().rfind(loses);
        assert_eq!(
            [&cell["largest_lost"], &cell["lost_at_largest_tried"], &cell["evidence"]],
            [&json!(largest), &json!(largest == ratios.last()), &json!("played")],
            "{cell}"
        );
    }
    // The grid has cells of all three kinds.
    let kind = |cell: &serde_json::Value| {
        (cell["largest_lost"].is_null(), cell["lost_at_largest_tried"] == true)
    };
    assert_eq!(std::collections::BTreeSet::from_iter(cells.iter().map(kind)).len(), 3);
}

#[test]
fn a_cell_says_what_it_leaves_open() {
    for (letters, entry, meaning) in [
        ("llww", "0.2", "no proof"),
        ("wwww", "none", "lost at no C of these games"),
        ("llll", ">=0.4", "may be higher"),
        ("wlww", "0.2*", "some smaller C"),
        ("llwu", "0.2?", "could raise it"),
        ("uwww", "none?", "could raise it"),
        ("uuuu", "?", "could raise it"),
        ("llwm", "0.2?", "could raise it"),
        ("llmm", ">=0.2?", "could raise it"),
        // An unknown game below a loss changes nothing.
        ("ulww", "0.2", "no proof"),
    ] {
        let report = staged("K10", 1, letters);
        let table = report.tournament().unwrap();
        assert_eq!(entries(&report), entry, "{letters}");
        assert!(table.to_string().contains(meaning) && table.latex().contains(meaning), "{table}");
        let plot = table.plot().unwrap().titled("Mine").render(FigureFormat::Svg);
        assert!(plot.contains("no proof"));
        assert_eq!(plot.contains(">?<"), entry.contains('?'), "{letters}");
        assert_eq!(plot.contains("Triangle"), entry.contains(">="), "{letters}");
        assert_eq!(plot.contains("Cross"), entry.contains("none"), "{letters}");
    }
    assert_eq!(entries(&staged("K10", 2, "ll wl ww ww")), "0.2 (1 of 2)");
    assert_eq!(entries(&staged("K10", 2, "wl ll ww ww")), "0.2");
}

#[test]
fn missing_rows_cast_doubt_on_their_own_cell_and_picked_rows_on_none() {
    let report = staged("K10..K12", 1, "llww lwww mwww");
    assert_eq!(entries(&report), "0.2 0.1 none?");
    assert_eq!(entries(&report.only("b/n>=0.2").unwrap()), "0.2 none none?");
    let fewer = report.only("n<12").unwrap().only("bias=0.10n,0.2n").unwrap();
    assert_eq!(entries(&fewer), ">=0.2 0.1");
    assert!(fewer.tournament().unwrap().to_string().contains("n<12 and bias=0.10n,0.2n"));
    // Each row of a shard stands alone, so nothing shows how many it lacks.
    assert_eq!(entries(&staged("K10..K11", 1, "lmwm wmwm")), "0.1? none?");
}

#[test]
fn c_is_as_given_or_else_b_over_n() {
    let largest = |biases: &str| {
        let line = format!("sweep play K15 triangle --avoider random --bias {biases} --tournament");
        let cell = Folder::new().json(&line);
        (cell["largest_lost"].clone(), cell["q"].clone())
    };
    assert_eq!(largest("0.15n,0.05n,99n"), (json!(0.15), json!(3)));
    assert_eq!(largest("'(1:0.15 n),1,99n'"), (json!(0.15), json!(3)));
    assert_eq!(largest("3,0.05n,99n"), (json!(0.2), json!(3)));
}

#[test]
fn a_saved_sweep_gives_the_table_of_a_fresh_one_and_keeps_every_row() {
    let folder = Folder::new();
    let options = "--tournament --where avoider=forest --where rules!=monotone";
    let fresh = folder.run(&format!("{GRID} {options} --out a.csv --plot a.svg"));
    let saved = folder.run(&format!("sweep show a.csv {options} --plot b.svg"));
    assert_eq!((fresh.status, &fresh.out), (0, &saved.out));
    assert_eq!(folder.read("a.svg"), folder.read("b.svg"));
    assert!(fresh.out.contains("forest") && !fresh.out.contains("\n  random"), "{}", fresh.out);
    assert_eq!(folder.read("a.csv").lines().count(), 1 + 576);
    let latex = folder.run(&format!("sweep show a.csv {options} --latex")).out;
    assert!(latex.contains("{llllrr}") && latex.contains("$K_{20}$ & $K_{45}$"), "{latex}");
}

#[test]
fn conditions_pick_the_rows_that_they_name() {
    let sweep = Sweep::new(Job::Play, "K8,K10").unwrap().family("K2,3").unwrap();
    let sweep = sweep.family("cycle").unwrap().biases("4,n,2:0.5n").unwrap().seeds("3,7").unwrap();
    let report =
        sweep.enforcers("starve,non-planarity:k=4,split=0.5,sweep").unwrap().run().unwrap();
    type Meets = fn(&avoider::Row) -> bool;
    let cases: [(&str, Meets); 11] = [
        ("enforcer = Starve", |row| row.enforcer.as_deref() == Some("starve")),
        ("enforcer!=non-planarity:k=4,split=0.5,sweep", |row| {
            row.enforcer.as_deref() == Some("starve")
        }),
        ("family=K2,3", |row| row.family.as_deref() != Some("cycle")),
        ("board=k10", |row| row.n == 10),
        ("n>8", |row| row.n == 10),
        ("n<=8", |row| row.n == 8),
        ("bias=1n,4", |row| row.p == 1),
        ("p=2", |row| row.p == 2),
        ("b==4", |row| row.q == 4),
        ("C=0.50", |row| 2 * row.q == u64::from(row.n)),
        ("seed>=7", |row| row.seed == Some(7)),
    ];
    for (condition, meets) in cases {
        let wanted = Vec::from_iter(report.rows.iter().filter(|row| meets(row)).cloned());
        assert!(wanted.len() < report.rows.len());
        assert_eq!(report.only(condition).unwrap().rows, wanted, "{condition}");
    }
}

#[test]
fn plots_take_conditions_and_a_title_that_stays_text() {
    let folder = Folder::new();
    let grid = "sweep play K10,K20 cycle --bias 2..4 --enforcer starve,sweep,random";
    let title = "--title '<b>&\\input{x}_1'";
    folder.run(&format!("{grid} --plot all.svg"));
    assert!(folder.read("all.svg").contains("random"));
    for what in ["", "--y winner", "--tournament"] {
        for file in ["a.svg", "a.tikz"] {
            let line = format!("{grid} {what} --where enforcer!=random {title} --plot {file}");
            assert_eq!(folder.run(&line).status, 0);
        }
        let [svg, tikz] = ["a.svg", "a.tikz"].map(|file| folder.read(file));
        assert!(svg.contains(">&lt;b&gt;&amp;\\input{x}_1</text>") && !svg.contains("play:"));
        assert!(svg.contains("sweep") && !svg.replace("!=random", "").contains("random"));
        assert!(tikz.contains("\\char92}input") && !tikz.contains("\\input"));
    }
    assert!(folder.run("draw position K4 cycle --title Mine").out.contains(">Mine</text>"));
}

#[test]
fn what_cannot_be_shown_is_refused_by_its_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        ("solve K4 cycle --tournament", "not of `solve`"),
        ("play K4 cycle --game maker-breaker --tournament", "not Maker-Breaker"),
        ("play K4 cycle --where forest", "not a condition"),
        ("play K4 cycle --where n=", "not a condition"),
        ("play K4 cycle --where avioder=forest", "`avoider`"),
        ("play K4 cycle --where winner=avoider", "unknown setting"),
        ("play K4 cycle --where avoider>3", "takes = or !="),
        ("play K4 cycle --where n>nan", "one number"),
    ] {
        folder.refuses(&format!("sweep {line} --out a.csv"), 2, cause);
    }
    assert_eq!(folder.files(), 0);
    folder.run("sweep solve K4,K5 cycle --out a.csv");
    for (options, cause) in [
        ("--tournament", "not of `solve`"),
        ("--where avoider=forest", "have no `avoider`"),
        ("--where n=4,6", "no row has the n `6`; the rows have 4, 5"),
        ("--where n=4 --where board=K5", "no row has n=4 and board=K5"),
    ] {
        folder.refuses(&format!("sweep show a.csv {options}"), 2, cause);
    }
    // With no file to keep them, the results are printed all the same.
    let run = folder.run("sweep play K9 cycle --where avoider=frest");
    assert!(run.status == 2 && run.out.contains("1 game") && run.err.contains("have forest"));
}
