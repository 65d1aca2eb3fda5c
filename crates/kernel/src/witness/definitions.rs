//! Checks a witness against a graph, straight from the definitions.

use super::Witness;
use crate::components::Components;
use crate::family::plain::Effort;
use crate::family::{Property, connectivity, copies};
use crate::graph::{Graph, NONE, edge};
use crate::refusal::Checked;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

fn require(holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("the witness fails: {cause}").into()) }
}

/// Whether the witness shows that the graph has the property (true) or lacks it (false). It is refused if
/// it shows neither.
pub fn shows(
    graph: &Graph,
    property: &Property,
    witness: &Witness,
    effort: &mut Effort,
) -> Checked<bool> {
    if !graph.is_simple() && !property.counts_parallel() {
        return shows(&graph.simplified(), property, witness, effort);
    }
    let n = graph.n() as usize;
    let (contains, checked) = match (property, witness) {
        (&Property::CycleRank(rank), Witness::Cycles { cycles }) => {
            (true, distinct_cycles(graph, cycles, rank))
        }
        (Property::NonColorable(2), Witness::OddCycle { vertices }) => (
            true,
            cycle(graph, vertices).and(require(vertices.len() % 2 == 1, "the cycle is even")),
        ),
        (&Property::NonColorable(colors), Witness::Clique { vertices }) => {
            let singletons: Vec<Vec<u32>> = vertices.iter().map(|&v| vec![v]).collect();
            (true, minor(graph, &singletons, &Graph::complete(colors as u32 + 1)))
        }
        (&Property::NonColorable(colors), Witness::Coloring { classes }) => {
            (false, coloring(graph, classes, colors))
        }
        (Property::NonPlanar, Witness::Kuratowski { paths }) => (true, kuratowski(graph, paths)),
        (Property::NonPlanar | Property::Minor(5..), Witness::Embedding { rotations }) => {
            (false, embedding(graph, rotations))
        }
        (&Property::Minor(order), Witness::Minor { branch_sets }) => {
            (true, minor(graph, branch_sets, &Graph::complete(order as u32)))
        }
        (&Property::Minor(t @ 3..), Witness::Elimination { order }) => {
            (false, elimination(graph, order, t - 2))
        }
        (
            &(Property::MinDegree(least)
            | Property::VertexConnected(least)
            | Property::EdgeConnected(least)),
            &Witness::LowDegree { vertex },
        ) => (false, low_degree(graph, vertex, least)),
        (Property::Hamiltonian, &Witness::LowDegree { vertex }) => {
            (false, low_degree(graph, vertex, 2))
        }
        (Property::HamiltonianPath, &Witness::LowDegree { vertex }) if n > 1 => {
            (false, low_degree(graph, vertex, 1))
        }
        (Property::PerfectMatching, Witness::Matching { edges }) => (
            true,
            spanning(graph, edges.as_flattened())
                .and_then(|()| edges.iter().try_for_each(|e| path(graph, e))),
        ),
        (Property::PerfectMatching, Witness::Barrier { vertices }) => {
            (false, barrier(graph, vertices, n))
        }
        (Property::Hamiltonian, Witness::Tour { vertices }) => {
            (true, spanning(graph, vertices).and(cycle(graph, vertices)))
        }
        (Property::HamiltonianPath, Witness::Tour { vertices }) => {
            (true, spanning(graph, vertices).and(path(graph, vertices)))
        }
        (Property::Subgraph(pattern), Witness::Copy { vertices }) => {
            (true, copy(graph, pattern, vertices))
        }
        (Property::NonOuterplanar, Witness::Subdivision { paths }) => {
            (true, subdivision(graph, paths))
        }
        (Property::NonOuterplanar, Witness::Circle { vertices }) => {
            (false, circle(graph, vertices))
        }
        (&Property::Diameter(most), Witness::FarApart { vertices }) => {
            let is_far = || {
                vertices.len() == 2 && !connectivity::ball(graph, vertices[0], most, vertices[1]).1
            };
            (
                false,
                distinct(graph, vertices)
                    .and_then(|()| require(is_far(), "the two are not far apart")),
            )
        }
        (&Property::VertexConnected(least), Witness::Separator { vertices }) => {
            let separates =
                || vertices.len() < least && connectivity::components_without(graph, vertices) > 1;
            (
                false,
                distinct(graph, vertices)
                    .and_then(|()| require(separates(), "it is no small separator")),
            )
        }
        (&Property::EdgeConnected(least), Witness::Cut { vertices }) => {
            (false, cut(graph, vertices, least))
        }
        (&Property::Core(least), Witness::Core { vertices }) => {
            (true, core(graph, vertices, least))
        }
        (&Property::Component(least), Witness::Component { vertices }) => {
            let is_connected = minor(graph, std::slice::from_ref(vertices), &Graph::complete(1));
            (true, is_connected.and(require(vertices.len() >= least, "it has too few vertices")))
        }
        (&Property::Matching(size), Witness::Matching { edges }) => {
            let is_matching = distinct(graph, edges.as_flattened())
                .and_then(|()| edges.iter().try_for_each(|e| path(graph, e)));
            (true, is_matching.and(require(edges.len() >= size, "it has too few edges")))
        }
        (&Property::Matching(size), Witness::Barrier { vertices }) => {
            (false, barrier(graph, vertices, 2 * size))
        }
        (Property::PatternMinor(pattern), Witness::Minor { branch_sets }) => {
            (true, minor(graph, branch_sets, pattern))
        }
        (Property::Factor(pattern), Witness::Copy { vertices })
            if let Some(copies) = copies(pattern, graph.n()) =>
        {
            (true, copy(graph, &copies, vertices))
        }
        (Property::Factor(pattern), &Witness::LowDegree { vertex }) => (
            false,
            low_degree(
                graph,
                vertex,
                (0..pattern.n()).map(|v| pattern.degree(v)).min().unwrap_or(0),
            ),
        ),
        (Property::Either(parts), Witness::Neither { parts: witnesses })
            if parts.len() == witnesses.len() =>
        {
            let fails = |(part, witness): (&Property, &Option<Witness>)| {
                part.decide(graph, &|_| witness.clone(), effort).is_ok_and(|found| !found.holds)
            };
            (
                false,
                require(
                    parts.iter().zip(witnesses).all(fails),
                    "a part of the family is not ruled out",
                ),
            )
        }
        (Property::Either(parts), _) => {
            let holds = parts.iter().any(|part| shows(graph, part, witness, effort) == Ok(true));
            (true, require(holds, "it shows no part of the family"))
        }
        _ => return Err("this kind of witness says nothing about the family".into()),
    };
    checked.map(|()| contains)
}

