//! What a match begins from, what its seats ask for, and what its log holds.

use serde::{Deserialize, Serialize};

use super::editions::Edition;
use crate::protocol::{Departure, Draw, Ending, Play, Proposal, Reason, TimeControl, Undo};
use crate::room::Due;
use crate::time::Millis;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(super) game: String,
    pub(super) position: Option<String>,
    pub(super) clock: Option<TimeControl>,
    /// For a game whose rules can be edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) edition: Option<Edition>,
    /// The time for each move of the opening. With 0, as in a log that names none, the clocks start
    /// at once and the match never lapses.
    #[serde(default)]
    pub(super) grace: Millis,
    /// How long a mover may stay away, unless it is the usual time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) away: Option<Millis>,
}

pub(crate) enum Command {
    Play(Play),
    /// A bot's move, with its reason.
    BotPlay(Play, Option<String>),
    BotFailed,
    Draw(Draw),
    Undo(Undo),
    /// Asks for these groups to be the dead ones, or with none named to play on.
    Dispute {
        undos: u32,
        dead: Option<Vec<String>>,
    },
    /// One of the token's seats, or all of them.
    Resign(Option<usize>),
    Abort,
    /// These three take no seat.
    Absent(Due),
    Back(usize),
    Help,
    WantRematch(bool),
    /// The rematch has been opened under this id.
    Rematched(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// Before the start of a game with secrets: these seats share a token with another.
    SharedScreen(Vec<usize>),
    /// Before the start: these seats have players, for whom the result counts.
    Rated(Vec<usize>),
    /// A hint has been given, so it counts no longer.
    Helped,
    Started,
    /// A bot takes these seats over.
    Replaced(Vec<usize>, Departure),
    Back(usize),
    /// A move of a simultaneous round that has come before its turn. It is `Moved` when that comes.
    Sealed {
        seat: usize,
        name: String,
    },
    Moved(String),
    MovedBecause(String, String),
    /// A move that ends the game in a count. The log keeps what was judged dead, so that no later
    /// judge changes the result; after a plain move that ends it, nothing is.
    Counted {
        name: String,
        reason: Option<String>,
        dead: Vec<String>,
    },
    /// The result that rules which can be edited gave, so that it outlasts them.
    Scored(Ending),
    Proposed(Option<Proposal>),
    Marked(Vec<String>),
    DrawAgreed(Vec<usize>),
    /// Only in logs of the first three formats.
    DrawDeclined,
    /// The holder of these seats ends the offer of a draw, or of a rematch.
    Declined(Vec<usize>),
    Undone {
        ply: usize,
    },
    Ended {
        reason: Reason,
        loser: Option<usize>,
        /// Without them a loser gets −1, and the others share 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        returns: Option<Vec<f64>>,
    },
    RematchWanted(Vec<usize>),
    Rematched(String),
}
