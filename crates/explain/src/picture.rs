//! One watched search, or two side by side, in each form.

use std::borrow::Cow;

use crate::bands::Bands;
use crate::draw::{layout, page, slide, terminal};
use crate::fold::Room;
use crate::scene::{Kind, Scene};

const TERMINAL: Room = Room { columns: 40, levels: 14, folded_levels: 14 };
const TERMINAL_BANDS: Bands = Bands { levels: 13, alternatives: 3, longest: 100 };
const SLIDE: Room = Room { columns: 27, levels: 8, folded_levels: 6 };
/// Boards need more room than numbers to stay readable.
const SLIDE_OF_BOARDS: Room = Room { columns: 18, levels: 6, folded_levels: 4 };
const LONGEST_ON_SLIDE: usize = 80;
/// Alternatives are left out of a slide's bands rather than drawn smaller than this.
const READABLE_SCALE: f64 = 0.55;
const AMPLE_SCALE: f64 = 0.75;
/// The page shows a few nodes at a time, so it has room for all that is recorded of most searches.
const PAGE: Room = Room { columns: 12_000, levels: usize::MAX, folded_levels: usize::MAX };
const MOST_COLUMNS: usize = 2_000;
const MOST_LEVELS: usize = 40;

/// A search to look at. What does not fit a form is folded away, and each form says how much.
#[derive(Clone)]
pub struct Picture {
    pub(crate) scenes: Vec<Scene>,
    /// What a comparison comes to.
    verdict: String,
    columns: Option<usize>,
}

impl Picture {
    pub(crate) fn of(scene: Scene) -> Picture {
        Picture { scenes: vec![scene], verdict: String::new(), columns: None }
    }

    pub(crate) fn beside(&self, other: &Picture, verdict: String) -> Picture {
        Picture { scenes: [&self.scenes[..], &other.scenes].concat(), verdict, columns: None }
    }

    /// Draws the trees of the terminal and the slide up to this many nodes wide, from 8 to 2,000.
    #[must_use]
    pub fn with_width(self, columns: usize) -> Picture {
        Picture { columns: Some(columns.clamp(8, MOST_COLUMNS)), ..self }
    }

    /// The tree for a terminal, with or without ANSI colours.
    pub fn text(&self, colour: bool) -> String {
        let still = |scene| self.still(scene, TERMINAL, &|line| scene.banded(line, TERMINAL_BANDS));
        terminal::trees(&Vec::from_iter(self.scenes.iter().map(still)), &self.verdict, colour)
    }

    /// A sentence for each of the first `most` steps and for the last, on numbered lines.
    pub fn steps(&self, most: usize) -> String {
        terminal::steps(&self.scenes, most)
    }

    /// An SVG document in the shape of a 16:9 slide.
    pub fn svg(&self) -> String {
        let stage = slide::stage(self.scenes.len(), &self.verdict);
        let still = |scene| {
            let room = if Scene::root_board(scene).is_some() { SLIDE_OF_BOARDS } else { SLIDE };
            let room = Room { columns: (room.columns / self.scenes.len()).max(12), ..room };
            self.still(scene, room, &|line| largest_bands(scene, line, stage))
        };
        slide::slide(&Vec::from_iter(self.scenes.iter().map(still)), &self.verdict)
    }

    /// One HTML document that needs nothing else, and steps through the search by keyboard.
    pub fn html(&self) -> String {
        let fold = |scene: &Scene| match scene.map {
            Some(_) => scene.clone(),
            None => scene.folded_with_steps(PAGE),
        };
        page::page(&Vec::from_iter(self.scenes.iter().map(fold)), &self.verdict)
    }

    /// The finished search as a tree, or in `bands` if the tree would stop short of its best line.
    fn still<'a>(
        &self,
        scene: &'a Scene,
        room: Room,
        bands: &dyn Fn(&[usize]) -> Scene,
    ) -> Cow<'a, Scene> {
        if scene.map.is_some() {
            return Cow::Borrowed(scene);
        }
        let folded = scene.folded(self.columns.map_or(room, |columns| {
            let levels = room.levels.max(columns.min(MOST_LEVELS));
            Room { columns, levels, folded_levels: levels }
        }));
        let line = scene.line();
        let stops_short = scene.kind != Kind::Playouts && folded.line().len() < line.len();
        Cow::Owned(if stops_short { bands(&line) } else { folded })
    }
}

/// The bands that fill `stage` best, with as many alternatives as stay readable.
fn largest_bands(scene: &Scene, line: &[usize], stage: (f64, f64)) -> Scene {
    let board = scene.root_board();
    let largest = |alternatives| {
        let cut = |levels| Bands { levels, alternatives, longest: LONGEST_ON_SLIDE };
        let all = (3..=12).map(|levels| scene.banded(line, cut(levels)));
        let scaled = all.map(|banded| (layout::scale(&banded, board.as_ref(), stage), banded));
        // Of those that are large enough, the last has the fewest bands.
        let scaled = scaled.map(|(scale, banded)| (scale.min(AMPLE_SCALE), banded));
        scaled.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are levels to try")
    };
    let readable = [7, 4, 2, 1].into_iter().map(largest).find(|found| found.0 >= READABLE_SCALE);
    readable.unwrap_or_else(|| largest(0)).1
}
