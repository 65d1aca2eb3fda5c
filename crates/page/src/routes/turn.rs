//! What the person has to do now, or how his game has ended.

use avoider_basics::names::counted;
use avoider_families::Family;
use avoider_library::phrases::noun;
use avoider_library::{Game, Rules, Side, Winner};
use avoider_players::history::{Ending, History};
use serde_json::{Value, json};

/// A winner as one side sees it.
pub fn outcome(winner: Winner, game: Game, side: Side) -> &'static str {
    match winner {
        Winner::Draw | Winner::Unknown => winner.as_str(),
        _ if winner == game.name_of(side) => "win",
        _ => "loss",
    }
}

pub fn turn(history: &History, side: Side) -> Value {
    let mut turn = match &history.ending {
        Some(ending) => ended(history, ending, side),
        None => under_way(history, side),
    };
    turn["undo"] = json!(history.last_step_of(side));
    turn
}

fn under_way(history: &History, side: Side) -> Value {
    let rulebook = history.rulebook;
    let [needed, allowed] = history.picks();
    let more = if history.turns.last().is_some_and(|turn| !turn.is_empty()) { "more " } else { "" };
    let noun = noun(history.edge_board.board);
    let some = |count| counted(count, noun).replacen(' ', &format!(" {more}"), 1);
    let (action, headline, detail) = match (rulebook.game.has_offers(), side) {
        (false, _) if needed == 0 => ("pick", "Your turn", "Pick more, or end the turn.".into()),
        (false, _) => {
            let least = if allowed > needed { "at least " } else { "" };
            ("pick", "Your turn", format!("Pick {least}{}.", some(needed)))
        }
        (true, Side::Q) => {
            let detail = match needed {
                0 => format!("Offer up to {}, or end the offer.", some(allowed)),
                _ if allowed > needed => format!("Offer from {needed} to {}.", some(allowed)),
                _ => format!("Offer {}.", some(needed)),
            };
            ("offer", "Your offer", detail)
        }
        (true, Side::P) => {
            let offered = history.offer.len();
            ("keep", "Your choice", format!("Keep {} of the {offered} on offer.", some(needed)))
        }
    };
    let is_round = |&at: &usize| rulebook.mover(at) == Side::P;
    let round = (0..history.turns.len() - 1).filter(is_round).count() + 1;
    json!({
        "headline": headline, "detail": detail, "action": action, "needed": needed, "allowed": allowed,
        "open_ended": rulebook.rules == Rules::Monotone || allowed > needed, "result": null,
        "round": round, "round_limit": rulebook.rounds,
    })
}

fn ended(history: &History, ending: &Ending, side: Side) -> Value {
    let board = history.edge_board.board;
    let rulebook = history.rulebook;
    let result = outcome(ending.winner, rulebook.game, side);
    let detail = match ending.owner {
        Some(owner) => {
            let witness = ending.witness.as_ref();
            let set = match board.family() {
                None | Some(Family::NonPlanar) if let Some(witness) = witness => {
                    witness.describe(&|v| board.labels.shown(v))
                }
                _ => avoider_library::phrases::set(board),
            };
            if owner == side {
                format!("You own {set}.")
            } else {
                format!("{} owns {set}.", rulebook.title(owner))
            }
        }
        None if !history.owners.contains(&None) => {
            "The board is full, and no set is complete.".into()
        }
        None if history.is_out_of_rounds() => {
            "The rounds have run out, and no set is complete.".into()
        }
        None => "No set can be completed any more.".into(),
    };
    let headline = match result {
        "win" => "You win",
        "loss" => "You lose",
        _ => "A draw",
    };
    json!({
        "headline": headline, "detail": detail, "needed": 0, "allowed": 0, "open_ended": false,
        "result": result, "winner": ending.winner,
    })
}
