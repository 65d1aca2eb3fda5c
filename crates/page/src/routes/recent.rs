//! The games that the Watch view has last looked at.

use avoider_basics::names::grouped;
use avoider_library::draw::Story;
use avoider_library::{Error, Result};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

const MOST_KEPT: usize = 4;
/// On more vertices the charts say more than the graph.
const CHARTED_FIRST: u32 = 1000;

/// The games last looked at, since a large one is slow to play again for each round.
#[derive(Default)]
pub struct RecentGames(Mutex<VecDeque<(String, Arc<Story>)>>);

impl RecentGames {
    /// Keeps a game, and says what the page can show of it.
    pub fn keep(&self, story: Story, basis: String) -> Value {
        // A page that outlives its server must not be shown another game under its old number.
        let id =
            format!("{:x}", std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0));
        let mut views = [
            ("graph", story.layout().is_ok()),
            ("charts", story.board.is_simple_graph()),
            ("witness", story.witness().is_ok()),
        ];
        views.swap(0, usize::from(story.board.n() > CHARTED_FIRST));
        let decided = story.decided.as_ref().map(|&(round, _)| round);
        let basis = match decided {
            Some(round) if round < story.rounds() => {
                format!("{basis} Round {} decided it, and play went on.", grouped(round as u64))
            }
            None if story.rulebook.needs_set(story.winner) => {
                format!("{basis} The round that decided it is unknown: the search for it stopped.")
            }
            _ => basis,
        };
        let about = json!({
            "story": id, "heading": story.title(), "rounds": story.rounds(), "winner": story.winner,
            "verdict": story.winner.verdict(), "basis": basis, "decided": decided,
            "rateable": story.board.small().is_ok(),
            "views": Vec::from_iter(views.into_iter().filter(|&(_, fits)| fits).map(|(view, _)| view)),
        });
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push_front((id, Arc::new(story)));
        kept.truncate(MOST_KEPT);
        about
    }

    pub fn get(&self, id: &str) -> Result<Arc<Story>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let story = kept.iter().find(|(other, _)| other == id).map(|(_, story)| Arc::clone(story));
        story.ok_or_else(|| {
            Error::Input(format!(
                "only the last {MOST_KEPT} games are kept; run or open this one again"
            ))
        })
    }
}
