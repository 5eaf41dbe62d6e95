//! Turns model-written TSX into JavaScript that a Vivarium sandbox runs.
//!
//! One parse gives an ES module and its source map, an id and a range for each JSX element, the
//! imports, the capabilities that are invoked, and diagnostics that a model can act on. Under a
//! [`Profile`] it also gives the linked form, which a frame runs. Bad source is a result, never a
//! panic, and nothing here does any I/O. For a program that changes, a [`ModuleGraph`] keeps what each
//! file gave.
//!
//! ```
//! use viv_transform::{Options, Transformer};
//!
//! let source = "export default ({ name }: { name: string }) => <p>Hello, <b>{name}</b></p>;";
//! let output = Transformer::default().transform(&source.into(), &Options::default());
//! assert!(output.ok);
//! assert!(output.code.contains(r#"_jsx("b", {children: name})"#));
//! assert_eq!(output.sites[1].id, "viv:p[0]/b[0]");
//! ```
#![warn(missing_docs)]

mod assets;
mod capabilities;
mod declarations;
pub mod diagnostics;
mod emit;
pub mod files;
mod graph;
mod hash;
mod interface;
mod kind;
pub mod limits;
mod lowered;
mod output;
mod page;
pub mod parse;
mod pipeline;
pub mod prefix;
mod print;
pub mod repair;
pub mod revisions;
mod script;
pub mod tables;
pub mod trace;
pub mod typescript;

pub use diagnostics::{Diagnostic, Problem, Severity};
pub use emit::jsx_text::without_entities;
pub use files::Source;
pub use graph::{Continued, FileUpdate, ModuleGraph, Update, Wanted, settle_kind};
pub use kind::{default_name, kind_of};
pub use output::{
    Capabilities, FORMAT_VERSION, Import, Linked, Module, ModuleFacts, Output, PageFacts, Part,
    ScriptResult,
};
pub use page::{compile_handler, library_at};
pub use pipeline::{Extras, Options, Profile, Transformer};
pub use script::transform_script;
pub use viv_identity::{LineIndex, Position, Range, Site};
pub use viv_profiles::{Address, LibrarySpec, ProfileSpec, Resource, SourceKind};
pub use viv_project::{Project, Styling};

/// False in the wasm that a sandbox starts with, from which the optimiser then leaves out what this guards.
const IS_WHOLE: bool = cfg!(feature = "whole");

/// Comes before work that a sandbox's first wasm lacks. That one traps here, and the whole one takes over.
#[inline(always)]
fn needs_whole() {
    if !IS_WHOLE {
        panic!("This needs the feature `whole`.");
    }
}
