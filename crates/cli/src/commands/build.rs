//! `build`: a Python game as a game file.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use counterplay::files::write_atomically;
use counterplay::gamefile::{GameFile, GamePath};
use counterplay::notation::{printable, quote};
use counterplay::{AnyMatch, Error, Game, Registry, Result, Rng, catch_failure};
use serde_json::json;

use crate::console::{Console, Exit};
use crate::outputs::Kind;
use crate::paths::Opener;
use crate::words;

const TRIAL_GAMES: usize = 20;
const TRIAL_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The Python file, such as `hornets.py`, or `hornets.py:reach=3` for other defaults
    game: String,
    /// The file to write [default: the Python file's path, ending in .wasm]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// A game file has no interpreter to fall back on, so its usual faults should show before it ships.
pub(super) fn try_out(start: &AnyMatch) -> Result<()> {
    let outcome = catch_failure(|| {
        play_at_random(start);
        Ok(())
    });
    outcome.map_err(|error| error.at("nothing was written, as a trial game failed"))
}

fn play_at_random(start: &AnyMatch) {
    let (began, mut rng) = (Instant::now(), Rng::new(0));
    for _ in 0..TRIAL_GAMES {
        let mut played = start.clone();
        while began.elapsed() < TRIAL_TIME && played.play_random(&mut rng).is_some() {
            let (status, position) = (played.status(), played.erased());
            played.view(status.mover());
            if let Some(seat) = status.mover() {
                position.game().estimate(position.state(), seat);
            }
        }
        played.returns();
    }
}

pub(crate) fn run(args: &Args, opener: &Opener, console: &Console) -> Result<Exit> {
    let (source, settings) = GamePath::split(&args.game).ok_or_else(|| {
        Error::bad_spec(format!("{} is not the path of a `.py` file", quote(&args.game)))
    })?;
    let game = opener.open(source)?.with_defaults(settings)?;
    let output = args.output.clone().unwrap_or_else(|| source.with_extension("wasm"));
    let is_of_this_game = |path: &Path| {
        GameFile::read(path).is_ok_and(|old| old.description().name.to_lowercase() == game.name())
    };
    let kind = format!("a game file of {}", game.name());
    let bytes = game.build()?;
    console.claim_file(&output, Kind::Tested(&kind, &is_of_this_game), &[source])?;
    try_out(&GameFile::from_bytes(bytes.clone())?.add_to(Registry::new()).start(game.name())?)?;
    write_atomically(&output, &bytes)?;
    let (shown, size) = (output.to_string_lossy(), words::count(bytes.len() as u64));
    let object = json!({"game": game.name(), "output": shown, "bytes": bytes.len()});
    console.tell(&object, format_args!("Wrote {} ({size} bytes)", printable(&shown)))?;
    Ok(Exit::Done)
}
