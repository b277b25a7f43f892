//! The routes and socket messages of matches.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::app::App;
use super::call::{Call, Response, bad_request, download, json, required};
use super::route::{Route, get, post};
use super::socket::{Inquiry, SocketProtocol, accept};
use crate::matches::{self, Command, Match};
use crate::protocol::{
    Ask, AskReview, Catalogue, Claim, ClientMessage, Lobby, Mark, ServerMessage, Titles, Undo,
};
use crate::refusal::Outcome;
use crate::room::{Activity, Request, Room, RoomGuard, RoomManager, Viewer};
use crate::time::{self, MINUTE, Millis};

/// The lobby shows the matches in which something has happened within this span.
const RECENT: Millis = 60 * MINUTE;

pub(super) fn routes() -> Vec<Route> {
    use ClientMessage::{Abort, Chat, Draw, Mark, Move, PlayOn, Rematch, Resign, Undo};
    vec![
        get("/api/games", games).about("games", "List the games").gives("Catalogue"),
        get("/api/titles", titles)
            .about("titles", "List the games in a line each, which is quick since none is started")
            .gives("Titles"),
        get("/api/games/{spec}", game)
            .about("game", "Describe a game with the parameters in a spec")
            .gives("GameCard"),
        get("/api/matches", lobby)
            .about("lobby", "List public matches: up to 50 whose hosts wait, then 50 in play")
            .gives("Lobby"),
        post("/api/matches", create)
            .about("create", "Open a match")
            .takes("NewMatch")
            .gives("Created"),
        get("/api/matches/{id}", show)
            .about("show", "Read a match, as a spectator or with a token")
            .allows_token()
            .query("board", "boolean", "Whether to include the board")
            .gives("MatchState"),
        post("/api/matches/{id}/join", join)
            .about("join", "Take a seat")
            .takes("Join")
            .gives("Seated"),
        post("/api/matches/{id}/claim", claim)
            .about("claim", "Make a token's seats those of a player")
            .needs_token()
            .takes("Claim")
            .gives("MatchState"),
        command("/api/matches/{id}/moves", |call| call.body().map(Move))
            .about("play", "Make a move; it is answered once on disk, and a repeat changes nothing")
            .takes("Play"),
        command("/api/matches/{id}/chat", |call| call.body().map(Chat))
            .about("chat", "Say something")
            .takes("Say"),
        command("/api/matches/{id}/draw", |call| call.body().map(Draw))
            .about("draw", "Offer, accept or decline a draw")
            .takes("Draw"),
        command("/api/matches/{id}/undo", |call| call.body().map(Undo))
            .about("undo", "Take back your last move, with no clock, secrets or other person")
            .takes("Undo"),
        command("/api/matches/{id}/mark", |call| call.body().map(Mark))
            .about("mark", "Correct a count's dead stones, once every person asks the same")
            .takes("Mark"),
        command("/api/matches/{id}/play_on", |call| call.body().map(PlayOn))
            .about("play_on", "Ask to take back the passes that ended a counted game, and play on")
            .takes("Undo"),
        command("/api/matches/{id}/resign", |call| optional(call).map(Resign))
            .about("resign", "Give up; before the start, leave, or as the host call the match off")
            .allows("Resign"),
        command("/api/matches/{id}/abort", |_| Ok(Abort))
            .about("abort", "Call off a match in which some seat has yet to move"),
        command("/api/matches/{id}/rematch", |call| optional(call).map(Rematch))
            .about("rematch", "Ask for a rematch, which opens once every person has asked")
            .allows("Rematch"),
        post("/api/matches/{id}/analysis", |call| advise(call, false))
            .about("analysis", "Ask for the best move, if the match is over or has no other person")
            .allows_token()
            .takes("Ask")
            .gives("Analysis"),
        post("/api/matches/{id}/explanation", |call| advise(call, true))
            .about("explanation", "Ask for a picture of a short search, on the same terms")
            .allows_token()
            .takes("Ask")
            .gives("Explained"),
        post("/api/matches/{id}/review", review)
            .about("review", "Have the moves of a finished match judged, a part at a time")
            .allows_token()
            .takes("AskReview")
            .gives("Review"),
        get("/api/matches/{id}/board", board)
            .about("board", "See the board at any point of the match")
            .allows_token()
            .query("ply", "integer", "After this many moves")
            .query("seat", "integer", "As this seat saw it; while there are secrets, one of yours")
            .gives("Board"),
        get("/api/matches/{id}/rules", rules)
            .about("rules", "Read the rules of the match's own edition of its game")
            .gives("MatchRules"),
        get("/api/matches/{id}/imagined", imagined)
            .about("imagined", "Get moves that you cannot tell from those really played")
            .allows_token()
            .gives("Imagined"),
        get("/api/matches/{id}/record", record)
            .about("record", "Download the record, which `counterplay replay` reads; with secrets, after the end")
            .query("format", "string", "One of the game's `formats`")
            .gives("text"),
        get("/api/matches/{id}/socket", accept::<Match>)
            .about("socket", "Open a WebSocket, to send `ClientMessage` and get `ServerMessage`")
            .upgrades(),
    ]
}

/// A route that does what a message on a socket does, and answers with the match.
fn command(path: &'static str, read: fn(&Call) -> Outcome<ClientMessage>) -> Route {
    let handler = move |call: Call| async move {
        let room = room(&call)?;
        let held = Match::execute(&call.app, &room, call.token(), read(&call)?).await?;
        // Who has just left is answered as a spectator.
        let viewer = held.viewer(call.token(), false).unwrap_or_default();
        Ok(state(held, &viewer))
    };
    post(path, handler).needs_token().gives("MatchState")
}

