//! `counterplay uci` for a GUI that can give an engine no arguments. It runs the `counterplay` that
//! is installed beside it, and so links none of it.

use std::env::{self, consts::EXE_SUFFIX};
use std::process::{Command, ExitCode};
use std::{fs, io};

fn main() -> ExitCode {
    let name = format!("counterplay{EXE_SUFFIX}");
    let run = || {
        let mut command =
            Command::new(fs::canonicalize(env::current_exe()?)?.with_file_name(&name));
        become_or_await(command.arg("uci").args(env::args_os().skip(1)))
    };
    run().unwrap_or_else(|error| {
        eprintln!("error: cannot run {name}, which must be in the same folder as this: {error}");
        ExitCode::from(2)
    })
}

#[cfg(unix)]
fn become_or_await(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn become_or_await(command: &mut Command) -> io::Result<ExitCode> {
    Ok(ExitCode::from(command.status()?.code().unwrap_or(1) as u8))
}
