//! A page as pixels, in a PNG file.

use counterplay_core::Result;
use zeno::{Cap, Command, Fill, Join, Mask, Stroke, Style, Transform};

use crate::file::{MARK, compressed};
use crate::font::Font;
use crate::svg::{Item, Page, Shape, transformed};

/// A slide of 1280 by 720 becomes 2560 by 1440.
const SCALE: f32 = 2.0;

/// One of our SVG documents as a PNG file, on white and at twice its size.
pub fn png(svg: &str) -> Result<Vec<u8>> {
    let canvas = Canvas::of(svg)?;
    let size = [canvas.width, canvas.height].map(|side| (side as u32).to_be_bytes());
    // Eight bits each of red, green and blue, without interlacing.
    let header = [&size[0][..], &size[1], &[8, 2, 0, 0, 0]].concat();
    let chunks = [
        (b"IHDR", header),
        (b"tEXt", format!("Comment\0{MARK}").into_bytes()),
        (b"IDAT", compressed(&canvas.rows)),
        (b"IEND", Vec::new()),
    ];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in chunks {
        let body = [&kind[..], &data].concat();
        file.extend((data.len() as u32).to_be_bytes());
        file.extend_from_slice(&body);
        file.extend(crc32fast::hash(&body).to_be_bytes());
    }
    Ok(file)
}

struct Canvas {
    width: usize,
    height: usize,
    /// As PNG has them: each begins with a 0, which says that it is not filtered.
    rows: Vec<u8>,
}

impl Canvas {
    fn of(svg: &str) -> Result<Canvas> {
        let font = Font::new();
        let page = Page::read(svg, &font)?;
        let (width, height) = ((page.width * SCALE) as usize, (page.height * SCALE) as usize);
        let rows = [vec![0], vec![255; 3 * width]].concat().repeat(height);
        let mut canvas = Canvas { width, height, rows };
        for item in &page.items {
            match &item.shape {
                Shape::Fill(path) => canvas.paint(path, Fill::NonZero.into(), item),
                Shape::Text(text) => canvas.paint(&text.outline(&font), Fill::NonZero.into(), item),
                Shape::Stroke(path, pen) => {
                    let dashes: Vec<f32> = pen.dashes.iter().map(|dash| dash * SCALE).collect();
                    let mut stroke = Stroke::new(pen.width * SCALE);
                    stroke.cap(if pen.has_round_caps { Cap::Round } else { Cap::Butt });
                    stroke.join(if pen.has_round_joins { Join::Round } else { Join::Miter });
                    canvas.paint(path, stroke.dash(&dashes, 0.0).into(), item);
                }
            }
        }
        Ok(canvas)
    }

    fn paint(&mut self, path: &[Command], style: Style, item: &Item) {
        let path = transformed(path, &Transform::scale(SCALE, SCALE));
        let bounds = zeno::bounds(&path[..], style, None);
        let span = |from: f32, to: f32, most: usize| from as usize..(to.ceil() as usize).min(most);
        let columns = span(bounds.min.x, bounds.max.x, self.width);
        let rows = span(bounds.min.y, bounds.max.y, self.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let (mask, _) = Mask::new(&path[..])
            .style(style)
            .size(columns.len() as u32, rows.len() as u32)
            .offset([-(columns.start as f32), -(rows.start as f32)])
            .render();
        let opacity = (item.opacity * 255.0) as u32;
        for (y, covers) in rows.zip(mask.chunks(columns.len())) {
            let row = &mut self.rows[y * (3 * self.width + 1) + 1 + 3 * columns.start..];
            for (pixel, &cover) in row.as_chunks_mut::<3>().0.iter_mut().zip(covers) {
                match u32::from(cover) * opacity / 255 {
                    0 => {}
                    255 => *pixel = item.colour,
                    alpha => {
                        for (old, new) in pixel.iter_mut().zip(item.colour) {
                            let sum = u32::from(*old) * (255 - alpha) + u32::from(new) * alpha;
                            *old = ((sum + 127) / 255) as u8;
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_take_their_place_and_the_most_specific_style() {
        let canvas = Canvas::of(
            "<svg width='30' height='10'><style>.a .b{fill:#f00} .b{fill:#00f}</style>\
             <g class='a' transform='translate(10) scale(2)'><rect class='b' width='5' height='5'/></g>\
             <g opacity='.5'><circle class='b' cx='25' cy='5' r='9' fill='#0f0'/></g></svg>",
        )
        .unwrap();
        let pixel = |x: usize| &canvas.rows[10 * (3 * canvas.width + 1) + 1 + 3 * x..][..3];
        assert_eq!([19, 20, 59].map(pixel), [[255; 3], [255, 0, 0], [127, 127, 255]]);
    }

    #[test]
    fn what_cannot_be_drawn_is_refused() {
        for (inside, cause) in [
            ("<text>李</text>", "cannot write `李`"),
            ("<text>שלום</text>", "write .html or .svg"),
            ("<image/>", "`image` is no part"),
            ("<g transform='rotate(9)'/>", "is no part"),
        ] {
            let error = png(&format!("<svg width='9' height='9'>{inside}</svg>")).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
