//! Strict Avoider-Enforcer, under any schedule of Avoider's picks. The value is whether he wins.
//!
//! **Safe elements.** An element that would complete a set stays that way, so Avoider wins exactly if
//! he finds a safe element for each of his picks. More safe elements never hurt him, so Enforcer takes
//! safe ones while there are any. A set that lacks more elements than Avoider has picks is dropped. A
//! *dead* element, in no set, is dominated by every other, so the mover takes it first.
//!
//! **Replies.** Suppose that Avoider wins if he gets e now and Enforcer's picks only come after. Then
//! he wins against any turn that leaves e free, by answering e. So Enforcer has to take e.
//!
//! **Relaxing.** Fewer sets only help Avoider, so Enforcer wins if he wins with just the small sets. That
//! game has fewer elements, and many positions share it.
//!
//! **Potential.** By Hefetz, Krivelevich and Szabó, Avoider wins if the sum of (1 + 1/p)^(−size) is
//! below (1 + 1/p)^(−p). For p = 1, a sum below 1 will do if Enforcer picks after Avoider's last pick:
//! Avoider takes a lightest element, and the next pick removes at least the weight that this has added.
//!
//! **Twins**, if the sides alternate until the safe elements are gone. Give one twin to each player.
//! Whoever wins that game wins this one, by taking the other twin whenever his opponent takes one.
//!
//! **Pairing**, if the sides alternate from Avoider's next pick on. He takes the partner of what
//! Enforcer takes, or else an unpaired element. If there is none, he opens a pair: the number of
//! elements is then even at his turn, so he never has to take its other half.

use crate::influence::Influence;
use crate::key::Outcome;
use crate::pairing;
use crate::proof::{Reason, Rule};
use crate::queue::Queue;
use crate::schedule::Schedule;
use crate::search::{Answer, Refuted, Search};
use crate::sets::{self, Survey};
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_rules::Aim;
use avoider_search::techniques::Technique;

/// The largest size that counts as small, for relaxing.
const SMALL: u32 = 3;
/// How many of Avoider's likeliest moves are tried as replies.
const REPLIES_TRIED: usize = 2;

/// A residual whose elements are all safe and none dead, and Avoider's picks on it.
#[derive(Clone, Copy)]
struct Position<'a, const N: usize> {
    sets: &'a [Bits<N>],
    schedule: Schedule<N>,
    survey: Survey<N>,
}

