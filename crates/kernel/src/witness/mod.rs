//! Witnesses, which show that a graph is in a family or is not.

mod definitions;

pub use definitions::shows;

/// Evidence for or against a property. `docs/formats.md` defines each kind.
#[derive(Clone, Debug)]
pub enum Witness {
    Cycles { cycles: Vec<Vec<u32>> },
    OddCycle { vertices: Vec<u32> },
    Coloring { classes: Vec<Vec<u32>> },
    Clique { vertices: Vec<u32> },
    Kuratowski { paths: Vec<Vec<u32>> },
    Embedding { rotations: Vec<(u32, Vec<u32>)> },
    Minor { branch_sets: Vec<Vec<u32>> },
    Elimination { order: Vec<u32> },
    LowDegree { vertex: u32 },
    Matching { edges: Vec<[u32; 2]> },
    Barrier { vertices: Vec<u32> },
    Tour { vertices: Vec<u32> },
    Copy { vertices: Vec<u32> },
    Subdivision { paths: Vec<Vec<u32>> },
    Circle { vertices: Vec<u32> },
    FarApart { vertices: Vec<u32> },
    Separator { vertices: Vec<u32> },
    Cut { vertices: Vec<u32> },
    Core { vertices: Vec<u32> },
    Component { vertices: Vec<u32> },
    Neither { parts: Vec<Option<Witness>> },
}
