//! `transform` and `link`, and the profiles that they run under.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::take;

use serde::Deserialize;
use viv_transform::{Extras, Options, Profile, Source, Transformer, tables};

use crate::{Answer, read};

thread_local! {
    pub static TRANSFORMER: RefCell<Transformer> = RefCell::default();
    /// By the number that the loader knows each by.
    static PROFILES: RefCell<Vec<Option<Profile>>> = RefCell::default();
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Request {
    /// Without them, the source is the call's text.
    files: Option<BTreeMap<String, String>>,
    entry: Option<String>,
    filename: Option<String>,
    standalone: bool,
    jsx_import_source: Option<String>,
    profile: Option<usize>,
    partial: bool,
    known: Vec<String>,
    rewritten: bool,
}

pub fn add_profile(input: &str) -> Answer {
    let profile = Profile::new(read(input)?);
    let number = PROFILES.with_borrow_mut(|profiles| {
        let number = profiles.iter().position(Option::is_none).unwrap_or(profiles.len());
        profiles.resize_with(profiles.len().max(number + 1), || None);
        profiles[number] = Some(profile);
        number
    });
    Ok(vec![number.to_string()])
}

pub fn drop_profile(number: usize) {
    PROFILES.with_borrow_mut(|profiles| profiles.get_mut(number).map(Option::take));
}

pub fn with_profile(
    number: Option<usize>,
    call: &mut dyn FnMut(Option<&Profile>) -> Answer,
) -> Answer {
    PROFILES.with_borrow(|profiles| {
        let find = |number: usize| profiles.get(number).and_then(Option::as_ref);
        call(number.map(|number| find(number).ok_or("No such profile.")).transpose()?)
    })
}

/// Answers with the result as JSON, and after it what is too long to escape and parse: the sites,
/// the imports, the code, the map, and the code and map of each linked module.
pub fn run(input: &str, text: &str, only_links: bool) -> Answer {
    let request: Request = read(input)?;
    let source = match request.files {
        Some(files) => Source::Files { files, entry: request.entry },
        None => text.into(),
    };
    with_profile(request.profile, &mut |profile| {
        let options = Options {
            filename: request.filename.as_deref(),
            standalone: request.standalone,
            jsx_import_source: request.jsx_import_source.as_deref(),
            profile,
            partial: request.partial,
            known: &request.known,
            rewritten: request.rewritten,
        };
        let mut extras = Extras::default();
        extras.site_table = Some(String::new());
        let run = |it: &mut Transformer| it.run_with(&source, &options, only_links, &mut extras);
        let mut output = TRANSFORMER.with_borrow_mut(run);
        let sites = extras.site_table.unwrap_or_default();
        let imports = if only_links { String::new() } else { tables::imports(&output.imports) };
        let mut texts = Vec::with_capacity(7);
        texts.extend([tables::summary(&output), sites, imports, output.code, output.map]);
        for module in output.linked.iter_mut().flat_map(|linked| &mut linked.modules) {
            texts.push(take(&mut module.code));
            texts.push(take(&mut module.map));
        }
        Ok(texts)
    })
}
