//! A fact, as the host sees it.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::template::Template;
use crate::value::spaced;
use crate::{FactId, Text, Value};

/// A fact. It displays as CLIPS writes it: `(need (name hunger) (level 85))`.
#[derive(Clone, Debug)]
pub struct Fact {
    pub(crate) id: FactId,
    pub(crate) template: Arc<Template>,
    pub(crate) values: Arc<[Value]>,
    pub(crate) origin: Option<Text>,
}

impl Fact {
    /// Its address.
    pub fn id(&self) -> FactId {
        self.id
    }

    /// The name of its template, or the first word of an ordered fact.
    pub fn relation(&self) -> &str {
        &self.template.name
    }

    /// The names of its template's slots; none for an ordered fact.
    pub fn slot_names(&self) -> impl Iterator<Item = &str> {
        self.template.slots.iter().filter(|_| !self.template.ordered).map(|slot| &*slot.name)
    }

    /// The fields after the first word, or the slots in the template's order.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The value of a template's slot.
    pub fn slot(&self, name: &str) -> Option<&Value> {
        self.template.position(name).ok().map(|at| &self.values[at])
    }

    /// The rule that asserted it or last modified it.
    pub fn asserted_by(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    /// The fact as text, with each field written by `show`.
    pub(crate) fn write(&self, show: fn(&Value) -> String) -> String {
        let body = if self.template.ordered {
            spaced(&self.values, show)
        } else {
            let slots = self.template.slots.iter().zip(self.values());
            slots
                .map(|(slot, value)| format!(" ({}{})", slot.name, spaced(value.fields(), show)))
                .collect()
        };
        format!("({}{body})", self.relation())
    }

    /// The fact as text, with dots for the slots that are the same among `other`.
    pub(crate) fn changes_from(&self, other: &[Value]) -> String {
        let slots = self.template.slots.iter().zip(self.values()).zip(other);
        let mut parts: Vec<String> = slots
            .map(|((slot, value), other)| match value == other {
                true => "...".to_owned(),
                false => format!("({}{})", slot.name, spaced(value.fields(), Value::to_string)),
            })
            .collect();
        parts.dedup();
        format!("({} {})", self.relation(), parts.join(" "))
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(Value::to_string))
    }
}
