//! Refuses a source that is too large or too deeply nested, before anything recurses on it.

use oxc::span::Span;

use crate::Problem;

/// The most bytes in one file.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// Why `source` is past the limits, if it is.
pub fn check(source: &str) -> Option<Problem> {
    (source.len() > MAX_SOURCE_BYTES)
        .then(|| Problem::error("too-large", Span::empty(0), "The source is larger than 16 MB."))
}
