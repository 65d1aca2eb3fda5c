//! Random small games, and a minimax that knows only the rules.

use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_graphs::graph::Graph;
use avoider_rules::state::{Elements, State};
use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
use rustc_hash::FxHashMap;

pub const FAMILIES: &str = "cycle two-cycles non-planar non-2-colorable non-3-colorable K3-minor K4-minor connected \
    min-degree-1 min-degree-2 perfect-matching hamiltonian hamiltonian-path triangle K4 C4 P3 P4 star-3 touches-5 \
    non-outerplanar diameter-2 2-connected 2-edge-connected 3-core matching-2 component-4 minor:Cr factor:Bw star-3+C4";

pub fn family(rng: &mut Rng) -> &'static str {
    rng.pick(&Vec::from_iter(FAMILIES.split(' ')))
}

pub fn rulebook(rng: &mut Rng) -> Rulebook {
    let misere = Game::AvoiderEnforcer;
    let game =
        rng.pick(&[misere, misere, misere, misere, Game::MakerBreaker, Game::AvoiderAvoider]);
    let monotone = rng.below(if game == Game::MakerBreaker { 10 } else { 2 }) == 0;
    Rulebook {
        game,
        rules: if monotone { Rules::Monotone } else { Rules::Strict },
        bias: [rng.pick(&[1, 1, 1, 2, 2, 3]), rng.pick(&[1, 1, 1, 2, 2, 3, 4, 6])],
        first: rng.pick(&[Side::Avoider, Side::Enforcer]),
        rounds: None,
        fixed_order: None,
    }
}

/// Any of the six kinds, half the time at (1:1), and a third of the time with a limit on the rounds.
pub fn any_rulebook(rng: &mut Rng) -> Rulebook {
    let usual = rulebook(rng);
    let game = rng.pick(&[Game::ALL, &[Game::AvoiderEnforcer; 2]].concat());
    let mut rulebook = Rulebook::new(game, rng.pick(&[[1, 1], usual.bias]));
    rulebook.rounds = (rng.below(3) == 0).then(|| rng.below(6));
    if !game.has_offers() {
        rulebook.first = usual.first;
        rulebook.rules = if rulebook.has_two_rule_sets() || rng.below(8) == 0 {
            usual.rules
        } else {
            Rules::Strict
        };
    }
    rulebook
}

/// Sets on at most `most` elements. Half the time they are closed under a random permutation.
pub fn sets(rng: &mut Rng, most: u64) -> SetSystem {
    let n = 1 + rng.below(most).max(rng.below(most)) as u32;
    let mut system = SetSystem::new(n);
    let mut turn = Vec::from_iter(0..n);
    rng.shuffle(&mut turn);
    let least = 1 + rng.below(4);
    let copies = rng.pick(&[1, 12]);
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

/// A complete graph, some other graph, a multigraph, or sets; with at most 15 elements.
pub fn instance(rng: &mut Rng) -> Instance {
    let n = rng.pick(&[3, 4, 5, 5, 5, 6, 6]);
    let mut edges = Graph::complete(n + 1).into_edges();
    rng.shuffle(&mut edges);
    edges.truncate(7 + rng.index(5));
    match rng.below(8) {
        0 => Instance::Graph(Graph::new(n + 1, edges), family(rng).parse().unwrap()),
        1 => {
            let mut edges =
                Vec::from_iter((0..9).map(|_| rng.pick(Graph::complete(n.min(5)).edges())));
            edges.sort_by_key(|&[u, v]| (v, u));
            Instance::Graph(
                Graph::with_parallel_edges(n.min(5), edges),
                family(rng).parse().unwrap(),
            )
        }
        2..5 => Instance::Sets(sets(rng, 11)),
        _ => Instance::Graph(Graph::complete(n), family(rng).parse().unwrap()),
    }
}

/// A random position with at most 11 free elements, or 8 in a game of offers, unless the game ends first.
pub fn position(instance: &Instance, rulebook: Rulebook, rng: &mut Rng) -> State {
    let mut state = State::start(instance.size(), rulebook);
    while (state.free.count() > if rulebook.game.has_offers() { 8 } else { 11 }
        || rng.below(3) == 0)
        && state.result(rulebook, |_, owned| instance.contains(owned)).is_none()
    {
        let moves = Vec::from_iter(state.moves());
        let step = if rng.below(2) == 0 { moves[moves.len() - 1] } else { rng.pick(&moves) };
        state = state.after(step, rulebook);
    }
    state
}

pub struct Minimax<'a> {
    instance: &'a Instance,
    rulebook: Rulebook,
    contains: FxHashMap<Elements, bool>,
    known: FxHashMap<State, Winner>,
}

impl<'a> Minimax<'a> {
    pub fn new(instance: &'a Instance, rulebook: Rulebook) -> Self {
        Minimax { instance, rulebook, contains: FxHashMap::default(), known: FxHashMap::default() }
    }

    pub fn winner(&mut self, state: State) -> Winner {
        let rulebook = self.rulebook;
        let mut owns = |side: &Side| {
            *self
                .contains
                .entry(state.owned[*side as usize])
                .or_insert_with_key(|&set| self.instance.contains(set))
        };
        let owner = [Side::Avoider, Side::Enforcer]
            .into_iter()
            .take(1 + usize::from(matches!(rulebook.game, Game::AvoiderAvoider | Game::MakerMaker)))
            .find(&mut owns);
        if owner.is_some() || state.free.is_empty() || state.rounds.is_over() {
            return rulebook.game.winner(owner);
        } else if let Some(&winner) = self.known.get(&state) {
            return winner;
        }
        let won = rulebook.game.name_of(state.mover());
        let lost = rulebook.game.name_of(state.mover().other());
        let mut best = lost;
        for step in state.moves() {
            let winner = if best == won { break } else { self.winner(state.after(step, rulebook)) };
            best = if winner == lost { best } else { winner };
        }
        self.known.insert(state, best);
        best
    }
}
