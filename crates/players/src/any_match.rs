//! A match whose game was chosen at run time, and what plays in one.

use std::fmt;
use std::sync::Arc;

use counterplay_core::abilities::Marking;
use counterplay_core::checker::{Fault, Settings, Summary, check_erased};
use counterplay_core::erased::{AnyGame, AnyMove, AnyState};
use counterplay_core::spec::Spec;
use counterplay_core::view::{Side, View};
use counterplay_core::{Error, Game, Match, Result, Rng, Seat, Shape, Status, catch_failure};
use counterplay_files::Encoding;
use counterplay_models::Judge;
use counterplay_search::{Report, Score};

use crate::extras::Extras;
use crate::lines::MultiPv;
use crate::played::Played;
use crate::{Answer, Request};

/// Chooses moves in a match of the game that it was built for.
pub trait Player: Send {
    /// Like [`choose`](Player::choose), and tells `progress` of each better answer on the way.
    fn choose_with(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Answer>;

    /// Chooses a move for the seat whose turn it is. Fails if it is no player's turn.
    fn choose(&mut self, position: &AnyMatch, request: &Request) -> Result<Answer> {
        self.choose_with(position, request, &mut |_| {})
    }

    /// Reports on the best `count` moves, or on all if there are fewer, the best first (MultiPV).
    /// The limits hold for them together, and `progress` is told of each whole set on the way.
    /// There are none if the player resigns.
    fn best_lines(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        count: usize,
        progress: &mut dyn FnMut(&[Report<String>]),
    ) -> Result<Vec<Report<String>>> {
        let limits = request.limits_for(position.status().mover().unwrap_or(Seat::FIRST));
        let search = &mut |only, limits, _: Option<&Report<String>>| {
            Ok(self.choose(&position.sibling(only), &Request::new(limits))?.into_report())
        };
        MultiPv::new(position.erased(), count, &limits)
            .in_shares(search)
            .inspect(|all| progress(all))
    }

    /// Gets ready for another game. A built-in player then behaves as one just built with `seed`,
    /// so that a game does not depend on those before it.
    #[allow(unused_variables)]
    fn new_game(&mut self, seed: u64) -> Result<()> {
        Ok(())
    }

    /// Tells an outside program, off its clock, of the threads and the bytes of memory that the
    /// built-in engines get. Its own spec comes first.
    #[allow(unused_variables)]
    fn allot(&mut self, threads: Option<usize>, memory: Option<usize>) -> Result<()> {
        Ok(())
    }
}

type BuildPlayer = dyn Fn(&mut Spec, &AnyMatch, u64) -> Result<Box<dyn Player>> + Send + Sync;
pub(crate) type NamedPlayer = (&'static str, Box<BuildPlayer>);

/// A [`Match`] of any game, with moves and positions as text.
///
/// It comes from [`Registry::start`](crate::Registry::start), or from a game or a
/// [`Setup`](crate::Setup) through `From`. Matches made from one another share their game, so an engine keeps its tables between
/// them.
pub struct AnyMatch {
    pub(crate) spec: Arc<str>,
    /// The spec in the one spelling by which learned files name the game.
    pub(crate) identity: Arc<str>,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) extras: Arc<Extras>,
    /// What it judges by in place of the weights that come with the game.
    pub(crate) given: Option<Judge>,
    /// The kinds of player that the game adds.
    pub(crate) players: Arc<[NamedPlayer]>,
    pub(crate) played: Played,
    /// The move that was last taken back. Finding a move by its name may mean naming them all, and
    /// a server tries each move before it plays it.
    pub(crate) undone: Option<AnyMove>,
}

impl AnyMatch {
    pub(crate) fn new(game: AnyGame, extras: Extras, players: Vec<NamedPlayer>) -> AnyMatch {
        AnyMatch {
            spec: "unregistered".into(),
            identity: "unregistered".into(),
            encoding: None,
            extras: Arc::new(extras),
            given: None,
            players: players.into(),
            played: Played::new(Match::new(game)),
            undone: None,
        }
    }

    /// The spec that the registry was given, such as `connect4:width=6`.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    /// The game's name: the spec up to its colon.
    pub fn name(&self) -> &str {
        self.spec.split(':').next().unwrap_or_default()
    }

