//! Reading and writing the slots of instances, with no message.

use super::class::Access;
use super::instance::StoredInstance;
use crate::error::{Flow, fail};
use crate::functions::expected;
use crate::memory::size_of;
use crate::template::SlotDefault;
use crate::{Engine, Value, Watch};

impl Engine {
    /// The instance with an address or a name.
    pub(crate) fn instance(&self, value: &Value) -> Flow<&StoredInstance> {
        match (self.instances.find(value), value) {
            (Some(instance), _) => Ok(instance),
            (_, Value::InstanceName(name) | Value::Symbol(name)) => {
                fail(format!("there is no instance [{name}]"))
            }
            (_, Value::Instance(address)) => {
                fail(format!("the instance [{}] has been deleted", address.name()))
            }
            _ => expected("an instance", value),
        }
    }

    pub(crate) fn get_slot(&self, target: &Value, name: &str) -> Flow {
        let (instance, classes) = (self.instance(target)?, &self.program.classes);
        let at = classes.all[instance.class].position(name).or_else(fail)?;
        Ok(self.instances.value(instance, at, classes))
    }

    /// Puts the values' fields in a slot, and gives what it then holds. A single-field slot that is
    /// given none takes its default.
    pub(crate) fn put_slot(&mut self, target: &Value, name: &str, values: &[Value]) -> Flow {
        let instance = self.instance(target)?;
        let class = &self.program.classes.all[instance.class];
        let at = class.position(name).or_else(fail)?;
        let slot = class.slots[at].clone();
        let refusal = match slot.facets.access {
            Access::ReadOnly => Some("read-only"),
            Access::InitializeOnly if instance.given.is_none() => Some("initialize-only"),
            _ => None,
        };
        if let Some(access) = refusal {
            return fail(format!("slot `{name}` of [{}] is {access}", instance.name));
        }
        self.check_size(values.iter().map(|value| value.fields().len()).sum())?;
        let value = match values {
            [only]
                if *only != Value::Void
                    && slot.slot.multi == matches!(only, Value::Multifield(_)) =>
            {
                only.clone()
            }
            _ => match Value::multifield(values.iter().cloned()) {
                all if slot.slot.multi => all,
                all if all.fields().len() == 1 => all.fields()[0].clone(),
                _ if values.is_empty() => self.slot_default(&slot.slot)?,
                _ => return fail(format!("slot `{name}` holds exactly one value")),
            },
        };
        self.store_slot(target, at, value.clone())?;
        Ok(value)
    }

    /// Writes a slot whatever its access, with a value of the right kind.
    pub(super) fn store_slot(&mut self, target: &Value, at: usize, value: Value) -> Flow<()> {
        self.check_not_matching()?;
        let size = size_of(value.fields());
        self.spend(1 + size)?;
        self.check_room(size)?;
        let (instance, classes) = (self.instance(target)?, &self.program.classes);
        let (number, class) = (instance.number(), &classes.all[instance.class]);
        let slot = class.slots[at].clone();
        let name = &slot.slot.name;
        if self.settings.checks_constraints {
            slot.slot.check(&value)?;
        }
        let is_matched = !self.program.views.of(instance.class).is_empty();
        if self.watches_named(Watch::Slots, &class.name) {
            let storage = if slot.facets.shared { "shared" } else { "local" };
            self.trace(&format!(
                "::= {storage} slot {name} in instance {} <- {value}",
                instance.name
            ));
        }
        self.instances.set(number, at, &slot, value);
        if slot.facets.shared {
            let (classes, views) = (&self.program.classes, &self.program.views);
            let sees =
                |&view: &usize| views.all[view].matched().iter().any(|own| own.name == *name);
            let shares = |&kin: &usize| {
                let kin = &classes.all[kin];
                kin.find_slot(name).is_some_and(|at| kin.slots[at].owner == slot.owner)
            };
            let family = classes.family(slot.owner).into_iter();
            let family = family.filter(|&kin| views.of(kin).iter().any(sees)).filter(shares);
            let all = family.flat_map(|kin| self.instances.of(kin)).map(StoredInstance::number);
            all.collect::<Vec<_>>()
                .into_iter()
                .for_each(|other| self.note_change(other, Some(name)));
        } else if is_matched {
            self.note_change(number, Some(name));
        }
        Ok(self.match_instances()?)
    }

    /// `init-slots`: gives defaults to the slots that have been given nothing.
    pub(crate) fn init_slots(&mut self, target: &Value) -> Flow {
        let instance = self.instance(target)?;
        if instance.given.is_none() {
            return fail("slots are initialized only by `make-instance` and `initialize-instance`");
        }
        for (at, own) in self.program.classes.all[instance.class].slots.clone().iter().enumerate() {
            let is_given = self.instance(target)?.given.as_ref().is_none_or(|given| given[at]);
            let stays = own.facets.shared
                && !matches!(own.slot.default, SlotDefault::Dynamic(_))
                && self.instances.shared_value(own).is_some();
            if !is_given && !stays {
                let value = self.slot_default(&own.slot)?;
                self.store_slot(target, at, value)?;
            }
        }
        Ok(target.clone())
    }
}
