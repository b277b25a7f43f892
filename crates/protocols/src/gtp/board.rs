//! A game as a controller sees it. Unlike a match, it lets either colour move at any time, even
//! after two passes.

use std::sync::Arc;

use counterplay_core::view::View;
use counterplay_core::{Game, Match, Repetition, Result, Seat};
use counterplay_games::go::{Go, Move, Position, RuleSet};

const MOST_MOVES: usize = 10_000;

pub(super) struct Board {
    pub(super) game: Arc<Go>,
    /// The handicap stones, for which White may get points.
    pub(super) handicap: usize,
    /// The rules that the player last searched under, by which it knows its tree.
    searched: Arc<Go>,
    start: Position,
    turns: Vec<Turn>,
}

struct Turn {
    seat: Seat,
    mv: Move,
    after: Position,
}

impl Board {
    pub(super) fn new(game: Arc<Go>, start: Position) -> Board {
        Board { searched: Arc::clone(&game), game, handicap: 0, start, turns: Vec::new() }
    }

    /// A match up to its move `moves`.
    pub(super) fn of(played: &Match<Go>, moves: usize) -> Board {
        let states = played.states();
        let turn = |(&mv, pair): (&Move, &[Position])| Turn {
            seat: pair[0].mover(),
            mv,
            after: pair[1].clone(),
        };
        let turns = played.history().iter().zip(states.windows(2)).take(moves).map(turn).collect();
        Board { turns, ..Board::new(Arc::clone(played.game()), states[0].clone()) }
    }

    /// The moves so far are played again, since only some rules keep count of prisoners.
    pub(super) fn set_rules(&mut self, game: Go) {
        self.game = Arc::new(game);
        let mut position = self.start.clone();
        for turn in &mut self.turns {
            position = position.resumed_by(turn.seat);
            game.play(&mut position, turn.mv);
            turn.after = position.clone();
        }
    }

    pub(super) fn position(&self) -> &Position {
        self.before(self.turns.len())
    }

    fn before(&self, turn: usize) -> &Position {
        self.turns[..turn].last().map_or(&self.start, |turn| &turn.after)
    }

    pub(super) fn stones(&self) -> usize {
        self.game.chains(self.position()).iter().map(Vec::len).sum()
    }

    /// The position after a move, if it is legal.
    pub(super) fn after(&self, seat: Seat, mv: Move) -> Option<Position> {
        let (mut position, mut legal) = (self.position().resumed_by(seat), Vec::new());
        self.game.moves(&position, &mut legal);
        legal.contains(&mv).then(|| self.game.play(&mut position, mv))?;
        let key = |turn| self.game.repetition_key(self.before(turn));
        let keys: Vec<u64> = (0..=self.turns.len()).map(key).collect();
        let has_superko = self.game.repetition() == Repetition::Ban && mv != Move::PASS;
        let repeats = has_superko && Repetition::bans(&keys, self.game.repetition_key(&position));
        (!repeats).then_some(position)
    }

    pub(super) fn play(&mut self, seat: Seat, mv: Move) -> Result<(), String> {
        if self.turns.len() >= MOST_MOVES {
            return Err(format!("a game holds at most {MOST_MOVES} moves"));
        }
        let after = self.after(seat, mv).ok_or("illegal move")?;
        self.turns.push(Turn { seat, mv, after });
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Option<Move> {
        self.turns.pop().map(|turn| turn.mv)
    }

    /// A match with `seat` to move, whose history goes back to the last move out of turn.
    pub(super) fn match_for(&mut self, seat: Seat) -> Result<Match<Go>> {
        let (game, rule_set) = (*self.game, self.game.rules());
        let komi = game.komi() + rule_set.compensation(self.handicap) as f64;
        // The controller may count every stone, so the player goes on to capture the dead ones,
        // unless that would cost it territory.
        let rules = game.with_board(game.size(), komi).unwrap_or(game);
        let rules = rules.with_dead_stones_judged(rule_set == RuleSet::Japanese);
        if rules.spec() != self.searched.spec() {
            self.searched = Arc::new(rules);
        }
        let seat_at = |turn: usize| self.turns.get(turn).map_or(seat, |turn| turn.seat);
        let in_turn = |turn| self.game.status(self.before(turn)).mover() == Some(seat_at(turn));
        let first = (0..=self.turns.len()).rfind(|&turn| !in_turn(turn)).unwrap_or(0);
        let start = self.before(first).resumed_by(seat_at(first));
        let mut played = Match::from_state(Arc::clone(&self.searched), start);
        for turn in &self.turns[first..] {
            played.play(turn.mv)?;
            // It is for the controller to call a long cycle a draw.
            if played.is_drawn_by_repetition() {
                played = Match::from_state(Arc::clone(&self.searched), turn.after.clone());
            }
        }
        Ok(played)
    }

    /// The board in ASCII, with no empty line, which would end a response.
    pub(super) fn diagram(&self) -> String {
        let position = self.position().resumed_by(self.position().mover());
        let view = self.game.view(&position, None).unwrap_or_else(|| View::text(""));
        let letters = format!("   {}", view.column_labels.join(" "));
        let mut lines = vec![String::new(), letters.clone()];
        for (cells, label) in view.cells.chunks(view.columns.max(1)).zip(&view.row_labels) {
            let signs =
                cells.iter().map(|cell| cell.owner.map_or(".", |at| ["X", "O"][at.index()]));
            lines.push(format!("{label:>2} {} {label}", signs.collect::<Vec<_>>().join(" ")));
        }
        lines.push(letters);
        lines.extend(view.notes);
        lines.join("\n")
    }
}
