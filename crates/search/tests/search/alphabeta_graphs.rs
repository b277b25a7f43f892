//! Alpha-beta against exhaustive search on random game graphs, which have what real games seldom
//! have all at once: extra turns, margins, transpositions between depths, and cycles.

use counterplay_core::{Bounds, Game, Limits, Match, Repetition, Rng, Seat, Status, Stop};
use counterplay_search::{AlphaBeta, Engine, Score, Selectivity};

#[derive(Clone)]
struct Graph {
    places: Vec<Place>,
    repetition: Repetition,
    margins: bool,
    /// Whether each first exit is a noisy move.
    noisy: bool,
    /// Each unfinished place's exact score, give or take, where the graph offers bounds.
    bounds: Vec<Bounds>,
}

#[derive(Clone)]
struct Place {
    mover: Seat,
    exits: Vec<usize>,
    /// The first seat's estimate, or its margin where there are no exits.
    lead: i32,
}

impl Graph {
    fn random(seed: u64, size: usize, repetition: Repetition) -> Graph {
        let mut rng = Rng::new(seed);
        let place = |at: usize| {
            let mover = Seat::new(rng.below(2));
            if at + 1 == size || (at > 2 && rng.below(7) == 0) {
                return Place { mover, exits: Vec::new(), lead: rng.below(7) as i32 - 3 };
            }
            let mut exits: Vec<usize> =
                (0..=rng.below(3)).map(|_| (at + 1 + rng.below(6)).min(size - 1)).collect();
            if repetition != Repetition::Allowed && at > 0 && rng.below(2) == 0 {
                exits.push(rng.below(at));
            }
            // Under a ban the rules must always offer a way on.
            exits.extend((repetition == Repetition::Ban).then_some(size - 1));
            Place { mover, exits, lead: rng.below(401) as i32 - 200 }
        };
        let places = (0..size).map(place).collect();
        Graph {
            places,
            repetition,
            margins: seed.is_multiple_of(2),
            noisy: false,
            bounds: Vec::new(),
        }
    }

    fn with_bounds(mut self) -> Graph {
        let mut leads = vec![0; self.places.len()];
        self.bounds = vec![Bounds::ANY; leads.len()];
        for (at, place) in self.places.iter().enumerate().rev() {
            let sign = sign(place.mover);
            let last = if self.margins { place.lead } else { place.lead.signum() };
            let score = place.exits.iter().map(|&to| sign * leads[to]).max().unwrap_or(sign * last);
            leads[at] = sign * score;
            self.bounds[at] = Bounds { low: score - at as i32 % 2, high: score + at as i32 % 3 };
        }
        self
    }
}

fn sign(seat: Seat) -> i32 {
    if seat == Seat::FIRST { 1 } else { -1 }
}

impl Game for Graph {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn status(&self, &at: &usize) -> Status {
        let place = &self.places[at];
        if place.exits.is_empty() { Status::by_lead(place.lead) } else { Status::Turn(place.mover) }
    }
    fn moves(&self, &at: &usize, out: &mut Vec<usize>) {
        out.extend(0..self.places[at].exits.len());
    }
    fn play(&self, at: &mut usize, exit: usize) {
        *at = self.places[*at].exits[exit];
    }
    fn margin(&self, &at: &usize, seat: Seat) -> Option<i32> {
        self.margins.then(|| sign(seat) * self.places[at].lead)
    }
    fn estimate(&self, &at: &usize, seat: Seat) -> Option<i32> {
        Some(sign(seat) * self.places[at].lead)
    }
    fn noisy_moves(&self, _: &usize, out: &mut Vec<usize>) {
        out.extend(self.noisy.then_some(0));
    }
    fn is_noisy(&self, _: &usize, exit: usize) -> bool {
        self.noisy && exit == 0
    }
    fn repetition(&self) -> Repetition {
        self.repetition
    }
    fn bounds(&self, &at: &usize) -> Option<Bounds> {
        self.bounds.get(at).copied()
    }
}

fn win(margin: Option<i32>, plies: u32) -> i32 {
    1_000_000 * margin.map_or(1, i32::abs) - plies as i32
}

