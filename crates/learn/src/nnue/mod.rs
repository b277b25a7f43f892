//! The method `nnue`: a network learns any game from its rules, by self-play.
//!
//! Each round plays games with the latest network, and then trains on recent positions. At each
//! point of the curve, the network must hold its own against the best so far to replace it.

mod alignment;
mod descent;
mod episodes;
mod features;
mod recipe;
mod replay;
mod searched;
mod student;
mod survey;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use counterplay_core::erased::AnyGame;
use counterplay_core::spec::Spec;
use counterplay_core::{Budget, Error, ErrorKind, Game, Match, Result, Rng};
use counterplay_models::nnue::{Layers, MOST_HIDDEN, UNITS};
use counterplay_models::{Judge, Knowledge, Nnue};
use counterplay_search::bestfirst::{Halt, Tree, Valuation};
use counterplay_search::engines::Row;

use crate::method::{Method, Point, Setup, Stage, Work};
use crate::td::other_weights;
use crate::trial::Referee;
use crate::{Engines, parallel};
use recipe::{Recipe, Style};
use replay::{Recorder, Replay};
use student::Student;
use survey::Survey;

/// The memory for recent positions.
const REPLAY_BYTES: usize = 256 << 20;
const SMALLEST_WINDOW: usize = 20_000;
const BATCH: usize = 256;
/// Examples trained on for each position that self-play judges, which shares the time about evenly.
const EFFORT: f64 = 0.3;
/// The most examples trained on in a round. Other threads play for as long as that takes, so without
/// a limit each round would be longer than the last.
const MOST_OWED: f64 = 40_000.0;
/// About how many positions are judged in a round.
const ROUND: u64 = 30_000;
/// What a win loses by taking a whole game longer.
const HASTE: f64 = 0.15;

struct SelfPlay {
    start: Match<AnyGame>,
    recipe: Recipe,
    engines: Engines,
    /// The mean number of moves a turn, unless the network was taught before.
    fresh_branching: Option<f64>,
    workers: Vec<Worker>,
    latest: Arc<Nnue>,
    best: Arc<Nnue>,
    /// What this run began with. Small losses that each pass the gate could add up to a large one.
    first: Arc<Nnue>,
    referee: Referee,
    /// Positions judged since the last point of the curve.
    judged: u64,
}

struct Worker {
    tree: Tree<AnyGame>,
    recorder: Recorder,
    rng: Rng,
    /// The first worker trains, while the others go on playing.
    school: Option<School>,
}

struct School {
    student: Student,
    replay: Replay,
    /// How many examples it has yet to train on.
    owed: f64,
}

pub(crate) fn method<G: Game>(spec: &mut Spec, mut setup: Setup<G>) -> Result<Box<dyn Method>> {
    let start = setup.start.erased(None);
    let (game, resumed) = (&**start.game(), setup.known.nnue.as_deref());
    let survey = Survey::of(game, start.state(), setup.limits);
    let recipe = Recipe::new(&survey, &start).with_spec(spec)?;
    let usual = resumed.map_or(recipe.hidden, |nnue| nnue.layers.hidden());
    let hidden = spec.number("hidden", usual, UNITS..=MOST_HIDDEN)?;
    spec.finish()?;
    if hidden != usual && resumed.is_some() || setup.known.model.is_some() {
        return Err(other_weights());
    } else if !hidden.is_multiple_of(UNITS) {
        return Err(Error::bad_spec(format!("hidden must be a multiple of {UNITS}")));
    }
    let mut student = match resumed {
        Some(nnue) => Student::new(nnue.clone()),
        None => {
            untaught((game, &setup.known.tuned), (&survey, recipe.style), hidden, &mut setup.rng)?
        }
    };
    let latest = Arc::new(student.quantised().clone());
    let (senses, scale, length) = (&latest.senses, latest.senses.scale, survey.length);
    let discount = if scale.is_bounded { 1.0 - HASTE / length.clamp(20.0, 100.0) } else { 1.0 };
    let valuation = Valuation {
        width: scale.outputs(),
        middle: scale.middle,
        discount: discount as f32,
        is_capped: scale.is_bounded,
    };
    let symmetries = game.feature_layout().map(|layout| layout.symmetries).unwrap_or_default();
    let worker = |_| Worker {
        tree: Tree::new(valuation),
        recorder: Recorder::new(senses, symmetries.clone()),
        rng: setup.rng.fork(),
        school: None,
    };
    let mut workers: Vec<_> = (0..setup.threads).map(worker).collect();
    let replay = Replay::new(senses, REPLAY_BYTES / (senses.width() + 1 + 8 * scale.outputs()));
    workers[0].school = Some(School { student, replay, owed: 0.0 });
    let engines = Arc::clone(&setup.engines);
    let referee = Referee::new(&start, setup.engines, setup.threads, length, setup.rng.bits());
    let (best, fresh_branching) =
        (Arc::clone(&latest), resumed.is_none().then_some(survey.branching));
    Ok(Box::new(SelfPlay {
        start,
        recipe,
        engines,
        fresh_branching,
        workers,
        latest,
        first: Arc::clone(&best),
        best,
        referee,
        judged: 0,
    }))
}

fn untaught(
    (game, tuned): (&AnyGame, &[i32]),
    (survey, style): (&Survey, Style),
    hidden: usize,
    rng: &mut Rng,
) -> Result<Student> {
    let (senses, lanes, rows) = survey.design(game, tuned, style == Style::Search)?;
    let trust = match senses.estimate {
        // The search's points are then the estimate's own.
        Some((_, deviation)) if style == Style::Search => deviation / senses.points,
        _ if senses.scale.is_bounded => 1.0,
        _ => 0.5,
    };
    let too_large = || Error::bad_spec("the network would be too large; lower `hidden`");
    let layers = Layers::new(&lanes, hidden, &senses).ok_or_else(too_large)?;
    let mut student = Student::new(Nnue { layers, senses });
    student.randomise(&rows, trust, rng);
    Ok(student)
}

