//! `transform` and `link`, and the profiles that they run under.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::take;

use serde::Deserialize;
use viv_transform::{Options, Profile, Source, Transformer, tables};

use crate::{Answer, read, write};

thread_local! {
    static TRANSFORMER: RefCell<Transformer> = RefCell::default();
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

/// Answers with the result as JSON, and after it what is too long to escape and parse: the sites,
/// the imports, the code, the map, and the code and map of each linked module.
pub fn run(input: &str, text: &str, only_links: bool) -> Answer {
    let request: Request = read(input)?;
    let source = match request.files {
        Some(files) => Source::Files { files, entry: request.entry },
        None => text.into(),
    };
    let mut output = PROFILES.with_borrow(|profiles| {
        let find = |number: usize| profiles.get(number).and_then(Option::as_ref);
        let profile = request.profile.map(|number| find(number).ok_or("No such profile."));
        let options = Options {
            filename: request.filename.as_deref(),
            standalone: request.standalone,
            jsx_import_source: request.jsx_import_source.as_deref(),
            profile: profile.transpose()?,
            partial: request.partial,
            known: &request.known,
            rewritten: request.rewritten,
        };
        let run = if only_links { Transformer::link } else { Transformer::transform };
        Ok::<_, &str>(TRANSFORMER.with_borrow_mut(|it| run(it, &source, &options)))
    })?;
    let sites = tables::sites(&take(&mut output.sites));
    let imports = tables::imports(&take(&mut output.imports));
    let mut texts =
        vec![String::new(), sites, imports, take(&mut output.code), take(&mut output.map)];
    for module in output.linked.iter_mut().flat_map(|linked| &mut linked.modules) {
        texts.extend([take(&mut module.code), take(&mut module.map)]);
    }
    texts[0] = write(&output)?;
    Ok(texts)
}
