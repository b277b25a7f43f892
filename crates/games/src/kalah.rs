//! Kalah: sow seeds round the board, and gather the most in your store.
//!
//! A last seed in your own store earns another turn. A last seed in an empty pit of yours captures
//! itself and the seeds opposite, if there are any. When either side is bare, each player keeps
//! the seeds on their own side.

use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Side, Surface, Tint, View};
use counterplay_core::{Bounds, Error, Game, Result, Seat, Status};

/// With these limits every seed of the game fits in one byte.
const MOST_PITS: usize = 10;
const MOST_SEEDS: u8 = 12;

/// The rules. A move is a pit's number, from 1 in sowing order.
#[derive(Clone, Debug)]
pub struct Kalah {
    pits: usize,
    seeds: u8,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each seat's pits in sowing order; those past the board's size stay empty.
    pits: [[u8; MOST_PITS]; 2],
    stores: [u8; 2],
    mover: Seat,
}

impl Board {
    /// The seeds in `seat`'s store.
    #[inline]
    pub fn store(&self, seat: Seat) -> u8 {
        self.stores.get(seat.index()).copied().unwrap_or(0)
    }

    /// The seeds in `seat`'s pit of this number, counted from 1.
    #[inline]
    pub fn pit(&self, seat: Seat, number: usize) -> u8 {
        let side = self.pits.get(seat.index());
        side.and_then(|side| side.get(number.checked_sub(1)?)).copied().unwrap_or(0)
    }

    #[inline]
    fn seeds_on(&self, side: usize) -> u8 {
        self.pits[side].iter().sum()
    }

    #[inline]
    fn lead(&self, seat: Seat) -> i32 {
        i32::from(self.store(seat)) - i32::from(self.store(seat.other()))
    }
}

impl Kalah {
    /// A board with 1 to 10 `pits` a side, and 1 to 12 `seeds` in each.
    pub fn new(pits: usize, seeds: u8) -> Result<Self> {
        if (1..=MOST_PITS).contains(&pits) && (1..=MOST_SEEDS).contains(&seeds) {
            return Ok(Self { pits, seeds });
        }
        Err(Error::bad_spec(format!(
            "kalah: pits run from 1 to {MOST_PITS}, and seeds from 1 to {MOST_SEEDS}"
        )))
    }

    /// Reads `pits` (6) and `seeds` (4).
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        let pits = spec.number("pits", 6, 1..=MOST_PITS)?;
        Self::new(pits, spec.number("seeds", 4, 1..=MOST_SEEDS)?)
    }

    #[doc(hidden)]
    pub fn result_reason(&self, board: &Board) -> String {
        let [south, north] = board.stores;
        format!("South has {south} seeds, and North {north}")
    }

    /// The view's column of a pit. The first seat sows to the right along the bottom row.
    fn column(&self, seat: Seat, number: usize) -> usize {
        if seat == Seat::FIRST { number } else { self.pits + 1 - number }
    }
}

impl Game for Kalah {
    type State = Board;
    type Move = u8;

    fn start(&self) -> Board {
        let side = std::array::from_fn(|pit| if pit < self.pits { self.seeds } else { 0 });
        Board { pits: [side; 2], stores: [0; 2], mover: Seat::FIRST }
    }

    #[inline]
    fn status(&self, board: &Board) -> Status {
        // `play` clears both sides as soon as one is bare.
        if board.pits[0] == [0; MOST_PITS] {
            Status::by_lead(board.lead(Seat::FIRST))
        } else {
            Status::Turn(board.mover)
        }
    }

    #[inline]
    fn moves(&self, board: &Board, out: &mut Vec<u8>) {
        let pits = (1..).zip(board.pits[board.mover.index()]);
        out.extend(pits.filter(|&(_, seeds)| seeds > 0).map(|(number, _)| number));
    }

    #[inline]
    fn play(&self, board: &mut Board, number: u8) {
        let (own, other) = (board.mover.index(), board.mover.other().index());
        // Places round the board as the mover sows them: own pits, own store, the other's pits.
        let store = self.pits;
        let mut place = usize::from(number - 1);
        for _ in 0..std::mem::take(&mut board.pits[own][place]) {
            place = if place == 2 * store { 0 } else { place + 1 };
            match place {
                _ if place < store => board.pits[own][place] += 1,
                _ if place == store => board.stores[own] += 1,
                _ => board.pits[other][place - store - 1] += 1,
            }
        }
        if place < store && board.pits[own][place] == 1 {
            let captured = std::mem::take(&mut board.pits[other][store - 1 - place]);
            if captured > 0 {
                board.pits[own][place] = 0;
                board.stores[own] += captured + 1;
            }
        }
        if place != store {
            board.mover = board.mover.other();
        }
        if board.pits.contains(&[0; MOST_PITS]) {
            board.stores = [0, 1].map(|side| board.stores[side] + board.seeds_on(side));
            board.pits = [[0; MOST_PITS]; 2];
        }
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    #[inline]
    fn margin(&self, board: &Board, seat: Seat) -> Option<i32> {
        Some(board.lead(seat))
    }

    #[inline]
    fn bounds(&self, board: &Board) -> Option<Bounds> {
        let in_play = i32::from(board.seeds_on(0) + board.seeds_on(1));
        let lead = board.lead(board.mover);
        Some(Bounds { low: lead - in_play, high: lead + in_play })
    }

    #[inline]
    fn priority(&self, board: &Board, number: u8) -> i32 {
        let reach = usize::from(number) + usize::from(board.pit(board.mover, number.into()));
        let again = reach == self.pits + 1;
        i32::from(number) + if again { 1_000 } else { 0 }
    }

    #[inline]
    fn priority_after(&self, board: &Board, number: u8, next: &Board) -> i32 {
        self.priority(board, number) + 16 * next.lead(board.mover)
    }

    #[inline]
    fn slot(&self, _: &Board, number: u8) -> usize {
        number.into()
    }

    #[inline]
    fn estimate(&self, board: &Board, seat: Seat) -> Option<i32> {
        let on_side = |seat: Seat| i32::from(board.seeds_on(seat.index()));
        let turn = if seat == board.mover { 1 } else { -1 };
        Some(50 * board.lead(seat) + 12 * (on_side(seat) - on_side(seat.other())) + 40 * turn)
    }

    fn measure_names(&self) -> Vec<String> {
        ["store", "seeds"].map(String::from).into()
    }

    fn measures(&self, board: &Board, seat: Seat, out: &mut [i32]) {
        out[..2].copy_from_slice(&[board.store(seat), board.seeds_on(seat.index())].map(i32::from));
    }

    fn view(&self, board: &Board, _: Option<Seat>) -> Option<View> {
        Some(View::grid(Surface::Pits, self.pits + 2, 2, |column, row| {
            let seat = if row == 1 { Seat::FIRST } else { Seat::SECOND };
            let heap = |seeds: u8| Cell::piece(seat, Figure::Heap(seeds.into()));
            match self.column(seat, column) {
                0 => Cell::gap(),
                number if number > self.pits => heap(board.store(seat)).with_label("store"),
                number => heap(board.pit(seat, number)).with_label(number),
            }
        }))
    }

    fn clicks(&self, board: &Board, _: Option<Seat>, number: u8) -> Vec<usize> {
        let row = usize::from(board.mover == Seat::FIRST);
        vec![row * (self.pits + 2) + self.column(board.mover, number.into())]
    }

    fn side(&self, seat: Seat) -> Side {
        match seat {
            Seat::FIRST => Side::new("South", Tint::Red),
            _ => Side::new("North", Tint::Blue),
        }
    }
}
