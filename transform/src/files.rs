//! The files of a program: their order, their kinds, and which of them a specifier names.

use std::borrow::Cow;
use std::collections::BTreeMap;

use oxc::span::Span;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use viv_profiles::{SourceKind, closest, list};
use viv_project::{Project, Settings, Tree, is_secret};

use crate::Problem;

/// The name of a lone text.
pub const DEFAULT_FILENAME: &str = "App.tsx";

const SCRIPT_EXTENSIONS: [&str; 8] = ["tsx", "ts", "jsx", "js", "mts", "mjs", "cts", "cjs"];

/// Where a path that is not relative starts.
const ROOTS: [&str; 3] = ["", "src/", "@/"];

/// Where an entry is looked for when none is named, best first.
const USUAL_ENTRIES: [&str; 10] = [
    "App",
    "src/App",
    "app/page",
    "src/app/page",
    "page",
    "pages/index",
    "index",
    "src/index",
    "main",
    "src/main",
];

/// What is handed in: one text, or several files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Source<'s> {
    /// A program of one file.
    Text(Cow<'s, str>),
    /// A program of several files.
    Files {
        /// Each file's text, by path.
        #[ts(type = "Record<string, string>")]
        files: BTreeMap<String, String>,
        /// The path of the file whose default export is shown. Without it, a usual name is sought.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        entry: Option<String>,
    },
}

impl<'s> From<&'s str> for Source<'s> {
    fn from(text: &'s str) -> Self {
        Self::Text(Cow::Borrowed(text))
    }
}

/// How a file is read, which its extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// JavaScript or TypeScript. The entry is, unless it is a page.
    Script,
    /// An entry of this kind, which is not `Script`.
    Page(SourceKind),
    /// A style sheet.
    Css,
    /// A style sheet whose class names are its own, and its default export.
    CssModule,
    /// A value, as the default export.
    Json,
    /// An image, whose `data:` URL is the default export.
    Svg,
    /// Anything else. Its text is the default export.
    Text,
}

/// One file of a program.
#[derive(Clone, Copy, Debug)]
pub struct File<'s> {
    /// Its name as it was handed in.
    pub name: &'s str,
    /// Its text as it was handed in.
    pub text: &'s str,
    /// How it is read.
    pub kind: Kind,
}

/// The files of a program.
pub struct Files<'s> {
    /// The entry first, then the others by name. File numbers index it.
    pub list: Vec<File<'s>>,
    /// File numbers by normal path. Empty for a lone text, which nothing can import.
    paths: BTreeMap<String, u32>,
    /// Whether the entry was sought among the files, or is a lone text that has the default name.
    pub(crate) is_guessed: bool,
    /// Set if the files are more than a component and its imports.
    pub(crate) project: Option<(Project, Settings)>,
}

impl<'s> Files<'s> {
    /// Lists the files of `source`. `filename` names a lone text.
    pub fn new(source: &'s Source, filename: Option<&'s str>) -> Result<Self, Problem> {
        match source {
            Source::Text(text) => Ok(Self::lone(text, filename)),
            Source::Files { files, entry } => {
                let texts = files.iter().map(|(name, text)| (&**name, &**text));
                Self::several(texts.collect(), entry.as_deref())
            }
        }
    }

    /// Lists the files that have these names and texts, in any order.
    pub fn several(texts: Vec<(&'s str, &'s str)>, entry: Option<&str>) -> Result<Self, Problem> {
        let list = texts.into_iter().map(|(name, text)| File { name, text, kind: kind_of(name) });
        let mut list: Vec<File> = list.collect();
        list.sort_unstable_by_key(|file| file.name);
        let sorted = Self::indexed(list)?;
        let named = entry.and_then(|entry| sorted.find(&join("", entry)));
        let name = |number: u32| sorted.list[number as usize].name;
        let mut project = Project::find(&sorted, named.map(name));
        let usual = if entry.is_some() { named } else { sorted.usual_entry() };
        let mut found = usual;
        if let Some((project, _)) = &mut project {
            project.component = usual
                .map(name)
                .filter(|&it| Some(it) != project.main.as_deref())
                .map(str::to_owned);
            let start = project.main.as_ref().or(project.routes.first().map(|(_, name)| name));
            found = found.or_else(|| sorted.find(&join("", start.filter(|_| entry.is_none())?)));
        }
        let found = found.or_else(|| sorted.usual_page().filter(|_| entry.is_none()));
        let found = found.ok_or_else(|| no_entry(entry, &sorted.names()))? as usize;
        if !matches!(sorted.list[found].kind, Kind::Script | Kind::Text | Kind::Svg) {
            return Err(entry_is_no_script(sorted.list[found].name));
        }
        Ok(Self { is_guessed: entry.is_none(), project, ..sorted }.starting_at(found))
    }

