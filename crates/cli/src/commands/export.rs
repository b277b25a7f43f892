//! `export`: one game as a static web site.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use counterplay::files::{io_error, read_bytes, write_atomically};
use counterplay::gamefile::{GameFile, GamePath};
use counterplay::models::MAX_KNOWLEDGE_FILE;
use counterplay::notation::printable;
use counterplay::{Error, Registry, Result};
use serde_json::json;

use super::build::try_out;
use crate::console::{Console, Exit};
use crate::paths::Opener;
use crate::words;

/// It tells the page what to load, and marks a folder as one that may be written again.
const MANIFEST: &str = "counterplay.json";
const WEIGHTS: &str = "game.weights";
/// The modules of the page that only a server has a use for.
const ONLINE: [&str; 5] = ["life/", "style/life.css", "main.js", "api.js", "match/connection.js"];

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../bindings/wasm/", $name)))),*]
    };
}

const SOURCES: &[(&str, &str)] = embed![
    "export/api.js",
    "export/connection.js",
    "export/cover.js",
    "export/export.css",
    "export/game.js",
    "export/main.js",
    "export/referee.js",
    "export/shelf.js",
    "export/thinker.js",
    "export/worker.js",
    "npm/file.js",
    "npm/host.js",
    "npm/loading.js",
    "npm/match.js",
    "npm/rules.js",
    "npm/views.js",
];
/// `scripts/build-export` makes the engine.
const FIXED: &[(&str, &[u8])] = &[
    ("index.html", include_bytes!("../../../../bindings/wasm/export/index.html")),
    ("npm/built/engine.js", include_bytes!("../../../../bindings/wasm/export/engine/engine.js")),
    (
        "npm/built/engine_bg.wasm",
        include_bytes!("../../../../bindings/wasm/export/engine/engine_bg.wasm"),
    ),
    (
        "npm/built/library.js",
        b"export const [LIBRARY, LIBRARY_WEIGHTS] = [new Map(), new Map()];\n",
    ),
    ("npm/LICENSE-MIT", include_bytes!("../../../../LICENSE-MIT")),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Python file, a game file or a game of the library, such as `hornets.py:reach=3`
    game: String,
    /// Have the levels, hints and reviews judge by this file, which `train` wrote
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "FOLDER", default_value = "site")]
    output: PathBuf,
}

/// The game's file, and its settings.
fn source<'a>(game: &'a str, opener: &Opener, registry: &Registry) -> Result<(GameFile, &'a str)> {
    if let Some((path, settings)) = GamePath::split(game) {
        return Ok((opener.open(path)?.game_file()?, settings));
    }
    let name = registry.start(game)?.name().to_owned();
    let file = counterplay::library_file(&name).ok_or_else(|| {
        Error::unsupported(format!(
            "{name} is written in Rust, and a site needs a Python file or a game file; the \
             JavaScript package has the bundled games"
        ))
    })?;
    Ok((file, game.split_once(':').map_or("", |(_, settings)| settings)))
}

fn require_free(folder: &Path, console: &Console) -> Result<()> {
    let is_filled = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if is_filled && !folder.join(MANIFEST).exists() && !console.outputs.overwrites() {
        return Err(Error::bad_file(format!(
            "{} holds something other than an exported site; name another folder, or add \
             --overwrite to write into it",
            printable(&folder.to_string_lossy())
        )));
    }
    Ok(())
}

pub(crate) fn run(
    args: &Args,
    opener: &Opener,
    registry: &Registry,
    console: &Console,
) -> Result<Exit> {
    require_free(&args.output, console)?;
    let (file, settings) = source(&args.game, opener, registry)?;
    let game =
        file.add_to(Registry::new()).start(&format!("{}:{settings}", file.description().name))?;
    try_out(&game)?;
    let mut weights = game.shipped_weights().map(Cow::Borrowed);
    if let Some(path) = &args.weights {
        let content = read_bytes(path, MAX_KNOWLEDGE_FILE)?;
        let trained = game.fork().with_weights_in(&content);
        let is_of_use = trained.map_err(|error| error.at(path.display()))?.has_weights()?;
        if !is_of_use {
            console.warning(&format_args!(
                "{} lost its trial games, so it is not used",
                path.display()
            ));
        }
        weights = is_of_use.then_some(content.into());
    }
    let manifest = json!({
        "spec": game.spec(),
        "edition": format!("{} {}", game.blank_knowledge().game, game.rules_hash().unwrap_or_default()),
        "weights": weights.as_ref().map(|_| WEIGHTS),
    });

    let (was_exported, mut size) = (args.output.join(MANIFEST).exists(), 0);
    let mut write = |name: &str, content: &[u8]| {
        let path = args.output.join(name);
        let folder = path.parent().unwrap_or(&args.output);
        fs::create_dir_all(folder).map_err(|error| io_error("create", folder, &error))?;
        size += content.len() as u64;
        write_atomically(&path, content)
    };
    write(MANIFEST, manifest.to_string().as_bytes())?;
    write("game.wasm", file.bytes())?;
    weights.iter().try_for_each(|content| write(WEIGHTS, content))?;
    FIXED.iter().try_for_each(|(name, content)| write(name, content))?;
    for (name, text) in SOURCES {
        write(name, text.replace("../../../crates/server/web/", "../web/").as_bytes())?;
    }
    for (name, text) in counterplay_server::PAGE_FILES {
        if !ONLINE.iter().any(|start| name.starts_with(start)) {
            write(&format!("web/{name}"), text.as_bytes())?;
        }
    }

    if weights.is_none() && was_exported {
        // An earlier export may have had none either.
        let _ = fs::remove_file(args.output.join(WEIGHTS));
    }

    let shown = args.output.to_string_lossy();
    let object =
        json!({"game": game.spec(), "output": shown, "bytes": size, "weights": weights.is_some()});
    let (shown, size) = (printable(&shown), words::count(size));
    console.tell(&object, format_args!(
        "Wrote {shown} ({size} bytes), for any static host. To try it, run `python3 -m http.server` \
         in that folder, and open http://localhost:8000"
    ))?;
    Ok(Exit::Done)
}
