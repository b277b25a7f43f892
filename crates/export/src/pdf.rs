//! Pages as vector graphics in a PDF file. The glyphs that are used become Type 3 fonts, so the
//! text can be searched and copied.

use counterplay_core::Result;
use zeno::{Command, Point};

use crate::file::{MARK, compressed};
use crate::font::{EM, Font, Glyph};
use crate::svg::{Item, Page, Shape, Text};

const POINTS_A_PIXEL: f32 = 0.75;
/// A font's codes are single bytes.
const GLYPHS_A_FONT: usize = 256;
/// The numbers of the objects that others name before they are written.
const PAGES: usize = 2;
const RESOURCES: usize = 3;

/// Our SVG documents as one PDF file, a page each.
pub fn pdf(svgs: &[impl AsRef<str>]) -> Result<Vec<u8>> {
    let mut writer = Writer::new();
    svgs.iter().try_for_each(|svg| writer.add_page(svg.as_ref()))?;
    Ok(writer.finish())
}

struct Writer {
    font: Font,
    /// Numbered from 1.
    objects: Vec<Vec<u8>>,
    pages: Vec<usize>,
    glyphs: Vec<Glyph>,
    opacities: Vec<f32>,
}

impl Writer {
    fn new() -> Writer {
        let catalog = format!("<</Type/Catalog/Pages {PAGES} 0 R>>").into_bytes();
        let (pages, glyphs, opacities) = Default::default();
        let objects = vec![catalog, Vec::new(), Vec::new()];
        Writer { font: Font::new(), objects, pages, glyphs, opacities }
    }

    fn add(&mut self, object: impl Into<Vec<u8>>) -> usize {
        self.objects.push(object.into());
        self.objects.len()
    }

    fn add_stream(&mut self, content: &str) -> usize {
        let bytes = compressed(content.as_bytes());
        let head = format!("<</Filter/FlateDecode/Length {}>>\nstream\n", bytes.len());
        self.add([head.as_bytes(), &bytes, b"\nendstream"].concat())
    }

    fn add_page(&mut self, svg: &str) -> Result<()> {
        let page = Page::read(svg, &self.font)?;
        let (width, height) = (page.width * POINTS_A_PIXEL, page.height * POINTS_A_PIXEL);
        // PDF's y axis points up, and its miter limit is not SVG's.
        let mut content = format!("{POINTS_A_PIXEL} 0 0 -{POINTS_A_PIXEL} 0 {height} cm 4 M\n");
        content.extend(page.items.iter().map(|item| self.operators(item)));
        let content = self.add_stream(&content);
        let page = self.add(format!(
            "<</Type/Page/Parent {PAGES} 0 R/MediaBox[0 0 {width} {height}]\
             /Resources {RESOURCES} 0 R/Contents {content} 0 R>>"
        ));
        self.pages.push(page);
        Ok(())
    }

    fn operators(&mut self, item: &Item) -> String {
        let colour = item.colour.map(|part| format!("{:.3}", f32::from(part) / 255.0)).join(" ");
        let drawing = match &item.shape {
            Shape::Fill(path) => format!("{colour} rg {}f", segments(path)),
            Shape::Text(text) => format!("{colour} rg {}", self.text(text)),
            Shape::Stroke(path, pen) => {
                let dashes: Vec<_> = pen.dashes.iter().map(|dash| format!("{dash:.2}")).collect();
                let (cap, join) = (u8::from(pen.has_round_caps), u8::from(pen.has_round_joins));
                let (width, dashes) = (pen.width, dashes.join(" "));
                format!(
                    "{colour} RG {width:.2} w {cap} J {join} j [{dashes}] 0 d {}S",
                    segments(path)
                )
            }
        };
        match item.opacity {
            1.0 => drawing + "\n",
            opacity => format!("q /A{} gs {drawing} Q\n", index_in(&mut self.opacities, opacity)),
        }
    }

