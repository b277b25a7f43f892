//! Matching one fact against single patterns.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Network;
use super::lists::{NONE, UNLINKED};
use super::matches::{Entry, key_hash};
use crate::expr::Body;
use crate::{Engine, Fact, Value};

/// What a pattern asks of a fact by itself.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Pattern {
    pub(crate) template: usize,
    /// The tested fields, as written. Patterns that start alike share these in a tree.
    pub(crate) gates: Vec<Gate>,
    /// The number of fields, for an ordered fact with no multifield variable.
    pub(crate) length: Option<usize>,
    pub(crate) sequences: Vec<Sequence>,
    /// The fields that its memory is hashed on.
    pub(crate) key: Vec<usize>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Gate {
    pub(crate) index: usize,
    /// The constant that a value of the fact itself must equal.
    pub(crate) constant: Option<Value>,
    pub(crate) tests: Vec<Body>,
    /// For a field of a sequence, the field itself.
    pub(crate) field: Option<Field>,
}

/// A multislot, or a whole ordered fact, that can be cut into fields in several ways.
#[derive(Clone, PartialEq)]
pub(crate) struct Sequence {
    pub(crate) slot: Option<usize>,
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Field {
    Constant(Value),
    Single,
    Multi,
    /// A bare `$?`, whose fields need not be copied.
    Skipped,
}

impl Field {
    fn is_multi(&self) -> bool {
        matches!(self, Field::Multi | Field::Skipped)
    }
}

/// A node of the tree that leads a fact to the patterns that it may match.
#[derive(Clone, Default)]
pub(super) struct Fork {
    pub(super) label: Label,
    /// For a fork that looks a value up, its index and where each constant leads.
    pub(super) switch: Option<usize>,
    pub(super) by_value: FxHashMap<Value, u32>,
    pub(super) children: Vec<u32>,
    pub(super) memories: Vec<u32>,
}

/// What two patterns must agree on to share a fork.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Label {
    pub(super) gate: Gate,
    pub(super) length: Option<usize>,
    pub(super) key: Vec<usize>,
    pub(super) is_last: bool,
}

/// A fact on its way into one pattern's memory.
struct Attempt<'a> {
    net: &'a Network,
    fact: &'a Fact,
    memory: u32,
    pattern: &'a Pattern,
    cuts: Vec<Range<usize>>,
}

impl<'a> Attempt<'a> {
    fn fields(&self, sequence: &Sequence) -> &'a [Value] {
        sequence.slot.map_or(&self.fact.values, |slot| self.fact.values[slot].fields())
    }

    fn values(&self) -> Arc<[Value]> {
        let mut values =
            if self.fact.template.ordered { vec![] } else { self.fact.values.to_vec() };
        let mut cuts = self.cuts.iter();
        for sequence in &self.pattern.sequences {
            let all = self.fields(sequence);
            values.extend(sequence.fields.iter().zip(&mut cuts).map(|(field, cut)| match field {
                Field::Skipped => Value::Void,
                Field::Multi => Value::Multifield(Arc::new(all[cut.clone()].to_vec())),
                _ => all[cut.start].clone(),
            }));
        }
        values.into()
    }
}

impl Engine {
    /// Sends a fact into the memories from `first_memory` on.
    pub(crate) fn match_fact(&mut self, fact: &Fact, first_memory: u32) {
        if let Some(&root) = self.network.roots.get(&fact.template.id) {
            self.matching(|engine, net| engine.descend(net, root, fact, first_memory));
        }
    }

    fn descend(&mut self, net: &Network, fork: u32, fact: &Fact, first_memory: u32) {
        let fork = &net.forks[fork];
        for &memory in fork.memories.iter().rev().filter(|&&memory| memory >= first_memory) {
            let pattern = &net.memories[memory].pattern;
            if !pattern.sequences.is_empty() {
                self.cut(&mut Attempt { net, fact, memory, pattern, cuts: Vec::new() }, 0, 0, 0);
            } else if pattern.length.is_none_or(|length| length == fact.values.len()) {
                self.admit(net, memory, fact, fact.values.clone());
            }
        }
        let value = fork.switch.and_then(|index| fact.values.get(index));
        let chosen = value.and_then(|value| fork.by_value.get(value));
        for &child in chosen.into_iter().chain(fork.children.iter().rev()) {
            self.descend(net, child, fact, first_memory);
        }
    }

    /// Tries every way to match the fields from `field` on against the values from `start` on.
    fn cut(&mut self, attempt: &mut Attempt, sequence: usize, field: usize, start: usize) {
        let rule = attempt.net.memories[attempt.memory].rule;
        let Some(current) = attempt.pattern.sequences.get(sequence) else {
            let values = attempt.values();
            if self.may_go_on(rule, values.iter().map(Value::size).sum()) {
                self.admit(attempt.net, attempt.memory, attempt.fact, values);
            }
            return;
        };
        let values = attempt.fields(current);
        let Some((first, rest)) = current.fields[field..].split_first() else {
            if start == values.len() {
                self.cut(attempt, sequence + 1, 0, 0);
            }
            return;
        };
        let singles = rest.iter().filter(|field| !field.is_multi()).count();
        let Some(room) = (values.len() - start).checked_sub(singles) else { return };
        let lengths = match first {
            Field::Constant(constant) if values.get(start) != Some(constant) => return,
            Field::Constant(_) | Field::Single => 1..=room.min(1),
            _ if singles == rest.len() => room..=room,
            _ => 0..=room,
        };
        for length in lengths.rev() {
            if !self.may_go_on(rule, 1) {
                return;
            }
            attempt.cuts.push(start..start + length);
            self.cut(attempt, sequence, field + 1, start + length);
            attempt.cuts.pop();
        }
    }

    fn admit(&mut self, net: &Network, id: u32, fact: &Fact, values: Arc<[Value]>) {
        let memory = &net.memories[id];
        let hash = key_hash(memory.pattern.key.iter().map(|&index| &values[index]));
        let entry = self.matches.entries.add(Entry {
            fact: fact.id,
            values,
            memory: id,
            hash,
            bucket: UNLINKED,
            tokens: NONE,
            witnessed: NONE,
            earlier: NONE,
        });
        self.matches.own = entry;
        let mut tests = memory.pattern.gates.iter().flat_map(|gate| &gate.tests);
        let passes = tests.all(|test| self.holds(test, memory.rule));
        let Some(stored) = self.memory.facts.get_mut(&fact.id).filter(|_| passes) else {
            return self.matches.entries.release(entry);
        };
        self.matches.entries[entry].earlier = std::mem::replace(&mut stored.entries, entry);
        self.matches.right[id as usize].insert(&mut self.matches.entries, entry, false);
        // Newer nodes come first, so a fact that matches twice in a rule joins itself only once.
        for &node in memory.nodes.iter().rev() {
            if !self.matches.left[node as usize].is_empty() {
                self.meet_entry(net, node, entry);
            }
        }
    }
}
