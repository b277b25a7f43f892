//! The files that training writes, for a game chosen at run time.

use std::path::Path;

use counterplay_core::Result;
use counterplay_core::spec::Spec;
use counterplay_files::read_bytes;
use counterplay_models::{Knowledge, MAX_KNOWLEDGE_FILE};

use crate::AnyMatch;

impl AnyMatch {
    /// Nothing yet about this game, to begin a training with.
    pub fn blank_knowledge(&self) -> Knowledge {
        self.stamped(Knowledge::new(&*self.identity))
    }

    /// Reads a file that training wrote. A damaged one, or one for another game or another
    /// edition of its rules, is refused by name.
    pub fn read_knowledge(&self, path: &Path) -> Result<Knowledge> {
        let bytes = read_bytes(path, MAX_KNOWLEDGE_FILE)?;
        self.parse_knowledge(&bytes).map_err(|error| error.at(path.display()))
    }

    pub(crate) fn parse_knowledge(&self, bytes: &[u8]) -> Result<Knowledge> {
        let (identity, hash) = self.marks_for(bytes);
        self.require_edition(Knowledge::rules_hash_in(bytes, identity)?.as_deref(), hash)?;
        self.knowledge_of_any_edition(bytes)
    }

    pub(crate) fn knowledge_of_any_edition(&self, bytes: &[u8]) -> Result<Knowledge> {
        let (identity, _) = self.marks_for(bytes);
        Knowledge::from_bytes(bytes, self.game(), identity).map(|known| self.stamped(known))
    }

    /// The identity and the hash of the rules that a new file gets.
    fn marks(&self) -> (&str, Option<&str>) {
        match &self.extras.origin {
            Some(origin) => (&origin.identity, origin.rules_hash.as_deref()),
            None => (&self.identity, self.rules_hash()),
        }
    }

    /// Those that this file must have. One that was made with no origin to go by has the match's own.
    fn marks_for(&self, bytes: &[u8]) -> (&str, Option<&str>) {
        let is_own = self.extras.origin.is_some()
            && Knowledge::rules_hash_in(bytes, &self.identity)
                .is_ok_and(|hash| hash.is_none() || hash.as_deref() == self.rules_hash());
        if is_own { (&self.identity, self.rules_hash()) } else { self.marks() }
    }

    fn stamped(&self, mut known: Knowledge) -> Knowledge {
        let (identity, hash) = self.marks();
        (known.game, known.rules_hash) = (identity.to_owned(), hash.map(str::to_owned));
        known
    }
}

/// A game's name and those of its parameters that differ from their defaults, so that all spellings
/// of one game give the same text. `read` is `spec` after the game has read it.
pub(crate) fn identity(spec: &str, read: &Spec) -> Result<String> {
    let (mut given, mut settings) = (Spec::parse(spec)?, Vec::new());
    for parameter in read.parameters() {
        let usual = parameter.default.as_deref().map(plain);
        let values = given.repeated(&parameter.key).into_iter();
        let unusual = values.filter(|value| Some(plain(value)) != usual);
        settings.extend(unusual.map(|value| (parameter.key.clone(), value)));
    }
    Ok(spelled(read.name(), &settings))
}

/// A spec in one fixed spelling and order.
pub(crate) fn spelled(name: &str, settings: &[(String, String)]) -> String {
    let spell = |(key, value): &(String, String)| format!("{key}={}", plain(value));
    let mut settings: Vec<_> = settings.iter().map(spell).collect();
    settings.sort();
    let colon = if settings.is_empty() { "" } else { ":" };
    format!("{}{colon}{}", name.to_lowercase(), settings.join(","))
}

fn plain(value: &str) -> String {
    value.parse::<f64>().map_or(value.to_lowercase(), |number| number.to_string())
}
