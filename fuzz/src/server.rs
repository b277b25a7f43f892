//! A server in this process, on loopback, so that the fuzzer sees what its messages reach.

use std::sync::LazyLock;

use counterplay::Result;
use counterplay::server::{Server, Settings};
use tungstenite::Message;

static URL: LazyLock<String> = LazyLock::new(|| {
    let mut settings = Settings::default();
    settings.address.set_port(0);
    settings.database = crate::readers::FOLDER.join("server.db").to_string_lossy().into_owned();
    (settings.max_matches, settings.max_worlds) = (usize::MAX, usize::MAX);
    let server = Server::bind(counterplay::bundled_games(), &settings).unwrap();
    let url = server.url();
    std::thread::spawn(|| server.run());
    url
});

/// The first line opens a match or else a world, and the others go to its socket.
pub(crate) fn send(bytes: &[u8]) -> Result<()> {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let (opening, agent) = (
        lines.next().unwrap_or_default(),
        ureq::Agent::config_builder().proxy(None).build().new_agent(),
    );
    let open = |kind| {
        let reply = agent
            .post(format!("{}/api/{kind}", *URL))
            .send(opening)
            .ok()?
            .body_mut()
            .read_to_string()
            .ok()?;
        Some(format!(
            "{}/api/{kind}/{}/socket",
            URL.replace("http", "ws"),
            reply.split('"').nth(3)?
        ))
    };
    let Some(address) = open("matches").or_else(|| open("worlds")) else { return Ok(()) };
    let (mut socket, _) = tungstenite::connect(address).unwrap();
    // A world that is left running would slow every later input.
    for line in lines.chain([&br#"{"type": "pace", "speed": 0}"#[..]]) {
        let _ = socket.send(Message::binary(line.to_vec()));
    }
    let _ = socket.close(None);
    while socket.read().is_ok() {}
    Ok(())
}
