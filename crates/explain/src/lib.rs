//! Why a search chose its move: the engines report each step, and a [`Picture`] shows the steps as
//! a tree in the terminal, an SVG slide, or a page to step through.
//!
//! ```
//! use counterplay_core::spec::Spec;
//! use counterplay_explain::{Options, Tree};
//!
//! let tree = Tree::parse("[[4, 3], [2, 1]]")?;
//! let found = tree.explain(Spec::parse("alphabeta")?, &Options::default())?;
//! assert_eq!((found.value, found.leaves_pruned), (Some(3.0), Some(1)));
//! let slide: String = found.picture.svg();
//! # Ok::<(), counterplay_core::Error>(())
//! ```

mod appraisal;
mod bands;
mod comparison;
mod draw;
mod explanation;
mod fold;
mod method;
mod observed;
mod picture;
mod position;
mod scene;
mod story;
mod tree;
mod tree_file;
mod tree_size;
mod worksheet;

pub use appraisal::{Appraisal, Fault};
pub use draw::board::board_svg;
#[doc(hidden)]
pub use draw::sheet::printable_page;
pub use explanation::Explanation;
pub use method::Options;
#[doc(hidden)]
pub use method::engine_behind;
pub use picture::Picture;
pub use position::Position;
#[cfg(feature = "puzzle")]
pub use story::puzzle::explain_puzzle;
pub use tree::Tree;
pub use tree_file::MAX_TREE_FILE;
pub use worksheet::{Sheet, Worksheet};
