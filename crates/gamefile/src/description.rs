//! What a game file says of itself, and its parameters.

use std::collections::BTreeMap;

use counterplay_core::notation::{list, printable, quote};
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result};
use counterplay_players::{GameInfo, Setup};
use serde::{Deserialize, Serialize};

use crate::backend::Hook;

const VERSION: u64 = 1;
const LONGEST: usize = 1 << 20;
const LONGEST_NAME: usize = 64;
const MOST_PARAMETERS: usize = 100;

/// The section `counterplay` of a game file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Description {
    /// The game's name in specs and stored files.
    pub name: String,
    /// One line about it.
    pub description: String,
    /// The rules in words.
    pub rules: String,
    /// Tells one edition of the rules from another.
    pub hash: Option<String>,
    /// What `setup` takes, in order.
    pub parameters: Vec<Parameter>,
    /// The number of players under the default parameters.
    pub seats: Option<usize>,
    /// The optional hooks that the game has.
    pub hooks: Vec<String>,
    origin: Option<Origin>,
}

/// The rules from which these were made by giving them other defaults.
#[derive(Clone, Debug, Deserialize)]
struct Origin {
    hash: Option<String>,
    defaults: BTreeMap<String, Value>,
    /// The other defaults, which may be parameters no longer.
    settings: BTreeMap<String, Value>,
}

/// A key of a game's spec.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    /// The key.
    pub name: String,
    /// Its value when a spec gives none, which also gives its type.
    pub default: Value,
    /// The only values that a text may have, if any are listed.
    #[serde(default)]
    pub choices: Vec<String>,
}

/// The value of a parameter.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Whole(i64),
    /// A fraction.
    Fraction(f64),
    /// Text.
    Text(String),
}

impl Description {
    /// Reads the section's JSON.
    pub fn parse(json: &[u8]) -> Result<Description> {
        let wrong = |why: String| Error::bad_file(why).at("the game's description");
        if json.len() > LONGEST {
            return Err(wrong("it takes more than 1 MiB".into()));
        }
        let unreadable = |error: serde_json::Error| wrong(printable(&error.to_string()));
        let fields: serde_json::Value = serde_json::from_slice(json).map_err(unreadable)?;
        match fields["version"].as_u64() {
            Some(VERSION) => {}
            Some(other) => {
                let why = format!("it is of version {other}, and this program reads {VERSION}");
                return Err(wrong(why));
            }
            None => return Err(wrong("it has no `version`".into())),
        }
        let mut read: Description = serde_json::from_value(fields).map_err(unreadable)?;
        let keys = read.parameters.iter().flat_map(|it| it.choices.iter().chain([&it.name]));
        if let Some(name) = keys.chain([&read.name]).chain(&read.hash).find(|name| !is_name(name)) {
            return Err(wrong(format!(
                "{} will not do as a name or a hash: use 1 to {LONGEST_NAME} letters, digits, \
                 spaces, `-`, `_` and `.`",
                quote(name)
            )));
        } else if read.parameters.len() > MOST_PARAMETERS {
            return Err(wrong(format!("a game has at most {MOST_PARAMETERS} parameters")));
        }
        read.description = printable(&read.description);
        read.rules.retain(|letter| letter == '\n' || !letter.is_control());
        Ok(read)
    }

    /// What stands for the hash of a file whose description has none.
    pub fn hash_of_file(bytes: &[u8]) -> String {
        format!("{:016x}", counterplay_core::hash_of(bytes))
    }

    /// Each parameter's value in `spec`, or else its default. Any other key is refused.
    pub fn arguments(&self, spec: &mut Spec) -> Result<Vec<Value>> {
        let values = self.parameters.iter().map(|parameter| parameter.value_in(spec));
        let values = values.collect::<Result<_>>()?;
        spec.finish().map(|()| values)
    }

    /// The same with other defaults. They make other rules under the same spec, so they change the
    /// hash.
    #[cfg(feature = "native")]
    pub(crate) fn with_defaults(mut self, values: Vec<Value>) -> Description {
        let old: Vec<_> = self.parameters.iter().map(|it| it.default.clone()).collect();
        if old == values {
            return self;
        }
        let hash = counterplay_core::hash_of(&(&self.hash, Value::encode(&values)));
        let (defaults, settings) = (self.named(&old), BTreeMap::new());
        let hash = self.hash.replace(format!("{hash:016x}"));
        self.origin.get_or_insert(Origin { hash, defaults, settings });
        self.parameters.iter_mut().zip(values).for_each(|(it, value)| it.default = value);
        self
    }

