//! Scenes side by side on a 16:9 slide.

use std::borrow::Cow;

use counterplay_core::words::{markup, shortened};

use super::diagram::diagram;
use super::{DIAGRAM_STYLE, font_size};
use crate::scene::{Scene, SvgFragment};

const WIDTH: f64 = 1280.0;
const HEIGHT: f64 = 720.0;
const MARGIN: f64 = 32.0;
const HEADING: f64 = 102.0;
const FOOTING: f64 = 58.0;
const LONGEST_LINE: usize = 170;

/// The room for each of so many scenes.
pub(crate) fn stage(scenes: usize, verdict: &str) -> (f64, f64) {
    ((WIDTH - MARGIN) / scenes as f64 - MARGIN, HEIGHT - top(verdict) - HEADING - FOOTING)
}

fn top(verdict: &str) -> f64 {
    if verdict.is_empty() { 0.0 } else { 44.0 }
}

pub(crate) fn slide(scenes: &[Cow<Scene>], verdict: &str) -> String {
    let stage = stage(scenes.len(), verdict);
    let mut body = line((MARGIN, 48.0), WIDTH - 2.0 * MARGIN, 30.0, "heading", verdict);
    for (column, scene) in scenes.iter().enumerate() {
        body += &panel(scene, (MARGIN + column as f64 * (stage.0 + MARGIN), top(verdict)), stage);
    }
    document((WIDTH, HEIGHT), &scenes[0].title, &body)
}

pub(super) fn document((width, height): (f64, f64), title: &str, body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         height='{height}' font-family='Helvetica, Arial, sans-serif' role='img'>\n\
         <title>{}</title>\n<style>{DIAGRAM_STYLE}.heading{{fill:#212b36;font-weight:bold}}</style>\n\
         <rect width='{width}' height='{height}' fill='#fff'/>\n{body}</svg>\n",
        markup(title)
    )
}

/// `drawn` in the middle of a stage, at no more than the `largest` scale.
pub(super) fn centred(
    drawn: &SvgFragment,
    corner: (f64, f64),
    stage: (f64, f64),
    largest: f64,
) -> String {
    let scale = (stage.0 / drawn.width).min(stage.1 / drawn.height).min(largest);
    let x = corner.0 + (stage.0 - drawn.width * scale) / 2.0;
    let y = corner.1 + (stage.1 - drawn.height * scale) / 2.0;
    format!("<g transform='translate({x:.1} {y:.1}) scale({scale:.4})'>{}</g>\n", drawn.svg)
}

fn panel(scene: &Scene, (left, top): (f64, f64), stage @ (width, _): (f64, f64)) -> String {
    let largest = if scene.map.is_some() { f64::MAX } else { 1.5 };
    let title_size = if top > 0.0 { 22.0 } else { 30.0 };
    [
        line((left, top + 48.0), width, title_size, "heading", &scene.title),
        line((left, top + 78.0), width, 19.0, "label", &scene.summary),
        centred(&diagram(scene, stage), (left, top + HEADING), stage, largest),
        line((left, HEIGHT - 36.0), width, 16.0, "label", &scene.omission()),
        line((left, HEIGHT - 15.0), width, 16.0, "label", &scene.legend),
    ]
    .concat()
}

pub(crate) fn line(
    (x, y): (f64, f64),
    width: f64,
    largest: f64,
    class: &str,
    text: &str,
) -> String {
    let text = shortened(text, LONGEST_LINE);
    // Running text is narrower than the figures and capitals that `font_size` allows for.
    let size =
        font_size(text.chars().count(), width * if class == "label" { 1.12 } else { 1.0 }, largest);
    format!(
        "<text class='{class}' x='{x}' y='{y}' font-size='{size:.1}'>{}</text>\n",
        markup(&text)
    )
}
