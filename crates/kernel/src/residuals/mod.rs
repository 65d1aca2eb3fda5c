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

use crate::game::{Game, Position, Turn};
use crate::lines::Lines;
use crate::mask::{Mask, Set, members};
use crate::refusal::{Checked, require};
use crate::rules::{Kind, Rules, Side, Winner};
use crate::system;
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
    #[serde(skip)]
    line: u64,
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
    /// Where no schedule is fixed: the turn, and the owner of `sets`.
    turn: Option<(Turn, Side)>,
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
    bytes: usize,
    /// The claims being checked, from the root down. After a refusal, the last is at fault.
    line: Vec<u32>,
}

/// The winner from each start, and the number of claims.
pub fn check(lines: &mut Lines, game: &Game, starts: &[Position]) -> Checked<(Vec<Winner>, u64)> {
    let mut claims: Vec<Claim> = Vec::new();
    let mut bytes = 0;
    let last: Last = loop {
        lines.expect_more()?;
        let claim = match lines.parse() {
            Ok(claim) => Claim { line: lines.number(), ..claim },
            Err(fault) => break lines.parse().map_err(|_| fault)?,
        };
        if let Some(later) =
            claim.from.iter().flatten().find(|&&number| number as usize >= claims.len())
        {
            return Err(lines.refuse(format!("position {later} has not been proved yet")));
        }
        bytes += 2 * size_of::<Claim>()
            + claim.picks.len()
            + 2 * claim.pairs.len()
            + 8 * claim.from.len();
        lines.host.afford(bytes)?;
        claims.push(claim);
    };
    let count = claims.len();
    if last.positions != count || last.roots.iter().flatten().any(|&root| root as usize >= count) {
        return Err(lines
            .refuse(format!("the proof has {count} positions, which its last line does not fit")));
    }
    let winners = match game.board.size() {
        ..=64 => Checker::<u64>::winners(game, &claims, starts, &last.roots, lines.number()),
        _ => Checker::<Set>::winners(game, &claims, starts, &last.roots, lines.number()),
    };
    // A search that was cut off has refuted nothing.
    lines.host.go_on()?;
    Ok((winners?, count as u64))
}

impl<'a, M: Mask> Checker<'a, M> {
    fn winners(
        game: &'a Game<'a>,
        claims: &'a [Claim],
        starts: &[Position],
        roots: &[Link],
        last_line: u64,
    ) -> Checked<Vec<Winner>> {
        let mut uses = vec![0; claims.len()];
        for &number in claims.iter().flat_map(|claim| &claim.from).chain(roots).flatten() {
            uses[number as usize] += 1;
        }
        let checked = FxHashMap::default();
        let mut checker =
            Checker::<M> { game, claims, p: 0, q: 0, uses, checked, bytes: 0, line: Vec::new() };
        let mut roots = roots.iter().copied();
        let winners: Checked<Vec<Winner>> =
            starts.iter().map(|&start| checker.winner(start, &mut roots)).collect();
        let at_fault =
            checker.line.last().map_or(last_line, |&number| claims[number as usize].line);
        let are_all_used = require(roots.next().is_none(), "there is a root too many");
        winners
            .and_then(|winners| are_all_used.map(|()| winners))
            .map_err(|cause| cause.on_line(at_fault))
    }

    /// Asks of each side whose sets can win or lose the game whether he comes to own one first.
    fn winner(
        &mut self,
        start: Position,
        roots: &mut impl Iterator<Item = Link>,
    ) -> Checked<Winner> {
        let game = self.game;
        let rulebook = game.rulebook;
        let owned = Side::BOTH.map(|side| game.owned(start, side));
        let mut lists = [Vec::new(), Vec::new()];
        for side in Side::BOTH.into_iter().filter(|&side| rulebook.has_sets(side)) {
            let sets = game.sets.whole_sets(side)?.into_iter();
            let live = sets.filter(|set| set.is_within(owned[side as usize] | start.free));
            lists[side as usize] = system::minimal(
                live.map(|set| M::narrowed(set & start.free)).collect(),
                game.host,
            )?;
        }
        let free = M::narrowed(start.free);
        // Under a fixed order, White wins unless Black does.
        for owner in Side::BOTH
            .into_iter()
            .filter(|&side| rulebook.winner(Some(side)) != rulebook.winner(None))
        {
            let link = roots.next().ok_or("a root is missing")?;
            let [sets, rival] = [owner, owner.other()].map(|side| lists[side as usize].clone());
            [self.p, self.q] = [owner, owner.other()].map(|side| game.bias(side));
            let schedule = M::narrowed(game.schedule(start, owner));
            let shown = match (rulebook.kind, rulebook.rules) {
                (Kind::MakerBreaker | Kind::MakerMaker, Rules::Strict) => {
                    let choices = M::narrowed(game.choices(start.free));
                    self.race_from_start(
                        Residual { sets, rival, schedule, turn: None },
                        (choices != free).then_some(choices),
                        link,
                    )
                }
                (Kind::AvoiderEnforcer, Rules::Strict) => self.strict(sets, free, schedule, link),
                (Kind::AvoiderEnforcer, Rules::Monotone) => {
                    self.monotone(sets, free, start.turn, link)
                }
                (Kind::AvoiderAvoider, _) => {
                    self.avoider_avoider([sets, rival], free, (start.turn, owner), link)
                }
                (Kind::MakerBreaker | Kind::MakerMaker, Rules::Monotone)
                | (Kind::WaiterClient | Kind::ClientWaiter, _) => {
                    Err("this game has no proofs by residuals".into())
                }
            };
            if shown?.completes {
                return Ok(rulebook.winner(Some(owner)));
            }
        }
        Ok(rulebook.winner(None))
    }

    /// What the linked claim shows about a position that is no leaf.
    fn follow(
        &mut self,
        position: Residual<M>,
        link: Link,
        theory: Theory<'a, M>,
    ) -> Checked<Shown<M>> {
        let number = link.ok_or("a branch is missing")?;
        let sets = position.sets.capacity() + position.rival.capacity();
        let size = 2 * size_of::<Residual<M>>() + sets * size_of::<M>();
        let uses = &mut self.uses[number as usize];
        *uses = uses.checked_sub(1).ok_or("a link is followed twice")?;
        let is_last_use = *uses == 0;
        if let Some((earlier, shown)) = self.checked.get(&number) {
            if *earlier != position {
                return Err(format!("position {number} is about another residual").into());
            }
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
            self.game.host.go_on()?;
            self.game.host.afford(self.bytes)?;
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
    members(open)
        .next()
        .map_or(Ok(()), |e| Err(format!("after element {e}: a branch is missing").into()))
}