    /// The [edition of the rules](crate::Setup::with_rules_hash), if they can be edited.
    pub fn rules_hash(&self) -> Option<&str> {
        self.extras.rules_hash.as_deref()
    }

    /// The [rules in words](crate::Setup::with_rules_page), if the game has them.
    pub fn rules_page(&self) -> Option<&str> {
        self.extras.rules_page.as_deref()
    }

    /// A score for people, in the [game's own words](crate::Setup::with_payoff_words) if it has any.
    pub fn score_text(&self, score: Score) -> String {
        match (score, self.extras.payoff_words) {
            (Score::Expected(payoff), Some(words)) => format!("{} expected", words(payoff)),
            _ => score.to_string(),
        }
    }

    /// A copy, with its history, that goes its own way. The same as `clone`.
    #[must_use]
    pub fn fork(&self) -> AnyMatch {
        self.sibling(self.erased().clone())
    }

    /// Names the encoding of the text files that its players read, such as player files and books.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<Encoding>) -> AnyMatch {
        AnyMatch { encoding, ..self }
    }

    #[doc(hidden)]
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// A match of the same game at its start.
    #[must_use]
    pub fn at_start(&self) -> AnyMatch {
        self.sibling(Match::shared(Arc::clone(self.game())))
    }

    /// A match of the same game at a position, as [`Match::from_position`] reads it.
    pub fn at_position(&self, text: &str) -> Result<AnyMatch> {
        catch_failure(|| Ok(self.sibling(Match::from_position(Arc::clone(self.game()), text)?)))
    }

    /// A match of the same game at the position with which a line of a batch file begins.
    pub fn at_batch_line(&self, line: &str) -> Result<AnyMatch> {
        catch_failure(|| Ok(self.sibling(Match::from_batch_line(Arc::clone(self.game()), line)?)))
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.game().seats()
    }

    /// A seat's name and colour.
    pub fn side(&self, seat: Seat) -> Side {
        self.game().side(seat)
    }

    /// What kind of game this is, as random play from its start and from here shows.
    pub fn shape(&self) -> Shape {
        let game = &**self.game();
        let mut shape = Shape::of(game, &game.start());
        // What follows from the present position may depend on a secret.
        shape.chance |=
            !shape.chance && !self.has_secrets() && Shape::of(game, self.erased().state()).chance;
        shape.secrets = self.has_secrets();
        shape
    }

    /// Who moves next, or how the game ended.
    pub fn status(&self) -> Status {
        self.erased().status()
    }

    /// Each seat's payoff, once the game is over.
    pub fn returns(&self) -> Option<Vec<f64>> {
        self.erased().returns()
    }

    /// Whether the repetition rule, and nothing else, has ended the game.
    pub fn is_drawn_by_repetition(&self) -> bool {
        self.erased().is_drawn_by_repetition()
    }

    /// Whether `seat` running out of time is a draw, because nobody else can still win.
    pub fn is_timeout_a_draw(&self, seat: Seat) -> bool {
        self.erased().is_timeout_a_draw(seat)
    }

    /// What was judged dead or alive, if the game has ended in a count, as Go does.
    pub fn marking(&self) -> Option<Marking> {
        self.erased().marking()
    }

    /// Corrects the [marking](Self::marking), and with it the result: a group is dead if one of
    /// its pieces is named. After an error nothing has changed.
    pub fn mark_dead(&mut self, names: &[String]) -> Result<()> {
        self.played.get_mut().mark_dead(names)
    }

    /// A copy with the [marking](Self::marking) that was judged, before anybody corrected it.
    #[doc(hidden)]
    #[must_use]
    pub fn as_judged(&self) -> AnyMatch {
        self.sibling(self.erased().as_judged())
    }

