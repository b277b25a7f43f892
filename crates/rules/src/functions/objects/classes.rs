//! What a program can ask about its classes.

use crate::error::{Flow, fail};
use crate::functions::builtin::{Builtin, builtin, show, symbols, word};
use crate::functions::slots::{cardinality, range};
use crate::objects::{Access, Class, ClassSlot, Classes};
use crate::template::SlotDefault;
use crate::{Engine, Value};

pub(crate) static ALL: &[Builtin] = &[
    builtin("class-existp", 1..=1, |engine, a| {
        Ok(engine.program.class(word(&a[0])?).is_ok().into())
    }),
    builtin("class-abstractp", 1..=1, |engine, a| Ok((!named(engine, &a[0])?.concrete).into())),
    builtin("class-reactivep", 1..=1, |engine, a| Ok(named(engine, &a[0])?.reactive.into())),
    builtin("subclassp", 2..=2, |engine, a| descends(engine, &a[0], &a[1])),
    builtin("superclassp", 2..=2, |engine, a| descends(engine, &a[1], &a[0])),
    builtin("class-superclasses", 1..=2, |engine, a| {
        let class = named(engine, &a[0])?;
        symbols(names(
            engine,
            if inherits(a, 1)? { &class.precedence[1..] } else { &class.parents },
        ))
    }),
    builtin("class-subclasses", 1..=2, |engine, a| {
        let (class, classes) = (class(engine, &a[0])?, &engine.program.classes);
        let all = classes.family(class);
        symbols(names(
            engine,
            if inherits(a, 1)? { &all[1..] } else { &classes.all[class].children },
        ))
    }),
    builtin("class-slots", 1..=2, |engine, a| {
        let (class, all) = (class(engine, &a[0])?, inherits(a, 1)?);
        let slots = engine.program.classes.all[class].slots.iter();
        symbols(slots.filter(|own| all || own.owner == class).map(|own| &*own.slot.name))
    }),
    builtin("slot-existp", 2..=3, |engine, a| {
        let (id, all) = (class(engine, &a[0])?, inherits(a, 2)?);
        let class = &engine.program.classes.all[id];
        Ok(class
            .find_slot(word(&a[1])?)
            .is_some_and(|at| all || class.slots[at].owner == id)
            .into())
    }),
    builtin("slot-writablep", 2..=2, |engine, a| {
        Ok((slot(engine, a)?.facets.access == Access::ReadWrite).into())
    }),
    builtin("slot-initablep", 2..=2, |engine, a| {
        Ok((slot(engine, a)?.facets.access != Access::ReadOnly).into())
    }),
    builtin("slot-publicp", 2..=2, |engine, a| Ok(slot(engine, a)?.facets.public.into())),
    builtin("slot-direct-accessp", 2..=2, |engine, a| {
        let slot = slot(engine, a)?;
        Ok((slot.facets.public || slot.owner == class(engine, &a[0])?).into())
    }),
    builtin("slot-sources", 2..=2, |engine, a| symbols(names(engine, &slot(engine, a)?.sources))),
    builtin("slot-facets", 2..=2, |engine, a| symbols(facets(slot(engine, a)?))),
    builtin("browse-classes", 0..=1, browse),
    builtin("describe-class", 1..=1, describe),
];

pub(super) fn class(engine: &Engine, name: &Value) -> Flow<usize> {
    engine.program.class(word(name)?).or_else(fail)
}

/// Whether the argument at a place is there, in which case it must be `inherit`.
pub(super) fn inherits(arguments: &[Value], at: usize) -> Flow<bool> {
    match arguments.get(at) {
        Some(word) if word.as_str() != Some("inherit") => {
            fail(format!("expected `inherit`, not `{word}`"))
        }
        other => Ok(other.is_some()),
    }
}

fn named<'a>(engine: &'a Engine, name: &Value) -> Flow<&'a Class> {
    Ok(&engine.program.classes.all[class(engine, name)?])
}

fn slot<'a>(engine: &'a Engine, arguments: &[Value]) -> Flow<&'a ClassSlot> {
    let class = named(engine, &arguments[0])?;
    Ok(&class.slots[class.position(word(&arguments[1])?).or_else(fail)?])
}

fn names<'a>(engine: &'a Engine, classes: &'a [usize]) -> impl Iterator<Item = &'a str> {
    classes.iter().map(|&class| &*engine.program.classes.all[class].name)
}

fn descends(engine: &Engine, heir: &Value, ancestor: &Value) -> Flow {
    Ok(named(engine, heir)?.precedence[1..].contains(&class(engine, ancestor)?).into())
}

