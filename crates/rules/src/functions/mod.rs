//! The built-in functions, by name.

mod builtin;
mod commands;
mod constructs;
mod debugging;
mod facts;
mod format;
mod io;
mod math;
mod multifields;
mod objects;
mod settings;
mod slots;
mod strings;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::expr::BuiltinId;
pub(crate) use builtin::{Builtin, arity_fault, expected, fact_id, integer, word};
pub(crate) use strings::fresh_symbol;

static GROUPS: [&[Builtin]; 14] = [
    facts::ALL,
    objects::instances::ALL,
    math::ALL,
    strings::ALL,
    multifields::ALL,
    commands::ALL,
    constructs::ALL,
    debugging::ALL,
    io::ALL,
    objects::classes::ALL,
    objects::generics::ALL,
    objects::handlers::ALL,
    settings::ALL,
    slots::ALL,
];

/// `fact-slot-value`, which `?fact:slot` and `?instance:slot` stand for.
pub(crate) const SLOT_VALUE: BuiltinId = BuiltinId(0, 0);
/// `dynamic-put`, which `(bind ?self:slot ...)` stands for.
pub(crate) const PUT_SLOT: BuiltinId = BuiltinId(1, 0);

/// The names of CLIPS 6.3 and before, with those that took their place.
const OLD_NAMES: [(&str, &str); 8] = [
    ("member", "member$"),
    ("nth", "nth$"),
    ("subset", "subsetp"),
    ("str-explode", "explode$"),
    ("str-implode", "implode$"),
    ("wordp", "symbolp"),
    ("sequencep", "multifieldp"),
    ("str-assert", "assert-string"),
];

static ALL: LazyLock<FxHashMap<&str, BuiltinId>> = LazyLock::new(|| {
    let mut all = FxHashMap::default();
    for (group, builtins) in (0..).zip(GROUPS) {
        all.extend((0..).zip(builtins).map(|(at, builtin)| (builtin.name, BuiltinId(group, at))));
    }
    for (old, new) in OLD_NAMES {
        all.insert(old, all[new]);
    }
    all
});

impl BuiltinId {
    #[inline]
    pub(crate) fn get(self) -> &'static Builtin {
        &GROUPS[usize::from(self.0)][usize::from(self.1)]
    }
}

pub(crate) fn named(name: &str) -> Option<BuiltinId> {
    ALL.get(name).copied()
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    ALL.keys().copied()
}

/// The classes that a built-in function takes for an argument, as far as they decide which method
/// of an overloaded one is called. Empty allows all.
pub(crate) fn operand_class(builtin: BuiltinId, at: usize) -> &'static [&'static str] {
    let name = builtin.get().name;
    let is_among = |group: &[Builtin]| group.iter().any(|own| own.name == name);
    match (name, at) {
        ("eq" | "neq" | "type", _) => &[],
        ("evenp" | "oddp", _) | ("nth$", 0) | ("sub-string", 0 | 1) => &["INTEGER"],
        _ if is_among(math::ALL) && (name == "exp" || !name.ends_with('p')) => &["NUMBER"],
        ("str-cat" | "sym-cat", _) => &["NUMBER", "LEXEME", "INSTANCE-NAME"],
        ("explode$", _) => &["STRING"],
        ("length", _) => &["MULTIFIELD", "LEXEME"],
        _ if is_among(strings::ALL) => &["LEXEME", "INSTANCE-NAME"],
        ("member$" | "sort", 0) => &[],
        ("member$" | "nth$" | "subsetp", _) => &["MULTIFIELD"],
        (_, 0) if is_among(multifields::ALL) => &["MULTIFIELD"],
        _ => &[],
    }
}
