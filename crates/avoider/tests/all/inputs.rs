//! Files as users bring them.

use crate::common::Folder;
use avoider_basics::rng::Rng;
use avoider_formats::source::{self, Format};
use avoider_graphs::graph::Graph;
use avoider_graphs::{graph6, sparse6};
use serde_json::{Value, json};
use std::io::{BufRead, Write};

/// The game that a file holds, as a record's header describes it.
fn game(name: &str, contents: &str, family: &str) -> Value {
    let folder = Folder::new();
    folder.write(name, contents);
    folder.json(&format!("play {name} {family} --record r"));
    let mut header: Value = serde_json::from_str(folder.read("r").lines().next().unwrap()).unwrap();
    header["board"].take();
    header
}

fn refused(name: &str, contents: impl AsRef<[u8]>, family: &str, cause: &str) {
    let folder = Folder::new();
    folder.write(name, contents);
    folder.refuses(&format!("solve {name} {family}"), 2, cause);
}

#[test]
fn graph6_and_sparse6_agree_with_networkx_both_ways() {
    for row in include_str!("../samples/networkx.txt").lines().skip(1) {
        let words: Vec<&str> = row.split(' ').collect();
        let edges = words[3..].iter().map(|edge| {
            <[&str; 2]>::from(edge.split_once('-').unwrap()).map(|v| v.parse().unwrap())
        });
        let graph = Graph::new(words[2].parse().unwrap(), edges.collect());
        for read in [graph6::read(words[0]).unwrap(), sparse6::read(&words[1][1..]).unwrap()] {
            assert_eq!((read.n(), read.edges()), (graph.n(), graph.edges()), "{row}");
        }
        let mut dense = Vec::new();
        let mut sparse = Vec::new();
        graph6::write(&graph, &mut dense).and(sparse6::write(&graph, &mut sparse)).unwrap();
        let [dense, sparse] =
            [dense, sparse].map(|line| String::from_utf8(line).unwrap().trim_end().to_owned());
        // For n a power of two, networkx pads the last character in another of the allowed ways.
        let same = sparse.len() - usize::from(graph.n().is_power_of_two());
        assert_eq!(
            (&dense[..], &sparse[..same], sparse.len()),
            (words[0], &words[1][..same], words[1].len())
        );
        assert_eq!(sparse6::read(&sparse[1..]).unwrap().edges(), graph.edges());
    }
}

#[test]
fn small_graph_words_have_the_right_vertices() {
    for (word, vertices, edges) in [
        (":An", 2, json!([[0, 1]])),
        (":Eg^", 6, json!([[1, 2]])),
        ("@", 1, json!([])),
        ("?", 0, json!([])),
    ] {
        let header = game("g.S6", word, "cycle");
        assert_eq!((&header["vertices"], &header["edges"]), (&json!(vertices), &edges), "{word}");
    }
}

