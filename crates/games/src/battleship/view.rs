//! The seas as one seat sees them.

use counterplay_core::Seat;
use counterplay_core::view::{Cell, Figure, Side, Surface, View};

use super::battle::{Battle, Move};
use super::parameters::Battleship;
use super::sea::{Square, bit};
use crate::seating::from_bottom;

const HULL: Figure = Figure::Glyph { symbol: '■', letter: 'O' };
const WRECK: Figure = Figure::Glyph { symbol: '#', letter: '#' };

pub(super) struct Scene<'a> {
    pub(super) game: &'a Battleship,
    pub(super) battle: &'a Battle,
    pub(super) viewer: Option<Seat>,
}

impl Scene<'_> {
    pub(super) fn view(&self) -> View {
        let mut view = View::table([self.owners().into_iter().map(|owner| self.sea(owner))]);
        if let Some(length) = self.next_length() {
            return view.with_note(format!("Place a ship of {length}, from its top or left end"));
        }
        for seat in from_bottom::<2>(self.viewer) {
            let target = &self.battle.fleets[seat.other().index()];
            let last = target.last_shot.map(|it| format!("{it} {}, ", target.answer(it)));
            let (name, left) = (Side::numbered(seat).name, self.game.shots_left(self.battle, seat));
            view.notes.push(format!("{name}: {}shots left {left}", last.unwrap_or_default()));
        }
        view
    }

    pub(super) fn clicks(&self, mv: Move) -> Vec<usize> {
        let (owner, mut squares) = match mv {
            Move::Place(ship) => (self.battle.mover(), vec![ship.bow, ship.stern]),
            Move::Shoot(square) => (self.battle.mover().other(), vec![square]),
        };
        squares.dedup();
        let sea = self.game.sea;
        let top = if self.owners()[0] == owner { 0 } else { sea.height };
        squares.iter().map(|square| (top + square.row()) * sea.width + square.column()).collect()
    }

    /// The length of the ship that the viewer has to place next.
    fn next_length(&self) -> Option<u8> {
        let fleet = self.battle.fleets.get(self.viewer?.index())?;
        self.game.lengths.get(fleet.ships.iter().position(Option::is_none)?).copied()
    }

    /// Whose seas are shown. The one to click on comes first, where a phone shows it at once.
    fn owners(&self) -> Vec<Seat> {
        let [own, other] = from_bottom(self.viewer);
        if self.next_length().is_some() { vec![own] } else { vec![other, own] }
    }

    fn sea(&self, owner: Seat) -> View {
        let Scene { game, battle, viewer } = *self;
        let (fleet, sea) = (&battle.fleets[owner.index()], game.sea);
        let is_open = viewer == Some(owner) || game.is_over(battle);
        let grid = View::grid(Surface::Grid, sea.width, sea.height, |column, row| {
            let square = Square::new(column, row);
            let has = |set: u128| set & bit(square) != 0;
            let cell = match (has(fleet.shot), has(fleet.occupied)) {
                (true, true) if has(fleet.fatal) => Cell::piece(owner, WRECK),
                (true, true) => Cell::piece(owner, Figure::Cross),
                (true, false) => Cell::neutral(Figure::Dot),
                (false, true) if is_open => Cell::piece(owner, HULL),
                (false, _) => Cell::empty(),
            };
            cell.with_mark(fleet.last_shot == Some(square))
        });
        let (name, ships) = (Side::numbered(owner).name, game.lengths.len());
        grid.with_column_labels(('a'..).take(sea.width))
            .with_row_labels(1..=sea.height)
            .with_title(format!("{name}: {} of {ships} afloat", ships - usize::from(fleet.lost)))
            .with_owner(owner)
    }
}

impl Battleship {
    #[doc(hidden)]
    pub fn result_reason(&self, battle: &Battle) -> String {
        let [first, second] = [1, 0].map(|at| usize::from(battle.fleets[at].lost));
        let cause = if first.max(second) == self.lengths.len() {
            "a fleet is sunk"
        } else {
            "no shots are left"
        };
        format!("{cause}: Player 1 sank {first}, and Player 2 sank {second}")
    }
}
