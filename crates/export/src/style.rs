//! The properties that an SVG element has, from its parent, its attributes and the style sheet.

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, StyleSheet};
use zeno::Transform;

pub(crate) type Colour = [u8; 3];

#[derive(Clone, Default)]
pub(crate) struct Pen {
    pub(crate) width: f32,
    pub(crate) dashes: Vec<f32>,
    pub(crate) has_round_caps: bool,
    pub(crate) has_round_joins: bool,
}

#[derive(Clone)]
pub(crate) struct Style {
    /// It only moves, and scales both axes alike.
    pub(crate) transform: Transform,
    pub(crate) fill: Option<Colour>,
    pub(crate) stroke: Option<Colour>,
    pub(crate) pen: Pen,
    /// The element's own opacity, and that of the groups around it.
    pub(crate) opacity: f32,
    group_opacity: f32,
    pub(crate) font_size: f32,
    pub(crate) is_bold: bool,
    /// The share of a text that lies to the left of its position.
    pub(crate) anchor: f32,
}

impl Style {
    pub(crate) fn initial() -> Style {
        Style {
            transform: Transform::IDENTITY,
            fill: Some([0; 3]),
            stroke: None,
            pen: Pen { width: 1.0, ..Pen::default() },
            opacity: 1.0,
            group_opacity: 1.0,
            font_size: 16.0,
            is_bold: false,
            anchor: 0.0,
        }
    }

    pub(crate) fn of_child(&self, node: Node, sheet: &StyleSheet) -> Result<Style> {
        let group_opacity = self.group_opacity * self.opacity;
        let mut style = Style { opacity: 1.0, group_opacity, ..self.clone() };
        node.attributes().try_for_each(|it| style.set(it.name(), it.value()))?;
        // The rules come in the order of their specificity.
        for rule in sheet.rules.iter().filter(|rule| rule.selector.matches(&Element(node))) {
            rule.declarations.iter().try_for_each(|it| style.set(it.name, it.value))?;
        }
        Ok(style)
    }

    /// Faded groups lie on white paper, so a paler colour is the same as a layer of their own.
    pub(crate) fn faded(&self, colour: Colour) -> Colour {
        colour.map(|part| 255 - (f32::from(255 - part) * self.group_opacity).round() as u8)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "fill" => self.fill = colour(value)?,
            "stroke" => self.stroke = colour(value)?,
            "stroke-width" => self.pen.width = number(value)?,
            "stroke-dasharray" => self.pen.dashes = numbers(value)?,
            "stroke-linecap" => self.pen.has_round_caps = value == "round",
            "stroke-linejoin" => self.pen.has_round_joins = value == "round",
            "opacity" => self.opacity = number(value)?.clamp(0.0, 1.0),
            "font-size" => self.font_size = number(value)?,
            "font-weight" => self.is_bold = value == "bold",
            "text-anchor" if value == "middle" => self.anchor = 0.5,
            "text-anchor" => self.anchor = if value == "end" { 1.0 } else { 0.0 },
            "transform" => value.split_terminator(')').try_for_each(|part| self.apply(part))?,
            _ => {}
        }
        Ok(())
    }

    fn apply(&mut self, function: &str) -> Result<()> {
        let (name, arguments) = function.split_once('(').ok_or_else(|| unknown(function))?;
        let inner = match (name.trim(), &numbers(arguments)?[..]) {
            ("translate", &[x]) => Transform::translation(x, 0.0),
            ("translate", &[x, y]) => Transform::translation(x, y),
            ("scale", &[factor]) => Transform::scale(factor, factor),
            _ => return Err(unknown(function)),
        };
        self.transform = inner.then(&self.transform);
        Ok(())
    }
}

pub(crate) fn unknown(what: &str) -> Error {
    Error::unsupported(format!("{} is no part of our own pictures", quote(what)))
}

pub(crate) fn number(text: &str) -> Result<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| unknown(text))
}

pub(crate) fn numbers(text: &str) -> Result<Vec<f32>> {
    text.split([' ', ',']).filter(|part| !part.is_empty()).map(number).collect()
}

fn colour(text: &str) -> Result<Option<Colour>> {
    let digits = text.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok());
    match (digits, text.len()) {
        (Some(rgb), 4) => Ok(Some([8, 4, 0].map(|shift| (rgb >> shift & 15) as u8 * 17))),
        (Some(rgb), 7) => Ok(Some([16, 8, 0].map(|shift| (rgb >> shift) as u8))),
        _ if text == "none" => Ok(None),
        _ => Err(unknown(text)),
    }
}

struct Element<'a>(Node<'a, 'a>);

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Element)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, _: PseudoClass<'_>) -> bool {
        false
    }
}