    fn named(&self, values: &[Value]) -> BTreeMap<String, Value> {
        self.parameters.iter().map(|it| it.name.clone()).zip(values.iter().cloned()).collect()
    }

    /// Gives a game with these arguments the hash and the rules page.
    pub fn label<G: counterplay_core::Game>(
        &self,
        setup: Setup<G>,
        arguments: &[Value],
    ) -> Setup<G> {
        let hash = self.hash.as_deref().unwrap_or_default();
        let setup = setup.with_rules_hash(hash).with_rules_page(&self.rules);
        let Some(Origin { hash, defaults, mut settings }) = self.origin.clone() else {
            return setup;
        };
        settings.extend(self.named(arguments));
        settings.retain(|key, value| defaults.get(key) != Some(value));
        let texts = settings.into_iter().map(|(key, value)| (key, printable(&value.to_string())));
        setup.with_origin(&self.name, &texts.collect::<Vec<_>>(), hash)
    }

    /// Fills in what a registry lists, without starting the game. It is taken to seat two unless
    /// the description says otherwise.
    pub fn list(&self, info: &mut GameInfo) -> Result<()> {
        let mut spec = Spec::parse(&self.name)?;
        self.arguments(&mut spec)?;
        let has = |hook: Hook| self.hooks.iter().any(|name| name == hook.name());
        info.parameters = spec.parameters().to_vec();
        info.description.clone_from(&self.description);
        info.rules = Some(self.rules.clone()).filter(|rules| !rules.trim().is_empty());
        info.seats = self.seats.unwrap_or(2);
        info.has_secrets = has(Hook::Observe) || has(Hook::IsSealed);
        Ok(())
    }
}

fn is_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.trim() == name
        && name.chars().all(|letter| letter.is_alphanumeric() || " -_.".contains(letter))
}

impl Parameter {
    /// Its value in `spec`, or else its default.
    pub fn value_in(&self, spec: &mut Spec) -> Result<Value> {
        let key = &self.name;
        let given = match &self.default {
            Value::Flag(default) => Some(Value::Flag(spec.flag(key, *default)?)),
            Value::Whole(default) => {
                let read = |text: &str| text.parse().ok().map(Value::Whole);
                spec.restricted(key, default, "a whole number".into(), read)?
            }
            Value::Fraction(default) => {
                let read = |text: &str| text.parse().ok().filter(|it: &f64| it.is_finite());
                spec.restricted(key, default, "a number".into(), read)?.map(Value::Fraction)
            }
            Value::Text(default) if !self.choices.is_empty() => {
                let read = |text: &str| {
                    let alike = || self.choices.iter().find(|it| it.eq_ignore_ascii_case(text));
                    self.choices.iter().find(|&it| it == text).or_else(alike).cloned()
                };
                let allowed = format!("one of {}", list(&self.choices));
                spec.restricted(key, &printable(default), allowed, read)?.map(Value::Text)
            }
            Value::Text(default) => {
                let read = |text: &str| Some(Value::Text(text.into()));
                spec.restricted(key, &printable(default), "text".into(), read)?
            }
        };
        Ok(given.unwrap_or_else(|| self.default.clone()))
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Value::Flag(flag) => flag.fmt(f),
            Value::Whole(number) => number.fmt(f),
            Value::Fraction(number) => number.fmt(f),
            Value::Text(text) => text.fmt(f),
        }
    }
}

impl Value {
    /// Values as the `setup` hook takes them.
    pub fn encode(values: &[Value]) -> Vec<u8> {
        let bytes = |value: &Value| match value {
            Value::Flag(flag) => u64::from(*flag).to_le_bytes().to_vec(),
            Value::Whole(number) => number.to_le_bytes().to_vec(),
            Value::Fraction(number) => number.to_le_bytes().to_vec(),
            Value::Text(text) => [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat(),
        };
        values.iter().flat_map(bytes).collect()
    }
}
