//! Pig: roll a die as often as you dare. A 1 loses the turn's points; holding banks them. The
//! first to bank the target wins.

use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Surface, View};
use counterplay_core::{Error, Game, MAX_SEATS, Result, Seat, Status};

const HIGHEST_TARGET: u32 = 1_000;
/// One more roll gains 20/6 on average and risks a sixth of the stake, so it pays below 20.
const BREAK_EVEN: f64 = 20.0;
/// The mean gain of a turn that holds at [`BREAK_EVEN`].
const WORTH_OF_A_TURN: f64 = 8.0;

/// The rules.
#[derive(Clone, Debug)]
pub struct Pig {
    target: u32,
    players: usize,
    raids: bool,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    banked: [u32; MAX_SEATS],
    at_stake: u32,
    mover: Seat,
    rolling: bool,
}

impl Table {
    /// The points that `seat` has banked.
    #[inline]
    pub fn banked(&self, seat: Seat) -> u32 {
        self.banked.get(seat.index()).copied().unwrap_or(0)
    }

    /// The points of the present turn.
    pub fn at_stake(&self) -> u32 {
        self.at_stake
    }
}

/// A player's choice, or what the die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Throw the die.
    Roll,
    /// Bank the turn's points and pass the die on.
    Hold,
    /// Hold, and take half as many points from this seat's bank.
    Raid(Seat),
    /// Chance: the die's face.
    Face(u8),
}

impl Pig {
    /// A race of 2 to 8 `players` to a `target` of 1 to 1,000 points.
    pub fn new(target: u32, players: usize) -> Result<Self> {
        if (1..=HIGHEST_TARGET).contains(&target) && (2..=MAX_SEATS).contains(&players) {
            return Ok(Self { target, players, raids: false });
        }
        Err(Error::bad_spec(format!(
            "pig: target runs from 1 to {HIGHEST_TARGET}, and players from 2 to {MAX_SEATS}"
        )))
    }

    /// Sets whether a player who holds may [raid](Move::Raid) another.
    #[must_use]
    pub fn with_raids(self, raids: bool) -> Self {
        Self { raids, ..self }
    }

    /// Reads `target` (100), `players` (2) and `raids` (false).
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        let target = spec.number("target", 100, 1..=HIGHEST_TARGET)?;
        let players = spec.number("players", 2, 2..=MAX_SEATS)?;
        Ok(Self::new(target, players)?.with_raids(spec.flag("raids", false)?))
    }

    #[doc(hidden)]
    pub fn result_reason(&self, table: &Table) -> String {
        format!("{} points banked, of the {} needed", table.banked(table.mover), self.target)
    }

    /// The points that `seat` can expect once this turn is over, plus credit for moving soon.
    fn expected_points(&self, table: &Table, seat: Seat) -> f64 {
        let waits = (seat.index() + self.players - 1 - table.mover.index()) % self.players;
        let tempo = WORTH_OF_A_TURN * (1.0 - waits as f64 / self.players as f64);
        let stake = f64::from(table.at_stake);
        let to_gain = WORTH_OF_A_TURN * (1.0 - stake / BREAK_EVEN).max(0.0).powi(2);
        f64::from(table.banked(seat))
            + tempo
            + if seat == table.mover { stake + to_gain } else { 0.0 }
    }

    fn winning_chance(&self, table: &Table, seat: Seat) -> f64 {
        if !table.rolling && table.banked(table.mover) + table.at_stake >= self.target {
            // Just short of certain, so that holding at once looks better than rolling on.
            return if seat == table.mover { 0.99 } else { 0.01 / (self.players - 1) as f64 };
        }
        let all_points = || Seat::all(self.players).map(|seat| self.expected_points(table, seat));
        let best = all_points().fold(0.0, f64::max);
        // Luck evens out like the square root of the distance still to go.
        let spread = 2.5 * (f64::from(self.target) - best).max(0.0).sqrt() + 8.0;
        let weight = |points: f64| ((points - best) / spread).exp();
        weight(self.expected_points(table, seat)) / all_points().map(weight).sum::<f64>()
    }
}

impl Game for Pig {
    type State = Table;
    type Move = Move;

    fn start(&self) -> Table {
        Table { banked: [0; MAX_SEATS], at_stake: 0, mover: Seat::FIRST, rolling: false }
    }

    #[inline]
    fn status(&self, table: &Table) -> Status {
        // A winner keeps the die.
        if table.banked(table.mover) >= self.target {
            Status::Won(table.mover)
        } else if table.rolling {
            Status::Chance
        } else {
            Status::Turn(table.mover)
        }
    }

    #[inline]
    fn moves(&self, table: &Table, out: &mut Vec<Move>) {
        if table.rolling {
            out.extend((1..=6).map(Move::Face));
        } else {
            out.extend([Move::Roll, Move::Hold]);
            if self.raids && table.at_stake > 0 {
                let has_points = |&seat: &Seat| seat != table.mover && table.banked(seat) > 0;
                out.extend(Seat::all(self.players).filter(has_points).map(Move::Raid));
            }
        }
    }

    #[inline]
    fn play(&self, table: &mut Table, mv: Move) {
        table.rolling = mv == Move::Roll;
        match mv {
            Move::Roll => return,
            Move::Face(1) => {}
            Move::Face(face) => {
                table.at_stake += u32::from(face);
                return;
            }
            Move::Hold => table.banked[table.mover.index()] += table.at_stake,
            Move::Raid(victim) => {
                table.banked[table.mover.index()] += table.at_stake;
                table.banked[victim.index()] =
                    table.banked(victim).saturating_sub(table.at_stake / 2);
            }
        }
        table.at_stake = 0;
        if table.banked(table.mover) < self.target {
            table.mover = table.mover.next(self.players);
        }
    }

    #[inline]
    fn seats(&self) -> usize {
        self.players
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    fn expected_payoff(&self, table: &Table, seat: Seat) -> Option<f64> {
        let chance = self.winning_chance(table, seat);
        Some(chance - (1.0 - chance) / (self.players - 1) as f64)
    }

    fn measure_names(&self) -> Vec<String> {
        ["score", "stake", "to_go"].map(String::from).into()
    }

    fn measures(&self, table: &Table, seat: Seat, out: &mut [i32]) {
        let (score, stake) =
            (table.banked(seat), if seat == table.mover { table.at_stake } else { 0 });
        out[..3].copy_from_slice(
            &[score, stake, self.target.saturating_sub(score)].map(|points| points as i32),
        );
    }

    fn move_name(&self, _: &Table, mv: Move) -> String {
        match mv {
            Move::Roll => "roll".into(),
            Move::Hold => "hold".into(),
            Move::Raid(victim) => format!("raid-{}", victim.index() + 1),
            Move::Face(face) => face.to_string(),
        }
    }

    fn view(&self, table: &Table, _: Option<Seat>) -> Option<View> {
        let view = View::grid(Surface::Grid, 2, self.players, |column, row| match Seat::new(row) {
            seat if column == 0 => Cell::piece(seat, Figure::Number(table.banked(seat))),
            seat if seat == table.mover => Cell::piece(seat, Figure::Number(table.at_stake)),
            _ => Cell::empty(),
        });
        let names = Seat::all(self.players).map(|seat| self.side(seat).name);
        let view = view.with_column_labels(["bank", "turn"]).with_row_labels(names);
        let view = view.with_note(format!("First to {} wins", self.target));
        Some(view.with_note("Roll a one, and the turn's points are lost"))
    }
}
