//! Text to trees.

use crate::Span;

/// How deeply brackets may nest. Everything that walks a tree recurses, so this bounds its stack.
pub const MAX_NESTING: usize = 200;

/// Where atoms end, beyond spaces, brackets and comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `&`, `|` and `~` stand alone, `<` starts an atom, and strings are quoted.
    Clips,
    /// `?` starts an atom.
    Pddl,
}

/// An atom, a string or a list.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// Which of the three it is.
    pub kind: Kind<'a>,
    /// Where it stands, with its brackets or quotes.
    pub span: Span,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Kind<'a> {
    /// A word, a number or a sign.
    Atom(&'a str),
    /// A quoted string, with its escapes resolved.
    Quoted(String),
    /// The nodes between two brackets.
    List(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    /// The text of an atom.
    pub fn atom(&self) -> Option<&'a str> {
        if let Kind::Atom(text) = self.kind { Some(text) } else { None }
    }

    /// The items of a list.
    pub fn list(&self) -> Option<&[Node<'a>]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    /// The atom that opens a list, and the items after it.
    pub fn form(&self) -> Option<(&'a str, &[Node<'a>])> {
        let (head, rest) = self.list()?.split_first()?;
        Some((head.atom()?, rest))
    }

    /// The first item of a list, or else the node itself: what a message about its name marks.
    pub fn head(&self) -> &Node<'a> {
        self.list().and_then(<[_]>::first).unwrap_or(self)
    }
}

/// Why a text is not a sequence of trees.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The bracket or quote at fault.
    pub span: Span,
    /// What is wrong with it.
    pub message: String,
    /// Whether more text could mend it.
    pub unfinished: bool,
}

fn fault(start: usize, message: impl Into<String>, unfinished: bool) -> Fault {
    Fault { span: Span { start, end: start + 1 }, message: message.into(), unfinished }
}

/// A list that is being read.
struct Open<'a> {
    start: usize,
    /// The column of its bracket, if that is the first thing on its line.
    indent: Option<usize>,
    siblings: Vec<Node<'a>>,
}

/// The trees of a text.
pub fn read(text: &str, dialect: Dialect) -> Result<Vec<Node<'_>>, Fault> {
    read_each(text, dialect).collect()
}

/// The trees of a text one by one, for a text that may hold millions. Any fault but a stray
/// `)` is the last item.
pub fn read_each(text: &str, dialect: Dialect) -> impl Iterator<Item = Result<Node<'_>, Fault>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let tree = read_tree(text, next?, dialect).transpose()?;
        next = match &tree {
            Ok(tree) => Some(tree.span.end),
            Err(fault) => {
                Some(fault.span.end).filter(|_| text[fault.span.start..].starts_with(')'))
            }
        };
        Some(tree)
    })
}

/// The first tree from `at` on, which is the start of the text or the end of a tree.
fn read_tree(text: &str, mut at: usize, dialect: Dialect) -> Result<Option<Node<'_>>, Fault> {
    let bytes = text.as_bytes();
    let (mut open, mut items) = (Vec::<Open>::new(), Vec::new());
    let mut indent = (at == 0).then_some(0);
    // A missing bracket shows only at the end of the text; the layout tells where it belongs.
    let mut suspect = None;
    while let Some(character) = text[at..].chars().next() {
        let start = at;
        at += character.len_utf8();
        match character {
            '\n' => indent = Some(0),
            ';' => at = text[at..].find('\n').map_or(text.len(), |length| at + length),
            _ if is_blank(character) => {
                indent = indent.map(|column| column + if character == '\t' { 8 } else { 1 });
            }
            '(' if open.len() == MAX_NESTING => {
                let message = format!("brackets nest deeper than the limit of {MAX_NESTING}");
                return Err(fault(start, message, false));
            }
            '(' => {
                let outermost = usize::from(dialect == Dialect::Pddl);
                if suspect.is_none() && indent.is_some() {
                    let mut around = open.iter().skip(outermost).rev();
                    suspect = around.find(|list| list.indent >= indent).map(|list| list.start);
                }
                open.push(Open { start, indent: indent.take(), siblings: items });
                items = Vec::new();
            }
            ')' => {
                let list =
                    open.pop().ok_or_else(|| fault(start, "this `)` closes nothing", false))?;
                let kind = Kind::List(std::mem::replace(&mut items, list.siblings));
                items.push(Node { kind, span: Span { start: list.start, end: at } });
                indent = None;
            }
            _ => {
                let kind = if character == '"' && dialect == Dialect::Clips {
                    Kind::Quoted(quoted(text, &mut at)?)
                } else {
                    if !(dialect == Dialect::Clips && b"&|~".contains(&bytes[start])) {
                        let length = text[at..].find(|next| ends_atom(next, dialect));
                        at = length.map_or(text.len(), |length| at + length);
                    }
                    Kind::Atom(&text[start..at])
                };
                items.push(Node { kind, span: Span { start, end: at } });
                indent = None;
            }
        }
        if open.is_empty() && !items.is_empty() {
            break;
        }
    }
    match open.last() {
        Some(list) => Err(fault(suspect.unwrap_or(list.start), "this `(` is never closed", true)),
        None => Ok(items.pop()),
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

fn ends_atom(next: char, dialect: Dialect) -> bool {
    match next {
        '(' | ')' | ';' => true,
        '"' | '&' | '|' | '~' | '<' => dialect == Dialect::Clips,
        '?' => dialect == Dialect::Pddl,
        _ => is_blank(next),
    }
}

/// Reads a string from `at`, just after its opening quote, and moves `at` past its end.
pub fn quoted(text: &str, at: &mut usize) -> Result<String, Fault> {
    let (mut content, mut rest) = (String::new(), text[*at..].chars());
    while let Some(character) = rest.next() {
        match character {
            '"' => {
                *at = text.len() - rest.as_str().len();
                return Ok(content);
            }
            '\\' => content.extend(rest.next()),
            _ => content.push(character),
        }
    }
    Err(fault(*at - 1, "this string is never closed", true))
}
