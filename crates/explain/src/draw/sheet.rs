//! Sheets of A4 paper, lying on their side.

use counterplay_core::words::shortened;

use super::slide::{centred, document, line};
use crate::scene::SvgFragment;

const PAPER: (f64, f64) = (1123.0, 794.0);
const MARGIN: f64 = 48.0;
const LONGEST_NAME: usize = 60;
/// The room for the figure.
pub(crate) const STAGE: (f64, f64) = (PAPER.0 - 2.0 * MARGIN, 490.0);

/// A `figure` under a heading and up to three lines of `task`, and over two lines of `answers`.
pub(crate) fn sheet(
    [title, name]: [&str; 2],
    task: &[&str],
    figure: &SvgFragment,
    answers: &[String],
) -> String {
    let half = STAGE.0 / 2.0;
    let mut body = line((MARGIN, 70.0), half - 16.0, 26.0, "heading", title);
    body += &line((MARGIN + half, 70.0), half, 19.0, "label", &shortened(name, LONGEST_NAME));
    for (row, text) in task.iter().enumerate() {
        body += &line((MARGIN, 108.0 + 23.0 * row as f64), STAGE.0, 16.0, "label", text);
    }
    body += &centred(figure, (MARGIN, 178.0), STAGE, 1.5);
    for (row, text) in answers.iter().enumerate() {
        body += &line((MARGIN, 710.0 + 36.0 * row as f64), STAGE.0, 18.0, "label", text);
    }
    document(PAPER, title, &body)
}

/// Our SVG documents in one HTML document, which prints each on a sheet of its own.
pub fn printable_page(svgs: &[&str]) -> String {
    let title = svgs.first().and_then(|svg| svg.lines().find(|line| line.starts_with("<title>")));
    format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; \
         style-src 'unsafe-inline'\">\n{}\n\
         <style>@page{{size:landscape;margin:0}}body{{margin:0}}\
         svg{{display:block;width:100%;height:auto;max-height:100vh}}\
         svg+svg{{break-before:page}}</style>\n{}</html>\n",
        title.unwrap_or_default(),
        svgs.concat()
    )
}
