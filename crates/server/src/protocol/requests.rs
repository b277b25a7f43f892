//! What clients send. An unknown field is refused, so that a misspelt one is not silently dropped.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct NewMatch {
    /// A game's spec, such as `connect4:width=6`.
    pub(crate) game: String,
    /// For each seat, `open`, a bot such as `level:3`, or one of the game's `players`. By default all are open.
    pub(crate) seats: Option<Vec<String>>,
    /// The position to begin from, in the game's notation. A game with secrets takes none.
    pub(crate) position: Option<String>,
    pub(crate) clock: Option<TimeControl>,
    /// Keeps the match out of the lobby, and its seats for those with the invitation.
    #[serde(default)]
    pub(crate) private: bool,
    /// The time for each move until every seat has made one; after it the match is called off.
    /// Clocks start only then, or at once if this is 0. By default a minute or a tenth of the clock,
    /// whichever is more; a day with no clock; and 0 under `random_move`.
    pub(crate) grace_ms: Option<i64>,
    /// With three seats or more, how long the others wait for a mover who is not there, before a
    /// bot steps in. By default a minute or a tenth of the clock, whichever is more.
    pub(crate) away_ms: Option<i64>,
}

/// The time that each seat has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time at the start.
    pub initial_ms: i64,
    /// The time added after each move.
    #[serde(default)]
    pub increment_ms: i64,
    /// What happens when it runs out.
    #[serde(default)]
    pub on_timeout: OnTimeout,
}

/// What happens to a seat whose time runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnTimeout {
    /// It loses the match.
    #[default]
    Lose,
    /// The server plays a random move for it, and the match goes on.
    RandomMove,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Join {
    pub(crate) name: String,
    /// By default, the first that is open.
    pub(crate) seat: Option<usize>,
    /// A private match asks for it.
    pub(crate) invitation: Option<String>,
    /// A random secret of 16 characters or more. The same key gets the same token, so the request
    /// is safe to repeat, and with another `seat` it adds that seat to the token.
    pub(crate) key: Option<String>,
    /// A player's key: a random secret of 16 characters or more, the same in every match. It serves
    /// as the seat's token too, and `/api/player` lists its matches and ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) player: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    /// The key of the player whose seats those of the token are to be.
    pub(crate) player: String,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Resign {
    /// One of the token's seats. By default, all of them.
    pub(crate) seat: Option<usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Rematch {
    /// False declines or withdraws the offer. By default true.
    pub(crate) agree: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Play {
    /// The number of moves before this one, those of chance included: the sender's `ply`.
    pub(crate) ply: usize,
    #[serde(rename = "move")]
    pub(crate) text: String,
    /// If given, the move is refused unless the position has this hash.
    pub(crate) hash: Option<String>,
    /// If given, the move is refused unless the match has had this many undos.
    pub(crate) undos: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Say {
    pub(crate) text: String,
    /// A line whose key was used before is dropped, so the request is safe to repeat.
    pub(crate) key: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Draw {
    /// The ply at which the sender decided; at any other the request is refused.
    pub(crate) ply: usize,
    /// True offers or accepts a draw, and false declines or withdraws the offer.
    pub(crate) agree: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Undo {
    /// The number of undos before this one.
    pub(crate) undos: u32,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Mark {
    /// The number of undos so far; at any other the request is refused.
    pub(crate) undos: u32,
    /// A piece of each group that is dead, such as `D4`. All others are alive.
    pub(crate) dead: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Ask {
    /// The position after this many moves. By default, the present one.
    pub(crate) ply: Option<usize>,
    /// Asks for a short search, as for an evaluation bar.
    #[serde(default)]
    pub(crate) quick: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Hello {
    /// A seat's token. With neither this nor `join`, the socket is a spectator's.
    pub(crate) token: Option<String>,
    /// Takes a seat first.
    pub(crate) join: Option<Join>,
    /// Asks for the board with every position.
    #[serde(default)]
    pub(crate) board: bool,
}

/// What a client sends on a WebSocket. Any message may also have an `id`, which its answer repeats.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ClientMessage {
    /// The first message, answered by `state`.
    Hello(Hello),
    Move(Play),
    Chat(Say),
    Draw(Draw),
    Undo(Undo),
    Mark(Mark),
    PlayOn(Undo),
    Resign(Resign),
    /// Calls the match off, until every seat has moved.
    Abort,
    Rematch(Rematch),
    /// Asks for `state`.
    Sync,
    /// Asks for `imagined`.
    Imagine,
    /// Asks for `ok`, whose `seq` shows whether a message was missed.
    Ping,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct AskReview {
    /// The number of moves to skip: the `next` of the last answer.
    #[serde(default)]
    pub(crate) from: usize,
}
