//! Adding rules to a network that already holds facts, and removing them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::beta::BetaMemory;
use super::lists::{HashedList, NONE};
use super::network::{Kind, Network};
use crate::program::Rule;
use crate::{Engine, Fact};

/// How many nodes and memories a network had before a rule was added.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    nodes: u32,
    memories: u32,
}

impl Network {
    pub(crate) fn extent(&self) -> Extent {
        Extent { nodes: self.nodes.len() as u32, memories: self.memories.len() as u32 }
    }
}

impl Engine {
    /// Gives each first condition its empty match.
    pub(crate) fn start_network(&mut self) {
        self.matching(|engine, net| {
            let has_facts =
                |&top: &u32| !matches!(net.nodes[top].kind, Kind::Terminal { .. } | Kind::Pass);
            let tops = || net.tops.iter().rev().copied();
            for top in tops().filter(|top| !has_facts(top)).chain(tops().filter(has_facts)) {
                engine.left_activate(net, top, NONE, NONE);
                engine.settle_all(net);
            }
        });
    }

    /// Fills the nodes and memories that were added since `old` from the facts that exist.
    pub(crate) fn incremental_reset(&mut self, old: Extent) {
        let new = self.network.extent();
        self.matches.left.resize_with(new.nodes as usize, BetaMemory::default);
        self.matches.right.resize_with(new.memories as usize, HashedList::default);
        self.matching(|engine, net| {
            let levels = (old.nodes..new.nodes).map(|node| net.nodes[node].level + 1);
            let deepest = levels.fold(engine.matches.bound.len(), usize::max);
            engine.matches.bound.resize(deepest, NONE);
            for id in old.nodes..new.nodes {
                if net.nodes[id].parent == NONE || net.nodes[id].parent < old.nodes {
                    engine.prime(net, id, &FxHashSet::default());
                }
                engine.settle_all(net);
            }
        });
        let memories = old.memories..new.memories;
        let templates = memories.map(|memory| self.network.memories[memory].pattern.template);
        let mut ids: Vec<_> = templates.flat_map(|template| self.memory.of(template)).collect();
        ids.sort_unstable();
        ids.dedup();
        let facts: Vec<Fact> = ids.iter().map(|id| self.memory.facts[id].fact.clone()).collect();
        facts.iter().for_each(|fact| self.match_fact(fact, old.memories));
    }

    /// Activates a rule again on the matches that it has fired on.
    pub(crate) fn refresh_rule(&mut self, rule: &Rule) {
        let place = |token: u32| {
            let token = &self.matches.tokens[token];
            (token.node, token.parent, token.entry)
        };
        let waiting: FxHashSet<_> = self.activations(rule.module).into_iter().map(place).collect();
        self.matching(|engine, net| {
            for &id in rule.disjuncts.iter().filter_map(|disjunct| disjunct.nodes.last()) {
                engine.prime(net, id, &waiting);
            }
        });
    }

    /// Gives a node its parent's matches, newest first, but for those that it `has`.
    fn prime(&mut self, net: &Network, id: u32, has: &FxHashSet<(u32, u32, u32)>) {
        let (parent, level) = (net.nodes[id].parent, net.nodes[id].level);
        let outputs = if parent == NONE { vec![(NONE, NONE)] } else { self.outputs(net, parent) };
        for (token, entry) in outputs {
            if !has.contains(&(id, token, entry)) {
                if parent != NONE {
                    self.matches.bind_token(token, level - 1);
                    self.matches.bound[level - 1] = entry;
                }
                self.left_activate(net, id, token, entry);
            }
        }
    }

    /// The tokens and entries that satisfy a node's condition and the tests after it, newest first.
    pub(crate) fn outputs(&mut self, net: &Network, id: u32) -> Vec<(u32, u32)> {
        let (node, mut outputs) = (&net.nodes[id], Vec::new());
        self.each_match(net, id, &mut |engine, token, entry| {
            // With more than that, whoever takes them meets the limit on matches.
            if outputs.len() <= engine.limits.matches
                && node.tests.iter().all(|test| engine.holds(test, node.rule))
            {
                outputs.push((token, entry));
            }
        });
        outputs.reverse();
        outputs
    }

    /// Binds and visits the tokens and entries that satisfy a node's own condition.
    pub(crate) fn each_match(
        &mut self,
        net: &Network,
        id: u32,
        visit: &mut dyn FnMut(&mut Engine, u32, u32),
    ) {
        let node = &net.nodes[id];
        for token in self.matches.tokens_at(id).into_iter().rev() {
            self.matches.bind_token(token, node.level);
            self.matches.bound[node.level] = NONE;
            let waiting = &self.matches.tokens[token];
            match node.kind {
                Kind::Join { memory } => {
                    let hash = waiting.hash;
                    let first = self.matches.right[memory as usize].first(hash);
                    let mut entry = self.next_match(node, hash, first);
                    while entry != NONE {
                        self.matches.bound[node.level] = entry;
                        visit(self, token, entry);
                        let later = self.matches.entries[entry].bucket.next;
                        entry = self.next_match(node, hash, later);
                    }
                }
                Kind::Existential { wanted, .. } if (waiting.mark != NONE) != wanted => {}
                Kind::Group { .. } if !waiting.open => {}
                _ => visit(self, token, NONE),
            }
        }
    }

    /// Removes a rule with its activations, and the nodes that no other rule uses.
    pub(crate) fn remove_rule(&mut self, rule: &Rule) {
        let mut activations = self.activations(rule.module);
        activations.retain(|&token| self.rule_of(token).0.id == rule.id);
        self.matching(|engine, net| activations.iter().for_each(|&t| engine.delete(net, t)));
        for &id in rule.disjuncts.iter().flat_map(|disjunct| disjunct.nodes.iter().rev()) {
            let net = Arc::make_mut(&mut self.network);
            net.nodes[id].users -= 1;
            if net.nodes[id].users > 0 {
                continue;
            }
            let parent = net.nodes[id].parent;
            net.children_of(parent).retain(|&other| other != id);
            if let Some(at) = net.nodes[id].kind.memory() {
                net.shared.entry((parent, at)).or_default().retain(|&other| other != id);
                let memory = &mut net.memories[at];
                memory.nodes.retain(|&other| other != id);
                if memory.nodes.is_empty() {
                    net.alpha_nodes[memory.alpha].memories.retain(|&other| other != at);
                }
            }
            let tokens = self.matches.tokens_at(id);
            tokens.iter().for_each(|&token| self.memory.release(token));
            self.matching(|engine, net| tokens.iter().for_each(|&t| engine.delete(net, t)));
        }
        self.matches.unsettled.clear();
        self.program.rules[rule.id] = None;
        self.program.catalog.remove("defrule", rule.module, &rule.name);
        self.program.rule_ids.remove(&(rule.module, rule.name.to_string()));
    }
}
