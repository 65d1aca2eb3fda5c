//! Runs each request's work on a thread of its own, within limits, and stops it when the page goes.

use super::messages::Refusal;
use crate::routes::{Call, Handler, Session};
use avoider_library::Limits;
use axum::Json;
use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

/// So many jobs run at once, and share the memory equally.
const MOST_JOBS: usize = 8;
/// Time enough for an abandoned job to stop and leave its place.
const PATIENCE: Duration = Duration::from_secs(3);

/// Stops a job by being dropped, as it is with a connection that closes.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub struct Jobs {
    limits: Limits,
    places: Arc<Semaphore>,
    session: Session,
}

impl Jobs {
    pub fn new(limits: Limits, time: Duration) -> Jobs {
        let places = Arc::new(Semaphore::new(MOST_JOBS));
        Jobs { limits: limits.time(time), places, session: Session::new(time) }
    }

    async fn start<T: Send + 'static>(
        self: Arc<Self>,
        body: Bytes,
        job: impl FnOnce(&Call) -> T + Send + 'static,
    ) -> Result<(JoinHandle<T>, StopOnDrop), Refusal> {
        let Ok(Ok(place)) =
            tokio::time::timeout(PATIENCE, Arc::clone(&self.places).acquire_owned()).await
        else {
            return Err(Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("{MOST_JOBS} searches are running already; stop one, or close its page"),
            ));
        };
        let stop = StopOnDrop(Arc::default());
        let limits =
            self.limits.part(self.limits.start().memory() / MOST_JOBS as u64, Arc::clone(&stop.0));
        let running = tokio::task::spawn_blocking(move || {
            let _place = place;
            job(&Call { body: &body, limits, session: &self.session })
        });
        Ok((running, stop))
    }

    pub async fn answer(
        self: Arc<Self>,
        handler: Handler,
        body: Bytes,
    ) -> Result<Response, Refusal> {
        let run = match handler {
            Handler::Fixed(reply) => return Ok(Json(reply()).into_response()),
            Handler::Once(reply) => {
                let (running, _stop) = self.start(body, reply).await?;
                let fault = "avoider has a fault here; its terminal has the details";
                let fault = |_| Refusal(StatusCode::INTERNAL_SERVER_ERROR, fault.into());
                return Ok(Json(running.await.map_err(fault)??).into_response());
            }
            Handler::Stream { check, run } => check(&body).map(|()| run)?,
        };
        let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel::<Value>();
        let stream = move |call: &Call| {
            let send = |event| _ = sender.send(event);
            run(call, &send).unwrap_or_else(|error| send(json!({ "error": error.to_string() })));
        };
        let (_, stop) = self.start(body, stream).await?;
        let lines = futures_util::stream::poll_fn(move |context| {
            // The search goes on for as long as this stream has a reader.
            let _ = &stop;
            receiver
                .poll_recv(context)
                .map(|event| Some(Ok::<_, Infallible>(format!("{}\n", event?))))
        });
        Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines))
            .into_response())
    }
}
