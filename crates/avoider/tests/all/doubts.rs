//! A file is read as its author meant it, or refused with a way out.

use avoider::{Error, FileOptions, Limits, Setup};
use avoider_basics::rng::Rng;

/// How a file is read: its size in words, or the refusal.
fn read(name: &str, text: &str, family: &str, options: FileOptions) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let family = Some(family).filter(|family| !family.is_empty());
    match Setup::read_with(&path, family, options, &Limits::default())
        .and_then(|mut setups| setups.next().unwrap())
    {
        Ok(setup) => Ok(setup.read_as().unwrap().split_once(": ").unwrap().1.into()),
        Err(Error::Input(cause)) => Err(cause),
        Err(other) => panic!("{text}: {other}"),
    }
}

#[test]
fn a_doubtful_file_is_refused_unless_it_is_to_be_read_as_written() {
    for (name, text, family, cause) in [
        // Characters that names seldom have.
        ("s.txt", "* p q\n* q r\n", "", "line 1: `*` does not look like a name"),
        ("s.txt", "• p q\n• q r\n", "", "does not look like a name"),
        ("s.md", "```\np q\nq r\n```\n", "", "line 1"),
        ("s.md", "| p | q |\n| q | r |\n", "", "`|`"),
        ("s.txt", "n=5\n1 2\n2 3\n", "", "`n=5`"),
        ("s.txt", "p\u{2060} q\np r\n", "", "\\u{2060}"),
        ("s.txt", "1..4\n3 5\n", "", "`1..4`"),
        ("s.txt", "1) 4 5\n2) 5 6\n", "", "unmatched"),
        ("s.csv", "1;2;0,5\n2;3;1,5\n", "", "`1;2;0`"),
        ("s.csv", "p,q # the first\nq,r\n", "", "does not look like a name"),
        ("s.txt", "[[[1, 2], [3]], [[4], [5]]]", "", "would be one name"),
        // Missing values and padding.
        ("s.csv", "4,5,NA\n6,7,8\n", "", "line 1: `NA` stands for a missing value"),
        ("s.txt", "[[4.0, 5.0, nan], [5.0, 6.0, 7.0]]", "", "`nan`"),
        ("g.csv", "source,target\n1,2\n3,NaN\n", "cycle", "line 3"),
        ("s.csv", "4,5,-1\n5,6,7\n", "", "`-1` stands only at the ends of rows"),
        ("s.json", "[[4, 5, -9], [5, 6, -9], [4, 6, 7]]", "", "`-9`"),
        ("s.csv", "4,5,0\n5,6,7\n4,6,7\n", "", "may be padding"),
        ("s.txt", "4 5 0\n1 5 0\n1 4 0\n", "", "may be padding"),
        ("s.txt", "p q q\nq r\n", "", "`q` is in the set twice"),
        // Rows that stand apart.
        (
            "g.txt",
            "4 3\n0 1\n1 2\n2 3\n",
            "cycle",
            "line 1: these may be counts of the lines or names below; if so, use --skip-rows 1",
        ),
        ("g.txt", "9 3\n0 1\n1 2\n2 3\n", "cycle", "isolated vertices"),
        ("s.txt", "2 9\n1 2 3\n2 3 4\n", "", "`board:`"),
        ("s.txt", "2\n1 2 3\n2 3 4\n", "", "counts"),
        ("s.txt", "4 3\n1 2 3\n2 3 4\n", "", "counts"),
        ("g.txt", "u v\nann bob\ncy dee\n", "cycle", "line 1: this may be a title or the heads"),
        ("g.txt", "x y\na b\nb c\n", "cycle", "--skip-rows 1"),
        ("g.csv", "\"V1\",\"V2\"\n1,2\n2,3\n", "cycle", "heads"),
        ("g.csv", "boss,clerk\nAnn,Bob\nBob,Cy\nboss,clerk\nCy,Dee\n", "cycle", "heads"),
        ("s.csv", "X1,X2\nA1,B1\nB1,C1\n", "", "heads"),
        ("s.csv", "0,1,2\n5,6,7\n4,6,9\n", "", "heads"),
        ("s.csv", "0,1,2\n0,1,3\n1,2,4\n2,3,0\n3,4,1\n4,0,2\n", "", "heads"),
        (
            "s.txt",
            "# mine\nTable 2\na1 b1\nb1 c1\n",
            "",
            "line 2: this may be a title or the heads of columns; if so, use --skip-rows 2",
        ),
        ("s.txt", "A big game\n\nann bob\ncy dee\n", "", "title"),
        ("s.txt", "1 2\n2 5\n5 7\nTotal 5\n", "", "line 4: this is unlike the other lines"),
        ("s.txt", "Round 1\n1 2 3\nRound 2\n2 3 4\n", "", "unlike the other lines"),
        ("s.csv", "Ann,Bob\nBob,Cy\nReserves\nCy,Dee\n", "", "line 3"),
        ("g.tgf", "1 p\n2 q\n3 r\n#\n1 2\n2 3\n", "cycle", "unlike the other lines"),
        ("g.csv", "1,2\nfrom,to\n2,3\n3,1\n", "cycle", "is above the heads"),
        ("g.txt", "from to\nto x\n", "cycle", "also a vertex"),
        // Columns that do.
        ("s.txt", "1 4 5\n2 1 5\n3 2 4\n", "", "first column"),
        ("s.txt", "1 p q\n2 q r\n3 p r\n", "", "first column"),
        ("s.csv", "101,1,2\n102,2,3\n103,1,3\n", "", "first column"),
        ("s.csv", "Sales,Ann,Bob\nLegal,Bob,Cy\nAudit,Ann,Cy\n", "", "first column"),
        ("s.txt", "2 4 5\n3 1 5 6\n2 1 4\n", "", "first column"),
        ("s.txt", "e 1 2\ne 2 3\n", "", "first column"),
        ("s.csv", "s1,p\ns1,q\ns2,q\ns2,r\n", "", "first column"),
        ("s.txt", "1 2 3 0.5\n2 3 4 0.7\n", "", "last column"),
        ("s.csv", "p,q,done\nq,r,open\np,r,done\n", "", "last column"),
        ("s.csv", "name,p,q,r\none,0,1,1\ntwo,1,0,1\n", "", "matrix"),
        // Spellings.
        ("g.txt", "1e+05 7\n7 8\n", "cycle", "`1e+05` may be rounded"),
        ("g.txt", "3 4\n4 03\n", "cycle", "`3` and `03`"),
        ("s.txt", "1 2 3.\n2 4 5\n", "", "stray point"),
        ("s.csv", "Anna,Bob\nanna,Cy\nBob,Cy\n", "", "may be one name"),
        // Sets that were not split, and nothing at all.
        ("s.txt", "wx\nyz\n", "", "would be one name"),
        ("s.csv", "p q\nr s\n", "", "--format text"),
        ("s.csv", "p\tq\nr\ts\n", "", "--format tsv"),
        ("s.csv", "Ann,\"1, 2\"\nBob,\"2, 3\"\n", "", "would be one name"),
        ("s.txt", "", "", "no sets"),
        ("g.txt", "# none\n", "cycle", "no sets or edges"),
        // What a list of edges cannot say.
        ("g.txt", "#0 a\na b\n", "cycle", "line 1: `#0 a` may be a comment or names"),
        ("g.txt", "0 1\n3 4\n1 3\n", "connected", "2 is on no edge"),
        ("g.txt", "0 1\n1 2\n1 0\n", "cycle", "line 3: this is the edge of line 1 again"),
        ("g.col", "p edge 3 1\ne 1 2\ne 2 3\n", "cycle", "announces 1 edge"),
        ("s.txt", "(;SZ[2];B[b1])\n", "", "opens an SGF game record"),
        ("s.txt", "AB[a1]AW[b2] c\nc d\n", "", "does not look like a name"),
        // Keys that are not read.
        ("s.json", r#"{"size": 9, "sets": [[1, 2]]}"#, "", "the key `size`"),
        ("s.json", r#"{"spare": [3], "sets": [[1, 2]]}"#, "", "the key `spare`"),
        ("s.json", r#"{"game": "maker-breaker", "sets": [[1, 2]]}"#, "", "the key `game`"),
        ("g.json", r#"{"order": 4, "edges": [[0, 1], [1, 2]]}"#, "cycle", "the key `order`"),
        ("s.hif", r#"{"edges": [{"edge": 7}], "incidences": []}"#, "", "has no node"),
    ] {
        let refusal = read(name, text, family, FileOptions::default()).expect_err(text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
        let as_written =
            read(name, text, family, FileOptions { as_written: true, ..FileOptions::default() });
        assert_eq!(as_written.is_ok(), refusal.contains("--as-written"), "{text}: {as_written:?}");
    }
}

#[test]
fn skipping_the_rows_that_a_refusal_names_gives_the_game() {
    for (name, text, family, size) in [
        ("s.txt", "Two pairs\nof four\n1 2\n3 4\n", "", "4 elements, 2 sets"),
        ("s.txt", "# mine\n\n4 3\n1 2\n3 4\n2 3\n", "", "4 elements, 3 sets"),
        (
            "g.csv",
            "sep=;\nboss;clerk\nAnn;Bob\nBob;Cy\nboss;clerk\nDee;Eve\n",
            "cycle",
            "5 vertices, 3 edges",
        ),
    ] {
        let mut skipped = 0;
        let found = loop {
            match read(
                name,
                text,
                family,
                FileOptions { skip_rows: skipped, ..FileOptions::default() },
            ) {
                Ok(found) => break found,
                Err(refusal) => {
                    skipped =
                        refusal.split_once("--skip-rows ").expect(&refusal).1[..1].parse().unwrap()
                }
            }
        };
        assert_eq!((found.as_str(), skipped > 0), (size, true), "{text}");
    }
}

#[test]
fn ordinary_games_are_not_doubted() {
    for (name, text, family) in [
        ("s.txt", "1 2 4\n2 3 5\n3 4 6\n4 5 7\n5 6 1\n6 7 2\n7 1 3\n", ""),
        ("s.txt", "1 2 3\n2 3 4\n3 5 6\n", ""),
        ("s.txt", "1 4 7\n2 5 8\n3 6 9\n", ""),
        ("s.csv", "0,1\n2,3\n4,5\n", ""),
        ("s.txt", "1 2 5\n1 3 6\n2 3 7\n", ""),
        ("s.txt", "#sets of a game\na b\n#2 more\nc d\n", ""),
        ("s.txt", "a b\nc d\nd e\n", ""),
        ("s.csv", "1,5,\n1,4,\n2,5,3\n", ""),
        ("s.txt", "a b c\na b d\ne\n", ""),
        ("s.txt", "-1 0 1\n0 1 2\n-1 2 3\n", ""),
        ("s.txt", "0 1 ∞\n2 3 ∞\n0 2 4\n", ""),
        ("s.txt", "0 1 inf\n2 3 inf\n0 2 4\n", ""),
        ("s.txt", "x_{1} f(y)\nf(y) v'\n", ""),
        ("s.txt", "r1 c1 s1\nr1 c2 s2\nr2 c1 s2\nr2 c2 s1\n", ""),
        ("s.txt", "a1 a2\nb1 b2\nb2 b3\n", ""),
        ("s.txt", "01 02\n02 10\n", ""),
        ("s.txt", "\"NA\" \"a;b\"\n\"NA\" \"c\"\n", ""),
        ("s.txt", "board: 1 2 Total\nTotal 1\n2\n", ""),
        ("s.csv", "\"(0, 1)\",\"(1, 1)\"\n\"(0, 0)\",\"(1, 1)\"\n", ""),
        ("s.csv", "Ann,Bob\nBob,Cy\nDee,Eve\n", ""),
        ("s.json", r#"{"name": "two", "version": 3, "n": 4, "sets": [[1, 2], [3, 4]]}"#, ""),
        ("s.json", "[[1], [2]]", ""),
        ("g.txt", "v1 v2\nv3 v4\nv4 v5\n", "cycle"),
        ("g.txt", "a 1\na 2\nb 1\n", "cycle"),
        ("g.csv", "0,1\n1,2\n2,3\n", "connected"),
        ("g.txt", "0 1\n3 4\n1 3\n", "cycle"),
        ("g.txt", "10 20\n20 30\n", "connected"),
    ] {
        assert!(
            read(name, text, family, FileOptions::default()).is_ok(),
            "{text}: {:?}",
            read(name, text, family, FileOptions::default())
        );
    }
}

/// The same sets are read bare, and refused under each thing that programs and people put around them.
#[test]
fn what_is_put_around_a_game_is_noticed() {
    let mut rng = Rng::new(1);
    let mut doubted = 0;
    for _ in 0..150 {
        let spell: fn(usize) -> String = rng.pick(&[
            (|e| (e + 1).to_string()) as fn(usize) -> String,
            |e| char::from(b'a' + e as u8).into(),
            |e| format!("v{e}"),
            |e| ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"][e].into(),
        ]);
        let mut sets = std::collections::BTreeSet::new();
        while sets.len() < 9 {
            let mut set = Vec::from_iter(0..8);
            rng.shuffle(&mut set);
            set[..3].sort_unstable();
            sets.insert(set[..3].to_vec());
        }
        let rows = Vec::from_iter(
            sets.iter().map(|set| Vec::from_iter(set.iter().map(|&e| spell(e))).join(",")),
        );
        let each = |around: fn(usize, &str) -> String| {
            Vec::from_iter(rows.iter().enumerate().map(|(at, row)| around(at, row))).join("\n")
        };
        let bare = rows.join("\n");
        let read = |text: &str| read("s.csv", text, "", FileOptions::default());
        doubted += usize::from(read(&bare).is_err());
        for text in [
            format!("first,second,third\n{bare}"),
            format!("Our triples\n{bare}"),
            format!("{bare}\nEnd"),
            each(|at, row| format!("{at},{row}")),
            each(|at, row| format!("T{at},{row}")),
            each(|_, row| format!("3,{row}")),
            each(|_, row| format!("{row},0")),
            each(|at, row| format!("{row},0.{at}5")),
            each(|_, row| format!("\"{row}\"")),
        ] {
            assert!(read(&text).is_err(), "{text}");
        }
    }
    assert_eq!(doubted, 0);
}
