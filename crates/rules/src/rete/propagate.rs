//! The beta network: left and right activation, and the removal of tokens.

use super::lists::NONE;
use super::network::{BetaNode, Kind, Network};
use super::token::{Token, key_hash};
use crate::error::Unwind;
use crate::expr::Body;
use crate::{Engine, Error, ErrorKind, Watch};

impl Engine {
    /// Runs `work` with the network's shape held still and changes to facts refused.
    pub(crate) fn matching<T>(&mut self, work: impl FnOnce(&mut Engine, &Network) -> T) -> T {
        let net = self.network.clone();
        let was_busy = std::mem::replace(&mut self.matches.busy, true);
        let result = work(self, &net);
        self.matches.busy = was_busy;
        result
    }

    /// Keeps an error until the network is consistent again.
    #[cold]
    fn defer(&mut self, mut error: Error, rule: usize) {
        self.matches.incomplete |= error.kind() == ErrorKind::Limit;
        if let Some(Some(rule)) = self.program.rules.get(rule) {
            error = error.at(&rule.site).in_rule(&rule.name);
        }
        self.deferred.get_or_insert(error);
    }

    /// Spends steps on matching, and says whether the limits allow more.
    #[inline]
    pub(super) fn within_limits(&mut self, rule: usize, steps: usize) -> bool {
        if let Err(error) = self.spend(steps) {
            self.defer(error, rule);
        }
        self.has_room(rule)
    }

    #[inline(always)]
    fn has_room(&mut self, rule: usize) -> bool {
        let held = self.matches.tokens.len() + self.matches.entries.len();
        if held >= self.limits.matches.min(NONE as usize / 2) {
            self.too_many_matches(rule);
        }
        !self.matches.incomplete
    }

    #[cold]
    fn too_many_matches(&mut self, rule: usize) {
        if !self.matches.incomplete {
            let limit = self.limits.matches;
            let message = format!("stopped at the limit of {limit} partial matches");
            self.defer(Error::limit(message), rule);
        }
    }

    /// Whether a test is true. One that fails with an error counts as false.
    pub(crate) fn holds(&mut self, test: &Body, rule: usize) -> bool {
        if self.matches.incomplete {
            return false;
        }
        if let Some(truth) = self.compare_integers(test) {
            return truth;
        }
        match self.eval_body(test) {
            Ok(value) => value.is_true(),
            Err(unwind) => {
                if let Unwind::Error(error) = unwind {
                    self.defer(error, rule);
                }
                false
            }
        }
    }

    /// Whether an entry joins with the current token.
    #[inline(always)]
    fn passes_join_tests(&mut self, node: &BetaNode, entry: u32) -> bool {
        let (matches, join) = (&self.matches, &node.join);
        let values = &*matches.entries[entry].values;
        if !join.same.iter().all(|&(index, place)| values[index] == *matches.field(place))
            || join.different.iter().any(|&(index, place)| values[index] == *matches.field(place))
        {
            return false;
        }
        self.matches.own = entry;
        join.others.iter().all(|test| self.holds(test, node.rule))
    }

    /// The first entry from `entry` on in its bucket that joins with the current token.
    #[inline(always)]
    pub(super) fn next_match(&mut self, node: &BetaNode, hash: u32, mut entry: u32) -> u32 {
        while entry != NONE {
            let candidate = &self.matches.entries[entry];
            let next = candidate.bucket.next;
            if candidate.hash == hash
                && candidate.memory != NONE
                && self.passes_join_tests(node, entry)
            {
                break;
            }
            entry = next;
        }
        entry
    }

    /// Passes the current token, extended by `entry`, to the node's children.
    #[inline]
    fn propagate(&mut self, net: &Network, node: &BetaNode, token: u32, entry: u32) {
        self.matches.bound[node.level] = entry;
        if node.tests.iter().all(|test| self.holds(test, node.rule)) {
            for &child in node.children.iter().rev() {
                self.left_activate(net, child, token, entry);
            }
        }
    }

