//! An engine as a player.

use counterplay_core::erased::{AnyGame, AnyMove};
use counterplay_core::{Match, Result, Seat, catch_failure};
use counterplay_search::erased::AnyEngine;
use counterplay_search::{Found, Report, Score};

use crate::engine_spec::EngineSpec;
use crate::lines::{self, MultiPv};
use crate::{Answer, AnyMatch, Player, Request};

pub(crate) struct EnginePlayer {
    spec: EngineSpec,
    engine: AnyEngine,
}

impl EnginePlayer {
    pub(crate) fn new(spec: EngineSpec, seed: u64) -> Result<EnginePlayer> {
        Ok(EnginePlayer { engine: spec.build(spec.judge.clone(), seed)?, spec })
    }
}

impl Player for EnginePlayer {
    fn choose_with(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Answer> {
        let position = position.of_game(&self.spec.game)?;
        let mover = position.status().mover().unwrap_or(Seat::FIRST);
        let limits = self.spec.limits_within(&request.limits_for(mover));
        let mut tell = |report: &Report<AnyMove>| progress(&named(position, report));
        catch_failure(|| {
            let report = self.engine.search_with(position, &limits, &mut tell)?;
            Ok(Answer::Move(named(position, &report)))
        })
    }

    fn best_lines(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        count: usize,
        progress: &mut dyn FnMut(&[Report<String>]),
    ) -> Result<Vec<Report<String>>> {
        let EnginePlayer { spec, engine } = self;
        let position = position.of_game(&spec.game)?;
        let mover = position.status().mover().unwrap_or(Seat::FIRST);
        let searches =
            MultiPv::new(position, count, &spec.limits_within(&request.limits_for(mover)));
        let search = &mut |only: Match<AnyGame>, limits, earlier: Option<&Report<String>>| {
            catch_failure(|| {
                let report = match earlier {
                    Some(&Report { ref best, score: Score::Points(points), depth, .. }) => {
                        let best = only.parse_move(best)?;
                        engine.search_on(&only, &limits, Found { best, points, depth })
                    }
                    _ => engine.search(&only, &limits),
                };
                Ok(Some(named(&only, &report?)))
            })
        };
        if spec.deepens() {
            return searches.in_rounds(search, progress);
        }
        let mut all = searches.in_shares(search)?;
        // A level's choice is not meant to be the best that it could find.
        if !spec.is_level() {
            lines::sort(&mut all);
        }
        progress(&all);
        Ok(all)
    }

    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.engine = self.spec.build(self.spec.judge.clone(), seed)?;
        Ok(())
    }
}

pub(crate) fn named(position: &Match<AnyGame>, report: &Report<AnyMove>) -> Report<String> {
    let visits = report.visits.iter().map(|&(mv, count)| (position.move_name(mv), count));
    let line = position.line_names(&report.line);
    report.with_moves(position.move_name(report.best), line).with_visits(visits)
}
