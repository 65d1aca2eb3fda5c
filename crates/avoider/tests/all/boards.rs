//! Named boards against their definitions, multigraphs, `.pg` files, and sweeps over them.

use crate::common::Folder;
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_formats::source;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn sets(name: &str, family: Option<&str>) -> BTreeSet<u32> {
    let board = source::played(
        source::named(name, family.map(|name| name.parse().unwrap()), Default::default()).unwrap(),
        Default::default(),
    )
    .unwrap();
    board.sets().unwrap().sets().map(|set| set.iter().map(|e| 1 << e).sum()).collect()
}

/// The minimal sets that pass a test, among all sets of so many elements.
fn minimal(size: u32, holds: impl Fn(u32) -> bool) -> BTreeSet<u32> {
    let holds = Vec::from_iter((0..1 << size).map(holds));
    (0..1 << size)
        .filter(|&set: &u32| {
            holds[set as usize]
                && (0..size).all(|e| set >> e & 1 == 0 || !holds[(set ^ 1 << e) as usize])
        })
        .collect()
}

/// The sets of so many elements, in increasing order, that pass a test.
fn tuples(size: u32, count: u32, holds: impl Fn(&[i32]) -> bool) -> BTreeSet<u32> {
    let members = |set: u32| Vec::from_iter((0..size as i32).filter(|e| set >> e & 1 == 1));
    (0..1 << size).filter(|set: &u32| set.count_ones() == count && holds(&members(*set))).collect()
}

#[test]
fn named_sets_are_those_of_their_definitions() {
    for (rows, columns) in [(1, 1), (1, 3), (3, 1), (3, 3), (3, 5), (4, 4), (5, 3)] {
        let is_beside = |a: i32, b: i32| {
            let [down, right] = [a / columns - b / columns, a % columns - b % columns];
            down.abs().max(right.abs()).max((down + right).abs()) == 1
        };
        let crosses = |set: u32| {
            let cells = || (0..rows * columns).filter(|e| set >> e & 1 == 1);
            let mut reached = Vec::from_iter(cells().filter(|&e| e < columns));
            while let Some(next) = cells()
                .find(|e| !reached.contains(e) && reached.iter().any(|&other| is_beside(*e, other)))
            {
                reached.push(next);
            }
            reached.iter().any(|e| e / columns == rows - 1)
        };
        assert_eq!(
            sets(&format!("hex:{rows}x{columns}"), None),
            minimal((rows * columns) as u32, crosses)
        );
    }
    let is_even = |values: Vec<i32>, most: i32| {
        values
            .windows(2)
            .all(|two| two[1] - two[0] == values[1] - values[0] && (two[1] - two[0]).abs() <= most)
    };
    let is_line = |cells: &[i32], width: i32| {
        is_even(cells.iter().map(|e| e / width).collect(), 1)
            && is_even(cells.iter().map(|e| e % width).collect(), 1)
    };
    assert_eq!(sets("row:4x5,3", None), tuples(20, 3, |cells| is_line(cells, 5)));
    assert_eq!(sets("cube:4,2", None), tuples(16, 4, |cells| is_line(cells, 4)));
    assert_eq!(sets("cube:2,3", None).len(), 28);
    assert_eq!(sets("progressions:14,4", None), tuples(14, 4, |terms| is_even(terms.to_vec(), 99)));
    assert_eq!(sets("boxes:2,1,3", None), [0b11, 0b100, 0b111000].into());
    // Among the tetrominoes, the distances between its cells tell a shape up to turns and flips.
    let distances = |cells: &[i32]| {
        let mut all = Vec::from_iter(cells.iter().flat_map(|a| {
            cells.iter().map(move |b| (a / 4 - b / 4).pow(2) + (a % 4 - b % 4).pow(2))
        }));
        all.sort_unstable();
        all
    };
    for (shape, cells) in [
        ("tippy", [0, 1, 5, 6]),
        ("##./.##", [0, 1, 5, 6]),
        ("Elly", [0, 1, 2, 4]),
        ("square", [0, 1, 4, 5]),
        ("111/010", [0, 1, 2, 5]),
    ] {
        assert_eq!(
            sets(&format!("polyomino:4x4,{shape}"), None),
            tuples(16, 4, |other| distances(other) == distances(&cells)),
            "{shape}"
        );
    }
    let count =
        |name| source::named(name, None, Default::default()).unwrap().sets().unwrap().sets().len();
    assert_eq!(
        ["hex:6", "cube:4,3", "polyomino:8x8,snaky", "row:3,4"].map(count),
        [3848, 76, 224, 0]
    );
}

