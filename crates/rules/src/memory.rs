//! Working memory, with truth maintenance for the facts that have logical support.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::rete::NONE;
use crate::template::Template;
use crate::{Error, Fact, FactId, Result, Value};

pub(crate) struct Stored {
    pub(crate) fact: Fact,
    /// The latest of its entries in the network.
    pub(crate) entries: u32,
    /// Its time tag: when it was asserted or last modified.
    pub(crate) recency: u64,
    /// Its fields and characters.
    size: usize,
    /// The tokens that it depends on; empty if it is unconditional.
    pub(crate) supports: Vec<u32>,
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
pub(crate) struct WorkingMemory {
    pub(crate) facts: FxHashMap<FactId, Stored>,
    pub(crate) by_content: FxHashMap<(usize, Arc<[Value]>), FactId>,
    by_template: Vec<BTreeSet<FactId>>,
    /// The index of the newest fact.
    pub(crate) latest: u64,
    /// The latest time tag.
    pub(crate) clock: u64,
    latest_hidden: u64,
    /// The fields and characters in all facts.
    pub(crate) size: usize,
    pub(crate) support: Support,
    dependents: FxHashMap<u32, Vec<FactId>>,
    pub(crate) unsupported: VecDeque<FactId>,
    /// Whether `unsupported` is being worked off.
    pub(crate) is_retracting: bool,
}

pub(crate) fn size_of(values: &[Value]) -> usize {
    let size = |field: &Value| if let Value::String(text) = field { 1 + text.len() } else { 1 };
    values.iter().flat_map(Value::fields).map(size).sum()
}

impl WorkingMemory {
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
        let facts = self.facts.values().map(|stored| &stored.fact);
        let mut facts: Vec<&Fact> = facts.filter(|fact| !fact.id.is_hidden()).collect();
        facts.sort_unstable_by_key(|fact| fact.id);
        facts
    }

    /// Adds a fact that `by_content` has already.
    pub(crate) fn insert(&mut self, fact: Fact, size: usize) {
        let id = fact.id;
        self.clock += 1;
        self.store(fact, size);
        if self.support != Support::Unconditional {
            self.add_support(id, true);
        }
    }

    /// Adds a fact that programs cannot see, with no logical support.
    pub(crate) fn insert_hidden(&mut self, template: Arc<Template>, values: Arc<[Value]>) -> Fact {
        self.latest_hidden += 1;
        let id = FactId(FactId::HIDDEN + self.latest_hidden);
        let fact = Fact { id, template, values, origin: None };
        self.store(fact.clone(), size_of(&fact.values));
        fact
    }

    #[inline(always)]
    fn store(&mut self, fact: Fact, size: usize) {
        let (id, template, recency) = (fact.id, fact.template.id, self.clock);
        self.size += size;
        if self.by_template.len() <= template {
            self.by_template.resize_with(template + 1, BTreeSet::new);
        }
        self.by_template[template].insert(id);
        self.facts.insert(id, Stored { fact, entries: NONE, recency, size, supports: Vec::new() });
    }

    /// Gives the fact, and the latest of its entries in the network.
    pub(crate) fn remove(&mut self, id: FactId) -> Option<(Fact, u32)> {
        let Stored { fact, entries, size, .. } = self.facts.remove(&id)?;
        self.size -= size;
        self.by_template[fact.template.id].remove(&id);
        self.by_content.remove(&(fact.template.id, fact.values.clone()));
        Some((fact, entries))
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

    pub(crate) fn add_support(&mut self, id: FactId, is_new: bool) {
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
