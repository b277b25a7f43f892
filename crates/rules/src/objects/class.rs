//! Classes: their inheritance, slots and message handlers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Site;
use crate::expr::Body;
use crate::modules::MAIN;
use crate::template::Slot;
use crate::{Text, Value};

/// The most classes that one inherits from.
const MOST_ANCESTORS: usize = 200;

/// The predefined classes, each after its direct superclasses.
const SYSTEM: [(&str, &[&str]); 16] = [
    ("OBJECT", &[]),
    ("PRIMITIVE", &["OBJECT"]),
    ("NUMBER", &["PRIMITIVE"]),
    ("INTEGER", &["NUMBER"]),
    ("FLOAT", &["NUMBER"]),
    ("LEXEME", &["PRIMITIVE"]),
    ("SYMBOL", &["LEXEME"]),
    ("STRING", &["LEXEME"]),
    ("MULTIFIELD", &["PRIMITIVE"]),
    ("ADDRESS", &["PRIMITIVE"]),
    ("EXTERNAL-ADDRESS", &["ADDRESS"]),
    ("FACT-ADDRESS", &["ADDRESS"]),
    ("INSTANCE", &["PRIMITIVE"]),
    ("INSTANCE-ADDRESS", &["INSTANCE", "ADDRESS"]),
    ("INSTANCE-NAME", &["INSTANCE"]),
    ("USER", &["OBJECT"]),
];

/// The messages that `USER` answers.
const SYSTEM_HANDLERS: [&str; 8] = [
    "init",
    "delete",
    "create",
    "print",
    "direct-modify",
    "message-modify",
    "direct-duplicate",
    "message-duplicate",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    ReadWrite,
    ReadOnly,
    InitializeOnly,
}

/// What a class's slot has beyond a template's.
#[derive(Clone)]
pub(crate) struct Facets {
    pub(crate) access: Access,
    /// Whether all instances have one value.
    pub(crate) shared: bool,
    pub(crate) inherited: bool,
    /// Whether it takes the facets that it leaves out from a superclass's slot.
    pub(crate) composite: bool,
    pub(crate) reactive: bool,
    /// Whether subclasses' handlers may reach it directly.
    pub(crate) public: bool,
    /// Whether it has a `get-` handler, and a `put-` handler.
    pub(crate) accessors: (bool, bool),
    /// The message by which `make-instance` sets it.
    pub(crate) override_message: Text,
    /// Whether its default was written, and not derived from its constraints.
    pub(crate) has_default: bool,
}

pub(crate) struct ClassSlot {
    pub(crate) slot: Slot,
    pub(crate) facets: Facets,
    /// The class that defines it.
    pub(crate) owner: usize,
    /// The classes that its facets come from, the most general first.
    pub(crate) sources: Vec<usize>,
}

/// In the order in which they start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Around,
    Before,
    Primary,
    After,
}

impl Role {
    const NAMES: [&str; 4] = ["around", "before", "primary", "after"];

    pub(crate) fn named(word: &str) -> Option<Role> {
        let all = [Role::Around, Role::Before, Role::Primary, Role::After];
        all.into_iter().find(|role| role.name() == word)
    }

    pub(crate) fn name(self) -> &'static str {
        Role::NAMES[self as usize]
    }
}

pub(crate) struct Handler {
    pub(crate) class: usize,
    pub(crate) message: Text,
    pub(crate) role: Role,
    /// It counts `?self`, which is the first parameter.
    pub(crate) arity: RangeInclusive<usize>,
    pub(crate) code: HandlerCode,
}

pub(crate) enum HandlerCode {
    Defined(Body, Site),
    /// The accessors of a slot.
    Get(Text),
    Put(Text),
    /// One of `USER`'s own, which is known by its message.
    System,
}

pub(crate) struct Class {
    pub(crate) name: Text,
    pub(crate) module: usize,
    pub(crate) parents: Vec<usize>,
    pub(crate) children: Vec<usize>,
    /// The class precedence list, which begins with the class itself.
    pub(crate) precedence: Vec<usize>,
    pub(crate) concrete: bool,
    pub(crate) reactive: bool,
    /// Its own and those that it inherits, the most general class's first.
    pub(crate) slots: Vec<Arc<ClassSlot>>,
    pub(crate) handlers: Vec<Arc<Handler>>,
}

impl Class {
    /// An abstract class that is not yet among the others.
    pub(crate) fn new(name: &str, module: usize, parents: Vec<usize>) -> Class {
        let (children, precedence, slots, handlers) = Default::default();
        let (name, concrete, reactive) = (Text::new(name), false, false);
        Class { name, module, parents, children, precedence, concrete, reactive, slots, handlers }
    }

    pub(crate) fn find_slot(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|own| *own.slot.name == *name)
    }

    pub(crate) fn position(&self, name: &str) -> Result<usize, String> {
        self.find_slot(name).ok_or_else(|| {
            let known = self.slots.iter().map(|own| &*own.slot.name);
            let hint = counterplay_sexpr::suggestion(name, known);
            format!("class `{}` has no slot `{name}`{hint}", self.name)
        })
    }
}

pub(crate) struct Classes {
    pub(crate) all: Vec<Class>,
    /// The handlers that apply, for each class and message that has been sent.
    applicable: FxHashMap<(usize, Text), Arc<[Arc<Handler>]>>,
}

