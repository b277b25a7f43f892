//! Asserting, modifying and retracting facts.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use crate::error::{Flow, fail};
use crate::memory::{Support, size_of};
use crate::template::{Slot, SlotDefault, Template};
use crate::{Engine, Error, Fact, FactId, Result, Value, Watch};

impl Engine {
    pub(crate) fn check_not_matching(&self) -> Result<()> {
        if self.matches.busy {
            return Err(Error::failed(
                "a rule's conditions may not change facts, instances or rules",
            ));
        }
        Ok(())
    }

    pub(crate) fn is_template_in_use(&self, template: usize) -> bool {
        self.network.still_uses_template(template) || self.memory.of(template).next().is_some()
    }

    /// The value of a slot that an assertion leaves out.
    pub(crate) fn slot_default(&mut self, slot: &Slot) -> Flow {
        match &slot.default {
            SlotDefault::Fixed(value) => Ok(value.clone()),
            SlotDefault::Dynamic(body) => {
                self.check_depth()?;
                slot.fit(self.eval_body(body)?).or_else(fail)
            }
            SlotDefault::Required => fail(format!("slot `{}` needs a value", slot.name)),
        }
    }

    /// Asserts a fact, under the id of the one that it replaces if there is one. Returns the id of
    /// an equal fact if one exists, and nothing if its logical support is already gone.
    pub(crate) fn insert(
        &mut self,
        template: &Arc<Template>,
        values: Arc<[Value]>,
        replaces: Option<&Fact>,
    ) -> Result<Option<FactId>> {
        self.check_not_matching()?;
        if self.memory.support == Support::Lost {
            return Ok(None);
        }
        let size = size_of(&values);
        self.spend(size)?;
        let (memory, limits) = (&mut self.memory, &self.limits);
        let too_many = memory.facts.len() >= limits.facts;
        let too_large = (memory.size + size) / 4 > limits.size;
        let place = match memory.by_content.entry((template.id, values.clone())) {
            Entry::Occupied(twin) if !self.settings.duplicates => {
                let twin = *twin.get();
                memory.add_support(twin, false);
                return Ok(Some(twin));
            }
            _ if too_many => {
                let limit = limits.facts;
                return Err(Error::limit(format!("stopped at the limit of {limit} facts")));
            }
            _ if too_large => {
                let limit = limits.size.saturating_mul(4);
                return Err(Error::limit(format!("the facts passed the limit of {limit} fields")));
            }
            place => place,
        };
        memory.latest += u64::from(replaces.is_none());
        let id = replaces.map_or(FactId(memory.latest), Fact::id);
        place.insert_entry(id);
        let origin = self.agenda.firing.clone();
        let fact = Fact { id, template: template.clone(), values, origin };
        memory.insert(fact.clone(), size);
        if self.watches(Watch::Facts) {
            self.trace_fact("==>", &fact, replaces.map(Fact::values));
        }
        self.history.note_assertion(&fact);
        self.match_fact(&fact, 0);
        self.finish_change().map(|()| Some(id))
    }

    /// Retracts a fact, if it exists.
    pub(crate) fn remove(&mut self, id: FactId) -> Result<()> {
        self.check_not_matching()?;
        self.take_out(id, None);
        self.finish_change()
    }

    /// `other` has the values before or after the change, if the fact is being modified.
    #[cold]
    fn trace_fact(&mut self, arrow: &str, fact: &Fact, other: Option<&[Value]>) {
        if !fact.id.is_hidden() && self.watches_named(Watch::Facts, &fact.template.name) {
            let text = other.map_or_else(|| fact.to_string(), |other| fact.changes_from(other));
            self.trace(&format!("{arrow} {:<7} {text}", fact.id));
        }
    }

    /// `successor` has its new values, if it is being modified.
    pub(crate) fn take_out(&mut self, id: FactId, successor: Option<&[Value]>) {
        let Some((fact, entries)) = self.memory.remove(id) else { return };
        if self.watches(Watch::Facts) {
            self.trace_fact("<==", &fact, successor);
        }
        self.unmatch_fact(entries);
    }

    /// Retracts what has lost its support, and reports what went wrong while matching.
    #[inline]
    pub(crate) fn finish_change(&mut self) -> Result<()> {
        if !self.memory.unsupported.is_empty() {
            self.retract_unsupported();
        }
        self.deferred.take().map_or(Ok(()), Err)
    }

    fn retract_unsupported(&mut self) {
        // Deleting an instance runs handlers, whose changes must not start this loop again.
        if std::mem::replace(&mut self.memory.is_retracting, true) {
            return;
        }
        while let Some(id) = self.memory.unsupported.pop_front() {
            match id.is_hidden() {
                true => self.delete_unsupported(id),
                false => self.take_out(id, None),
            }
        }
        self.memory.is_retracting = false;
    }

    /// Checks a new fact's slots, if the program has asked for that.
    #[inline]
    pub(crate) fn check_constraints(&self, id: Option<FactId>) -> Result<()> {
        let fact = id.filter(|_| self.settings.checks_constraints).and_then(|id| self.fact(id));
        let Some(fact) = fact else { return Ok(()) };
        fact.template
            .slots
            .iter()
            .zip(fact.values())
            .try_for_each(|(slot, value)| slot.check(value))
    }

    /// `modify`, or `duplicate` if `copy` is set.
    pub(crate) fn change(
        &mut self,
        id: FactId,
        changes: &mut dyn Iterator<Item = (&str, Value)>,
        copy: bool,
    ) -> Result<Option<FactId>> {
        let old = self.memory.get(id).map_err(|error| error.or_else(false.into()))?.clone();
        let (template, mut values) = (&old.template, old.values.to_vec());
        if template.ordered {
            return Err(Error::failed(format!("{old} is an ordered fact, which has no slots")));
        }
        template.fill(&mut values, changes)?;
        if copy {
            return self.insert(template, values.into(), None);
        } else if *values == *old.values {
            return Ok(Some(id));
        }
        // The new fact goes in even if a condition failed on the way, so that nothing is lost.
        self.check_not_matching()?;
        self.take_out(id, Some(&values));
        let removed = self.finish_change();
        let inserted = self.insert(template, values.into(), Some(&old));
        removed.and(inserted)
    }
}
