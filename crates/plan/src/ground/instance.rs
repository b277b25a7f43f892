//! Instantiates schemas and axioms, and compiles away the atoms that are static or never reached.

use counterplay_core::Meter;
use counterplay_sexpr::Span;
use rustc_hash::FxHashMap;

use super::guards::Guards;
use super::join::Reached;
use super::limits::{Grounding, Halt, MOST_LITERALS, try_one};
use crate::pddl::{Atom, Effect, Formula, Object, Pddl};
use crate::task::Fact;
use crate::{Action, Literal, Task};

pub(super) struct TaskBuilder<'a> {
    pddl: &'a Pddl,
    is_static: &'a [bool],
    reached: Reached,
    task: Task,
    /// By atom.
    facts: Vec<Option<Literal>>,
    /// The derived atoms that have been mentioned and have no cases yet.
    undefined: Vec<(u32, Literal)>,
    alternatives: FxHashMap<Vec<Vec<Literal>>, Literal>,
    variables: Vec<Object>,
    /// The conjunction that is being built.
    conjunction: Vec<Literal>,
    literals: usize,
}

impl<'a> TaskBuilder<'a> {
    pub(super) fn new(pddl: &'a Pddl, is_static: &'a [bool], reached: Reached) -> Self {
        let (task, undefined, alternatives, variables, conjunction, literals) = Default::default();
        TaskBuilder {
            pddl,
            is_static,
            facts: vec![None; reached.atoms.keys.len()],
            reached,
            task,
            undefined,
            alternatives,
            variables,
            conjunction,
            literals,
        }
    }

    /// Adds the action that an atom stands for, if its condition can hold. Fails with its schema.
    pub(super) fn add_action(&mut self, atom: u32, meter: &mut Meter) -> Result<(), (u32, Halt)> {
        let key = &self.reached.atoms.keys[atom];
        let id = key[0] - self.pddl.predicates.len() as u32;
        key[1..].clone_into(&mut self.variables);
        self.instantiate(id, meter).map_err(|halt| (id, halt))
    }

    fn instantiate(&mut self, id: u32, meter: &mut Meter) -> Grounding {
        try_one(meter)?;
        let (pddl, schema) = (self.pddl, self.pddl.schemas.get(id));
        let needs = self.case(|builder| builder.condition(&schema.condition, meter))?;
        let Some((needs, cost)) = needs.zip(pddl.cost(schema, &self.variables)) else {
            return Ok(());
        };
        self.count(needs.len())?;
        let name = pddl.phrase(pddl.schemas.name(id), &self.variables);
        let mut action = Action { needs, ..Action::new(name).costs(cost) };
        self.effect(&schema.effect, &mut action, meter)?;
        self.task.add(action);
        Ok(())
    }

    pub(super) fn add_goal(&mut self, meter: &mut Meter) -> Grounding {
        self.variables.clear();
        let goal = self.case(|builder| builder.condition(&builder.pddl.goal.0, meter))?;
        self.task.goal = goal.unwrap_or_else(|| vec![self.task.fact(false)]);
        Ok(())
    }

    /// Gives each derived atom its cases. Fails with the predicate and the axiom that it was at.
    pub(super) fn finish(mut self, meter: &mut Meter) -> Result<Task, (u32, Span, Halt)> {
        while let Some((atom, fact)) = self.undefined.pop() {
            let (key, mut cases) = (self.reached.atoms.keys[atom].to_vec(), Vec::new());
            key[1..].clone_into(&mut self.variables);
            for axiom in self.pddl.axioms_for(&key) {
                let mut add = || {
                    try_one(meter)?;
                    let case = self.case(|builder| builder.condition(&axiom.body, meter))?;
                    self.count(case.as_ref().map_or(0, |case| 4 + case.len()))?;
                    Ok(case)
                };
                cases.extend(add().map_err(|halt| (key[0], axiom.span, halt))?);
            }
            self.task.facts[fact.fact()] = Fact::Derived(cases);
        }
        Ok(self.task)
    }

    fn count(&mut self, literals: usize) -> Grounding {
        self.literals += literals;
        if self.literals + self.conjunction.len() > MOST_LITERALS {
            Err(Halt::Past(MOST_LITERALS as u64, "literals"))
        } else {
            Ok(())
        }
    }

