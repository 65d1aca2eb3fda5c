//! A game's rules, in words for a person who plays it or reads about it.

use crate::{Rules, Side};
use avoider_basics::names::{counted, grouped};
use avoider_boards::board::{Board, Origin};
use avoider_families::sets::Fraction;
use avoider_figure::Layout;
use avoider_rules::{Offers, Protocol, Rulebook};

/// What an element is called.
pub fn noun(board: &Board) -> &'static str {
    match (&board.origin, board.family()) {
        (Some(Origin::Vertices(..)), _) => "vertex",
        (Some(Origin::Copies(..)), _) | (_, Some(_)) => "edge",
        _ if Layout::is_lattice(board) => "cell",
        _ => "element",
    }
}

/// What a player would own.
pub fn set(board: &Board) -> String {
    let name = board.name.to_lowercase();
    let whole = match (board.family(), &board.origin, name.split_once(':')) {
        (Some(family), ..) => family.phrase(),
        (_, Some(Origin::Vertices(_, family)), _) => family.phrase(),
        (_, Some(Origin::Copies(_, family)), _) => family.phrase(),
        (.., Some(("hex", _))) => "a path from the top row to the bottom one".into(),
        (.., Some(("row", terms))) if let Some((_, length)) = terms.split_once(',') => {
            format!("{} in a row, a column or a diagonal", length.trim())
        }
        (.., Some(("polyomino", _))) => "a copy of the shape".into(),
        _ if board.fixed_order.is_some() => "one of his own sets".into(),
        _ => "a whole set".into(),
    };
    if board.needed() > 1 {
        return format!("{} sets, each {whole}", board.needed());
    }
    let fraction = board.fraction();
    if fraction == Fraction::WHOLE { whole } else { format!("{fraction} of a set (rounded up)") }
}

/// How the elements are shared out.
fn turns(board: &Board, rulebook: Rulebook) -> String {
    let [one, other] = Side::BOTH.map(|side| rulebook.title(side));
    if let Some(fixed_order) = rulebook.fixed_order {
        let picker = |time| if fixed_order.black_times.has(time as u8) { one } else { other };
        let order = Vec::from_iter((0..fixed_order.times).map(picker)).join(", ");
        return format!("The picks come in this order: {order}.");
    }
    let Protocol::Offers(offers) = rulebook.game.protocol() else {
        let least = if rulebook.rules == Rules::Monotone { "at least " } else { "" };
        let [p, q] = rulebook.bias.map(|bias| format!("{least}{}", counted(bias, noun(board))));
        let starter = rulebook.title(rulebook.first);
        return if p == q {
            format!("{one} and {other} take turns, claiming {p} each, and {starter} starts.")
        } else {
            format!("{one} claims {p} a turn and {other} {q}, and {starter} starts.")
        };
    };
    let [p, q] = rulebook.bias;
    let (most, kept) = (counted(p.saturating_add(q), noun(board)), grouped(p));
    let (offer, last) = match offers {
        Offers::Full if board.size().is_multiple_of(p.saturating_add(q)) => (most, String::new()),
        Offers::Full => (
            most,
            format!(
                " When fewer are left, {other} offers them all and still gets {}, or all.",
                grouped(q)
            ),
        ),
        Offers::Flexible if p == 1 => (format!("from 1 to {most}"), String::new()),
        Offers::Flexible => (
            format!("from {kept} to {most}"),
            format!(" When fewer than {kept} are left, {one} gets them."),
        ),
    };
    format!(
        "In each round {other} offers {offer}, {one} keeps {kept}, and the rest go to {other}.{last}"
    )
}

/// The turns, the goal, and any limit on the rounds: a sentence each.
pub fn sentences(board: &Board, rulebook: Rulebook) -> Vec<String> {
    let limit = rulebook.rounds.map(|rounds| {
        let (turns, player) = (counted(rounds, "turn"), rulebook.title(Side::P));
        format!("After {turns} of {player}'s, the game is judged as it stands.")
    });
    let otherwise =
        rulebook.fixed_order.map(|_| format!("If nobody does, {} wins.", rulebook.title(Side::Q)));
    [turns(board, rulebook), rulebook.goal(&set(board))]
        .into_iter()
        .chain(limit)
        .chain(otherwise)
        .collect()
}
