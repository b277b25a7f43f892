//! Working memory: asserting, modifying and retracting facts, and their logical support.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::{Flow, fail};
use crate::rete::NONE;
use crate::template::{Fallback, Template};
use crate::{Engine, Error, Fact, FactId, Result, Value, Watch};

pub(crate) struct Stored {
    pub(crate) fact: Fact,
    /// The latest of its entries in the network.
    pub(crate) entries: u32,
    /// The tokens that it depends on; empty if it is unconditional.
    supports: Vec<u32>,
}

/// What the facts that the firing rule asserts depend on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Support {
    #[default]
    Unconditional,
    Token(u32),
    /// The rule's own actions have undone its logical conditions.
    Lost,
}

#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) facts: FxHashMap<FactId, Stored>,
    by_content: FxHashMap<(usize, Arc<[Value]>), FactId>,
    by_template: Vec<BTreeSet<FactId>>,
    latest: u64,
    /// The fields and characters in all facts.
    size: usize,
    pub(crate) support: Support,
    dependents: FxHashMap<u32, Vec<FactId>>,
    unsupported: VecDeque<FactId>,
}

fn size_of(values: &[Value]) -> usize {
    let size = |field: &Value| if let Value::String(text) = field { 1 + text.len() } else { 1 };
    values.iter().flat_map(Value::fields).map(size).sum()
}

impl Memory {
    pub(crate) fn get(&self, id: FactId) -> Result<&Fact> {
        let gone = || Error::failed(format!("fact {id} does not exist, or has been retracted"));
        self.facts.get(&id).map(|stored| &stored.fact).ok_or_else(gone)
    }

    /// The facts of a template, oldest first.
    pub(crate) fn of(&self, template: usize) -> impl Iterator<Item = FactId> {
        self.by_template.get(template).into_iter().flatten().copied()
    }

    /// The oldest fact of a template that is newer than `after`.
    pub(crate) fn next_of(&self, template: usize, after: FactId) -> Option<FactId> {
        self.by_template.get(template)?.range(FactId(after.0 + 1)..).next().copied()
    }

    pub(crate) fn sorted(&self) -> Vec<&Fact> {
        let mut facts: Vec<&Fact> = self.facts.values().map(|stored| &stored.fact).collect();
        facts.sort_unstable_by_key(|fact| fact.id);
        facts
    }

    /// Notes that a token which may support facts is gone.
    pub(crate) fn withdraw(&mut self, token: u32) {
        if self.support == Support::Token(token) {
            self.support = Support::Lost;
        }
        for id in self.dependents.remove(&token).unwrap_or_default() {
            let Some(Stored { supports, .. }) = self.facts.get_mut(&id) else { continue };
            if *supports == [token] {
                self.unsupported.push_back(id);
            }
            supports.retain(|&other| other != token);
        }
    }

    /// Lets the facts that a token supports stay without it, as when its rule is removed.
    pub(crate) fn release(&mut self, token: u32) {
        let waiting = self.unsupported.len();
        self.withdraw(token);
        self.unsupported.truncate(waiting);
    }

    fn add_support(&mut self, id: FactId, is_new: bool) {
        let Some(Stored { supports, .. }) = self.facts.get_mut(&id) else { return };
        match self.support {
            Support::Token(token) if is_new || !supports.is_empty() => {
                if !supports.contains(&token) {
                    supports.push(token);
                    self.dependents.entry(token).or_default().push(id);
                }
            }
            _ => supports.clear(),
        }
    }
}

impl Engine {
    pub(crate) fn check_not_matching(&self) -> Result<()> {
        if self.matches.busy {
            return Err(Error::failed("a rule's conditions may not change facts or rules"));
        }
        Ok(())
    }

    /// The value of a slot that an assertion leaves out.
    pub(crate) fn fallback(&mut self, template: &Template, at: usize) -> Flow {
        let slot = &template.slots[at];
        match &slot.default {
            Fallback::Fixed(value) => Ok(value.clone()),
            Fallback::Dynamic(body) => {
                self.check_depth()?;
                slot.fit(self.eval_body(body)?).or_else(fail)
            }
            Fallback::Required => fail(format!("slot `{}` needs a value", slot.name)),
        }
    }

