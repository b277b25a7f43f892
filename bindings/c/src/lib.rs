//! The C library. The comments on its `pub` items become those of `include/counterplay.h`, so run
//! `scripts/build-header` after a change to one.
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the header's top gives the one contract")]

#[cfg(panic = "abort")]
compile_error!("a fault in a game's rules unwinds, so the library needs `panic = \"unwind\"`");

mod boundary;
pub mod game;
pub mod matches;
pub mod player;
mod resident;
mod thought;

use std::ffi::{CString, c_char};

use boundary::{answer_text, answer_whether, lines};

/// The library's version, such as `0.1.0`. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why the last call that failed on this thread did so. Do not free it: it lasts until the next
/// failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_error() -> *const c_char {
    boundary::last_error()
}

/// Frees a text that the library gave. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the caller had it from `answer_text`.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Has game files interpreted, which is slower, but needs no executable memory. Call it before the
/// first game is opened. On iOS they always are.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_forbid_jit() -> bool {
    answer_whether(counterplay::gamefile::forbid_jit)
}

/// The names of the bundled games, each on a line.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_games() -> *mut c_char {
    answer_text(|| lines(counterplay::bundled_games().names()))
}
