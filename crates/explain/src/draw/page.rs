//! Scenes as one page that steps through them. Its script lays the nodes out anew for each step.

use std::collections::HashMap;

use counterplay_core::words::markup;
use serde_json::{Value, json};

use super::diagram::{badge, board, entry, label, letters};
use super::layout::{Metrics, tall};
use super::{DIAGRAM_STYLE, map};
use crate::scene::{Appearance, Kind, Mark, Scene, Step};

const STYLE: &str = include_str!("page/page.css");
/// Each comes after those that it imports from.
const MODULES: [&str; 5] = [
    include_str!("page/camera.js"),
    include_str!("page/layout.js"),
    include_str!("page/tree.js"),
    include_str!("page/map.js"),
    include_str!("page/steps.js"),
];
/// Past this many bytes of boards, the rest of the nodes go without.
const BOARD_BYTES: usize = 2_000_000;
const WIDEST_PITCH: f64 = 190.0;

pub(crate) fn page(scenes: &[Scene], verdict: &str) -> String {
    let heading = markup(if verdict.is_empty() { &scenes[0].title } else { verdict });
    let sections: String = scenes.iter().map(|scene| section(scene, scenes.len())).collect();
    // With no `<` in it, no text can end the element that holds it.
    let data = Value::from_iter(scenes.iter().map(data)).to_string().replace('<', "\\u003c");
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; \
         style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>{heading}</title>\n<style>{DIAGRAM_STYLE}{STYLE}</style>\n\
         <header><h1>{heading}</h1>\n<nav aria-label='Steps'>\
         <button id='first' title='Home'>Start</button><button id='back'>← Back</button>\
         <button id='next'>Next →</button><button id='last' title='End'>End</button>\
         <input id='slider' type='range' min='0' value='0' aria-label='Step'>\
         <output id='count'></output>\
         <button id='out' aria-label='Zoom out' title='Zoom out (−)'>−</button>\
         <button id='in' aria-label='Zoom in' title='Zoom in (+)'>+</button>\
         <button id='fit' title='Show all that is drawn (0)'>Fit</button>\
         <label><input id='whole' type='checkbox'> Whole tree</label></nav></header>\n\
         <main>{sections}</main>\n\
         <script id='scenes' type='application/json'>{data}</script>\n\
         <script type='module'>{script}</script>\n</html>\n"
    )
}

fn section(scene: &Scene, of: usize) -> String {
    let title = if of > 1 { format!("<h2>{}</h2>", markup(&scene.title)) } else { String::new() };
    let map = scene.map.as_ref().map(|it| map::drawing(scene, it).svg).unwrap_or_default();
    format!(
        "<section>{title}<p class='sentence' aria-live='polite'></p><ul class='lists'></ul>\n\
         <svg class='stage' role='img' aria-label='The search'><g class='world'>{map}</g>\
         <g class='rulers'></g></svg>\n<p class='hint'></p>\
         <p class='legend'>{} <span class='omission'>{}</span></p></section>\n",
        markup(&scene.legend),
        markup(&scene.omission()),
    )
}

/// The `Scene` that `steps.js` describes.
fn data(scene: &Scene) -> Value {
    let look = |look: &Appearance| json!([look.mark.class(), look.value, look.note]);
    let step = |step: &Step| {
        let changes: Vec<_> = step.changes.iter().map(|(at, new)| json!([at, look(new)])).collect();
        json!({"say": step.sentence, "about": step.about, "changes": changes, "lists": step.lists})
    };
    json!({
        "first": Value::from_iter(scene.nodes.iter().map(|node| look(&node.first))),
        "steps": Value::from_iter(scene.steps.iter().map(step)),
        "map": scene.map.as_ref().map(|map| [map.ground.width, map.ground.height]),
        "tree": scene.map.is_none().then(|| tree(scene)),
    })
}

/// The `Tree` that `tree.js` describes.
fn tree(scene: &Scene) -> Value {
    let nodes = &scene.nodes;
    let mut longest: Vec<_> = nodes.iter().map(|node| letters(&node.first)).collect();
    for (index, look) in scene.steps.iter().flat_map(|step| &step.changes) {
        let ((value, note), most) = (letters(look), &mut longest[*index]);
        *most = (most.0.max(value), most.1.max(note));
    }
    let (mut pieces, mut metrics) = (Pieces::default(), Metrics::new(scene, 0.0));
    let mut boards = vec![Vec::new(); nodes.len()];
    let ranks: [&[Mark]; 3] =
        [&[Mark::Best], &[Mark::Done, Mark::Open], &[Mark::Cut, Mark::Unseen]];
    let of_rank = |marks: &'static [Mark]| {
        (0..nodes.len()).filter(move |&index| marks.contains(&nodes[index].look.mark))
    };
    for index in ranks.into_iter().flat_map(of_rank) {
        let art = nodes[index].art.as_ref().filter(|_| pieces.bytes < BOARD_BYTES);
        if let Some(sketch) = art.and_then(|art| art()) {
            boards[index] = pieces.numbers(&board(&sketch, metrics));
            metrics.board = metrics.board.max(tall(&sketch));
        }
    }
    let mut metrics = Metrics::new(scene, metrics.board);
    let widest = longest.iter().map(|&(value, note)| (11 * value).max(9 * note)).max().unwrap_or(0);
    metrics.pitch = (widest as f64 + 8.0).clamp(metrics.pitch, WIDEST_PITCH);
    let node = |(index, mut parts): (usize, Vec<usize>)| {
        let node = &nodes[index];
        let entry = entry(metrics, &node.edge, !parts.is_empty()).round();
        let badge = badge(node.role, &Appearance::default(), longest[index], metrics, 1.0);
        parts.extend(pieces.numbers(&(label(&node.edge, metrics) + &badge)));
        json!([
            node.parent,
            entry as u32,
            u8::from(node.size > 0 && !node.is_more()),
            scene.folded_into(index),
            parts
        ])
    };
    json!({
        "nodes": Value::from_iter(boards.into_iter().enumerate().map(node)),
        "pieces": pieces.all,
        "pitch": metrics.pitch,
        "height": metrics.height(),
        "note": metrics.note,
        "grows": scene.kind != Kind::DepthFirst,
    })
}

/// The tags of all nodes, each once. Boards that differ by a move share most of theirs.
#[derive(Default)]
struct Pieces {
    all: Vec<String>,
    known: HashMap<String, usize>,
    /// About what they and their numbers take in the page.
    bytes: usize,
}

impl Pieces {
    /// Each piece lacks the `<` that begins it.
    fn numbers(&mut self, svg: &str) -> Vec<usize> {
        let number = |piece: &str| {
            self.bytes += 4;
            self.known.get(piece).copied().unwrap_or_else(|| {
                self.bytes += piece.len();
                self.known.insert(piece.to_owned(), self.all.len());
                self.all.push(piece.to_owned());
                self.all.len() - 1
            })
        };
        svg.split('<').skip(1).map(number).collect()
    }
}
