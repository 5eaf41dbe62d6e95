//! Which of a profile's libraries an address on a CDN stands for.
//!
//! ```text
//! https://unpkg.com/three@0.160.0/build/three.min.js          three   0.160.0   build/three.js
//! https://cdnjs.cloudflare.com/ajax/libs/d3/7.8.5/d3.min.js   d3      7.8.5     d3.js
//! https://cdn.tailwindcss.com?plugins=forms                   cdn.tailwindcss.com
//! ```

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Their paths are `name/version/file`, after this prefix.
const FOLDER_HOSTS: [&str; 9] = [
    "cdnjs.cloudflare.com/ajax/libs/",
    "ajax.googleapis.com/ajax/libs/",
    "cdn.bootcdn.net/ajax/libs/",
    "cdn.bootcss.com/",
    "cdn.staticfile.org/",
    "cdn.staticfile.net/",
    "stackpath.bootstrapcdn.com/",
    "maxcdn.bootstrapcdn.com/",
    "netdna.bootstrapcdn.com/",
];

/// Their paths are `name@version/file`, after this prefix.
const PACKAGE_HOSTS: [&str; 10] = [
    "cdn.jsdelivr.net/npm/",
    "fastly.jsdelivr.net/npm/",
    "gcore.jsdelivr.net/npm/",
    "unpkg.com/",
    "esm.sh/",
    "esm.run/",
    "cdn.skypack.dev/",
    "ga.jspm.io/npm:",
    "jspm.dev/",
    "aistudiocdn.com/",
];

/// What a page asks for an address as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    /// A classic script.
    Script,
    /// An ES module.
    Module,
    /// A style sheet.
    Style,
}

/// Addresses that lead to one library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Address {
    /// What the page asks for.
    pub r#as: Resource,
    /// Names on npm or cdnjs, in lower case. On any other host, the host's name.
    pub packages: Vec<String>,
    /// How the version starts, with a dot after it: `2.` is 2 and 2.9.4. Without the list, any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub versions: Option<Vec<String>>,
    /// The file in the package, in lower case and without `.min`, where `*` is any text. Without the list, any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub files: Option<Vec<String>>,
    /// The library's specifier. If it is empty, the profile has nothing for these addresses.
    pub library: String,
}

/// An address or a bare specifier, taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Package<'a> {
    /// The package, or the host if that is no known CDN.
    pub name: &'a str,
    /// Empty if it names none.
    pub version: &'a str,
    /// Empty if it names none.
    pub file: &'a str,
}

impl<'a> Package<'a> {
    /// Reads an absolute address, or a bare specifier.
    pub fn of(address: &'a str) -> Self {
        let address = address.split(['?', '#']).next().unwrap_or_default();
        let Some((_, place)) = address.split_once("//") else { return Self::on_npm(address) };
        let place = place.strip_prefix("www.").unwrap_or(place);
        let after = |host: &&str| {
            let has_host = place.get(..host.len()).is_some_and(|it| it.eq_ignore_ascii_case(host));
            has_host.then(|| &place[host.len()..])
        };
        let split = |path: &'a str| path.split_once('/').unwrap_or((path, ""));
        if let Some(path) = FOLDER_HOSTS.iter().find_map(after) {
            let (name, rest) = split(path);
            let (version, file) = split(rest);
            Self { name, version, file }
        } else if let Some(path) = PACKAGE_HOSTS.iter().find_map(after) {
            // esm.sh may name a build of its own first, and marks a package with `*`.
            let is_build =
                |it: &str| it.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
            let path = if is_build(split(path).0) { split(path).1 } else { path };
            Self::on_npm(path.trim_start_matches('*').trim_end_matches("/+esm"))
        } else if let Some(path) = after(&"cdn.jsdelivr.net/gh/") {
            Self::on_npm(split(path).1)
        } else {
            let (name, file) = split(place);
            Self { name, version: "", file }
        }
    }

    fn on_npm(path: &'a str) -> Self {
        let scope =
            if path.starts_with('@') { path.find('/').map_or(path.len(), |at| at + 1) } else { 0 };
        let end = path[scope..].find('/').map_or(path.len(), |at| scope + at);
        let name_end = path[scope..end].find('@').map_or(end, |at| scope + at);
        let (version, file) = (&path[name_end..end], &path[end..]);
        let (version, file) = (version.trim_start_matches('@'), file.trim_start_matches('/'));
        Self { name: &path[..name_end], version, file }
    }

    /// The first of `addresses` that this is one of.
    pub fn find<'t>(&self, addresses: &'t [Address], resource: Resource) -> Option<&'t Address> {
        let version = self.version.trim_start_matches("%5E").trim_start_matches(['v', '^', '~']);
        let version = version.to_ascii_lowercase() + ".";
        let file = self.file.to_ascii_lowercase().replace(".min.", ".");
        let admits = |list: &Option<Vec<String>>, test: &dyn Fn(&str) -> bool| {
            list.as_ref().is_none_or(|list| list.iter().any(|it| test(it)))
        };
        addresses.iter().find(|address| {
            address.r#as == resource
                && address.packages.iter().any(|name| name.eq_ignore_ascii_case(self.name))
                && admits(&address.versions, &|start| version.starts_with(start))
                && admits(&address.files, &|pattern| fits(pattern, &file))
        })
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(head).and_then(|it| it.strip_suffix(tail));
    let after = |rest: &'_ str, part: &str| rest.find(part).map(|at| at + part.len());
    inside.is_some_and(|inside| {
        middle.split('*').try_fold(0, |at, part| Some(at + after(&inside[at..], part)?)).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_addresses_apart() {
        for (address, expected) in [
            (
                "https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js",
                "three.js|r128|three.min.js",
            ),
            ("//UNPKG.com/@scope/name@^2/a/b.js?module#x", "@scope/name|^2|a/b.js"),
            ("https://cdn.jsdelivr.net/npm/d3@7/+esm", "d3|7|"),
            ("https://esm.sh/v135/*marked", "marked||"),
            ("https://cdn.jsdelivr.net/gh/owner/lib@1.2/x.js", "lib|1.2|x.js"),
            ("http://cdn.tailwindcss.com?plugins=forms", "cdn.tailwindcss.com||"),
            ("three/addons/A.js", "three||addons/A.js"),
            ("@", "@||"),
        ] {
            let Package { name, version, file } = Package::of(address);
            assert_eq!([name, version, file].join("|"), expected);
        }
    }

    #[test]
    fn a_star_is_any_text() {
        assert!(fits("*orbit*.js", "examples/orbitcontrols.js") && fits("", "") && fits("a*", "a"));
        assert!(!fits("*orbit*.js", "orbit.css") && !fits("", "a") && !fits("ab*ba", "aba"));
    }
}
