//! A scene as SVG elements. The page puts the same parts together for itself.

use counterplay_core::words::{grouped, markup, shortened};

use super::layout::{BADGE, LINE, Layout, Metrics, fit};
use super::{font_size, map};
use crate::scene::{Appearance, Mark, Role, Scene, SvgFragment};

const LONGEST_LABEL: usize = 24;

/// The scene as it ends, laid out for a stage of this size.
pub(crate) fn diagram(scene: &Scene, stage: (f64, f64)) -> SvgFragment {
    if let Some(map) = &scene.map {
        return map::with_rulers(map::drawing(scene, map));
    }
    let layout = Layout::new(scene, stage);
    let nodes = (0..scene.nodes.len()).map(|index| node(scene, index, &layout));
    let svg = format!("<g text-anchor='middle'>\n{}</g>", nodes.collect::<String>());
    SvgFragment { width: layout.width, height: layout.height, svg }
}

/// The letters of a value and of a note.
pub(super) fn letters(look: &Appearance) -> (usize, usize) {
    (look.value.chars().count(), look.note.chars().count())
}

pub(super) fn text(class: &str, y: f64, size: f64, content: &str) -> String {
    let baseline = y + size * 0.35;
    format!(
        "<text class='{class}' y='{baseline:.0}' font-size='{size:.1}'>{}</text>",
        markup(content)
    )
}

/// A node with the line from its parent.
fn node(scene: &Scene, index: usize, layout: &Layout) -> String {
    let (node, (x, y), metrics) = (&scene.nodes[index], layout.tops[index], layout.metrics);
    let bottom = |index: usize| {
        metrics.height() - if scene.nodes[index].look.note.is_empty() { metrics.note } else { 0.0 }
    };
    let sketch = layout.boards[index].as_ref();
    let mut parts = String::new();
    if let Some(parent) = node.parent {
        let (from_x, top) = (layout.tops[parent].0 - x, layout.tops[parent].1 - y);
        let mut from_y = top + bottom(parent);
        from_y += if scene.nodes[parent].look.note.is_empty() { 0.0 } else { 4.0 };
        let mut path = format!("M{from_x:.0} {from_y:.0}");
        if scene.is_banded {
            // It passes under what is written below the parent's siblings.
            from_y = top + metrics.height() + LINE;
            path += &format!("V{from_y:.0}");
        }
        let end = entry(metrics, &node.edge, sketch.is_some());
        parts += &format!("<path class='edge' d='{path}L0 0V{end:.0}'/>");
        if node.look.mark == Mark::Cut && scene.nodes[parent].look.mark != Mark::Cut {
            let (at_x, at_y) = (from_x * 0.3 - 7.0, from_y * 0.3 - 7.0);
            parts += &format!("<path class='cross' d='M{at_x:.0} {at_y:.0}l14 14m0-14l-14 14'/>");
        }
    }
    parts += &label(&node.edge, metrics);
    parts.extend(sketch.map(|sketch| board(sketch, metrics)));
    // The columns from its first child to its last are a node's own.
    let first = node.children.first().filter(|_| !scene.is_banded);
    let span = first.map_or(0.0, |&first| 2.0 * (x - layout.tops[first].0) / metrics.pitch);
    let spread = (0.85 * (span + 1.0)).clamp(1.0, 2.5);
    parts += &badge(node.role, &node.look, letters(&node.look), metrics, spread);
    let beneath = match scene.folded_into(index) {
        _ if node.continues => "continues →".to_owned(),
        folded @ 1.. if node.children.is_empty() => format!("+{}", grouped(folded)),
        _ => String::new(),
    };
    if !beneath.is_empty() {
        let size = font_size(beneath.chars().count(), metrics.pitch - 6.0, 16.0);
        parts += &text("folded", bottom(index) + LINE / 2.0, size, &beneath);
    }
    let class = node.look.mark.class();
    format!("<g class='node {class}' transform='translate({x:.0} {y:.0})'>{parts}</g>\n")
}

/// How far below a node's top the line from its parent ends.
pub(super) fn entry(metrics: Metrics, edge: &str, has_board: bool) -> f64 {
    match has_board {
        _ if !edge.is_empty() => 0.0,
        true => metrics.label,
        false => metrics.label + metrics.board,
    }
}

pub(super) fn label(edge: &str, metrics: Metrics) -> String {
    if edge.is_empty() {
        return String::new();
    }
    let label = shortened(edge, LONGEST_LABEL);
    text("label", LINE / 2.0, font_size(label.chars().count(), metrics.pitch - 6.0, 18.0), &label)
}

pub(super) fn board(sketch: &SvgFragment, metrics: Metrics) -> String {
    let (scale, svg) = (fit(sketch), &sketch.svg);
    let (left, top) = (-sketch.width * scale / 2.0, metrics.label);
    format!(
        "<g class='board' transform='translate({left:.1} {top:.0}) scale({scale:.4})'>{svg}</g>"
    )
}

/// A shape with its value and its note, sized for the `longest` of each. The note may `spread`
/// over more than one column.
pub(super) fn badge(
    role: Role,
    look: &Appearance,
    longest: (usize, usize),
    metrics: Metrics,
    spread: f64,
) -> String {
    let (top, room) = (metrics.label + metrics.board, metrics.pitch - 6.0);
    let slant = if matches!(role, Role::Leaf | Role::Plain | Role::More(_)) { 10.0 } else { 22.0 };
    let width = (longest.0 as f64 * 14.0 + slant).clamp(slant + 34.0, room.max(slant + 34.0));
    let sizes = (
        font_size(longest.0, width - slant, 22.0),
        font_size(longest.1, spread * room * 1.1, 17.0),
    );
    shape(role, width / 2.0, top)
        + &text("value", top + BADGE / 2.0, sizes.0, &look.value)
        + &text("note", top + BADGE + LINE / 2.0, sizes.1, &look.note)
}

fn shape(role: Role, half: f64, top: f64) -> String {
    let (bottom, narrow) = (top + BADGE, half - 11.0);
    let (upper, lower) = match role {
        Role::Max => (narrow, half),
        Role::Min => (half, narrow),
        _ => {
            let radius = match role {
                Role::Chance => BADGE / 2.0,
                Role::Leaf => 0.0,
                _ => 7.0,
            };
            return format!(
                "<rect class='shape' x='-{half:.0}' y='{top:.0}' width='{:.0}' height='{BADGE}' \
                 rx='{radius}'/>",
                2.0 * half
            );
        }
    };
    format!(
        "<path class='shape' d='M-{upper:.0} {top:.0}H{upper:.0}L{lower:.0} {bottom:.0}H-{lower:.0}z'/>"
    )
}
