//! Games in which a learner picks the move that looks best, with no search.

use std::sync::Arc;

use counterplay_core::erased::AnyGame;
use counterplay_core::hardware::Cpu;
use counterplay_core::{
    Builtin, Evaluator, Game, Limits, Match, Repetition, Result, Rng, Seat, Status,
};
use counterplay_models::parts::{Design, FeatureExtractor, Target};

use super::learner::{Learner, Rates};
use super::rows::{Afterstate, Rows};
use crate::method::Work;
use crate::pairs::OPENING;

/// A game is cut off after this many moves of any kind, and counts for what it has earned.
const LONGEST_GAME: usize = 200_000;

/// With fewer moves than this, a game is too near its end to be worth playing again.
const SHORTEST_RESTART: u64 = 20;

/// How the learner plays its training games.
#[derive(Clone, Copy)]
pub(crate) struct Practice {
    /// How often it tries a random move.
    pub(super) explore: f64,
    /// How often a game's second half is played again, and then the second half of that
    /// (Matsuzaki's restarts). Whole games spend most moves on what is long since learned.
    pub(super) restarts: usize,
}

/// Who picks the moves of one game.
#[derive(Clone, Copy)]
struct Policy {
    /// How often the learner tries a random move.
    explore: f64,
    /// The seat that the untrained player takes, after a random opening.
    rival: Option<Seat>,
}

/// One thread's games.
pub(crate) trait Games: Send {
    /// Plays a game against itself and learns from it.
    fn train(
        &mut self,
        learner: &mut Learner,
        rates: Rates,
        practice: Practice,
        limits: &Limits,
    ) -> Work;

    /// Plays a game in `seat` against the game's own evaluation, and learns nothing.
    fn test_game(&mut self, learner: &mut Learner, seat: Seat, limits: &Limits) -> Work;
}

type Begin<G> = fn(&Match<G>, &Design, Rng) -> Result<Box<dyn Games>>;

/// The hot loop of temporal-difference learning, for matches of `G`.
#[doc(hidden)]
pub struct SelfPlayLoop<G: Game>(pub(super) Begin<G>);

impl<G: Game> SelfPlayLoop<G> {
    /// The loop as compiled for `G`.
    pub const OWN: Self =
        Self(|start, design, rng| Ok(Box::new(SelfPlay::new(start, design, rng))));
}

impl SelfPlayLoop<AnyGame> {
    /// The loop as compiled for `G`, for matches of the erased `G`.
    pub fn typed<G: Game>() -> Self {
        Self(|start, design, rng| (SelfPlayLoop::<G>::OWN.0)(&Match::copy_of(start)?, design, rng))
    }
}

struct Successor<G: Game> {
    mv: G::Move,
    next: G::State,
    /// Its row among the candidates, or else its known value.
    worth: Result<usize, f32>,
}

struct SelfPlay<G: Game> {
    game: Arc<G>,
    start: G::State,
    extractor: FeatureExtractor,
    target: Target,
    per_unit: f64,
    rng: Rng,
    cpu: Cpu,
    moves: Vec<G::Move>,
    options: Vec<Successor<G>>,
    candidates: Rows,
    outputs: Vec<f32>,
    /// The position after each of the game's moves.
    episode: Rows,
    /// The game's moves, with those of chance.
    line: Vec<G::Move>,
    repetition_keys: Vec<u64>,
}

impl<G: Game> SelfPlay<G> {
    fn new(start: &Match<G>, design: &Design, rng: Rng) -> Self {
        SelfPlay {
            game: Arc::clone(start.game()),
            start: start.state().clone(),
            extractor: design.extractor.clone(),
            target: design.target,
            per_unit: f64::from(design.unit).recip(),
            rng,
            cpu: Cpu::detect(),
            moves: Vec::new(),
            options: Vec::new(),
            candidates: Rows::new(design),
            outputs: Vec::new(),
            episode: Rows::new(design),
            line: Vec::new(),
            repetition_keys: Vec::new(),
        }
    }

    /// The game as the first seat saw it, and the outcome to learn, unless it is cancelled.
    #[inline(never)]
    fn play(
        &mut self,
        learner: &mut Learner,
        from: G::State,
        policy: Policy,
        limits: &Limits,
    ) -> Option<(Work, f32)> {
        let (game, mut work) = (Arc::clone(&self.game), Work { games: 1, ..Work::default() });
        self.episode.afterstates.clear();
        self.line.clear();
        self.repetition_keys.clear();
        let end = self.cpu.run(
            #[inline(always)]
            || self.play_out(learner, &game, from, policy, limits, &mut work.moves),
        )?;
        let outcome = if game.status(&end).is_over() {
            work.payoff = game.payoff(&end, Seat::FIRST);
            self.target.result(&*game, &end, Seat::FIRST)
        } else {
            self.target.earned(&*game, &end, Seat::FIRST)
        };
        Some((work, (outcome * self.per_unit) as f32))
    }

