//! The Watch view: a game between two strategies, or a record, and its figures round by round.

use super::spec::{self, Spec};
use super::work::{Answer, Upload, Workshop};
use crate::draw::Story;
use crate::{Error, FigureFormat, Limits, Play, Result};
use avoider_core::{bail, ensure};
use avoider_lab::figure::Layout;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

const MOST_KEPT: usize = 4;
/// On more vertices the charts say more than the graph.
const CHARTED_FIRST: u32 = 1000;

/// The games last looked at, since a large one is slow to play again for each round.
#[derive(Default)]
pub struct Shelf(Mutex<VecDeque<(String, Arc<Story>)>>);

impl Shelf {
    /// Keeps a game, and says what the page can show of it.
    fn keep(&self, story: Story, basis: String) -> Value {
        // A page that outlives its server must not be shown another game under its old number.
        let id =
            format!("{:x}", std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0));
        let mut views = [
            ("graph", story.layout().is_ok()),
            ("charts", story.board.family().is_some()),
            ("witness", story.witness().is_ok()),
        ];
        views.swap(0, usize::from(story.board.n() > CHARTED_FIRST));
        let decided =
            story.decided.as_ref().map(|&(round, _)| round).filter(|&round| round < story.rounds());
        let basis = basis
            + &decided
                .map(|round| {
                    format!(" Round {round} decided it, and play went on until the board was full.")
                })
                .unwrap_or_default();
        let about = json!({
            "story": id, "heading": story.title(), "rounds": story.rounds(), "winner": story.winner,
            "verdict": story.winner.verdict(), "basis": basis,
            "views": Vec::from_iter(views.into_iter().filter(|&(_, fits)| fits).map(|(view, _)| view)),
        });
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push_front((id, Arc::new(story)));
        kept.truncate(MOST_KEPT);
        about
    }

    fn get(&self, id: &str) -> Result<Arc<Story>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let story = kept.iter().find(|(other, _)| other == id).map(|(_, story)| Arc::clone(story));
        story.ok_or_else(|| {
            Error::Input(format!(
                "only the last {MOST_KEPT} games are kept; run or open this one again"
            ))
        })
    }
}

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
        if setup.board.family().is_none() || setup.fraction != avoider_core::sets::Fraction::WHOLE {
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

pub async fn play(State(workshop): State<Arc<Workshop>>, body: Upload) -> Answer {
    let request: Match = body.json()?;
    workshop
        .answer(move |workshop, limits| {
            request.play(&limits).map(|(story, basis)| workshop.shelf.keep(story, basis))
        })
        .await
}

pub async fn open(State(workshop): State<Arc<Workshop>>, Upload(record): Upload) -> Answer {
    workshop
        .answer(move |workshop, limits| {
            let story = Story::parse(&record[..], record.len() as u64, &limits.start())?;
            Ok(workshop
                .shelf
                .keep(story, "One recorded game, so no proof. Its moves were checked.".into()))
        })
        .await
}

#[derive(Deserialize)]
struct Frame {
    story: String,
    round: usize,
    view: String,
    format: Option<FigureFormat>,
}

pub async fn figures(State(workshop): State<Arc<Workshop>>, body: Upload) -> Answer {
    let Frame { story, round, view, format } = body.json()?;
    workshop
        .answer(move |workshop, _| {
            let story = workshop.shelf.get(&story)?;
            let figures = match view.as_str() {
                "graph" => vec![story.positions(&[round])?],
                "charts" => story.charts(round)?.into(),
                "witness" => vec![story.witness()?],
                _ => bail!(Input, "a view is graph, charts or witness"),
            };
            let format = format.unwrap_or(FigureFormat::Svg);
            let rendered = figures.iter().map(|figure| figure.render(format));
            Ok(json!({ "figures": Vec::from_iter(rendered) }))
        })
        .await
}
