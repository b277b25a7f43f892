//! The routes and socket messages of life simulations.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::Value;

use super::extract::{Body, Options, Visit};
use super::socket::{Dialogue, Upgrade, accept};
use super::{App, Peer, Shared};
use crate::protocol::{Created, NewWorld, WorldMessage};
use crate::refusal::Outcome;
use crate::room::{Hall, Held, Request};
use crate::worlds::{self, Command, Life};

impl Dialogue for Life {
    type Request = WorldMessage;

    fn hall(app: &App) -> &Hall<Life> {
        &app.worlds
    }

    async fn carry_out(_: &App, visit: &Visit<Life>, request: WorldMessage) -> Outcome<Held<Life>> {
        let act = async |command| visit.room.act(visit.token()?, command).await;
        match request {
            WorldMessage::Choose { actor, turn, decision } => {
                act(Command::Choose { actor, turn, decision }).await
            }
            WorldMessage::Resume => act(Command::Present(true)).await,
            WorldMessage::Leave => {
                let seats = act(Command::Present(false)).await?.roster.seats_of(visit.token()?)?;
                for seat in seats {
                    visit.room.submit(Request::Vacate(seat)).await?;
                }
                visit.room.read().await
            }
            WorldMessage::Pace { speed } => {
                visit.room.submit(Request::Offstage(Command::Pace(speed))).await
            }
            WorldMessage::Ping => visit.room.submit(Request::Offstage(Command::Attend)).await,
        }
    }
}

/// Open a life simulation of the bundled town
#[utoipa::path(post, path = "/api/worlds", request_body = NewWorld, operation_id = "create_world",
    responses((status = 200, body = Created)))]
pub(super) async fn create(
    State(app): Shared,
    Body(wish): Body<NewWorld>,
) -> Outcome<Json<Created>> {
    worlds::create_bundled(&app.worlds, wish).await.map(Json)
}

#[derive(Deserialize)]
pub(super) struct Wishes {
    actor: Option<usize>,
}

/// Read a world's state, or all about one of its actors
#[utoipa::path(get, path = "/api/worlds/{id}", operation_id = "show_world",
    params(("actor" = Option<usize>, Query, description = "An actor's number, from 0")),
    responses((status = 200, body = Object)))]
pub(super) async fn show(
    visit: Visit<Life>,
    Options(wishes): Options<Wishes>,
) -> Outcome<Json<Value>> {
    let held = visit.room.read().await?;
    Ok(Json(match wishes.actor {
        Some(actor) => held.activity.portrait(actor)?,
        None => held.snapshot(&held.viewer(visit.token.as_deref(), true)?),
    }))
}

/// Download a save, which `counterplay life` resumes, replays and forks
#[utoipa::path(get, path = "/api/worlds/{id}/save", responses((status = 200, body = String)))]
pub(super) async fn save(visit: Visit<Life>) -> Outcome<impl IntoResponse> {
    let text = visit.room.read().await?.activity.town.save()?;
    Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=\"town.life\"")], text))
}

/// Open a WebSocket to a world, on which a client sends `hello` and then `WorldMessage`
#[utoipa::path(get, path = "/api/worlds/{id}/socket", operation_id = "world_socket",
    responses((status = 101, description = "The socket is open; send `hello`")))]
pub(super) async fn socket(
    app: State<Arc<App>>,
    peer: Extension<Peer>,
    visit: Visit<Life>,
    upgrade: Upgrade,
) -> Outcome<Response> {
    accept(app.0, peer.0, visit, upgrade)
}
