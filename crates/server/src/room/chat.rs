//! What the seats say to one another.

use std::collections::VecDeque;

use crate::protocol::ChatLine;
use crate::refusal::{Code, Outcome};
use crate::time::{Millis, SECOND};

const LONGEST_LINE: usize = 500;
const LONGEST_KEY: usize = 64;
const LINES_SHOWN: usize = 100;
const MOST_LINES: usize = 2000;
/// A seat may say this many lines within the span.
const BURST: (usize, Millis) = (10, 10 * SECOND);

#[derive(Default)]
pub(crate) struct Chat {
    recent: VecDeque<(ChatLine, Option<String>, Millis)>,
    total: usize,
}

impl Chat {
    pub(crate) fn lines(&self) -> Vec<ChatLine> {
        self.recent.iter().map(|(line, ..)| line.clone()).collect()
    }

    /// The line to add; nothing if the seat has said one under this key.
    pub(super) fn consider(
        &self,
        seat: usize,
        text: &str,
        key: Option<&str>,
        now: Millis,
    ) -> Outcome<Option<ChatLine>> {
        let text = plain_text("a line of chat", text, LONGEST_LINE)?;
        key.map(|key| plain_text("a key", key, LONGEST_KEY)).transpose()?;
        let own = self.recent.iter().filter(|(line, ..)| line.seat == seat);
        if key.is_some() && own.clone().any(|(_, used, _)| used.as_deref() == key) {
            Ok(None)
        } else if own.filter(|&&(.., at)| now - at < BURST.1).count() >= BURST.0 {
            Err(Code::TooMany.because("you are chatting too fast; wait a few seconds"))
        } else if self.total >= MOST_LINES {
            Err(Code::TooMany.because(format!("a match holds at most {MOST_LINES} lines of chat")))
        } else {
            Ok(Some(ChatLine { seat, text }))
        }
    }

    pub(super) fn add(&mut self, line: ChatLine, key: Option<String>, at: Millis) {
        self.total += 1;
        if !line.text.is_empty() {
            self.recent.drain(..(self.recent.len() + 1).saturating_sub(LINES_SHOWN));
            self.recent.push_back((line, key, at));
        }
    }

    /// Drops what these seats have said, which would pass for the words of whoever sits there next.
    pub(super) fn forget(&mut self, seats: &[usize]) {
        self.recent.retain(|(line, ..)| !seats.contains(&line.seat));
    }
}

/// `text` trimmed, if it is one line that can neither steer a terminal nor reverse what follows it.
pub(super) fn plain_text(what: &str, text: &str, longest: usize) -> Outcome<String> {
    let text = text.trim();
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !(1..=longest).contains(&text.chars().count()) {
        Err(Code::BadRequest.because(format!("{what} has 1 to {longest} characters")))
    } else if text.contains(steers) {
        Err(Code::BadRequest.because(format!("{what} may not hold control characters")))
    } else {
        Ok(text.to_owned())
    }
}
