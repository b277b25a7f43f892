//! Narrates a depth-first search step by step.

use std::collections::HashSet;

use counterplay_core::Game;
use counterplay_core::words::counted;
use counterplay_search::{Outcome, Score};

use super::Labels;
use super::recorder::{Visit, Window};
use crate::method::Algorithm;
use crate::observed::{Move, State, rank};
use crate::scene::{Mark, Node, Role, Scene};

/// The most nodes that are added only to show what was cut off.
const MOST_UNSEARCHED: usize = 6_000;
/// A game's cut shows this many moves one by one; of any more, half as many and a count.
const MOST_SPARED: usize = 8;

/// The scene of one round, with its best line marked but its last step still to be said.
pub(crate) fn narrate(
    labels: &Labels,
    algorithm: Algorithm,
    state: &State,
    (root, depth): &(Visit, u32),
) -> Scene {
    let (scene, unsearched, line) = Default::default();
    let mut narrator = Narrator { labels, algorithm, depth: *depth, scene, unsearched, line };
    let (visit, state) = match root.children.first().filter(|_| labels.is_lifted()) {
        Some(typed_root) => (typed_root, &labels.observed.after(state, typed_root.mv)),
        None => (root, state),
    };
    let (index, role) = (narrator.scene.add(None, labels.root(state)), labels.role(state));
    let cursor = Cursor { visit, state, index, role, ply: 0, on_line: true, sources: [None; 2] };
    narrator.arrive(cursor);
    narrator.scene.say(vec![index], narrator.opening());
    narrator.search(cursor);
    let Narrator { mut scene, line, .. } = narrator;
    line.into_iter().for_each(|index| scene.mark(index, Mark::Best));
    let min = if labels.observed.seats() == 2 { " Wide top: MIN." } else { "" };
    let shapes = format!("Values are for MAX. Wide base: MAX.{min}");
    scene.legend = match algorithm {
        Algorithm::Negamax => {
            "Each value is for the side that moves there. Thick: the best line.".to_owned()
        }
        Algorithm::Minimax => format!("{shapes} Thick: the best line."),
        Algorithm::Expectimax => format!("{shapes} Oval: chance. Thick: the best line."),
        _ => format!("{shapes} Thick: the best line. Dashed and crossed: cut off."),
    };
    scene
}

struct Narrator<'a> {
    labels: &'a Labels<'a>,
    algorithm: Algorithm,
    depth: u32,
    scene: Scene,
    unsearched: usize,
    line: Vec<usize>,
}

/// A visit, and its node in the scene.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    visit: &'a Visit,
    state: &'a State,
    index: usize,
    /// For a leaf, the opposite of its parent's.
    role: Role,
    ply: u32,
    on_line: bool,
    /// The nodes whose values α and β are.
    sources: [Option<usize>; 2],
}

/// What a node has learned from its children so far.
struct Progress {
    /// The value that its mover is sure of here, and the child that gives it.
    best: Option<(Score, usize)>,
    window: Option<Window>,
    sources: [Option<usize>; 2],
}

/// Words, and the nodes that they speak of.
type Remark = (String, Vec<usize>);

