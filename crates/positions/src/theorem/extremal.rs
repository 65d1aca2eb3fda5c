//! How many edges a simple graph can have outside a family, and how few inside it.
//!
//! Under strict rules the number of Avoider's picks is fixed. Under monotone rules he makes at least
//! as many, if Enforcer takes no more than he has to. So at any bias, Avoider loses if that number
//! brings his graph above the first bound. Under monotone rules he can also keep to that number,
//! whatever Enforcer takes, so he wins if it leaves his graph below the second.

use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_graphs::graph::pairs;

/// The most edges of a safe graph on this board, where a theorem gives that.
pub fn most_edges(instance: &Instance) -> Option<u32> {
    let Instance::Graph(graph, family) = instance else { return None };
    let n = graph.n();
    match *family {
        _ if !graph.is_simple() => None,
        // By Euler's formula.
        Family::NonPlanar if n >= 3 => Some(3 * n - 6),
        Family::NonOuterplanar if n >= 2 => Some(2 * n - 3),
        // By Dirac for t = 4, Wagner for t = 5, and Mader for t = 6 and 7. It is false for t = 8.
        Family::Minor(t @ 4..=7) if n as usize >= t => {
            let t = t as u32;
            Some((t - 2) * n - (t - 1) * (t - 2) / 2)
        }
        // The colour classes are best as equal as can be, as in Turán's graph.
        Family::NonColorable(colors) if (1..=n as usize).contains(&colors) => {
            let colors = colors as u32;
            let inside: u64 = (0..colors).map(|class| pairs((n + class) / colors)).sum();
            u32::try_from(pairs(n) - inside).ok()
        }
        _ => None,
    }
}

/// The fewest edges of a losing graph, for the same families.
pub fn fewest_edges(instance: &Instance) -> Option<u32> {
    let Instance::Graph(graph, family) = instance else { return None };
    let clique = |order: usize| u32::try_from(pairs(order.try_into().ok()?)).ok();
    match *family {
        _ if !graph.is_simple() => None,
        // K_{3,3}, by Kuratowski; and K_4 or K_{2,3}.
        Family::NonPlanar => Some(9),
        Family::NonOuterplanar => Some(6),
        Family::Minor(t) => clique(t),
        // With as few colours as possible, every two classes have an edge between them.
        Family::NonColorable(colors) => clique(colors.checked_add(1)?),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::bits::Elements;
    use avoider_graphs::graph::Graph;

    #[test]
    fn each_bound_is_met_and_not_passed() {
        let names = "non-planar non-outerplanar K4-minor K5-minor K6-minor non-1-colorable \
            non-2-colorable non-3-colorable non-4-colorable";
        for (name, n) in names.split(' ').flat_map(|name| [(name, 5), (name, 6)]) {
            let instance = Instance::Graph(Graph::complete(n), name.parse().unwrap());
            let Some(most) = most_edges(&instance) else {
                assert_eq!((name, n), ("K6-minor", 5));
                continue;
            };
            let board = Elements::below(instance.size());
            assert!(board.subsets(most).any(|set| !instance.contains(set)), "{name} K{n}");
            assert!(board.subsets(most + 1).all(|set| instance.contains(set)), "{name} K{n}");
            let fewest = fewest_edges(&instance).unwrap();
            assert!(board.subsets(fewest - 1).all(|set| !instance.contains(set)), "{name} K{n}");
            assert!(n < 6 || board.subsets(fewest).any(|set| instance.contains(set)), "{name}");
        }
    }
}
