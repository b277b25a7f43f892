//! `explain --worksheet`: exercises for a class, and their answer keys.

use std::path::{Path, PathBuf};

use counterplay::Result;
use counterplay::explain::Worksheet;
use counterplay::files::read_text;
use counterplay::pictures::write_worksheets;
use counterplay::spec::Spec;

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
        let names = list.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        Ok(names.map(str::to_owned).collect())
    }
}
