//! Determinised search, also known as perfect-information Monte Carlo.

use std::sync::Arc;

use counterplay_core::secrets::Sampler;
use counterplay_core::{Budget, Game, Limits, Match, Result, Rng, Stop, squash};

use crate::engine::{paced, turn};
use crate::{Engine, Report, Score};

/// For a game with [secrets](counterplay_core::abilities::Secrets): imagines several deals that
/// agree with what the mover knows, searches each as if all cards lay face up, and plays the move
/// that is best in most.
///
/// It never hides anything or tries to find anything out, so it suits trick-taking better than
/// bluffing. The deals share the limits on time and nodes.
pub struct Pimc<G: Game> {
    engine: Box<dyn Engine<G>>,
    deals: u32,
    rng: Rng,
    sampler: Sampler,
}

impl<G: Game> Pimc<G> {
    /// Searches this many deals, at least one, with `engine`.
    pub fn new(engine: Box<dyn Engine<G>>, deals: u32, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self { engine, deals: deals.max(1), sampler: Sampler::new(rng.bits()), rng }
    }
}

impl<G: Game> Engine<G> for Pimc<G> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        let own = paced(limits);
        let (budget, (seat, legal), game) = (Budget::start(&own), turn(position)?, position.game());
        let known = position.information_state(Some(seat));
        let mut report = Report::new(legal[self.rng.below(legal.len())]);
        // For each move, the deals in which it is best and the sum of their payoffs.
        let mut votes = vec![(0, 0.0); legal.len()];
        self.sampler.begin_position(&known, &budget);
        for left in (1..=self.deals).rev().take_while(|_| !budget.is_overdue()) {
            let Some(sampled) = self.sampler.state() else { break };
            let sampled: &G::State = sampled.get();
            let redealt =
                game.abilities().secrets.and_then(|it| it.redeal(sampled, seat, &mut self.rng));
            let is_sampled = redealt.is_none();
            let state = redealt.unwrap_or_else(|| sampled.clone());
            let mut deal = Match::from_state(Arc::clone(game), state).face_up();
            if deal.legal_moves() != legal {
                deal.set_shortlist(legal.clone())?;
            }
            let mut share = budget.rest();
            share.time = share.time.map(|time| time / left);
            share.nodes =
                share.nodes.map(|nodes| nodes.saturating_sub(report.nodes) / u64::from(left));
            let found = self.engine.search(&deal, &share)?;
            report.nodes += found.nodes;
            (report.depth, report.stop) = (report.depth.max(found.depth), found.stop);
            if let Some((payoff, at)) =
                payoff(found.score).zip(legal.iter().position(|&mv| mv == found.best))
            {
                votes[at] = (votes[at].0 + 1, votes[at].1 + payoff);
            }
            // Neighbours in the chain may be alike, and each deal is searched at length.
            for _ in 0..if is_sampled { 4 } else { 0 } {
                self.sampler.advance(&known, &budget);
            }
        }
        let (deals, total) =
            votes.iter().fold((0, 0.0), |sum, vote| (sum.0 + vote.0, sum.1 + vote.1));
        if let Some(best) = (0..legal.len())
            .reduce(|a, b| if votes[b] > votes[a] { b } else { a })
            .filter(|_| deals > 0)
        {
            (report.best, report.line) = (legal[best], vec![legal[best]]);
            report.score = Score::Expected(total / f64::from(deals));
            report.reason =
                Some(format!("the best move in {} of {deals} imagined deals", votes[best].0));
        }
        report.stop = if limits.is_cancelled() { Stop::Cancelled } else { report.stop };
        Ok(Report { elapsed: budget.elapsed(), ..report })
    }

    fn clear(&mut self) {
        self.engine.clear();
    }
}

fn payoff(score: Score) -> Option<f64> {
    match score {
        Score::Expected(payoff) => Some(payoff),
        Score::Points(points) => Some(squash(points)),
        _ => score.outcome().map(|outcome| outcome.sign().into()),
    }
}
