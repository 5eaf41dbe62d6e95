//! One name that is exported twice. If both mean the same thing, one is blanked out.
//!
//! ```text
//! export default function App() {}  export default App;  export const a = 1;  export { a, b };
//! export default function App() {}  ;                    export const a = 1;  export {    b };
//! ```

use oxc::ast::ast::*;
use oxc::diagnostics::OxcDiagnostic;
use oxc::semantic::Scoping;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::fence::push_blank;
use crate::Problem;
use crate::emit::{declared_names, declares_no_value};
use crate::parse::scan::{Kind, Scanner};
use crate::typescript::export_of;

/// One name that a file exports at run time.
struct Exported<'a> {
    name: &'a str,
    span: Span,
    value: Value<'a>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Value<'a> {
    Local(&'a str),
    /// A specifier, and its export or `*`.
    Imported(&'a str, &'a str),
    /// Nothing else can be known to be the same.
    Unique,
}

/// How an export is written, with what to blank out to take it back.
#[derive(Clone, Copy)]
enum Form {
    /// Its `export` keyword, unless other names share that.
    Declaration(Option<Span>),
    /// An enum or a namespace, which may add to another declaration.
    Merging,
    Statement(Span),
    Specifier(Span),
}

/// Whether this is oxc's own refusal, which it makes only in JavaScript and whatever is exported.
pub fn is_refusal(error: &OxcDiagnostic) -> bool {
    error.message.starts_with("Duplicated export") || error.code.number.as_deref() == Some("2528")
}

/// Reports each repeated export. Gives the text without them, if there are some and all are harmless.
pub fn without_repeats<'a>(
    program: &Program<'a>,
    scoping: &Scoping,
    problems: &mut Vec<Problem>,
) -> Option<String> {
    let exports = listed(program, scoping);
    if exports.len() < 2 { None } else { compare(program, &exports, problems) }
}

/// What the file itself calls its default export.
pub fn default_name<'a>(program: &Program<'a>, scoping: &Scoping) -> Option<&'a str> {
    match listed(program, scoping).iter().find(|export| export.name == "default")?.value {
        Value::Local(name) => Some(name),
        _ => None,
    }
}

fn compare<'a>(
    program: &Program<'a>,
    exports: &[Exported<'a>],
    problems: &mut Vec<Problem>,
) -> Option<String> {
    // A declaration has to stay, so it counts as the first wherever it stands.
    let declares = |it: &Exported| matches!(it.form, Form::Declaration(_) | Form::Merging);
    let mut firsts = FxHashMap::default();
    for (index, export) in exports.iter().enumerate() {
        let first = firsts.entry(export.name).or_insert(index);
        if declares(export) && !declares(&exports[*first]) {
            *first = index;
        }
    }
    if firsts.len() == exports.len() {
        return None;
    }

    let imports = imports(program);
    let meaning = |export: &Exported<'a>| match export.value {
        Value::Local(name) => imports.get(name).copied().unwrap_or(export.value),
        other => other,
    };
    let (text, mut repaired, mut is_clear) = (program.source_text, String::new(), true);
    for (_, export) in exports.iter().enumerate().filter(|(index, it)| firsts[it.name] != *index) {
        let first = &exports[firsts[export.name]];
        let is_same = meaning(first) == meaning(export) && export.value != Value::Unique;
        let (blank, stand_in) = match (first.form, export.form) {
            (_, Form::Merging) | (Form::Merging, Form::Declaration(_)) if is_same => continue,
            (_, Form::Statement(span)) if is_same => (span, ";"),
            (_, Form::Specifier(span) | Form::Declaration(Some(span))) if is_same => (span, ""),
            _ => {
                let later = if first.span.start > export.span.start { first } else { export };
                problems.push(ambiguous(later));
                is_clear = false;
                continue;
            }
        };
        repaired.extend([&text[repaired.len()..blank.start as usize], stand_in]);
        let rest = &text[repaired.len()..blank.end as usize];
        push_blank(&mut repaired, rest);
        problems.push(repeated(export));
    }
    (is_clear && !repaired.is_empty()).then(|| repaired.clone() + &text[repaired.len()..])
}

