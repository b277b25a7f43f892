//! Sending messages, and listing and removing their handlers.

use std::sync::Arc;

use super::classes::{class, inherits};
use crate::error::{Flow, fail};
use crate::functions::builtin::{Builtin, MANY, builtin, print_list, show, symbols, word};
use crate::objects::{Handler, HandlerCode, Role};
use crate::{Engine, Text, Value, pretty};

pub(crate) static ALL: &[Builtin] = &[
    builtin("send", 2..=MANY, |engine, a| match &a[1] {
        Value::Symbol(message) => engine.send(&a[0], message, &a[2..]),
        other => engine.send(&a[0], &Text::new(word(other)?), &a[2..]),
    }),
    builtin("call-next-handler", 0..=0, |engine, _| engine.call_next_handler(None)),
    builtin("override-next-handler", 0..=MANY, |engine, a| engine.call_next_handler(Some(a))),
    builtin("next-handlerp", 0..=0, |engine, _| Ok(engine.has_next_handler().into())),
    builtin("message-handler-existp", 2..=3, |engine, a| Ok(handler(engine, a)?.is_some().into())),
    builtin("get-defmessage-handler-list", 0..=2, |engine, a| {
        let (classes, listed) = (&engine.program.classes.all, listed(engine, a)?);
        symbols(
            listed
                .iter()
                .flat_map(|own| [&*classes[own.class].name, &*own.message, own.role.name()]),
        )
    }),
    builtin("list-defmessage-handlers", 0..=2, |engine, a| {
        let line = |handler: &Arc<Handler>| engine.program.classes.title(handler) + "\n";
        let lines: Vec<String> = listed(engine, a)?.iter().map(line).collect();
        print_list(engine, &lines, "message-handler")
    }),
    builtin("ppdefmessage-handler", 2..=3, |engine, a| {
        let Some(handler) = handler(engine, a)? else { return fail("there is no such handler") };
        let HandlerCode::Defined(_, site) = &handler.code else { return Ok(Value::Void) };
        let module = engine.program.classes.all[handler.class].module;
        show(engine, &pretty::construct(site, &engine.program.modules.all[module].name))
    }),
    builtin("undefmessage-handler", 2..=3, |engine, a| {
        let (message, role) = (word(&a[1])?, a.get(2).map_or(Ok("primary"), word)?);
        let classes = match word(&a[0])? {
            "*" => 0..=engine.program.classes.all.len() - 1,
            _ => class(engine, &a[0]).map(|class| class..=class)?,
        };
        let is_meant = |own: &Handler| {
            [&*own.message, "*"].contains(&message) && [own.role.name(), "*"].contains(&role)
        };
        classes.for_each(|class| engine.program.classes.remove_handlers(class, &is_meant));
        Ok(Value::Void)
    }),
    builtin("preview-send", 2..=2, preview),
];

/// The handler of a class, a message and a role.
fn handler(engine: &Engine, arguments: &[Value]) -> Flow<Option<Arc<Handler>>> {
    let Some(role) = Role::named(arguments.get(2).map_or(Ok("primary"), word)?) else {
        return fail("expected around, before, primary or after");
    };
    let (class, message) = (class(engine, &arguments[0])?, word(&arguments[1])?);
    let handlers = &engine.program.classes.all[class].handlers;
    Ok(handlers.iter().find(|own| *own.message == *message && own.role == role).cloned())
}

/// The handlers that `[CLASS [inherit]]` stands for.
fn listed(engine: &Engine, arguments: &[Value]) -> Flow<Vec<Arc<Handler>>> {
    let all = &engine.program.classes.all;
    let classes: Vec<usize> = match arguments.first().map(|name| class(engine, name)).transpose()? {
        Some(class) if inherits(arguments, 1)? => {
            all[class].precedence.iter().rev().copied().collect()
        }
        Some(class) => vec![class],
        None => (0..all.len()).collect(),
    };
    Ok(classes.into_iter().flat_map(|class| all[class].handlers.clone()).collect())
}

/// Shows how the handlers of a message would nest, if each called the next.
fn preview(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (class, message) = (class(engine, &arguments[0])?, Text::new(word(&arguments[1])?));
    let handlers = engine.program.classes.applicable(class, &message);
    let (mut text, mut open) = (String::new(), Vec::<&Handler>::new());
    let line = |depth: usize, arrows: &str, handler: &Handler| {
        format!("{}{arrows} {}\n", "| ".repeat(depth), engine.program.classes.title(handler))
    };
    for next in handlers.iter().map(Some).chain([None]) {
        let holds_next = |outer: &Handler| {
            next.is_some_and(|next| {
                outer.role == Role::Around || [outer.role, next.role] == [Role::Primary; 2]
            })
        };
        while let Some(done) = open.pop_if(|outer| !holds_next(outer)) {
            text += &line(open.len(), "<<", done);
        }
        text.extend(next.map(|next| line(open.len(), ">>", next)));
        open.extend(next.map(|next| &**next));
    }
    show(engine, &text)
}
