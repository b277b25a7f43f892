//! An engine's spec: its limits, its keys, and the engine built from them.

use std::sync::Arc;
use std::time::Duration;

use counterplay_core::erased::AnyGame;
use counterplay_core::notation::{list, quote};
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Evaluator, Limits, Result, Shape};
use counterplay_learn::Exploiter;
use counterplay_models::Judge;
use counterplay_search::engines::{self, ENGINES, Fit, Options, Purpose, Row};
use counterplay_search::erased::AnyEngine;
use counterplay_search::player::{DEFAULT_TIME, private_seed};
use counterplay_search::{Adversary, DuelEvaluator, Level, MAX_THREADS, Pimc};

use crate::extras::{BuildEngine, Extras};
use crate::{AnyMatch, EngineRequest, weights};

/// The solver has little to offer until it finishes, so it gets longer.
const DEFAULT_SOLVER_TIME: Duration = Duration::from_secs(60);

/// An engine's spec, read and ready to build from.
pub(crate) struct EngineSpec {
    pub(crate) game: Arc<AnyGame>,
    /// The judge that the spec asks for.
    pub(crate) judge: Judge,
    kind: Kind,
    /// The keys that are left for the engine itself.
    keys: Spec,
    threads: usize,
    limits: Limits,
    /// The limits that apply when no others bound the search.
    fallback: Limits,
    game_name: String,
    shape: Shape,
    extras: Arc<Extras>,
}

enum Kind {
    /// One that the game brings.
    Own(Arc<BuildEngine>),
    Level,
    Pimc,
    BuiltIn(&'static Row),
}

impl Kind {
    fn named(game: &AnyMatch, wanted: &str) -> Result<Kind> {
        match game.extras.engines.iter().rfind(|(name, _)| *name == wanted) {
            Some((_, build)) => Ok(Kind::Own(Arc::clone(build))),
            None if wanted == "level" => Ok(Kind::Level),
            None if wanted == "pimc" => Ok(Kind::Pimc),
            None => engines::named(wanted).map(Kind::BuiltIn).ok_or_else(|| unknown(game, wanted)),
        }
    }

    fn evaluates(&self) -> bool {
        matches!(self, Kind::Level | Kind::Pimc | Kind::BuiltIn(Row { evaluates: true, .. }))
    }

    /// Whether a network can replace its playouts.
    fn takes_network(&self) -> bool {
        matches!(self, Kind::BuiltIn(Row { fit: Fit::Secrets, .. }))
    }
}

impl EngineSpec {
    pub(crate) fn new(game: &AnyMatch, mut keys: Spec, threads: usize) -> Result<EngineSpec> {
        let is_trained = keys.name() == "trained";
        let trained = is_trained.then(|| weights::trained(game, &mut keys)).transpose()?;
        let name = trained.as_ref().map_or(keys.name(), |(row, _)| row.name).to_owned();
        let mut defaults = game.extras.defaults(&name)?;
        let (fallback, limits) = (fallback_limits(&mut defaults)?, keys.limits()?);
        keys.fill_from(&defaults);
        let predicts = Evaluator::<AnyGame>::predicts_payoffs;
        if name == "alphabeta" && trained.as_ref().is_some_and(|(_, judge)| predicts(judge)) {
            keys.fill_from(&Spec::parse("alphabeta:selectivity=guided")?);
        }
        let kind = match &trained {
            Some((row, _)) => Kind::BuiltIn(row),
            None => Kind::named(game, &name)?,
        };
        let judge = match (trained, &kind) {
            (Some((_, judge)), _) => judge,
            (_, Kind::Level) => weights::unless_worse(game, &mut keys)?,
            _ if kind.evaluates() => weights::judge(game, &mut keys)?,
            _ if kind.takes_network() || name == "solver" => weights::if_named(game, &mut keys)?,
            _ => Judge::new(),
        };
        Ok(EngineSpec {
            game: Arc::clone(game.game()),
            threads: keys.number("threads", threads, 1..=MAX_THREADS)?,
            judge,
            kind,
            keys,
            limits,
            fallback,
            game_name: game.name().to_owned(),
            shape: game.shape(),
            extras: Arc::clone(&game.extras),
        })
    }

    pub(crate) fn is_built_in(&self) -> bool {
        !matches!(self.kind, Kind::Own(_))
    }

    /// Whether it searches by iterative deepening.
    pub(crate) fn deepens(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(row) if row.evaluates && row.name != "bestfirst")
    }

    pub(crate) fn is_level(&self) -> bool {
        matches!(self.kind, Kind::Level)
    }

    pub(crate) fn is_top_level(&self) -> bool {
        self.is_level() && level_number(&mut self.keys.clone()) == Ok(5)
    }

    /// The limits of one search, for which the caller allows `outer`.
    pub(crate) fn limits_within(&self, outer: &Limits) -> Limits {
        let limits = self.limits.and(outer);
        if limits.is_bounded() { limits } else { limits.and(&self.fallback) }
    }

