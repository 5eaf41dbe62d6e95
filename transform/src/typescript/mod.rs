//! Scopes and early errors, and the TypeScript that means something at run time.
//!
//! The measure is what TypeScript 5.9 emits for a current engine. oxc's transformer erases types
//! and lowers parameter properties and `using`; the passes before and after it do the rest.

mod classes;
mod decorators;
mod lenient;
mod objects;
mod template;

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::{ImportDeclarationSpecifier, ModuleExportName, Program, Statement};
use oxc::semantic::{Scoping, SemanticBuilder, Stats};
use oxc_transformer::{HelperLoaderMode, JsxOptions, TransformOptions, Transformer};
use rustc_hash::FxHashSet;

use crate::Problem;
use crate::diagnostics::MAX_DIAGNOSTICS;
use crate::emit::undeclared_export;
use template::Templates;

pub(crate) use lenient::{export_of, judge};

/// Resolves every name and finds the early errors. Every file takes this step, so it must be quick.
pub fn analyze(program: &Program) -> (Scoping, Vec<Problem>) {
    // Guessing the sizes of the tables saves the walk that would count them. They can still grow.
    let bytes = program.source_text.len().min(1 << 20) as u32;
    let stats = Stats::new(0, 8 + bytes / 160, 16 + bytes / 60, 32 + bytes / 32);
    if let Some(refusal) = many_undeclared_exports(program) {
        return refusal;
    }
    let built =
        SemanticBuilder::new().with_stats(stats).with_check_syntax_error(true).build(program);
    if built.diagnostics.errors().next().is_some() {
        crate::needs_whole();
    }
    let scoping = built.semantic.into_scoping();
    let mut problems = lenient::judge_early(built.diagnostics.errors(), program, &scoping);
    if program.source_type.is_typescript() {
        problems.extend(lenient::redeclared_functions(program, &scoping));
    }
    (scoping, problems)
}

/// In JavaScript, oxc compares each export that is not declared with every name that is, to suggest
/// one. Where there could be many, they are looked for first.
fn many_undeclared_exports(program: &Program) -> Option<(Scoping, Vec<Problem>)> {
    let lists = program.body.iter().filter_map(|statement| match statement {
        Statement::ExportNamedDeclaration(export) => Some(&export.specifiers),
        _ => None,
    });
    if program.source_type.is_typescript() || lists.clone().flatten().count() <= MAX_DIAGNOSTICS {
        return None;
    }
    crate::needs_whole();
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let problems = Vec::from_iter(lists.flatten().filter_map(|specifier| {
        let ModuleExportName::IdentifierReference(name) = &specifier.local else { return None };
        let is_declared = scoping.get_reference(name.reference_id()).symbol_id().is_some();
        (!is_declared).then(|| undeclared_export(&name.name, name.span))
    }));
    (!problems.is_empty()).then_some((scoping, problems))
}

/// Turns `program` into JavaScript with JSX, keeping the spans of the nodes that remain.
///
/// It runs only on files with TypeScript that erasing cannot handle, after [`analyze`].
pub fn lower<'a>(allocator: &'a Allocator, program: &mut Program<'a>) -> Vec<Problem> {
    let scoping = |program: &Program| {
        SemanticBuilder::new().with_enum_eval(true).build(program).semantic.into_scoping()
    };
    if program.source_type.is_typescript() {
        drop_needless_imports(program);
    }
    let templates = Templates::new(allocator, program.source_text);
    let mut problems = objects::lower(&templates, &scoping(program), program);
    if !problems.is_empty() {
        return problems;
    }

    let mut options =
        TransformOptions { jsx: JsxOptions::disable(), ..TransformOptions::default() };
    options.env.es2026.explicit_resource_management = true;
    options.helper_loader.mode = HelperLoaderMode::External;
    let lowered = Transformer::new(allocator, Path::new(""), &options)
        .build_with_scoping(scoping(program), program);
    problems
        .extend(lowered.diagnostics.errors().map(|error| Problem::from_oxc("unsupported", error)));
    problems.extend(classes::finish(&templates, program));
    problems
}

/// `tsc` drops `import {} from "a"` and the second import of one name. oxc would keep both.
fn drop_needless_imports(program: &mut Program) {
    let mut seen = FxHashSet::default();
    program.body.retain_mut(|statement| {
        let Statement::ImportDeclaration(import) = statement else { return true };
        let is_type = import.import_kind.is_type();
        let Some(specifiers) = &mut import.specifiers else { return true };
        specifiers.retain(|specifier| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(named) if named.import_kind.is_type() => {
                true
            }
            _ => is_type || seen.insert(specifier.local().name),
        });
        !specifiers.is_empty()
    });
}
