//! Finds the import that a model left out.
//!
//! Several libraries may export one name, so the way a tag is written decides: `<Badge>New</Badge>`
//! is the primitive, and `<Badge size={16} />` the icon. A host's own component comes before a primitive.

use oxc::span::Span;
use viv_identity::Lanes;
use viv_profiles::ProfileSpec;

use crate::parse::scan::{Kind, Nest, Scanner};
use crate::{Problem, Profile};

/// Names that stand for a whole library: the name, the specifier, and what to import.
const LIBRARY_NAMES: [(&str, &str, &str); 9] = [
    ("React", "react", "default"),
    ("ReactDOM", "react-dom", "default"),
    ("THREE", "three", "*"),
    ("Tone", "tone", "*"),
    ("Papa", "papaparse", "default"),
    ("d3", "d3", "*"),
    ("Recharts", "recharts", "*"),
    ("math", "mathjs", "*"),
    ("_", "lodash", "default"),
];

/// The names without a capital that are repaired, hooks aside. Others are too easily a typo.
const FUNCTIONS: &str = "memo forwardRef createContext createElement cloneElement createRef isValidElement lazy \
    startTransition createPortal motion cn";

/// Globals that a library might also export. As a value such a name is the global; as a tag it is not.
const GLOBALS: &str = "\
    Object Array String Number Boolean Math Date JSON Promise Map Set Error Symbol Intl Infinity NaN \
    Function Proxy Reflect RegExp Iterator WeakMap WeakSet BigInt Image Audio Option Text Comment Node \
    Element Document Window Event File Blob URL CSS History Location Navigation Navigator Screen Storage \
    Cache Clipboard Notification Range Selection Highlight Lock Worker Keyboard Bluetooth Animation Plugin \
    Presentation Gamepad Touch Sensor Request Response Headers Credential Crypto Performance Profiler \
    Scheduler Viewport Permissions Report Fence Ink Serial Origin Geolocation Translator Observable Attr";

const ICON_PROPS: &str = "\
    className size color strokeWidth stroke fill style key onClick width height aria-hidden aria-label";

/// A name that is read as a value, and that nothing in its file declares.
pub struct Unbound<'a> {
    /// The name.
    pub name: &'a str,
    /// Its first use.
    pub span: Span,
    /// Whether it is used as a JSX tag.
    pub is_tag: bool,
    /// The text that `span` indexes.
    pub text: &'a str,
    /// Whether the text is unfinished, so that it may yet declare the name.
    pub is_partial: bool,
}

/// An import that a file lacks.
pub struct MissingImport {
    /// The library's canonical specifier.
    pub specifier: String,
    /// The export that the name stands for: the name itself, `default`, or `*`.
    pub imported: String,
}

/// One of the profile's `modules` that exports a name.
pub(crate) struct HostExport {
    pub specifier: String,
    /// Whether it is the default export that goes by that name.
    pub is_default: bool,
    /// Whether the module is written for React. If not, its `Tooltip` is hardly a component.
    pub draws: bool,
}

/// The import that gives `unbound` its value, and the diagnostic for it. A global has neither.
///
/// It is asked once for each name in a file, and again where that name is first a JSX tag.
pub fn missing_import(
    unbound: &Unbound,
    profile: &ProfileSpec,
) -> (Option<MissingImport>, Option<Problem>) {
    let profile = Profile::new(profile.clone());
    find_import(unbound, &profile, &|name| profile.exports_of(name))
}

