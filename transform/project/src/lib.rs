//! How an app that is handed in as it is checked in starts: from its `index.html`, or from Next's `app` folder.
//!
//! This crate reads no script. It says which files a program starts from, and `viv-transform` follows
//! their imports.
//!
//! ```
//! assert!(viv_project::is_version_4(r#"@import "tailwindcss";"#));
//! assert!(viv_project::is_secret("app/.env.local"));
//! ```
#![warn(missing_docs)]

mod page;
mod settings;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use page::config_script;
pub use settings::Settings;

/// The files that Next's app router gives a meaning to.
const ROUTE_FILES: [&str; 7] =
    ["page", "layout", "template", "loading", "error", "not-found", "global-error"];
/// What is in these folders is no source.
const BUILT: [&str; 5] = ["node_modules", "dist", "build", "out", ".next"];

/// The files of a source.
pub trait Tree {
    /// Every path in its normal form, in order.
    fn paths(&self) -> Vec<&str>;
    /// The name and the text of the file at a path, which may lack a script's extension.
    fn find(&self, path: &str) -> Option<(&str, &str)>;
}

/// What a frame needs to know of a project. Files go by their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Project {
    /// The folder that it is in, with a slash, or nothing.
    pub root: String,
    /// Its `index.html`.
    pub page: Option<String>,
    /// The module of that page, which renders the app.
    pub main: Option<String>,
    /// The files of Next's app router: each path within `app/`, without its extension, and the file.
    pub routes: Vec<(String, String)>,
    /// Style sheets that apply although nothing that runs imports them.
    pub styles: Vec<String>,
    /// Its `tailwind.config`.
    pub config: Option<String>,
    /// The file that gives the screen if neither `main` nor `routes` do.
    pub component: Option<String>,
    /// What gives its classes their rules.
    pub styling: Styling,
}

/// What gives a project's classes their rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Styling {
    /// The profile's Tailwind, as for a lone component.
    #[default]
    Profile,
    /// Nothing but its own CSS.
    Plain,
    /// Tailwind 3, where its CSS says so.
    Tailwind3,
    /// Tailwind 3, after all of its CSS.
    Cdn,
    /// Tailwind 4.
    Tailwind4,
}

impl Project {
    /// `None` if nothing in the files makes them more than a component and its imports.
    /// `entry` is the name of the file that the host has asked for.
    pub fn find(tree: &dyn Tree, entry: Option<&str>) -> Option<(Self, Settings)> {
        let mut paths = tree.paths();
        paths.retain(|path| !path.split('/').any(|part| BUILT.contains(&part)));
        let mut project = Self::default();
        let has_next =
            |path: &&str| path.ends_with("package.json") && text(tree, path).contains("\"next\":");
        if !paths.iter().any(has_next) {
            project.find_page(tree, &paths);
        }
        if project.main.is_none() {
            project.find_routes(tree, &paths);
        }
        if entry.is_some() && entry != project.main.as_deref() {
            project = Self { root: project.root, ..Self::default() };
        }

        let root = project.root.clone();
        let own = |path: &str| tree.find(&[&root, path].concat());
        project.config = own("tailwind.config").map(|(name, _)| name.to_owned());
        let page = project.page.as_deref().map_or("", |name| text(tree, name));
        let settings = Settings::read(tree, &root, page);
        let manifest = own("package.json").map(|(_, text)| text);
        let is_app = project.starts_itself() || manifest.is_some() || project.config.is_some();
        if project.styling == Styling::Profile && project.config.is_some() {
            project.styling = Styling::Tailwind3;
        } else if project.styling == Styling::Profile
            && project.starts_itself()
            && manifest.is_some_and(|it| !it.contains("tailwind"))
        {
            project.styling = Styling::Plain;
        }
        let public = [&root, "public/"].concat();
        let has_assets = paths
            .iter()
            .any(|path| path.starts_with(&public) || text(tree, path).starts_with(BYTES));
        (is_app || has_assets || settings.has_aliases()).then_some((project, settings))
    }

    /// Whether it has a start of its own, and not only a component.
    pub fn starts_itself(&self) -> bool {
        self.main.is_some() || !self.routes.is_empty()
    }

    /// The files that it starts from, each with whether its first screen is sure to need it.
    pub fn roots(&self) -> Vec<(&str, bool)> {
        let mut roots = Vec::new();
        for name in self.main.iter().chain(&self.styles) {
            roots.push((name.as_str(), true));
        }
        for (path, name) in &self.routes {
            let mut parts = path.split('/').filter(|part| !part.starts_with('('));
            let is_home = matches!(parts.next(), Some("page")) || path == "layout";
            roots.push((name, is_home && parts.next().is_none()));
        }
        for name in self.page.iter().chain(&self.config) {
            roots.push((name, false));
        }
        roots.extend(self.component.as_deref().map(|name| (name, !self.starts_itself())));
        roots
    }

    fn find_page(&mut self, tree: &dyn Tree, paths: &[&str]) {
        for path in paths.iter().filter(|path| path.rsplit('/').next() == Some("index.html")) {
            let root = path.trim_end_matches("index.html").trim_end_matches("public/");
            if self.main.is_none() || root.len() < self.root.len() {
                *self = page::read(tree, path, root).unwrap_or_else(|| self.clone());
            }
        }
    }

    fn find_routes(&mut self, tree: &dyn Tree, paths: &[&str]) {
        let routes = || paths.iter().filter_map(|path| Some((route_of(path)?, *path)));
        let Some(((app, _), _)) = routes().min_by_key(|((app, _), _)| app.len()) else { return };
        for ((_, inside), path) in routes().filter(|((other, _), _)| *other == app) {
            self.routes
                .extend(tree.find(path).map(|(name, _)| (inside.to_owned(), name.to_owned())));
        }
        // A page by itself is a component like any other.
        if self.routes.len() < 2 || !self.routes.iter().any(|(path, _)| path.ends_with("page")) {
            return self.routes.clear();
        }
        self.root = app.trim_end_matches("app/").trim_end_matches("src/").to_owned();
    }
}

/// What the text of a file that was handed in as bytes starts with. The rest tells it from other bytes.
pub const BYTES: char = '\0';

/// Whether a style sheet asks for Tailwind 4.
pub fn is_version_4(css: &str) -> bool {
    css.contains("@import \"tailwindcss\"") || css.contains("@import 'tailwindcss'")
}

/// Whether a file holds secrets, and so is never read.
pub fn is_secret(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| name == ".env" || name.starts_with(".env."))
}

/// The `app/` folder that a route's file is in, and its path there without its extension.
fn route_of(path: &str) -> Option<(&str, &str)> {
    let (stem, extension) = path.rsplit_once('.')?;
    let start = if path.starts_with("app/") { 0 } else { path.find("/app/")? + 1 };
    let (app, inside) = stem.split_at_checked(start + "app/".len())?;
    // Private folders, parallel routes and intercepting ones are no pages.
    let is_hidden = |part: &str| part.starts_with(['_', '@']) || part.starts_with("(.");
    let is_route = ["tsx", "jsx", "ts", "js"].contains(&extension)
        && ROUTE_FILES.contains(&inside.rsplit('/').next()?)
        && !inside.split('/').any(is_hidden);
    is_route.then_some((app, inside))
}

fn text<'t>(tree: &'t dyn Tree, path: &str) -> &'t str {
    tree.find(path).map_or("", |(_, text)| text)
}
