//! What random games show of a game: how to read its positions, and what its payoffs are like.

use std::collections::BTreeSet;

use counterplay_core::erased::{AnyGame, AnyState};
use counterplay_core::features::Feature;
use counterplay_core::fields::Fields;
use counterplay_core::{Error, Game, Limits, Result, Rng, Seat, Shape, Status};
use counterplay_models::nnue::{
    Code, Lane, POINTS, Reader, Rule, Scale, Scratch, Senses, Source, WIDEST_ROW, estimate,
    fingerprint, hash_into,
};

use super::{alignment, features};

const GAMES: usize = 400;
const FEWEST_GAMES: usize = 20;
const PLIES: usize = 20_000;
const LONGEST: usize = 1_000;
/// Features are derived from this many positions at most.
const POSITIONS: usize = 4_000;
const ALIGNED: usize = 100;
/// What a logit is worth beside a game's own tactics, whose margins take 100 for a small lead.
const POINTS_BESIDE_TACTICS: f32 = 200.0;

/// A sample of a game.
pub(super) struct Survey {
    /// Unfinished positions.
    pub(super) states: Vec<AnyState>,
    /// Each seat's payoff in each game that ended.
    results: Vec<Vec<f64>>,
    /// The mean number of players' moves in a game.
    pub(super) length: f64,
    /// The mean number of moves on a player's turn.
    pub(super) branching: f64,
    /// Whether chance moved.
    pub(super) has_chance: bool,
}

impl Survey {
    /// The same game and start give the same sample, unless it is cancelled.
    pub(super) fn of(game: &AnyGame, start: &AnyState, limits: &Limits) -> Survey {
        let (mut rng, mut moves, mut turns, mut games) = (Rng::new(0), Vec::new(), 0, 0);
        let (mut states, mut results, mut has_chance) = (Vec::new(), Vec::new(), false);
        while games < FEWEST_GAMES || games < GAMES && states.len() < PLIES {
            let mut state = start.clone();
            for _ in 0..LONGEST {
                let status = game.status(&state);
                let mv = match status {
                    Status::Chance => game.chance_move(&state, &mut rng, &mut moves),
                    Status::Turn(_) => game.random_move(&state, &mut rng, &mut moves),
                    _ => {
                        let payoff = |seat| game.payoff(&state, seat);
                        results.push(Seat::all(game.seats()).map(payoff).collect());
                        break;
                    }
                };
                has_chance |= status == Status::Chance;
                turns += usize::from(status != Status::Chance);
                states.push(state.clone());
                game.play(&mut state, mv);
            }
            games += 1;
            if limits.is_cancelled() {
                break;
            }
        }
        rng.shuffle(&mut states);
        states.truncate(POSITIONS);
        let length = (turns as f64 / games as f64).max(1.0);
        Survey { states, results, length, branching: Shape::of(game, start).branching, has_chance }
    }

    /// Whether it is a game of two, won or lost without chance, that has an estimate and noisy moves.
    pub(super) fn has_tactics(&self, game: &AnyGame) -> bool {
        let (scale, mut noisy) = (self.scale(game), Vec::new());
        let has_noise = |state| {
            game.noisy_moves(state, &mut noisy);
            !noisy.is_empty() && game.estimate(state, Seat::FIRST).is_some()
        };
        scale.is_duel && scale.is_bounded && !self.has_chance && self.states.iter().any(has_noise)
    }

