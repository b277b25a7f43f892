//! Finding a plan.

mod greedy;
mod optimal;
mod shorten;
mod states;

use std::time::Duration;

use counterplay_core::{Budget, Limits, Meter, Stop};

use crate::Task;
use crate::compiled::Compiled;

/// For states and queues, unless the limits say otherwise.
const USUAL_MEMORY: usize = 2 << 30;

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// Any plan, quickly: greedy search with the FF estimate and preferred operators.
    Greedy,
    /// A cheapest plan: A* with the landmark-cut estimate.
    Optimal,
}

/// Actions that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Their names, in order.
    pub steps: Vec<String>,
    /// Their numbers, as [`Task::add`] gave them.
    pub actions: Vec<usize>,
    /// The sum of their costs.
    pub cost: u64,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// With none, a search that [finished](Stop::Finished) has proved that there is none.
    pub plan: Option<Plan>,
    /// Why it ended.
    pub stop: Stop,
    /// The states whose successors it listed.
    pub expanded: u64,
    /// The states that it estimated, which is what a limit on nodes counts.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

/// What a search spends.
struct Effort<'a> {
    meter: Meter<'a>,
    memory: usize,
    expanded: u64,
}

impl Effort<'_> {
    /// Counts an expansion by a search that holds this many bytes.
    fn expand(&mut self, bytes: usize) -> Result<(), Stop> {
        self.expanded += 1;
        if bytes > self.memory { Err(Stop::Memory) } else { Ok(()) }
    }
}

impl Task {
    /// Searches within the limits on nodes, time and memory (2 GiB by default).
    pub fn solve(&self, search: Search, limits: &Limits) -> Report {
        let budget = Budget::start(limits);
        let mut effort = Effort {
            meter: budget.meter(),
            memory: limits.memory.unwrap_or(USUAL_MEMORY),
            expanded: 0,
        };
        let outcome = Compiled::new(self).map_or(Ok(None), |task| {
            let path = match search {
                Search::Greedy => {
                    greedy::search(&task, &mut effort)?.map(|path| shorten::shorten(&task, path))
                }
                Search::Optimal => optimal::search(&task, &mut effort)?,
            };
            Ok(path.map(|path| {
                self.plan(path.into_iter().map(|at| task.operators[at as usize].action).collect())
            }))
        });
        let (stop, nodes) =
            (outcome.as_ref().err().copied().unwrap_or(Stop::Finished), effort.meter.nodes());
        Report {
            plan: outcome.ok().flatten(),
            stop,
            expanded: effort.expanded,
            nodes,
            elapsed: budget.elapsed(),
        }
    }

    fn plan(&self, actions: Vec<usize>) -> Plan {
        let taken = actions.iter().map(|&at| &self.actions[at]);
        let (steps, cost) = (
            taken.clone().map(|action| action.name.clone()).collect(),
            taken.map(|action| action.cost).sum(),
        );
        Plan { steps, actions, cost }
    }
}
