//! What goes before the first statement. It takes no line of its own.
//!
//! ```text
//! function*($viv){"use strict";const $viv0=$viv.use("react");$viv.exports({default:()=>App});yield;
//! ```

use oxc::ast::ast::Program;
use oxc::ast_visit::VisitJs;
use oxc::span::GetSpan;

use super::Emitter;
use super::exports::DEFAULT;
use super::names::{write_key, write_member};
use super::values::SHARED;
use crate::interface::{Dependency, Export, Interface, Need, Target};
use crate::print::{Hole, quote, quoted};

impl<'a> Emitter<'_, 'a> {
    /// Leaves room for the header.
    pub(super) fn open_module(&mut self, program: &Program<'a>) -> Hole {
        if program.source_text.starts_with('\u{feff}') {
            self.out.skip_to('\u{feff}'.len_utf8() as u32);
        }
        if self.is_linked && !self.is_classic() {
            let hole = self.out.hole();
            self.definitions.hoisted = Some(self.out.hole());
            self.keep_hoisted();
            self.out.write("yield;");
            if let Some(hashbang) = &program.hashbang {
                self.out.skip_to(hashbang.span.end);
            }
            self.visit_directives(&program.directives);
            return hole;
        }
        // `#!` and `"use client"` count only at the very start.
        self.visit_directives(&program.directives);
        self.out.copy_to(program.body.first().map_or(0, |first| first.span().start));
        self.out.hole()
    }

    pub(super) fn close_module(&mut self, hole: Hole) {
        let mut header = String::new();
        if self.is_classic() {
            return;
        }
        if self.is_linked {
            header = linked_header(&self.interface, self.has_top_level_await);
            self.write_follower(&mut header);
            if self.definitions.has_nameless_function {
                let rename = ",\"name\",{value:\"default\"});";
                header.extend(["({}).constructor.defineProperty(", DEFAULT, rename]);
            }
            self.out.write("\n}");
        } else {
            self.import_jsx_helpers(&mut header);
            for (index, local) in &self.imports.repaired {
                let dependency = &self.interface.dependencies[*index];
                let (open, close) = match dependency.names[0].name.as_str() {
                    "*" => ("import ", " from "),
                    _ => ("import { ", " } from "),
                };
                header.extend([open, &dependency.names[0].name, " as "]);
                match local {
                    Some(local) => header.push_str(local),
                    None => write_member(&mut header, *index, "*"),
                }
                header.push_str(close);
                quote(&mut header, &dependency.specifier);
                header.push_str("; ");
            }
        }
        self.out.fill(hole, None, &header);
    }
}

/// The start of a linked module, up to where its `yield` goes.
pub(crate) fn linked_header(interface: &Interface, is_async: bool) -> String {
    let mut header = String::with_capacity(128 + interface.dependencies.len() * 64);
    header.push_str(if is_async { "async " } else { "" });
    header.push_str("function*($viv){\"use strict\";");
    for (index, dependency) in interface.dependencies.iter().enumerate() {
        if dependency.need != Need::Static {
            continue;
        }
        header.push_str("const ");
        write_member(&mut header, index, "*");
        if let Target::Absent(namespace) = &dependency.target {
            header.extend(["=", namespace, ";"]);
        } else {
            header.push_str("=$viv.use(");
            write_target(&mut header, dependency);
            header.push_str(");");
        }
    }
    header.push_str("$viv.exports({");
    let values = interface.exports.iter().filter(|(_, export)| *export != Export::Type);
    for (index, (name, export)) in values.enumerate() {
        header.push_str(if index > 0 { "," } else { "" });
        write_key(&mut header, name);
        header.push_str("()=>");
        match export {
            Export::Local(local) if interface.shared.contains(local) => {
                header.extend([SHARED, ".", local])
            }
            Export::Local(local) => header.push_str(local),
            Export::Imported(dependency, name) => write_member(&mut header, *dependency, name),
            Export::Type => {}
        }
    }
    header.push_str("});");
    for &dependency in &interface.stars {
        header.push_str("$viv.star(");
        write_member(&mut header, dependency, "*");
        header.push_str(");");
    }
    header
}

/// What the loader knows a module by.
pub(super) fn write_target(out: &mut String, dependency: &Dependency) {
    match &dependency.target {
        Target::File(name) => out.extend(["{file:", &quoted(name), "}"]),
        Target::Library(specifier) | Target::Provided(specifier) => quote(out, specifier),
        Target::Absent(_) | Target::Unknown => {
            out.extend(["{absent:", &quoted(&dependency.specifier), "}"])
        }
    }
}
