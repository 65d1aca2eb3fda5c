//! What a played game showed.

use crate::{Audit, Label, Result, Side, Storage, Winner, Witness};
use avoider_arena::strategy::Shows;
use avoider_families::cycles;
use avoider_families::labels::Labels;
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook, Rules, paper};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The result of one game. It says what happened between two strategies, not who can force a win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The rules, with the bias as numbers.
    #[serde(flatten)]
    pub rulebook: Rulebook,
    /// Avoider's strategy.
    pub avoider: String,
    /// Enforcer's strategy.
    pub enforcer: String,
    /// The seed.
    pub seed: u64,
    /// How the board was stored.
    pub storage: Storage,
    /// The winner, or unknown if a limit stopped the game or the search for its verdict.
    pub winner: Winner,
    /// Whether the game was played to its end.
    pub finished: bool,
    /// The number of Avoider's turns.
    pub rounds: u64,
    /// The round in which the deciding set was first owned. It is None if no set is complete, or if a
    /// note says that the search for that round stopped.
    pub completed_in: Option<u64>,
    /// After [`score`](crate::Play::score): how many sets he owns in the end of this one game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// How many edges Avoider owns.
    pub avoider_edges: u64,
    /// How many edges Enforcer owns.
    pub enforcer_edges: u64,
    /// How many of Avoider's edges lie beyond a spanning forest. This and the next two are None on
    /// a board of sets.
    pub cycle_rank: Option<u64>,
    /// The number of vertices in Avoider's largest component.
    pub largest_component: Option<u64>,
    /// The number of vertices on none of Avoider's edges.
    pub isolated: Option<u64>,
    /// The most free edges that were ever inside his components. It is None unless a strategy had
    /// them counted, as `balanced` does.
    pub most_inside: Option<u64>,
    /// The last value of each measure that a strategy has noted with [`Turn::measure`](crate::Turn::measure).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, f64>,
    /// The components that Avoider made, by size.
    pub stages: Vec<Stage>,
    /// Whether Claim 2.1 speaks of this game: `forest`, with p = 1 and b ≥ 200 n ln n.
    pub claim_applies: bool,
    /// The audit of the theorem for a linear bias, in a game on K_n with p = 1 and b ≥ 11n.
    pub audit: Option<Audit>,
    /// The girth and Euler's inequality, if Enforcer is `girth`, `non-planarity` or `trap`.
    pub euler: Option<Euler>,
    /// Evidence for the verdict, where there is a short one. [`label`](Self::label) names its numbers.
    #[serde(skip)]
    pub witness: Option<Witness>,
    #[serde(rename = "witness")]
    pub(crate) named_witness: NamedWitness,
    /// What else a reader should know.
    pub notes: Vec<String>,
    /// Avoider's edges, in the order taken.
    #[serde(skip)]
    pub edges: Vec<[u32; 2]>,
    /// The figures that the argument for Avoider's strategy is about.
    #[serde(skip)]
    pub(crate) shows: Shows,
    #[serde(skip)]
    pub(crate) labels: Arc<Labels>,
    /// Where each of his turns starts among them.
    #[serde(skip)]
    pub(crate) turn_starts: Vec<usize>,
    /// Each turn's side and elements, if they were asked for.
    #[serde(skip)]
    #[doc(hidden)]
    pub line: Vec<(Side, Vec<u64>)>,
    /// Whether a strategy asked for what the position does not show.
    #[serde(skip)]
    #[doc(hidden)]
    pub history_was_read: bool,
    /// The limit that stopped the game, if one did.
    #[serde(skip)]
    #[doc(hidden)]
    pub stopped: Option<crate::Error>,
}

/// The components of one size. `forest` makes those of size k in the paper's stage k − 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The number of vertices, k.
    pub size: u32,
    /// How many there have been, counting those that later grew.
    pub made: u64,
    /// Claim 2.1's bound n(k/(10 ln n))^(k − 1), for k up to the paper's t.
    pub bound: Option<f64>,
}

