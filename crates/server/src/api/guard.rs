//! The checks in front of every route: host, origin and rate.

use std::net::IpAddr;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::request::Parts;
use hyper::http::uri::Authority;
use hyper::{Method, Uri};

use super::rate::Rates;
use crate::Settings;
use crate::refusal::{Code, Outcome};

/// What opening a match or starting a search counts as, in requests.
const HEAVY: u32 = 20;
const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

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

    /// Stops DNS rebinding, by which a page points its own name at loopback to pass as our origin.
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
    pub(super) fn check_origin(&self, headers: &HeaderMap) -> Outcome<Option<HeaderValue>> {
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

    /// Charges a request to its client's rate limit, and returns the client's address.
    pub(super) fn admit(&self, head: &Parts, peer: IpAddr) -> Outcome<IpAddr> {
        let forwarded = || {
            let last = head.headers.get_all("x-forwarded-for").iter().next_back()?;
            last.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
        };
        let client = self.behind_proxy.then(forwarded).flatten().unwrap_or(peer);
        let heavy = ["/matches", "/worlds", "/rematch", "/analysis", "/explanation", "/review"];
        let is_heavy =
            head.method == Method::POST && heavy.iter().any(|end| head.uri.path().ends_with(end));
        self.rates.spend(client, if is_heavy { HEAVY } else { 1 }).map(|()| client)
    }
}

fn authority(origin: &str) -> &str {
    origin.split_once("://").map_or("", |(_, authority)| authority)
}

/// The headers of every response, given what [`Guard::check_origin`] returned.
pub(super) fn add_headers(headers: &mut HeaderMap, foreign: Option<HeaderValue>) {
    headers.extend(foreign.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
}
