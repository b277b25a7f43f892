//! Activations in words: why a rule fired, and why it does not.

use std::fmt::{self, Display};
use std::sync::Arc;

use counterplay_core::words::counted;

use crate::objects::View;
use crate::program::{Disjunct, Rule, Step};
use crate::rete::{Kind, NONE, Network};
use crate::{Engine, Error, Fact, FactId, Firing, Result, Watch};

fn shown(fact: &Fact) -> String {
    if fact.id.is_hidden() { View::describe(fact) } else { format!("{} {fact}", fact.id) }
}

/// The rule, what each of its conditions matched, and what it asserted, on several lines.
impl Display for Firing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "firing {}: `{}`", self.number, self.rule())?;
        self.comment().iter().try_for_each(|comment| write!(f, " ({comment})"))?;
        for (step, fact) in self.rule.disjuncts[self.disjunct].steps.iter().zip(&self.matched) {
            match (&step.condition, fact) {
                (Some(condition), Some(fact)) => {
                    write!(f, "\n  {} matched {}", condition.quote(), shown(fact))?
                }
                (Some(condition), None) => write!(f, "\n  {} held", condition.quote())?,
                _ => {}
            }
            step.tests.iter().try_for_each(|test| write!(f, "\n  {} held", test.quote()))?;
        }
        self.asserted.iter().try_for_each(|fact| write!(f, "\n  it asserted {}", shown(fact)))
    }
}

impl Engine {
    /// The firings since the last reset, oldest first. Only the latest 1,000 are kept.
    pub fn firings(&self) -> impl DoubleEndedIterator<Item = &Firing> {
        self.history.firings.iter()
    }

    /// The facts of the current token, which waits at `level`.
    pub(crate) fn bound_facts(&self, level: usize) -> impl Iterator<Item = Option<&Fact>> {
        let fact = |&entry: &u32| {
            (entry != NONE).then(|| self.fact(self.matches.entries[entry].fact)).flatten()
        };
        self.matches.bound[..level].iter().map(fact)
    }

    /// Notes that a disjunct of a rule fires on the current token.
    pub(crate) fn record_firing(&mut self, rule: &Arc<Rule>, disjunct: usize) {
        let mut firing = self.history.blank(rule, disjunct);
        let facts = self.bound_facts(rule.disjuncts[disjunct].steps.len() - 1);
        firing.matched.extend(facts.map(Option::<&Fact>::cloned));
        self.history.firings.push_back(firing);
    }

    /// The entries of a match, where `NONE` stands for a condition that matches no fact. The match
    /// is an entry with the token that it extends.
    pub(crate) fn entries_of(&self, mut token: u32, mut entry: u32) -> Vec<u32> {
        let mut entries = Vec::new();
        while token != NONE {
            let waiting = &self.matches.tokens[token];
            if self.network.nodes[waiting.node].kind != Kind::Support {
                entries.push(entry);
            }
            (token, entry) = (waiting.parent, waiting.entry);
        }
        if entries.is_empty() {
            entries.push(NONE);
        }
        entries.reverse();
        entries
    }

    /// The entries that a token was made of.
    pub(crate) fn basis(&self, token: u32) -> Vec<u32> {
        self.entries_of(self.matches.tokens[token].parent, self.matches.tokens[token].entry)
    }

    /// Entries as CLIPS shows them: `f-1,*,[rex]`.
    pub(crate) fn describe_entries(&self, entries: &[u32]) -> String {
        let describe = |&entry: &u32| match (entry != NONE).then(|| &self.matches.entries[entry]) {
            None => "*".to_owned(),
            Some(entry) if !entry.fact.is_hidden() => entry.fact.to_string(),
            Some(entry) if self.instances.find(&entry.values[View::ADDRESS]).is_some() => {
                entry.values[View::NAME].to_string()
            }
            Some(entry) => format!("<stale instance {}>", entry.values[View::NAME]),
        };
        entries.iter().map(describe).collect::<Vec<_>>().join(",")
    }

    /// An activation as CLIPS shows it: `rule: f-1,*,f-4`.
    pub(crate) fn describe_activation(&self, token: u32) -> String {
        format!("{}: {}", self.rule_of(token).0.name, self.describe_entries(&self.basis(token)))
    }

    pub(crate) fn agenda_line(&self, token: u32) -> String {
        let salience = self.agenda.saliences[self.matches.tokens[token].queue()];
        format!("{salience:<6} {}", self.describe_activation(token))
    }

    #[cold]
    pub(crate) fn trace_activation(&mut self, arrow: &str, token: u32) {
        if self.watches_named(Watch::Activations, &self.rule_of(token).0.name) {
            self.trace(&format!("{arrow} Activation {}", self.agenda_line(token)));
        }
    }

