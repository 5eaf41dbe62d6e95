//! The graphs that the loader holds. `wasm/js/graph.ts` has the other side.

use std::cell::RefCell;
use std::mem::take;

use serde::Deserialize;
use viv_transform::files::{Files, Kind, kind_of};
use viv_transform::revisions::Edit;
use viv_transform::{FileUpdate, ModuleGraph, Options, Wanted, settle_kind, tables};

use crate::identity::Edited;
use crate::transform::{TRANSFORMER, with_profile};
use crate::{Answer, read, write};

thread_local! {
    /// Each with the number that the loader knows it by. A sandbox has two or three.
    static GRAPHS: RefCell<Graphs> = RefCell::default();
}

#[derive(Default)]
struct Graphs(Vec<(u32, ModuleGraph)>);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    profile: Option<usize>,
    known: Vec<String>,
    /// The graphs to make: the base, if an earlier instance had it, and for an update the new one.
    builds: Vec<Build>,
    base: Option<u32>,
    /// The number for the edited graph, the site, how many elements it makes, and the edit.
    edit: Option<(u32, usize, u32, Edit)>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Build {
    handle: u32,
    is_lone: bool,
    entry: Option<String>,
    partial: bool,
    rewritten: bool,
    /// Each name, and a graph that has its text, or else the text. With neither, it is the call's.
    files: Vec<(String, Option<u32>, Option<String>)>,
}

/// Answers with an `Update` as JSON, and after it the code, map and sites of each file that it builds.
/// Or, if the request has an edit, with what came of that.
pub fn run(input: &str, text: &str) -> Answer {
    let request: Request = read(input)?;
    with_profile(request.profile, &mut |profile| {
        let options = Options { profile, known: &request.known, ..Options::default() };
        GRAPHS.with_borrow_mut(|graphs| {
            for build in &request.builds {
                let graph = graphs.make(build, request.base, text, &options)?;
                graphs.0.push((build.handle, graph));
            }
            let base = request.base.map(|handle| graphs.get(handle)).transpose()?;
            let Some((handle, site, count, edit)) = &request.edit else {
                return update(&graphs.0.last().ok_or("No graph was asked for.")?.1, base);
            };
            let base = base.ok_or("An edit needs a base.")?;
            let edited = base.edit(*site, *count, edit, &options);
            let answer = write(&edited.as_ref().map(|edited| Edited::new(base.files(), edited)))?;
            graphs.0.extend(edited.ok().map(|edited| (*handle, edited.revision)));
            Ok(vec![answer])
        })
    })
}

pub fn release(handle: u32) {
    GRAPHS.with_borrow_mut(|graphs| graphs.0.retain(|&(other, _)| other != handle));
}

/// The files that one file would have. The entry is a script whatever its name.
pub fn wanted(text: &str, (name, is_entry): (String, bool)) -> Vec<Wanted> {
    let mut files = Files::lone(text, Some(&name));
    files.list[0].kind = if is_entry { Kind::Script } else { kind_of(&name) };
    let files = if is_entry { settle_kind(files, &|_| true) } else { files };
    TRANSFORMER.with_borrow_mut(|it| it.graph(Ok(files), &Options::default(), &[])).wanted()
}

fn update(graph: &ModuleGraph, base: Option<&ModuleGraph>) -> Answer {
    let mut update = graph.since(base);
    let mut texts = vec![String::new()];
    for file in &mut update.files {
        if let FileUpdate::Built { module, sites, .. } = file {
            texts.extend([take(&mut module.code), take(&mut module.map), tables::sites(sites)]);
        }
    }
    texts[0] = write(&update)?;
    Ok(texts)
}

impl Graphs {
    fn get(&self, handle: u32) -> Result<&ModuleGraph, &'static str> {
        let found = self.0.iter().find(|&&(other, _)| other == handle);
        found.map(|(_, graph)| graph).ok_or("No such graph.")
    }

    fn make(
        &self,
        build: &Build,
        base: Option<u32>,
        own: &str,
        options: &Options,
    ) -> Result<ModuleGraph, &'static str> {
        let mut earlier = Vec::from_iter(base.and_then(|handle| self.get(handle).ok()));
        let mut texts = Vec::with_capacity(build.files.len());
        for (name, holder, text) in &build.files {
            let text = match holder {
                None => text.as_deref().unwrap_or(own),
                Some(handle) => {
                    let holder = self.get(*handle)?;
                    if !earlier.iter().any(|&other| std::ptr::eq(other, holder)) {
                        earlier.push(holder);
                    }
                    holder.file(name).ok_or("No such file.")?.text
                }
            };
            texts.push((name.as_str(), text));
        }
        let files = match *texts {
            [(name, text)] if build.is_lone => Ok(Files::lone(text, Some(name))),
            _ => Files::several(texts, build.entry.as_deref()),
        };
        let options = Options { partial: build.partial, rewritten: build.rewritten, ..*options };
        Ok(TRANSFORMER.with_borrow_mut(|it| it.graph(files, &options, &earlier)))
    }
}
