//! A backend as a game.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use counterplay_core::abilities::{Abilities, Observation, Playouts, Secrets};
use counterplay_core::fields::{Fields, Structure};
use counterplay_core::notation::{self, printable};
use counterplay_core::view::View;
use counterplay_core::{
    Bounds, Error, ErrorKind, Game, MAX_SEATS, Repetition, Result, Rng, Seat, Status, hash_of, mix,
};
use counterplay_players::Setup;

use crate::answers::{self, Read};
use crate::backend::{Backend, Call, Hook, Trap};
use crate::moves::{LongMoves, Move};
use crate::position::Position;
use crate::symbols::Symbols;
use crate::{ranking, recent, view};

const NO_MOVES: &str = "it is empty in a game that goes on: end it in `status`, or offer a pass";
/// Keeps a playout well within the time limit of one call.
const MOST_PLIES_IN_ONE_CALL: u32 = 2_048;
const MOST_WORDS_AFTER_A_POSITION: usize = 16;

/// The game that a [`Backend`] plays. A hook that traps, or whose answer is wrong, is reported to
/// [`Backend::fail`].
#[derive(Clone)]
pub struct FileGame {
    backend: Arc<dyn Backend>,
    /// No other game of this process has it.
    number: u64,
    /// A bit for each hook that the game has.
    hooks: u64,
    long_moves: Arc<LongMoves>,
    seats: usize,
    repetition: Repetition,
    payoff_range: (f64, f64),
    estimate_weights: Vec<i32>,
    measure_names: Vec<String>,
    /// Asked for when a learner first reads a state.
    symbols: Arc<OnceLock<Option<Symbols>>>,
    /// The checker must see each seat's own estimate, and every call.
    is_checked: bool,
}

fn viewer(seat: Option<Seat>) -> i64 {
    seat.map_or(-1, |seat| seat.index() as i64)
}

impl FileGame {
    /// Calls `setup`, and the other hooks that have no arguments.
    pub fn new(backend: Arc<dyn Backend>) -> Result<FileGame> {
        let lacking = Hook::ALL.iter().find(|&&hook| hook.is_required() && !backend.has(hook));
        if let Some(hook) = lacking {
            return Err(Error::bad_file(format!("the game has no hook `{}`", hook.name())));
        }
        let hooks = Hook::ALL.iter().map(|&hook| u64::from(backend.has(hook)) << hook as u8).sum();
        static GAMES: AtomicU64 = AtomicU64::new(0);
        let mut game = FileGame {
            backend,
            number: mix(GAMES.fetch_add(1, Ordering::Relaxed)),
            hooks,
            long_moves: Arc::default(),
            seats: 2,
            repetition: Repetition::Allowed,
            payoff_range: (-1.0, 1.0),
            estimate_weights: Vec::new(),
            measure_names: Vec::new(),
            symbols: Arc::default(),
            is_checked: false,
        };
        let setup = game.constant(Hook::Setup, |it| answers::pair(it, answers::whole::<usize>))?;
        let (seats, times) = setup.unwrap_or_default();
        if !(1..=MAX_SEATS).contains(&seats) {
            let fault = format!("a game seats 1 to {MAX_SEATS} players, not {seats}");
            return Err(Error::new(ErrorKind::BrokenRules, fault));
        } else if times > 0 {
            game.repetition = Repetition::Draw(times.try_into().unwrap_or(u8::MAX));
        }
        game.seats = seats;
        let most = if game.has(Hook::Payoff) { f64::INFINITY } else { 1.0 };
        let range = game.constant(Hook::PayoffRange, |it| answers::pair(it, answers::number))?;
        game.payoff_range = range.unwrap_or((-most, most));
        let weights = |bytes: &[u8]| answers::numbers(bytes, answers::whole);
        game.estimate_weights = game.constant(Hook::EstimateWeights, weights)?.unwrap_or_default();
        game.measure_names = game.constant(Hook::MeasureNames, answers::texts)?.unwrap_or_default();
        Ok(game)
    }

