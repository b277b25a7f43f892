//! Making, initializing, modifying, duplicating and deleting instances.

use super::calls::Overrides;
use super::class::Access;
use crate::error::{Flow, fail};
use crate::expr::{InstanceAction, Verb};
use crate::functions::{expected, fresh_symbol, word};
use crate::memory::Support;
use crate::{Engine, Result, Text, Value, Watch};

type Work<'a> = &'a mut dyn FnMut(&mut Engine, &Value) -> Flow<()>;

impl Engine {
    pub(crate) fn act_on_instance(&mut self, action: &InstanceAction) -> Flow {
        self.check_not_matching()?;
        self.with_delay(action.delays, &mut |engine| engine.act(action))
    }

    fn act(&mut self, action: &InstanceAction) -> Flow {
        let name = action.name.as_ref().map(|name| self.eval_expr(name)).transpose()?;
        let subject = self.eval_expr(&action.subject)?;
        if let Verb::Make | Verb::Restore = action.verb {
            let class = self.program.class(word(&subject)?).or_else(fail)?;
            let name = name.unwrap_or_else(|| fresh_symbol(self));
            return self.make(&name, class, &mut |engine, new| {
                if action.verb == Verb::Make {
                    engine.tell(new, "create")?;
                }
                engine.initialize(new, action)
            });
        }
        let instance = self.instance(&subject)?;
        let (target, own_name) = (Value::Instance(instance.address.clone()), instance.name.clone());
        let (message, arguments) = match action.verb {
            Verb::Modify(message) => (message, vec![Value::Void]),
            Verb::Duplicate(message) => {
                (message, vec![name.unwrap_or_else(|| fresh_symbol(self)), Value::Void])
            }
            _ => return self.initialize(&target, action).map(|()| Value::InstanceName(own_name)),
        };
        let mut overrides = Overrides::new();
        for (slot, values) in &action.overrides {
            overrides.push((slot_name(self.eval_expr(slot)?)?, self.arguments(values)?));
        }
        // CLIPS passes these as a last argument that no program can read.
        self.calls.overrides.push(overrides);
        let outcome = self.send(&target, &Text::new(message), &arguments);
        self.calls.overrides.pop();
        outcome
    }

    fn tell(&mut self, target: &Value, message: &str) -> Flow {
        self.send(target, &Text::new(message), &[])
    }

    /// Makes an instance, in the place of any of that name, and lets `fill` work on it.
    fn make(&mut self, name: &Value, class: usize, fill: Work) -> Flow {
        self.check_not_matching()?;
        let (Value::InstanceName(text) | Value::Symbol(text)) = name else {
            return expected("a name for the instance", name);
        };
        let name = text.rsplit_once("::").map_or(text.clone(), |(_, bare)| Text::new(bare));
        let (classes, named) = (&self.program.classes.all, Value::InstanceName(name.clone()));
        if !classes[class].concrete {
            return fail(format!(
                "class `{}` is abstract, and has no instances",
                classes[class].name
            ));
        } else if let Some(old) = self.instances.find(&named) {
            if old.class != class {
                return fail(format!(
                    "{named} is an instance of `{}` already",
                    classes[old.class].name
                ));
            }
            self.tell(&named, "delete")?;
            if self.instances.find(&named).is_some() {
                return fail(format!("the old {named} has not let itself be deleted"));
            }
        }
        if self.memory.support == Support::Lost {
            return Ok(false.into());
        }
        self.spend(name.len() + self.program.classes.all[class].slots.len())?;
        let address = self.instances.add(name, class, &self.program.classes);
        let (number, new) = (address.number(), Value::Instance(address));
        self.trace_instance("==>", &new);
        self.anchor(number);
        self.note_change(number, None);
        if let Err(unwind) = self.check_room(0).map_err(Into::into).and_then(|()| fill(self, &new))
        {
            self.discard(&new);
            return Err(unwind);
        }
        Ok(if self.instances.get(number).is_some() { named } else { false.into() })
    }

    /// Does `work` while `initialize-only` slots may be written, and then gives the other slots
    /// their defaults: by the message `init` if `by_message`.
    fn initializing(&mut self, target: &Value, by_message: bool, work: Work) -> Flow<()> {
        let instance = self.instance(target)?;
        let (number, slots) =
            (instance.number(), self.program.classes.all[instance.class].slots.len());
        if instance.given.is_some() {
            return fail(format!("[{}] is being initialized already", instance.name));
        }
        self.instances
            .get_mut(number)
            .into_iter()
            .for_each(|own| own.given = Some(vec![false; slots]));
        let outcome = work(self, target).and_then(|()| match by_message {
            true => self.tell(target, "init"),
            false => self.init_slots(target),
        });
        self.instances.get_mut(number).into_iter().for_each(|own| own.given = None);
        outcome.map(drop)
    }

    fn initialize(&mut self, target: &Value, action: &InstanceAction) -> Flow<()> {
        let by_message = action.verb != Verb::Restore;
        self.initializing(target, by_message, &mut |engine, target| {
            for (slot, values) in &action.overrides {
                let (slot, values) =
                    (slot_name(engine.eval_expr(slot)?)?, engine.arguments(values)?);
                if by_message || engine.is_writable(target, &slot)? {
                    engine.set_slot(target, &slot, &values, by_message)?;
                }
            }
            Ok(())
        })
    }

