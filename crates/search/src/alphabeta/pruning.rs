//! Forward pruning, reductions and extensions.
//!
//! Nothing is skipped while every move so far loses, and no guess is returned as a win, so a win
//! or a loss that a selective search reports is real.

use counterplay_core::{Bounds, Evaluator, Game, Repetition};

use super::Selectivity;
use super::node::{BestSoFar, Child, Node, Position, SearchResult};
use super::ordering::{Group, Rank, log2_16ths};
use super::table::Entry;
use super::value::{NEVER, Value, Window, is_decided, is_win, margin_of, win};
use super::worker::Searcher;
use crate::history::Slot;

/// How much a quiet move may gain for each move of depth left.
const FUTILITY_MARGIN: i32 = 100;
/// Estimates are trusted only this close to the horizon.
const SHALLOW: i32 = 6;
/// The history count that is worth one move of depth.
const HISTORY_PER_PLY: i32 = 10_000;
/// A quiet move whose history is this far below zero for each move of depth is pruned.
const HISTORY_PRUNING_MARGIN: i32 = 4_000;

pub(super) enum Pruning {
    Search,
    /// Search the move only if it puts the next mover in danger.
    OnlyIfForcing,
    SkipTheRest,
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    /// Mate distance pruning. A bound, where the rules put every result from here outside the
    /// window: a quicker or larger win is in hand than this position can give.
    #[inline(always)]
    pub(super) fn mate_distance_bound(&self, pos: Position<G>, window: Window) -> Option<Value> {
        let uses_bounds = !self.config.heuristic || self.config.has(Selectivity::SHORTCUTS);
        if pos.ply == 0 || !(uses_bounds || is_win(window.alpha) || is_win(-window.beta)) {
            return None;
        }
        let unaffected = self.game.repetition() == Repetition::Allowed;
        let bounds = if unaffected { self.game.bounds(pos.state) } else { None };
        let cannot_beat = |points: i32, most: Option<i32>| match most {
            Some(..=0) if is_win(points) => true,
            Some(0) => uses_bounds && points >= 0,
            Some(most @ ..0) => {
                uses_bounds && points >= -win(Some(-most).filter(|&m| m > 1), NEVER)
            }
            _ if !is_win(points) => false,
            _ if margin_of(points).is_none() => points >= win(None, pos.ply + 1),
            _ => most.is_some_and(|most| most <= Bounds::LIMIT) && points >= win(most, pos.ply + 1),
        };
        if cannot_beat(window.alpha, bounds.map(|bounds| bounds.high)) {
            Some(Value { at_most: true, ..Value::guess(window.alpha) })
        } else if cannot_beat(-window.beta, bounds.map(|bounds| -bounds.low)) {
            Some(Value { at_least: true, ..Value::guess(window.beta) })
        } else {
            None
        }
    }