impl Narrator<'_> {
    fn opening(&self) -> String {
        let labels = self.labels;
        let aims = match self.algorithm {
            Algorithm::Negamax => {
                return "Each side wants the highest value for itself, so a value changes its sign \
                        on the way up when the mover changes."
                    .to_owned();
            }
            Algorithm::Minimax => "",
            Algorithm::Expectimax => " Chance gives the mean of its outcomes.",
            Algorithm::Pvs => {
                " Only values between α and β matter. Most moves get a quick test first, with α \
                 and β one point apart."
            }
            _ => " α is what MAX can already get, and β what MIN can already hold it to.",
        };
        let side = |seat| match labels.typed {
            Some(_) => String::new(),
            None => format!(" ({})", labels.side(seat)),
        };
        let rival = match labels.observed.seats() {
            2 => format!(", and MIN{} the lowest", side(labels.rival())),
            _ => String::new(),
        };
        format!("MAX{} wants the highest value{rival}.{aims}", side(labels.max))
    }

    /// A score as the node of this role sees it.
    fn seen_by(&self, role: Role, score: Score) -> Score {
        match score {
            _ if self.algorithm != Algorithm::Negamax || role != Role::Min => score,
            Score::Points(points) => Score::Points(-points),
            Score::Expected(payoff) => Score::Expected(-payoff),
            Score::Decided { outcome, margin, plies } => {
                let outcome = Outcome::of(-outcome.sign());
                Score::Decided { outcome, margin: margin.map(|margin| -margin), plies }
            }
            _ => score,
        }
    }

    fn window_note(&self, window: Option<Window>) -> String {
        let bound = |bound: Option<Score>, open: &str| {
            bound.map_or(open.to_owned(), |score| self.labels.short(score))
        };
        let both = |(alpha, beta)| format!("α {}, β {}", bound(alpha, "−∞"), bound(beta, "∞"));
        window.map(both).unwrap_or_default()
    }

    fn arrive(&mut self, cursor: Cursor) {
        let note = self.window_note(cursor.visit.window.filter(|_| cursor.visit.size > 1));
        let node = &mut self.scene.nodes[cursor.index];
        (node.size, node.weight) = (cursor.visit.size, 1 + u64::from(cursor.visit.better));
        if cursor.visit.size == 1 {
            node.role = Role::Leaf;
        }
        self.line.extend(cursor.on_line.then_some(cursor.index));
        self.scene.change(cursor.index, |look| (look.mark, look.note) = (Mark::Open, note));
    }

    /// Tells of the search below `cursor` and gives it its value. Says whether a cut may have kept
    /// that value from being exact.
    fn search(&mut self, cursor: Cursor) -> bool {
        let visit = cursor.visit;
        let mut progress = Progress { best: None, window: visit.window, sources: cursor.sources };
        let windowed = visit.window.is_some();
        let mut loose = visit.recalled || (windowed && visit.size > 1 && visit.children.is_empty());
        // The playing engine also leaves moves out without a cut, as in mate distance pruning.
        let is_estimate = visit.size == 1 && visit.score.outcome().is_none();
        loose |= self.algorithm == Algorithm::Pvs && windowed && !is_estimate;
        let best = visit.best().filter(|_| cursor.on_line);
        for at in 0..visit.children.len() {
            loose |= self.try_move(cursor, at, Some(at) == best, &mut progress);
        }
        loose |= visit.cut && !visit.children.is_empty() && self.cut(cursor, &progress);
        let (alpha, beta) = visit.window.filter(|_| loose).unwrap_or_default();
        let sign = match rank(visit.score) {
            value if alpha.is_some_and(|alpha| value <= rank(alpha)) => "≤",
            value if beta.is_some_and(|beta| value >= rank(beta)) => "≥",
            _ => "",
        };
        let value = format!("{sign}{}", self.labels.short(self.seen_by(cursor.role, visit.score)));
        self.scene.change(cursor.index, |look| (look.mark, look.value) = (Mark::Done, value));
        loose
    }

    fn try_move(
        &mut self,
        from: Cursor,
        at: usize,
        on_line: bool,
        progress: &mut Progress,
    ) -> bool {
        let (siblings, labels) = (&from.visit.children, self.labels);
        let visit = &siblings[at];
        let (node, state) = labels.child(from.state, visit.mv);
        let role = match (node.role, from.role) {
            (Role::Leaf, Role::Max) if labels.observed.seats() == 2 => Role::Min,
            (Role::Leaf, _) => Role::Max,
            (role, _) => role,
        };
        let (index, ply) = (self.scene.add(Some(from.index), node), from.ply + 1);
        let sources = progress.sources;
        let cursor = Cursor { visit, state: &state, index, role, ply, on_line, sources };
        let name = visit
            .mv
            .map_or("skipping its turn".to_owned(), |mv| labels.move_phrase(from.state, mv));
        let again = if at > 0 && siblings[at - 1].mv == visit.mv { " again" } else { "" };
        let attempt = match from.role {
            Role::Chance => format!("Suppose that chance gives {name}"),
            role => format!("{} tries {name}{again}", labels.player(role)),
        };
        self.arrive(cursor);
        let deeper = !visit.children.is_empty();
        if deeper {
            self.scene.say(vec![index, from.index], format!("{attempt}."));
        }
        let loose = self.search(cursor);
        let worth = self.worth(cursor);
        let found = match (visit.size, visit.score) {
            _ if deeper && role == Role::Chance => format!("The mean after {name} is {worth}."),
            _ if deeper => format!("So {name} is worth {worth}."),
            (size @ 2.., _) => {
                format!(
                    "{attempt}: a search of {}, folded here, finds {worth}.",
                    counted(size, "node")
                )
            }
            _ if visit.recalled => format!("{attempt}: the table already says {worth}."),
            _ if self.sign(cursor).is_some() => {
                format!("{attempt}: it is worth {worth}, which needs no search.")
            }
            _ if labels.typed.is_some() => format!("{attempt}: the leaf is worth {worth}."),
            _ if !labels.observed.status(&state).is_over() => {
                format!("{attempt}: the search stops here, and judges it at {worth}.")
            }
            (_, Score::Decided { .. }) => format!("{attempt}: the game ends in {worth}."),
            _ => format!("{attempt}: the game ends, and is worth {worth}."),
        };
        let (taken, others) = match siblings.get(at + 1) {
            Some(next) if next.mv == visit.mv && !visit.better => (
                " That was a quick test, and a fuller search must check it.".to_owned(),
                Vec::new(),
            ),
            _ => self.take_in(from, cursor, progress),
        };
        self.scene.say([vec![index, from.index], others].concat(), format!("{found}{taken}"));
        loose
    }

    /// The `≤` or `≥` of a node whose value is only a bound.
    fn sign(&self, cursor: Cursor) -> Option<char> {
        self.scene.nodes[cursor.index].look.value.chars().next().filter(|it| "≤≥".contains(*it))
    }

    fn worth(&self, cursor: Cursor) -> String {
        let (labels, score) = (self.labels, cursor.visit.score);
        match self.sign(cursor) {
            Some('≤') => format!("at most {}", labels.long(score)),
            Some(_) => format!("at least {}", labels.long(score)),
            None if self.algorithm == Algorithm::Negamax && score.outcome().is_none() => {
                let own = labels.short(self.seen_by(cursor.role, score));
                format!("{own} to {}", labels.player(cursor.role))
            }
            None => labels.long(score),
        }
    }

    /// Shows what a child's value means to its parent, and says it.
    fn take_in(&mut self, parent: Cursor, child: Cursor, progress: &mut Progress) -> Remark {
        if parent.role == Role::Chance {
            return Remark::default();
        }
        let (visit, for_max) = (child.visit, parent.role == Role::Max);
        // "At most 3" promises MAX nothing, even if no other move has done better.
        let is_sure = self.sign(child) != Some(if for_max { '≤' } else { '≥' });
        let (mut words, about) = self.judgement(parent, child, is_sure, progress);
        let own = self.labels.short(self.seen_by(parent.role, visit.score));
        if visit.better && is_sure {
            progress.best = Some((visit.score, child.index));
            let rising = for_max || self.algorithm == Algorithm::Negamax;
            let value = format!("{}{own}", if rising { "≥" } else { "≤" });
            self.scene.change(parent.index, |look| look.value = value);
        }
        if visit.narrowed.is_some() {
            progress.window = visit.narrowed;
            progress.sources[usize::from(!for_max)] = Some(child.index);
            let note = self.window_note(visit.narrowed);
            self.scene.change(parent.index, |look| look.note = note);
            let change = if for_max { "α rises" } else { "β falls" };
            let to = if visit.score.outcome().is_some() { "that result" } else { &own };
            words += &format!(" {change} to {to}.");
        }
        (words, about)
    }

    /// What the mover at `parent` makes of a child's value.
    fn judgement(
        &self,
        parent: Cursor,
        child: Cursor,
        is_sure: bool,
        progress: &Progress,
    ) -> Remark {
        let (labels, for_max) = (self.labels, parent.role == Role::Max);
        let (mover, score, better) =
            (labels.player(parent.role), child.visit.score, child.visit.better);
        let beats =
            |other| if for_max { rank(score) > rank(other) } else { rank(score) < rank(other) };
        let (alpha, beta) = progress.window.unwrap_or_default();
        let held = if for_max { alpha } else { beta }.filter(|&held| !beats(held));
        let words = match (progress.best, held) {
            _ if self.algorithm == Algorithm::Negamax => {
                let own = labels.short(self.seen_by(parent.role, score));
                let article = if own.starts_with(char::is_alphabetic) { "a " } else { "" };
                let verdict = if better { "its best so far" } else { "no better than before" };
                format!(" To {mover} that is {article}{own}, {verdict}.")
            }
            (None, _) if is_sure && better => format!(" That is {mover}'s best here so far."),
            (Some((best, source)), _) if is_sure && (better || !beats(best)) => {
                let is_tie = rank(score) == rank(best) && self.algorithm != Algorithm::Pvs;
                let best = labels.long(best);
                let words = match better {
                    true => format!(" {mover} prefers that to {best}."),
                    false if is_tie => {
                        format!(" That is a tie, and {mover} keeps the earlier move.")
                    }
                    false => format!(" {mover} has a move that gives {best}, and stays with it."),
                };
                return (words, vec![source]);
            }
            // The bounds of a quick test are no values that anybody has.
            (_, Some(_)) if self.algorithm == Algorithm::Pvs => {
                let needed = if for_max { "above α" } else { "below β" };
                format!(" That is not {needed}, so it does not help {mover}.")
            }
            (_, Some(held)) => {
                let secured = labels.secured(parent.role, held);
                let words = format!(" {mover} can already {secured}, and gains nothing here.");
                return (words, Vec::from_iter(progress.sources[usize::from(!for_max)]));
            }
            _ => String::new(),
        };
        (words, Vec::new())
    }

    /// Shows the moves that a cut has spared, and says whether there are any.
    fn cut(&mut self, cursor: Cursor, progress: &Progress) -> bool {
        let tried: HashSet<_> = cursor.visit.children.iter().map(|child| child.mv).collect();
        let mut spared = self.labels.moves(cursor.state);
        spared.retain(|&mv| !tried.contains(&Some(mv)));
        let (alpha, beta) = progress.window.unwrap_or_default();
        let (bound, source, rival, [letter, beyond]) = match cursor.role {
            Role::Max => (beta, progress.sources[1], Role::Min, ["β", "above"]),
            _ => (alpha, progress.sources[0], Role::Max, ["α", "below"]),
        };
        let Some(bound) = bound.filter(|_| !spared.is_empty()) else { return false };
        // Past the horizon the quiet moves were never going to be tried.
        if cursor.ply < self.depth {
            self.spare(cursor.index, cursor.state, &spared);
        }
        let level = rank(cursor.visit.score) == rank(bound);
        let (secured, rival) = (self.labels.secured(rival, bound), self.labels.player(rival));
        let (value, bound) = (self.labels.long(cursor.visit.score), self.labels.long(bound));
        let rest = "so the rest of this branch cannot matter";
        let mut sentence = match level {
            _ if self.algorithm == Algorithm::Pvs => format!("{value} reaches {letter}, {rest}."),
            true => format!("{rival} can {secured} elsewhere and do no better here, {rest}."),
            false => {
                format!(
                    "{value} is already {beyond} {bound}, {rest}: {rival} can {secured} elsewhere."
                )
            }
        };
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        // The last move that was tried has caused the cut.
        let children = &self.scene.nodes[cursor.index].children[cursor.visit.children.len() - 1..];
        let mut about =
            [&[cursor.index], &children[..children.len().min(1 + MOST_SPARED)]].concat();
        about.extend(source.filter(|_| self.algorithm != Algorithm::Pvs));
        self.scene.say(about, sentence);
        true
    }

    /// Adds moves that were not searched, and in a typed tree all that follows them.
    fn spare(&mut self, parent: usize, from: &State, moves: &[Move]) {
        let is_typed = self.labels.typed.is_some();
        let most =
            if is_typed || moves.len() <= MOST_SPARED { moves.len() } else { MOST_SPARED / 2 };
        let (drawn, rest) = moves.split_at(most.min(MOST_UNSEARCHED - self.unsearched));
        self.unsearched += drawn.len();
        for &mv in drawn {
            let (node, state) = self.labels.child(from, Some(mv));
            let index = self.scene.add(Some(parent), node);
            self.scene.mark(index, Mark::Cut);
            if is_typed {
                self.spare(index, &state, &self.labels.moves(&state));
            }
        }
        if !rest.is_empty() {
            let index =
                self.scene.add(Some(parent), Node::more(rest.len() as u64, 0, Mark::Unseen));
            self.scene.mark(index, Mark::Cut);
        }
    }
}
