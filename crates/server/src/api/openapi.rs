//! `/openapi.json`.

use serde_json::{Value, json};

use super::route::Route;

/// `utoipa` derives these from the protocol's types. That takes long to build, so it is done in the
/// test below, which keeps the file current.
const SCHEMAS: &str = include_str!("schemas.json");

pub(super) fn document(routes: &[Route]) -> Value {
    let mut paths = json!({});
    for route in routes.iter().filter(|route| !route.operation.is_null()) {
        let item = &mut paths[route.path];
        item[route.method.as_str().to_lowercase()] = route.operation.clone();
        if let Some(name) = route.path.split(['{', '}']).nth(1) {
            let schema = json!({"type": "string"});
            item["parameters"] =
                json!([{"name": name, "in": "path", "required": true, "schema": schema}]);
        }
    }
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Counterplay",
            "description": "Turn-based games, played online",
            "version": env!("CARGO_PKG_VERSION"),
            "license": {"name": env!("CARGO_PKG_LICENSE")},
        },
        "paths": paths,
        "components": {
            "schemas": SCHEMAS.parse::<Value>().expect("a test has written it"),
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    })
}

#[cfg(all(test, feature = "life"))]
mod tests {
    use utoipa::OpenApi;

    use super::*;
    use crate::protocol::*;

    #[derive(OpenApi)]
    #[openapi(components(schemas(
        Analysis,
        Ask,
        AskReview,
        Board,
        Catalogue,
        Claim,
        ClientMessage,
        Created,
        Explained,
        Lobby,
        MatchRules,
        NewMatch,
        NewWorld,
        Profile,
        Refusal,
        Review,
        ServerMessage,
        Titles,
        WorldMessage
    )))]
    struct Types;

    #[test]
    fn the_stored_schemas_are_those_of_the_types() {
        let derived = json!(Types::openapi())["components"]["schemas"].take();
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            let line = |(name, schema)| format!("\"{name}\": {schema}");
            let lines: Vec<_> = derived.as_object().unwrap().iter().map(line).collect();
            return std::fs::write(
                "src/api/schemas.json",
                format!("{{\n{}\n}}\n", lines.join(",\n")),
            )
            .unwrap();
        }
        assert!(derived == SCHEMAS.parse::<Value>().unwrap(), "run this with UPDATE_SCHEMAS=1");
    }
}
