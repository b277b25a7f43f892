//! Matches against outside programs that misbehave.

#![cfg(all(target_os = "linux", feature = "chess", feature = "go"))]

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{command, run_in};

/// Speaks enough of UCI and GTP to be asked for a move, and then commits the fault that its
/// argument names. It notes its process id at each start.
const MOCK: &str = r#"
echo $$ >> started
[ "$1" = mute ] && exec sleep 600
while read -r command rest; do
    case $command in
    uci) echo uciok ;;
    isready) echo readyok ;;
    ucinewgame | position | stop) ;;
    quit) exit ;;
    go | genmove)
        case $1 in
        die) echo 'out of cheese' >&2; exit 3 ;;
        hang) echo $$ >> thinking; exec sleep 600 ;;
        flood) exec cat /dev/zero ;;
        cheat) printf 'bestmove e2e5\n= Z99\n\n' ;;
        esac ;;
    *) printf '=\n\n' ;;
    esac
done
"#;

const GAMES: [(&str, &str); 2] = [("chess", "uci"), ("go", "gtp")];

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mock"), MOCK).unwrap();
    folder
}

fn arguments((game, protocol): (&str, &str), fault: &str, flags: &str) -> String {
    format!("match {game} {protocol}:command=sh,arg=mock,arg={fault} random {flags}")
}

fn started(folder: &Path) -> Vec<String> {
    let ids = fs::read_to_string(folder.join("started")).unwrap_or_default();
    ids.lines().map(str::to_owned).collect()
}

fn state(id: &str) -> Option<String> {
    fs::read_to_string(format!("/proc/{id}/stat")).ok()
}

fn eventually(holds: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| sleep(Duration::from_millis(5)));
    assert!(tries.any(|_| holds()));
}

/// Checks that the mock loses both games of a match for `reason`, and is restarted and reaped.
fn forfeits(fault: &str, flags: &str, ending: &str, reason: &str) {
    for game in GAMES {
        let folder = folder();
        let ran = run_in(folder.path(), &arguments(game, fault, flags), "");
        assert_eq!(ran.code, 0, "{}", ran.err);
        let lines = ran.json();
        for game in &lines[..2] {
            assert_eq!(game["ending"], ending, "{game}");
            assert!(game["reason"].as_str().unwrap().contains(reason), "{game}");
        }
        assert_eq!([&lines[2]["losses"], &lines[2]["forfeits"]], [2, 2]);
        let states: Vec<_> = started(folder.path()).iter().map(|id| state(id)).collect();
        assert_eq!(states, [None, None]);
    }
}

const TWO: &str = "--games 2 --json";

#[test]
fn an_engine_that_never_greets_forfeits() {
    forfeits("mute,timeout=500ms", TWO, "failure", "within 0.5s");
}

#[test]
fn an_engine_that_exits_in_its_search_forfeits() {
    let reason = "exited with code 3; its standard error ends with `out of cheese`";
    forfeits("die", TWO, "failure", reason);
}

#[test]
fn an_engine_that_hangs_loses_on_time() {
    forfeits("hang", &format!("{TWO} --clock 300ms"), "time", "with 0.300s on the clock");
}

#[test]
fn an_engine_that_cheats_or_floods_forfeits() {
    forfeits("cheat", TWO, "illegal_move", "illegal move");
    forfeits("flood", TWO, "failure", "a line of over 64 KiB");
}

/// A match in a process group of its own, as a shell runs it, once the mock has written `sign`.
fn running(folder: &Path, game: (&str, &str), fault: &str, sign: &str) -> Child {
    let mut command = command(folder, &arguments(game, fault, "--clock 1h --json"));
    let child = std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn().unwrap();
    eventually(|| fs::read(folder.join(sign)).is_ok_and(|bytes| !bytes.is_empty()));
    child
}

#[test]
fn ctrl_c_gives_the_standings_and_no_forfeit() {
    for game in GAMES {
        for (fault, sign) in [("hang", "thinking"), ("mute,timeout=1h", "started")] {
            let folder = folder();
            let child = running(folder.path(), game, fault, sign);
            let to_the_group = format!("kill -INT -{}", child.id());
            assert!(Command::new("sh").args(["-c", &to_the_group]).status().unwrap().success());
            let output = child.wait_with_output().unwrap();
            let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!((output.status.code(), &summary["interrupted"]), (Some(1), &true.into()));
            assert_eq!([&summary["games"], &summary["forfeits"]], [0, 0]);
            assert_eq!(state(&started(folder.path())[0]), None);
        }
    }
}

#[test]
fn a_killed_match_takes_its_engines_along() {
    let folder = folder();
    let mut child = running(folder.path(), GAMES[0], "hang", "thinking");
    child.kill().unwrap();
    child.wait().unwrap();
    eventually(|| state(&started(folder.path())[0]).is_none_or(|state| state.contains(") Z ")));
}
