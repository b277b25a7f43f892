//! The tables and threads behind proofs, taken only once a proof turns out to need them.

use std::thread;

use counterplay_core::{Bounds, Budget, Game, Limits, Seat, Stop};

use super::crew::Crew;
use super::prover::{Desk, Halt, Task};
use super::table::Table;

const DEFAULT_MEMORY: usize = 256 << 20;
/// Left over from the memory limit, for the program around the tables.
const LARGEST_RESERVE: usize = 16 << 20;
/// Half of a typical second-level cache.
const NEAR_BYTES: usize = 512 << 10;
/// A proof this small takes less time than touching the pages of a table that fills the cache.
const FIRST_NODES: u64 = 1_000;
const FIRST_BYTES: usize = 16 << 10;
/// A proof this small is over before a large table or a thread would pay.
const SOLO_NODES: u64 = 20_000;
/// More than any search fills, so that a short one does not spend its time clearing pages.
const BYTES_A_NODE: u64 = 16;
const BYTES_A_MILLISECOND: u64 = 128 << 10;

pub(super) struct Workshop<G: Game> {
    desks: Vec<Desk<G>>,
    /// The size of each desk's table.
    near_bytes: usize,
    far: Option<Table>,
    /// The size that was asked for, which the system may have cut down.
    far_bytes: usize,
}

/// One question for [`Workshop::prove`].
pub(super) struct Question<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) range: Bounds,
    pub(super) state: &'a G::State,
    pub(super) seat: Seat,
    pub(super) goal: i32,
}

impl<G: Game> Workshop<G> {
    pub(super) fn new() -> Self {
        Self { desks: Vec::new(), near_bytes: 0, far: None, far_bytes: 0 }
    }

    /// Answers as [`Task::prove`] does.
    pub(super) fn prove(
        &mut self,
        question: &Question<G>,
        threads: usize,
        budget: &Budget,
    ) -> Result<i32, Halt> {
        let memory = budget.limits().memory.unwrap_or(DEFAULT_MEMORY);
        let near_bytes = NEAR_BYTES.min(memory / 4 / threads).max(1);
        let room = memory.saturating_sub(LARGEST_RESERVE.min(memory / 16) + near_bytes * threads);
        if self.far.as_ref().is_some_and(|far| far.bytes() > room.max(32)) {
            *self = Self::new();
        }
        let wanted = useful_bytes(budget.limits()).min(room);
        let ready = threads == 1 && self.far_bytes >= wanted;
        let last_allowance = if ready { u64::MAX } else { SOLO_NODES };
        for (bytes, allowance) in
            [(FIRST_BYTES.min(near_bytes), FIRST_NODES), (near_bytes, last_allowance)]
        {
            if self.near_bytes < bytes {
                (self.desks, self.near_bytes) = (Vec::new(), bytes);
            }
            self.hire(1)?;
            if self.near_bytes == bytes && allowance > budget.nodes() {
                match self.prove_alone(question, allowance - budget.nodes(), budget) {
                    Err(Halt::Outgrown) => {}
                    answer => return answer,
                }
            }
        }
        if self.far_bytes < wanted {
            self.far = None;
            (self.far, self.far_bytes) = (Table::new(wanted), wanted);
        }
        if threads == 1 || self.far.is_none() {
            return self.prove_alone(question, u64::MAX, budget);
        }
        self.hire(threads)?;
        self.prove_together(question, threads, budget)
    }

    fn hire(&mut self, threads: usize) -> Result<(), Halt> {
        while self.desks.len() < threads {
            self.desks.push(Desk::new(self.near_bytes).ok_or(Halt::Limit(Stop::Memory))?);
        }
        Ok(())
    }

    fn prove_alone(
        &mut self,
        question: &Question<G>,
        allowance: u64,
        budget: &Budget,
    ) -> Result<i32, Halt> {
        let &Question { game, range, state, seat, goal } = question;
        let task = Task { game, range, far: self.far.as_ref(), crew: None, allowance };
        task.prove(&mut self.desks[0], budget.meter(), state, seat, goal)
    }

    fn prove_together(
        &mut self,
        question: &Question<G>,
        threads: usize,
        budget: &Budget,
    ) -> Result<i32, Halt> {
        let &Question { game, range, state, seat, goal } = question;
        let crew = Crew::new();
        let far = self.far.as_ref();
        let task = Task { game, range, far, crew: Some(&crew), allowance: u64::MAX };
        let work = |desk: &mut Desk<G>| {
            let answer = task.prove(desk, budget.meter(), state, seat, goal);
            crew.finish();
            answer
        };
        let (own, others) = self.desks[..threads].split_at_mut(1);
        if !crate::HAS_THREADS {
            return work(&mut own[0]);
        }
        thread::scope(|scope| {
            // A thread that the system refuses only makes the proof slower.
            let spawn = |desk| thread::Builder::new().spawn_scoped(scope, || work(desk)).ok();
            let helpers: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            helpers.into_iter().fold(work(&mut own[0]), |answer, helper| {
                let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if other.is_ok() || matches!(answer, Err(Halt::Overtaken(_))) {
                    other
                } else {
                    answer
                }
            })
        })
    }
}

fn useful_bytes(limits: &Limits) -> usize {
    let by_nodes = limits.nodes.map(|nodes| nodes.saturating_mul(BYTES_A_NODE));
    let by_time =
        limits.time.map(|time| (time.as_millis() as u64).saturating_mul(BYTES_A_MILLISECOND));
    let least = by_nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX);
    // Rounded, so that limits that differ a little from move to move keep their table.
    let bytes = least.checked_next_power_of_two().unwrap_or(u64::MAX);
    usize::try_from(bytes).unwrap_or(usize::MAX).max(NEAR_BYTES)
}
