//! Scopes and early errors, and the TypeScript that means something at run time.

mod lenient;

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::semantic::{Scoping, SemanticBuilder};
use oxc_transformer::{JsxOptions, TransformOptions, Transformer};

use crate::Problem;

pub(crate) use lenient::judge;

/// Resolves every name and finds the early errors. Every file takes this step, so it must be quick.
pub fn analyze(program: &Program) -> (Scoping, Vec<Problem>) {
    let built = SemanticBuilder::new().with_check_syntax_error(true).build(program);
    let problems = built.diagnostics.errors().map(|error| judge(error, program));
    (built.semantic.into_scoping(), problems.collect())
}

/// Turns `program` into JavaScript with JSX, keeping the spans of the nodes that remain.
///
/// It runs only on files with TypeScript that erasing cannot handle, after [`analyze`].
pub fn lower<'a>(allocator: &'a Allocator, program: &mut Program<'a>) -> Vec<Problem> {
    let scoping =
        SemanticBuilder::new().with_enum_eval(true).build(program).semantic.into_scoping();
    let options = TransformOptions { jsx: JsxOptions::disable(), ..TransformOptions::default() };
    let lowered =
        Transformer::new(allocator, Path::new(""), &options).build_with_scoping(scoping, program);
    lowered.diagnostics.errors().map(|error| Problem::from_oxc("unsupported", error)).collect()
}
