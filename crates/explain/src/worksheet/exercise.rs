//! An exercise, and its two sheets.

use counterplay_core::notation::printable;
use serde_json::Value;

use crate::draw::sheet::sheet;
use crate::scene::SvgFragment;

pub(super) const BLANK: &str = "__________";

/// One side of a worksheet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// For a terminal.
    pub text: String,
    /// An SVG document in the shape of A4 paper.
    pub svg: String,
}

/// What an algorithm sets.
pub(super) struct Exercise {
    pub(super) title: &'static str,
    pub(super) task: &'static [&'static str],
    pub(super) given: Value,
    pub(super) answers: Value,
    /// The blank one, and the key.
    pub(super) figures: [(String, SvgFragment); 2],
    /// Lines of questions, each with its answer.
    pub(super) questions: [Vec<(&'static str, String)>; 2],
}

impl Exercise {
    pub(super) fn sheet(&self, heading @ [title, name]: [&str; 2], is_key: bool) -> Sheet {
        let (text, figure) = &self.figures[usize::from(is_key)];
        let line = |questions: &Vec<(&str, String)>| {
            let blank = BLANK.repeat(if questions.len() == 1 { 4 } else { 2 });
            let ask = |(question, answer): &(&str, String)| {
                format!("{question}: {}", if is_key { answer } else { &blank })
            };
            questions.iter().map(ask).collect::<Vec<_>>().join("        ")
        };
        let answers = self.questions.each_ref().map(line);
        let (name, task) = (printable(name), self.task.join("\n"));
        Sheet {
            text: format!(
                "{title}\n{name}\n\n{task}\n\n{text}\n\n{}\n",
                answers.join("\n").trim_end()
            ),
            svg: sheet(heading, self.task, figure, &answers),
        }
    }
}