    /// Puts the file with this number first. They are sorted by name.
    fn starting_at(mut self, entry: usize) -> Self {
        self.list[..=entry].rotate_right(1);
        self.list[0].kind = Kind::Script;
        for number in self.paths.values_mut().filter(|number| **number <= entry as u32) {
            *number = (*number + 1) % (entry as u32 + 1);
        }
        self
    }

    /// The same files with their page as the entry, if they have one and no entry was named.
    pub(crate) fn with_page(&self) -> Option<Self> {
        let page = self.list[self.usual_page().filter(|_| self.is_guessed)? as usize].name;
        Self::several(self.list.iter().map(|file| (file.name, file.text)).collect(), Some(page))
            .ok()
    }

    /// Lists a program of one file.
    pub fn lone(text: &'s str, filename: Option<&'s str>) -> Self {
        let name = filename.unwrap_or(DEFAULT_FILENAME);
        Self {
            list: vec![File { name, text, kind: Kind::Script }],
            paths: BTreeMap::new(),
            is_guessed: filename.is_none(),
            project: None,
        }
    }

    /// Lists files that are in order already. Unless there are `many`, none can be imported.
    pub(crate) fn listed(list: Vec<File<'s>>, has_many: bool) -> Result<Self, Problem> {
        if has_many {
            Self::indexed(list)
        } else {
            Ok(Self { list, paths: BTreeMap::new(), is_guessed: false, project: None })
        }
    }

    /// Whether they are more than a component and its imports.
    pub fn is_project(&self) -> bool {
        self.project.is_some()
    }

    pub(crate) fn has_many(&self) -> bool {
        !self.paths.is_empty()
    }

    /// The name of each file, by number.
    pub fn names(&self) -> Vec<&'s str> {
        self.list.iter().map(|file| file.name).collect()
    }

    /// The number of the file that `specifier` names, when it is written in the file `importer`.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<u32> {
        if self.paths.is_empty() || is_secret(specifier) {
            None
        } else {
            self.resolve_path(importer, specifier)
        }
    }

    /// [`resolve`](Self::resolve), which gives the file's name.
    pub(crate) fn name_of(&self, importer: &str, specifier: &str) -> Option<&'s str> {
        Some(self.list[self.resolve(importer, specifier)? as usize].name)
    }

    /// The file behind a specifier that ends in `?raw` or `?url`, and whether it is the former.
    pub(crate) fn queried(&self, importer: &str, specifier: &str) -> Option<(File<'s>, bool)> {
        let (path, query) = specifier.split_once('?')?;
        let number =
            self.resolve(importer, path).filter(|_| ["raw", "url", "inline"].contains(&query))?;
        let file = self.list[number as usize];
        Some((file, query == "raw" || query == "inline" && file.kind == Kind::Css))
    }

    fn resolve_path(&self, importer: &str, specifier: &str) -> Option<u32> {
        let settings = self.project.iter().filter(|_| !is_relative(specifier));
        let mut aliased = settings.flat_map(|(_, settings)| settings.paths_for(specifier));
        if let Some(found) = aliased.find_map(|path| self.find(&join("", &path))) {
            return Some(found);
        }
        // `react` must not find `react.js`; a bare path needs a folder or its whole name.
        if !is_relative(specifier) && !specifier.contains('/') {
            return self.paths.get(specifier).copied();
        }
        places(importer, specifier).iter().find_map(|place| self.find(&place.path))
    }

    fn indexed(list: Vec<File<'s>>) -> Result<Self, Problem> {
        let mut paths = BTreeMap::new();
        for (number, file) in list.iter().enumerate() {
            if let Some(other) = paths.insert(join("", file.name), number as u32) {
                return Err(same_path(list[other as usize].name, file.name));
            }
        }
        Ok(Self { list, paths, is_guessed: false, project: None })
    }

    fn find(&self, path: &str) -> Option<u32> {
        spellings(path).find_map(|path| self.paths.get(&path).copied())
    }

    /// The `index.html` nearest the top, or the only HTML file, or a page that is the only file.
    fn usual_page(&self) -> Option<u32> {
        if !crate::IS_WHOLE {
            return None;
        }
        let kind = |path: &str| crate::kind::of_language(extension(path));
        let is_alone = self.paths.len() == 1;
        let is_page = |path: &str| kind(path).is_some_and(|it| is_alone || it == SourceKind::Html);
        let pages = Vec::from_iter(self.paths.iter().filter(|it| is_page(it.0)));
        let indexes = pages.iter().filter(|it| it.0.rsplit('/').next() == Some("index.html"));
        let found =
            indexes.min_by_key(|it| it.0.len()).or(pages.first().filter(|_| pages.len() == 1));
        found.map(|it| *it.1)
    }

    fn usual_entry(&self) -> Option<u32> {
        let is_script = |number: &u32| self.list[*number as usize].kind == Kind::Script;
        let mut scripts = (0..self.list.len() as u32).filter(is_script);
        let only = scripts.next().filter(|_| scripts.next().is_none());
        only.or_else(|| USUAL_ENTRIES.iter().find_map(|path| self.find(path).filter(is_script)))
    }
}

