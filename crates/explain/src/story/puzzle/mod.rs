//! Narrates a puzzle search one expansion at a time, with its frontier and its closed set.

mod frontier;

use std::collections::HashMap;
use std::sync::Arc;

use counterplay_core::Result;
use counterplay_core::words::{counted, grouped, shortened};
use counterplay_puzzle::catalog::{self, Answer, Instance, Sight};
use counterplay_puzzle::{Algorithm, Event, Reason, Search};

use super::figure;
use crate::Picture;
use crate::scene::{Appearance, Kind, Map, Mark, Node, Scene, SvgFragment};
use frontier::Waiting;

const MOST_STEPS: usize = 1_500;
const MOST_NODES: usize = 5_000;
const MOST_CELLS: usize = 12_000;
/// The most states that one list names, and that a tie does.
const MOST_NAMED: usize = 8;
const MOST_RIVALS: usize = 3;
const LONGEST_NAME: usize = 40;
const LONGEST_VALUE: usize = 16;
/// A longer solution is given nodes only for this many steps at each end, unless it has them.
const SOLUTION_END: usize = 500;
/// The node above the starts.
const TOP: usize = 0;

type Seen<'a, 'b> = counterplay_puzzle::Node<'a, Sight<'b>, f64>;

/// Solves `instance` by `search`, and pictures how.
pub fn explain_puzzle<'a>(
    instance: &'a Instance,
    search: &Search,
) -> Result<(Answer<'a>, Picture)> {
    let mut narrator = PuzzleNarrator::new(search.algorithm());
    let answer = instance.observe(search, |event| narrator.see(event))?;
    let scene = narrator.finish(&instance.title(), search, &answer);
    Ok((answer, Picture::of(scene)))
}

