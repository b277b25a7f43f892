//! A watched search as every form draws it: nodes, and steps that change how they look.

use std::sync::Arc;

use counterplay_core::words::grouped;

/// SVG elements with their own colours, in a box of this size.
#[derive(Clone)]
pub(crate) struct SvgFragment {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) svg: String,
}

/// Makes a node's small board. Most nodes are never drawn, so it waits until asked.
pub(crate) type Art = Arc<dyn Fn() -> Option<SvgFragment> + Send + Sync>;

/// A cell's column and row.
pub(crate) type Cell = (u16, u16);

/// A maze or a grid, on which a cell is one unit wide.
#[derive(Clone)]
pub(crate) struct Map {
    /// The walls, the starts and the goals.
    pub(crate) ground: SvgFragment,
    /// Whether each cell is free, row by row.
    pub(crate) free: Vec<bool>,
    /// The solution, which only the last step shows.
    pub(crate) route: Vec<Cell>,
}

/// What kind of search it is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It walks a game's tree, which is there from the start.
    #[default]
    DepthFirst,
    /// It grows a tree, whose shape tells more than its best line.
    Playouts,
    /// It grows a tree until it has a solution.
    #[cfg_attr(not(feature = "puzzle"), allow(dead_code))]
    Puzzle,
}

/// What kind of node it is, which gives it its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    Max,
    Min,
    Chance,
    Leaf,
    /// A puzzle's state, or a turn in a game that is no duel.
    #[default]
    Plain,
    /// Stands for this many siblings, or steps of a line, that are not drawn.
    More(u64),
}

/// How far the search has come with a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    #[default]
    Unseen,
    Open,
    Done,
    Cut,
    Best,
}

impl Mark {
    pub(crate) fn class(self) -> &'static str {
        ["unseen", "open", "done", "cut", "best"][self as usize]
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Appearance {
    pub(crate) mark: Mark,
    pub(crate) value: String,
    /// A small line under the value, such as α and β.
    pub(crate) note: String,
}

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub(crate) parent: Option<usize>,
    pub(crate) children: Vec<usize>,
    /// The label of the line from its parent.
    pub(crate) edge: String,
    /// A puzzle's state, which the terminal shows in place of a board and a value.
    pub(crate) name: Option<String>,
    pub(crate) role: Role,
    pub(crate) art: Option<Art>,
    /// Its place on the scene's map.
    pub(crate) cell: Option<Cell>,
    /// Whether it only shows, for one step, a state that the search turns away.
    pub(crate) is_fleeting: bool,
    /// Whether it is drawn again, with its children, at the top of the next band.
    pub(crate) continues: bool,
    /// The searched nodes from here down, itself included, whether or not the scene holds them.
    pub(crate) size: u64,
    /// Where not all siblings fit, the heavier ones are drawn.
    pub(crate) weight: u64,
    /// Its look before the first step.
    pub(crate) first: Appearance,
    /// Its look after the latest step.
    pub(crate) look: Appearance,
}

impl Node {
    /// Stands for `count` nodes, with `size` searched ones among and under them.
    pub(crate) fn more(count: u64, size: u64, mark: Mark) -> Node {
        let look =
            Appearance { mark, value: format!("{} more", grouped(count)), note: String::new() };
        let first = Appearance { mark: Mark::Unseen, ..look.clone() };
        Node { role: Role::More(count), size, first, look, ..Node::default() }
    }

    pub(crate) fn is_more(&self) -> bool {
        matches!(self.role, Role::More(_))
    }

    /// How many nodes it stands for.
    pub(crate) fn count(&self) -> u64 {
        if let Role::More(count) = self.role { count } else { 1 }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Step {
    pub(crate) sentence: String,
    /// Every node that the sentence speaks of. The search is at the first.
    pub(crate) about: Vec<usize>,
    pub(crate) changes: Vec<(usize, Appearance)>,
    /// Lines to show beside the tree, such as the frontier.
    pub(crate) lists: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub(crate) kind: Kind,
    pub(crate) title: String,
    pub(crate) summary: String,
    /// How to read the picture.
    pub(crate) legend: String,
    /// Parents come before their children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: usize,
    pub(crate) steps: Vec<Step>,
    /// If there is one, nodes are drawn as its cells and not as a tree.
    pub(crate) map: Option<Map>,
    /// Whether it is one line with its alternatives, cut into bands that each have a root.
    pub(crate) is_banded: bool,
    /// Changes that the next step will carry.
    pending: Vec<(usize, Appearance)>,
}

impl Scene {
    pub(crate) fn add(&mut self, parent: Option<usize>, node: Node) -> usize {
        let index = self.nodes.len();
        parent.into_iter().for_each(|parent| self.nodes[parent].children.push(index));
        self.nodes.push(Node { parent, ..node });
        index
    }

    /// Changes a node's look, as part of the next step.
    pub(crate) fn change(&mut self, index: usize, change: impl FnOnce(&mut Appearance)) {
        let look = &mut self.nodes[index].look;
        let before = look.clone();
        change(look);
        if *look != before {
            self.pending.push((index, look.clone()));
        }
    }

    pub(crate) fn mark(&mut self, index: usize, mark: Mark) {
        self.change(index, |look| look.mark = mark);
    }

    /// Keeps the changes that wait for a step from outgrowing the nodes that they change.
    #[cfg(feature = "puzzle")]
    pub(crate) fn compact_pending(&mut self) {
        if self.pending.len() > 4 * self.nodes.len() {
            self.pending = self.nodes.iter().map(|node| node.look.clone()).enumerate().collect();
        }
    }

    /// Ends a step.
    pub(crate) fn say(&mut self, about: Vec<usize>, sentence: String) -> &mut Step {
        let (changes, at) = (std::mem::take(&mut self.pending), self.steps.len());
        self.steps.push(Step { sentence, about, changes, lists: Vec::new() });
        &mut self.steps[at]
    }

    /// The searched nodes under this one that none of its children accounts for.
    pub(crate) fn folded_into(&self, index: usize) -> u64 {
        let node = &self.nodes[index];
        let below: u64 = node.children.iter().map(|&child| self.nodes[child].size).sum();
        if node.continues {
            0
        } else {
            node.size.saturating_sub(below + u64::from(!node.is_more()))
        }
    }

    /// The best line, from the root.
    pub(crate) fn line(&self) -> Vec<usize> {
        let is_best = |index: &usize| self.nodes[*index].look.mark == Mark::Best;
        let next = |&index: &usize| self.nodes[index].children.iter().copied().find(is_best);
        std::iter::successors(Some(self.root), next).collect()
    }

    pub(crate) fn root_board(&self) -> Option<SvgFragment> {
        self.nodes[self.root].art.as_ref()?()
    }

    /// The same without its nodes and steps.
    pub(crate) fn emptied(&self) -> Scene {
        let Scene { kind, title, summary, legend, .. } = self;
        let (title, summary, legend) = (title.clone(), summary.clone(), legend.clone());
        Scene { kind: *kind, title, summary, legend, ..Scene::default() }
    }
}
