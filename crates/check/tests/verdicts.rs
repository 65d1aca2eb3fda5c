//! Verdicts against brute force, and their witnesses against the checker.

use avoider_basics::limits::Limits;
use avoider_basics::rng::Rng;
use avoider_check::host::{Job, to_kernel};
use avoider_families::witness::Witness;
use avoider_families::{Budget, Family};
use avoider_graphs::graph::{Edge, Graph, edge};
use avoider_kernel::family::plain::Effort;
use avoider_kernel::refusal::Checked;

#[rustfmt::skip]
const FAMILIES: [&str; 27] = [
    "cycle", "two-cycles", "non-planar", "non-1-colorable", "non-2-colorable", "non-3-colorable",
    "non-4-colorable", "K2-minor", "K3-minor", "K4-minor", "K5-minor", "K6-minor", "connected",
    "min-degree-1", "min-degree-3", "perfect-matching", "hamiltonian", "hamiltonian-path",
    "triangle", "K4", "C4", "C5", "P3", "star-3", "K2,3", "subgraph:DK?", "touches-4",
];

/// The verdict, after checking its witness.
fn judge(graph: &Graph, name: &str) -> Option<bool> {
    let family: Family = name.parse().unwrap();
    let verdict = family.judge(graph, &mut Budget::new(2_000_000_000));
    if let Some(evidence) = &verdict.witness {
        assert_eq!(
            check(graph, &family, evidence).ok(),
            verdict.contains,
            "{name} {evidence:?} {graph:?}"
        );
    }
    verdict.contains
}

/// Whether some sequence of `length` numbers below `bound` is accepted at every prefix.
fn exists(
    length: usize,
    bound: u32,
    prefix: &mut Vec<u32>,
    accept: &dyn Fn(&[u32]) -> bool,
) -> bool {
    prefix.len() == length
        || (0..bound).any(|next| {
            prefix.push(next);
            let found = accept(prefix) && exists(length, bound, prefix, accept);
            prefix.pop();
            found
        })
}

fn has_copy(graph: &Graph, order: u32, edges: &[Edge]) -> bool {
    exists(order as usize, graph.n(), &mut Vec::new(), &|image| {
        let (last, earlier) = image.split_last().unwrap();
        let mut due = edges.iter().filter(|e| e[1] as usize == earlier.len());
        !earlier.contains(last) && due.all(|e| graph.adjacent(image[e[0] as usize], *last))
    })
}

/// A minor is a subgraph of some contraction.
fn has_minor(graph: &Graph, pattern: &Graph) -> bool {
    let contract = |&[kept, gone]: &Edge| {
        let rename = |v: u32| if v == gone { kept } else { v - u32::from(v > gone) };
        let edges =
            graph.edges().iter().map(|&[u, v]| edge(rename(u), rename(v))).filter(|[u, v]| u != v);
        Graph::new(graph.n() - 1, Vec::from_iter(std::collections::BTreeSet::from_iter(edges)))
    };
    graph.n() >= pattern.n()
        && graph.edges().len() >= pattern.edges().len()
        && (has_copy(graph, pattern.n(), pattern.edges())
            || graph.n() > pattern.n()
                && graph.edges().iter().any(|e| has_minor(&contract(e), pattern)))
}

