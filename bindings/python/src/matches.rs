//! A match, and all that is asked of one position.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use counterplay::explain::board_svg;
use counterplay::files::write_atomically;
use counterplay::gamefile::{FileGame, GameFile, GamePath};
use counterplay::json::secrets;
use counterplay::learn::Plan;
use counterplay::outputs::Kind;
use counterplay::players::{AnyRecord, Request};
use counterplay::view::View;
use counterplay::{
    AnyMatch, Game, Limits, Registry, Result, Rng, Seat, Stop, checker, json as shapes,
};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::calls::{ExceptionSlot, LimitOptions, encoding_named, locked, options, raised, seconds};
use crate::compiled;
use crate::explain::Watching;
use crate::game::PythonGame;
use crate::outputs::claim;

#[pyclass(module = "counterplay._native")]
pub(crate) struct Match {
    pub(crate) game: AnyMatch,
    pub(crate) exceptions: ExceptionSlot,
}

#[derive(Deserialize)]
struct Training {
    method: String,
    output: PathBuf,
    games: Option<u64>,
    time: Option<f64>,
    player: Option<String>,
    threads: usize,
    seed: u64,
    resume: bool,
    overwrite: bool,
}

/// A spec, and a registry that has its game. A program may pass on text that is not its own, so a
/// Python file is never run from here.
pub(crate) fn named(spec: String) -> Result<(String, Registry)> {
    let Some((path, settings)) = GamePath::split(&spec) else {
        return Ok((spec, counterplay::bundled_games()));
    };
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py")) {
        let advice = "import a Python file yourself, and pass an instance of its game";
        return Err(counterplay::Error::bad_spec(advice));
    }
    let file = GameFile::read(path)?;
    Ok((format!("{}:{settings}", file.description().name), file.add_to(Registry::new())))
}

impl Match {
    fn read(
        &self,
        seat: Option<f64>,
        about: impl FnOnce(&AnyMatch, Option<Seat>) -> Value,
    ) -> PyResult<String> {
        let game = &self.game;
        self.exceptions.guard(|| Ok(about(game, secrets::viewer(game, seat)?).to_string()))
    }

    /// Works on a copy, so that other threads may use the match meanwhile.
    pub(crate) fn search(
        this: &Bound<'_, Match>,
        effort: &str,
        work: impl FnOnce(&AnyMatch, Limits) -> Result<Value> + Send,
    ) -> PyResult<String> {
        let (Match { game, exceptions }, limits) =
            (this.borrow().copy(), options::<LimitOptions>(effort)?.limits()?);
        exceptions.run(this.py(), |cancel| Ok(work(&game, limits.with_cancel(cancel))?.to_string()))
    }
}

#[pymethods]
impl Match {
    /// `game` is a spec, or the rules of a Python game.
    #[new]
    fn new(
        game: &Bound<'_, PyAny>,
        position: Option<&str>,
        encoding: Option<&str>,
    ) -> PyResult<Match> {
        let exceptions = ExceptionSlot::default();
        let (spec, registry) = match game.extract::<String>() {
            Ok(spec) => named(spec).map_err(raised)?,
            Err(_) => {
                let (name, start) = (
                    game.get_item("name")?.extract::<String>()?,
                    compiled::start(game, &exceptions)?,
                );
                let start = Mutex::new(start);
                let registry = Registry::new().with(&name, "", move |_| Ok(locked(&start).fork()));
                (name, registry)
            }
        };
        let registry = registry.with_encoding(encoding_named(encoding)?);
        let game = exceptions.guard(|| {
            registry
                .start(&spec)
                .and_then(|start| position.map_or(Ok(start.fork()), |text| start.at_position(text)))
        })?;
        Ok(Match { game, exceptions })
    }

    pub(crate) fn copy(&self) -> Match {
        Match { game: self.game.fork(), exceptions: self.exceptions.clone() }
    }

    fn imagined(&self, seat: Option<f64>, seed: u64) -> PyResult<Match> {
        let Match { game, exceptions } = self;
        let game = exceptions.guard(|| game.imagined(secrets::viewer(game, seat)?, seed))?;
        Ok(Match { game, exceptions: exceptions.clone() })
    }

