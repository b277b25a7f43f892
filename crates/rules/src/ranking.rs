//! The order of activations beyond depth and breadth: the other strategies, and saliences that
//! change. The agenda's lists stay in the order of age, so that all this costs the others nothing.

use std::cmp::Reverse;

use counterplay_core::hash_of;

use crate::agenda::Ranking;
use crate::program::Rule;
use crate::rete::{Kind, NONE};
use crate::settings::SalienceEvaluation;
use crate::{Engine, Error, Result, Strategy, Value};

pub(crate) fn salience(value: &Value) -> Result<i64, &'static str> {
    let salience = value.as_integer().filter(|salience| (-10_000..=10_000).contains(salience));
    salience.ok_or("a salience is an integer from -10000 to 10000")
}

impl Engine {
    /// Among activations of one salience, the one of the greatest rank fires first.
    pub(crate) fn rank(&self, token: u32) -> Vec<u64> {
        let (rule, disjunct) = self.rule_of(token);
        let specificity = rule.disjuncts[disjunct].specificity as u64;
        let number = u64::from(self.matches.tokens[token].number());
        match self.agenda.strategy {
            Strategy::Depth => vec![number],
            Strategy::Breadth => vec![!number],
            Strategy::Simplicity => vec![!specificity, !number],
            Strategy::Complexity => vec![specificity, !number],
            Strategy::Random => vec![hash_of(&(self.agenda.seed, number))],
            Strategy::Lex | Strategy::Mea => {
                // A condition that matches no fact is older than any, and yet better than none.
                let recency = |entry: u32| {
                    let fact = (entry != NONE).then(|| self.matches.entries[entry].fact);
                    1 + fact.and_then(|id| self.memory.facts.get(&id)).map_or(0, |own| own.recency)
                };
                let mut tags: Vec<u64> = self.basis(token).into_iter().map(recency).collect();
                let first = tags.first().copied().filter(|_| self.agenda.strategy == Strategy::Mea);
                tags.sort_unstable_by_key(|&tag| Reverse(tag));
                first.into_iter().chain(tags).chain([0, specificity, !number]).collect()
            }
        }
    }

    /// The activation of the greatest rank in the queue that begins with `head`.
    #[inline(never)]
    pub(crate) fn best_ranked(&mut self, head: u32) -> u32 {
        let queue = self.matches.tokens[head].queue();
        self.agenda.rankings.resize_with(self.agenda.queues.len(), Ranking::default);
        let mut ranking = std::mem::take(&mut self.agenda.rankings[queue]);
        let number = |token: u32| self.matches.tokens[token].number();
        let newest = std::mem::replace(&mut ranking.newest, number(head));
        let fresh = self.matches.chain(head).take_while(|&token| number(token) > newest);
        ranking.heap.extend(fresh.map(|token| (self.rank(token), number(token), token)));
        let is_waiting = |&(_, expected, token): &(Vec<u64>, u32, u32)| {
            let node = self.matches.tokens[token].node;
            node != NONE
                && matches!(self.network.nodes[node].kind, Kind::Terminal { .. })
                && number(token) == expected
        };
        if ranking.heap.len() > 2 * ranking.swept + 64 {
            ranking.heap.retain(is_waiting);
            ranking.swept = ranking.heap.len();
        }
        while ranking.heap.peek().is_some_and(|best| !is_waiting(best)) {
            ranking.heap.pop();
        }
        let best = ranking.heap.peek().map_or(head, |best| best.2);
        self.agenda.rankings[queue] = ranking;
        best
    }

    /// The queue that a new activation of a rule goes to in place of the one it was defined with.
    pub(crate) fn queue_now(&mut self, rule: &Rule) -> Result<Option<usize>> {
        let Some(body) = &rule.dynamic_salience else { return Ok(None) };
        let value = self.matching(|engine, _| engine.evaluate(body));
        let salience = value.and_then(|value| salience(&value).map_err(Error::failed));
        let salience = salience.map_err(|error| error.at(&rule.site).in_rule(&rule.name))?;
        Ok(Some(self.agenda.queue(rule.module, salience)))
    }

    pub(crate) fn salience_changes(&self) -> bool {
        self.settings.salience != SalienceEvaluation::WhenDefined
    }

    /// Evaluates the saliences of a module's activations again.
    pub(crate) fn refresh_agenda(&mut self, module: usize) -> Result<()> {
        self.check_not_matching()?;
        let heads = self.agenda.heads(module);
        let tokens: Vec<u32> = heads.flat_map(|head| self.matches.chain(head)).collect();
        self.spend(tokens.len())?;
        let (mut places, mut any_moves) = (Vec::new(), false);
        for token in tokens {
            let (rule, old) = (self.rule_of(token).0.clone(), self.matches.tokens[token].queue());
            let queue = self.queue_now(&rule)?.unwrap_or(old);
            any_moves |= queue != old;
            places.push((self.matches.tokens[token].number(), token, queue));
        }
        if any_moves {
            places.sort_unstable();
            places.into_iter().for_each(|(_, token, queue)| self.requeue(token, queue));
            self.agenda.rankings.clear();
        }
        Ok(())
    }
}
