//! Keeps other sites out. A foreign Host means that a site has pointed its own name at this
//! machine, and a foreign Origin that its script is calling.

use super::messages::Refusal;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

fn is_local(request: &Request) -> Option<bool> {
    let host = request.headers().get(header::HOST)?.to_str().ok()?;
    // Any port will do, since a tunnel may have changed it.
    let name: Authority = host.parse().ok().filter(|_| !host.contains('@'))?;
    let mut origins = request.headers().get_all(header::ORIGIN).iter();
    Some(
        ["127.0.0.1", "localhost"].contains(&name.host())
            && origins.all(|origin| *origin == format!("http://{host}")),
    )
}

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match is_local(&request) {
        Some(true) => next.run(request).await,
        _ => Refusal(
            StatusCode::FORBIDDEN,
            "this server answers only its own page, at 127.0.0.1".into(),
        )
        .into_response(),
    };
    for (name, value) in [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
