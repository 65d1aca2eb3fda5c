//! `refute`: its exact searches against each other, and its hunt.

use crate::common::Folder;
use avoider::{Game, Play, Refute, Rules, Setup, Side, Solve, Strategy, Turn, Winner};
use avoider_arena::referee::advise;
use avoider_basics::limits::Limits;
use avoider_basics::rng::Rng;
use avoider_boards::board::Board;
use avoider_boards::edge_board::EdgeBoard;
use avoider_players::registry;
use avoider_players::seat::Seat;
use avoider_refute::deferring::Deferring;
use avoider_refute::positions::{Fixed, Refuter};
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook};
use avoider_solver::Prepared;

#[test]
fn the_papers_strategy_is_refuted_only_where_it_loses() {
    let folder = Folder::new();
    for (game, refuted) in [
        ("K6 cycle --bias 6", true),
        ("K6 cycle --bias 4", false),
        ("K6 cycle --bias 3 --rules monotone", true),
        ("K3,3 cycle --bias 2", false),
    ] {
        assert_eq!(
            folder.json(&format!("refute {game} --avoider forest --record r"))["refuted"],
            refuted,
            "{game}"
        );
        assert!(!refuted || folder.json("verify r")["winner"] == "enforcer");
    }
    assert_eq!(folder.json("refute K5 cycle --enforcer starve")["refuted"], false);
    assert_eq!(
        folder.run("refute K9 two-cycles --bias 6 --avoider hurried --memory 1M --games 0").status,
        3
    );
}

/// Whether the strategy wins every game, with no table and no bound.
fn always_wins(fixed: &Fixed, state: State) -> bool {
    let Fixed { edge_board, prepared, rulebook, side, factory, watch } = fixed;
    if let Some(winner) = prepared.result(state, *rulebook, watch).unwrap() {
        return winner == rulebook.game.name_of(*side);
    } else if state.mover() != *side {
        return state.moves().all(|step| always_wins(fixed, state.after(step, *rulebook)));
    }
    let taken = advise(*edge_board, *rulebook, state, &mut *factory(), watch);
    let mut after = state;
    taken.unwrap().into_iter().for_each(|e| after = after.after(Move::Take(e as u8), *rulebook));
    if after.mover() == *side && !after.free.is_empty() && after.phase.may_end() {
        after = after.after(Move::EndTurn, *rulebook);
    }
    always_wins(fixed, after)
}

#[test]
fn both_exact_searches_agree_with_a_plain_one_and_their_lines_are_lost() {
    let mut rng = Rng::new(5);
    let watch = &Limits::default().start();
    let mut results = [0, 0];
    for _ in 0..300 {
        let n = 4 + rng.below(3) as u32;
        let family =
            rng.pick(&["cycle", "two-cycles", "triangle", "connected", "P4", "min-degree-1"]);
        let game = rng.pick(&[Game::AvoiderEnforcer, Game::AvoiderEnforcer, Game::MakerBreaker]);
        let is_monotone = game == Game::AvoiderEnforcer && rng.below(2) == 0;
        let rulebook = Rulebook {
            rules: if is_monotone { Rules::Monotone } else { Rules::Strict },
            first: rng.pick(&Side::BOTH),
            rounds: (rng.below(4) == 0).then(|| 2 + rng.below(4)),
            ..Rulebook::new(game, [1, 1 + rng.below(5)])
        };
        let board = &Board::complete(n, family.parse().unwrap());
        let side = Side::Avoider;
        let avoider = rng.pick(&["forest", "cubes"]);
        let seated =
            registry::seat(avoider, &Seat { board, rulebook, side, seed: 0, threads: 1, watch })
                .unwrap();
        let prepared = Prepared::new(&board.instance(), game, watch);
        let edge_board = EdgeBoard::new(board);
        let fixed = Fixed { edge_board, prepared, rulebook, side, factory: &seated.factory, watch };
        let found =
            [Refuter::new(&fixed).worst().unwrap(), Deferring::new(&fixed).worst().unwrap()];
        let winner = found[0].0;
        assert_eq!(winner, found[1].0, "K{n} {family} {rulebook:?}");
        if n == 4 || n == 5 && !is_monotone {
            let wins = always_wins(&fixed, State::start(board.size() as usize, rulebook));
            assert_eq!(wins, winner == game.name_of(side), "K{n} {family} {rulebook:?}");
        }
        results[usize::from(found[0].1.is_some())] += 1;
        let setup = Setup::new(&format!("K{n}"), family).unwrap().game(game).rules(rulebook.rules);
        let setup = setup.first(rulebook.first).bias(&rulebook.bias[1].to_string()).unwrap();
        let setup = rulebook.rounds.into_iter().fold(setup, Setup::rounds);
        for mut replay in found.into_iter().filter_map(|(_, replay)| replay) {
            let play = Play::new(&setup).avoider(avoider).strategy(Side::Enforcer, &mut replay);
            assert_eq!(play.run().unwrap().winner, winner, "K{n} {family} {rulebook:?}");
        }
    }
    assert!(results.iter().all(|&count| count > 50), "{results:?}");
}