    fn state(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        Some(self.game.state::<PythonGame>()?.0.object.clone_ref(py))
    }

    /// The position of compiled rules.
    fn position_bytes(&self) -> Option<&[u8]> {
        Some(self.game.state::<FileGame>()?.bytes())
    }

    /// One of the match's properties, as JSON. What is drawn or perceived is `seat`'s.
    fn get(&self, name: &str, seat: Option<f64>) -> PyResult<String> {
        self.read(seat, |game, viewer| match name {
            "spec" => game.spec().into(),
            "rules_hash" => game.rules_hash().into(),
            "seats" => game.seats().into(),
            "to_move" => shapes::to_move(game),
            "moves" => game.legal_moves().into(),
            "odds" => game.odds().into(),
            "returns" => game.returns().into(),
            "position" => game.position_text().into(),
            "start" => game.start_text().ok().flatten().into(),
            "history" => game.history().into(),
            "engine" => game.fitting_engine().into(),
            "has_weights" => game.has_weights().unwrap_or(false).into(),
            "payoff_range" => json!(game.erased().game().payoff_range()),
            "has_chance" => game.shape().chance.into(),
            "has_secrets" => game.has_secrets().into(),
            "information_state" => game.information_state(viewer).to_string().into(),
            "perspective" => secrets::perspective(game, viewer),
            "board" => secrets::board(game, viewer),
            "svg" => board_svg(
                &game
                    .view(viewer)
                    .unwrap_or_else(|| View::text(&game.perspective(viewer).position)),
                |seat| game.side(seat).tint,
            )
            .into(),
            _ => Value::Null,
        })
    }

    fn play(&mut self, text: &str) -> PyResult<String> {
        self.exceptions.guard(|| self.game.play(text))
    }

    fn play_list(&mut self, text: &str) -> PyResult<()> {
        self.exceptions.guard(|| self.game.play_list(text))
    }

    fn play_random(&mut self, seed: u64) -> PyResult<Option<String>> {
        self.exceptions.guard(|| Ok(self.game.play_random(&mut Rng::new(seed))))
    }

    fn undo(&mut self) -> PyResult<Option<String>> {
        self.exceptions.guard(|| Ok(self.game.undo()))
    }

    fn save(&self, path: PathBuf, overwrite: bool) -> PyResult<()> {
        self.exceptions.guard(|| {
            let _claim = claim(&path, Kind::Records(&self.game), &[], overwrite)?;
            AnyRecord::new(self.game.fork()).with_date(SystemTime::now()).save(&path)
        })
    }

    fn with_weights(&self, path: PathBuf) -> PyResult<Match> {
        let Match { game, exceptions } = self.copy();
        Ok(Match { game: exceptions.guard(|| game.with_weights(&path))?, exceptions })
    }

    fn player(&self, spec: &str, seed: u64) -> PyResult<Player> {
        Ok(Player(Mutex::new(self.exceptions.guard(|| self.game.player(spec, seed))?)))
    }

    fn solve(
        this: &Bound<'_, Match>,
        effort: &str,
        threads: usize,
        weights: Option<PathBuf>,
    ) -> PyResult<String> {
        Match::search(this, effort, |game, limits| {
            shapes::solve(game.solver_with_weights(threads, weights.as_deref())?, game, &limits)
        })
    }

    fn equilibrium(
        this: &Bound<'_, Match>,
        effort: &str,
        algorithm: Option<&str>,
        exploitability: Option<f64>,
        seed: u64,
        output: Option<PathBuf>,
        overwrite: bool,
    ) -> PyResult<String> {
        Match::search(this, effort, |game, limits| {
            let claimed = output.as_deref().map(|path| claim(path, Kind::STRATEGY, &[], overwrite));
            let _claim = claimed.transpose()?;
            let found = shapes::find_equilibrium(game, algorithm, exploitability, seed, limits)?;
            // An interrupted call raises, and must leave the file as it was.
            if let Some(path) = output.as_ref().filter(|_| found.stop != Stop::Cancelled) {
                write_atomically(path, found.strategy()?.to_json())?;
            }
            Ok(shapes::equilibrium(&found))
        })
    }

