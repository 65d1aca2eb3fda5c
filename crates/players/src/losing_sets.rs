//! A board's losing sets as a list or as counts, for what works on sets and not on graphs.

use avoider_basics::limits::{Watch, bytes};
use avoider_basics::names::grouped;
use avoider_basics::{Result, bail, ensure};
use avoider_boards::board::{Board, Origin, Shape};
use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_families::labels::{Label, Labels};
use avoider_families::sets::{Fraction, SetSystem, Sizes};
use avoider_formats::source;
use avoider_rules::state::MAX_SOLVED;

/// Listing so many takes some seconds.
const MOST_LISTED: usize = 1 << 22;
/// What a set costs while copies are being told apart.
const BYTES_PER_SET: usize = 256;

/// The sets as given, or a family's minimal graphs.
pub fn list(board: &Board, watch: &Watch) -> Result<SetSystem> {
    let most = MOST_LISTED.min(watch.memory() as usize / BYTES_PER_SET);
    let listed = match (board.size() <= most as u64).then(|| board.instance()).as_deref() {
        _ if let Some(sets) = board.sets() => Some(sets.clone()),
        Some(Instance::Graph(graph, Family::Subgraph(pattern))) if graph.is_simple() => {
            pattern.copies(graph, most, watch)
        }
        Some(instance) if instance.size() <= MAX_SOLVED => {
            avoider_solver::minimal_sets(&*board.small()?, watch).map(|sets| {
                let mut system = SetSystem::new(instance.size() as u32);
                sets.into_iter()
                    .for_each(|set| system.push(&mut set.members().map(u32::from).collect()));
                system
            })
        }
        _ => None,
    };
    watch.check()?;
    let Some(listed) = listed else {
        bail!(
            Limit,
            "the losing sets on {} are too many to list; in this memory that works for up to {} copies of a fixed subgraph, and for other families up to about K8",
            board.name,
            grouped(most as u64)
        );
    };
    Ok(listed)
}

/// How many losing sets there are of each size. Copies in a complete graph are counted, not listed.
pub fn count(board: &Board, watch: &Watch) -> Result<Sizes> {
    if let Shape::Complete(n, Family::Subgraph(pattern)) = &board.shape
        && let Some(copies) = pattern.count_in_complete(*n)
    {
        return Ok(Sizes::from([(pattern.graph().edges().len(), copies)]));
    }
    board.sets().map_or_else(|| Ok(list(board, watch)?.sizes()), |sets| Ok(sets.sizes()))
}

/// The board on which this fraction of a set loses. A graph becomes a board of sets, whose
/// elements are named `u-v`.
pub fn partial(board: &Board, fraction: Fraction, watch: &Watch) -> Result<Board> {
    let needed = board.sets().map_or(0, |sets| 8 * sets.bytes());
    ensure!(
        needed <= watch.memory(),
        Limit,
        "these sets need about {} and the memory limit is {}",
        bytes(needed),
        bytes(watch.memory())
    );
    if fraction == Fraction::WHOLE {
        return Ok(board.clone());
    }
    ensure!(
        board.multigraph().is_none(),
        Input,
        "a fraction is not taken on a multigraph; list its sets instead"
    );
    let mut sets = list(board, watch)?;
    sets.fraction = fraction;
    let Some(family) = board.family() else {
        let name = format!("{} at fraction {fraction}", board.name);
        return Ok(Board {
            name,
            shape: Shape::Listed(Instance::Sets(sets).into()),
            ..board.clone()
        });
    };
    let labels = (0..sets.elements()).map(|e| Label::Text(board.element(e).to_string())).collect();
    let origin = match &board.shape {
        Shape::Listed(instance) if let Instance::Graph(graph, _) = &**instance => {
            Some(Origin::Edges(graph.clone().into()))
        }
        _ => None,
    };
    let name = format!("{}, {family} at fraction {fraction}", board.name);
    Ok(Board { origin, ..source::listed(&name, Instance::Sets(sets), Labels::new(labels)) })
}

/// The board with its sets listed so that they can be counted: each once, but a star for each vertex.
pub fn countable(board: &Board, watch: &Watch) -> Result<Board> {
    ensure!(
        board.multigraph().is_none(),
        Input,
        "sets are not counted on a multigraph; list them instead"
    );
    if matches!(board.origin, Some(Origin::Copies(..))) {
        return Ok(board.clone());
    }
    let shape = Shape::Listed(Instance::Sets(list(board, watch)?.distinct()).into());
    let origin = match &*board.instance() {
        Instance::Graph(graph, family) => {
            Some(Origin::Copies(graph.clone().into(), family.clone()))
        }
        Instance::Sets(_) => board.origin.clone(),
    };
    Ok(Board { shape, origin, ..board.clone() })
}
