//! Finding a plan.

mod action_elimination;
mod astar;
mod frontier;
mod greedy;
mod novelty;
mod open_list;
mod portfolio;
mod resources;
mod states;
mod successors;
mod width;

use std::time::Duration;

use counterplay_core::{Budget, Limits, Stop};

use crate::compiled::CompiledTask;
use crate::{Task, mutex};
use action_elimination::shorten;
use resources::Resources;

/// For states and queues, unless the limits say otherwise.
const DEFAULT_MEMORY: usize = 2 << 30;

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// Any plan, quickly: greedy search with the FF heuristic, in turns with width search.
    Greedy,
    /// A cheapest plan: A* with the LM-cut heuristic.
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
    /// The states that it evaluated, which is what a limit on nodes counts.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

impl Task {
    /// Searches within the limits on nodes, time and memory (2 GiB by default).
    pub fn solve(&self, search: Search, limits: &Limits) -> Report {
        let budget = Budget::start(limits);
        let memory = limits.memory.unwrap_or(DEFAULT_MEMORY);
        let mut resources = Resources { meter: budget.meter(), memory, expanded: 0 };
        let outcome = CompiledTask::new(self).map_or(Ok(None), |mut task| {
            mutex::prune(&mut task);
            let path = match search {
                Search::Greedy => portfolio::search(&task, &mut resources)?
                    .map(|path| shorten(&task, path, &budget)),
                // A cheapest plan can have needless steps only if they are free.
                Search::Optimal => astar::search(&task, &mut resources)?.map(|path| {
                    let is_free = |&at: &u32| task.operators[at as usize].cost == 0;
                    if path.iter().any(is_free) { shorten(&task, path, &budget) } else { path }
                }),
            };
            Ok(path.map(|path| {
                self.plan(path.into_iter().map(|at| task.operators[at as usize].action).collect())
            }))
        });
        let stop = outcome.as_ref().err().copied().unwrap_or(Stop::Finished);
        let (expanded, nodes) = (resources.expanded, resources.meter.nodes());
        Report { plan: outcome.ok().flatten(), stop, expanded, nodes, elapsed: budget.elapsed() }
    }

    fn plan(&self, actions: Vec<usize>) -> Plan {
        let taken = actions.iter().map(|&at| &self.actions[at]);
        let steps = taken.clone().map(|action| action.name.clone()).collect();
        Plan { steps, cost: taken.map(|action| action.cost).sum(), actions }
    }
}
