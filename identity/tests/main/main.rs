//! The tests of the crate, in one binary.

mod context;
mod generated;
mod marked;
mod matching;
mod prompt;
