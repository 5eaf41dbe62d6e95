//! Names for JSX sites, their match across revisions, edit contexts and source edits.
