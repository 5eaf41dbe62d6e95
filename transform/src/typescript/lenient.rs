//! Where oxc's errors are not the ones that matter at run time.
//!
//! A mistake in a type, which `tsc` reports and still emits code for, is only a warning. A name
//! that two top-level functions share, which oxc takes for an overload, is an error.

use oxc::ast::ast::*;
use oxc::diagnostics::OxcDiagnostic;
use oxc::semantic::{Scoping, SymbolFlags};
use oxc::span::Span;
use rustc_hash::FxHashSet;

use crate::Problem;

/// TypeScript's numbers for the errors whose cause is erased with the types.
const ERASED: [u16; 56] = [
    1015, 1016, 1019, 1021, 1028, 1029, 1030, 1036, 1038, 1039, 1040, 1051, 1070, 1071, 1092, 1093,
    1094, 1095, 1096, 1097, 1098, 1099, 1176, 1221, 1222, 1228, 1234, 1244, 1253, 1255, 1257, 1263,
    1264, 1265, 1266, 1268, 1273, 1274, 1277, 1337, 1338, 1354, 2206, 2369, 2390, 2391, 2404, 2435,
    2483, 2499, 5085, 5086, 5087, 17019, 17020, 18010,
];

/// The problem for an error that oxc found in `program`.
pub fn judge(error: &OxcDiagnostic, program: &Program) -> Problem {
    let problem = Problem::from_oxc("syntax", error);
    let number = error.code.number.as_deref().and_then(|number| number.parse().ok());
    let is_erased = number.is_some_and(|number| ERASED.contains(&number))
        || (error.message.ends_with("has already been declared")
            && error.labels.iter().any(|label| names_a_type(program.source_text, label.span())));
    if is_erased && program.source_type.is_typescript() {
        return Problem::warning("type-error", problem.span, problem.message);
    }
    problem
}

fn names_a_type(text: &str, name: Span) -> bool {
    let before = text.get(..name.start as usize).unwrap_or("").trim_end_matches([' ', '\t']);
    let keyword = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').next();
    matches!(keyword, Some("type" | "interface"))
}

/// The top-level functions whose name another function, a class or a variable has too.
pub fn redeclared_functions(program: &Program, scoping: &Scoping) -> Vec<Problem> {
    let mut seen = FxHashSet::default();
    let is_redeclared = |id: &&BindingIdentifier| {
        let declarations = scoping.symbol_redeclarations(id.symbol_id());
        let is_rival = |flags: SymbolFlags| {
            flags.intersects(SymbolFlags::Class | SymbolFlags::Variable) && !flags.is_ambient()
        };
        !declarations.is_empty()
            && (!seen.insert(id.symbol_id())
                || declarations.iter().any(|other| is_rival(other.flags)))
    };
    let functions = program.body.iter().filter_map(|statement| match statement {
        Statement::FunctionDeclaration(function) => Some(function),
        Statement::ExportDeclaration(export) => match &export.declaration {
            Declaration::FunctionDeclaration(function) => Some(function),
            _ => None,
        },
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => Some(function),
            _ => None,
        },
        _ => None,
    });
    let names = functions
        .filter(|function| function.body.is_some())
        .filter_map(|function| function.id.as_ref());
    names.filter(is_redeclared).map(declared_twice).collect()
}

fn declared_twice(id: &BindingIdentifier) -> Problem {
    Problem::error("syntax", id.span, format!("`{}` is declared twice.", id.name))
        .with_help("Remove or rename one of them.")
}