fn brute_force(graph: &Graph, name: &str) -> bool {
    let n = graph.n();
    let mut lowest: Vec<u32> = (0..n).collect();
    for &[u, v] in (0..n).flat_map(|_| graph.edges()) {
        let least = lowest[u as usize].min(lowest[v as usize]);
        lowest[u as usize] = least;
        lowest[v as usize] = least;
    }
    let components = (0..n).filter(|&v| lowest[v as usize] == v).count();
    let path: Vec<Edge> = (1..n).map(|v| [v - 1, v]).collect();
    let all = (1u32 << n) - 1;
    let leaving = |from: u32, to: u32| {
        graph
            .edges()
            .iter()
            .filter(|&&[u, v]| (from >> u & to >> v | from >> v & to >> u) & 1 == 1)
            .count()
    };
    match name.parse().unwrap() {
        Family::Cycles(rank) => graph.edges().len() + components >= n as usize + rank,
        Family::NonPlanar => {
            let utility = Graph::new(6, (0..9).map(|at| [at / 3, 3 + at % 3]).collect());
            has_minor(graph, &Graph::complete(5)) || has_minor(graph, &utility)
        }
        Family::NonColorable(k) => !exists(n as usize, k as u32, &mut Vec::new(), &|colors| {
            let v = colors.len() - 1;
            (0..v).all(|u| colors[u] != colors[v] || !graph.adjacent(u as u32, v as u32))
        }),
        Family::Minor(order) => has_minor(graph, &Graph::complete(order as u32)),
        Family::Touches(k) => {
            (0..n).filter(|v| graph.edges().as_flattened().contains(v)).count() >= k
        }
        Family::Connected => components <= 1,
        Family::MinDegree(k) => {
            (0..n).all(|v| graph.edges().iter().filter(|e| e.contains(&v)).count() >= k)
        }
        Family::PerfectMatching => {
            n.is_multiple_of(2) && has_copy(graph, n, &Vec::from_iter(path.into_iter().step_by(2)))
        }
        Family::Hamiltonian => n >= 3 && has_copy(graph, n, &[&path[..], &[[0, n - 1]]].concat()),
        Family::HamiltonianPath => has_copy(graph, n, &path),
        Family::Subgraph(pattern) => has_copy(graph, pattern.graph().n(), pattern.graph().edges()),
        Family::NonOuterplanar => brute_force(graph, "K4-minor+minor:D]o"),
        Family::Diameter(k) => (0..n).all(|v| {
            let grown = (0..k).fold(1 << v, |ball, _| {
                (0..n)
                    .filter(|&u| ball >> u & 1 == 1 || leaving(1 << u, ball) > 0)
                    .map(|u| 1 << u)
                    .sum()
            });
            grown == all
        }),
        Family::VertexConnected(k) => {
            let is_joined = |kept: u32| {
                (1..kept)
                    .filter(|part| part & !kept == 0)
                    .all(|part| leaving(part, kept ^ part) > 0)
            };
            n as usize > k
                && (0..=all)
                    .filter(|kept| kept.count_ones() as usize + k > n as usize)
                    .all(is_joined)
        }
        Family::EdgeConnected(k) => n > 1 && (1..all).all(|part| leaving(part, all ^ part) >= k),
        Family::Core(k) => (1..=all)
            .any(|part| (0..n).all(|v| part >> v & 1 == 0 || leaving(1 << v, part ^ 1 << v) >= k)),
        Family::Matching(k) => has_copy(
            graph,
            2 * k as u32,
            &Vec::from_iter((0..k as u32).map(|at| [2 * at, 2 * at + 1])),
        ),
        Family::Component(k) => {
            (0..n).any(|v| lowest.iter().filter(|&&root| root == v).count() >= k)
        }
        Family::PatternMinor(pattern) => has_minor(graph, pattern.graph()),
        Family::Factor(pattern) => {
            let size = pattern.graph().n();
            let copies = (0..n / size).flat_map(|at| {
                pattern.graph().edges().iter().map(move |ends| ends.map(|v| at * size + v))
            });
            n.is_multiple_of(size) && has_copy(graph, n, &Vec::from_iter(copies))
        }
        Family::Either(parts) => parts.iter().any(|part| brute_force(graph, &part.to_string())),
        Family::Predicate(_) | Family::OnVertices(_) | Family::Star => {
            unreachable!("they are not in the list")
        }
    }
}

fn random_graph(n: u32, size: usize, rng: &mut Rng) -> Graph {
    let mut edges = std::collections::BTreeSet::new();
    while edges.len() < size {
        let [u, v] = [n, n].map(|n| rng.below(n.into()) as u32);
        edges.extend((u != v).then_some(edge(u, v)));
    }
    let mut edges = Vec::from_iter(edges);
    rng.shuffle(&mut edges);
    Graph::new(n, edges)
}

