//! Writing files, under the command's check.

use std::path::{Path, PathBuf};

use counterplay::Result;
use counterplay::files::{read_text, write_atomically};
use counterplay::outputs::{Kind, Outputs};
use counterplay::pictures::{Form, write_worksheets};
use pyo3::prelude::*;

use crate::calls::raised;

const LARGEST_TEXT: u64 = 16 << 20;
const OVERWRITE: &str = "overwrite=True";

/// Claims `path` until the answer is dropped.
pub(crate) fn claim(path: &Path, kind: Kind, inputs: &[&Path], overwrite: bool) -> Result<Outputs> {
    let outputs = Outputs::new(overwrite, OVERWRITE);
    outputs.claim(path, kind, inputs).map(|()| outputs)
}

/// Writes the form of a picture that the file's ending names.
#[pyfunction]
pub(crate) fn save_picture(
    path: PathBuf,
    text: &str,
    svg: &str,
    html: Option<&str>,
    overwrite: bool,
) -> PyResult<()> {
    // Plain text has no room for a mark, so ours is known by its title or by the top of its tree.
    let is_ours = |path: &Path| {
        let old = read_text(path, LARGEST_TEXT, None).unwrap_or_default();
        let lines: Vec<_> = old.lines().take(4).collect();
        let is_branch = |line: &str| line.starts_with("├─ ") || line.starts_with("└─ ");
        lines.first().copied() == text.lines().next()
            || matches!(lines[..], [_, "", _, child] if is_branch(child))
    };
    let write = || {
        let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        let form = (!is_text).then(|| Form::of(&path)).transpose()?;
        let kind = form.map_or(Kind::Tested("one of our pictures", &is_ours), |form| form.kind());
        let _claim = claim(&path, kind, &[], overwrite)?;
        match (form, html) {
            (None, _) => write_atomically(&path, text),
            (Some(Form::Html), Some(page)) => write_atomically(&path, page),
            (Some(form), _) => write_atomically(&path, form.render(&[svg])?),
        }
    };
    write().map_err(raised)
}

/// Gives the path of the answer keys.
#[pyfunction]
pub(crate) fn save_worksheets(
    py: Python<'_>,
    svgs: [Vec<String>; 2],
    path: PathBuf,
    key: Option<PathBuf>,
    overwrite: bool,
) -> PyResult<PathBuf> {
    let [blanks, keys] = svgs.each_ref().map(|all| Vec::from_iter(all.iter().map(String::as_str)));
    let write = || {
        let outputs = Outputs::new(overwrite, OVERWRITE);
        let claim = |path: &Path, kind: Kind| outputs.claim(path, kind, &[]);
        write_worksheets([&blanks, &keys], &path, key.as_deref(), &claim)
    };
    py.detach(write).map_err(raised)
}
