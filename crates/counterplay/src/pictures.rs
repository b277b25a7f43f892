//! The files of pictures, as the command and the bindings write them.

use std::path::{Path, PathBuf};

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use counterplay_explain::printable_page;
use counterplay_export::{MARK, pdf, png};
use counterplay_files::{is_same_file, write_atomically};

use crate::outputs::Kind;

/// A file's format.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Form {
    Svg,
    Html,
    Png,
    Pdf,
}

impl Form {
    /// The form that the file's ending names.
    pub fn of(path: &Path) -> Result<Form> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Form::Svg),
            Some("html" | "htm") => Ok(Form::Html),
            Some("png") => Ok(Form::Png),
            Some("pdf") => Ok(Form::Pdf),
            _ => Err(Error::bad_spec(format!(
                "{} should end in .svg, .png, .pdf or .html",
                quote(&path.to_string_lossy())
            ))),
        }
    }

    /// What a file of this form may replace.
    pub fn kind(self) -> Kind<'static> {
        match self {
            Form::Svg => Kind::SLIDE,
            Form::Html => Kind::PAGE,
            Form::Png | Form::Pdf => Kind::Marked("one of our pictures", MARK),
        }
    }

    /// A file that holds these SVG documents.
    pub fn render(self, svgs: &[&str]) -> Result<Vec<u8>> {
        match (self, svgs) {
            (Form::Html, _) => Ok(printable_page(svgs).into_bytes()),
            (Form::Pdf, _) => pdf(svgs),
            (Form::Svg, [svg]) => Ok(svg.as_bytes().to_vec()),
            (Form::Png, [svg]) => png(svg),
            _ => Err(Error::bad_spec(format!(
                "SVG and PNG hold one page, and there are {}; write .pdf or .html",
                svgs.len()
            ))),
        }
    }
}

/// Writes worksheets to `path`, and their answer keys to `key` or else beside them. It gives the
/// path of the keys. Nothing is written until `claim` has accepted both files.
pub fn write_worksheets(
    [blanks, keys]: [&[&str]; 2],
    path: &Path,
    key: Option<&Path>,
    claim: &dyn Fn(&Path, Kind) -> Result<()>,
) -> Result<PathBuf> {
    let form = Form::of(path)?;
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.extend(["-key.".as_ref(), path.extension().unwrap_or_default()]);
    let key = key.map_or_else(|| path.with_file_name(name), Path::to_owned);
    let key_form = Form::of(&key)?;
    if key == path || is_same_file(&key, path) {
        return Err(Error::bad_spec("the answer keys need a file of their own"));
    }
    claim(path, form.kind())?;
    claim(&key, key_form.kind())?;
    let (blanks, keys) = (form.render(blanks)?, key_form.render(keys)?);
    write_atomically(path, blanks)?;
    write_atomically(&key, keys).map(|()| key)
}