/// In source order, less types.
fn listed<'a>(program: &Program<'a>, scoping: &Scoping) -> Vec<Exported<'a>> {
    let mut exports = Vec::new();
    let mut add = |name, span, value, form| exports.push(Exported { name, span, value, form });
    let symbol =
        |name: &IdentifierReference| scoping.get_reference(name.reference_id()).symbol_id();
    let is_type = |name: &IdentifierReference| {
        symbol(name).is_some_and(|symbol| !scoping.symbol_flags(symbol).is_value())
    };
    for statement in &program.body {
        let (specifiers, source) = match statement {
            Statement::ExportNamedDeclaration(it) if it.export_kind.is_value() => {
                (&it.specifiers, None)
            }
            Statement::ExportFromDeclaration(it) if it.export_kind.is_value() => {
                (&it.specifiers, Some(it.source.value.as_str()))
            }
            Statement::ExportDeclaration(it) if !declares_no_value(&it.declaration) => {
                let names = declared_names(&it.declaration);
                let form = match it.declaration {
                    Declaration::TSEnumDeclaration(_) | Declaration::TSNamespaceDeclaration(_) => {
                        Form::Merging
                    }
                    _ => Form::Declaration(
                        (names.len() == 1 && it.span.start < it.declaration.span().start)
                            .then(|| Span::sized(it.span.start, "export".len() as u32)),
                    ),
                };
                for id in names {
                    add(id.name.as_str(), id.span, Value::Local(id.name.as_str()), form);
                }
                continue;
            }
            Statement::ExportAllDeclaration(it) if it.export_kind.is_value() => {
                if let Some(name) = &it.exported {
                    let value = Value::Imported(it.source.value.as_str(), "*");
                    add(name.name().as_str(), name.span(), value, Form::Statement(it.span));
                }
                continue;
            }
            Statement::ExportDefaultDeclaration(it) => {
                use ExportDefaultDeclarationKind as Kind;
                let declared = |id: &Option<BindingIdentifier<'a>>| {
                    let name = id.as_ref().map(|id| id.name.as_str());
                    (name.map_or(Value::Unique, Value::Local), Form::Declaration(None))
                };
                let (value, form) = match &it.declaration {
                    Kind::FunctionDeclaration(it) if it.body.is_some() => declared(&it.id),
                    Kind::ClassDeclaration(it) if !it.declare => declared(&it.id),
                    other => match other.as_expression().map(Expression::get_inner_expression) {
                        None => continue,
                        Some(Expression::Identifier(name)) if is_type(name) => continue,
                        // This form exports the value that the name has at that moment.
                        Some(Expression::Identifier(name))
                            if !symbol(name).is_some_and(|it| scoping.symbol_is_mutated(it)) =>
                        {
                            (Value::Local(name.name.as_str()), Form::Statement(it.span))
                        }
                        Some(_) => (Value::Unique, Form::Statement(it.span)),
                    },
                };
                add("default", it.span, value, form);
                continue;
            }
            _ => continue,
        };
        for (index, specifier) in specifiers.iter().enumerate() {
            let local = specifier.local.name().as_str();
            let value = match (&specifier.local, source) {
                _ if specifier.export_kind.is_type() => continue,
                (_, Some(source)) => Value::Imported(source, local),
                (ModuleExportName::IdentifierReference(name), _) if is_type(name) => continue,
                _ => Value::Local(local),
            };
            // Its comma goes with it.
            let end = specifiers.get(index + 1).map_or(statement.span().end, |it| it.span.start);
            let after = Span::new(specifier.span.end, end);
            let comma = Scanner::new(program.source_text, after, false).next();
            let end =
                comma.filter(|it| it.kind == Kind::Comma).map_or(after.start, |it| it.span.end);
            let form = Form::Specifier(Span::new(specifier.span.start, end));
            add(specifier.exported.name().as_str(), specifier.span, value, form);
        }
    }
    exports
}

/// What each imported name stands for.
fn imports<'a>(program: &Program<'a>) -> FxHashMap<&'a str, Value<'a>> {
    let mut imports = FxHashMap::default();
    for statement in &program.body {
        let Statement::ImportDeclaration(import) = statement else { continue };
        for specifier in import.specifiers.iter().flatten() {
            let value = Value::Imported(import.source.value.as_str(), export_of(specifier));
            imports.insert(specifier.local().name.as_str(), value);
        }
    }
    imports
}

#[cold]
fn repeated(export: &Exported) -> Problem {
    let message = match export.name {
        "default" => "The default export is written twice, so this one is left out.".to_owned(),
        name => format!("`{name}` is exported twice, so this one is left out."),
    };
    Problem::warning("duplicate-export", export.span, message).with_help("Export it once.")
}

#[cold]
fn ambiguous(export: &Exported) -> Problem {
    let message = match export.name {
        "default" => "The file has two default exports, and it is not clear which is meant.".into(),
        name => format!("`{name}` is exported twice, and it is not clear which is meant."),
    };
    Problem::error("duplicate-export", export.span, message)
        .with_help("Remove one of the two, or export it under another name.")
}
