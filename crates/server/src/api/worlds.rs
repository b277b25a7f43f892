//! The routes and socket messages of life simulations.

use std::sync::Arc;

use super::app::App;
use super::call::{Call, Response, download, json, required};
use super::route::{Route, get, post};
use super::socket::{SocketProtocol, accept};
use crate::protocol::{Phase, WorldMessage};
use crate::refusal::Outcome;
use crate::room::{Activity, Request, Room, RoomGuard, RoomManager};
use crate::worlds::{self, Command, Simulation, Steering};

pub(super) fn routes() -> Vec<Route> {
    vec![
        post("/api/worlds", create)
            .about("create_world", "Open a life simulation of the bundled town")
            .takes("NewWorld")
            .gives("Created"),
        get("/api/worlds/{id}", show)
            .about("show_world", "Read a world's state, or all about one of its actors")
            .query("actor", "integer", "An actor's number, from 0")
            .gives("object"),
        get("/api/worlds/{id}/save", save)
            .about("save", "Download a save, which `counterplay life` resumes, replays and forks")
            .gives("text"),
        get("/api/worlds/{id}/socket", accept::<Simulation>)
            .about("world_socket", "Open a WebSocket, to send `hello` and then `WorldMessage`")
            .upgrades(),
    ]
}

async fn create(call: Call) -> Outcome<Response> {
    worlds::create_bundled(&call.app.worlds, call.body()?).await.map(json)
}

async fn show(call: Call) -> Outcome<Response> {
    let held = call.app.worlds.room(&call.segment)?.read().await?;
    Ok(json(match call.query()?.actor {
        Some(actor) => held.activity.portrait(actor)?,
        None => held.snapshot(&held.viewer(call.token(), true)?),
    }))
}

async fn save(call: Call) -> Outcome<Response> {
    let held = call.app.worlds.room(&call.segment)?.read().await?;
    if held.activity.town.can_save() {
        return download("town.life", held.activity.town.save()?);
    }
    drop(held);
    download("town.life", worlds::save_from_log(&call.app.services.store, &call.segment).await?)
}

/// The seats that have a socket.
fn connected(held: &RoomGuard<Simulation>) -> Outcome<Vec<usize>> {
    Ok(held.perspective(&held.viewer(None, false)?).presence.seats.clone())
}

impl SocketProtocol for Simulation {
    type Request = WorldMessage;

    fn rooms(app: &App) -> &RoomManager<Simulation> {
        &app.worlds
    }

    /// An actor whose player has left goes to whoever asks for it.
    async fn before_join(room: &Arc<Room<Simulation>>, seat: usize) -> Outcome<()> {
        let held = room.read().await?;
        let is_left = held.roster.name(seat).is_some() && !connected(&held)?.contains(&seat);
        let is_over = held.activity.phase() == Phase::Over;
        drop(held);
        if is_left && !is_over {
            room.submit(Request::Vacate(seat)).await?;
        }
        Ok(())
    }

    async fn execute(
        _: &App,
        room: &Arc<Room<Simulation>>,
        token: Option<&str>,
        request: WorldMessage,
    ) -> Outcome<RoomGuard<Simulation>> {
        let act = async |command| room.act(required(token)?, command).await;
        match request {
            WorldMessage::Choose { actor, turn, decision } => {
                act(Command::Choose { actor, turn, decision }).await
            }
            WorldMessage::Resume { person } => {
                act(Command::Steer(if person { Steering::Person } else { Steering::Program })).await
            }
            WorldMessage::Leave => {
                let seats =
                    act(Command::Steer(Steering::Own)).await?.roster.seats_of(required(token)?)?;
                for seat in seats {
                    room.submit(Request::Vacate(seat)).await?;
                }
                room.read().await
            }
            WorldMessage::Pace { speed } => {
                room.submit(Request::Unseated(Command::Pace(speed))).await
            }
            WorldMessage::Ping => {
                let seats = connected(&room.read().await?)?;
                room.submit(Request::Unseated(Command::Attend(Some(seats)))).await
            }
        }
    }
}
