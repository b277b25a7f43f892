//! A game file, which the host's own WebAssembly engine runs.

use std::sync::Arc;

use counterplay::gamefile::{Backend, Call, Description, FileGame, Hook, Trap, Value};
use counterplay::spec::Spec;
use counterplay::{AnyMatch, HookFailure, Registry, Result};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::{SWITCH, concluded, fail};

#[wasm_bindgen]
extern "C" {
    /// See `npm/host.js`.
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    fn has(this: &Host, hook: u8) -> bool;

    /// Nothing after a trap.
    #[wasm_bindgen(method)]
    fn call(this: &Host, hook: u8, position: &[u8], extra: &[u8], number: i64) -> Option<Vec<u8>>;

    /// Why the last call trapped: in the rules' words if they gave any, and in the host's.
    #[wasm_bindgen(method, getter)]
    fn fault(this: &Host) -> String;
    #[wasm_bindgen(method, getter)]
    fn error(this: &Host) -> String;
}

/// The exports' names, by the numbers that a host is called with.
#[wasm_bindgen(js_name = hookNames)]
pub fn hook_names() -> Vec<String> {
    Hook::ALL.iter().map(|hook| hook.name().to_owned()).collect()
}

/// The description's section, checked and with its gaps filled, as JSON.
#[wasm_bindgen]
pub fn describe(section: &[u8], file: &[u8]) -> Result<String, JsValue> {
    let Description { name, description, rules, hash, parameters, hooks, .. } =
        concluded(Description::parse(section))?;
    let defaults: Vec<_> = parameters.iter().map(|it| json!([it.name, it.default])).collect();
    let described = json!({
        "name": name,
        "description": description,
        "rules": rules,
        "defaults": defaults,
        "hooks": hooks,
        "hash": hash.unwrap_or_else(|| Description::hash_of_file(file)),
    });
    Ok(described.to_string())
}

/// The value of each parameter under a spec's `settings`, and those that are not the defaults.
#[wasm_bindgen]
pub fn parameters(section: &[u8], settings: &str) -> Result<String, JsValue> {
    let read = Description::parse(section).and_then(|description| {
        let values = description.arguments(&mut Spec::parse(&format!("game:{settings}"))?)?;
        let (mut all, mut changed) = (json!({}), json!({}));
        for (parameter, value) in description.parameters.iter().zip(values) {
            all[&parameter.name] = json!(value);
            if value != parameter.default {
                changed[&parameter.name] = json!(value);
            }
        }
        Ok(json!({"all": all, "changed": changed}).to_string())
    });
    concluded(read)
}

struct Hosted {
    host: Host,
    parameters: Vec<u8>,
}

impl Backend for Hosted {
    fn has(&self, hook: Hook) -> bool {
        self.host.has(hook as u8)
    }

    fn call(&self, call: &Call<'_>, read: &mut dyn FnMut(&[u8])) -> Result<(), Trap> {
        // After a failure the positions are stand-ins, which the rules must not be given.
        if SWITCH.is_cancelled() {
            return Err(Trap::Other(String::new()));
        }
        let extra = if call.hook == Hook::Setup { &self.parameters } else { call.extra };
        let answer = self.host.call(call.hook as u8, call.position, extra, call.number);
        answer.map(|answer| read(&answer)).ok_or_else(|| match self.host.fault() {
            fault if fault.is_empty() => Trap::Other(self.host.error()),
            fault if fault.starts_with("Limit: time") => Trap::Time,
            fault => Trap::Fault(fault),
        })
    }

    fn fail(&self, failure: HookFailure) {
        if !SWITCH.is_cancelled() {
            fail(JsError::new(&failure.into_error().to_string()).into());
        }
    }
}

/// `settings` are a spec's, such as `reach=3`.
pub(crate) fn start(host: Host, section: &[u8], hash: String, settings: &str) -> Result<AnyMatch> {
    let mut description = Description::parse(section)?;
    description.hash = Some(hash);
    let name = description.name.clone();
    let registry = Registry::new().with(&name, "", move |spec| {
        let arguments = description.arguments(spec)?;
        let parameters = Value::encode(&arguments);
        let game = FileGame::new(Arc::new(Hosted { host: host.clone(), parameters }));
        Ok(description.label(game.map_err(|error| error.at(spec.name()))?.into_setup(), &arguments))
    });
    registry.start(&format!("{name}:{settings}"))
}
