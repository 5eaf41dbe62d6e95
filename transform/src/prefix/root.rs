//! Which component is the screen, before the text says so.

use oxc::ast::ast::Program;

use super::cuts::Cut;
use crate::repair::components::{self, Component, DefaultExport};

/// How the names end of components that are part of a screen, though they take no props.
const PARTS: [&str; 11] = [
    "Icon",
    "Logo",
    "Spinner",
    "Loader",
    "Skeleton",
    "Fallback",
    "Provider",
    "Style",
    "Styles",
    "Divider",
    "Background",
];

/// The same, of parts that look by themselves as they will on the screen. The latest shows until there is a screen.
const BARS: [&str; 6] = ["Header", "Footer", "Nav", "Navbar", "NavBar", "Sidebar"];

pub enum Root<'a> {
    /// Nothing to show yet.
    None,
    /// The text has its default export.
    Exported,
    /// The name to export.
    Inferred(&'a str),
}

pub fn find<'a>(program: &Program<'a>, cut: &Cut, filename: &str) -> Root<'a> {
    let is_open = |component: &Component| component.span.end > cut.at;
    match components::default_export(program) {
        // An open component gets here once the first element that it returns has its `>`.
        Some(DefaultExport::Component(root))
            if is_open(&root) && root.result.is_none() && !root.mounts =>
        {
            return Root::None;
        }
        Some(_) => return Root::Exported,
        None => {}
    }

    let stem = filename.rsplit('/').next().and_then(|name| name.split('.').next());
    let is_named = |component: &Component| component.name == "App" || Some(component.name) == stem;
    let mut screens = components::declared(program);
    screens.retain(|component| {
        let is_part = component.needs_props || is_among(&PARTS, component);
        component.result.is_some() && (is_named(component) || !is_part)
    });
    // A newcomer takes over once it draws something, so that the screen does not go blank.
    if let [_, .., newest] = screens.as_slice()
        && is_open(newest)
        && newest.result.is_some_and(|result| cut.content < result)
    {
        screens.pop();
    }
    components::mark_used(program, &mut screens);
    let is_screen = |component: &Component| is_named(component) || !is_among(&BARS, component);
    let best = screens.iter().max_by_key(|it| (is_screen(it), !it.is_used, is_named(it)));
    best.map_or(Root::None, |component| Root::Inferred(component.name))
}

fn is_among(endings: &[&str], component: &Component) -> bool {
    endings.iter().any(|ending| component.name.ends_with(ending))
}
