//! Keeping secrets from a player that would look at the whole match.

use counterplay_core::{Result, Rng};
use counterplay_search::Report;
use counterplay_search::player::private_seed;

use crate::{Answer, AnyMatch, Player, Request};

struct Blindfolded {
    player: Box<dyn Player>,
    rng: Rng,
}

impl AnyMatch {
    /// `player`, which in a game with secrets is shown an [imagined](Self::imagined) match in place
    /// of the real one, and so cannot cheat.
    pub fn blindfold(&self, player: Box<dyn Player>, seed: u64) -> Box<dyn Player> {
        if self.has_secrets() { Box::new(Blindfolded { player, rng: rng(seed) }) } else { player }
    }
}

/// The player has `seed` too, and its stream must not repeat the deal's.
fn rng(seed: u64) -> Rng {
    Rng::new(private_seed(seed)).fork()
}

impl Player for Blindfolded {
    fn choose_with(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Answer> {
        let imagined = position.imagined(position.status().mover(), self.rng.bits())?;
        self.player.choose_with(&imagined, request, progress)
    }

    fn best_lines(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        count: usize,
        progress: &mut dyn FnMut(&[Report<String>]),
    ) -> Result<Vec<Report<String>>> {
        let imagined = position.imagined(position.status().mover(), self.rng.bits())?;
        self.player.best_lines(&imagined, request, count, progress)
    }

    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.rng = rng(seed);
        self.player.new_game(seed)
    }

    fn allot(&mut self, threads: Option<usize>, memory: Option<usize>) -> Result<()> {
        self.player.allot(threads, memory)
    }
}
