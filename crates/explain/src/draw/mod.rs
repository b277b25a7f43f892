//! A folded scene in each form. Users' text enters SVG and HTML only through `markup`.

pub(crate) mod board;
pub(crate) mod diagram;
pub(crate) mod layout;
mod map;
pub(crate) mod page;
pub(crate) mod sheet;
pub(crate) mod slide;
pub(crate) mod terminal;

/// The looks of a diagram, on a slide and on the page.
const DIAGRAM_STYLE: &str = include_str!("diagram.css");

/// The size, up to `most`, at which `letters` of ordinary text fit in `width`.
fn font_size(letters: usize, width: f64, most: f64) -> f64 {
    most.min(width / (0.56 * letters.max(1) as f64))
}
