//! Alpha-beta against the `minimax` crate: one game's rules, estimate and depth for both.
//! Run it with `cargo bench -p counterplay-search --bench minimax`.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use counterplay_core::{Game, Limits, Match, Status};
use counterplay_games::connect4::ConnectFour;
use counterplay_search::{AlphaBeta, Engine, Score};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};

const DEPTH: u8 = 14;
const RUNS: usize = 5;
const MEMORY: usize = 64 << 20;
const OPENINGS: [&str; 6] = ["", "4", "4 4", "4 3", "1 7 2 6", "4 4 4 4"];

static RULES: LazyLock<ConnectFour> = LazyLock::new(ConnectFour::new);

type State = <ConnectFour as Game>::State;
type Move = <ConnectFour as Game>::Move;

struct Peer;

impl minimax::Game for Peer {
    type S = State;
    type M = Move;

    /// In the order of the game's priorities, which the peer has no hook for.
    fn generate_moves(state: &State, moves: &mut Vec<Move>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            RULES.moves(state, moves);
            moves.sort_unstable_by_key(|&mv| -RULES.priority(state, mv));
        }
        winner
    }

    fn apply(state: &mut State, mv: Move) -> Option<State> {
        let mut next = *state;
        RULES.play(&mut next, mv);
        Some(next)
    }

    fn get_winner(state: &State) -> Option<Winner> {
        match RULES.status(state) {
            Status::Won(_) => Some(Winner::PlayerJustMoved),
            Status::Drawn => Some(Winner::Draw),
            _ => None,
        }
    }

    fn zobrist_hash(state: &State) -> u64 {
        counterplay_core::mix(RULES.key(state))
    }
}

impl minimax::Evaluator for Peer {
    type G = Peer;

    fn evaluate(&self, state: &State) -> i16 {
        RULES.status(state).mover().and_then(|mover| RULES.estimate(state, mover)).unwrap_or(0)
            as i16
    }
}

/// Each side's time, which includes making its table.
fn race(position: &Match<ConnectFour>) -> counterplay_core::Result<[Duration; 2]> {
    let limits = Limits::none().with_depth(DEPTH.into()).with_memory(MEMORY);
    let report = AlphaBeta::new().search(position, &limits)?;

    let began = Instant::now();
    let mut peer = IterativeSearch::new(Peer, IterativeOptions::new().with_table_byte_size(MEMORY));
    peer.set_max_depth(DEPTH);
    peer.choose_move(position.state());
    let theirs = began.elapsed();
    let value = Score::Points(peer.root_value().into());
    assert_eq!(report.score, value, "the race counts only if both find the same values");
    Ok([report.elapsed, theirs])
}

fn main() -> counterplay_core::Result<()> {
    let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
    for opening in OPENINGS {
        let mut position = Match::new(ConnectFour::new());
        position.play_list(opening)?;
        let mut best = [Duration::MAX; 2];
        for _ in 0..RUNS {
            let times = race(&position)?;
            best = [best[0].min(times[0]), best[1].min(times[1])];
        }
        ours += best[0];
        theirs += best[1];
    }
    println!(
        "Connect Four to depth {DEPTH}: {ours:.2?} against {theirs:.2?}, {:.2} times as fast, to the same root values",
        theirs.div_duration_f64(ours),
    );
    Ok(())
}
