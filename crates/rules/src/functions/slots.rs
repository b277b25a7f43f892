//! What a template or a class says of its slots.

use super::builtin::{Builtin, builtin, symbols, word};
use crate::error::{Flow, fail};
use crate::modules::Namespace;
use crate::template::{Slot, SlotDefault};
use crate::{Engine, Text, Value};

/// The same question of a template's slot and of a class's.
macro_rules! of_both {
    ([$($name:literal $answer:expr,)*] $($others:expr,)*) => {
        &[$(
            builtin(concat!("deftemplate-slot-", $name), 2..=2, |engine, a| {
                ask(engine, template_slot, a, $answer)
            }),
            builtin(concat!("slot-", $name), 2..=2, |engine, a| ask(engine, class_slot, a, $answer)),
        )* $($others,)*]
    };
}

pub(super) static ALL: &[Builtin] = of_both![
    [
        "types" |_, slot| symbols(TYPES.into_iter().filter(|name| slot.allowed.has_type(name))),
        "range" |_, slot| Ok(range(slot)),
        "cardinality" |_, slot| Ok(cardinality(slot)),
        "allowed-values" |_, slot| Ok(or_false(&slot.allowed.values)),
        "allowed-classes" |_, slot| Ok(or_false(&slot.allowed.classes)),
        "default-value" default_value,
    ]
    builtin("deftemplate-slot-names", 1..=1, |engine, a| {
        symbols(slots_of(engine, &a[0])?.iter().map(|slot| &*slot.name))
    }),
    builtin("deftemplate-slot-existp", 2..=2, |engine, a| {
        let name = word(&a[1])?;
        Ok(slots_of(engine, &a[0])?.iter().any(|slot| *slot.name == *name).into())
    }),
    builtin("deftemplate-slot-multip", 2..=2, |engine, a| Ok(template_slot(engine, a)?.multi.into())),
    builtin("deftemplate-slot-singlep", 2..=2, |engine, a| {
        Ok((!template_slot(engine, a)?.multi).into())
    }),
    builtin("deftemplate-slot-defaultp", 2..=2, |engine, a| {
        Ok(match template_slot(engine, a)?.default {
            SlotDefault::Required => false.into(),
            SlotDefault::Fixed(_) => Value::symbol("static"),
            SlotDefault::Dynamic(_) => Value::symbol("dynamic"),
        })
    }),
];

const TYPES: [&str; 8] = [
    "FLOAT",
    "INTEGER",
    "SYMBOL",
    "STRING",
    "EXTERNAL-ADDRESS",
    "FACT-ADDRESS",
    "INSTANCE-ADDRESS",
    "INSTANCE-NAME",
];

fn ask(
    engine: &mut Engine,
    find: fn(&Engine, &[Value]) -> Flow<Slot>,
    arguments: &[Value],
    answer: fn(&mut Engine, &Slot) -> Flow,
) -> Flow {
    let slot = find(engine, arguments)?;
    answer(engine, &slot)
}

/// Ordered facts have the one slot `implied`.
fn slots_of(engine: &Engine, template: &Value) -> Flow<Vec<Slot>> {
    let name = word(template)?;
    match engine.program.modules.find_anywhere(Namespace::Template, name) {
        Some(id) if engine.program.templates[id].ordered => {
            Ok(vec![Slot::plain(Text::new("implied"), true)])
        }
        Some(id) => Ok(engine.program.templates[id].slots.clone()),
        None => fail(format!("no template `{name}` is defined")),
    }
}

fn template_slot(engine: &Engine, arguments: &[Value]) -> Flow<Slot> {
    let name = word(&arguments[1])?;
    let found = slots_of(engine, &arguments[0])?.into_iter().find(|slot| *slot.name == *name);
    found.map_or_else(|| fail(format!("`{}` has no slot `{name}`", arguments[0])), Ok)
}

fn class_slot(engine: &Engine, arguments: &[Value]) -> Flow<Slot> {
    let class =
        &engine.program.classes.all[engine.program.class(word(&arguments[0])?).or_else(fail)?];
    Ok(class.slots[class.position(word(&arguments[1])?).or_else(fail)?].slot.clone())
}

fn or_false(values: &[Value]) -> Value {
    if values.is_empty() { false.into() } else { Value::multifield(values.to_vec()) }
}

pub(super) fn range(slot: &Slot) -> Value {
    let ends = slot.allowed.range.iter().zip(["-oo", "+oo"]);
    let ends = ends.map(|(end, open)| end.clone().unwrap_or_else(|| Value::symbol(open)));
    let is_numeric = slot.allowed.has_type("INTEGER") || slot.allowed.has_type("FLOAT");
    if is_numeric { Value::multifield(ends) } else { false.into() }
}

pub(super) fn cardinality(slot: &Slot) -> Value {
    let most = match *slot.allowed.cardinality.end() {
        usize::MAX => Value::symbol("+oo"),
        most => Value::Integer(most as i64),
    };
    let ends = [Value::Integer(*slot.allowed.cardinality.start() as i64), most];
    Value::multifield(ends.into_iter().filter(|_| slot.multi))
}

fn default_value(engine: &mut Engine, slot: &Slot) -> Flow {
    match slot.default {
        SlotDefault::Required => Ok(Value::symbol("?NONE")),
        _ => engine.slot_default(slot),
    }
}
