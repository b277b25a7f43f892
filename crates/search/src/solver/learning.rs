//! The null-window search for a game whose hooks do not suffice.
//!
//! A reply that wins on the spot against one move is tried against the others before they are
//! searched, which leaves only the forced replies. The order of moves comes from the history
//! heuristic, and where proofs are large from an evaluator too. None of this can change a value.

use counterplay_core::{Evaluator, Game};

use super::null_window::{
    Best, DEEPEST, Halt, Node, NullWindowSearch, SEARCHED, TABLE_MOVE, static_bounds,
};
use super::proof_size::ProofSize;
use crate::history::{History, MAX_HISTORY, Repeats, Slot};

const DEFERRED: i64 = i64::MIN;
/// What a move's history loses for each doubling of the search that it wasted.
const PENALTY: i32 = 64;
/// A move that is this near the one that cut off could overtake it by chance.
const CLOSE: i64 = 1_800;
/// The first plies have too few positions for their size to be learned.
const NEAR_ROOT: usize = 6;
/// How much history a point of the evaluator's outweighs.
const HISTORY_A_POINT: i64 = 12;

/// What a thread learns, and keeps between proofs.
pub(super) struct Learner<G: Game, E> {
    evaluator: Option<E>,
    history: History,
    repeats: Repeats,
    /// The last two moves of the present line.
    recent: [Slot; 2],
    /// The open moves of each position on the present line, end to end.
    choices: Vec<Choice>,
    /// The move that settled the position just searched, if it did so by the rules alone.
    decisive: Option<G::Move>,
}

#[derive(Clone, Copy)]
struct Choice {
    /// The game's priority in the upper half, and what was learned below it.
    rank: i64,
    /// The place of its position among the children.
    child: u32,
    slot: Slot,
    /// How much its search cost, as a number of binary digits.
    work: u8,
}

type Search<'a, 'm, G> = NullWindowSearch<'a, 'm, G>;

impl<G: Game, E: Evaluator<G>> Learner<G, E> {
    pub(super) fn new(evaluator: Option<E>) -> Self {
        let (history, repeats, recent) = (History::default(), Repeats::new(), [Slot::NONE; 2]);
        Self { evaluator, history, repeats, recent, choices: Vec::new(), decisive: None }
    }

    /// Answers the question of a node that the table does not settle.
    #[inline(always)]
    pub(super) fn prove(
        &mut self,
        search: &mut Search<G>,
        node: &mut Node<G>,
        frames: &mut [Vec<Node<G>>],
    ) -> Result<i32, Halt> {
        match search.sharing(node) {
            Some(abdada) => search
                .search_shared(abdada, node, &mut |search, node| self.search(search, node, frames)),
            None => self.search(search, node, frames),
        }
    }

    #[inline(never)]
    fn search(
        &mut self,
        search: &mut Search<G>,
        node: &Node<G>,
        frames: &mut [Vec<Node<G>>],
    ) -> Result<i32, Halt> {
        let started = search.nodes;
        search.count()?;
        let (children, frames) = frames.split_first_mut().ok_or(Halt::TooDeep)?;
        let mut best = search.expand::<true>(node, children, frames.len())?;
        let decisive = (best.0 >= node.goal).then(|| search.moves[best.1 - 1]);
        if best.0 < node.goal {
            best = search.probe_children(node, children, best);
        }
        if best.0 < node.goal {
            let first = self.choices.len();
            self.list_choices(search, node, children, frames.len() + NEAR_ROOT >= DEEPEST);
            let searched = self.search_choices(search, node, children, frames, first, best.0);
            self.choices.truncate(first);
            best = searched?;
        }
        self.decisive = decisive;
        search.record(node, best, search.nodes - started);
        Ok(best.0)
    }

    #[inline(always)]
    fn list_choices(
        &mut self,
        search: &mut Search<G>,
        node: &Node<G>,
        children: &[Node<G>],
        is_near_root: bool,
    ) {
        let first = self.choices.len();
        for (at, child) in children.iter().enumerate().filter(|it| it.1.priority != SEARCHED) {
            let slot = Slot::of(search.game, &node.state, node.mover, search.moves[child.index]);
            let numbered = self.repeats.numbered(slot);
            // The same order in all lines leads to more transpositions, so the context counts less.
            let learned = self.history.history_score(self.recent, numbered) / 2
                + 3 * self.history.overall(numbered);
            let rank = (i64::from(child.priority) << 32) + i64::from(learned);
            self.choices.push(Choice { rank, child: at as u32, slot, work: 0 });
        }
        if let Some(evaluator) = &mut self.evaluator
            && (node.size >= ProofSize::Medium || is_near_root)
            && self.choices.len() > first + 1
        {
            evaluator.reset(search.game, &node.state);
            for choice in &mut self.choices[first..] {
                let child = &children[choice.child as usize];
                if child.priority != TABLE_MOVE {
                    evaluator.push(search.game, &node.state, &child.state);
                    let points = evaluator.evaluate(search.game, &child.state, node.mover);
                    evaluator.pop();
                    choice.rank +=
                        HISTORY_A_POINT * i64::from(points) - (i64::from(child.priority) << 32);
                }
            }
        }
    }

