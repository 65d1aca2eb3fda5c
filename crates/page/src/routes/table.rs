//! Each path, with the function that answers it.

use super::call::Call;
use super::{choices, play, thresholds, verify, watch, why};
use avoider_library::Result;
use serde_json::Value;

/// The most that a request may bring.
pub const MOST_REQUEST_BYTES: usize = 1 << 20;
/// The same for a record or a proof.
pub const MOST_RECORD_BYTES: usize = 256 << 20;

/// Takes each line of a reply as soon as it is known.
pub type Sink<'a> = dyn Fn(Value) + 'a;

/// How a request is answered.
#[derive(Clone, Copy)]
pub enum Handler {
    /// Always in the same way, to a GET.
    Fixed(fn() -> Value),
    /// With one value.
    Once(fn(&Call) -> Result<Value>),
    /// With a line for each step of the work.
    Stream {
        /// Refuses a request that cannot be read, before the reply begins.
        check: fn(&[u8]) -> Result<()>,
        /// Does the work.
        run: fn(&Call, &Sink) -> Result<()>,
    },
}

/// One thing that the page can ask.
pub struct Route {
    /// Its path.
    pub path: &'static str,
    /// What answers it.
    pub handler: Handler,
    /// The longest request.
    pub most_bytes: usize,
}

const fn route(path: &'static str, handler: Handler) -> Route {
    Route { path, handler, most_bytes: MOST_REQUEST_BYTES }
}

/// Every route.
pub const ROUTES: &[Route] = &[
    route("/api/choices", Handler::Fixed(choices::choices)),
    route("/api/position", Handler::Once(play::position)),
    route("/api/position/winner", Handler::Once(play::winner)),
    route("/api/position/score", Handler::Once(play::score)),
    route("/api/position/proof", Handler::Once(play::proof)),
    route("/api/position/winners", Handler::Once(play::winners)),
    route("/api/position/length", Handler::Once(play::length)),
    route("/api/position/figure", Handler::Once(play::figure)),
    route("/api/story", Handler::Once(watch::play)),
    route("/api/story/progress", Handler::Stream { check: watch::check, run: watch::play_aloud }),
    Route {
        most_bytes: MOST_RECORD_BYTES,
        ..route("/api/story/record", Handler::Once(watch::open))
    },
    route("/api/story/figures", Handler::Once(watch::figures)),
    route("/api/thresholds", Handler::Stream { check: thresholds::check, run: thresholds::solve }),
    route("/api/thresholds/figure", Handler::Once(thresholds::figure)),
    Route { most_bytes: MOST_RECORD_BYTES, ..route("/api/verify", Handler::Once(verify::verify)) },
    route("/api/explain", Handler::Once(why::position)),
    route("/api/explain/progress", Handler::Stream { check: why::check, run: why::position_aloud }),
    Route {
        most_bytes: MOST_RECORD_BYTES,
        ..route("/api/explain/proof", Handler::Once(why::proof))
    },
];