fn agree(graph: &Graph) {
    let cycle = |k: u32| Vec::from_iter((0..k).map(|v| edge(v, (v + 1) % k)));
    assert_eq!(
        avoider_families::cycles::girth(graph),
        (3..=graph.n()).find(|&k| has_copy(graph, k, &cycle(k)))
    );
    agree_on(graph, &FAMILIES);
}

fn agree_on(graph: &Graph, families: &[&str]) {
    for &name in families {
        let expected = brute_force(graph, name);
        assert_eq!(judge(graph, name), Some(expected), "{name} {graph:?}");
        // With no witness to lean on, the checker uses its own plain searches.
        let watch = Limits::default().start();
        let unhelpful = Job::new(&watch, 0, &|_, _, _| avoider_families::Verdict {
            contains: None,
            witness: None,
        });
        let own = avoider_kernel::family::Family::named(name).unwrap();
        let own = own.decide(&in_kernel(graph), &mut Effort::new(u64::MAX, &unhelpful));
        assert_eq!(own.unwrap().holds, expected, "{name} {graph:?}");
    }
}

#[test]
fn all_graphs_on_up_to_six_vertices_agree_with_brute_force() {
    for n in 0..=6 {
        let all = Graph::complete(n).into_edges();
        for mask in 0..1u32 << all.len() {
            agree(&Graph::new(
                n,
                (0..all.len()).filter(|at| mask >> at & 1 == 1).map(|at| all[at]).collect(),
            ));
        }
    }
}

#[test]
fn random_graphs_on_seven_to_nine_vertices_agree_with_brute_force() {
    let mut rng = Rng::new(1);
    for n in [(7, 600), (8, 150), (9, 10)].into_iter().flat_map(|(n, count)| vec![n; count]) {
        agree(&random_graph(n, rng.index(3 * n as usize), &mut rng));
    }
}

#[rustfmt::skip]
const FURTHER_FAMILIES: [&str; 21] = [
    "non-outerplanar", "diameter-1", "diameter-2", "diameter-3", "1-connected", "2-connected", "3-connected",
    "1-edge-connected", "2-edge-connected", "3-edge-connected", "2-core", "3-core", "matching-2", "matching-3",
    "component-4", "minor:Cr", "minor:Ds_", "minor:DK?", "factor:Bw", "factor:Bg", "K4+C5+min-degree-2",
];

#[test]
fn further_families_agree_with_brute_force() {
    let mut rng = Rng::new(5);
    for n in (0..=7u32).flat_map(|n| vec![n; 1 + 8 * (n * n) as usize]) {
        let pairs = (n * n.saturating_sub(1) / 2) as usize;
        agree_on(&random_graph(n, rng.index(pairs.min(15) + 1), &mut rng), &FURTHER_FAMILIES);
    }
}

#[test]
fn parallel_edges_count_for_cycles_degrees_and_cuts_only() {
    let mut rng = Rng::new(6);
    for _ in 0..500 {
        let simple = random_graph(5, 1 + rng.index(8), &mut rng);
        let copies = simple.edges().iter().flat_map(|&ends| vec![ends; 1 + rng.index(2)]);
        let graph = Graph::with_parallel_edges(5, copies.collect());
        agree_on(
            &graph,
            &[
                "cycle",
                "two-cycles",
                "min-degree-2",
                "2-edge-connected",
                "3-edge-connected",
                "3-core",
                "triangle+cycle",
            ],
        );
        for name in ["K3-minor", "star-3", "hamiltonian", "2-connected", "non-2-colorable"] {
            assert_eq!(judge(&graph, name), Some(brute_force(&simple, name)), "{name} {graph:?}");
        }
    }
}

