//! What a network is given of a position, and what its outputs mean.

use counterplay_core::fields::Field;
use counterplay_core::{Game, MAX_SEATS, Seat};

use super::reader::{Reader, WIDEST_ROW};
use super::source::{Scratch, Source};
use crate::codec::{Decoder, Encoder};
use crate::row::{Chunk, chunks_for};

/// An estimate counts in standard deviations, and up to this many.
const FARTHEST: f32 = 5.0;
/// Its byte in the row has this many values to a standard deviation.
const STEPS: f32 = 3.0;

/// The usual [`Senses::points`]. As a logit, an output of 1 is a score of 73%.
pub const POINTS: f32 = 400.0;

/// How a position becomes a network's inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Senses {
    /// Where its fields come from.
    pub source: Source,
    /// How they become a row. A byte for each output's estimate follows, if there is one.
    pub reader: Reader,
    /// The mean and the standard deviation of the game's own estimate, if it has one.
    pub estimate: Option<(f32, f32)>,
    /// The weights of that estimate, or none for the game's own.
    pub tuned: Vec<i32>,
    /// What an output of 1 is worth to a search.
    pub points: f32,
    /// What is predicted.
    pub scale: Scale,
}

/// How outputs stand for payoffs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The number of players.
    pub seats: usize,
    /// Whether two players' payoffs add up to twice the `middle`, so that one output serves both.
    pub is_duel: bool,
    /// Whether payoffs lie within a `unit` of the `middle`, and an output is a logit. Otherwise it
    /// counts the units that are still to be earned.
    pub is_bounded: bool,
    /// The payoff at an output of 0.
    pub middle: f32,
    /// See `is_bounded`.
    pub unit: f32,
}

impl Scale {
    /// The number of outputs.
    #[inline]
    pub fn outputs(&self) -> usize {
        if self.is_duel { 1 } else { self.seats }
    }

    /// An output in units from the middle.
    #[inline]
    pub fn units(&self, output: f32) -> f32 {
        if self.is_bounded { 2.0 / (1.0 + (-output).exp()) - 1.0 } else { output }
    }

    /// The part of a payoff that is not predicted.
    #[inline]
    pub fn base<G: Game>(&self, game: &G, state: &G::State, seat: Seat) -> f32 {
        self.middle + if self.is_bounded { 0.0 } else { game.payoff_so_far(state, seat) as f32 }
    }
}

/// One position, as a network takes it.
#[derive(Clone, Debug)]
pub struct Percept {
    /// Its bytes, padded with zeros.
    pub row: Vec<Chunk>,
    /// The seat of the first output. The others follow round the table.
    pub viewer: Seat,
    /// Which of the later layers judge it: the mover's, counted from the viewer, or last chance's.
    pub head: usize,
    /// The game's own estimate for each output, or 0.
    pub estimates: [f32; MAX_SEATS],
    scratch: Scratch,
}

impl Senses {
    /// The number of bytes in a row.
    pub fn width(&self) -> usize {
        self.reader.width() + self.estimate.map_or(0, |_| self.scale.outputs())
    }

    /// Room for one position.
    pub fn percept(&self) -> Percept {
        let (viewer, head, estimates, scratch) = Default::default();
        Percept { row: chunks_for(self.width()), viewer, head, estimates, scratch }
    }

    /// Reads an unfinished position.
    #[inline(always)]
    pub fn read<G: Game>(&self, game: &G, state: &G::State, into: &mut Percept) {
        let viewer = if let Source::Features(count) = self.source {
            game.features(state, &mut into.row.as_flattened_mut()[..count])
        } else {
            let field = self.source.read(game, state, &mut into.scratch);
            self.fill(field, &mut into.row);
            Seat::FIRST
        };
        let seats = self.scale.seats;
        into.viewer = viewer;
        into.head = game.status(state).mover().map_or(seats, |mover| self.place(mover, viewer));
        if let Some((mean, deviation)) = self.estimate {
            for at in 0..self.scale.outputs() {
                let seat = if at == 0 { viewer } else { Seat::new((viewer.index() + at) % seats) };
                let own = estimate(game, state, seat, &self.tuned);
                let own = (own.unwrap_or(mean) - mean) / deviation;
                into.estimates[at] = own.clamp(-FARTHEST, FARTHEST);
                into.row.as_flattened_mut()[self.reader.width() + at] =
                    ((into.estimates[at] + FARTHEST) * STEPS + 0.5) as u8;
            }
        }
    }

    /// How many places round the table `seat` sits from `viewer`.
    #[inline]
    pub fn place(&self, seat: Seat, viewer: Seat) -> usize {
        let place = seat.index().wrapping_sub(viewer.index());
        place.min(place.wrapping_add(self.scale.seats)).min(self.scale.seats - 1)
    }

    #[inline(never)]
    fn fill(&self, field: Field, row: &mut [Chunk]) {
        row.fill([0; 64]);
        self.reader.read(field, &mut row.as_flattened_mut()[..self.reader.width()]);
    }

    pub(super) fn write(&self, out: &mut Encoder) {
        let Scale { seats, is_duel, is_bounded, middle, unit } = self.scale;
        let (mean, deviation) = self.estimate.unwrap_or_default();
        self.source.write(out);
        self.reader.write(out);
        [seats, is_duel.into(), is_bounded.into()].into_iter().for_each(|it| out.size(it));
        [middle, unit, mean, deviation].into_iter().for_each(|it| out.real(it.into()));
    }

    pub(super) fn parse(from: &mut Decoder) -> Option<Senses> {
        let (source, reader) = (Source::parse(from)?, Reader::parse(from, 0)?);
        let seats = from.size().filter(|seats| (1..=MAX_SEATS).contains(seats))?;
        let (is_duel, is_bounded) = (from.size()? == 1 && seats == 2, from.size()? == 1);
        let (middle, unit) = (from.single()?, from.single().filter(|&unit| unit > 0.0)?);
        let estimate = Some((from.single()?, from.single()?)).filter(|it| it.1 > 0.0);
        let scale = Scale { seats, is_duel, is_bounded, middle, unit };
        Some(Senses { source, reader, estimate, tuned: Vec::new(), points: POINTS, scale })
            .filter(|it| it.width() <= WIDEST_ROW)
    }
}

/// The game's own opinion, on whatever scale it has, with the `tuned` weights if there are any.
#[inline]
pub fn estimate<G: Game>(game: &G, state: &G::State, seat: Seat, tuned: &[i32]) -> Option<f32> {
    if !tuned.is_empty() {
        return Some(game.estimate_with(state, seat, tuned) as f32);
    }
    let points = game.estimate(state, seat).map(|points| points as f32);
    points.or_else(|| Some(game.expected_payoff(state, seat)? as f32)).filter(|it| it.is_finite())
}
