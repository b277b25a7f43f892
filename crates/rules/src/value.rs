//! What facts hold and functions return.

use std::fmt::{self, Debug, Display, Write};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use counterplay_core::hash_of;

/// Names a fact until the next reset. A fact keeps its id when it is modified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactId(pub(crate) u64);

impl FactId {
    /// The number that CLIPS shows as `f-3`.
    pub fn index(self) -> u64 {
        self.0
    }

    /// Where the ids begin of the facts that stand for instances in the network.
    pub(crate) const HIDDEN: u64 = 1 << 63;

    pub(crate) fn is_hidden(self) -> bool {
        self.0 >= FactId::HIDDEN
    }
}

impl Display for FactId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("f-{}", self.0))
    }
}

/// The characters of a symbol or a string. It is cheap to clone, compare and hash.
#[derive(Clone)]
pub struct Text(Arc<(u64, Box<str>)>);

impl Text {
    pub(crate) fn new(text: &str) -> Text {
        Text(Arc::new((hash_of(text), text.into())))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.1
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Text) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.0);
    }
}

impl Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&**self, f)
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// Names one instance, and no later one of the same name.
// It is the name with the instance's number for a hash, so that it costs what a symbol does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InstanceAddress(Text);

impl InstanceAddress {
    /// The number 0 is no instance's.
    pub(crate) fn new(number: u64, name: &str) -> InstanceAddress {
        InstanceAddress(Text(Arc::new((number, name.into()))))
    }

    pub(crate) fn number(&self) -> u64 {
        self.0.0.0
    }

    /// The instance's name, without brackets.
    pub fn name(&self) -> &str {
        &self.0
    }
}

/// A value of the language. `==` is its `eq`, so `1` and `1.0` differ. It displays as CLIPS writes
/// it, with strings in quotes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// The result of a function that returns nothing.
    Void,
    /// The symbols `TRUE` and `FALSE`.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A floating-point number.
    Float(f64),
    /// The address of a fact.
    Fact(FactId),
    // Those that hold a count come last, so that dropping any other is one comparison.
    /// Any symbol but `TRUE` and `FALSE`; see [`Value::symbol`].
    Symbol(Text),
    /// A string; see [`Value::string`].
    String(Text),
    /// The name of an instance, which is written `[name]`; see [`Value::instance_name`].
    InstanceName(Text),
    /// The address of an instance.
    Instance(InstanceAddress),
    /// A flat sequence; see [`Value::multifield`].
    Multifield(Arc<Vec<Value>>),
}

impl Value {
    /// A symbol. The text is never parsed, so any characters are safe in it.
    pub fn symbol(text: &str) -> Value {
        match text {
            "TRUE" | "FALSE" => Value::Boolean(text == "TRUE"),
            _ => Value::Symbol(Text::new(text)),
        }
    }

    /// A string.
    pub fn string(text: &str) -> Value {
        Value::String(Text::new(text))
    }

    /// The name of an instance, given without brackets.
    pub fn instance_name(name: &str) -> Value {
        Value::InstanceName(Text::new(name))
    }

    /// A multifield of the values, with any multifields among them spliced in.
    pub fn multifield(values: impl IntoIterator<Item = Value>) -> Value {
        let mut fields = Vec::new();
        values.into_iter().for_each(|value| value.splice_into(&mut fields));
        Value::Multifield(Arc::new(fields))
    }

    /// The number, symbol or instance name that a word stands for.
    pub(crate) fn from_word(word: &str) -> Result<Value, String> {
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
        let bracketed = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) = bracketed.filter(|name| !name.is_empty()) {
            Ok(Value::instance_name(name))
        } else if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            Ok(Value::symbol(word))
        } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let overflow = |_| format!("integer overflow: {word} does not fit in 64 bits");
            word.parse().map(Value::Integer).map_err(overflow)
        } else {
            Ok(word.parse().map_or_else(|_| Value::symbol(word), Value::Float))
        }
    }

    /// The characters of a symbol or a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Symbol(text) | Value::String(text) => Some(text),
            Value::Boolean(truth) => Some(if *truth { "TRUE" } else { "FALSE" }),
            _ => None,
        }
    }

    /// An integer.
    pub fn as_integer(&self) -> Option<i64> {
        if let Value::Integer(integer) = self { Some(*integer) } else { None }
    }

    /// An integer or a float, as a float.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Integer(integer) => Some(*integer as f64),
            Value::Float(float) => Some(*float),
            _ => None,
        }
    }

    /// The fields of a multifield; any other value is its own only field.
    pub fn fields(&self) -> &[Value] {
        if let Value::Multifield(fields) = self { fields } else { std::slice::from_ref(self) }
    }

    /// Whether it is anything but `FALSE`.
    #[inline]
    pub fn is_true(&self) -> bool {
        !matches!(self, Value::Boolean(false))
    }

    /// The value as `printout` shows it: a string has no quotes.
    pub fn to_plain(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }

    pub(crate) fn splice_into(self, fields: &mut Vec<Value>) {
        match self {
            Value::Multifield(inner) => fields.extend_from_slice(&inner),
            Value::Void => {}
            single => fields.push(single),
        }
    }

    /// Its length in characters or fields, which is what copying it costs.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        match self {
            Value::Symbol(text) | Value::String(text) | Value::InstanceName(text) => text.len(),
            Value::Multifield(fields) => fields.len(),
            _ => 1,
        }
    }

    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Value::Void => "VOID",
            Value::Boolean(_) | Value::Symbol(_) => "SYMBOL",
            Value::String(_) => "STRING",
            Value::Integer(_) => "INTEGER",
            Value::Float(_) => "FLOAT",
            Value::Fact(_) => "FACT-ADDRESS",
            Value::Multifield(_) => "MULTIFIELD",
            Value::InstanceName(_) => "INSTANCE-NAME",
            Value::Instance(_) => "INSTANCE-ADDRESS",
        }
    }

    /// A word that equal values share.
    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        match self {
            Value::Symbol(text)
            | Value::String(text)
            | Value::InstanceName(text)
            | Value::Instance(InstanceAddress(text)) => text.0.0,
            Value::Integer(integer) => *integer as u64,
            Value::Float(float) => float.to_bits(),
            Value::Fact(fact) => fact.index(),
            Value::Boolean(truth) => u64::from(*truth),
            Value::Multifield(fields) => digest_of_all(fields),
            Value::Void => 0,
        }
    }
}

