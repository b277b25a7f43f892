//! Reading, changing, listing, saving and loading instances.

use crate::error::{Flow, fail, forgivable};
use crate::expr::Verb;
use crate::functions::builtin::{
    Builtin, MANY, builtin, count, expected, print_by_module, print_list, word,
};
use crate::functions::multifields::{delete, insert, replace};
use crate::objects::{Classes, StoredInstance};
use crate::value::escaped;
use crate::{Engine, Value};

type Edit = fn(&mut Engine, &[Value]) -> Flow;

pub(crate) static ALL: &[Builtin] = &[
    // First, where `PUT_SLOT` expects it.
    builtin("dynamic-put", 1..=MANY, put),
    builtin("put", 1..=MANY, put),
    builtin("dynamic-get", 1..=1, get),
    builtin("get", 1..=1, get),
    builtin("init-slots", 0..=0, |engine, _| engine.init_slots(&engine.receiver()?)),
    builtin("delete-instance", 0..=0, |engine, _| engine.delete_instance(&engine.receiver()?)),
    builtin("ppinstance", 0..=0, |engine, _| engine.print_instance(&engine.receiver()?)),
    builtin("unmake-instance", 1..=MANY, |engine, a| {
        let mut all_went = true;
        for target in a {
            let targets = match target.as_str() {
                Some("*") => engine.addresses(),
                _ => vec![address(engine, target)?],
            };
            all_went &= engine.unmake(&targets)?.is_true();
        }
        Ok(all_went.into())
    }),
    builtin("instance-address", 1..=2, |engine, a| address(engine, &a[a.len() - 1])),
    builtin("instance-name", 1..=1, |engine, a| {
        Ok(Value::InstanceName(engine.instance(&a[0])?.name.clone()))
    }),
    builtin("instance-existp", 1..=1, |engine, a| match &a[0] {
        Value::Instance(_) | Value::InstanceName(_) | Value::Symbol(_) | Value::Boolean(_) => {
            Ok(engine.instances.find(&a[0]).is_some().into())
        }
        other => expected("an instance", other),
    }),
    builtin("instancep", 1..=1, |_, a| Ok(a[0].type_name().starts_with("INSTANCE").into())),
    builtin("instance-namep", 1..=1, |_, a| Ok((a[0].type_name() == "INSTANCE-NAME").into())),
    builtin("instance-addressp", 1..=1, |_, a| Ok((a[0].type_name() == "INSTANCE-ADDRESS").into())),
    builtin("symbol-to-instance-name", 1..=1, |_, a| Ok(Value::instance_name(word(&a[0])?))),
    builtin("instance-name-to-symbol", 1..=1, |_, a| Ok(Value::symbol(word(&a[0])?))),
    builtin("class", 1..=1, class),
    builtin("type", 1..=1, class),
    builtin("slot-insert$", 4..=MANY, |engine, a| edit(engine, &a[0], &a[1..], insert, true)),
    builtin("slot-replace$", 5..=MANY, |engine, a| edit(engine, &a[0], &a[1..], replace, true)),
    builtin("slot-delete$", 4..=4, |engine, a| edit(engine, &a[0], &a[1..], delete, true)),
    builtin("slot-direct-insert$", 3..=MANY, |engine, a| edit_directly(engine, a, insert)),
    builtin("slot-direct-replace$", 4..=MANY, |engine, a| edit_directly(engine, a, replace)),
    builtin("slot-direct-delete$", 3..=3, |engine, a| edit_directly(engine, a, delete)),
    builtin("instances", 0..=3, list),
    builtin("save-instances", 1..=MANY, save),
    builtin("load-instances", 1..=1, |engine, a| load(engine, word(&a[0])?, Verb::Make)),
    builtin("restore-instances", 1..=1, |engine, a| load(engine, word(&a[0])?, Verb::Restore)),
];

fn address(engine: &Engine, target: &Value) -> Flow {
    Ok(Value::Instance(engine.instance(target)?.address.clone()))
}

fn get(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let slot = word(&arguments[0])?;
    engine.get_slot(&engine.receiver_with(slot)?, slot)
}

fn put(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let slot = word(&arguments[0])?;
    engine.put_slot(&engine.receiver_with(slot)?, slot, &arguments[1..])
}

