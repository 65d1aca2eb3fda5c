//! Requests and refusals in HTTP.

use crate::routes::{MOST_RECORD_BYTES, MOST_REQUEST_BYTES};
use avoider_library::Error;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// An error in words for the page.
pub struct Refusal(pub StatusCode, pub String);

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
                let [record, other] = [MOST_RECORD_BYTES, MOST_REQUEST_BYTES].map(|bytes| bytes >> 20);
                Refusal(status, format!("this is too large: the page takes a record or a proof of {record} MiB, and other input of {other} MiB"))
            }
            status => Refusal(status, refusal.body_text()),
        })
    }
}
