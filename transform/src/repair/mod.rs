//! Repairs of text as it comes from a model. None moves a byte, so ranges index what was handed in.

pub(crate) mod clashes;
pub(crate) mod components;
pub(crate) mod duplicate_exports;
mod export;
pub mod fence;
mod imports;
pub(crate) mod jsx_text;
pub(crate) mod reasoning;

pub use export::default_export;
pub(crate) use imports::{HostExport, find_import};
pub use imports::{MissingImport, Unbound, missing_import};
