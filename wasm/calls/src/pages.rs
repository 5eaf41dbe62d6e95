//! The calls that only the wasm for pages has.

use serde::{Deserialize, Serialize};
use viv_transform::files::{Files, Kind};
use viv_transform::{Resource, Source, SourceKind, compile_handler, library_at, settle_kind};

use crate::transform::with_profile;
use crate::{Answer, json, read, write};

/// A lone text comes beside the request.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Unknown<'s> {
    source: Option<Source<'s>>,
    filename: Option<String>,
    takes_scripts: bool,
}

#[derive(Serialize)]
struct Picked<'s> {
    kind: SourceKind,
    entry: &'s str,
}

pub fn run(name: &str, input: &str, text: &str) -> Answer {
    match name {
        "pick" => pick(read(input)?, text),
        "compileHandlers" => json(input, |texts: Vec<String>| {
            let compiled = texts.iter().map(|text| compile_handler(text));
            Vec::from_iter(compiled.map(|it| it.ok.then_some(it.code)))
        }),
        _ => {
            let (profile, resource): (usize, Resource) = read(input)?;
            with_profile(Some(profile), &mut |profile| {
                Ok(vec![write(&profile.and_then(|it| library_at(it, text, resource)))?])
            })
        }
    }
}

/// The kind of a source, and the name of its entry. Null if it is no page.
fn pick(Unknown { source, filename, takes_scripts }: Unknown, text: &str) -> Answer {
    let source = source.unwrap_or(text.into());
    let takes = |kind| takes_scripts || kind != SourceKind::Script;
    let files = Files::new(&source, filename.as_deref()).map(|files| settle_kind(files, &takes));
    let picked = files.ok().and_then(|files| match files.list[0].kind {
        Kind::Page(kind) => Some(Picked { kind, entry: files.list[0].name }),
        _ => None,
    });
    Ok(vec![write(&picked)?])
}