    fn text(&mut self, Text { origin, size, glyphs }: &Text) -> String {
        let indices: Vec<_> = glyphs.iter().map(|&it| index_in(&mut self.glyphs, it)).collect();
        let mut operators = format!("BT 1 0 0 -1 {:.2} {:.2} Tm ", origin.x, origin.y);
        for run in indices.chunk_by(|a, b| a / GLYPHS_A_FONT == b / GLYPHS_A_FONT) {
            let codes: String =
                run.iter().map(|at| format!("{:02X}", at % GLYPHS_A_FONT)).collect();
            operators += &format!("/F{} {size:.2} Tf <{codes}> Tj ", run[0] / GLYPHS_A_FONT);
        }
        operators + "ET"
    }

    fn add_font(&mut self, glyphs: &[Glyph]) -> usize {
        const BOX: &str = "-2048 -1024 4096 2560";
        let [mut procedures, mut names, mut widths, mut characters] = [const { String::new() }; 4];
        for (code, &glyph) in glyphs.iter().enumerate() {
            let (advance, outline) = (glyph.advance, segments(&self.font.outline(glyph)));
            let fill = if outline.is_empty() { "" } else { "f" };
            let procedure = self.add_stream(&format!("{advance} 0 {BOX} d1 {outline}{fill}"));
            procedures += &format!("/g{code} {procedure} 0 R");
            names += &format!("/g{code}");
            widths += &format!("{advance} ");
            let mut units = [0; 2];
            let units = glyph.character.encode_utf16(&mut units).iter();
            let units: String = units.map(|unit| format!("{unit:04X}")).collect();
            characters += &format!("1 beginbfchar <{code:02X}> <{units}> endbfchar\n");
        }
        let to_unicode = self.add_stream(&format!(
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n\
             /CIDSystemInfo <</Registry(Adobe)/Ordering(UCS)/Supplement 0>> def\n\
             /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n\
             1 begincodespacerange <00> <FF> endcodespacerange\n{characters}\
             endcmap CMapName currentdict /CMap defineresource pop end end"
        ));
        let (unit, last) = (1.0 / f64::from(EM), glyphs.len() - 1);
        self.add(format!(
            "<</Type/Font/Subtype/Type3/FontBBox[{BOX}]/FontMatrix[{unit} 0 0 {unit} 0 0]\
             /CharProcs<<{procedures}>>/Encoding<</Type/Encoding/Differences[0{names}]>>\
             /FirstChar 0/LastChar {last}/Widths[{widths}]/ToUnicode {to_unicode} 0 R>>"
        ))
    }

    fn finish(mut self) -> Vec<u8> {
        let mut fonts = String::new();
        for (at, glyphs) in std::mem::take(&mut self.glyphs).chunks(GLYPHS_A_FONT).enumerate() {
            fonts += &format!("/F{at} {} 0 R", self.add_font(glyphs));
        }
        let state = |(at, opacity)| format!("/A{at}<</ca {opacity}/CA {opacity}>>");
        let states: String = self.opacities.iter().enumerate().map(state).collect();
        self.objects[RESOURCES - 1] = format!("<</Font<<{fonts}>>/ExtGState<<{states}>>>>").into();
        let kids: String = self.pages.iter().map(|page| format!("{page} 0 R ")).collect();
        self.objects[PAGES - 1] =
            format!("<</Type/Pages/Count {}/Kids[{kids}]>>", self.pages.len()).into();

        // Bytes above 127 in the second line tell programs that the file is not text.
        let mut file = format!("%PDF-1.4\n%αβ {MARK}\n").into_bytes();
        let size = self.objects.len() + 1;
        let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (number, object) in (1..).zip(&self.objects) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        table +=
            &format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
        [file, table.into_bytes()].concat()
    }
}

/// Adds `item` if it is new.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn segments(path: &[Command]) -> String {
    let (mut text, mut here) = (String::new(), Point::ZERO);
    for command in path {
        let (points, operator): (&[Point], _) = match *command {
            Command::MoveTo(to) => (&[to], "m "),
            Command::LineTo(to) => (&[to], "l "),
            Command::CurveTo(first, second, to) => (&[first, second, to], "c "),
            // PDF has only cubic curves.
            Command::QuadTo(control, to) => {
                (&[(here + control * 2.0) / 3.0, (to + control * 2.0) / 3.0, to], "c ")
            }
            Command::Close => (&[], "h "),
        };
        text.extend(points.iter().map(|point| format!("{:.2} {:.2} ", point.x, point.y)));
        text += operator;
        here = points.last().copied().unwrap_or(here);
    }
    text
}
