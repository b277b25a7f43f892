//! Scenes as text.

use std::borrow::Cow;

use counterplay_core::notation::printable;
use counterplay_core::words::{counted, grouped, shortened};

use super::map;
use crate::scene::{Mark, Role, Scene};

const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const PLAIN: &str = "\x1b[0m";
const LONGEST_LABEL: usize = 40;

pub(crate) fn trees(scenes: &[Cow<Scene>], verdict: &str, colour: bool) -> String {
    let mut lines = Vec::new();
    for scene in scenes {
        lines.extend([paint(BOLD, &scene.title, colour), String::new()]);
        lines.extend(tree(scene, colour));
        lines.push(String::new());
        lines.extend([scene.omission()].into_iter().filter(|line| !line.is_empty()));
        lines.extend([printable(&scene.summary), String::new()]);
    }
    lines.push(paint(BOLD, verdict, colour && !verdict.is_empty()));
    lines.join("\n").trim_end().to_owned() + "\n"
}

/// The lines of the tree, of its bands, or of its map.
pub(crate) fn tree(scene: &Scene, colour: bool) -> Vec<String> {
    if let Some(map) = &scene.map {
        return map::text(scene, map);
    }
    let mut lines = Vec::new();
    let roots = (0..scene.nodes.len()).filter(|&index| scene.nodes[index].parent.is_none());
    roots.for_each(|root| branch(scene, root, ("", ""), colour, &mut lines));
    lines
}

fn paint(style: &str, text: &str, colour: bool) -> String {
    let text = printable(text);
    if colour && !style.is_empty() { format!("{style}{text}{PLAIN}") } else { text }
}

/// A node after `lead`, and its children after `indent`.
fn branch(
    scene: &Scene,
    index: usize,
    (lead, indent): (&str, &str),
    colour: bool,
    lines: &mut Vec<String>,
) {
    let node = &scene.nodes[index];
    let role = match node.role {
        Role::Max => "MAX",
        Role::Min => "MIN",
        Role::Chance => "chance",
        _ => "",
    };
    let (style, mark) = match node.look.mark {
        Mark::Best => (BOLD, "*"),
        Mark::Cut => (DIM, "cut"),
        Mark::Open => ("", "open"),
        _ => ("", ""),
    };
    let edge = shortened(&node.edge, LONGEST_LABEL);
    let edge = if edge.is_empty() { edge } else { edge + ":" };
    let note =
        if node.look.note.is_empty() { String::new() } else { format!("[{}]", node.look.note) };
    let folded = match scene.folded_into(index) {
        0 => String::new(),
        folded => format!("+{}", grouped(folded)),
    };
    let mut parts =
        vec![&edge[..], role, node.name.as_ref().unwrap_or(&node.look.value), &note, &folded, mark];
    parts.retain(|part| !part.is_empty());
    lines.push(format!("{lead}{}", paint(style, &parts.join(" "), colour)));
    for (place, &child) in node.children.iter().enumerate() {
        let (lead, more) = if place + 1 == node.children.len() {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        branch(
            scene,
            child,
            (&format!("{indent}{lead}"), &format!("{indent}{more}")),
            colour,
            lines,
        );
    }
}

pub(crate) fn steps(scenes: &[Scene], most: usize) -> String {
    let mut text = String::new();
    for scene in scenes {
        let last = scene.steps.len();
        for (number, step) in (1..).zip(&scene.steps).filter(|&(at, _)| at <= most || at == last) {
            if number > most.saturating_add(1) {
                text +=
                    &format!("      ({} left out)\n", counted((last - most - 1) as u64, "step"));
            }
            text += &format!("{number:>4}. {}\n", printable(&step.sentence));
            text.extend(step.lists.iter().map(|list| format!("        {}\n", printable(list))));
        }
        text += "\n";
    }
    text
}