#[test]
fn a_large_board_is_refuted_with_a_record_and_a_line() {
    let folder = Folder::new();
    let line = "refute K300 two-cycles --bias 1.1n --avoider forest --record lost.jsonl";
    let report = folder.json(line);
    assert_eq!((&report["refuted"], &report["winner"]), (&true.into(), &"enforcer".into()));
    assert_eq!(folder.json("verify lost.jsonl")["winner"], "enforcer");
    let opponent = report["opponent"].as_str().unwrap();
    let game = folder.json(&format!("play K300 two-cycles --bias 1.1n --enforcer {opponent}"));
    assert_eq!(report["line"].as_array().unwrap().last().unwrap()["round"], game["completed_in"]);
    assert!(folder.run(line).out.contains("End of the line:"));
}

#[test]
fn what_is_not_refuted_is_never_said_to_win() {
    let folder = Folder::new();
    for game in
        ["K40 two-cycles --bias 3n --avoider forest", "K5 two-cycles --bias 2 --avoider random"]
    {
        let line = format!("refute {game} --games 20 --record none");
        let run = folder.run(&line);
        assert_eq!(run.status, 3);
        assert!(
            run.out.contains("Not refuted by: ") && !run.out.contains("Always wins"),
            "{}",
            run.out
        );
        let report: serde_json::Value =
            serde_json::from_str(&folder.run(&format!("{line} --json")).out).unwrap();
        assert!(report["refuted"].is_null() && report["winner"] == "unknown");
        assert_eq!(report["tried"]["games"], 20);
    }
    assert_eq!(folder.files(), 0);
    assert!(
        folder.run("refute K5 two-cycles --bias 2 --avoider forest").out.contains("Always wins")
    );
}

#[test]
fn the_random_search_finds_losses_that_no_built_in_opponent_does() {
    let beaten = (20..30).filter(|b| {
        let setup = Setup::new("K30", "two-cycles").unwrap().bias(&b.to_string()).unwrap();
        let refute =
            |games| Refute::new(&setup, Side::Avoider, "hurried").games(games).run().unwrap();
        refute(0).refuted.is_none() && refute(400).opponent.as_deref() == Some("mixture")
    });
    assert!(beaten.take(1).count() > 0);
}

/// Takes the lowest edges, after a look at the last move if it is curious.
struct Lowest {
    is_curious: bool,
}

impl Strategy for Lowest {
    fn name(&self) -> &str {
        "lowest"
    }

    fn play(&mut self, turn: &mut Turn) -> avoider::Result<()> {
        if self.is_curious {
            turn.last_move()?;
        }
        let [u, v] = turn.nth_free(0).unwrap();
        turn.claim(u, v)
    }
}

#[test]
fn a_strategy_that_reads_the_last_move_is_searched_line_by_line() {
    let setup = Setup::new("K5", "cycle").unwrap().bias("3").unwrap();
    let searched = [(false, true), (false, false), (true, false), (true, true)].map(
        |(is_curious, is_positional)| {
            let refute = Refute::own(&setup, Side::Avoider, || Box::new(Lowest { is_curious }));
            let report = refute.positional(is_positional).games(5).run().unwrap();
            (report.winner, report.notes.len())
        },
    );
    assert!(searched.iter().all(|found| found.0 == searched[0].0 && found.0 != Winner::Unknown));
}

/// Plays as `perfect` does, until the opponent has made just this turn. After that it takes the lowest element.
struct Grudging {
    perfect: Box<dyn Strategy>,
    insult: Vec<u64>,
    is_insulted: bool,
}

impl Strategy for Grudging {
    fn name(&self) -> &str {
        "grudging"
    }

    fn play(&mut self, turn: &mut Turn) -> avoider::Result<()> {
        if !self.is_insulted {
            self.is_insulted = turn.last_move()? == self.insult;
            return self.perfect.play(turn);
        }
        while turn.needed() > 0 {
            let [u, v] = turn.nth_free(0).unwrap();
            turn.claim(u, v)?;
        }
        Ok(())
    }
}

#[test]
fn a_strategy_with_a_memory_always_wins_only_if_it_wins_each_line() {
    let setup = Setup::new("K5", "triangle").unwrap().bias("2").unwrap();
    let board = &avoider_boards::board::Board::complete(5, "triangle".parse().unwrap());
    let (rulebook, watch) = (setup.rulebook(&mut Vec::new()).unwrap(), &Limits::default().start());
    let side = Side::BOTH
        .into_iter()
        .find(|&side| rulebook.game.name_of(side) == Solve::new(&setup).run().unwrap().winner)
        .unwrap();
    let perfect =
        registry::seat("perfect", &Seat { board, rulebook, side, seed: 0, threads: 1, watch })
            .unwrap();
    let refuted = |insult: Vec<u64>| {
        let make = || {
            Box::new(Grudging {
                perfect: (perfect.factory)(),
                insult: insult.clone(),
                is_insulted: false,
            }) as _
        };
        let report = Refute::own(&setup, side, make).run().unwrap();
        (report.refuted, report.opponent)
    };
    assert_eq!(refuted(vec![99]), (Some(false), None));
    let insults = (0..10)
        .flat_map(|first| (0..10).map(move |second| vec![first, second]))
        .chain((0..10).map(|only| vec![only]));
    assert!(insults.map(refuted).any(|found| found == (Some(true), Some("refutation".into()))));
}

