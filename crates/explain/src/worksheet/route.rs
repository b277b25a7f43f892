//! Exercises in A*. Each has a consistent heuristic and no ties, so textbooks agree on its answer.

use counterplay_core::Rng;
use serde_json::{Map, json};

use super::exercise::Exercise;
use crate::draw::sheet::STAGE;
use crate::draw::slide::line;
use crate::scene::SvgFragment;

const NODES: usize = 8;
const NAMES: [&str; NODES] = ["S", "A", "B", "C", "D", "E", "F", "G"];
const GOAL: usize = NODES - 1;
/// Each node's column and row.
const SPOTS: [(u8, u8); NODES] = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2), (3, 1)];
/// No two of these cross, nor does one diagonal from each pair.
const EDGES: [[usize; 2]; 13] = [
    [0, 1],
    [0, 2],
    [0, 3],
    [1, 2],
    [2, 3],
    [1, 4],
    [2, 5],
    [3, 6],
    [4, 5],
    [5, 6],
    [4, 7],
    [5, 7],
    [6, 7],
];
const DIAGONALS: [[[usize; 2]; 2]; 2] = [[[1, 5], [2, 4]], [[2, 6], [3, 5]]];
const HEADINGS: [&str; 6] = ["Step", "Node", "g", "h", "f", "Frontier afterwards, with f"];
/// Where each column of the table begins, and where the last ends.
const COLUMNS: [f64; 7] = [540.0, 590.0, 645.0, 690.0, 735.0, 780.0, STAGE.0];
const TASK: &[&str] = &[
    "Find the cheapest route from S to G by A*. Each edge goes both ways, and h estimates the cost from a node to G.",
    "In each step take the node with the lowest f = g + h from the frontier, and fill in a row. Stop when you take G.",
    "If you find a cheaper way to a node on the frontier, lower its g. You may not need every row.",
];

struct Graph {
    edges: Vec<([usize; 2], u32)>,
    h: [u32; NODES],
}

/// A node that is taken, with its g and the frontier that it leaves, by f.
type Step = (usize, u32, Vec<(u32, usize)>);

struct Trace {
    steps: Vec<Step>,
    route: Vec<usize>,
}

pub(super) fn exercise(rng: &mut Rng) -> Exercise {
    let (graph, trace) = loop {
        let graph = Graph::random(rng);
        if let Some(trace) = graph.search().filter(|trace| matches!(trace.steps.len(), 6 | 7)) {
            break (graph, trace);
        }
    };
    let row = |(step, &(node, g, ref frontier)): (usize, &Step)| {
        let open: Vec<_> =
            frontier.iter().map(|&(f, open)| format!("{} {f}", NAMES[open])).collect();
        let [g, h, f] = [g, graph.h[node], g + graph.h[node]].map(|cost| cost.to_string());
        [(step + 1).to_string(), NAMES[node].to_owned(), g, h, f, open.join(", ")]
    };
    let rows: Vec<_> = trace.steps.iter().enumerate().map(row).collect();
    let figures = [(&[][..], &[][..]), (&rows, &trace.route)].map(|(rows, route)| {
        let svg = graph.drawing(route) + &table(rows);
        (graph.text(rows), SvgFragment { width: STAGE.0, height: STAGE.1, svg })
    });
    let route: Vec<_> = trace.route.iter().map(|&node| NAMES[node]).collect();
    let cost = trace.steps.last().map_or(0, |step| step.1);
    let edges = graph.edges.iter().map(|&([from, to], cost)| json!([NAMES[from], NAMES[to], cost]));
    let estimates = NAMES.iter().zip(graph.h).map(|(name, h)| (name.to_string(), h.into()));
    let taken: Vec<_> = trace.steps.iter().map(|step| NAMES[step.0]).collect();
    Exercise {
        title: "A* search",
        task: TASK,
        given: json!({
            "edges": edges.collect::<Vec<_>>(),
            "start": "S",
            "goal": "G",
            "estimate": estimates.collect::<Map<_, _>>(),
        }),
        answers: json!({"taken": taken, "route": route, "cost": cost}),
        figures,
        questions: [vec![("Route", route.join(", ")), ("Cost", cost.to_string())], Vec::new()],
    }
}

impl Graph {
    fn random(rng: &mut Rng) -> Graph {
        let mut ends = [&EDGES[..], &DIAGONALS.map(|pair| pair[rng.below(2)])].concat();
        // It would take three to cut the graph apart.
        rng.shuffle(&mut ends);
        ends.truncate(ends.len() - 2);
        ends.sort_unstable();
        let edges = ends.into_iter().map(|ends| (ends, 1 + rng.below(9) as u32)).collect();
        let mut graph = Graph { edges, h: [1_000; NODES] };
        graph.h[GOAL] = 0;
        graph.make_consistent();
        graph.h = graph.h.map(|distance| (distance * (5 + rng.below(5) as u32)).div_ceil(10));
        graph.make_consistent();
        graph
    }

    fn neighbours(&self, node: usize) -> impl Iterator<Item = (usize, u32)> {
        let touching = self.edges.iter().filter(move |(ends, _)| ends.contains(&node));
        touching.map(move |&([from, to], cost)| (from + to - node, cost))
    }