fn distinct<'a>(graph: &Graph, vertices: impl IntoIterator<Item = &'a u32>) -> Checked {
    let mut seen = FxHashSet::default();
    let fine = vertices.into_iter().all(|&v| v < graph.n() && seen.insert(v));
    require(fine, "a vertex is repeated or is not on the board")
}

fn spanning(graph: &Graph, vertices: &[u32]) -> Checked {
    distinct(graph, vertices)
        .and(require(vertices.len() == graph.n() as usize, "it misses a vertex"))
}

fn path(graph: &Graph, vertices: &[u32]) -> Checked {
    distinct(graph, vertices)?;
    match vertices.windows(2).find(|step| !graph.adjacent(step[0], step[1])) {
        Some(step) => require(false, &format!("{{{}, {}}} is not in the graph", step[0], step[1])),
        None => Ok(()),
    }
}

fn cycle(graph: &Graph, vertices: &[u32]) -> Checked {
    require(vertices.len() >= 3, "a cycle has at least three vertices")?;
    path(graph, vertices).and(path(graph, &[vertices[vertices.len() - 1], vertices[0]]))
}

fn distinct_cycles(graph: &Graph, cycles: &[Vec<u32>], count: usize) -> Checked {
    cycles.iter().try_for_each(|vertices| cycle(graph, vertices))?;
    let edges = |cycle: &Vec<u32>| {
        (0..cycle.len()).map(|at| edge(cycle[at], cycle[(at + 1) % cycle.len()])).collect()
    };
    let different: BTreeSet<BTreeSet<_>> = cycles.iter().map(edges).collect();
    require(different.len() >= count, "it has too few different cycles")
}

/// For each vertex, the index of the set that holds it, or `NONE`.
fn indices(graph: &Graph, sets: &[Vec<u32>]) -> Checked<Vec<u32>> {
    distinct(graph, sets.iter().flatten())?;
    let mut indices = vec![NONE; graph.n() as usize];
    (0..).zip(sets).for_each(|(index, set)| set.iter().for_each(|&v| indices[v as usize] = index));
    Ok(indices)
}

