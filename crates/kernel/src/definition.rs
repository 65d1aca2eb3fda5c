//! What it takes to own a losing set, and the questions that are answered straight from that.

use crate::board::Fraction;
use crate::components::Components;
use crate::family::plain::Effort;
use crate::family::{Family, Property, minimal};
use crate::graph::Graph;
use crate::host::Host;
use crate::mask::{Mask, Set, members, subsets};
use crate::refusal::{Checked, Refusal};

/// Up to so many copies of a pattern, running through them is quicker than searching for one.
const MOST_COPIES: usize = 1 << 12;

/// Running through so many sets of one word is as quick as looking an answer up.
const MOST_RESCANNED: usize = 1 << 8;

/// The steps for listing them, a few hundredths of a second.
const LISTING_STEPS: u64 = 1 << 24;

/// The most sets in a list that a rule needs. The solver lists no more.
const MOST_LISTED: usize = 1 << 22;

/// The most sets of edges that are tried one by one, on a board with parallel edges.
const MOST_TRIED: usize = 1 << 18;

pub enum Definition<'a> {
    /// Sets, each with the number of its elements that a player may lack and still own it.
    Listed(Vec<(Set, u32)>),
    /// A few whole sets of elements below 64. One word each makes a pass over them several times as quick.
    Narrow(Vec<u64>),
    /// Sets, and how many of them he has to own. That is more than one.
    Several(Vec<Set>, usize),
    Graphs {
        board: &'a Graph,
        family: &'a Family,
    },
}

pub fn mask(set: &[u32]) -> Set {
    Set::gathered(set.iter().map(|&e| e as u8))
}

/// For cycles and for connectivity: the edges that a graph lacks, and whether those close cycles or join components.
fn lacking_edges(property: &Property, components: &Components) -> Option<(u64, bool)> {
    match *property {
        Property::CycleRank(rank) => {
            Some(((rank as u64).saturating_sub(components.cycle_rank), true))
        }
        Property::Connected => Some((components.count().saturating_sub(1), false)),
        _ => None,
    }
}

impl<'a> Definition<'a> {
    fn is_by_components(&self) -> bool {
        let Definition::Graphs { family, .. } = self else { return false };
        matches!(family.property, Property::CycleRank(_) | Property::Connected)
    }

    /// Whether `contains` takes less time than looking its answer up.
    pub fn is_quick(&self) -> bool {
        self.is_by_components()
            || matches!(self, Definition::Narrow(sets) if sets.len() <= MOST_RESCANNED)
    }

    pub fn listed(sets: &[Vec<u32>], fraction: Fraction) -> Self {
        let listed = sets.iter().map(|set| (mask(set), fraction.spare(set.len())));
        let is_narrow = |(set, spare): (Set, u32)| spare == 0 && set.end() <= 64;
        if sets.len() <= MOST_COPIES && listed.clone().all(is_narrow) {
            Definition::Narrow(listed.map(|(set, _)| set.low_word()).collect())
        } else {
            Definition::Listed(listed.collect())
        }
    }

    /// Sets of which a player has to own a whole one.
    pub fn whole_sets(&self, host: &dyn Host) -> Checked<Vec<Set>> {
        let sets = match self {
            Definition::Listed(sets) => {
                let parts = sets.iter().flat_map(|&(set, spare)| subsets(set, set.size() - spare));
                Vec::from_iter(parts.take(MOST_LISTED.max(sets.len()) + 1))
            }
            Definition::Narrow(sets) => sets.iter().map(|&set| set.into()).collect(),
            Definition::Several(..) => {
                return Err("the rule is for games that one set decides".into());
            }
            Definition::Graphs { board, .. } if !board.is_simple() => self.grown(board, host)?,
            Definition::Graphs { board, family } => {
                let sets =
                    minimal::list(board, family, MOST_LISTED, &mut Effort::new(u64::MAX, host));
                sets.map_err(|_| Refusal::too_many_sets())?.iter().map(|set| mask(set)).collect()
            }
        };
        let is_given = matches!(self, Definition::Listed(given) if given.len() == sets.len());
        (is_given || sets.len() <= MOST_LISTED).then_some(sets).ok_or_else(Refusal::too_many_sets)
    }

    /// The sets that come of adding edges in their order, for as long as they include none.
    fn grown(&self, board: &Graph, host: &dyn Host) -> Checked<Vec<Set>> {
        let mut sets = Vec::new();
        let mut pending = vec![(Set::NONE, 0)];
        for _ in 0..MOST_TRIED {
            let Some((set, next)) = pending.pop() else { return Ok(sets) };
            if self.contains(set, host) {
                sets.push(set);
            } else {
                pending
                    .extend((next..board.edges().len()).map(|e| (set | Set::of(e as u8), e + 1)));
            }
        }
        Err(Refusal::too_many_sets())
    }

