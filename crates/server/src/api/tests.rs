//! No leak: two matches that differ only in what a viewer cannot see give that viewer the same bytes.

use std::sync::{Arc, Mutex};

use counterplay_core::view::View;
use counterplay_core::{Game, Rng, Seat, Status};
use counterplay_players::{AnyMatch, Registry, Setup};
use serde_json::{Value, json};

use super::call::{Call, refuse};
use super::{App, Guard};
use crate::matches::{Command, Match, Offerings};
use crate::pool::Pool;
use crate::refusal::Code;
use crate::room::{Activity, Header, Occupant, Request, Room, Roster, Services};
use crate::store::{Access, Store};
use crate::{Settings, secret};

/// A server whose dice follow a script.
struct Table {
    app: Arc<App>,
    script: Arc<Mutex<Vec<String>>>,
    matches: usize,
    _folder: tempfile::TempDir,
}

fn parse<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

impl Table {
    async fn new() -> Table {
        let (folder, settings) = (tempfile::tempdir().unwrap(), Settings::default());
        let (path, metrics) = (folder.path().join("matches.db"), Arc::default());
        let store = Store::open(path.to_str().unwrap(), Access::Serve, Arc::clone(&metrics));
        let (store, mut pool) = (store.await.unwrap(), Pool::start(1).unwrap());
        // A search that the clock cuts short would differ from itself.
        pool.time *= 100;
        let script = Arc::<Mutex<Vec<String>>>::default();
        let (mut offerings, moves) =
            (Offerings::new(counterplay::bundled_games(), &[]).unwrap(), Arc::clone(&script));
        // A bot that takes over from one who resigns may play on past the script's end.
        let real_dice = Arc::clone(&offerings.dice);
        offerings.dice = Arc::new(move |game| match moves.lock().unwrap().get(game.ply()) {
            Some(mv) => game.play(mv).ok().map(drop),
            None => real_dice(game),
        });
        let (services, guard) = (Services { store, pool, metrics }, Guard::new(&settings).unwrap());
        let app = App::open(offerings, Arc::new(services), guard, &settings).await.unwrap();
        Table { app, script, matches: 0, _folder: folder }
    }

    /// Plays `game` again with these `tokens` in its seats, the last seat first wherever several may
    /// move. Returns all that a socket with `token` has heard, from before the deal.
    async fn replay(
        &mut self,
        game: &AnyMatch,
        tokens: &[String],
        token: Option<&str>,
    ) -> (Arc<Room<Match>>, Vec<String>) {
        let (moves, rooms) = (game.history(), &self.app.matches);
        self.script.lock().unwrap().clone_from(&moves);
        self.matches += 1;
        let id = secret::room_id(&self.matches.to_string());
        let roster = Roster::new(vec![Occupant::Open; game.seats()], None);
        let header = Header::new::<Match>(parse(json!({"game": game.spec()})), roster);
        rooms.create(&id, header).await.unwrap();
        let room = rooms.room(&id).unwrap();
        let (mut seats, mut socket) = (Vec::from_iter(0..game.seats()), None);
        seats.sort_by_key(|&seat| Some(&*tokens[seat]) != token);
        for seat in seats {
            let join = parse(json!({"name": "Guest", "seat": seat}));
            room.submit(Request::Sit(tokens[seat].clone(), join)).await.unwrap();
            if socket.is_none() {
                socket = Some(room.enter(token, true).await.unwrap().1);
            }
        }
        let (mut socket, mut heard) = (socket.unwrap(), Vec::new());
        loop {
            while let Ok(message) = socket.messages.try_recv() {
                heard.push(message.to_string());
            }
            let due = room.read().await.unwrap().activity.due();
            let mut turns = due.iter().map(|due| (due.seat, due.turn as usize));
            let Some((seat, ply)) = turns.rfind(|&(_, ply)| ply < moves.len()) else {
                return (room, heard);
            };
            let play = parse(json!({"ply": ply, "move": moves[ply]}));
            room.act(&tokens[seat], Command::Play(play)).await.unwrap();
        }
    }

