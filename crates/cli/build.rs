//! Gives the command's main thread the stack on Windows that it has on Linux. Microsoft's linker
//! gives it 1 MiB, and a search in a game file counts on at least 2.

use std::env;

const STACK: usize = 8 << 20;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo:rustc-link-arg-bins={option}{STACK}");
    }
}
