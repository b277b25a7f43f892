//! Watching one search of a game or a typed tree.

use std::sync::Arc;

use counterplay_core::erased::AnyGame;
use counterplay_core::secrets::{InformationState, Sampler};
use counterplay_core::spec::Spec;
use counterplay_core::words::{counted, grouped};
use counterplay_core::{Budget, Error, Game, Match, Result, Seat, Status, Stop};
use counterplay_search::{Report, Score};

use crate::method::{Algorithm, Method, Options};
use crate::observed::Move;
use crate::scene::{Role, Scene};
use crate::story::{Labels, Playouts, Recorder, narrate};
use crate::tree::{Tree, TreeGame};
use crate::tree_size::{count_leaves, usual_depth};
use crate::{Picture, Position};

const DEFAULT_PLAYOUTS: u64 = 200;
/// Pruned leaves are counted only in trees up to this size.
const MOST_COUNTED: u64 = 8_000_000;

/// What a watched search found, and how.
#[derive(Clone)]
#[non_exhaustive]
pub struct Explanation {
    /// The algorithm, in words.
    pub algorithm: String,
    /// The root's value to its mover, or in a typed tree to MAX: a leaf's value, points, a mean
    /// payoff, or the exact score. `None` if a limit came before any.
    pub value: Option<f64>,
    /// The best move; none without a value, or if chance moves at a typed tree's root.
    /// An unnamed branch is its number
    /// from 1.
    pub best: Option<String>,
    /// The expected play.
    pub line: Vec<String>,
    /// How many moves ahead it looked.
    pub depth: u32,
    /// The positions visited in the round that is shown; for MCTS, the nodes of its tree.
    pub nodes: u64,
    /// Those of them from which the search went no further; for MCTS, playouts.
    pub leaves_visited: u64,
    /// How many more leaves minimax visits. `None` for `pvs`, and if they are too many to count.
    pub leaves_pruned: Option<u64>,
    /// In a typed tree, the values of the first 100 leaves visited, in order.
    pub leaves: Vec<f64>,
    /// Why the search ended.
    pub stop: Stop,
    /// The result and the work, in a few sentences.
    pub summary: String,
    /// The search, to look at.
    pub picture: Picture,
}

impl Position {
    /// Watches a search by `minimax`, `negamax`, `alphabeta`, `pvs`, `expectimax` or `mcts`; or in
    /// a game with secrets, by `ismcts`.
    pub fn explain(&self, algorithm: Spec, options: &Options) -> Result<Explanation> {
        let method = Method::new(algorithm, options)?;
        if !self.played.has_secrets() {
            return explain(self, None, method);
        }
        if !method.keeps_secrets {
            return Err(Error::unsupported(
                "only ismcts explains a game with secrets; any other search would see them",
            ));
        }
        let Some(seat) = self.played.status().mover() else {
            return explain(self, None, method);
        };
        if method.symmetry {
            return Err(Error::unsupported(
                "mirror images cannot be folded in a game with secrets",
            ));
        }
        // The boards in the picture must not come from the real deal.
        let played =
            Sampler::imagine(&InformationState::of(&self.played, Some(seat)), options.seed)?;
        explain(&Position { played, ..self.clone() }, None, method)
    }
}

impl Tree {
    /// Watches a search by `minimax`, `negamax`, `alphabeta`, `expectimax` or `mcts`. All but the
    /// last search to the leaves, and take no limits.
    pub fn explain(&self, algorithm: Spec, options: &Options) -> Result<Explanation> {
        let mut method = Method::new(algorithm, options)?;
        let typed = self.as_game(&mut method)?;
        explain(&Position::new("", &Match::new(typed.clone())), Some(&typed), method)
    }
}

fn explain(
    position: &Position,
    typed: Option<&TreeGame>,
    mut method: Method,
) -> Result<Explanation> {
    if let (seats @ 3.., false) = (position.observed.seats(), method.algorithm == Algorithm::Mcts) {
        return Err(Error::unsupported(format!("only mcts explains a game of {seats} players")));
    }
    let mut observed = position.observed.clone();
    observed.symmetry = method.symmetry;
    let listed = observed.replay(&position.played);
    let limits = &mut method.limits;
    if method.algorithm == Algorithm::Mcts && limits.time.is_none() {
        limits.nodes.get_or_insert(DEFAULT_PLAYOUTS);
    } else if !limits.is_bounded() {
        limits.depth = Some(usual_depth(&listed, limits));
    }
    (observed.order, observed.budget) = (method.order, Some(Arc::new(Budget::start(limits))));
    let played = observed.replay(&position.played);
    let max = played.status().mover().unwrap_or(Seat::FIRST);
    let by_side = method.algorithm == Algorithm::Negamax;
    let labels = Labels { observed: &observed, typed, max, by_side };
    let watch = if method.algorithm == Algorithm::Mcts { watch_playouts } else { watch_rounds };
    let (mut found, mut scene, report) = watch(&played, &labels, &mut method)?;
    if method.algorithm == Algorithm::AlphaBeta && found.nodes > 0 {
        let all = match typed {
            Some(typed) => {
                Some(typed.tree.forks.iter().filter(|f| f.role == Role::Leaf).count() as u64)
            }
            None => {
                count_leaves(&listed, found.depth, MOST_COUNTED, &method.limits).map(|c| c.leaves)
            }
        };
        found.leaves_pruned = all.map(|all| all.saturating_sub(found.leaves_visited));
    }
    let lifted = labels.is_lifted();
    let choice = choose(&mut found, &played, &labels, &report, lifted);
    if lifted && found.nodes > 1 {
        (found.nodes, found.depth) = (found.nodes - 1, found.depth.saturating_sub(1));
    }
    scene.title = match typed {
        Some(_) => method.title,
        None => format!("{}: {}", position.name, method.title),
    };
    let sides = match typed {
        None if method.algorithm != Algorithm::Negamax => {
            format!("MAX is {}. ", labels.side(labels.max))
        }
        _ => String::new(),
    };
    scene.summary =
        format!("{sides}{choice} {}", effort(&found, method.algorithm, typed.is_some()));
    if method.algorithm == Algorithm::Mcts {
        scene.change(scene.root, |look| look.value = labels.short(report.score));
    }
    scene.say(scene.line().into_iter().take(2).collect(), scene.summary.clone());
    Ok(Explanation { summary: scene.summary.clone(), picture: Picture::of(scene), ..found })
}

