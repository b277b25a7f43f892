//! What the server sends.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Board, Refusal, TimeControl};

/// Everything about a match that the receiver may know.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MatchState {
    /// Names the match in routes.
    pub id: String,
    /// The game's spec.
    pub game: String,
    /// The edition of the rules under which it began, if they can be edited.
    pub rules_hash: Option<String>,
    /// Set if the server no longer has those rules. Nobody can move then, and `moves` and the board
    /// go as far as the present rules allow.
    pub rules_changed: Option<RulesChanged>,
    /// The position from which the moves begin, unless that is the game's start.
    pub start: Option<String>,
    /// Whether the game has secrets. Until the end, the receiver is then told only what it knows.
    #[serde(default)]
    pub secrets: bool,
    /// The seat whose view and knowledge this is; null for a spectator.
    pub seen_by: Option<usize>,
    /// The moves played, those of chance included, with `?` for each that the receiver has not seen.
    pub moves: Vec<String>,
    /// With a board: the moves as people write them, if that is not by their names.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(crate) notation: Option<Vec<String>>,
    /// The seat that made each move, or null for chance.
    pub movers: Vec<Option<usize>>,
    /// In a game with secrets, what else each move told the receiver, in words.
    #[serde(default)]
    pub observations: Vec<Option<String>>,
    /// What changes with each move.
    #[serde(flatten)]
    pub standing: Standing,
    /// Who sits where.
    pub seats: Vec<SeatState>,
    /// The receiver's seats; none for a spectator.
    pub you: Vec<usize>,
    /// The seat that was taken first. Before the start, only it can call the match off.
    pub host: Option<usize>,
    /// Whether the result counts towards the players' ratings.
    #[serde(default)]
    pub rated: bool,
    /// Whether joining takes an invitation.
    pub private: bool,
    /// The time control, if any.
    pub clock: Option<TimeControl>,
    /// How often moves were taken back.
    pub undos: u32,
    /// The seats that want a rematch.
    pub rematch_offers: Vec<usize>,
    /// The id of the rematch, once all want it. Tokens hold there too.
    pub rematch: Option<String>,
    /// The latest lines of chat.
    pub chat: Vec<ChatLine>,
    /// Who is connected.
    pub presence: Presence,
}

impl MatchState {
    /// Whether the receiver is told only what it knows: the game has secrets, and has not ended.
    pub fn keeps_secrets(&self) -> bool {
        self.secrets && self.standing.result.is_none()
    }
}

/// What the present rules cannot show of a match that began under others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RulesChanged {
    /// The moves that followed `moves`; while there are secrets, each is `?`.
    pub unplayed: Vec<String>,
}

/// The part of a [`MatchState`] that a move replaces.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Standing {
    /// The number of events so far. Each `move`, `chat` or unasked `state` message adds one.
    pub seq: u64,
    /// How far the match has come.
    pub phase: Phase,
    /// The number of moves played. In a simultaneous round, the receiver's match stands at its own
    /// next move, as if the sealed moves before that were made.
    pub ply: usize,
    /// A seat, `"chance"`, or null at the end.
    #[cfg_attr(test, schema(value_type = Value))]
    pub to_move: Option<Mover>,
    /// The seats that may move now: several in a simultaneous round.
    #[serde(default)]
    pub due: Vec<usize>,
    /// The position in the game's notation; while there are secrets, the moves as the receiver
    /// knows them.
    pub position: String,
    /// The first 16 hexadecimal digits of the SHA-256 of `ply`, a space and `position`.
    pub hash: String,
    /// The receiver's legal moves; none unless it is to move.
    pub legal: Vec<String>,
    /// The time that each seat has left as this is sent.
    pub clocks_ms: Option<Vec<i64>>,
    /// The seats whose clocks run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub running: Vec<usize>,
    /// Whether some seat is yet to make its first move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub opening: bool,
    /// Until the clocks start, the time that is left for the next move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grace_ms: Option<i64>,
    /// The seats that agree to a draw.
    pub draw_offers: Vec<usize>,
    /// What became of the last offer, until the next offer or move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declined: Option<Declined>,
    /// Why the last move was made, if a bot has said.
    pub reason: Option<String>,
    /// How the match ended.
    pub result: Option<Ending>,
    /// Present while a count that ended the match can be disputed.
    #[serde(skip_deserializing)]
    pub(crate) count: Option<Count>,
    /// Present if it was asked for.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<Board>,
}

/// An offer that is off: of a draw during the match, and of a rematch after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Declined {
    /// Who ended it.
    pub seat: usize,
    /// Whether that seat had made the offer.
    pub withdrawn: bool,
}

/// Why a bot has taken a seat over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Departure {
    /// Its holder gave up.
    Resignation,
    /// Its time ran out.
    Time,
    /// Its holder stayed away, and gets it back on returning.
    Absence,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// A seat is open.
    Waiting,
    /// Every seat is taken.
    Playing,
    /// It has ended.
    Over,
}

