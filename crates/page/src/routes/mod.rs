//! What the page can ask, as plain functions from a request to a reply. No game is kept: each
//! request brings its position, and the reply has every rule and verdict that the page shows.
//! `docs/page.md` lists the routes.

mod call;
mod choices;
mod drawing;
mod fill;
mod opponent;
mod play;
mod ratings;
mod recent;
mod spec;
mod table;
mod thresholds;
mod turn;
mod upload;
mod verify;
mod watch;
mod why;

pub use call::{Call, Session};
pub use table::{Handler, MOST_RECORD_BYTES, MOST_REQUEST_BYTES, ROUTES, Route};
