//! Reading a tree that was typed by hand.

use counterplay_core::notation::{printable, quote};
use counterplay_core::words::{grouped, shortened};
use counterplay_core::{Error, Result};
use serde_json::{Map, Value};

use crate::Tree;
use crate::scene::Role;
use crate::tree::Fork;

/// The most bytes that a tree's text may have.
pub const MAX_TREE_FILE: u64 = 64 << 20;
const MOST_NODES: usize = 4_000_000;
const DEEPEST: usize = 60;
const LARGEST_VALUE: f64 = 1e15;
/// Lets 0.33 stand for a third.
const ROUNDING: f64 = 0.02;
const KEYS: [&str; 6] = ["name", "type", "levels", "children", "value", "probability"];

impl Tree {
    /// Reads JSON: nested lists of numbers with MAX first, in which any node may be an object with
    /// a `name`, a `type` (`max`, `min` or `chance`), `levels` (the types from there down, in a
    /// cycle), `children` or a `value`, and a `probability`.
    pub fn parse(text: &str) -> Result<Tree> {
        if text.len() as u64 > MAX_TREE_FILE {
            return Err(Error::bad_file(format!("a tree holds at most {MAX_TREE_FILE} bytes")));
        }
        let root =
            serde_json::from_str(&with_plain_minus(text)).map_err(|error| not_json(&error))?;
        let above = Fork { children: vec![1], ..fork(Role::Max) };
        let mut reader = Reader { forks: vec![above], path: Vec::new(), depth: 0 };
        reader.node(&root, Role::Max, &[]).map_err(|error| error.at(reader.place()))?;
        let Reader { mut forks, depth, .. } = reader;
        let lifted = match forks[1].role {
            Role::Leaf => return Err(Error::bad_file("the root needs children, as in [3, 5]")),
            role => role != Role::Max,
        };
        if !lifted {
            forks.remove(0);
            forks.iter_mut().flat_map(|fork| &mut fork.children).for_each(|child| *child -= 1);
        }
        Tree::new(forks, lifted, depth as u32 + u32::from(lifted))
    }
}

fn fork(role: Role) -> Fork {
    Fork { name: String::new(), role, children: Vec::new(), value: 0.0, odds: 1.0 }
}

/// Slides, our own among them, write the minus sign `−`. In a name it stays.
fn with_plain_minus(text: &str) -> String {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let plain = |letter| {
        is_quoted ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        if letter == '−' && !is_quoted { '-' } else { letter }
    };
    text.chars().map(plain).collect()
}

fn not_json(error: &serde_json::Error) -> Error {
    let whole = error.to_string();
    let hint = "a tree is JSON, such as [[4, 3], [2, 1]]";
    let cause = match whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause) {
        _ if error.is_eof() => format!("the text ends too soon; {hint}"),
        "recursion limit exceeded" => too_deep(),
        cause => format!("{cause}; {hint}"),
    };
    Error::bad_file(format!("line {}, column {}: {cause}", error.line(), error.column()))
}

fn too_deep() -> String {
    format!("a tree may be at most {DEEPEST} moves deep")
}

struct Reader {
    forks: Vec<Fork>,
    /// The place of the present node and of each above it among its siblings. An error leaves it
    /// at the fault.
    path: Vec<usize>,
    depth: usize,
}

impl Reader {
    fn place(&self) -> String {
        let numbers: Vec<_> = self.path.iter().map(|place| (place + 1).to_string()).collect();
        if numbers.is_empty() { "the root".into() } else { format!("node {}", numbers.join(".")) }
    }

    /// Reads a node, and gives its probability if it states one. Unless it or the `levels` say
    /// otherwise, it is the `player`'s.
    fn node(&mut self, json: &Value, player: Role, levels: &[Role]) -> Result<Option<f64>> {
        if self.path.len() > DEEPEST {
            return Err(Error::bad_file(too_deep()));
        } else if self.forks.len() > MOST_NODES {
            let most = grouped(MOST_NODES as u64);
            return Err(Error::bad_file(format!("a tree may have at most {most} nodes")));
        }
        self.depth = self.depth.max(self.path.len());
        let fields = Fields::of(json)?;
        let levels = fields.levels.as_deref().unwrap_or(levels);
        let at = self.forks.len();
        self.forks.push(Fork { name: fields.name.clone(), ..fork(Role::Leaf) });
        match (fields.value, fields.children) {
            (Some(value), None) => self.forks[at].value = value,
            (None, Some(children @ [_, ..])) => {
                let role = fields.role.or(levels.first().copied()).unwrap_or(player);
                self.forks[at].role = role;
                self.children(at, children, player, levels)?;
            }
            (Some(_), Some(_)) => return Err(Error::bad_file("it has both a value and children")),
            _ => return Err(Error::bad_file("it needs a value, or at least one child")),
        }
        Ok(fields.probability)
    }

