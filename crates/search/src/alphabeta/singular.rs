//! Singular extensions: the table's move is searched more deeply if no other comes near it.

use counterplay_core::{Evaluator, Game};

use super::Selectivity;
use super::node::{MAX_PLY, Node, SearchResult};
use super::table::Entry;
use super::value::{Value, Window, is_decided};
use super::worker::Searcher;

const LEAST_DEPTH: i32 = 5;
/// The table's entry may be this much shallower than the search.
const STALE: i32 = 3;
/// A move that leads by this many points more is extended twice.
const CLEAR_LEAD: i32 = 25;

/// What a shallow search of the other moves says of the table's move.
pub(super) enum Singularity {
    /// It gets this many plies more than usual.
    Extend(i32),
    /// Another move fails high as well, so the node is taken to (multi-cut).
    Cut(Value),
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    #[inline(always)]
    pub(super) fn singularity(
        &mut self,
        node: &Node<G>,
        window: Window,
        entry: Option<Entry>,
    ) -> SearchResult<Singularity> {
        let Node { pos, depth, is_pv, .. } = *node;
        let is_wanted = self.config.has(Selectivity::SINGULAR_EXTENSION)
            && depth >= LEAST_DEPTH
            && pos.ply > 0
            && pos.ply as i32 + depth < (2 * self.round).min(MAX_PLY as i32);
        let is_fit = |entry: &Entry| {
            entry.best.is_some()
                && entry.lower
                && i32::from(entry.depth) + STALE >= depth
                && !is_decided(entry.value.points.abs() + depth + 1)
        };
        let Some(entry) = entry.filter(|entry| is_wanted && is_fit(entry)) else {
            return Ok(Singularity::Extend(0));
        };
        let bar = entry.value.points - depth;
        self.worker.frames[pos.ply].excluded = entry.best;
        // This search only decides how to search, so it is no part of the tree that is watched.
        let observer = self.observer.take();
        let rest = self.search(pos, Window::above(bar - 1), (depth - 1) / 2);
        (self.observer, self.worker.frames[pos.ply].excluded) = (observer, None);
        Ok(match rest?.points {
            rest if rest < bar - CLEAR_LEAD && !is_pv => Singularity::Extend(2),
            rest if rest < bar => Singularity::Extend(1),
            _ if bar >= window.beta && !is_pv => Singularity::Cut(Value::guess(bar)),
            _ => Singularity::Extend(-i32::from(entry.value.points >= window.beta)),
        })
    }
}
