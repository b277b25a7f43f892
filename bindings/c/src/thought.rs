//! One search, on a thread of its own.
//!
//! Searches recurse, so one that runs in slices needs a stack to rest on, and a thread is that too.
//! Every engine reads its clock several times a millisecond. A search in slices gets a clock that
//! runs only during a slice, and that holds up whoever reads it between two.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use counterplay::search::Report;
use counterplay::{Cancel, Error, ErrorKind, Limits, Result};

use crate::boundary::contained;

const STACK: usize = 8 << 20;
/// A slice that outlasts any search.
const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

type Outcome = Result<Report<String>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Background,
    Slices,
}

struct State {
    pace: Pace,
    /// When the latest slice ends, and what the search's clock will read then.
    ends: Instant,
    granted: Duration,
    outcome: Option<Outcome>,
}

impl State {
    fn time(&self) -> Duration {
        self.granted.saturating_sub(self.ends.saturating_duration_since(Instant::now()))
    }
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read_clock(&self) -> Duration {
        let mut state = self.lock();
        let ended = state.ends;
        if Instant::now() >= ended {
            // The host's own timer may be as coarse as a frame, as on Windows, so it is woken.
            self.changed.notify_all();
            let resumed = self.changed.wait_while(state, |state| state.ends == ended);
            state = resumed.unwrap_or_else(PoisonError::into_inner);
        }
        state.time()
    }

    /// Begins a slice, unless the search runs freely, and sets the pace from here on.
    fn grant(&self, slice: Duration, pace: Pace) {
        let mut state = self.lock();
        if state.pace == Pace::Slices && !slice.is_zero() {
            (state.granted, state.ends) = (state.time() + slice, Instant::now() + slice);
            state.pace = pace;
            self.changed.notify_all();
        }
    }
}

pub(crate) struct Thought {
    shared: Arc<Shared>,
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl Thought {
    pub(crate) fn start(
        pace: Pace,
        search: impl FnOnce(Limits) -> Outcome + Send + 'static,
    ) -> Result<Thought> {
        let state = State { pace, ends: Instant::now(), granted: Duration::ZERO, outcome: None };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() });
        let (cancel, own) = (Cancel::new(), Arc::clone(&shared));
        let mut limits = Limits::none().with_cancel(&cancel);
        let run = move || {
            if pace == Pace::Slices {
                let clock = Arc::clone(&own);
                // Not even its preparations begin before the first slice.
                clock.read_clock();
                limits = limits.with_clock(move || clock.read_clock());
            }
            let outcome = contained(|| search(limits));
            own.lock().outcome = Some(outcome);
            own.changed.notify_all();
        };
        let thread = thread::Builder::new().name("counterplay".into()).stack_size(STACK).spawn(run);
        let refused = |why| Error::new(ErrorKind::Io, format!("no thread can be started: {why}"));
        Ok(Thought { shared, cancel, thread: Some(thread.map_err(refused)?) })
    }

    /// Whether it has ended.
    pub(crate) fn wait(&self, time: Duration) -> bool {
        let until = Instant::now() + time;
        self.shared.grant(time, Pace::Slices);
        let goes_on = |state: &mut State| state.outcome.is_none() && Instant::now() < until;
        let waited = self.shared.changed.wait_timeout_while(self.shared.lock(), time, goes_on);
        waited.unwrap_or_else(PoisonError::into_inner).0.outcome.is_some()
    }

    pub(crate) fn hurry(&self) {
        self.cancel.cancel();
        self.shared.grant(YEAR, Pace::Background);
    }

    pub(crate) fn finish(&self) -> Outcome {
        self.shared.grant(YEAR, Pace::Background);
        let mut state = self.shared.lock();
        loop {
            if let Some(outcome) = &state.outcome {
                return outcome.clone();
            }
            state = self.shared.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.hurry();
        self.thread.take().map(JoinHandle::join);
    }
}
