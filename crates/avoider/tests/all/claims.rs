//! A report says no more than is known.

use crate::common::Folder;

#[test]
fn a_sweep_counts_its_unknown_cells() {
    let folder = Folder::new();
    let said = folder.run("sweep solve K4,K24 cycle").out;
    assert!(said.contains("1 exact, 1 unknown") && !said.contains("Each result"), "{said}");
    assert!(folder.run("sweep solve K4,K5 cycle").out.contains("Each result is exact"));
}

#[test]
fn a_line_is_winning_and_not_best() {
    let said = Folder::new().run("solve K6 perfect-matching --game maker-breaker").out;
    assert!(said.contains("A winning move for Maker") && !said.to_lowercase().contains("best"));
}

#[test]
fn the_claim_about_forests_is_shown_for_its_own_game_alone() {
    let folder = Folder::new();
    let play = "play K2000 cycle --avoider forest --bias '200 n ln n' --enforcer starve --game";
    for (game, shown) in [("avoider-enforcer", true), ("maker-breaker", false)] {
        assert_eq!(folder.run(&format!("{play} {game}")).out.contains("Claim 2.1"), shown);
        assert_eq!(folder.json(&format!("{play} {game}"))["claim_applies"], shown);
    }
}

#[test]
fn monotone_maker_breaker_is_explained() {
    let folder = Folder::new();
    for (command, rules) in [("solve", "monotone"), ("thresholds", "monotone"), ("solve", "strict")]
    {
        let said =
            folder.run(&format!("{command} K4 cycle --game maker-breaker --rules {rules}")).out;
        assert_eq!(said.contains("Maker just takes everything"), rules == "monotone", "{said}");
    }
}

#[test]
fn a_family_is_suggested_only_for_a_slip() {
    let folder = Folder::new();
    folder.refuses("solve K5 kite", 2, "subgraph:GRAPH6");
    folder.refuses("solve K5 conected", 2, "the nearest is `connected`");
    folder.refuses("solve K5 connectivity", 2, "the nearest is `connected`");
    folder.refuses("solve K5 domination", 2, "the nearest is `dominating-set`");
    for other_game in ["planar", "even-cycle", "acyclic", "2-colorable"] {
        let refusal = folder.run(&format!("solve K5 {other_game}"));
        assert!(refusal.status == 2 && !refusal.err.contains("nearest"), "{}", refusal.err);
    }
    for command in ["solve", "thresholds", "sweep solve"] {
        folder.refuses(&format!("{command} K4-K8 cycle"), 2, "K4..K8");
    }
}

#[test]
fn a_latex_table_spells_a_name_in_ascii() {
    let folder = Folder::new();
    folder.write("Erdős_α.txt", "a b\n");
    let table = folder.run("thresholds Erdős_α.txt --latex").out;
    assert!(table.is_ascii() && table.contains(r"Erd\H{o}s\texttt{\char95}$\alpha$"), "{table}");
    folder.write("ŁÆęΓΔ.txt", "a b\n");
    let table = folder.run("thresholds ŁÆęΓΔ.txt --latex").out;
    assert!(table.contains(r"{\L}{\AE}{e\llap{\reflectbox{\char24}}}$\Gamma$$\Delta$"), "{table}");
}

#[test]
fn dollars_are_mathematics_only_on_request() {
    let folder = Folder::new();
    let plot = |options: &str| {
        let line =
            format!("sweep solve K4,K5 cycle --plot p.tikz --title 'On $K_n$ & 5%' {options}");
        assert_eq!(folder.run(&line).status, 0);
        folder.read("p.tikz")
    };
    assert!(plot("--math").contains(r"On $K_n$ \texttt{\char38} 5\texttt{\char37}"));
    assert!(!plot("").contains("$K_n$"));
    let table = folder.run("thresholds K4 cycle --latex --caption 'At $b$, 1.5 or -2' --math").out;
    assert!(table.starts_with("\\begin{table}") && table.ends_with("\\end{table}\n"), "{table}");
    assert!(table.contains(r"\caption{At $b$, 1.5 or -2}"), "{table}");
    folder.refuses("thresholds K4 cycle --latex --caption 'At $b' --math", 2, "no partner");
    let games = "sweep play K20 cycle --bias 0.25n,1.25n --tournament --latex --caption Mine";
    let table = folder.run(games).out;
    assert!(table.contains(r"\caption{Mine}") && table.contains("0.25"), "{table}");
}