/// Euler's inequality: a planar graph of girth g on v vertices has at most g(v − 2)/(g − 2) edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Euler {
    /// Whether this is about Lemma 3.3's A*, the first edge of each turn, and not Avoider's graph.
    pub first_edges_only: bool,
    /// The length of a shortest cycle; None for a forest.
    pub girth: Option<u32>,
    /// The vertices that are on an edge.
    pub touched: u64,
    /// The edges.
    pub edges: u64,
    /// The most edges that planarity allows; None for a forest.
    pub most_edges: Option<u64>,
    /// Whether there are more, which shows that the graph is not planar.
    pub violated: bool,
}

pub(crate) fn euler(
    shows: Shows,
    rulebook: Rulebook,
    graph: &Graph,
    turn_starts: &[usize],
) -> Option<Euler> {
    let first_edges_only = match shows {
        Shows::Euler => false,
        Shows::EulerOnFirstEdges => rulebook.rules == Rules::Monotone,
        Shows::Nothing | Shows::Stages | Shows::Audit => return None,
    };
    let firsts = turn_starts.iter().filter_map(|&at| graph.edges().get(at).copied());
    let (graph, _) = Graph::spanned_by(&if first_edges_only {
        firsts.collect()
    } else {
        graph.edges().to_vec()
    });
    let girth = cycles::girth(&graph);
    let touched = u64::from(graph.n());
    let edges = graph.edges().len() as u64;
    let most_edges = girth.map(u64::from).map(|girth| girth * (touched - 2) / (girth - 2));
    Some(Euler {
        first_edges_only,
        girth,
        touched,
        edges,
        most_edges,
        violated: most_edges.is_some_and(|most| edges > most),
    })
}

/// A witness as JSON shows it.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum NamedWitness {
    Numbers(Option<Witness>),
    Names(Value),
}

pub(crate) fn named(witness: Option<&Witness>, labels: &Labels) -> NamedWitness {
    fn rename(value: &mut Value, labels: &Labels) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| rename(item, labels)),
            Value::Object(fields) => fields.values_mut().for_each(|field| rename(field, labels)),
            _ => value
                .as_u64()
                .into_iter()
                .for_each(|number| *value = json!(labels.get(number as u32))),
        }
    }
    if labels.listed().is_none() {
        return NamedWitness::Numbers(witness.cloned());
    }
    let mut value = json!(witness);
    rename(&mut value, labels);
    NamedWitness::Names(value)
}

impl PlayReport {
    /// The user's name for a vertex or, on a board of sets, for an element.
    pub fn label(&self, number: u32) -> Label {
        self.labels.get(number)
    }

    /// The last line of the record.
    pub(crate) fn ending(&self) -> Value {
        json!({
            "winner": self.winner, "rounds": self.rounds, "avoider_edges": self.avoider_edges,
            "enforcer_edges": self.enforcer_edges, "cycle_rank": self.cycle_rank,
            "largest_component": self.largest_component, "isolated": self.isolated,
            "witness": self.witness,
        })
    }
}

/// Whether the paper's stages are about this kind of game.
pub(crate) fn has_stages(rulebook: Rulebook) -> bool {
    rulebook.game == Game::AvoiderEnforcer
}

/// Whether Claim 2.1 speaks of this game, if `forest` plays it.
pub(crate) fn claim_applies(n: u32, rulebook: Rulebook) -> Result<bool> {
    let [p, q] = rulebook.bias;
    Ok(has_stages(rulebook) && n >= 2 && p == 1 && q >= paper::ceiling(paper::THEOREM_1_1_BIAS, n)?)
}

pub(crate) fn stages(n: u32, made: &[u64]) -> Vec<Stage> {
    let t = paper::last_stage(n);
    let stage = |size: u32| Stage {
        size,
        made: made.get(size as usize).copied().unwrap_or(0),
        bound: (size <= t).then(|| paper::component_bound(n, size)),
    };
    (1..=t.max(made.len() as u32))
        .map(stage)
        .filter(|stage| stage.made > 0 || stage.bound.is_some())
        .collect()
}