    /// The game for a registry.
    pub fn into_setup(self) -> Setup<FileGame> {
        let backend = self.backend.for_checker().unwrap_or_else(|| Arc::clone(&self.backend));
        let twin = FileGame { backend, is_checked: true, ..self.clone() };
        let (has_priors, setup) = (self.has(Hook::Prior), Setup::erased(self).with_checked(twin));
        let setup = setup.with_result_reason(|game, state| {
            game.about(Hook::ResultReason, state, answers::text).unwrap_or_default()
        });
        // The other engines spend their time in playouts, and a web page is spared the download.
        #[cfg(feature = "native")]
        let setup = setup.with_hot_loops(&[counterplay_players::HotLoop::ALPHA_BETA]);
        if has_priors { setup.with_defaults("mcts:priors=16") } else { setup }
    }

    #[inline]
    fn has(&self, hook: Hook) -> bool {
        self.hooks >> hook as u8 & 1 == 1
    }

    /// Nothing if the game lacks the hook.
    #[inline]
    fn attempt<T>(
        &self,
        call: Call<'_>,
        mut read: impl FnMut(&[u8]) -> Read<T>,
    ) -> Result<Option<T>, Trap> {
        if !self.has(call.hook) {
            return Ok(None);
        }
        let key = recent::key(self.number, &call).filter(|_| !self.is_checked);
        let mut answer = key.and_then(|key| recent::recall(key, &mut read));
        if answer.is_none() {
            self.backend.call(&call, &mut |bytes| {
                key.inspect(|&key| recent::remember(key, bytes));
                answer = Some(read(bytes));
            })?;
        }
        answer.transpose().map_err(Trap::Other)
    }

    fn constant<T>(&self, hook: Hook, read: impl FnMut(&[u8]) -> Read<T>) -> Result<Option<T>> {
        let call = Call { hook, position: &[], extra: &[], number: 0 };
        self.attempt(call, read).map_err(|trap| match trap.refusal() {
            Some(reason) if hook == Hook::Setup => Error::bad_spec(printable(reason)),
            _ => trap.of(hook).into_error(),
        })
    }

    #[cold]
    fn fail(&self, hook: Hook, trap: &Trap) {
        self.backend.fail(trap.of(hook));
    }

    /// Nothing if the game lacks the hook, or after a failure.
    #[inline]
    fn ask<T>(
        &self,
        hook: Hook,
        (state, extra, number): (&Position, &[u8], i64),
        read: impl FnMut(&[u8]) -> Read<T>,
    ) -> Option<T> {
        let answer = self.attempt(Call { hook, position: state.bytes(), extra, number }, read);
        answer.map_err(|trap| self.fail(hook, &trap)).ok()?
    }

    fn about<T>(&self, hook: Hook, state: &Position, read: fn(&[u8]) -> Read<T>) -> Option<T> {
        self.ask(hook, (state, &[], 0), read)
    }

    fn about_seat<T>(
        &self,
        hook: Hook,
        state: &Position,
        seat: Seat,
        read: fn(&[u8]) -> Read<T>,
    ) -> Option<T> {
        self.ask(hook, (state, &[], viewer(Some(seat))), read)
    }

    #[inline]
    fn about_move<T>(
        &self,
        hook: Hook,
        (state, mv, number): (&Position, Move, i64),
        read: impl FnMut(&[u8]) -> Read<T>,
    ) -> Option<T> {
        let ask =
            || self.long_moves.with_bytes(&mv, |mv| self.ask(hook, (state, mv, number), read));
        self.has(hook).then(ask)?
    }

    /// Appends a list of moves, which may have to hold one.
    fn list(&self, hook: Hook, state: &Position, out: &mut Vec<Move>) {
        let read = |list: &[u8]| match list {
            [] if hook == Hook::Moves => Err(NO_MOVES.into()),
            _ => self.long_moves.read_list(list, out),
        };
        if self.ask(hook, (state, &[], 0), read).is_none() && hook != Hook::NoisyMoves {
            out.push(Move::default());
        }
    }

