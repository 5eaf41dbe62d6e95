//! The other files of a program whose entry is a page. Running the module of one shows nothing.
//!
//! ```text
//! app.js, in <script src>     default: { key, code, … }, for the frame to run as a classic script
//! any other script            a module, whose imports go through the page's import map
//! a.css                       default: its text, with the files that it names inside
//! a.svg, a.png                default: a data: URL
//! ```

use std::collections::BTreeSet;

use oxc::span::SourceType;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use super::links::{ImportMap, Links, is_asset};
use super::script::{Code, Compiled, Sort, compile};
use super::{Read, Request, styles, written};
use crate::emit::header::linked_header;
use crate::files::{Kind, extension};
use crate::hash::Hash;
use crate::interface::{Export, Interface, Need, Target};
use crate::parse::source_type;
use crate::print::quoted;
use crate::{assets, limits};

/// What a page says of the files beside it.
#[derive(Clone, Default)]
pub(crate) struct Company {
    /// The page's own name.
    pub page: String,
    pub imports: ImportMap,
    /// The files that it runs as classic scripts, and whether they may hold JSX.
    pub classic: BTreeSet<(String, bool)>,
    /// Covers all that the page's own text says of its scripts.
    pub scripts: Option<Hash>,
}

impl Company {
    /// Covers all of this that [`read_beside`] makes use of for the file `name`.
    pub fn hash_for(&self, name: &str) -> Hash {
        let sort = [false, true].map(|is_jsx| u8::from(self.runs(name, is_jsx)));
        let imports =
            self.imports.imports.iter().flat_map(|it| [&**it.0, it.1.as_deref().unwrap_or("")]);
        imports
            .chain([&*self.page])
            .fold(Hash::EMPTY.and_bytes(&sort), |hash, it| hash.and_bytes(it.as_bytes()))
    }

    fn runs(&self, name: &str, is_jsx: bool) -> bool {
        self.classic.contains(&(name.to_owned(), is_jsx))
    }
}

/// Reads a file that is not the page.
pub(crate) fn read_beside(request: Request, company: &Company) -> Read {
    let file = request.file;
    if let Some(problem) = limits::check(file.text) {
        return Read { problems: vec![problem], ..Read::default() };
    }
    let mut read = Read::default();
    let text = file.text.trim_start_matches('\u{feff}');
    match file.kind {
        Kind::Script => return script(request, company),
        _ if !request.links => {}
        Kind::Css | Kind::CssModule => {
            let mut links = Links::new(request);
            let sheet = styles::read(text, (file.text.len() - text.len()) as u32, &mut links);
            (read.problems, read.missing, read.interface) =
                (links.problems, links.missing, links.interface);
            let values = [("default", sheet.text), (styles::LIBRARIES, sheet.libraries)];
            read.module.code =
                exporting(&mut read.interface, &values.map(|it| (it.0, it.1.into_expression())));
        }
        _ if is_asset(&file) => {
            // It goes between quotes or parentheses of any sort.
            const ESCAPED: &AsciiSet = &CONTROLS
                .add(b' ')
                .add(b'"')
                .add(b'\'')
                .add(b'(')
                .add(b')')
                .add(b'<')
                .add(b'>')
                .add(b'&')
                .add(b'\\');
            let url = match text.starts_with("data:") {
                true => utf8_percent_encode(text.trim_end(), ESCAPED).to_string(),
                false => assets::svg_url(text),
            };
            read.module.code = exporting(&mut read.interface, &[("default", quoted(&url))]);
        }
        _ => {
            (read.module.code, read.interface) =
                assets::link(&file, &|_| Target::Unknown, &mut read.problems)
        }
    }
    read
}

fn script(request: Request, company: &Company) -> Read {
    // As `encodeURIComponent`, but for `'`, which may end the string that a stamp is in.
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~')
        .remove(b'!')
        .remove(b'*')
        .remove(b'(')
        .remove(b')');
    let Request { allocator, file, .. } = request;
    let key = format!("/{}", utf8_percent_encode(file.name, ESCAPED));
    let is_classic = company.runs(file.name, false) || company.runs(file.name, true);
    let is_plain =
        matches!(extension(file.name), "js" | "mjs" | "cjs") && company.runs(file.name, false);
    let language = if is_plain { SourceType::mjs() } else { source_type(file.name) };
    let sort = if is_classic { Sort::Classic } else { Sort::Module };
    let code = Code { text: file.text, base: 0, sort, language, key: Some(&key) };

    let mut links = Links::new(request);
    let resolve = |specifier: &str| links.module(specifier, &company.imports, &company.page);
    let Compiled { mut read, is_ok, .. } =
        compile(allocator, code, file.name, request.links.then_some(&resolve));
    // Its sites must be the same to a reader who does not know how the page runs it.
    if !is_ok && !is_classic {
        let other = compile(allocator, Code { sort: Sort::Classic, ..code }, file.name, None);
        if other.is_ok {
            read.elements = other.read.elements;
            read.problems.retain(|_| request.links);
        }
    }
    written::nest(&mut read.elements, 0, None);
    links.report_imports(&mut read.interface, &company.imports);
    read.problems.append(&mut links.problems);
    read.missing = links.missing;
    if is_classic && is_ok {
        let code = quoted(&read.module.code);
        let value = format!("{{key:{},code:{code},line:0,mark:0,firstSite:0}}", quoted(&key));
        read.module.code = exporting(&mut read.interface, &[("default", value)]);
    } else {
        apply_imported_styles(&mut read);
    }
    read
}

/// `import "./a.css"`, as a bundler reads it.
pub(super) fn apply_imported_styles(read: &mut Read) {
    for (index, dependency) in read.interface.dependencies.iter().enumerate() {
        let is_sheet = matches!(&dependency.target, Target::File(name) if extension(name) == "css");
        if is_sheet && dependency.need == Need::Static && read.module.code.pop().is_some() {
            read.module.code.push_str(&format!("$viv.style($viv{index}.default);}}"));
        }
    }
}

/// The code of a module that only exports these expressions.
pub(super) fn exporting(interface: &mut Interface, values: &[(&str, String)]) -> String {
    let mut body = String::new();
    for (name, value) in values {
        interface.exports.push(((*name).into(), Export::Local(format!("${name}"))));
        body.extend(["var $", name, "=", value, ";"]);
    }
    format!("{}yield;{body}\n}}", linked_header(interface, false))
}
