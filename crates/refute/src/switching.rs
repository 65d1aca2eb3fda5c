//! An opponent who changes from one strategy to another as the rounds go by.

use avoider_arena::player::Strategy;
use avoider_arena::turn::Turn;
use avoider_basics::Result;
use avoider_players::registry::Seated;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// Who plays from which of the opponent's turns on.
#[derive(Clone)]
pub struct Switching(BTreeMap<u64, Rc<Seated>>);

impl Switching {
    /// One strategy throughout.
    pub fn of(seated: Rc<Seated>) -> Switching {
        Switching(BTreeMap::from([(0, seated)]))
    }

    /// The same, with some turns given to another strategy.
    pub fn with(&self, turns: Range<u64>, seated: Rc<Seated>) -> Switching {
        let mut stints = self.0.clone();
        let resumed = stints.range(..=turns.end).next_back().map(|(_, seated)| Rc::clone(seated));
        stints.retain(|start, _| !turns.contains(start));
        stints.extend(resumed.map(|seated| (turns.end, seated)));
        stints.insert(turns.start, seated);
        Switching(stints)
    }

    /// Its player for one game.
    pub fn player(&self) -> impl Strategy + use<> {
        Player { schedule: self.clone(), turns: 0, playing: None }
    }
}

struct Player {
    schedule: Switching,
    turns: u64,
    playing: Option<Box<dyn Strategy>>,
}

impl Strategy for Player {
    fn name(&self) -> &str {
        "mixture"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        if turn.board().is_simple_graph() {
            // The search is guided by how many there have been.
            turn.inside_edges();
        }
        if let Some(seated) = self.schedule.0.get(&self.turns) {
            self.playing = Some((seated.factory)());
        }
        self.turns += 1;
        self.playing.as_mut().expect("a schedule starts at turn 0").play(turn)
    }
}