/// The step being gathered.
#[derive(Default)]
struct Doing {
    sentence: String,
    about: Vec<usize>,
    /// Nodes, each with what to say after its name.
    opened: Vec<(usize, &'static str)>,
    refused: Vec<(usize, &'static str)>,
    /// How many more it opened and refused, which have no nodes.
    unnamed: [usize; 2],
}

struct PuzzleNarrator {
    algorithm: Algorithm,
    scene: Scene,
    /// The node of each id of this round.
    nodes: HashMap<u64, usize>,
    /// Later rounds come to the same nodes again: by parent, name, move and whether it is fleeting.
    known: HashMap<(usize, String, String, bool), usize>,
    /// In the order opened.
    frontier: Vec<Waiting>,
    /// The successors that a climb has not chosen in its latest step.
    rejected: Vec<Waiting>,
    closed: Vec<usize>,
    /// `None` once the steps are no longer told.
    doing: Option<Doing>,
    /// The opened nodes for which there was no room.
    unrecorded: u64,
    /// Whether any node has shown an h.
    has_estimates: bool,
}

impl PuzzleNarrator {
    fn new(algorithm: Algorithm) -> PuzzleNarrator {
        let (mut scene, nodes, known, frontier, rejected, closed): (Scene, _, _, _, _, _) =
            Default::default();
        let first =
            Appearance { mark: Mark::Done, value: "starts".to_owned(), note: String::new() };
        scene.add(None, Node { look: first.clone(), first, ..Node::default() });
        let doing = Some(Doing { sentence: "The search begins.".to_owned(), ..Doing::default() });
        PuzzleNarrator {
            algorithm,
            scene,
            nodes,
            known,
            frontier,
            rejected,
            closed,
            doing,
            unrecorded: 0,
            has_estimates: false,
        }
    }

    fn see(&mut self, event: Event<'_, Sight<'_>, f64>) {
        match event {
            Event::Round { bound, .. } => self.begin_round(bound),
            Event::Opened(seen) => self.open(&seen),
            Event::Expanded(seen) => {
                let index = self.take(&seen, false);
                self.closed.extend(index);
            }
            Event::Goal(seen) => _ = self.take(&seen, true),
            Event::Dropped(seen, reason) => {
                let Some(&index) = self.nodes.get(&seen.id) else { return };
                self.frontier.retain(|open| open.index != index);
                if self.algorithm == Algorithm::HillClimbing {
                    self.rejected.push(waiting(index, &seen));
                }
                self.scene.mark(index, Mark::Cut);
                self.doing.iter_mut().for_each(|doing| doing.refused.push((index, excuse(reason))));
            }
            Event::Skipped { parent, state, reason, .. } => self.skip(parent, state, reason),
            _ => {}
        }
    }

    fn name(&self, index: usize) -> String {
        self.scene.nodes[index].name.clone().unwrap_or_default()
    }

    fn begin_round(&mut self, bound: Option<f64>) {
        if !self.nodes.is_empty() {
            self.end_step();
        }
        self.closed.clear();
        self.frontier.clear();
        self.rejected.clear();
        let mut old: Vec<usize> = std::mem::take(&mut self.nodes).into_values().collect();
        old.sort_unstable();
        old.into_iter().for_each(|index| self.scene.mark(index, Mark::Unseen));
        if let Some(doing) = &mut self.doing {
            let bound = bound.map(|bound| format!(", and expands no f above {}", figure(bound)));
            doing.sentence = format!("A round begins{}.", bound.unwrap_or_default());
        }
    }

    fn parent(&self, id: Option<u64>) -> Option<usize> {
        id.map_or(Some(TOP), |id| self.nodes.get(&id).copied())
    }

    fn has_room(&self, state: &Sight) -> bool {
        self.scene.nodes.len() < if state.cell().is_some() { MOST_CELLS } else { MOST_NODES }
    }

    fn open(&mut self, seen: &Seen) {
        let has_room = self.has_room(seen.state);
        let index =
            self.parent(seen.parent).and_then(|it| self.node(it, seen.state, false, has_room));
        // The same id with another parent is a better way, which replaces the old one.
        let old = match index {
            Some(index) => self.nodes.insert(seen.id, index),
            None => self.nodes.remove(&seen.id),
        };
        if let Some(old) = old {
            self.frontier.retain(|open| open.index != old);
            self.closed.retain(|&closed| closed != old);
            self.scene.mark(old, Mark::Cut);
        }
        let Some(index) = index else {
            self.doing.iter_mut().for_each(|doing| doing.unnamed[0] += 1);
            return self.unrecorded += 1;
        };
        if let Some(doing) = &mut self.doing {
            let how = match self.algorithm {
                _ if old.is_none() => "",
                Algorithm::DepthFirst | Algorithm::Beam => " by another way",
                _ => " by a better way",
            };
            doing.opened.push((index, how));
        }
        self.show(index, seen, Mark::Open);
        self.frontier.push(waiting(index, seen));
    }

    fn show(&mut self, index: usize, seen: &Seen, mark: Mark) {
        // Sentences go by the name, so it gives way only where a board says the same better.
        let name = self.name(index);
        let gives_way =
            self.scene.nodes[index].art.is_some() && name.chars().count() > LONGEST_VALUE;
        self.has_estimates |= seen.h.is_some();
        let value = seen.f.filter(|_| gives_way).map_or(name, figure);
        self.scene.change(index, |look| *look = Appearance { mark, value, note: costs(seen) });
    }

    /// The node for `state` under `parent`, if it has one or `may_add` one.
    fn node(
        &mut self,
        parent: usize,
        state: &Sight,
        is_fleeting: bool,
        may_add: bool,
    ) -> Option<usize> {
        let place = (parent, state.name(), state.step().unwrap_or_default(), is_fleeting);
        if may_add && !self.known.contains_key(&place) {
            let sketch = state.sketch().map(sketch);
            let art = sketch.map(|sketch| Arc::new(move || Some(sketch.clone())) as _);
            let (name, edge) = (Some(shortened(&place.1, LONGEST_NAME)), place.2.clone());
            let node = Node { edge, name, art, cell: state.cell(), is_fleeting, ..Node::default() };
            self.known.insert(place.clone(), self.scene.add(Some(parent), node));
        }
        self.known.get(&place).copied()
    }

    /// Begins the step in which `seen` leaves the frontier.
    fn take(&mut self, seen: &Seen, is_goal: bool) -> Option<usize> {
        self.end_step();
        let rejected = std::mem::take(&mut self.rejected);
        let index = self.nodes.get(&seen.id).copied()?;
        self.frontier.retain(|open| open.index != index);
        self.scene.mark(index, Mark::Done);
        if self.doing.is_none() {
            return Some(index);
        }
        let (algorithm, taken) = (self.algorithm, waiting(index, seen));
        let others = if algorithm == Algorithm::HillClimbing { &rejected } else { &self.frontier };
        let (verb, why) = match is_goal {
            true => ("Take", ", which is a goal"),
            false => ("Expand", frontier::reason(algorithm, taken, others)),
        };
        let (name, costs) = (self.name(index), costs(seen));
        let (mut sentence, mut about) = (format!("{verb} {name} ({costs}){why}."), vec![index]);
        // A climb and a beam take a goal as soon as they see one.
        let by_rank = !is_goal || !matches!(algorithm, Algorithm::HillClimbing | Algorithm::Beam);
        if let Some((rivals, rule)) = frontier::tie(algorithm, taken, others).filter(|_| by_rank) {
            let named = rivals.iter().take(MOST_RIVALS).map(|rival| rival.index);
            let names = named.clone().map(|rival| self.name(rival)).collect();
            sentence += &format!(" It ties with {}. {rule}", listed(rivals.len(), names));
            about.extend(named);
        }
        self.doing = Some(Doing { sentence, about, ..Doing::default() });
        Some(index)
    }

    /// Draws a state that is turned away under its parent, for this step alone.
    fn skip(&mut self, parent: Option<u64>, state: &Sight, reason: Reason) {
        let Some(named) = self.doing.as_ref().map(|doing| doing.refused.len()) else { return };
        let parent = self.parent(parent).filter(|_| named < MOST_NAMED);
        let index = parent.and_then(|parent| self.node(parent, state, true, self.has_room(state)));
        if let Some(index) = index {
            let (value, note) = (self.name(index), excuse(reason).trim_matches([' ', '(', ')']));
            let look = Appearance { mark: Mark::Cut, value, note: note.to_owned() };
            self.scene.change(index, |old| *old = look);
        }
        self.doing.iter_mut().for_each(|doing| match index {
            Some(index) => doing.refused.push((index, excuse(reason))),
            None => doing.unnamed[1] += 1,
        });
    }

    fn end_step(&mut self) {
        let Some(Doing { mut sentence, mut about, opened, refused, unnamed }) = self.doing.take()
        else {
            return self.scene.compact_pending();
        };
        let parts = [("Opened", &opened, unnamed[0]), ("Passed over", &refused, unnamed[1])];
        for (verb, nodes, unnamed) in parts.into_iter().filter(|part| part.1.len() + part.2 > 0) {
            let named = &nodes[..nodes.len().min(MOST_NAMED)];
            let name = |&(index, remark): &(usize, &str)| {
                // A state's name may say no more than how many pieces it has.
                let (name, edge) = (self.name(index), &self.scene.nodes[index].edge);
                match named.iter().filter(|other| self.name(other.0) == name).count() {
                    2.. if !edge.is_empty() => format!("{name} after {edge}{remark}"),
                    _ => format!("{name}{remark}"),
                }
            };
            let names = listed(nodes.len() + unnamed, named.iter().map(name).collect());
            sentence += &format!(" {verb}: {names}.");
            about.extend(named.iter().map(|&(index, _)| index));
        }
        about.extend(about.is_empty().then_some(TOP));
        let lists = if self.unrecorded == 0 { self.lists() } else { Vec::new() };
        self.scene.say(about, sentence).lists = lists;
        for (index, _) in refused {
            if self.scene.nodes[index].is_fleeting {
                self.scene.mark(index, Mark::Unseen);
            }
        }
        // A later step might speak of a node that has not been recorded.
        let goes_on = self.scene.steps.len() < MOST_STEPS && self.unrecorded == 0;
        self.doing = goes_on.then(Doing::default);
    }

    fn lists(&self) -> Vec<String> {
        let mut frontier = self.frontier.clone();
        frontier::sort(self.algorithm, &mut frontier);
        let with_costs = |open: &Waiting| {
            format!("{} ({})", self.name(open.index), self.scene.nodes[open.index].look.note)
        };
        let open = frontier.iter().take(MOST_NAMED).map(with_costs).collect();
        let closed = self.closed.iter().rev().take(MOST_NAMED).map(|&it| self.name(it)).collect();
        vec![
            format!("Frontier: {}", listed(frontier.len(), open)),
            format!("Closed, latest first: {}", listed(self.closed.len(), closed)),
        ]
    }

    /// Marks the solution, with nodes for any part of it that was not recorded. Gives its cells.
    fn add_solution(&mut self, search: &Search, answer: &Answer) -> Vec<(u16, u16)> {
        let (mut route, mut tip, mut left_out) = (Vec::new(), TOP, 0);
        let last_part = answer.moves().unwrap_or(0).saturating_sub(SOLUTION_END);
        answer.retrace(search, &mut |event| {
            let Event::Opened(seen) = event else { return };
            route.extend(seen.state.cell());
            let is_at_an_end = !(SOLUTION_END..last_part).contains(&(seen.depth as usize));
            if !route.is_empty() || (left_out > 0 && !is_at_an_end) {
                return left_out += 1;
            } else if left_out > 0 {
                let gap = Node::more(std::mem::take(&mut left_out), 0, Mark::Unseen);
                tip = self.scene.add(Some(tip), gap);
                self.scene.mark(tip, Mark::Best);
            }
            let count = self.scene.nodes.len();
            let Some(index) = self.node(tip, seen.state, false, is_at_an_end) else {
                return left_out += 1;
            };
            self.unrecorded = self.unrecorded.saturating_sub(u64::from(index == count));
            self.show(index, &seen, Mark::Best);
            tip = index;
        });
        if answer.algorithm == Algorithm::Local {
            (1..self.scene.nodes.len()).for_each(|tour| self.scene.mark(tour, Mark::Best));
        }
        route
    }

    fn finish(mut self, title: &str, search: &Search, answer: &Answer) -> Scene {
        let whole = self.doing.is_some() && self.unrecorded == 0;
        self.end_step();
        let lists = if whole { self.lists() } else { Vec::new() };
        let route = self.add_solution(search, answer);
        let PuzzleNarrator { mut scene, unrecorded, has_estimates, .. } = self;
        for index in (1..scene.nodes.len()).rev() {
            let node = &mut scene.nodes[index];
            node.size += u64::from(!node.is_fleeting && !node.is_more());
            node.weight = node.size;
            let (size, parent) = (node.size, node.parent.unwrap_or(TOP));
            scene.nodes[parent].size += size;
        }
        scene.root = match scene.nodes[TOP].children[..] {
            [start] if !scene.nodes[start].is_fleeting => start,
            _ => TOP,
        };
        if scene.nodes.len() == 1 {
            scene.change(TOP, |look| look.value = "no nodes".to_owned());
        }
        scene.nodes[scene.root].size += unrecorded + u64::from(scene.root == TOP);
        let map = answer.bare_map();
        scene.map =
            map.map(|(ground, free)| Map { ground: sketch(ground), free: free.into(), route });
        (scene.kind, scene.title) =
            (Kind::Puzzle, format!("{title}, by {}", in_words(answer.algorithm)));
        scene.summary =
            format!("{}. It expanded {}.", answer.verdict(), counted(answer.expanded, "node"));
        let marks = match scene.map {
            Some(_) => {
                "Cells: column,row. Hollow: the frontier. Filled: closed. Line: the solution."
            }
            None => "Shaded: the frontier. Dashed and crossed: dropped. Thick: the solution.",
        };
        let h = if has_estimates { " h: estimate of the rest." } else { "" };
        scene.legend = format!("g: cost so far.{h} f: what it sorts by. {marks}");
        let untold = if whole { "" } else { "The remaining steps are not told one by one. " };
        let about = scene.line().into_iter().rev().collect();
        scene.say(about, format!("{untold}{}", scene.summary)).lists = lists;
        scene
    }
}

fn in_words(algorithm: Algorithm) -> String {
    String::from(match algorithm {
        Algorithm::DepthFirst => "depth-first search",
        Algorithm::IterativeDeepening => "iterative deepening",
        Algorithm::BreadthFirst => "breadth-first search",
        Algorithm::HillClimbing => "hill climbing",
        Algorithm::BranchAndBound => "branch and bound",
        Algorithm::AStar => "A*",
        Algorithm::IdaStar => "IDA*",
        Algorithm::JumpPoint => "jump-point search",
        _ => return format!("{algorithm} search"),
    })
}

fn waiting(index: usize, seen: &Seen) -> Waiting {
    let (h, f) = (seen.h.unwrap_or(0.0), seen.f.unwrap_or(0.0));
    Waiting { index, id: seen.id, depth: seen.depth, g: seen.g, h, f }
}

fn excuse(reason: Reason) -> &'static str {
    match reason {
        Reason::Known => " (already reached)",
        Reason::Loop => " (already on the path)",
        Reason::DeadEnd => " (a dead end)",
        Reason::TooDeep => " (too deep)",
        Reason::OverBound => " (over the bound)",
        Reason::Overflow => " (too costly to count)",
        _ => " (not chosen)",
    }
}

fn sketch(from: catalog::Sketch) -> SvgFragment {
    SvgFragment { width: from.width, height: from.height, svg: from.svg }
}

fn costs(seen: &Seen) -> String {
    let parts = [("g", Some(seen.g)), ("h", seen.h), ("f", seen.f)];
    let part = |(name, cost): (&str, Option<f64>)| {
        Some(format!("{name} {}", figure((cost? * 100.0).round() / 100.0)))
    };
    parts.into_iter().filter_map(part).collect::<Vec<_>>().join(", ")
}

/// The `names` of the first of `count` things.
fn listed(count: usize, mut names: Vec<String>) -> String {
    match grouped((count - names.len()) as u64) {
        _ if count == 0 => return "empty".to_owned(),
        _ if count == names.len() => {}
        rest if names.is_empty() => names.push(format!("{rest} more")),
        rest => names.push(format!("and {rest} more")),
    }
    names.join("; ")
}
