//! The repetition rule along the match and the line being searched.

use counterplay_core::{Game, Match, Repetition, mix};

use super::node::MAX_PLY;
use super::value::Value;

#[derive(Clone, Copy, Default)]
struct Step {
    key: u64,
    /// The earliest ply that can still come again.
    since: usize,
    salt: u64,
}

/// What stepping to a position means under the rule.
pub(super) enum Arrival {
    Fresh,
    Drawn(Value),
    Banned,
}

/// The positions from the root to the present node, by ply.
///
/// The table must not carry a value to where other moves are banned or drawn. So its keys are
/// salted with the positions that the rule singles out: under a ban, all that could come again;
/// under a draw rule, those of the match that are one visit short of a draw.
pub(super) struct RepetitionStack {
    steps: Vec<Step>,
    /// The sorted keys from before the root that may not come again, or that draw if they do.
    spent: Vec<u64>,
}

impl RepetitionStack {
    pub(super) fn new<G: Game>(position: &Match<G>) -> RepetitionStack {
        let (game, keys) = (position.game(), position.repetition_keys());
        let visits = match game.repetition() {
            Repetition::Draw(times) => usize::from(times).saturating_sub(1),
            Repetition::Ban => 1,
            _ => return RepetitionStack { steps: Vec::new(), spent: Vec::new() },
        };
        let mut played = position.states().iter().zip(position.history());
        let since = played.rposition(|(state, &mv)| game.irreversible(state, mv));
        let mut earlier = keys[since.map_or(0, |at| at + 1)..keys.len() - 1].to_vec();
        earlier.sort_unstable();
        let runs = earlier.chunk_by(|a, b| a == b).filter(|run| run.len() >= visits);
        let spent: Vec<u64> = runs.map(|run| run[0]).collect();
        let salt = spent.iter().fold(0, |salt, &key| salt ^ salt_of(key));
        let root = Step { key: keys[keys.len() - 1], since: 0, salt };
        RepetitionStack { steps: vec![root; MAX_PLY + 1], spent }
    }

    #[inline(always)]
    pub(super) fn salt(&self, ply: usize) -> u64 {
        self.steps.get(ply).map_or(0, |step| step.salt)
    }

    /// Steps from `ply` to `next`. If the step is `irreversible`, no earlier position counts again.
    ///
    /// A line that returns to one of its own positions is drawn at once: whoever could do better
    /// than go round again could have done so the first time.
    #[inline(always)]
    pub(super) fn step<G: Game>(
        &mut self,
        game: &G,
        next: &G::State,
        ply: usize,
        irreversible: bool,
    ) -> Arrival {
        let banning = match game.repetition() {
            Repetition::Draw(_) => false,
            Repetition::Ban => true,
            _ => return Arrival::Fresh,
        };
        let (last, key) = (self.steps[ply], game.repetition_key(next));
        if irreversible {
            self.steps[ply + 1] = Step { key, since: ply + 1, salt: 0 };
            return Arrival::Fresh;
        }
        self.steps[ply + 1] = Step { key, ..last };
        if banning && key == last.key {
            return Arrival::Fresh;
        }
        let spent = last.since == 0 && self.spent.binary_search(&key).is_ok();
        let seen = (last.since..=ply).rfind(|&at| self.steps[at].key == key);
        if banning {
            self.steps[ply + 1].salt ^= salt_of(last.key);
            return if spent || seen.is_some() { Arrival::Banned } else { Arrival::Fresh };
        }
        match seen {
            _ if spent => Arrival::Drawn(Value::certain(0)),
            Some(at) => Arrival::Drawn(Value { repeated_ply: at as u16, ..Value::certain(0) }),
            None => Arrival::Fresh,
        }
    }
}

/// Mixed twice, so that it cannot cancel the same position's table key.
#[inline]
fn salt_of(key: u64) -> u64 {
    mix(mix(key))
}
