//! What one viewer may know of a match. Whatever a client is told of the game comes from here.

use std::borrow::Cow;

use counterplay_core::Seat;
use counterplay_core::secrets::Step;
use counterplay_players::AnyMatch;

use super::Match;
use crate::protocol::{Board, position_hash};
use crate::refusal::{Code, Outcome};

/// Stands for a move that was not seen.
pub(super) const UNSEEN: &str = "?";

/// In a round of sealed moves it stands at the viewer's own next move, so that neither its ply nor
/// its hash depends on the order in which the others move.
pub(crate) struct Sight<'a> {
    /// It holds the secrets too, so it stays private.
    game: Cow<'a, AnyMatch>,
    /// While there are secrets, the game's history as the viewer knows it.
    known: Option<Vec<String>>,
    /// The moves in the game's history that came with its position.
    set_up: usize,
    /// The viewer's move that will end a sealed round. It is not played in `game`.
    closing: Option<String>,
    /// Whose eyes it has; none for a spectator's.
    pub(super) seat: Option<usize>,
    pub(super) is_due: bool,
    pub(super) moves: Cow<'a, [String]>,
    pub(super) movers: Cow<'a, [Option<usize>]>,
    /// In a game with secrets, what else each move told.
    pub(super) observations: Vec<Option<String>>,
    pub(super) hash: Cow<'a, str>,
}

impl Match {
    /// They are kept until the match ends, for whatever reason.
    pub(super) fn keeps_secrets(&self) -> bool {
        self.game.has_secrets() && self.ending.is_none()
    }

    /// What the holder of `seats` may know. With secrets that is one seat's knowledge at a time:
    /// the mover's, or else that of the last of them to have moved.
    pub(crate) fn sight(&self, seats: &[usize]) -> Sight<'_> {
        // Edited rules may have fewer seats than the match.
        let seats = &seats[..seats.partition_point(|&seat| seat < self.game.seats())];
        let own = |seat: &usize| seats.contains(seat);
        let mover = self.mover().filter(own);
        let mut sight = Sight {
            game: Cow::Borrowed(&self.game),
            known: None,
            set_up: self.game.ply() - self.ply(),
            closing: None,
            seat: seats.first().copied(),
            is_due: mover.is_some(),
            moves: Cow::Borrowed(&self.moves),
            movers: Cow::Borrowed(&self.movers),
            observations: Vec::new(),
            hash: Cow::Borrowed(&self.hash),
        };
        if !self.game.has_secrets() {
            return sight;
        }
        sight.seat = mover.or(self.movers.iter().copied().flatten().rfind(own)).or(sight.seat);
        let mut closing = None;
        if let Some(seat) = sight.seat.filter(|_| self.is_in_play()) {
            let ahead = self.round.ahead(&self.game, seat);
            (sight.game, sight.is_due) = (Cow::Owned(ahead.game), ahead.is_due);
            closing = ahead.closing;
        }
        let viewer = sight.seat.map(Seat::new);
        let knowledge = sight.game.information_state(viewer);
        let steps = &knowledge.steps()[sight.set_up..];
        sight.observations = steps.iter().map(|step| step.text.clone()).collect();
        if self.keeps_secrets() {
            let name = |step: &Step| step.name.as_deref().unwrap_or(UNSEEN).to_owned();
            let movers = steps.iter().map(|step| step.mover.map(Seat::index));
            sight.moves = steps.iter().map(name).chain(closing.clone()).collect();
            sight.movers = movers.chain(closing.as_ref().map(|_| sight.seat)).collect();
            sight.observations.resize(sight.moves.len(), None);
            let mut known = sight.game.perspective(viewer).history;
            known.extend(closing.clone());
            sight.closing = closing;
            sight.hash = hash_of(&known).into();
            sight.known = Some(known);
        }
        sight
    }

    /// The board after `ply` moves, as `seat` saw it.
    pub(crate) fn board_at(
        &self,
        seats: &[usize],
        seat: Option<usize>,
        ply: Option<usize>,
    ) -> Outcome<Board> {
        if seat.is_some_and(|seat| seat >= self.game.seats()) {
            return Err(
                Code::BadRequest.because(format!("the seats are 0 to {}", self.game.seats() - 1))
            );
        } else if self.keeps_secrets() && seat.is_some_and(|seat| !seats.contains(&seat)) {
            return Err(Code::Forbidden.because("what another seat sees is secret until the end"));
        }
        let sight = self.sight(if seat.is_some() { seat.as_slice() } else { seats });
        let game = sight.game_at(ply.unwrap_or(sight.ply()))?;
        Ok(Board::of(&game, sight.side().as_slice(), false))
    }
}

impl Sight<'_> {
    pub(super) fn ply(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn position(&self) -> String {
        self.known.as_ref().map_or_else(|| self.game.position_text(), |known| known.join(","))
    }

    /// The hash before the last move, if there are secrets and that move turned up no earlier one.
    pub(super) fn hash_before(&self) -> Option<String> {
        Some(hash_of(self.known.as_ref()?.split_last()?.1))
    }

    pub(super) fn legal_moves(&self) -> Vec<String> {
        if self.is_due { self.game.legal_moves() } else { Vec::new() }
    }

    /// Whose board it is shown. Where nothing is secret, a spectator stands behind the first seat.
    fn side(&self) -> Option<usize> {
        self.seat.or((!self.game.has_secrets()).then_some(0))
    }

    pub(super) fn board(&self) -> Board {
        let board = Board::of(&self.game, self.side().as_slice(), self.is_due);
        self.closing.iter().fold(board, |board, name| board.with_sealed(&self.game, name))
    }

    /// The game after `ply` moves. It holds the secrets, so it is for trying moves and for players.
    pub(super) fn game_at(&self, ply: usize) -> Outcome<AnyMatch> {
        if ply > self.ply() {
            let why = format!("the match is at ply {}, not {ply}", self.ply());
            return Err(Code::BadRequest.because(why));
        }
        let mut game = self.game.fork();
        while game.ply() > self.set_up + ply && game.undo().is_some() {}
        Ok(game)
    }
}

fn hash_of(known: &[String]) -> String {
    position_hash(known.len(), &known.join(","))
}
