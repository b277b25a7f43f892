//! What stops a program that would never stop, or would fill the memory.

use counterplay_core::Cancel;

use crate::{Engine, Error, Result, Value};

/// The steps between two looks at the host's cancellation.
const POLL_STEPS: u64 = 1 << 14;

/// The limits of an [`Engine`]. Firings and steps are counted for each call of the host.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Rules fired: 10,000,000.
    pub firings: u64,
    /// Function calls, turns of loops, and fields and characters copied: 500,000,000.
    pub steps: u64,
    /// Calls of `deffunction`s within each other: 100,000.
    pub calls: usize,
    /// Bytes of the thread's stack that calls may use: 1 MiB, which any Rust thread has.
    pub stack: usize,
    /// Facts held at once: 2,000,000.
    pub facts: usize,
    /// Partial matches held at once: 10,000,000.
    pub matches: usize,
    /// The length of one string or multifield, and of output not yet taken: 16,777,216. All facts
    /// together may hold four times as much.
    pub size: usize,
    /// A switch that stops the engine from another thread.
    pub cancel: Option<Cancel>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            firings: 10_000_000,
            steps: 500_000_000,
            calls: 100_000,
            stack: 1 << 20,
            facts: 2_000_000,
            matches: 10_000_000,
            size: 1 << 24,
            cancel: None,
        }
    }
}

/// What the current call of the host has spent.
#[derive(Default)]
pub(crate) struct Spent {
    pub(crate) firings: u64,
    pub(crate) calls: usize,
    /// The files that are being loaded, each by the one before.
    pub(crate) loads: usize,
    steps: u64,
    next_poll: u64,
    stack_base: usize,
}

impl Spent {
    pub(crate) fn nothing() -> Spent {
        Spent { stack_base: stack_position(), ..Spent::default() }
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

impl Engine {
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent.steps += steps as u64;
        if self.spent.steps > self.spent.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        let limit = self.limits.steps;
        if self.spent.steps > limit {
            return Err(Error::limit(format!("stopped at the limit of {limit} steps")));
        } else if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::limit("interrupted"));
        }
        self.spent.next_poll = limit.min(self.spent.steps + POLL_STEPS);
        Ok(())
    }

    pub(crate) fn check_size(&self, size: usize) -> Result<()> {
        let limit = self.limits.size;
        if size <= limit {
            return Ok(());
        }
        Err(Error::limit(format!("a value is longer than the limit of {limit}")))
    }

    /// Accounts for a value that was just made.
    #[inline]
    pub(crate) fn charge(&mut self, value: &Value) -> Result<()> {
        let size = value.size();
        if size > 1 {
            self.check_size(size)?;
        }
        self.spend(size + 1)
    }

    /// Called on each way by which evaluation can recurse without bound.
    pub(crate) fn check_depth(&self) -> Result<()> {
        let (calls, limits) = (self.spent.calls, &self.limits);
        let limit = if calls >= limits.calls {
            format!("{} nested calls", limits.calls)
        } else if stack_position().abs_diff(self.spent.stack_base) > limits.stack {
            format!("{} KiB of stack", limits.stack >> 10)
        } else {
            return Ok(());
        };
        Err(Error::limit(format!("recursion passed the limit of {limit}")))
    }
}