fn room(call: &Call) -> Outcome<Arc<Room<Match>>> {
    call.app.matches.room(&call.segment)
}

fn optional<T: DeserializeOwned + Default>(call: &Call) -> Outcome<T> {
    call.body().map(Option::unwrap_or_default)
}

fn state(mut held: RoomGuard<Match>, viewer: &Viewer) -> Response {
    held.note_request(&viewer.seats);
    json(held.activity.state(&held.perspective(viewer)))
}

async fn games(call: Call) -> Outcome<Response> {
    let games = matches::game_cards(&call.app.matches.context);
    Ok(json(Catalogue { games, worlds: cfg!(feature = "life") }))
}

async fn titles(call: Call) -> Outcome<Response> {
    let games = matches::game_titles(&call.app.matches.context);
    Ok(json(Titles { games, worlds: cfg!(feature = "life") }))
}

async fn rules(call: Call) -> Outcome<Response> {
    Ok(json(room(&call)?.read().await?.activity.rules()))
}

async fn game(call: Call) -> Outcome<Response> {
    Ok(json(matches::game_card(&call.app.matches.context, &call.segment)?))
}

async fn lobby(call: Call) -> Outcome<Response> {
    let lines = call.app.services.store.lobby(Match::KIND, time::now() - RECENT).await?;
    let matches = lines.iter().filter_map(|line| serde_json::from_str(line).ok()).collect();
    Ok(json(Lobby { matches }))
}

async fn create(call: Call) -> Outcome<Response> {
    matches::create(&call.app.matches, call.body()?).await.map(json)
}

async fn show(call: Call) -> Outcome<Response> {
    let held = room(&call)?.read().await?;
    let viewer = held.viewer(call.token(), call.query()?.board)?;
    Ok(state(held, &viewer))
}

async fn claim(call: Call) -> Outcome<Response> {
    let Claim { player } = call.body()?;
    let held = room(&call)?.claim(required(call.token())?, &player).await?;
    Ok(json(held.activity.state(&held.perspective(&held.viewer(Some(&player), false)?))))
}

async fn join(call: Call) -> Outcome<Response> {
    room(&call)?.join(call.body()?).await.map(json)
}

async fn advise(call: Call, as_picture: bool) -> Outcome<Response> {
    let (ask, pool): (Ask, _) = (call.body()?, &call.app.services.pool);
    let room = room(&call)?;
    let game = matches::position_to_advise(&room.read().await?, pool, call.token(), ask.ply)?;
    if as_picture || !ask.quick {
        room.submit(Request::Unseated(Command::Help)).await?;
    }
    match as_picture {
        true => matches::explain(game, pool).await.map(json),
        false => matches::analyse(game, pool, ask.quick).await.map(json),
    }
}

async fn review(call: Call) -> Outcome<Response> {
    let (AskReview { from }, held) = (call.body()?, room(&call)?.read().await?);
    let seats = held.viewer(call.token(), false)?.seats;
    let review = matches::review(&held.activity, &call.app.services.pool, &seats, from)?;
    drop(held);
    review.await.map(json)
}

async fn board(call: Call) -> Outcome<Response> {
    let held = room(&call)?.read().await?;
    let (query, seats) = (call.query()?, held.viewer(call.token(), true)?.seats);
    held.activity.board_at(&seats, query.seat, query.ply).map(json)
}

async fn imagined(call: Call) -> Outcome<Response> {
    let held = room(&call)?.read().await?;
    let seats = held.viewer(call.token(), false)?.seats;
    let imagined = matches::imagine(&held.activity, &call.app.services.pool, &seats);
    drop(held);
    imagined.await.map(json)
}

async fn record(call: Call) -> Outcome<Response> {
    let held = room(&call)?.read().await?;
    let (file, text) = matches::record(&held, call.query()?.format.as_deref())?;
    download(&file, text)
}

impl SocketProtocol for Match {
    type Request = ClientMessage;

    fn rooms(app: &App) -> &RoomManager<Match> {
        &app.matches
    }

    fn inquire<'a>(&self, app: &'a App, kind: &str, seats: &[usize]) -> Option<Inquiry<'a>> {
        let pool = &app.services.pool;
        let imagined = (kind == "imagine").then(|| matches::imagine(self, pool, seats))?;
        Some(Box::pin(async { imagined.await.map(ServerMessage::Imagined) }))
    }

    async fn execute(
        app: &App,
        room: &Arc<Room<Match>>,
        token: Option<&str>,
        request: ClientMessage,
    ) -> Outcome<RoomGuard<Match>> {
        let command = match request {
            ClientMessage::Move(play) => Command::Play(play),
            ClientMessage::Draw(draw) => Command::Draw(draw),
            ClientMessage::Undo(undo) => Command::Undo(undo),
            ClientMessage::Mark(Mark { undos, dead }) => {
                Command::Dispute { undos, dead: Some(dead) }
            }
            ClientMessage::PlayOn(Undo { undos }) => Command::Dispute { undos, dead: None },
            ClientMessage::Resign(resign) => Command::Resign(resign.seat),
            ClientMessage::Abort => Command::Abort,
            ClientMessage::Chat(say) => return room.say(required(token)?, say).await,
            ClientMessage::Rematch(rematch) => {
                let agree = rematch.agree.unwrap_or(true);
                return matches::rematch(&app.matches, room, required(token)?, agree).await;
            }
            ClientMessage::Sync | ClientMessage::Imagine | ClientMessage::Ping => {
                return room.read().await;
            }
            ClientMessage::Hello(_) => return Err(bad_request("a socket takes one hello")),
        };
        room.act(required(token)?, command).await
    }
}