/// The search by lines against the search by positions, on strategies for which both hold.
#[test]
fn lines_and_positions_agree_in_every_kind_of_game() {
    let mut rng = Rng::new(7);
    let mut always_won = 0;
    for _ in 0..400 {
        let instance =
            avoider_families::instance::Instance::Sets(crate::common::games::sets(&mut rng, 6));
        let board = &avoider_formats::source::listed("random", instance, Default::default());
        let (rulebook, side, watch) = (
            crate::common::games::any_rulebook(&mut rng),
            rng.pick(&Side::BOTH),
            &Limits::default().start(),
        );
        let seated = registry::seat(
            "potential",
            &Seat { board, rulebook, side, seed: 0, threads: 1, watch },
        )
        .unwrap();
        let prepared = avoider_solver::Prepared::new(&board.instance(), rulebook.game, watch);
        let edge_board = avoider_boards::edge_board::EdgeBoard::new(board);
        let fixed = avoider_refute::positions::Fixed {
            edge_board,
            prepared,
            rulebook,
            side,
            factory: &*seated.factory,
            watch,
        };
        let worst = avoider_refute::positions::Refuter::new(&fixed).worst().unwrap().0;
        assert_eq!(
            avoider_refute::lines::Lines::new(&fixed).worst().unwrap().0,
            worst,
            "{board:?} {rulebook} {side}"
        );
        always_won += usize::from(worst == rulebook.game.name_of(side));
    }
    assert!((100..300).contains(&always_won));
}

/// Sets each position up afresh, and plays what a new copy of a strategy does there.
struct Afresh<'a>(&'a registry::Factory<'a>, Rulebook);

impl Strategy for Afresh<'_> {
    fn name(&self) -> &str {
        "afresh"
    }

    fn play(&mut self, turn: &mut Turn) -> avoider::Result<()> {
        let mut state =
            State::start(turn.size() as usize, Rulebook { first: turn.side(), ..self.1 });
        for side in Side::BOTH {
            state.owned[side as usize] =
                turn.elements(side)?.into_iter().map(|e| e as u8).collect();
            state.free -= state.owned[side as usize];
        }
        let watch = Limits::default().start();
        let taken = advise(EdgeBoard::new(turn.board()), self.1, state, &mut *self.0(), &watch)?;
        taken.into_iter().try_for_each(|element| turn.claim_element(element))
    }
}

/// Takes the lowest edges in one turn, and the highest in the next.
struct Alternating(bool);

impl Strategy for Alternating {
    fn name(&self) -> &str {
        "alternating"
    }

    fn play(&mut self, turn: &mut Turn) -> avoider::Result<()> {
        self.0 = !self.0;
        while turn.needed() > 0 {
            let [u, v] = turn.nth_free(if self.0 { 0 } else { turn.free_edges() - 1 }).unwrap();
            turn.claim(u, v)?;
        }
        Ok(())
    }
}

#[test]
fn the_strategies_that_claim_to_depend_on_the_position_alone_do() {
    let mut rng = Rng::new(6);
    let watch = &Limits::default().start();
    let mut differing = std::collections::BTreeSet::new();
    let entries = avoider_arena::strategy::STRATEGIES.iter();
    for entry in entries.filter(|entry| entry.positional).map(Some).chain([None]) {
        let (name, side) =
            entry.map_or(("control", Side::Enforcer), |entry| (entry.name, entry.sides[0]));
        for seed in 0..40 {
            let (n, q) = (6 + rng.below(17) as u32, 2 + rng.below(20));
            let rules = rng.pick(&[Rules::Strict, Rules::Monotone]);
            let rulebook = Rulebook { rules, ..Rulebook::new(Game::AvoiderEnforcer, [1, q]) };
            let setup = Setup::new(&format!("K{n}"), "cycle").unwrap().rules(rules);
            let setup = setup.bias(&q.to_string()).unwrap();
            let board = &Board::complete(n, "cycle".parse().unwrap());
            let seat = Seat { board, rulebook, side, seed, threads: 1, watch };
            let factory: Box<registry::Factory> = match entry {
                Some(_) => registry::seat(name, &seat).unwrap().factory,
                None => Box::new(|| Box::new(Alternating(false))),
            };
            let edges = |strategy: &mut dyn Strategy| {
                let play = Play::new(&setup).avoider("random").enforcer("random").seed(seed);
                play.strategy(side, strategy).run().unwrap().edges
            };
            if edges(&mut *factory()) != edges(&mut Afresh(&factory, rulebook)) {
                differing.insert(name);
            }
        }
    }
    assert_eq!(Vec::from_iter(differing), ["control"]);
}

#[test]
fn quick_opponents_are_met_first() {
    let report = Folder::new().json("refute K20000 two-cycles --bias 0.8n --avoider forest");
    assert_eq!(report["tried"]["opponents"], serde_json::json!(["sweep"]));
}
