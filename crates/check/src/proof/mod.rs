//! Checks a proof: a list of claims, each following from earlier ones by a rule of `docs/proofs.md`.
//!
//! Claims refer only backward, so one pass shows all of them true. Nothing is looked up by a
//! canonical form: each reference brings its permutation, which is checked and applied.

mod family;
mod game;
mod symmetry;

use crate::lines::Lines;
use crate::{Evidence, Verified, header};
use avoider_core::board::Board;
use avoider_core::limits::{Watch, bytes};
use avoider_core::rules::{Game, Side, Winner};
use avoider_core::{Result, ensure};
use family::members;
use game::{Judge, Pick, Position, Start};
use serde::Deserialize;
use symmetry::Symmetries;

type Link = (usize, Vec<u8>);
type Checked<T = ()> = std::result::Result<T, String>;

#[derive(Deserialize)]
struct Stated {
    winner: Winner,
    #[serde(default)]
    from: Vec<Pick>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rule {
    Move,
    Each,
    Count,
    Reply,
}

/// A claim, or with `roots` the last line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Line {
    own: String,
    rest: String,
    mover: Side,
    quota: u8,
    then: u8,
    need: u8,
    flag: bool,
    value: bool,
    rule: Option<Rule>,
    picks: Vec<Pick>,
    after: Option<Link>,
    steps: Vec<(Pick, usize, Vec<u8>)>,
    roots: Option<Vec<Option<Link>>>,
    positions: usize,
}

struct Checker<'a> {
    judge: Judge<'a>,
    symmetries: Symmetries<'a>,
    claims: Vec<(Position, bool)>,
}

pub fn verify(lines: &mut Lines, watch: &Watch) -> Result<Verified> {
    let ((board, terms), stated): (_, Stated) = (header::read(lines)?, lines.parse()?);
    let (instance, first_line) = (board.small()?, lines.number());
    let mut checker = Checker {
        judge: Judge::new(&instance, terms, watch),
        symmetries: Symmetries::new(&instance),
        claims: Vec::new(),
    };
    let start = checker.judge.replay(&stated.from).map_err(|cause| lines.refuse(cause))?;
    let ending = loop {
        if !lines.advance()? {
            return Err(lines.refuse("the proof is cut short here"));
        }
        let line: Line = lines.parse()?;
        if line.roots.is_some() {
            break line;
        }
        let checked = checker.claim(&line);
        // A bound that was cut off by a limit has refuted nothing.
        watch.check()?;
        checked.map_err(|cause| lines.refuse(cause))?;
        let needed = 4 * size_of_val(&checker.claims[..]) as u64;
        ensure!(
            needed <= watch.memory(),
            Limit,
            "checking this proof needs more than the memory limit of {}",
            bytes(watch.memory())
        );
    };
    let winner = checker.conclude(start, &ending).map_err(|cause| lines.refuse(cause))?;
    if winner != stated.winner {
        return Err(crate::lines::refuse(
            first_line,
            format!("wrong winner: the proof shows {winner}, not {}", stated.winner),
        ));
    }
    if lines.advance()? {
        return Err(lines.refuse("the proof goes on after its roots"));
    }
    let (family, from) = (board.family().map(ToString::to_string), spell(&stated.from, &board));
    let checked = checker.claims.len() as u64;
    Ok(Verified {
        kind: "proof",
        board: board.name,
        family,
        terms,
        winner,
        evidence: Evidence::Proof,
        checked,
        from,
    })
}

fn spell(picks: &[Pick], board: &Board) -> Option<String> {
    let words: Vec<String> = picks
        .iter()
        .map(|pick| pick.map_or("/".into(), |e| board.element(e.into()).to_string()))
        .collect();
    (!words.is_empty()).then(|| words.join(" "))
}

