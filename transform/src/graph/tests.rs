//! These count the parser's runs, which only a test inside the crate can see.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;

use crate::files::Files;
use crate::parse::PARSES;
use crate::revisions::{Edit, Revision, match_revisions};
use crate::{FileUpdate, ModuleGraph, Options, Output, Profile, Source, Transformer};

const APP: &str = r#"import Card from "./Card"; import { useCount } from "./hooks"; import "./a.css";
export default function App() { const n = useCount(); return <main><h1>Shop</h1><Card n={n} /></main>; }"#;
const CARD: &str = "export default function Card({ n }) { return <p><b>Total</b>{n}</p>; }";
const BADGE: &str = r#"export const Badge = () => <span title="new"><i>New</i></span>;"#;
const HOOKS: &str =
    r#"import { useState } from "react"; export const useCount = () => useState(0)[0];"#;

#[derive(Clone)]
struct Project {
    files: BTreeMap<String, String>,
    entry: String,
}

impl Project {
    fn new() -> Self {
        let empty = Self { files: BTreeMap::new(), entry: "App.tsx".into() };
        let scripts = empty.with("App.tsx", APP).with("Card.tsx", CARD).with("hooks.ts", HOOKS);
        scripts.with("a.css", "@import 'b.css'; p { margin: 0 }")
    }

    fn with(&self, name: &str, text: &str) -> Self {
        let mut next = self.clone();
        next.files.insert(name.into(), text.into());
        next
    }

    fn source(&self) -> Source<'static> {
        Source::Files { files: self.files.clone(), entry: Some(self.entry.clone()) }
    }
}

fn profile() -> Profile {
    let spec = json!({ "name": "test", "libraries": { "react": {}, "@/Card": {} } });
    Profile::from_json(&spec.to_string()).unwrap()
}

fn under(profile: &Profile) -> Options<'_> {
    Options { profile: Some(profile), ..Options::default() }
}

fn counted<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = PARSES.get();
    (work(), PARSES.get() - before)
}

/// The names of the files that are not as in `base`.
fn built<'g>(graph: &'g ModuleGraph, base: &ModuleGraph) -> Vec<&'g str> {
    let files = graph.files().zip(graph.since(Some(base)).files);
    files.filter(|it| matches!(it.1, FileUpdate::Built { .. })).map(|it| it.0.name).collect()
}

#[test]
fn an_update_parses_the_changed_files_once_and_no_others() {
    let (profile, project) = (profile(), Project::new());
    let options = under(&profile);
    let (first, parses) = counted(|| ModuleGraph::new(&project.source(), &options));
    assert_eq!(parses, 3);
    let check = |next: Project, parses: usize, files: &[&str]| {
        let work = || {
            let graph = first.update(&next.source(), &options);
            assert_eq!(built(&graph, &first), files);
            graph.into_output().ok
        };
        assert_eq!(counted(work), (true, parses), "{files:?}");
    };
    check(project.clone(), 0, &[]);
    check(project.with("Card.tsx", &CARD.replace("<b>", "<hr /><b>")), 1, &["Card.tsx"]);
    // It comes before the others by name, so their numbers change.
    check(project.with("Badge.tsx", BADGE), 1, &["Badge.tsx"]);
    // The hash of `App` is worked out again, from the tables.
    check(project.with("hooks.ts", &HOOKS.replace("(0)", "(1)")), 1, &["App.tsx", "hooks.ts"]);
    check(project.with("b.css", "b { color: red }"), 0, &["a.css", "b.css"]);
}

#[test]
fn an_edit_reads_only_its_file_and_the_update_after_it_nothing() {
    let (profile, project) = (profile(), Project::new());
    let options = under(&profile);
    let first = ModuleGraph::new(&project.source(), &options);
    let (edited, parses) =
        counted(|| first.edit(4, 1, &Edit::Text("Sum".into()), &options).unwrap());
    // The old text, to find the element in it, and the new one.
    assert_eq!(parses, 2);
    let source = project.with("Card.tsx", &CARD.replace("Total", "Sum")).source();
    let (next, parses) = counted(|| edited.revision.update(&source, &options));
    assert_eq!((parses, built(&next, &first)), (0, vec!["Card.tsx"]));
}

#[test]
fn a_component_that_moves_to_another_file_keeps_its_sites() {
    let (profile, project) = (profile(), Project::new());
    let before = project.with("Card.tsx", &[CARD, BADGE].concat()).with("z.tsx", "<hr />");
    let after = project.with("Badge.tsx", BADGE).with("z.tsx", "<hr />");
    let first = ModuleGraph::new(&before.source(), &under(&profile));
    let matched = first.update(&after.source(), &under(&profile)).match_sites(&first);
    assert_eq!(matched.sites, [0, 1, 2, 5, 6, 3, 4, 7]);
    assert_eq!(matched.components.get("Badge.tsx#Badge").unwrap(), "Card.tsx#Badge");
}

