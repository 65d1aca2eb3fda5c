//! The Watch view: a game between two strategies, or a record, and its figures round by round.

use super::call::{Call, parse};
use super::spec::{self, Spec, about, given};
use super::upload;
use avoider_basics::bail;
use avoider_basics::limits::Watch;
use avoider_basics::room::Room;
use avoider_boards::board::Board;
use avoider_families::sets::Fraction;
use avoider_figure::Layout;
use avoider_library::draw::Story;
use avoider_library::{FigureFormat, Play, Result, Setup, Side};
use avoider_players::registry;
use avoider_players::seat::Seat;
use avoider_rules::Contest;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::Cell;

/// The seconds between two lines of progress.
const PROGRESS_GAP: f64 = 0.1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Match {
    game: Spec,
    avoider: String,
    enforcer: String,
    seed: String,
    /// The time for the game, if it is to be less than the most.
    seconds: String,
}

impl Match {
    /// The game with its players. A name that is refused is put down to its field.
    fn seated<'a>(&self, setup: &'a Setup, board: &Board, watch: &Watch) -> Result<Play<'a>> {
        let seed = spec::seed(&self.seed)?;
        let rulebook = setup.rulebook(&mut Vec::new())?;
        let mut play = Play::new(setup).seed(seed).threads(1);
        for (side, name) in Side::BOTH.into_iter().zip([&self.avoider, &self.enforcer]) {
            let Some(name) = given(name) else { continue };
            // Seating the others is work that the game would repeat.
            if !registry::is_informed(name) {
                let seat = Seat { board, rulebook, side, seed, threads: 1, watch };
                registry::seat(name, &seat).map_err(about(side.as_str()))?;
            }
            play = play.named(side, name);
        }
        Ok(play)
    }

    fn play(&self, call: &Call, send: &dyn Fn(Value)) -> Result<Value> {
        let limits = given(&self.seconds).map_or(Ok(call.limits.clone()), |s| call.asked(s))?;
        let watch = limits.start();
        let setup = self.game.setup(Room::within(&limits))?;
        if !setup.board.is_simple_graph()
            || setup.options.fraction != Fraction::WHOLE
            || setup.options.sets > 1
        {
            Layout::check(&setup.board).map_err(about(self.game.board_field()))?;
        }
        let board = setup.played(&watch).map_err(about(self.game.counting_field()))?;
        let rulebook = setup.rulebook(&mut Vec::new())?;
        let most_rounds = rulebook.share_of_p(board.size()).div_ceil(rulebook.bias[0]);
        let due = Cell::new(0.0);
        let progress = |round: u64| {
            if watch.seconds() >= due.get() {
                due.set(watch.seconds() + PROGRESS_GAP);
                send(json!({ "round": round, "most_rounds": most_rounds.max(round) }));
            }
        };
        let play = self.seated(&setup, &board, &watch)?.limits(limits).without_round();
        let needs_both = Layout::fits(&board) || rulebook.game.contest() == Contest::Race;
        let play = if needs_both { play.with_whole_line() } else { play };
        let mut report = play.on_round(&progress).run()?;
        if let Some(cause) = &report.stopped {
            bail!(Limit, "{cause} before the game ended, so it has no winner and no picture");
        }
        let basis =
            format!("One game of {} against {}, so no proof.", report.avoider, report.enforcer);
        let notes = [spec::remarks(&setup), std::mem::take(&mut report.notes)].concat();
        let story = Story::of_report(board, report, &call.limits.start());
        let mut about = call.session.recent.keep(story, basis);
        about["notes"] = notes.into();
        Ok(about)
    }
}

pub fn play(call: &Call) -> Result<Value> {
    parse::<Match>(call.body)?.play(call, &drop)
}

pub fn check(body: &[u8]) -> Result<()> {
    parse::<Match>(body).map(drop)
}

/// Sends the round that the game has come to, and at last what [`play`] gives.
pub fn play_aloud(call: &Call, send: &dyn Fn(Value)) -> Result<()> {
    parse::<Match>(call.body)?.play(call, send).map(send)
}

pub fn open(call: &Call) -> Result<Value> {
    upload::check(call.body, "record")?;
    let story = Story::parse(call.body, call.body.len() as u64, &call.limits.start())?;
    Ok(call
        .session
        .recent
        .keep(story, "One recorded game, so no proof. Its moves were checked.".into()))
}

#[derive(Deserialize)]
struct Frame {
    story: String,
    round: usize,
    view: String,
    format: Option<FigureFormat>,
}

pub fn figures(call: &Call) -> Result<Value> {
    let Frame { story, round, view, format } = parse(call.body)?;
    let story = call.session.recent.get(&story)?;
    let (figures, readings) = match view.as_str() {
        "graph" => (vec![story.positions(&[round])?], None),
        "charts" => {
            let (charts, readings) = story.charts_and_readings(round)?;
            let audit = story.audit.as_ref().map(|_| story.audit_chart(round)).transpose()?;
            (charts.into_iter().chain(audit).collect(), Some(readings))
        }
        "witness" => (vec![story.witness()?], None),
        _ => bail!(Input, "a view is graph, charts or witness"),
    };
    let format = format.unwrap_or(FigureFormat::Svg);
    let rendered = figures.iter().map(|figure| figure.render(format));
    Ok(json!({ "figures": Vec::from_iter(rendered), "readings": readings }))
}
