//! Listing, printing and removing constructs: the same five functions for each kind.

use super::builtin::{Builtin, builtin, modules, print_by_module, print_list, show, symbols, word};
use crate::error::{Flow, fail, forgivable};
use crate::modules::{MAIN, Namespace};
use crate::objects::Classes;
use crate::{Engine, Value, pretty};

macro_rules! for_each_kind {
    ([$($kind:literal $plural:literal)*] $($others:expr,)*) => {
        &[$(
            builtin(concat!("list-", $plural), 0..=1, |engine, a| list(engine, $kind, a)),
            builtin(concat!("get-", $kind, "-list"), 0..=1, |engine, a| get_list(engine, $kind, a)),
            builtin(concat!($kind, "-module"), 1..=1, |engine, a| owner(engine, $kind, a)),
            builtin(concat!("pp", $kind), 1..=2, |engine, a| pretty_print(engine, $kind, a)),
            builtin(concat!("un", $kind), 1..=1, |engine, a| undefine(engine, $kind, a)),
        )* $($others,)*]
    };
}

pub(super) static ALL: &[Builtin] = for_each_kind![
    [
        "defrule" "defrules" "deffacts" "deffacts" "deftemplate" "deftemplates"
        "defglobal" "defglobals" "deffunction" "deffunctions" "defclass" "defclasses"
        "definstances" "definstances" "defgeneric" "defgenerics"
    ]
    builtin("rules", 0..=1, |engine, a| list(engine, "defrule", a)),
    builtin("show-defglobals", 0..=1, show_globals),
    builtin("ppdefmodule", 1..=2, |engine, a| pretty_print(engine, "defmodule", a)),
    builtin("get-defmodule-list", 0..=0, |engine, _| symbols(module_names(engine))),
    builtin("list-defmodules", 0..=0, list_modules),
];

/// The predefined classes, as CLIPS lists them.
const SYSTEM_CLASSES: &str = "FLOAT INTEGER SYMBOL STRING MULTIFIELD EXTERNAL-ADDRESS FACT-ADDRESS \
    INSTANCE-ADDRESS INSTANCE-NAME OBJECT PRIMITIVE NUMBER LEXEME ADDRESS INSTANCE USER";

fn module_names(engine: &Engine) -> impl Iterator<Item = &str> {
    engine.program.modules.all.iter().map(|module| &*module.name)
}

fn list_modules(engine: &mut Engine, _: &[Value]) -> Flow {
    let lines: Vec<String> = module_names(engine).map(|name| format!("{name}\n")).collect();
    print_list(engine, &lines, "defmodule")
}

fn names(engine: &Engine, kind: &str, module: usize) -> Vec<String> {
    let system = SYSTEM_CLASSES.split(' ').filter(|_| kind == "defclass" && module == MAIN);
    system.map(str::to_owned).chain(engine.program.catalog.names(kind, module)).collect()
}

fn list(engine: &mut Engine, kind: &str, arguments: &[Value]) -> Flow {
    print_by_module(engine, arguments.first(), kind, &|engine, module| names(engine, kind, module))
}

fn get_list(engine: &mut Engine, kind: &str, arguments: &[Value]) -> Flow {
    let (is_all, mut all) = (arguments.first().and_then(Value::as_str) == Some("*"), Vec::new());
    for module in modules(engine, arguments.first())? {
        let prefix = if is_all {
            format!("{}::", engine.program.modules.all[module].name)
        } else {
            String::new()
        };
        all.extend(
            names(engine, kind, module)
                .iter()
                .map(|name| Value::symbol(&format!("{prefix}{name}"))),
        );
    }
    Ok(Value::multifield(all))
}

fn show_globals(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (program, mut text) = (&engine.program, String::new());
    for module in modules(engine, arguments.first())? {
        for name in program.catalog.names("defglobal", module) {
            let id = program.modules.seen_from(module, Namespace::Global, &name);
            text.extend(id.map(|id| format!("?*{name}* = {}\n", program.globals[id].value)));
        }
    }
    show(engine, &text)
}