    fn is_writable(&self, target: &Value, slot: &str) -> Flow<bool> {
        let class = &self.program.classes.all[self.instance(target)?.class];
        Ok(class.slots[class.position(slot).or_else(fail)?].facets.access != Access::ReadOnly)
    }

    /// Writes a slot directly, or by its override message.
    pub(crate) fn set_slot(
        &mut self,
        target: &Value,
        slot: &str,
        values: &[Value],
        by_message: bool,
    ) -> Flow {
        if !by_message {
            return self.put_slot(target, slot, values);
        }
        let class = &self.program.classes.all[self.instance(target)?.class];
        let own = &class.slots[class.position(slot).or_else(fail)?];
        self.send(target, &own.facets.override_message.clone(), values)
    }

    /// What the predefined handlers of `USER` do.
    pub(super) fn answer_as_user(&mut self, message: &str, arguments: &[Value]) -> Flow {
        let (target, by_message) = (&arguments[0], message.starts_with("message-"));
        match (message, self.calls.overrides.last(), arguments) {
            ("create", ..) => Ok(true.into()),
            ("init", ..) => self.init_slots(target),
            ("delete", ..) => self.delete_instance(target),
            ("print", ..) => self.print_instance(target),
            ("direct-modify" | "message-modify", Some(overrides), [_, _]) => {
                for (slot, values) in overrides.clone() {
                    self.set_slot(target, &slot, &values, by_message)?;
                }
                Ok(true.into())
            }
            ("direct-duplicate" | "message-duplicate", Some(overrides), [_, name, _]) => {
                self.duplicate(target, name, overrides.clone(), by_message)
            }
            _ => fail(format!("`{message}` is sent only by `modify-instance` and its like")),
        }
    }

    fn duplicate(
        &mut self,
        source: &Value,
        name: &Value,
        mut overrides: Overrides,
        by_message: bool,
    ) -> Flow {
        let (instance, classes) = (self.instance(source)?, &self.program.classes);
        if self.instances.find(name).is_some_and(|other| other.number() == instance.number()) {
            return fail(format!("the copy of [{}] needs another name", instance.name));
        }
        for (at, own) in classes.all[instance.class].slots.iter().enumerate() {
            let is_copied = !own.facets.shared && own.facets.access != Access::ReadOnly;
            if is_copied && overrides.iter().all(|(slot, _)| *slot != own.slot.name) {
                overrides.push((
                    own.slot.name.clone(),
                    vec![self.instances.value(instance, at, classes)],
                ));
            }
        }
        self.make(name, instance.class, &mut |engine, new| {
            if by_message {
                engine.tell(new, "create")?;
            }
            engine.initializing(new, by_message, &mut |engine, new| {
                let set = |(slot, values): &(Text, Vec<Value>)| {
                    engine.set_slot(new, slot, values, by_message).map(drop)
                };
                overrides.iter().try_for_each(set)
            })
        })
    }

    pub(crate) fn print_instance(&mut self, target: &Value) -> Flow {
        let instance = self.instances.snapshot(self.instance(target)?, &self.program.classes);
        self.print("t", &(instance.write("\n", Value::to_string) + "\n"))?;
        Ok(Value::Void)
    }

    /// Deletes an instance with no message, and says whether it existed.
    pub(crate) fn delete_instance(&mut self, target: &Value) -> Flow {
        self.check_not_matching()?;
        let existed = self.discard(target);
        Ok(self.match_instances().map(|()| existed.into())?)
    }

    fn discard(&mut self, target: &Value) -> bool {
        let Some(number) = self.instances.find(target).map(|own| own.number()) else {
            return false;
        };
        self.trace_instance("<==", target);
        self.instances.remove(number, &self.program.classes);
        if let Some(anchor) = self.instances.anchors.remove(&number) {
            self.take_out(anchor, None);
        }
        self.note_change(number, None);
        true
    }

    /// Sends `delete` to each of the instances that still exists, and says whether all went.
    pub(crate) fn unmake(&mut self, targets: &[Value]) -> Flow {
        for target in targets {
            if self.instances.find(target).is_some() {
                self.tell(target, "delete")?;
            }
        }
        Ok(targets.iter().all(|target| self.instances.find(target).is_none()).into())
    }

    pub(crate) fn addresses(&self) -> Vec<Value> {
        self.instances.all().map(|instance| Value::Instance(instance.address.clone())).collect()
    }

    /// For a reset, which is about to empty the network. No handler can keep an instance.
    pub(crate) fn delete_all_instances(&mut self) -> Result<()> {
        let is_unseen = !self.watches(Watch::Activations);
        let delayed = std::mem::replace(&mut self.instances.delays, is_unseen);
        let outcome = self.unmake(&self.addresses());
        self.instances.delays = delayed;
        self.instances.clear();
        self.conclude(outcome).map(drop)
    }

    fn trace_instance(&mut self, arrow: &str, target: &Value) {
        let Some(instance) = self.instances.find(target) else { return };
        let class = &self.program.classes.all[instance.class].name;
        if self.watches_named(Watch::Instances, class) {
            self.trace(&format!("{arrow} instance [{}] of {class}", instance.name));
        }
    }
}

fn slot_name(value: Value) -> Flow<Text> {
    match value {
        Value::Symbol(name) => Ok(name),
        other => expected("the name of a slot", &other),
    }
}