    /// The copies of a pattern are listed if they are few.
    pub fn of_family(board: &'a Graph, family: &'a Family, host: &dyn Host) -> Definition<'a> {
        if let Property::Subgraph(_) | Property::Hamiltonian | Property::HamiltonianPath =
            family.property
            && let Ok(copies) =
                minimal::list(board, family, MOST_COPIES, &mut Effort::new(LISTING_STEPS, host))
            && copies.len() <= MOST_COPIES
        {
            return Definition::listed(&Vec::from_iter(copies), Fraction::WHOLE);
        }
        Definition::Graphs { board, family }
    }

    /// The elements of `among` that complete a set with `own`, if one pass can find them all.
    pub fn threats(&self, own: Set, among: Set) -> Option<Set> {
        let mut threats = Set::NONE;
        match self {
            Definition::Listed(sets) if sets.len() <= MOST_COPIES => {
                for &(set, spare) in sets {
                    let missing = set & !own;
                    if spare == 0 && missing & missing.wrapping_sub(Set::ONE) != 0 {
                        continue;
                    } else if missing.size() <= spare {
                        return Some(among);
                    } else if missing.size() == spare + 1 {
                        threats |= missing;
                    }
                }
            }
            Definition::Narrow(sets) => {
                let missing = sets.iter().map(|set| set & !own.low_word());
                let if_alone = |set: u64| if set & set.wrapping_sub(1) == 0 { set } else { 0 };
                threats = match missing.clone().any(|set| set == 0) {
                    true => among,
                    false => missing.fold(0, |found, set| found | if_alone(set)).into(),
                };
            }
            // An edge adds to the cycle rank if its ends are in one component, and otherwise joins two.
            Definition::Graphs { board, family } if self.is_by_components() => {
                let ends = |e: u8| board.edges()[usize::from(e)];
                let mut components = Components::new(board.n(), members(own).map(ends));
                let (lacking, has_to_close) = lacking_edges(&family.property, &components)?;
                let mut closes = |e: u8| components.root(ends(e)[0]) == components.root(ends(e)[1]);
                threats = match lacking {
                    0 => among,
                    1 => {
                        Set::gathered(members(among & !own).filter(|&e| closes(e) == has_to_close))
                    }
                    _ => Set::NONE,
                };
            }
            _ => return None,
        }
        Some(threats & among)
    }

    /// Once the job has to stop, the answer means nothing.
    pub fn contains(&self, owned: Set, host: &dyn Host) -> bool {
        match self {
            Definition::Listed(sets) if sets.len() > MOST_COPIES && host.is_stopped() => false,
            Definition::Listed(sets) => sets.iter().any(|&(set, spare)| {
                let missing = set & !owned;
                missing == 0 || spare > 0 && missing.size() <= spare
            }),
            Definition::Narrow(sets) => sets.iter().any(|set| set.is_within(owned.low_word())),
            Definition::Several(sets, needed) => {
                (sets.len() <= MOST_COPIES || !host.is_stopped())
                    && sets.iter().filter(|set| set.is_within(owned)).count() >= *needed
            }
            Definition::Graphs { board, family } if self.is_by_components() => {
                let edges = members(owned).map(|e| board.edges()[usize::from(e)]);
                let components = Components::new(board.n(), edges);
                matches!(lacking_edges(&family.property, &components), Some((0, _)))
            }
            Definition::Graphs { board, family } => {
                let graph =
                    board.subgraph(members(owned).map(|e| board.edges()[usize::from(e)]).collect());
                let mut effort = Effort::new(u64::MAX, host);
                !host.is_stopped()
                    && family.decide(&graph, &mut effort).is_ok_and(|found| found.holds)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::witness::Witness;
    use avoider_basics::rng::Rng;

    struct Patient;

    impl Host for Patient {
        fn memory(&self) -> u64 {
            1 << 30
        }

        fn is_stopped(&self) -> bool {
            false
        }

        fn has_read(&self, _: u64) {}

        fn suggest(&self, _: &str, _: &Graph) -> Option<Witness> {
            None
        }
    }

    #[test]
    fn one_pass_finds_the_threats_that_the_definition_gives() {
        let host = &Patient;
        let mut rng = Rng::new(1);
        let mut found = [0; 3];
        for _ in 0..1500 {
            let board = Graph::complete(rng.pick(&[6, 11, 13]));
            let size = board.edges().len() as u64;
            let mut some = |count| Set::gathered((0..count).map(|_| rng.below(size) as u8));
            let (own, among) = (some(board.n() * 2 / 3 + 1), some(60));
            let sets = Vec::from_iter((0..9).map(|at| some(2 + at % 4)));
            let spares =
                Vec::from_iter((0..).zip(&sets).map(|(at, &set)| (set, u32::from(at == 2))));
            let whole =
                Vec::from_iter(sets.iter().map(|&set| members(set).map(u32::from).collect()));
            let family = &Family::named(rng.pick(&["cycle", "two-cycles", "connected"])).unwrap();
            let by_definition = |set: Set| {
                let graph =
                    board.subgraph(members(set).map(|e| board.edges()[usize::from(e)]).collect());
                family
                    .decide(&graph, &mut Effort::new(u64::MAX, host))
                    .is_ok_and(|found| found.holds)
            };
            let cases: [(Definition, &dyn Fn(Set) -> bool); 3] = [
                (Definition::Listed(spares.clone()), &|owned| {
                    spares.iter().any(|&(set, spare)| (set & !owned).size() <= spare)
                }),
                (Definition::listed(&whole, Fraction::WHOLE), &|owned| {
                    sets.iter().any(|set| set.is_within(owned))
                }),
                (Definition::Graphs { board: &board, family }, &by_definition),
            ];
            for (count, (definition, holds)) in found.iter_mut().zip(cases) {
                let threats = Set::gathered(members(among).filter(|&e| holds(own | Set::of(e))));
                assert_eq!(definition.contains(own, host), holds(own));
                assert_eq!(definition.threats(own, among), Some(threats));
                *count += usize::from(threats != Set::NONE && threats != among);
            }
        }
        assert!(found.iter().all(|&count| count > 200), "{found:?}");
    }
}