/// A slot's facets in CLIPS's short words.
fn facets(own: &ClassSlot) -> [&str; 10] {
    let (facets, pick) = (&own.facets, |truth, yes, no| if truth { yes } else { no });
    let (default, is_fixed) = match own.slot.default {
        SlotDefault::Required => ("NIL", false),
        SlotDefault::Fixed(_) => ("STC", true),
        SlotDefault::Dynamic(_) => ("DYN", false),
    };
    let is_read_only = facets.access == Access::ReadOnly;
    [
        pick(own.slot.multi, "MLT", "SGL"),
        default,
        pick(facets.inherited, "INH", "NIL"),
        pick(is_read_only, "R", pick(facets.access == Access::ReadWrite, "RW", "INT")),
        pick(facets.shared || (is_read_only && is_fixed), "SHR", "LCL"),
        pick(facets.reactive, "RCT", "NIL"),
        pick(facets.composite, "CMP", "EXC"),
        pick(facets.public, "PUB", "PRV"),
        pick(
            facets.accessors.0,
            pick(facets.accessors.1, "RW", "R"),
            pick(facets.accessors.1, "W", "NIL"),
        ),
        if is_read_only { "NIL" } else { &facets.override_message },
    ]
}

/// Prints the tree below a class. A class with several superclasses stands under each, with a `*`.
fn browse(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let mut open = vec![(arguments.first().map_or(Ok(0), |name| class(engine, name))?, 0)];
    while let Some((class, indent)) = open.pop() {
        let class = &engine.program.classes.all[class];
        open.extend(class.children.iter().rev().map(|&child| (child, indent + 2)));
        let mark = if class.parents.len() > 1 { " *" } else { "" };
        show(engine, &format!("{:indent$}{}{mark}\n", "", class.name))?;
    }
    Ok(Value::Void)
}

fn describe(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (id, rule) = (class(engine, &arguments[0])?, |line: &str| line.repeat(80) + "\n");
    let (classes, mut text) = (&engine.program.classes, rule("=") + &rule("*"));
    let class = &classes.all[id];
    text += match (class.concrete, class.reactive) {
        (false, _) => "Abstract: direct instances of this class cannot be created.\n",
        (_, true) => {
            "Concrete: direct instances of this class can be created.\n\
             Reactive: direct instances of this class can match defrule patterns.\n"
        }
        (_, false) => {
            "Concrete: direct instances of this class can be created.\n\
             Non-reactive: direct instances of this class cannot match defrule patterns.\n"
        }
    };
    for (title, kin) in [
        ("Direct Superclasses", &class.parents),
        ("Inheritance Precedence", &class.precedence),
        ("Direct Subclasses", &class.children),
    ] {
        text += &format!(
            "\n{title}:{}",
            names(engine, kin).flat_map(|name| [" ", name]).collect::<String>()
        );
    }
    text += "\n";
    if !class.slots.is_empty() {
        text += &(rule("-") + &slot_tables(class, classes));
    }
    let handlers = class.precedence.iter().rev().flat_map(|&kin| &classes.all[kin].handlers);
    let handlers: String = handlers.map(|handler| classes.title(handler) + "\n").collect();
    if !handlers.is_empty() {
        text += &(rule("-") + "Recognized message-handlers:\n" + &handlers);
    }
    show(engine, &(text + &rule("*") + &rule("=")))
}

fn slot_tables(class: &Class, classes: &Classes) -> String {
    const TYPES: [&str; 8] = [
        "SYMBOL",
        "STRING",
        "INSTANCE-NAME",
        "INSTANCE-ADDRESS",
        "EXTERNAL-ADDRESS",
        "FACT-ADDRESS",
        "INTEGER",
        "FLOAT",
    ];
    let widest = |least: usize, length: fn(&ClassSlot) -> usize| {
        class.slots.iter().map(|own| length(own)).fold(least, usize::max)
    };
    let (name, message) = (
        widest(5, |own| own.slot.name.len()).min(16),
        widest(8, |own| facets(own)[9].len()).min(12),
    );
    let head = format!("{:name$} :", "SLOTS");
    let mut first =
        format!("{head} FLD DEF PRP ACC STO MCH SRC VIS CRT {:message$} SOURCE(S)\n", "OVRD-MSG");
    let mut second =
        format!("\nConstraint information for slots:\n\n{head} SYM STR INN INA EXA FTA INT FLT\n");
    for own in &class.slots {
        let (title, facets, allowed) =
            (format!("{:name$.name$} : ", &*own.slot.name), facets(own), &own.slot.allowed);
        let short: String = facets[..9].iter().map(|facet| format!("{facet:^3} ")).collect();
        let sources: Vec<&str> = own.sources.iter().map(|&kin| &*classes.all[kin].name).collect();
        first += &format!("{title}{short}{:message$.message$} {}\n", facets[9], sources.join(" "));
        let mark = |name: &str| match (allowed.has_type(name), allowed.listed.contains(&name)) {
            (false, _) => "    ",
            (_, true) => " #  ",
            (_, false) => " +  ",
        };
        second += &(title + &TYPES.map(mark).concat());
        if let [low, high] = range(&own.slot).fields() {
            second += &format!("RNG:[{low}..{high}] ");
        }
        if let [low, high] = cardinality(&own.slot).fields() {
            second += &format!("CRD:[{low}..{high}]");
        }
        second += "\n";
    }
    first + &second
}