    fn children(&mut self, at: usize, all: &[Value], player: Role, levels: &[Role]) -> Result<()> {
        let role = self.forks[at].role;
        let next = match role {
            Role::Max => Role::Min,
            Role::Min => Role::Max,
            _ => player,
        };
        let levels: Vec<_> = levels.iter().cycle().skip(1).take(levels.len()).copied().collect();
        let mut stated = Vec::new();
        for (place, child) in all.iter().enumerate() {
            let index = self.forks.len();
            self.forks[at].children.push(index);
            self.path.push(place);
            if let Some(odds) = self.node(child, next, &levels)? {
                self.forks[index].odds = odds;
                stated.push(odds);
            }
            self.path.pop();
        }
        let sum: f64 = stated.iter().sum();
        Err(Error::bad_file(match stated.len() {
            0 => return Ok(()),
            _ if role != Role::Chance => {
                "its children have probabilities, so its type should be \"chance\"".to_owned()
            }
            count if count < all.len() => "give all its children a probability, or none".to_owned(),
            _ if (sum - 1.0).abs() > ROUNDING => {
                format!("its probabilities add up to {sum:.3}, not 1")
            }
            _ => return Ok(()),
        }))
    }
}

/// What one node says of itself.
#[derive(Default)]
struct Fields<'a> {
    name: String,
    role: Option<Role>,
    levels: Option<Vec<Role>>,
    children: Option<&'a [Value]>,
    value: Option<f64>,
    probability: Option<f64>,
}

impl<'a> Fields<'a> {
    fn of(json: &'a Value) -> Result<Fields<'a>> {
        match json {
            Value::Array(children) => Ok(Fields { children: Some(children), ..Fields::default() }),
            Value::Object(object) => Fields::of_object(object),
            _ => Ok(Fields { value: Some(number(json)?), ..Fields::default() }),
        }
    }

    fn of_object(object: &'a Map<String, Value>) -> Result<Fields<'a>> {
        let mut fields = Fields::default();
        for (key, json) in object {
            match (key.to_lowercase().as_str(), json) {
                ("name", Value::String(name)) => fields.name.clone_from(name),
                ("name", Value::Number(name)) => fields.name = name.to_string(),
                ("name", _) => return Err(wrong(json, "text")),
                ("type", _) => fields.role = Some(role(json)?),
                ("levels", Value::Array(all)) => {
                    fields.levels =
                        Some(all.iter().take(DEEPEST).map(role).collect::<Result<_>>()?);
                }
                ("children", Value::Array(children)) => fields.children = Some(children),
                ("levels" | "children", _) => return Err(wrong(json, "a list")),
                ("value", _) => fields.value = Some(number(json)?),
                ("probability", _) => fields.probability = Some(probability(json)?),
                _ => {
                    let (key, keys) = (quote(key), KEYS.join(", "));
                    return Err(Error::bad_file(format!("unknown key {key}; the keys are {keys}")));
                }
            }
        }
        Ok(fields)
    }
}

fn wrong(json: &Value, wanted: &str) -> Error {
    Error::bad_file(format!("{} should be {wanted}", printable(&shortened(&json.to_string(), 40))))
}

fn number(json: &Value) -> Result<f64> {
    let number = json.as_f64().filter(|number| number.abs() <= LARGEST_VALUE);
    number.ok_or_else(|| wrong(json, "a number between -1e15 and 1e15"))
}

fn probability(json: &Value) -> Result<f64> {
    let fraction = || {
        let (part, whole) = json.as_str()?.split_once('/')?;
        Some(part.trim().parse::<f64>().ok()? / whole.trim().parse::<f64>().ok()?)
    };
    let share = json.as_f64().or_else(fraction).filter(|&share| share > 0.0 && share <= 1.0);
    share.ok_or_else(|| wrong(json, "above 0 and at most 1, such as 0.25 or \"1/6\""))
}

fn role(json: &Value) -> Result<Role> {
    match json.as_str().map(str::to_lowercase).as_deref() {
        Some("max") => Ok(Role::Max),
        Some("min") => Ok(Role::Min),
        Some("chance") => Ok(Role::Chance),
        _ => Err(wrong(json, "\"max\", \"min\" or \"chance\"")),
    }
}
