//! A game as a user describes it.

use crate::{Format, Game, Result, Rules, Side, Terms};
use avoider_core::bias::Bias;
use avoider_core::board::Board;
use avoider_core::family::Family;
use avoider_core::formats::{edge_list, set_list};
use avoider_core::instance::Instance;
use avoider_core::limits::Watch;
use avoider_core::sets::Fraction;
use avoider_core::{ensure, source};
use avoider_lab::losing_sets;
use std::path::Path;

/// A board, its losing sets and the rules. It starts as strict (1:1) with Avoider first.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) board: Board,
    pub(crate) fraction: Fraction,
    warnings: Vec<String>,
    bias: Bias,
    game: Game,
    rules: Rules,
    first: Side,
}

fn strings(names: impl IntoIterator<Item = impl ToString>) -> impl Iterator<Item = String> {
    names.into_iter().map(|name| name.to_string())
}

impl Setup {
    /// A game on a board such as `"K7"` or `"K3,4"`, with a family such as `"cycle"`.
    pub fn new(board: &str, family: &str) -> Result<Setup> {
        Setup::on((source::named(board, family.parse()?)?, Vec::new()))
    }

    /// A game on the graph with these edges. `vertices` may add some that are on no edge.
    pub fn from_edges<T: ToString>(
        vertices: impl IntoIterator<Item = T>,
        edges: impl IntoIterator<Item = (T, T)>,
        family: &str,
    ) -> Result<Setup> {
        let vertices: Vec<String> = strings(vertices).collect();
        let edges: Vec<[String; 2]> =
            edges.into_iter().map(|(u, v)| [u.to_string(), v.to_string()]).collect();
        let mut builder = edge_list::Builder::literal();
        vertices.iter().try_for_each(|name| builder.vertex(name).map(drop))?;
        edges.iter().try_for_each(|[u, v]| builder.edge(u, v, 0).map(drop))?;
        let (graph, labels) = builder.finish()?;
        Setup::on((
            source::listed("graph", Instance::Graph(graph, family.parse()?), labels),
            Vec::new(),
        ))
    }

    /// A game with these losing sets. With no `board`, the elements are those in the sets.
    ///
    /// ```
    /// use avoider::{Setup, Solve, Winner};
    ///
    /// let setup = Setup::from_sets(None, [["w", "x"], ["y", "z"]])?.bias("1:2")?;
    /// assert_eq!(Solve::new(&setup).run()?.winner, Winner::Enforcer);
    /// # Ok::<(), avoider::Error>(())
    /// ```
    pub fn from_sets<T: ToString>(
        board: Option<Vec<T>>,
        sets: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Setup> {
        let mut builder = set_list::Builder::new(true);
        board.into_iter().try_for_each(|board| builder.board(strings(board)))?;
        sets.into_iter().try_for_each(|set| builder.set(strings(set)))?;
        let (sets, labels) = builder.finish()?;
        Setup::on((source::listed("sets", Instance::Sets(sets), labels), Vec::new()))
    }

    /// The games in a file, read as they are asked for. With a family the file holds graphs, and
    /// without one, losing sets. With no format, the extension tells it.
    pub fn read(
        path: impl AsRef<Path>,
        family: Option<&str>,
        format: Option<Format>,
    ) -> Result<impl Iterator<Item = Result<Setup>>> {
        let boards = source::read(path.as_ref(), family.map(str::parse).transpose()?, format)?;
        Ok(boards.map(|board| Setup::on(board?)))
    }

    #[doc(hidden)]
    pub fn on((board, warnings): (Board, Vec<String>)) -> Result<Setup> {
        let (bias, fraction) = ("1:1".parse()?, Fraction::WHOLE);
        Ok(Setup {
            board,
            fraction,
            warnings,
            bias,
            game: Game::default(),
            rules: Rules::default(),
            first: Side::default(),
        })
    }

    /// What was doubtful in the file that this came from.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Sets the bias: `"3"`, `"2:5"`, a formula such as `"1:0.59n"`, or `"theorem-1.2"`. A formula
    /// is evaluated exactly and rounded up.
    pub fn bias(self, bias: &str) -> Result<Setup> {
        Ok(Setup { bias: bias.parse()?, ..self })
    }

    /// Has ⌈t·|F|⌉ elements of a set F count as the whole set, for a t such as `"3/4"` or `"0.75"`.
    pub fn fraction(self, t: &str) -> Result<Setup> {
        Ok(Setup { fraction: t.parse()?, ..self })
    }

    /// Sets the rules.
    pub fn rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// Sets who starts.
    pub fn first(self, first: Side) -> Setup {
        Setup { first, ..self }
    }

    /// Sets what owning a whole set means.
    pub fn game(self, game: Game) -> Setup {
        Setup { game, ..self }
    }

    /// A file names its family, so that separate code can judge it.
    pub(crate) fn check_storable(&self, stored: bool) -> Result<()> {
        ensure!(
            !stored || !matches!(self.board.family(), Some(Family::Predicate(_))),
            Input,
            "a record or a proof cannot hold a predicate; give the losing sets as a list instead"
        );
        Ok(())
    }

    #[doc(hidden)]
    pub fn terms(&self, notes: &mut Vec<String>) -> Result<Terms> {
        if let Some(Family::Predicate(predicate)) = self.board.family() {
            notes.push(predicate.assumption());
        }
        if self.fraction != Fraction::WHOLE {
            notes.push(format!(
                "owning {} of a set, rounded up, counts as owning it",
                self.fraction
            ));
        }
        Ok(Terms {
            game: self.game,
            rules: self.rules,
            bias: self.bias.at(self.board.n(), notes)?,
            first: self.first,
        })
    }

    /// The board with the fraction applied.
    pub(crate) fn played(&self, watch: &Watch) -> Result<Board> {
        losing_sets::partial(&self.board, self.fraction, watch)
    }
}
