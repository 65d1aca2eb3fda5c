//! The local page's server. It keeps no game: each request brings its position, and the answer has
//! every rule and verdict that the page shows. `docs/page.md` lists the routes.

mod guard;
mod opponent;
mod play;
mod spec;
mod thresholds;
mod watch;
mod work;

use crate::{Error, Limits, Result};
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::routing::{get, post};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;
use work::{Refusal, Workshop};

const USUAL_PORT: u16 = 8642;
const MOST_REQUEST_BYTES: usize = 1 << 20;
const MOST_RECORD_BYTES: usize = 256 << 20;

macro_rules! assets {
    ($($name:literal),*) => {
        [$((concat!("/", $name), include_str!(concat!("../../web/", $name)))),*]
    };
}

fn router(workshop: Arc<Workshop>) -> Router {
    let assets = assets!(
        "index.html",
        "icon.svg",
        "inks.css",
        "style.css",
        "api.js",
        "app.js",
        "board.js",
        "dom.js",
        "form.js",
        "play.js",
        "thresholds.js",
        "watch.js"
    );
    let pages = assets.into_iter().fold(Router::new(), |router, (path, text)| {
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        router.route(
            path.trim_end_matches("index.html"),
            get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }),
        )
    });
    pages
        .route("/api/choices", get(spec::choices))
        .route("/api/position", post(play::position))
        .route("/api/position/winners", post(play::winners))
        .route("/api/position/figure", post(play::figure))
        .route("/api/story", post(watch::play))
        .route(
            "/api/story/record",
            post(watch::open).layer(DefaultBodyLimit::max(MOST_RECORD_BYTES)),
        )
        .route("/api/story/figures", post(watch::figures))
        .route("/api/thresholds", post(thresholds::solve))
        .route("/api/thresholds/figure", post(thresholds::figure))
        .fallback(|| async { Refusal(StatusCode::NOT_FOUND, "there is no such page".into()) })
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(axum::middleware::from_fn(guard::guard))
        .with_state(workshop)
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
        .thread_stack_size(avoider_core::limits::STACK_BYTES)
        .build()
        .map_err(failed)?;
    ready(listener.local_addr().map_err(failed)?)?;
    let served = runtime.block_on(async {
        let router = router(Arc::new(Workshop::new(limits.clone(), time)));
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
