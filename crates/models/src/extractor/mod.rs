//! Features for any game: its own if it offers some, and else those of its view or its state.

pub(crate) mod tokens;
mod tuple_choice;

use std::collections::BTreeSet;

use counterplay_core::features::{Feature, Layout, MAX_FEATURES};
use counterplay_core::{Error, Game, Result, Rng, Seat, Status};

use crate::codec::{Decoder, Encoder};
use crate::row::Chunk;
use tokens::{Token, is_amount};

const SAMPLE_GAMES: usize = 200;
const SAMPLE_POSITIONS: usize = 20_000;
const LONGEST_SAMPLE: usize = 1_000;
const MOST_VALUES: usize = 255;

/// How a position becomes a row of features.
///
/// Derived features are always seen from the first seat, since nothing says how to turn an unknown
/// board round. The last of them tells who moves next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureExtractor {
    source: Source,
    /// For each derived feature, the place of its token and the tokens that it knows, in order.
    slots: Vec<(usize, Vec<Token>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Hook,
    View,
    State,
}

impl FeatureExtractor {
    /// The extractor that suits `game`, and the layout of its rows, with tuples.
    pub fn of<G: Game>(game: &G) -> Result<(FeatureExtractor, Layout)> {
        if game.seats() > 2 {
            let seats = game.seats();
            let fault = format!("weights need one or two players and this game has {seats}");
            return Err(Error::unsupported(fault));
        }
        if let Some(mut layout) = game.feature_layout() {
            layout.validate()?;
            if layout.tuples.is_empty() {
                let places: Vec<_> = (0..layout.features.len() as i32).map(|x| (x, 0)).collect();
                layout.tuples = tuple_choice::choose(&layout.features, &places);
            }
            return Ok((FeatureExtractor { source: Source::Hook, slots: Vec::new() }, layout));
        }
        let view = game.view(&game.start(), None);
        let view = view.filter(|view| !(view.cells.is_empty() && view.zones.is_empty()));
        let source = if view.is_some() { Source::View } else { Source::State };
        Self::derive(source, sample(game, source), &tokens::places(view.as_ref()))
    }

    /// Makes a feature of each token that was `seen` to vary.
    fn derive(
        source: Source,
        seen: Vec<BTreeSet<Token>>,
        place: &dyn Fn(usize) -> (i32, i32),
    ) -> Result<(FeatureExtractor, Layout)> {
        let varying = seen.into_iter().enumerate().filter(|(_, tokens)| tokens.len() > 1);
        let known = |tokens: BTreeSet<Token>| tokens.into_iter().take(MOST_VALUES).collect();
        let slots: Vec<(usize, Vec<Token>)> =
            varying.map(|(at, tokens)| (at, known(tokens))).collect();
        if !(1..MAX_FEATURES).contains(&slots.len()) {
            return Err(Error::unsupported(format!(
                "this game's positions vary in {} places, and learning needs 1 to {}; give it \
                 `features`",
                slots.len(),
                MAX_FEATURES - 1
            )));
        }
        let extractor = FeatureExtractor { source, slots };
        let mut layout = Layout::new(extractor.derived_features());
        let places: Vec<_> = extractor.slots.iter().map(|&(at, _)| place(at)).collect();
        layout.tuples = tuple_choice::choose(&layout.features[..places.len()], &places);
        layout.tuples.iter_mut().for_each(|tuple| tuple.push(places.len()));
        Ok((extractor, layout))
    }

    fn derived_features(&self) -> impl Iterator<Item = Feature> {
        let feature = |(_, tokens): &(usize, Vec<Token>)| match tokens.len() as u8 {
            values if tokens.iter().copied().all(is_amount) => Feature::Count(values),
            values => Feature::Kind(values),
        };
        self.slots.iter().map(feature).chain([Feature::Kind(2)])
    }

    /// Whether the features come from the view or the state, which is slow.
    pub fn is_derived(&self) -> bool {
        self.source != Source::Hook
    }