/// [`missing_import`], under a profile that is ready.
pub(crate) fn find_import(
    unbound: &Unbound,
    profile: &Profile,
    host_exports: &dyn Fn(&str) -> Vec<HostExport>,
) -> (Option<MissingImport>, Option<Problem>) {
    let name = unbound.name;
    let mut hosts = Vec::new();
    let is_hook = name.strip_prefix("use").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let found = if let Some(&(_, specifier, imported)) =
        LIBRARY_NAMES.iter().find(|(known, ..)| *known == name)
    {
        profile.resolve(specifier).map(|_| (specifier, imported))
    } else if !(is_hook || unbound.is_tag || is_listed(FUNCTIONS, name) || is_component_name(name))
    {
        None
    } else if unbound.is_partial {
        // A `Sidebar` that is written further down must not be shown as the primitive meanwhile.
        profile.library("react").filter(|react| react.lists(name)).map(|_| ("react", name))
    } else {
        hosts = host_exports(name);
        let exporters = exporters(unbound, unbound.is_tag || is_hook, profile, &hosts);
        if unbound.is_tag {
            exporter_of_tag(unbound, profile, exporters)
        } else {
            // As a value, as in `{ icon: Calendar }`, it is nearly always the icon.
            let icons = exporters.iter().find(|specifier| has_icons(profile, specifier));
            icons.or(exporters.first()).map(|&specifier| (specifier, name))
        }
    };
    match found {
        Some((specifier, imported)) => {
            let is_default = hosts.iter().any(|it| it.specifier == specifier && it.is_default);
            let imported = if is_default { "default" } else { imported };
            let import = MissingImport { specifier: specifier.into(), imported: imported.into() };
            (Some(import), Some(imported_for_you(unbound, specifier, imported)))
        }
        None => (None, (unbound.is_tag || is_hook).then(|| undefined(unbound))),
    }
}

/// `list` has a space between each two words.
fn is_listed(list: &str, name: &str) -> bool {
    let (list, name) = (list.as_bytes(), name.as_bytes());
    let Some(&first) = name.first().filter(|_| !name.contains(&b' ')) else { return false };
    let mut at = Lanes::find(list, 0, |it| it.is(first));
    while at < list.len() {
        let is_edge = |at: usize| list.get(at).is_none_or(|&byte| byte == b' ');
        if is_edge(at.wrapping_sub(1)) && is_edge(at + name.len()) && list[at..].starts_with(name) {
            return true;
        }
        at = Lanes::find(list, at + 1, |it| it.is(first));
    }
    false
}

fn is_component_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !is_listed(GLOBALS, name)
}

fn has_icons(profile: &Profile, specifier: &str) -> bool {
    profile.library(specifier).is_some_and(|library| library.open)
}

fn is_imported(text: &str, specifier: &str) -> bool {
    ['"', '\''].iter().any(|quote| text.contains(&format!("from {quote}{specifier}{quote}")))
}

/// By priority. Libraries outside the profile's `auto_imports` count only if `is_wide`.
fn exporters<'p>(
    unbound: &Unbound,
    is_wide: bool,
    profile: &'p Profile,
    hosts: &'p [HostExport],
) -> Vec<&'p str> {
    let mut exporters = profile.exporters(unbound.name);
    exporters.retain(|specifier| {
        is_wide
            || unbound.name == "createPortal"
            || profile.spec().auto_imports.iter().any(|auto| auto == specifier)
    });
    // React's own names stay React's.
    let front = usize::from(exporters.first() == Some(&"react"));
    let mut next = front;
    for host in hosts {
        let specifier = host.specifier.as_str();
        if !host.draws {
            exporters.push(specifier);
            continue;
        }
        let is_in_use = next > front && is_imported(unbound.text, specifier);
        exporters.insert(if is_in_use { front } else { next }, specifier);
        next += 1;
    }
    exporters
}

