//! The server's guards and limits, over a real connection, and the opponent's replies.

use crate::common::{Folder, games};
use avoider_basics::limits::Limits;
use avoider_basics::rng::Rng;
use avoider_boards::board::Board;
use avoider_players::history::History;
use avoider_players::registry;
use avoider_players::reply::reply;
use avoider_players::seat::Seat;
use avoider_rules::Side;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

struct Server {
    child: Child,
    host: String,
    folder: Folder,
}

impl Server {
    fn start(options: &str) -> Server {
        let folder = Folder::new();
        let mut line = String::new();
        let mut child = folder.command(&format!("serve --port 0 {options}")).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { child, host: line.split('/').nth(2).unwrap().into(), folder }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
        stream
    }

    fn open(&self, route: &str, body: &Value) -> TcpStream {
        self.send(&format!("POST /api/{route}"), &format!("Host: {}", self.host), &body.to_string())
    }

    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        let (status, text) = answer(self.open(route, &body));
        (status, serde_json::from_str(&text).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.into())
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start("");
    let host = &server.host;
    assert!(host.starts_with("127.0.0.1:"));
    for (headers, status) in [
        (format!("Host: {host}"), 200),
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        ("Host: localhost:9".into(), 200),
        ("Host: example.com".into(), 403),
        ("Host: localhost.example.com".into(), 403),
        (format!("Host: {host}\r\nOrigin: http://example.com"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:9"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        for route in ["GET /", "GET /api/choices"] {
            assert_eq!(answer(server.send(route, &headers, "")).0, status, "{headers}");
        }
    }
    server.folder.refuses(&format!("serve --port {}", &host[10..]), 2, "another --port");
}

#[test]
fn no_file_is_read_and_sizes_are_limited() {
    let server = Server::start("");
    server.folder.write("g.edges", "a b\n");
    assert_eq!(answer(server.send("GET /g.edges", "Host: localhost", "")).0, 404);
    for route in ["position", "story"] {
        let (status, body) =
            server.post(route, json!({ "game": { "board": "g.edges", "family": "cycle" } }));
        assert!(status == 400 && body["error"].as_str().unwrap().contains("is not a board"));
    }
    let (status, body) = server.post("position", json!("a".repeat((1 << 20) - 1)));
    assert!(status == 413 && body["error"].as_str().unwrap().contains("too large"));
    assert_eq!(server.post("position", json!({ "steps": "all" })).0, 400);
}

#[test]
fn searches_block_nothing_and_stop_with_their_pages() {
    let server = Server::start("--time 1000");
    let endless =
        json!({ "game": { "board": "K13", "family": "non-3-colorable" }, "seconds": "1000" });
    let sim = json!({ "game": { "board": "K6", "family": "triangle" }, "picks": [0] });
    let begin = || {
        let mut stream = server.open("thresholds", &endless);
        stream.read_exact(&mut [0; 12]).unwrap();
        stream
    };
    let mut pages = Vec::from_iter((0..7).map(|_| begin()));
    assert_eq!(server.post("position", sim.clone()).1["steps"].as_array().unwrap().len(), 2);
    pages.push(begin());
    assert_eq!(server.post("position", sim.clone()).0, 503);
    pages.clear();
    assert!((0..20).any(|_| server.post("position", sim.clone()).0 == 200));

    // These send nothing until they are done, so only the closed connection can stop them.
    let server = Server::start("--time 1000");
    let game =
        json!({ "game": { "board": "K13", "family": "non-3-colorable" }, "avoider": "perfect" });
    pages.extend((0..8).map(|_| server.open("story", &game)));
    assert!((0..10_000).any(|_| server.post("position", sim.clone()).0 == 503));
    pages.clear();
    assert!((0..20).any(|_| server.post("position", sim.clone()).0 == 200));
}

#[test]
fn out_of_the_solvers_reach_the_page_is_told_who_plays() {
    let server = Server::start("--time 0.5");
    let game = |board| json!({ "board": board, "family": "non-planar", "bias": "3" });
    assert_eq!(
        server.post("position", json!({ "game": game("K5") })).1["opponent"]["name"],
        "perfect"
    );
    assert_eq!(
        server.post("position", json!({ "game": game("K20") })).1["opponent"]["name"],
        "trap"
    );
    let (_, position) = server
        .post("position", json!({ "game": game("K13"), "opponent": "perfect", "picks": [0] }));
    assert!(position["notes"][0].as_str().unwrap().contains("by trap, not perfect"), "{position}");
    let (_, rated) = server.post("position/winners", json!({ "game": game("K13") }));
    assert_eq!(
        (&rated["winner"], &rated["moves"][0]["result"]),
        (&json!("unknown"), &json!("unknown"))
    );
}

#[test]
fn a_sitting_keeps_the_same_rules_as_the_solver_and_any_strategy_can_take_it_over() {
    let mut rng = Rng::new(1);
    let watch = &Limits::default().start();
    for _ in 0..400 {
        let board = &Board::complete(rng.below(7) as u32, games::family(&mut rng).parse().unwrap());
        let rulebook = games::rulebook(&mut rng);
        let mut history = History::after(board, rulebook, [], watch).unwrap();
        loop {
            let state = history.state().unwrap();
            let side = history.mover();
            assert_eq!(
                history.ending.as_ref().map(|ending| ending.winner),
                state.result(rulebook, |_, owned| board.instance().contains(owned))
            );
            if let Some(ending) = &history.ending {
                let set: avoider_rules::state::Elements = ending
                    .completed
                    .iter()
                    .map(|&edge| history.edge_board.element(edge).unwrap() as u8)
                    .collect();
                assert!(ending.owner.is_none_or(|owner| board.instance().contains(set)
                    && set.is_within(state.owned[owner as usize])));
                break;
            }
            assert_eq!(
                (side, history.picks()[0]),
                (state.mover(), state.phase.quota.min(state.free.count()).into())
            );
            if history.picks()[0] > 0 && rng.below(3) == 0 {
                let name = rng.pick(&registry::strategies(side)).0;
                let seated = registry::seat(
                    name,
                    &Seat { board, rulebook, side, seed: 0, threads: 1, watch },
                )
                .unwrap();
                let taken = reply(&history, &seated, watch)
                    .unwrap_or_else(|error| panic!("{name}: {error}"));
                assert!(taken.len() as u64 >= history.picks()[0], "{name}");
                history.take(taken).unwrap();
            } else {
                history
                    .step(rng.pick(&Vec::from_iter(state.moves())).element().map(u64::from))
                    .unwrap();
            }
        }
    }
}

#[test]
fn replies_are_those_of_a_whole_game() {
    let watch = &Limits::default().start();
    for enforcer in ["random", "trap", "isolate-adaptive", "starve"] {
        let setup = avoider::Setup::new("K14", "K9").unwrap().bias("5").unwrap();
        let played = avoider::Play::new(&setup).avoider("planar").enforcer(enforcer).run().unwrap();
        let board = &Board::complete(14, "K9".parse().unwrap());
        let rulebook = played.rulebook;
        let mut history = History::after(board, rulebook, [], watch).unwrap();
        while history.ending.is_none() {
            let side = history.mover();
            let seated = registry::seat(
                ["planar", enforcer][side as usize],
                &Seat { board, rulebook, side, seed: 0, threads: 1, watch },
            );
            history.take(reply(&history, &seated.unwrap(), watch).unwrap()).unwrap();
        }
        let own = history
            .steps
            .iter()
            .flatten()
            .filter(|&&e| history.owners[e as usize] == Some(Side::Avoider));
        assert_eq!(
            Vec::from_iter(own.map(|&e| history.edge_board.edge(e))),
            played.edges,
            "{enforcer}"
        );
    }
}
