//! The engines on Othello, which has passes and margins, and on checkers, which can go in circles.

use std::io::Write;
use std::sync::Arc;

use counterplay_core::{Game, Limits, Match, Rng, Seat, Status};
use counterplay_games::checkers::Checkers;
use counterplay_games::kalah::Kalah;
use counterplay_games::othello::{Move, Othello};
use counterplay_search::{
    AlphaBeta, Engine, Event, Expectimax, Level, MaxN, Mcts, Minimax, Negamax, Observable, Outcome,
    Score, Selectivity, Solver,
};

/// The mover's margin by plain negamax, which uses no hook.
fn margin(game: &mut Match<Othello>, seat: Seat) -> i32 {
    let moves = game.legal_moves();
    let after = |mv| {
        game.play(mv).unwrap();
        let score = -margin(game, seat.other());
        game.undo();
        score
    };
    let best = moves.into_iter().map(after).max();
    best.unwrap_or_else(|| game.game().margin(game.state(), seat).unwrap())
}

/// Unfinished positions of random games, with this many empty squares.
fn endgames(empties: u32) -> impl Iterator<Item = (Match<Othello>, Seat)> {
    let (rules, mut rng) = (Arc::new(Othello::new()), Rng::new(empties.into()));
    let attempts = std::iter::repeat_with(move || {
        let mut game = Match::shared(Arc::clone(&rules));
        while rules.remaining(game.state()) > Some(empties) {
            game.play_random(&mut rng)?;
        }
        game.status().mover().map(|mover| (game, mover))
    });
    attempts.flatten()
}

/// Four positions that the seat who must pass wins, and four that it does not.
fn forced_passes(empties: u32) -> impl Iterator<Item = (Match<Othello>, Seat)> {
    [true, false].into_iter().flat_map(move |winning| {
        let passes = endgames(empties).filter(|(game, _)| game.legal_moves() == [Move::PASS]);
        passes.filter(move |(game, seat)| (margin(&mut game.clone(), *seat) > 0) == winning).take(4)
    })
}

#[test]
fn a_forced_pass_keeps_the_value_for_every_engine() {
    let (limits, mut blunders) = (Limits::none().with_nodes(200_000), 0);
    for (mut game, seat) in forced_passes(6) {
        let (truth, mut next) = (margin(&mut game, seat), game.clone());
        next.play(Move::PASS).unwrap();
        assert_eq!(next.status(), Status::Turn(seat.other()));
        let keeps_the_outcome = |answer: Move| {
            let mut after = next.clone();
            after.play(answer).unwrap();
            Outcome::of(margin(&mut after, seat)) == Outcome::of(truth)
        };
        blunders += next.legal_moves().into_iter().filter(|&mv| !keeps_the_outcome(mv)).count();
        let engines: [(&str, Box<dyn Engine<Othello>>); 9] = [
            ("minimax", Box::new(Minimax::new())),
            ("negamax", Box::new(Negamax::new())),
            ("alphabeta", Box::new(AlphaBeta::new())),
            ("selective", Box::new(AlphaBeta::new().with_selectivity(Selectivity::ALL))),
            ("guided", Box::new(AlphaBeta::new().with_selectivity(Selectivity::GUIDED))),
            ("solver", Box::new(Solver::new())),
            ("expectimax", Box::new(Expectimax::new())),
            ("maxn", Box::new(MaxN::new())),
            ("mcts", Box::new(Mcts::new(1))),
        ];
        for (name, mut engine) in engines {
            let context = format!("{name} on {}", game.position_text());
            assert!(keeps_the_outcome(engine.search(&next, &limits).unwrap().best), "{context}");
            for (position, truth) in [(&game, truth), (&next, -truth)] {
                match engine.search(position, &limits).unwrap().score {
                    Score::Decided { outcome, margin, .. } => {
                        assert_eq!(outcome, Outcome::of(truth), "{context}");
                        assert_eq!(margin.unwrap_or(truth), truth, "{context}");
                    }
                    Score::AtLeast { outcome, margin, .. } => {
                        assert_eq!(outcome, Outcome::of(truth), "{context}");
                        assert!(margin.unwrap_or(truth) <= truth, "{context}");
                    }
                    other => assert_eq!(other, Score::Expected(truth.signum().into()), "{context}"),
                }
            }
        }
    }
    assert!(blunders > 0, "every answer to a pass was as good as another");
}

#[test]
fn every_level_sees_past_a_forced_pass_to_the_last_move() {
    for (mut game, seat) in forced_passes(1) {
        let truth = margin(&mut game, seat);
        for level in 1..=5 {
            let report = Level::new(level, 1).unwrap().search(&game, &Limits::none()).unwrap();
            let context = format!("level {level} on {}", game.position_text());
            match report.score {
                Score::Expected(payoff) => {
                    assert_eq!(payoff.round(), truth.signum().into(), "{context}")
                }
                score => assert_eq!(score.outcome(), Some(Outcome::of(truth)), "{context}"),
            }
        }
    }
}

