//! Random small games, and a minimax that knows only the rules.

use avoider_core::graph::Graph;
use avoider_core::instance::Instance;
use avoider_core::rng::Rng;
use avoider_core::rules::{Game, Rules, Side, Terms, Winner};
use avoider_core::sets::SetSystem;
use avoider_core::state::State;
use std::collections::HashMap;

pub const FAMILIES: &str = "cycle two-cycles non-planar non-2-colorable non-3-colorable K3-minor K4-minor connected \
    min-degree-1 min-degree-2 perfect-matching hamiltonian hamiltonian-path triangle K4 C4 P3 P4 star-3 touches-5";

pub fn family(rng: &mut Rng) -> &'static str {
    rng.pick(&Vec::from_iter(FAMILIES.split(' ')))
}

pub fn terms(rng: &mut Rng) -> Terms {
    let misere = Game::AvoiderEnforcer;
    let game =
        rng.pick(&[misere, misere, misere, misere, Game::MakerBreaker, Game::AvoiderAvoider]);
    let monotone = rng.below(if game == Game::MakerBreaker { 10 } else { 2 }) == 0;
    Terms {
        game,
        rules: if monotone { Rules::Monotone } else { Rules::Strict },
        bias: [rng.pick(&[1, 1, 1, 2, 2, 3]), rng.pick(&[1, 1, 1, 2, 2, 3, 4, 6])],
        first: rng.pick(&[Side::Avoider, Side::Enforcer]),
    }
}

/// Sets on at most `most` elements. Half the time they are closed under a random permutation.
pub fn sets(rng: &mut Rng, most: u64) -> SetSystem {
    let n = 1 + rng.below(most).max(rng.below(most)) as u32;
    let (mut system, mut turn) = (SetSystem::new(n), Vec::from_iter(0..n));
    rng.shuffle(&mut turn);
    let (least, copies) = (1 + rng.below(4), rng.pick(&[1, 12]));
    for _ in 0..rng.below(if copies == 1 { 14 } else { 4 }) {
        let mut set: Vec<u32> =
            (0..least + rng.below(3)).map(|_| rng.below(n.into()) as u32).collect();
        for _ in 0..copies {
            system.push(&mut set.clone());
            set.iter_mut().for_each(|e| *e = turn[*e as usize]);
        }
    }
    system.fraction = rng.pick(&["1", "1", "1", "1", "3/4", "2/3", "1/2"]).parse().unwrap();
    system
}

/// A complete graph, some other graph, or sets; with at most 15 elements.
pub fn instance(rng: &mut Rng) -> Instance {
    let n = rng.pick(&[3, 4, 5, 5, 5, 6, 6]);
    let mut edges = Graph::complete(n + 1).into_edges();
    rng.shuffle(&mut edges);
    edges.truncate(7 + rng.index(5));
    match rng.below(4) {
        0 => Instance::Graph(Graph::new(n + 1, edges), family(rng).parse().unwrap()),
        1 => Instance::Sets(sets(rng, 11)),
        _ => Instance::Graph(Graph::complete(n), family(rng).parse().unwrap()),
    }
}

/// A random position with at most 11 free elements, unless the game ends first.
pub fn position(instance: &Instance, terms: Terms, rng: &mut Rng) -> State {
    let mut state = State::start(instance, terms);
    while (state.free.count_ones() > 11 || rng.below(3) == 0)
        && state.result(instance, terms).is_none()
    {
        let moves = Vec::from_iter(state.moves());
        let step = if rng.below(2) == 0 { moves[moves.len() - 1] } else { rng.pick(&moves) };
        state = state.after(step, terms);
    }
    state
}

pub struct Minimax<'a> {
    instance: &'a Instance,
    terms: Terms,
    contains: HashMap<u128, bool>,
    known: HashMap<State, Winner>,
}

impl<'a> Minimax<'a> {
    pub fn new(instance: &'a Instance, terms: Terms) -> Self {
        Minimax { instance, terms, contains: HashMap::new(), known: HashMap::new() }
    }

    pub fn winner(&mut self, state: State) -> Winner {
        let terms = self.terms;
        let mut owns = |side: &Side| {
            *self
                .contains
                .entry(state.owned[*side as usize])
                .or_insert_with_key(|&set| self.instance.contains(set))
        };
        let owner = [Side::Avoider, Side::Enforcer]
            .into_iter()
            .take(1 + usize::from(terms.game == Game::AvoiderAvoider))
            .find(&mut owns);
        if owner.is_some() || state.free == 0 {
            return terms.game.winner(owner);
        } else if let Some(&winner) = self.known.get(&state) {
            return winner;
        }
        let (won, lost) =
            (terms.game.name_of(state.mover), terms.game.name_of(state.mover.other()));
        let mut best = lost;
        for step in state.moves() {
            let winner = if best == won { break } else { self.winner(state.after(step, terms)) };
            best = if winner == lost { best } else { winner };
        }
        self.known.insert(state, best);
        best
    }
}
