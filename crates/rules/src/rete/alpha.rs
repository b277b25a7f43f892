//! Passing a fact through the alpha network, into the alpha memories of the patterns it matches.

use std::ops::Range;
use std::sync::Arc;

use super::Network;
use super::lists::{NONE, UNLINKED};
use super::pattern::{Field, Pattern, Sequence};
use super::token::{Entry, key_hash};
use crate::{Engine, Fact, Value};

/// A fact on its way into one pattern's memory.
struct SequenceMatch<'a> {
    net: &'a Network,
    fact: &'a Fact,
    memory: u32,
    pattern: &'a Pattern,
    cuts: Vec<Range<usize>>,
}

impl<'a> SequenceMatch<'a> {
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

    fn descend(&mut self, net: &Network, alpha: u32, fact: &Fact, first_memory: u32) {
        let alpha = &net.alpha_nodes[alpha];
        for &memory in alpha.memories.iter().rev().filter(|&&memory| memory >= first_memory) {
            let pattern = &net.memories[memory].pattern;
            if !pattern.sequences.is_empty() {
                let mut attempt = SequenceMatch { net, fact, memory, pattern, cuts: Vec::new() };
                self.cut(&mut attempt, 0, 0, 0);
            } else if pattern.length.is_none_or(|length| length == fact.values.len()) {
                self.activate_alpha_memory(net, memory, fact, fact.values.clone());
            }
        }
        let value = alpha.switch.and_then(|index| fact.values.get(index));
        let chosen = value.and_then(|value| alpha.by_value.get(value));
        for &child in chosen.into_iter().chain(alpha.children.iter().rev()) {
            self.descend(net, child, fact, first_memory);
        }
    }

    /// Tries every way to match the fields from `field` on against the values from `start` on.
    fn cut(&mut self, attempt: &mut SequenceMatch, sequence: usize, field: usize, start: usize) {
        let rule = attempt.net.memories[attempt.memory].rule;
        let Some(current) = attempt.pattern.sequences.get(sequence) else {
            let values = attempt.values();
            if self.within_limits(rule, values.iter().map(Value::size).sum()) {
                self.activate_alpha_memory(attempt.net, attempt.memory, attempt.fact, values);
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
            if !self.within_limits(rule, 1) {
                return;
            }
            attempt.cuts.push(start..start + length);
            self.cut(attempt, sequence, field + 1, start + length);
            attempt.cuts.pop();
        }
    }

    fn activate_alpha_memory(&mut self, net: &Network, id: u32, fact: &Fact, values: Arc<[Value]>) {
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
        let mut tests = memory.pattern.field_tests.iter().flat_map(|field| &field.tests);
        let passes = tests.all(|test| self.holds(test, memory.rule));
        let Some(stored) = passes.then(|| self.memory.facts.get_mut(&fact.id)).flatten() else {
            return self.matches.entries.release(entry);
        };
        self.matches.entries[entry].earlier = std::mem::replace(&mut stored.entries, entry);
        self.matches.right[id as usize].insert(&mut self.matches.entries, entry, false);
        // Newer nodes come first, so a fact that matches twice in a rule joins itself only once.
        for &node in memory.nodes.iter().rev() {
            if !self.matches.left[node as usize].is_empty() {
                self.right_activate(net, node, entry);
            }
        }
    }
}
