//! Whether each import names something that exists, and what to tell the model when it does not.

use std::collections::BTreeSet;

use viv_profiles::{closest, list};

use super::{Body, Profile, Unit};
use crate::diagnostics::MAX_DIAGNOSTICS;
use crate::files::{Kind, is_relative};
use crate::interface::{Dependency, ImportedName, Interface, Need, Target, Usage};
use crate::libraries::Library;
use crate::{Diagnostic, Problem, Severity};

pub(super) struct Checker<'c, 'a> {
    pub units: &'c [Unit<'a>],
    pub profile: Option<&'c Profile>,
    pub has_many: bool,
}

impl<'c> Checker<'c, '_> {
    pub fn check(&self, dependency: &Dependency, problems: &mut Vec<Problem>) {
        let is_elided = dependency.need == Need::Elided;
        let has = |usage| dependency.names.iter().any(|name| name.usage == usage);
        let mut used = used_names(dependency);
        match &dependency.target {
            _ if is_full(problems) => {}
            Target::Unknown if !is_elided => problems.push(self.unknown_import(dependency)),
            Target::Unknown if has(Usage::Unused) && !has(Usage::Type) => {
                problems.push(unused_unknown_import(dependency));
            }
            _ if is_elided => {}
            Target::Unknown => {}
            Target::Absent(_) => problems.push(absent_asset(dependency)),
            Target::Library(specifier) => {
                let library = self.profile.and_then(|it| it.libraries.get(specifier));
                let Some(library) = library.filter(|it| it.exports.is_some()) else { return };
                while let Some(name) = used.next().filter(|_| !is_full(problems)) {
                    if !library.lists(&name.name) {
                        problems.push(self.unknown_in_library(dependency, library, name));
                    }
                }
            }
            _ => self.check_exports(dependency, problems),
        }
    }

    /// For an import of one of the program's files, or of the profile's modules.
    #[inline(never)]
    fn check_exports(&self, dependency: &Dependency, problems: &mut Vec<Problem>) {
        let Some(exports) = self.exports(&dependency.target) else { return };
        let mut used = used_names(dependency);
        while let Some(name) = used.next().filter(|_| !is_full(problems)) {
            if !exports.contains(name.name.as_str()) {
                let exports = Vec::from_iter(exports.iter().copied());
                problems.push(unknown_export(dependency, name, &exports));
            }
        }
    }

    /// Every name that a module exports, if they can all be known.
    fn exports(&self, target: &Target) -> Option<BTreeSet<&'c str>> {
        let mut names = BTreeSet::new();
        let (mut pending, mut seen) = (vec![target], Vec::<&Interface>::new());
        while let Some(target) = pending.pop() {
            let interface = match target {
                Target::File(file) => {
                    let unit = &self.units[*file as usize];
                    let is_broken = matches!(unit.body, Body::Nothing)
                        || unit
                            .problems
                            .iter()
                            .any(|it| it.is_error() && it.code != "unknown-export");
                    (!is_broken).then_some(&unit.interface)?
                }
                Target::Provided(specifier) => {
                    let module = self.profile?.module(specifier)?;
                    module.error.is_none().then_some(&module.interface)?
                }
                _ => return None,
            };
            if seen.iter().any(|&known| std::ptr::eq(known, interface)) {
                continue;
            }
            // `export *` passes on everything but the default.
            let own = interface.exports.iter().map(|(name, _)| name.as_str());
            names.extend(own.filter(|&name| name != "default" || seen.is_empty()));
            seen.push(interface);
            pending.extend(interface.stars.iter().map(|&at| &interface.dependencies[at].target));
        }
        Some(names)
    }

    #[inline(never)]
    fn unknown_import(&self, dependency: &Dependency) -> Problem {
        let Dependency { specifier, span, .. } = dependency;
        let available = self.profile.map(|it| it.libraries.specifiers()).unwrap_or_default();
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
        let files: Vec<&str> = self.units.iter().map(|unit| unit.file.name).collect();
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
        if self.has_many && self.units.iter().skip(1).any(|unit| unit.file.kind == Kind::Script) {
            help += &format!(" The source's own files are: {}.", list(&files, 60));
        }
        Problem::error("unknown-import", *span, format!("`{specifier}` is not available here."))
            .with_help(help)
    }

    #[inline(never)]
    fn unknown_in_library(
        &self,
        dependency: &Dependency,
        library: &Library,
        name: &ImportedName,
    ) -> Problem {
        let exports = library.export_list();
        let mut problem = unknown_export(dependency, name, &exports);
        if library.open {
            problem.severity = Severity::Warning;
            problem.message.push_str(" A placeholder stands in for it.");
        } else if let Some(profile) = self.profile.filter(|_| name.name != "default")
            && let Some(other) = profile.libraries.exporters(&name.name).first()
        {
            let help = problem.help.unwrap_or_default();
            problem.help = Some(format!("`{other}` exports that name. {help}"));
        }
        problem
    }
}

fn is_full(problems: &[Problem]) -> bool {
    problems.len() >= MAX_DIAGNOSTICS && problems.last().is_some_and(Problem::is_error)
}

fn used_names(dependency: &Dependency) -> impl Iterator<Item = &ImportedName> {
    dependency.names.iter().filter(|it| it.usage == Usage::Value && it.name != "*")
}

#[inline(never)]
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

#[inline(never)]
fn unused_unknown_import(dependency: &Dependency) -> Problem {
    let message = format!("`{}` is not available here, and is not used.", dependency.specifier);
    Problem::warning("unknown-import", dependency.span, message).with_help("Remove the import.")
}

#[inline(never)]
fn absent_asset(dependency: &Dependency) -> Problem {
    let message = format!("There is no file `{}`, so it was left out.", dependency.specifier);
    Problem::warning("missing-asset", dependency.span, message)
        .with_help("Hand the file in with the source, or write the style or drawing inline.")
}

#[inline(never)]
pub(super) fn broken_module(dependency: &Dependency, cause: &Diagnostic) -> Problem {
    let Diagnostic { file, message, range, .. } = cause;
    let line = range.start.line;
    let message = format!("The profile's module `{file}` cannot be used (line {line}): {message}");
    Problem::error("profile-module", dependency.span, message)
        .with_help("The fault is the host's. Do without this import.")
}
