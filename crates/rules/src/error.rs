//! Errors, and the other ways in which evaluation unwinds.

use std::fmt::{self, Display};
use std::sync::Arc;

use counterplay_sexpr::{Source, Span};

use crate::Value;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that is not a valid program.
    Invalid,
    /// A function or an action that failed while running.
    Failed,
    /// One of the engine's [`Limits`](crate::Limits), or the host's cancellation.
    Limit,
}

/// A place in a program. All places compare equal, so that rules can share equal tests.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Span,
}

impl Site {
    /// The text at this place, on one line.
    pub(crate) fn quote(&self) -> String {
        let text = &self.source.text()[self.span.start..self.span.end];
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl PartialEq for Site {
    fn eq(&self, _: &Site) -> bool {
        true
    }
}

/// A failure. It displays with its file, line, column and source line, and names the rule.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    site: Option<Site>,
    rule: Option<String>,
    /// The value with which CLIPS goes on from the call that failed, if it does.
    fallback: Option<Value>,
}

impl Error {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details { kind, message, site: None, rule: None, fallback: None }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn failed(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Failed, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Limit, message)
    }

    /// Lets the call that failed give this value instead, if the host takes the error.
    pub(crate) fn or_else(mut self, value: Value) -> Error {
        self.0.fallback = Some(value);
        self
    }

    pub(crate) fn take_fallback(&mut self) -> Option<Value> {
        self.0.fallback.take()
    }

    /// Sets the place, unless a more exact one is known.
    pub(crate) fn at(mut self, site: &Site) -> Error {
        self.0.site.get_or_insert_with(|| site.clone());
        self
    }

    pub(crate) fn in_rule(mut self, rule: &str) -> Error {
        self.0.rule.get_or_insert_with(|| rule.to_owned());
        self
    }

    /// Puts the name of the function that failed in front of a message that has no place yet.
    pub(crate) fn in_function(mut self, function: &str) -> Error {
        if self.0.site.is_none() && self.0.rule.is_none() {
            self.0.message = format!("`{function}`: {}", self.0.message);
        }
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The rule that was being read, matched or fired.
    pub fn rule(&self) -> Option<&str> {
        self.0.rule.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self.rule().map(|rule| format!("in rule `{rule}`: ")).unwrap_or_default();
        let message = rule + &self.0.message;
        match &self.0.site {
            Some(site) => f.write_str(&site.source.describe(site.span, &message)),
            None => f.write_str(&message),
        }
    }
}

impl std::error::Error for Error {}

impl From<Error> for counterplay_core::Error {
    fn from(error: Error) -> Self {
        Self::bad_file(error.to_string())
    }
}

/// Why an expression gave no value.
pub(crate) enum Unwind {
    Error(Error),
    /// `return`; the value waits in the engine.
    Return,
    Break,
    Exit,
}

impl Unwind {
    /// As [`Error::at`].
    pub(crate) fn at(self, site: &Site) -> Unwind {
        if let Unwind::Error(error) = self { Unwind::Error(error.at(site)) } else { self }
    }
}

impl From<Error> for Unwind {
    fn from(error: Error) -> Unwind {
        Unwind::Error(error)
    }
}

pub(crate) type Flow<T = Value> = Result<T, Unwind>;

pub(crate) fn fail<T>(message: impl Into<String>) -> Flow<T> {
    Err(Error::failed(message).into())
}

/// Makes a message an error after which the call may give `fallback`; see [`Error::or_else`].
pub(crate) fn forgivable(fallback: Value) -> impl FnOnce(String) -> Error {
    |message| Error::failed(message).or_else(fallback)
}
