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
    folder.refuses("solve K5 diamond", 2, "subgraph:GRAPH6");
    folder.refuses("solve K5 conected", 2, "the nearest is `connected`");
    folder.refuses("solve K5 planar", 2, "the nearest is `non-planar`");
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
