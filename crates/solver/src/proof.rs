//! Writes the winner's strategy as a graph of positions. `docs/proofs.md` defines the format.
//!
//! The search only guides this: each position is justified afresh by one of the few rules that the
//! checker knows, so dominance and potentials never have to be trusted.

use crate::position::Position;
use crate::search::{Answer, Halt, PASS, Search};
use crate::theory::{Refutation, Theory};
use crate::word::Word;
use avoider_core::Error;
use avoider_core::atomic::AtomicFile;
use avoider_core::limits::bytes;
use avoider_core::rules::Side;
use avoider_core::state::State;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// What an entry of `written` costs at worst, while the map is doubling.
const BYTES_PER_POSITION: u64 = 160;

/// An earlier position's number, and the symmetry that maps onto it.
type Link = (u32, Vec<u8>);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize)]
struct Line {
    own: String,
    rest: String,
    mover: Side,
    quota: u8,
    #[serde(skip_serializing_if = "is_default")]
    then: u8,
    #[serde(skip_serializing_if = "is_default")]
    need: u8,
    #[serde(skip_serializing_if = "is_default")]
    flag: bool,
    value: bool,
    rule: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    picks: Vec<Option<u8>>,
    #[serde(skip_serializing_if = "is_default")]
    after: Option<Link>,
    #[serde(skip_serializing_if = "is_default")]
    steps: Vec<(Option<u8>, u32, Vec<u8>)>,
}

struct Prover<'a, 'b, W: Word> {
    search: &'a mut Search<'b, W>,
    file: &'a mut AtomicFile,
    written: FxHashMap<Position<W>, u32>,
}

/// Proves the value of the state for each goal, and counts the positions written.
pub fn write<W: Word, T: Theory>(
    search: &mut Search<W>,
    state: Option<State>,
    goals: &[bool],
    file: &mut AtomicFile,
) -> Answer<u64> {
    let mut prover = Prover { search, file, written: FxHashMap::default() };
    let mut roots = Vec::new();
    for (state, &draw_suffices) in
        state.iter().flat_map(|&state| goals.iter().map(move |goal| (state, goal)))
    {
        let position = T::enter(prover.search, state, draw_suffices);
        let value = prover.search.wins::<T>(position)?;
        roots.push(prover.prove::<T>(position, value)?);
    }
    let positions = prover.written.len() as u64;
    prover.line(&serde_json::json!({ "roots": roots, "positions": positions }))?;
    Ok(positions)
}

impl<W: Word> Prover<'_, '_, W> {
    fn line(&mut self, line: &impl Serialize) -> Answer<()> {
        self.file.json_line(line).map_err(|error| Halt::Limit(Box::new(error)))
    }

    /// Writes the position after all that it rests on. A leaf needs no line.
    fn prove<T: Theory>(&mut self, position: Position<W>, value: bool) -> Answer<Option<Link>> {
        if T::is_leaf(self.search, position) {
            return Ok(None);
        }
        self.search.step()?;
        let (symmetry, sets) = (&self.search.sets.board.symmetry, [position.own, position.rest]);
        let ([own, rest], permutation) = (symmetry.normal(sets), symmetry.permutation(sets));
        let position = Position { own, rest, ..position };
        if let Some(&number) = self.written.get(&position) {
            return Ok(Some((number, permutation)));
        }
        let line = self.justify::<T>(position, value)?;
        self.line(&line)?;
        let (number, memory) = (self.written.len() as u32, self.search.shared.watch.memory());
        if u64::from(number) * BYTES_PER_POSITION > memory / 2 || number == u32::MAX {
            return Err(Halt::Limit(Box::new(Error::Limit(format!(
                "the proof outgrew the memory limit of {}",
                bytes(memory)
            )))));
        }
        self.written.insert(position, number);
        Ok(Some((number, permutation)))
    }

    fn justify<T: Theory>(&mut self, position: Position<W>, value: bool) -> Answer<Line> {
        let Position { own, rest, mover, quota, then, need, flag } = position;
        let [own, rest] = [own, rest].map(|set| format!("{:x}", set.wide()));
        let mut line = Line { own, rest, mover, quota, then, need, flag, value, ..Line::default() };
        let name = |step: u8| (step != PASS).then_some(step);

        let (mark, mut parent, mut replied) = (self.search.sets.mark(), position, None);
        T::prepare(self.search, position);
        let moves = if value == (mover == Side::Avoider) {
            let candidates = T::candidates(self.search, position)?;
            let step = self
                .search
                .find::<T>(position, &candidates, value)?
                .expect("the winner has a winning move");
            (line.rule, line.picks) = ("move", vec![name(step)]);
            vec![step]
        } else {
            parent = T::restrict(position);
            let moves;
            (line.rule, moves) = match T::refute(self.search, position)? {
                Refutation::Count => ("count", Vec::new()),
                Refutation::Each(moves) => ("each", moves.to_vec()),
                Refutation::Reply(turn, after) => {
                    (line.picks, replied) = (turn.members().map(Some).collect(), Some(after));
                    ("reply", turn.members().collect())
                }
            };
            moves
        };
        self.search.sets.restore(mark);

        if let Some(after) = replied {
            line.after = self.prove::<T>(after, value)?;
        }
        for step in moves {
            let child = T::child(self.search, parent, step);
            line.steps.extend(
                self.prove::<T>(child, value)?
                    .map(|(number, permutation)| (name(step), number, permutation)),
            );
        }
        Ok(line)
    }
}
