//! What the positions, moves and values of a game or a typed tree are called.

use std::sync::Arc;

use counterplay_core::{Game, Seat, Status};
use counterplay_search::{Outcome, Score};

use super::figure;
use crate::draw::board;
use crate::observed::{Move, ObservedGame, State};
use crate::scene::{Appearance, Art, Node, Role};
use crate::tree::TreeGame;

/// Probabilities are written as fractions up to those of two dice.
const LARGEST_DENOMINATOR: u8 = 36;

pub(crate) struct Labels<'a> {
    pub(crate) observed: &'a ObservedGame,
    pub(crate) typed: Option<&'a TreeGame>,
    /// The root's mover.
    pub(crate) max: Seat,
    /// Whether players go by the names of their sides, as in negamax, and not by MAX and MIN.
    pub(crate) by_side: bool,
}

impl Labels<'_> {
    pub(super) fn role(&self, state: &State) -> Role {
        match (self.typed, self.observed.status(state)) {
            (Some(typed), _) => typed.fork(state).role,
            (_, Status::Chance) => Role::Chance,
            (_, Status::Turn(seat)) if seat == self.max => Role::Max,
            (_, Status::Turn(_)) if self.observed.seats() == 2 => Role::Min,
            (_, Status::Turn(_)) => Role::Plain,
            _ => Role::Leaf,
        }
    }

    pub(crate) fn side(&self, seat: Seat) -> String {
        self.observed.side(seat).name
    }

    /// The player whose nodes have this role.
    pub(crate) fn player(&self, role: Role) -> String {
        match role {
            Role::Min if self.by_side => self.side(self.rival()),
            Role::Min => "MIN".to_owned(),
            _ if self.by_side => self.side(self.max),
            _ => "MAX".to_owned(),
        }
    }

    /// MAX's opponent, in a game of two.
    pub(crate) fn rival(&self) -> Seat {
        if self.max == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
    }

    /// Whether a node has been put above the typed root, of which nothing may be said.
    pub(crate) fn is_lifted(&self) -> bool {
        self.typed.is_some_and(|typed| typed.tree.lifted)
    }

    /// The moves of a position; none at a leaf.
    pub(crate) fn moves(&self, state: &State) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.role(state) != Role::Leaf {
            self.observed.moves(state, &mut moves);
        }
        moves
    }

    /// A node for `state`, that no search has seen yet.
    pub(super) fn node(&self, state: &State, edge: String) -> Node {
        let role = self.role(state);
        let given = self.typed.filter(|_| role == Role::Leaf).map(|typed| typed.fork(state).value);
        let first =
            Appearance { value: given.map(figure).unwrap_or_default(), ..Appearance::default() };
        let (rules, state) = (self.observed.clone(), state.clone());
        let art: Art = Arc::new(move || {
            board::sketch(&rules.view(&state, None)?, |seat| rules.side(seat).tint)
        });
        Node { edge, role, art: Some(art), look: first.clone(), first, ..Node::default() }
    }

    /// The node and the position to which `mv` leads from `state`.
    pub(super) fn child(&self, state: &State, mv: Option<Move>) -> (Node, State) {
        let next = self.observed.after(state, mv);
        let Some(mv) = mv else { return (self.node(&next, "(skip)".to_owned()), next) };
        let mut edge = match self.typed {
            Some(typed) => typed.fork(&next).name.clone(),
            None => self.observed.move_name(state, mv),
        };
        if self.role(state) == Role::Chance {
            edge = format!("{edge} {}", self.probability(state, mv)).trim_start().to_owned();
        } else if let images @ 2.. = self.observed.images(state, mv) {
            edge += &format!(" ×{images}");
        }
        (self.node(&next, edge), next)
    }

    pub(crate) fn root(&self, state: &State) -> Node {
        self.node(state, self.typed.map(|typed| typed.fork(state).name.clone()).unwrap_or_default())
    }

    /// A move as a sentence names it.
    pub(crate) fn move_phrase(&self, state: &State, mv: Move) -> String {
        let name = self.observed.move_name(state, mv);
        // A bare number would be taken for a value.
        match self.typed {
            _ if name.parse::<f64>().is_err() => name,
            Some(_) => format!("branch {name}"),
            None if self.role(state) == Role::Chance => format!("a {name}"),
            None => format!("move {name}"),
        }
    }

    fn probability(&self, state: &State, mv: Move) -> String {
        let all: f64 = self.moves(state).iter().map(|&each| self.observed.odds(state, each)).sum();
        let share = self.observed.odds(state, mv) / all;
        let is_whole = |whole: &f64| (share * whole - (share * whole).round()).abs() < 1e-9;
        match (2..=LARGEST_DENOMINATOR).map(f64::from).find(is_whole) {
            Some(whole) if share < 1.0 => format!("({}/{whole})", (share * whole).round()),
            _ => format!("({})", figure(share)),
        }
    }

    /// A score as a number: a leaf's value, points, a mean payoff, or the exact score or a bound on it.
    pub(crate) fn number(&self, score: Score) -> Option<f64> {
        match (score, self.typed) {
            (Score::Points(points), Some(typed)) => Some(typed.tree.value(points)),
            (Score::Points(points), None) => Some(points.into()),
            (Score::Expected(payoff), _) => Some(payoff),
            (Score::AtLeast { outcome, margin, .. }, _) => {
                Some(margin.unwrap_or(outcome.sign()).into())
            }
            _ => score.exact().map(f64::from),
        }
    }

    /// A score in a few characters.
    pub(crate) fn short(&self, score: Score) -> String {
        match score {
            Score::Decided { outcome: Outcome::Draw, .. } => "0".to_owned(),
            Score::Decided { outcome, margin: None, .. } => outcome.to_string(),
            Score::Decided { outcome, margin: Some(by), .. } => format!("{outcome} {}", by.abs()),
            _ => self.number(score).map_or("?".to_owned(), figure),
        }
    }

    /// What the player of this role "can" do, who is sure of MAX's `score`. Nobody "gets" the other
    /// side's win.
    pub(super) fn secured(&self, role: Role, score: Score) -> String {
        let lost = if role == Role::Max { Outcome::Loss } else { Outcome::Win };
        match score {
            _ if self.typed.is_some() || score.outcome() != Some(lost) => {
                format!("get {}", self.long(score))
            }
            Score::Decided { margin: None, plies: Some(plies), .. } => {
                format!("put off losing until depth {plies}")
            }
            _ => format!("limit the damage to {}", self.long(score)),
        }
    }

    /// MAX's score as a sentence names it. A win is always somebody's.
    pub(crate) fn long(&self, score: Score) -> String {
        let (Score::Decided { outcome, margin, plies } | Score::AtLeast { outcome, margin, plies }) =
            score
        else {
            return self.short(score);
        };
        let mut words = match outcome {
            _ if self.typed.is_some() => return self.short(score),
            Outcome::Draw => return "a draw".to_owned(),
            Outcome::Win => format!("a win for {}", self.player(Role::Max)),
            _ if self.observed.seats() == 2 => format!("a win for {}", self.player(Role::Min)),
            _ => format!("a loss for {}", self.player(Role::Max)),
        };
        let open = if matches!(score, Score::AtLeast { .. }) { " or more" } else { "" };
        words.extend(margin.map(|margin| format!(" by {}{open}", margin.abs())));
        words.extend(plies.map(|plies| format!(" at depth {plies}")));
        words
    }
}
