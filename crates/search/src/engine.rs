//! What every engine offers, and what they all check before a search.

use std::sync::{Arc, Weak};

use counterplay_core::{Error, ErrorKind, Game, Limits, MAX_SEATS, Match, Result, Seat, Status};

use crate::Report;

/// The most threads that one search uses.
pub const MAX_THREADS: usize = 256;

/// A finished round of a search.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Found<M> {
    pub best: M,
    pub points: i32,
    pub depth: u32,
}

/// Chooses moves in the game `G`.
///
/// An engine may keep tables between searches. It forgets them by itself when it is given a match
/// of another game object.
pub trait Engine<G: Game>: Send {
    /// Like [`search`](Engine::search), and tells `progress` of each better answer on the way.
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>>;

    /// Searches the present position until a limit is reached or nothing is left to learn. The
    /// report's move is legal, however small the limits.
    ///
    /// Fails if it is not a player's turn, or if the engine does not fit the game.
    fn search(&mut self, position: &Match<G>, limits: &Limits) -> Result<Report<G::Move>> {
        self.search_with(position, limits, &mut |_| {})
    }

    /// Like [`search`](Engine::search), after one of this position that found `earlier`. An engine
    /// that deepens in rounds may go on from that depth.
    #[doc(hidden)]
    #[allow(unused_variables)]
    fn search_on(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        earlier: Found<G::Move>,
    ) -> Result<Report<G::Move>> {
        self.search(position, limits)
    }

    /// Forgets what earlier searches found.
    fn clear(&mut self) {}
}

/// `limits` for an engine that has no rounds to finish, and so stops at the pace.
pub(crate) fn paced(limits: &Limits) -> Limits {
    let mut own = limits.clone();
    own.time = own.time.into_iter().chain(own.pace.take()).min();
    own
}

/// The mover and the legal moves, of which there is at least one.
/// It refuses a game with secrets, as the engines that call it search the true position.
pub(crate) fn root_moves<G: Game>(position: &Match<G>) -> Result<(Seat, Vec<G::Move>)> {
    if position.has_secrets() {
        let fault = "this engine would see the game's secrets; use ismcts, pimc or a level";
        return Err(Error::unsupported(fault));
    }
    turn(position)
}

/// The mover and the legal moves, which the mover may know.
pub(crate) fn turn<G: Game>(position: &Match<G>) -> Result<(Seat, Vec<G::Move>)> {
    let seats = position.game().seats();
    match position.status() {
        _ if !(1..=MAX_SEATS).contains(&seats) => {
            Err(broken_rules(&format!("a game seats 1 to {MAX_SEATS} players, not {seats}")))
        }
        Status::Turn(seat) if seat.index() >= seats => {
            Err(broken_rules(&format!("the turn is seat {}'s in a game of {seats}", seat.index())))
        }
        Status::Turn(seat) => match position.legal_moves() {
            moves if moves.is_empty() => Err(no_moves()),
            moves => Ok((seat, moves)),
        },
        Status::Chance => {
            Err(Error::unsupported("chance moves next, so there is no move to choose"))
        }
        _ => Err(Error::unsupported("the game is over, so there is no move to choose")),
    }
}

/// Refuses a game that `engine` cannot search because it does not have two players.
pub(crate) fn require_two_seats<G: Game>(engine: &str, game: &G) -> Result<()> {
    match game.seats() {
        2 => Ok(()),
        1 => Err(Error::unsupported(format!(
            "{engine} needs two players and this game has one; use expectimax or mcts"
        ))),
        seats => Err(Error::unsupported(format!(
            "{engine} needs two players and this game has {seats}; use maxn or mcts"
        ))),
    }
}

/// The refusal of an engine that has met a chance move and cannot average.
pub(crate) fn met_chance(engine: &str) -> Error {
    Error::unsupported(format!("{engine} cannot search chance moves; use expectimax or mcts"))
}

/// The rules said that the game goes on, and listed no move.
pub(crate) fn no_moves() -> Error {
    broken_rules("an unfinished position has no moves")
}

pub(crate) fn broken_rules(what: &str) -> Error {
    Error::new(ErrorKind::BrokenRules, format!("{what}; run the rules checker on this game"))
}

/// Which game object an engine's tables describe. Keys mean nothing under other parameters.
pub(crate) struct CurrentGame<G>(Weak<G>);

impl<G> CurrentGame<G> {
    pub(crate) fn none() -> Self {
        Self(Weak::new())
    }

    /// Makes `game` the current one, and says whether it replaces another, whose tables must then
    /// go.
    pub(crate) fn replaced_by(&mut self, game: &Arc<G>) -> bool {
        // The weak pointer keeps the address from being used again.
        let replaced = !std::ptr::eq(self.0.as_ptr(), Arc::as_ptr(game));
        self.0 = Arc::downgrade(game);
        replaced
    }
}