tuned! {
    /// The outcome with these elements free. No set is empty.
    pub fn solve<const N: usize>(search: &mut Search<N>, sets: &[Bits<N>], free: Bits<N>, mut schedule: Schedule<N>) -> Answer<Outcome<N>> {
        let mut survey = sets::survey(sets);
        let mut safe = free - survey.threats;
        if schedule.length() > safe.count() {
            return Ok(Outcome::leaf(false));
        }
        let mut first_dead = None;
        let mut shorter;
        let mut sets = sets;
        loop {
            if schedule.picks() <= 1 || sets.is_empty() {
                return Ok(Outcome { best: first_dead.or(safe.lowest()), ..Outcome::leaf(true) });
            } else if survey.least < 2 || survey.most > schedule.picks() {
                shorter = sets::of_sizes(sets, 2, schedule.picks());
                sets = &shorter;
                survey = sets::survey(sets);
            } else if safe != survey.support {
                first_dead = first_dead.or((safe - survey.support).lowest());
                schedule = schedule.after((safe - survey.support).count());
                safe = survey.support;
            } else {
                break;
            }
        }
        let position = Position { sets, schedule, survey };
        let outcome = if position.is_won_by_potential(search) {
            Outcome::new(true, Bits::EMPTY, search.claim(Reason::new(Rule::Potential, &[], &[])))
        } else {
            search.remember([sets, &[]], schedule.0, safe, #[inline(always)] |search| position.expand(search))?
        };
        Ok(Outcome { best: first_dead.or(outcome.best), ..outcome })
    }
}

impl<const N: usize> Position<'_, N> {
    #[inline(always)]
    fn is_won_by_potential(self, search: &Search<N>) -> bool {
        let is_followed = search.p() == 1 && self.schedule.length() < self.survey.support.count();
        let bound = search.bound(if is_followed { 0 } else { search.p() });
        let weights = self.sets.iter().map(|set| search.potential[set.count() as usize]);
        search.uses(Technique::Potential) && weights.sum::<f64>() < bound
    }

    /// The outcome once Avoider has taken an element, in his turn or ahead of it.
    #[inline(always)]
    fn after_avoider(self, search: &mut Search<N>, element: u8) -> Answer<Outcome<N>> {
        let free = self.survey.support.without(element);
        let schedule = self.schedule.after_early_pick();
        // Each set of two with it leaves a threat. That often ends the game, and is seen without the residual.
        if self.survey.paired.has(element) {
            let is_pair = |set: &&Bits<N>| set.has(element) & (set.count() == 2);
            let threats = self.sets.iter().filter(is_pair).count() as u32;
            if schedule.length() + threats > free.count() {
                return Ok(Outcome::leaf(false));
            }
        }
        solve(search, &sets::taken(self.sets, element), free, schedule)
    }

    #[inline(always)]
    fn after_enforcer(self, search: &mut Search<N>, element: u8) -> Answer<Outcome<N>> {
        let free = self.survey.support.without(element);
        solve(
            search,
            &sets::without(self.sets, Bits::single(element)),
            free,
            self.schedule.after(1),
        )
    }

    #[inline(always)]
    fn expand(self, search: &mut Search<N>) -> Answer<Outcome<N>> {
        let Position { sets, schedule, survey } = self;
        if let Some(outcome) = self.relaxed(search)? {
            return Ok(outcome);
        }
        let influence = Influence::of(sets, survey.least, &search.urgency);
        let by_weight = influence.order(survey.support, Aim::Avoid);
        if search.uses(Technique::Twins)
            && schedule.alternates_over(survey.support.count())
            && let Some(&pair) = influence.twins(sets, &by_weight, true).first()
        {
            return self.shared(search, pair);
        }
        let later = schedule.after(schedule.wait());
        let size = survey.support.count() as usize;
        if later.alternates_over(later.length())
            && search.pairing[size].is_worth_another()
            && let Some(pairs) =
                pairing::find(search, sets, survey.support, pairing::AVOIDERS_STEPS)
        {
            search.pairing[size].successes += 1;
            return Ok(Outcome::new(
                true,
                Bits::EMPTY,
                search.claim(Reason::new(Rule::Pairing, &[], &[]).with(&pairs)),
            ));
        }
        let moves = search.tried(by_weight);
        self.by_moves(search, &influence, &moves)
    }

    /// Enforcer's win with just the small sets, if he has one.
    #[inline(always)]
    fn relaxed(self, search: &mut Search<N>) -> Answer<Option<Outcome<N>>> {
        let Position { sets, schedule, survey } = self;
        let size = (survey.most - 1).min(SMALL);
        if !search.uses(Technique::Relaxing) || size < survey.least {
            return Ok(None);
        }
        let at = survey.support.count() as usize;
        if size > 2 && !search.relaxing[at].is_worth_another() {
            return Ok(None);
        }
        let outcome = solve(search, &sets::of_sizes(sets, 0, size), survey.support, schedule)?;
        search.relaxing[at].successes += u64::from(!outcome.value);
        Ok((!outcome.value).then(|| Outcome {
            link: search.claim(Reason::new(Rule::Relax, &[size as u8], &[outcome.link])),
            best: None,
            ..outcome
        }))
    }

    /// The outcome with x as Avoider's and y as Enforcer's.
    fn shared(self, search: &mut Search<N>, [x, y]: [u8; 2]) -> Answer<Outcome<N>> {
        let pair = Bits::single(x).with(y);
        let left = sets::taken(&sets::without(self.sets, Bits::single(y)), x);
        let after = solve(search, &left, self.survey.support - pair, self.schedule.after(2))?;
        let link = search.claim(Reason::new(Rule::Twins, &[x, y], &[after.link]));
        Ok(Outcome { best: after.best.or(Some(x)), link, ..after })
    }

    /// Replies are looked for only once Enforcer's likeliest move has failed.
    #[inline(always)]
    fn by_moves(
        self,
        search: &mut Search<N>,
        influence: &Influence<N>,
        moves: &[u8],
    ) -> Answer<Outcome<N>> {
        let is_avoiders_move = self.schedule.is_his_move();
        let mut refuted = Refuted::default();
        let mut queue = Queue::new(moves);
        while let Some(element) = queue.next() {
            if queue.count() == 2
                && !is_avoiders_move
                && let Some(outcome) = self.by_reply(search, moves)?
            {
                return Ok(outcome);
            } else if refuted.skips(search, influence, element) {
                continue;
            }
            let after = queue.attempt(
                search,
                #[inline(always)]
                |search| match is_avoiders_move {
                    true => self.after_avoider(search, element),
                    false => self.after_enforcer(search, element),
                },
            )?;
            let Some(after) = after else { continue };
            if after.value == is_avoiders_move {
                return Ok(won_by(search, element, after));
            }
            refuted.add(element, after.link);
        }
        Ok(Outcome::new(!is_avoiders_move, Bits::EMPTY, refuted.claim(search)))
    }

    #[inline(always)]
    fn by_reply(self, search: &mut Search<N>, moves: &[u8]) -> Answer<Option<Outcome<N>>> {
        let tried = if search.uses(Technique::Replies) { REPLIES_TRIED } else { 0 };
        for &element in moves.iter().take(tried) {
            let replied = self.after_avoider(search, element)?;
            if replied.value {
                let after = self.after_enforcer(search, element)?;
                if !after.value {
                    return Ok(Some(won_by(search, element, after)));
                }
                let link =
                    search.claim(Reason::new(Rule::Reply, &[element], &[replied.link, after.link]));
                return Ok(Some(Outcome::new(true, Bits::EMPTY, link)));
            }
        }
        Ok(None)
    }
}

/// The outcome of a position whose mover wins by a move.
#[inline(always)]
fn won_by<const N: usize>(search: &mut Search<N>, element: u8, after: Outcome<N>) -> Outcome<N> {
    let link = search.claim(Reason::new(Rule::Move, &[element], &[after.link]));
    Outcome { best: Some(element), link, ..after }
}