#[test]
fn a_stream_gives_the_same_answers_however_it_was_saved() {
    let folder = Folder::new();
    let answers = |run: crate::common::Run| {
        Vec::from_iter(
            run.out.lines().map(|line| line.split(",\"positions").next().unwrap().to_owned()),
        )
    };
    let clean = answers(folder.feed("solve - cycle --json", b"DQw\nD~{\nD?{\n"));
    assert!(
        clean.len() == 3 && clean[1].contains("enforcer") && clean[2].contains(r#""board":"D?{""#)
    );
    for name in ["graphs.g6", "graphs.txt", "GRAPHS.G6"] {
        for text in [
            ">>graph6<<DQw\nD~{\nD?{\n",
            "\u{feff}DQw\r\n\r\nD~{ \r\nD?{",
            "# three graphs\n\nDQw\nD~{\nD?{\n\n",
        ] {
            folder.write(name, text);
            assert_eq!(
                answers(folder.run(&format!("solve {name} cycle --json"))),
                clean,
                "{name} {text}"
            );
        }
    }
}

#[test]
fn each_graph_is_answered_before_the_next_is_read() {
    let folder = Folder::new();
    let mut child = folder.command("solve - cycle --json").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
    for word in ["DQw", "D~{"] {
        writeln!(input, "{word}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(word));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn broken_graphs_are_refused_with_their_line() {
    for (text, cause) in [
        ("DQw\nD?\n", "line 2: the graph6 word is cut short"),
        ("DQw\n\nD!w\n", "line 3: graph6 has only"),
        ("DQww\n", "line 1: the graph6 word is too long"),
        (":B?\n", "line 1: there is a loop"),
        (":~?@c_\n", "line 1: the sparse6 word is cut short"),
        ("&DQw\n", "digraph6"),
        ("", "holds no graph"),
    ] {
        refused("g.g6", text, "cycle", cause);
    }
    refused("g.g6", "DQw\n", "", "name a family");
    refused("g.txt", "1 2\n3 3\n", "cycle", "line 2: there is a loop");
    refused("g.txt", "1 2\n2 3 0.5\n", "cycle", "line 2: an edge is two names");
}

#[test]
fn edge_lists_keep_the_users_labels() {
    let clean = game("g.txt", "1 2\n1 3\n2 3\n", "cycle");
    assert_eq!(
        (&clean["labels"], &clean["edges"]),
        (&json!([1, 2, 3]), &json!([[0, 1], [0, 2], [1, 2]]))
    );
    for text in [
        "1,3\r\n3,2\r\n2,1",
        "1 2\n1.0 3.0\n2 3\n",
        "1\t2\n1\t3\n2\t3\n",
        "1 2 {}\n1 3 {'weight': 2}\n2 3 {}\n",
        "Source,Target\n1,2\n1,3\n2,3\n",
        "(1, 2),\n(1, 3),\n(2, 3),\n",
        "1-2\n1-3\n2-3 # the last\n",
        "\"1\";\"2\"\n\"1\";\"3\"\n;\n\"2\";\"3\"\n",
    ] {
        assert_eq!(game("g.edges", text, "cycle"), clean, "{text}");
    }
    let folder = Folder::new();
    folder.write("g.txt", "14 31\n31 Zoë\n31 14\nZoë 14\n");
    let run = folder.run("play g.txt cycle --as-written --bias 3:1 --json --graph g.dot");
    assert!(run.out.contains(r#""cycles":[[31,14,"Zoë"]]"#), "{}{}", run.err, run.out);
    assert!(folder.read("g.dot").contains("14 -- \"Zoë\";"));
}

#[test]
fn a_kuratowski_witness_is_found_past_cut_vertices_and_triangles() {
    let folder = Folder::new();
    folder.write("g.txt", "0 1\n1 2\n2 0\n2 3\n3 4\n4 2\n5 4\n5 3\n5 1\n0 4\n0 3\n");
    let played = folder.json("play g.txt non-planar --bias 11:1 --record r");
    assert_eq!(
        [&played["witness"]["kind"], &folder.json("verify r")["evidence"]],
        ["kuratowski", "witness"]
    );
}

#[test]
fn losing_sets_are_read_in_every_spelling() {
    let clean = game("s.txt", "w x\ny é\n", "");
    assert_eq!(
        (&clean["labels"], &clean["sets"]),
        (&json!(["w", "x", "y", "é"]), &json!([[0, 1], [2, 3]]))
    );
    for text in [
        "w,x\ny,é",
        "w; x\ny; é\n",
        "{w, x}\n{ y, é }\n",
        "{'w', 'x'},\n{'y', 'é'}\n",
        "\u{feff}# two pairs\r\n\r\nw\tx # first\r\ny\u{a0}e\u{301}\r\n",
        "sep=;\nw;x;;\n;;;\ny;é;;\n",
        "w x\ny é\nx w\n",
        "w x\ny é\nBoard: w x y é\n",
    ] {
        assert_eq!(game("s.txt", text, ""), clean, "{text}");
    }
    assert_eq!(
        game(
            "s.JSON",
            r#"{"board": ["w", "x", "y", "\u00e9"], "sets": [["w", "x"], ["y", "é"]]}"#,
            ""
        ),
        clean
    );
    assert_eq!(game("s.json", "\u{feff}[[1, 2.0], [\"3\", 4]]", ""), game("s.txt", "1 2\n4 3", ""));
    assert_eq!(
        game("s.txt", "\"New York\", Boston\n", "")["labels"],
        json!(["New York", "Boston"])
    );
    assert_eq!(
        game("s.txt", "<b> a_1% \"q\" =1+1 f(x)\n", "--as-written")["labels"],
        json!(["<b>", "a_1%", "\"q\"", "=1+1", "f(x)"])
    );
}

#[test]
fn spare_elements_supersets_and_empty_families_count_as_they_should() {
    let folder = Folder::new();
    for (name, text, options, winner) in [
        ("s.txt", "a\n", "--as-written", "enforcer"),
        ("s.txt", "board: a b\na\n", "", "avoider"),
        ("s.txt", "board: a b c\na\n", "", "enforcer"),
        ("s.txt", "w x\ny z\nw x y z\n", "", "avoider"),
        ("s.txt", "w x y\n", "--fraction 2/3 --first enforcer", "avoider"),
        ("s.txt", "board: a b c d e f\na b c\n", "--fraction 0.5", "avoider"),
        ("s.txt", "board: a b c d e f\na b c\na b c d e f\n", "--fraction 50%", "enforcer"),
        ("s.json", "[[1, 2], []]", "", "enforcer"),
        ("s.json", "[]", "", "avoider"),
        ("s.txt", "# nothing\n", "--as-written", "avoider"),
    ] {
        folder.write(name, text);
        assert_eq!(folder.json(&format!("solve {name} {options}"))["winner"], winner, "{text}");
    }
}

#[test]
fn doubtful_sets_are_refused_with_their_cause() {
    refused("s.txt", "board: a b\n\na q\n", "", "line 3: `q` is not on the board");
    refused("s.txt", b"a b\ncaf\xe9 c\n", "", "line 2: this is not UTF-8");
    refused("s.txt", b"a\0 \0b\0", "", "does not look like a name");
    refused("s.txt", "New York, Boston\n", "", "line 1: names are separated in more than one way");
    for text in ["New York\tBoston", "1,2;3,4"] {
        refused("s.txt", text, "", "more than one way");
    }
    refused("s.txt", "board a b c\n", "", "`board:`");
    refused("s.txt", "DQw\nD~{\n", "", "name a family");
    refused("s.edges", "1 2\n", "", "name a family");
    refused("s.edges", "0: 1\n1: 2\n", "cycle", "adjacency list");
    refused("s.txt", "a {b, c\n", "", "unmatched bracket");
    refused("s.txt", "baord: a b\n", "", "`board:`");
    refused("s.json", r#"{"baord": [1], "sets": []}"#, "", "`board`");
    refused("s.json", "[[1, null]]", "", "set 1: an element is a number or a string");
    refused("s.json", "[".repeat(100_000), "", "line 1");
    refused("s.json", r#"{"sets": [[1, 2]]}"#, "cycle", "leave the family out");
    refused("s.txt", "a b", "--fraction 5/4", "at most 1");
}

#[test]
fn oversized_input_is_refused_before_it_is_read() {
    let folder = Folder::new();
    folder.refuses("solve K9999,9999 cycle", 3, "at most");
    folder.write("g.s6", ":~~~~~~~~\n");
    folder.refuses("play g.s6 cycle", 3, "at most");
    let endless = std::io::BufReader::new(std::io::repeat(b'a'));
    assert!(matches!(
        source::parse("big", endless, source::MAX_BYTES + 1, Default::default()),
        Err(avoider::Error::Limit(_))
    ));
}

#[test]
fn arbitrary_bytes_panic_no_reader() {
    let pieces = [
        " ", ",", "\n", "\r", "\"", "'", "“", "”", "{", "}", "[", "]", "(", ")", "#", ":", "-",
        "1", "a", "é", "~", "?", "A", "_", "board:", "\"sets\"",
    ];
    let mut rng = Rng::new(1);
    let mut read = 0;
    for _ in 0..60_000 {
        let mut bytes: Vec<u8> =
            (0..rng.below(9)).flat_map(|_| rng.pick(&pieces).bytes()).collect();
        bytes.extend((rng.below(8) == 0).then(|| rng.word() as u8));
        let family = rng.pick(&[None, Some("cycle")]);
        let format = rng.pick(&[None, Some(Format::Graph6), Some(Format::Json), Some(Format::Csv)]);
        let boards = source::parse(
            "random",
            std::io::Cursor::new(bytes),
            0,
            source::Reader {
                options: source::FileOptions {
                    format,
                    skip_rows: rng.index(4) / 3,
                    as_written: rng.below(2) == 0,
                },
                ..source::Reader::of(family.map(|name| name.parse().unwrap()))
            },
        );
        read += boards.into_iter().flatten().flatten().count();
    }
    assert!(read > 2000);
}
