//! Reading, listing, loading and retracting facts.

use super::builtin::{Builtin, MANY, builtin, count, fact_id, integer, print_list, word};
use crate::error::{Flow, fail, forgivable};
use crate::modules::Namespace;
use crate::template::SlotDefault;
use crate::value::{escaped, spaced};
use crate::{Engine, Fact, FactId, Value};

pub(super) static ALL: &[Builtin] = &[
    // First, where `SLOT_VALUE` expects it.
    builtin("fact-slot-value", 2..=2, |engine, a| {
        if let Value::Instance(_) | Value::InstanceName(_) = a[0] {
            return engine.get_slot(&a[0], word(&a[1])?);
        }
        let (fact, slot) = (fact(engine, &a[0])?, word(&a[1])?);
        if fact.template.ordered && slot == "implied" {
            return Ok(Value::multifield(fact.values.iter().cloned()));
        }
        fact.template.position(slot).map(|at| fact.values[at].clone()).or_else(fail)
    }),
    builtin("retract", 1..=MANY, |engine, a| {
        for fact in a.iter().flat_map(Value::fields) {
            let ids = match fact.as_str() {
                Some("*") => engine.facts().map(Fact::id).collect(),
                _ => vec![fact_id(fact)?],
            };
            ids.into_iter().try_for_each(|id| engine.remove(id))?;
        }
        Ok(Value::Void)
    }),
    builtin("fact-index", 1..=1, |engine, a| {
        Ok(engine.fact(fact_id(&a[0])?).map_or(-1, |fact| fact.id.0 as i64).into())
    }),
    builtin("fact-existp", 1..=1, |engine, a| Ok(engine.fact(fact_id(&a[0])?).is_some().into())),
    builtin("fact-relation", 1..=1, |engine, a| {
        Ok(engine.fact(fact_id(&a[0])?).map_or(false.into(), |fact| Value::symbol(fact.relation())))
    }),
    builtin("fact-slot-names", 1..=1, |engine, a| {
        let template = &fact(engine, &a[0])?.template;
        let names = template.slots.iter().map(|slot| &*slot.name);
        Ok(Value::multifield(names.chain(template.ordered.then_some("implied")).map(Value::symbol)))
    }),
    builtin("get-fact-list", 0..=1, |engine, a| {
        Ok(Value::multifield(visible(engine, a.first())?.iter().map(|fact| Value::Fact(fact.id))))
    }),
    builtin("facts", 0..=4, list),
    builtin("assert-string", 1..=1, |engine, a| Ok(engine.read_facts("string", word(&a[0])?)?.0)),
    builtin("fact-index-to-fact", 1..=1, |engine, a| {
        Ok(engine.fact(fact_id(&a[0])?).map_or(false.into(), |fact| Value::Fact(fact.id)))
    }),
    builtin("ppfact", 1..=3, pretty_print),
    builtin("load-facts", 1..=1, |engine, a| {
        let path = word(&a[0])?;
        let text = engine.routers.host.read_source(path).map_err(forgivable((-1).into()))?;
        count(engine.read_facts(path, &text)?.1)
    }),
    builtin("save-facts", 1..=MANY, |engine, a| {
        let templates = a.iter().skip(2).map(word).collect::<Flow<Vec<_>>>()?;
        let mut facts = visible(engine, None)?;
        facts.retain(|fact| templates.is_empty() || templates.contains(&fact.relation()));
        let lines: Vec<String> = facts.iter().map(|fact| fact.write(escaped) + "\n").collect();
        let written = engine.routers.host.write_file(word(&a[0])?, &lines.concat(), false);
        written.map_err(forgivable((-1).into()))?;
        count(lines.len())
    }),
];

fn fact<'a>(engine: &'a Engine, address: &Value) -> Flow<&'a Fact> {
    Ok(engine.memory.get(fact_id(address)?)?)
}

/// `(ppfact FACT [CHANNEL [LEAVE-OUT-DEFAULTS]])`.
fn pretty_print(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (fact, is_short) =
        (fact(engine, &arguments[0])?, arguments.get(2).is_some_and(Value::is_true));
    let mut text = format!("({}", fact.relation());
    if fact.template.ordered {
        text += &spaced(fact.values(), Value::to_string);
    }
    for (slot, value) in fact.template.slots.iter().zip(fact.values()) {
        if !(is_short && matches!(&slot.default, SlotDefault::Fixed(usual) if usual == value)) {
            text += &format!(" \n   ({}{})", slot.name, spaced(value.fields(), Value::to_string));
        }
    }
    match arguments.get(1).map_or(Ok("t"), word)? {
        "nil" => Ok(Value::string(&(text + ")"))),
        channel => Ok(engine.print(channel, &(text + ")\n")).map(|()| Value::Void)?),
    }
}

/// The facts that a module sees; by default the current one, and for `*` any.
fn visible<'a>(engine: &'a Engine, module: Option<&Value>) -> Flow<Vec<&'a Fact>> {
    let modules = &engine.program.modules;
    let module = module.map_or(Ok(modules.all[modules.current].name.as_str()), word)?;
    if module != "*" {
        modules.named(module).or_else(fail)?;
    }
    let seen = |id: usize| {
        let name = format!("{module}::{}", engine.program.templates[id].name);
        module == "*" || modules.find(Namespace::Template, &name) == Some(id)
    };
    let seen: Vec<bool> = (0..engine.program.templates.len()).map(seen).collect();
    Ok(engine.facts().filter(|fact| seen[fact.template.id]).collect())
}

/// `(facts [MODULE] [FIRST [LAST [MOST]]])`.
fn list(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let module = arguments.first().filter(|first| first.as_str().is_some());
    let numbers = arguments[module.iter().len()..].iter().map(integer).collect::<Flow<Vec<_>>>()?;
    let number =
        |at: usize, otherwise| numbers.get(at).map_or(otherwise, |&number| number.max(0) as u64);
    let range = FactId(number(0, 0))..=FactId(number(1, u64::MAX));
    let facts = visible(engine, module)?.into_iter().filter(|fact| range.contains(&fact.id));
    let facts = facts.take(number(2, u64::MAX) as usize);
    let lines: Vec<String> = facts.map(|fact| format!("{:<7} {fact}\n", fact.id)).collect();
    print_list(engine, &lines, "fact")
}
