//! The reasons that need no cases, each in a few sentences.

use super::words::{Words, decimal, listed};
use crate::find::{Share, Weights};
use avoider_basics::bits::Elements;
use avoider_basics::names::counted;
use avoider_check::argument::Argument;
use avoider_families::instance::Instance;
use avoider_families::sets::Fraction;
use avoider_families::{Family, criteria};
use avoider_graphs::graph::Partition;
use avoider_library::{Result, Rules, Side};
use avoider_players::registry::strategies;
use avoider_positions::theorem::extremal;
use avoider_rules::Game;
use avoider_rules::state::State;

/// Some sentences, and the elements that they are about.
pub type Said = (String, Elements);

impl Words<'_> {
    /// The reason in words. `weights` is for a criterion.
    pub fn leaf(self, leaf: &Argument, state: State, weights: Option<Weights>) -> Result<Said> {
        let plain = |text| Ok((text, Elements::EMPTY));
        match *leaf {
            Argument::Over => self.ending(state),
            Argument::TooFew(side) => {
                let nearest = self
                    .game
                    .lacking(state, side)
                    .and_then(|sets| sets.min_by_key(|set| set.count()));
                Ok((self.too_few(state, side)?, nearest.unwrap_or_default()))
            }
            Argument::TooMany => plain(self.too_many(state)),
            Argument::Reserve(reserve) => Ok((self.reserve(state, reserve), reserve)),
            Argument::Threat => self.threat(state),
            Argument::Criterion(_) => {
                plain(self.criterion(&weights.expect("the criterion was found from them")))
            }
            Argument::Pairing(side, ref pairs) => plain(self.pairing(side, pairs)),
            Argument::Trees(tree) => Ok(self.trees(state, tree).0),
            Argument::Cut(cut) => Ok((self.cut(state, cut), cut)),
            Argument::Extremal => plain(self.extremal(state)),
            Argument::Few => plain(self.few(state)),
            Argument::Strategy(name) => plain(self.strategy(name)),
            Argument::Unshown => {
                plain(format!("From here {}, by cases that are not shown.", self.success()))
            }
            Argument::Turn(..) | Argument::Cases(_) | Argument::Same { .. } => {
                unreachable!("these are no leaves")
            }
        }
    }

    pub fn ending(self, state: State) -> Result<Said> {
        for side in self.game.rulebook.at_stake() {
            let owned = state.owned[side as usize];
            if self.game.contains(side, owned)? {
                let set =
                    self.game.sets(side).into_iter().flatten().find(|set| set.is_within(owned));
                let text =
                    format!("{} owns {}, so {}.", self.title(side), self.set(), self.success());
                return Ok((text, set.copied().unwrap_or(owned)));
            }
        }
        Ok((
            match self.game.result(state)? {
                Some(_) => format!("The game is over with no set complete, so {}.", self.success()),
                None => format!("No set can be completed any more, so {}.", self.success()),
            },
            Elements::EMPTY,
        ))
    }

    fn too_few(self, state: State, side: Side) -> Result<String> {
        let (player, set) = (self.title(side), self.set());
        let picks = self.game.share(state, side).picks;
        let has = match self.game.rulebook.rules {
            Rules::Monotone => "need take",
            _ if self.game.rulebook.game == Game::ClientWaiter => {
                "gets, if each offer is as large as it may be,"
            }
            Rules::Strict => "gets",
        };
        let more = if state.owned[side as usize].is_empty() { "" } else { " more" };
        let some = self.some(picks).replacen(' ', &format!("{more} "), 1);
        let why = if !self.game.contains(side, state.owned[side as usize] | state.free)? {
            format!("{player} would not own {set} even with all the free {}", self.nouns())
        } else if picks == 0 {
            format!("{player} gets no{more} {}", self.nouns())
        } else {
            let least =
                self.game.lacking(state, side).and_then(|sets| sets.map(Elements::count).min());
            let needed = least.map_or("more".into(), |least| format!("at least {least}"));
            format!("{player} {has} only {some}, and it takes {needed} to give him {set}")
        };
        Ok(format!("{why}. So {}.", self.success()))
    }

    /// How many elements the side with bias p ends with, if each turn is as short as it may be.
    fn total(self, state: State) -> u32 {
        state.owned[0].count() + self.game.share(state, Side::P).picks
    }

    /// Such as `Avoider ends with 6 edges`.
    fn total_in_words(self, state: State) -> String {
        let (player, total) = (self.title(Side::P), self.some(self.total(state)));
        match self.game.rulebook.rules {
            _ if self.game.rulebook.game == Game::ClientWaiter => {
                format!("{player} ends with at least {total}")
            }
            Rules::Strict => format!("{player} ends with {total}"),
            Rules::Monotone => format!(
                "If {} takes no more than he has to, {player} ends with at least {total}",
                self.title(Side::Q)
            ),
        }
    }

    fn too_many(self, state: State) -> String {
        let why = match &*self.game.instance {
            Instance::Graph(graph, Family::Cycles(rank)) => format!(
                "A forest on {} has at most {}{}",
                counted(graph.n().into(), "vertex"),
                self.some(graph.n().saturating_sub(1)),
                if *rank > 1 { ", and each further edge adds a cycle" } else { "" }
            ),
            _ => format!("Whichever those are, they include {}", self.set()),
        };
        format!("{}. {why}. So {}.", self.total_in_words(state), self.success())
    }

    fn reserve(self, state: State, reserve: Elements) -> String {
        let (hero, list) = (self.hero(), self.list(reserve));
        let Share { picks, until_last } = self.game.share(state, Side::P);
        if picks == until_last {
            return format!("{hero} takes {list} in his last turn, which is safe. So he wins.");
        }
        let safe = if picks == 1 {
            "Each is safe".into()
        } else {
            format!("Any {picks} are safe together")
        };
        format!(
            "{hero} has {} left, and {} takes only {} before the last. {hero} chooses from {list}. {safe}, so he wins.",
            counted(picks.into(), "pick"),
            self.foe(),
            self.some(until_last - picks),
        )
    }

    fn threat(self, state: State) -> Result<Said> {
        let (hero, set) = (self.hero(), self.set());
        let owner = if self.avoids() { Side::P } else { self.goal.side };
        let threats = self.game.threats(state, owner)?;
        let first = Elements::from_iter((threats & state.choices()).lowest());
        let one = self.list(first);
        Ok(match (self.game.rulebook.game, self.game.rulebook.rules) {
            (Game::AvoiderEnforcer, Rules::Strict) => {
                let text = format!(
                    "Now {} unsafe, and {} left after {}'s last pick. {hero} leaves {} to the end, and {} has to take an unsafe {}.",
                    self.are(threats.count()),
                    self.are(self.spare(state)),
                    self.foe(),
                    self.list(threats),
                    self.foe(),
                    self.noun()
                );
                (text, threats)
            }
            (Game::AvoiderEnforcer, Rules::Monotone) => (
                format!(
                    "{hero} takes everything but {one}, which then gives {} {set}.",
                    self.foe()
                ),
                first,
            ),
            (Game::ClientWaiter, _) => {
                let first = Elements::from_iter(threats.lowest());
                (
                    format!(
                        "{} has to offer {} in the end, which gives {hero} {set}.",
                        self.foe(),
                        self.list(first)
                    ),
                    first,
                )
            }
            _ => {
                let owned = state.owned[owner as usize] | first;
                let whole =
                    self.game.sets(owner).into_iter().flatten().find(|set| set.is_within(owned));
                (format!("{hero} takes {one}, and owns {set}."), whole.copied().unwrap_or(first))
            }
        })
    }

    /// What a threat is, and when threats decide the game.
    pub fn definitions(self, state: State) -> String {
        let (hero, foe, noun, set) = (self.hero(), self.foe(), self.noun(), self.set());
        let rulebook = self.game.rulebook;
        let player =
            if rulebook.game.is_ended_by(Side::Q) { "a player" } else { self.title(Side::P) };
        let term = match self.avoids() {
            true => format!("A free {noun} is unsafe for {player} if it would give him {set}."),
            false => {
                format!("We say that {player} threatens a free {noun} if it would give him {set}.")
            }
        };
        let rule = match (rulebook.game, self.goal.side, rulebook.rules) {
            (Game::AvoiderEnforcer, Side::Q, Rules::Strict) => format!(
                " Once {foe} has made his last pick, {} left. So {hero} wins as soon as {} unsafe: he leaves those to the end.",
                self.are(self.spare(state)),
                self.are(self.spare(state) + 1),
            ),
            (Game::AvoiderEnforcer, Side::Q, Rules::Monotone) => format!(
                " {hero} wins if one is unsafe at his turn and more than {} free: he takes all the others.",
                self.are(rulebook.bias[1].min(u32::MAX.into()) as u32)
            ),
            (Game::ClientWaiter, Side::P, _) if rulebook.rounds.is_none() => {
                format!(" One threat wins, since {foe} has to offer that {noun} in the end.")
            }
            _ => String::new(),
        };
        term + &rule
    }

    /// How many elements are free after strict Avoider's last pick.
    pub fn spare(self, state: State) -> u32 {
        state.free.count() - self.game.share(state, Side::P).until_last
    }

    /// Such as `2 edges are`.
    fn are(self, count: u32) -> String {
        match count {
            0 => format!("no {} is", self.noun()),
            1 => format!("{} is", self.some(1)),
            _ => format!("{} are", self.some(count)),
        }
    }

    fn criterion(self, Weights { name, base, sizes, sum, bound }: &Weights) -> String {
        let by = |authors| format!("{} by the criterion of {authors}", self.success());
        let result = match *name {
            criteria::LU => by("Lu"),
            criteria::HEFETZ_KRIVELEVICH_SZABO => by("Hefetz, Krivelevich and Szabó"),
            criteria::BEDNARSKA_BZDEGA => by("Bednarska-Bzdega"),
            criteria::RANDOM_CLIENT => "Client wins. If a set that he can still complete is weighed by what it lacks, a random choice does not raise the expected total, so some choice keeps it below 1, the weight of a whole set".into(),
            criteria::HEAVIEST_PAIR => "Waiter wins. Weigh a set that Client can still complete by what it lacks, and let w(x, y) be the weight of those with x and y. He offers the pair with the largest w(x) + w(y) + w(x, y), which keeps the total plus the largest w(x) below 1, the weight of a whole set".into(),
            _ => by("Erdős, Selfridge and Beck"),
        };
        let (opening, noun) = match self.game.board.fraction() {
            _ if *name == criteria::LU => ("", "set"),
            fraction if fraction == Fraction::WHOLE => ("", "minimal set"),
            _ => ("Count each part of a set that is large enough as a set. ", "minimal set"),
        };
        let count = |&(size, count): &(usize, u32)| {
            format!("{} of size {size}", counted(count.into(), noun))
        };
        format!(
            "{opening}Give a set of size s the weight 1/{}^s. The game has {}, with a total weight of {}. That is below {}, so {result}. He picks by these weights, as the strategy potential does.",
            decimal(*base),
            listed(sizes.iter().map(count)),
            decimal(*sum),
            decimal(*bound),
        )
    }

    fn pairing(self, side: Side, pairs: &[[u8; 2]]) -> String {
        let (hero, noun) = (self.hero(), self.noun());
        let pairs = listed(
            pairs.iter().map(|&[one, other]| format!("({}, {})", self.name(one), self.name(other))),
        );
        let how = match self.game.rulebook.game {
            Game::ClientWaiter => "offers the pairs one at a time".into(),
            _ if self.avoids() => format!(
                "answers a pick from an untouched pair with its partner. Otherwise he takes a free {noun} in no pair or, failing that, one from an untouched pair"
            ),
            _ => "answers a pick from a pair with its partner".into(),
        };
        let player = self.title(side);
        format!(
            "Form the pairs {pairs}. {player} cannot own {} without a whole pair. {hero} {how}. So {player} gets no whole pair, and {}.",
            self.set(),
            self.success()
        )
    }

    /// The number of components of some edges, and those of the later ones that each joined two.
    fn joined(self, first: Elements, later: Elements) -> (u32, Elements) {
        let Instance::Graph(graph, _) = &*self.game.instance else {
            unreachable!("the theorem is about graphs")
        };
        let mut parts = Partition::new(graph.n());
        let joins = |e: &u8| {
            let [u, v] = graph.edges()[usize::from(*e)];
            parts.join(u, v)
        };
        let forest: Elements = first.members().chain(later.members()).filter(joins).collect();
        (graph.n() - forest.count(), forest & later)
    }

    /// The first tree, and the second unless the game is over before it is needed.
    pub fn trees(self, state: State, tree: Elements) -> (Said, Option<Said>) {
        let hero = self.hero();
        // Maker starts with what the other edges lack of a spanning tree.
        let (_, opening) = self.joined(state.owned[0] | (state.free - tree), tree);
        let made = state.owned[0] | opening;
        let (_, second) = self.joined(made, state.free - tree);
        let start = if opening.is_empty() {
            String::new()
        } else {
            format!("{hero} takes {}. ", self.list(opening))
        };
        if second.is_empty() {
            return ((format!("{start}He then owns a spanning tree, and wins."), tree), None);
        }
        let contracted = if made.is_empty() {
            String::new()
        } else {
            format!("Contract {hero}'s edges, so that the ends of each count as one vertex. ")
        };
        let first =
            format!("{start}{contracted}One spanning tree is {}.", self.list(tree - opening));
        let other = format!(
            "Another is {}. Whenever {} cuts one tree, {hero} takes an edge of the other that mends it, and contracts that. So {hero} wins, by Lehman's theorem.",
            self.list(second),
            self.foe(),
        );
        ((first, tree), Some((other, second)))
    }

    fn cut(self, state: State, cut: Elements) -> String {
        let (parts, _) = self.joined(state.owned[0], state.free - cut);
        format!(
            "Without the {} ({}), the board falls into {parts} parts, and {} needs {} of them to join those. {} takes them first, and leaves him fewer. So {}.",
            self.some(cut.count()),
            self.list(cut),
            self.foe(),
            parts - 1,
            self.hero(),
            self.success(),
        )
    }

    fn extremal(self, state: State) -> String {
        let theorem = match self.game.board.family() {
            Some(Family::NonColorable(_)) => "Turán's theorem",
            Some(Family::Minor(4)) => "Dirac's theorem",
            Some(Family::Minor(5)) => "Wagner's theorem",
            Some(Family::Minor(_)) => "Mader's theorem",
            _ => "Euler's formula",
        };
        format!(
            "{}. By {theorem}, more than {} on {} include {}. So {}.",
            self.total_in_words(state),
            self.some(extremal::most_edges(&self.game.instance).expect("the argument rests on it")),
            counted(self.game.board.n().into(), "vertex"),
            self.set(),
            self.success(),
        )
    }

    fn few(self, state: State) -> String {
        format!(
            "{} can keep to {}, and {} has at least {}. So {}.",
            self.hero(),
            self.some(self.total(state)),
            self.set(),
            extremal::fewest_edges(&self.game.instance).expect("the argument rests on it"),
            self.success(),
        )
    }

    fn strategy(self, name: &str) -> String {
        let about = strategies(self.goal.side).into_iter().find(|&(known, _)| known == name);
        // What stands in brackets refers to the paper or the manual.
        let about = about.and_then(|(_, about)| about.split(" (").next());
        let rule = match name {
            "potential" => {
                "gives each set that can still be completed a weight, which is larger the less it lacks, and picks by those weights"
            }
            _ => about.unwrap_or("plays a fixed strategy"),
        };
        let result = if self.goal.may_draw { "never loses" } else { "always wins" };
        format!(
            "{} follows one rule: he {}. A computer tried every reply, and he {result}. The manual calls this strategy {name}.",
            self.hero(),
            rule.replace('`', "")
        ) + if rule.contains("component") {
            " A component is a connected piece of Avoider's graph, and a join is a free edge between two."
        } else {
            ""
        }
    }
}
