//! The addresses in a page's CSS. All else passes through as it is written.
//!
//! ```text
//! @import "base.css";            the text of that file
//! @import url(https://…);        gone: a library's sheet goes before this one, any other is reported
//! url(logo.svg)                  url(data:…)
//! ```

use oxc::span::Span;
use rustc_hash::FxHashSet;
use viv_profiles::Resource;

use super::joined::Joined;
use super::links::{Lead, Links};
use crate::assets::css::token_end;
use crate::kind::starts_with;

/// The export of a style sheet's module that holds [`Sheet::libraries`].
pub(super) const LIBRARIES: &str = "libraries";

#[derive(Default)]
pub(super) struct Sheet {
    /// It cannot end the `<style>` that holds it.
    pub text: Joined,
    /// The markup that stands for the libraries which it imports.
    pub libraries: Joined,
}

/// `css` starts at the byte `base` of its file.
pub(super) fn read(css: &str, base: u32, links: &mut Links) -> Sheet {
    let mut sheet = Sheet::default();
    let mut imported = FxHashSet::default();
    let (mut at, mut copied) = (0, 0);
    while let Some(skipped) = css[at..].find(['@', 'u', 'U', '/', '"', '\'', '\\']) {
        let start = at + skipped;
        let (rest, span) =
            (&css[start..], |end: usize| Span::new(base + start as u32, base + end as u32));
        if starts_with(rest, "@import") {
            let head = css.len() - rest["@import".len()..].trim_start().len();
            let (address, after) = address_at(css, head);
            at = css[after..].find([';', '{', '}']).map_or(css.len(), |end| after + end + 1);
            sheet.copy(&css[copied..start]);
            copied = at;
            if imported.insert(address) {
                let condition = css[after..at].trim_end_matches(';').trim();
                sheet.import(address, condition, span(after), links);
            }
        } else if starts_with(rest, "url(") {
            let address;
            (address, at) = address_at(css, start);
            if let Some(dependency) = links.asset(address, span(at)) {
                sheet.copy(&css[copied..start]);
                sheet.text.text("url(");
                sheet.text.export(dependency, "default");
                sheet.text.text(")");
                copied = at;
            }
        } else if starts_with(rest, "@namespace") {
            at = rest.find(';').map_or(css.len(), |end| start + end);
        } else {
            at = token_end(css, start);
        }
    }
    sheet.copy(&css[copied..]);
    sheet
}

impl Sheet {
    fn copy(&mut self, css: &str) {
        for (index, part) in css.split("</").enumerate() {
            self.text.text(match index {
                0 => "",
                _ if starts_with(part, "style") => "<\\/",
                _ => "</",
            });
            self.text.text(part);
        }
    }

    fn import(&mut self, address: &str, condition: &str, span: Span, links: &mut Links) {
        match links.follow(address, Resource::Style, span) {
            Lead::Own(file) => {
                let dependency = links.use_file(file, span);
                let layer = condition.strip_prefix("layer").map(|it| it.trim_matches(['(', ')']));
                let rule =
                    layer.map_or(format!("@media {condition}{{"), |it| format!("@layer {it}{{"));
                self.libraries.export(dependency, LIBRARIES);
                self.copy(if condition.is_empty() { "" } else { &rule });
                self.text.export(dependency, "default");
                self.copy(if condition.is_empty() { "" } else { "}" });
            }
            Lead::Library(library) => {
                self.libraries.text(&format!("<style{}></style>", library_attribute(&library)));
            }
            Lead::Nowhere => {}
        }
    }
}

/// What tells the frame to fill a `<style>` from a library.
pub(super) fn library_attribute(library: &str) -> String {
    format!(" data-viv-library=\"{}\"", library.replace('&', "&amp;").replace('"', "&quot;"))
}

/// The address in the string or the `url(…)` at `start`, and the end of that.
fn address_at(css: &str, start: usize) -> (&str, usize) {
    let is_call = starts_with(&css[start..], "url(");
    let inside = css[start + if is_call { 4 } else { 0 }..].trim_start();
    let from = css.len() - inside.len();
    let quoted = if inside.starts_with(['"', '\'']) { token_end(css, from) } else { from };
    let close = || css[quoted..].find(')').map_or(css.len(), |at| quoted + at + 1);
    let end = if is_call { close() } else { quoted };
    let address =
        if quoted > from { &css[from..quoted] } else { css[from..end].trim_end_matches(')') };
    (address.trim().trim_matches(['"', '\'']), end)
}
