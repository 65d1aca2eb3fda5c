//! One game saved by many programs, and files that cannot be read.

use crate::common::Folder;
use serde_json::{Value, json};
use std::io::Write;

/// The board that a file holds, by its numbers alone, and what was said on the way.
fn read(name: &str, contents: impl AsRef<[u8]>, options: &str) -> (Value, String) {
    let folder = Folder::new();
    folder.write(name, contents);
    let run = folder.run(&format!("play {name} {options} --record r"));
    assert_eq!(run.status, 0, "{name}: {}", run.err);
    let header: Value = serde_json::from_str(folder.read("r").lines().next().unwrap()).unwrap();
    let board = ["vertices", "edges", "elements", "sets"].map(|key| header[key].clone());
    (Value::from_iter(board.into_iter().filter(|part| !part.is_null())), run.err)
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text).unwrap();
    packer.finish().unwrap()
}

fn all_give(expected: Value, options: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        let saved_on_windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        for (name, contents) in [
            (name.to_string(), text.as_bytes().to_vec()),
            (name.to_uppercase(), saved_on_windows.into_bytes()),
            (format!("{name}.gz"), gzip(text.as_bytes())),
        ] {
            assert_eq!(read(&name, contents, options), (expected.clone(), "".into()), "{text}");
        }
    }
}