    #[inline(always)]
    fn search_choices(
        &mut self,
        search: &mut Search<G>,
        node: &Node<G>,
        children: &mut [Node<G>],
        frames: &mut [Vec<Node<G>>],
        first: usize,
        mut most: i32,
    ) -> Result<Best, Halt> {
        let (mut at, mut threat) = (first, None);
        while let Some(choice) = select(&mut self.choices[at..]) {
            let child = &mut children[choice.child as usize];
            let is_busy = search.sharing(child).is_some_and(|abdada| abdada.is_busy(child.key));
            if is_busy && at > first && choice.rank != DEFERRED {
                self.choices[at].rank = DEFERRED;
                continue;
            }
            let before = search.nodes;
            let mut known = match threat {
                Some(threat) if child.mover != node.mover => reply(search, child, threat)?,
                _ => None,
            };
            if known.is_none() && at > first {
                // The search of a sibling may have come by this position.
                known = search.probe(child);
            }
            let value = match known {
                Some(value) => value,
                None => {
                    let value = self.descend(search, choice.slot, child, frames)?;
                    threat = self.decisive.take().or(threat);
                    value
                }
            };
            self.choices[at].work = (u64::BITS - (search.nodes - before).leading_zeros()) as u8;
            let value = if child.mover == node.mover { value } else { -value };
            if value >= node.goal {
                self.learn(first, at, threat.is_some());
                return Ok((value, child.index + 1));
            }
            (most, at) = (most.max(value), at + 1);
        }
        Ok((most, 0))
    }

    #[inline(always)]
    fn descend(
        &mut self,
        search: &mut Search<G>,
        slot: Slot,
        child: &mut Node<G>,
        frames: &mut [Vec<Node<G>>],
    ) -> Result<i32, Halt> {
        let recent = self.recent;
        self.recent = [self.repeats.numbered(slot), recent[0]];
        self.repeats.add(slot, 1);
        let value = self.prove(search, child, frames);
        self.repeats.add(slot, -1);
        self.recent = recent;
        value
    }

    /// After a cutoff by the choice at `cut`, moves it ahead of those that wasted a search, and of
    /// those that only just came after it.
    #[inline(always)]
    fn learn(&mut self, first: usize, cut: usize, was_forced: bool) {
        let (best, mut total) = (self.choices[cut], 0);
        for (at, other) in self.choices.iter().enumerate().skip(first) {
            let is_close = !was_forced && other.rank > best.rank.saturating_sub(CLOSE);
            let penalty = match other.work {
                work if at < cut && work > 0 => PENALTY * (1 + i32::from(work)),
                _ if at > cut && is_close => PENALTY / 2,
                _ => continue,
            };
            self.history.credit(self.recent, self.repeats.numbered(other.slot), -penalty);
            total += penalty;
        }
        if total > 0 {
            self.history.credit(
                self.recent,
                self.repeats.numbered(best.slot),
                total.min(MAX_HISTORY / 4),
            );
        }
    }
}

/// The answer for `node`, if its mover may play `mv` and so reach the goal by the rules alone.
#[inline(always)]
fn reply<G: Game>(
    search: &mut Search<G>,
    node: &Node<G>,
    mv: G::Move,
) -> Result<Option<i32>, Halt> {
    let game = search.game;
    search.moves.clear();
    game.moves(&node.state, search.moves);
    if !search.moves.contains(&mv) {
        return Ok(None);
    }
    let mut next = node.state.clone();
    game.play(&mut next, mv);
    let (bounds, _) = static_bounds(game, search.range, &next, node.mover, Some(node.goal))?;
    Ok((bounds.low >= node.goal).then_some(bounds.low))
}

/// Brings the best of `choices` to the front, and returns it.
#[inline(always)]
fn select(choices: &mut [Choice]) -> Option<Choice> {
    let (mut place, mut highest) = (0, choices.first()?.rank);
    for (at, choice) in choices.iter().enumerate().skip(1) {
        (place, highest) = std::hint::select_unpredictable(
            choice.rank > highest,
            (at, choice.rank),
            (place, highest),
        );
    }
    choices.swap(0, place);
    Some(choices[0])
}
