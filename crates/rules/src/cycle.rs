//! The recognize-act cycle: conflict resolution, the focus stack, and firing a rule.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::error::Unwind;
use crate::memory::Support;
use crate::modules::MAIN;
use crate::program::Rule;
use crate::rete::Kind;
use crate::settings::SalienceEvaluation;
use crate::{End, Engine, Error, Result, Run, Strategy, Watch};

impl Engine {
    /// A module's activations in the order in which they would fire.
    pub(crate) fn activations(&self, module: usize) -> Vec<u32> {
        let mut all = Vec::new();
        for head in self.agenda.heads(module) {
            let start = all.len();
            all.extend(self.matches.chain(head));
            all[start..].sort_by_cached_key(|&token| Reverse(self.rank(token)));
        }
        all
    }

    /// The rule of an activation, and which of its disjuncts matched.
    pub(crate) fn rule_of(&self, token: u32) -> (&Arc<Rule>, usize) {
        let node = &self.network.nodes[self.matches.tokens[token].node];
        match (node.kind, &self.program.rules[node.rule]) {
            (Kind::Terminal { disjunct, .. }, Some(rule)) => (rule, disjunct),
            _ => unreachable!("an activation belongs to the terminal node of a live rule"),
        }
    }

    pub(crate) fn push_focus(&mut self, module: usize) {
        self.program.modules.current = module;
        let top = self.agenda.focus.last().copied();
        if top != Some(module) {
            if self.watches(Watch::Focus) {
                self.trace_focus("==>", module, "from", top);
            }
            self.agenda.focus.push(module);
        }
    }

    pub(crate) fn clear_focus(&mut self) {
        while let Some(&top) = self.agenda.focus.last() {
            self.drop_focus(top);
        }
    }

    /// Removes the topmost mention of a module from the focus stack.
    pub(crate) fn drop_focus(&mut self, module: usize) {
        if let Some(at) = self.agenda.focus.iter().rposition(|&other| other == module) {
            self.agenda.focus.remove(at);
            let top = self.agenda.focus.last().copied();
            if self.watches(Watch::Focus) {
                self.trace_focus("<==", module, "to", top);
            }
            self.program.modules.current = top.unwrap_or(self.program.modules.current);
        }
    }

    #[cold]
    fn trace_focus(&mut self, arrow: &str, module: usize, word: &str, other: Option<usize>) {
        let name = |module: usize| &self.program.modules.all[module].name;
        let other = other.map(|other| format!(" {word} {}", name(other))).unwrap_or_default();
        self.trace(&format!("{arrow} Focus {}{other}", name(module)));
    }

    fn next_activation(&mut self) -> Option<u32> {
        while let Some(&module) = self.agenda.focus.last() {
            let head = self.agenda.heads(module).next();
            match (head, self.agenda.strategy) {
                (Some(head), Strategy::Depth) => return Some(head),
                (Some(head), Strategy::Breadth) => return Some(self.matches.last_in_chain(head)),
                (Some(head), _) => return Some(self.best_ranked(head)),
                (None, _) => self.drop_focus(module),
            }
        }
        None
    }

    pub(crate) fn run_rules(&mut self, most: Option<u64>) -> Result<Run> {
        self.check_not_matching()?;
        if self.matches.incomplete {
            return Err(Error::failed("matching was cut short by a limit; reset before running"));
        }
        self.agenda.halted = false;
        self.agenda.total.get_or_insert(0);
        if self.agenda.focus.is_empty() {
            self.push_focus(MAIN);
        }
        let mut fired = 0;
        let end = loop {
            if self.settings.salience == SalienceEvaluation::EveryCycle {
                (0..self.program.modules.all.len()).try_for_each(|at| self.refresh_agenda(at))?;
            }
            let Some(token) = self.next_activation() else { break End::Finished };
            if most == Some(fired)
                || (!self.agenda.breakpoints.is_empty() && fired > 0 && self.breaks_at(token))
            {
                break End::Paused;
            } else if self.usage.firings >= self.limits.firings {
                return Err(self.runaway(token));
            }
            fired += 1;
            self.fire(token, fired)?;
            if self.agenda.halted {
                break End::Halted;
            }
        };
        if self.watches(Watch::Statistics) {
            self.trace(&format!("{fired} rules fired"));
        }
        self.finish_change().map(|()| Run { fired, end })
    }

    #[cold]
    fn breaks_at(&mut self, token: u32) -> bool {
        let rule = self.rule_of(token).0.clone();
        let breaks = self.agenda.breakpoints.contains(&rule.id);
        if breaks {
            self.trace(&format!("Breaking on rule {}.", rule.name));
        }
        breaks
    }

    /// The error for the limit on firings, which blames the rule that has fired most.
    fn runaway(&self, next: u32) -> Error {
        let next = self.rule_of(next).0;
        let count = |rule: &Rule| self.agenda.counts[rule.id];
        let busiest = self.program.live_rules().max_by_key(|rule| count(rule)).unwrap_or(next);
        let (limit, times, next) = (self.limits.firings, count(busiest), &next.name);
        let message = format!(
            "stopped at the limit of {limit} firings; this rule fired {times} times, and \
             `{next}` is next"
        );
        Error::limit(message).at(&busiest.site).in_rule(&busiest.name)
    }

    fn fire(&mut self, token: u32, number: u64) -> Result<()> {
        let (rule, index) = self.rule_of(token);
        let rule = rule.clone();
        let disjunct = &rule.disjuncts[index];
        self.usage.firings += 1;
        self.agenda.counts[rule.id] += 1;
        self.agenda.total = self.agenda.total.map(|total| total + 1);
        self.program.modules.current = rule.module;
        if self.watches_named(Watch::Rules, &rule.name) {
            self.trace(&format!("FIRE{number:>5} {}", self.describe_activation(token)));
        }
        let level = disjunct.steps.len() - 1;
        self.matches.bind_token(token, level);
        self.record_firing(&rule, index);
        let base = self.locals.len();
        self.locals.resize(base + disjunct.actions.locals, None);
        for (local, input) in &disjunct.inputs {
            self.locals[base + local] = self.eval_expr(input).ok();
        }
        self.memory.support = disjunct.support.map_or(Support::Unconditional, |support| {
            Support::Token(self.matches.ancestor(token, level - support))
        });
        self.retire_activation(token);
        self.agenda.firing = Some(rule.name.clone());
        let outcome = self.eval_in_frame(base, &disjunct.actions.expr);
        (self.agenda.firing, self.memory.support) = (None, Support::Unconditional);
        self.history.close();
        let outcome = match outcome {
            Err(Unwind::Error(error)) => Err(error),
            Err(Unwind::Return) => {
                self.drop_focus(rule.module);
                Ok(())
            }
            _ => self.spend(1).and_then(|()| self.finish_change()),
        };
        outcome.map_err(|error| error.at(&rule.site).in_rule(&rule.name))
    }
}
