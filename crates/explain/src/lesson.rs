//! What the solver can teach where no whole argument is short enough: the winning first moves, the length, and a
//! line of play. Also the way from the middle of a round of offers to its end, where an argument can start.

use crate::find::{Explainer, TurnGame};
use crate::report::Step;
use crate::words::{Words, listed};
use avoider_basics::bits::Elements;
use avoider_basics::names::counted;
use avoider_check::argument::Goal;
use avoider_library::{Result, Side, Winner};
use avoider_rules::Move;
use avoider_rules::state::State;
use avoider_solver::{Horizon, Options, Pacer};

/// The first moves and the length each get as much work as the winner took, and at least this.
const LEAST_WORK: u64 = 1 << 23;
/// The work on each pick of a line whose length is not known.
const GLANCE: u64 = 1 << 18;

fn words<'a>(game: &'a TurnGame<'a>, winner: Winner) -> Words<'a> {
    let side = if game.rulebook.game.name_of(Side::Q) == winner { Side::Q } else { Side::P };
    Words { game, goal: Goal { side, may_draw: winner == Winner::Draw } }
}

/// A step for each turn of a line, which marks what it takes.
fn turns(words: Words, mut state: State, line: &[Move]) -> Vec<Step> {
    let (mut steps, mut before, mut taken) = (Vec::new(), state, Elements::EMPTY);
    for (at, &step) in line.iter().enumerate() {
        taken |= step.element().into_iter().collect();
        state = state.after(step, words.game.rulebook);
        if state.mover() != before.mover() || at + 1 == line.len() {
            let text = format!(
                "{} {}s {}.",
                words.title(before.mover()),
                words.verb(before),
                words.turn(before, taken)
            );
            let mut step = Step::new(words.game.board, 1, text, state);
            step.mark(words.game.board, taken);
            steps.push(step);
            (before, taken) = (state, Elements::EMPTY);
        }
    }
    steps
}

/// Picks that end between two rounds and keep the winner, and the steps that tell those that were added.
pub fn between_rounds(
    game: &TurnGame,
    picks: &[Option<u8>],
) -> Result<(Vec<Option<u8>>, Vec<Step>)> {
    let state = game.after_picks(picks);
    if !state.is_mid_round(game.rulebook) || game.result(state)?.is_some() {
        return Ok((picks.to_vec(), Vec::new()));
    }
    let options = Options { threads: 1, ..Options::default() };
    let mut solver = game.prepared.solver(game.rulebook, options, game.watch.clone())?;
    let words = words(game, solver.winner(state)?);
    let line = solver.finish_round(state)?;
    let (hero, foe) = (words.hero(), words.foe());
    let text = if state.mover() == Side::P && words.goal.side == Side::P {
        format!("A round is under way, and {hero} has a winning choice in it.")
    } else {
        format!(
            "A round is under way. Exact search shows that {hero} wins whatever {foe} does in it. The argument is given for one way to finish it."
        )
    };
    let mut opening = Step::new(game.board, 0, text, state);
    opening.mark(game.board, if state.mover() == Side::P { state.choices() } else { state.barred });
    let picks = picks.iter().copied().chain(line.iter().map(|step| step.element())).collect();
    Ok((picks, [vec![opening], turns(words, state, &line)].concat()))
}

/// The steps that follow a tree that is cut.
pub fn tell(explainer: &mut Explainer, winner: Winner) -> Result<Vec<Step>> {
    let (game, start) = (explainer.game, explainer.start);
    let words = words(game, winner);
    let work = explainer.solver.work().max(LEAST_WORK);
    let mut steps = vec![first_moves(explainer, words, winner, work)?];
    let mut pacer = Pacer::new(&game.instance, &game.prepared, game.rulebook, game.watch)?;
    let horizon = pacer.horizon(start, winner, work)?;
    let is_exact = horizon.is_some_and(|horizon| horizon.is_exact);
    steps.push(Step::new(game.board, 0, length(words, winner, horizon), start));
    let (mut state, mut line) = (start, Vec::new());
    while !is_decided(game, state)? {
        let paced = pacer.step(state, winner, if is_exact { work } else { GLANCE })?;
        let Some(step) =
            paced.map_or_else(|| explainer.solver.keeping_move(state), |step| Ok(Some(step)))?
        else {
            break;
        };
        line.push(step);
        state = state.after(step, game.rulebook);
    }
    steps.extend(turns(words, start, &line));
    let (mut ending, set) = words.ending(state)?;
    if winner == Winner::Draw {
        ending = "Nobody gets a set, so the game is a draw.".into();
    }
    if let Some(last) = steps.last_mut() {
        last.extend(game.board, &ending, state);
        last.mark(game.board, set);
    }
    Ok(steps)
}

/// Whether the game is over, or no set is left to complete. A round of offers is told to its end.
fn is_decided(game: &TurnGame, state: State) -> Result<bool> {
    let mut is_live = state.is_mid_round(game.rulebook);
    for side in game.rulebook.at_stake() {
        is_live |= game.contains(side, state.owned[side as usize] | state.free)?;
    }
    Ok(!is_live || game.result(state)?.is_some())
}

fn first_moves(explainer: &mut Explainer, words: Words, winner: Winner, work: u64) -> Result<Step> {
    let Explainer { game, start, solver, .. } = explainer;
    let mover = words.title(start.mover());
    let opening = "The rest is by exact search.";
    if winner == game.rulebook.game.name_of(start.mover().other()) {
        let text = format!("{opening} {mover} is to move, and every move loses.");
        return Ok(Step::new(game.board, 0, text, *start));
    }
    let kept = solver.keeping_move(*start)?;
    let (end, mut good, mut open) = (solver.work() + work, Vec::new(), 0);
    for step in start.moves() {
        // What the table has settled costs next to nothing.
        let left = end.saturating_sub(solver.work()).max(1 << 10);
        match solver.winner_within(start.after(step, game.rulebook), left)? {
            found if found == Some(winner) || Some(step) == kept => good.push(step),
            None => open += 1,
            Some(_) => {}
        }
    }
    let name = |step: &Move| step.element().map_or("ending the turn".into(), |e| words.name(e));
    let is_any = good.len() == start.moves().count();
    let rated = match open {
        _ if is_any => "all of them".into(),
        0 => format!("just {}", listed(good.iter().map(name))),
        open => format!(
            "{}; the search left {} unrated",
            listed(good.iter().map(name)),
            counted(open, "other")
        ),
    };
    let kind = if winner == Winner::Draw { "keep the draw" } else { "win" };
    let mut step = Step::new(
        game.board,
        0,
        format!("{opening} {mover}'s first moves that {kind}: {rated}."),
        *start,
    );
    step.mark(
        game.board,
        good.iter().filter(|_| !is_any).filter_map(|step| step.element()).collect(),
    );
    Ok(step)
}

fn length(words: Words, winner: Winner, horizon: Option<Horizon>) -> String {
    let hero = words.hero();
    let needs = |rounds: u32| match words.game.rulebook.needs_set(winner) {
        true => format!("{} to win", counted(rounds.into(), "round")),
        false => format!("{} to block every set", counted(rounds.into(), "turn")),
    };
    match horizon {
        Some(Horizon { survived, is_exact: true }) => {
            format!(
                "From here {hero} needs {}. This is the fastest win against the longest defence.",
                needs(survived + 1)
            )
        }
        Some(Horizon { survived, .. }) if survived > 0 => {
            format!(
                "From here {hero} needs more than {}. This is one winning line, which need not be the fastest.",
                needs(survived)
            )
        }
        _ => "This is one line in which neither player makes a mistake.".into(),
    }
}
