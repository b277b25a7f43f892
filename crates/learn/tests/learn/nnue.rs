use std::sync::Arc;

use counterplay_core::{Cancel, Evaluator, Game, Limits, Match, Rng, Seat, Status};
use counterplay_games::checkers::Checkers;
use counterplay_games::pig::Pig;
use counterplay_games::poker::Poker;
use counterplay_models::{Judge, Knowledge, Lead};
use counterplay_search::{BestFirst, Engine, Solver};

use crate::school::{board, go_on, plan, train, trainer};

const SMALL: &str = "nnue:hidden=64,rate=0.005";

/// Players take one to three pegs from one end of a row of options; who takes the last wins.
struct Pegs(usize);

impl Game for Pegs {
    type State = ([Option<bool>; 14], Vec<(u8, u8)>, u8);
    type Move = u8;

    fn seats(&self) -> usize {
        self.0
    }
    fn start(&self) -> Self::State {
        ([Some(true); 14], Vec::new(), 0)
    }
    fn status(&self, (pegs, _, mover): &Self::State) -> Status {
        let mover = usize::from(*mover);
        match pegs[0] {
            Some(_) => Status::Turn(Seat::new(mover)),
            None => Status::Won(Seat::new((mover + self.0 - 1) % self.0)),
        }
    }
    fn moves(&self, state: &Self::State, out: &mut Vec<u8>) {
        out.extend(1..=state.0.iter().flatten().count().min(3) as u8);
    }
    fn play(&self, (pegs, takes, mover): &mut Self::State, count: u8) {
        pegs.iter_mut()
            .rev()
            .filter(|peg| peg.is_some())
            .take(count.into())
            .for_each(|it| *it = None);
        takes.push((*mover, count));
        *mover = (*mover + 1) % self.0 as u8;
    }
}

/// The unfinished positions of some random games.
fn positions<G: Game>(start: &Match<G>, games: u64) -> Vec<Match<G>> {
    let mut all = Vec::new();
    for seed in 0..games {
        let (mut position, mut rng) = (start.clone(), Rng::new(seed));
        while !position.status().is_over() {
            all.push(position.clone());
            position.play_random(&mut rng);
        }
    }
    all
}

fn values<G: Game>(start: &Match<G>, known: &Knowledge) -> Vec<i32> {
    let (game, mut judge) = (&**start.game(), known.judge(&**start.game()).unwrap());
    positions(start, 5).iter().map(|it| judge.evaluate(game, it.state(), Seat::FIRST)).collect()
}

/// The share of the moves, chosen one ply ahead, that spoil the result.
fn errors<G: Game>(start: &Match<G>, judge: Judge) -> f64 {
    let (mut engine, mut solver) = (BestFirst::new(1).with_evaluator(judge), Solver::new());
    let mut outcome = |position: &Match<G>| match position.status() {
        Status::Turn(_) => solver.search(position, &Limits::none()).unwrap().score.exact().unwrap(),
        status => -i32::from(status != Status::Drawn),
    };
    let all = positions(start, 40);
    let mut spoils = |position: &&Match<G>| {
        let mut after = (*position).clone();
        after.play(engine.search(position, &Limits::none().with_depth(1)).unwrap().best).unwrap();
        -outcome(&after).signum() < outcome(position).signum()
    };
    all.iter().filter(&mut spoils).count() as f64 / all.len() as f64
}

#[test]
fn descent_learns_a_state_of_options_and_lists_and_says_how_it_does() {
    let start = Match::new(Pegs(2));
    let known = train(&start, SMALL, 8_000);
    let [before, after] =
        [Judge::new(), known.judge(&Pegs(2)).unwrap()].map(|it| errors(&start, it));
    assert!(before > 0.2 && after < 0.02, "{before} and {after}");
    let lead = known.lead.unwrap();
    assert!(lead.games > 0 && lead.low <= lead.value && lead.value <= lead.high, "{lead:?}");
    assert_eq!(known.curve.last().unwrap().lead, Some(lead));
}

#[test]
fn each_of_three_seats_learns_its_own_payoff() {
    let (game, mut start) = (Pegs(3), Match::new(Pegs(3)));
    let mut judge = train(&start, SMALL, 4_000).judge(&game).unwrap();
    start.play_list("3 3 3 3").unwrap();
    let payoffs = Seat::all(3).map(|seat| judge.expected_payoff(&game, start.state(), seat));
    let payoffs: Vec<f64> = payoffs.collect();
    assert!(payoffs[1] > 0.7 && payoffs[0] < -0.3 && payoffs[2] < -0.3, "{payoffs:?}");
}