    /// Makes a token at a node from its parent and its entry, whose variables are bound.
    pub(super) fn left_activate(&mut self, net: &Network, id: u32, parent: u32, entry: u32) {
        let node = &net.nodes[id];
        if !self.has_room(node.rule) {
            return;
        }
        let matches = &mut self.matches;
        let hash = key_hash(node.join.same.iter().map(|&(_, place)| matches.field(place)));
        let tokens = &mut matches.tokens;
        let token = tokens.add(Token::new(id, parent, entry, hash));
        if parent != NONE {
            let head = tokens[parent].children;
            tokens[parent].children = tokens.push_front(head, token, |t| &mut t.siblings);
        }
        if entry != NONE {
            let head = &mut matches.entries[entry].tokens;
            *head = tokens.push_front(*head, token, |t| &mut t.of_entry);
        }
        if !matches!(node.kind, Kind::Terminal { .. }) {
            matches.left[id as usize].insert(tokens, token);
        }
        match node.kind {
            Kind::Join { memory } => {
                let mut entry = matches.right[memory as usize].first(hash);
                loop {
                    entry = self.next_match(node, hash, entry);
                    if entry == NONE {
                        break;
                    }
                    self.propagate(net, node, token, entry);
                    entry = self.matches.entries[entry].bucket.next;
                }
            }
            Kind::Existential { memory, wanted } => {
                let first = matches.right[memory as usize].first(hash);
                let witness = self.next_match(node, hash, first);
                self.set_witness(token, witness);
                if (witness != NONE) == wanted {
                    self.propagate(net, node, token, NONE);
                }
            }
            Kind::Group { inner, .. } => {
                (tokens[token].mark, matches.bound[node.level]) = (0, NONE);
                self.left_activate(net, inner, token, NONE);
                self.settle(net, token);
            }
            Kind::GroupPartner { levels } => {
                let group = matches.ancestor(token, levels);
                matches.tokens[token].mark = group;
                matches.tokens[group].mark += 1;
                if matches.tokens[group].mark == 1 {
                    matches.unsettled.push_back(group);
                }
            }
            Kind::Pass | Kind::Support => self.propagate(net, node, token, NONE),
            Kind::Terminal { terminal, .. } => {
                self.agenda.made = self.agenda.made.wrapping_add(1);
                (tokens[token].hash, tokens[token].mark) = (terminal.queue, self.agenda.made);
                let head = &mut self.agenda.queues[terminal.queue as usize];
                *head = tokens.push_front(*head, token, |t| &mut t.bucket);
                if terminal.is_special || self.watches(Watch::Activations) {
                    self.announce(token);
                }
            }
        }
    }

    /// What a new activation may need besides its place in a queue.
    #[cold]
    fn announce(&mut self, token: u32) {
        let rule = self.rule_of(token).0.clone();
        if self.salience_changes() {
            match self.queue_now(&rule) {
                Ok(queue) => queue.into_iter().for_each(|queue| self.requeue(token, queue)),
                Err(error) => self.defer(error, rule.id),
            }
        }
        self.trace_activation("==>", token);
        if rule.auto_focus {
            self.push_focus(rule.module);
        }
    }

    /// Moves an activation to the front of a queue.
    pub(crate) fn requeue(&mut self, token: u32, queue: usize) {
        let (tokens, queues) = (&mut self.matches.tokens, &mut self.agenda.queues);
        let old = std::mem::replace(&mut tokens[token].hash, queue as u32) as usize;
        queues[old] = tokens.unlink(queues[old], token, |t| &mut t.bucket);
        queues[queue] = tokens.push_front(queues[queue], token, |t| &mut t.bucket);
    }

    #[inline(always)]
    fn set_witness(&mut self, token: u32, entry: u32) {
        self.matches.tokens[token].mark = entry;
        if entry != NONE {
            let head = &mut self.matches.entries[entry].witnessed;
            *head = self.matches.tokens.push_front(*head, token, |t| &mut t.of_witness);
        }
    }

    /// Joins a new entry with the tokens in a node's beta memory.
    pub(super) fn right_activate(&mut self, net: &Network, id: u32, entry: u32) {
        let matches = &mut self.matches;
        let hash = matches.entries[entry].hash;
        for head in matches.left[id as usize].lists_for(&mut matches.tokens, hash) {
            self.join_tokens(net, &net.nodes[id], head, entry);
        }
        self.settle_all(net);
    }

    #[inline(always)]
    fn join_tokens(&mut self, net: &Network, node: &BetaNode, mut next: u32, entry: u32) {
        let hash = self.matches.entries[entry].hash;
        while next != NONE {
            let (token, waiting) = (next, &self.matches.tokens[next]);
            next = waiting.bucket.next;
            if waiting.hash != hash || waiting.mark != NONE {
                continue;
            }
            self.matches.bind_token(token, node.level);
            if !self.passes_join_tests(node, entry) {
                continue;
            }
            if let Kind::Existential { wanted, .. } = node.kind {
                self.set_witness(token, entry);
                self.switch(net, node, token, wanted);
            } else {
                self.propagate(net, node, token, entry);
            }
        }
    }

    /// Passes on the current token, or takes back what it has passed on.
    fn switch(&mut self, net: &Network, node: &BetaNode, token: u32, on: bool) {
        if on {
            return self.propagate(net, node, token, NONE);
        }
        let inner = if let Kind::Group { inner, .. } = node.kind { inner } else { NONE };
        loop {
            // A group's inner token is its oldest child, and so the last.
            let child = self.matches.tokens[token].children;
            if child == NONE || self.matches.tokens[child].node == inner {
                break;
            }
            self.delete(net, child);
        }
    }