    fn draw(&self, hook: Hook, state: &Position, rng: &mut Rng) -> Option<Move> {
        let seed = self.has(hook).then(|| rng.bits().to_le_bytes())?;
        self.ask(hook, (state, &seed, 0), |mv| self.long_moves.read(mv))
    }

    /// Has a hook read a user's text, which it may refuse.
    fn parse<T>(
        &self,
        (hook, kind): (Hook, ErrorKind),
        position: &[u8],
        text: &str,
        read: impl FnMut(&[u8]) -> Read<T>,
    ) -> Result<Option<T>> {
        let call = Call { hook, position, extra: text.as_bytes(), number: 0 };
        self.attempt(call, read).map_err(|trap| match trap.refusal() {
            Some(reason) => Error::new(kind, printable(reason)),
            None => {
                self.fail(hook, &trap);
                trap.of(hook).into_error()
            }
        })
    }

    #[inline]
    fn position(&self, bytes: &[u8]) -> Read<Position> {
        Position::read(bytes, self.seats)
    }

    /// Engines rank all of a position's moves in a row. A fault here is left for `priority` to name.
    #[inline]
    fn priority_among_all(&self, state: &Position, mv: Move) -> Option<i32> {
        let call = Call { hook: Hook::Priorities, position: state.bytes(), extra: &[], number: 0 };
        let key =
            (self.has(call.hook) && !self.is_checked).then(|| recent::hash(self.number, &call))?;
        ranking::priority(key, mv, |moves| {
            let read = |bytes: &[u8]| answers::numbers(bytes, answers::priority);
            let priorities = self.attempt(call, read).ok().flatten()?;
            self.moves(state, moves);
            Some(priorities)
        })
    }

    fn playout(&self, state: &Position, seed: u64, most: u32, uses_policy: bool) -> Played {
        let (hook, extra) = (Hook::Playout, &seed.to_le_bytes());
        let number = 2 * i64::from(most) + i64::from(uses_policy);
        let played = self.attempt(Call { hook, position: state.bytes(), extra, number }, |bytes| {
            let (plies, last) = bytes.split_first_chunk().ok_or("its answer is too short")?;
            match u64::from_le_bytes(*plies) {
                plies if plies <= most.into() => Ok((plies as u32, self.position(last)?)),
                plies => Err(format!("it played {plies} plies of at most {most}")),
            }
        });
        played.map(|played| played.unwrap_or_else(|| (0, state.clone())))
    }

    /// Follows a playout that trapped up to the move before, and tries each move there by itself.
    /// A fault then names its own hook, and an interpreter gets its turn.
    #[cold]
    fn retrace(&self, state: &mut Position, seed: u64, most: u32, uses_policy: bool) -> u32 {
        let steps = (1..most).map_while(|plies| self.playout(state, seed, plies, uses_policy).ok());
        let played;
        (played, *state) = steps.last().unwrap_or_else(|| (0, state.clone()));
        if !state.status().is_over() {
            let mut moves = Vec::new();
            self.moves(state, &mut moves);
            moves.into_iter().for_each(|mv| self.play(&mut state.clone(), mv));
        }
        played
    }
}

/// The number of plies, and the last position.
type Played = Result<(u32, Position), Trap>;

impl Playouts<Position> for FileGame {
    fn play_out(&self, state: &mut Position, rng: &mut Rng, most: u32, uses_policy: bool) -> u32 {
        if most == 0 || state.status().is_over() || !self.backend.has(Hook::Playout) {
            return 0;
        }
        let (seed, most) = (rng.bits(), most.min(MOST_PLIES_IN_ONE_CALL));
        match self.playout(state, seed, most, uses_policy) {
            Ok((played, last)) => {
                *state = last;
                played
            }
            Err(trap) => {
                let played = self.retrace(state, seed, most, uses_policy);
                if !self.backend.recovers() {
                    self.fail(Hook::Playout, &trap);
                }
                played
            }
        }
    }
}