#[test]
fn sets_are_the_same_in_every_format() {
    let hif = r#"{"metadata": {}, "incidences": [{"edge": 1, "node": 1}, {"edge": 1, "node": 2, "weight": 2},
        {"edge": "b", "node": 3}, {"edge": 1, "node": 3}, {"edge": "b", "node": 4},
        {"edge": 0, "node": 2}, {"edge": 0, "node": 4}, {"edge": 0, "node": 5}]}"#;
    let files = [
        ("s.txt", "% three sets\n1 2 3 % the first\n3 4\n2 4 5"),
        ("s.hgr", "p htd 5 3\n1 1 2 3\n2 3 4\n3 2 4 5"),
        (
            "s.json",
            r#"{"vertices": [1, 2, 3, 4, 5], "edges": [[1, 2, 3], [3, 4], [2, 4, 5]], "n": 5}"#,
        ),
        ("s.json", r#"{"elements": [1, 2, 3, 4, 5], "sets": [[1, 2, 3], [3, 4], [2, 4, 5]]}"#),
        ("s.csv", "1,2,3\r# a note\r3,4\r2,4,5"),
        ("s.txt", "[[1, 2, 3], [3, 4], [2, 4, 5]]"),
        ("s.txt", "sets = [frozenset({1, 2, 3}), # first\n  frozenset({3, 4}), {2, 4, 5},\n]"),
        ("s.txt", "[(np.int64(1), np.int64(2), np.int64(3)), array([3, 4]), ('2', \"4\", 5)]"),
        ("s.txt", "Out[3]= {{1, 2, 3}, {3, 4}, {2, 4, 5}}"),
        ("s.txt", "{1,2,3} {3,4} {2,4,5}"),
        ("s.txt", "{1,2,3}, {3,4},\n{2,4,5}"),
        ("s.txt", "[[1 2 3]\n [3 4]\n [2 4 5]]"),
        ("s.g", "H := [ [ 1 .. 3 ], [4,3..3],\n  [ 2, 4, 5 ] ];;"),
        ("s.hgr", "% note\n3 5\n1 2 3\n3 4\n2 4 5"),
        ("s.hgr", "3 5 1\n9 1 2 3\n9 3 4\n9 2 4 5"),
        ("s.hgr", "3 5 10\n1 2 3\n3 4\n2 4 5\n1\n1\n2\n2\n7"),
        ("s.hgr", "3 5 11\n9 1 2 3\n9 3 4\n9 2 4 5\n1\n1\n2\n2\n7"),
        ("s.hgr", "c note\np hs 5 3\n1 2 3\nc more\n3 4\n2 4 5"),
        ("s.json", r#"{"year": 1999, "sets": [[1, 2, 3], [3, 4], [2, 4, 5]], "by": {"a": [1]}}"#),
        ("s.hif.json", hif),
        ("s.csv", "New York,\"Rio, RJ\",La Paz\nLa Paz, Oslo,\n\"Rio, RJ\",Oslo,\"San \"\"J\"\"\""),
        ("s.csv", "# a note, with commas\n1.0;2.0;3.0\n3;4;\n;;\n2;4;5"),
        ("s.csv", "{1, 2, 3}\n{3, 4}\n{2, 4, 5}"),
        ("s.tsv", "a 1\ta, 2\ta 3\na 3\ta 4\na, 2\ta 4\ta 5"),
    ];
    all_give(json!([5, [[0, 1, 2], [2, 3], [1, 3, 4]]]), "", &files);
}

#[test]
fn graphs_are_the_same_in_every_format() {
    let graphml = r#"<?xml version="1.0"?><!-- <edge source="a" target="d"/> -->
        <graphml><key id="w" for="edge"/><graph edgedefault="undirected">
        <edge source='a&amp;' target="b"><data key="w"><node id="x"/></data></edge>
        <node id="a&amp;"/><node id="b"></node><node id="c"/><node id="d"/>
        <edge target="a&#38;" source="c"/><edge source="b" target="c"/><edge source="c" target="d"/>
        </graph></graphml>"#;
    let by_index = r#"{"nodes": [{"name": "a"}, {}, {}, {}], "links": [{"source": 0, "target": 1},
        {"source": 0, "target": 2}, {"source": 1, "target": 2, "value": 3}, {"source": 2, "target": 3}]}"#;
    let on_tuples = r#"{"directed": false, "nodes": [{"id": [0, 0]}, {"id": [0, 1]}, {"id": 7}, {"id": "z"}],
        "edges": [{"source": [0,0], "target": [0,1]}, {"source": 7, "target": [0, 0]},
        {"source": [0, 1], "target": 7}, {"source": 7, "target": "z"}]}"#;
    let files = [
        ("g.txt", "[(0, 1), (0, 2), (1, 2), (2, 3)]"),
        ("g.txt", "[(0, 1, None), (0, 2, None), (1, 2, None), (2, 3, None)]"),
        ("g.txt", "EdgeDataView([(0, 1, {'w': 2}), (0, 2, {}), (1, 2, {'a': [1]}), (2, 3, {})])"),
        ("g.txt", "[((0, 0), (0, 1)), ((0,0), (1, 0)), ((0, 1), (1, 0)), ((1, 0), (1, 1))]"),
        ("g.edges", "\"#a\" b\n\"#a\" c\nb c\nc d"),
        ("g.col", "c note\np edge 4 4\nn 1 5\ne 1 2\ne 1 3\ne 2 3\ne 3 4"),
        ("g.col", "p col 4 8\ne 1 2\ne 2 1\ne 1 3\ne 3 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3"),
        ("g.gr", "p tw 4 4\n1 2\n1 3\nc note\n2 3\n3 4"),
        ("g.graphml", graphml),
        ("g.json", by_index),
        ("g.json", on_tuples),
        ("g.json", "[[0, 1], [0, 2], [1, 2], [2, 3]]"),
        ("g.csv", ",weight,To,From\n0,,1,0\n1,2.5,2,0\n2,1,2,1\n3,1,3,2"),
        ("g.csv", "source;target;weight\nsource;b;1,5\nsource;c;1,5\nb;c;2,5\nc;target;0,5"),
        ("g.tsv", "from\tto\nNew York\tLa Paz\nNew York\tRio\nLa Paz\tRio\nRio\tOslo"),
        ("g.col", "p edge 4 4\nd 2 L2\nv 1 0.5 0.5\nx SEED 7\ne 1 2\ne 1 3\ne 2 3\ne 3 4"),
        ("g.csv", "My graph,\n\nfrom,to\n1,2\n1,3\nfrom,to\n2,3\n3,4"),
        ("g.txt", "0 1\n1 0\n0 2\n2 0\n1 2\n2 1\n2 3\n3 2"),
        ("g.txt", "# by hand\r>>graph6<<Cx\r"),
    ];
    all_give(json!([4, [[0, 1], [0, 2], [1, 2], [2, 3]]]), "connected", &files);
}