    /// Brings a group's token in line with its count. A token that has since gone is ignored.
    fn settle(&mut self, net: &Network, id: u32) {
        let token = &mut self.matches.tokens[id];
        let Some(node) = (token.node != NONE).then(|| &net.nodes[token.node]) else { return };
        if let Kind::Group { wanted, .. } = node.kind
            && token.open != ((token.mark > 0) == wanted)
        {
            token.open = !token.open;
            let open = token.open;
            self.matches.bind_token(id, node.level);
            self.switch(net, node, id, open);
        }
    }

    pub(super) fn settle_all(&mut self, net: &Network) {
        while let Some(token) = self.matches.unsettled.pop_front() {
            self.settle(net, token);
        }
    }

    /// Deletes a token and all that was made from it.
    pub(super) fn delete(&mut self, net: &Network, id: u32) {
        let tokens = &mut self.matches.tokens;
        let parent = tokens[id].parent;
        if parent != NONE {
            let head = tokens[parent].children;
            tokens[parent].children = tokens.unlink(head, id, |t| &mut t.siblings);
        }
        self.delete_tree(net, id);
    }

    fn delete_tree(&mut self, net: &Network, id: u32) {
        let Token { node, entry, mut children, .. } = self.matches.tokens[id];
        while children != NONE {
            let child = children;
            children = self.matches.tokens[child].siblings.next;
            self.delete_tree(net, child);
        }
        let kind = &net.nodes[node].kind;
        if self.watches(Watch::Activations) && matches!(kind, Kind::Terminal { .. }) {
            self.trace_activation("<==", id);
        }
        let matches = &mut self.matches;
        let (mark, tokens) = (matches.tokens[id].mark, &mut matches.tokens);
        if entry != NONE {
            let head = &mut matches.entries[entry].tokens;
            *head = tokens.unlink(*head, id, |t| &mut t.of_entry);
        }
        if let Kind::Terminal { .. } = kind {
            let head = &mut self.agenda.queues[tokens[id].queue()];
            *head = tokens.unlink(*head, id, |t| &mut t.bucket);
        } else {
            matches.left[node as usize].remove(tokens, id);
        }
        match kind {
            Kind::Existential { .. } if mark != NONE => {
                let head = &mut matches.entries[mark].witnessed;
                *head = tokens.unlink(*head, id, |t| &mut t.of_witness);
            }
            Kind::GroupPartner { .. } => {
                tokens[mark].mark -= 1;
                if tokens[mark].mark == 0 {
                    matches.unsettled.push_back(mark);
                }
            }
            Kind::Support => self.memory.withdraw(id),
            _ => {}
        }
        tokens[id].node = NONE;
        tokens.release(id);
    }

    /// Removes an activation that is about to fire. Its match is never made again, so the rule
    /// cannot fire twice on it (refraction).
    pub(crate) fn retire_activation(&mut self, token: u32) {
        let watched = std::mem::take(&mut self.routers.watched.some);
        self.matching(|engine, net| engine.delete(net, token));
        self.routers.watched.some = watched;
    }

    /// Takes a fact out of the network, given the latest of its entries.
    pub(crate) fn unmatch_fact(&mut self, latest: u32) {
        self.matching(|engine, net| {
            // All its entries go before any token is let through, so none can join with them.
            engine.each_entry(latest, |engine, entry| {
                let matches = &mut engine.matches;
                let memory = std::mem::replace(&mut matches.entries[entry].memory, NONE);
                matches.right[memory as usize].remove(&mut matches.entries, entry);
                while engine.matches.entries[entry].tokens != NONE {
                    engine.delete(net, engine.matches.entries[entry].tokens);
                }
            });
            engine.each_entry(latest, |engine, entry| engine.replace_witness(net, entry));
            engine.settle_all(net);
            engine.each_entry(latest, |engine, entry| engine.matches.entries.release(entry));
        });
    }

    fn each_entry(&mut self, mut entry: u32, mut visit: impl FnMut(&mut Engine, u32)) {
        while entry != NONE {
            visit(self, entry);
            entry = self.matches.entries[entry].earlier;
        }
    }

    fn replace_witness(&mut self, net: &Network, entry: u32) {
        loop {
            let gone = &mut self.matches.entries[entry];
            let (token, hash, later) = (gone.witnessed, gone.hash, gone.bucket.next);
            if token == NONE {
                return;
            }
            gone.witnessed = self.matches.tokens.unlink(token, token, |t| &mut t.of_witness);
            let node = &net.nodes[self.matches.tokens[token].node];
            self.matches.bind_token(token, node.level);
            // The witness was the oldest entry that joined, so only later ones can.
            let witness = self.next_match(node, hash, later);
            self.set_witness(token, witness);
            if let (Kind::Existential { wanted, .. }, NONE) = (node.kind, witness) {
                self.switch(net, node, token, !wanted);
            }
        }
    }
}