    /// Explains the latest firing of a rule.
    pub fn why(&self, rule: &str) -> Result<String> {
        let rule = self.program.rule(rule).map_err(Error::failed)?;
        Ok(match self.firings().rfind(|firing| firing.rule.id == rule.id) {
            Some(firing) => firing.to_string(),
            None if self.agenda.counts[rule.id] > 0 => {
                format!("`{}` fired too long ago to say why", rule.name)
            }
            None => format!("`{}` has not fired", rule.name),
        })
    }

    /// Explains the firing that asserted or last modified a fact.
    pub fn why_fact(&self, id: FactId) -> Result<String> {
        let fact = self.memory.get(id)?;
        let made_it = |firing: &&Firing| firing.asserted.iter().any(|made| made.id == id);
        Ok(match (fact.asserted_by(), self.firings().rfind(made_it)) {
            (None, _) => format!("{} was given, not derived", shown(fact)),
            (Some(_), Some(firing)) => firing.to_string(),
            (Some(rule), None) => {
                format!("`{rule}` asserted {} too long ago to say why", shown(fact))
            }
        })
    }

    /// Explains what keeps a rule from firing now: the first condition that fails, or what goes
    /// before it.
    pub fn why_not(&mut self, rule: &str) -> Result<String> {
        self.begin();
        self.obstacles(rule)
    }

    pub(crate) fn obstacles(&mut self, rule: &str) -> Result<String> {
        self.check_not_matching()?;
        let rule = self.program.rule(rule).map_err(Error::failed)?;
        let queue = self.activations(rule.module);
        if let Some(place) = queue.iter().position(|&token| self.rule_of(token).0.id == rule.id) {
            return Ok(self.readiness(&rule, place, queue[0]));
        }
        let mut text = format!("`{}` is not ready", rule.name);
        for (at, disjunct) in rule.disjuncts.iter().enumerate() {
            let case =
                if rule.disjuncts.len() > 1 { format!("case {}: ", at + 1) } else { String::new() };
            let obstacle = self.matching(|engine, net| engine.obstacle(net, disjunct));
            text += &format!("\n  {case}{obstacle}");
        }
        self.finish_change().map(|()| text)
    }

    fn readiness(&self, rule: &Rule, place: usize, first: u32) -> String {
        let (name, module) = (&rule.name, &self.program.modules.all[rule.module].name);
        if self.agenda.focus.last().copied().unwrap_or_default() != rule.module {
            format!("`{name}` is ready, but its module {module} does not have the focus")
        } else if place == 0 {
            format!("`{name}` is ready, and fires next")
        } else {
            let (ahead, first) =
                (counted(place as u64, "activation"), self.describe_activation(first));
            format!("`{name}` is ready, and waits behind {ahead}, of which the first is {first}")
        }
    }

    fn obstacle(&mut self, net: &Network, disjunct: &Disjunct) -> String {
        for step in &disjunct.steps[..disjunct.steps.len() - 1] {
            // The first test that each match fails, of which the latest is the one to report.
            let (node, mut furthest) = (&net.nodes[step.node], None);
            self.each_match(net, step.node, &mut |engine, _, _| {
                let failed = node.tests.iter().position(|test| !engine.holds(test, node.rule));
                furthest = furthest.max(Some(failed.unwrap_or(usize::MAX)));
            });
            match furthest.map(|at| step.tests.get(at)) {
                Some(None) => {}
                Some(Some(test)) => {
                    return format!("{} is false for every match so far", test.quote());
                }
                None => return self.mismatch(net, step),
            }
        }
        "its conditions hold, but it has already fired on these facts".to_owned()
    }

    fn mismatch(&mut self, net: &Network, step: &Step) -> String {
        let (node, waiting) = (&net.nodes[step.node], self.matches.tokens_at(step.node));
        let condition = step.condition.as_ref().map(|site| site.quote()).unwrap_or_default();
        let Some(&token) = waiting.first() else {
            return "matching is unfinished; reset".to_owned();
        };
        self.matches.bind_token(token, node.level);
        let earlier: Vec<String> = self.bound_facts(node.level).flatten().map(shown).collect();
        let joint = if earlier.is_empty() { "" } else { ", given " };
        let given = format!("{joint}{}", earlier.join(" and "));
        match node.kind {
            Kind::Existential { wanted: false, .. } => {
                let blocker = self.fact(self.matches.entries[self.matches.tokens[token].mark].fact);
                let blocker = blocker.map(shown).unwrap_or_default();
                format!("{condition} fails because of {blocker}{given}")
            }
            Kind::Join { memory } | Kind::Existential { memory, .. } => {
                match self.matches.entry_count(memory) {
                    0 => format!("no fact matches {condition}"),
                    count => {
                        let facts = counted(count as u64, "fact");
                        format!(
                            "{condition} fits {facts} by itself, but none together with the conditions before it{given}"
                        )
                    }
                }
            }
            _ => format!("{condition} does not hold{given}"),
        }
    }
}
