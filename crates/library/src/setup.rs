//! A game as a user describes it.

use crate::description::{Description, Starter, Validated};
use crate::{FileOptions, Format, Game, Limits, Result, Rules, Side};
use avoider_basics::limits::Watch;
use avoider_basics::room::Room;
use avoider_basics::{bail, ensure};
use avoider_boards::board::{self, Board};
use avoider_families::Family;
use avoider_families::sets::Fraction;
use avoider_formats::Lister;
use avoider_formats::source::{self, Reader, Reading};
use avoider_players::losing_sets;
use avoider_rules::{Contest, Rulebook};
use std::path::{Path, PathBuf};

/// A board, its losing sets and the rules. It starts as strict (1:1) with Avoider first.
#[derive(Clone, Debug)]
pub struct Setup {
    #[doc(hidden)]
    pub board: Board,
    #[doc(hidden)]
    pub options: Validated,
    read: Option<String>,
    /// The file that the board came from.
    pub(crate) file: Option<PathBuf>,
}

fn strings(names: impl IntoIterator<Item = impl ToString>) -> impl Iterator<Item = String> {
    names.into_iter().map(|name| name.to_string())
}

impl Setup {
    /// A game on a graph such as `"K7"`, `"K3,4"` or `"grid:5x6"`, with a family such as `"cycle"`.
    pub fn new(board: &str, family: &str) -> Result<Setup> {
        Setup::on(
            source::named(board, Some(family.parse()?), Room::default())?.into(),
            Room::default(),
        )
    }

    /// A game on a named board of sets, such as `"hex:6"` or `"row:7x7,5"`.
    pub fn named(board: &str) -> Result<Setup> {
        Setup::on(source::named(board, None, Room::default())?.into(), Room::default())
    }

    /// A game on the graph with these edges, each given once or all both ways. `vertices` may add some that are
    /// on no edge.
    pub fn from_edges<T: ToString>(
        vertices: impl IntoIterator<Item = T>,
        edges: impl IntoIterator<Item = (T, T)>,
        family: &str,
    ) -> Result<Setup> {
        let reader = Reader::of(Some(family.parse()?));
        let mut lister = Lister::new("edges", "item", &reader);
        let vertices: Vec<String> = strings(vertices).collect();
        if !vertices.is_empty() {
            lister.declare(vertices)?;
        }
        (1..).zip(edges).try_for_each(|(place, (u, v))| lister.row(place, strings([u, v])))?;
        Setup::on(Reading::of("graph", lister.finish(), &reader)?, reader.room)
    }

