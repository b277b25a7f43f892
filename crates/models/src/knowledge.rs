//! The one file that holds what was learned. `docs/training.md` gives its format.

use std::sync::Arc;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Game, Result};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::codec::{Decoder, Encoder};
use crate::nnue::POINTS;
use crate::{Book, Judge, Memory, Model, Nnue};

/// The most bytes in a knowledge file, packed or unpacked.
pub const MAX_KNOWLEDGE_FILE: u64 = 1 << 30;

const MAGIC: &[u8] = b"Counterplay knowledge\0";
/// Version 2 adds the hash of the rules, version 3 an NNUE and leads, and version 4 an NNUE's tuned
/// estimate and points. A file is written in the first version that can hold it.
const VERSION: u64 = 4;
/// The kinds of weights.
const NO_WEIGHTS: usize = 0;
const MODEL: usize = 1;
const TUNED: usize = 2;
const NNUE: usize = 3;
const MOST_MILESTONES: usize = 1 << 16;
/// Larger contents are packed for speed, since checkpoints write them often.
const PACKED_TIGHTLY: usize = 8 << 20;

/// What was learned about one game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Knowledge {
    /// The game's spec.
    pub game: String,
    /// The hash of the rules under which it was learned, if they can be edited.
    pub rules_hash: Option<String>,
    /// The network that training learns by default.
    pub nnue: Option<Arc<Nnue>>,
    /// How the network did against the best untrained engine, if that was measured.
    pub lead: Option<Lead>,
    /// Where there is no such network: the weights of a model.
    pub model: Option<Arc<Model>>,
    /// Where there is no model: tuned weights for the game's own estimate, or none.
    pub tuned: Vec<i32>,
    /// The opening book, which may be empty.
    pub book: Book,
    /// The remembered values, which may be none.
    pub memory: Memory,
    /// The spec of the method that trained it last.
    pub method: String,
    /// That training's learning curve. It resumes from the last point.
    pub curve: Vec<Milestone>,
}

/// A point on a learning curve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Milestone {
    /// Games played so far.
    pub games: u64,
    /// Players' moves made so far.
    pub moves: u64,
    /// Time spent so far.
    pub seconds: f64,
    /// How well it does, in a measure that depends on the method.
    pub score: f64,
    /// How it did against the best untrained engine, if that was measured.
    pub lead: Option<Lead>,
}

/// How much better a trained player is than an untrained engine, at equal time: in Elo, or in mean
/// payoff for a player alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lead {
    /// The best guess.
    pub value: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The number of games behind it.
    pub games: u64,
}

impl Lead {
    fn write(lead: Option<Lead>, out: &mut Encoder) {
        out.list(lead.as_slice(), |out, &Lead { value, low, high, games }| {
            [value, low, high].into_iter().for_each(|it| out.real(it));
            out.number(games);
        });
    }

    fn parse(from: &mut Decoder) -> Option<Option<Lead>> {
        let leads = from.list(1, |from| {
            let (value, low, high) = (from.real()?, from.real()?, from.real()?);
            Some(Lead { value, low, high, games: from.number()? })
        })?;
        Some(leads.first().copied())
    }
}

impl Knowledge {
    /// Nothing yet about the game of this spec.
    pub fn new(game: impl Into<String>) -> Knowledge {
        Knowledge { game: game.into(), ..Knowledge::default() }
    }

    /// The number of weights, of any kind.
    pub fn weights(&self) -> usize {
        let others = self.model.as_ref().map_or(self.tuned.len(), |model| model.weights().len());
        self.nnue.as_ref().map_or(others, |nnue| nnue.weights())
    }

    /// A judge with the weights and the memory, as far as there are any.
    pub fn judge<G: Game>(&self, game: &G) -> Result<Judge> {
        let judge = match (&self.nnue, &self.model) {
            (Some(nnue), _) => Judge::new().with_nnue(game, Arc::clone(nnue))?,
            (_, Some(model)) => Judge::new().with_model(game, Arc::clone(model))?,
            _ if self.tuned.is_empty() => Judge::new(),
            _ => Judge::new().with_tuned(game, &self.tuned)?,
        };
        Ok(if self.memory.is_empty() { judge } else { judge.with_memory(self.memory.clone()) })
    }

