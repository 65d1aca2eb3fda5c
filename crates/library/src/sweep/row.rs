//! A sweep's row. `docs/formats.md` defines the columns.

use super::job::Job;
use crate::{Game, Rules, Side, Winner};
use avoider_basics::words;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// A version of the file format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Version {
    /// The last field of every row. A line that lacks it was cut short.
    pub format: &'static str,
    pub columns: &'static str,
}

impl Version {
    /// It is only read. Its boards are complete graphs.
    pub const FIRST: Version = Version {
        format: "avoider-sweep-1",
        columns: "row,job,family,game,rules,first,avoider,enforcer,n,bias,p,q,seed,remainder,\
            evidence,winner,rounds,avoider_edges,enforcer_edges,cycle_rank,largest_component,isolated,bound,\
            positions,seconds,note,rows,grid,format",
    };
    /// It is only read.
    pub const SECOND: Version = Version {
        format: "avoider-sweep-2",
        columns: "row,job,board,family,game,rules,first,round_limit,avoider,enforcer,n,bias,p,q,seed,remainder,\
            evidence,winner,length,completed_in,rounds,avoider_edges,enforcer_edges,cycle_rank,largest_component,\
            isolated,bound,positions,seconds,note,rows,grid,format",
    };
    pub const CURRENT: Version = Version {
        format: "avoider-sweep-3",
        columns: "row,job,board,family,game,rules,first,round_limit,avoider,enforcer,n,bias,p,q,seed,remainder,\
            evidence,winner,length,completed_in,rounds,avoider_edges,enforcer_edges,cycle_rank,largest_component,\
            isolated,bound,positions,seconds,note,sets_needed,score,most_inside,measures,rows,grid,format",
    };
    pub const ALL: [Version; 3] = [Version::FIRST, Version::SECOND, Version::CURRENT];
}

words! {
    /// What a row's result rests on.
    #[non_exhaustive]
    Basis, "evidence" {
        /// A complete search: it holds against every opponent.
        Exact = "exact",
        /// One game between two strategies.
        Played = "played",
        /// Nothing, since a limit came first.
        Unknown = "unknown",
    }
}

/// One game of a sweep. What a job does not have or find is None.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Its number in the grid, from 0.
    pub row: u64,
    /// What was run.
    pub job: Job,
    /// The board's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// The family.
    pub family: Option<String>,
    /// What owning a set means.
    pub game: Option<Game>,
    /// Strict or monotone.
    pub rules: Rules,
    /// Who starts.
    pub first: Side,
    /// The limit on the rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round_limit: Option<u64>,
    /// Avoider's strategy.
    pub avoider: Option<String>,
    /// Enforcer's strategy.
    pub enforcer: Option<String>,
    /// The number of vertices.
    pub n: u32,
    /// The bias as it was given.
    pub bias: String,
    /// Avoider's bias at this n.
    pub p: u64,
    /// Enforcer's.
    pub q: u64,
    /// The seed.
    pub seed: Option<u64>,
    /// The edges free at Avoider's last turn, if each turn takes just its bias.
    pub remainder: u64,
    /// What the result rests on.
    pub evidence: Basis,
    /// The winner.
    pub winner: Option<Winner>,
    /// The least number of rounds within which he wins, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// The round in which the deciding set was first owned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub completed_in: Option<u64>,
    /// The number of Avoider's turns.
    pub rounds: Option<u64>,
    /// How many edges Avoider owns.
    pub avoider_edges: Option<u64>,
    /// How many edges Enforcer owns.
    pub enforcer_edges: Option<u64>,
    /// How many of Avoider's edges lie beyond a spanning forest.
    pub cycle_rank: Option<u64>,
    /// The number of vertices in his largest component.
    pub largest_component: Option<u64>,
    /// The number of vertices on none of his edges.
    pub isolated: Option<u64>,
    /// Proposition 3.1's bound on that, in the isolation game.
    pub bound: Option<f64>,
    /// The positions searched.
    pub positions: Option<u64>,
    /// The time taken.
    pub seconds: f64,
    /// What else a reader should know.
    pub note: String,
    /// How many sets it takes to decide the game, if that is more than one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sets_needed: Option<u64>,
    /// How many sets the side with bias p ends up owning, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// The most free edges ever inside his components, if a strategy had them counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_inside: Option<u64>,
    /// The strategies' own measures.
    #[serde(default, deserialize_with = "measures", skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, f64>,
    /// The number of rows in the whole grid.
    pub rows: u64,
    /// The grid's fingerprint.
    pub grid: String,
    /// The format and its version.
    pub format: String,
}

