//! Offers of a draw and of a rematch.

use crate::protocol::Declined;

#[derive(Default)]
pub(super) struct Offers {
    pub(super) draw: Vec<usize>,
    /// The seats that have offered a draw at this ply, which each may do once.
    pub(super) made_at_this_ply: Vec<usize>,
    pub(super) rematch: Vec<usize>,
    pub(super) rematches_offered: u32,
    pub(super) declined: Option<Declined>,
}

impl Offers {
    pub(super) fn agree_to_draw(&mut self, seats: &[usize]) {
        self.draw.extend(seats);
        self.made_at_this_ply.extend(seats);
        self.declined = None;
    }

    pub(super) fn agree_to_rematch(&mut self, seats: &[usize]) {
        self.rematch.extend(seats);
        self.rematches_offered += 1;
        self.declined = None;
    }

    /// Only one kind of offer is ever open.
    pub(super) fn decline(&mut self, seats: &[usize]) {
        let Some(&seat) = seats.first() else { return };
        let withdrawn = self.draw.contains(&seat) || self.rematch.contains(&seat);
        self.draw.clear();
        self.rematch.retain(|other| withdrawn && !seats.contains(other));
        self.declined = Some(Declined { seat, withdrawn });
    }

    /// To move on declines another seat's offer.
    pub(super) fn follow_move(&mut self, mover: usize) {
        self.declined = None;
        if !self.draw.is_empty() && !self.draw.contains(&mover) {
            self.decline(&[mover]);
        }
    }

    pub(super) fn drop_draw(&mut self) {
        self.draw.clear();
        self.declined = None;
    }
}
