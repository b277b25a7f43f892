//! Telling the network of changes to instances.

use std::sync::Arc;

use super::instance::{Change, StoredInstance};
use super::view::View;
use crate::error::Flow;
use crate::memory::Support;
use crate::{Engine, Error, Fact, FactId, Result, Text, Value};

impl Engine {
    /// Does `work`, and lets rules see what it did to instances only afterwards.
    pub(crate) fn delaying(&mut self, work: &mut dyn FnMut(&mut Engine) -> Flow) -> Flow {
        self.with_delay(true, work)
    }

    pub(super) fn with_delay(
        &mut self,
        delays: bool,
        work: &mut dyn FnMut(&mut Engine) -> Flow,
    ) -> Flow {
        let delayed = std::mem::replace(&mut self.instances.delays, delays);
        let outcome = work(self);
        self.instances.delays = delayed;
        let matched = self.match_instances();
        outcome.and_then(|value| Ok(matched.map(|()| value)?))
    }

    /// Notes that a slot of an instance has been written, or else that it has come or gone.
    pub(super) fn note_change(&mut self, number: u64, slot: Option<&Text>) {
        let instances = &mut self.instances;
        let change = instances.changes.entry(number).or_insert_with(|| {
            instances.waiting.push(number);
            Change::Slots(Vec::new())
        });
        match (&mut *change, slot) {
            (Change::Slots(slots), Some(slot)) if !slots.contains(slot) => slots.push(slot.clone()),
            (_, Some(_)) => {}
            (_, None) => *change = Change::Whole,
        }
    }

    /// Passes the changes that have been noted through the network, unless they are to wait.
    pub(super) fn match_instances(&mut self) -> Result<()> {
        if self.instances.delays || self.matches.busy || self.instances.waiting.is_empty() {
            return Ok(());
        }
        let mut work = 0;
        for number in std::mem::take(&mut self.instances.waiting) {
            if let Some(change) = self.instances.changes.remove(&number) {
                work += self.match_instance(number, &change);
            }
        }
        let finished = self.finish_change();
        finished.and(self.spend(work))
    }

    /// Gives the number of views that it went through.
    fn match_instance(&mut self, number: u64, change: &Change) -> usize {
        let is_touched = |engine: &Engine, view: usize| match change {
            Change::Whole => true,
            Change::Slots(slots) => engine.program.views.all[view]
                .matched()
                .iter()
                .any(|slot| slots.contains(&slot.name)),
        };
        let mut shadows = self.instances.shadows.remove(&number).unwrap_or_default();
        let stale: Vec<_> =
            shadows.extract_if(.., |&mut (view, _)| is_touched(self, view)).collect();
        stale.into_iter().rev().for_each(|(_, fact)| self.take_out(fact, None));
        let Some(class) = self.instances.get(number).map(|instance| instance.class) else {
            return 0;
        };
        let views = self.program.views.of(class).to_vec();
        self.memory.clock += 1;
        for &view in &views {
            if is_touched(self, view)
                && let Some(fact) = self.shadow(number, view)
            {
                shadows.push((view, fact.id));
                self.match_fact(&fact, 0);
            }
        }
        // An instance has one time tag, whichever of its slots changed.
        for (_, fact) in &shadows {
            if let Some(stored) = self.memory.facts.get_mut(fact) {
                stored.recency = self.memory.clock;
            }
        }
        if !shadows.is_empty() {
            self.instances.shadows.insert(number, shadows);
        }
        views.len()
    }

    /// Stores an instance's hidden fact for a view.
    fn shadow(&mut self, number: u64, view: usize) -> Option<Fact> {
        if let Err(error) = self.check_room(0) {
            self.matches.incomplete = true;
            self.deferred.get_or_insert(error);
            return None;
        }
        let (instance, view) = (self.instances.get(number)?, &self.program.views.all[view]);
        let classes = &self.program.classes;
        let mut values = self.identity(instance).to_vec();
        for slot in view.matched() {
            let value = classes.all[instance.class].find_slot(&slot.name)?;
            let value = self.instances.value(instance, value, classes);
            // The pattern takes the slot for a multislot if any of its classes does.
            values.push(match value {
                Value::Multifield(_) => value,
                _ if slot.multi => Value::multifield([value]),
                _ => value,
            });
        }
        Some(self.memory.insert_hidden(view.template.clone(), values.into()))
    }

    fn identity(&self, instance: &StoredInstance) -> [Value; View::SLOTS] {
        let class = Value::Symbol(self.program.classes.all[instance.class].name.clone());
        [
            Value::Instance(instance.address.clone()),
            class,
            Value::InstanceName(instance.name.clone()),
        ]
    }

    /// Gives the views that a new rule has brought their hidden facts, for it to be matched with.
    pub(crate) fn fill_views(&mut self) {
        let views = &mut self.program.views;
        let first = std::mem::replace(&mut views.filled, views.all.len());
        let mut numbers = Vec::new();
        for (id, view) in views.all.iter().enumerate().skip(first) {
            views.by_class.resize_with(self.program.classes.all.len(), Vec::new);
            for &class in &view.classes {
                let own = &mut views.by_class[class];
                own.insert(own.partition_point(|&other| views.all[other].turn < view.turn), id);
                numbers.extend(self.instances.of(class).map(|instance| (instance.number(), class)));
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        for (number, class) in numbers {
            self.memory.clock += 1;
            for view in self.program.views.of(class).to_vec() {
                if view >= first
                    && let Some(fact) = self.shadow(number, view)
                {
                    self.instances.shadows.entry(number).or_default().push((view, fact.id));
                }
            }
        }
    }

    /// Makes a new instance depend on the logical conditions of the rule that is firing.
    pub(super) fn anchor(&mut self, number: u64) {
        let (Support::Token(_), Some(instance)) = (self.memory.support, self.instances.get(number))
        else {
            return;
        };
        let values = self.identity(instance).into();
        let templates = &mut self.program.templates;
        let template = self.program.anchors.get_or_insert_with(|| {
            templates.push(Arc::new(View::template(templates.len(), Vec::new())));
            templates[templates.len() - 1].clone()
        });
        let anchor = self.memory.insert_hidden(template.clone(), values).id;
        self.memory.add_support(anchor, true);
        self.instances.anchors.insert(number, anchor);
    }

    /// Deletes the instance whose anchor has lost its support.
    #[cold]
    pub(crate) fn delete_unsupported(&mut self, anchor: FactId) {
        let Some(fact) = self.fact(anchor) else { return };
        let address = fact.values[View::ADDRESS].clone();
        let outcome = self.send(&address, &Text::new("delete"), &[]);
        if let Err(error) = self.conclude(outcome) {
            self.deferred.get_or_insert(error);
        }
    }

    /// Fails if the instances and their hidden facts, with so much more, pass a limit.
    pub(super) fn check_room(&self, more: usize) -> Result<()> {
        let (most, largest) = (self.limits.facts, self.limits.size.saturating_mul(4));
        let limit = if self.instances.len() > most {
            format!("{most} instances")
        } else if self.memory.facts.len() > most {
            format!("{most} facts, of which an instance is one for each pattern of its class")
        } else if self.instances.size + more > largest || self.memory.size > largest {
            format!("{largest} fields in instances")
        } else {
            return Ok(());
        };
        Err(Error::limit(format!("stopped at the limit of {limit}")))
    }
}
