//! The thread that times game files never ends, and would crash a host that unloads the library, as
//! Godot does. So the library stays. Apple's systems never unload one with thread-local variables,
//! and `build.rs` tells the linkers of other Unixes.

#[cfg(windows)]
pub(crate) fn stay_loaded() {
    use windows_sys::Win32::System::LibraryLoader::{
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS as BY_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN as PIN,
        GetModuleHandleExW,
    };
    static WITHIN: u16 = 0;
    let mut module = std::ptr::null_mut();
    // SAFETY: with this flag the second argument is any address in the module, and is not read.
    unsafe { GetModuleHandleExW(BY_ADDRESS | PIN, &raw const WITHIN, &raw mut module) };
}

#[cfg(not(windows))]
pub(crate) fn stay_loaded() {}
