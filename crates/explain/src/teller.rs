//! Walks through an argument, and puts it into steps. A turn starts a step, and what follows from
//! it without a choice is told in the same one.

use super::claims::Claim;
use super::report::Step;
use super::words::Words;
use crate::find::Explainer;
use avoider_basics::bits::Elements;
use avoider_basics::names::counted;
use avoider_check::argument::{Argument, Case, Cases};
use avoider_library::{Result, Side, phrases};
use avoider_rules::state::State;
use std::collections::HashMap;

/// The steps of some claims.
pub fn tell(explainer: &Explainer, claims: &[Claim]) -> Result<Vec<Step>> {
    let (game, start) = (explainer.game, explainer.start);
    let rules = phrases::sentences(game.board, game.rulebook).join(" ");
    let mut steps = vec![Step::new(game.board, 0, rules, start)];
    let mut named = 0;
    for Claim { goal, argument, by_hand, .. } in claims {
        let words = Words { game, goal: *goal };
        let mut teller = Teller {
            explainer,
            words,
            steps,
            depth: 0,
            is_open: false,
            case: Vec::new(),
            turns: Vec::new(),
            names: HashMap::new(),
            named,
        };
        if goal.may_draw {
            teller.begin(format!("{} can force at least a draw.", words.hero()), start);
            teller.depth = 1;
        }
        teller.whole(argument, start)?;
        if let Some(tree) = by_hand {
            teller
                .begin("The same result follows by hand, with other moves perhaps.".into(), start);
            teller.whole(tree, start)?;
        }
        (steps, named) = (teller.steps, teller.named);
    }
    Ok(steps)
}

struct Teller<'a> {
    explainer: &'a Explainer<'a>,
    words: Words<'a>,
    steps: Vec<Step>,
    depth: u32,
    /// Whether the last step led to the position at hand, so that more can be said in it.
    is_open: bool,
    /// The numbers of the case at hand.
    case: Vec<usize>,
    /// The way to the position at hand.
    turns: Vec<Elements>,
    /// The positions that are referred to, each with its name once it has been met.
    names: HashMap<Vec<Elements>, String>,
    named: usize,
}

/// The positions that an argument refers to.
fn referred(argument: &Argument) -> Vec<Vec<Elements>> {
    match argument {
        Argument::Same { turns, .. } => vec![turns.clone()],
        Argument::Turn(_, then) => referred(then),
        Argument::Cases(cases) => {
            cases.cases.iter().flat_map(|case| referred(&case.then)).collect()
        }
        _ => Vec::new(),
    }
}

