//! A best line that is too long for a tree, cut into bands like a newspaper's columns.

use crate::scene::{Mark, Node, Scene};

/// How to cut a line.
#[derive(Clone, Copy)]
pub(crate) struct Bands {
    /// The nodes of the line in each band, of which the last begins the next band.
    pub(crate) levels: usize,
    /// How many siblings are drawn beside each node of the line.
    pub(crate) alternatives: usize,
    /// A line of more nodes loses its middle.
    pub(crate) longest: usize,
}

impl Scene {
    /// The scene's `line` from its first node to its last.
    pub(crate) fn banded(&self, line: &[usize], bands: Bands) -> Scene {
        let mut banded = self.emptied();
        banded.is_banded = true;
        let alone = |index: usize| Node { children: Vec::new(), ..self.nodes[index].clone() };
        let half = bands.longest / 2;
        let middle = if line.len() > bands.longest { half..line.len() - half } else { 0..0 };
        let mut tip = banded.add(None, Node { edge: String::new(), ..alone(line[0]) });
        let shown = (1..line.len()).filter(|at| *at == middle.start || !middle.contains(at));
        for (count, at) in shown.enumerate() {
            if count > 0 && count % (bands.levels - 1) == 0 {
                let again = Node { edge: "continued".to_owned(), ..banded.nodes[tip].clone() };
                banded.nodes[tip].continues = true;
                tip = banded.add(None, again);
            }
            let (above, parent) = (Some(tip), line[at - 1]);
            if at == middle.start {
                let count = line[middle.clone()].iter().map(|&it| self.nodes[it].count()).sum();
                tip = banded.add(above, Node::more(count, self.nodes[line[at]].size, Mark::Best));
                continue;
            }
            let mut children = self.nodes[parent].children.clone();
            children.retain(|&child| !self.nodes[child].is_fleeting);
            let alternatives = if at == middle.end { 0 } else { bands.alternatives };
            let more = alternatives > 0 && children.len() > alternatives + 2;
            if more || alternatives == 0 {
                children = self.foremost(children, alternatives + 1);
            }
            for &child in &children {
                let place = banded.add(above, alone(child));
                if child == line[at] {
                    tip = place;
                }
            }
            if more {
                banded.add(above, self.rest_of(parent, &children));
            }
        }
        banded
    }
}
