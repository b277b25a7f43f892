//! What crosses between C and Rust: pointers, text and errors, and never an unwinding.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use counterplay::notation::quote;
use counterplay::{Error, ErrorKind, HookFailure, Result};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// A host may call from a destructor of its thread, when ours has run.
pub(crate) fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs `work`, and makes an error of a fault in the rules, or of a panic.
pub(crate) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        Err(HookFailure::error_in(&*payload).unwrap_or_else(|| {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Error::new(ErrorKind::PlayerFailed, format!("a fault in Counterplay itself: {text}"))
        }))
    })
}

/// The body of an exported function. After an error it keeps the text, and gives nothing.
pub(crate) fn answer<T>(work: impl FnOnce() -> Result<T>) -> Option<T> {
    let keep = |error: Error| {
        let text = CString::new(error.to_string().replace('\0', "\\0")).unwrap_or_default();
        LAST_ERROR.try_with(|last| last.replace(text)).ok();
    };
    contained(work).map_err(keep).ok()
}

pub(crate) fn answer_whether(work: impl FnOnce() -> Result<()>) -> bool {
    answer(work).is_some()
}

pub(crate) fn answer_text(work: impl FnOnce() -> Result<String>) -> *mut c_char {
    let cut = |_| Error::new(ErrorKind::BrokenRules, "the game gave a text with a zero byte");
    answer(|| CString::new(work()?).map_err(cut)).map_or(ptr::null_mut(), CString::into_raw)
}

pub(crate) fn free<T>(handle: Option<Box<T>>) {
    answer(|| {
        drop(handle);
        Ok(())
    });
}

/// A list that C can take apart without a JSON parser.
pub(crate) fn lines<'a>(names: impl Iterator<Item = &'a str>) -> Result<String> {
    let line = |name: &str| match name.is_empty() || name.contains('\n') {
        true => Err(Error::new(ErrorKind::BrokenRules, format!("{} is no name", quote(name)))),
        false => Ok(format!("{name}\n")),
    };
    names.map(line).collect()
}

pub(crate) fn required<T>(pointer: Option<T>, parameter: &str) -> Result<T> {
    pointer.ok_or_else(|| Error::bad_spec(format!("`{parameter}` is NULL")))
}

/// # Safety
/// `text` is null, or ends in a zero byte and outlives the result.
pub(crate) unsafe fn optional_text<'a>(
    text: *const c_char,
    parameter: &str,
) -> Result<Option<&'a str>> {
    // SAFETY: as the caller promises.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| Error::bad_spec(format!("`{parameter}` is not UTF-8")))
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(text: *const c_char, parameter: &str) -> Result<&'a str> {
    // SAFETY: as the caller promises.
    required(unsafe { optional_text(text, parameter) }?, parameter)
}

/// # Safety
/// `start` is null, or has `length` bytes that outlive the result.
pub(crate) unsafe fn bytes<'a>(start: *const u8, length: usize) -> Result<&'a [u8]> {
    if length == 0 {
        return Err(Error::bad_file("the file is empty, or was not read"));
    } else if length > isize::MAX as usize {
        return Err(Error::bad_spec("`length` is negative"));
    }
    // SAFETY: as the caller promises.
    required((!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, length) }), "bytes")
}