/// The module and the bare name of a construct; by preference, of the current module's.
fn find<'a>(engine: &Engine, kind: &'static str, name: &'a Value) -> Flow<(usize, &'a str)> {
    let (name, program) = (word(name)?, &engine.program);
    let (candidates, bare) = match name.split_once("::") {
        Some((module, bare)) => (Vec::from_iter(program.modules.named(module).ok()), bare),
        None => (
            [program.modules.current].into_iter().chain(0..program.modules.all.len()).collect(),
            name,
        ),
    };
    let is_given = |module| match kind {
        "defclass" => Classes::system(bare).is_some() && module == MAIN,
        "defmodule" => bare == "MAIN" && module == MAIN,
        _ => false,
    };
    let has_it =
        |&module: &usize| program.catalog.get(kind, module, bare).is_some() || is_given(module);
    let module = candidates.into_iter().find(has_it).ok_or_else(|| {
        let known = names(engine, kind, program.modules.current);
        let hint = counterplay_sexpr::suggestion(name, known.iter().map(String::as_str));
        forgivable(Value::Void)(format!("there is no {kind} `{name}`{hint}"))
    })?;
    Ok((module, bare))
}

fn owner(engine: &mut Engine, kind: &'static str, arguments: &[Value]) -> Flow {
    Ok(Value::symbol(&engine.program.modules.all[find(engine, kind, &arguments[0])?.0].name))
}

fn pretty_print(engine: &mut Engine, kind: &'static str, arguments: &[Value]) -> Flow {
    let (module, name) = find(engine, kind, &arguments[0])?;
    let (site, module) =
        (engine.program.catalog.get(kind, module, name), &engine.program.modules.all[module].name);
    let text = match site.flatten() {
        Some(site) => pretty::construct(site, module),
        None if kind == "defgeneric" => format!("(defgeneric {module}::{name})\n"),
        None => String::new(),
    };
    match arguments.get(1).map_or(Ok("t"), word)? {
        "nil" => Ok(Value::string(&text)),
        channel => Ok(engine.print(channel, &text).map(|()| Value::Void)?),
    }
}

fn undefine(engine: &mut Engine, kind: &'static str, arguments: &[Value]) -> Flow {
    engine.check_not_matching()?;
    if word(&arguments[0])? != "*" {
        let (module, name) = find(engine, kind, &arguments[0])?;
        return remove(engine, kind, module, name).map(|()| Value::Void);
    }
    let module = engine.program.modules.current;
    for name in engine.program.catalog.names(kind, module) {
        remove(engine, kind, module, &name)?;
    }
    Ok(Value::Void)
}

/// Code that is already compiled keeps a function or a global that is removed.
fn remove(engine: &mut Engine, kind: &'static str, module: usize, name: &str) -> Flow<()> {
    let in_use = || Err(forgivable(Value::Void)(format!("`{name}` is in use")).into());
    let program = &mut engine.program;
    let is_other = |own: usize, other: &str| own != module || other != name;
    match kind {
        "defrule" => {
            let rule = program.rule_ids.get(&(module, name.to_owned()));
            if let Some(rule) = rule.and_then(|&id| program.rules[id].clone()) {
                engine.remove_rule(&rule);
            }
        }
        "deffacts" => program.deffacts.retain(|own| is_other(own.module, &own.name)),
        "definstances" => program.definstances.retain(|own| is_other(own.module, &own.name)),
        "defglobal" => drop(program.modules.forget(module, Namespace::Global, name)),
        "deftemplate" => {
            let id = program.modules.seen_from(module, Namespace::Template, name);
            if id.is_some_and(|id| engine.is_template_in_use(id)) {
                return in_use();
            }
            engine.program.modules.forget(module, Namespace::Template, name);
        }
        "defclass" if Classes::system(name).is_some() => return fail("that class is predefined"),
        "defclass" => {
            let id = program.modules.seen_from(module, Namespace::Class, name);
            let family = id.map(|id| program.classes.family(id)).unwrap_or_default();
            if family.iter().any(|&class| engine.instances.of(class).next().is_some()) {
                return in_use();
            }
            for id in family {
                let class = &program.classes.all[id];
                program.modules.forget(class.module, Namespace::Class, &class.name);
                program.catalog.remove(kind, class.module, &class.name);
                program.classes.detach(id);
            }
        }
        _ => drop(program.modules.forget(module, Namespace::Function, name)),
    }
    engine.program.catalog.remove(kind, module, name);
    Ok(())
}
