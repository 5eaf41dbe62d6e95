//! Where the addresses of a page lead: to its own files, to the profile's libraries, or nowhere.

use std::collections::BTreeMap;

use oxc::span::Span;
use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use viv_profiles::{Package, Resource, list};

use super::Request;
use crate::diagnostics::MAX_DIAGNOSTICS;
use crate::files::{File, Kind, is_relative};
use crate::interface::{Dependency, ImportedName, Interface, Need, Target, Usage};
use crate::kind::starts_with;
use crate::{Problem, Profile};

/// The namespace of a module that is not here.
const NOTHING: &str = "{}";

/// The specifiers of a page's import maps.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct ImportMap {
    pub imports: BTreeMap<String, Option<String>>,
}

impl ImportMap {
    /// The address that `specifier` stands for: by its own entry, or by the longest folder that it is in.
    fn apply(&self, specifier: &str) -> Option<String> {
        let folders = specifier.rmatch_indices('/').map(|(at, _)| at + 1).take(32);
        [specifier.len()].into_iter().chain(folders).find_map(|end| {
            Some([self.imports.get(&specifier[..end])?.as_deref()?, &specifier[end..]].concat())
        })
    }
}

/// What a script or a style sheet turned out to be.
pub(super) enum Lead<'l> {
    Own(File<'l>),
    Library(String),
    /// It has been reported.
    Nowhere,
}

/// Follows the addresses of one file, and keeps what they make it depend on.
pub(super) struct Links<'l> {
    request: Request<'l>,
    pub interface: Interface,
    pub problems: Vec<Problem>,
    pub missing: Vec<String>,
    /// The dependency behind each file that is read before this one.
    used: FxHashMap<&'l str, usize>,
    reported: FxHashSet<String>,
}

impl<'l> Links<'l> {
    pub fn new(request: Request<'l>) -> Self {
        let (interface, used, reported) = Default::default();
        Self { request, interface, problems: Vec::new(), missing: Vec::new(), used, reported }
    }

    /// For a classic script or a style sheet.
    pub fn follow(&mut self, address: &str, resource: Resource, span: Span) -> Lead<'l> {
        let is_wanted = |file: &File| match resource {
            Resource::Style => matches!(file.kind, Kind::Css | Kind::CssModule),
            _ => file.kind == Kind::Script,
        };
        if let Some(file) = self.own(self.request.file.name, address).filter(is_wanted) {
            return Lead::Own(file);
        }
        let profile = self.request.profile.filter(|_| is_outside(address));
        if let Some(library) = profile.and_then(|it| library_at(it, address, resource)) {
            self.depend(Target::Library(library.clone()), &library, Need::Dynamic, span);
            return Lead::Library(library);
        }
        self.report(address, Some(resource), span);
        Lead::Nowhere
    }

    /// The dependency whose default export is the `data:` URL of an image, a font or a sound.
    pub fn asset(&mut self, address: &str, span: Span) -> Option<usize> {
        let address = address.trim();
        let is_here =
            ["#", "data:", "blob:", "about:", "%23"].iter().any(|it| starts_with(address, it));
        if is_here || address.is_empty() {
            return None;
        }
        let file = self.own(self.request.file.name, address).filter(is_asset);
        if file.is_none() {
            self.report(address, None, span);
        }
        file.map(|file| self.use_file(file, span))
    }

    /// The dependency for a file whose module runs first.
    pub fn use_file(&mut self, file: File<'l>, span: Span) -> usize {
        if let Some(&known) = self.used.get(file.name) {
            return known;
        }
        let index = self.depend(Target::File(file.name.to_owned()), file.name, Need::Static, span);
        self.used.insert(file.name, index);
        index
    }

    pub fn depend(&mut self, target: Target, specifier: &str, need: Need, span: Span) -> usize {
        let names = vec![ImportedName { name: "*".into(), span, usage: Usage::Value }];
        let specifier = specifier.to_owned();
        let dependency = Dependency { specifier, span, target, need, names, is_implied: false };
        self.interface.dependencies.push(dependency);
        self.interface.dependencies.len() - 1
    }

    /// What an import names. `page` is the file that the import map's own paths start from.
    pub fn module(&self, specifier: &str, imports: &ImportMap, page: &str) -> Target {
        let mapped = imports.apply(specifier);
        let (address, from) = match &mapped {
            Some(address) => (address.as_str(), page),
            None => (specifier, self.request.file.name),
        };
        let is_path = is_relative(address) || address.starts_with('/') && !is_outside(address);
        let provided = || self.request.profile.and_then(|it| module_at(it, address));
        let own = || self.own(from, address).map(|file| Target::File(file.name.to_owned()));
        let found = if is_path { own() } else { provided().or_else(own) };
        // The map may lead to a CDN that is unknown here, for a package that is not.
        let by_name = || module_at(self.request.profile?, specifier).filter(|_| !is_path);
        found.or_else(by_name).unwrap_or(Target::Absent(NOTHING.into()))
    }

    /// Reports the imports of a script that lead nowhere. Returns whether it needs one of them to start.
    pub fn report_imports(&mut self, interface: &mut Interface, imports: &ImportMap) -> bool {
        let mut is_stopped = false;
        for dependency in &mut interface.dependencies {
            if matches!(dependency.target, Target::Absent(_)) && dependency.need != Need::Elided {
                let address = imports.apply(&dependency.specifier);
                let address = address.as_deref().unwrap_or(&dependency.specifier);
                self.report(address, Some(Resource::Module), dependency.span);
                is_stopped |= dependency.need == Need::Static;
                dependency.need = Need::Elided;
            }
        }
        is_stopped
    }

    fn own(&self, from: &str, address: &str) -> Option<File<'l>> {
        let number = self.request.files.resolve(from, &as_path(address)?)?;
        Some(self.request.files.list[number as usize])
    }

    pub fn report(&mut self, address: &str, resource: Option<Resource>, span: Span) {
        if !self.reported.insert(address.to_owned()) {
            return;
        }
        let is_package = resource == Some(Resource::Module) && !address.starts_with(['.', '/']);
        let path = as_path(address).filter(|_| !is_package);
        if self.problems.len() < MAX_DIAGNOSTICS {
            let shown = &address[..address.floor_char_boundary(300)];
            self.problems.push(match path {
                Some(_) => missing_file(shown, span),
                None => outside_address(shown, resource, self.request.profile, span),
            });
        }
        self.missing.extend(path);
    }
}

