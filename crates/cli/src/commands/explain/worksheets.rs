//! `explain --worksheet`: exercises for a class, and their answer keys.

use std::path::{Path, PathBuf};

use counterplay::explain::Worksheet;
use counterplay::files::read_text;
use counterplay::notation::{printable, quote};
use counterplay::pictures::write_worksheets;
use counterplay::spec::Spec;
use counterplay::{Error, Result};

use crate::console::{Console, Exit};
use crate::pictures::name_file;

const LARGEST_LIST: u64 = 1 << 20;
const FOR_SEARCHES: [&str; 13] = [
    "game",
    "tree",
    "position",
    "moves",
    "strategy",
    "exploitability",
    "compare",
    "symmetry",
    "nodes",
    "time",
    "memory",
    "width",
    "steps",
];

#[derive(clap::Args)]
#[command(next_help_heading = "Worksheets")]
pub(super) struct Class {
    /// Make a blank exercise and its answer key from --seed, for --algorithm [default: alphabeta]
    #[arg(long, conflicts_with_all = FOR_SEARCHES)]
    pub(super) worksheet: bool,
    /// Make a different one for each student: their number, or a file with a name on each line
    #[arg(long, value_name = "N|FILE", requires = "worksheet", conflicts_with_all = FOR_SEARCHES)]
    students: Option<PathBuf>,
    /// Make the one of this student, by name or number; may be repeated
    #[arg(long, value_name = "NAME", requires = "worksheet", conflicts_with_all = FOR_SEARCHES, conflicts_with = "students")]
    student: Vec<String>,
    /// Write the answer keys here [default: --output, with `-key` added to its name]
    #[arg(long, value_name = "FILE", requires_all = ["worksheet", "output"], conflicts_with_all = FOR_SEARCHES)]
    key: Option<PathBuf>,
}

pub(super) fn run(
    class: &Class,
    algorithm: Option<&str>,
    depth: Option<u32>,
    seed: u64,
    output: Option<&Path>,
    console: &Console,
) -> Result<Exit> {
    let mut algorithm = Spec::parse(algorithm.unwrap_or("alphabeta"))?;
    if let Some(depth) = depth {
        algorithm.fill_from(&Spec::parse(&format!("any:depth={depth}"))?);
    }
    let sheets = Worksheet::for_class(&algorithm, seed, &class.names(console)?)?;
    let mut written = Vec::new();
    if let Some(path) = output {
        let blanks: Vec<_> = sheets.iter().map(|sheet| &sheet.blank.svg[..]).collect();
        let keys: Vec<_> = sheets.iter().map(|sheet| &sheet.key.svg[..]).collect();
        let list = class.students.as_deref();
        let key = write_worksheets([&blanks, &keys], path, class.key.as_deref(), &|path, kind| {
            console.claim_file(path, kind, list.as_slice())
        })?;
        written = vec![path.to_owned(), key];
    }
    if console.is_json() {
        sheets.iter().try_for_each(|sheet| console.json(&counterplay::json::worksheet(sheet)))?;
    } else if written.is_empty() {
        let blanks = sheets.iter().map(|sheet| &sheet.blank.text[..]);
        let all: Vec<_> = blanks.chain(sheets.iter().map(|sheet| &sheet.key.text[..])).collect();
        console.text(all.join("\n\n"))?;
    } else {
        written.iter().try_for_each(|path| name_file(path, console))?;
    }
    Ok(Exit::Done)
}

impl Class {
    fn names(&self, console: &Console) -> Result<Vec<String>> {
        let Some(path) = &self.students else {
            return Ok(if self.student.is_empty() {
                vec![String::new()]
            } else {
                self.student.clone()
            });
        };
        if let Ok(count) = path.to_string_lossy().parse() {
            return Ok(Worksheet::numbers(count));
        }
        let list = read_text(path, LARGEST_LIST, console.encoding)?;
        let is_csv = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        let rows = list.split(['\n', '\r']).map(|row| only_cell(row, is_csv));
        let names = rows.filter(|name| !name.as_ref().is_ok_and(String::is_empty));
        names.collect::<Result<_>>().map_err(|error| error.at(printable(&path.to_string_lossy())))
    }
}

/// A further column may hold addresses or marks, which must not end up on a sheet. Outside CSV a
/// comma is part of a name, as in `Smith, Sam`.
fn only_cell(row: &str, is_csv: bool) -> Result<String> {
    let is_separator = |letter| letter == '\t' || (is_csv && matches!(letter, ',' | ';'));
    let row = row.trim_matches(|letter| is_separator(letter) || char::is_whitespace(letter));
    if row.split('"').step_by(2).any(|unquoted| unquoted.contains(is_separator)) {
        let row = quote(row);
        return Err(Error::bad_file(format!("{row} has several columns; keep only the names")));
    }
    let quoted = row.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Ok(quoted.map_or_else(|| row.to_owned(), |name| name.replace("\"\"", "\"")))
}
