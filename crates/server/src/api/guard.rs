//! The checks in front of every route: host, origin and rate.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::request::Parts;
use hyper::http::uri::Authority;
use hyper::{Method, Uri, Version};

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
    /// Whether a client on loopback may be this machine's own user, who needs no rate limit.
    spares_loopback: bool,
    warned: Once,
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
        let origins: Vec<_> = settings.origins.iter().map(origin).collect::<Result<_>>()?;
        let is_public = origins.iter().any(|origin| !is_machines_own(authority(origin)));
        Ok(Guard {
            origins,
            spares_loopback: settings.rate.is_none() && !settings.behind_proxy && !is_public,
            warned: Once::new(),
            is_local: settings.address.ip().is_loopback(),
            behind_proxy: settings.behind_proxy,
            rates: Rates::new(settings.rate),
        })
    }

    /// Stops DNS rebinding, by which a page points its own name at loopback to pass as our origin.
    fn check_host(&self, host: &str) -> Outcome<()> {
        let is_own = is_machines_own(host) || address_in(host).is_some();
        let is_listed = self.origins.iter().any(|origin| authority(origin) == host);
        if !self.is_local || host.is_empty() || is_listed || is_own {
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

    /// The address whose rate limit a request falls under. A proxy on this machine is believed
    /// unasked: its clients would otherwise share one limit, or have none.
    fn client(&self, Parts { headers, version, .. }: &Parts, peer: IpAddr) -> Option<IpAddr> {
        let last = |name| headers.get_all(name).iter().next_back()?.to_str().ok();
        let is_near = peer.to_canonical().is_loopback();
        let forwarded = last("x-forwarded-for").or_else(|| last("x-real-ip"));
        let named = forwarded.and_then(|list| address_in(list.rsplit(',').next()?.trim()));
        if !(is_near || self.behind_proxy) {
            return Some(peer);
        } else if named.is_some() {
            return named;
        }
        // Left to itself, nginx adds no header but speaks HTTP/1.0.
        let is_proxied = forwarded.is_some()
            || *version == Version::HTTP_10
            || headers.contains_key(header::FORWARDED)
            || (is_near && last("host").is_some_and(|host| !is_machines_own(host)));
        if is_proxied {
            let warning =
                "a proxy gives no address in X-Forwarded-For, so its clients share a limit";
            self.warned.call_once(|| log::warn!("{warning}"));
        }
        (is_proxied || !self.spares_loopback).then_some(peer)
    }

    /// Charges a request to its client's rate limit, and returns the client's address.
    pub(super) fn admit(&self, head: &Parts, peer: IpAddr) -> Outcome<Option<IpAddr>> {
        let client = self.client(head, peer);
        // A page has dozens of files, which cost no work.
        if head.method == Method::GET && head.uri.path().starts_with("/web/") {
            return Ok(client);
        }
        let heavy =
            ["/matches", "/worlds", "/rematch", "/delete", "/analysis", "/explanation", "/review"];
        let is_heavy =
            head.method == Method::POST && heavy.iter().any(|end| head.uri.path().ends_with(end));
        self.rates.spend(client, if is_heavy { HEAVY } else { 1 }).map(|()| client)
    }
}

/// An address, with or without brackets and a port.
fn address_in(text: &str) -> Option<IpAddr> {
    let with_port = text.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| text.trim_matches(['[', ']']).parse()).ok()
}

fn is_machines_own(host: &str) -> bool {
    let is_local = |name: &str| name == "localhost" || name.ends_with(".localhost");
    address_in(host).is_some_and(|address| address.is_loopback() || address.is_unspecified())
        || host.parse().is_ok_and(|authority: Authority| is_local(authority.host()))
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