#[test]
fn with_dice_it_learns_that_a_lead_is_good() {
    let start = Match::new(Pig::new(20, 3).unwrap());
    let (game, known) = (&**start.game(), train(&start, SMALL, 1_000));
    let (mut judge, mut ahead) = (known.judge(game).unwrap(), start.clone());
    let level = judge.expected_payoff(game, start.state(), Seat::FIRST);
    ahead.play_list("roll 6 roll 6 roll 6 hold").unwrap();
    assert!(judge.expected_payoff(game, ahead.state(), Seat::FIRST) > level + 0.1);
}

#[test]
fn with_secrets_it_learns_that_the_better_card_wins() {
    let start = Match::new(Poker::kuhn());
    let (game, known) = (&**start.game(), train(&start, SMALL, 4_000));
    let [strong, weak] = ["K J", "J K"].map(|deal| {
        let mut dealt = start.clone();
        dealt.play_list(&format!("{deal} bet")).unwrap();
        known.judge(game).unwrap().expected_payoff(game, dealt.state(), Seat::FIRST)
    });
    assert!(strong > 0.7 && weak < -1.2, "{strong} and {weak}");
}

#[test]
fn beside_a_games_tactics_it_begins_as_the_estimate_and_keeps_its_scale() {
    let start = Match::new(Checkers::new());
    let own = values(&start, &Knowledge::new("game"));
    let gap = |rate: &str| {
        let file = train(&start, &format!("nnue:rate={rate}"), 8).to_bytes();
        let read = Knowledge::from_bytes(&file, start.game(), "game").unwrap();
        let gaps = values(&start, &read).into_iter().zip(&own).map(|(it, own)| (it - own).abs());
        gaps.max().unwrap()
    };
    let (untaught, taught) = (gap("0"), gap("0.005"));
    assert!(untaught <= 1 && (2..200).contains(&taught), "{untaught} and {taught}");
}

#[test]
fn a_seed_repeats_and_the_file_resumes_with_the_same_values() {
    let start = board(3, 3);
    let seeded = |seed| {
        let mut plan = plan(SMALL, 30);
        plan.seed = seed;
        go_on(&start, Knowledge::new("game"), plan)
    };
    let known = seeded(1);
    assert_eq!(values(&start, &known), values(&start, &seeded(1)));
    assert_ne!(values(&start, &known), values(&start, &seeded(2)));

    let read = Knowledge::from_bytes(&known.to_bytes(), start.game(), "game").unwrap();
    assert_eq!((&read.curve, read.lead), (&known.curve, known.lead));
    let resumed = trainer(&start, read.clone(), plan("auto", 30)).unwrap().knowledge().unwrap();
    assert_eq!(values(&start, &resumed), values(&start, &known));
    for other in ["nnue:hidden=128", "ntuple"] {
        let refusal = trainer(&start, read.clone(), plan(other, 1)).err().unwrap();
        assert!(refusal.to_string().contains("another kind or shape"), "{refusal}");
    }
    assert!(Judge::new().with_nnue(&Pegs(2), Arc::clone(read.nnue.as_ref().unwrap())).is_err());
}

#[test]
fn an_interruption_keeps_a_resumed_network_and_its_verdict_or_a_new_ones_work() {
    let start = board(3, 3);
    let interrupted = |known| {
        let (mut plan, cancel) = (plan(SMALL, 1_000_000), Cancel::new());
        plan.limits = plan.limits.with_cancel(&cancel);
        let mut trainer = trainer(&start, known, plan).unwrap();
        let before = trainer.knowledge().unwrap();
        // The second round is the first to learn.
        (0..2).for_each(|_| assert!(trainer.advance().unwrap().is_none()));
        cancel.cancel();
        trainer.advance().unwrap();
        [before, trainer.knowledge().unwrap()]
    };
    let [untaught, mut taught] = interrupted(Knowledge::new("game"));
    assert_ne!(values(&start, &untaught), values(&start, &taught));
    taught.lead = Some(Lead { value: -90.0, low: -150.0, high: -30.0, games: 100 });
    let [_, resumed] = interrupted(taught.clone());
    assert_eq!((values(&start, &resumed), resumed.lead), (values(&start, &taught), taught.lead));
}

#[test]
fn a_checkpoint_that_plays_worse_is_not_kept() {
    let start = Match::new(Pegs(2));
    let known = train(&start, SMALL, 8_000);
    // At this rate every step wrecks the network.
    let wrecked = go_on(&start, known, plan("nnue:rate=1", 12_000));
    let errors = errors(&start, wrecked.judge(&Pegs(2)).unwrap());
    assert!(errors < 0.05, "{errors}");
}
