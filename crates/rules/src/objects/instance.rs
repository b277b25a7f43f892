//! The instances that exist.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

use super::class::{ClassSlot, Classes};
use crate::memory::size_of;
use crate::value::spaced;
use crate::{FactId, InstanceAddress, Text, Value};

/// An instance of a class, as it was when the host asked. It displays as
/// `[rex] of DOG (age 3)`.
#[derive(Clone, Debug)]
pub struct Instance {
    name: Text,
    class: Text,
    slots: Vec<(Text, Value)>,
}

impl Instance {
    /// Its name, without brackets.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its class.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its slots' names and values, the inherited first.
    pub fn slots(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.slots.iter().map(|(name, value)| (&**name, value))
    }

    /// The value of a slot.
    pub fn slot(&self, name: &str) -> Option<&Value> {
        self.slots().find(|&(own, _)| own == name).map(|(_, value)| value)
    }

    /// The instance as text, with `gap` before each slot and each field written by `show`.
    pub(crate) fn write(&self, gap: &str, show: fn(&Value) -> String) -> String {
        let slot = |(name, value): (&str, &Value)| {
            format!("{gap}({name}{})", spaced(value.fields(), show))
        };
        format!("[{}] of {}{}", self.name, self.class, self.slots().map(slot).collect::<String>())
    }
}

impl Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(" ", Value::to_string))
    }
}

pub(crate) struct StoredInstance {
    pub(crate) name: Text,
    pub(crate) class: usize,
    pub(crate) address: InstanceAddress,
    /// By the class's slots. Those of shared slots are not used.
    values: Vec<Value>,
    /// While it is being initialized, the slots that have been given a value.
    pub(crate) given: Option<Vec<bool>>,
}

impl StoredInstance {
    pub(crate) fn number(&self) -> u64 {
        self.address.number()
    }
}

/// A slot that instances share: how many have it, and its value once it has one.
#[derive(Default)]
struct Shared(usize, Option<Value>);

fn shared_key(slot: &ClassSlot) -> (usize, Text) {
    (slot.owner, slot.slot.name.clone())
}

/// What the network has yet to be told of an instance.
pub(crate) enum Change {
    /// It has been made or deleted.
    Whole,
    Slots(Vec<Text>),
}

#[derive(Default)]
pub(crate) struct Instances {
    /// By number, which is never used again, so that an old address finds nothing.
    by_number: BTreeMap<u64, StoredInstance>,
    by_name: FxHashMap<Text, u64>,
    by_class: Vec<BTreeSet<u64>>,
    shared: FxHashMap<(usize, Text), Shared>,
    latest: u64,
    /// The fields and characters in all slots.
    pub(crate) size: usize,
    /// Each instance's hidden facts with their views, oldest first.
    pub(crate) shadows: FxHashMap<u64, Vec<(usize, FactId)>>,
    /// For instances with logical support, the hidden fact that stands and falls with them.
    pub(crate) anchors: FxHashMap<u64, FactId>,
    /// Whether changes are kept from the network for now.
    pub(crate) delays: bool,
    /// The instances that have changed meanwhile, in the order of their first change.
    pub(crate) waiting: Vec<u64>,
    pub(crate) changes: FxHashMap<u64, Change>,
}

impl Instances {
    pub(crate) fn clear(&mut self) {
        *self = Instances { latest: self.latest, delays: self.delays, ..Instances::default() };
    }

    /// Whether there has been an instance since the last [`Instances::clear`].
    #[inline]
    pub(crate) fn were_used(&self) -> bool {
        !self.by_class.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.by_number.len()
    }