    #[inline(always)]
    fn play_out(
        &mut self,
        learner: &mut Learner,
        game: &G,
        mut state: G::State,
        policy: Policy,
        limits: &Limits,
        moves: &mut u64,
    ) -> Option<G::State> {
        for _ in 0..LONGEST_GAME {
            match game.status(&state) {
                _ if self.is_drawn_by_repetition(game, &state) => break,
                Status::Chance => {
                    let drawn = game.chance_move(&state, &mut self.rng, &mut self.moves);
                    game.play(&mut state, drawn);
                    self.line.push(drawn);
                }
                Status::Turn(_) if limits.is_cancelled() => return None,
                Status::Turn(mover) => {
                    let opening = policy.rival.is_some() && *moves < OPENING;
                    let explore = if opening { 1.0 } else { policy.explore };
                    self.list_options(game, &state, policy.rival == Some(mover) && !opening);
                    let Some(chosen) = self.choose(learner, mover, explore) else { break };
                    let Successor { mv, next, .. } = self.options.swap_remove(chosen);
                    state = next;
                    self.line.push(mv);
                    *moves += 1;
                }
                _ => break,
            }
        }
        Some(state)
    }

    /// Also notes the position for the repetition rule.
    #[inline(always)]
    fn is_drawn_by_repetition(&mut self, game: &G, state: &G::State) -> bool {
        if game.repetition() == Repetition::Allowed {
            return false;
        }
        self.repetition_keys.push(game.repetition_key(state));
        game.repetition().draws(&self.repetition_keys)
    }

    #[inline(always)]
    fn list_options(&mut self, game: &G, state: &G::State, untrained: bool) {
        self.moves.clear();
        self.options.clear();
        self.candidates.afterstates.clear();
        game.moves(state, &mut self.moves);
        if untrained {
            // It would otherwise break every tie the same way.
            self.rng.shuffle(&mut self.moves);
        }
        for &mv in &self.moves {
            let mut next = state.clone();
            game.play(&mut next, mv);
            let worth = if game.repetition() == Repetition::Ban
                && Repetition::bans(&self.repetition_keys, game.repetition_key(&next))
            {
                continue;
            } else if untrained {
                Err(builtin_value(game, &next))
            } else if game.status(&next).is_over() {
                Err((self.target.result(game, &next, Seat::FIRST) * self.per_unit) as f32)
            } else {
                let side = self.extractor.read(game, &next, self.candidates.next_row()).index() % 2;
                let earned = (self.target.earned(game, &next, Seat::FIRST) * self.per_unit) as f32;
                self.candidates.afterstates.push(Afterstate { side, earned, greedy_value: None });
                Ok(self.candidates.afterstates.len() - 1)
            };
            self.options.push(Successor { mv, next, worth });
        }
    }

    /// Picks an option, and puts its position on the trail.
    #[inline(always)]
    fn choose(&mut self, learner: &mut Learner, mover: Seat, explore: f64) -> Option<usize> {
        learner.evaluate(&self.candidates, &mut self.outputs);
        let sign = if mover == Seat::FIRST { 1.0 } else { -1.0 };
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for (at, &Successor { worth, .. }) in self.options.iter().enumerate() {
            let judged = |row: usize| self.candidates.afterstates[row].value(self.outputs[row]);
            let value = sign * worth.map_or_else(|known| known, judged);
            if value > highest {
                (best, highest) = (at, value);
            }
        }
        let tries = explore > 0.0 && self.rng.fraction() < explore;
        let chosen = if tries { self.rng.below(self.options.len()) } else { best };
        // An exploratory move that ends the game would leave no position to learn from.
        let chosen = if self.options.get(chosen)?.worth.is_ok() { chosen } else { best };
        if let Ok(row) = self.options[chosen].worth {
            self.episode.next_row().copy_from_slice(self.candidates.row(row));
            let greedy_value = (chosen != best).then_some(sign * highest);
            self.episode
                .afterstates
                .push(Afterstate { greedy_value, ..self.candidates.afterstates[row] });
        }
        Some(chosen)
    }
}

impl<G: Game> Games for SelfPlay<G> {
    fn train(
        &mut self,
        learner: &mut Learner,
        rates: Rates,
        Practice { explore, restarts }: Practice,
        limits: &Limits,
    ) -> Work {
        let (mut work, mut from) = (Work::default(), self.start.clone());
        for restart in 0..=restarts {
            let policy = Policy { explore, rival: None };
            let Some((part, outcome)) = self.play(learner, from.clone(), policy, limits) else {
                break;
            };
            learner.learn(&self.episode, outcome, rates);
            // Only a whole game shows how well the learner plays.
            work += if restart == 0 { part } else { Work { moves: part.moves, ..Work::default() } };
            if restart == restarts || part.moves < SHORTEST_RESTART {
                break;
            }
            for &mv in &self.line[..self.line.len() / 2] {
                self.game.play(&mut from, mv);
            }
        }
        work
    }

    fn test_game(&mut self, learner: &mut Learner, seat: Seat, limits: &Limits) -> Work {
        let policy = Policy { explore: 0.0, rival: Some(seat.other()) };
        let (work, _) = self.play(learner, self.start.clone(), policy, limits).unwrap_or_default();
        Work { payoff: if seat == Seat::FIRST { work.payoff } else { -work.payoff }, ..work }
    }
}

#[inline(never)]
fn builtin_value<G: Game>(game: &G, state: &G::State) -> f32 {
    if game.status(state).is_over() {
        return game.payoff(state, Seat::FIRST) as f32;
    }
    Builtin.expected_payoff(game, state, Seat::FIRST) as f32
}
