//! The picture of a search or of a strategy: in a file, or in the terminal.

use std::path::Path;

use counterplay::Result;
use counterplay::equilibrium::Strategy;
use counterplay::explain::Picture;
use counterplay::files::write_atomically;
use counterplay::notation::quote;
use counterplay::pictures::Form;

use crate::console::{Console, DIM};

/// The file to write, if any, and its form.
pub(crate) struct PictureOutput<'a>(Option<(&'a Path, Form)>);

impl<'a> PictureOutput<'a> {
    /// Claims an `output` of a known form, before any search.
    pub(crate) fn new(
        output: Option<&'a Path>,
        input: Option<&Path>,
        console: &Console,
    ) -> Result<Self> {
        let Some(path) = output else { return Ok(PictureOutput(None)) };
        let form = Form::of(path).map_err(|error| error.at("--output"))?;
        console.claim_file(path, form.kind(), input.as_slice())?;
        Ok(PictureOutput(Some((path, form))))
    }

    pub(crate) fn write(&self, picture: &Picture) -> Result<()> {
        self.write_either(&|| picture.svg(), &|| picture.html())
    }

    /// Writes a picture that has no steps.
    #[cfg(feature = "puzzle")]
    pub(crate) fn write_still(&self, svg: &dyn Fn() -> String) -> Result<()> {
        self.0.map_or(Ok(()), |(path, form)| write_atomically(path, form.render(&[&svg()])?))
    }

    fn write_either(&self, slide: &dyn Fn() -> String, page: &dyn Fn() -> String) -> Result<()> {
        match self.0 {
            Some((path, Form::Html)) => write_atomically(path, page()),
            Some((path, form)) => write_atomically(path, form.render(&[&slide()])?),
            None => Ok(()),
        }
    }

    /// Writes a strategy's picture, and prints it.
    pub(crate) fn show_strategy(&self, strategy: &Strategy, console: &Console) -> Result<()> {
        self.write_either(&|| strategy.svg(), &|| strategy.html())?;
        if console.is_json() {
            return console.json(&counterplay::json::strategy(strategy));
        }
        console.text(strategy.text())?;
        self.name_file(console)
    }

    /// Prints the first `steps` sentences and the tree, for people.
    pub(crate) fn print(&self, picture: &Picture, steps: usize, console: &Console) -> Result<()> {
        if console.is_json() {
            return Ok(());
        } else if steps > 0 {
            console.text(picture.steps(steps))?;
        }
        console.text(picture.text(console.has_colour()))?;
        self.name_file(console)
    }

    fn name_file(&self, console: &Console) -> Result<()> {
        self.0.map_or(Ok(()), |(path, _)| name_file(path, console))
    }
}

pub(crate) fn name_file(path: &Path, console: &Console) -> Result<()> {
    console.line(console.paint(DIM, format!("Wrote {}", quote(&path.to_string_lossy()))))
}
