//! Searches that are sent to workers, or stopped and resumed, against minimax.

use crate::games::{self, Minimax};
use crate::kinds::{near_the_borders, with_twins};
use crate::support::{alone, check, header, parse, winner};
use avoider_basics::Result;
use avoider_basics::limits::Limits;
use avoider_basics::rng::Rng;
use avoider_families::instance::Instance;
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook, Rules};
use avoider_search::findings::Findings;
use avoider_solver::cluster::{Cluster, Reply, Task};
use avoider_solver::{Options, Prepared, Sharing, Solver, Techniques, Worker};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
struct Counts {
    solved: AtomicU64,
    cancelled: AtomicU64,
}

/// Ends its tasks in a random order. It loses some, and says of others that they ran out of time.
struct Unreliable {
    workers: Vec<Worker>,
    running: Vec<(usize, Task)>,
    rng: Rng,
    /// How many more tasks may run out of time.
    timeouts: u32,
    is_deadly: bool,
    counts: Arc<Counts>,
}

impl Cluster for Unreliable {
    fn submit(&mut self, number: usize, task: Task) -> Result<()> {
        self.running.push((number, task));
        Ok(())
    }

    fn cancel(&mut self, number: usize) -> Result<()> {
        self.running.retain(|task| task.0 != number);
        self.counts.cancelled.fetch_add(1, Relaxed);
        Ok(())
    }

    fn wait(&mut self) -> Result<Vec<(usize, Option<Reply>)>> {
        let (number, task) = self.running.swap_remove(self.rng.index(self.running.len()));
        let reply = if self.is_deadly || self.rng.below(20) == 0 {
            None
        } else if self.timeouts > 0 && self.rng.below(2) == 0 {
            self.timeouts -= 1;
            Some(Reply { positions: 0, findings: Vec::new() })
        } else {
            self.counts.solved.fetch_add(1, Relaxed);
            let worker = self.rng.index(self.workers.len());
            Some(self.workers[worker].run(&task, &Limits::default())?)
        };
        Ok(vec![(number, reply)])
    }
}

fn spread(
    instance: &Instance,
    rulebook: Rulebook,
    options: Options,
    is_deadly: bool,
    counts: &Arc<Counts>,
) -> Solver {
    let watch = Limits::default().start();
    let prepared = Prepared::new(&instance.clone().into(), rulebook.game, &watch);
    let cluster = Unreliable {
        workers: (0..2)
            .map(|_| Worker::new(&prepared, rulebook, options, &watch).unwrap())
            .collect(),
        running: Vec::new(),
        rng: Rng::new(counts.solved.load(Relaxed)),
        timeouts: 30,
        is_deadly,
        counts: Arc::clone(counts),
    };
    let sharing = Sharing { findings: None, cluster: Some(Box::new(cluster)) };
    prepared.solver_sharing(rulebook, options, watch, sharing).unwrap()
}

fn is_proved(solver: &mut Solver, instance: &Instance, rulebook: Rulebook) -> bool {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut file = AtomicFile::create(&path, Contents::Proof).unwrap();
    let found = solver.winner(solver.start()).unwrap();
    solver.prove(&[solver.start()], header(instance, rulebook, found), &mut file).unwrap();
    file.commit().unwrap();
    check(&parse(&std::fs::read_to_string(path).unwrap())).is_ok()
}

#[test]
fn a_search_in_tasks_agrees_with_minimax() {
    let mut rng = Rng::new(1);
    let counts = Arc::default();
    for round in 0..900 {
        let instance = games::instance(&mut rng);
        let rulebook = games::any_rulebook(&mut rng);
        let state = games::position(&instance, rulebook, &mut rng);
        let techniques = if round % 8 == 0 { Techniques::plain() } else { Techniques::default() };
        let options = Options { techniques, ..alone() };
        let mut solver = spread(&instance, rulebook, options, false, &counts);
        let mut minimax = Minimax::new(&instance, rulebook);
        let is_open = solver.result(state).unwrap().is_none();
        let next =
            state.moves().take(if is_open { 3 } else { 0 }).map(|step| state.after(step, rulebook));
        let states = Vec::from_iter(next.chain([state]));
        solver.ask_cluster(&states, |_, _| true).unwrap();
        for state in states {
            assert_eq!(
                solver.winner(state),
                Ok(minimax.winner(state)),
                "{instance:?} {rulebook} {state:?}"
            );
        }
        if instance.size() > 10 {
            continue;
        }
        let winner = solver.winner(solver.start()).unwrap();
        let within = |rounds| solver.state_within(Some(rounds), &[]);
        let length = (0..)
            .take_while(|_| rulebook.needs_set(winner))
            .find(|&rounds| minimax.winner(within(rounds)) == winner);
        assert_eq!(solver.length(&[], winner), Ok(length), "{instance:?} {rulebook}");
    }
    assert!(counts.solved.load(Relaxed) > 1000 && counts.cancelled.load(Relaxed) > 100);
}

