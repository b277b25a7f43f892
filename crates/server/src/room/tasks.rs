//! The tasks that a room runs with nobody asking: its timer and its bots.

use std::sync::{Arc, OnceLock};

use tokio::task::JoinHandle;

use super::Due;
use crate::time::Millis;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Deadline(Millis),
    Bot(Due),
}

/// When a bot began to think.
pub(super) type Began = Arc<OnceLock<Millis>>;

/// Each task holds its room, and so keeps it in memory.
#[derive(Default)]
pub(super) struct Tasks(Vec<(Task, JoinHandle<()>, Began)>);

impl Tasks {
    /// When a bot began to think on this server, unless it still waits to or must begin again.
    pub(super) fn began(&self, due: Due) -> Option<Millis> {
        let (_, handle, began) = self.0.iter().find(|(task, ..)| *task == Task::Bot(due))?;
        began.get().copied().filter(|_| !handle.is_finished())
    }

    pub(super) fn stop(&mut self) {
        self.0.drain(..).for_each(|(_, handle, _)| handle.abort());
    }

    /// Starts those of `wanted` that are not running, and stops all others.
    pub(super) fn set(&mut self, wanted: &[Task], start: &dyn Fn(Task, Began) -> JoinHandle<()>) {
        let lapsed = self
            .0
            .extract_if(.., |(task, handle, _)| !wanted.contains(task) || handle.is_finished());
        lapsed.for_each(|(_, handle, _)| handle.abort());
        for &task in wanted {
            if self.0.iter().all(|(running, ..)| *running != task) {
                let began = Began::default();
                self.0.push((task, start(task, Arc::clone(&began)), began));
            }
        }
    }
}
