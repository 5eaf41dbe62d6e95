//! The WebAssembly face of the Vivarium transformer.
