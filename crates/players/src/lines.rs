//! The best few moves, each with its score and line (MultiPV). Each is found by a search that
//! leaves out the better ones, so any engine can give them.

use std::cmp::Ordering;

use counterplay_core::erased::AnyGame;
use counterplay_core::{Budget, Error, Limits, Match, Result, Stop};
use counterplay_search::{Report, Score};

/// Reports on different moves, the best first.
pub(crate) type Lines = Vec<Report<String>>;
/// One search, given the last round's best of its moves. It gives no report if the player resigns.
type Search<'a> = dyn FnMut(Match<AnyGame>, Limits, Option<&Report<String>>) -> Result<Option<Report<String>>>
    + 'a;

/// The searches for one set of lines, which share one budget.
pub(crate) struct MultiPv<'a> {
    position: &'a Match<AnyGame>,
    count: usize,
    budget: Budget,
    nodes: u64,
}

impl<'a> MultiPv<'a> {
    pub(crate) fn new(position: &'a Match<AnyGame>, count: usize, limits: &Limits) -> Self {
        let count = count.min(position.legal_moves().len()).max(1);
        MultiPv { position, count, budget: Budget::start(limits), nodes: 0 }
    }

    /// One search for each line, with an equal share of what is left.
    pub(crate) fn in_shares(mut self, search: &mut Search) -> Result<Lines> {
        let mut lines = Lines::new();
        for left in (1..=self.count as u32).rev() {
            let mut share = self.rest();
            share.nodes = share.nodes.map(|nodes| nodes / u64::from(left));
            (share.time, share.pace) =
                (share.time.map(|time| time / left), share.pace.map(|pace| pace / left));
            let Some(report) = self.next(&lines, &[], share, search)? else { break };
            lines.push(report);
            if self.budget.limits().is_cancelled() {
                break;
            }
        }
        Ok(self.totalled(lines, None))
    }

    /// Iterative deepening over all lines, so that their scores are those of one depth.
    pub(crate) fn in_rounds(
        mut self,
        search: &mut Search,
        progress: &mut dyn FnMut(&[Report<String>]),
    ) -> Result<Lines> {
        let (mut lines, limits) = (Lines::new(), self.budget.limits().clone());
        for depth in 1..=limits.depth.unwrap_or(u32::MAX).max(1) {
            let (mut round, mut cut) = (Lines::new(), None);
            // The first round lists its moves, however little it learns of them.
            while round.len() < self.count && (cut.is_none() || depth == 1) {
                let mut rest = self.rest().with_depth(depth);
                rest.pace = None;
                let Some(report) = self.next(&round, &lines, rest, search)? else {
                    return Ok(lines);
                };
                cut = cut.or(Some(report.stop).filter(|stop| !is_whole(*stop)));
                round.push(report);
            }
            sort(&mut round);
            if cut.is_some() {
                return Ok(self.totalled(if depth == 1 { round } else { lines }, cut));
            }
            let is_final = round.iter().all(|it| it.stop == Stop::Finished || it.depth < depth);
            lines = self.totalled(round, None);
            progress(&lines);
            if is_final {
                break;
            } else if limits.pace.is_some_and(|pace| self.budget.elapsed() >= pace) {
                return Ok(self.totalled(lines, Some(Stop::Time)));
            }
        }
        Ok(lines)
    }

    fn rest(&self) -> Limits {
        let mut rest = self.budget.rest();
        rest.nodes = rest.nodes.map(|nodes| nodes.saturating_sub(self.nodes));
        rest
    }

    /// The best of the moves that are not yet `found`.
    fn next(
        &mut self,
        found: &[Report<String>],
        last_round: &[Report<String>],
        limits: Limits,
        search: &mut Search,
    ) -> Result<Option<Report<String>>> {
        let is_found = |name: &String| found.iter().any(|line| line.best == *name);
        let mut narrowed = self.position.clone();
        if !found.is_empty() {
            let mut others = self.position.legal_moves();
            others.retain(|&mv| !is_found(&self.position.move_name(mv)));
            narrowed.set_shortlist(others)?;
        }
        let report =
            search(narrowed, limits, last_round.iter().find(|line| !is_found(&line.best)))?;
        if report.as_ref().is_some_and(|report| is_found(&report.best)) {
            return Err(Error::unsupported(
                "this player names only its best move; ask for one line",
            ));
        }
        self.nodes += report.as_ref().map_or(0, |report| report.nodes);
        Ok(report)
    }

    /// Each line gets the nodes and the time of all, as in UCI.
    fn totalled(&self, mut lines: Lines, stop: Option<Stop>) -> Lines {
        for line in &mut lines {
            (line.nodes, line.elapsed) = (self.nodes, self.budget.elapsed());
            line.stop = stop.unwrap_or(line.stop);
        }
        lines
    }
}

fn is_whole(stop: Stop) -> bool {
    matches!(stop, Stop::Finished | Stop::Depth)
}

/// A later search may find more in a move than the one that passed it over.
pub(crate) fn sort(lines: &mut Lines) {
    lines.sort_by(|a, b| merit(b.score).partial_cmp(&merit(a.score)).unwrap_or(Ordering::Equal));
}

/// Wins, then estimates and draws, then losses; each by size, and then by length.
fn merit(score: Score) -> (i32, f64, i64) {
    match score {
        Score::Decided { outcome, margin, plies } | Score::AtLeast { outcome, margin, plies } => {
            let length = i64::from(-outcome.sign()) * i64::from(plies.unwrap_or(u32::MAX));
            (outcome.sign(), margin.unwrap_or(0).into(), length)
        }
        Score::Points(points) => (0, points.into(), 0),
        Score::Expected(payoff) => (0, payoff, 0),
        _ => (0, f64::NEG_INFINITY, 0),
    }
}
