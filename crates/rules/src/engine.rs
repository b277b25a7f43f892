//! The engine, and what a host does with it besides loading text.

use std::ops::RangeInclusive;
use std::sync::Arc;

use counterplay_core::Rng;

use crate::agenda::Agenda;
use crate::history::History;
use crate::host::Routers;
use crate::limits::Usage;
use crate::memory::WorkingMemory;
use crate::modules::{MAIN, Namespace};
use crate::objects::{Calls, Instances};
use crate::program::{Code, Function, Initial, Program};
use crate::rete::{Matches, NONE, Network};
use crate::settings::Settings;
use crate::{Error, Fact, FactId, Instance, Limits, Result, Run, Strategy, Text, Value, Watch};

/// A program with its facts. After any error it can be used again; after a limit met while
/// matching, it needs a [`reset`](Engine::reset) first.
#[derive(Default)]
pub struct Engine {
    pub(crate) program: Program,
    /// Shared while a change passes through it, so that the engine itself stays free to borrow.
    pub(crate) network: Arc<Network>,
    pub(crate) matches: Matches,
    pub(crate) memory: WorkingMemory,
    pub(crate) instances: Instances,
    pub(crate) calls: Calls,
    pub(crate) agenda: Agenda,
    pub(crate) history: History,
    pub(crate) routers: Routers,
    pub(crate) limits: Limits,
    pub(crate) usage: Usage,
    /// An error that waits until the network is consistent again.
    pub(crate) deferred: Option<Error>,
    /// The variables of all calls in progress; the innermost call's begin at `frame`.
    pub(crate) locals: Vec<Option<Value>>,
    pub(crate) frame: usize,
    /// The value of a `return` that is unwinding.
    pub(crate) returned: Option<Value>,
    /// The variables that commands have bound.
    pub(crate) session: Vec<(String, Option<Value>)>,
    pub(crate) settings: Settings,
    /// Seeded with 0 when first used, unless the host or the program has seeded it.
    pub(crate) rng: Option<Rng>,
    pub(crate) last_gensym: u64,
    pub(crate) exited: bool,
}

impl Engine {
    /// An engine with no constructs, the default [`Limits`], and no way to the outside.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Starts to count firings, steps and stack for a call of the host.
    #[inline(always)]
    pub(crate) fn begin(&mut self) {
        self.usage = Usage::nothing();
    }

