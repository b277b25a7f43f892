//! The one error type of the toolkit.

use std::fmt::{self, Display};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs that react to an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A move that cannot be read, or is not legal in the position.
    IllegalMove,
    /// A position that cannot be read, or that the rules cannot reach.
    BadPosition,
    /// An unknown name or key, or a value out of range.
    BadSpec,
    /// A request that does not fit the game or the position, such as solving a game of dice.
    Unsupported,
    /// A file whose content is wrong or too large.
    BadFile,
    /// The operating system refused something.
    Io,
    /// A game's rules broke a contract of the `Game` trait.
    BrokenRules,
    /// A player failed to move: it hung, died or answered nonsense.
    PlayerFailed,
    /// Work on good input passed a stated limit, or was cancelled, before it had any result.
    Limit,
}

/// A failure, with a message that names the cause and what would be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// An [`ErrorKind::IllegalMove`].
    pub fn illegal_move(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::IllegalMove, message)
    }

    /// An [`ErrorKind::BadPosition`].
    pub fn bad_position(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadPosition, message)
    }

    /// An [`ErrorKind::BadSpec`].
    pub fn bad_spec(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadSpec, message)
    }

    /// An [`ErrorKind::Unsupported`].
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// An [`ErrorKind::BadFile`].
    pub fn bad_file(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadFile, message)
    }

    /// Puts the place in front of the message: `line 3: ...`.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { kind: self.kind, message: format!("{place}: {}", self.message) }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
