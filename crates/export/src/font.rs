//! The glyphs of DejaVu Sans Condensed, whose widths are near those of Helvetica.

use counterplay_core::{Error, Result};
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use zeno::{Command, PathBuilder};

/// The units of an outline in one em.
pub(crate) const EM: f32 = 2048.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Glyph {
    pub(crate) character: char,
    pub(crate) advance: f32,
    is_bold: bool,
    id: GlyphId,
}

pub(crate) struct Font([Face<'static>; 2]);

impl Font {
    pub(crate) fn new() -> Font {
        let files = [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
        Font(files.map(|file| Face::parse(file, 0).expect("the font is built in")))
    }

    /// One glyph for each character, from left to right.
    pub(crate) fn glyphs(&self, text: &str, is_bold: bool) -> Result<Vec<Glyph>> {
        let face = &self.0[usize::from(is_bold)];
        let glyph = |character| {
            let id = face.glyph_index(character).filter(|_| !needs_shaping(character));
            let id = id.ok_or_else(|| {
                Error::unsupported(format!(
                    "the font of PNG and PDF cannot write `{character}`; \
                     write .html or .svg, which a browser can print to PDF"
                ))
            })?;
            let advance = face.glyph_hor_advance(id).unwrap_or(0).into();
            Ok(Glyph { character, advance, is_bold, id })
        };
        let is_variation_selector = |character| matches!(character, '\u{FE00}'..='\u{FE0F}');
        text.chars().filter(|&character| !is_variation_selector(character)).map(glyph).collect()
    }

    /// Its y axis points up.
    pub(crate) fn outline(&self, glyph: Glyph) -> Vec<Command> {
        let mut outline = Outline(Vec::new());
        self.0[usize::from(glyph.is_bold)].outline_glyph(glyph.id, &mut outline);
        outline.0
    }
}

/// The font has Hebrew, Arabic and N'Ko, but a row of their glyphs would read backwards.
fn needs_shaping(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FEFC}')
}

struct Outline(Vec<Command>);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to([x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to([x1, y1], [x, y]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to([x1, y1], [x2, y2], [x, y]);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
