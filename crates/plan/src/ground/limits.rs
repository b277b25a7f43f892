//! The limits on grounding, and the errors for passing them.

use counterplay_core::words::grouped;
use counterplay_core::{Error, ErrorKind, Meter, Stop};
use counterplay_sexpr::{Source, Span};

pub(super) const MOST_ACTIONS: usize = 2_000_000;
/// Literals in the conditions and effects of all actions.
pub(super) const MOST_LITERALS: usize = 20_000_000;
/// Combinations of objects that are tried.
pub(super) const MOST_TRIES: u64 = 200_000_000;

/// Why grounding stopped early.
pub(super) enum Halt {
    Past(u64, &'static str),
    Stopped(Stop),
}

pub(super) type Grounding<T = ()> = Result<T, Halt>;

/// Counts one combination of objects.
#[inline]
pub(super) fn try_one(meter: &mut Meter) -> Grounding {
    meter.tick().map_err(|stop| match stop {
        Stop::Nodes => Halt::Past(MOST_TRIES, "combinations of objects"),
        other => Halt::Stopped(other),
    })
}

pub(super) fn halted(halt: Halt, source: &Source, span: Span, subject: &str) -> Error {
    let message = match halt {
        Halt::Past(limit, what) => {
            format!("grounding {subject} passed the limit of {} {what}", grouped(limit))
        }
        Halt::Stopped(stop) => format!("grounding {subject} was stopped ({stop})"),
    };
    Error::new(ErrorKind::Limit, source.describe(span, &message))
}
