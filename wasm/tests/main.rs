//! The wasm layer's tests. `calls` runs natively and, through wasm-bindgen-test, as wasm.

mod calls;
#[cfg(not(target_family = "wasm"))]
mod types;