    /// Lowers each h until it is at most an edge's cost above that of the edge's other end.
    fn make_consistent(&mut self) {
        for node in (0..NODES).cycle().take(NODES * NODES) {
            let ways = self.neighbours(node).map(|(next, cost)| self.h[next] + cost);
            self.h[node] = ways.fold(self.h[node], u32::min);
        }
    }

    /// `None` if A* meets a tie, or never finds a cheaper way to a node.
    fn search(&self) -> Option<Trace> {
        let (mut g, mut parents) = ([u32::MAX; NODES], [None; NODES]);
        let (mut frontier, mut steps, mut improved) = (vec![(self.h[0], 0)], Vec::new(), false);
        g[0] = 0;
        loop {
            let (f, node) = frontier.remove(0);
            if frontier.first().is_some_and(|next| next.0 == f) {
                return None;
            }
            for (next, cost) in self.neighbours(node).filter(|_| node != GOAL) {
                if g[node] + cost == g[next] {
                    return None;
                } else if g[node] + cost < g[next] {
                    improved |= parents[next].replace(node).is_some();
                    g[next] = g[node] + cost;
                    frontier.retain(|&(_, open)| open != next);
                    frontier.push((g[next] + self.h[next], next));
                }
            }
            frontier.sort_unstable();
            steps.push((node, g[node], frontier.clone()));
            if node == GOAL {
                let mut route: Vec<_> =
                    std::iter::successors(Some(GOAL), |&at| parents[at]).collect();
                route.reverse();
                return improved.then_some(Trace { steps, route });
            }
        }
    }

    fn text(&self, rows: &[[String; 6]]) -> String {
        let edge = |&([from, to], cost): &([usize; 2], u32)| {
            format!("{}-{} {cost}", NAMES[from], NAMES[to])
        };
        let edges: Vec<_> = self.edges.iter().map(edge).collect();
        let estimates: Vec<_> =
            NAMES.iter().zip(self.h).map(|(name, h)| format!("{name} {h}")).collect();
        let mut text = format!("Edges: {}\nh: {}\n", edges.join(", "), estimates.join(", "));
        for [step, node, g, h, f, open] in [HEADINGS.map(str::to_owned)].iter().chain(rows) {
            text += &format!("\n{step:<6}{node:<6}{g:<4}{h:<4}{f:<4}{open}");
        }
        text
    }

    fn drawing(&self, route: &[usize]) -> String {
        let spot = |node: usize| {
            (34.0 + 148.0 * f64::from(SPOTS[node].0), 75.0 + 170.0 * f64::from(SPOTS[node].1))
        };
        let class = |is_on_route: bool| if is_on_route { "best" } else { "done" };
        let mut svg = "<g text-anchor='middle' font-size='18'>".to_owned();
        for &([from, to], cost) in &self.edges {
            let ((x, y), (to_x, to_y)) = (spot(from), spot(to));
            let (mid_x, mid_y) = (x.midpoint(to_x), y.midpoint(to_y));
            svg += &format!(
                "<g class='{}'><path class='edge' d='M{x} {y}L{to_x} {to_y}'/>\
                 <circle cx='{mid_x}' cy='{mid_y}' r='13' fill='#fff'/>\
                 <text class='value' x='{mid_x}' y='{}'>{cost}</text></g>\n",
                class(route.windows(2).any(|leg| leg.contains(&from) && leg.contains(&to))),
                mid_y + 6.0
            );
        }
        for (node, name) in NAMES.iter().enumerate() {
            let (x, y) = spot(node);
            svg += &format!(
                "<g class='{}' transform='translate({x} {y})'><circle class='shape' r='31'/>\
                 <text class='value' y='-3' font-size='22'>{name}</text>\
                 <text class='note' y='17' font-size='15'>h {}</text></g>\n",
                class(route.contains(&node)),
                self.h[node]
            );
        }
        svg + "</g>"
    }
}

/// It has a row for every node, so that its size tells nothing.
fn table(rows: &[[String; 6]]) -> String {
    const TOP: f64 = 20.0;
    const ROW: f64 = 50.0;
    let (left, right, bottom) = (COLUMNS[0], COLUMNS[6], TOP + ROW * (NODES + 1) as f64);
    let across = (0..NODES + 2).map(|row| format!("M{left} {}H{right}", TOP + ROW * row as f64));
    let down = COLUMNS.iter().map(|x| format!("M{x} {TOP}V{bottom}"));
    let mut svg = format!("<path class='edge' d='{}'/>\n", across.chain(down).collect::<String>());
    for (row, cells) in [HEADINGS.map(str::to_owned)].iter().chain(rows).enumerate() {
        let (y, size) = (TOP + ROW * row as f64 + 31.0, if row == 0 { 15.0 } else { 18.0 });
        for (cell, sides) in cells.iter().zip(COLUMNS.windows(2)) {
            svg += &line((sides[0] + 9.0, y), sides[1] - sides[0] - 14.0, size, "value", cell);
        }
    }
    svg
}