impl Default for Classes {
    fn default() -> Classes {
        let mut classes = Classes { all: Vec::new(), applicable: FxHashMap::default() };
        for (id, (name, parents)) in SYSTEM.into_iter().enumerate() {
            let parents = parents.iter().filter_map(|parent| Classes::system(parent)).collect();
            let mut class = Class::new(name, MAIN, parents);
            class.precedence = classes.linearize(id, &class.parents).unwrap_or_default();
            classes.install(id, class);
        }
        let class = SYSTEM.len() - 1;
        for message in SYSTEM_HANDLERS {
            let arity = if message.contains('-') { 1..=3 } else { 1..=1 };
            let (message, code) = (Text::new(message), HandlerCode::System);
            classes.add_handler(Handler { class, message, role: Role::Primary, arity, code });
        }
        classes
    }
}

impl Classes {
    pub(crate) fn system(name: &str) -> Option<usize> {
        SYSTEM.iter().position(|&(known, _)| known == name)
    }

    pub(crate) fn is_system(class: usize) -> bool {
        class < SYSTEM.len()
    }

    /// The predefined class of a value. That of no value is `OBJECT`.
    pub(crate) fn of_primitive(value: &Value) -> usize {
        Classes::system(value.type_name()).unwrap_or(0)
    }

    /// Whether a class is `ancestor`, or inherits from it.
    pub(crate) fn is_a(&self, class: usize, ancestor: usize) -> bool {
        self.all[class].precedence.contains(&ancestor)
    }

    /// A class and all its subclasses, depth first.
    pub(crate) fn family(&self, class: usize) -> Vec<usize> {
        let (mut family, mut seen, mut open) = (Vec::new(), FxHashSet::default(), vec![class]);
        while let Some(next) = open.pop() {
            if seen.insert(next) {
                family.push(next);
                open.extend(self.all[next].children.iter().rev());
            }
        }
        family
    }

    /// The class precedence list of a class with these direct superclasses, by C3 linearization.
    pub(crate) fn linearize(&self, class: usize, parents: &[usize]) -> Result<Vec<usize>, String> {
        let too_many = || format!("a class may inherit from at most {MOST_ANCESTORS} others");
        if parents.len() > MOST_ANCESTORS {
            return Err(too_many());
        }
        let lists = parents.iter().map(|&parent| &self.all[parent].precedence[..]);
        let mut lists: Vec<&[usize]> = lists.chain([parents]).collect();
        // How many lists hold each class behind their head.
        let mut behind: FxHashMap<usize, usize> = FxHashMap::default();
        for &later in lists.iter().flat_map(|list| list.iter().skip(1)) {
            *behind.entry(later).or_default() += 1;
        }
        let mut merged = vec![class];
        while lists.iter().any(|list| !list.is_empty()) {
            let mut heads = lists.iter().filter_map(|list| list.first().copied());
            let Some(next) = heads.find(|head| behind.get(head).is_none_or(|&count| count == 0))
            else {
                return Err("no order of the superclasses puts each class before its own, and \
                            keeps the order of every `is-a`"
                    .into());
            };
            if merged.len() > MOST_ANCESTORS {
                return Err(too_many());
            }
            merged.push(next);
            for list in lists.iter_mut().filter(|list| list.first() == Some(&next)) {
                *list = &list[1..];
                if let Some(&head) = list.first() {
                    behind.entry(head).and_modify(|count| *count -= 1);
                }
            }
        }
        Ok(merged)
    }

    /// Adds a class, or puts it in the place of one that has no subclasses.
    pub(crate) fn install(&mut self, id: usize, class: Class) {
        if id < self.all.len() {
            self.detach(id);
        }
        class.parents.iter().for_each(|&parent| self.all[parent].children.push(id));
        match self.all.get_mut(id) {
            Some(old) => *old = class,
            None => self.all.push(class),
        }
    }

    /// Takes a class out of the hierarchy.
    pub(crate) fn detach(&mut self, id: usize) {
        for parent in std::mem::take(&mut self.all[id].parents) {
            self.all[parent].children.retain(|&child| child != id);
        }
        self.all[id].concrete = false;
        self.applicable.clear();
    }

    /// Adds a handler, in the place of any of its class, message and role.
    pub(crate) fn add_handler(&mut self, handler: Handler) {
        let handlers = &mut self.all[handler.class].handlers;
        let is_same =
            |old: &&mut Arc<Handler>| old.message == handler.message && old.role == handler.role;
        match handlers.iter_mut().find(is_same) {
            Some(old) => *old = Arc::new(handler),
            None => handlers.push(Arc::new(handler)),
        }
        self.applicable.clear();
    }

    /// Removes the handlers of a class that `is_meant` picks, but none of the predefined.
    pub(crate) fn remove_handlers(&mut self, class: usize, is_meant: &dyn Fn(&Handler) -> bool) {
        let stays = |own: &Arc<Handler>| matches!(own.code, HandlerCode::System) || !is_meant(own);
        self.all[class].handlers.retain(stays);
        self.applicable.clear();
    }

    /// The handlers for a message by role, and within a role in the order in which they run.
    pub(crate) fn applicable(&mut self, class: usize, message: &Text) -> Arc<[Arc<Handler>]> {
        let key = (class, message.clone());
        if let Some(known) = self.applicable.get(&key) {
            return known.clone();
        }
        let all = self.all[class].precedence.iter().flat_map(|&kin| &self.all[kin].handlers);
        let mut found: Vec<_> = all.filter(|own| own.message == *message).cloned().collect();
        found.sort_by_key(|handler| handler.role);
        let afters = found.partition_point(|handler| handler.role < Role::After);
        found[afters..].reverse();
        let found: Arc<[_]> = found.into();
        if !found.is_empty() {
            self.applicable.insert(key, found.clone());
        }
        found
    }

    /// `put-x primary in class A`.
    pub(crate) fn title(&self, handler: &Handler) -> String {
        let class = &self.all[handler.class].name;
        format!("{} {} in class {class}", handler.message, handler.role.name())
    }
}
