//! One request, and what all requests share.

use super::recent::RecentGames;
use avoider_basics::ensure;
use avoider_basics::limits::parse_time;
use avoider_library::{Error, Limits, Result};
use serde::de::DeserializeOwned;
use std::time::Duration;

/// What outlasts a request.
pub struct Session {
    /// The longest that any search may take.
    time: Duration,
    pub(super) recent: RecentGames,
}

impl Session {
    /// One in which no search takes longer than this.
    pub fn new(time: Duration) -> Session {
        Session { time, recent: RecentGames::default() }
    }
}

/// A request that is being answered.
pub struct Call<'a> {
    /// What the page sent.
    pub body: &'a [u8],
    /// They stop the work when the page no longer waits for it.
    pub limits: Limits,
    /// What it shares with other requests.
    pub session: &'a Session,
}

impl Call<'_> {
    /// The limits with a time of their own, if that is shorter.
    pub(super) fn within(&self, time: Duration) -> Limits {
        self.limits.clone().time(time.min(self.session.time))
    }

    /// The limits with the time in the field `seconds`, which may not be longer than the session's.
    pub(super) fn asked(&self, seconds: &str) -> Result<Limits> {
        let time = parse_time(seconds).map_err(|error| error.at("seconds"))?;
        let most = self.session.time;
        ensure!(
            time <= most,
            Limit,
            "seconds: a search takes at most {} s here",
            most.as_secs_f64()
        );
        Ok(self.within(time))
    }
}

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|cause| Error::Input(format!("the request cannot be read: {cause}")))
}
