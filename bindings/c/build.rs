//! Tells the linker how hosts find the library, and that they must not unload it.

use std::env;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        // Otherwise programs look for it in the folder where it was built.
        println!("cargo:rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libcounterplay_c.dylib");
    } else if env::var_os("CARGO_CFG_UNIX").is_some() {
        // See `src/resident.rs`.
        println!("cargo:rustc-link-arg-cdylib=-Wl,-z,nodelete,-soname,libcounterplay_c.so");
    }
}
