//! Pondering, as a search whose clock stands still until `ponderhit`.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use counterplay_core::Limits;

/// Starts the clock of a search that ponders.
pub(super) struct PonderHit(Arc<OnceLock<Instant>>);

impl PonderHit {
    /// Stops the clock of `limits`.
    pub(super) fn awaited_by(limits: &mut Limits) -> PonderHit {
        let (hit, began) = (Arc::new(OnceLock::<Instant>::new()), Instant::now());
        let (seen, most) = (Arc::clone(&hit), most_credit(limits));
        let clock = move || match seen.get() {
            Some(at) => at.duration_since(began).min(most) + at.elapsed(),
            None => Duration::ZERO,
        };
        *limits = limits.clone().with_clock(clock);
        PonderHit(hit)
    }

    pub(super) fn start_clock(self) {
        self.0.get_or_init(Instant::now);
    }
}

/// On a game clock the time spent pondering counts as thought, or each hit would begin a round too
/// deep for the time. The round under way is still left an ordinary move's share.
fn most_credit(limits: &Limits) -> Duration {
    let spare = |(time, pace): (Duration, Duration)| time.saturating_sub(pace * 3 / 2);
    limits.time.zip(limits.pace).map_or(Duration::ZERO, spare)
}
