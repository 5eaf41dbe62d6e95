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
use oxc::ast::ast::Program;
use oxc::semantic::{Scoping, SemanticBuilder, Stats};
use oxc_transformer::{HelperLoaderMode, JsxOptions, TransformOptions, Transformer};

use crate::Problem;
use template::Templates;

pub(crate) use lenient::judge;

/// Resolves every name and finds the early errors. Every file takes this step, so it must be quick.
pub fn analyze(program: &Program) -> (Scoping, Vec<Problem>) {
    // Guessing the sizes of the tables saves the walk that would count them. They can still grow.
    let bytes = program.source_text.len().min(1 << 20) as u32;
    let stats = Stats::new(0, 8 + bytes / 160, 16 + bytes / 60, 32 + bytes / 32);
    let built =
        SemanticBuilder::new().with_stats(stats).with_check_syntax_error(true).build(program);
    let mut problems: Vec<Problem> =
        built.diagnostics.errors().map(|error| judge(error, program)).collect();
    let scoping = built.semantic.into_scoping();
    if program.source_type.is_typescript() {
        problems.extend(lenient::redeclared_functions(program, &scoping));
    }
    (scoping, problems)
}

/// Turns `program` into JavaScript with JSX, keeping the spans of the nodes that remain.
///
/// It runs only on files with TypeScript that erasing cannot handle, after [`analyze`].
pub fn lower<'a>(allocator: &'a Allocator, program: &mut Program<'a>) -> Vec<Problem> {
    let scoping = |program: &Program| {
        SemanticBuilder::new().with_enum_eval(true).build(program).semantic.into_scoping()
    };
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
