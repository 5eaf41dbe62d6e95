//! The linked form of files that are no scripts.
//!
//! ```text
//! a.css           $viv.style("…")
//! a.module.css    $viv.style(".row_1x2y3z4w {…}"), and default: { row: "row_1x2y3z4w" }
//! a.json          default: the value; an object's keys are named exports too
//! a.svg           default: a data: URL
//! a.png           default: $viv.asset("a.png"), the address of its bytes in the frame
//! ```

pub(crate) mod css;

use std::collections::BTreeMap;

use oxc::span::Span;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::IgnoredAny;
use viv_project::BYTES;

use crate::emit::header::linked_header;
use crate::files::{File, Kind};
use crate::interface::{Export, Interface, Target};
use crate::print::quoted;
use crate::{Problem, limits};

pub(crate) fn link(
    file: &File,
    resolve: &dyn Fn(&str) -> Target,
    problems: &mut Vec<Problem>,
) -> (String, Interface) {
    let mut interface = Interface::default();
    if let Some(problem) = limits::check(file.text) {
        problems.push(problem);
        return (String::new(), interface);
    }
    let mut body = String::new();
    let mut names = Vec::new();
    let text = file.text.trim_start_matches('\u{feff}');
    let value = match file.kind {
        Kind::Css | Kind::CssModule => {
            let sheet = css::read(file, resolve, problems);
            interface.dependencies = sheet.imports;
            body = format!("$viv.style({});", quoted(&sheet.text));
            if file.kind == Kind::Css {
                quoted(&sheet.text)
            } else {
                let classes = serde_json::to_string(&sheet.classes).unwrap_or_default();
                names.extend(sheet.classes.into_keys());
                format!("JSON.parse({})", quoted(&classes))
            }
        }
        Kind::Json => {
            if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
                problems.push(bad_json(file.text, text, &error));
            } else if let Ok(object) = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text) {
                names.extend(object.into_keys());
            }
            format!("JSON.parse({})", quoted(text))
        }
        Kind::Svg => quoted(&svg_url(text)),
        _ if text.starts_with(BYTES) => format!("$viv.asset({})", quoted(file.name)),
        Kind::Script | Kind::Page(_) | Kind::Text => quoted(text),
    };
    interface.exports.push(("default".into(), Export::Local("value".into())));
    for name in names.into_iter().filter(|name| name != "default") {
        let member = format!("value[{}]", quoted(&name));
        interface.exports.push((name, Export::Local(member)));
    }
    (format!("{}yield;const value={value};{body}\n}}", linked_header(&interface, false)), interface)
}

/// The address of a text file, as a string literal.
pub(crate) fn url_of(file: File) -> String {
    let kind = match file.kind {
        _ if file.text.starts_with("data:") => return quoted(file.text),
        Kind::Svg => "image/svg+xml",
        Kind::Css => "text/css",
        Kind::Json => "application/json",
        _ => "text/plain;charset=utf-8",
    };
    quoted(&data_url(kind, file.text))
}

pub(crate) fn svg_url(text: &str) -> String {
    data_url("image/svg+xml", text)
}

fn data_url(kind: &str, text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'-')
        .remove(b'_')
        .remove(b'.')
        .remove(b':')
        .remove(b'/')
        .remove(b'=')
        .remove(b',');
    format!("data:{kind},{}", utf8_percent_encode(text, ESCAPED))
}

/// `text` is `whole` without its byte order mark.
fn bad_json(whole: &str, text: &str, error: &serde_json::Error) -> Problem {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let start = whole.floor_char_boundary(whole.len() - text.len() + offset);
    let span = Span::new(start as u32, whole.ceil_char_boundary(start + 1).min(whole.len()) as u32);
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    Problem::error("syntax", span, format!("This is not valid JSON: {cause}."))
        .with_help("JSON has double quotes around every key, no comments and no trailing commas.")
}
