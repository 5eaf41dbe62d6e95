//! The graphs that the loader holds. `wasm/js/graph.ts` has the other side.

use std::cell::RefCell;
use std::mem::take;

use serde::Deserialize;
use viv_direct::{Sight, Step, Wish};
use viv_transform::files::{Files, Kind, kind_of};
use viv_transform::revisions::Edit;
use viv_transform::{FileUpdate, ModuleGraph, Options, Wanted, settle_kind, tables};

use crate::identity::{Edited, Outcome};
use crate::transform::{TRANSFORMER, with_profile};
use crate::{Answer, json, read, write};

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
    /// What is asked about the base, as JSON that each call reads in its own way.
    question: String,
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

/// Makes the graphs that a request lists, and then calls `work` with the base.
fn with_graphs(
    input: &str,
    text: &str,
    work: &dyn Fn(&mut Graphs, &Request, &Options) -> Answer,
) -> Answer {
    let request: Request = read(input)?;
    with_profile(request.profile, &mut |profile| {
        let options = Options { profile, known: &request.known, ..Options::default() };
        GRAPHS.with_borrow_mut(|graphs| {
            for build in &request.builds {
                let graph = graphs.make(build, request.base, text, &options)?;
                graphs.0.push((build.handle, graph));
            }
            work(graphs, &request, &options)
        })
    })
}

/// Answers with an `Update` as JSON, and after it the code, map and sites of each file that it builds.
pub fn update(input: &str, text: &str) -> Answer {
    with_graphs(input, text, &|graphs, request, _| {
        let base = request.base.map(|handle| graphs.get(handle)).transpose()?;
        let mut update = graphs.0.last().ok_or("No graph was asked for.")?.1.since(base);
        let mut texts = vec![String::new()];
        for file in &mut update.files {
            if let FileUpdate::Built { module, sites, .. } = file {
                texts.extend([take(&mut module.code), take(&mut module.map), tables::sites(sites)]);
            }
        }
        texts[0] = write(&update)?;
        Ok(texts)
    })
}

/// The question is the number for the edited graph, the site, how many elements it makes, and the edit.
pub fn edit(input: &str, text: &str) -> Answer {
    with_graphs(input, text, &|graphs, request, options| {
        let (handle, site, count, edit): (_, _, _, Edit) = read(&request.question)?;
        let edited = graphs.base(request)?.edit(site, count, &edit, options);
        graphs.keep(request, handle, edited.map(|edited| (edited, None, false)))
    })
}

/// As [`edit`], with a wish in the place of the edit, and after it what the screen shows.
pub fn follow(input: &str, text: &str) -> Answer {
    with_graphs(input, text, &|graphs, request, options| {
        let (handle, site, count, wish, sight): (_, _, _, Wish, Option<Sight>) =
            read(&request.question)?;
        let base = graphs.base(request)?;
        let edited = viv_direct::plan(base, site, &wish, sight.as_ref()).and_then(|plan| {
            let edited = match plan.step {
                Step::Edit(edit) => base.edit(site, count, &edit, options),
                Step::Splice(file, splice) => base.splice(file, splice, options),
            };
            Ok((edited?, plan.count, plan.yields))
        });
        graphs.keep(request, handle, edited)
    })
}

/// The question is the sites to mark, and the marks to find.
pub fn anchors(input: &str, text: &str) -> Answer {
    with_graphs(input, text, &|graphs, request, _| {
        let anchors = graphs.base(request)?.anchors();
        json(&request.question, |(sites, marks): (Vec<u32>, Vec<Vec<u32>>)| {
            let marked = Vec::from_iter(sites.iter().map(|&site| anchors.marks(site as usize)));
            (marked, Vec::from_iter(marks.iter().map(|marks| anchors.find(marks))))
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

impl Graphs {
    fn base(&self, request: &Request) -> Result<&ModuleGraph, &'static str> {
        self.get(request.base.ok_or("The call needs a base.")?)
    }

    /// Answers with what came of an edit, and holds its graph for the update that shows it.
    fn keep(&mut self, request: &Request, handle: u32, edited: Outcome<ModuleGraph>) -> Answer {
        let base = self.base(request)?;
        let answer = write(&edited.as_ref().map(|edited| Edited::new(base.files(), edited)))?;
        self.0.extend(edited.ok().map(|edited| (handle, edited.0.revision)));
        Ok(vec![answer])
    }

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