    /// How a network should see the game, the inputs of each byte of its row, and the sample's rows.
    pub(super) fn design(
        &self,
        game: &AnyGame,
        tuned: &[i32],
        is_beside_tactics: bool,
    ) -> Result<(Senses, Vec<Lane>, Vec<Vec<u8>>)> {
        let (source, reader) = self.reading(game)?;
        let scale = self.scale(game);
        let opinions = self.states.iter().flat_map(|state| {
            Seat::all(game.seats()).filter_map(|it| Some(estimate(game, state, it, tuned)?.into()))
        });
        let (mean, deviation) = spread(&opinions.collect::<Vec<f64>>());
        let estimate = (deviation > 0.0).then_some((mean as f32, deviation as f32));
        let points = if is_beside_tactics { POINTS_BESIDE_TACTICS } else { POINTS };
        let senses = Senses { source, reader, estimate, tuned: tuned.to_vec(), points, scale };
        if senses.width() > WIDEST_ROW {
            let width = senses.width();
            return Err(Error::unsupported(format!(
                "this game's state has {width} parts, and learning takes at most {WIDEST_ROW}; \
                 keep less in it"
            )));
        }
        let mut percept = senses.percept();
        let mut row = |state| {
            senses.read(game, state, &mut percept);
            percept.row.concat()
        };
        let rows: Vec<Vec<u8>> = self.states.iter().map(&mut row).collect();
        let lane = |at: usize| features::lane(rows.iter().map(|row| row[at]));
        let mut lanes: Vec<Lane> = (0..senses.width()).map(lane).collect();
        for (lane, feature) in
            lanes.iter_mut().zip(game.feature_layout().iter().flat_map(|it| &it.features))
        {
            let (most, is_amount) =
                (feature.values() as u8 - 1, matches!(feature, Feature::Count(3..)));
            *lane = Lane::Values { most, usual: lane.rest().min(most), is_amount };
        }
        Ok((senses, lanes, rows))
    }

    /// The game's own features, or else its state, or else its view if the state is just a key.
    fn reading(&self, game: &AnyGame) -> Result<(Source, Reader)> {
        if let Some(layout) = game.feature_layout() {
            layout.validate()?;
            let (count, byte) = (layout.features.len(), Reader::new(Rule::Value(Code::Above(0))));
            return Ok((Source::Features(count), Reader::new(Rule::Each(byte.into(), count))));
        }
        let own = match game.abilities().structure {
            Some(_) => Source::Structure,
            None => {
                let listen = |state| {
                    let (mut fields, mut writes) = Default::default();
                    hash_into(state, &mut fields, Some(&mut writes));
                    (fields, writes)
                };
                let writes: Vec<_> = self.states.iter().take(ALIGNED).map(listen).collect();
                Source::Hash(alignment::groups(&writes), fingerprint(game))
            }
        };
        for source in [own, Source::View] {
            let mut scratch = Scratch::default();
            let copy = |state| {
                let mut fields = Fields::default();
                fields.copy(source.read(game, state, &mut scratch));
                fields
            };
            let trees: Vec<Fields> = self.states.iter().map(copy).collect();
            let roots: Vec<_> = trees.iter().map(Fields::root).collect();
            let reader = features::reader(&roots);
            let row = |&root| {
                let mut row = vec![0; reader.width()];
                reader.read(root, &mut row);
                row
            };
            let rows = roots.iter().map(row).collect::<BTreeSet<_>>().len();
            let keys =
                self.states.iter().map(|state| game.key(state)).collect::<BTreeSet<_>>().len();
            // A few counters beside a key do not describe a position.
            let is_key = reader.width() <= 4 && features::has_hash(&roots);
            if 2 * rows > keys && !is_key || source == Source::View && reader.width() > 0 {
                return Ok((source, reader));
            }
        }
        Err(Error::unsupported(
            "nothing can be learned from this game's state, which is only a key; give it a `view` \
             with cells",
        ))
    }

    pub(super) fn scale(&self, game: &AnyGame) -> Scale {
        let (seats, payoffs) = (game.seats(), self.results.concat());
        let (mean, deviation) = spread(&payoffs);
        let stated = game.payoff_range().filter(|(low, high)| (high - low).is_finite());
        let ends = stated.into_iter().flat_map(|(low, high)| [low, high]);
        let is_bounded = seats > 1 && payoffs.iter().copied().chain(ends).all(|it| it.abs() <= 1.0);
        let is_level = |result: &Vec<f64>| (result.iter().sum::<f64>() - 2.0 * mean).abs() < 1e-6;
        let is_duel = seats == 2 && self.results.iter().all(is_level);
        let (middle, unit) = match is_bounded {
            true if is_duel => (mean, 1.0 - mean.abs().min(0.5)),
            true if deviation > 0.0 && payoffs.iter().all(|&payoff| payoff >= 0.0) => (0.5, 0.5),
            true => (0.0, 1.0),
            false => (mean, if deviation > 0.0 { deviation } else { 1.0 }),
        };
        Scale { seats, is_duel, is_bounded, middle: middle as f32, unit: unit as f32 }
    }
}

/// The mean and the standard deviation, or zeros.
fn spread(values: &[f64]) -> (f64, f64) {
    let count = values.len().max(1) as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count).sqrt())
}
