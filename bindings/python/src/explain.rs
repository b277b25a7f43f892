//! Pictures of searches, and worksheets.

use counterplay::explain::{Explanation, Options, Picture, Sheet, Tree, Worksheet};
use counterplay::spec::Spec;
use counterplay::{Limits, Result, json as shapes};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::calls::{ExceptionSlot, LimitOptions, options};

const MOST_STEPS: usize = 10_000;

pub(crate) fn drawn(picture: &Picture) -> Value {
    let (text, steps) = (picture.text(false), picture.steps(MOST_STEPS));
    json!({"text": text, "steps": steps, "svg": picture.svg(), "html": picture.html()})
}

/// What to watch, of a match or of a typed tree.
#[derive(Deserialize)]
pub(crate) struct Watching {
    algorithm: Option<String>,
    compare: Option<String>,
    symmetry: bool,
    width: Option<usize>,
    seed: u64,
}

impl Watching {
    pub(crate) fn run(
        &self,
        limits: Limits,
        explain: &dyn Fn(Option<&str>, &Options) -> Result<Explanation>,
    ) -> Result<Value> {
        let mut options = Options::default();
        (options.limits, options.seed, options.symmetry) = (limits, self.seed, self.symmetry);
        let first = explain(self.algorithm.as_deref(), &options)?;
        let second =
            self.compare.as_deref().map(|spec| explain(Some(spec), &options)).transpose()?;
        let draw =
            |picture: Picture| drawn(&self.width.into_iter().fold(picture, Picture::with_width));
        let mut object = shapes::comparison(&first, second.as_ref());
        object["picture"] = match second {
            Some(second) => {
                let both = Picture::compare(&first, &second);
                object["compared"]["picture"] = draw(second.picture);
                draw(both)
            }
            None => draw(first.picture),
        };
        Ok(object)
    }
}

#[pyfunction]
pub(crate) fn explain_tree(py: Python<'_>, tree: &str, settings: &str) -> PyResult<String> {
    let (watching, limits) =
        (options::<Watching>(settings)?, options::<LimitOptions>(settings)?.limits()?);
    ExceptionSlot::default().run(py, |cancel| {
        let tree = Tree::parse(tree)?;
        let found = watching.run(limits.with_cancel(cancel), &|algorithm, options| {
            tree.explain(Spec::parse(algorithm.unwrap_or(tree.usual_algorithm()))?, options)
        });
        Ok(found?.to_string())
    })
}

#[derive(FromPyObject)]
pub(crate) enum Students {
    Count(u64),
    Names(Vec<String>),
}

#[pyfunction]
pub(crate) fn worksheets(
    py: Python<'_>,
    algorithm: &str,
    seed: u64,
    students: Students,
) -> PyResult<String> {
    let names = match students {
        Students::Count(count) => Worksheet::numbers(count),
        Students::Names(names) => names,
    };
    let side = |sheet: &Sheet| json!({"text": sheet.text, "svg": sheet.svg});
    let object = |sheet: &Worksheet| {
        let mut object = shapes::worksheet(sheet);
        (object["blank"], object["key"]) = (side(&sheet.blank), side(&sheet.key));
        object
    };
    ExceptionSlot::default().run(py, |_| {
        let sheets = Worksheet::for_class(&Spec::parse(algorithm)?, seed, &names)?;
        Ok(Value::from_iter(sheets.iter().map(object)).to_string())
    })
}
