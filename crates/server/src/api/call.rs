//! A request as a handler sees it, and the kinds of response. Whatever is wrong with a request is
//! answered with a [`Refusal`].

use std::fmt::Display;
use std::net::IpAddr;
use std::sync::Arc;

use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Request, StatusCode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::app::App;
use crate::refusal::{Code, Outcome, Refusal};

/// The most bytes in a request's body or a socket's message.
pub(super) const LARGEST_REQUEST: usize = 16 * 1024;
pub(super) const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub(super) type Response = hyper::Response<String>;

pub(super) struct Call {
    pub(super) app: Arc<App>,
    /// The address that its rate limit is for, unless it has none.
    pub(super) client: Option<IpAddr>,
    /// The one variable part of the path, if it has one.
    pub(super) segment: String,
    pub(super) request: Request<Bytes>,
}

/// Every parameter that some route reads from the query.
#[derive(Deserialize)]
pub(super) struct Query {
    #[serde(default)]
    pub(super) board: bool,
    pub(super) ply: Option<usize>,
    pub(super) seat: Option<usize>,
    pub(super) format: Option<String>,
    pub(super) actor: Option<usize>,
    #[serde(default)]
    pub(super) skip: u32,
}

impl Call {
    /// The bearer token. Other schemes may be meant for a proxy in front.
    pub(super) fn token(&self) -> Option<&str> {
        let value = self.request.headers().get(header::AUTHORIZATION)?;
        let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// A JSON body, whatever its declared type: it is the origin check that stops forged requests.
    pub(super) fn body<T: DeserializeOwned>(&self) -> Outcome<T> {
        let text = counterplay_files::decode(self.request.body(), None)?;
        let text = if text.is_empty() { "{}" } else { &text };
        from_json(serde_json::from_str(text).map_err(bad_request)?)
    }

    pub(super) fn query(&self) -> Outcome<Query> {
        let pairs = form_urlencoded::parse(self.request.uri().query().unwrap_or("").as_bytes());
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
            .map_err(bad_request)
    }
}

/// An error names the field at fault.
pub(super) fn from_json<T: DeserializeOwned>(value: Value) -> Outcome<T> {
    serde_path_to_error::deserialize(value).map_err(bad_request)
}

pub(super) fn bad_request(why: impl Display) -> Refusal {
    Code::BadRequest.because(why.to_string())
}

pub(super) fn required(token: Option<&str>) -> Outcome<&str> {
    token.ok_or_else(|| Code::BadToken.because("this takes a seat's token"))
}

pub(super) fn content(kind: &'static str, text: impl Into<String>) -> Response {
    let mut response = Response::new(text.into());
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

pub(super) fn json(value: impl Serialize) -> Response {
    content("application/json", crate::room::json(&value))
}

pub(super) fn download(file: &str, text: String) -> Outcome<Response> {
    let disposition = format!("attachment; filename=\"{file}\"").parse().map_err(bad_request)?;
    let mut response = content(PLAIN_TEXT, text);
    response.headers_mut().insert(header::CONTENT_DISPOSITION, disposition);
    Ok(response)
}

pub(super) fn refuse(refusal: Refusal) -> Response {
    let (code, mut response) = (refusal.code, json(refusal));
    *response.status_mut() = StatusCode::from_u16(code.status()).unwrap_or(StatusCode::BAD_REQUEST);
    let (name, value) = match code {
        Code::TooMany | Code::Unavailable => (header::RETRY_AFTER, "1"),
        Code::BadToken => (header::WWW_AUTHENTICATE, "Bearer"),
        _ => return response,
    };
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    response
}
