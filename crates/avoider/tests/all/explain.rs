//! Explanations: their winners against minimax, their checker against forgeries, and their words.

use crate::common::Folder;
use crate::common::games::{self, Minimax};
use avoider::{Error, Explain, Game, Limits, Reason, Setup, Side, Winner};
use avoider_basics::bits::Elements;
use avoider_basics::rng::Rng;
use avoider_boards::board::Board;
use avoider_check::argument::{Argument, Cases, Goal};
use avoider_explain::find::{Explainer, TurnGame};
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_formats::source::listed;
use avoider_rules::Rulebook;
use avoider_rules::state::State;
use serde_json::json;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A random game, some picks, and its winner after them.
struct Sample {
    board: Board,
    rulebook: Rulebook,
    picks: Vec<Option<u8>>,
    winner: Winner,
}

impl Sample {
    fn new(rng: &mut Rng) -> Sample {
        let instance = match games::instance(rng) {
            // A board's edges are in this order, which strategies and figures rely on.
            Instance::Graph(graph, family) => {
                let mut edges = graph.edges().to_vec();
                edges.sort_by_key(|&[u, v]| (v, u));
                Instance::Graph(graph.subgraph(edges), family)
            }
            sets => sets,
        };
        Sample::on(instance, games::any_rulebook(rng), rng)
    }

    fn on(instance: Instance, rulebook: Rulebook, rng: &mut Rng) -> Sample {
        let mut state = State::start(instance.size(), rulebook);
        let mut picks = Vec::new();
        let has_many_turns =
            rulebook.game.has_offers() || rulebook.rules == avoider::Rules::Monotone;
        let most = if has_many_turns { 7 } else { 10 };
        let goes_on =
            |state: State| state.result(rulebook, |_, owned| instance.contains(owned)).is_none();
        while goes_on(state)
            && (state.free.count() > most || state.is_mid_round(rulebook) || rng.below(4) == 0)
        {
            let step = rng.pick(&Vec::from_iter(state.moves()));
            picks.push(step.element());
            state = state.after(step, rulebook);
        }
        let winner = Minimax::new(&instance, rulebook).winner(state);
        let board = listed("game", instance, Default::default());
        Sample { board, rulebook, picks, winner }
    }

    fn goals(&self) -> impl Iterator<Item = (Goal, bool)> {
        let goals = Side::BOTH
            .into_iter()
            .flat_map(|side| [false, true].map(|may_draw| Goal { side, may_draw }));
        let goals =
            goals.filter(|goal| !goal.may_draw || self.rulebook.winner(None) == Winner::Draw);
        goals.map(|goal| (goal, goal.is_met_by(self.winner, self.rulebook.game)))
    }

    /// Gives the job an explainer, and a way to ask the checker.
    fn with<T>(
        &self,
        job: impl FnOnce(&mut Explainer, &dyn Fn(&mut Explainer, Goal, &Argument) -> bool) -> T,
    ) -> T {
        let watch = Limits::default().memory(8 << 20).start();
        let mut header = self.board.header("avoider-proof", self.rulebook);
        header.insert("from", &self.picks);
        let game = TurnGame::new(&self.board, self.rulebook, &watch).unwrap();
        let passes = |explainer: &mut Explainer, goal, argument: &Argument| {
            match avoider_check::check_argument(&header, goal, argument, explainer, &watch) {
                Ok(()) => true,
                Err(Error::Check(_)) => false,
                Err(other) => panic!("{other} in {}", json!(header)),
            }
        };
        job(&mut Explainer::new(&game, &header, &self.picks, 1).unwrap(), &passes)
    }

    fn name(&self) -> String {
        format!("{} after {:?}", json!(self.board.header("", self.rulebook)), self.picks)
    }
}