#[test]
fn named_graphs_and_their_families_on_vertices_are_those_of_their_definitions() {
    let near = |a: u32, b: u32, count: u32| a.abs_diff(b).min(count - a.abs_diff(b));
    let pairs = [3, 12, 17, 6, 24, 20, 18, 10, 9, 5];
    type IsEdge<'a> = &'a dyn Fn(u32, u32) -> bool;
    let definitions: [(&str, u32, IsEdge); 10] = [
        ("C7", 7, &|u, v| near(u, v, 7) == 1),
        ("P6", 6, &|u, v| u.abs_diff(v) == 1),
        ("Q3", 8, &|u, v| (u ^ v).count_ones() == 1),
        ("K2,2,2", 6, &|u, v| u / 2 != v / 2),
        ("grid:3x4", 12, &|u, v| (u / 4).abs_diff(v / 4) + (u % 4).abs_diff(v % 4) == 1),
        ("torus:3x4", 12, &|u, v| near(u / 4, v / 4, 3) + near(u % 4, v % 4, 4) == 1),
        ("petersen", 10, &|u, v| pairs[u as usize] & pairs[v as usize] == 0),
        ("gnp:5,1,7", 5, &|u, v| u != v),
        ("gnp:5,0,7", 5, &|_, _| false),
        ("g6:Bg", 3, &|u, v| u.abs_diff(v) == 1),
    ];
    for (name, n, is_edge) in definitions {
        let Instance::Graph(graph, _) =
            &*source::named(name, "cycle".parse().ok(), Default::default()).unwrap().instance()
        else {
            unreachable!()
        };
        let edges = Vec::from_iter(
            (0..n).flat_map(|v| (0..v).map(move |u| [u, v])).filter(|&[u, v]| is_edge(u, v)),
        );
        assert_eq!((graph.n(), graph.edges()), (n, &edges[..]), "{name}");
        let closed = BTreeSet::from_iter(
            (0..n)
                .map(|v| (0..n).filter(|&u| u == v || is_edge(u, v)).map(|u| 1 << u).sum::<u32>()),
        );
        assert_eq!(sets(name, Some("neighborhood")), closed, "{name}");
        let dominating = minimal(n, |set| closed.iter().all(|around| around & set != 0));
        assert_eq!(sets(name, Some("dominating-set")), dominating, "{name}");
        let watch = avoider::Limits::default().start();
        let derived = avoider_kernel::family::vertices::sets(
            "dominating-set",
            &avoider_kernel::graph::Graph::new(graph.n(), graph.edges().to_vec()),
            &mut avoider_kernel::family::plain::Effort::new(
                u64::MAX,
                &avoider_check::host::Job::new(&watch, 0, &avoider_families::Family::judge),
            ),
        );
        assert_eq!(
            BTreeSet::from_iter(
                derived.unwrap().iter().map(|set| set.iter().map(|v| 1 << v).sum::<u32>())
            ),
            dominating,
            "{name}"
        );
    }
}

#[test]
fn doubtful_names_are_refused_and_a_file_wins() {
    let folder = Folder::new();
    for (board, status, cause) in [
        ("hex:16", 3, "too many sets"),
        ("hex:9", 3, "too many sets"),
        ("cube:9,9", 3, "at most"),
        ("progressions:9999999,3", 3, "too many sets"),
        ("Q99 cycle", 3, "at most"),
        ("C90 dominating-set", 3, "`neighbourhood`"),
        ("hex:0", 2, "no cells"),
        ("hex:4 cycle", 2, "leave the family out"),
        ("C5", 2, "name a family"),
        ("C2 cycle", 2, "at least 3"),
        ("row:3x3", 2, "row:7x7,5"),
        ("polyomino:4x4,snakey", 2, "`snaky`"),
        ("gnp:5,2,1 cycle", 2, "from 0 to 1"),
        ("K2,2..K3,5 cycle", 2, "grow together"),
        ("C9..C5 cycle", 2, "empty"),
        ("K4 cycle+neighbourhood", 2, "on edges"),
    ] {
        folder.refuses(&format!("solve {board}"), status, cause);
    }
    folder.write("C5", "a b\n");
    assert_eq!(folder.json("solve C5")["elements"], 2);
}

