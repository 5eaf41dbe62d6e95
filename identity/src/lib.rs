//! Names for JSX sites, their match across revisions, edit contexts and source edits.
//!
//! A *site* is one JSX element in a source. This crate works on oxc's syntax trees and does no I/O.
//! `viv-transform` has the same operations on text, with its limits and repairs in front.
//!
//! | To | Use |
//! | --- | --- |
//! | name the sites of a file | [`collect_sites`] |
//! | follow them into a new revision | [`Outline`], [`match_outlines`] |
//! | find one again in any later source | [`Anchors`] |
//! | describe a selection | [`edit_context`], [`format_edit_context`] |
//! | change one element | [`Target`], [`unified_diff`] |
//!
//! ```
//! use oxc::{allocator::Allocator, parser::Parser, span::SourceType};
//! use viv_identity::{Edit, Target, collect_sites};
//!
//! let source = "const App = () => <form><button>Save</button></form>;";
//! let allocator = Allocator::default();
//! let program = Parser::new(&allocator, source, SourceType::tsx()).parse().program;
//!
//! let button = &collect_sites(&program)[1];
//! assert_eq!(button.id, "viv:form[0]/button[0]");
//!
//! let target = Target::find(&program, source, button.span.start).unwrap();
//! let splice = target.splice(&Edit::Text("a < b".into())).unwrap();
//! assert_eq!(splice.apply(source), r#"const App = () => <form><button>{"a < b"}</button></form>;"#);
//! ```

#![warn(missing_docs)]

mod anchor;
mod component;
mod context;
mod edit;
mod hash;
mod lanes;
pub mod markup;
mod matching;
mod position;
mod sites;
mod walk;

pub use anchor::{AnchorSite, Anchors};
pub use context::{
    CallSite, ContextFile, ContextSource, DEFAULT_PROMPT_CHARS, EDIT_CONTEXT_VERSION, EditContext,
    EditContextInput, Entries, Instance, MIN_PROMPT_CHARS, Relation, ReportedElement,
    ReportedInstance, Screen, ScreenElement, SelectedElement, Untrusted, edit_context,
    format_edit_context, locate,
};
pub use edit::{
    AttributeValue, Edit, Refusal, Splice, Target, count_replacement_roots, diff_of, literal,
    unified_diff, with_its_line,
};
#[doc(hidden)]
pub use lanes::Lanes;
pub use matching::{Outline, RevisionMatch, match_outlines};
pub use position::{LineIndex, Position, Range};
pub use sites::{ID_ATTRIBUTE, RawSite, Site, SiteBuilder, collect_sites};
pub use walk::{Walker, walk};