    /// Asserts a fact, under the id of the one that it replaces if there is one. Returns the id of
    /// an equal fact if one exists, and nothing if its logical support is already gone.
    pub(crate) fn insert(
        &mut self,
        template: &Arc<Template>,
        values: Arc<[Value]>,
        replaces: Option<FactId>,
    ) -> Result<Option<FactId>> {
        self.check_not_matching()?;
        if self.memory.support == Support::Lost {
            return Ok(None);
        }
        let size = size_of(&values);
        self.spend(size)?;
        let (memory, limits) = (&mut self.memory, &self.limits);
        let content = (template.id, values.clone());
        if let Some(&twin) = memory.by_content.get(&content).filter(|_| !self.duplicates) {
            memory.add_support(twin, false);
            return Ok(Some(twin));
        } else if memory.facts.len() >= limits.facts {
            return Err(Error::limit(format!("stopped at the limit of {} facts", limits.facts)));
        } else if (memory.size + size) / 4 > limits.size {
            let limit = limits.size.saturating_mul(4);
            return Err(Error::limit(format!("the facts passed the limit of {limit} fields")));
        }
        memory.latest += u64::from(replaces.is_none());
        let id = replaces.unwrap_or(FactId(memory.latest));
        let origin = self.agenda.firing.clone();
        let fact = Fact { id, template: template.clone(), values, origin };
        memory.size += size;
        memory.by_content.insert(content, id);
        if memory.by_template.len() <= template.id {
            memory.by_template.resize_with(template.id + 1, BTreeSet::new);
        }
        memory.by_template[template.id].insert(id);
        let stored = Stored { fact: fact.clone(), entries: NONE, supports: Vec::new() };
        memory.facts.insert(id, stored);
        if memory.support != Support::Unconditional {
            memory.add_support(id, true);
        }
        if self.watches(Watch::Facts) {
            self.trace(&format!("==> {id:<7} {fact}"));
        }
        self.history.note_assertion(&fact);
        self.match_fact(&fact, 0);
        self.finish_change().map(|()| Some(id))
    }

    /// Retracts a fact, if it exists.
    pub(crate) fn remove(&mut self, id: FactId) -> Result<()> {
        self.check_not_matching()?;
        self.take_out(id);
        self.finish_change()
    }

    fn take_out(&mut self, id: FactId) {
        let Some(Stored { fact, entries, .. }) = self.memory.facts.remove(&id) else { return };
        if self.watches(Watch::Facts) {
            self.trace(&format!("<== {id:<7} {fact}"));
        }
        self.memory.size -= size_of(&fact.values);
        self.memory.by_template[fact.template.id].remove(&id);
        self.memory.by_content.remove(&(fact.template.id, fact.values));
        self.unmatch_fact(entries);
    }

    /// Retracts what has lost its support, and reports what went wrong while matching.
    pub(crate) fn finish_change(&mut self) -> Result<()> {
        while let Some(id) = self.memory.unsupported.pop_front() {
            self.take_out(id);
        }
        self.deferred.take().map_or(Ok(()), Err)
    }

    /// `modify`, or `duplicate` if `copy` is set.
    pub(crate) fn change(
        &mut self,
        id: FactId,
        changes: &mut dyn Iterator<Item = (&str, Value)>,
        copy: bool,
    ) -> Result<Option<FactId>> {
        let old = self.memory.get(id)?;
        let (template, mut values) = (old.template.clone(), old.values.to_vec());
        if template.ordered {
            return Err(Error::failed(format!("{old} is an ordered fact, which has no slots")));
        }
        for (name, value) in changes {
            let at = template.position(name).map_err(Error::failed)?;
            values[at] = template.slots[at].fit(value).map_err(Error::failed)?;
        }
        if copy {
            return self.insert(&template, values.into(), None);
        } else if *values == *old.values {
            return Ok(Some(id));
        }
        // The new fact goes in even if a condition failed on the way, so that nothing is lost.
        let removed = self.remove(id);
        let inserted = self.insert(&template, values.into(), Some(id));
        removed.and(inserted)
    }
}