#[test]
fn multigraphs_keep_their_parallel_edges() {
    let folder = Folder::new();
    folder.write("twice.edges", "0 1\n0 1\n1 2\n1 2\n");
    let links = json!([0, 0, 2, 2].map(|v| json!({ "source": v, "target": 1 })));
    folder.write(
        "twice.json",
        json!({ "multigraph": true, "nodes": [0, 1, 2], "links": links }).to_string(),
    );
    let game = "connected --game maker-breaker --first breaker";
    assert_eq!(folder.json(&format!("solve twice.edges --as-written {game}"))["winner"], "breaker");
    for board in ["twice.edges --format multigraph", "twice.json"] {
        let report = folder.json(&format!("solve {board} {game} --from 0-1#2 --proof p"));
        assert_eq!((&report["winner"], &report["best_move"]), (&json!("maker"), &json!([0, 1])));
        assert_eq!(folder.json("verify p")["winner"], "maker");
        assert_eq!(folder.json(&format!("play {board} {game} --record r"))["completed_in"], 2);
        assert_eq!(folder.json("verify r")["winner"], "maker");
        assert!(folder.run("draw record r").out.contains("1-2#2"));
    }
}

/// Whether Black completes a set first, by minimax.
fn black_wins(
    sets: &[Vec<u32>; 2],
    owned: [u32; 2],
    choices: u32,
    free: u32,
    order: &[usize],
) -> bool {
    let owner = (0..2).find(|&side| sets[side].iter().any(|set| set & !owned[side] == 0));
    let Some(&mover) = order.first().filter(|_| owner.is_none() && free != 0) else {
        return owner == Some(0);
    };
    let mut picks = (0..32).map(|e| 1 << e).filter(|pick| pick & choices != 0);
    let wins = |pick: u32| {
        let mut owned = owned;
        owned[mover] |= pick;
        black_wins(sets, owned, free ^ pick, free ^ pick, &order[1..]) == (mover == 0)
    };
    picks.any(wins) == (mover == 0)
}

#[test]
fn pg_files_agree_with_minimax_and_are_proved() {
    let folder = Folder::new();
    let [path, proof] = ["game.pg", "proof"].map(|name| folder.path().join(name));
    let mut rng = Rng::new(1);
    let mut wins = 0;
    for _ in 0..1500 {
        let some =
            |rng: &mut Rng, count: u64| (0..count).fold(0u32, |set, _| set | 1 << rng.below(9));
        let sets = [9, 5].map(|most| {
            Vec::from_iter((0..rng.below(most)).map(|_| some(&mut rng, 3) | some(&mut rng, 1)))
        });
        let count = rng.below(2);
        let black = some(&mut rng, count);
        let stones = [black, some(&mut rng, count) & !black];
        let free = 0x1ff ^ stones[0] ^ stones[1];
        let first_moves = if rng.below(3) == 0 { some(&mut rng, 3) & free } else { 0 };
        let alternates = rng.below(2) == 0;
        let order = Vec::from_iter(
            (0..rng.index(11)).map(|time| if alternates { time % 2 } else { rng.index(2) }),
        );
        let names = |set: &u32| {
            String::from_iter((0..9).filter(|e| set >> e & 1 == 1).map(|e| format!("v{e} "))) + "\n"
        };
        let times = |all: bool| {
            String::from_iter(
                (0..order.len())
                    .filter(|&time| all || order[time] == 0)
                    .map(|time| format!("t{time} ")),
            ) + "\n"
        };
        let mut sections = [
            format!("#positions\n{}", names(&0x1ff)),
            format!("#times\n{}", times(true)),
            format!("#blackturns\n{}", times(false)),
            format!("#blackwins\n{}", String::from_iter(sets[0].iter().map(names))),
            format!("#whitewins\n% hers\n{}", String::from_iter(sets[1].iter().map(names))),
            format!("#blackinitials\n{}", names(&stones[0])),
            format!("#whiteinitials\n{}", names(&stones[1])),
            format!("#firstmoves\n{}", names(&first_moves)),
        ];
        rng.shuffle(&mut sections);
        folder.write("game.pg", sections.concat());
        let expected = black_wins(
            &sets,
            stones,
            if first_moves == 0 { free } else { first_moves },
            free,
            &order,
        );
        let read =
            avoider::Setup::read(&path, None, None).and_then(|mut setups| setups.next().unwrap());
        let has_set = |side: usize| sets[side].iter().any(|set| set & !stones[side] == 0);
        if has_set(0) && has_set(1) || first_moves != 0 && first_moves & free == 0 {
            assert!(matches!(read, Err(avoider::Error::Input(_))), "{}", sections.concat());
            continue;
        }
        let setup = read.unwrap();
        let report = avoider::Solve::new(&setup).fastest().proof(&proof).run().unwrap();
        let verified = avoider::verify(&proof, &avoider::Limits::default())
            .map(|verified| (verified.winner, verified.length));
        assert_eq!(
            report.winner.as_str(),
            if expected { "first" } else { "second" },
            "{}",
            sections.concat()
        );
        assert_eq!(verified, Ok((report.winner, report.length)), "{}", sections.concat());
        let reason = if alternates { avoider::Reason::Cases } else { avoider::Reason::Count };
        let explained = avoider::Explain::new(&setup).reason(reason).run();
        assert_eq!(explained.map(|found| found.winner), Ok(report.winner), "{}", sections.concat());
        wins += usize::from(expected);
    }
    assert!((150..1200).contains(&wins));
}

