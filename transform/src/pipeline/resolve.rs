//! What a specifier names: one of the program's files, or else something that the profile has.

use viv_project::BYTES;

use super::Profile;
use crate::assets;
use crate::files::{Files, extension, is_relative, join};
use crate::interface::Target;
use crate::print::quoted;

/// A CSS module that is absent: each class is called what it is asked for as.
const ABSENT_CSS_MODULE: &str =
    "{default:new globalThis.Proxy({},{get:(_,name)=>typeof name==\"string\"?name:void 0})}";

pub(crate) fn resolve(
    files: &Files,
    profile: Option<&Profile>,
    importer: &str,
    specifier: &str,
) -> Target {
    // Without a query, bytes give their address too.
    let bytes = files.queried(importer, specifier).filter(|it| it.0.text.starts_with(BYTES));
    if let Some(name) = files.name_of(importer, specifier).or(bytes.map(|it| it.0.name)) {
        return Target::File(name.to_owned());
    }
    if let Some((file, is_raw)) = files.queried(importer, specifier) {
        let value = if is_raw {
            quoted(file.text.trim_start_matches('\u{feff}'))
        } else {
            assets::url_of(file)
        };
        return Target::Absent(format!("{{default:{value}}}"));
    }
    let found = profile.and_then(|profile| match &files.project {
        Some((project, settings)) => {
            let found = settings.libraries_for(specifier).iter().find_map(|it| profile.resolve(it));
            // The rest of a configuration is worth having without one of its plugins.
            let is_config = project.config.as_deref() == Some(importer);
            found.or_else(|| is_config.then(|| Target::Absent("{default(){}}".into())))
        }
        None => profile.resolve(specifier),
    });
    found.unwrap_or_else(|| guess(profile, importer, specifier))
}

fn guess(profile: Option<&Profile>, importer: &str, specifier: &str) -> Target {
    let provided = profile.filter(|_| is_relative(specifier)).and_then(|profile| {
        // `../components/ui/card` is the file that `@/components/ui/card` would be.
        let path = join(importer, specifier);
        let path = path.trim_start_matches("../");
        profile.resolve(&format!("@/{}", path.strip_prefix("src/").unwrap_or(path)))
    });
    provided.unwrap_or_else(|| absent(specifier))
}

/// For an import in one of the profile's own modules.
pub(super) fn resolve_provided(profile: &Profile, importer: &str, specifier: &str) -> Target {
    let sibling = || profile.resolve(&join(importer, specifier)).filter(|_| is_relative(specifier));
    profile.resolve(specifier).or_else(sibling).unwrap_or(Target::Unknown)
}

/// A screen is still worth showing without a style sheet or an image that its author only imagined.
fn absent(specifier: &str) -> Target {
    match extension(specifier) {
        "css" | "scss" | "sass" | "less" if specifier.contains(".module.") => {
            Target::Absent(ABSENT_CSS_MODULE.into())
        }
        "css" | "scss" | "sass" | "less" => Target::Absent("{}".into()),
        "svg" | "png" | "jpg" | "jpeg" | "gif" | "webp" | "avif" | "ico" | "mp3" | "mp4"
        | "wav" | "pdf" => Target::Absent(format!("{{default:{}}}", quoted(specifier))),
        _ => Target::Unknown,
    }
}
