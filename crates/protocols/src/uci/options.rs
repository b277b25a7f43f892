//! The options that a GUI can set.

use counterplay_core::notation::{list, quote};
use counterplay_core::{Error, Result};
use counterplay_search::MAX_THREADS;

pub(super) const CHESS960: &str = "UCI_Chess960";

/// Each option's value. A check is 0 or 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    /// In MiB.
    pub(super) memory: usize,
    pub(super) threads: usize,
    /// 0 for full strength.
    pub(super) level: usize,
    pub(super) lines: usize,
    /// In milliseconds.
    pub(super) overhead: usize,
    pub(super) chess960: usize,
    /// It tells the GUI that we can ponder, and changes nothing.
    ponder: usize,
}

#[derive(Clone, Copy)]
enum Kind {
    /// The default, the least and the greatest value.
    Spin(usize, usize, usize),
    Check,
}

type Field = fn(&mut Options) -> &mut usize;

const OFFERED: [(&str, Kind, Field); 7] = [
    ("Hash", Kind::Spin(256, 1, 65_536), |all| &mut all.memory),
    ("Threads", Kind::Spin(1, 1, MAX_THREADS), |all| &mut all.threads),
    ("Level", Kind::Spin(0, 0, 5), |all| &mut all.level),
    ("MultiPV", Kind::Spin(1, 1, 256), |all| &mut all.lines),
    ("Ponder", Kind::Check, |all| &mut all.ponder),
    ("Move Overhead", Kind::Spin(0, 0, 10_000), |all| &mut all.overhead),
    (CHESS960, Kind::Check, |all| &mut all.chess960),
];

impl Options {
    pub(super) fn new() -> Options {
        let mut options = Options::default();
        for (_, kind, field) in OFFERED {
            if let Kind::Spin(default, ..) = kind {
                *field(&mut options) = default;
            }
        }
        options
    }

    /// The `option` lines that answer `uci`.
    pub(super) fn offers() -> impl Iterator<Item = String> {
        OFFERED.into_iter().map(|(name, kind, _)| match kind {
            Kind::Spin(default, min, max) => {
                format!("option name {name} type spin default {default} min {min} max {max}")
            }
            Kind::Check => format!("option name {name} type check default false"),
        })
    }

    /// Obeys the words after `setoption`.
    pub(super) fn set(&mut self, words: &[&str]) -> Result<()> {
        let words = words.strip_prefix(&["name"]).unwrap_or(words);
        let mut parts = words.split(|&word| word == "value").map(|part| part.join(" "));
        let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let offer = OFFERED.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(&name));
        let Some((name, kind, field)) = offer else {
            let names = list(&OFFERED.map(|(name, ..)| name));
            let fault = format!("unknown option {}; the options are {names}", quote(&name));
            return Err(Error::bad_spec(fault));
        };
        let (number, allowed) = match kind {
            Kind::Spin(_, min, max) => {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                (number, format!("from {min} to {max}"))
            }
            Kind::Check => {
                let flag = value.to_ascii_lowercase().parse::<bool>().ok();
                (flag.map(usize::from), "true or false".to_owned())
            }
        };
        let refusal = || Error::bad_spec(format!("{name} is {allowed}, not {}", quote(&value)));
        *field(self) = number.ok_or_else(refusal)?;
        Ok(())
    }
}
