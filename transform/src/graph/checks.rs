//! Whether each import names something that exists, and what to tell the model when it does not.

use viv_profiles::{closest, list};

use super::exports::{Exports, Found};
use super::{ModuleGraph, Node};
use crate::diagnostics::MAX_DIAGNOSTICS;
use crate::files::{Kind, is_relative};
use crate::interface::{Dependency, ImportedName, Need, Target, Usage};
use crate::limits::MAX_STAR_STEPS;
use crate::{Diagnostic, LibrarySpec, Options, Problem, Profile, Severity};

pub(super) struct Checker<'c> {
    nodes: &'c [Node],
    profile: Option<&'c Profile>,
    has_many: bool,
    /// Made when a file or one of the profile's modules is first imported.
    exports: Option<Exports<'c>>,
    /// How many more errors and warnings could be shown. A suggestion is costly to find.
    errors_left: usize,
    warnings_left: usize,
}

impl<'c> Checker<'c> {
    pub fn new(graph: &'c ModuleGraph, options: &Options<'c>) -> Self {
        Self {
            nodes: &graph.nodes,
            profile: options.profile,
            has_many: graph.has_many,
            exports: None,
            errors_left: MAX_DIAGNOSTICS,
            warnings_left: if options.partial { 0 } else { MAX_DIAGNOSTICS },
        }
    }

    pub fn check(&mut self, dependency: &'c Dependency, problems: &mut Vec<Problem>) {
        let is_elided = dependency.need == Need::Elided;
        let has = |usage| dependency.names.iter().any(|name| name.usage == usage);
        match &dependency.target {
            _ if self.errors_left == 0 => {}
            Target::Unknown if !is_elided => self.add(self.unknown_import(dependency), problems),
            Target::Unknown if has(Usage::Unused) && !has(Usage::Type) => {
                problems.push(unused_unknown_import(dependency));
            }
            _ if is_elided => {}
            Target::Unknown => {}
            Target::Absent(_) if dependency.specifier.contains('?') => {}
            Target::Absent(_) => problems.push(absent_asset(dependency)),
            Target::Library(specifier) => {
                let library = self.profile.and_then(|it| it.library(specifier));
                let Some(library) = library.filter(|it| it.exports.is_some() && !it.more) else {
                    return;
                };
                for name in used_names(dependency) {
                    let left = if library.open { self.warnings_left } else { self.errors_left };
                    if left > 0 && !library.lists(&name.name) {
                        self.add(self.unknown_in_library(dependency, library, name), problems);
                    }
                }
            }
            _ => self.check_exports(dependency, problems),
        }
    }

    fn add(&mut self, problem: Problem, problems: &mut Vec<Problem>) {
        *(if problem.is_error() { &mut self.errors_left } else { &mut self.warnings_left }) -= 1;
        problems.push(problem);
    }

    /// For an import of one of the program's files, or of the profile's modules.
    fn check_exports(&mut self, dependency: &'c Dependency, problems: &mut Vec<Problem>) {
        for name in used_names(dependency) {
            let exports =
                self.exports.get_or_insert_with(|| Exports::new(self.nodes, self.profile));
            let Some(module) = exports.module(&dependency.target) else { return };
            let problem = match exports.find((module, &name.name)) {
                _ if self.errors_left == 0 => return,
                Found::Yes => continue,
                Found::No => unknown_export(dependency, name, &exports.names(module)),
                Found::Ambiguous(one, other) => {
                    ambiguous_export(dependency, name, exports.name_of(one), exports.name_of(other))
                }
                Found::TooCostly => {
                    self.errors_left = 1;
                    too_many_stars(name)
                }
            };
            self.add(problem, problems);
        }
    }

