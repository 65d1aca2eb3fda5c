//! Claims about *residuals*: what is left of the minimal sets that can still be completed.
//!
//! A claim does not state its position. The checker starts from the board's sets, makes each move
//! itself, and so comes to each claim with a position in hand. A claim that is reached twice has to be
//! reached with the same position.

mod avoider_avoider;
mod maker_breaker;
mod monotone;
mod race;
mod schedule;
mod strict;

use super::game::Game;
use super::mask::{Mask, Set, members};
use super::position::{Checked, Position, require};
use super::system;
use crate::lines::{Lines, refuse};
use crate::rules;
use avoider_core::limits::{Watch, bytes, with_stack};
use avoider_core::rules::{Kind, Rules, Side, Winner};
use avoider_core::{Error, Result};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use smallvec::SmallVec;

/// A line of play has at most 256 picks, and a few claims for each.
const DEEPEST: usize = 1500;

/// The number of an earlier claim, or None for a leaf.
type Link = Option<u32>;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rule {
    #[default]
    Move,
    Each,
    End,
    Relabel,
    Set,
    Forced,
    Short,
    Potential,
    Pairing,
    Twins,
    Split,
    Private,
    Relax,
    Reply,
    Trap,
    Turn,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Claim {
    rule: Rule,
    picks: SmallVec<[u8; 16]>,
    pairs: Box<[[u8; 2]]>,
    from: SmallVec<[Link; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Last {
    roots: Vec<Link>,
    positions: usize,
}

/// A residual with no dead element. A theory leaves the fields that it has no use for empty.
#[derive(Clone, PartialEq)]
struct Residual<M> {
    sets: Vec<M>,
    /// The other side's sets.
    rival: Vec<M>,
    /// Under strict rules: the times, from 0 for the next pick, at which the owner of `sets` picks.
    schedule: M,
    turn: Option<Turn>,
}

/// Whose turn it is, what it still needs, and how many turns the side with bias p has left.
#[derive(Clone, Copy, PartialEq)]
struct Turn {
    mover: Side,
    quota: u32,
    rounds: Option<u32>,
    /// The owner of `sets`.
    owner: Side,
}

impl<M: Mask> Residual<M> {
    fn scheduled(sets: Vec<M>, schedule: M) -> Self {
        Residual { sets, rival: Vec::new(), schedule, turn: None }
    }

    fn support(&self) -> M {
        system::union(&self.sets) | system::union(&self.rival)
    }
}

/// Whether the owner of `sets` comes to own one first, and the zone that the theory defines.
#[derive(Clone, Copy)]
struct Shown<M> {
    completes: bool,
    zone: M,
}

impl<M: Mask> Shown<M> {
    fn plain(completes: bool) -> Self {
        Shown { completes, zone: M::NONE }
    }

    fn widened(self, elements: M) -> Self {
        Shown { zone: self.zone | elements, ..self }
    }

    /// The same, if it has the value that a rule needs.
    fn expect(self, completes: bool) -> Checked<Self> {
        require(self.completes == completes, "a branch ends in the other player's favour")
            .map(|()| self)
    }
}

/// Checks a claim at a position, by the rules of one theory.
type Theory<'a, M> = fn(&mut Checker<'a, M>, &Residual<M>, &'a Claim) -> Checked<Shown<M>>;

struct Checker<'a, M> {
    game: &'a Game<'a>,
    claims: &'a [Claim],
    /// The biases of the owner of `sets` and of the other side.
    p: u32,
    q: u32,
    /// How many links to each claim are still to be followed.
    uses: Vec<u32>,
    /// The claims that have been checked and will be reached again.
    checked: FxHashMap<u32, (Residual<M>, Shown<M>)>,
    /// The memory that those take.
    bytes: u64,
    /// The claims being checked, from the root down. After a refusal, the last is at fault.
    line: Vec<u32>,
    watch: &'a Watch,
}

fn out_of_memory(watch: &Watch) -> Error {
    Error::Limit(format!(
        "checking this proof needs more than the memory limit of {}",
        bytes(watch.memory())
    ))
}

/// The winner from each start, and the number of claims.
pub fn check<'a>(
    lines: &mut Lines,
    game: &'a Game<'a>,
    starts: &[Position],
    watch: &Watch,
) -> Result<(Vec<Winner>, u64)> {
    let mut claims: Vec<Claim> = Vec::new();
    let mut numbers = Vec::new();
    let mut size = 0;
    let last: Last = loop {
        if !lines.advance()? {
            return Err(lines.refuse("the proof is cut short here"));
        }
        let claim: Claim = match lines.parse() {
            Ok(claim) => claim,
            Err(fault) => break lines.parse().map_err(|_| fault)?,
        };
        if let Some(later) =
            claim.from.iter().flatten().find(|&&number| number as usize >= claims.len())
        {
            return Err(lines.refuse(format!("position {later} has not been proved yet")));
        }
        size += (2 * size_of::<Claim>()
            + claim.picks.len()
            + 2 * claim.pairs.len()
            + 8 * claim.from.len()) as u64;
        if size > watch.memory() / 2 {
            return Err(out_of_memory(watch));
        }
        claims.push(claim);
        numbers.push(lines.number());
    };
    if last.positions != claims.len()
        || last.roots.iter().flatten().any(|&root| root as usize >= claims.len())
    {
        return Err(lines.refuse(format!(
            "the proof has {} positions, which its last line does not fit",
            claims.len()
        )));
    }
    let (winners, line, is_too_large) = match game.board.size() {
        ..=64 => with_stack(1, || Checker::<u64>::run(game, &claims, starts, &last.roots, watch)),
        _ => with_stack(4, || Checker::<Set>::run(game, &claims, starts, &last.roots, watch)),
    };
    watch.check()?;
    if is_too_large {
        return Err(out_of_memory(watch));
    }
    let at_fault = line.map_or(lines.number(), |claim| numbers[claim as usize]);
    Ok((winners.map_err(|cause| refuse(at_fault, cause))?, claims.len() as u64))
}

impl<'a, M: Mask> Checker<'a, M> {
    /// The winners or the refusal, the claim at fault, and whether the memory ran out.
    fn run(
        game: &'a Game<'a>,
        claims: &'a [Claim],
        starts: &[Position],
        roots: &[Link],
        watch: &'a Watch,
    ) -> (Checked<Vec<Winner>>, Option<u32>, bool) {
        let mut uses = vec![0; claims.len()];
        let links = claims.iter().flat_map(|claim| &claim.from).chain(roots);
        links.flatten().for_each(|&number| uses[number as usize] += 1);
        let mut checker = Checker::<M> {
            game,
            claims,
            p: 0,
            q: 0,
            uses,
            checked: FxHashMap::default(),
            bytes: 0,
            line: Vec::new(),
            watch,
        };
        let mut roots = roots.iter().copied();
        let winners: Checked<Vec<Winner>> =
            starts.iter().map(|&start| checker.winner(start, &mut roots)).collect();
        let winners = winners.and_then(|winners| {
            require(roots.next().is_none(), "there is a root too many").map(|()| winners)
        });
        (winners, checker.line.last().copied(), checker.bytes > watch.memory() / 2)
    }

    /// Asks of each side whose sets can win or lose the game whether he comes to own one first.
    fn winner(
        &mut self,
        start: Position,
        roots: &mut impl Iterator<Item = Link>,
    ) -> Checked<Winner> {
        let game = self.game;
        let rulebook = game.rulebook;
        let owned = [start.own, game.board & !(start.own | start.rest)];
        let mut lists = [Vec::new(), Vec::new()];
        for side in
            Side::BOTH.into_iter().filter(|&side| side == Side::P || rules::is_race(rulebook))
        {
            let sets = game.sets.whole_sets(side)?.into_iter();
            let live = sets.filter(|set| set.is_within(owned[side as usize] | start.rest));
            lists[side as usize] = system::minimal(
                live.map(|set| M::narrowed(set & start.rest)).collect(),
                self.watch,
            )?;
        }
        let free = M::narrowed(start.rest);
        // Under a script, White wins unless Black does.
        for owner in Side::BOTH
            .into_iter()
            .filter(|&side| rules::winner(rulebook, Some(side)) != rules::winner(rulebook, None))
        {
            let link = roots.next().ok_or("a root is missing")?;
            let [sets, rival] = [owner, owner.other()].map(|side| lists[side as usize].clone());
            [self.p, self.q] = [owner, owner.other()].map(|side| game.bias(side));
            let schedule = M::narrowed(game.schedule(start, owner));
            let turn = Turn { mover: start.mover, quota: start.quota, rounds: start.rounds, owner };
            let shown = match (rulebook.kind(), rulebook.rules) {
                (Kind::MakerBreaker | Kind::MakerMaker, Rules::Strict) => {
                    let choices = M::narrowed(game.choices(start.rest));
                    self.race_from_start(
                        Residual { sets, rival, schedule, turn: None },
                        (choices != free).then_some(choices),
                        link,
                    )
                }
                (Kind::AvoiderEnforcer, Rules::Strict) => self.strict(sets, free, schedule, link),
                (Kind::AvoiderEnforcer, Rules::Monotone) => self.monotone(sets, free, turn, link),
                (Kind::AvoiderAvoider, _) => self.avoider_avoider([sets, rival], free, turn, link),
                (Kind::MakerBreaker | Kind::MakerMaker, Rules::Monotone)
                | (Kind::WaiterClient | Kind::ClientWaiter, _) => {
                    Err("this game has no proofs by residuals".into())
                }
            };
            if shown?.completes {
                return Ok(rules::winner(rulebook, Some(owner)));
            }
        }
        Ok(rules::winner(rulebook, None))
    }

    /// What the linked claim shows about a position that is no leaf.
    fn follow(
        &mut self,
        position: Residual<M>,
        link: Link,
        theory: Theory<'a, M>,
    ) -> Checked<Shown<M>> {
        let number = link.ok_or("a branch is missing")?;
        let size = (size_of::<Residual<M>>() * 2
            + size_of::<M>() * (position.sets.capacity() + position.rival.capacity()))
            as u64;
        let uses = &mut self.uses[number as usize];
        *uses = uses.checked_sub(1).ok_or("a link is followed twice")?;
        let is_last_use = *uses == 0;
        if let Some((earlier, shown)) = self.checked.get(&number) {
            require(*earlier == position, &format!("position {number} is about another residual"))?;
            let shown = *shown;
            if is_last_use {
                self.checked.remove(&number);
                self.bytes = self.bytes.saturating_sub(size);
            }
            return Ok(shown);
        }
        self.line.push(number);
        require(self.line.len() <= DEEPEST, "the claims are nested too deeply")?;
        if position.sets.len() > 1000 || number % 256 == 0 {
            require(
                self.watch.check().is_ok() && self.bytes <= self.watch.memory() / 2,
                "stopped",
            )?;
        }
        let claim = &self.claims[number as usize];
        let shown = match claim.rule {
            Rule::Relabel => self.relabelled(&position, claim, theory)?,
            _ => theory(self, &position, claim)?,
        };
        self.line.pop();
        if !is_last_use {
            self.bytes += size;
            self.checked.insert(number, (position, shown));
        }
        Ok(shown)
    }

    /// Renaming the elements, one to one, does not change the game.
    fn relabelled(
        &mut self,
        position: &Residual<M>,
        claim: &'a Claim,
        theory: Theory<'a, M>,
    ) -> Checked<Shown<M>> {
        let [old, new] = [0, 1].map(|end| M::gathered(claim.pairs.iter().map(|pair| pair[end])));
        let is_one_to_one = old.size() as usize == claim.pairs.len() && new.size() == old.size();
        require(
            is_one_to_one && position.support().is_within(old) && claim.from.len() == 1,
            "the renaming is not one to one",
        )?;
        let mut names = [0; 256];
        claim.pairs.iter().for_each(|&[old, new]| names[usize::from(old)] = new);
        let renamed = |sets: &[M]| {
            let mut images = Vec::from_iter(
                sets.iter().map(|&set| M::gathered(members(set).map(|e| names[usize::from(e)]))),
            );
            images.sort_unstable();
            images
        };
        let image = Residual {
            sets: renamed(&position.sets),
            rival: renamed(&position.rival),
            ..*position
        };
        let shown = self.follow(image, claim.from[0], theory)?;
        let zone = M::gathered(
            claim.pairs.iter().filter(|pair| shown.zone.has(pair[1])).map(|pair| pair[0]),
        );
        Ok(Shown { zone, ..shown })
    }
}

fn misapplied<T>() -> Checked<T> {
    Err("the rule does not apply to this position".into())
}

/// Checks that x and y are two elements that can be swapped, and gives the sets with x as the owner's
/// and y as his opponent's.
fn shared<M: Mask>(sets: &[M], [x, y]: [u8; 2]) -> Checked<Vec<M>> {
    let pair = M::of(x) | M::of(y);
    let has_image =
        |&set: &M| (set & pair).size() != 1 || sets.binary_search(&(set ^ pair)).is_ok();
    require(
        pair.size() == 2 && pair.is_within(system::union(sets)) && sets.iter().all(has_image),
        "these are no twins",
    )?;
    Ok(system::taken(&system::blocked(sets, y), x))
}

/// Whether some set needs `element` to be completed within a zone that lacks it.
fn is_needed<M: Mask>(sets: &[M], element: u8, zone: M) -> bool {
    sets.iter().any(|&set| set & !zone == M::of(element))
}

/// Checks that the pairs are disjoint and that each set has a whole one, and gives their elements.
fn pairing<M: Mask>(sets: &[M], pairs: &[[u8; 2]]) -> Checked<M> {
    let pairs = Vec::from_iter(pairs.iter().map(|&pair| M::gathered(pair)));
    let paired = system::union(&pairs);
    let is_pairing = paired.size() as usize == 2 * pairs.len()
        && sets.iter().all(|&set| system::any_within(&pairs, set));
    require(is_pairing && paired.is_within(system::union(sets)), "these pairs are no pairing")
        .map(|()| paired)
}

/// For Avoider and Enforcer: the picks of a claim `each`, with those that they are shown to dominate.
fn covered_by_lighter<M: Mask>(position: &Residual<M>, claim: &Claim) -> Checked<M> {
    let mut covered = M::gathered(claim.picks.iter().copied());
    for &[pick, better] in &claim.pairs {
        let is_lighter = [&position.sets, &position.rival]
            .iter()
            .all(|sets| system::is_always_with(sets, better, pick));
        require(covered.has(better) && is_lighter, "a move is not dominated")?;
        covered |= M::of(pick);
    }
    require(covered.is_within(position.support()), "a move is not legal").map(|()| covered)
}

/// Refuses a claim that leaves one of these moves out.
fn none_open<M: Mask>(open: M) -> Checked {
    members(open).next().map_or(Ok(()), |e| Err(format!("after element {e}: a branch is missing")))
}
