//! The tests of the crate, in one binary.

mod pipeline;
mod revisions;
mod source;