    /// The atom's fact, or its truth if that never changes.
    fn fact(&mut self, atom: &Atom) -> Grounding<Result<Literal, bool>> {
        let is_derived = self.pddl.derivation(atom.symbol).is_some();
        let id = match self.reached.atoms.find(atom, &self.variables) {
            Some(_) if self.is_static[atom.symbol as usize] => return Ok(Err(true)),
            Some(id) => id,
            None if is_derived => {
                self.facts.push(None);
                self.reached.atoms.add(atom, &self.variables).0
            }
            None => return Ok(Err(false)),
        };
        if let Some(known) = self.facts[id as usize] {
            return Ok(Ok(known));
        }
        let fact = self.task.fact((id as usize) < self.pddl.start.len());
        self.facts[id as usize] = Some(fact);
        self.undefined.extend(is_derived.then_some((id, fact)));
        // A new fact takes as much memory as several mentions of it.
        self.count(8).map(|()| Ok(fact))
    }

    fn guards(&self) -> Guards<'_> {
        Guards { pddl: self.pddl, reached: &self.reached, variables: &self.variables }
    }

    /// Runs `work` with `object` as the next variable.
    fn with<T>(
        &mut self,
        object: Object,
        meter: &mut Meter,
        work: impl FnOnce(&mut Self, &mut Meter) -> Grounding<T>,
    ) -> Grounding<T> {
        try_one(meter)?;
        self.variables.push(object);
        let result = work(self, meter);
        self.variables.pop();
        result
    }

    /// Takes back the literals that `ground` adds; nothing if it says that they cannot hold.
    fn case(
        &mut self,
        ground: impl FnOnce(&mut Self) -> Grounding<bool>,
    ) -> Grounding<Option<Vec<Literal>>> {
        let outer = self.conjunction.len();
        let case = ground(self)?.then(|| self.conjunction[outer..].to_vec());
        self.conjunction.truncate(outer);
        Ok(case)
    }

    /// Adds a formula's literals to the conjunction, and says whether it can hold.
    fn condition(&mut self, formula: &Formula, meter: &mut Meter) -> Grounding<bool> {
        match formula {
            Formula::Atom(atom, truth) => match self.fact(atom)? {
                Ok(fact) => {
                    self.conjunction.push(if *truth { fact } else { !fact });
                    self.count(0).map(|()| true)
                }
                Err(constant) => Ok(constant == *truth),
            },
            Formula::Equal([a, b], truth) => {
                Ok((a.value(&self.variables) == b.value(&self.variables)) == *truth)
            }
            Formula::Junction { all, parts } => {
                self.combine(*all, parts, |builder, part| builder.condition(part, meter))
            }
            Formula::Quantified { all, range, body } => {
                let (guards, range) = (self.guards(), &self.pddl.ranges[*range]);
                let objects = guards.narrow(range, guards.of_formula(body, !all));
                self.combine(*all, &objects, |builder, &object| {
                    builder.with(object, meter, |builder, meter| builder.condition(body, meter))
                })
            }
        }
    }

    /// The conjunction of `all` the parts, or else their disjunction, which gets a fact of its own.
    fn combine<T>(
        &mut self,
        all: bool,
        parts: &[T],
        mut ground: impl FnMut(&mut Self, &T) -> Grounding<bool>,
    ) -> Grounding<bool> {
        let mut cases = Vec::new();
        for part in parts {
            if !all {
                match self.case(|builder| ground(builder, part))? {
                    Some(case) if case.is_empty() => return Ok(true),
                    case => cases.extend(case),
                }
            } else if !ground(self, part)? {
                return Ok(false);
            }
        }
        if cases.len() < 2 {
            self.conjunction.extend(cases.iter().flatten());
            return Ok(all || !cases.is_empty());
        } else if !self.alternatives.contains_key(&cases) {
            self.count(cases.iter().map(|case| 4 + case.len()).sum())?;
        }
        let derive = |cases: &Vec<_>| self.task.any_of(cases.clone());
        self.conjunction.push(*self.alternatives.entry(cases).or_insert_with_key(derive));
        Ok(true)
    }

    /// The conjunction holds the conditions around the effect.
    fn effect(&mut self, effect: &Effect, action: &mut Action, meter: &mut Meter) -> Grounding {
        match effect {
            Effect::Make(atom, truth) => {
                let Ok(fact) = self.fact(atom)? else { return Ok(()) };
                action.effects.push((self.conjunction.clone(), if *truth { fact } else { !fact }));
                self.count(1 + self.conjunction.len())
            }
            Effect::All(parts) => {
                parts.iter().try_for_each(|part| self.effect(part, action, meter))
            }
            Effect::Forall { range, body } => {
                let (guards, range) = (self.guards(), &self.pddl.ranges[*range]);
                guards.narrow(range, guards.of_effect(body)).iter().try_for_each(|&object| {
                    self.with(object, meter, |builder, meter| builder.effect(body, action, meter))
                })
            }
            Effect::When(condition, body) => {
                let outer = self.conjunction.len();
                if self.condition(condition, meter)? {
                    self.effect(body, action, meter)?;
                }
                self.conjunction.truncate(outer);
                Ok(())
            }
        }
    }
}
