//! An opening book: moves with weights, for positions and their mirror images.

use std::sync::Arc;

use counterplay_core::notation::bare_moves;
use counterplay_core::{Error, Game, KeyMap, Match, Result, Rng, Status, mix};

use crate::codec::{Decoder, Encoder};
use crate::place::Place;

const LONGEST_LINE: usize = 1_000;

/// Moves to play without searching. A position is found by any order of moves, and in any of the
/// mirror images that [`Game::symmetric_key`] knows.
#[derive(Clone, Debug, Default)]
pub struct Book {
    entries: Vec<Entry>,
    /// From the key of a position and a move to its entry.
    index: KeyMap<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    place: Place,
    name: String,
    weight: f64,
}

/// A move is known by where it leads, which is the same in every mirror image.
fn key<G: Game>(position: &Match<G>, mv: G::Move) -> u64 {
    let (game, mut next) = (position.game(), position.state().clone());
    game.play(&mut next, mv);
    mix(game.symmetric_key(position.state())) ^ game.symmetric_key(&next)
}

impl Book {
    /// An empty book.
    pub fn new() -> Book {
        Book::default()
    }

    /// Adds a hand-typed list: an opening a line, as moves from the start. Move numbers such as
    /// `1.` are skipped, and `#` begins a comment. A move weighs as many lines as play it.
    pub fn add_lines<G: Game>(&mut self, game: &Arc<G>, text: &str) -> Result<()> {
        for (number, line) in (1..).zip(text.lines()) {
            let place = format_args!("line {number}");
            let (mut played, moves) = (Match::shared(Arc::clone(game)), bare_moves(line));
            if moves.split([' ', ',']).filter(|word| !word.is_empty()).count() > LONGEST_LINE {
                let fault = format!("an opening has at most {LONGEST_LINE} moves");
                return Err(Error::bad_file(fault).at(place));
            }
            played.play_list(&moves).map_err(|error| error.at(place))?;
            while let Some(mv) = played.undo() {
                self.add(&played, mv, 1.0);
            }
        }
        Ok(())
    }

    /// Adds `weight` to a legal move. Does nothing for a chance move, or in a position that the
    /// game cannot write.
    pub fn add<G: Game>(&mut self, position: &Match<G>, mv: G::Move, weight: f64) {
        let key = key(position, mv);
        if let Some(&known) = self.index.get(&key) {
            self.entries[known].weight += weight;
        } else if let (Status::Turn(_), Some(place)) = (position.status(), Place::of(position)) {
            self.index.insert(key, self.entries.len());
            self.entries.push(Entry { place, name: position.move_name(mv), weight });
        }
    }

    /// The book's moves in a position, each with a positive weight. Moves that mirror each other
    /// share one.
    pub fn moves<G: Game>(&self, position: &Match<G>) -> Vec<(G::Move, f64)> {
        let known = |mv| Some((mv, *self.index.get(&key(position, mv))?));
        let found: Vec<_> = position.legal_moves().into_iter().filter_map(known).collect();
        let share = |&(mv, entry): &(G::Move, usize)| {
            let images = found.iter().filter(|&&(_, other)| other == entry).count();
            (mv, self.entries[entry].weight / images as f64)
        };
        found.iter().map(share).filter(|&(_, weight)| weight > 0.0).collect()
    }

    /// One of the book's moves, drawn in proportion to their weights.
    pub fn choose<G: Game>(&self, position: &Match<G>, rng: &mut Rng) -> Option<G::Move> {
        let moves = self.moves(position);
        moves.get(rng.weighted(moves.iter().map(|&(_, weight)| weight))).map(|&(mv, _)| mv)
    }

    /// The number of moves in it.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no move.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn write(&self, out: &mut Encoder) {
        out.list(&self.entries, |out, entry| {
            entry.place.write(out);
            out.text(&entry.name);
            out.real(entry.weight);
        });
    }

    pub(crate) fn parse<G: Game>(from: &mut Decoder, game: &Arc<G>) -> Option<Book> {
        let mut book = Book::new();
        for _ in 0..from.size()? {
            let position = Place::parse(from)?.open(game).ok()?;
            book.add(&position, position.parse_move(&from.text()?).ok()?, from.real()?);
        }
        Some(book)
    }
}
