//! Lays a construct out as CLIPS's `ppdefrule` and its like do.

use counterplay_sexpr::{Dialect, Kind, Node, read};

use crate::Value;
use crate::error::Site;
use crate::value::escaped;

/// The construct at a place, with its module before its name.
pub(crate) fn construct(site: &Site, module: &str) -> String {
    let text = &site.source.text()[site.span.start..site.span.end];
    let nodes = read(text, Dialect::Clips).unwrap_or_default();
    let Some((kind, [title, items @ ..])) = nodes.first().and_then(Node::form) else {
        // A global's place is its definition within a `defglobal`.
        return format!("(defglobal {module} {})\n", row(&nodes));
    };
    let name = title.atom().and_then(|name| name.rsplit("::").next()).unwrap_or_default();
    let prefix = if kind == "defmodule" { String::new() } else { format!("{module}::") };
    let in_title = |node: &&Node| node.list().is_none() && !matches!(node.atom(), Some("=>"));
    let is_title =
        |node: &&Node| in_title(node) && !node.atom().is_some_and(|w| w.starts_with('?'));
    let (more, items) = items.split_at(items.iter().take_while(is_title).count());
    let mut text = format!("({kind} {prefix}{name}");
    more.iter().for_each(|node| text += &format!(" {}", flat(node)));
    let (conditions, actions) = match items.iter().position(|item| item.atom() == Some("=>")) {
        Some(arrow) => items.split_at(arrow),
        None => (&[][..], items),
    };
    let context = if kind == "defclass" { Context::Class } else { Context::Actions };
    text + &column(conditions, 3, Context::Conditions) + &column(actions, 3, context) + ")\n"
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Conditions,
    Actions,
    Class,
    Cases,
}

fn flat(node: &Node) -> String {
    match &node.kind {
        Kind::Atom(word) => (*word).to_owned(),
        Kind::Quoted(text) => escaped(&Value::string(text)),
        Kind::List(items) => format!("({})", row(items)),
    }
}

/// Nodes on one line, with no spaces inside a pattern's constraint.
fn row(nodes: &[Node]) -> String {
    let mut text = String::new();
    for (at, node) in nodes.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| nodes[before].atom());
        let opens_call = at > 1
            && node.list().is_some()
            && !nodes[at - 2].atom().is_some_and(|word| word.starts_with("?*"));
        let is_joined = matches!(before, None | Some(Some("&" | "|" | "~")))
            || matches!(node.atom(), Some("&" | "|"))
            || (matches!(before, Some(Some(":" | "="))) && opens_call);
        text += if is_joined { "" } else { " " };
        text += &flat(node);
    }
    text
}

/// Each node on a line of its own, but for `?name <- pattern`.
fn column(nodes: &[Node], indent: usize, context: Context) -> String {
    let is_arrow = |node: &Node| node.atom() == Some("<-");
    let mut text = String::new();
    for (at, node) in nodes.iter().enumerate() {
        let runs_on = is_arrow(node) || (at > 0 && is_arrow(&nodes[at - 1]));
        text += &if runs_on { " ".to_owned() } else { format!("\n{:indent$}", "") };
        text += &block(node, indent, context);
    }
    text
}

fn block(node: &Node, indent: usize, context: Context) -> String {
    let Some((head, items)) = node.form() else { return flat(node) };
    let through = |word| items.iter().position(|item| item.atom() == Some(word)).map(|at| at + 1);
    // How many items stay on the first line, and how far the others are indented.
    let (kept, step, inner) = match (context, head) {
        (Context::Conditions, "or" | "and" | "not" | "logical") if !items.is_empty() => {
            let step = head.len().max(3) + 2;
            let all = column(items, indent + step, context);
            return format!("({head:<0$}{1})", step - 1, all.trim_start());
        }
        (Context::Conditions, "exists" | "forall") => (0, 5, context),
        (Context::Conditions, "object") => (1, 8, Context::Class),
        (Context::Class, "slot" | "multislot" | "single-slot") => (1, 3, Context::Class),
        (Context::Cases, "case") => (2, 3, Context::Actions),
        (Context::Cases, _) => (0, 3, Context::Actions),
        (Context::Conditions | Context::Class, _) => return flat(node),
        (_, "assert") => (1, 8, Context::Class),
        (_, "switch") => (1, 3, Context::Cases),
        (_, "while" | "loop-for-count" | "progn$") => (through("do").unwrap_or(1), 3, context),
        (_, "foreach") => (through("do").unwrap_or(2), 3, context),
        (_, "if") => (1, 3, context),
        _ if head.contains("do-for-") => (1, 3, context),
        _ => match through("of").filter(|&at| at <= 2 && (at == 1 || head.ends_with("instance"))) {
            Some(at) => (at + 1, 3, Context::Class),
            None => return flat(node),
        },
    };
    let (first, rest) = items.split_at(kept.min(items.len()));
    let space = if first.is_empty() { "" } else { " " };
    format!("({head}{space}{}{})", row(first), column(rest, indent + step, inner))
}
