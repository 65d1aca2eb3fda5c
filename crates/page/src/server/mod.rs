//! Serves the page and its routes over HTTP, on this machine alone.

mod guard;
mod jobs;
mod messages;

use crate::routes::{Handler, ROUTES};
use avoider_library::{Error, Limits, Result};
use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::routing::{get, post};
use jobs::Jobs;
use messages::{Refusal, Upload};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

const USUAL_PORT: u16 = 8642;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Assets;

fn router(jobs: Arc<Jobs>) -> Router {
    let mut router = Router::new();
    for name in Assets::iter() {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let contents = Assets::get(&name).expect("the name was listed").data;
        let send = move || async move { ([(header::CONTENT_TYPE, kind)], contents) };
        router = router.route(&format!("/{}", name.trim_end_matches("index.html")), get(send));
    }
    for route in ROUTES {
        let answer = |State(jobs): State<Arc<Jobs>>, Upload(body)| jobs.answer(route.handler, body);
        let method = match route.handler {
            Handler::Fixed(_) => get(answer),
            Handler::Once(_) | Handler::Stream { .. } => post(answer),
        };
        router = router.route(route.path, method.layer(DefaultBodyLimit::max(route.most_bytes)));
    }
    router
        .fallback(|| async { Refusal(StatusCode::NOT_FOUND, "there is no such page".into()) })
        .layer(axum::middleware::from_fn(guard::guard))
        .with_state(jobs)
}

/// Serves the page on the loopback address until the limits say stop. With no port, it takes the
/// usual one or else any.
pub fn run(
    port: Option<u16>,
    limits: Limits,
    time: Duration,
    ready: impl FnOnce(SocketAddr) -> Result<()>,
) -> Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let failed = |cause| Error::Input(format!("cannot listen: {cause}; choose another --port"));
    let listener =
        port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(failed)?;
    listener.set_nonblocking(true).map_err(failed)?;
    // Searches run on this runtime's blocking threads, and need the solver's stack.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(avoider_basics::limits::STACK_BYTES)
        .build()
        .map_err(failed)?;
    ready(listener.local_addr().map_err(failed)?)?;
    let served = runtime.block_on(async {
        let router = router(Arc::new(Jobs::new(limits.clone(), time)));
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| _ = stream.set_nodelay(true),
        );
        tokio::spawn(axum::serve(listener, router).into_future());
        while !limits.is_stopped() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    });
    runtime.shutdown_background();
    served.map_err(failed)
}
