//! The tests of the crate, in one binary.

mod revisions;
mod source;