    /// The names of the legal moves; none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        self.each_move(AnyGame::move_name)
    }

    /// Has players choose among these legal moves, until a move is played or undone.
    pub fn set_shortlist(&mut self, names: &[String]) -> Result<()> {
        let mut moves = Vec::new();
        for name in names {
            let mv = self.erased().parse_move(name)?;
            moves.extend((!moves.contains(&mv)).then_some(mv));
        }
        self.erased_mut().set_shortlist(moves)
    }

    /// The legal moves in groups that lead to the same position up to
    /// [symmetry](Game::symmetric_key).
    pub fn symmetric_moves(&self) -> Vec<Vec<String>> {
        let mut groups: Vec<(u64, Vec<String>)> = Vec::new();
        let keys = self.each_move(|game, state, mv| {
            let mut next = state.clone();
            game.play(&mut next, mv);
            game.symmetric_key(&next)
        });
        for (name, key) in self.legal_moves().into_iter().zip(keys) {
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, group)) => group.push(name),
                None => groups.push((key, vec![name])),
            }
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }

    /// The probability of each of the [legal moves](Self::legal_moves), when chance moves next.
    pub fn odds(&self) -> Option<Vec<f64>> {
        let weights = (self.status() == Status::Chance).then(|| self.each_move(AnyGame::odds))?;
        let total: f64 = weights.iter().sum();
        Some(weights.iter().map(|weight| weight / total).collect())
    }

    /// Plays a move given in any spelling that the game reads, and returns its usual name. If it
    /// is illegal nothing changes, and the error lists the legal moves.
    pub fn play(&mut self, text: &str) -> Result<String> {
        catch_failure(|| {
            let played = self.played.get_mut();
            if let Some(mv) = self.undone.take()
                && played.legal_moves().contains(&mv)
                && played.move_name(mv) == text
            {
                return played.play(mv).map(|()| text.to_owned());
            }
            played.play_named(text).map(|mv| self.name_of_last(mv))
        })
    }

    /// Plays moves that have spaces or commas between them. If one is illegal, nothing changes.
    pub fn play_list(&mut self, text: &str) -> Result<()> {
        catch_failure(|| self.played.get_mut().play_list(text))
    }

    /// Plays a random move and returns its name: by the odds for chance, evenly for a player.
    /// Does nothing once the game is over. Never hand a player the seed of this `rng`.
    pub fn play_random(&mut self, rng: &mut Rng) -> Option<String> {
        self.played.get_mut().play_random(rng).map(|mv| self.name_of_last(mv))
    }

    /// Takes back the last move and returns its name, if there is one.
    pub fn undo(&mut self) -> Option<String> {
        self.undone = self.played.get_mut().undo();
        self.undone.map(|mv| self.erased().move_name(mv))
    }

    /// The number of moves played, those of chance included.
    pub fn ply(&self) -> usize {
        self.erased().history().len()
    }

    /// The names of the moves played.
    pub fn history(&self) -> Vec<String> {
        self.erased().history_names()
    }

    /// The position in the game's notation, or else the moves played with commas between them.
    pub fn position_text(&self) -> String {
        self.erased().position_text()
    }

    /// The position from which the [history](Self::history) begins, unless that is the game's start.
    /// Fails if the game cannot write it.
    pub fn start_text(&self) -> Result<Option<String>> {
        let first = &self.erased().states()[0];
        if *first == self.game().start() {
            return Ok(None);
        }
        let lacking = || Error::unsupported("this game cannot write the position it was set up in");
        self.game().position_text(first).map(Some).ok_or_else(lacking)
    }

    /// The present position's [key](Game::key).
    pub fn key(&self) -> u64 {
        self.game().key(self.erased().state())
    }

    /// The board as `seat` sees it, or as a spectator does, if the game draws one.
    pub fn view(&self, seat: Option<Seat>) -> Option<View> {
        self.game().view(self.erased().state(), seat)
    }

    /// The cells of `seat`'s view that a person clicks for each of the
    /// [legal moves](Self::legal_moves).
    pub fn clicks(&self, seat: Option<Seat>) -> Vec<Vec<usize>> {
        // Nobody clicks for chance, and a seat's view has no cell for another's hidden card.
        let mover = self.status().mover();
        let is_shown = mover.is_some() && (mover == seat || !self.has_secrets());
        self.each_move(
            |game, state, mv| if is_shown { game.clicks(state, seat, mv) } else { Vec::new() },
        )
    }

    /// Each seat's payoff when `loser` resigns or forfeits. It gets the least that the game can
    /// pay, or −1 if that is not known, and the others share what it loses. In a game that never
    /// pays less than nothing, they get the most.
    #[doc(hidden)]
    pub fn forfeit_returns(&self, loser: Seat) -> Vec<f64> {
        let (least, most) = self.game().payoff_range().unwrap_or((-1.0, f64::INFINITY));
        let least = if least.is_finite() { least } else { (most - 1.0).min(-1.0) };
        let other = match (least < 0.0, most.is_finite()) {
            (true, _) => (-least / (self.seats() - 1) as f64).min(most),
            (false, true) => most,
            (false, false) => least + 1.0,
        };
        Seat::all(self.seats()).map(|seat| if seat == loser { least } else { other }).collect()
    }

    /// Runs the [rules checker](counterplay_core::checker::check) from the present position.
    pub fn check(&self, settings: &Settings) -> Result<Summary, Fault> {
        let Some(twin) = &self.extras.checked else { return check_erased(self.erased(), settings) };
        let twin = self.erased().wrapped(Arc::clone(twin), |_, state| state.clone(), |mv| mv);
        check_erased(&twin, settings)
    }

    /// The typed match, if the game is a `G`. The first call after a change copies the history.
    pub fn downcast<G: Game>(&self) -> Option<&Match<G>> {
        self.played.typed()
    }

    /// The typed match, to change or replace, if the game is a `G`.
    pub fn downcast_mut<G: Game>(&mut self) -> Option<&mut Match<G>> {
        self.played.typed_mut()
    }

    /// Like [`downcast`](Self::downcast), for a player of `G` alone.
    #[doc(hidden)]
    pub fn typed<G: Game>(&self) -> Result<&Match<G>> {
        self.downcast().ok_or_else(|| self.foreign())
    }

    /// The present position, if the game is a `G`. It copies nothing.
    #[doc(hidden)]
    pub fn state<G: Game>(&self) -> Option<&G::State> {
        self.game().typed::<G>().map(|_| self.erased().state().get())
    }

    #[doc(hidden)]
    pub fn erased(&self) -> &Match<AnyGame> {
        self.played.get()
    }

    #[doc(hidden)]
    pub fn erased_mut(&mut self) -> &mut Match<AnyGame> {
        self.played.get_mut()
    }

    /// The start of a match under `rules`, which wrap this game's and keep its states and moves.
    /// The built-in engines keep their default keys and weights.
    #[doc(hidden)]
    #[must_use]
    pub fn under(&self, rules: AnyGame) -> AnyMatch {
        let Extras { defaults, weights, rules_hash, origin, .. } = &*self.extras;
        let extras = Extras {
            defaults: defaults.clone(),
            weights: weights.clone(),
            rules_hash: rules_hash.clone(),
            origin: origin.clone(),
            ..Extras::default()
        };
        let (spec, identity) = (Arc::clone(&self.spec), Arc::clone(&self.identity));
        AnyMatch {
            spec,
            identity,
            given: self.given.clone(),
            ..AnyMatch::new(rules, extras, Vec::new())
        }
    }

    /// The match, for a player that was built for `game`.
    pub(crate) fn of_game(&self, game: &AnyGame) -> Result<&Match<AnyGame>> {
        if self.game().has_type_of(game) { Ok(self.erased()) } else { Err(self.foreign()) }
    }

    fn foreign(&self) -> Error {
        Error::unsupported(format!("this player was not built for {}", self.spec()))
    }

    pub(crate) fn game(&self) -> &Arc<AnyGame> {
        self.erased().game()
    }

    pub(crate) fn sibling(&self, played: Match<AnyGame>) -> AnyMatch {
        AnyMatch {
            spec: Arc::clone(&self.spec),
            identity: Arc::clone(&self.identity),
            encoding: self.encoding,
            extras: Arc::clone(&self.extras),
            given: self.given.clone(),
            players: Arc::clone(&self.players),
            played: Played::new(played),
            undone: None,
        }
    }

    fn each_move<T>(&self, about: impl Fn(&AnyGame, &AnyState, AnyMove) -> T) -> Vec<T> {
        let played = self.erased();
        played
            .legal_moves()
            .into_iter()
            .map(|mv| about(played.game(), played.state(), mv))
            .collect()
    }

    /// The name of `mv`, which has just been played.
    fn name_of_last(&self, mv: AnyMove) -> String {
        self.game().move_name(&self.erased().states()[self.ply() - 1], mv)
    }
}

impl Clone for AnyMatch {
    fn clone(&self) -> AnyMatch {
        self.fork()
    }
}

impl fmt::Debug for AnyMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyMatch").field(&self.spec).field(&self.position_text()).finish()
    }
}
