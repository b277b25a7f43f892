//! The bundled ways of deciding. Each is a function of the world and the turn alone, so it decides
//! the same in any process, and after any interruption.

mod planner;
mod rules;
mod utility;

use std::path::Path;
use std::sync::Arc;

use counterplay_core::Result;

use crate::spec::ControllerSpec;
use crate::turn::Intent;
use crate::{Decision, Scenario, Turn, World};
use rules::Rules;

/// Decides for any actor of any world.
pub struct Controller(Kind);

enum Kind {
    Utility,
    Planner,
    Rules(Box<Rules>),
}

impl Controller {
    /// `utility`, `planner`, `rules`, or the path of a `.clp` file.
    pub fn new(spec: &str) -> Result<Controller> {
        Controller::of(&ControllerSpec::parse(spec, Some(Path::new("")), None)?)
    }

    fn of(spec: &ControllerSpec) -> Result<Controller> {
        Ok(Controller(match spec {
            ControllerSpec::Utility => Kind::Utility,
            ControllerSpec::Planner => Kind::Planner,
            ControllerSpec::Rules { name, text } => Kind::Rules(Box::new(Rules::load(name, text)?)),
        }))
    }

    /// Picks a legal action, and says why. Only faulty rules fail.
    pub fn decide(&mut self, world: &World, turn: &Turn) -> Result<Decision> {
        let Intent { action, reason, detail, plan, .. } = self.intend(world, turn, true)?;
        Ok(Decision { action: action.name(world), reason, detail, plan })
    }

    /// The domain and the problem that the planner would solve at this turn, in PDDL.
    pub fn pddl(world: &World, turn: &Turn) -> (String, String) {
        planner::pddl(world, turn)
    }

    pub(crate) fn plans(&self) -> bool {
        matches!(self.0, Kind::Planner)
    }

    pub(crate) fn intend(&mut self, world: &World, turn: &Turn, explains: bool) -> Result<Intent> {
        match &mut self.0 {
            Kind::Utility => Ok(utility::decide(world, turn, explains)),
            Kind::Planner => Ok(planner::decide(world, turn, explains)),
            Kind::Rules(rules) => rules.decide(world, turn, explains),
        }
    }
}

/// The controllers of a scenario's actors.
pub struct Cast {
    controllers: Vec<Controller>,
    scenario: Arc<Scenario>,
    threads: usize,
    /// One for each further thread that has been used.
    copies: Vec<Cast>,
}

impl Cast {
    /// Loads each controller once.
    pub fn new(scenario: &Scenario) -> Result<Cast> {
        Cast::of(&Arc::new(scenario.clone()))
    }

    pub(crate) fn of(scenario: &Arc<Scenario>) -> Result<Cast> {
        let controllers = scenario.controllers.iter().map(Controller::of).collect::<Result<_>>()?;
        Ok(Cast { controllers, scenario: Arc::clone(scenario), threads: 1, copies: Vec::new() })
    }

    /// Lets [`Town::run`](crate::Town::run) share the districts among this many threads; at first
    /// one. The history does not depend on it.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// What the actor's own controller decides.
    pub fn decide(&mut self, world: &World, turn: &Turn) -> Result<Decision> {
        self.controller(turn.me.role).decide(world, turn)
    }

    pub(crate) fn controller(&mut self, role: usize) -> &mut Controller {
        &mut self.controllers[self.scenario.controller_of(role)]
    }

    /// Calls `work` on this thread and on others, `most` in all at most, each with its own cast.
    pub(crate) fn share(&mut self, most: usize, work: &(dyn Fn(&mut Cast) + Sync)) -> Result<()> {
        let helpers = self.threads.min(most).saturating_sub(1);
        if helpers == 0 {
            work(self);
            return Ok(());
        }
        let mut copies = std::mem::take(&mut self.copies);
        while copies.len() < helpers {
            copies.push(Cast::of(&self.scenario)?);
        }
        std::thread::scope(|scope| {
            copies[..helpers].iter_mut().for_each(|cast| drop(scope.spawn(|| work(cast))));
            work(self);
        });
        self.copies = copies;
        Ok(())
    }
}
