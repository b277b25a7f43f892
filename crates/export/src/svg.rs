//! From an SVG document to a display list.

use counterplay_core::{Error, Result};
use roxmltree::{Document, Node};
use simplecss::StyleSheet;
use zeno::{Command, PathBuilder, PathData, Point, Transform};

use crate::font::{EM, Font, Glyph};
use crate::style::{Colour, Pen, Style, number, numbers, unknown};

const LONGEST_SIDE: f32 = 4096.0;

/// Lengths are in the page's pixels, from its top left corner.
pub(crate) struct Page {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) items: Vec<Item>,
}

pub(crate) struct Item {
    pub(crate) shape: Shape,
    pub(crate) colour: Colour,
    pub(crate) opacity: f32,
}

pub(crate) enum Shape {
    Fill(Vec<Command>),
    Stroke(Vec<Command>, Pen),
    Text(Text),
}

pub(crate) struct Text {
    /// The left end of the baseline.
    pub(crate) origin: Point,
    pub(crate) size: f32,
    pub(crate) glyphs: Vec<Glyph>,
}

impl Text {
    pub(crate) fn outline(&self, font: &Font) -> Vec<Command> {
        let (scale, mut x, mut path) = (self.size / EM, self.origin.x, Vec::new());
        for &glyph in &self.glyphs {
            let placed = Transform::new(scale, 0.0, 0.0, -scale, x, self.origin.y);
            path.extend(transformed(&font.outline(glyph), &placed));
            x += glyph.advance * scale;
        }
        path
    }
}

pub(crate) fn transformed(path: &[Command], transform: &Transform) -> Vec<Command> {
    path.iter().map(|command| command.transform(transform)).collect()
}

impl Page {
    pub(crate) fn read(svg: &str, font: &Font) -> Result<Page> {
        let document = Document::parse(svg).map_err(|error| Error::bad_file(error.to_string()))?;
        let root = document.root_element();
        let (width, height) = (length(root, "width")?, length(root, "height")?);
        if ![width, height].iter().all(|side| (1.0..=LONGEST_SIDE).contains(side)) {
            return Err(Error::unsupported(format!("a side must be 1 to {LONGEST_SIDE} pixels")));
        }
        let mut style = Style::initial();
        if let [_, _, across, _] = numbers(root.attribute("viewBox").unwrap_or_default())?[..] {
            style.transform = Transform::scale(width / across, width / across);
        }
        let css = root.children().find(|node| node.has_tag_name("style"));
        let sheet = StyleSheet::parse(css.and_then(|node| node.text()).unwrap_or_default());
        let (mut page, mut waiting) =
            (Page { width, height, items: Vec::new() }, vec![(root, style)]);
        while let Some((node, inherited)) = waiting.pop() {
            let style = inherited.of_child(node, &sheet)?;
            match node.tag_name().name() {
                "title" | "style" => {}
                "svg" | "g" => {
                    let children = node.children().rev().filter(Node::is_element);
                    waiting.extend(children.map(|child| (child, style.clone())));
                }
                "text" => page.add_text(node, &style, font)?,
                _ => {
                    let path = transformed(&path_of(node)?, &style.transform);
                    page.add(Shape::Fill(path.clone()), style.fill, &style);
                    page.add_stroke(path, &style);
                }
            }
        }
        Ok(page)
    }

    fn add(&mut self, shape: Shape, colour: Option<Colour>, style: &Style) {
        let item = |colour| Item { shape, colour: style.faded(colour), opacity: style.opacity };
        self.items.extend(colour.map(item));
    }

    fn add_stroke(&mut self, path: Vec<Command>, style: &Style) {
        let scale = style.transform.xx;
        let dashes = style.pen.dashes.iter().map(|dash| dash * scale).collect();
        let pen = Pen { width: style.pen.width * scale, dashes, ..style.pen };
        self.add(Shape::Stroke(path, pen), style.stroke, style);
    }

    fn add_text(&mut self, node: Node, style: &Style, font: &Font) -> Result<()> {
        let Some(content) = node.text() else { return Ok(()) };
        let glyphs = font.glyphs(content, style.is_bold)?;
        let width = glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * style.font_size / EM;
        let origin = Point::new(length(node, "x")? - width * style.anchor, length(node, "y")?);
        let (origin, scale) = (style.transform.transform_point(origin), style.transform.xx);
        let text = Text { origin, size: style.font_size * scale, glyphs };
        let outline = style.stroke.map(|_| text.outline(font));
        self.add(Shape::Text(text), style.fill, style);
        outline.into_iter().for_each(|outline| self.add_stroke(outline, style));
        Ok(())
    }
}

fn length(node: Node, name: &str) -> Result<f32> {
    node.attribute(name).map_or(Ok(0.0), number)
}

fn path_of(node: Node) -> Result<Vec<Command>> {
    let (mut path, get) = (Vec::new(), |name| length(node, name));
    match node.tag_name().name() {
        "path" => path.extend(node.attribute("d").unwrap_or_default().commands()),
        "circle" => _ = path.add_circle([get("cx")?, get("cy")?], get("r")?),
        "rect" => {
            let (corner, width, height) = ([get("x")?, get("y")?], get("width")?, get("height")?);
            match get("rx")? {
                0.0 => path.add_rect(corner, width, height),
                radius => path.add_round_rect(corner, width, height, radius, radius),
            };
        }
        name @ ("polyline" | "polygon") => {
            for pair in numbers(node.attribute("points").unwrap_or_default())?.chunks_exact(2) {
                let command = if path.is_empty() { Command::MoveTo } else { Command::LineTo };
                path.push(command(Point::new(pair[0], pair[1])));
            }
            path.extend((name == "polygon").then_some(Command::Close));
        }
        name => return Err(unknown(name)),
    }
    Ok(path)
}