    pub(crate) fn build(&self, judge: Judge, seed: u64) -> Result<AnyEngine> {
        let is_custom = Evaluator::<AnyGame>::is_custom;
        let guided = is_custom(&self.judge) && self.keys.name() == "solver";
        let replaces_playouts =
            self.kind.takes_network() && Evaluator::<AnyGame>::predicts_payoffs(&judge);
        if !self.kind.evaluates() && !guided && !replaces_playouts && is_custom(&judge) {
            return Err(judges_nothing(&self.keys));
        }
        let (mut keys, seed, threads) = (self.keys.clone(), private_seed(seed), self.threads);
        let options = Options { seed, threads, guided, ..Options::default() };
        let engine = match &self.kind {
            Kind::Own(build) => build(&mut keys, EngineRequest { seed, threads })?,
            Kind::Level => self.level(&mut keys, options, judge)?,
            Kind::Pimc => self.pimc(&mut keys, options, judge)?,
            Kind::BuiltIn(row) => self.built_in(row, &mut keys, options, judge)?,
        };
        keys.finish().map(|()| engine)
    }

    fn built_in(
        &self,
        row: &Row,
        keys: &mut Spec,
        mut options: Options,
        judge: Judge,
    ) -> Result<AnyEngine> {
        (row.read_keys)(keys, &mut options)?;
        // Two keys of alpha-beta wrap it in another engine.
        let wraps = row.name == "alphabeta";
        if wraps
            && !self.shape.secrets
            && keys.choice("chance", &[("refuse", false), ("adversary", true)])?
        {
            return Ok(Box::new(Adversary::new(options.alpha_beta(DuelEvaluator(judge)))));
        }
        row.fit.require(row.name, &self.game_name, self.shape)?;
        let engine = self.extras.hot_loops.engine(row, &options, judge.clone());
        let exploits = wraps && keys.flag("exploit", false)?;
        Ok(if exploits { Box::new(Exploiter::new(engine, judge)) } else { engine })
    }

    /// It wraps the engine that would suit the game if all cards lay face up.
    fn pimc(&self, keys: &mut Spec, options: Options, judge: Judge) -> Result<AnyEngine> {
        let (deals, mut shape) = (keys.number("deals", 20, 1..=1_000_000)?, self.shape);
        shape.secrets = false;
        let row = engines::default_for(shape, Purpose::Analysis);
        let engine = self.extras.hot_loops.engine(row, &self.extras.with_defaults(options)?, judge);
        Ok(Box::new(Pimc::new(engine, deals, !options.seed)))
    }

    fn level(&self, keys: &mut Spec, options: Options, judge: Judge) -> Result<AnyEngine> {
        let level = Level::new(level_number(keys)?, options.seed)?.with_evaluator(judge);
        let level = level.with_options(self.extras.with_defaults(options)?);
        let extras = Arc::clone(&self.extras);
        Ok(level.built_by(Box::new(move |row, options, judge| {
            extras.hot_loops.engine(row, options, judge)
        })))
    }
}

fn level_number(spec: &mut Spec) -> Result<u8> {
    let text = spec.bare_value();
    let number = text.as_deref().and_then(|text| text.parse().ok());
    number.filter(|number| (1..=5).contains(number)).ok_or_else(|| {
        let given = text.map_or(String::new(), |text| format!(", not {}", quote(&text)));
        Error::bad_spec(format!("the levels are level:1 to level:5{given}"))
    })
}

pub(crate) fn judges_nothing(spec: &Spec) -> Error {
    Error::unsupported(format!("{} takes no weights, memory or values", spec.name()))
}

fn unknown(game: &AnyMatch, wanted: &str) -> Error {
    let mut names = vec!["random", "level:1 to level:5"];
    let engines = game.extras.engines.iter().map(|&(name, _)| name);
    let players = game.players.iter().map(|&(name, _)| name);
    for name in ENGINES
        .iter()
        .map(|row| row.name)
        .chain(["pimc", "strategy", "trained"])
        .chain(engines)
        .chain(players)
    {
        if name != "level" && !names.contains(&name) {
            names.push(name);
        }
    }
    let names = list(&names);
    Error::bad_spec(match wanted {
        "human" => format!("`human` can sit only in `play`; the other players are {names}"),
        _ => format!(
            "unknown player {}; the players of this game are {names}, or a .toml file",
            quote(wanted)
        ),
    })
}

fn fallback_limits(defaults: &mut Spec) -> Result<Limits> {
    let limits = defaults.limits()?;
    Ok(match defaults.name() {
        _ if limits.is_bounded() => limits,
        // A level carries its own budget.
        "level" => limits,
        "solver" => limits.with_time(DEFAULT_SOLVER_TIME),
        _ => limits.with_time(DEFAULT_TIME),
    })
}
