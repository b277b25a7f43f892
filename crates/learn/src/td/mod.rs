//! Temporal-difference learning, TD(λ), by self-play.
//!
//! The learner evaluates afterstates (the position just after a move, before chance answers) and
//! plays ε-greedily. After a game it goes back through those positions, and moves each value
//! towards what followed (the λ-return).

mod learner;
mod network;
mod rows;
mod searched;
mod self_play;
mod tuples;

use std::sync::Arc;

use counterplay_core::notation::quote;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Game, Result, Rng, Seat};
use counterplay_models::parts::{Design, FeatureExtractor, Form, Target};
use counterplay_models::{Knowledge, Model};

use crate::method::{Method, Point, Setup, Stage, Work};
use crate::parallel;
use learner::{Learner, Rates};
use searched::SearchTrainer;
pub use self_play::SelfPlayLoop;
use self_play::{Games, Practice};

struct TemporalDifference<G: Game> {
    design: Design,
    seats: usize,
    workers: Vec<Worker>,
    rates: Rates,
    practice: Practice,
    bits: u32,
    /// Present if games are played, and values found, by search.
    by_search: Option<SearchTrainer<G>>,
}

struct Worker {
    learner: Learner,
    games: Box<dyn Games>,
    quota: u64,
    rng: Rng,
}

pub(crate) fn method<G: Game>(
    spec: &mut Spec,
    mut setup: Setup<G>,
    self_play: &SelfPlayLoop<G>,
) -> Result<Box<dyn Method>> {
    let (game, network) = (setup.start.game(), spec.name() == "network");
    let resumed = setup.known.model.as_deref();
    let design = read_design(spec, design_for(&setup)?, resumed.map(Model::design))?;
    let rate = spec.number("rate", if network { 0.03 } else { 1.0 }, 0.0..=1.0)?;
    let alone = game.seats() == 1;
    let for_tuples = if alone { 0.55 } else { 0.4 };
    let lambda = spec.number("lambda", if network { 0.6 } else { for_tuples }, 0.0..=1.0)?;
    // Dice lead play to new places by themselves.
    let varied = counterplay_core::Shape::of(&**game, setup.start.state()).chance;
    let explore = spec.number("explore", if varied { 0.0 } else { 0.1 }, 0.0..=1.0)?;
    let bits = spec.number("bits", 16, 4..=16)?;
    let by_search = spec.flag("search", false)?.then(|| SearchTrainer::new(&setup));
    let restarts =
        spec.number("restarts", if alone && by_search.is_none() { 8 } else { 0 }, 0..=64)?;
    if restarts > 0 && by_search.is_some() {
        return Err(Error::bad_spec(
            "`restarts` does not go with `search=true`, which plays whole games",
        ));
    }
    spec.finish()?;
    let learner = Learner::new(&design, game.seats(), resumed, &mut setup.rng)?;
    let worker = |_| {
        let games = (self_play.0)(setup.start, &design, setup.rng.fork())?;
        Ok(Worker { learner: learner.clone(), games, quota: 0, rng: setup.rng.fork() })
    };
    let (seats, workers) = (game.seats(), (0..setup.threads).map(worker).collect::<Result<_>>()?);
    let (rates, practice) = (Rates { rate, lambda }, Practice { explore, restarts });
    Ok(Box::new(TemporalDifference { design, seats, workers, rates, practice, bits, by_search }))
}

/// A design for tuples, with the size of a typical result as its unit.
pub(crate) fn design_for<G: Game>(setup: &Setup<G>) -> Result<Design> {
    const GAMES: usize = 20;
    const LONGEST: usize = 2_000;
    if !setup.known.tuned.is_empty() || setup.known.nnue.is_some() {
        return Err(other_weights());
    }
    let game = &**setup.start.game();
    let (extractor, layout) = FeatureExtractor::of(game)?;
    let (mut rng, mut target, mut squares) = (Rng::new(0), Target::Payoff, 0.0);
    for _ in 0..GAMES {
        let mut played = setup.start.clone();
        while played.history().len() < LONGEST && played.play_random(&mut rng).is_some() {}
        if game.status(played.state()).is_over() {
            if game.seats() == 2 && game.margin(played.state(), Seat::FIRST).is_some() {
                target = Target::Margin;
            }
            squares += target.result(game, played.state(), Seat::FIRST).powi(2);
        }
    }
    let unit = if squares > 0.0 { (squares / GAMES as f64).sqrt() as f32 } else { 1.0 };
    Ok(Design { extractor, layout, form: Form::Tuples, target, unit })
}