/// CSV has no maps, so there the field holds JSON.
fn measures<'de, D: Deserializer<'de>>(field: D) -> Result<BTreeMap<String, f64>, D::Error> {
    match Value::deserialize(field)? {
        Value::String(text) if text.is_empty() => Ok(BTreeMap::new()),
        Value::String(text) => serde_json::from_str(&text),
        map => serde_json::from_value(map),
    }
    .map_err(|_| serde::de::Error::custom("the `measures` are not names and numbers in JSON"))
}

/// What the games that differ only in their seeds have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Settings {
    /// What was run.
    pub job: Job,
    /// The family.
    pub family: Option<String>,
    /// What owning a set means.
    pub game: Option<Game>,
    /// Strict or monotone.
    pub rules: Rules,
    /// Who starts.
    pub first: Side,
    /// Avoider's strategy.
    pub avoider: Option<String>,
    /// Enforcer's strategy.
    pub enforcer: Option<String>,
    /// The number of vertices.
    pub n: u32,
    /// The bias as it was given.
    pub bias: String,
    /// The board's name, unless every board is K_n.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// The limit on the rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_limit: Option<u64>,
    /// How many sets it takes to decide the game, if that is more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sets_needed: Option<u64>,
}

impl Row {
    pub(crate) fn settings(&self) -> Settings {
        let Row {
            job,
            family,
            game,
            rules,
            first,
            avoider,
            enforcer,
            n,
            bias,
            board,
            round_limit,
            sets_needed,
            ..
        } = self.clone();
        Settings {
            job,
            family,
            game,
            rules,
            first,
            avoider,
            enforcer,
            n,
            bias,
            board,
            round_limit,
            sets_needed,
        }
    }

    /// The fields that hold users' text.
    pub(super) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let named = [&mut self.board, &mut self.family, &mut self.avoider, &mut self.enforcer]
            .into_iter()
            .flatten();
        named.chain([&mut self.bias, &mut self.note])
    }

    /// Whether two runs of a game found the same, whatever it cost them.
    pub(super) fn agrees_with(&self, other: &Row) -> bool {
        let found = |row: &Row| Row {
            seconds: 0.0,
            positions: None,
            bound: None,
            completed_in: None,
            most_inside: None,
            note: String::new(),
            ..row.clone()
        };
        found(self) == found(other)
    }
}

impl Settings {
    /// Each setting by name, for telling groups apart.
    #[doc(hidden)]
    pub fn named(&self) -> Vec<(&'static str, String)> {
        let optional =
            [("family", &self.family), ("avoider", &self.avoider), ("enforcer", &self.enforcer)];
        let mut named = Vec::from_iter(
            optional.into_iter().filter_map(|(key, value)| Some((key, value.clone()?))),
        );
        let game = self.game.unwrap_or_default();
        if !game.has_offers() {
            named.extend([
                ("rules", self.rules.to_string()),
                ("first", format!("{} starts", game.name_of(self.first).title())),
            ]);
        }
        // The names of the sides tell the older games apart.
        named.extend(
            (self.board.is_some() && game != Game::default())
                .then(|| ("game", game.title().into())),
        );
        named.extend(self.round_limit.map(|rounds| {
            ("limit", format!("ended after {}", avoider_basics::names::counted(rounds, "round")))
        }));
        named.extend(self.sets_needed.map(|sets| ("sets", format!("{sets} sets needed"))));
        named.extend([
            ("board", self.board.clone().unwrap_or_else(|| format!("K{}", self.n))),
            ("bias", self.bias.clone()),
        ]);
        named
    }
}
