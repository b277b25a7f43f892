//! The functions that steer the engine.

use super::builtin::{
    Builtin, MANY, builtin, integer, module, modules, print_by_module, show, word,
};
use crate::error::{Flow, Unwind, forgivable};
use crate::loading::Reading;
use crate::{Engine, Error, Value};

pub(super) static ALL: &[Builtin] = &[
    builtin("run", 0..=1, |engine, a| {
        let most = a.first().map(integer).transpose()?.and_then(|most| u64::try_from(most).ok());
        if engine.agenda.firing.is_none() {
            engine.run_rules(most)?;
        }
        if engine.exited { Err(Unwind::Exit) } else { Ok(Value::Void) }
    }),
    builtin("reset", 0..=0, |engine, _| Ok(engine.restart().map(|()| Value::Void)?)),
    builtin("clear", 0..=0, |_, _| {
        let error = Error::failed("it must stand alone, outside any rule, function or `load`");
        Err(error.or_else(Value::Void).into())
    }),
    builtin("halt", 0..=0, |engine, _| {
        engine.agenda.halted = true;
        Ok(Value::Void)
    }),
    builtin("exit", 0..=1, |engine, _| {
        (engine.agenda.halted, engine.exited) = (true, true);
        Err(Unwind::Exit)
    }),
    builtin("void", 0..=0, |_, _| Ok(Value::Void)),
    builtin("load", 1..=1, |engine, a| load(engine, word(&a[0])?, engine.usage.commands > 0)),
    builtin("load*", 1..=1, load_quietly),
    builtin("batch", 1..=1, load_quietly),
    builtin("batch*", 1..=1, load_quietly),
    builtin("eval", 1..=1, |engine, a| {
        Ok(engine.read_text("eval", word(&a[0])?, Reading::Commands)?)
    }),
    builtin("build", 1..=1, |engine, a| {
        let built = engine.read_text("build", word(&a[0])?, Reading::Program);
        Ok(built.map_err(|error| error.or_else(false.into()))?)
    }),
    builtin("funcall", 1..=MANY, |engine, a| engine.call_named(word(&a[0])?, &a[1..])),
    builtin("focus", 1..=MANY, |engine, a| {
        let modules = a.iter().map(|name| module(engine, name)).collect::<Flow<Vec<_>>>()?;
        modules.into_iter().rev().for_each(|module| engine.push_focus(module));
        engine.check_size(engine.agenda.focus.len())?;
        Ok(true.into())
    }),
    builtin("get-focus", 0..=0, |engine, _| Ok(focus_stack(engine).next().unwrap_or(false.into()))),
    builtin("get-focus-stack", 0..=0, |engine, _| Ok(Value::multifield(focus_stack(engine)))),
    builtin("pop-focus", 0..=0, |engine, _| {
        let (name, top) = (focus_stack(engine).next(), engine.agenda.focus.last().copied());
        top.into_iter().for_each(|top| engine.drop_focus(top));
        Ok(name.unwrap_or(false.into()))
    }),
    builtin("clear-focus-stack", 0..=0, |engine, _| {
        engine.clear_focus();
        Ok(Value::Void)
    }),
    builtin("list-focus-stack", 0..=0, |engine, _| {
        let lines: String = focus_stack(engine).map(|name| format!("{name}\n")).collect();
        show(engine, &lines)
    }),
    builtin("get-current-module", 0..=0, |engine, _| {
        Ok(module_name(engine, engine.program.modules.current))
    }),
    builtin("set-current-module", 1..=1, |engine, a| {
        let module = module(engine, &a[0])?;
        let old = std::mem::replace(&mut engine.program.modules.current, module);
        Ok(module_name(engine, old))
    }),
    builtin("agenda", 0..=1, |engine, a| {
        print_by_module(engine, a.first(), "activation", &|engine, module| {
            engine.activations(module).into_iter().map(|token| engine.agenda_line(token)).collect()
        })
    }),
    builtin("refresh", 1..=1, |engine, a| {
        engine.check_not_matching()?;
        let rule = engine.program.rule(word(&a[0])?).map_err(forgivable(Value::Void))?;
        engine.refresh_rule(&rule);
        Ok(engine.finish_change().map(|()| Value::Void)?)
    }),
    builtin("refresh-agenda", 0..=1, |engine, a| {
        modules(engine, a.first())?.into_iter().try_for_each(|at| engine.refresh_agenda(at))?;
        Ok(Value::Void)
    }),
];

fn load_quietly(engine: &mut Engine, arguments: &[Value]) -> Flow {
    load(engine, word(&arguments[0])?, false)
}

fn load(engine: &mut Engine, path: &str, aloud: bool) -> Flow {
    let loaded = engine.read_file(path, aloud)?;
    if engine.exited { Err(Unwind::Exit) } else { Ok(loaded) }
}

fn module_name(engine: &Engine, module: usize) -> Value {
    Value::symbol(&engine.program.modules.all[module].name)
}

/// From the top down.
fn focus_stack(engine: &Engine) -> impl Iterator<Item = Value> {
    engine.agenda.focus.iter().rev().map(|&module| module_name(engine, module))
}