/// Minimax for the first seat, with the match itself applying the repetition rule.
fn exhaustive(position: &mut Match<Graph>, depth: u32, ply: u32) -> i32 {
    let game = position.game().clone();
    let mover = match position.status() {
        Status::Won(seat) => return sign(seat) * win(game.margin(position.state(), seat), ply),
        Status::Turn(_) if depth == 0 => return game.places[*position.state()].lead,
        Status::Turn(seat) => seat,
        _ => return 0,
    };
    let moves = position.legal_moves();
    let value = |mv| {
        position.play(mv).unwrap();
        let value = exhaustive(position, depth - 1, ply + 1);
        position.undo();
        sign(mover) * value
    };
    sign(mover) * moves.into_iter().map(value).max().unwrap()
}

fn points(score: Score) -> i32 {
    match score {
        Score::Points(points) => points,
        Score::Decided { outcome, margin, plies } | Score::AtLeast { outcome, margin, plies } => {
            outcome.sign() * win(margin, plies.unwrap_or(0))
        }
        other => panic!("{other}"),
    }
}

/// Plays a random game, and calls `check` before each move.
fn along_a_game(graph: Graph, seed: u64, mut check: impl FnMut(&mut Match<Graph>, i32)) {
    let (mut position, mut rng) = (Match::new(graph), Rng::new(seed));
    while let Status::Turn(mover) = position.status() {
        check(&mut position, sign(mover));
        position.play_random(&mut rng);
    }
}

#[test]
fn the_score_at_each_depth_is_minimaxs_and_the_move_achieves_it() {
    for seed in 0..240 {
        let graph = match seed % 3 {
            0 => Graph::random(seed, 40, Repetition::Allowed),
            1 => Graph::random(seed, 40, Repetition::Allowed).with_bounds(),
            _ => Graph::random(seed, 24, Repetition::Ban),
        };
        let memory = [0, 256, 1 << 20][seed as usize / 6 % 3];
        let mut engine = AlphaBeta::new();
        along_a_game(graph, seed, |position, sign| {
            for depth in [5, 1, 7, 2] {
                let limits = Limits::none().with_depth(depth).with_memory(memory);
                let report = engine.search(position, &limits).unwrap();
                let expected = sign * exhaustive(position, depth, 0);
                assert_eq!(points(report.score), expected, "seed {seed}, depth {depth}");
                position.play(report.best).unwrap();
                assert_eq!(sign * exhaustive(position, depth - 1, 1), expected, "seed {seed}");
                position.undo();
            }
        });
    }
}

#[test]
fn what_is_called_proven_is_true_and_everything_is_proven_in_the_end() {
    for seed in 0..400 {
        let graph = match seed % 5 {
            0 => Graph::random(seed, 24, Repetition::Allowed),
            1 => Graph::random(seed, 24, Repetition::Allowed).with_bounds(),
            2 => Graph::random(seed, 12, Repetition::Ban),
            3 => Graph::random(seed, 12, Repetition::Draw(2)),
            _ => Graph::random(seed, 7, Repetition::Draw(3)),
        };
        let graph = Graph { noisy: seed % 3 == 0, ..graph };
        let selectivity =
            [Selectivity::ALL, Selectivity::GUIDED, Selectivity::NONE, Selectivity::NONE]
                [seed as usize % 4];
        let mut engine = AlphaBeta::new().with_selectivity(selectivity);
        along_a_game(graph, seed, |position, sign| {
            let truth = sign * exhaustive(position, 99, 0);
            let exact = (truth + truth.signum() * 999) / 1_000_000;
            let mut honest = |report: &counterplay_search::Report<usize>| {
                assert!(!report.proven || report.score.exact() == Some(exact), "seed {seed}");
            };
            let report = engine.search_with(position, &Limits::none(), &mut honest).unwrap();
            if selectivity != Selectivity::NONE && seed % 5 > 2 {
                // A selective search need not see that a circle is a draw.
                return;
            }
            assert_eq!((report.proven, report.stop), (true, Stop::Finished), "seed {seed}");
            assert_eq!(report.score.exact(), Some(exact), "seed {seed}");
        });
    }
}