/// The design that the spec asks for. A resumed one supplies the defaults, and must not change.
fn read_design(spec: &mut Spec, fresh: Design, resumed: Option<&Design>) -> Result<Design> {
    let mut design = resumed.cloned().unwrap_or(fresh);
    if spec.name() == "network" {
        let usual = if let Form::Network(hidden) = design.form { hidden } else { 128 };
        design.form = Form::Network(spec.number("hidden", usual, 32..=1024)?);
    } else {
        design.form = Form::Tuples;
        design.layout.tuples = spec.value("tuples", parse_tuples)?.unwrap_or(design.layout.tuples);
        design.layout.validate().map_err(|fault| Error::bad_spec(fault.to_string()))?;
    }
    if resumed.is_some_and(|resumed| *resumed != design) {
        Err(other_weights())
    } else {
        Ok(design)
    }
}

pub(crate) fn other_weights() -> Error {
    Error::bad_spec("the weights to resume are of another kind or shape; train into a new file")
}

fn parse_tuples(text: &str) -> Result<Vec<Vec<usize>>> {
    let tuple = |tuple: &str| tuple.split('+').map(|at| at.trim().parse().ok()).collect();
    text.split('/').map(tuple).collect::<Option<_>>().ok_or_else(|| {
        Error::bad_spec(format!("{} is not a list of tuples such as 0+1+2+3/4+5+6+7", quote(text)))
    })
}

impl<G: Game> TemporalDifference<G> {
    fn share_out(&mut self, games: u64) {
        let count = self.workers.len();
        for (index, worker) in self.workers.iter_mut().enumerate() {
            worker.quota = parallel::share(games, index, count);
        }
    }
}

impl<G: Game> Method for TemporalDifference<G> {
    fn advance(&mut self, stage: &Stage) -> Result<Option<Work>> {
        let (rates, practice) =
            (Rates { rate: self.rates.rate * stage.decay(), ..self.rates }, self.practice);
        self.share_out(stage.games_in_a_round(self.workers.len()));
        let model = || self.workers[0].learner.model(self.design.clone(), 16).map(Arc::new);
        let searching =
            self.by_search.as_ref().map(|by_search| Ok((by_search, model()?))).transpose()?;
        let parts = parallel::map(&mut self.workers, |Worker { learner, games, quota, rng }| {
            if let Some((by_search, model)) = &searching {
                return by_search.train(
                    learner,
                    model,
                    (rates, practice.explore),
                    *quota,
                    rng,
                    stage,
                );
            }
            let (mut work, round) =
                (Work::default(), learner.moves_in_a_round(self.design.extractor.is_derived()));
            while work.games < *quota && work.moves < round && !stage.limits.is_cancelled() {
                work += games.train(learner, rates, practice, &stage.limits);
            }
            Ok(work)
        });
        let parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
        Learner::merge(self.workers.iter_mut().map(|worker| &mut worker.learner));
        Ok(Some(Work::total(parts)))
    }

    fn measure_name(&self) -> &'static str {
        match self.seats {
            1 => "mean payoff",
            _ => "mean payoff against the untrained player",
        }
    }

    fn measure(&mut self, since: Work, stage: &Stage) -> Result<Option<Point>> {
        if self.seats == 1 {
            return Ok(since.mean_payoff().map(Point::from));
        }
        self.share_out((since.games / 20).clamp(10, 500));
        let parts = parallel::map(&mut self.workers, |Worker { learner, games, quota, .. }| {
            // One game of a pair would favour a seat.
            let pair = |_| {
                Work::total(Seat::all(2).map(|seat| games.test_game(learner, seat, &stage.limits)))
            };
            Work::total((0..*quota).map(pair).take_while(|pair| pair.games == 2))
        });
        Ok(Work::total(parts).mean_payoff().map(Point::from))
    }

    fn save(&self, into: &mut Knowledge) -> Result<()> {
        let model = self.workers[0].learner.model(self.design.clone(), self.bits)?;
        into.model = Some(Arc::new(model));
        Ok(())
    }
}