    /// The answer of the route that ends in `name`.
    async fn ask(&self, id: &str, token: Option<&str>, name: &str, body: &Value) -> String {
        let (name, query) = name.split_once('?').unwrap_or((name, ""));
        let routes = super::matches::routes();
        let route = routes.iter().find(|route| route.path.ends_with(name)).unwrap();
        let mut request = hyper::Request::builder().uri(format!("/?{query}"));
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let request = request.body(body.to_string().into()).unwrap();
        let (app, client) = (Arc::clone(&self.app), None);
        let call = Call { app, client, segment: id.to_owned(), request };
        let reply = (route.handler)(call).await.unwrap_or_else(refuse);
        format!("{name}?{query} {body}: {} {:?} {}", reply.status(), reply.headers(), reply.body())
    }

    /// Ends the match, and with it the secrets.
    async fn resign(&self, room: &Arc<Room<Match>>, tokens: &[String], game: &AnyMatch) {
        for token in tokens {
            match room.act(token, Command::Resign(None)).await {
                Ok(state) if state.activity.due().is_empty() => break,
                Ok(_) => {}
                // A bot that took over may just have ended the match.
                Err(refusal) => {
                    assert!(matches!(refusal.code, Code::Over), "{refusal:?}");
                    break;
                }
            }
        }
        let state = self.ask(room.id(), None, "{id}", &json!({})).await;
        // A bot that took over may have added to them.
        let moves = format!("\"moves\":{}", json!(game.history()));
        assert!(state.contains(moves.trim_end_matches(']')), "{state}");
    }
}

/// A request for every route of a match but those that end it. A new route has to be added here.
fn requests(game: &AnyMatch, viewer: Option<Seat>) -> Vec<(String, Value)> {
    let (ply, none) = (game.ply(), || json!({}));
    let mut requests = Vec::from(
        [
            ("/matches", none()),
            ("{id}?board=true", none()),
            ("join", json!({"name": "Late"})),
            ("moves", json!({"ply": ply, "move": "nothing"})),
            ("moves", json!({"ply": ply, "move": "nothing", "hash": "other"})),
            ("chat", json!({"text": "hello"})),
            ("draw", json!({"ply": ply, "agree": true})),
            ("undo", json!({"undos": 0})),
            ("mark", json!({"undos": 0, "dead": []})),
            ("play_on", json!({"undos": 0})),
            ("rematch", none()),
            ("claim", json!({"player": "the key of a player"})),
            ("analysis", json!({"quick": true})),
            ("explanation", none()),
            ("review", none()),
            ("imagined", none()),
            ("record", none()),
            ("rules", none()),
            ("board", none()),
        ]
        .map(|(name, body)| (name.to_owned(), body)),
    );
    for route in super::matches::routes().iter().filter(|route| route.path.contains("{id}/")) {
        let name = route.path.rsplit('/').next().unwrap();
        let is_asked = requests.iter().any(|(asked, _)| asked == name);
        assert!(is_asked || ["resign", "abort", "socket"].contains(&name), "{name} is not tested");
    }
    // A guess at another seat's move must not be told from a wrong one, as a repeat would be.
    let known = game.information_state(viewer);
    let steps = known.steps().iter().enumerate();
    let unseen = steps.filter(|(_, step)| step.name.is_none() && !step.is_pending);
    for (at, _) in unseen.rev().take(3) {
        requests.push(("moves".to_owned(), json!({"ply": at, "move": game.history()[at]})));
    }
    let plies = (0..=ply).step_by(1 + ply / 8).map(|ply| format!("board?ply={ply}"));
    let seats = (0..game.seats()).map(|seat| format!("board?seat={seat}"));
    requests.extend(plies.chain(seats).map(|name| (name, none())));
    requests
}

/// The first positions of a random game at which a player is to move.
fn turns(start: &AnyMatch, most: usize, rng: &mut Rng) -> Vec<AnyMatch> {
    let (mut game, mut turns) = (start.fork(), Vec::new());
    while !game.status().is_over() && turns.len() < most {
        turns.extend(game.status().mover().map(|_| game.fork()));
        game.play_random(rng);
    }
    turns
}

fn games_with_secrets() -> Vec<AnyMatch> {
    let registry = counterplay::bundled_games();
    let games = registry.names().map(|name| registry.start(name).unwrap());
    let games: Vec<_> = games.filter(AnyMatch::has_secrets).collect();
    assert!(games.len() >= 7);
    games
}

