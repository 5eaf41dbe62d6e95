//! The files of a program: their order, their kinds, and which of them a specifier names.

use std::borrow::Cow;
use std::collections::BTreeMap;

use oxc::span::Span;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use viv_profiles::{closest, list};

use crate::Problem;

/// The name of a lone text.
pub const DEFAULT_FILENAME: &str = "App.tsx";

const SCRIPT_EXTENSIONS: [&str; 8] = ["tsx", "ts", "jsx", "js", "mts", "mjs", "cts", "cjs"];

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
    /// JavaScript or TypeScript. The entry always is.
    Script,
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
}

impl<'s> Files<'s> {
    /// Lists the files of `source`. `filename` names a lone text.
    pub fn new(source: &'s Source, filename: Option<&'s str>) -> Result<Self, Problem> {
        match source {
            Source::Text(text) => Ok(Self::lone(text, filename)),
            Source::Files { files, entry } => Self::several(files, entry.as_deref()),
        }
    }

    #[inline(never)]
    fn several(files: &'s BTreeMap<String, String>, entry: Option<&str>) -> Result<Self, Problem> {
        let list = files.iter().map(|(name, text)| File { name, text, kind: kind_of(name) });
        let mut list: Vec<File> = list.collect();
        let sorted = Self::indexed(list.clone())?;
        let found = match entry {
            Some(entry) => sorted.find(&join("", entry)),
            None => sorted.usual_entry(),
        };
        let found = found.ok_or_else(|| no_entry(entry, &sorted.names()))? as usize;
        if !matches!(list[found].kind, Kind::Script | Kind::Text) {
            return Err(entry_is_no_script(list[found].name));
        }
        list[..=found].rotate_right(1);
        list[0].kind = Kind::Script;
        Self::indexed(list)
    }

    pub(crate) fn lone(text: &'s str, filename: Option<&'s str>) -> Self {
        let name = filename.unwrap_or(DEFAULT_FILENAME);
        Self { list: vec![File { name, text, kind: Kind::Script }], paths: BTreeMap::new() }
    }

    /// The name of each file, by number.
    pub fn names(&self) -> Vec<&'s str> {
        self.list.iter().map(|file| file.name).collect()
    }

    /// The number of the file that `specifier` names, when it is written in the file `importer`.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<u32> {
        if self.paths.is_empty() { None } else { self.resolve_path(importer, specifier) }
    }

    #[inline(never)]
    fn resolve_path(&self, importer: &str, specifier: &str) -> Option<u32> {
        if is_relative(specifier) {
            return self.find(&join(importer, specifier));
        }
        let aliased = ["@/", "~/", "/"].iter().find_map(|root| specifier.strip_prefix(root));
        // `react` must not find `react.js`; a bare path needs a folder or its whole name.
        if aliased.is_none() && !specifier.contains('/') {
            return self.paths.get(specifier).copied();
        }
        let path = join("", aliased.unwrap_or(specifier));
        // The root may be `src`, or the project may lie in a folder of its own.
        let importer = join("", importer);
        let folders = importer.match_indices('/').map(|(slash, _)| &importer[..=slash]);
        let folders = folders.filter(|_| aliased.is_some());
        let mut roots = ["", "src/", "@/"].into_iter().chain(folders);
        roots.find_map(|root| self.find(&format!("{root}{path}")))
    }

    fn indexed(list: Vec<File<'s>>) -> Result<Self, Problem> {
        let mut paths = BTreeMap::new();
        for (number, file) in list.iter().enumerate() {
            if let Some(other) = paths.insert(join("", file.name), number as u32) {
                return Err(same_path(list[other as usize].name, file.name));
            }
        }
        Ok(Self { list, paths })
    }

    /// A path as it is, with an extension, as a folder with an index, or with TypeScript's for `.js`.
    fn find(&self, path: &str) -> Option<u32> {
        let with_extension = |stem: &str| {
            let mut extensions = SCRIPT_EXTENSIONS.iter().chain(&["json"]);
            extensions.find_map(|extension| self.paths.get(&format!("{stem}.{extension}")))
        };
        let stem = path.rsplit_once('.').filter(|(_, end)| SCRIPT_EXTENSIONS.contains(end));
        (self.paths.get(path))
            .or_else(|| with_extension(path))
            .or_else(|| with_extension(format!("{path}/index").trim_start_matches('/')))
            .or_else(|| with_extension(stem?.0))
            .copied()
    }

    fn usual_entry(&self) -> Option<u32> {
        let is_script = |number: &u32| self.list[*number as usize].kind == Kind::Script;
        let mut scripts = (0..self.list.len() as u32).filter(is_script);
        let only = scripts.next().filter(|_| scripts.next().is_none());
        only.or_else(|| USUAL_ENTRIES.iter().find_map(|path| self.find(path).filter(is_script)))
    }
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

fn kind_of(name: &str) -> Kind {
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
