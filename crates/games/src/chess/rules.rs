//! The parameters of a game: its draws, Chess960, and null moves.

use counterplay_core::hardware::Cpu;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result};

use super::position::{Move, Position};
use super::san;

/// The number of the standard start among those of Chess960.
pub(super) const STANDARD_START: u32 = 518;
const LAST_START: u32 = 959;

/// The rules of chess. White sits first.
#[derive(Clone, Copy, Debug)]
pub struct Chess {
    pub(super) draws: Draws,
    pub(super) chess960: bool,
    pub(super) start: u32,
    pub(super) null_moves: bool,
    pub(super) cpu: Cpu,
}

/// Which draws end a game, besides stalemate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draws {
    /// Threefold repetition, fifty moves and insufficient material, as if a player always claimed.
    Claimed,
    /// Fivefold repetition, seventy-five moves and insufficient material, which need no claim.
    Automatic,
    /// None.
    Ignored,
}

impl Draws {
    /// From the rule that ends games soonest to the one that ends them last.
    pub const ALL: &[Draws] = &[Draws::Claimed, Draws::Automatic, Draws::Ignored];

    pub(super) const NAMES: [(&str, Draws); 3] =
        [("claimed", Draws::Claimed), ("automatic", Draws::Automatic), ("ignored", Draws::Ignored)];

    /// Its name, unless it is the default.
    pub(super) fn unusual_name(self) -> Option<&'static str> {
        Self::NAMES[1..].iter().find(|&&(_, draws)| draws == self).map(|&(name, _)| name)
    }
}

impl Chess {
    /// Standard chess with [claimed](Draws::Claimed) draws.
    pub fn new() -> Chess {
        let (draws, cpu) = (Draws::Claimed, Cpu::detect());
        Chess { draws, chess960: false, start: STANDARD_START, null_moves: false, cpu }
    }

    /// Chess960 from the `start` of this number, from 0 to 959. 518 is that of standard chess.
    pub fn chess960(start: u32) -> Result<Chess> {
        if start > LAST_START {
            let fault = format!("Chess960 has the starts 0 to {LAST_START}, not {start}");
            return Err(Error::bad_spec(fault));
        }
        Ok(Chess { chess960: true, start, ..Chess::new() })
    }

    /// Sets which draws end a game.
    #[must_use]
    pub fn with_draws(self, draws: Draws) -> Chess {
        Chess { draws, ..self }
    }

    /// Reads the keys `draws`, `chess960`, `start` and `null_moves`.
    pub fn from_spec(spec: &mut Spec) -> Result<Chess> {
        let draws = spec.choice("draws", &Draws::NAMES)?;
        let chess960 = spec.flag("chess960", false)?;
        let start = spec.number("start", STANDARD_START, 0..=LAST_START)?;
        let null_moves = spec.flag("null_moves", false)?;
        let chess960 = chess960 || start != STANDARD_START;
        Ok(Chess { draws, chess960, start, null_moves, ..Chess::new() })
    }

    /// The spec that [`from_spec`](Self::from_spec) reads as these rules.
    pub fn spec(&self) -> String {
        let settings = [
            self.draws.unusual_name().map(|name| format!("draws={name}")),
            self.chess960.then(|| "chess960=true".to_owned()),
            (self.start != STANDARD_START).then(|| format!("start={}", self.start)),
            self.null_moves.then(|| "null_moves=true".to_owned()),
        ];
        let settings: Vec<_> = settings.into_iter().flatten().collect();
        if settings.is_empty() {
            "chess".to_owned()
        } else {
            format!("chess:{}", settings.join(","))
        }
    }

    /// A legal move in standard algebraic notation, such as `Nxe5+`.
    pub fn san(&self, position: &Position, mv: Move) -> String {
        san::write(position, mv)
    }

    /// The number of moves by both sides without a capture or a pawn move that draws the game.
    #[inline]
    pub(super) fn halfmove_limit(&self) -> Option<u16> {
        match self.draws {
            Draws::Claimed => Some(100),
            Draws::Automatic => Some(150),
            Draws::Ignored => None,
        }
    }

    /// The null move, where it is legal. It does not lift a stalemate.
    #[cold]
    pub(super) fn pass(&self, position: &Position) -> Option<Move> {
        position.pass().filter(|_| self.null_moves && position.can_move())
    }
}

impl Default for Chess {
    fn default() -> Self {
        Self::new()
    }
}
