//! The shape of a kind of fact.

use std::ops::RangeInclusive;

use counterplay_sexpr::suggestion;

use crate::expr::Body;
use crate::{Error, FactId, InstanceAddress, Result, Text, Value};

#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) id: usize,
    pub(crate) name: Text,
    /// An ordered fact has any number of fields and no slots.
    pub(crate) ordered: bool,
    pub(crate) slots: Vec<Slot>,
    /// The definition, by which a repeated one is known.
    pub(crate) text: String,
}

impl Template {
    /// Sets the named slots among a fact's values.
    pub(crate) fn fill(
        &self,
        values: &mut [Value],
        slots: &mut dyn Iterator<Item = (&str, Value)>,
    ) -> Result<()> {
        for (name, value) in slots {
            let at = self.position(name).map_err(Error::failed)?;
            values[at] = self.slots[at].fit(value).map_err(Error::failed)?;
        }
        Ok(())
    }

    pub(crate) fn position(&self, slot: &str) -> Result<usize, String> {
        let names = || self.slots.iter().map(|known| &*known.name);
        names().position(|known| known == slot).ok_or_else(|| {
            format!("`{}` has no slot `{slot}`{}", self.name, suggestion(slot, names()))
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) name: Text,
    pub(crate) multi: bool,
    pub(crate) default: SlotDefault,
    pub(crate) allowed: SlotConstraints,
}

impl Slot {
    /// A slot with no constraints and no default.
    pub(crate) fn plain(name: Text, multi: bool) -> Slot {
        Slot { name, multi, default: SlotDefault::Required, allowed: SlotConstraints::anything() }
    }

    /// The check that `set-dynamic-constraint-checking` turns on.
    pub(crate) fn check(&self, value: &Value) -> Result<()> {
        let (fields, name) = (value.fields(), &self.name);
        let fault = |field| Some((self.allowed.violation(field)?, field));
        if let Some((wanted, field)) = fields.iter().find_map(fault) {
            Err(Error::failed(format!("slot `{name}` takes {wanted}, not `{field}`")))
        } else if self.multi && !self.allowed.cardinality.contains(&fields.len()) {
            Err(Error::failed(format!("slot `{name}` cannot hold {} values", fields.len())))
        } else {
            Ok(())
        }
    }

    /// The value as the slot stores it.
    pub(crate) fn fit(&self, value: Value) -> Result<Value, String> {
        match value {
            Value::Multifield(_) if self.multi => Ok(value),
            _ if self.multi => Ok(Value::multifield([value])),
            Value::Multifield(_) | Value::Void => {
                Err(format!("slot `{}` holds exactly one value", self.name))
            }
            _ => Ok(value),
        }
    }
}

/// What a slot holds when an assertion leaves it out.
#[derive(Clone, Debug)]
pub(crate) enum SlotDefault {
    Required,
    Fixed(Value),
    Dynamic(Body),
}

/// A slot's constraints. As in CLIPS, they are checked on the constants in a program's text.
#[derive(Clone, Debug)]
pub(crate) struct SlotConstraints {
    /// Type names; empty allows all.
    pub(crate) types: Vec<&'static str>,
    /// The types whose values must be among `values`.
    pub(crate) listed: Vec<&'static str>,
    pub(crate) values: Vec<Value>,
    pub(crate) range: [Option<Value>; 2],
    pub(crate) cardinality: RangeInclusive<usize>,
    /// The classes that an instance may have; empty allows all.
    pub(crate) classes: Vec<Value>,
}

impl SlotConstraints {
    pub(crate) fn anything() -> SlotConstraints {
        let (types, listed, values, range, classes) = Default::default();
        SlotConstraints { types, listed, values, range, cardinality: 0..=usize::MAX, classes }
    }

    /// Takes from `other` each kind of constraint that these leave open.
    pub(crate) fn inherit(&mut self, other: &SlotConstraints) {
        if self.types.is_empty() {
            self.types.clone_from(&other.types);
        }
        if self.listed.is_empty() {
            (self.listed, self.values) = (other.listed.clone(), other.values.clone());
        }
        if self.range == [None, None] {
            self.range.clone_from(&other.range);
        }
        if self.cardinality == (0..=usize::MAX) {
            self.cardinality = other.cardinality.clone();
        }
        if self.classes.is_empty() {
            self.classes.clone_from(&other.classes);
        }
    }

    pub(crate) fn has_type(&self, name: &str) -> bool {
        self.types.is_empty() || self.types.contains(&name)
    }

    /// What the slot expects, if `value` is not that.
    pub(crate) fn violation(&self, value: &Value) -> Option<String> {
        let [low, high] = self.range.each_ref().map(|end| end.as_ref().and_then(Value::as_number));
        let number = value.as_number();
        if !self.has_type(value.type_name()) {
            Some(format!("the type {}", self.types.join(" or ")))
        } else if self.listed.contains(&value.type_name()) && !self.values.contains(value) {
            Some(format!("one of {}", Value::multifield(self.values.iter().cloned())))
        } else if let Some((low, _)) = low.zip(number).filter(|(low, number)| number < low) {
            Some(format!("at least {low}"))
        } else {
            let above = high.zip(number).filter(|(high, number)| number > high);
            above.map(|(high, _)| format!("at most {high}"))
        }
    }

    /// The default that follows from the constraints.
    pub(crate) fn derive(&self) -> Value {
        let preferred = [
            "SYMBOL",
            "STRING",
            "INTEGER",
            "FLOAT",
            "INSTANCE-NAME",
            "INSTANCE-ADDRESS",
            "FACT-ADDRESS",
        ];
        let kind = preferred.into_iter().find(|kind| self.has_type(kind)).unwrap_or("SYMBOL");
        let bound = self.range.iter().flatten().next().and_then(Value::as_number);
        match (self.values.iter().find(|value| value.type_name() == kind), kind) {
            (Some(listed), _) => listed.clone(),
            (_, "STRING") => Value::string(""),
            (_, "INTEGER") => Value::Integer(bound.unwrap_or(0.0) as i64),
            (_, "FLOAT") => Value::Float(bound.unwrap_or(0.0)),
            (_, "INSTANCE-NAME") => Value::instance_name("nil"),
            (_, "INSTANCE-ADDRESS") => Value::Instance(InstanceAddress::new(0, "nil")),
            (_, "FACT-ADDRESS") => Value::Fact(FactId(0)),
            _ => Value::symbol("nil"),
        }
    }
}
