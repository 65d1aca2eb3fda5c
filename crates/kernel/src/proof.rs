//! What a proof has to show: the winner of the game in its header, and perhaps the length.

use crate::board::{Board, Shape};
use crate::game::{Game, Pick, Position, Start};
use crate::lines::Lines;
use crate::refusal::{Checked, Refusal};
use crate::rules::{Rulebook, Winner};
use crate::{header, positions, residuals};
use serde::Deserialize;

/// A proof that has been checked: with perfect play after the picks `from`, this is the winner.
pub struct Proved {
    pub board: Board,
    pub rulebook: Rulebook,
    pub from: Vec<Pick>,
    pub winner: Winner,
    /// He wins within so many rounds, and not within one less.
    pub length: Option<u64>,
    /// With perfect play P ends up with so many sets. The board is then the one that needs one more.
    pub score: Option<u64>,
    pub claims: u64,
    /// Whether the game is over after `from`.
    is_over: bool,
}

/// What a header says beside the game.
#[derive(Deserialize)]
pub struct Stated {
    version: u64,
    winner: Option<String>,
    #[serde(default)]
    pub from: Vec<Pick>,
    length: Option<u64>,
    score: Option<u64>,
    #[serde(default)]
    claims: Subject,
}

/// What the claims are about.
#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    #[default]
    Positions,
    Contracted,
    Residuals,
}

/// The winner from each of some positions, and the number of claims that show it.
pub struct Shown {
    pub winners: Vec<Winner>,
    pub claims: u64,
}

impl Stated {
    /// The keys that it may have.
    pub fn keys(&self) -> &'static str {
        match self.version {
            ..3 => "from winner",
            3 => "from winner length claims",
            _ => "from winner length claims score",
        }
    }

    /// Checks the lines after the header.
    pub fn check_claims(
        &self,
        lines: &mut Lines,
        game: Game,
        roots: &[Position],
    ) -> Checked<Shown> {
        let (winners, claims) = match self.claims {
            Subject::Positions => positions::check(lines, game, roots, false)?,
            Subject::Contracted => positions::check(lines, game, roots, true)?,
            Subject::Residuals => residuals::check(lines, &game, roots)?,
        };
        lines.host.go_on().map(|()| Shown { winners, claims })
    }
}

/// Checks the proof whose header is the current line.
pub fn check(lines: &mut Lines) -> Checked<Proved> {
    let first_line = lines.number();
    let mut proved = check_one_game(lines)?;
    if let Some(score) = proved.score {
        let wrong = || {
            Refusal::from(format!("wrong score: the proof does not show {score}"))
                .on_line(first_line)
        };
        let needs = |proved: &Proved| {
            if let Shape::Sets(sets) = &proved.board.shape {
                Some(u64::from(sets.needed))
            } else {
                None
            }
        };
        let is_held = proved.winner == proved.rulebook.winner(None) && !proved.rulebook.is_race();
        if !is_held || needs(&proved).map(|needed| needed - 1) != Some(score) {
            return Err(wrong());
        }
        if score > 0 {
            lines.expect_more()?;
            let fewer = check_one_game(lines)?;
            if needs(&fewer) != Some(score)
                || fewer.winner == proved.winner
                || !fewer.starts_as(&proved)
            {
                return Err(wrong());
            }
            proved.claims += fewer.claims;
        }
    }
    if lines.advance()? {
        return Err(lines.refuse("the proof goes on after its roots"));
    }
    Ok(proved)
}

impl Proved {
    /// Whether it is about the other's game and position, but for the number of sets needed. That number may
    /// have been reached on the way there.
    fn starts_as(&self, other: &Proved) -> bool {
        let (Shape::Sets(own), Shape::Sets(others)) = (&self.board.shape, &other.board.shape)
        else {
            return false;
        };
        let rules =
            |Rulebook { kind, rules, bias, first, rounds, .. }| (kind, rules, bias, first, rounds);
        (own.elements, &own.sets) == (others.elements, &others.sets)
            && [own, others].iter().all(|sets| sets.fraction.below == 1)
            && rules(self.rulebook) == rules(other.rulebook)
            && (self.from == other.from || self.is_over && other.from.starts_with(&self.from))
    }
}

/// Checks one header and its claims.
fn check_one_game(lines: &mut Lines) -> Checked<Proved> {
    let first_line = lines.number();
    let stated: Stated = lines.parse()?;
    let (board, rulebook) = header::read(lines, stated.keys())?;
    let shape = board.small()?;
    // Claims state their quotas, and before version 3 a bias above 128 was written as 128.
    let widest = if stated.version < 3 && board.size() <= 128 { 128 } else { 256 };
    let mut game = Game::new(&shape, rulebook, widest, lines.host);

    // A length is proved by the game that ends then, and by the one that ends a round sooner.
    let limits = match stated.length {
        Some(length) => [length].into_iter().chain(length.checked_sub(1)).map(Some).collect(),
        None => vec![rulebook.rounds],
    };
    let mut start = |limit| game.replay(&stated.from, limit).map_err(|cause| lines.refuse(cause));
    let is_over = matches!(start(rulebook.rounds)?, Start::Over(_));
    let starts = limits.into_iter().map(start).collect::<Checked<Vec<Start>>>()?;
    let open = Vec::from_iter(starts.iter().filter_map(|&start| match start {
        Start::Open(position) => Some(position),
        Start::Over(_) => None,
    }));
    let Shown { winners, claims } = stated.check_claims(lines, game, &open)?;
    let mut shown = winners.into_iter();
    let winners = Vec::from_iter(starts.iter().filter_map(|&start| match start {
        Start::Open(_) => shown.next(),
        Start::Over(winner) => Some(winner),
    }));

    let wrong = |cause: String| Err(Refusal::from(cause).on_line(first_line));
    let winner = winners[0];
    let [name, stated_name] = [rulebook.name(winner), stated.winner.as_deref().unwrap_or("nobody")];
    if name != stated_name {
        return wrong(format!(
            "wrong winner: the proof shows {name}, not {}",
            stated_name.escape_debug()
        ));
    }
    if let Some(length) = stated.length {
        let is_least = winner != rulebook.winner(None) && winners.get(1) != Some(&winner);
        if !is_least || rulebook.rounds.is_some_and(|limit| limit < length) {
            return wrong(format!("wrong length: the proof does not show {length}"));
        }
    }
    let Stated { from, length, score, .. } = stated;
    Ok(Proved { board, rulebook, from, winner, length, score, claims, is_over })
}
