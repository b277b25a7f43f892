//! One WebSocket, from its `hello` to its close.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::SinkExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Instant, interval_at, timeout};

use super::extract::Visit;
use super::rate::Bucket;
use super::{App, LARGEST_REQUEST, Peer};
use crate::protocol::{ClientMessage, Hello, ServerMessage};
use crate::refusal::{Code, Outcome, Refusal};
use crate::room::{Activity, Hall, Held, Subscription};

/// The time allowed for the `hello`, and for taking a message off our hands.
const PATIENCE: Duration = Duration::from_secs(10);
/// A client that is silent for one such span is pinged, and after another is dropped.
const QUIET: Duration = Duration::from_secs(15);
const MESSAGES_A_SECOND: u32 = 500;
/// The default of 128 KiB for each socket would be most of the server's memory.
const BUFFER: usize = 1024;

pub(super) type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

/// What a kind of room takes on a socket, besides the `hello` and `sync` that all do.
pub(super) trait Dialogue: Activity {
    type Request: DeserializeOwned + Send;

    fn hall(app: &App) -> &Hall<Self>;

    fn carry_out(
        app: &App,
        visit: &Visit<Self>,
        request: Self::Request,
    ) -> impl Future<Output = Outcome<Held<Self>>> + Send;
}

pub(super) fn accept<A: Dialogue>(
    app: Arc<App>,
    Peer(client): Peer,
    visit: Visit<A>,
    upgrade: Upgrade,
) -> Outcome<Response> {
    let upgrade = upgrade.map_err(|why| Code::BadRequest.because(why.body_text()))?;
    let permit = Arc::clone(&app.sockets).try_acquire_owned();
    let permit = permit.map_err(|_| Code::TooMany.because("the server has no socket to spare"))?;
    let upgrade = upgrade.max_message_size(LARGEST_REQUEST).max_frame_size(LARGEST_REQUEST);
    Ok(upgrade.read_buffer_size(BUFFER).write_buffer_size(BUFFER).on_upgrade(async move |socket| {
        Session { app, client, visit, socket, bucket: Bucket::new() }.run().await;
        drop(permit);
    }))
}

struct Session<A: Activity> {
    app: Arc<App>,
    client: IpAddr,
    visit: Visit<A>,
    socket: WebSocket,
    bucket: Bucket,
}

