//! What stops a program that would never stop, or would fill the memory.

use counterplay_core::Cancel;

/// The limits of an engine. Firings and steps are counted for each call of the host.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Rules fired: 10,000,000.
    pub firings: u64,
    /// Function calls, turns of loops, and fields and characters copied: 500,000,000.
    pub steps: u64,
    /// Calls of functions and messages within each other: 100,000.
    pub calls: usize,
    /// Bytes of the thread's stack that calls may use: 1 MiB, which any Rust thread has.
    pub stack: usize,
    /// Facts held at once, and instances likewise: 2,000,000.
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
pub(crate) struct Usage {
    pub(crate) firings: u64,
    pub(crate) calls: usize,
    /// The files that are being loaded, each by the one before.
    pub(crate) loads: usize,
    /// The commands that are being carried out, each by the one before.
    pub(crate) commands: usize,
    /// Whether the host's own text is being read, with no compiled code in progress.
    pub(crate) is_outermost: bool,
    pub(crate) steps: u64,
    pub(crate) next_poll: u64,
    pub(crate) stack_base: usize,
}

impl Usage {
    pub(crate) fn nothing() -> Usage {
        Usage { stack_base: stack_position(), ..Usage::default() }
    }
}

#[inline(always)]
pub(crate) fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
