//! Moves and results as people write them.

use counterplay_core::notation::printable;
use counterplay_core::{Game, Repetition, Seat, Status, catch_failure};

use crate::AnyMatch;

impl AnyMatch {
    /// The moves from the one at `ply` on in the game's [notation](crate::Setup::with_notation),
    /// if it has one. A game with secrets has none, since it might tell of them.
    #[doc(hidden)]
    pub fn notation_from(&self, ply: usize) -> Option<Vec<String>> {
        let write = self.extras.notation.as_ref().filter(|_| !self.has_secrets())?;
        let steps = self.erased().states().iter().zip(self.erased().history()).skip(ply);
        steps.map(|(state, &mv)| write(self.game(), state, mv)).collect()
    }

    /// The legal moves in that notation.
    pub(crate) fn legal_notation(&self) -> Option<Vec<String>> {
        let write = self.extras.notation.as_ref().filter(|_| !self.has_secrets())?;
        let moves = self.erased().legal_moves().into_iter();
        moves.map(|mv| write(self.game(), self.erased().state(), mv)).collect()
    }

    /// A line of play from here in that notation, or else as it is given.
    #[doc(hidden)]
    pub fn written(&self, line: &[String]) -> Vec<String> {
        let write = || {
            let mut game = self.extras.notation.as_ref().map(|_| self.fork())?;
            line.iter().try_for_each(|name| game.play(name).map(drop)).ok()?;
            game.notation_from(self.ply())
        };
        write().unwrap_or_else(|| line.to_vec())
    }

    /// Why the game is over, such as `checkmate`: repetition, what
    /// [the game says](crate::Setup::with_result_reason), or else the winner's margin.
    pub fn result_reason(&self) -> Option<String> {
        let (game, state) = (self.game(), self.erased().state());
        if !self.status().is_over() {
            return None;
        } else if let (true, Repetition::Draw(times)) =
            (self.is_drawn_by_repetition(), game.repetition())
        {
            return Some(format!("repetition: the same position stood {times} times"));
        }
        let own = || self.extras.result_reason.as_ref()?(game, state);
        let margin = || match game.margin(state, Seat::FIRST)?.abs() {
            0 => Some("level scores".to_owned()),
            lead => Some(format!("a margin of {lead}")),
        };
        let reason = catch_failure(|| Ok(own().filter(|it| !it.is_empty()).or_else(margin)));
        reason.unwrap_or_else(|fault| Some(fault.to_string())).map(|text| printable(&text))
    }

    /// Each side's payoff in a line, where that says more than who has won.
    #[doc(hidden)]
    pub fn scores_text(&self) -> Option<String> {
        let returns = self.returns()?;
        let is_scored = returns.iter().any(|paid| paid.abs() > 1.0);
        let is_shared = self.status() == Status::Drawn && returns.iter().any(|&paid| paid != 0.0);
        let amount = |paid: f64| match self.extras.payoff_words {
            Some(words) => words(paid),
            // Adding zero takes the sign off a negative one.
            None => ((paid * 100.0).round() / 100.0 + 0.0).to_string(),
        };
        let entry = |(seat, &paid)| format!("{}: {}", self.side(seat).name, amount(paid));
        let entries: Vec<_> = Seat::all(self.seats()).zip(&returns).map(entry).collect();
        let text = match returns[..] {
            _ if !is_scored && !is_shared => return None,
            [only] => format!("a score of {}", amount(only)),
            _ if is_scored => entries.join(", "),
            _ => format!("payoffs for {}", entries.join(", ")),
        };
        Some(printable(&text))
    }
}
