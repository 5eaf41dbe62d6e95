//! Every call that the loader can make, by name.
//!
//! It is a crate of its own so that serde's code can be built for size, while the last crate's
//! level, which is that of the link-time optimiser, stays at speed.

mod graph;
mod identity;
mod pages;
mod transform;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use viv_transform::diagnostics::code_frame;
use viv_transform::{LineIndex, Range, limits, trace, transform_script};

/// The version of the package. The loader refuses a wasm with another.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// False in `first/viv.wasm`.
const IS_WHOLE: bool = cfg!(feature = "whole");

/// The texts of a result, the first of them JSON; or what was wrong with the call.
pub type Answer = Result<Vec<String>, String>;

/// Runs the call `name`. A source travels in `text`, where it needs no escaping.
pub fn dispatch(name: &str, input: &str, text: &str) -> Answer {
    match name {
        "version" => Ok(vec![concat!('"', env!("CARGO_PKG_VERSION"), '"').to_owned()]),
        "isWhole" => Ok(vec![IS_WHOLE.to_string()]),
        "addProfile" => transform::add_profile(input),
        "dropProfile" => json(input, transform::drop_profile),
        "update" => graph::update(input, text),
        "release" => json(input, graph::release),
        "mapLocations" => json(input, |it: Locations| {
            trace::map_locations(text, &it.filename, &it.mappings, &it.locations)
        }),
        "loopRange" => {
            json(input, |(filename, mark): (String, u32)| trace::loop_range(text, &filename, mark))
        }
        "syntaxAt" => json(input, |(filename, start, end): (String, u32, u32)| {
            trace::syntax_at(text, &filename, start, end)
        }),
        "declarationRange" => json(input, |(filename, name): (String, String)| {
            trace::declaration_range(text, &filename, &name)
        }),
        "tooLarge" => json(input, |(filename, bytes): (String, u32)| {
            limits::too_large(bytes as usize).locate(&filename, &LineIndex::new(text))
        }),
        "frame" => json(input, |(start, end): (u32, u32)| frame(text, start, end)),
        "mayBeFragment" => Ok(vec![viv_reply::may_be_fragment(text).to_string()]),
        _ if IS_WHOLE => dispatch_rest(name, input, text),
        _ => panic!("Only the whole wasm has this call."),
    }
}

/// The calls that a sandbox with the React profile does not need in order to draw.
fn dispatch_rest(name: &str, input: &str, text: &str) -> Answer {
    match name {
        "transform" => transform::run(input, text, false),
        "link" => transform::run(input, text, true),
        "wanted" => json(input, |it| graph::wanted(text, it)),
        "transformScript" => Ok(vec![write(&transform_script(text))?]),
        "matchRevisions" => json(input, identity::match_revisions),
        "applyEdit" => json(input, identity::apply_edit),
        "applyWish" => json(input, identity::apply_wish),
        "edit" => graph::edit(input, text),
        "anchors" => graph::anchors(input, text),
        "editContext" => json(input, viv_identity::edit_context),
        "formatEditContext" => json(input, identity::format_edit_context),
        "locate" => json(input, identity::locate),
        "follow" => graph::follow(input, text),
        "applyReply" => {
            json(input, |(source, is_partial)| viv_reply::apply_reply(&source, text, is_partial))
        }
        "countBlocks" => Ok(vec![viv_reply::count_blocks(text).to_string()]),
        "applyChangeset" => {
            json(input, |(source, artifact, takes_rest): (_, Option<String>, _)| {
                viv_reply::apply_changeset(&source, text, artifact.as_deref(), takes_rest)
            })
        }
        "refuseFragment" => json(input, |(name, old): (String, String)| {
            viv_reply::refuse_fragment(&name, &old, text)
        }),
        "pick" | "compileHandlers" | "libraryAt" => pages::run(name, input, text),
        _ => Err(format!("The wasm has no call named `{name}`.")),
    }
}

/// A call with JSON in and JSON out.
pub fn json<I: DeserializeOwned, O: Serialize>(input: &str, call: impl FnOnce(I) -> O) -> Answer {
    Ok(vec![write(&call(read(input)?))?])
}

pub(crate) fn read<I: DeserializeOwned>(input: &str) -> Result<I, String> {
    serde_json::from_str(input).map_err(|error| error.to_string())
}

pub(crate) fn write(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}

#[derive(Deserialize)]
struct Locations {
    filename: String,
    mappings: String,
    locations: Vec<(u32, u32)>,
}

/// The range between two UTF-16 offsets, and its code frame.
fn frame(text: &str, start: u32, end: u32) -> (Range, String) {
    let lines = LineIndex::new(text);
    let mut range = lines.range(Default::default());
    (range.start.offset, range.end.offset) = (start, end);
    let span = lines.span(range);
    (lines.range(span), code_frame(&lines, span))
}