/// The library that `profile` has for an address on a CDN.
pub fn library_at(profile: &Profile, address: &str, resource: Resource) -> Option<String> {
    let found = Package::of(address).find(&profile.spec().addresses, resource)?;
    profile.library(&found.library).map(|_| found.library.clone())
}

/// For an address or a bare specifier.
fn module_at(profile: &Profile, address: &str) -> Option<Target> {
    let package = Package::of(address);
    let listed = package.find(&profile.spec().addresses, Resource::Module);
    // A host's own module comes before the table.
    let exact =
        profile.resolve(address).filter(|it| listed.is_none() || matches!(it, Target::Provided(_)));
    exact.or_else(|| match (listed, package.file) {
        (Some(listed), _) => profile.resolve(&listed.library),
        (None, "") => profile.resolve(package.name),
        (None, file) => profile.resolve(&[package.name, "/", file].concat()),
    })
}

/// An image, or any file that is handed in as a `data:` URL.
pub(super) fn is_asset(file: &File) -> bool {
    file.kind == Kind::Svg || file.kind == Kind::Text && file.text.starts_with("data:")
}

fn is_outside(address: &str) -> bool {
    let is_scheme =
        |it: &str| it.bytes().all(|it| it.is_ascii_alphanumeric() || b"+-.".contains(&it));
    address.starts_with("//") || address.split_once(':').is_some_and(|it| is_scheme(it.0))
}

/// A relative address as a specifier.
fn as_path(address: &str) -> Option<String> {
    let path = address.split(['?', '#']).next().filter(|_| !is_outside(address))?;
    let path = percent_decode_str(path).decode_utf8_lossy();
    Some(if is_relative(&path) || path.starts_with('/') {
        path.into()
    } else {
        format!("./{path}")
    })
}

fn missing_file(address: &str, span: Span) -> Problem {
    Problem::warning(
        "missing-asset",
        span,
        format!("There is no file `{address}`, so it was left out."),
    )
    .with_help(
        "Hand the file in with the page, or write what it holds inline. An image other than SVG \
             is handed in as a `data:` URL.",
    )
}

fn outside_address(
    address: &str,
    resource: Option<Resource>,
    profile: Option<&Profile>,
    span: Span,
) -> Problem {
    let rows = profile.iter().flat_map(|it| &it.spec().addresses);
    let rows = rows.filter(|it| Some(it.r#as) == resource && !it.library.is_empty());
    let mut names: Vec<&str> = rows.filter_map(|it| Some(it.packages.first()?.as_str())).collect();
    names.sort_unstable();
    names.dedup();
    let way_out = match resource {
        None => "Draw it with inline SVG or CSS, or use a `data:` URL.",
        Some(Resource::Style) if address.contains("font") => {
            "Name a font that the system has, such as `system-ui`."
        }
        Some(Resource::Style) => "Write the rules in a `<style>`.",
        Some(_) => "Write that code in the page.",
    };
    let help = match names.is_empty() {
        true => way_out.to_owned(),
        false => format!("{way_out} These work from the usual CDNs: {}.", list(&names, 80)),
    };
    let message =
        format!("`{address}` was not loaded: the sandbox has no network, and no copy of it.");
    Problem::warning("outside-address", span, message).with_help(help)
}