    /// Whether `bytes` begin as a knowledge file does.
    pub fn is_knowledge(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The file's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let has_leads = self.nnue.is_some() || self.curve.iter().any(|it| it.lead.is_some());
        let version = match self.nnue.as_ref().map(|nnue| &nnue.senses) {
            Some(senses) if senses.points != POINTS || !senses.tuned.is_empty() => 4,
            _ if has_leads => 3,
            _ => 1 + u64::from(self.rules_hash.is_some()),
        };
        let mut body = Encoder::default();
        body.text(&self.method);
        body.list(&self.curve, |out, point| {
            out.number(point.games);
            out.number(point.moves);
            out.real(point.seconds);
            out.real(point.score);
            has_leads.then(|| Lead::write(point.lead, out));
        });
        match (&self.nnue, &self.model) {
            (Some(nnue), _) => {
                body.size(NNUE);
                Lead::write(self.lead, &mut body);
                nnue.write(&mut body);
                if version >= 4 {
                    body.list(&nnue.senses.tuned, |out, &weight| out.signed(weight));
                    body.real(nnue.senses.points.into());
                }
            }
            (_, Some(model)) => {
                body.size(MODEL);
                model.write(&mut body);
            }
            _ if self.tuned.is_empty() => body.size(NO_WEIGHTS),
            _ => {
                body.size(TUNED);
                body.list(&self.tuned, |out, &weight| out.signed(weight));
            }
        }
        self.book.write(&mut body);
        self.memory.write(&mut body);
        let mut file = Encoder(MAGIC.to_vec());
        file.number(version);
        file.text(&self.game);
        (version > 1).then(|| file.text(self.rules_hash.as_deref().unwrap_or_default()));
        file.0.extend(compress_to_vec(&body.0, if body.0.len() < PACKED_TIGHTLY { 9 } else { 1 }));
        file.0.extend(crc32fast::hash(&file.0).to_le_bytes());
        file.0
    }

    /// Reads a file's content for `game`, whose spec is `spec`. Refuses a damaged file, one from a
    /// later release, and one that names another spec.
    pub fn from_bytes<G: Game>(bytes: &[u8], game: &Arc<G>, spec: &str) -> Result<Knowledge> {
        let (version, rules_hash, packed) = read_head(bytes, spec)?;
        let body = decompress_to_vec_with_limit(packed, MAX_KNOWLEDGE_FILE as usize);
        let body = body.map_err(|_| damaged())?;
        let mut from = Decoder(&body);
        let mut knowledge = parse_training(&mut from, spec, version).ok_or_else(damaged)?;
        knowledge.judge(&**game)?;
        let foreign =
            || Error::bad_file("it holds positions or moves that this game does not have");
        knowledge.book = Book::parse(&mut from, game).ok_or_else(foreign)?;
        knowledge.memory = Memory::parse(&mut from, game).ok_or_else(foreign)?;
        Ok(Knowledge { rules_hash, ..knowledge })
    }

    /// The spec of the game that a file was made for.
    pub fn game_in(bytes: &[u8]) -> Result<String> {
        let mut from = Decoder(bytes.strip_prefix(MAGIC).ok_or_else(foreign_file)?);
        from.number().and_then(|_| from.text()).ok_or_else(damaged)
    }

    /// A file's [`rules_hash`](Self::rules_hash), which can be read whatever the rules now are.
    pub fn rules_hash_in(bytes: &[u8], spec: &str) -> Result<Option<String>> {
        read_head(bytes, spec).map(|(_, hash, _)| hash)
    }
}

fn foreign_file() -> Error {
    Error::bad_file("this is not a file that `train` wrote")
}

fn damaged() -> Error {
    Error::bad_file("the file is damaged or cut short; restore it from a copy, or train again")
}

/// The version, the hash of the rules, and the packed rest.
fn read_head<'a>(bytes: &'a [u8], spec: &str) -> Result<(u64, Option<String>, &'a [u8])> {
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(foreign_file)?;
    let (rest, checksum) = rest.split_last_chunk().ok_or_else(damaged)?;
    if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    let mut from = Decoder(rest);
    let version = from.number().ok_or_else(damaged)?;
    if !(1..=VERSION).contains(&version) {
        let fault =
            format!("it has format version {version}, and this release reads up to {VERSION}");
        return Err(Error::bad_file(fault));
    }
    let named = from.text().ok_or_else(damaged)?;
    if named != spec {
        return Err(Error::bad_file(format!(
            "it was made for {}, not {}",
            quote(&named),
            quote(spec)
        )));
    }
    let hash = (version > 1).then(|| from.text().ok_or_else(damaged)).transpose()?;
    Ok((version, hash.filter(|hash| !hash.is_empty()), from.0))
}

/// The parts that can be read without the game.
fn parse_training(from: &mut Decoder, spec: &str, version: u64) -> Option<Knowledge> {
    let method = from.text()?;
    let curve = from.list(MOST_MILESTONES, |from| {
        let (games, moves) = (from.number()?, from.number()?);
        let (seconds, score) = (from.real()?, from.real()?);
        let lead = if version < 3 { None } else { Lead::parse(from)? };
        Some(Milestone { games, moves, seconds, score, lead })
    })?;
    let mut knowledge = Knowledge { method, curve, ..Knowledge::new(spec) };
    let weight = |from: &mut Decoder| i16::try_from(from.signed()?).ok().map(i32::from);
    match from.size()? {
        NO_WEIGHTS => {}
        MODEL => knowledge.model = Some(Arc::new(Model::parse(from)?)),
        TUNED => knowledge.tuned = from.list(usize::MAX, weight)?,
        NNUE => {
            knowledge.lead = Lead::parse(from)?;
            let mut nnue = Nnue::parse(from)?;
            if version >= 4 {
                nnue.senses.tuned = from.list(usize::MAX, weight)?;
                nnue.senses.points = from.single().filter(|&points| points > 0.0)?;
            }
            knowledge.nnue = Some(Arc::new(nnue));
        }
        _ => return None,
    }
    Some(knowledge)
}