    /// The limits, to read or change.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// Sets the order of activations of equal salience.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.agenda.strategy = strategy;
        self.agenda.rankings.clear();
    }

    /// Seeds `random`, and the strategy of that name.
    pub fn seed(&mut self, seed: u64) {
        (self.rng, self.agenda.seed) = (Some(Rng::new(seed)), seed);
        self.agenda.rankings.clear();
    }

    /// Offers a function to the programs that are loaded afterwards. Its error stops the run.
    ///
    /// ```
    /// # use counterplay_rules::{Engine, Value};
    /// let mut engine = Engine::new();
    /// engine.add_function("twice", 1..=1, |arguments| {
    ///     Ok((2.0 * arguments[0].as_number().ok_or("expected a number")?).into())
    /// });
    /// assert_eq!(engine.eval("(twice 4)")?, Value::Float(8.0));
    /// # Ok::<(), counterplay_rules::Error>(())
    /// ```
    pub fn add_function(
        &mut self,
        name: &str,
        arguments: RangeInclusive<usize>,
        run: impl Fn(&[Value]) -> Result<Value, String> + Send + Sync + 'static,
    ) {
        let function =
            Function { name: Text::new(name), arity: arguments, code: Code::Host(Box::new(run)) };
        self.program.add_host_function(Arc::new(function));
    }

    /// Removes all facts and instances, sets the globals back, and carries out every
    /// `definstances` and `deffacts`.
    pub fn reset(&mut self) -> Result<()> {
        self.begin();
        self.restart()
    }

    pub(crate) fn restart(&mut self) -> Result<()> {
        self.check_not_matching()?;
        self.check_depth()?;
        if self.memory.is_retracting {
            return Err(Error::failed(
                "a handler may not reset while logical support is withdrawn",
            ));
        }
        if self.watches(Watch::Focus) {
            self.clear_focus();
            self.push_focus(MAIN);
        }
        if self.instances.were_used()
            && let Err(error) = self.delete_all_instances()
        {
            self.deferred = Some(error);
        }
        if self.watches(Watch::Facts) || self.watches(Watch::Activations) {
            let ids: Vec<FactId> = self.facts().map(Fact::id).collect();
            ids.into_iter().for_each(|id| self.take_out(id, None));
        }
        self.matches.clear();
        (self.memory, self.history) = Default::default();
        self.agenda.queues.fill(NONE);
        self.agenda.counts.fill(0);
        self.agenda.rankings.clear();
        self.agenda.made = 0;
        // Emptying the memory may have woken a rule with `auto-focus`.
        self.agenda.focus.clear();
        self.agenda.focus.push(MAIN);
        self.program.modules.current = MAIN;
        let globals = if self.settings.keeps_globals { 0 } else { self.program.globals.len() };
        for id in 0..globals {
            let outcome = self.bind_global(id, None);
            self.conclude(outcome)?;
        }
        self.start_network();
        self.finish_change()?;
        if !self.program.definstances.is_empty() {
            self.carry_out(self.program.definstances.clone())?;
        }
        if !self.program.deffacts.is_empty() {
            self.carry_out(self.program.deffacts.clone())?;
        }
        self.program.modules.current = MAIN;
        Ok(())
    }

    fn carry_out(&mut self, mut all: Vec<Initial>) -> Result<()> {
        all.sort_by_key(|initial| initial.module);
        for initial in all {
            self.program.modules.current = initial.module;
            self.evaluate(&initial.actions)?;
        }
        Ok(())
    }

    /// Removes every construct, fact and instance. The host, its functions and the limits stay.
    pub fn clear(&mut self) {
        let old = std::mem::take(&mut self.program);
        let is_hosts = |function: &Arc<Function>| matches!(function.code, Code::Host(_));
        for function in old.functions.into_iter().filter(is_hosts) {
            self.program.add_host_function(function);
        }
        (self.network, self.matches, self.memory, self.history, self.session) = Default::default();
        self.instances.clear();
        self.agenda.clear();
    }

    /// Fires rules until none is ready or one halts.
    pub fn run(&mut self) -> Result<Run> {
        self.begin();
        self.run_rules(None)
    }

    /// Fires at most this many rules.
    pub fn run_at_most(&mut self, firings: u64) -> Result<Run> {
        self.begin();
        self.run_rules(Some(firings))
    }

    /// The number of rules that have ever fired, or nothing if no run has been started.
    pub fn fired(&self) -> Option<u64> {
        self.agenda.total
    }

    /// Whether the program has called `exit`.
    pub fn has_exited(&self) -> bool {
        self.exited
    }

    /// Asserts a fact of a template. The slots that are left out take their defaults.
    pub fn assert<'a>(
        &mut self,
        template: &str,
        slots: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<FactId> {
        self.begin();
        let found = self.program.modules.find_anywhere(Namespace::Template, template);
        let found =
            found.map(|id| self.program.templates[id].clone()).filter(|found| !found.ordered);
        let template =
            found.ok_or_else(|| Error::failed(format!("no template `{template}` is defined")))?;
        let mut values = vec![Value::Void; template.slots.len()];
        template.fill(&mut values, &mut slots.into_iter())?;
        for (at, value) in values.iter_mut().enumerate().filter(|(_, value)| **value == Value::Void)
        {
            let slot_default = self.slot_default(&template.slots[at]);
            *value = self.conclude(slot_default)?;
        }
        self.insert(&template, values.into(), None).map(unconditional)
    }

    /// Asserts an ordered fact, such as `(color red)`.
    pub fn assert_ordered(
        &mut self,
        relation: &str,
        fields: impl IntoIterator<Item = Value>,
    ) -> Result<FactId> {
        self.begin();
        let found = self.program.modules.find_anywhere(Namespace::Template, relation);
        let template = self.program.template_or_ordered(found, relation);
        if !template.ordered {
            return Err(Error::failed(format!(
                "`{relation}` is a template, whose facts have slots"
            )));
        }
        self.insert(&template, Value::multifield(fields).fields().into(), None).map(unconditional)
    }

    /// Changes some slots of a fact.
    pub fn modify<'a>(
        &mut self,
        fact: FactId,
        slots: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<FactId> {
        self.begin();
        self.change(fact, &mut slots.into_iter(), false).map(unconditional)
    }

    /// Retracts a fact, if it exists.
    pub fn retract(&mut self, fact: FactId) -> Result<()> {
        self.begin();
        self.remove(fact)
    }

    /// All facts, oldest first.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.memory.sorted().into_iter()
    }

    /// The facts of a template, or the ordered ones that begin with this word, oldest first.
    pub fn facts_of(&self, relation: &str) -> impl Iterator<Item = &Fact> + use<'_> {
        let template = self.program.modules.find_anywhere(Namespace::Template, relation);
        template.into_iter().flat_map(|id| self.memory.of(id)).filter_map(|id| self.fact(id))
    }

    /// A fact, if it exists.
    pub fn fact(&self, id: FactId) -> Option<&Fact> {
        self.memory.facts.get(&id).map(|stored| &stored.fact)
    }

    /// All instances, oldest first.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        self.instances.all().map(|stored| self.instances.snapshot(stored, &self.program.classes))
    }

    /// Whether any rule's conditions look at facts of this template or relation. A host can spare
    /// itself the others.
    pub fn matches_on(&self, relation: &str) -> bool {
        let template = self.program.modules.find_anywhere(Namespace::Template, relation);
        let is_queried = |id| self.program.queries_any || self.program.queried.contains(&id);
        template.is_some_and(|id| self.network.uses_template(id) || is_queried(id))
    }

    /// The value of `?*name*`.
    pub fn global(&self, name: &str) -> Option<&Value> {
        let id = self.program.modules.find_anywhere(Namespace::Global, name)?;
        Some(&self.program.globals[id].value)
    }
}

/// The host acts outside any rule, so no fact of its own is refused for lost support.
fn unconditional(id: Option<FactId>) -> FactId {
    id.unwrap_or(FactId(0))
}