#[test]
fn a_pg_file_that_may_be_another_game_is_refused() {
    let folder = Folder::new();
    let clean =
        "#version\n1.0\n#positions\na b c\n#times\n1 2 3\n#blackturns\n1 3\n#blackwins\na b\nb c\n";
    for (from, to, cause) in [
        ("#version", "#neighbours", "`#neighbours` is not in"),
        ("1.0", "2.0", "only 1.0"),
        ("b c\n#times", "b b\n#times", "twice"),
        ("1 3", "1 4", "`4` is not in #times"),
        ("\na b\n", "\na d\n", "line 10: `d` is not in #positions"),
        ("#times\n1 2 3\n", "", "no #times"),
        ("#blackturns\n", "#blackturns ", "stands alone"),
        ("1 3", "1 3 # Black's", "`%` a comment"),
        ("#times", "# the picks\n#times", "`%` a comment"),
    ] {
        folder.write("game.pg", clean.replacen(from, to, 1));
        folder.refuses("solve game.pg", 2, cause);
    }
    let short = clean.replace("1 2 3", "1 2").replace("1 3", "1");
    folder.write("game.pg", short.replace('\n', " % black\n"));
    let report = folder.json("solve game.pg");
    assert_eq!((&report["winner"], &report["elements"]), (&json!("second"), &json!(3)));
    folder.write("game.pg", format!("\u{feff}{}", clean.replace('\n', " \r\n")));
    assert_eq!(folder.json("solve game.pg")["best_move"], "b");
    assert_eq!(folder.json("solve game.pg --rounds 1")["winner"], "second");
    assert_eq!(folder.json("sweep solve game.pg")["winner"], "first");
    folder.refuses("solve game.pg --bias 2", 2, "its own rules");
    folder.refuses("play game.pg", 2, "only `solve`");
}

#[test]
fn a_sweep_takes_any_boards_and_resumes_in_version_2() {
    let folder = Folder::new();
    let column = |line: &str, key: &str| {
        Value::from_iter(folder.json_lines(line).iter().map(|row| row[key].clone()))
    };
    assert_eq!(
        column("sweep solve K2,2..K3,3,K4,C5..C9..4,petersen cycle --bias 9", "board"),
        json!(["K2,2", "K3,3", "K4", "C5", "C9", "petersen"])
    );
    assert_eq!(column("sweep solve K4 cycle --bias 1..2:1..2", "p"), json!([1, 1, 2, 2]));
    assert_eq!(folder.feed("sweep solve - triangle --json", b"Bw\nC~\n").out.lines().count(), 2);
    folder.refuses("sweep solve hex:2 cycle", 2, "leave the family out");

    let line = "sweep solve hex:2..hex:3,row:3x3,3 --game maker-breaker --fastest --out rows.csv";
    let stored = include_str!("../samples/sweep-v2.csv");
    folder.write("rows.csv", &stored[..stored.trim_end().rfind('\n').unwrap() + 20]);
    assert!(folder.run(line).out.contains("3 games, 2 from the file"));
    assert_eq!(column(line, "length"), json!([2, 3, 4]));
    assert!(
        folder.run(&format!("{line} --plot lengths.svg --y length")).status == 0
            && folder.read("lengths.svg").contains(">4<")
    );

    folder.write("sets.txt", "a b\n");
    folder.json("sweep play sets.txt --game client-waiter --out own.csv");
    folder.write("sets.txt", "a b\nc\n");
    folder.refuses("sweep play sets.txt --game client-waiter --out own.csv", 2, "another grid");
}