    fn unknown_import(&self, dependency: &Dependency) -> Problem {
        let Dependency { specifier, span, .. } = dependency;
        let available = self.profile.map(|it| it.spec().specifiers()).unwrap_or_default();
        let offer = match available.as_slice() {
            [] => "This sandbox has no modules, so write the code yourself.".to_owned(),
            names => format!("These can be imported: {}.", list(names, 200)),
        };
        if specifier.contains("://")
            || specifier.starts_with("//")
            || specifier.starts_with("data:")
        {
            let shown = &specifier[..specifier.floor_char_boundary(200)];
            let message = format!("`{shown}` is a URL, and the sandbox has no network.");
            let mut parts = specifier.split(['/', '@', '?']);
            let help = match parts.find(|part| available.contains(part)) {
                Some(name) => format!("Import `{name}` by its name. {offer}"),
                None => offer,
            };
            return Problem::error("remote-import", *span, message).with_help(help);
        }
        let files: Vec<&str> = self.nodes.iter().map(|node| &*node.entry.name).collect();
        if is_relative(specifier) {
            let help = if self.has_many {
                let stem = |name: &'c str| {
                    let leaf = name.rsplit('/').next().unwrap_or(name);
                    leaf.split('.').next().unwrap_or(leaf)
                };
                let leaf = specifier.rsplit('/').next().and_then(|leaf| leaf.split('.').next());
                let leaf = leaf.unwrap_or_default();
                let near = closest(leaf, files.iter().map(|name| stem(name))).unwrap_or(leaf);
                let meant = files.iter().find(|name| stem(name) == near);
                let hint = meant.map(|name| format!("Did you mean `{name}`? ")).unwrap_or_default();
                format!("{hint}Add the file, or import one of these: {}.", list(&files, 60))
            } else {
                "The source is a single file. Write that module's code in it.".to_owned()
            };
            let message = format!("There is no file `{specifier}`.");
            return Problem::error("unknown-import", *span, message).with_help(help);
        }
        let hint = closest(specifier, available.iter().copied());
        let mut help =
            hint.map(|name| format!("Did you mean `{name}`? ")).unwrap_or_default() + &offer;
        if self.has_many
            && self.nodes.iter().skip(1).any(|node| node.entry.file().kind == Kind::Script)
        {
            help += &format!(" The source's own files are: {}.", list(&files, 60));
        }
        // The name goes into a command, so it must be one that npm allows.
        let is_package = !specifier.starts_with(['-', '/'])
            && !specifier.starts_with("@/")
            && specifier.bytes().all(|it| it.is_ascii_alphanumeric() || b"@/._-".contains(&it));
        if is_package && self.profile.is_some_and(|it| !it.spec().libraries.is_empty()) {
            help += &format!(" The host can add it with `npx viv pack {specifier}`.");
        }
        Problem::error("unknown-import", *span, format!("`{specifier}` is not available here."))
            .with_help(help)
    }

    fn unknown_in_library(
        &self,
        dependency: &Dependency,
        library: &LibrarySpec,
        name: &ImportedName,
    ) -> Problem {
        let exports = Vec::from_iter(library.exports.iter().flatten().map(String::as_str));
        let mut problem = unknown_export(dependency, name, &exports);
        if library.open {
            problem.severity = Severity::Warning;
            problem.message.push_str(" A placeholder stands in for it.");
        } else if let Some(profile) = self.profile.filter(|_| name.name != "default")
            && let Some(other) = profile.exporters(&name.name).first()
        {
            let help = problem.help.unwrap_or_default();
            problem.help = Some(format!("`{other}` exports that name. {help}"));
        }
        problem
    }
}

fn used_names(dependency: &Dependency) -> impl Iterator<Item = &ImportedName> {
    dependency.names.iter().filter(|it| it.usage == Usage::Value && it.name != "*")
}

fn unknown_export(dependency: &Dependency, name: &ImportedName, exports: &[&str]) -> Problem {
    let specifier = &dependency.specifier;
    let message = match name.name.as_str() {
        "default" => format!("`{specifier}` has no default export."),
        other => format!("`{specifier}` does not export `{other}`."),
    };
    let help = match (closest(&name.name, exports.iter().copied()), exports) {
        (Some(near), _) => format!("Did you mean `{near}`?"),
        (None, []) => "It exports nothing.".to_owned(),
        (None, ["default"]) => {
            format!("It has only a default export: `import {} from \"{specifier}\"`.", name.name)
        }
        (None, _) if exports.len() > 200 => "Use a name that it has.".to_owned(),
        (None, _) => format!("It exports: {}.", list(exports, 60)),
    };
    Problem::error("unknown-export", name.span, message).with_help(help)
}

fn ambiguous_export(
    dependency: &Dependency,
    name: &ImportedName,
    one: &str,
    other: &str,
) -> Problem {
    let message = format!(
        "`{}` has `{}` from both `{one}` and `{other}`, and it is not clear which is meant.",
        dependency.specifier, name.name
    );
    Problem::error("duplicate-export", name.span, message)
        .with_help("Import it from the one that is meant, or rename the other.")
}

fn too_many_stars(name: &ImportedName) -> Problem {
    let message = format!(
        "The imported names pass through `export *` more than {MAX_STAR_STEPS} times, which is the limit."
    );
    Problem::error("too-large", name.span, message)
        .with_help("Import each name from the file that declares it.")
}

fn unused_unknown_import(dependency: &Dependency) -> Problem {
    let message = format!("`{}` is not available here, and is not used.", dependency.specifier);
    Problem::warning("unknown-import", dependency.span, message).with_help("Remove the import.")
}

fn absent_asset(dependency: &Dependency) -> Problem {
    let message = format!("There is no file `{}`, so it was left out.", dependency.specifier);
    Problem::warning("missing-asset", dependency.span, message)
        .with_help("Hand the file in with the source, or write the style or drawing inline.")
}

pub(super) fn broken_module(dependency: &Dependency, cause: &Diagnostic) -> Problem {
    let Diagnostic { file, message, range, .. } = cause;
    let line = range.start.line;
    let message = format!("The profile's module `{file}` cannot be used (line {line}): {message}");
    Problem::error("profile-module", dependency.span, message)
        .with_help("The fault is the host's. Do without this import.")
}