fn exporter_of_tag<'p>(
    unbound: &Unbound<'p>,
    profile: &'p Profile,
    mut exporters: Vec<&'p str>,
) -> Option<(&'p str, &'p str)> {
    let (name, tag) = (unbound.name, Tag::read(unbound));
    let is_hosts = |specifier: &str| profile.spec().modules.contains_key(specifier);
    let stand_in = match name {
        "Link" if tag.has("href") => "next/link",
        "Image" if tag.has("src") => "next/image",
        _ => "",
    };
    if profile.library(stand_in).is_some() && !exporters.first().is_some_and(|it| is_hosts(it)) {
        return Some((stand_in, "default"));
    }
    let could_be_icon = tag.is_empty && tag.props.iter().all(|prop| is_listed(ICON_PROPS, prop));
    let is_imported = |specifier: &str| is_imported(unbound.text, specifier);
    exporters.retain(|specifier| match has_icons(profile, specifier) {
        true => could_be_icon,
        // `<Text>` or `<Scene>` from a library that the source shows no sign of is a guess.
        false => {
            is_hosts(specifier)
                || profile.spec().auto_imports.iter().any(|auto| auto == specifier)
                || is_imported(specifier)
                || tag.has("to")
                || name.contains("Route")
        }
    });
    if let [only] = exporters[..] {
        return Some((only, name));
    }
    let has_other_tags = |specifier: &str| {
        let exports = profile.library(specifier).and_then(|it| it.exports.as_ref());
        exports.into_iter().flatten().any(|export| {
            export != name
                && [' ', '>', '\n']
                    .iter()
                    .any(|end| unbound.text.contains(&format!("<{export}{end}")))
        })
    };
    let best = exporters.iter().min_by_key(|specifier| match has_icons(profile, specifier) {
        true if tag.is_icon_sized => 0,
        false if tag.is_empty && (is_imported(specifier) || has_other_tags(specifier)) => 1,
        _ => 2,
    });
    best.map(|&specifier| (specifier, name))
}

/// How a name's first tag is written.
#[derive(Default)]
struct Tag<'a> {
    props: Vec<&'a str>,
    /// Whether it closes itself.
    is_empty: bool,
    is_icon_sized: bool,
}

impl<'a> Tag<'a> {
    fn read(unbound: &Unbound<'a>) -> Self {
        let (text, mut tag) = (unbound.text, Self::default());
        let Some(start) =
            text.get(..unbound.span.start as usize).and_then(|before| before.rfind('<'))
        else {
            return tag;
        };
        let mut depth = 0;
        for token in Scanner::new(text, Span::new(start as u32, text.len() as u32), true) {
            match token.kind {
                Kind::Open(_) => depth += 1,
                Kind::TagEnd | Kind::Close(Nest::Tag) if depth == 1 => {
                    let source = &text[start..token.span.end as usize];
                    let has_small_width = |class: &str| {
                        let number = class
                            .strip_prefix("w-")
                            .or(class.strip_prefix("size-"))
                            .and_then(|width| width.split('.').next());
                        number
                            .and_then(|number| number.parse::<u8>().ok())
                            .is_some_and(|width| width <= 24)
                    };
                    tag.is_icon_sized =
                        tag.has("size") || source.split([' ', '"', '\'', '`']).any(has_small_width);
                    tag.is_empty = token.kind != Kind::TagEnd;
                    break;
                }
                Kind::Close(_) => depth -= 1,
                Kind::Attribute
                    if depth == 1
                        && text.as_bytes()[token.span.start as usize].is_ascii_alphabetic() =>
                {
                    tag.props.push(token.span.source_text(text));
                }
                _ => {}
            }
        }
        tag
    }

    fn has(&self, prop: &str) -> bool {
        self.props.contains(&prop)
    }
}

fn imported_for_you(unbound: &Unbound, specifier: &str, imported: &str) -> Problem {
    let name = unbound.name;
    let clause = match imported {
        "default" => name.to_owned(),
        "*" => format!("* as {name}"),
        _ => format!("{{ {name} }}"),
    };
    Problem::warning(
        "missing-import",
        unbound.span,
        format!("`{name}` was not imported, so it is taken from `{specifier}`."),
    )
    .with_help(format!("Add `import {clause} from \"{specifier}\";`."))
}

/// Only a warning, since the code that uses it may never run.
fn undefined(unbound: &Unbound) -> Problem {
    let name = unbound.name;
    Problem::warning(
        "undefined-name",
        unbound.span,
        format!("`{name}` is neither declared nor imported, so using it will throw."),
    )
    .with_help(format!("Write `{name}`, or import it from a module that has it."))
}