fn coloring(graph: &Graph, classes: &[Vec<u32>], colors: usize) -> Checked {
    require(classes.len() < colors, "it has too many colours")?;
    let color = indices(graph, classes)?;
    require(
        graph.edges().iter().all(|&[u, v]| color[u as usize] != color[v as usize]),
        "an edge has one colour at both ends",
    )
}

fn minor(graph: &Graph, sets: &[Vec<u32>], pattern: &Graph) -> Checked {
    require(
        sets.len() == pattern.n() as usize && sets.iter().all(|set| !set.is_empty()),
        "it has the wrong number of parts",
    )?;
    let index = indices(graph, sets)?;
    let sides = |e: &[u32; 2]| e.map(|v| index[v as usize]);
    let inside = graph.edges().iter().copied().filter(|e| sides(e)[0] == sides(e)[1]);
    let mut components = Components::new(graph.n(), inside);
    let connected =
        sets.iter().all(|set| set.iter().all(|&v| components.root(v) == components.root(set[0])));
    require(connected, "a branch set is not connected")?;
    let between = graph.edges().iter().map(sides).map(|[a, b]| edge(a, b));
    let joined: FxHashSet<_> = between.filter(|&[a, b]| a != b && b != NONE).collect();
    require(
        pattern.edges().iter().all(|ends| joined.contains(ends)),
        "two of its parts have no edge between them",
    )
}

/// For paths that meet only at their ends: those ends, and the pairs of them that are joined.
fn branches(graph: &Graph, paths: &[Vec<u32>]) -> Checked<(BTreeSet<u32>, BTreeSet<[u32; 2]>)> {
    require(paths.iter().all(|vertices| vertices.len() >= 2), "a path has no edge")?;
    paths.iter().try_for_each(|vertices| path(graph, vertices))?;
    let links: BTreeSet<_> = paths.iter().map(|path| edge(path[0], path[path.len() - 1])).collect();
    let branches: BTreeSet<u32> = links.iter().flatten().copied().collect();
    distinct(graph, branches.iter().chain(paths.iter().flat_map(|path| &path[1..path.len() - 1])))?;
    Ok((branches, links))
}

fn subdivision(graph: &Graph, paths: &[Vec<u32>]) -> Checked {
    let (branches, links) = branches(graph, paths)?;
    let hubs = Vec::from_iter(
        branches.iter().filter(|v| links.iter().filter(|link| link.contains(v)).count() == 3),
    );
    // Six edges on five vertices are K2,3 if two vertices that are not joined have three each.
    let is_k23 = branches.len() == 5 && hubs.len() == 2 && !links.contains(&[*hubs[0], *hubs[1]]);
    require(
        links.len() == 6 && (branches.len() == 4 || is_k23),
        "the paths form neither K4 nor K2,3",
    )
}

/// Chords that do not cross are nested like brackets.
fn circle(graph: &Graph, vertices: &[u32]) -> Checked {
    let place = indices(graph, &Vec::from_iter(vertices.iter().map(|&v| vec![v])))?;
    let mut chords = Vec::from_iter(
        graph.edges().iter().map(|&[u, v]| edge(place[u as usize], place[v as usize])),
    );
    chords.sort_unstable_by_key(|&[start, end]| (start, !end));
    let mut ends: Vec<u32> = Vec::new();
    for [start, end] in chords {
        while ends.pop_if(|open| *open <= start).is_some() {}
        require(
            end != NONE && ends.last().is_none_or(|&open| end <= open),
            "an edge is not drawn, or crosses another",
        )?;
        ends.push(end);
    }
    Ok(())
}

fn cut(graph: &Graph, vertices: &[u32], least: usize) -> Checked {
    let side = indices(graph, &[vertices.to_vec()])?;
    let crossing =
        graph.edges().iter().filter(|&&[u, v]| side[u as usize] != side[v as usize]).count();
    require(crossing < least && (1..side.len()).contains(&vertices.len()), "it is no small cut")
}

fn core(graph: &Graph, vertices: &[u32], least: usize) -> Checked {
    let side = indices(graph, &[vertices.to_vec()])?;
    let degree = |v: u32| graph.neighbors(v).iter().filter(|&&u| side[u as usize] != NONE).count();
    require(
        !vertices.is_empty() && vertices.iter().all(|&v| degree(v) >= least),
        "a degree in it is too low",
    )
}

