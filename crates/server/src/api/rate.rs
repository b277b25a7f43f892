//! Rate limits, by `governor`'s generic cell rate algorithm.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::refusal::{Code, Outcome, Refusal};

const USUAL_RATE: u32 = 50;
/// A client may spend this many seconds' worth at once.
const BURST: u32 = 10;
/// Faster than any server, and slow enough for `governor`'s whole nanoseconds.
const FASTEST: u32 = 100_000_000;
const LEAST_SWEEP: usize = 1024;

pub(super) struct Rates {
    rate: u32,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    /// The number of clients at which the idle ones are next forgotten.
    sweep_at: AtomicUsize,
}

impl Rates {
    pub(super) fn new(chosen: Option<u32>) -> Rates {
        let rate = chosen.unwrap_or(USUAL_RATE).clamp(1, FASTEST);
        let limiter = RateLimiter::keyed(quota(rate));
        Rates { rate, limiter, sweep_at: LEAST_SWEEP.into() }
    }

    pub(super) fn spend(&self, client: Option<IpAddr>, cost: u32) -> Outcome<()> {
        let Some(client) = client else { return Ok(()) };
        let client = match client.to_canonical() {
            // One subscriber has a whole /64.
            IpAddr::V6(client) => IpAddr::V6((client.to_bits() >> 64 << 64).into()),
            client => client,
        };
        if self.limiter.len() >= self.sweep_at.load(Relaxed) {
            self.limiter.retain_recent();
            self.sweep_at.store((2 * self.limiter.len()).max(LEAST_SWEEP), Relaxed);
        }
        // Under a low limit, a heavy request must still be possible.
        let cost = positive(cost.min(BURST * self.rate / 2));
        let is_allowed = matches!(self.limiter.check_key_n(&client, cost), Ok(Ok(())));
        is_allowed.then_some(()).ok_or_else(|| too_fast(self.rate))
    }
}

pub(super) fn quota(rate: u32) -> Quota {
    Quota::per_second(positive(rate)).allow_burst(positive(BURST * rate))
}

pub(super) fn too_fast(rate: u32) -> Refusal {
    Code::TooMany.because(format!("slow down: the limit is {rate} requests a second"))
}

fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN)
}