    /// A game with these losing sets. With no `board`, the elements are those in the sets.
    ///
    /// ```
    /// # use avoider_library as avoider;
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
        let reader = Reader::of(None);
        let mut lister = Lister::new("sets", "set", &reader);
        if let Some(board) = board {
            lister.declare(strings(board))?;
            lister.close();
        }
        (1..).zip(sets).try_for_each(|(place, set)| lister.row(place, strings(set)))?;
        Setup::on(Reading::of("sets", lister.finish(), &reader)?, reader.room)
    }

    /// The games in a file, read as they are asked for. With a family the file holds graphs, and
    /// without one, losing sets. With no format, the extension tells it.
    pub fn read(
        path: impl AsRef<Path>,
        family: Option<&str>,
        format: Option<Format>,
    ) -> Result<impl Iterator<Item = Result<Setup>>> {
        Setup::read_with(
            path,
            family,
            FileOptions { format, ..FileOptions::default() },
            &Limits::default(),
        )
    }

    /// The same, with a way to read a file that would be refused as doubtful, and within a limit on memory.
    pub fn read_with<P: AsRef<Path>>(
        path: P,
        family: Option<&str>,
        options: FileOptions,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Result<Setup>> + use<P>> {
        let limits = limits.clone();
        let reader = Reader {
            family: family.map(str::parse).transpose()?,
            options,
            room: Room::within(&limits),
        };
        Ok(source::read(path.as_ref(), reader)?
            .map(move |board| Setup::on(board?, Room::within(&limits))))
    }

    #[doc(hidden)]
    pub fn on(Reading { board, summary, file }: Reading, room: Room) -> Result<Setup> {
        let board = source::played(board, room)?;
        Ok(Setup { board, options: Description::default().validated()?, read: summary, file })
    }

    /// Sets all the options at once.
    pub fn described(self, description: &Description) -> Result<Setup> {
        Ok(Setup { options: description.validated()?, ..self })
    }

    /// The format and the size of what was read, such as `hMETIS: 7 elements, 5 sets`, if this came
    /// from a file.
    pub fn read_as(&self) -> Option<&str> {
        self.read.as_deref()
    }

    /// Sets the bias: `"3"`, `"2:5"`, a formula such as `"1:0.59n"`, or `"theorem-1.2"`. A formula
    /// is evaluated exactly and rounded up.
    pub fn bias(mut self, bias: &str) -> Result<Setup> {
        self.options.bias = Some(bias.parse()?);
        Ok(self)
    }

    /// Has ⌈t·|F|⌉ elements of a set F count as the whole set, for a t such as `"3/4"` or `"0.75"`.
    pub fn fraction(mut self, t: &str) -> Result<Setup> {
        self.options.fraction = t.parse()?;
        Ok(self)
    }

    /// Sets the rules.
    pub fn rules(mut self, rules: Rules) -> Setup {
        self.options.rules = rules;
        self
    }

    /// Sets who starts.
    pub fn first(mut self, first: Side) -> Setup {
        self.options.first = Some(Starter::Side(first));
        self
    }

    /// Sets what owning a whole set means.
    pub fn game(mut self, game: Game) -> Setup {
        self.options.game = Some(game);
        self
    }

    /// Ends the game, as it stands, once the side with bias p has made so many turns.
    pub fn rounds(mut self, rounds: u64) -> Setup {
        self.options.rounds = Some(rounds);
        self
    }

    /// Has it take so many sets to decide the game, where only one side's sets count.
    pub fn sets(mut self, sets: u32) -> Result<Setup> {
        ensure!(sets > 0, Input, "the sets needed are a whole number from 1, not 0");
        self.options.sets = sets;
        Ok(self)
    }

    /// Refuses a game in which the sets cannot be counted.
    #[doc(hidden)]
    pub fn check_countable(&self) -> Result<()> {
        let game = if self.board.fixed_order.is_some() {
            Game::MakerMaker
        } else {
            self.options.game.unwrap_or_default()
        };
        ensure!(
            game.contest() == Contest::OneSided,
            Input,
            "sets are not counted in {}, where both sides' sets matter",
            game.title()
        );
        let is_whole = self.options.fraction == Fraction::WHOLE;
        ensure!(is_whole, Input, "only whole sets are counted, so leave out the fraction");
        Ok(())
    }

    /// The board with its sets listed, for a job that finds out how many are owned.
    pub(crate) fn countable(&self, watch: &Watch) -> Result<Board> {
        self.check_countable()?;
        losing_sets::countable(&self.board, watch)
    }

    /// Refuses a game that several sets decide, for a job that reasons about one.
    #[doc(hidden)]
    pub fn check_one_set(&self, job: &str) -> Result<()> {
        ensure!(self.options.sets == 1, Input, "{job} is about games that one set decides");
        Ok(())
    }

    /// What Maker and Breaker are called, in a domination game.
    fn players(&self, game: Game) -> Option<[&'static str; 2]> {
        board::on_vertices(self.board.family_name().as_deref())?.players(game)
    }

    /// A file names its family, so that separate code can judge it.
    #[doc(hidden)]
    pub fn check_storable(&self, stored: bool) -> Result<()> {
        ensure!(
            !stored || !matches!(self.board.family(), Some(Family::Predicate(_))),
            Input,
            "a record or a proof cannot hold a predicate; give the losing sets as a list instead"
        );
        Ok(())
    }

    /// The rules on this board. What a reader should know of them goes to `notes`.
    #[doc(hidden)]
    pub fn rulebook(&self, notes: &mut Vec<String>) -> Result<Rulebook> {
        ensure!(
            self.board.fixed_order.is_none(),
            Input,
            "a .pg file fixes the order of the picks, which only `solve`, `explain` and `sweep solve` follow"
        );
        self.rulebook_or_fixed_order(notes)
    }

    /// The same, for a job that can follow a fixed order.
    #[doc(hidden)]
    pub fn rulebook_or_fixed_order(&self, notes: &mut Vec<String>) -> Result<Rulebook> {
        let Validated { ref bias, rules, first, game, fraction, rounds, sets } = self.options;
        if sets > 1 {
            self.check_countable()?;
        }
        let bias = bias.as_ref().map(|bias| bias.at(self.board.n(), notes)).transpose()?;
        if let Some(fixed_order) = self.board.fixed_order {
            let is_unchanged = bias.is_none()
                && first.is_none()
                && game.is_none_or(|game| game == Game::MakerMaker)
                && rules == Rules::Strict
                && fraction == Fraction::WHOLE;
            ensure!(
                is_unchanged,
                Input,
                "a .pg file states its own rules, so only the rounds can be set"
            );
            return Ok(Rulebook {
                first: fixed_order.phase(0).mover,
                rounds,
                fixed_order: Some(fixed_order),
                ..Rulebook::new(Game::MakerMaker, fixed_order.bias())
            });
        }
        let game = game.unwrap_or_default();
        let usual = Rulebook::new(game, bias.unwrap_or([1, 1]));
        ensure!(
            !game.has_offers() || first.is_none() && rules == Rules::Strict,
            Input,
            "a {} game has no rule set and no starter: Waiter offers, and Client chooses",
            game.title()
        );
        if let Some(Family::Predicate(predicate)) = self.board.family() {
            notes.push(predicate.assumption());
        }
        if fraction != Fraction::WHOLE {
            notes.push(format!("owning {fraction} of a set, rounded up, counts as owning it"));
        }
        let first = match first {
            None => usual.first,
            Some(Starter::Side(side)) => side,
            Some(Starter::Named(name)) => {
                let Some([maker, _]) = self.players(game) else {
                    bail!(
                        Input,
                        "{name} plays only the domination games, which take the game maker-breaker"
                    )
                };
                if name == maker { Side::P } else { Side::Q }
            }
        };
        let rulebook = Rulebook { rules, first, rounds, ..usual };
        if rules == Rules::Monotone && !rulebook.has_two_rule_sets() {
            let [one, other] = Side::BOTH.map(|side| rulebook.title(side));
            notes.push(format!(
                "under monotone rules a player may take any number of elements, so {one} just takes everything, or {other} does if he starts; {} games are played under strict rules",
                game.title()
            ));
        }
        Ok(rulebook)
    }

    /// The board with the fraction or the number of sets applied.
    #[doc(hidden)]
    pub fn played(&self, watch: &Watch) -> Result<Board> {
        if self.options.sets > 1 {
            return Ok(self.countable(watch)?.needing(self.options.sets));
        }
        losing_sets::partial(&self.board, self.options.fraction, watch)
    }
}
