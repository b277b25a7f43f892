//! Looking names up, and collecting what is wrong with a file.

use std::ops::Range;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use counterplay_sexpr::{Source, Span, suggestion};

use super::file::{Name, Table, in_order};

const LONGEST_NAME: usize = 40;
const MOST_SHOWN: usize = 20;

pub(super) struct Faults {
    pub(super) source: Source,
    found: Vec<(Range<usize>, String)>,
}

impl Faults {
    pub(super) fn new(source: Source) -> Faults {
        Faults { source, found: Vec::new() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.found.len() >= MOST_SHOWN
    }

    pub(super) fn add(&mut self, span: Range<usize>, message: impl Into<String>) {
        let fault = (span, message.into());
        if !self.is_full() && !self.found.contains(&fault) {
            self.found.push(fault);
        }
    }

    pub(super) fn error(&mut self) -> Error {
        self.found.sort_by_key(|(span, _)| span.start);
        let describe = |(span, message): &(Range<usize>, String)| {
            let span = self.source.text().get(span.clone()).map_or(0..0, |_| span.clone());
            self.source.describe(Span { start: span.start, end: span.end }, message)
        };
        Error::bad_file(self.found.iter().map(describe).collect::<Vec<_>>().join("\n"))
    }

    /// Fails with every fault so far, since later checks would trip over them.
    pub(super) fn settle(&mut self) -> Result<()> {
        if self.found.is_empty() { Ok(()) } else { Err(self.error()) }
    }
}

/// The names of one kind of thing, in the file's order. Letter case does not matter.
pub(super) struct Names {
    kind: &'static str,
    most: usize,
    pub(super) all: Vec<String>,
}

impl Names {
    pub(super) fn new(kind: &'static str, most: usize, built_in: &[&str]) -> Names {
        Names { kind, most, all: built_in.iter().map(|&name| name.to_owned()).collect() }
    }

    pub(super) fn with<T>(mut self, table: &Table<T>, faults: &mut Faults) -> Names {
        for (name, _) in in_order(table) {
            if self.position(name.as_ref()).is_some() {
                faults.add(
                    name.span(),
                    format!("the {} {} exists already", self.kind, quote(name.as_ref())),
                );
            }
            self.declare(name, faults);
        }
        self
    }

    /// Names become words of CLIPS and PDDL, and cells of a spreadsheet, so they are kept plain.
    pub(super) fn declare(&mut self, name: &Name, faults: &mut Faults) -> usize {
        let text = name.as_ref();
        let is_plain = text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
        if !is_plain || text.chars().count() > LONGEST_NAME {
            faults.add(name.span(), format!("a name is a letter and then letters, digits, `-` and `_`, {LONGEST_NAME} at most"));
        }
        self.position(text).unwrap_or_else(|| {
            if self.all.len() == self.most {
                faults.add(
                    name.span(),
                    format!("a world has at most {} of the kind `{}`", self.most, self.kind),
                );
                return 0;
            }
            self.all.push(text.clone());
            self.all.len() - 1
        })
    }

    fn position(&self, text: &str) -> Option<usize> {
        self.all.iter().position(|known| known.eq_ignore_ascii_case(text))
    }

    pub(super) fn find(&self, name: &Name, faults: &mut Faults) -> Option<usize> {
        let found = self.position(name.as_ref());
        if found.is_none() && !faults.is_full() {
            let hint = suggestion(name.as_ref(), self.all.iter().map(String::as_str));
            faults
                .add(name.span(), format!("unknown {} {}{hint}", self.kind, quote(name.as_ref())));
        }
        found
    }

    /// The entries of a table whose keys are of this kind.
    pub(super) fn resolve<T, V>(
        &self,
        table: &Table<T>,
        faults: &mut Faults,
        value: impl Fn(&T) -> V,
    ) -> Vec<(usize, V)> {
        let entries = in_order(table).into_iter();
        entries.filter_map(|(name, given)| Some((self.find(name, faults)?, value(given)))).collect()
    }

    /// The same as a value for every name.
    pub(super) fn spread<T, V: Clone>(
        &self,
        table: &Table<T>,
        usual: V,
        faults: &mut Faults,
        value: impl Fn(&T) -> V,
    ) -> Vec<V> {
        let mut all = vec![usual; self.all.len()];
        self.resolve(table, faults, value).into_iter().for_each(|(at, value)| all[at] = value);
        all
    }
}
