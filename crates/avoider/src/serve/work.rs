//! Runs each request's work on a thread of its own, within limits, and stops it when the page goes.

use super::watch::Shelf;
use crate::{Error, Limits, Result};
use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

/// So many jobs run at once, and share the memory equally.
const MOST_JOBS: usize = 8;
/// Time enough for an abandoned job to stop and leave its place.
const PATIENCE: Duration = Duration::from_secs(3);

/// An error in words for the page.
pub struct Refusal(pub StatusCode, pub String);

pub type Answer = std::result::Result<Json<Value>, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let status = if let Error::Input(_) = error {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::UNPROCESSABLE_ENTITY
        };
        Refusal(status, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

/// A request's body, within its route's limit.
pub struct Upload(pub Bytes);

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Upload, Refusal> {
        Bytes::from_request(request, state).await.map(Upload).map_err(|refusal| match refusal.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                let [record, other] = [super::MOST_RECORD_BYTES, super::MOST_REQUEST_BYTES].map(|bytes| bytes >> 20);
                Refusal(status, format!("this is too large: the page takes a record of {record} MiB, and other input of {other} MiB"))
            }
            status => Refusal(status, refusal.body_text()),
        })
    }
}

impl Upload {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.0)
            .map_err(|cause| Error::Input(format!("the request cannot be read: {cause}")))
    }
}

/// Stops a job by being dropped, as it is with a connection that closes.
pub struct Leash(Arc<AtomicBool>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub struct Workshop {
    limits: Limits,
    /// The longest that any search may take.
    time: Duration,
    places: Arc<Semaphore>,
    pub shelf: Shelf,
}

impl Workshop {
    pub fn new(limits: Limits, time: Duration) -> Workshop {
        Workshop {
            limits: limits.time(time),
            time,
            places: Arc::new(Semaphore::new(MOST_JOBS)),
            shelf: Shelf::default(),
        }
    }

    /// The limits with a time of their own, if that is shorter.
    pub fn within(&self, limits: &Limits, time: Duration) -> Limits {
        limits.clone().time(time.min(self.time))
    }

    pub async fn start<T: Send + 'static>(
        self: Arc<Self>,
        job: impl FnOnce(&Workshop, Limits) -> T + Send + 'static,
    ) -> Result<(JoinHandle<T>, Leash), Refusal> {
        let Ok(Ok(place)) =
            tokio::time::timeout(PATIENCE, Arc::clone(&self.places).acquire_owned()).await
        else {
            return Err(Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("{MOST_JOBS} searches are running already; stop one, or close its page"),
            ));
        };
        let leash = Leash(Arc::default());
        let limits =
            self.limits.part(self.limits.start().memory() / MOST_JOBS as u64, Arc::clone(&leash.0));
        let running = tokio::task::spawn_blocking(move || {
            let _place = place;
            job(&self, limits)
        });
        Ok((running, leash))
    }

    pub async fn answer(
        self: Arc<Self>,
        job: impl FnOnce(&Workshop, Limits) -> Result<Value> + Send + 'static,
    ) -> Answer {
        let (running, _leash) = self.start(job).await?;
        let fault = |_| {
            Refusal(
                StatusCode::INTERNAL_SERVER_ERROR,
                "avoider has a fault here; its terminal has the details".into(),
            )
        };
        Ok(Json(running.await.map_err(fault)??))
    }
}
