//! An efficiently updatable neural network (NNUE) over features that are derived from the state.
//!
//! A position is read as fields, those become a row of bytes, and each byte switches on a few
//! inputs. The first layer's sums are whole numbers, and only the bytes that differ from the last
//! position's change them. Each mover has later layers of its own, as nothing says how to turn an
//! unknown board round.

mod kernel;
mod layers;
mod reader;
mod senses;
mod source;

use std::fmt;

use counterplay_core::hardware::Cpu;
use counterplay_core::{Error, Game, MAX_SEATS, Result, Seat};

use crate::codec::{Decoder, Encoder};
pub use kernel::{SECOND, UNITS};
use layers::Accumulator;
pub use layers::{CEILING, Lane, Layers, MOST_HIDDEN, SECOND_LIMIT, TAIL, from_fn};
pub use reader::{Code, Known, Reader, Rule, WIDEST_ROW};
pub use senses::{POINTS, Percept, Scale, Senses, estimate};
pub use source::{Grouping, Scratch, Source, Write, fingerprint, hash_into};

/// A network that predicts each seat's payoff. A [`Judge`](crate::Judge) applies it.
#[derive(Clone)]
pub struct Nnue {
    #[doc(hidden)]
    pub senses: Senses,
    #[doc(hidden)]
    pub layers: Layers,
}

/// One thread's place in a network.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    percept: Percept,
    /// One for each mover, since many games turn their board round for it.
    accumulators: Vec<Accumulator>,
    outputs: [f32; MAX_SEATS],
    /// The position that the outputs belong to, where engines ask for several seats in turn.
    key: Option<u64>,
    cpu: Cpu,
}

impl Nnue {
    /// The number of weights.
    pub fn weights(&self) -> usize {
        self.layers.weights()
    }

    pub(crate) fn check_fit<G: Game>(&self, game: &G) -> Result<()> {
        let Senses { source, scale, tuned, reader, .. } = &self.senses;
        let fills_row = !matches!(*source, Source::Features(count) if count != reader.width());
        let is_tuned = [0, game.estimate_weights().len()].contains(&tuned.len());
        if source.fits(game) && fills_row && is_tuned && scale.seats == game.seats() {
            return Ok(());
        }
        Err(Error::bad_file("the weights were learned from other features than this game has"))
    }

    pub(crate) fn cursor(&self) -> Cursor {
        let accumulators = vec![self.layers.accumulator(); self.senses.scale.seats + 1];
        let (percept, cpu) = (self.senses.percept(), Cpu::detect());
        Cursor { percept, accumulators, outputs: [0.0; MAX_SEATS], key: None, cpu }
    }

    /// The output for `seat`.
    #[inline(always)]
    fn output<G: Game>(&self, at: &mut Cursor, game: &G, state: &G::State, seat: Seat) -> f32 {
        let key = (self.senses.scale.outputs() > 1).then(|| game.key(state));
        if key.is_none() || key != at.key {
            self.senses.read(game, state, &mut at.percept);
            self.run(at);
            at.key = key;
        }
        match self.senses.place(seat, at.percept.viewer) {
            1 if self.senses.scale.is_duel => -at.outputs[0],
            place => at.outputs[place],
        }
    }

    #[inline(never)]
    fn run(&self, Cursor { percept, accumulators, outputs, cpu, .. }: &mut Cursor) {
        let outputs = &mut outputs[..self.senses.scale.outputs()];
        let mover = (percept.head + percept.viewer.index()) % accumulators.len();
        self.layers.run(*cpu, percept, &mut accumulators[mover], outputs);
    }

    #[inline(never)]
    pub(crate) fn payoff<G: Game>(
        &self,
        at: &mut Cursor,
        game: &G,
        state: &G::State,
        seat: Seat,
    ) -> f64 {
        let scale = &self.senses.scale;
        let units = scale.units(self.output(at, game, state, seat));
        (scale.base(game, state, seat) + scale.unit * units).into()
    }

    /// In a game of two, the seats' points are opposite.
    #[inline(never)]
    pub(crate) fn points<G: Game>(
        &self,
        at: &mut Cursor,
        game: &G,
        state: &G::State,
        seat: Seat,
    ) -> f64 {
        let Senses { scale, points, .. } = &self.senses;
        if scale.is_duel && scale.is_bounded {
            return (points * self.output(at, game, state, seat)).into();
        }
        let (own, middle) = (self.payoff(at, game, state, seat), f64::from(scale.middle));
        let lead = match scale.seats {
            1 => return own,
            2 if !scale.is_duel => (own - self.payoff(at, game, state, seat.other())) / 2.0,
            _ => own - middle,
        };
        lead * f64::from(2.0 * points / scale.unit)
    }

    pub(crate) fn write(&self, out: &mut Encoder) {
        self.senses.write(out);
        self.layers.write(out);
    }

    pub(crate) fn parse(from: &mut Decoder) -> Option<Nnue> {
        let senses = Senses::parse(from)?;
        Some(Nnue { layers: Layers::parse(from, &senses)?, senses })
    }
}

impl fmt::Debug for Nnue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Nnue({} weights)", self.weights())
    }
}
