//! Telling a terminal what happens in a served match.

use counterplay::notation::printable;
use counterplay::{Result, Seat};
use counterplay_server::protocol::{Declined, Departure, Ending, Phase, Reason};
use counterplay_server::{Client, Update};
use serde_json::json;

use crate::console::{BAD, BOLD, Console};
use crate::{board, words};

/// Each field is what has been told so far.
pub(super) struct Narrator<'a> {
    console: &'a Console,
    /// The hash of the position, and whether it was ours to move in.
    shown: Option<(String, bool)>,
    /// In a game with secrets, what has been said of each move.
    told: Vec<String>,
    players: Vec<String>,
    left: Vec<Option<Departure>>,
    chat: Vec<(usize, String)>,
    /// The seats that offer a draw, or after the end a rematch.
    offers: Vec<(&'static str, usize)>,
    declined: Option<Declined>,
    present: Vec<usize>,
    is_over: bool,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(console: &'a Console) -> Self {
        let (shown, told, players, left, chat, offers, declined, present) = Default::default();
        Narrator {
            console,
            shown,
            told,
            players,
            left,
            chat,
            offers,
            declined,
            present,
            is_over: false,
        }
    }

    pub(super) fn greet(&self, client: &Client) -> Result<()> {
        let (Some(token), Some(&seat)) = (client.token(), client.state().you.first()) else {
            return self.console.line("You are watching.");
        };
        let event =
            json!({"event": "seated", "seat": seat, "token": token, "match": client.state().id});
        let (name, token) = (name(client, seat), printable(token));
        self.console
            .tell(&event, format!("You are {name}. To come back later, add --token {token}"))
    }

    pub(super) fn report(&mut self, client: &Client, update: Update) -> Result<()> {
        let (event, text) = match update {
            Update::Move(made) if !client.state().secrets => {
                let who = mover(client, made.seat);
                let (ply, hash) = (made.standing.ply, &made.standing.hash);
                let event = json!({"event": "move", "ply": ply, "seat": made.seat, "move": made.name, "hash": hash});
                (event, format!("{who}: {}", self.console.paint(BOLD, printable(&made.name))))
            }
            Update::Refused(refusal) => (
                json!({"event": "error", "error": refusal.error, "code": refusal.code}),
                format!("{} {}", self.console.paint(BAD, "!"), printable(&refusal.error)),
            ),
            Update::Disconnected => {
                self.shown = None;
                (json!({"event": "disconnected"}), "Reconnecting...".to_owned())
            }
            _ => return Ok(()),
        };
        self.console.tell(&event, text)
    }

    /// Tells of whatever has changed since the last call: who is there, an offer, the position.
    pub(super) fn show(&mut self, client: &Client) -> Result<()> {
        self.show_players(client)?;
        self.show_chat(client)?;
        self.show_what_was_learned(client)?;
        let state = client.state();
        let (standing, present) = (&state.standing, &state.presence.seats);
        for seat in (0..state.seats.len()).filter(|seat| !state.you.contains(seat)) {
            let is_here = present.contains(&seat);
            if is_here != self.present.contains(&seat) {
                let event = json!({"event": "presence", "seat": seat, "present": is_here});
                let verb = if is_here { "is here" } else { "has gone" };
                self.console.tell(&event, format!("{} {verb}", name(client, seat)))?;
            }
        }
        let now = Some((standing.hash.clone(), is_due(client)));
        let is_dealing =
            state.keeps_secrets() && standing.phase == Phase::Playing && standing.due.is_empty();
        if now != self.shown && client.is_settled() && !is_dealing {
            self.show_position(client)?;
            self.shown = now;
        }
        self.present.clone_from(present);
        if let Some(ending) = standing.result.as_ref().filter(|_| !self.is_over) {
            self.conclude(client, ending)?;
        }
        self.is_over = standing.result.is_some();
        self.show_offers(client)
    }

    fn show_players(&mut self, client: &Client) -> Result<()> {
        let seats = &client.state().seats;
        let players: Vec<_> = (0..seats.len()).map(|seat| name(client, seat)).collect();
        if players != self.players {
            let event = json!({"event": "players", "seats": seats});
            self.console.tell(&event, format!("Players: {}", players.join(", ")))?;
        }
        self.left.resize(seats.len(), None);
        for (seat, left) in seats.iter().map(|seat| seat.left).enumerate() {
            let news = match left {
                _ if std::mem::replace(&mut self.left[seat], left) == left => continue,
                None => "is back",
                Some(Departure::Resignation) => "has resigned, and a bot takes over",
                Some(Departure::Time) => "ran out of time, and a bot takes over",
                Some(_) => "is away, and a bot steps in",
            };
            let event = json!({"event": "takeover", "seat": seat, "left": left});
            self.console.tell(&event, format!("{} {news}", players[seat]))?;
        }
        self.players = players;
        Ok(())
    }

    /// A state brings the latest lines, which may overlap those that were told.
    fn show_chat(&mut self, client: &Client) -> Result<()> {
        let lines = client.state().chat.iter().map(|line| (line.seat, line.text.clone()));
        let lines: Vec<_> = lines.collect();
        let known = (0..=lines.len()).rfind(|&count| self.chat.ends_with(&lines[..count]));
        for (seat, text) in &lines[known.unwrap_or(0)..] {
            let event = json!({"event": "chat", "seat": seat, "text": text});
            self.console
                .tell(&event, format!("{} says: {}", name(client, *seat), printable(text)))?;
        }
        self.chat = lines;
        Ok(())
    }

    fn show_offers(&mut self, client: &Client) -> Result<()> {
        let state = client.state();
        let (kind, seats) = match state.standing.phase {
            Phase::Over => ("rematch", &state.rematch_offers),
            _ => ("draw", &state.standing.draw_offers),
        };
        let offers: Vec<_> = seats.iter().map(|&seat| (kind, seat)).collect();
        for &(_, seat) in offers.iter().filter(|offer| !self.offers.contains(offer)) {
            let event = json!({"event": kind, "seat": seat});
            self.console.tell(&event, format!("{} offers a {kind}", name(client, seat)))?;
        }
        let declined = state.standing.declined;
        if let Some(Declined { seat, withdrawn, .. }) =
            declined.filter(|_| declined != self.declined)
        {
            let event =
                json!({"event": "declined", "offer": kind, "seat": seat, "withdrawn": withdrawn});
            let verb = if withdrawn { "withdraws the offer of a" } else { "declines the" };
            self.console.tell(&event, format!("{} {verb} {kind}", name(client, seat)))?;
        }
        (self.offers, self.declined) = (offers, declined);
        Ok(())
    }

    /// In a game with secrets a move may be seen late, or never.
    fn show_what_was_learned(&mut self, client: &Client) -> Result<()> {
        let state = client.state();
        let steps = state.moves.iter().zip(&state.movers).zip(&state.observations);
        for (at, ((name, &seat), observation)) in steps.enumerate() {
            let parts = [Some(name).filter(|name| *name != "?"), observation.as_ref()];
            let text = parts.into_iter().flatten().cloned().collect::<Vec<_>>().join(": ");
            // The whole deal is turned up at the end, and is no news by then.
            let is_news = self.told.get(at).is_none_or(|told| seat.is_some() && *told != text);
            if is_news && !text.is_empty() {
                let event = json!({
                    "event": "move", "ply": at + 1, "seat": seat, "move": name, "observation": observation,
                });
                let words = self.console.paint(BOLD, printable(&text));
                self.console.tell(&event, format!("{}: {words}", mover(client, seat)))?;
            }
            self.told.resize(self.told.len().max(at + 1), String::new());
            self.told[at] = text;
        }
        Ok(())
    }

    fn show_position(&self, client: &Client) -> Result<()> {
        let (state, console) = (client.state(), self.console);
        let (standing, seat) =
            (&state.standing, state.seen_by.or(state.you.first().copied()).map(Seat::new));
        // Without a view, an imagined match would show its made-up secrets.
        match client.game().filter(|game| !state.keeps_secrets() || game.view(seat).is_some()) {
            Some(game) => console.line(board::draw(game, seat, &[], console))?,
            None => console.line(printable(&standing.position))?,
        }
        for (seat, ms) in standing.clocks_ms.iter().flatten().enumerate() {
            let (minutes, seconds) = (ms / 60_000, ms / 1000 % 60);
            console.line(format_args!("{minutes}:{seconds:02} {}", name(client, seat)))?;
        }
        if is_due(client) {
            let (legal, position) = (&standing.legal, &standing.position);
            let event =
                json!({"event": "turn", "ply": standing.ply, "moves": legal, "position": position});
            console.tell(&event, format!("Your move [{}]", words::first_moves(legal)))?;
            if let Some(seconds) = standing.grace_ms.map(|ms| ms / 1000) {
                console.line(format_args!(
                    "Move within {seconds} s; the clocks start once all have"
                ))?;
            }
        } else if standing.phase == Phase::Waiting {
            console.line("Waiting for the other players to join")?;
        }
        Ok(())
    }

    fn conclude(&self, client: &Client, ending: &Ending) -> Result<()> {
        let loser = ending.loser.map(|seat| name(client, seat)).unwrap_or_default();
        let cause = match ending.reason {
            Reason::Resignation => format!("{loser} resigned. "),
            Reason::Time if ending.loser.is_none() && client.state().secrets => {
                "Time ran out. ".to_owned()
            }
            Reason::Time if ending.loser.is_none() => {
                "Time ran out, but the other side could not have won. ".to_owned()
            }
            Reason::Time => format!("{loser} ran out of time. "),
            _ => String::new(),
        };
        let verdict = match ending.winner {
            Some(seat) => format!("{} wins.", name(client, seat)),
            None if ending.reason == Reason::CalledOff => "The match was called off.".to_owned(),
            None if ending.loser.is_some() || ending.returns.len() == 1 => "Game over.".to_owned(),
            None if ending.returns.windows(2).all(|pair| pair[0] == pair[1]) => "Drawn.".to_owned(),
            None => {
                let paid = |(seat, payoff)| format!("{} {payoff}", name(client, seat));
                let payoffs: Vec<_> = ending.returns.iter().enumerate().map(paid).collect();
                format!("Game over: {}.", payoffs.join(", "))
            }
        };
        let state = client.state();
        let event = json!({
            "event": "end", "reason": ending.reason, "winner": ending.winner, "returns": ending.returns,
            "moves": state.moves, "position": state.standing.position, "hash": state.standing.hash,
        });
        self.console.tell(&event, self.console.paint(BOLD, cause + &verdict))
    }
}

pub(super) fn is_due(client: &Client) -> bool {
    !client.state().standing.legal.is_empty()
}

fn mover(client: &Client, seat: Option<usize>) -> String {
    seat.map_or("Chance".to_owned(), |seat| name(client, seat))
}

fn name(client: &Client, seat: usize) -> String {
    let Some(seat) = client.state().seats.get(seat) else { return "?".to_owned() };
    printable(&format!("{} ({})", seat.name.as_deref().unwrap_or("an open seat"), seat.side))
}