impl Structure<Position> for FileGame {
    fn write_fields(&self, state: &Position, out: &mut Fields) {
        let symbols = self.symbols.get_or_init(|| {
            let rows = self.constant(Hook::Symbols, |it| answers::numbers(it, answers::whole));
            rows.ok().flatten().map(Symbols::new)
        });
        match symbols {
            Some(symbols) => symbols.write_fields(state.state(), out),
            None => out.list(state.state().iter().map(|&byte| byte.into())),
        }
    }
}

impl Secrets<Position, Move> for FileGame {
    fn observe(&self, state: &Position, mv: Move, seat: Option<Seat>) -> Observation {
        self.about_move(Hook::Observe, (state, mv, viewer(seat)), answers::observation).unwrap_or(
            if self.has(Hook::Observe) { Observation::NOTHING } else { Observation::MOVE },
        )
    }

    fn is_sealed(&self, state: &Position) -> bool {
        self.about(Hook::IsSealed, state, answers::flag).unwrap_or(false)
    }

    fn redeal(&self, state: &Position, seat: Seat, rng: &mut Rng) -> Option<Position> {
        let seed = self.has(Hook::Redeal).then(|| rng.bits().to_le_bytes())?;
        self.ask(Hook::Redeal, (state, &seed, viewer(Some(seat))), |dealt| self.position(dealt))
    }
}