#[test]
fn larger_searches_in_tasks_give_the_same_winner_and_one_proof() {
    let mut rng = Rng::new(2);
    let counts = Arc::default();
    for round in 0..500 {
        let (instance, rulebook) = match round % 5 {
            0 => (
                Instance::Graph(Graph::complete(6), games::family(&mut rng).parse().unwrap()),
                Rulebook { game: Game::AvoiderEnforcer, ..games::rulebook(&mut rng) },
            ),
            _ => {
                let rulebook = near_the_borders(&mut rng);
                (
                    with_twins(&mut rng, if rulebook.rules == Rules::Monotone { 11 } else { 16 }),
                    rulebook,
                )
            }
        };
        let options = Options { proves: true, ..alone() };
        let mut solver = spread(&instance, rulebook, options, false, &counts);
        solver.ask_cluster(&[solver.start()], |_, _| true).unwrap();
        assert_eq!(
            solver.winner(solver.start()),
            Ok(winner(&instance, rulebook)),
            "{instance:?} {rulebook}"
        );
        assert!(
            round % 4 > 0 || is_proved(&mut solver, &instance, rulebook),
            "{instance:?} {rulebook}"
        );
    }
    assert!(counts.solved.load(Relaxed) > 400);
}

#[test]
fn a_cluster_that_loses_every_task_gives_no_winner() {
    let instance = Instance::Graph(Graph::complete(6), "triangle".parse().unwrap());
    let options = alone();
    let mut solver = spread(
        &instance,
        Rulebook::new(Game::AvoiderEnforcer, [1, 1]),
        options,
        true,
        &Arc::default(),
    );
    assert!(
        solver
            .ask_cluster(&[solver.start()], |_, _| true)
            .unwrap_err()
            .to_string()
            .contains("keep dying")
    );
}

/// Each run is stopped after a quarter of the looks at the limits that the whole search takes.
#[test]
fn a_search_stopped_after_each_quarter_ends_within_seven_runs() {
    let on = |n, family: &str| Instance::Graph(Graph::complete(n), family.parse().unwrap());
    let sets = |name: &str| {
        let board = avoider_formats::source::open(name, Default::default())
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .board;
        Instance::clone(&board.small().unwrap())
    };
    let avoider = Rulebook::new(Game::AvoiderEnforcer, [1, 1]);
    for (instance, rulebook) in [
        (on(8, "K4"), avoider),
        (on(8, "two-cycles"), Rulebook { rules: Rules::Monotone, bias: [1, 2], ..avoider }),
        (on(7, "triangle"), Rulebook::new(Game::WaiterClient, [1, 2])),
        (sets("hex:5"), avoider),
        (sets("hex:4"), Rulebook { rules: Rules::Monotone, ..avoider }),
        (sets("row:6x7,5"), Rulebook::new(Game::MakerBreaker, [1, 1])),
        (sets("row:5x5,4"), Rulebook::new(Game::MakerMaker, [1, 1])),
    ] {
        let prepared =
            Prepared::new(&instance.clone().into(), rulebook.game, &Limits::default().start());
        let run = |findings: &Arc<Findings>, allowed: u64| {
            let looks = Arc::new(AtomicU64::new(0));
            let counted = Arc::clone(&looks);
            let watch =
                Limits::default().stop_if(move || counted.fetch_add(1, Relaxed) >= allowed).start();
            let sharing = Sharing { findings: Some(Arc::clone(findings)), cluster: None };
            let mut solver = prepared
                .solver_sharing(rulebook, Options { proves: true, ..alone() }, watch, sharing)
                .unwrap();
            (solver.winner(solver.start()).ok(), looks.load(Relaxed), solver)
        };
        let fresh = || Arc::new(Findings::within(1 << 30));
        // The first run also prepares the sets.
        run(&fresh(), u64::MAX);
        let (expected, looks, _) = run(&fresh(), u64::MAX);
        let findings = fresh();
        assert_eq!(run(&findings, looks / 4).0, None, "{rulebook}");
        assert_eq!((1..7).find_map(|_| run(&findings, looks / 4).0), expected, "{rulebook}");
        let (found, _, mut solver) = run(&findings, u64::MAX);
        assert_eq!((found, solver.positions()), (expected, 0));
        assert!(instance.size() > 21 || is_proved(&mut solver, &instance, rulebook));
    }
}
