//! Applies a model's reply, or a changeset, to the files of a source.
//!
//! `read/` cuts a reply into blocks, whatever their form. `parts/` places the blocks that quote the text
//! to change, and `gaps/` fills a file that leaves out what stays. A reply is applied whole or not at
//! all, and nothing here chooses between two places.
//!
//! ```
//! use viv_reply::{Source, apply_reply};
//!
//! let source = Source::lone(None, "export default () => <p>Hi</p>;\n");
//! let reply = "Done.\n<<<<<<< SEARCH\n<p>Hi</p>\n=======\n<p>Bye</p>\n>>>>>>> REPLACE";
//! let applied = apply_reply(&source, reply, false).unwrap();
//! assert_eq!(applied.files[0].text.as_deref(), Some("export default () => <p>Bye</p>;\n"));
//! assert_eq!(applied.prose, "Done.");
//! ```
#![warn(missing_docs)]

mod apply;
mod block;
mod changeset;
mod fragment;
mod gaps;
mod parts;
mod read;
mod refusal;
mod text;
mod workspace;

pub use apply::{Applied, Refused, apply_reply, count_blocks};
pub use changeset::apply_changeset;
pub use fragment::{may_be_fragment, refuse_fragment};
pub use workspace::{Outcome, Source};