/// The name of an argument's rule.
fn rule(argument: &Argument) -> String {
    format!("{argument:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

#[test]
fn every_argument_that_is_found_is_true_and_passes() {
    let mut rng = Rng::new(1);
    let mut found = BTreeMap::<String, u32>::new();
    for _ in 0..1500 {
        let sample = Sample::new(&mut rng);
        sample.with(|explainer, passes| {
            for (goal, is_met) in sample.goals() {
                let reasons = [Reason::Count, Reason::Criterion, Reason::Pairing, Reason::Theorem];
                let mut arguments = Vec::from_iter(
                    reasons
                        .map(|reason| explainer.simple(goal, reason).unwrap())
                        .into_iter()
                        .flatten(),
                );
                assert!(
                    is_met || arguments.is_empty(),
                    "{arguments:?} for {goal:?} in {}",
                    sample.name()
                );
                if is_met {
                    arguments.extend(explainer.whole_tree(goal).unwrap().map(|tree| tree.argument));
                    arguments.push(explainer.cut_tree(goal, Some(1)).unwrap().argument);
                }
                for argument in arguments {
                    assert!(
                        passes(explainer, goal, &argument),
                        "{argument:?} for {goal:?} in {}",
                        sample.name()
                    );
                    *found.entry(rule(&argument)).or_default() += 1;
                }
            }
        });
    }
    for rule in
        ["Over", "TooFew", "TooMany", "Reserve", "Threat", "Criterion", "Pairing", "Turn", "Cases"]
    {
        assert!(found.get(rule).is_some_and(|&count| count >= 10), "{found:?}");
    }
}

fn some(rng: &mut Rng, among: Elements) -> Elements {
    let odds = 2 + rng.below(4);
    among.members().filter(|_| rng.below(odds) > 0).collect()
}

/// A reason of each kind, made up with no regard to the game.
fn guesses(rng: &mut Rng, free: Elements) -> Vec<Argument> {
    let mut order = Vec::from_iter(free.members());
    rng.shuffle(&mut order);
    let pairs = Vec::from_iter(order.as_chunks::<2>().0.iter().copied());
    let criteria = "lu hefetz-krivelevich-szabo bednarska-bzdega erdos-selfridge-beck erdos-selfridge-draw random-client heaviest-pair";
    let sided = Side::BOTH
        .into_iter()
        .flat_map(|side| [Argument::TooFew(side), Argument::Pairing(side, pairs.clone())]);
    let others = [
        Argument::Over,
        Argument::TooMany,
        Argument::Threat,
        Argument::Extremal,
        Argument::Few,
        Argument::Unshown,
        Argument::Cases(Cases::default()),
        Argument::Reserve(some(rng, free)),
        Argument::Trees(some(rng, free)),
        Argument::Cut(some(rng, free)),
        Argument::Same { turns: Vec::new(), renaming: Vec::new() },
    ];
    sided.chain(others).chain(criteria.split(' ').map(Argument::Criterion)).collect()
}

#[test]
fn the_checker_accepts_no_reason_for_a_goal_that_is_not_reached() {
    let mut rng = Rng::new(2);
    let mut accepted = 0;
    for _ in 0..1500 {
        let sample = Sample::new(&mut rng);
        sample.with(|explainer, passes| {
            for (goal, is_met) in sample.goals() {
                for guess in guesses(&mut rng, explainer.start.free) {
                    let is_accepted = passes(explainer, goal, &guess);
                    assert!(is_met || !is_accepted, "{guess:?} for {goal:?} in {}", sample.name());
                    accepted += u32::from(is_accepted);
                }
            }
        });
    }
    assert!(accepted > 1500, "{accepted}");
}

/// At the fraction 3/4 a set of eight weighs 0.35, so two of them are light and three are not.
#[test]
fn lus_criterion_is_accepted_up_to_its_border() {
    for (count, is_light) in [(2, true), (3, false)] {
        let mut sets = SetSystem::from_sets(10, (0..count).map(|at| Vec::from_iter(at..at + 8)));
        sets.fraction = "3/4".parse().unwrap();
        let rulebook = Rulebook::new(Game::AvoiderEnforcer, [1, 1]);
        let board = listed("game", Instance::Sets(sets), Default::default());
        let sample = Sample { board, rulebook, picks: Vec::new(), winner: Winner::Avoider };
        let goal = Goal { side: Side::Avoider, may_draw: false };
        let lu = Argument::Criterion("lu");
        assert_eq!(sample.with(|explainer, passes| passes(explainer, goal, &lu)), is_light);
    }
}

#[test]
fn a_tree_is_rejected_in_a_near_game_that_has_another_winner() {
    let mut rng = Rng::new(3);
    let mut rejected = 0;
    for _ in 0..3000 {
        let sets = games::sets(&mut rng, 9);
        let mut others = sets.clone();
        others.push(&mut Vec::from_iter(
            (0..2 + rng.below(3)).map(|_| rng.below(sets.elements().into()) as u32),
        ));
        let rulebook = games::any_rulebook(&mut rng);
        let samples =
            [sets, others].map(|sets| Sample::on(Instance::Sets(sets), rulebook, &mut Rng::new(0)));
        for (one, other) in [(&samples[0], &samples[1]), (&samples[1], &samples[0])] {
            let differing =
                one.goals().zip(other.goals()).filter(|(here, there)| here.1 && !there.1);
            for ((goal, _), _) in differing {
                let Some(tree) = one.with(|explainer, _| explainer.whole_tree(goal).unwrap())
                else {
                    continue;
                };
                assert!(
                    !other.with(|explainer, passes| passes(explainer, goal, &tree.argument)),
                    "{}",
                    other.name()
                );
                rejected += u32::from(Reason::of(&tree.argument) == Reason::Cases);
            }
        }
    }
    assert!(rejected > 50, "{rejected}");
}

/// The same tree with one case left out, in every way.
fn with_gaps(argument: &Argument) -> Vec<Argument> {
    match argument {
        Argument::Turn(turn, then) => {
            Vec::from_iter(with_gaps(then).into_iter().map(|gap| Argument::Turn(*turn, gap.into())))
        }
        Argument::Cases(cases) => {
            let mut all = Vec::new();
            for (at, case) in cases.cases.iter().enumerate() {
                for then in with_gaps(&case.then).into_iter().map(Some).chain([None]) {
                    let mut changed = cases.clone();
                    match then {
                        Some(then) => changed.cases[at].then = Rc::new(then),
                        None => drop(changed.cases.remove(at)),
                    }
                    all.push(Argument::Cases(changed));
                }
            }
            all
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_missing_case_is_found_and_so_is_a_strategy_that_loses() {
    let board = Board::complete(5, "triangle".parse().unwrap());
    let sample = Sample {
        board,
        rulebook: Rulebook::new(Game::MakerMaker, [1, 1]),
        picks: Vec::new(),
        winner: Winner::First,
    };
    let goal = Goal { side: Side::P, may_draw: false };
    sample.with(|explainer, passes| {
        let tree = explainer.whole_tree(goal).unwrap().unwrap().argument;
        assert!(passes(explainer, goal, &tree));
        assert!(with_gaps(&tree).len() >= 4);
        assert!(with_gaps(&tree).iter().all(|gap| !passes(explainer, goal, gap)));
    });
    for (q, wins) in [(4, true), (6, false)] {
        let board = Board::complete(6, "cycle".parse().unwrap());
        let sample = Sample {
            board,
            rulebook: Rulebook::new(Game::AvoiderEnforcer, [1, q]),
            picks: Vec::new(),
            winner: Winner::Unknown,
        };
        sample.with(|explainer, passes| {
            assert_eq!(explainer.always_reaches(goal, "forest"), Ok(wins));
            assert_eq!(passes(explainer, goal, &Argument::Strategy("forest")), wins);
        });
    }
}

#[test]
fn any_game_gets_its_true_winner_and_some_words() {
    let mut rng = Rng::new(4);
    for _ in 0..600 {
        let Sample { board, rulebook, picks, winner } = Sample::new(&mut rng);
        let mut header = board.header("avoider-proof", rulebook);
        header.insert("from", &picks);
        header.insert("winner", winner);
        let watch = Limits::default().memory(8 << 20).start();
        let game = TurnGame::new(&board, rulebook, &watch).unwrap();
        let mut explainer = Explainer::new(&game, &header, &picks, 1).unwrap();
        let folder = Folder::new();
        folder.write(
            "proof",
            avoider_check::argument::Hints::proof(&mut explainer, std::slice::from_ref(&picks))
                .unwrap(),
        );
        let explain =
            Explain::proof(folder.path().join("proof")).limits(Limits::default().memory(8 << 20));
        let found = explain.reason(rng.pick(&[Reason::Count, Reason::Cases])).run().unwrap();
        assert_eq!((found.winner, found.reason.is_some()), (winner, true), "{}", json!(header));
        assert!(
            found
                .steps
                .iter()
                .all(|step| step.text.ends_with('.') && !step.text.contains("nothing")),
            "{}",
            avoider_explain::text::describe(&found)
        );
        assert_eq!(found.figures().len(), found.steps.len());
    }
}

#[test]
fn domination_on_a_grid_with_an_even_side_is_a_pairing() {
    for (rows, columns) in [(2, 3), (1, 8), (4, 5), (7, 6), (9, 10), (10, 10), (2, 50), (25, 4)] {
        let setup = Setup::new(&format!("grid:{rows}x{columns}"), "neighbourhood").unwrap();
        let found = Explain::new(&setup.game(Game::MakerBreaker)).run().unwrap();
        assert_eq!(
            (found.winner, found.reason),
            (Winner::Breaker, Some(Reason::Pairing)),
            "{rows}x{columns}"
        );
        assert!(found.pairs.len() * 2 <= rows * columns && found.pairs.len() * 4 >= rows * columns);
        let picture = found.figures().pop().unwrap().render(avoider::FigureFormat::Svg);
        let [bars, badges] = ["stroke-green", "fill-green"].map(|ink| picture.matches(ink).count());
        assert_eq!(bars + badges / 2, found.pairs.len());
    }
}

#[test]
fn each_kind_of_reason_is_given_where_it_is_the_simplest() {
    let folder = Folder::new();
    for (game, winner, reason, words) in [
        ("K12 cycle --bias 3", "enforcer", "count", "Avoider ends with 17 edges"),
        ("K7 triangle --bias 11", "avoider", "count", "Avoider gets only 2 edges"),
        (
            "K6 K4 --game maker-breaker",
            "breaker",
            "criterion",
            "15 minimal sets of size 6, with a total weight of 0.234375",
        ),
        ("K14 non-planar", "enforcer", "theorem", "By Euler's formula, more than 36 edges"),
        ("K12 connected --game maker-breaker", "maker", "theorem", "Lehman's theorem"),
        ("K6 cycle --bias 6", "enforcer", "strategy", "A computer tried every reply"),
        (
            "row:3x3,3 --game maker-maker --reason cases",
            "draw",
            "cases",
            "Second can force at least a draw",
        ),
    ] {
        let found = folder.json(&format!("explain {game}"));
        assert_eq!(
            (&found["winner"], &found["reason"]),
            (&json!(winner), &json!(reason)),
            "{game}"
        );
        assert!(found["steps"].to_string().contains(words), "{game}: {}", found["steps"]);
    }
}

#[test]
fn the_sentences_say_what_a_reader_has_to_do() {
    let folder = Folder::new();
    folder.write("bridge.edges", "a b\na b\nb c\nb c\nc d\n");
    for (game, words) in [
        (
            "bridge.edges connected --format multigraph --game maker-breaker",
            "Maker takes c-d. Contract",
        ),
        (
            "boxes:3,3 --game maker-breaker --bias 2:2 --reason cases",
            "those turns also cover 9 other turns",
        ),
        (
            "K4 triangle --game waiter-client --bias 2:2",
            "Waiter offers them all and still gets 2, or all",
        ),
        (
            "boxes:2,2,2 --game avoider-avoider --rules monotone --reason cases",
            "Outside them, he owns a whole set",
        ),
        ("K5 triangle --reason cases", "2 or more edges are then unsafe"),
    ] {
        let steps = folder.json(&format!("explain {game}"))["steps"].to_string();
        assert!(steps.contains(words), "{game}: {steps}");
    }
}

#[test]
fn small_games_fit_on_paper_and_a_cut_is_stated() {
    let folder = Folder::new();
    for game in [
        "K5 triangle --game maker-breaker",
        "K6 cycle --bias 6",
        "K6 triangle --bias 3 --rules monotone",
    ] {
        let text = folder.run(&format!("explain {game}")).out;
        assert!(
            text.lines().count() <= 150
                && text.contains("By symmetry")
                && !text.contains("not shown"),
            "{text}"
        );
    }
    let sim = "explain K6 triangle --game avoider-avoider";
    assert!(folder.run(sim).out.contains("The tree is cut after"));
    assert_eq!(folder.json(&format!("{sim} --depth 1"))["cut_at"], 1);
}

#[test]
fn a_proof_is_checked_before_it_is_explained() {
    let folder = Folder::new();
    folder.json("solve K5 triangle --game maker-breaker --fastest --proof k5.proof");
    let found = folder.json("explain k5.proof");
    assert_eq!((&found["winner"], &found["round_limit"]), (&json!("maker"), &json!(4)));
    folder.refuses("explain k5.proof --bias 2", 2, "states its own game");
    folder.write("forged", folder.read("k5.proof").replacen("\"maker\"", "\"breaker\"", 1));
    folder.refuses("explain forged", 1, "forged");
    folder.json("play K5 cycle --record game.jsonl");
    folder.refuses("explain game.jsonl", 2, "not a proof");
    let stopped = folder.run("explain K14 K5 --time 0.1");
    assert!(
        stopped.status == 3 && stopped.out.contains("Winner: unknown\nReason: none found"),
        "{}",
        stopped.out
    );
}

#[test]
fn the_example_in_the_manual_is_what_the_command_prints() {
    let page = include_str!("../manual/docs/explanations.md");
    let shown = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(
        Folder::new().run("explain K5 triangle --game maker-breaker --reason cases").out,
        shown
    );
}

#[test]
fn the_middle_of_an_offer_is_explained_for_its_own_winner() {
    let folder = Folder::new();
    for (moves, winner) in
        [("0-1 1-2 0-1", "waiter"), ("0-1 1-2 0-1 0-3", "client"), ("0-1 1-2", "waiter")]
    {
        let game = format!("K5 triangle --game waiter-client --from '{moves}'");
        let winners = ["solve", "explain"]
            .map(|command| folder.json(&format!("{command} {game}"))["winner"].clone());
        assert_eq!(winners, [winner; 2], "{moves}");
    }
}

#[test]
fn a_cut_tree_is_followed_by_the_first_moves_the_length_and_a_line() {
    let folder = Folder::new();
    let text = |found: &serde_json::Value| found["steps"].to_string();
    let hex = folder.json("explain hex:5 --game maker-breaker --reason cases");
    let length = &folder.json("solve hex:5 --game maker-breaker --fastest")["length"];
    assert!(
        text(&hex).contains("just e1, b2, c2, d2, e2, b3, c3, d3, a4, b4, c4, d4 and a5."),
        "{hex}"
    );
    assert!(text(&hex).contains(&format!("needs {length} rounds")), "{hex}");
    let steps = hex["steps"].as_array().unwrap();
    assert_eq!(&json!(steps.last().unwrap()["owned"][0].as_array().unwrap().len()), length);
    let hard = folder.json("explain K9 two-cycles --bias 4");
    assert_eq!([&hard["checked"], &hard["cut_at"]], [&json!(false), &json!(0)]);
    assert_eq!(folder.json("explain K6 triangle --game avoider-avoider")["checked"], true);
}
