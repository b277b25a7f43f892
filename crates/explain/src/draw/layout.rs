//! Where the nodes of a tree go.

use crate::scene::{Kind, Node, Scene, SvgFragment};

pub(super) const BOARD: f64 = 88.0;
pub(super) const BADGE: f64 = 36.0;
pub(super) const LINE: f64 = 21.0;
const PITCH: f64 = 104.0;
const NARROW_PITCH: f64 = 76.0;
const LEAST_GAP: f64 = 30.0;
const MOST_GAP: f64 = 110.0;
const LARGEST_SCALE: f64 = 1.5;
/// Past this many bytes of boards, the rest of the nodes go without.
const BOARD_BYTES: usize = 1_500_000;

/// The room that each node has.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// The width that each column has to itself.
    pub(super) pitch: f64,
    /// The heights of a node's parts, from the top; a part that no node has is 0.
    pub(super) label: f64,
    pub(super) board: f64,
    pub(super) note: f64,
}

impl Metrics {
    /// As narrow as they may be, for boards of this height.
    pub(super) fn new(scene: &Scene, board: f64) -> Metrics {
        let line_if = |present: bool| if present { LINE } else { 0.0 };
        let label = line_if(scene.nodes.iter().any(|node| !node.edge.is_empty()));
        let note = line_if(scene.nodes.iter().any(|node| !node.look.note.is_empty()));
        let is_wide = board > 0.0 || scene.kind == Kind::Puzzle;
        Metrics { pitch: if is_wide { PITCH } else { NARROW_PITCH }, label, board, note }
    }

    pub(super) fn height(&self) -> f64 {
        self.label + self.board + BADGE + self.note
    }
}

pub(super) struct Layout {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) metrics: Metrics,
    /// The middle of each node's top.
    pub(super) tops: Vec<(f64, f64)>,
    pub(super) boards: Vec<Option<SvgFragment>>,
}

impl Layout {
    /// Spreads the tree out to fill a stage of this shape, as far as that looks well.
    pub(super) fn new(scene: &Scene, stage @ (stage_width, stage_height): (f64, f64)) -> Layout {
        let mut bytes = 0;
        let board = |node: &Node| {
            let sketch = node.art.as_ref().filter(|_| bytes < BOARD_BYTES)?()?;
            bytes += sketch.svg.len();
            Some(sketch)
        };
        let boards: Vec<_> = scene.nodes.iter().map(board).collect();
        let least = Metrics::new(scene, boards.iter().flatten().map(tall).fold(0.0, f64::max));
        let (places, columns, levels) = places(scene);
        let (block, scale) =
            (least.height(), largest_scale(scene, least, (columns, levels), stage));
        let pitch = (stage_width / scale / columns).min(2.4 * PITCH);
        let spare = stage_height / scale - levels * block - LINE;
        let gap = (spare / (levels - 1.0).max(1.0)).min(MOST_GAP);
        let top = |&(column, level): &(f64, f64)| ((column + 0.5) * pitch, level * (block + gap));
        let (width, height) = (columns * pitch, levels * block + (levels - 1.0) * gap + LINE);
        let tops = places.iter().map(top).collect();
        Layout { width, height, metrics: Metrics { pitch, ..least }, tops, boards }
    }
}

/// The scale at which the scene fits a stage, if all its boards are like this one.
pub(crate) fn scale(scene: &Scene, board: Option<&SvgFragment>, stage: (f64, f64)) -> f64 {
    let (_, columns, levels) = places(scene);
    largest_scale(scene, Metrics::new(scene, board.map_or(0.0, tall)), (columns, levels), stage)
}

fn largest_scale(
    scene: &Scene,
    least: Metrics,
    (columns, levels): (f64, f64),
    stage: (f64, f64),
) -> f64 {
    let gap = LEAST_GAP + if scene.is_banded { LINE / 2.0 } else { 0.0 };
    let height = levels * least.height() + (levels - 1.0) * gap + LINE;
    (stage.0 / (columns * least.pitch)).min(stage.1 / height).min(LARGEST_SCALE)
}

/// The height that a sketch takes in a node.
pub(super) fn tall(sketch: &SvgFragment) -> f64 {
    sketch.height * fit(sketch) + 4.0
}

/// The scale at which a sketch fills a node's board.
pub(super) fn fit(sketch: &SvgFragment) -> f64 {
    BOARD / sketch.width.max(sketch.height)
}

/// Each node's column and level, and the numbers of both. The nodes are in depth-first order.
fn places(scene: &Scene) -> (Vec<(f64, f64)>, f64, f64) {
    if scene.is_banded {
        return places_in_bands(scene);
    }
    let (mut places, mut columns, mut levels) = (Vec::<(f64, f64)>::new(), 0.0, 1.0f64);
    for node in &scene.nodes {
        let level = node.parent.map_or(0.0, |parent| places[parent].1 + 1.0);
        places.push((columns, level));
        columns += f64::from(u8::from(node.children.is_empty()));
        levels = levels.max(level + 1.0);
    }
    for (index, node) in scene.nodes.iter().enumerate().rev() {
        if let (Some(&first), Some(&last)) = (node.children.first(), node.children.last()) {
            places[index].0 = places[first].0.midpoint(places[last].0);
        }
    }
    (places, columns, levels)
}

/// A band has one parent on each level, so each row of siblings is simply centred in it.
fn places_in_bands(scene: &Scene) -> (Vec<(f64, f64)>, f64, f64) {
    const BETWEEN: f64 = 0.25;
    let (mut places, mut left, mut levels) = (Vec::<(f64, f64)>::new(), 0.0, 1.0f64);
    for band in scene.nodes.chunk_by(|_, next| next.parent.is_some()) {
        let width = band.iter().map(|node| node.children.len()).fold(1, usize::max) as f64;
        for node in band {
            let (count, rank, level) = node.parent.map_or((1, 0, 0.0), |parent| {
                let row = &scene.nodes[parent].children;
                (row.len(), places.len() - row[0], places[parent].1 + 1.0)
            });
            places.push((left + (width - count as f64) / 2.0 + rank as f64, level));
            levels = levels.max(level + 1.0);
        }
        left += width + BETWEEN;
    }
    (places, left - BETWEEN, levels)
}
