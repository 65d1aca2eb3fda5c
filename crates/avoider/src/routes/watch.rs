//! The Watch view: a game between two strategies, or a record, and its figures round by round.

use super::call::{Call, parse};
use super::spec::{self, Spec};
use crate::draw::Story;
use crate::{Error, FigureFormat, Limits, Play, Result};
use avoider_core::{bail, ensure};
use avoider_figure::Layout;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Match {
    game: Spec,
    avoider: String,
    enforcer: String,
    seed: String,
}

impl Match {
    fn play(&self, limits: &Limits) -> Result<(Story, String)> {
        let setup = self.game.setup()?;
        if !setup.board.is_simple_graph()
            || setup.options.fraction != avoider_core::sets::Fraction::WHOLE
        {
            Layout::check(&setup.board)?;
        }
        let mut play =
            Play::new(&setup).seed(spec::seed(&self.seed)?).threads(1).limits(limits.clone());
        if !self.avoider.trim().is_empty() {
            play = play.avoider(&self.avoider);
        }
        if !self.enforcer.trim().is_empty() {
            play = play.enforcer(&self.enforcer);
        }
        // Only a record has both players' moves, and only a small board needs them.
        let folder = Layout::fits(&setup.board)
            .then(tempfile::tempdir)
            .transpose()
            .map_err(|cause| Error::Limit(cause.to_string()))?;
        let record = folder.as_ref().map(|folder| folder.path().join("record"));
        let report = record.iter().fold(play, Play::record).run()?;
        ensure!(report.finished, Limit, "{}", report.notes.join("; "));
        let basis =
            format!("One game of {} against {}, so no proof.", report.avoider, report.enforcer);
        let story = match record {
            Some(path) => {
                let mut story = Story::read(path, limits)?;
                story.board.name = report.board;
                story
            }
            None => Story::of_report(&setup, report, &limits.start()),
        };
        Ok((story, basis))
    }
}

pub fn play(call: &Call) -> Result<Value> {
    let (story, basis) = parse::<Match>(call.body)?.play(&call.limits)?;
    Ok(call.session.recent.keep(story, basis))
}

pub fn open(call: &Call) -> Result<Value> {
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
    let figures = match view.as_str() {
        "graph" => vec![story.positions(&[round])?],
        "charts" => story.charts(round)?.into(),
        "witness" => vec![story.witness()?],
        _ => bail!(Input, "a view is graph, charts or witness"),
    };
    let format = format.unwrap_or(FigureFormat::Svg);
    let rendered = figures.iter().map(|figure| figure.render(format));
    Ok(json!({ "figures": Vec::from_iter(rendered) }))
}
