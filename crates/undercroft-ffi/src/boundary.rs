//! Crossing between C and Rust: pointers, text, errors and panics.

use std::cell::RefCell;
use std::error::Error;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Does `work`. If it fails or panics, keeps the reason and gives null, false or nought.
pub fn guard<T: Default>(work: impl FnOnce() -> Outcome<T>) -> T {
    let (value, error) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => (value, None),
        Ok(Err(error)) => (T::default(), Some(error.to_string())),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            (T::default(), Some(format!("a fault in Undercroft itself; please report it: {cause}")))
        }
    };
    // A host may call in while its thread is ending, when there is nowhere to keep the reason.
    let _ = LAST_ERROR.try_with(|last| last.replace(error.map(c_string)));
    value
}

fn c_string(text: String) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

fn null(name: &str) -> Box<dyn Error> {
    format!("`{name}` is a null pointer").into()
}

pub unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

pub unsafe fn borrow_text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Err(null(name));
    }
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|error| format!("`{name}` is not UTF-8: {error}").into())
}

pub unsafe fn borrow_bytes<'a>(pointer: *const u8, length: usize, name: &str) -> Outcome<&'a [u8]> {
    if pointer.is_null() {
        return Err(null(name));
    }
    isize::try_from(length).map_err(|_| format!("the length of `{name}` is negative"))?;
    Ok(unsafe { slice::from_raw_parts(pointer, length) })
}

pub fn give<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub fn give_text(text: impl ToString) -> *mut c_char {
    c_string(text.to_string()).into_raw()
}

pub fn give_bytes(bytes: Vec<u8>) -> *mut u8 {
    Box::into_raw(bytes.into_boxed_slice()).cast()
}

/// Frees what [`give`] gave. It leaves the last error, so that cleaning up does not hide it.
pub unsafe fn take_back<T: ?Sized>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(unsafe { Box::from_raw(pointer) });
    }
}

/// Why this thread's last call failed, or NULL if it did not. Calls that free do not count.
/// The text is not yours to free, and lasts until the thread's next call.
#[unsafe(no_mangle)]
pub extern "C" fn undercroft_error() -> *const c_char {
    let text = LAST_ERROR.try_with(|last| last.borrow().as_deref().map(CStr::as_ptr));
    text.ok().flatten().unwrap_or(ptr::null())
}

/// The library's version, such as "0.1.0". The text is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn undercroft_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Frees text that this library gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_string_free(text: *mut c_char) {
    if !text.is_null() {
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Frees bytes that this library gave, with the length that came with them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_bytes_free(bytes: *mut u8, length: usize) {
    unsafe { take_back(ptr::slice_from_raw_parts_mut(bytes, length)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_and_the_next_call_clears_it() {
        assert!(!guard::<bool>(|| panic!("index {} is out of range", 7)));
        let error = unsafe { CStr::from_ptr(undercroft_error()) }.to_str().unwrap();
        assert!(error.ends_with("index 7 is out of range"), "{error}");
        assert!(guard(|| Ok(true)) && undercroft_error().is_null());
    }
}
