//! Checks a proof. `docs/proofs.md` has its rules, and the argument for each.
//!
//! This file says which games the proof is about. Its claims are about `positions` of the board, or
//! about `residuals` of its sets.

pub mod argument;
mod claims;
mod game;
mod mask;
mod position;
mod positions;
mod residuals;
mod sets;
mod system;

use crate::lines::{Lines, refuse};
use crate::setting::Setting;
use crate::verified::{Evidence, FileKind, Verified};
use crate::{header, rules};
use avoider_core::Result;
use avoider_core::board::Board;
use avoider_core::rules::Winner;
use claims::Claims;
use game::{Game, Start};
use position::Pick;
use serde::Deserialize;
use sets::LosingSets;

#[derive(Deserialize)]
struct Stated {
    winner: Winner,
    #[serde(default)]
    from: Vec<Pick>,
    length: Option<u64>,
}

pub fn verify(lines: &mut Lines, setting: Setting) -> Result<Verified> {
    let (board, rulebook) = header::read(lines, FileKind::Proof, setting)?;
    let stated: Stated = lines.parse()?;
    let claims: Claims = lines.parse()?;
    let instance = board.small()?;
    let first_line = lines.number();
    // Claims state their quotas, and before version 3 they were written for boards of up to 128 elements.
    let widest = if claims.version < 3 && instance.size() <= 128 { 128 } else { 256 };
    let mut game =
        Game::new(LosingSets::new(&instance, setting)?, instance.size(), rulebook, widest);
    // A length is proved by the game that ends then, and by the one that ends a round sooner.
    let limits = match stated.length {
        Some(length) => [length].into_iter().chain(length.checked_sub(1)).map(Some).collect(),
        None => vec![rulebook.rounds],
    };
    let starts = game.replay(&stated.from, rulebook.rounds).and_then(|_| {
        limits
            .iter()
            .map(|&limit| game.replay(&stated.from, limit))
            .collect::<Result<Vec<Start>, _>>()
    });
    setting.watch.check()?;
    let starts = starts.map_err(|cause| lines.refuse(cause))?;
    let open = Vec::from_iter(starts.iter().filter_map(|&start| match start {
        Start::Open(position) => Some(position),
        Start::Over(_) => None,
    }));
    let (proved, checked) = claims.check(lines, game, &instance, &open, setting.watch)?;
    let mut proved = proved.into_iter();
    let winners = Vec::from_iter(starts.iter().filter_map(|&start| match start {
        Start::Open(_) => proved.next(),
        Start::Over(winner) => Some(winner),
    }));
    let winner = winners[0];
    if winner != stated.winner {
        return Err(refuse(
            first_line,
            format!("wrong winner: the proof shows {winner}, not {}", stated.winner),
        ));
    } else if let Some(length) = stated.length {
        let is_won_by_a_set = winner != rules::winner(rulebook, None);
        if !is_won_by_a_set
            || winners.get(1) == Some(&winner)
            || rulebook.rounds.is_some_and(|limit| limit < length)
        {
            return Err(refuse(
                first_line,
                format!("wrong length: the proof does not show {length}"),
            ));
        }
    }
    if lines.advance()? {
        return Err(lines.refuse("the proof goes on after its roots"));
    }
    Ok(Verified {
        checked,
        from: spell(&stated.from, &board),
        length: stated.length,
        ..Verified::of(FileKind::Proof, &board, rulebook, (winner, Evidence::Proof))
    })
}

fn spell(picks: &[Pick], board: &Board) -> Option<String> {
    let word = |pick: &Pick| pick.map_or("/".into(), |e| board.element(e.into()).to_string());
    (!picks.is_empty()).then(|| Vec::from_iter(picks.iter().map(word)).join(" "))
}