#[test]
fn declared_elements_and_vertices_count() {
    let hif = r#"{"nodes": [{"node": 3}], "incidences": [{"edge": 0, "node": 1}, {"edge": 0, "node": 2}]}"#;
    let sets = [("s.hgr", "1 3\n1 2"), ("s.hgr", "p hs 3 1\n1 2"), ("s.hif", hif)];
    all_give(json!([3, [[0, 1]]]), "", &sets);
    let graphs = [
        ("g.col", "p edge 3 1\ne 1 2"),
        ("g.json", r#"{"vertices": [1, 2, 7], "edges": [[1, 2]]}"#),
        (
            "g.graphml",
            r#"<graphml><graph><node id="1"/><node id="2"/><node id="7"/><edge source="1" target="2"/></graph></graphml>"#,
        ),
    ];
    all_give(json!([3, [[0, 1]]]), "connected", &graphs);
}

#[test]
fn a_file_that_would_be_misread_is_refused_with_its_cause() {
    let directed =
        r#"<graphml><graph edgedefault="directed"><edge source="1" target="2"/></graph></graphml>"#;
    let folder = Folder::new();
    for (name, text, family, cause) in [
        ("s.txt", "1 1 0\n0 1 1\n", "", "0/1 matrix"),
        ("s.txt", "[[1. 1. 0.]\n [0. 1. 1.]]", "", "0/1 matrix"),
        ("s.json", "[[1, 1, 0], [0, 1, 1]]", "", "0/1 matrix"),
        ("g.csv", "0,1,1\n1,0,0\n1,0,0\n", "cycle", "0/1 matrix"),
        ("s.cnf", "c a, b c\np cnf 3 1\n1 2 3 0\n", "", "line 2: `p cnf 3 1` opens a formula"),
        ("s.txt", "p hs 3 1\n1 2\n", "", "--format hgr"),
        ("g.txt", "p edge 2 1\ne 1 2\n", "cycle", "--format dimacs"),
        ("g.net", "*Vertices 2\n*Edges\n1 2\n", "cycle", "Pajek"),
        ("g.mtx", "%%MatrixMarket matrix\n2 2 1\n1 2\n", "cycle", "Matrix Market"),
        ("g.dot", "graph G {\n1 -- 2\n}\n", "cycle", "unmatched bracket"),
        ("g.xml", directed, "cycle", "--format graphml"),
        ("s.csv", ",0,1\n0,4,5\n1,5,6\n", "", "index"),
        ("s.csv", "source,target\n4,5\n", "", "name a family"),
        ("g.csv", "source,target\n4,\n", "cycle", "line 2: an end of the edge is missing"),
        ("s.csv", "a,b\n\n\"c,d\ne,f\n", "", "line 3: a quote is not closed"),
        ("g.txt", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "cycle", "tuple"),
        ("s.txt", "(0,0) (0,1)\n(1,0) (1,1)\n", "", "could be a name"),
        ("s.txt", "[[1, 2], [3, 4]", "", "unmatched bracket"),
        ("s.txt", "[[1, 2], 3]", "", "stands among lists"),
        ("s.txt", "[[1, 2, ..., 9], [3, 4]]", "", "dots"),
        ("s.txt", "[[1, 2], ..., [3, 4]]", "", "dots"),
        ("s.txt", "[[1, 3 .. 8]]", "", "not a range"),
        ("s.txt", "[range(3), range(2, 5)]", "", "call"),
        ("s.txt", "{0: [1, 2], 1: [0]}", "", "dictionary"),
        ("s.txt", r#"{"sets":[[1,2]]}"#, "", "--format json"),
        ("s.hgr", "2 3\n1 2\n", "", "announces 2 sets"),
        ("s.hgr", "1 3\n0 2\n", "", "line 2: `0` is not on the board"),
        ("s.hgr", "1 3\n1 2\n", "cycle", "leave the family out"),
        ("g.col", "p edge 4 3\ne 1 2\n", "cycle", "cut short"),
        ("g.col", "p edge 2 1\ne 1 2\n", "", "name a family"),
        ("g.gr", "p sp 2 1\na 1 2 5\n", "cycle", "directed"),
        ("g.txt", "1 -> 2\n", "cycle", "directed"),
        ("g.d6", "&DQw\n", "cycle", "directed"),
        ("g.txt", ">>digraph6<<&DQw\n", "cycle", "directed"),
        ("g.graphml", directed, "cycle", "directed"),
        ("g.json", r#"{"directed": true, "nodes": [], "links": []}"#, "cycle", "directed"),
        ("s.json", r#"{"network-type": "directed", "incidences": []}"#, "", "directed"),
        ("g.graphml", "<graphml><graph><node id=\"1\"/>", "cycle", "ends before"),
        (
            "g.graphml",
            r#"<graphml><graph><node id="1"/><edge source="1" target="2"/></graph></graphml>"#,
            "cycle",
            "`2` is not on the board",
        ),
        ("s.txt", "p htd 3 1\n1 1 2\n", "", "--format hgr"),
        ("g.g6", "DQ w\n", "cycle", "write each graph whole"),
        (
            "s.hif",
            r#"{"incidences": [{"edge": 0, "node": 1}, {"edge": 0, "node": "1"}]}"#,
            "",
            "both a number and a string",
        ),
        ("g.graphml", "<graphml><graph/><graph/></graphml>", "cycle", "several"),
        ("g.json", r#"{"nodes": [1, "1"], "edges": []}"#, "cycle", "listed twice"),
        ("g.json", r#"{"nodes": ["a", "b"], "links": [[0, 1]]}"#, "cycle", "not on the board"),
        ("g.txt", ":Fa@x^\n", "", "name a family"),
        ("g.txt", ">>graph6<<DQw\n", "", "name a family"),
        ("g.g6", r"E\\\\w", "cycle", "backslash is doubled"),
    ] {
        folder.write(name, text);
        folder.refuses(&format!("solve {name} {family}"), 2, cause);
    }
    folder.write("s.txt.gz", &gzip(&[b'1'; 9000])[..30]);
    folder.refuses("solve s.txt.gz", 2, "s.txt.gz");
}

#[test]
fn hif_tells_the_sets_1_and_quoted_1_apart() {
    let hif = r#"{"incidences": [{"edge": 1, "node": 1}, {"edge": 1, "node": 2}, {"edge": "1", "node": 3}]}"#;
    all_give(json!([3, [[0, 1], [2]]]), "", &[("s.hif", hif)]);
}

#[test]
fn the_size_limit_counts_what_comes_out_of_gzip() {
    let folder = Folder::new();
    folder.write("s.txt.gz", gzip(&b"1 2\n".repeat(1 << 20)).repeat(65));
    folder.refuses("solve s.txt.gz", 3, "at most 256");
}

#[test]
fn every_command_says_what_it_read() {
    let folder = Folder::new();
    folder.write("s.hgr", "2 5\n1 2\n3 4\n");
    for command in [
        "solve s.hgr --proof p",
        "play s.hgr",
        "criteria s.hgr",
        "refute s.hgr --avoider potential",
        "thresholds s.hgr",
        "thresholds s.hgr --csv",
        "thresholds s.hgr --latex",
        "draw position s.hgr",
        "draw thresholds s.hgr",
    ] {
        let run = folder.run(command);
        let said = run.out + &run.err;
        assert_eq!(said.matches("Read as hMETIS: 5 elements, 2 sets\n").count(), 1, "{command}");
    }
    assert!(folder.run("verify p").out.contains("Read as a proof: 5 elements, 2 sets"));
    let piped = folder.feed("solve - cycle --json", b"# an edge list\n1 2\n2 3\n").out;
    assert!(piped.contains(r#""read":"an edge list: 3 vertices, 2 edges""#), "{piped}");
}

#[test]
fn a_written_graph_reads_back_whatever_its_names() {
    let odd = ["New York", "a\"b", "#1", "%2", "(0, 1)", "x:", "{", "-", "'q'", "", "é\\", "a&lt;"];
    for names in [&odd[..], &["source", "target", "x"], &["a", "b"]] {
        let folder = Folder::new();
        let mut edges = Vec::from_iter(names.windows(2).map(|ends| json!(ends)));
        edges.push(json!([1, 2]));
        folder.write("g.json", json!(edges).to_string());
        folder.json("play g.json cycle --bias 99:1 --graph g.edges --record first");
        folder.json("play g.edges cycle --bias 99:1 --record second --graph g.dot");
        let board = |record: &str| {
            let header: Value =
                serde_json::from_str(folder.read(record).lines().next().unwrap()).unwrap();
            let name = |v: &Value| header["labels"][v.as_u64().unwrap() as usize].to_string();
            let ends =
                |edge: &Value| std::collections::BTreeSet::from([name(&edge[0]), name(&edge[1])]);
            std::collections::BTreeSet::from_iter(
                header["edges"].as_array().unwrap().iter().map(ends),
            )
        };
        assert_eq!(board("first"), board("second"), "{}", folder.read("g.edges"));
        assert_eq!(folder.read("g.dot").contains(r#"[label="a&amp;lt;"]"#), names == odd);
    }
}
