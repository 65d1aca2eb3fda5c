//! Who wins each kind of game, stated apart from the rules that the referee and the solver ask.

use avoider_core::rules::{Kind, Rulebook, Rules, Side, Winner};

/// The winner if the side with bias p is first to own a set, if the other side is, and if nobody
/// does. None says that a side's sets mean nothing.
fn endings(rulebook: Rulebook) -> (Winner, Option<Winner>, Winner) {
    match rulebook.kind() {
        Kind::AvoiderEnforcer => (Winner::Enforcer, None, Winner::Avoider),
        Kind::MakerBreaker => (Winner::Maker, None, Winner::Breaker),
        Kind::AvoiderAvoider => (Winner::Second, Some(Winner::First), Winner::Draw),
        Kind::MakerMaker if rulebook.script.is_some() => {
            (Winner::First, Some(Winner::Second), Winner::Second)
        }
        Kind::MakerMaker => (Winner::First, Some(Winner::Second), Winner::Draw),
        Kind::WaiterClient => (Winner::Waiter, None, Winner::Client),
        Kind::ClientWaiter => (Winner::Client, None, Winner::Waiter),
    }
}

/// Whether both sides' sets count.
pub fn is_race(rulebook: Rulebook) -> bool {
    endings(rulebook).1.is_some()
}

/// The winner of a finished game, given who (if anyone) was first to own a set.
pub fn winner(rulebook: Rulebook, owner: Option<Side>) -> Winner {
    let (if_p, if_q, if_nobody) = endings(rulebook);
    match owner {
        Some(Side::P) => if_p,
        Some(Side::Q) => if_q.unwrap_or(if_nobody),
        None => if_nobody,
    }
}

/// Whether Waiter, the side with bias q, makes offers.
pub fn has_offers(rulebook: Rulebook) -> bool {
    matches!(rulebook.kind(), Kind::WaiterClient | Kind::ClientWaiter)
}

/// The least and the most elements in a turn, with so many to choose from. Waiter's turn is his offer,
/// and Client chooses from that.
pub fn turn_size(rulebook: Rulebook, side: Side, choices: u64) -> [u64; 2] {
    let [p, q] = rulebook.bias;
    let bias = rulebook.bias[side as usize].min(choices);
    let whole_offer = p.saturating_add(q).min(choices);
    match (rulebook.kind(), side) {
        (Kind::WaiterClient, Side::Q) => [whole_offer; 2],
        (Kind::WaiterClient, Side::P) => [choices.saturating_sub(q); 2],
        (Kind::ClientWaiter, Side::Q) => [p.min(choices), whole_offer],
        _ if rulebook.rules == Rules::Monotone => [bias, choices],
        _ => [bias; 2],
    }
}