fn kuratowski(graph: &Graph, paths: &[Vec<u32>]) -> Checked {
    let (branches, links) = branches(graph, paths)?;
    let first = branches.first().copied().unwrap_or(0);
    let far_side = |v: u32| links.contains(&[first, v]);
    let fine = match (branches.len(), links.len()) {
        (5, 10) => true,
        // Nine edges across a cut of six vertices can only be K3,3.
        (6, 9) => links.iter().all(|&[u, v]| far_side(u) != far_side(v)),
        _ => false,
    };
    require(fine, "the paths form neither K5 nor K3,3")
}

/// The rotations draw a subgraph with as many independent cycles as the graph, so every other
/// edge is a bridge. By Euler's formula the drawing is plane when each component has one face more
/// than its cycle rank.
fn embedding(graph: &Graph, rotations: &[(u32, Vec<u32>)]) -> Checked {
    distinct(graph, rotations.iter().map(|(v, _)| v))?;
    let mut next = FxHashMap::default();
    for (v, around) in rotations {
        for (&u, &w) in around.iter().zip(around.iter().cycle().skip(1)) {
            require(
                graph.adjacent(*v, u) && next.insert([u, *v], [*v, w]).is_none(),
                "a rotation has a wrong edge",
            )?;
        }
    }
    require(
        next.keys().all(|&[u, v]| next.contains_key(&[v, u])),
        "an edge is drawn at one end only",
    )?;
    let mut drawn = Components::new(graph.n(), next.keys().copied().filter(|[u, v]| u < v));
    let whole = Components::new(graph.n(), graph.edges().iter().copied());
    require(drawn.cycle_rank == whole.cycle_rank, "an edge on a cycle is not drawn")?;
    let mut faces = 0;
    for (v, around) in rotations {
        for &u in around {
            faces += u64::from(next.contains_key(&[u, *v]));
            let mut dart = [u, *v];
            while let Some(onward) = next.remove(&dart) {
                dart = onward;
            }
        }
    }
    let parts = drawn.sizes().into_iter().filter(|&size| size > 1).count() as u64;
    require(faces == drawn.cycle_rank + parts, "the drawing is not plane")
}

/// The listed vertices induce a subgraph with all the cycles, and its treewidth is at most `width`.
fn elimination(graph: &Graph, order: &[u32], width: usize) -> Checked {
    distinct(graph, order)?;
    let place: FxHashMap<u32, usize> = order.iter().copied().zip(0..).collect();
    let inside = graph.edges().iter().copied().filter(|e| e.iter().all(|v| place.contains_key(v)));
    let whole = Components::new(graph.n(), graph.edges().iter().copied());
    require(
        Components::new(graph.n(), inside.clone()).cycle_rank == whole.cycle_rank,
        "it leaves a cycle out",
    )?;
    let mut later = vec![BTreeSet::new(); order.len()];
    for [a, b] in inside.map(|e| e.map(|v| place[&v])) {
        later[a.min(b)].insert(a.max(b));
    }
    for at in 0..order.len() {
        let mut clique = std::mem::take(&mut later[at]);
        require(clique.len() <= width, "a vertex has too many neighbours when its turn comes")?;
        // The first of them to go hands the rest on in its turn.
        if let Some(first) = clique.pop_first() {
            later[first].extend(clique);
        }
    }
    Ok(())
}

fn low_degree(graph: &Graph, vertex: u32, least: usize) -> Checked {
    require(
        vertex < graph.n() && graph.degree(vertex) < least,
        "the vertex's degree is not too low",
    )
}

/// A matching misses a vertex in each odd component, but for one for each deleted vertex.
fn barrier(graph: &Graph, vertices: &[u32], to_match: usize) -> Checked {
    let index = indices(graph, &[vertices.to_vec()])?;
    let outside =
        graph.edges().iter().copied().filter(|e| e.iter().all(|&v| index[v as usize] == NONE));
    let odd = Components::new(graph.n(), outside)
        .sizes()
        .into_iter()
        .filter(|size| size % 2 == 1)
        .count();
    // Each deleted vertex was counted as a component of its own.
    require(
        graph.n() as usize + 2 * vertices.len() < to_match + odd,
        "too few odd components are left",
    )
}

fn copy(graph: &Graph, pattern: &Graph, image: &[u32]) -> Checked {
    distinct(graph, image)?;
    require(image.len() == pattern.n() as usize, "the copy has the wrong number of vertices")?;
    pattern.edges().iter().try_for_each(|e| path(graph, &e.map(|v| image[v as usize])))
}
