//! The web page, whose files are part of the binary.

use std::future::ready;

use super::call::{Call, Response, content};
use super::route::{Route, get};
use crate::refusal::{Code, Outcome};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

/// The page's modules, styles and icon, by their paths below `web/`.
pub const PAGE_FILES: &[(&str, &str)] = embed![
    "api.js",
    "board/board.js",
    "board/cards.js",
    "board/chessmen.js",
    "board/chooser.js",
    "board/figures.js",
    "board/layout.js",
    "board/marks.js",
    "board/motion.js",
    "board/paint.js",
    "board/pickers.js",
    "board/picture.js",
    "board/places.js",
    "board/points.js",
    "board/sheets.js",
    "board/surfaces.js",
    "board/taps.js",
    "board/zones.js",
    "dom.js",
    "frame.js",
    "home/gallery.js",
    "home/lines.js",
    "home/lobby.js",
    "home/own.js",
    "home/parameters.js",
    "home/setup.js",
    "icon.svg",
    "life/actors.js",
    "life/diary.js",
    "life/link.js",
    "life/menu.js",
    "life/page.js",
    "life/portrait.js",
    "life/prompt.js",
    "life/text.js",
    "life/town.js",
    "life/tree.js",
    "main.js",
    "match/advice.js",
    "match/banner.js",
    "match/chat.js",
    "match/connection.js",
    "match/controls.js",
    "match/count.js",
    "match/curtain.js",
    "match/graph.js",
    "match/history.js",
    "match/news.js",
    "match/offers.js",
    "match/outbox.js",
    "match/pacer.js",
    "match/page.js",
    "match/plates.js",
    "match/review.js",
    "memory.js",
    "notice.js",
    "player/account.js",
    "player/identity.js",
    "player/watch.js",
    "requests.js",
    "rules.js",
    "seating.js",
    "share.js",
    "style/base.css",
    "style/board.css",
    "style/home.css",
    "style/life.css",
    "style/match.css",
    "style/site.css",
    "words.js",
];

pub(super) fn routes() -> Vec<Route> {
    let index = include_str!("../../web/index.html");
    let page = |path, html: String| {
        get(path, move |_| ready(Ok(content("text/html; charset=utf-8", html.clone()))))
    };
    // Every URL is relative, so that a proxy may put the site below any path.
    let below = index.replace("\"web/", "\"../web/").replace("\"./\"", "\"../\"");
    vec![
        page("/", index.to_owned()),
        page("/m/{id}", below.clone()),
        page("/w/{id}", below),
        get("/web/{*file}", file),
    ]
}

async fn file(call: Call) -> Outcome<Response> {
    let found = PAGE_FILES.iter().find(|(known, _)| *known == call.segment);
    let &(name, text) = found.ok_or_else(|| Code::NotFound.because("there is no such file"))?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(content(kind, text))
}
