//! The toolkit's own SVG pictures as PNG and PDF, with no other program or font installed.
//!
//! It reads only the part of SVG that those pictures use, which keeps it quick to build, and
//! refuses any other element.
//!
//! ```
//! let svg = "<svg width='40' height='20'><text y='15' font-size='12'>α ≥ β</text></svg>";
//! assert!(counterplay_export::png(svg)?.starts_with(b"\x89PNG"));
//! assert!(counterplay_export::pdf(&[svg, svg])?.starts_with(b"%PDF"));
//! # Ok::<(), counterplay_core::Error>(())
//! ```

mod file;
mod font;
mod pdf;
mod png;
mod style;
mod svg;

#[doc(hidden)]
pub use file::MARK;
pub use pdf::pdf;
pub use png::png;
