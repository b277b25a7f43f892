//! The parts of a request. Whatever is wrong with one is answered with a [`Refusal`].

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;

use super::socket::Dialogue;
use super::{App, LARGEST_REQUEST};
use crate::matches::Table;
use crate::refusal::{Code, Outcome, Refusal};
use crate::room::{Activity, Room};

/// A JSON body, whatever its declared type: it is the origin check that stops forged requests.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, app: &Arc<App>) -> Outcome<Self> {
        let bytes = Bytes::from_request(request, app).await.map_err(|why| match why.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Code::TooLarge.because(format!("a request holds at most {LARGEST_REQUEST} bytes"))
            }
            _ => Code::BadRequest.because(why.body_text()),
        })?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let parsed = axum::Json::from_bytes(if bytes.is_empty() { b"{}" } else { bytes });
        parsed.map(|json| Body(json.0)).map_err(|why| Code::BadRequest.because(why.body_text()))
    }
}

pub(super) struct Options<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<Arc<App>> for Options<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Outcome<Self> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|query| Options(query.0)).map_err(|why| Code::BadRequest.because(why.body_text()))
    }
}

/// The one variable part of the path.
pub(super) struct Segment(pub(super) String);

impl FromRequestParts<Arc<App>> for Segment {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Outcome<Self> {
        let path = Path::from_request_parts(parts, app).await;
        path.map(|path| Segment(path.0)).map_err(|why| Code::BadRequest.because(why.body_text()))
    }
}

/// The room in the path, and the bearer token if there is one.
pub(super) struct Visit<A: Activity = Table> {
    pub(super) room: Arc<Room<A>>,
    pub(super) token: Option<String>,
}

impl<A: Activity> Visit<A> {
    pub(super) fn token(&self) -> Outcome<&str> {
        let missing = || Code::BadToken.because("this takes a seat's token");
        self.token.as_deref().ok_or_else(missing)
    }
}

impl<A: Dialogue> FromRequestParts<Arc<App>> for Visit<A> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Outcome<Self> {
        let Segment(id) = Segment::from_request_parts(parts, app).await?;
        // Other schemes may be meant for a proxy in front.
        let token = parts.headers.get(header::AUTHORIZATION).and_then(|value| {
            let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
        });
        Ok(Visit { room: A::hall(app).room(&id)?, token })
    }
}