/// Kept apart, so that [`Value::digest`] does not recurse and can be inlined.
#[inline(never)]
fn digest_of_all(fields: &[Value]) -> u64 {
    hash_of(fields)
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Symbol(a), Value::Symbol(b))
            | (Value::String(a), Value::String(b))
            | (Value::InstanceName(a), Value::InstanceName(b))
            | (Value::Instance(InstanceAddress(a)), Value::Instance(InstanceAddress(b))) => a == b,
            (Value::Integer(a), Value::Integer(b)) => a == b,
            (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
            (Value::Boolean(a), Value::Boolean(b)) => a == b,
            (Value::Fact(a), Value::Fact(b)) => a == b,
            (Value::Multifield(a), Value::Multifield(b)) => a == b,
            (Value::Void, Value::Void) => true,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest());
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value::Boolean(truth)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Value {
        Value::Integer(integer)
    }
}

impl From<f64> for Value {
    fn from(float: f64) -> Value {
        Value::Float(float)
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Void => Ok(()),
            Value::Boolean(_) | Value::Symbol(_) => f.write_str(self.as_str().unwrap_or_default()),
            Value::String(text) => write!(f, "\"{text}\""),
            Value::Integer(integer) => write!(f, "{integer}"),
            Value::Float(float) => {
                let digits = general(*float, 15);
                write!(f, "{digits}{}", if digits.contains(['.', 'e']) { "" } else { ".0" })
            }
            Value::InstanceName(name) => write!(f, "[{name}]"),
            Value::Instance(address) if address.number() == 0 => f.write_str("<Dummy Instance>"),
            Value::Instance(address) => write!(f, "<Instance-{}>", address.name()),
            Value::Fact(FactId(0)) => f.write_str("<Dummy Fact>"),
            Value::Fact(fact) => write!(f, "<Fact-{}>", fact.index()),
            Value::Multifield(fields) => {
                f.write_char('(')?;
                for (at, field) in fields.iter().enumerate() {
                    write!(f, "{}{field}", if at == 0 { "" } else { " " })?;
                }
                f.write_char(')')
            }
        }
    }
}

/// A field as text that reads back as the same value.
pub(crate) fn escaped(field: &Value) -> String {
    match field {
        Value::String(text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        _ => field.to_string(),
    }
}

/// Each field after a space, as `show` writes it.
pub(crate) fn spaced(fields: &[Value], show: fn(&Value) -> String) -> String {
    fields.iter().flat_map(|field| [" ".to_owned(), show(field)]).collect()
}

/// C's `%e`.
pub(crate) fn scientific(float: f64, decimals: usize) -> String {
    let text = format!("{float:.decimals$e}");
    let Some((digits, power)) = text.split_once('e') else { return text.to_lowercase() };
    let (sign, power) = power.strip_prefix('-').map_or(('+', power), |power| ('-', power));
    format!("{digits}e{sign}{power:0>2}")
}

/// C's `%g`.
pub(crate) fn general(float: f64, significant: usize) -> String {
    fn trimmed(digits: &str) -> &str {
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            digits
        }
    }
    let decimals = significant.max(1) - 1;
    let text = scientific(float, decimals);
    let Some((digits, power)) = text.split_once('e') else { return text };
    match power.parse::<isize>() {
        Ok(power) if (-4..=decimals as isize).contains(&power) => {
            trimmed(&format!("{float:.*}", (decimals as isize - power) as usize)).to_owned()
        }
        _ => format!("{}e{power}", trimmed(digits)),
    }
}
