//! `defclass`.

use std::sync::Arc;

use counterplay_sexpr::Node;

use crate::compile::Compiler;
use crate::modules::Namespace;
use crate::objects::{Access, Class, ClassSlot, Classes, Facets, Handler, HandlerCode, Role};
use crate::template::Slot;
use crate::{Result, Text};

/// The most classes that a program defines.
const MOST_CLASSES: usize = 10_000;
/// The most slots of a class, with those that it inherits.
const MOST_SLOTS: usize = 1_000;

/// The facets that take one word, with their words.
const FACETS: [(&str, &[&str]); 9] = [
    ("role", &["abstract", "concrete"]),
    ("pattern-match", &["reactive", "non-reactive"]),
    ("storage", &["local", "shared"]),
    ("access", &["read-write", "read-only", "initialize-only"]),
    ("propagation", &["inherit", "no-inherit"]),
    ("source", &["exclusive", "composite"]),
    ("visibility", &["private", "public"]),
    ("create-accessor", &["read-write", "read", "write", "?NONE"]),
    ("override-message", &[]),
];

impl Compiler<'_> {
    pub(in crate::compile) fn class(&self, node: &Node) -> Result<usize> {
        let found = self.engine.program.class(self.name(node, "a class")?);
        found.map_err(|fault| self.error(node, fault))
    }

    pub(in crate::compile) fn defclass(
        &mut self,
        node: &Node,
        name: &str,
        items: &[Node],
    ) -> Result<()> {
        let (engine, program) = (&*self.engine, &self.engine.program);
        let module = program.modules.current;
        let old = program.modules.own(Namespace::Class, name);
        let is_in_use = |id: usize| {
            !program.classes.all[id].children.is_empty() || engine.instances.of(id).next().is_some()
        };
        let text = program.catalog.get("defclass", module, name).flatten().map(|site| site.quote());
        if Classes::system(name).is_some() {
            bail!(self, node, "`{name}` is a predefined class");
        } else if text.is_some_and(|text| text == self.site(node.span).quote()) {
            return Ok(());
        } else if old.is_some_and(is_in_use) {
            bail!(self, node, "`{name}` has subclasses or instances, so it cannot be defined anew");
        }
        let id = old.unwrap_or(program.classes.all.len());
        if id >= MOST_CLASSES && !Classes::is_system(id - MOST_CLASSES) {
            bail!(self, node, "a program may define at most {MOST_CLASSES} classes");
        }
        let Some((("is-a", parents @ [_, ..]), items)) =
            items.split_first().and_then(|(first, rest)| Some((first.form()?, rest)))
        else {
            bail!(
                self,
                items.first().unwrap_or(node),
                "expected superclasses, such as `(is-a USER)`"
            )
        };
        let mut class = self.heir(node, id, name, parents)?;
        let mut own: Vec<Arc<ClassSlot>> = Vec::new();
        for item in items {
            match self.facet(item)? {
                Some(("role", word)) => class.concrete = word == "concrete",
                Some(("pattern-match", word)) => class.reactive = word == "reactive",
                // It only announces a handler.
                _ if matches!(item.form(), Some(("message-handler", [_, ..]))) => {}
                _ => {
                    let slot = self.class_slot(item, id, &class)?;
                    if own.iter().any(|other| other.slot.name == slot.slot.name) {
                        bail!(self, item, "slot `{}` is defined twice", slot.slot.name);
                    } else if own.len() == MOST_SLOTS {
                        bail!(self, item, "a class may have at most {MOST_SLOTS} slots");
                    }
                    own.push(Arc::new(slot));
                }
            }
        }
        class.reactive &= class.concrete;
        class.handlers = own.iter().flat_map(|slot| accessors(slot)).collect();
        class.slots = self.all_slots(node, &class, own)?;
        // A default is evaluated as it is read, and may itself have defined or used a class.
        let (program, instances) = (&mut self.engine.program, &self.engine.instances);
        let is_free = match old {
            Some(id) => {
                program.classes.all[id].children.is_empty() && instances.of(id).next().is_none()
            }
            None => id == program.classes.all.len(),
        };
        if !is_free {
            bail!(self, node, "the defaults of `{name}` have changed the classes");
        }
        program.views.forget(id);
        program.classes.install(id, class);
        program.modules.define(Namespace::Class, name, id);
        Ok(())
    }

    /// A class with what it takes from its superclasses, but for slots.
    fn heir(&self, node: &Node, id: usize, name: &str, parents: &[Node]) -> Result<Class> {
        let (program, mut ids) = (&self.engine.program, Vec::new());
        for parent in parents {
            match self.class(parent)? {
                same if same == id => bail!(self, parent, "a class cannot inherit from itself"),
                other => ids.push(other),
            }
        }
        let (first, is_system) = (&program.classes.all[ids[0]], Classes::is_system(ids[0]));
        let is_convenient = is_system && !self.engine.settings.conserves;
        let mut class = Class::new(name, program.modules.current, ids);
        (class.concrete, class.reactive) =
            (first.concrete || is_convenient, first.reactive || is_convenient);
        let precedence = program.classes.linearize(id, &class.parents);
        class.precedence = precedence.map_err(|fault| self.error(node, fault))?;
        Ok(class)
    }

    /// The slots that a class's superclasses define and hand down, the most specific class's first.
    fn handed_down(&self, class: &Class) -> impl Iterator<Item = &Arc<ClassSlot>> {
        let classes = &self.engine.program.classes.all;
        class.precedence[1..].iter().flat_map(|&kin| {
            classes[kin]
                .slots
                .iter()
                .rev()
                .filter(move |own| own.owner == kin && own.facets.inherited)
        })
    }

    fn all_slots(
        &self,
        node: &Node,
        class: &Class,
        own: Vec<Arc<ClassSlot>>,
    ) -> Result<Vec<Arc<ClassSlot>>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let all = own.iter().rev().chain(self.handed_down(class));
        let mut slots: Vec<_> = all.filter(|own| seen.insert(&own.slot.name)).cloned().collect();
        if slots.len() > MOST_SLOTS {
            bail!(self, node, "a class may have at most {MOST_SLOTS} slots");
        }
        slots.reverse();
        Ok(slots)
    }

    /// The name and the word of a facet that takes one word.
    fn facet<'n>(&self, node: &Node<'n>) -> Result<Option<(&'n str, &'n str)>> {
        let Some((name, values)) = node.form() else { return Ok(None) };
        let Some((_, words)) = FACETS.iter().find(|(known, _)| *known == name) else {
            return Ok(None);
        };
        match values.first().and_then(Node::atom).filter(|_| values.len() == 1) {
            Some(word) if words.is_empty() || words.contains(&word) => Ok(Some((name, word))),
            _ if words.is_empty() => self.refuse(node, "expected the name of a message"),
            _ => self.refuse(node, format!("`{name}` is one of {}", words.join(", "))),
        }
    }

    fn class_slot(&mut self, node: &Node, owner: usize, class: &Class) -> Result<ClassSlot> {
        let Some((kind @ ("slot" | "single-slot" | "multislot"), [title, items @ ..])) =
            node.form()
        else {
            bail!(self, node, "expected `(slot NAME ...)`, `(multislot NAME ...)` or `(role ...)`")
        };
        let name = Text::new(self.name(title, "the slot's name")?);
        if matches!(&*name, "name" | "is-a") {
            bail!(self, title, "object patterns use `{name}`, so a slot cannot have that name");
        }
        let (mut written, mut attributes) = (Vec::new(), Vec::new());
        for item in items {
            match self.facet(item)? {
                Some(("role", _)) => bail!(self, item, "a class has a role, and a slot has none"),
                Some(facet) => written.push(facet),
                None => attributes.push(item),
            }
        }
        let composite = written.contains(&("source", "composite"));
        let inherited = || self.handed_down(class).find(|other| other.slot.name == name).cloned();
        let base = composite.then(inherited).flatten();
        let facets = self.facets(&name, &written, base.as_deref());
        let inherits_multi = kind == "slot" && base.as_ref().is_some_and(|base| base.slot.multi);
        let slot = Slot::plain(name, kind == "multislot" || inherits_multi);
        let sources = base.iter().flat_map(|base| base.sources.clone()).chain([owner]).collect();
        let mut own = ClassSlot { slot, facets, owner, sources };
        let allowed = base.as_ref().map(|base| &base.slot.allowed);
        own.facets.has_default = self.attributes(&mut own.slot, node, &attributes, allowed)?;
        if let Some(base) =
            base.filter(|base| base.facets.has_default && base.slot.multi == own.slot.multi)
            && !own.facets.has_default
        {
            (own.slot.default, own.facets.has_default) = (base.slot.default.clone(), true);
        }
        Ok(own)
    }

    /// Those that are written, and for the others those of `base` or else the usual ones.
    fn facets(&self, slot: &str, written: &[(&str, &str)], base: Option<&ClassSlot>) -> Facets {
        let word =
            |facet: &str| written.iter().find(|(name, _)| *name == facet).map(|&(_, word)| word);
        let base = base.map(|base| &base.facets);
        let flag = |facet, set, inherited: fn(&Facets) -> bool| {
            word(facet).map_or(base.is_some_and(inherited), |word| word == set)
        };
        let access = match word("access") {
            Some("read-only") => Access::ReadOnly,
            Some("initialize-only") => Access::InitializeOnly,
            Some(_) => Access::ReadWrite,
            None => base.map_or(Access::ReadWrite, |base| base.access),
        };
        let usual = if self.engine.settings.conserves { "?NONE" } else { "read-write" };
        let accessors = word("create-accessor").unwrap_or(usual);
        let override_message = match (word("override-message"), base) {
            (None, Some(base)) => base.override_message.clone(),
            (None | Some("?DEFAULT"), _) => Text::new(&format!("put-{slot}")),
            (Some(message), _) => Text::new(message),
        };
        Facets {
            access,
            shared: flag("storage", "shared", |base| base.shared),
            inherited: word("propagation") != Some("no-inherit"),
            composite: word("source") == Some("composite"),
            reactive: !flag("pattern-match", "non-reactive", |base| !base.reactive),
            public: flag("visibility", "public", |base| base.public),
            accessors: (
                accessors.contains("read"),
                accessors.contains("write") && access != Access::ReadOnly,
            ),
            override_message,
            has_default: false,
        }
    }
}

fn accessors(own: &ClassSlot) -> impl Iterator<Item = Arc<Handler>> + use<> {
    let (name, (reads, writes)) = (&own.slot.name, own.facets.accessors);
    let handler = |verb: &str, arity, code| {
        let message = Text::new(&format!("{verb}-{name}"));
        Arc::new(Handler { class: own.owner, message, role: Role::Primary, arity, code })
    };
    let get = reads.then(|| handler("get", 1..=1, HandlerCode::Get(name.clone())));
    get.into_iter()
        .chain(writes.then(|| handler("put", 1..=usize::MAX, HandlerCode::Put(name.clone()))))
}
