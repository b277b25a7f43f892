//! `deftemplate`.

use counterplay_sexpr::Node;

use super::Compiler;
use crate::modules::Namespace;
use crate::template::{Slot, SlotConstraints, SlotDefault, Template};
use crate::{Result, Text, Value};

const EVERY_TYPE: &[&str] = &["SYMBOL", "STRING", "INTEGER", "FLOAT", "INSTANCE-NAME"];

/// The types that a word in `type`, or the end of an `allowed-` attribute, stands for.
fn types_of(word: &str) -> Option<&'static [&'static str]> {
    Some(match word {
        "SYMBOL" | "symbols" => &["SYMBOL"],
        "STRING" | "strings" => &["STRING"],
        "LEXEME" | "lexemes" => &["SYMBOL", "STRING"],
        "INTEGER" | "integers" => &["INTEGER"],
        "FLOAT" | "floats" => &["FLOAT"],
        "NUMBER" | "numbers" => &["INTEGER", "FLOAT"],
        "FACT-ADDRESS" => &["FACT-ADDRESS"],
        "EXTERNAL-ADDRESS" => &["EXTERNAL-ADDRESS"],
        "INSTANCE-NAME" | "instance-names" => &["INSTANCE-NAME"],
        "INSTANCE-ADDRESS" => &["INSTANCE-ADDRESS"],
        "INSTANCE" => &["INSTANCE-NAME", "INSTANCE-ADDRESS"],
        "values" => EVERY_TYPE,
        _ => return None,
    })
}

fn is_open(node: &Node) -> bool {
    node.atom() == Some("?VARIABLE")
}

impl Compiler<'_> {
    pub(super) fn deftemplate(&mut self, node: &Node, name: &str, items: &[Node]) -> Result<()> {
        let text = self.site(node.span).quote();
        let (program, engine) = (&self.engine.program, &*self.engine);
        if let Some(id) = program.modules.own(Namespace::Template, name) {
            if program.templates[id].text == text {
                return Ok(());
            } else if engine.is_template_in_use(id) {
                bail!(self, node, "`{name}` is in use, so it cannot be defined anew");
            }
        }
        let mut slots: Vec<Slot> = Vec::new();
        for item in items {
            let slot = self.slot(item)?;
            if slots.iter().any(|other| other.name == slot.name) {
                bail!(self, item, "slot `{}` is defined twice", slot.name);
            }
            slots.push(slot);
        }
        let name = Text::new(name);
        self.engine.program.add_template(|id| Template { id, name, ordered: false, slots, text });
        Ok(())
    }

    fn slot(&mut self, node: &Node) -> Result<Slot> {
        let Some((kind @ ("slot" | "field" | "multislot" | "multifield"), [name, attributes @ ..])) =
            node.form()
        else {
            bail!(self, node, "expected `(slot NAME ...)` or `(multislot NAME ...)`")
        };
        let name = Text::new(self.name(name, "the slot's name")?);
        let mut slot = Slot::plain(name, kind.starts_with("multi"));
        self.attributes(&mut slot, node, &Vec::from_iter(attributes), None)?;
        Ok(slot)
    }

    /// Gives a slot its constraints, with those of `base` that it leaves open, and its default.
    /// Says whether it has a default of its own.
    pub(super) fn attributes(
        &mut self,
        slot: &mut Slot,
        node: &Node,
        attributes: &[&Node],
        base: Option<&SlotConstraints>,
    ) -> Result<bool> {
        let mut default = None;
        for &attribute in attributes {
            match self.form(attribute, "an attribute, such as `(default 0)`")? {
                (kind @ ("default" | "default-dynamic"), values) => {
                    default = Some((attribute, kind, values))
                }
                (kind, values) => self.constrain(&mut slot.allowed, attribute, kind, values)?,
            }
        }
        base.into_iter().for_each(|base| slot.allowed.inherit(base));
        let (fewest, derived) = (*slot.allowed.cardinality.start(), slot.allowed.derive());
        self.engine.check_size(fewest).map_err(|error| error.at(&self.site(node.span)))?;
        let derived = if slot.multi { Value::multifield(vec![derived; fewest]) } else { derived };
        slot.default = match default {
            None => SlotDefault::Fixed(derived),
            Some((_, _, [only])) if only.atom() == Some("?DERIVE") => SlotDefault::Fixed(derived),
            Some((_, _, [only])) if only.atom() == Some("?NONE") => SlotDefault::Required,
            Some((attribute, kind, values)) => {
                let expr = self.slot_value(slot, attribute, values)?;
                let body = self.finish(expr)?;
                if kind == "default" {
                    let value = slot.fit(self.engine.evaluate(&body)?);
                    SlotDefault::Fixed(value.map_err(|fault| self.error(attribute, fault))?)
                } else {
                    SlotDefault::Dynamic(body)
                }
            }
        };
        Ok(default.is_some())
    }

    fn constrain(
        &mut self,
        allowed: &mut SlotConstraints,
        node: &Node,
        kind: &str,
        values: &[Node],
    ) -> Result<()> {
        match (kind, values, kind.strip_prefix("allowed-").and_then(types_of)) {
            ("type", [only], _) | (_, [only], Some(_)) if is_open(only) => {}
            ("type", ..) => {
                for value in values {
                    let word = self.name(value, "a type")?;
                    let known = "SYMBOL, STRING, LEXEME, INTEGER, FLOAT, NUMBER, FACT-ADDRESS, \
                                 INSTANCE, INSTANCE-NAME and INSTANCE-ADDRESS";
                    let Some(types) = types_of(word).filter(|_| word == word.to_uppercase()) else {
                        bail!(self, value, "unknown type `{word}`; the types are {known}")
                    };
                    allowed.types.extend(types);
                }
            }
            (_, _, Some(types)) => {
                allowed.listed.extend(types);
                for value in values {
                    let Some(constant) = self.constant(value)? else {
                        bail!(self, value, "expected a constant")
                    };
                    allowed.values.push(constant);
                }
            }
            ("range", [low, high], _) => allowed.range = [self.bound(low)?, self.bound(high)?],
            ("cardinality", [low, high], _) => {
                let count = |end: Option<Value>| Some(end?.as_number()? as usize);
                let (low, high) = (count(self.bound(low)?), count(self.bound(high)?));
                allowed.cardinality = low.unwrap_or(0)..=high.unwrap_or(usize::MAX);
            }
            // A class may be named before it is defined.
            ("allowed-classes", ..) => {
                for value in values.iter().filter(|value| !is_open(value)) {
                    allowed.classes.push(Value::symbol(self.name(value, "a class")?));
                }
            }
            _ => {
                let known = "default, default-dynamic, type, allowed-values or its like, \
                             `(range LOW HIGH)` or `(cardinality LOW HIGH)`";
                bail!(self, node, "expected {known}");
            }
        }
        Ok(())
    }

    fn bound(&mut self, node: &Node) -> Result<Option<Value>> {
        match self.constant(node)? {
            None if is_open(node) => Ok(None),
            Some(number) if number.as_number().is_some() => Ok(Some(number)),
            _ => self.refuse(node, "expected a number or `?VARIABLE`"),
        }
    }
}
