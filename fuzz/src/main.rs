//! Feeds input to the reader that the variable `READER` names. Under `cargo fuzz` the fuzzer makes
//! the input, and otherwise it is the files named as arguments. Any outcome but a panic is fine.

#![cfg_attr(fuzzing, no_main)]

mod readers;
mod server;

use std::sync::LazyLock;

static READER: LazyLock<readers::Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    let found = readers::ALL.iter().find(|(known, _)| *known == name);
    found
        .unwrap_or_else(|| panic!("set READER to one of {:?}", readers::ALL.map(|(name, _)| name)))
        .1
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(READER(bytes)));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        println!("{path}: {:?}", READER(&std::fs::read(&path)?));
    }
    Ok(())
}
