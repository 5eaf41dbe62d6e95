//! The scripts and style sheets that an app's `index.html` names. The frame's own parser reads the rest of it.

use crate::{Project, Styling, Tree};

/// Where a page that names no module has it, since its host adds the tag.
const USUAL_MAINS: [&str; 4] = ["index", "src/main", "src/index", "main"];

/// A `<script>` or a `<link>`.
pub(crate) struct Tag<'p> {
    attributes: &'p str,
    /// A script's code, and where that starts.
    pub code: &'p str,
    start: usize,
}

impl<'p> Tag<'p> {
    pub fn get(&self, wanted: &str) -> Option<&'p str> {
        let mut rest = self.attributes;
        loop {
            let (before, after) = rest.split_once('=')?;
            let after = after.trim_ascii_start();
            let value;
            (value, rest) = match after.as_bytes().first()? {
                b'"' => after[1..].split_once('"')?,
                b'\'' => after[1..].split_once('\'')?,
                _ => after.split_once(' ').unwrap_or((after, "")),
            };
            if before.split_ascii_whitespace().next_back()?.eq_ignore_ascii_case(wanted) {
                return Some(value.trim_ascii());
            }
        }
    }
}

pub(crate) fn tags(page: &str) -> Vec<Tag<'_>> {
    let lower = page.to_ascii_lowercase();
    let after =
        |from: usize, text: &str| lower[from..].find(text).map_or(page.len(), |at| from + at);
    let (mut tags, mut at) = (Vec::new(), after(0, "<"));
    while at < page.len() {
        let rest = &lower[at..];
        if rest.starts_with("<!--") {
            at = after(at, "-->");
        } else if rest.starts_with("<script") || rest.starts_with("<link") {
            let end = after(at, ">");
            let start = (end + 1).min(page.len());
            let next = if rest.starts_with("<link") { start } else { after(start, "</script") };
            tags.push(Tag { attributes: &page[at..end], code: &page[start..next], start });
            at = next;
        } else {
            at += 1;
        }
        at = after(at, "<");
    }
    tags
}

/// The project of the page at `path`, if that has a module which renders something.
pub(crate) fn read(tree: &dyn Tree, path: &str, root: &str) -> Option<Project> {
    let (name, page) = tree.find(path)?;
    let own = |address: &str| {
        let path = address.split('?').next()?.trim_start_matches("./").trim_start_matches('/');
        tree.find(&[root, path].concat()).or_else(|| tree.find(&[root, "public/", path].concat()))
    };
    let mut project =
        Project { root: root.to_owned(), page: Some(name.to_owned()), ..Project::default() };
    let mut module = None;
    for tag in tags(page) {
        let source = tag.get("src").unwrap_or_default();
        if source.contains("cdn.tailwindcss.com") {
            project.styling = Styling::Cdn;
        } else if source.contains("@tailwindcss/browser") {
            project.styling = Styling::Tailwind4;
        } else if tag.get("type") == Some("module") && !source.is_empty() {
            module = own(source).or(module);
        } else if tag.get("rel") == Some("stylesheet") {
            project.styles.extend(tag.get("href").and_then(own).map(|(name, _)| name.to_owned()));
        }
    }
    let renders = |(_, text): &(&str, &str)| text.contains("react-dom");
    let main = module.or_else(|| USUAL_MAINS.into_iter().filter_map(own).find(renders))?;
    // A page may also load a component's own file, or a script that has nothing to do with React.
    let is_component = main.1.contains("export default") && !renders(&main);
    (!is_component).then(|| Project { main: Some(main.0.to_owned()), ..project })
}

/// A page as a script: the code that configures Tailwind, where it stands, and spaces for all else.
pub fn config_script(page: &str) -> String {
    let mut bytes =
        Vec::from_iter(page.bytes().map(|it| if b"\r\n".contains(&it) { it } else { b' ' }));
    for Tag { code, start, .. } in
        tags(page).into_iter().filter(|it| it.code.contains("tailwind.config"))
    {
        bytes[start..start + code.len()].copy_from_slice(code.as_bytes());
    }
    String::from_utf8(bytes).unwrap_or_default()
}
