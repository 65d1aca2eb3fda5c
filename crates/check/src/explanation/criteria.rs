//! The criteria of `docs/commands.md`, stated once more, for the start of a game.

use super::leaves::Leaves;
use avoider_kernel::board::Shape;
use avoider_kernel::game::{Position, Turn};
use avoider_kernel::mask::{Mask, Set};
use avoider_kernel::refusal::{Checked, require};
use avoider_kernel::rules::{Kind, Rules, Side};
use avoider_kernel::system::is_light;

pub fn check(leaves: &mut Leaves, name: &str, start: Position) -> Checked {
    let rulebook = leaves.game.rulebook;
    let [p, q] = rulebook.bias.map(|bias| bias as f64);
    // A bias that has been cut to 256 is at least the size of every set, so the sum fails either way.
    let [p_picks, q_picks] = [leaves.game.p, leaves.game.q];
    let is_strict = rulebook.rules == Rules::Strict;
    let avoiders_times = leaves
        .game
        .schedule(Position { turn: Turn { rounds: None, ..start.turn }, ..start }, Side::P);
    let is_enforcer_last = is_strict && avoiders_times.end() < start.free.size();
    let is_avoiders = leaves.is_for(Kind::AvoiderEnforcer, Side::P);

    if let ("lu", Shape::Sets(system)) = (name, leaves.game.shape) {
        let t = f64::from(system.fraction.above) / f64::from(system.fraction.below);
        let base = (2.0 * t).powf(t) * (2.0 - 2.0 * t).powf(1.0 - t);
        let applies = is_avoiders && is_enforcer_last && rulebook.bias == [1, 1] && t > 0.5;
        let sizes = system.sets.iter().map(|set| set.len() as u32);
        return require(applies && is_light(sizes, base, 0), "the criterion does not decide");
    }
    let sets = leaves.game.sets.lacking(Set::NONE, start.free, u32::MAX)?;
    let rank = sets.iter().map(|set| set.size()).fold(1, u32::max);
    let (applies, base, slack) = match name {
        "hefetz-krivelevich-szabo" => {
            (is_avoiders, 1.0 + 1.0 / p, if is_enforcer_last { 0 } else { p_picks })
        }
        "bednarska-bzdega" => (is_avoiders, 1.0 + q / (p * f64::from(rank)), p_picks),
        "erdos-selfridge-beck" => (
            leaves.is_for(Kind::MakerBreaker, Side::Q) && is_strict,
            (1.0 + q).powf(1.0 / p),
            if rulebook.first == Side::Q { 0 } else { p_picks },
        ),
        "erdos-selfridge-draw" => (
            rulebook.kind == Kind::MakerMaker && leaves.may_draw && is_strict,
            (1.0 + p.min(q)).powf(1.0 / p.max(q)),
            p_picks.max(q_picks),
        ),
        "random-client" => (leaves.is_for(Kind::WaiterClient, Side::P), 1.0 + q / p, 0),
        "heaviest-pair" => (leaves.is_for(Kind::ClientWaiter, Side::Q) && p_picks == 1, 2.0, 1),
        _ => return Err("the criterion is not known".into()),
    };
    let sizes = sets.iter().map(|set| set.size());
    let decides = applies && rulebook.fixed_order.is_none() && is_light(sizes, base, slack);
    require(decides, "the criterion does not decide")
}
