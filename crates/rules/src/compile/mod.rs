//! From trees of text to constructs and expressions.

/// Returns an error that points at a node, with a message written as for `format!`.
macro_rules! bail {
    ($compiler:expr, $node:expr, $($message:tt)+) => {
        return Err($compiler.error($node, format!($($message)+)))
    };
}

mod actions;
mod conditions;
mod constructs;
mod expressions;
mod objects;
mod patterns;
mod queries;
mod rules;
mod scope;
mod templates;
mod variables;

use std::sync::Arc;

use counterplay_sexpr::{Kind, Node, Source, Span};

use crate::error::Site;
use crate::{Engine, Error, Result, Text, Value};
pub(crate) use constructs::construct_mark;
use scope::Scope;

pub(crate) struct Compiler<'a> {
    engine: &'a mut Engine,
    source: &'a Arc<Source>,
    scope: Scope,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(engine: &'a mut Engine, source: &'a Arc<Source>) -> Self {
        Compiler { engine, source, scope: Scope::default() }
    }

    fn site(&self, span: Span) -> Site {
        Site { source: self.source.clone(), span }
    }

    fn error(&self, node: &Node, message: impl Into<String>) -> Error {
        Error::invalid(message).at(&self.site(node.span))
    }

    fn refuse<T>(&self, node: &Node, message: impl Into<String>) -> Result<T> {
        Err(self.error(node, message))
    }

    /// A symbol that names something.
    fn name<'n>(&self, node: &Node<'n>, what: &str) -> Result<&'n str> {
        let is_symbol = |word: &&str| {
            variable(word).is_none()
                && Value::from_word(word).is_ok_and(|v| v.as_number().is_none())
        };
        node.atom().filter(is_symbol).ok_or_else(|| self.error(node, format!("expected {what}")))
    }

    /// The word that opens a list, and the rest of the list.
    fn form<'t, 'n>(&self, node: &'t Node<'n>, what: &str) -> Result<(&'n str, &'t [Node<'n>])> {
        let (_, rest) = node.form().ok_or_else(|| self.error(node, format!("expected {what}")))?;
        Ok((self.name(node.head(), what)?, rest))
    }

    /// The value of a number, a symbol or a string.
    fn constant(&mut self, node: &Node) -> Result<Option<Value>> {
        let value = match &node.kind {
            Kind::Quoted(text) => Value::string(text),
            Kind::Atom(word @ ("&" | "|" | "~")) => bail!(self, node, "`{word}` cannot stand here"),
            Kind::Atom(word) if variable(word).is_none() => {
                Value::from_word(word).map_err(|fault| self.error(node, fault))?
            }
            _ => return Ok(None),
        };
        // Interned symbols are compared by address.
        let mut shared =
            |text: Text| self.engine.program.symbols.entry(text.clone()).or_insert(text).clone();
        Ok(Some(match value {
            Value::Symbol(text) => Value::Symbol(shared(text)),
            Value::InstanceName(text) => Value::InstanceName(shared(text)),
            other => other,
        }))
    }
}

/// The name of a variable, which is empty for a wildcard, and whether it is written with `$`.
fn variable(word: &str) -> Option<(&str, bool)> {
    word.strip_prefix('?')
        .map(|name| (name, false))
        .or(word.strip_prefix("$?").map(|name| (name, true)))
}

/// The name of a global, between its stars.
fn global(word: &str) -> Option<&str> {
    variable(word)?.0.strip_prefix('*')?.strip_suffix('*').filter(|name| !name.is_empty())
}

/// The items before the first that is this word, and those after it.
fn split_at_word<'t, 'n>(
    items: &'t [Node<'n>],
    word: &str,
) -> Option<(&'t [Node<'n>], &'t [Node<'n>])> {
    let at = items.iter().position(|item| item.atom() == Some(word))?;
    Some((&items[..at], &items[at + 1..]))
}

/// The string that may open a construct's items, and the items after it.
fn after_comment<'t, 'n>(items: &'t [Node<'n>]) -> (Option<&'t str>, &'t [Node<'n>]) {
    match items {
        [Node { kind: Kind::Quoted(comment), .. }, rest @ ..] => (Some(comment), rest),
        _ => (None, items),
    }
}

/// The items after a word that may be left out.
fn after_optional<'t, 'n>(word: &str, items: &'t [Node<'n>]) -> &'t [Node<'n>] {
    &items[usize::from(items.first().and_then(Node::atom) == Some(word))..]
}