type Watched = (Explanation, Scene, Report<Move>);

fn outline(method: &Method, report: &Report<Move>) -> Explanation {
    Explanation {
        algorithm: method.title.clone(),
        value: None,
        best: None,
        line: Vec::new(),
        depth: report.depth,
        nodes: 0,
        leaves_visited: 0,
        leaves_pruned: (method.algorithm != Algorithm::Pvs).then_some(0),
        leaves: Vec::new(),
        stop: report.stop,
        summary: String::new(),
        picture: Picture::of(Scene::default()),
    }
}

fn watch_playouts(
    played: &Match<AnyGame>,
    labels: &Labels,
    method: &mut Method,
) -> Result<Watched> {
    let mut playouts = Playouts::new(labels);
    let report = method.engine.observe(played, &method.limits, &mut |event| playouts.see(event))?;
    let (nodes, leaves_visited) = (playouts.nodes(), playouts.count());
    let scene = playouts.scene(labels, played.state(), &report.line);
    Ok((Explanation { nodes, leaves_visited, ..outline(method, &report) }, scene, report))
}

fn watch_rounds(played: &Match<AnyGame>, labels: &Labels, method: &mut Method) -> Result<Watched> {
    let mut keeper = Recorder::new(labels.typed.map(|typed| typed.filler));
    let mut report =
        method.engine.observe(played, &method.limits, &mut |event| keeper.see(event))?;
    let Some(round) = keeper.round else {
        let mut scene = Scene::default();
        scene.add(None, labels.root(played.state()));
        report.score = Score::Unknown;
        return Ok((
            Explanation { leaves_pruned: None, ..outline(method, &report) },
            scene,
            report,
        ));
    };
    // A selective engine may answer from the round that a limit broke off.
    if method.algorithm == Algorithm::Pvs && round.0.line().first() != Some(&report.best) {
        (report.line, report.score) = (round.0.line(), round.0.score);
    }
    let typed_leaves = keeper.first_leaves.iter().filter(|_| labels.typed.is_some());
    let leaves = typed_leaves.filter_map(|&score| labels.number(score)).collect();
    let (nodes, leaves_visited, depth) = (round.0.size, round.0.leaves, round.1);
    let found = Explanation { nodes, leaves_visited, leaves, depth, ..outline(method, &report) };
    Ok((found, narrate(labels, method.algorithm, played.state(), &round), report))
}

/// Fills in the value, the move and the line, and gives them as a sentence.
fn choose(
    found: &mut Explanation,
    played: &Match<AnyGame>,
    labels: &Labels,
    report: &Report<Move>,
    lifted: bool,
) -> String {
    if report.score == Score::Unknown {
        return "A limit came before any answer.".to_owned();
    }
    let real = |mv: &&Move| labels.typed.is_none_or(|typed| **mv != typed.filler);
    let line: Vec<Move> = report.line.iter().take_while(real).copied().collect();
    let (skipped, observed) = (usize::from(lifted), labels.observed);
    let root = line[..skipped]
        .iter()
        .fold(played.state().clone(), |at, &mv| observed.after(&at, Some(mv)));
    found.value = labels.number(report.score);
    found.line = played.line_names(&line).split_off(skipped);
    if observed.status(&root) == Status::Chance {
        found.line.clear();
    }
    found.best = found.line.first().cloned();
    let worth = labels.long(report.score);
    match line.get(skipped).filter(|_| found.best.is_some()) {
        Some(&best) => {
            format!(
                "The best move is {}, and its value is {worth}.",
                labels.move_phrase(&root, best)
            )
        }
        None => format!("The value is {worth}."),
    }
}

fn effort(found: &Explanation, algorithm: Algorithm, typed: bool) -> String {
    let visited = found.leaves_visited;
    let work = match (algorithm, found.leaves_pruned) {
        (Algorithm::Mcts, _) => return format!("It ran {}.", counted(visited, "playout")),
        (Algorithm::AlphaBeta, Some(pruned)) => {
            format!("It visited {} of {} leaves", grouped(visited), grouped(visited + pruned))
        }
        _ => {
            format!(
                "It visited {} {}",
                grouped(visited),
                if visited == 1 { "leaf" } else { "leaves" }
            )
        }
    };
    match algorithm {
        _ if typed => format!("{work}."),
        Algorithm::Pvs => format!("{work} in the last round, at depth {}.", found.depth),
        _ => format!("{work}, to depth {}.", found.depth),
    }
}
