//! What a project's `tsconfig.json`, import map and `package.json` say of its imports.

use viv_profiles::Package;

use crate::{Tree, page, text};

const TSCONFIGS: [&str; 3] = ["tsconfig.json", "tsconfig.app.json", "jsconfig.json"];

/// Where a project's specifiers lead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Patterns with at most one `*`, each with a path from the top of the source.
    paths: Vec<(String, String)>,
    /// The same, with packages' names.
    packages: Vec<(String, String)>,
    /// The major version of each dependency.
    versions: Vec<(String, String)>,
}

impl Settings {
    pub(crate) fn read(tree: &dyn Tree, root: &str, page: &str) -> Self {
        let mut settings = Self::default();
        let own = |name: &str| text(tree, &[root, name].concat());
        for config in TSCONFIGS.map(own) {
            let base = members(config, "compilerOptions").into_iter().find(|it| it.0 == "baseUrl");
            let folder = [root, base.map_or(".", |it| it.1), "/"].concat();
            for (pattern, path) in members(config, "paths") {
                settings.paths.push((pattern.to_owned(), [&folder, path].concat()));
            }
            settings.paths.extend(base.map(|_| ("*".to_owned(), folder + "*")));
        }
        for tag in page::tags(page).iter().filter(|tag| tag.get("type") == Some("importmap")) {
            for (specifier, address) in members(tag.code, "imports") {
                let star = if specifier.ends_with('/') { "*" } else { "" };
                let address = [address, star].concat();
                let (list, place) = match address.contains("//") {
                    true => (&mut settings.packages, specifier_at(&address)),
                    false => (&mut settings.paths, [root, &address].concat()),
                };
                list.push(([specifier, star].concat(), place));
            }
        }
        for (name, range) in members(own("package.json"), "dependencies") {
            let major = range.trim_start_matches(['^', '~']).split('.').next().unwrap_or_default();
            settings.versions.push((name.to_owned(), major.to_owned()));
        }
        settings
    }

    pub(crate) fn has_aliases(&self) -> bool {
        !self.paths.is_empty()
    }

    /// The paths that a specifier which is not relative may mean, the best first.
    pub fn paths_for(&self, specifier: &str) -> Vec<String> {
        apply(&self.paths, specifier)
    }

    /// The libraries that it may mean, the best first. `name@8` is that major version.
    pub fn libraries_for(&self, specifier: &str) -> Vec<String> {
        let version = self.versions.iter().filter(|(name, _)| name == specifier);
        let mut found = Vec::from_iter(version.map(|(name, major)| [name, "@", major].concat()));
        found.push(specifier.to_owned());
        found.extend(apply(&self.packages, specifier));
        found.extend(specifier.contains("://").then(|| specifier_at(specifier)));
        found
    }
}

/// As in TypeScript, the pattern with the most before its `*` wins.
fn apply(patterns: &[(String, String)], specifier: &str) -> Vec<String> {
    let mut found: Vec<(usize, String)> = Vec::new();
    for (pattern, target) in patterns {
        let middle = match pattern.split_once('*') {
            Some((head, tail)) => specifier.strip_prefix(head).and_then(|it| it.strip_suffix(tail)),
            None => (pattern == specifier).then_some(""),
        };
        let Some(middle) = middle else { continue };
        let place = found.iter().take_while(|(length, _)| *length <= middle.len()).count();
        found.insert(place, (middle.len(), target.replace('*', middle)));
    }
    found.into_iter().map(|(_, path)| path).collect()
}

/// The specifier of the module at an address on a CDN.
fn specifier_at(address: &str) -> String {
    match Package::of(address) {
        Package { name, file: "", .. } => name.to_owned(),
        Package { name, file, .. } => [name, "/", file].concat(),
    }
}

/// The strings in the first object called `name`, and in its lists, each with its key.
/// These files may have comments and commas that JSON does not allow.
fn members<'j>(json: &'j str, name: &str) -> Vec<(&'j str, &'j str)> {
    let (mut members, mut rest) = (Vec::new(), json);
    let (mut key, mut depth) = ("", 0);
    while let Some((sign, after)) =
        rest.split_at_checked(rest.ceil_char_boundary(1)).filter(|it| !it.0.is_empty())
    {
        let past = |end: &str| after.split_once(end).unwrap_or((after, ""));
        rest = after;
        match sign {
            "/" => rest = past(if after.starts_with('*') { "*/" } else { "\n" }).1,
            "{" if depth > 0 || key == name => depth += 1,
            "}" if depth == 1 => break,
            "}" if depth > 0 => depth -= 1,
            "\"" => {
                let length = after.match_indices('"').find(|(at, _)| !after[..*at].ends_with('\\'));
                let Some((length, _)) = length else { break };
                rest = &after[length + 1..];
                if rest.trim_ascii_start().starts_with(':') {
                    key = &after[..length];
                } else if depth == 1 {
                    members.push((key, &after[..length]));
                }
            }
            _ => {}
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_tsconfig_with_comments() {
        let config = r#"{ /* "paths": { "no": ["x"] } */ "compilerOptions": { // It's "é"
            "paths": { "@/*": ["./src/*", "./lib/*",], "a\"b": ["c"] }, "baseUrl": "." } }"#;
        let expected = [("@/*", "./src/*"), ("@/*", "./lib/*"), ("a\\\"b", "c")];
        assert_eq!(members(config, "paths"), expected);
        assert_eq!(members(config, "compilerOptions"), [("baseUrl", ".")]);
    }

    #[test]
    fn the_longest_pattern_wins() {
        let patterns = [("*", "any/*"), ("@ui/*", "ui/*"), ("@ui/a", "exact")];
        let patterns = patterns.map(|(pattern, path)| (pattern.to_owned(), path.to_owned()));
        assert_eq!(apply(&patterns, "@ui/a"), ["exact", "ui/a", "any/@ui/a"]);
    }
}