impl Game for FileGame {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        let call = Call { hook: Hook::Start, position: &[], extra: &[], number: 0 };
        let start = self.attempt(call, |start| self.position(start));
        let start = start.map_err(|trap| self.fail(Hook::Start, &trap));
        start.ok().flatten().unwrap_or_else(Position::void)
    }

    #[inline]
    fn status(&self, state: &Position) -> Status {
        state.status()
    }

    fn moves(&self, state: &Position, out: &mut Vec<Move>) {
        self.list(Hook::Moves, state, out);
    }

    fn play(&self, state: &mut Position, mv: Move) {
        let next = self.about_move(Hook::Play, (state, mv, 0), |next| self.position(next));
        *state = next.unwrap_or_else(Position::void);
    }

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn abilities(&self) -> Abilities<'_, Position, Move> {
        let mut abilities = Abilities::none();
        abilities.structure = Some(self);
        if self.has(Hook::Observe) || self.has(Hook::IsSealed) {
            abilities = abilities.with_secrets(self);
        }
        if self.has(Hook::Playout) { abilities.with_playouts(self) } else { abilities }
    }

    #[inline]
    fn repetition(&self) -> Repetition {
        self.repetition
    }

    #[inline]
    fn key(&self, state: &Position) -> u64 {
        state.key()
    }

    fn repetition_key(&self, state: &Position) -> u64 {
        self.about(Hook::RepetitionKey, state, answers::key).unwrap_or(state.key())
    }

    fn symmetric_key(&self, state: &Position) -> u64 {
        self.about(Hook::SymmetricKey, state, answers::key).unwrap_or(state.key())
    }

    fn odds(&self, state: &Position, mv: Move) -> f64 {
        self.about_move(Hook::Odds, (state, mv, 0), answers::odds).unwrap_or(1.0)
    }

    fn payoff(&self, state: &Position, seat: Seat) -> f64 {
        self.about_seat(Hook::Payoff, state, seat, answers::number)
            .unwrap_or_else(|| state.status().payoff(seat, self.seats))
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some(self.payoff_range)
    }

    fn margin(&self, state: &Position, seat: Seat) -> Option<i32> {
        self.about_seat(Hook::Margin, state, seat, |it| answers::optional(it, answers::margin))?
    }

    fn bounds(&self, state: &Position) -> Option<Bounds> {
        self.about(Hook::Bounds, state, answers::bounds)?
    }

    fn bounds_for(&self, state: &Position, goal: i32) -> Option<Bounds> {
        self.ask(Hook::BoundsFor, (state, &[], goal.into()), answers::bounds)
            .unwrap_or_else(|| self.bounds(state))
    }

    fn candidates(&self, state: &Position, out: &mut Vec<Move>) {
        let hook = if self.has(Hook::Candidates) { Hook::Candidates } else { Hook::Moves };
        self.list(hook, state, out);
    }

    fn priority(&self, state: &Position, mv: Move) -> i32 {
        let alone = || self.about_move(Hook::Priority, (state, mv, 0), answers::priority);
        self.priority_among_all(state, mv).or_else(alone).unwrap_or(0)
    }

    fn priority_after(&self, state: &Position, mv: Move, _: &Position) -> i32 {
        self.about_move(Hook::PriorityAfter, (state, mv, 0), answers::priority)
            .unwrap_or_else(|| self.priority(state, mv))
    }

    fn slot(&self, state: &Position, mv: Move) -> usize {
        self.about_move(Hook::Slot, (state, mv, 0), answers::whole)
            .unwrap_or_else(|| hash_of(&mv) as usize)
    }

    fn irreversible(&self, state: &Position, mv: Move) -> bool {
        self.about_move(Hook::Irreversible, (state, mv, 0), answers::flag).unwrap_or(false)
    }

    fn remaining(&self, state: &Position) -> Option<u32> {
        self.about(Hook::Remaining, state, |it| answers::optional(it, answers::whole))?
    }

    fn random_move(&self, state: &Position, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        let drawn = self.draw(Hook::RandomMove, state, rng);
        let pick =
            |list: &[u8]| self.long_moves.read(answers::random_item(list, rng)?.ok_or(NO_MOVES)?);
        drawn.or_else(|| self.ask(Hook::Moves, (state, &[], 0), pick)).unwrap_or_default()
    }

    fn chance_move(&self, state: &Position, rng: &mut Rng, scratch: &mut Vec<Move>) -> Move {
        self.draw(Hook::ChanceMove, state, rng).unwrap_or_else(|| {
            scratch.clear();
            self.moves(state, scratch);
            let odds: Vec<f64> = scratch.iter().map(|&mv| self.odds(state, mv)).collect();
            scratch[rng.weighted(odds.iter().copied())]
        })
    }

    fn playout_move(&self, state: &Position, rng: &mut Rng, scratch: &mut Vec<Move>) -> Move {
        self.draw(Hook::PlayoutMove, state, rng)
            .unwrap_or_else(|| self.random_move(state, rng, scratch))
    }

    fn estimate(&self, state: &Position, seat: Seat) -> Option<i32> {
        let ask = |seat| self.about_seat(Hook::Estimate, state, seat, answers::points);
        // The engines rely on opposite estimates, even from rules that give others.
        let is_mirrored = self.seats == 2 && seat == Seat::SECOND && !self.is_checked;
        if is_mirrored { ask(Seat::FIRST).map(|first| -first) } else { ask(seat) }
    }

    fn estimate_weights(&self) -> &[i32] {
        &self.estimate_weights
    }

    fn estimate_with(&self, state: &Position, seat: Seat, weights: &[i32]) -> i32 {
        let extra: Vec<u8> = weights.iter().flat_map(|&it| f64::from(it).to_le_bytes()).collect();
        self.ask(Hook::EstimateWith, (state, &extra, viewer(Some(seat))), answers::points)
            .unwrap_or_else(|| self.estimate(state, seat).unwrap_or(0))
    }

    fn expected_payoff(&self, state: &Position, seat: Seat) -> Option<f64> {
        let read = |bytes: &[u8]| answers::optional(bytes, answers::number);
        self.about_seat(Hook::ExpectedPayoff, state, seat, read)?
    }

    fn payoff_so_far(&self, state: &Position, seat: Seat) -> f64 {
        self.about_seat(Hook::PayoffSoFar, state, seat, answers::number).unwrap_or(0.0)
    }

    fn noisy_moves(&self, state: &Position, out: &mut Vec<Move>) {
        self.list(Hook::NoisyMoves, state, out);
    }

    fn is_noisy(&self, state: &Position, mv: Move) -> bool {
        self.about_move(Hook::IsNoisy, (state, mv, 0), answers::flag).unwrap_or(false)
    }

    fn in_danger(&self, state: &Position) -> bool {
        self.about(Hook::InDanger, state, answers::flag).unwrap_or(false)
    }

    fn null_move(&self, state: &Position) -> Option<Position> {
        let read = |next: &[u8]| answers::optional(next, |next| self.position(next));
        self.ask(Hook::NullMove, (state, &[], 0), read)?
    }

    fn prior(&self, state: &Position, mv: Move) -> Option<f32> {
        let read = |bytes: &[u8]| answers::optional(bytes, answers::number);
        self.about_move(Hook::Prior, (state, mv, 0), read)?.map(|prior| prior as f32)
    }

    fn measure_names(&self) -> Vec<String> {
        self.measure_names.clone()
    }

    fn measures(&self, state: &Position, seat: Seat, out: &mut [i32]) {
        let read = |bytes: &[u8]| answers::numbers(bytes, answers::whole);
        let amounts = self.about_seat(Hook::Measures, state, seat, read).unwrap_or_default();
        out.iter_mut().zip(amounts).for_each(|(place, amount)| *place = amount);
    }

    fn move_name(&self, state: &Position, mv: Move) -> String {
        self.about_move(Hook::MoveName, (state, mv, 0), answers::text).unwrap_or_default()
    }

    fn parse_move(&self, state: &Position, text: &str) -> Result<Move> {
        // Records and players use the moves' own names, whatever else the game reads.
        notation::find_move(self, state, text).or_else(|unknown| {
            let hook = (Hook::ParseMove, ErrorKind::IllegalMove);
            self.parse(hook, state.bytes(), text, |mv| self.long_moves.read(mv))?.ok_or(unknown)
        })
    }

    fn position_text(&self, state: &Position) -> Option<String> {
        self.about(Hook::PositionText, state, answers::text)
    }

    fn parse_position(&self, text: &str) -> Result<Position> {
        let hook = (Hook::ParsePosition, ErrorKind::BadPosition);
        self.parse(hook, &[], text, |read| self.position(read))?.ok_or_else(|| {
            Error::unsupported("this game cannot read positions; give the moves instead")
        })
    }

    /// There is no hook for this, and a position may hold spaces. So it is the longest start of the
    /// line that the game would write itself, or else the first word.
    fn position_in_line<'a>(&self, line: &'a str) -> &'a str {
        let is_position = |text: &&str| {
            let call = Call {
                hook: Hook::ParsePosition,
                position: &[],
                extra: text.as_bytes(),
                number: 0,
            };
            let read = self.attempt(call, |read| self.position(read)).ok().flatten();
            read.and_then(|state| self.position_text(&state)).as_deref() == Some(*text)
        };
        let line = line.trim();
        let first = notation::first_word(line);
        let shorter = line.rmatch_indices([' ', '\t', ';']).map(|(at, _)| &line[..at]);
        let starts = [line].into_iter().chain(shorter).take(MOST_WORDS_AFTER_A_POSITION + 1);
        starts.filter(|start| start.len() > first.len()).find(is_position).unwrap_or(first)
    }

    fn view(&self, state: &Position, seat: Option<Seat>) -> Option<View> {
        self.ask(Hook::View, (state, &[], viewer(seat)), |json| view::read(json, self.seats))
    }

    fn clicks(&self, state: &Position, seat: Option<Seat>, mv: Move) -> Vec<usize> {
        let read = |bytes: &[u8]| answers::numbers(bytes, answers::whole);
        let ask = || self.about_move(Hook::Clicks, (state, mv, viewer(seat)), read);
        self.has(Hook::View).then(ask).flatten().unwrap_or_default()
    }
}
