//! One WebSocket, from its `hello` to its close.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{SinkExt, StreamExt};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Instant, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::handshake::server::create_response_with_body;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};

use super::app::App;
use super::call::{Call, LARGEST_REQUEST, Response, bad_request, from_json};
use super::rate;
use crate::protocol::{ClientMessage, Hello, ServerMessage};
use crate::refusal::{Code, Outcome, Refusal};
use crate::room::{Activity, Room, RoomGuard, RoomManager, Subscription, json};

/// The time allowed for the `hello`, and for taking a message off our hands.
const TIMEOUT: Duration = Duration::from_secs(10);
/// A client that is silent for one such span is pinged, and after another is dropped.
const PING_INTERVAL: Duration = Duration::from_secs(15);
const MESSAGES_A_SECOND: u32 = 500;
/// The default of 128 KiB for each socket would be most of the server's memory.
const BUFFER: usize = 1024;

/// Work that gives a request an answer of its own, and need not hold the room.
pub(super) type Inquiry<'a> = BoxFuture<'a, Outcome<ServerMessage>>;

/// What a kind of room takes on a socket, besides the `hello` and `sync` that all do.
pub(super) trait SocketProtocol: Activity {
    type Request: DeserializeOwned + Send;

    fn rooms(app: &App) -> &RoomManager<Self>;

    /// What answers a request of this kind in place of `ok`, if anything does.
    fn inquire<'a>(&self, _app: &'a App, _kind: &str, _seats: &[usize]) -> Option<Inquiry<'a>> {
        None
    }

    /// May free a seat that a `hello` asks for.
    fn before_join(_: &Arc<Room<Self>>, _seat: usize) -> impl Future<Output = Outcome<()>> + Send {
        async { Ok(()) }
    }

    fn execute(
        app: &App,
        room: &Arc<Room<Self>>,
        token: Option<&str>,
        request: Self::Request,
    ) -> impl Future<Output = Outcome<RoomGuard<Self>>> + Send;
}

pub(super) async fn accept<A: SocketProtocol>(call: Call) -> Outcome<Response> {
    let (room, token) = (A::rooms(&call.app).room(&call.segment)?, call.token().map(str::to_owned));
    let Call { app, client, request, .. } = call;
    let response = create_response_with_body(&request, String::new).map_err(bad_request)?;
    let permit = Arc::clone(&app.sockets).try_acquire_owned();
    let permit = permit.map_err(|_| Code::TooMany.because("the server has no socket to spare"))?;
    let config = WebSocketConfig::default().read_buffer_size(BUFFER).write_buffer_size(BUFFER);
    let config =
        config.max_message_size(Some(LARGEST_REQUEST)).max_frame_size(Some(LARGEST_REQUEST));
    tokio::spawn(async move {
        let Ok(stream) = hyper::upgrade::on(request).await.map(TokioIo::new) else { return };
        let socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
        let limiter = RateLimiter::direct(rate::quota(MESSAGES_A_SECOND));
        Session { app, client, room, token, socket, limiter }.run().await;
        drop(permit);
    });
    Ok(response)
}

struct Session<A: Activity> {
    app: Arc<App>,
    client: Option<IpAddr>,
    room: Arc<Room<A>>,
    token: Option<String>,
    socket: WebSocketStream<TokioIo<Upgraded>>,
    limiter: DefaultDirectRateLimiter,
}

