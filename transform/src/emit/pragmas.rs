//! Which functions JSX calls, as the options and the comments at the top of a file say.
//!
//! ```text
//! /** @jsxImportSource preact */        import { jsx as _jsx } from "preact/jsx-runtime"
//! /** @jsx h @jsxFrag Fragment */       h(Fragment, null, …)
//! ```

use oxc::ast::ast::Program;
use oxc::span::{GetSpan, Span};
use oxc::syntax::identifier::is_identifier_name;

use super::{Emitter, Form, problems};
use crate::interface::{ImportedName, Need, Target, Usage};
use crate::print::quote;

#[derive(Clone, Copy, Default)]
pub(crate) struct Pragmas<'a> {
    import_source: Option<&'a str>,
    pub runtime: Option<&'a str>,
    factory: Option<&'a str>,
    fragment: Option<&'a str>,
}

impl<'a> Pragmas<'a> {
    pub fn read(program: &Program<'a>) -> Self {
        let mut pragmas = Self::default();
        let first = program.body.first().map_or(0, |first| first.span().start);
        for comment in program.comments.iter().take_while(|comment| comment.span.end <= first) {
            let text = comment.content_span().source_text(program.source_text);
            for at in memchr::memchr_iter(b'@', text.as_bytes()) {
                let mut words = text[at..].split_ascii_whitespace();
                let (name, value) = (words.next().unwrap_or_default(), words.next());
                let is_path = |path: &&str| path.split('.').all(is_identifier_name);
                match name {
                    "@jsxImportSource" => pragmas.import_source = value,
                    "@jsxRuntime" => pragmas.runtime = value,
                    "@jsx" => pragmas.factory = value.filter(is_path),
                    "@jsxFrag" => pragmas.fragment = value.filter(is_path),
                    _ => {}
                }
            }
        }
        pragmas
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Helper {
    Jsx,
    Jsxs,
    Fragment,
    CreateElement,
}

const HELPERS: [&str; 4] = ["jsx", "jsxs", "Fragment", "createElement"];

/// Where JSX's functions come from.
pub(super) enum Runtime<'a> {
    /// The frame's own, which takes the site.
    Frame,
    /// The automatic runtime of `source`.
    Automatic {
        source: String,
        /// What the local names of its helpers start with, in an ES module.
        prefix: String,
        /// For each helper that is used: its dependency, in the linked form.
        used: [Option<usize>; 4],
    },
    Classic {
        factory: &'a str,
        fragment: &'a str,
    },
}

impl<'a> Emitter<'_, 'a> {
    /// Chooses the runtime, at the file's first JSX.
    pub(super) fn choose_runtime(&mut self, span: Span) -> Runtime<'a> {
        let is_plain = matches!(
            self.jsx.pragmas,
            Pragmas { import_source: None, runtime: None, factory: None, .. }
        );
        if is_plain && self.jsx.has_frame_runtime {
            Runtime::Frame
        } else {
            self.choose_any_runtime(span)
        }
    }

    fn choose_any_runtime(&mut self, span: Span) -> Runtime<'a> {
        let Pragmas { import_source, runtime, factory, fragment } = self.jsx.pragmas;
        let is_declared = |path: &str| self.scoping.get_root_binding(root(path).into()).is_some();
        let is_classic = runtime == Some("classic")
            || runtime.is_none() && import_source.is_none() && factory.is_some_and(is_declared);
        let factory = factory.unwrap_or("React.createElement");
        if is_classic && !(self.jsx.has_frame_runtime && factory.ends_with("createElement")) {
            let fragment = fragment.unwrap_or("React.Fragment");
            for path in [factory, fragment] {
                self.refuse_reserved(path, span);
                if self.is_linked && root(path) == "arguments" {
                    self.report(problems::top_level_arguments(span));
                }
            }
            return Runtime::Classic { factory, fragment };
        }
        let has = |source: &&str| {
            (self.settings.resolve)(&[source, "/jsx-runtime"].concat()) != Target::Unknown
        };
        let source = match self.settings.form {
            Form::Module { jsx_import_source, .. } => import_source.or(jsx_import_source),
            _ => import_source.filter(has),
        };
        let source = source.unwrap_or("react");
        if self.jsx.has_frame_runtime && source == "react" {
            return Runtime::Frame;
        }
        if !matches!(self.settings.form, Form::Module { .. }) && !has(&source) {
            self.report(problems::jsx_without_runtime(span));
            return Runtime::Frame;
        }
        let mut prefix = String::from("_");
        let names = self.scoping.symbol_names();
        let unbound = self.scoping.root_unresolved_references().keys().map(|name| name.as_str());
        for name in names.chain(unbound).filter(|name| name.starts_with('_')) {
            let helper = name.trim_start_matches('_');
            if HELPERS.contains(&helper) && name.len() - helper.len() >= prefix.len() {
                prefix = "_".repeat(name.len() - helper.len() + 1);
            }
        }
        Runtime::Automatic { source: source.to_owned(), prefix, used: [None; 4] }
    }

    pub(super) fn write_helper(&mut self, helper: Helper, span: Span) {
        let name = HELPERS[helper as usize];
        let is_callee = helper != Helper::Fragment;
        match &mut self.jsx.runtime {
            None | Some(Runtime::Frame) => {
                self.out.write("$viv.");
                self.out.write(name);
            }
            Some(Runtime::Automatic { prefix, used, .. }) if !self.is_linked => {
                used[helper as usize] = Some(0);
                self.out.write(prefix);
                self.out.write(name);
            }
            Some(Runtime::Automatic { source, used, .. }) => {
                let dependency = used[helper as usize].unwrap_or(self.interface.dependencies.len());
                if used[helper as usize].replace(dependency).is_none() {
                    let specifier = specifier(source, helper);
                    let names = vec![ImportedName { name: name.into(), span, usage: Usage::Value }];
                    self.depend(&specifier, span, Need::Static, names);
                    self.interface.dependencies[dependency].is_implied = true;
                }
                self.write_import(dependency, 0, is_callee);
            }
            &mut Some(Runtime::Classic { factory, fragment }) => {
                let path = if is_callee { factory } else { fragment };
                let symbol = self.scoping.get_root_binding(root(path).into());
                match symbol.and_then(|symbol| self.use_import(symbol)) {
                    Some((dependency, index)) if self.is_linked => {
                        let members = &path[root(path).len()..];
                        self.write_import(dependency, index, is_callee && members.is_empty());
                        self.out.write(members);
                    }
                    _ => self.out.write(path),
                }
            }
        }
    }

    pub(super) fn import_jsx_helpers(&self, header: &mut String) {
        let Some(Runtime::Automatic { source, prefix, used }) = &self.jsx.runtime else { return };
        for (helpers, sample) in [(0..3, Helper::Jsx), (3..4, Helper::CreateElement)] {
            let mut separator = "import { ";
            for name in helpers.filter(|&index| used[index].is_some()).map(|index| HELPERS[index]) {
                header.extend([separator, name, " as ", prefix, name]);
                separator = ", ";
            }
            if separator == ", " {
                header.push_str(" } from ");
                quote(header, &specifier(source, sample));
                header.push_str("; ");
            }
        }
    }
}

fn specifier(source: &str, helper: Helper) -> String {
    [source, if helper == Helper::CreateElement { "" } else { "/jsx-runtime" }].concat()
}

fn root(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}