impl Checker<'_> {
    /// The value of a position: a leaf's own, or that of the earlier claim that the link names.
    fn value(&mut self, position: Position, link: Option<(usize, &[u8])>) -> Checked<bool> {
        let Some((number, permutation)) = link else {
            return self.judge.leaf(position).ok_or_else(|| "a branch is missing".into());
        };
        let &(claimed, value) =
            self.claims.get(number).ok_or(format!("position {number} has not been proved yet"))?;
        let [own, rest] = self.symmetries.apply(permutation, [position.own, position.rest])?;
        if claimed == (Position { own, rest, ..position }) {
            Ok(value)
        } else {
            Err(format!("the permutation does not lead to position {number}"))
        }
    }

    fn expect(&mut self, position: Position, link: Option<(usize, &[u8])>, value: bool) -> Checked {
        if self.value(position, link)? == value {
            Ok(())
        } else {
            Err("a branch ends in the other player's favour".into())
        }
    }

    fn claim(&mut self, line: &Line) -> Checked {
        let set = |hex: &str| {
            u128::from_str_radix(hex, 16).map_err(|_| "`own` and `rest` are hexadecimal sets")
        };
        let &Line { mover, quota, then, need, flag, value, .. } = line;
        let position = Position {
            own: set(&line.own)?,
            rest: set(&line.rest)?,
            mover,
            quota,
            then,
            need,
            flag,
        };
        if !self.judge.is_valid(position) || self.judge.leaf(position).is_some() {
            return Err("this is not a position of the game that needs a proof".into());
        }
        let (mut parent, mover_wins) = (position, value == (mover == Side::Avoider));
        let picks = match (&line.rule, &line.picks[..]) {
            (Some(Rule::Move), &[pick])
                if mover_wins && self.judge.picks(position).contains(&pick) =>
            {
                vec![pick]
            }
            (Some(Rule::Each), []) if !mover_wins => {
                parent = self.judge.restrict(position)?;
                self.judge.picks(parent)
            }
            (Some(Rule::Count), []) if value && self.judge.is_counted(position) => Vec::new(),
            (Some(Rule::Reply), picks) if value => {
                let turn = picks
                    .iter()
                    .try_fold(0u128, |turn, &pick| Some(turn | 1u128.checked_shl(pick?.into())?));
                let (turn, after) = turn
                    .and_then(|turn| Some((turn, self.judge.replied(position, turn)?)))
                    .ok_or("the reply is not legal")?;
                self.expect(
                    after,
                    line.after.as_ref().map(|(number, images)| (*number, &images[..])),
                    true,
                )?;
                members(turn).map(Some).collect()
            }
            _ => return Err("the rule does not apply to this position".into()),
        };
        for pick in picks {
            let link = line
                .steps
                .iter()
                .find(|step| step.0 == pick)
                .map(|(_, number, images)| (*number, &images[..]));
            let (child, name) = (
                self.judge.child(parent, pick),
                pick.map_or("the end of the turn".into(), |e| format!("element {e}")),
            );
            self.expect(child, link, value).map_err(|cause| format!("after {name}: {cause}"))?;
        }
        self.claims.push((position, value));
        Ok(())
    }

    fn conclude(&mut self, start: Start, ending: &Line) -> Checked<Winner> {
        if ending.positions != self.claims.len() {
            return Err(format!(
                "the proof has {} positions, not {}",
                self.claims.len(),
                ending.positions
            ));
        }
        let positions = match start {
            Start::Over(winner) => return Ok(winner),
            Start::Open(positions) => positions,
        };
        let roots = ending
            .roots
            .as_deref()
            .filter(|roots| roots.len() == positions.len())
            .ok_or("a root is missing")?;
        let links =
            roots.iter().map(|root| root.as_ref().map(|(number, images)| (*number, &images[..])));
        let values =
            positions.into_iter().zip(links).map(|(position, link)| self.value(position, link));
        Ok(match (&values.collect::<Checked<Vec<bool>>>()?[..], self.judge.terms.game) {
            ([true, false], Game::AvoiderAvoider) => Winner::Draw,
            ([true, ..], game) => game.name_of(Side::Avoider),
            (_, game) => game.name_of(Side::Enforcer),
        })
    }
}
