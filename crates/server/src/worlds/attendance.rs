//! Who steers, and how long the world waits for them.

use serde::{Deserialize, Serialize};

use crate::refusal::{Code, Outcome};
use crate::time::Millis;

/// Who steers an actor.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Steering {
    /// Its own controller, in the server.
    Own,
    Program,
    Person,
}

/// Checkpoints hold these fields.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Attendance {
    /// By actor.
    pub(super) steering: Vec<Steering>,
    pub(super) awaited_at_start: Vec<usize>,
    pub(super) asked: Vec<usize>,
    pub(super) asked_at: Millis,
    pub(super) next_frame: Millis,
    /// When anybody last asked about the world.
    pub(super) attended: Millis,
}

impl Attendance {
    pub(super) fn new(actors: usize, awaited_at_start: Vec<usize>) -> Attendance {
        let (steering, asked) = (vec![Steering::Own; actors], Vec::new());
        Attendance { steering, awaited_at_start, asked, asked_at: 0, next_frame: 0, attended: 0 }
    }

    /// Whether the world asks the actor's client.
    pub(super) fn is_present(&self, actor: usize) -> bool {
        self.steering[actor] != Steering::Own
    }

    /// A person who keeps no other client waiting has all the time that they want.
    pub(super) fn waits_for_ever(&self) -> bool {
        let clients = self.steering.iter().filter(|&&steering| steering != Steering::Own);
        !self.asked.is_empty() && clients.eq([&Steering::Person])
    }

    /// When those who are asked will be late.
    pub(super) fn limit(&self, patience: Millis) -> Option<Millis> {
        (!self.asked.is_empty() && !self.waits_for_ever()).then_some(self.asked_at + patience)
    }

    pub(super) fn set(&mut self, actors: &[usize], steering: Steering, at: Millis) -> Outcome<()> {
        let was_unlimited = self.waits_for_ever();
        for &actor in actors {
            let unknown = || Code::BadRequest.because("there is no such actor");
            *self.steering.get_mut(actor).ok_or_else(unknown)? = steering;
        }
        let is_gone = steering == Steering::Own;
        let waiting = if is_gone { &mut self.asked } else { &mut self.awaited_at_start };
        waiting.retain(|actor| !actors.contains(actor));
        if was_unlimited && !self.waits_for_ever() {
            self.asked_at = at;
        }
        Ok(())
    }

    /// The people who have left. One who is asked has the usual time to come back.
    pub(super) fn gone(&self, connected: &[usize], now: Millis, patience: Millis) -> Vec<usize> {
        let is_gone = |actor: &usize| {
            self.steering[*actor] == Steering::Person
                && !connected.contains(actor)
                && (!self.asked.contains(actor) || now > self.asked_at + patience)
        };
        (0..self.steering.len()).filter(is_gone).collect()
    }
}