#[test]
fn an_entry_serves_no_other_profile() {
    let (source, first) = (Project::new().source(), profile());
    let graph = ModuleGraph::new(&source, &under(&first));
    let bare = Profile::from_json(r#"{"name":"test"}"#).unwrap();
    assert!(!graph.update(&source, &under(&bare)).into_output().ok);
    assert!(graph.into_output().ok);
}

#[test]
fn a_dropped_graph_frees_what_no_other_shares() {
    let (profile, project) = (profile(), Project::new());
    let first = ModuleGraph::new(&project.source(), &under(&profile));
    let entries = Vec::from_iter(first.nodes.iter().map(|it| std::sync::Arc::downgrade(&it.entry)));
    let alive = || Vec::from_iter(entries.iter().map(|entry| entry.strong_count()));
    let second = first.update(&project.with("Card.tsx", BADGE).source(), &under(&profile));
    drop(first);
    assert_eq!(alive(), [1, 0, 1, 1]);
    drop(second);
    assert_eq!(alive(), [0; 4]);
}

fn change(project: &mut Project, rng: &mut Rng) {
    const NAMES: [&str; 8] = [
        "App.tsx",
        "Card.tsx",
        "Card.jsx",
        "Card/index.tsx",
        "hooks.ts",
        "a.css",
        "b.css",
        "A.tsx",
    ];
    const EDITS: [(&str, &str); 9] = [
        ("<b>", "<hr /><b>"),
        ("<h1>Shop</h1>", "<h1>Shop</h1>{n && <em>{history.state}</em>}"),
        ("useState(0", "useState(0 + 1"),
        ("./Card", "@/Card"),
        ("@/Card", "./Card"),
        ("import Card", "import Unused"),
        ("export default f", "enum E { A } export default f"),
        ("return <", "return <<"),
        ("export const useCount", "export * from './A'; const useCount"),
    ];
    let name = NAMES[rng.usize(..NAMES.len())].to_owned();
    let some = project.files.keys().nth(rng.usize(..project.files.len().max(1))).cloned();
    let some = some.unwrap_or_default();
    match rng.u8(..16) {
        0 => _ = project.files.remove(&some),
        1 => project
            .files
            .remove(&some)
            .into_iter()
            .for_each(|it| *project = project.with(&name, &it)),
        2 => project.entry = some,
        3..6 if name.ends_with("css") => *project = project.with(&name, "b { color: red }"),
        3..6 => *project = project.with(&name, [CARD, CARD, BADGE, HOOKS][rng.usize(..4)]),
        6..8 => *project = Project::new(),
        _ => {
            let (from, to) = EDITS[rng.usize(..EDITS.len())];
            project.files.values_mut().for_each(|text| *text = text.replacen(from, to, 1));
        }
    }
}

#[test]
fn any_sequence_of_updates_gives_what_a_graph_used_once_does() {
    let (mut rng, profile) = (Rng::with_seed(14), profile());
    let (mut project, mut passed, mut shared) = (Project::new(), 0, 0);
    let mut history = vec![(ModuleGraph::default(), Revision::new(&[], false), Output::default())];
    for _ in 0..1500 {
        change(&mut project, &mut rng);
        let (mut options, mut shown) = (under(&profile), project.clone());
        (options.partial, options.rewritten) = (rng.u8(..6) == 0, rng.u8(..30) == 0);
        if let Some(text) = shown.files.get_mut(&project.entry).filter(|_| options.partial) {
            text.truncate(rng.usize(text.len() / 2..=text.len()));
        }
        let source = match shown.files.get("App.tsx") {
            Some(text) if rng.u8(..20) == 0 => text.as_str().into(),
            _ => shown.source(),
        };
        let (base, old_revision, old) =
            &history[rng.usize(history.len().saturating_sub(3)..history.len())];
        let graph = base.update(&source, &options);
        let expected = Transformer::default().link(&source, &options);
        assert_eq!(graph.clone().into_output(), expected, "{source:?}");

        let update = graph.since(Some(base));
        for (number, file) in update.files.iter().enumerate().filter(|_| update.runs) {
            let module = match file {
                FileUpdate::Same(before) => &old.linked.as_ref().unwrap().modules[*before],
                FileUpdate::Built { module, .. } => module,
            };
            assert_eq!(*module, expected.linked.as_ref().unwrap().modules[number], "{source:?}");
            shared += usize::from(matches!(file, FileUpdate::Same(_)));
        }
        let files = Files::new(&source, None).map_or(Vec::new(), |files| files.list);
        let revision = Revision::new(&files, options.partial);
        if !options.rewritten && !base.purpose.is_rewritten {
            let matched = graph.match_sites(base);
            assert_eq!(matched.sites.len(), expected.sites.len());
            assert_eq!(matched, match_revisions(old_revision, &revision), "{source:?}");
        }
        passed += usize::from(expected.ok);
        history.push((graph, revision, expected));
    }
    assert!(passed > 500 && shared > 500, "{passed} programs, {shared} shared modules");
}