/// A witness is shown a graph with one edge more or less, for which the verdict is the other one.
#[test]
fn no_witness_passes_on_a_graph_with_the_other_verdict() {
    let mut rng = Rng::new(7);
    for name in FAMILIES.iter().chain(&FURTHER_FAMILIES).cycle().take(48 * 40) {
        let family: Family = name.parse().unwrap();
        let mut edges = Graph::complete(6).into_edges();
        rng.shuffle(&mut edges);
        let graphs =
            Vec::from_iter((0..=edges.len()).map(|count| Graph::new(6, edges[..count].to_vec())));
        let verdicts = Vec::from_iter(
            graphs.iter().map(|graph| family.judge(graph, &mut Budget::new(u64::MAX))),
        );
        for (verdict, graph) in (0..edges.len())
            .filter(|&at| verdicts[at].contains != verdicts[at + 1].contains)
            .flat_map(|at| [(at, at + 1), (at + 1, at)])
        {
            let witness = verdicts[verdict].witness.as_ref();
            assert!(
                witness.is_none_or(|witness| check(&graphs[graph], &family, witness).is_err()),
                "{name} {witness:?}"
            );
        }
    }
}

#[test]
fn larger_graphs_get_a_witness_either_way() {
    let mut rng = Rng::new(2);
    for (name, densities) in [
        ("non-planar", 50..150),
        ("K4-minor", 50..120),
        ("non-2-colorable", 20..80),
        ("perfect-matching", 150..300),
    ] {
        let (family, mut seen): (Family, _) = (name.parse().unwrap(), [0; 2]);
        for _ in 0..1500 {
            let n = 10 + 2 * rng.index(30);
            let graph = random_graph(
                n as u32,
                n * (densities.start + rng.index(densities.len())) / 100,
                &mut rng,
            );
            let evidence = family.judge(&graph, &mut Budget::new(u64::MAX)).witness.unwrap();
            seen[usize::from(check(&graph, &family, &evidence).unwrap())] += 1;
        }
        assert!(seen[0] > 100 && seen[1] > 100, "{name} {seen:?}");
    }
}

/// A triangulated grid with some edges missing, its vertices and edges shuffled.
fn plane_graph(side: u32, rng: &mut Rng) -> Graph {
    let mut names: Vec<u32> = (0..side * side).collect();
    rng.shuffle(&mut names);
    let steps = (0..side * side).flat_map(|v| [(v, 1, 0), (v, 0, 1), (v, 1, 1)]);
    let inside =
        steps.filter(|&(v, x, y)| v % side + x < side && v / side + y < side && rng.below(6) > 0);
    let mut edges: Vec<Edge> = inside
        .map(|(v, x, y)| edge(names[v as usize], names[(v + x + side * y) as usize]))
        .collect();
    rng.shuffle(&mut edges);
    Graph::new(side * side, edges)
}

#[test]
fn dense_plane_graphs_are_embedded() {
    let mut rng = Rng::new(3);
    for side in (0..600).map(|at| 3 + at % 12).chain([200]) {
        assert_eq!(judge(&plane_graph(side, &mut rng), "non-planar"), Some(false));
    }
}

#[test]
fn hard_families_are_settled_on_large_typical_graphs() {
    let mut rng = Rng::new(4);
    for (name, n, size, expected) in [
        ("non-planar", 50_000, 30_000, true),
        ("K5-minor", 20_000, 14_000, true),
        ("K12-minor", 2000, 3000, true),
        ("non-3-colorable", 20_000, 38_000, false),
        ("non-3-colorable", 200, 1200, true),
        ("hamiltonian", 2000, 14_000, true),
        ("perfect-matching", 20_000, 150_000, true),
        ("K4", 20_000, 100_000, false),
    ] {
        assert_eq!(judge(&random_graph(n, size, &mut rng), name), Some(expected), "{name}");
    }
}

#[test]
fn a_spent_budget_gives_unknown() {
    let graph = random_graph(300, 700, &mut Rng::new(5));
    for name in ["non-3-colorable", "K9-minor", "C9"] {
        let family: Family = name.parse().unwrap();
        assert_eq!(family.judge(&graph, &mut Budget::new(50)).contains, None, "{name}");
    }
}

