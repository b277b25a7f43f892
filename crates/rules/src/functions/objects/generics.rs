//! Calling the methods that a method shadows, and listing and removing methods.

use std::sync::Arc;

use crate::error::{Flow, fail};
use crate::functions::builtin::{Builtin, MANY, builtin, integer, show, total, word};
use crate::modules::Namespace;
use crate::objects::Method;
use crate::program::{Code, Function};
use crate::{Engine, Value, pretty};

pub(crate) static ALL: &[Builtin] = &[
    builtin("call-next-method", 0..=0, |engine, _| engine.call_next_method(None)),
    builtin("override-next-method", 0..=MANY, |engine, a| engine.call_next_method(Some(a))),
    builtin("next-methodp", 0..=0, |engine, _| Ok(engine.has_next_method()?.into())),
    builtin("call-specific-method", 2..=MANY, |engine, a| {
        let function = generic(engine, &a[0])?.1;
        engine.call_specific_method(&function, place(&function, &a[1])?, &a[2..])
    }),
    builtin("get-defmethod-list", 0..=1, |engine, a| {
        let mut fields = Vec::new();
        for function in listed(engine, a)? {
            let name = Value::Symbol(function.name.clone());
            fields
                .extend(function.methods().iter().flat_map(|own| [name.clone(), own.index.into()]));
        }
        Ok(Value::multifield(fields))
    }),
    builtin("list-defmethods", 0..=1, |engine, a| {
        let functions = listed(engine, a)?;
        let lines = |function: &Arc<Function>| -> String {
            function.methods().iter().map(|method| line(engine, function, method)).collect()
        };
        let count = functions.iter().map(|function| function.methods().len()).sum();
        let text = functions.iter().map(lines).collect::<Vec<_>>().join("\n");
        show(engine, &(text + &total(count, "method")))
    }),
    builtin("preview-generic", 1..=MANY, |engine, a| {
        engine.check_depth()?;
        let (function, mut first) = (generic(engine, &a[0])?.1, 0);
        while let Some(at) = engine.next_method(&function, first, &a[1..])? {
            show(engine, &line(engine, &function, &function.methods()[at]))?;
            first = at + 1;
        }
        Ok(Value::Void)
    }),
    builtin("ppdefmethod", 2..=2, |engine, a| {
        let function = generic(engine, &a[0])?.1;
        let Some((_, site)) = &function.methods()[place(&function, &a[1])?].body else {
            return Ok(Value::Void);
        };
        let modules = &engine.program.modules;
        show(engine, &pretty::construct(site, &modules.all[modules.current].name))
    }),
    builtin("undefmethod", 2..=2, |engine, a| {
        let (id, function) = generic(engine, &a[0])?;
        let meant = if a[1].as_str() == Some("*") { None } else { Some(place(&function, &a[1])?) };
        let stays = |&(at, own): &(usize, &Arc<Method>)| {
            own.body.is_none() || meant.is_some_and(|meant| meant != at)
        };
        let kept = function.methods().iter().enumerate().filter(stays).map(|(_, own)| own.clone());
        engine.program.functions[id] = Function::generic(&function.name, kept.collect());
        Ok(Value::Void)
    }),
];

fn generic(engine: &Engine, name: &Value) -> Flow<(usize, Arc<Function>)> {
    let id = engine.program.modules.find_anywhere(Namespace::Function, word(name)?);
    let found = id.map(|id| (id, engine.program.functions[id].clone()));
    let found = found.filter(|(_, function)| matches!(function.code, Code::Generic(_)));
    found.map_or_else(|| fail(format!("there is no generic function `{name}`")), Ok)
}

/// The generic function that is named, or else all of the current module.
fn listed(engine: &Engine, names: &[Value]) -> Flow<Vec<Arc<Function>>> {
    let own = engine.program.catalog.names("defgeneric", engine.program.modules.current);
    let own: Vec<Value> = own.iter().map(|name| Value::symbol(name)).collect();
    let names = if names.is_empty() { &own } else { names };
    names.iter().map(|name| Ok(generic(engine, name)?.1)).collect()
}

/// The place in the order of precedence of the method with an index.
fn place(function: &Function, index: &Value) -> Flow<usize> {
    let index = integer(index)?;
    let found = function.methods().iter().position(|method| method.index == index);
    found.map_or_else(|| fail(format!("`{}` has no method #{index}", function.name)), Ok)
}

fn line(engine: &Engine, function: &Function, method: &Method) -> String {
    format!("{} {}\n", function.name, method.describe(&engine.program.classes))
}
