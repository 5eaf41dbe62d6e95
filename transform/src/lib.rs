//! Turns model-written TSX into JavaScript that a Vivarium sandbox runs.

pub mod diagnostics;
pub mod limits;
pub mod parse;
pub mod prefix;
pub mod repair;
pub mod revisions;
pub mod typescript;

pub use diagnostics::{Diagnostic, Problem, Severity};
pub use viv_identity::{LineIndex, Position, Range, Site};
pub use viv_profiles::{LibrarySpec, ProfileSpec};