#[test]
fn a_long_path_or_cycle_overflows_no_stack() {
    let n = 300_000;
    let path: Vec<Edge> = (1..n).map(|v| [v - 1, v]).collect();
    let crossed =
        [&path[..], &[[0, n - 1], [0, n / 2], [n / 6, 4 * n / 6], [n / 3, 5 * n / 6]]].concat();
    let path = Graph::new(n, path);
    let crossed = Graph::new(n, crossed);
    for (name, expected) in [
        ("two-cycles", [false, true]),
        ("non-planar", [false, true]),
        ("K4-minor", [false, true]),
        ("K5-minor", [false, false]),
        ("non-3-colorable", [false, false]),
        ("perfect-matching", [true, true]),
        ("hamiltonian", [false, true]),
        ("hamiltonian-path", [true, true]),
        ("C4", [false, false]),
    ] {
        assert_eq!([judge(&path, name), judge(&crossed, name)], expected.map(Some), "{name}");
    }
}

/// A witness that a graph has a losing set must fail on any graph that has none, and conversely.
#[test]
fn no_witness_passes_for_a_graph_with_the_other_verdict() {
    let mut rng = Rng::new(6);
    let mut rejected = std::collections::HashSet::new();
    for _ in 0..1500 {
        let n = 6 + rng.below(3) as u32;
        let mut edges = random_graph(n, 15, &mut rng).into_edges();
        edges.truncate(3 + rng.index(13));
        let graphs = [Graph::new(n, edges[1 + rng.index(2)..].to_vec()), Graph::new(n, edges)];
        for family in FAMILIES.map(|name| name.parse::<Family>().unwrap()) {
            let verdicts =
                graphs.each_ref().map(|graph| family.judge(graph, &mut Budget::new(u64::MAX)));
            for at in (0..2).filter(|_| verdicts[0].contains != verdicts[1].contains) {
                let Some(evidence) = &verdicts[at].witness else { continue };
                assert!(
                    check(&graphs[1 - at], &family, evidence).is_err(),
                    "{family} {evidence:?}"
                );
                rejected.insert(std::mem::discriminant(evidence));
            }
        }
    }
    assert_eq!(rejected.len(), 13, "every kind of witness was rejected at least once");
}

#[test]
fn forged_witnesses_are_rejected() {
    let k6 = Graph::complete(6);
    let prism = [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5], [0, 3], [1, 4], [2, 5]];
    let sorted = (0..6).map(|v| (v, k6.neighbors(v).to_vec())).collect();
    for (name, forged) in [
        ("two-cycles", Witness::Cycles { cycles: vec![vec![0, 1, 2], vec![1, 0, 2]] }),
        ("cycle", Witness::Cycles { cycles: vec![vec![0, 1]] }),
        ("cycle", Witness::Cycles { cycles: vec![vec![0, 1, 99]] }),
        ("non-2-colorable", Witness::OddCycle { vertices: vec![0, 1, 2, 3] }),
        ("non-3-colorable", Witness::OddCycle { vertices: vec![0, 1, 2] }),
        ("non-3-colorable", Witness::Coloring { classes: (0..5).map(|v| vec![v]).collect() }),
        ("non-planar", Witness::Kuratowski { paths: prism.map(Vec::from).to_vec() }),
        ("non-planar", Witness::Embedding { rotations: sorted }),
        ("K3-minor", Witness::Minor { branch_sets: vec![vec![0, 1], vec![1], vec![2]] }),
        ("K6-minor", Witness::Elimination { order: (0..6).collect() }),
        ("hamiltonian", Witness::Tour { vertices: vec![0, 1, 2] }),
    ] {
        assert!(check(&k6, &name.parse().unwrap(), &forged).is_err(), "{name} {forged:?}");
    }
}

fn in_kernel(graph: &Graph) -> avoider_kernel::graph::Graph {
    avoider_kernel::graph::Graph::with_parallel_edges(graph.n(), graph.edges().to_vec())
}

/// What the kernel takes a witness to show.
fn check(graph: &Graph, family: &Family, witness: &Witness) -> Checked<bool> {
    let watch = Limits::default().start();
    let job = Job::new(&watch, 0, &Family::judge);
    let property = avoider_kernel::family::Family::named(&family.to_string())?.property;
    let witness = to_kernel(witness.clone()).unwrap();
    avoider_kernel::witness::shows(
        &in_kernel(graph),
        &property,
        &witness,
        &mut Effort::new(u64::MAX, &job),
    )
}
