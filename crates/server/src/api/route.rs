//! A route: its handler together with its entry in `/openapi.json`, so that the two cannot part.

use futures_util::future::BoxFuture;
use hyper::Method;
use serde_json::{Value, json};

use super::call::{Call, Response};
use crate::refusal::Outcome;

type Handler = Box<dyn Fn(Call) -> BoxFuture<'static, Outcome<Response>> + Send + Sync>;

pub(super) struct Route {
    pub(super) method: Method,
    pub(super) path: &'static str,
    pub(super) handler: Handler,
    /// An OpenAPI operation; null for a route that the document leaves out.
    pub(super) operation: Value,
}

pub(super) fn get<F>(
    path: &'static str,
    handler: impl Fn(Call) -> F + Send + Sync + 'static,
) -> Route
where
    F: Future<Output = Outcome<Response>> + Send + 'static,
{
    let handler: Handler = Box::new(move |call| Box::pin(handler(call)));
    Route { method: Method::GET, path, handler, operation: Value::Null }
}

pub(super) fn post<F>(
    path: &'static str,
    handler: impl Fn(Call) -> F + Send + Sync + 'static,
) -> Route
where
    F: Future<Output = Outcome<Response>> + Send + 'static,
{
    Route { method: Method::POST, ..get(path, handler) }
}

impl Route {
    pub(super) fn about(mut self, id: &str, summary: &str) -> Route {
        let refused = json!({"description": "Refused", "content": content("Refusal")});
        self.operation["responses"]["default"] = refused;
        self.with("operationId", id.into()).with("summary", summary.into())
    }

    pub(super) fn takes(self, schema: &str) -> Route {
        self.with("requestBody", json!({"required": true, "content": content(schema)}))
    }

    pub(super) fn allows(self, schema: &str) -> Route {
        self.with("requestBody", json!({"required": false, "content": content(schema)}))
    }

    pub(super) fn gives(mut self, schema: &str) -> Route {
        self.operation["responses"]["200"] =
            json!({"description": "Done", "content": content(schema)});
        self
    }

    pub(super) fn upgrades(mut self) -> Route {
        self.operation["responses"]["101"]["description"] =
            "The socket is open; send `hello`".into();
        self
    }

    pub(super) fn query(self, name: &str, kind: &str, about: &str) -> Route {
        let parameter =
            json!({"name": name, "in": "query", "description": about, "schema": {"type": kind}});
        let mut parameters = self.operation["parameters"].as_array().cloned().unwrap_or_default();
        parameters.push(parameter);
        self.with("parameters", parameters.into())
    }

    pub(super) fn needs_token(self) -> Route {
        self.with("security", json!([{"seat": []}]))
    }

    pub(super) fn allows_token(self) -> Route {
        self.with("security", json!([{}, {"seat": []}]))
    }

    fn with(mut self, key: &str, value: Value) -> Route {
        self.operation[key] = value;
        self
    }
}

/// A schema is `text`, `object`, or the name of one of the protocol's types.
fn content(schema: &str) -> Value {
    match schema {
        "text" => json!({"text/plain": {"schema": {"type": "string"}}}),
        "object" => json!({"application/json": {"schema": {"type": "object"}}}),
        _ => {
            json!({"application/json": {"schema": {"$ref": format!("#/components/schemas/{schema}")}}})
        }
    }
}
