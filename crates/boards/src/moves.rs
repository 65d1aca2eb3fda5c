//! Reads the moves that lead to a position, such as `0-1 2-3 / 0-2`.
//!
//! Without a `/`, each turn is as short as the rules allow. With one, the slashes mark the ends of
//! all the turns. Waiter's turn is his offer, and Client's is what he keeps of it. With no `/`, an
//! offer is as large as the rules allow. An empty turn is a pass, by which a handicap is given.

use crate::board::Board;
use avoider_basics::names::quoted;
use avoider_basics::{Error, Result, bail, ensure};
use avoider_families::labels::Element;
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook, Rules, Side};
use rustc_hash::FxHashMap;

/// With more, a game could have more rounds than the solver counts.
const MOST_PASSES: usize = 64;
const TURN_ENDS: [char; 2] = ['/', '|'];

/// Every way to type an element of a small board. A spelling of two elements maps to None.
fn spellings(board: &Board) -> FxHashMap<String, Option<u8>> {
    let spelt = |signs: &[&str]| {
        let mut spellings = FxHashMap::default();
        for e in (0..board.size()).map(|e| e as u8) {
            let ways = match board.element(e.into()) {
                Element::Point(label) => vec![label.to_string()],
                Element::Edge([u, v]) => signs
                    .iter()
                    .flat_map(|sign| [format!("{u}{sign}{v}"), format!("{v}{sign}{u}")])
                    .collect(),
            };
            for way in ways {
                let entry = spellings.entry(way).or_insert(Some(e));
                *entry = entry.filter(|&other| other == e);
            }
        }
        spellings
    };
    // `0-1` is the edge from 0 to 1, even where it could be 0 and -1 run together.
    spelt(&[""]).into_iter().chain(spelt(&["-", " "])).collect()
}

/// The words of the text; a turn's end is None. Double quotes keep a word whole.
fn words(text: &str) -> Vec<Option<&str>> {
    let mut words = Vec::new();
    for (at, part) in text.split('"').enumerate() {
        if at % 2 == 1 {
            words.push(Some(part));
            continue;
        }
        for (index, turn) in part.split(TURN_ENDS).enumerate() {
            words.extend((index > 0).then_some(None));
            let separator = |c: char| c.is_whitespace() || ",;()[]{}".contains(c);
            words.extend(
                turn.split(separator).filter(|word| !word.is_empty() && *word != "-").map(Some),
            );
        }
    }
    words
}

/// The steps that the text describes, and the position after them.
pub fn parse(text: &str, board: &Board, rulebook: Rulebook) -> Result<(Vec<Move>, State)> {
    let instance = board.small()?;
    let spellings = spellings(board);
    let words = words(text);
    let marked = words.contains(&None);
    let mut steps = Vec::new();
    let mut state = State::start(instance.size(), rulebook);
    let mut taken = 0;
    let mut is_turn_begun = false;
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        rest = after;
        let mover = state.mover();
        let title = rulebook.title(state.mover());
        let Some(word) = *word else {
            let is_empty = !std::mem::take(&mut is_turn_begun);
            if is_empty && !state.free.is_empty() && words.len() > 1 {
                ensure!(
                    rulebook.allows_handicaps(),
                    Input,
                    "{title} has an empty turn, and nobody passes in this game; give each turn its elements, with one / between two turns"
                );
                ensure!(!state.rounds.is_over(), Input, "the game is over before {title} passes");
                steps.push(Move::EndTurn);
                state = state.after(Move::EndTurn, rulebook);
                continue;
            }
            let complete = taken == 0 || state.free.is_empty() || state.phase.may_end();
            ensure!(
                complete,
                Input,
                "{title}'s turn ends after {taken} of the {} picks that it needs",
                taken + state.phase.quota
            );
            if std::mem::take(&mut taken) > 0 && !state.free.is_empty() {
                steps.push(Move::EndTurn);
                state = state.after(Move::EndTurn, rulebook);
            }
            continue;
        };
        // Two words make an edge only if the first is a vertex: `10 12`, but not `01 23`.
        let pair = after
            .first()
            .copied()
            .flatten()
            .filter(|_| board.size() > 0 && matches!(board.element(0), Element::Edge(_)))
            .and_then(|next| spellings.get(&format!("{word} {next}")));
        let e = match pair
            .or_else(|| spellings.get(word))
            .or_else(|| spellings.get(&format!("\"{word}\"")))
        {
            Some(Some(e)) => *e,
            Some(None) => {
                bail!(Input, "{} may mean two elements; write an edge as u-v", quoted(word))
            }
            None => bail!(
                Input,
                "{} is not an element of the board; one is written like {}",
                quoted(word),
                example(board)
            ),
        };
        rest = &after[usize::from(pair.is_some())..];
        let name = board.element(e.into());
        ensure!(state.free.has(e), Input, "{name} is taken twice");
        if let Some(winner) = state.result(rulebook, |side, owned| instance.counts_for(side, owned))
        {
            return Err(Error::Input(format!(
                "the game is over before {name}: the winner is {winner}"
            )));
        }
        ensure!(state.choices().has(e), Input, "{title} may not choose {name} here");
        steps.push(Move::Take(e));
        is_turn_begun = true;
        state = state.after(Move::Take(e), rulebook);
        if !marked
            && rulebook.rules == Rules::Monotone
            && state.phase.may_end()
            && !state.free.is_empty()
        {
            steps.push(Move::EndTurn);
            state = state.after(Move::EndTurn, rulebook);
        }
        taken = if state.mover() == mover { taken + 1 } else { 0 };
        let overruns = marked && state.mover() != mover && matches!(rest, [Some(_), ..]);
        ensure!(!overruns, Input, "{title}'s turn goes on after {name}, but it is complete there");
    }
    ensure!(
        passes(&steps, board, rulebook).len() <= MOST_PASSES,
        Input,
        "a handicap has at most {MOST_PASSES} passes"
    );
    Ok((steps, state))
}

/// The sides that pass in these steps, once for each pass.
pub fn passes(steps: &[Move], board: &Board, rulebook: Rulebook) -> Vec<Side> {
    let mut state = State::start(board.size() as usize, rulebook);
    let mut passes = Vec::new();
    for &step in steps {
        passes.extend((step == Move::EndTurn && !state.phase.may_end()).then_some(state.mover()));
        state = state.after(step, rulebook);
    }
    passes
}

fn example(board: &Board) -> String {
    if board.size() == 0 { "0-1".into() } else { board.element(0).to_string() }
}