fn class(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let class = match &arguments[0] {
        Value::Void => return Ok(Value::symbol("VOID")),
        target @ (Value::Instance(_) | Value::InstanceName(_)) => engine.instance(target)?.class,
        other => Classes::of_primitive(other),
    };
    Ok(Value::Symbol(engine.program.classes.all[class].name.clone()))
}

/// Applies a function such as `insert$` to the slot that the first of `arguments` names.
fn edit(
    engine: &mut Engine,
    target: &Value,
    arguments: &[Value],
    edit: Edit,
    by_message: bool,
) -> Flow {
    let (target, slot) = (address(engine, target)?, word(&arguments[0])?);
    let old = engine.get_slot(&target, slot)?;
    let new = edit(engine, &[&[old], &arguments[1..]].concat())?;
    engine.set_slot(&target, slot, &[new], by_message)
}

fn edit_directly(engine: &mut Engine, arguments: &[Value], how: Edit) -> Flow {
    let target = engine.receiver_with(word(&arguments[0])?)?;
    edit(engine, &target, arguments, how, false).map(|_| true.into())
}

/// The classes that some words name, with their subclasses if one of the words is `inherit`.
fn classes_named(engine: &Engine, words: &[Value]) -> Flow<Vec<usize>> {
    let words = words.iter().map(word).collect::<Flow<Vec<_>>>()?;
    let mut classes = Vec::new();
    for name in words.iter().filter(|&&name| name != "inherit") {
        let class = engine.program.class(name).map_err(forgivable(Value::Void))?;
        classes.extend(if words.contains(&"inherit") {
            engine.program.classes.family(class)
        } else {
            vec![class]
        });
    }
    Ok(classes)
}

fn visible(engine: &Engine) -> impl Iterator<Item = &StoredInstance> {
    let program = &engine.program;
    engine.instances.all().filter(|own| program.sees_class(program.modules.current, own.class))
}

/// `(instances [MODULE [CLASS [inherit]]])`.
fn list(engine: &mut Engine, arguments: &[Value]) -> Flow {
    fn line(engine: &Engine, instance: &StoredInstance) -> String {
        format!("[{}] of {}", instance.name, engine.program.classes.all[instance.class].name)
    }
    let Some((module, words)) = arguments.split_first() else {
        let lines: Vec<String> = visible(engine).map(|own| line(engine, own) + "\n").collect();
        return print_list(engine, &lines, "instance");
    };
    let named = classes_named(engine, words)?;
    print_by_module(engine, Some(module), "instance", &|engine, module| {
        let (program, mut classes) = (&engine.program, named.clone());
        if words.is_empty() {
            classes.extend(
                (0..program.classes.all.len())
                    .filter(|&at| program.classes.all[at].module == module),
            );
        }
        classes.retain(|&class| program.sees_class(module, class));
        classes
            .iter()
            .flat_map(|&class| engine.instances.of(class))
            .map(|own| line(engine, own))
            .collect()
    })
}

/// `(save-instances PATH [local | visible [[inherit] CLASS...]])`.
fn save(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (program, named) =
        (&engine.program, classes_named(engine, arguments.get(2..).unwrap_or_default())?);
    let is_local = match arguments.get(1).map_or(Ok("local"), word)? {
        scope @ ("local" | "visible") => scope == "local",
        _ => return fail("expected local or visible"),
    };
    let is_saved = |own: &&StoredInstance| {
        (named.is_empty() || named.contains(&own.class))
            && (!is_local || program.classes.all[own.class].module == program.modules.current)
    };
    let show = |field: &Value| match field {
        Value::Instance(address) => format!("[{}]", address.name()),
        Value::Fact(_) => format!("\"{field}\""),
        _ => escaped(field),
    };
    let text = |own| {
        format!("({})\n\n", engine.instances.snapshot(own, &program.classes).write("\n   ", show))
    };
    let texts: Vec<String> = visible(engine).filter(is_saved).map(text).collect();
    let written = engine.routers.host.write_file(word(&arguments[0])?, &texts.concat(), false);
    written.map_err(forgivable((-1).into()))?;
    count(texts.len())
}

fn load(engine: &mut Engine, path: &str, verb: Verb) -> Flow {
    let text = engine.routers.host.read_source(path).map_err(forgivable((-1).into()))?;
    count(engine.read_instances(path, &text, verb)?)
}
