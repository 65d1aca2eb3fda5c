//! The rules of every kind of game: who moves, what he may take, when it ends, and who has won.
//!
//! The referee, the search, `refute`, the page and the figures all ask a [`Rulebook`]. Code that
//! has to tell the kinds apart matches on [`Game`] with no `_` arm, so a new kind does not compile
//! until each such place handles or refuses it. Only the checker states the rules again.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod bias;
mod fixed_order;
pub mod formula;
mod game;
pub mod linear;
pub mod paper;
mod players;
mod rulebook;
pub mod state;
mod turns;

pub use fixed_order::FixedOrder;
pub use game::{Aim, Contest, Game, Offers, Protocol};
pub use players::{Side, Winner};
pub use rulebook::Rulebook;
pub use turns::{Move, Phase, Rounds, Rules, TurnOrder};
