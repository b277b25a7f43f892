//! The constructs that have been loaded.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Catalog;
use crate::error::Site;
use crate::expr::{Body, Expr};
use crate::modules::{Modules, Namespace};
use crate::objects::{Classes, Method, Views};
use crate::template::Template;
use crate::{Text, Value};

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) modules: Modules,
    pub(crate) templates: Vec<Arc<Template>>,
    pub(crate) globals: Vec<Global>,
    pub(crate) functions: Vec<Arc<Function>>,
    pub(crate) deffacts: Vec<Initial>,
    pub(crate) definstances: Vec<Initial>,
    pub(crate) classes: Classes,
    pub(crate) views: Views,
    /// The hidden template of the facts by which instances have logical support.
    pub(crate) anchors: Option<Arc<Template>>,
    pub(crate) catalog: Catalog,
    /// By id. A removed rule leaves a gap.
    pub(crate) rules: Vec<Option<Arc<Rule>>>,
    pub(crate) rule_ids: FxHashMap<(usize, String), usize>,
    /// The host's functions, which every module sees.
    pub(crate) host_functions: FxHashMap<String, usize>,
    /// The templates that a query such as `find-fact` goes through.
    pub(crate) queried: FxHashSet<usize>,
    /// Whether a query computes its templates, so that it may go through any.
    pub(crate) queries_any: bool,
    /// Every symbol in the program's text.
    pub(crate) symbols: FxHashMap<Text, Text>,
}

impl Program {
    /// Adds a template to the current module. `make` is given its id.
    pub(crate) fn add_template(&mut self, make: impl FnOnce(usize) -> Template) -> Arc<Template> {
        let template = Arc::new(make(self.templates.len()));
        self.modules.define(Namespace::Template, &template.name, template.id);
        self.catalog.add("deftemplate", self.modules.current, &template.name, None);
        self.templates.push(template.clone());
        template
    }

    /// The template that was found, or else a new one for ordered facts.
    pub(crate) fn template_or_ordered(
        &mut self,
        found: Option<usize>,
        name: &str,
    ) -> Arc<Template> {
        let Some(id) = found else {
            let (name, slots, text) = (Text::new(name), Vec::new(), String::new());
            return self.add_template(|id| Template { id, name, ordered: true, slots, text });
        };
        self.templates[id].clone()
    }

    pub(crate) fn add_host_function(&mut self, function: Arc<Function>) {
        self.host_functions.insert(function.name.to_string(), self.functions.len());
        self.functions.push(function);
    }

    pub(crate) fn function(&self, name: &str) -> Option<usize> {
        self.modules
            .find(Namespace::Function, name)
            .or_else(|| self.host_functions.get(name).copied())
    }

    /// The class of that name, by preference one that the current module sees.
    pub(crate) fn class(&self, name: &str) -> Result<usize, String> {
        let found = self.modules.find_anywhere(Namespace::Class, name);
        found.or_else(|| Classes::system(name)).ok_or_else(|| {
            let known = self.modules.names(Namespace::Class).chain(["USER"]);
            format!("unknown class `{name}`{}", counterplay_sexpr::suggestion(name, known))
        })
    }

    pub(crate) fn sees_class(&self, module: usize, class: usize) -> bool {
        let own = &self.classes.all[class];
        own.module == module
            || Classes::is_system(class)
            || self.modules.seen_from(module, Namespace::Class, &own.name) == Some(class)
    }

    pub(crate) fn live_rules(&self) -> impl Iterator<Item = &Arc<Rule>> {
        self.rules.iter().flatten()
    }

    /// The rule of that name, by preference in the current module.
    pub(crate) fn rule(&self, name: &str) -> Result<Arc<Rule>, String> {
        let (module, bare) = match name.split_once("::") {
            Some((module, bare)) => (self.modules.named(module)?, bare),
            None => (self.modules.current, name),
        };
        let own =
            self.rule_ids.get(&(module, bare.to_owned())).and_then(|&id| self.rules[id].as_ref());
        let found = own.or_else(|| self.live_rules().find(|rule| *rule.name == *name));
        found.cloned().ok_or_else(|| {
            let known = self.live_rules().map(|rule| &*rule.name);
            format!("unknown rule `{name}`{}", counterplay_sexpr::suggestion(name, known))
        })
    }
}

pub(crate) struct Global {
    pub(crate) name: Text,
    pub(crate) value: Value,
    pub(crate) initial: Arc<Body>,
}

pub(crate) type HostFunction = Box<dyn Fn(&[Value]) -> Result<Value, String> + Send + Sync>;

pub(crate) struct Function {
    pub(crate) name: Text,
    pub(crate) arity: RangeInclusive<usize>,
    pub(crate) code: Code,
}

impl Function {
    pub(crate) fn generic(name: &str, methods: Vec<Arc<Method>>) -> Arc<Function> {
        let (name, code) = (Text::new(name), Code::Generic(methods));
        Arc::new(Function { name, arity: 0..=usize::MAX, code })
    }

    /// None unless it is a generic function.
    pub(crate) fn methods(&self) -> &[Arc<Method>] {
        if let Code::Generic(methods) = &self.code { methods } else { &[] }
    }
}

pub(crate) enum Code {
    /// Its first locals are the parameters; a wildcard takes the arguments beyond the fewest.
    Defined(Body),
    Host(HostFunction),
    /// A generic function's methods, by precedence.
    Generic(Vec<Arc<Method>>),
}

/// A `deffacts` or a `definstances`.
#[derive(Clone)]
pub(crate) struct Initial {
    pub(crate) name: Text,
    pub(crate) module: usize,
    pub(crate) actions: Arc<Body>,
}

impl Initial {
    /// Goes to the end of a list, from which any of its name is taken.
    pub(crate) fn join(self, all: &mut Vec<Initial>) {
        all.retain(|old| old.name != self.name || old.module != self.module);
        all.push(self);
    }
}

pub(crate) struct Rule {
    pub(crate) id: usize,
    pub(crate) name: Text,
    pub(crate) comment: Option<Text>,
    pub(crate) site: Site,
    pub(crate) module: usize,
    /// Its salience, if that is no constant.
    pub(crate) dynamic_salience: Option<Body>,
    /// Whether an activation brings its module into focus.
    pub(crate) auto_focus: bool,
    /// Its conditions in disjunctive normal form; each disjunct is matched as a rule of its own.
    pub(crate) disjuncts: Vec<Disjunct>,
}

pub(crate) struct Disjunct {
    /// The nodes of its outermost conditions, then its terminal node.
    pub(crate) steps: Vec<Step>,
    /// Every node that it uses, parents first.
    pub(crate) nodes: Vec<u32>,
    /// The level of the node that gives logical support.
    pub(crate) support: Option<usize>,
    /// The locals that start with a value from the matched facts.
    pub(crate) inputs: Vec<(usize, Expr)>,
    pub(crate) actions: Body,
    /// The number of comparisons and calls in its conditions.
    pub(crate) specificity: usize,
}

/// A node with the text that it came from, which may differ between the rules that share it.
pub(crate) struct Step {
    pub(crate) node: u32,
    pub(crate) condition: Option<Site>,
    pub(crate) tests: Vec<Site>,
}