/// Why a session ends, if the client is still there to be told.
type End = Option<(CloseCode, &'static str)>;

impl<A: SocketProtocol> Session<A> {
    async fn run(mut self) {
        // The server waits for each of these receivers to be dropped before it exits.
        let mut stopping = self.app.stopping.subscribe();
        let end = match self.greet().await {
            Err(end) => end,
            Ok(mut subscription) => {
                let end = self.exchange(&mut subscription, &mut stopping).await;
                self.room.leave(subscription).await;
                end.err().flatten()
            }
        };
        let frame = end.map(|(code, reason)| CloseFrame { code, reason: reason.into() });
        let _ = timeout(Duration::from_secs(1), async {
            let _ = self.socket.send(Message::Close(frame)).await;
            self.socket.flush().await
        })
        .await;
    }

    async fn greet(&mut self) -> Result<Subscription, End> {
        let first = timeout(TIMEOUT, async {
            loop {
                if let Some(request) = read(self.socket.next().await)? {
                    return Ok::<_, End>(request);
                }
            }
        });
        let (id, request) =
            first.await.map_err(|_| Some((CloseCode::Policy, "no hello came")))??;
        let mut replies = Vec::new();
        let entered = match request.and_then(from_json) {
            Ok(ClientMessage::Hello(hello)) => self.enter(hello, &mut replies).await,
            Ok(_) => Err(Code::BadRequest.because("the first message must be a hello")),
            Err(refusal) => Err(refusal),
        };
        let entered = entered.map_err(|refusal| replies.push(self.refuse(id, refusal)));
        // A failure to send shows again at the next read.
        let _ = self.send(replies).await;
        entered.map_err(|()| Some((CloseCode::Policy, "the hello was refused")))
    }

    async fn enter(&mut self, hello: Hello, replies: &mut Vec<Message>) -> Outcome<Subscription> {
        self.token = hello.token.or(self.token.take());
        if let Some(join) = hello.join {
            if let Some(seat) = join.seat {
                A::before_join(&self.room, seat).await?;
            }
            let seated = self.room.join(join).await?;
            self.token = Some(seated.token.clone());
            replies.push(text(&ServerMessage::Seated(seated)));
        }
        let (state, subscription) = self.room.enter(self.token.as_deref(), hello.board).await?;
        replies.push(text(&state));
        Ok(subscription)
    }

    async fn exchange(
        &mut self,
        subscription: &mut Subscription,
        stopping: &mut tokio::sync::watch::Receiver<bool>,
    ) -> Result<(), End> {
        let (mut checks, mut silent_checks) =
            (interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL), 0);
        let stop = async { drop(stopping.wait_for(|&stopping| stopping).await) };
        tokio::pin!(stop);
        loop {
            let mut out = Vec::new();
            tokio::select! {
                update = subscription.messages.recv() => {
                    let update = update.ok_or(Some((CloseCode::Again, "too slow a reader, or no longer seated")))?;
                    out.push(Message::Text(update));
                    drain(subscription, &mut out);
                }
                received = self.socket.next() => {
                    silent_checks = 0;
                    let Some((id, request)) = read(received)? else { continue };
                    let answer = self.answer(id.clone(), request, subscription, &mut out).await;
                    out.push(answer.unwrap_or_else(|refusal| self.refuse(id, refusal)));
                }
                _ = checks.tick() => {
                    silent_checks += 1;
                    if silent_checks > 2 {
                        return Err(Some((CloseCode::Away, "no sign of life")));
                    }
                    out.push(Message::Ping(Default::default()));
                }
                () = &mut stop => return Err(Some((CloseCode::Restart, "the server is stopping"))),
            }
            self.send(out).await?;
        }
    }

    /// Carries out a request, and puts all the news that precedes its answer in `out`.
    async fn answer(
        &mut self,
        id: Value,
        request: Outcome<Value>,
        subscription: &mut Subscription,
        out: &mut Vec<Message>,
    ) -> Outcome<Message> {
        self.app.services.metrics.requests.add(1);
        self.limiter.check().map_err(|_| rate::too_fast(MESSAGES_A_SECOND))?;
        self.app.guard.rates.spend(self.client, 1)?;
        let (request, token) = (request?, self.token.as_deref());
        let kind = request["type"].as_str().unwrap_or_default().to_owned();
        let wants_state = kind == "sync";
        let held = match wants_state {
            true => self.room.read().await,
            false => A::execute(&self.app, &self.room, token, from_json(request)?).await,
        };
        drain(subscription, out);
        let (held, viewer) = (held?, &subscription.viewer);
        // The seats of a subscription that has ended may be another's by now.
        if subscription.messages.is_closed() {
            return Ok(text(&ServerMessage::Ok { id, seq: held.seq }));
        } else if let Some(inquiry) = held.activity.inquire(&self.app, &kind, &viewer.seats) {
            drop(held);
            return inquiry.await.map(|answer| text(&answer));
        }
        Ok(if wants_state {
            text(&held.snapshot(viewer))
        } else {
            text(&ServerMessage::Ok { id, seq: held.seq })
        })
    }

    fn refuse(&self, id: Value, refusal: Refusal) -> Message {
        self.app.services.metrics.refusals.add(1);
        text(&ServerMessage::Error { id, refusal })
    }

    async fn send(&mut self, messages: Vec<Message>) -> Result<(), End> {
        let sent = timeout(TIMEOUT, async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        });
        let sent = sent.await.inspect_err(|_| self.app.services.metrics.slow_readers.add(1));
        sent.ok().and_then(Result::ok).ok_or(None)
    }
}

/// A request and its id; nothing for a ping or a pong.
fn read(
    received: Option<Result<Message, tungstenite::Error>>,
) -> Result<Option<(Value, Outcome<Value>)>, End> {
    let bytes = match received {
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(None),
        Some(Ok(Message::Close(_))) | None => return Err(None),
        Some(Ok(message)) => message.into_data(),
        Some(Err(_)) => return Err(Some((CloseCode::Policy, "a message was too large or broken"))),
    };
    let mut id = Value::Null;
    let request = serde_json::from_slice(&bytes).map(|mut value: Value| {
        id = value.as_object_mut().and_then(|fields| fields.remove("id")).unwrap_or_default();
        value
    });
    Ok(Some((id, request.map_err(bad_request))))
}

fn drain(subscription: &mut Subscription, out: &mut Vec<Message>) {
    out.extend(std::iter::from_fn(|| subscription.messages.try_recv().ok()).map(Message::Text));
}

fn text(message: &impl Serialize) -> Message {
    Message::text(json(message))
}
