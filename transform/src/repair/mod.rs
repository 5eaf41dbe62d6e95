//! Repairs of text as it comes from a model. None moves a byte, so ranges index what was handed in.

pub(crate) mod components;
mod export;
pub(crate) mod fence;
pub(crate) mod jsx_text;

use oxc::span::Span;
use viv_profiles::ProfileSpec;

use crate::Problem;

pub use export::default_export;

/// A name that is read as a value, and that nothing in its file declares.
pub struct Unbound<'a> {
    /// The name.
    pub name: &'a str,
    /// Its first use.
    pub span: Span,
    /// Whether it is used as a JSX tag.
    pub is_tag: bool,
}

/// An import that a file lacks.
pub struct MissingImport {
    /// The library's canonical specifier.
    pub specifier: String,
    /// The export that the name stands for: the name itself, `default`, or `*`.
    pub imported: String,
}

/// The import that gives `unbound` its value, and the diagnostic for it. A global has neither.
///
/// It is asked once for each name in a file, and again where that name is first a JSX tag.
pub fn missing_import(
    unbound: &Unbound,
    profile: &ProfileSpec,
) -> (Option<MissingImport>, Option<Problem>) {
    let Some(specifier) =
        profile.exporters(unbound.name).first().copied().filter(|_| unbound.is_tag)
    else {
        return (None, None);
    };
    let import = MissingImport { specifier: specifier.into(), imported: unbound.name.into() };
    let message = format!("`{}` was not imported.", unbound.name);
    (Some(import), Some(Problem::warning("missing-import", unbound.span, message)))
}