    /// Oldest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &StoredInstance> {
        self.by_number.values()
    }

    pub(crate) fn get(&self, number: u64) -> Option<&StoredInstance> {
        self.by_number.get(&number)
    }

    pub(crate) fn get_mut(&mut self, number: u64) -> Option<&mut StoredInstance> {
        self.by_number.get_mut(&number)
    }

    /// The instance with an address or a name. One name serves in all modules.
    pub(crate) fn find(&self, value: &Value) -> Option<&StoredInstance> {
        match value {
            Value::Instance(address) => self.get(address.number()),
            Value::InstanceName(name) | Value::Symbol(name) => {
                let bare = || self.by_name.get(&Text::new(name.rsplit_once("::")?.1));
                self.get(*self.by_name.get(name).or_else(bare)?)
            }
            _ => None,
        }
    }

    /// A class's own instances, oldest first.
    pub(crate) fn of(&self, class: usize) -> impl Iterator<Item = &StoredInstance> {
        self.by_class.get(class).into_iter().flatten().filter_map(|&number| self.get(number))
    }

    /// The oldest of a class's own instances that is newer than the one numbered `after`.
    pub(crate) fn next_of(&self, class: usize, after: u64) -> Option<&StoredInstance> {
        self.get(*self.by_class.get(class)?.range(after + 1..).next()?)
    }

    /// Adds an instance whose slots are empty, and gives its address.
    pub(crate) fn add(&mut self, name: Text, class: usize, classes: &Classes) -> InstanceAddress {
        self.latest += 1;
        let (slots, nil) = (&classes.all[class].slots, Value::symbol("nil"));
        let empty = |multi| if multi { Value::multifield([]) } else { nil.clone() };
        let values: Vec<Value> = slots.iter().map(|own| empty(own.slot.multi)).collect();
        for slot in slots.iter().filter(|own| own.facets.shared) {
            self.shared.entry(shared_key(slot)).or_default().0 += 1;
        }
        self.size += name.len() + values.len() + size_of(&values);
        self.by_name.insert(name.clone(), self.latest);
        self.by_class.resize_with(self.by_class.len().max(class + 1), BTreeSet::new);
        self.by_class[class].insert(self.latest);
        let (address, given) = (InstanceAddress::new(self.latest, &name), None);
        let stored = StoredInstance { name, class, address: address.clone(), values, given };
        self.by_number.insert(self.latest, stored);
        address
    }

    pub(crate) fn remove(&mut self, number: u64, classes: &Classes) -> Option<StoredInstance> {
        let stored = self.by_number.remove(&number)?;
        self.by_name.remove(&stored.name);
        self.by_class[stored.class].remove(&number);
        self.size -= stored.name.len() + stored.values.len() + size_of(&stored.values);
        for slot in classes.all[stored.class].slots.iter().filter(|own| own.facets.shared) {
            let shared = self.shared.entry(shared_key(slot)).or_default();
            shared.0 -= 1;
            shared.1.take_if(|_| shared.0 == 0);
        }
        Some(stored)
    }

    pub(crate) fn shared_value(&self, slot: &ClassSlot) -> Option<&Value> {
        self.shared.get(&shared_key(slot))?.1.as_ref()
    }

    /// The value of the slot at a position of the instance's class.
    pub(crate) fn value(&self, instance: &StoredInstance, at: usize, classes: &Classes) -> Value {
        let slot = &classes.all[instance.class].slots[at];
        let shared = if slot.facets.shared { self.shared_value(slot) } else { None };
        shared.unwrap_or(&instance.values[at]).clone()
    }

    pub(crate) fn set(&mut self, number: u64, at: usize, slot: &ClassSlot, value: Value) {
        let Some(instance) = self.by_number.get_mut(&number) else { return };
        if let Some(given) = &mut instance.given {
            given[at] = true;
        }
        if slot.facets.shared {
            self.shared.entry(shared_key(slot)).or_default().1 = Some(value);
        } else {
            self.size += size_of(value.fields());
            self.size -= size_of(std::mem::replace(&mut instance.values[at], value).fields());
        }
    }

    pub(crate) fn snapshot(&self, instance: &StoredInstance, classes: &Classes) -> Instance {
        let class = &classes.all[instance.class];
        let slot =
            |at: usize| (class.slots[at].slot.name.clone(), self.value(instance, at, classes));
        let slots = (0..class.slots.len()).map(slot).collect();
        Instance { name: instance.name.clone(), class: class.name.clone(), slots }
    }
}