/// Why a session ends, if the client is still there to be told.
type End = Option<(u16, &'static str)>;

impl<A: Dialogue> Session<A> {
    async fn run(mut self) {
        // The server waits for each of these receivers to be dropped before it exits.
        let mut stopping = self.app.stopping.subscribe();
        let end = match self.greet().await {
            Err(end) => end,
            Ok(mut subscription) => {
                let end = self.converse(&mut subscription, &mut stopping).await;
                self.visit.room.leave(subscription).await;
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
        let first = timeout(PATIENCE, async {
            loop {
                if let Some(request) = read(self.socket.recv().await)? {
                    return Ok::<_, End>(request);
                }
            }
        });
        let (id, request) =
            first.await.map_err(|_| Some((close_code::POLICY, "no hello came")))??;
        let mut replies = Vec::new();
        let entered = match request.and_then(understand) {
            Ok(ClientMessage::Hello(hello)) => self.enter(hello, &mut replies).await,
            Ok(_) => Err(Code::BadRequest.because("the first message must be a hello")),
            Err(refusal) => Err(refusal),
        };
        let entered = entered.map_err(|refusal| replies.push(self.refuse(id, refusal)));
        // A failure to send shows again at the next read.
        let _ = self.send(replies).await;
        entered.map_err(|()| Some((close_code::POLICY, "the hello was refused")))
    }

    async fn enter(&mut self, hello: Hello, replies: &mut Vec<Message>) -> Outcome<Subscription> {
        self.visit.token = hello.token.or(self.visit.token.take());
        if let Some(join) = hello.join {
            let seated = self.visit.room.join(join).await?;
            self.visit.token = Some(seated.token.clone());
            replies.push(text(&ServerMessage::Seated(seated)));
        }
        let (state, subscription) =
            self.visit.room.enter(self.visit.token.as_deref(), hello.board).await?;
        replies.push(text(&state));
        Ok(subscription)
    }

    async fn converse(
        &mut self,
        subscription: &mut Subscription,
        stopping: &mut tokio::sync::watch::Receiver<bool>,
    ) -> Result<(), End> {
        let (mut checks, mut silent_checks) = (interval_at(Instant::now() + QUIET, QUIET), 0);
        let stop = async { drop(stopping.wait_for(|&stopping| stopping).await) };
        tokio::pin!(stop);
        loop {
            let mut out = Vec::new();
            tokio::select! {
                news = subscription.messages.recv() => {
                    let news = news.ok_or(Some((close_code::AGAIN, "too slow a reader")))?;
                    out.push(Message::Text(news));
                    drain(subscription, &mut out);
                }
                received = self.socket.recv() => {
                    silent_checks = 0;
                    let Some((id, request)) = read(received)? else { continue };
                    let answer = self.answer(id.clone(), request, subscription, &mut out).await;
                    out.push(answer.unwrap_or_else(|refusal| self.refuse(id, refusal)));
                }
                _ = checks.tick() => {
                    silent_checks += 1;
                    if silent_checks > 2 {
                        return Err(Some((close_code::AWAY, "no sign of life")));
                    }
                    out.push(Message::Ping(Default::default()));
                }
                () = &mut stop => return Err(Some((close_code::RESTART, "the server is stopping"))),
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
        self.app.matches.services.metrics.requests.add(1);
        self.bucket.spend(1, MESSAGES_A_SECOND)?;
        self.app.guard.rates.spend(self.client, 1)?;
        let (request, visit) = (request?, &self.visit);
        let wants_state = request["type"] == "sync";
        let held = match wants_state {
            true => visit.room.read().await,
            false => A::carry_out(&self.app, visit, understand(request)?).await,
        };
        drain(subscription, out);
        let (held, viewer) = (held?, &subscription.viewer);
        Ok(if wants_state {
            text(&held.snapshot(viewer))
        } else {
            text(&ServerMessage::Ok { id, seq: held.seq })
        })
    }

    fn refuse(&self, id: Value, refusal: Refusal) -> Message {
        self.app.matches.services.metrics.refusals.add(1);
        text(&ServerMessage::Error { id, refusal })
    }

    async fn send(&mut self, messages: Vec<Message>) -> Result<(), End> {
        let sent = timeout(PATIENCE, async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        });
        let sent =
            sent.await.inspect_err(|_| self.app.matches.services.metrics.slow_readers.add(1));
        sent.ok().and_then(Result::ok).ok_or(None)
    }
}

/// A request and its id; nothing for a ping or a pong.
fn read(
    received: Option<Result<Message, axum::Error>>,
) -> Result<Option<(Value, Outcome<Value>)>, End> {
    let bytes = match received {
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(None),
        Some(Ok(Message::Close(_))) | None => return Err(None),
        Some(Ok(message)) => message.into_data(),
        Some(Err(_)) => {
            return Err(Some((close_code::POLICY, "a message was too large or broken")));
        }
    };
    let mut id = Value::Null;
    let request = serde_json::from_slice(&bytes).map(|mut value: Value| {
        id = value.as_object_mut().and_then(|fields| fields.remove("id")).unwrap_or_default();
        value
    });
    Ok(Some((id, request.map_err(|why| Code::BadRequest.because(why.to_string())))))
}

fn understand<T: DeserializeOwned>(request: Value) -> Outcome<T> {
    serde_json::from_value(request).map_err(|why| Code::BadRequest.because(why.to_string()))
}

fn drain(subscription: &mut Subscription, out: &mut Vec<Message>) {
    out.extend(std::iter::from_fn(|| subscription.messages.try_recv().ok()).map(Message::Text));
}

fn text(message: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(message).unwrap_or_default())
}
