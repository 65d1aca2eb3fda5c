//! What the search asks about the losing sets, answered on sets of bits.

mod adjacency;
mod asked;
mod atlas;
mod choice;
mod clock;
mod colourings;
mod components;
mod counted;
mod edges;
mod influence;
mod interface;
mod listed;
mod outlook;

pub use atlas::{Atlas, Facts};
pub use choice::{MOST_SCANNED, choose, is_sharper_than_a_list};
pub use clock::Clock;
pub use edges::Edges;
pub use influence::Influence;
pub use interface::Oracle;
pub use outlook::{MOST_EDGES, Promises};
