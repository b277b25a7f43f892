//! The checks in front of every route: host, origin, rate and time.

use std::net::IpAddr;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};

use super::Shared;
use super::rate::Rates;
use crate::Settings;
use crate::refusal::{Code, Outcome};

const LONGEST_REQUEST: Duration = Duration::from_secs(30);
/// What opening a match or starting a search counts as, in requests.
const HEAVY: u32 = 20;
const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// The address of a connection, and once past the guard, of the client.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

pub(crate) struct Guard {
    origins: Vec<String>,
    is_local: bool,
    behind_proxy: bool,
    pub(super) rates: Rates,
}

impl Guard {
    pub(crate) fn new(settings: &Settings) -> Result<Guard> {
        let origin = |text: &String| {
            let text = text.trim_end_matches('/').to_ascii_lowercase();
            let is_bare =
                |uri: Uri| uri.scheme().is_some() && uri.path_and_query().is_none_or(|p| p == "/");
            if text.parse().is_ok_and(is_bare) {
                return Ok(text);
            }
            Err(Error::bad_spec(format!(
                "{} is not an origin such as https://games.example",
                quote(&text)
            )))
        };
        Ok(Guard {
            origins: settings.origins.iter().map(origin).collect::<Result<_>>()?,
            is_local: settings.address.ip().is_loopback(),
            behind_proxy: settings.behind_proxy,
            rates: Rates::new(settings.rate),
        })
    }

    /// A page elsewhere can point its own name at loopback, and would then pass as our origin.
    fn check_host(&self, host: &str) -> Outcome<()> {
        let is_own = |authority: Authority| {
            let name = authority.host().trim_matches(['[', ']']);
            name == "localhost" || name.ends_with(".localhost") || name.parse::<IpAddr>().is_ok()
        };
        let is_listed = self.origins.iter().any(|origin| authority(origin) == host);
        if !self.is_local || host.is_empty() || is_listed || host.parse().is_ok_and(is_own) {
            return Ok(());
        }
        Err(Code::Forbidden
            .because(format!("the host {} is not allowed; see --origin", quote(host))))
    }

    /// Returns the origin if it is another site's and allowed.
    fn check_origin(&self, headers: &HeaderMap) -> Outcome<Option<HeaderValue>> {
        let text =
            |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase();
        let host = headers.get(header::HOST).map(text).unwrap_or_default();
        self.check_host(&host)?;
        let Some(value) = headers.get(header::ORIGIN) else { return Ok(None) };
        match text(value) {
            origin if self.origins.contains(&origin) => Ok(Some(value.clone())),
            origin if !host.is_empty() && authority(&origin) == host => Ok(None),
            origin => {
                let why = format!("the origin {} is not allowed; see --origin", quote(&origin));
                Err(Code::Forbidden.because(why))
            }
        }
    }

    fn client(&self, request: &Request) -> Option<IpAddr> {
        let forwarded = || {
            let last = request.headers().get_all("x-forwarded-for").iter().next_back()?;
            last.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
        };
        let direct = request.extensions().get::<Peer>().map(|peer| peer.0);
        self.behind_proxy.then(forwarded).flatten().or(direct)
    }

    async fn admit(&self, mut request: Request, next: Next) -> Outcome<Response> {
        if let Some(client) = self.client(&request) {
            let path = request.uri().path();
            let is_heavy = request.method() == Method::POST
                && ["/matches", "/worlds", "/rematch", "/analysis", "/explanation"]
                    .iter()
                    .any(|end| path.ends_with(end));
            self.rates.spend(client, if is_heavy { HEAVY } else { 1 })?;
            request.extensions_mut().insert(Peer(client));
        }
        if request.method() == Method::OPTIONS {
            let allowed = [(header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type")];
            return Ok((StatusCode::NO_CONTENT, allowed).into_response());
        }
        let answer = tokio::time::timeout(LONGEST_REQUEST, next.run(request)).await;
        answer.map_err(|_| Code::Unavailable.because("the request took too long"))
    }
}

fn authority(origin: &str) -> &str {
    origin.split_once("://").map_or("", |(_, authority)| authority)
}

pub(super) async fn check(State(app): Shared, request: Request, next: Next) -> Response {
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let (mut response, foreign) = match app.guard.check_origin(request.headers()) {
        Ok(foreign) => (app.guard.admit(request, next).await.into_response(), foreign),
        Err(refusal) => (refusal.into_response(), None),
    };
    let (status, metrics) = (response.status(), &app.matches.services.metrics);
    tracing::debug!("{method} {} {}", uri.path(), status.as_u16());
    metrics.requests.add(1);
    metrics.refusals.add((status.as_u16() >= 400).into());

    let headers = response.headers_mut();
    headers.extend(foreign.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}
