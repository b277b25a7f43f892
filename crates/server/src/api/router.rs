//! From a request to its route, by way of the guard.

use std::collections::BTreeSet;
use std::future::ready;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, StatusCode};
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::app::App;
use super::call::{
    Call, LARGEST_REQUEST, PLAIN_TEXT, Response, bad_request, content, json, refuse,
};
use super::route::{Route, get};
use super::{guard, matches, openapi, page, players};
use crate::refusal::{Code, Outcome};

const LONGEST_REQUEST: Duration = Duration::from_secs(30);

pub(crate) struct Router {
    app: Arc<App>,
    routes: Vec<Route>,
    paths: matchit::Router<&'static str>,
}

impl Router {
    pub(crate) fn new(app: Arc<App>) -> Router {
        let mut routes = vec![
            get("/health", health)
                .about("health", "Whether the server can write to its database")
                .gives("object"),
            get("/metrics", |call| ready(Ok(content(PLAIN_TEXT, call.app.metrics()))))
                .about("metrics", "Counters and gauges in Prometheus's text format")
                .gives("text"),
        ];
        routes.extend([matches::routes(), players::routes(), page::routes()].into_iter().flatten());
        #[cfg(feature = "life")]
        routes.extend(super::worlds::routes());
        let document = openapi::document(&routes);
        routes.push(get("/openapi.json", move |_| ready(Ok(json(&document)))));
        let mut paths = matchit::Router::new();
        for path in BTreeSet::from_iter(routes.iter().map(|route| route.path)) {
            paths.insert(path, path).expect("no two paths overlap");
        }
        Router { app, routes, paths }
    }

    pub(crate) async fn respond(&self, request: Request<Incoming>, peer: IpAddr) -> Response {
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let (answer, foreign) = match self.app.guard.check_origin(request.headers()) {
            Ok(foreign) => {
                let answer =
                    tokio::time::timeout(LONGEST_REQUEST, self.dispatch(request, peer)).await;
                let late = |_| Err(Code::Unavailable.because("the request took too long"));
                (answer.unwrap_or_else(late), foreign)
            }
            Err(refusal) => (Err(refusal), None),
        };
        let mut response = answer.unwrap_or_else(refuse);
        let (status, metrics) = (response.status().as_u16(), &self.app.services.metrics);
        log::debug!("{method} {} {status}", uri.path());
        metrics.requests.add(1);
        metrics.refusals.add((status >= 400).into());
        guard::add_headers(response.headers_mut(), foreign);
        response
    }

    async fn dispatch(&self, request: Request<Incoming>, peer: IpAddr) -> Outcome<Response> {
        let (head, body) = request.into_parts();
        let client = self.app.guard.admit(&head, peer)?;
        if head.method == Method::OPTIONS {
            let (mut response, allowed) = (Response::default(), "authorization, content-type");
            *response.status_mut() = StatusCode::NO_CONTENT;
            response
                .headers_mut()
                .insert(header::ACCESS_CONTROL_ALLOW_HEADERS, HeaderValue::from_static(allowed));
            return Ok(response);
        }
        let unknown = |_| Code::NotFound.because("there is no such route; see /openapi.json");
        let found = self.paths.at(head.uri.path()).map_err(unknown)?;
        let segment = found.params.iter().next().map_or("", |(_, value)| value);
        let segment = percent_decode_str(segment).decode_utf8().map_err(bad_request)?.into_owned();
        let here: Vec<_> = self.routes.iter().filter(|route| route.path == *found.value).collect();
        let method = if head.method == Method::HEAD { &Method::GET } else { &head.method };
        let Some(route) = here.iter().find(|route| route.method == method) else {
            let allowed: Vec<_> = here.iter().map(|route| route.method.as_str()).collect();
            let mut response = refuse(bad_request("this route takes another method"));
            *response.status_mut() = StatusCode::METHOD_NOT_ALLOWED;
            response
                .headers_mut()
                .insert(header::ALLOW, allowed.join(",").parse().map_err(bad_request)?);
            return Ok(response);
        };
        let body = Limited::new(body, LARGEST_REQUEST).collect().await.map_err(|why| {
            match why.is::<LengthLimitError>() {
                true => Code::TooLarge
                    .because(format!("a request holds at most {LARGEST_REQUEST} bytes")),
                false => bad_request(why),
            }
        })?;
        let request = Request::from_parts(head, body.to_bytes());
        (route.handler)(Call { app: Arc::clone(&self.app), client, segment, request }).await
    }
}

async fn health(call: Call) -> Outcome<Response> {
    call.app.services.store.check_health().await.map(|()| json(json!({"ok": true})))
}