impl Tree for Files<'_> {
    fn paths(&self) -> Vec<&str> {
        self.paths.keys().map(String::as_str).collect()
    }

    fn find(&self, path: &str) -> Option<(&str, &str)> {
        let file = self.list[self.find(&join("", path))? as usize];
        Some((file.name, file.text))
    }
}

/// A file that a specifier may mean.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Candidate {
    /// Its name.
    pub path: String,
    /// The folder that the specifier starts from. The program's root has to hold it.
    pub from: String,
}

/// The files that a specifier may mean, the nearest first. None, if it could name a package.
pub(crate) fn candidates(importer: &str, specifier: &str) -> Vec<Candidate> {
    if !is_relative(specifier) && without_alias(specifier).is_none() {
        return Vec::new();
    }
    // A disk may hold several projects, so the folders above the importer come before the roots.
    let places = places(importer, specifier);
    let (roots, folders) = places.split_at(ROOTS.len().min(places.len()));
    let mut found = Vec::new();
    for Candidate { path, from } in folders.iter().rev().chain(roots) {
        found.extend(spellings(path).map(|path| Candidate { path, from: from.clone() }));
    }
    found
}

/// Where a specifier leads, best first. Each path may still lack its extension.
fn places(importer: &str, specifier: &str) -> Vec<Candidate> {
    if is_relative(specifier) {
        return vec![Candidate { path: join(importer, specifier), from: join(importer, "") }];
    }
    let aliased = without_alias(specifier);
    let (path, importer) = (join("", aliased.unwrap_or(specifier)), join("", importer));
    // The project may lie in a folder of its own.
    let folders = importer.match_indices('/').map(|(slash, _)| &importer[..=slash]);
    let roots = ROOTS.into_iter().chain(folders.filter(|_| aliased.is_some()));
    roots.map(|root| Candidate { path: [root, &path].concat(), from: root.to_owned() }).collect()
}

fn without_alias(specifier: &str) -> Option<&str> {
    ["@/", "~/", "/"].iter().find_map(|root| specifier.strip_prefix(root))
}

/// A path as it is, with an extension, as a folder with an index, or with TypeScript's for `.js`.
fn spellings(path: &str) -> impl Iterator<Item = String> {
    let index = [path, "/index"].concat().trim_start_matches('/').to_owned();
    let stem = path.rsplit_once('.').filter(|(_, end)| SCRIPT_EXTENSIONS.contains(end));
    let stems = [path.to_owned(), index].into_iter().chain(stem.map(|it| it.0.to_owned()));
    let extended = stems.flat_map(|stem| {
        SCRIPT_EXTENSIONS.iter().chain(&["json"]).map(move |end| [&stem, ".", *end].concat())
    });
    [path.to_owned()].into_iter().chain(extended)
}

pub(crate) fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

/// `path`, seen from the folder of the file `from`, without `.`, `..` or a leading slash.
pub(crate) fn join(from: &str, path: &str) -> String {
    let folder = from.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder);
    let mut parts = Vec::new();
    for part in folder.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub(crate) fn extension(name: &str) -> &str {
    name.rsplit_once('.').map(|(_, end)| end).filter(|end| !end.contains('/')).unwrap_or("")
}

pub(crate) fn has_script_extension(name: &str) -> bool {
    SCRIPT_EXTENSIONS.contains(&extension(name))
}

/// How a file that is not the entry is read.
pub fn kind_of(name: &str) -> Kind {
    match extension(name) {
        "css" if name.ends_with(".module.css") => Kind::CssModule,
        "css" => Kind::Css,
        "json" => Kind::Json,
        "svg" => Kind::Svg,
        end if end.is_empty() || SCRIPT_EXTENSIONS.contains(&end) => Kind::Script,
        _ => Kind::Text,
    }
}

fn no_entry(entry: Option<&str>, names: &[&str]) -> Problem {
    let message = match entry {
        _ if names.is_empty() => "The source has no files.".to_owned(),
        Some(entry) => format!("The entry `{entry}` is not among the files."),
        None => "The source has several files, and does not say which is the entry.".to_owned(),
    };
    let help = match entry.and_then(|entry| closest(entry, names.iter().copied())) {
        _ if names.is_empty() => "Put each file's text in `files`, under its path.".to_owned(),
        Some(name) => format!("Did you mean `{name}`?"),
        None => format!("Set `entry` to one of: {}.", list(names, 40)),
    };
    Problem::error("no-entry", Span::empty(0), message).with_help(help)
}

fn entry_is_no_script(name: &str) -> Problem {
    Problem::error("no-entry", Span::empty(0), format!("The entry `{name}` is not a script."))
        .with_help("Set `entry` to the file that default-exports the component.")
}

fn same_path(first: &str, second: &str) -> Problem {
    let message = format!("`{first}` and `{second}` are the same path.");
    Problem::error("duplicate-file", Span::empty(0), message).with_help("Keep one of them.")
}
