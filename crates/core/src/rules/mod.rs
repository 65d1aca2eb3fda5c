//! The rules of every kind of game: who moves, what he may take, when it ends, and who has won.
//!
//! The referee, the search, `refute`, the page and the figures all ask a [`Rulebook`]. Code that
//! has to tell the kinds apart matches on [`Kind`] with no `_` arm, so a new kind does not compile
//! until each such place handles or refuses it. Only the checker states the rules again.

mod kind;
mod players;
mod rulebook;
mod script;
mod terms;
mod turns;

pub use kind::{Aim, Contest, Game, Kind, Offers, Protocol};
pub use players::{Side, Winner};
pub use rulebook::Rulebook;
pub use script::Script;
pub use terms::Terms;
pub use turns::{Move, Phase, Rounds, Rules, TurnOrder};