#[test]
fn the_solver_finds_plain_negamax_s_margin_and_a_move_that_gets_it() {
    let mut solver = Solver::new();
    for (mut game, seat) in (1..=8).flat_map(|empties| endgames(empties).take(25)) {
        let report = solver.search(&game, &Limits::none()).unwrap();
        assert_eq!(report.score.exact(), Some(margin(&mut game, seat)), "{game:?}");
        game.play(report.best).unwrap();
        assert_eq!(report.score.exact(), Some(-margin(&mut game, seat.other())), "{game:?}");
    }
}

#[test]
fn the_shared_othello_problems_get_their_published_margins() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/othello/fforum-1-19.obf");
    let Ok(text) = std::fs::read_to_string(path) else {
        return writeln!(std::io::stderr(), "skipped: there is no ../shared/data/othello").unwrap();
    };
    let (rules, mut solver) = (Arc::new(Othello::new()), Solver::new());
    let limits = Limits::none().with_memory(16 << 20);
    assert_eq!(text.lines().count(), 19);
    for line in text.lines() {
        let game = Match::from_batch_line(Arc::clone(&rules), line).unwrap();
        let published = line.split([':', ';']).nth(2).unwrap().parse().ok();
        assert_eq!(solver.solve(&game, &limits).unwrap().score.exact(), published, "{line}");
    }
}

/// Plays Black with `engine`, which keeps its table, against a stubborn defence. Returns the
/// distances to the win that it announced.
fn finish_off(fen: &str, engine: &mut dyn Engine<Checkers>, nodes: u64) -> Vec<u32> {
    let mut game = Match::from_position(Arc::new(Checkers::new()), fen).unwrap();
    let (mut defence, mut distances) = (AlphaBeta::new(), Vec::new());
    while let Status::Turn(seat) = game.status() {
        let report = match seat {
            Seat::FIRST => engine.search(&game, &Limits::none().with_nodes(nodes)).unwrap(),
            _ => defence.search(&game, &Limits::none().with_nodes(10_000)).unwrap(),
        };
        match (seat, report.score) {
            (Seat::FIRST, Score::Decided { plies, .. }) => distances.push(plies.unwrap()),
            (Seat::FIRST, _) => assert_eq!(distances, [], "the win slipped from sight in {game:?}"),
            _ => {}
        }
        game.play(report.best).unwrap();
    }
    assert_eq!(game.status(), Status::Won(Seat::FIRST), "{fen} ended in {game:?}");
    distances
}

#[test]
fn the_distance_to_a_win_falls_on_every_turn() {
    let engines: [(Box<dyn Engine<Checkers>>, _); 3] = [
        (Box::new(AlphaBeta::new()), 500_000),
        (Box::new(AlphaBeta::new().with_selectivity(Selectivity::REDUCTIONS)), 100_000),
        (Box::new(Solver::new()), 2_000_000),
    ];
    for (mut engine, nodes) in engines {
        let distances = finish_off("B:WK32:BK19,K23", &mut *engine, nodes);
        assert!(distances.len() >= 5, "{distances:?}");
        assert!(distances.is_sorted_by(|earlier, later| earlier > later), "{distances:?}");
    }
}

#[test]
fn an_extra_king_wins_from_afar() {
    for fen in ["B:WK32:BK1,K2", "B:WK28,K32:BK1,K2,K3", "B:WK5,K32:BK4,K29,K30"] {
        finish_off(fen, &mut AlphaBeta::new().with_selectivity(Selectivity::REDUCTIONS), 100_000);
    }
}

/// Watching turns the shortcut at the horizon off, so this compares it with the plain way.
fn watching_changes_nothing<G: Game>(mut played: Match<G>, selectivity: Selectivity, depth: u32) {
    let (mut rng, limits) = (Rng::new(5), Limits::none().with_depth(depth));
    let engine = || AlphaBeta::new().with_selectivity(selectivity);
    while !played.status().is_over() {
        let fast = engine().search(&played, &limits).unwrap();
        let mut open = 0;
        let mut count = |event: Event<'_, G::Move>| match event {
            Event::Enter(_) | Event::Round(_) => open += 1,
            Event::Leave(_) => open -= 1,
            _ => {}
        };
        let plain = engine().observe(&played, &limits, &mut count).unwrap();
        assert_eq!(open, 0, "each position is left once");
        assert_eq!((fast.score, fast.line, fast.nodes), (plain.score, plain.line, plain.nodes));
        let moves = played.legal_moves();
        played.play(moves[rng.below(moves.len())]).unwrap();
    }
}

#[test]
fn a_search_visits_the_same_nodes_when_watched() {
    for (selectivity, depth) in [(Selectivity::NONE, 4), (Selectivity::ALL, 8)] {
        watching_changes_nothing(Match::new(Checkers::default()), selectivity, depth);
        watching_changes_nothing(Match::new(Othello::default()), selectivity, depth);
        watching_changes_nothing(Match::new(Kalah::new(6, 4).unwrap()), selectivity, depth);
    }
}
