//! Self-play for games with chance or secrets: each move is the one that leads to the best value,
//! and each position learns the λ-return of what followed, as in TD(λ).
//!
//! With secrets, the network judges whole deals, but a mover chooses by its mean over deals that it
//! imagines. So the values are those of fair play, and a search may apply them to imagined deals.

use counterplay_core::erased::{AnyGame, AnyMove, AnyState};
use counterplay_core::secrets::Sampler;
use counterplay_core::{Budget, Evaluator, Game, MAX_SEATS, Match, Meter, Rng, Seat, Status};
use counterplay_models::Judge;
use counterplay_search::bestfirst::Halt;

use super::recipe::Recipe;
use super::replay::Recorder;

/// Searches judge the positions just after a player's move, and seldom the others.
const SHARE_AFTER_CHANCE: f64 = 0.1;

/// The deals that a mover imagines.
const DEALS: usize = 2;

type Payoffs = [f32; MAX_SEATS];

struct Step {
    state: AnyState,
    is_after_chance: bool,
    /// On a player's turn: the value after the best move, and whether that move was played.
    choice: Option<(Payoffs, bool)>,
}

/// Plays one game, and returns the number of the players' moves.
pub(super) fn play(
    (start, recipe): (&Match<AnyGame>, &Recipe),
    (judge, meter): (&mut Judge, &mut Meter),
    recorder: &mut Recorder,
    rng: &mut Rng,
) -> Result<u64, Halt> {
    let (game, mut state) = (&**start.game(), start.state().clone());
    let (mut steps, mut moves, mut sums) = (Vec::<Step>::new(), Vec::new(), Vec::new());
    let mut dealer = start.has_secrets().then(|| Dealer::new(start));
    let (mut turns, mut is_after_chance) = (0, false);
    while turns < recipe.longest && steps.len() < 100 * recipe.longest {
        let (mv, choice) = match game.status(&state) {
            Status::Chance => (game.chance_move(&state, rng, &mut moves), None),
            Status::Turn(mover) => {
                turns += 1;
                moves.clear();
                game.moves(&state, &mut moves);
                if moves.len() > recipe.choices {
                    rng.shuffle(&mut moves);
                    moves.truncate(recipe.choices);
                }
                sums.clear();
                sums.resize(moves.len(), 0.0);
                let deals = match &mut dealer {
                    _ if moves.len() < 2 => &[][..],
                    Some(dealer) => &dealer.deals((&state, mover), DEALS, meter.budget(), rng),
                    None => std::slice::from_ref(&state),
                };
                for dealt in deals {
                    for (sum, &mv) in sums.iter_mut().zip(&moves) {
                        meter.tick().map_err(Halt::Limit)?;
                        *sum += value(game, &after(game, dealt, mv), mover, judge);
                    }
                }
                let best = (0..moves.len()).rev().max_by(|&a, &b| sums[a].total_cmp(&sums[b]));
                let Some(best) = best else { break };
                let played =
                    if rng.fraction() < recipe.explore { rng.below(moves.len()) } else { best };
                meter.tick().map_err(Halt::Limit)?;
                let payoffs = values(game, &after(game, &state, moves[best]), recipe, judge);
                (moves[played], Some((payoffs, played == best)))
            }
            _ => break,
        };
        dealer.iter_mut().for_each(|dealer| dealer.later.push(mv));
        let next = after(game, &state, mv);
        steps.push(Step { state: std::mem::replace(&mut state, next), is_after_chance, choice });
        is_after_chance = choice.is_none();
    }
    let mut to_come = values(game, &state, recipe, judge);
    for Step { state, is_after_chance, choice } in steps.iter().rev() {
        if let Some((best, was_played)) = choice {
            let lambda = if *was_played { recipe.lambda } else { 0.0 };
            to_come = std::array::from_fn(|at| best[at] + lambda * (to_come[at] - best[at]));
        }
        if !is_after_chance || rng.fraction() < SHARE_AFTER_CHANCE {
            recorder.add(game, state, &to_come[..recipe.outputs], rng);
        }
    }
    Ok(turns as u64)
}

fn after(game: &AnyGame, state: &AnyState, mv: AnyMove) -> AnyState {
    let mut next = state.clone();
    game.play(&mut next, mv);
    next
}

fn value(game: &AnyGame, state: &AnyState, seat: Seat, judge: &mut Judge) -> f32 {
    let is_over = game.status(state).is_over();
    (if is_over { game.payoff(state, seat) } else { judge.expected_payoff(game, state, seat) })
        as f32
}

fn values(game: &AnyGame, state: &AnyState, recipe: &Recipe, judge: &mut Judge) -> Payoffs {
    let mut payoffs = Payoffs::default();
    for seat in Seat::all(recipe.outputs) {
        payoffs[seat.index()] = value(game, state, seat, judge);
    }
    payoffs
}

/// Imagines deals: by the game's `redeal`, or else from the history, with a sampler for each seat.
struct Dealer {
    played: Match<AnyGame>,
    /// The moves that `played` lacks. It catches up only if a sampler needs it.
    later: Vec<AnyMove>,
    samplers: Vec<Sampler>,
}

impl Dealer {
    fn new(start: &Match<AnyGame>) -> Dealer {
        Dealer { played: start.clone(), later: Vec::new(), samplers: Vec::new() }
    }

    /// Up to `count` deals that `mover` cannot tell from `state`.
    fn deals(
        &mut self,
        (state, mover): (&AnyState, Seat),
        count: usize,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Vec<AnyState> {
        let (seats, secrets) = (self.played.game().seats(), self.played.game().abilities().secrets);
        let mut deals: Vec<_> =
            (0..count).map_while(|_| secrets?.redeal(state, mover, rng)).collect();
        if !deals.is_empty() || self.later.drain(..).any(|mv| self.played.play(mv).is_err()) {
            return deals;
        }
        self.samplers.resize_with(seats, || Sampler::new(rng.bits()));
        let (known, sampler) =
            (self.played.information_state(Some(mover)), &mut self.samplers[mover.index()]);
        for _ in 0..if sampler.begin(&known, budget) { count } else { 0 } {
            deals.extend(sampler.state().cloned());
            sampler.advance(&known, budget);
        }
        deals
    }
}