impl School {
    fn train(&mut self, recipe: &Recipe, stage: &Stage, rng: &mut Rng) {
        let window = ((self.replay.added() as f64 * recipe.window) as usize).max(SMALLEST_WINDOW);
        while self.owed >= BATCH as f64 && !stage.limits.is_cancelled() {
            self.owed -= BATCH as f64;
            let batch: Vec<_> = (0..BATCH).map(|_| self.replay.draw(window, rng)).collect();
            self.student.learn(&batch, recipe.rate * stage.decay());
        }
    }
}

impl SelfPlay {
    fn judge(&self, nnue: &Arc<Nnue>) -> Result<Judge> {
        Judge::new().with_nnue(&**self.start.game(), Arc::clone(nnue))
    }

    /// Plays a round's games, and trains on those of the round before.
    fn round(&mut self, stage: &Stage) -> Result<Work> {
        let (judge, budget) = (self.judge(&self.latest)?, Budget::start(&stage.limits));
        let warm = |branching| self.recipe.warming_up(branching, stage.progress);
        let recipe = self.fresh_branching.map_or(self.recipe, warm);
        let rules = (&self.start, &recipe);
        let (engines, senses) = (&self.engines, &self.latest.senses);
        let games = stage.games_in_a_round(self.workers.len());
        let (begun, is_training) = (AtomicU64::new(0), AtomicBool::new(true));
        let parts = parallel::map(&mut self.workers, |Worker { tree, recorder, rng, school }| {
            if let Some(school) = school {
                school.train(&recipe, stage, rng);
                school.student.quantised();
                is_training.store(false, Relaxed);
            }
            let (mut judge, mut meter, mut work) = (judge.clone(), budget.meter(), Work::default());
            while (meter.nodes() < ROUND || is_training.load(Relaxed))
                && begun.fetch_add(1, Relaxed) < games
            {
                let played = match recipe.style {
                    Style::Episodes => {
                        episodes::play(rules, (&mut judge, &mut meter), recorder, rng)
                    }
                    Style::Descent => {
                        descent::play(rules, tree, (&mut judge, &mut meter), recorder, rng)
                    }
                    Style::Search => {
                        let engine = engines(&Row::ALPHA_BETA, judge.clone(), rng.bits())?;
                        searched::play(rules, (engine, senses), &mut meter, recorder, rng)
                    }
                };
                match played {
                    Ok(moves) => work += Work { games: 1, moves: moves.max(1), payoff: 0.0 },
                    Err(Halt::Limit(_)) => break,
                    Err(Halt::Failed(error)) => return Err(error),
                }
            }
            Ok(work)
        });
        self.judged += budget.nodes();
        let mut school = self.workers[0].school.take().expect("the first worker has it");
        let before = school.replay.added();
        self.workers.iter_mut().for_each(|it| school.replay.take(&mut it.recorder.fresh));
        let fresh = (school.replay.added() - before) as f64;
        school.owed += (budget.nodes() as f64 * EFFORT).min(fresh * recipe.reuse).min(MOST_OWED);
        self.latest = Arc::new(school.student.quantised().clone());
        self.workers[0].school = Some(school);
        parts.into_iter().collect::<Result<Vec<_>>>().map(Work::total)
    }
}

impl Method for SelfPlay {
    fn advance(&mut self, stage: &Stage) -> Result<Option<Work>> {
        match self.round(stage) {
            // The survey is a sample, and may have missed a rare chance move.
            Err(error)
                if error.kind() == ErrorKind::Unsupported
                    && self.recipe.style != Style::Episodes =>
            {
                self.recipe = self.recipe.by_episodes();
                self.referee.expect_chance();
                self.advance(stage)
            }
            work => work.map(Some),
        }
    }

    fn milestones(&self) -> f64 {
        8.0
    }

    fn measure_name(&self) -> &'static str {
        self.referee.measure_name()
    }

    fn measure(&mut self, _: Work, stage: &Stage) -> Result<Option<Point>> {
        let (latest, best) = (self.judge(&self.latest)?, self.judge(&self.best)?);
        let (first, judged) = (self.judge(&self.first)?, std::mem::take(&mut self.judged));
        let has_moved_on = !Arc::ptr_eq(&self.first, &self.best);
        let is_worse = self.referee.is_worse(&latest, &best, judged, stage)?
            || has_moved_on && self.referee.is_worse(&latest, &first, 0, stage)?;
        // An interruption cuts those games short, and finds the rate still high. What it leaves
        // untested replaces only an untaught network.
        let is_interrupted = stage.progress < 1.0 && stage.limits.is_cancelled();
        let is_taught = has_moved_on || self.fresh_branching.is_none();
        if !(is_worse || is_interrupted && is_taught) {
            self.best = Arc::clone(&self.latest);
            self.referee.forget();
        }
        self.referee.try_out(&self.judge(&self.best)?, stage)
    }

    fn save(&self, into: &mut Knowledge) -> Result<()> {
        // The verdict on a resumed network stands until there is a new one.
        let is_resumed = self.fresh_branching.is_none() && Arc::ptr_eq(&self.first, &self.best);
        into.lead = self.referee.lead().or(into.lead.filter(|_| is_resumed));
        into.nnue = Some(Arc::clone(&self.best));
        into.tuned.clear();
        Ok(())
    }
}