impl Teller<'_> {
    fn begin(&mut self, text: String, state: State) {
        self.steps.push(Step::new(self.words.game.board, self.depth, text, state));
        self.is_open = true;
    }

    /// Says more in the last step, whose picture moves on to this position.
    fn add(&mut self, text: String, state: State) {
        match self.steps.last_mut().filter(|_| self.is_open) {
            Some(step) => step.extend(self.words.game.board, &text, state),
            None => self.begin(text, state),
        }
    }

    fn mark(&mut self, elements: Elements) {
        let step = self.steps.last_mut().expect("the rules come first");
        if !elements.is_empty() {
            step.mark(self.words.game.board, elements);
        }
    }

    fn whole(&mut self, argument: &Argument, start: State) -> Result<()> {
        self.names = referred(argument).into_iter().map(|turns| (turns, String::new())).collect();
        if matches!(
            argument,
            Argument::Turn(..) | Argument::Cases(_) | Argument::Threat | Argument::Reserve(_)
        ) {
            let terms =
                [self.words.definitions(start)].into_iter().chain(self.words.conventions(argument));
            self.begin(Vec::from_iter(terms).join(" "), start);
        }
        self.is_open = false;
        self.follow(argument, start)
    }

    fn follow(&mut self, argument: &Argument, state: State) -> Result<()> {
        if let Some(name) = self.names.get_mut(&self.turns) {
            self.named += 1;
            *name = format!("P{}", self.named);
            let text = format!("Call this position {name}.");
            self.add(text, state);
        }
        match argument {
            Argument::Turn(taken, then) => {
                let (text, marked) =
                    self.turn(state, *taken, format!("{}s", self.words.verb(state)))?;
                self.begin(text, self.words.game.after(state, *taken));
                self.mark(marked);
                self.after(state, *taken, then)?;
            }
            Argument::Cases(cases) => self.cases(cases, state)?,
            Argument::Same { turns, renaming } => {
                let name = &self.names[turns];
                let text = match renaming.is_empty() {
                    true => format!("This is position {name} again."),
                    false => format!(
                        "By symmetry this is position {name}: {}.",
                        self.words.renaming(renaming)
                    ),
                };
                self.add(text, state);
            }
            leaf => {
                let is_criterion = matches!(leaf, Argument::Criterion(_));
                let weights =
                    is_criterion.then(|| self.explainer.weights(self.words.goal)).flatten();
                let (text, marked) = self.words.leaf(leaf, state, weights)?;
                if let Argument::Pairing(_, pairs) = leaf {
                    self.begin(text, state);
                    self.steps
                        .last_mut()
                        .into_iter()
                        .for_each(|step| step.pair(self.words.game.board, pairs));
                } else {
                    self.add(text, state);
                    self.mark(marked);
                }
                if let Argument::Trees(tree) = *leaf
                    && let (_, Some((text, second))) = self.words.trees(state, tree)
                {
                    self.begin(text, state);
                    self.mark(second);
                }
            }
        }
        Ok(())
    }

    fn after(&mut self, state: State, taken: Elements, then: &Argument) -> Result<()> {
        self.turns.push(taken);
        self.follow(then, self.words.game.after(state, taken))?;
        self.turns.pop();
        Ok(())
    }

    /// A turn with the threats that it makes, and the elements to point out after it.
    fn turn(&self, state: State, taken: Elements, verb: String) -> Result<(String, Elements)> {
        let (words, mover) = (self.words, state.mover());
        let Words { game, .. } = words;
        let next = game.after(state, taken);
        let has_threats = game.rulebook.game.is_ended_by(mover) && game.result(next)?.is_none();
        let threats = if has_threats { game.threats(next, mover)? } else { Elements::EMPTY };
        let new = threats - game.threats(state, mover)?;
        let (effect, marked) = match words.avoids() {
            _ if state.is_offering(game.rulebook) => (String::new(), taken & next.free),
            true if !new.is_empty() => {
                (format!(", which makes {} unsafe", words.list(new)), threats)
            }
            false if !threats.is_empty() => {
                (format!(", which threatens {}", words.list(threats)), threats)
            }
            _ if threats.is_empty() => (String::new(), taken),
            _ => (String::new(), threats),
        };
        Ok((format!("{} {verb} {}{effect}.", words.title(mover), words.turn(state, taken)), marked))
    }

    fn cases(&mut self, cases: &Cases, state: State) -> Result<()> {
        let words = self.words;
        let (foe, verb) = (words.foe(), words.verb(state));
        let failure = words.failure(cases, state)?;
        match (&cases.cases[..], failure) {
            ([], failure) => {
                let failure = failure.expect("he has a turn");
                let instance = words.instance(cases, state)?;
                self.add(
                    format!("Whatever {foe} {verb}s, {failure}.{instance} So {}.", words.success()),
                    state,
                );
                // The threats are those of the side whose set ends the game.
                let mut owners = words.game.rulebook.at_stake();
                let is_decisive = |&side: &Side| {
                    words.game.rulebook.winner(Some(side))
                        == words.game.rulebook.game.name_of(words.goal.side)
                };
                let owner = owners.find(is_decisive).unwrap_or(Side::P);
                self.mark(words.game.threats(state, owner)?);
            }
            ([case], failure) => {
                let is_only = case.outside_zone.count + case.symmetric.count == 0;
                let verb = if is_only { format!("has to {verb}") } else { format!("{verb}s") };
                let (turn, marked) = self.turn(state, case.taken, verb)?;
                let is_block = !words.avoids() && is_only && !cases.some_end;
                let otherwise =
                    failure.filter(|_| !is_block).map(|failure| format!(" Otherwise {failure}."));
                let opening = if is_only { "" } else { "Say " };
                let text = format!(
                    "{opening}{turn}{}{}",
                    self.words.covered(case, state),
                    otherwise.unwrap_or_default()
                );
                self.add(text, words.game.after(state, case.taken));
                self.mark(marked);
                self.after(state, case.taken, &case.then)?;
            }
            (several, failure) => {
                let otherwise =
                    failure.map(|failure| format!(" Outside them, {failure}.")).unwrap_or_default();
                self.add(
                    format!(
                        "There are {} for {foe}.{otherwise}",
                        counted(several.len() as u64, "case")
                    ),
                    state,
                );
                for (number, case) in (1..).zip(several) {
                    self.case.push(number);
                    self.one_case(case, state)?;
                    self.case.pop();
                }
            }
        }
        Ok(())
    }

    fn one_case(&mut self, case: &Case, state: State) -> Result<()> {
        let (turn, marked) =
            self.turn(state, case.taken, format!("{}s", self.words.verb(state)))?;
        self.begin(
            turn + &self.words.covered(case, state),
            self.words.game.after(state, case.taken),
        );
        self.mark(marked);
        let number = Vec::from_iter(self.case.iter().map(usize::to_string)).join(".");
        self.steps.last_mut().into_iter().for_each(|step| step.case = Some(number.clone()));
        self.depth += 1;
        self.after(state, case.taken, &case.then)?;
        self.depth -= 1;
        Ok(())
    }
}
