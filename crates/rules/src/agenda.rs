//! The agenda: activations by module and salience.

use std::collections::BinaryHeap;

use crate::Text;
use crate::modules::MAIN;
use crate::rete::NONE;

/// The order of activations of equal salience.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The newest fires first.
    #[default]
    Depth,
    /// The oldest fires first.
    Breadth,
    /// The one whose rule makes the fewest comparisons fires first.
    Simplicity,
    /// The one whose rule makes the most comparisons fires first.
    Complexity,
    /// The one with the most recent facts fires first, as in OPS5.
    Lex,
    /// As `Lex`, but the fact that matched the first pattern counts before the others.
    Mea,
    /// An order that follows from the engine's seed.
    Random,
}

const STRATEGIES: [(&str, Strategy); 7] = [
    ("depth", Strategy::Depth),
    ("breadth", Strategy::Breadth),
    ("simplicity", Strategy::Simplicity),
    ("complexity", Strategy::Complexity),
    ("lex", Strategy::Lex),
    ("mea", Strategy::Mea),
    ("random", Strategy::Random),
];

impl Strategy {
    /// The words by which programs name the strategies.
    pub fn names() -> [&'static str; 7] {
        STRATEGIES.map(|(name, _)| name)
    }

    /// The strategy that a program names by this word.
    pub fn named(word: &str) -> Result<Strategy, String> {
        let found = STRATEGIES.into_iter().find(|&(name, _)| name == word);
        found.map(|(_, strategy)| strategy).ok_or_else(|| {
            format!("unknown strategy `{word}`; the strategies are {}", Self::names().join(", "))
        })
    }

    pub(crate) fn name(self) -> &'static str {
        STRATEGIES[self as usize].0
    }
}

/// What a run did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The number of rules fired.
    pub fired: u64,
    /// Why it ended.
    pub end: End,
}

/// Why a run ended. A run that meets one of the engine's limits is an error instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// No rule was left to fire.
    Finished,
    /// A rule called `halt` or `exit`.
    Halted,
    /// It fired as many rules as it was asked to, or met a breakpoint, and more are ready.
    Paused,
}

/// A queue's activations in a strategy's order. Those that have gone are dropped when met.
#[derive(Default)]
pub(crate) struct Ranking {
    /// Each activation's rank, its number and its token.
    pub(crate) heap: BinaryHeap<(Vec<u64>, u32, u32)>,
    /// The number of the newest activation that is in the heap.
    pub(crate) newest: u32,
    /// The size of the heap when it last held nothing that has gone.
    pub(crate) swept: usize,
}

pub(crate) struct Agenda {
    pub(crate) strategy: Strategy,
    /// The first token of each list of activations, which has the newest first.
    pub(crate) queues: Vec<u32>,
    /// The salience of each queue.
    pub(crate) saliences: Vec<i64>,
    /// The number of activations since the last reset.
    pub(crate) made: u32,
    /// By queue, for the strategies that a list's two ends cannot serve.
    pub(crate) rankings: Vec<Ranking>,
    /// What the `random` strategy's order follows from.
    pub(crate) seed: u64,
    /// The rules before which a run pauses.
    pub(crate) breakpoints: Vec<usize>,
    /// For each module, its saliences from the highest, each with its queue.
    by_module: Vec<Vec<(i64, usize)>>,
    pub(crate) focus: Vec<usize>,
    /// The rule whose actions are running.
    pub(crate) firing: Option<Text>,
    pub(crate) halted: bool,
    /// Firings since the engine was made, once a run has started.
    pub(crate) total: Option<u64>,
    /// How often each rule has fired since the last reset.
    pub(crate) counts: Vec<u64>,
}

impl Default for Agenda {
    fn default() -> Agenda {
        Agenda {
            strategy: Strategy::Depth,
            queues: Vec::new(),
            saliences: Vec::new(),
            made: 0,
            rankings: Vec::new(),
            seed: 0,
            breakpoints: Vec::new(),
            by_module: Vec::new(),
            focus: vec![MAIN],
            firing: None,
            halted: false,
            total: None,
            counts: Vec::new(),
        }
    }
}

impl Agenda {
    /// Forgets the rules, and keeps the strategy and the count of firings.
    pub(crate) fn clear(&mut self) {
        let Agenda { strategy, total, seed, .. } = *self;
        *self = Agenda { strategy, total, seed, ..Agenda::default() };
    }

    pub(crate) fn queue(&mut self, module: usize, salience: i64) -> usize {
        if self.by_module.len() <= module {
            self.by_module.resize_with(module + 1, Vec::new);
        }
        let levels = &mut self.by_module[module];
        let at = levels.binary_search_by(|(other, _)| salience.cmp(other)).unwrap_or_else(|at| {
            levels.insert(at, (salience, self.queues.len()));
            self.queues.push(NONE);
            self.saliences.push(salience);
            at
        });
        levels[at].1
    }

    /// The first tokens of a module's queues that are not empty, by falling salience.
    pub(crate) fn heads(&self, module: usize) -> impl Iterator<Item = u32> {
        let levels = self.by_module.get(module).into_iter().flatten();
        levels.map(|&(_, queue)| self.queues[queue]).filter(|&head| head != NONE)
    }
}