    /// Whether reading `game` fills a row of these features.
    pub(crate) fn fit<G: Game>(&self, game: &G, features: &[Feature]) -> bool {
        match self.source {
            Source::Hook => game.feature_layout().is_some_and(|own| own.features == features),
            _ => game.seats() <= 2 && self.derived_features().eq(features.iter().copied()),
        }
    }

    /// Fills `row` for an unfinished position, and says from whose side it is seen.
    #[inline(always)]
    pub fn read<G: Game>(&self, game: &G, state: &G::State, row: &mut [Chunk]) -> Seat {
        if self.source == Source::Hook {
            return game.features(state, row.as_flattened_mut());
        }
        self.encode(&tokens_of(game, state, self.source), next_mover(game, state), row);
        Seat::FIRST
    }

    fn encode(&self, tokens: &[Token], mover: Seat, row: &mut [Chunk]) {
        let value = |(at, known): &(usize, Vec<Token>)| {
            let token = tokens.get(*at).copied().unwrap_or_default();
            // A token that the sample missed reads as the nearest below it.
            known.partition_point(|&other| other <= token).saturating_sub(1) as u8
        };
        let values = self.slots.iter().map(value).chain([u8::from(mover != Seat::FIRST)]);
        row.as_flattened_mut().iter_mut().zip(values).for_each(|(place, value)| *place = value);
    }

    pub(crate) fn write(&self, out: &mut Encoder) {
        out.size(self.source as usize);
        out.list(&self.slots, |out, (at, tokens)| {
            out.size(*at);
            out.list(tokens, |out, &token| out.number(token));
        });
    }

    pub(crate) fn parse(from: &mut Decoder) -> Option<FeatureExtractor> {
        let source = *[Source::Hook, Source::View, Source::State].get(from.size()?)?;
        let tokens = |from: &mut Decoder| from.list(MOST_VALUES, Decoder::number);
        let slots = from.list(MAX_FEATURES, |from| Some((from.size()?, tokens(from)?)))?;
        Some(FeatureExtractor { source, slots })
    }
}

#[inline(never)]
fn tokens_of<G: Game>(game: &G, state: &G::State, source: Source) -> Vec<Token> {
    match source {
        Source::View => game.view(state, None).as_ref().map(tokens::of_view).unwrap_or_default(),
        _ => tokens::of_state(state),
    }
}

/// Where chance moves next, the player who follows its first few outcomes.
#[inline(never)]
fn next_mover<G: Game>(game: &G, state: &G::State) -> Seat {
    if let Some(mover) = game.status(state).mover() {
        return mover;
    }
    let (mut state, mut moves) = (state.clone(), Vec::new());
    for _ in 0..8 {
        moves.clear();
        if game.status(&state) == Status::Chance {
            game.moves(&state, &mut moves);
        }
        let Some(&mv) = moves.first() else { break };
        game.play(&mut state, mv);
    }
    game.status(&state).mover().unwrap_or(Seat::FIRST)
}

/// The tokens seen in each place during some random games.
fn sample<G: Game>(game: &G, source: Source) -> Vec<BTreeSet<Token>> {
    let (mut rng, mut moves, mut seen) = (Rng::new(0), Vec::new(), Vec::new());
    let mut positions = 0;
    for _ in 0..SAMPLE_GAMES {
        let mut state = game.start();
        for _ in 0..LONGEST_SAMPLE.min(SAMPLE_POSITIONS - positions) {
            let tokens = tokens_of(game, &state, source);
            seen.resize(seen.len().max(tokens.len()), BTreeSet::new());
            for (known, token) in seen.iter_mut().zip(tokens) {
                known.insert(token);
            }
            positions += 1;
            let mv = match game.status(&state) {
                Status::Chance => game.chance_move(&state, &mut rng, &mut moves),
                Status::Turn(_) => game.random_move(&state, &mut rng, &mut moves),
                _ => break,
            };
            game.play(&mut state, mv);
        }
    }
    seen
}
