//! Names for JSX sites, their match across revisions, edit contexts and source edits.

mod component;
mod position;
mod sites;
mod walk;

pub use position::{LineIndex, Position, Range};
pub use sites::{ID_ATTRIBUTE, RawSite, Site, SiteBuilder, collect_sites};
pub use walk::{Walker, walk};