impl Phase {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Phase::Waiting => "waiting",
            Phase::Playing => "playing",
            Phase::Over => "over",
        }
    }
}

/// Who is connected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Presence {
    /// The seats whose holders have a socket open.
    pub seats: Vec<usize>,
    /// The number of sockets that hold no seat.
    pub spectators: usize,
}

/// Something that a player said.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ChatLine {
    /// Who said it.
    pub seat: usize,
    /// Plain text, never markup.
    pub text: String,
}

/// Which pieces count at the end of a game such as Go.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Count {
    /// With the proposed marking, if there is one; the board shows the same.
    pub(crate) groups: Vec<CountedGroup>,
    /// A piece of each group that is dead in the result as it stands.
    pub(crate) dead: Vec<String>,
    /// Whether a corrected marking has changed the result.
    pub(crate) overruled: bool,
    pub(crate) proposal: Option<Proposal>,
}

/// Pieces that live or die together.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct CountedGroup {
    pub(crate) names: Vec<String>,
    pub(crate) cells: Vec<usize>,
    pub(crate) dead: bool,
}

/// A change to a count, which waits for the other people to ask for the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Proposal {
    /// Who asks for it.
    pub(crate) seats: Vec<usize>,
    /// A piece of each group that is to be dead, or null to play on.
    pub(crate) dead: Option<Vec<String>>,
}

/// Who moves next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Mover {
    /// A player.
    Seat(usize),
    /// The word `chance`. The server rolls at once.
    Chance(String),
}

/// A seat and who has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SeatState {
    /// The game's name for the seat, such as `White`.
    pub side: String,
    /// The colour of its pieces.
    pub tint: String,
    /// The player's name or the bot's spec; null while the seat is open.
    pub name: Option<String>,
    /// Whether the server plays it.
    pub bot: bool,
    /// Set while a bot plays in place of its holder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Departure>,
}

/// How a match ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Ending {
    /// What ended it.
    pub reason: Reason,
    /// The seat that won, if exactly one did.
    pub winner: Option<usize>,
    /// The seat that lost by resigning or by running out of time.
    pub loser: Option<usize>,
    /// Each seat's payoff.
    pub returns: Vec<f64>,
}

/// What ended a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The game's own rules.
    Rules,
    /// A seat gave up.
    Resignation,
    /// A seat ran out of time. That is a draw if nobody else could still have won, or all ran out at once.
    Time,
    /// All agreed to a draw.
    Agreement,
    /// It reached the most moves that a match may have, and is drawn.
    MaxPlies,
    /// It never began, or a player withdrew after its rules had changed. Nobody has won, lost or drawn.
    CalledOff,
    /// A reason of a later version.
    #[serde(other)]
    Other,
}

/// A move, and the match after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MoveMade {
    /// The move's usual name, or `?` if it was not seen. `ply` is its number, counted from 1.
    #[serde(rename = "move")]
    pub name: String,
    /// With a board: the move as people write it, if the match has a `notation`.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(crate) written: Option<String>,
    /// Who made it; null for chance.
    pub seat: Option<usize>,
    /// In a game with secrets, what else it told the receiver, in words.
    pub observation: Option<String>,
    /// The hash of the position in which it was made.
    pub before: String,
    /// The match after it.
    #[serde(flatten)]
    pub standing: Standing,
}

/// A history that agrees with all that the receiver knows, for a client that has the rules. It is
/// made from that knowledge alone.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Imagined {
    /// The receiver's `hash` of the position that it stands for.
    pub(crate) hash: String,
    pub(crate) moves: Vec<String>,
}

/// What the server sends on a WebSocket.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ServerMessage {
    /// Answers a `hello` with `join`, before `state`.
    Seated(Seated),
    /// Replaces all that the client knows.
    State(Box<MatchState>),
    Move(Box<MoveMade>),
    Chat {
        seq: u64,
        line: ChatLine,
    },
    Presence(Presence),
    Imagined(Imagined),
    /// The request is on disk, and what it caused has been sent.
    Ok {
        id: Value,
        seq: u64,
    },
    Error {
        id: Value,
        #[serde(flatten)]
        refusal: Refusal,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Created {
    pub(crate) id: String,
    /// For a private match: the secret that joining takes.
    pub(crate) invitation: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Seated {
    pub(crate) seat: usize,
    /// Proves the seat. The server keeps only its hash.
    pub(crate) token: String,
}

/// A match in the lobby.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Summary {
    pub(crate) id: String,
    pub(crate) game: String,
    pub(crate) phase: Phase,
    pub(crate) seats: Vec<SeatState>,
    pub(crate) clock: Option<TimeControl>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Lobby {
    pub(crate) matches: Vec<Summary>,
}
