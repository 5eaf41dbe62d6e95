//! Refuses a source that is too large or too deeply nested, before anything recurses on it.
//!
//! [`nesting`] gives the refusal. It has no grammar and can be misled, so there is a backstop:
//! natively [`with_stack`] supplies a stack that the source is too short to fill, and in wasm an
//! overflow is a trap, which the loader turns into a diagnostic.

mod counts;
mod depth;
mod layout;

use oxc::span::Span;

use crate::Problem;

pub use counts::{MAX_ATTRIBUTES, MAX_ELEMENTS, MAX_TOKENS};
pub(crate) use counts::{too_many_elements, too_much_markup};
pub use depth::{MAX_LEFT_CHAIN, MAX_NESTING, MAX_RIGHT_CHAIN};

/// The most bytes in one file.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The most times that the names which a program imports may pass through an `export *`, in all.
pub const MAX_STAR_STEPS: usize = 1_000_000;

/// Why `source` is too large, if it is.
pub fn check(source: &str) -> Option<Problem> {
    (source.len() > MAX_SOURCE_BYTES).then(|| too_large(source.len()))
}

/// Why the bytes `code` of `text` nest too deeply or hold too much, if they do.
pub fn nesting(text: &str, code: Span, has_jsx: bool) -> Option<Problem> {
    let is_ordinary = layout::is_ordinary(code.source_text(text).as_bytes());
    if is_ordinary { None } else { depth::measure(text, code, has_jsx) }
}

/// Runs `work`, which recurses on a source of `bytes` bytes, on a stack that is large enough.
///
/// The stack is address space only: its pages cost nothing until they are touched.
#[cfg(not(target_family = "wasm"))]
pub fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    const KB: usize = 1 << 10;
    const MB: usize = 1 << 20;
    let within_limits = bytes.saturating_mul(32 * KB).min(32 * MB);
    let if_misled =
        bytes.saturating_mul(if cfg!(debug_assertions) { 8 * KB } else { 2 * KB }).min(1024 * MB);
    let needed = 128 * KB + within_limits + if_misled;
    // The margin lets a nested call stay on this stack.
    stacker::maybe_grow(needed, needed + MB, work)
}

/// Runs `work`. The engine checks the stack.
#[cfg(target_family = "wasm")]
pub fn with_stack<T>(_bytes: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// The refusal of a file of so many bytes.
pub fn too_large(bytes: usize) -> Problem {
    let message = format!(
        "The source has {bytes} bytes, and the limit for one file is {MAX_SOURCE_BYTES} ({} MB).",
        MAX_SOURCE_BYTES >> 20
    );
    Problem::error("too-large", Span::empty(0), message)
        .with_help("Keep large data out of the source, and read it through a capability.")
}