    /// Gathers what pruning depends on, with the static evaluation.
    #[inline(always)]
    pub(super) fn prepare_node<'s>(
        &mut self,
        pos: Position<'s, G>,
        window: Window,
        depth: i32,
        entry: Option<Entry>,
        tt_move: Option<usize>,
    ) -> Node<'s, G> {
        let is_pv = window.is_open();
        let mut node = Node {
            pos,
            depth,
            is_pv,
            in_danger: false,
            estimate: None,
            improving: true,
            tt_move,
            first_extension: 0,
            expects_noise: false,
        };
        if !self.config.is_selective() {
            return node;
        }
        node.in_danger = self.game.in_danger(pos.state);
        if self.config.has(Selectivity::REDUCTIONS)
            && tt_move.is_none()
            && depth >= 4
            && pos.ply > 0
        {
            // Internal iterative reduction: without a move from the table, the order will be poor.
            node.depth -= 1;
        }
        let estimate =
            if self.needs_estimates() && !node.in_danger { Some(self.evaluate(pos)) } else { None };
        let frames = &mut self.worker.frames;
        frames[pos.ply].estimate = estimate;
        node.improving = pos.ply < 2 || estimate > frames[pos.ply - 2].estimate;
        node.estimate = estimate.map(|estimate| entry.map_or(estimate, |it| it.refine(estimate)));
        node
    }

    #[inline(always)]
    fn needs_estimates(&self) -> bool {
        let users = Selectivity::NULL_MOVE
            | Selectivity::FUTILITY
            | Selectivity::REVERSE_FUTILITY
            | Selectivity::CORRECTION;
        self.config.selectivity - users != self.config.selectivity
    }

    /// Reverse futility pruning and null-move pruning: a value, where the position is likely to
    /// fail high.
    #[inline(always)]
    pub(super) fn prune_node(
        &mut self,
        node: &Node<G>,
        window: Window,
    ) -> SearchResult<Option<Value>> {
        let lead = match node.estimate {
            Some(estimate) if !node.is_pv && !is_decided(window.beta) => estimate - window.beta,
            _ => return Ok(None),
        };
        if self.config.has(Selectivity::REVERSE_FUTILITY)
            && node.depth <= SHALLOW
            && lead >= reverse_futility_margin(node.depth) - 40 * i32::from(node.improving)
        {
            return Ok(Some(Value::guess(window.beta + lead / 2)));
        }
        let pos = node.pos;
        if self.config.has(Selectivity::NULL_MOVE)
            && node.depth >= 3
            && lead >= 0
            && self.worker.frames[pos.ply].arrival != Slot::NONE
            && let Some(next) = self.game.null_move(pos.state)
        {
            // At least one full move is left, so that the opponent can carry out a quiet threat.
            let depth = (node.depth - 4 - node.depth / 3 - (lead / 200).min(3)).max(1);
            if let Child::Turn(mover) = self.step(pos, None, &next, depth)? {
                let points = self.descend(pos, None, &next, mover, window, depth)?.points;
                if points >= window.beta {
                    return Ok(Some(Value::guess(if is_win(points) {
                        window.beta
                    } else {
                        points
                    })));
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn prune_move(&self, node: &Node<G>, so_far: &BestSoFar, rank: Rank) -> Pruning {
        let (config, depth, alpha) = (self.config, node.depth, so_far.window.alpha);
        if !config.is_selective()
            || node.pos.ply == 0
            || node.in_danger
            || depth > SHALLOW
            || is_win(-so_far.value.points)
            || is_decided(alpha)
        {
            return Pruning::Search;
        }
        let enough =
            (4 + depth * depth) * (2 + i32::from(node.improving) + i32::from(node.is_pv)) / 2;
        let hopeless = |estimate| estimate + FUTILITY_MARGIN * depth + 60 <= alpha;
        match rank.group() {
            Group::Quiet
                if config.has(Selectivity::LATE_MOVE_PRUNING) && so_far.tried as i32 >= enough =>
            {
                Pruning::SkipTheRest
            }
            Group::Quiet
                if config.has(Selectivity::LATE_MOVE_PRUNING)
                    && rank.history_score() < -HISTORY_PRUNING_MARGIN * depth =>
            {
                Pruning::OnlyIfForcing
            }
            Group::Quiet | Group::Killer
                if config.has(Selectivity::FUTILITY) && node.estimate.is_some_and(hopeless) =>
            {
                Pruning::OnlyIfForcing
            }
            Group::LosingNoise
                if config.has(Selectivity::LOSING_NOISE)
                    && depth <= if node.is_pv { 2 } else { 4 } =>
            {
                Pruning::OnlyIfForcing
            }
            _ => Pruning::Search,
        }
    }

    /// The singular extension, or else the check extension, for any move that puts the next mover
    /// in danger. Lines stop growing at twice the round's depth.
    #[inline(always)]
    pub(super) fn extension(&self, node: &Node<G>, rank: Rank, forcing: bool) -> i32 {
        if node.first_extension != 0 && node.tt_move == Some(rank.index()) {
            return node.first_extension;
        }
        let short = (node.pos.ply as i32) < 2 * self.round;
        i32::from(forcing && short && self.config.has(Selectivity::DANGER_EXTENSION))
    }

    /// Late move reductions: how much less deeply to search a move that comes after `tried` others.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node<G>, tried: usize, rank: Rank, forcing: bool) -> i32 {
        if !self.config.has(Selectivity::REDUCTIONS)
            || node.depth < 3
            || tried < 2
            || rank.group() == Group::Noisy
        {
            return 0;
        }
        // In 1024ths of a move: grows with the logarithms of both depth and lateness.
        let mut amount = 700 + log2_16ths(node.depth as u32) * log2_16ths(tried as u32) * 7 / 8;
        amount += 600 * i32::from(!node.improving) + 900 * i32::from(node.expects_noise);
        for urgent in [node.is_pv, node.in_danger, forcing, rank.group() != Group::Quiet] {
            amount -= 900 * i32::from(urgent);
        }
        amount -= rank.history_score() * 1_024 / HISTORY_PER_PLY;
        (amount / 1_024).clamp(0, node.depth - 2)
    }
}

/// How much of a lead the opponent might undo within `depth`. It grows quickly, since a large lead
/// is just what a sound sacrifice leaves behind.
#[inline(always)]
fn reverse_futility_margin(depth: i32) -> i32 {
    (60 + 14 * depth) * depth
}