    fn perft(this: &Bound<'_, Match>, depth: u32) -> PyResult<String> {
        Match::search(this, "{}", |game, limits| Ok(game.perft(depth, &limits).ok().into()))
    }

    fn check(
        this: &Bound<'_, Match>,
        games: Option<usize>,
        seed: u64,
        effort: &str,
    ) -> PyResult<String> {
        Match::search(this, effort, |game, mut limits| {
            if games.is_none() && !limits.is_bounded() {
                limits.time = Some(checker::Settings::USUAL_TIME);
            }
            let (mut settings, python) = (
                games.map_or_else(Default::default, checker::Settings::games),
                game.erased().game().typed::<PythonGame>(),
            );
            (settings.seed, settings.limits) = (seed, limits);
            let remember = |on| python.iter().for_each(|game| game.remembers.store(on, Relaxed));
            remember(false);
            let outcome = game.check(&settings);
            remember(true);
            Ok(match outcome {
                Ok(summary) => json!({
                    "ok": summary.games > 0 || summary.stop == Stop::Finished,
                    "games": summary.games,
                    "positions": summary.positions,
                    "skipped": summary.skipped,
                    "solved": summary.solved,
                    "stop": summary.stop.to_string(),
                }),
                Err(fault) => {
                    json!({"ok": false, "fault": fault.to_string(), "hook": fault.hook, "moves": fault.moves})
                }
            })
        })
    }

    fn adopt(this: &Bound<'_, Match>, path: PathBuf, effort: &str) -> PyResult<String> {
        Match::search(this, effort, |game, limits| game.adopt(&path, &limits).map(|()| Value::Null))
    }

    fn explain(this: &Bound<'_, Match>, settings: &str) -> PyResult<String> {
        let watching: Watching = options(settings)?;
        Match::search(this, settings, |game, limits| {
            watching.run(limits, &|algorithm, options| game.explain(algorithm, options))
        })
    }

    /// What has been learned is written after an interruption too.
    fn train(this: &Bound<'_, Match>, settings: &str) -> PyResult<String> {
        let Training { method, output, games, time, player, threads, seed, resume, overwrite } =
            options(settings)?;
        let mut plan = Plan::new(method);
        (plan.games, plan.time, plan.threads, plan.seed) = (games, seconds(time)?, threads, seed);
        Match::search(this, "{}", |game, limits| {
            plan.limits = limits;
            let _claim =
                claim(&output, Kind::Tested("this training", &|_| resume), &[], overwrite)?;
            let known = if resume { game.read_knowledge(&output)? } else { game.blank_knowledge() };
            let (mut trainer, mut curve) =
                (game.trainer(known, plan, player.as_deref())?, Vec::new());
            while !trainer.is_over() {
                curve.extend(trainer.advance()?.map(|it| shapes::milestone(it, game.seats())));
            }
            write_atomically(&output, trainer.knowledge()?.to_bytes()).map(|()| curve.into())
        })
    }
}

#[pyclass(frozen, module = "counterplay._native")]
pub(crate) struct Player(Mutex<Box<dyn counterplay::Player>>);

#[pymethods]
impl Player {
    fn new_game(&self, position: &Bound<'_, Match>, seed: u64) -> PyResult<()> {
        let exceptions = position.borrow().exceptions.clone();
        position.py().detach(|| exceptions.guard(|| locked(&self.0).new_game(seed)))
    }

    /// Null if it resigns.
    #[pyo3(signature = (position, effort, lines = None))]
    fn choose(
        &self,
        position: &Bound<'_, Match>,
        effort: &str,
        lines: Option<usize>,
    ) -> PyResult<String> {
        Match::search(position, effort, |game, limits| {
            let (mut player, request) = (locked(&self.0), Request::new(limits));
            if let Some(count @ 2..) = lines {
                return Ok(shapes::lines(&player.best_lines(
                    game,
                    &request,
                    count,
                    &mut |_| {},
                )?));
            }
            let report = player.choose(game, &request)?.into_report();
            Ok(match lines {
                Some(_) => shapes::lines(report.as_slice()),
                None => report.as_ref().map(shapes::report).into(),
            })
        })
    }
}
