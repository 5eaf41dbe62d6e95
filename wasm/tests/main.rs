//! The wasm layer's tests.

mod calls;
mod types;