fn twin(game: &AnyMatch, viewer: Option<Seat>) -> Option<AnyMatch> {
    let mut twins = (1..20).map(|seed| game.imagined(viewer, seed).unwrap());
    twins.find(|twin| twin.history() != game.history())
}

fn assert_alike(transcripts: &[Vec<String>], game: &AnyMatch, viewer: Option<Seat>) {
    for (one, other) in transcripts[0].iter().zip(&transcripts[1]) {
        assert_eq!(one, other, "{viewer:?} in {game:?}");
    }
    assert_eq!(transcripts[0].len(), transcripts[1].len());
}

#[tokio::test]
async fn a_seat_and_a_spectator_get_the_same_bytes_from_matches_that_they_cannot_tell_apart() {
    let (mut tables, mut rng) = ([Table::new().await, Table::new().await], Rng::new(1));
    for start in games_with_secrets() {
        let tokens: Vec<_> = (0..start.seats()).map(|seat| format!("seat-{seat}")).collect();
        let (turns, mut compared) = (turns(&start, 40, &mut rng), 0);
        for game in [&turns[1], &turns[turns.len() - 1]] {
            for viewer in Seat::all(start.seats()).map(Some).chain([None]) {
                let Some(twin) = twin(game, viewer) else { continue };
                let (token, mut transcripts) = (viewer.map(|seat| &*tokens[seat.index()]), vec![]);
                for (table, played) in tables.iter_mut().zip([game, &twin]) {
                    let (room, mut heard) = table.replay(played, &tokens, token).await;
                    heard.push(crate::room::json(&room.enter(token, true).await.unwrap().0));
                    for (name, body) in requests(game, viewer) {
                        heard.push(table.ask(room.id(), token, &name, &body).await);
                    }
                    table.resign(&room, &tokens, played).await;
                    transcripts.push(heard);
                }
                assert_alike(&transcripts, game, viewer);
                compared += 1;
            }
        }
        assert!(compared >= 4, "{start:?} had {compared} twins");
    }
}

/// Advice is given only with no other person in the match, so one token holds every seat here.
#[tokio::test]
async fn hints_and_explanations_rest_on_what_the_mover_knows() {
    let (mut tables, mut rng) = ([Table::new().await, Table::new().await], Rng::new(2));
    // On a busy machine a hint in one of the library's games may run out of time, and not repeat.
    for start in games_with_secrets().into_iter().filter(|it| it.rules_hash().is_none()) {
        let (tokens, game) =
            (vec!["all".to_owned(); start.seats()], turns(&start, 14, &mut rng).pop());
        let (game, mut transcripts) = (game.unwrap(), Vec::new());
        let mover = game.status().mover();
        for (table, played) in tables.iter_mut().zip([&game, &twin(&game, mover).unwrap()]) {
            let ((room, _), mut heard) = (table.replay(played, &tokens, None).await, Vec::new());
            for name in ["{id}?board=true", "analysis", "explanation"] {
                heard.push(table.ask(room.id(), Some("all"), name, &json!({"quick": true})).await);
            }
            assert!(heard.iter().all(|reply| reply.contains(": 200 OK")), "{heard:?}");
            transcripts.push(heard);
        }
        assert_alike(&transcripts, &game, mover);
    }
}

/// Chance picks a card, which only the first seat's view shows.
struct Peek;

impl Game for Peek {
    type State = Vec<u8>;
    type Move = u8;

    fn start(&self) -> Vec<u8> {
        Vec::new()
    }

    fn status(&self, played: &Vec<u8>) -> Status {
        [Status::Chance, Status::Turn(Seat::SECOND), Status::Drawn][played.len()]
    }

    fn moves(&self, _: &Vec<u8>, out: &mut Vec<u8>) {
        out.extend([1, 2]);
    }

    fn play(&self, played: &mut Vec<u8>, card: u8) {
        played.push(card);
    }

    fn view(&self, played: &Vec<u8>, seat: Option<Seat>) -> Option<View> {
        Some(View::text(&format!("{:?}", played.first().filter(|_| seat == Some(Seat::FIRST)))))
    }
}

#[test]
fn a_game_with_undeclared_secrets_is_not_served() {
    let registry = Registry::new().with("peek", "", |_| Ok(Setup::erased(Peek)));
    let error = Offerings::new(registry, &[]).err().unwrap().to_string();
    assert!(error.contains("peek") && error.contains("`observe`"), "{error}");
}
