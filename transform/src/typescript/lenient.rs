//! Where oxc's errors are not the ones that matter at run time.
//!
//! A mistake in a type, which `tsc` reports and still emits code for, is only a warning. A name
//! that two functions share, which oxc takes for an overload, is an error.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::diagnostics::OxcDiagnostic;
use oxc::semantic::{Scoping, SymbolFlags, SymbolId};
use oxc::span::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use viv_identity::{Walker, walk};

use crate::Problem;

/// TypeScript's numbers for the errors whose cause is erased with the types.
const ERASED: [u16; 57] = [
    1015, 1016, 1019, 1021, 1028, 1029, 1030, 1036, 1038, 1039, 1040, 1051, 1070, 1071, 1092, 1093,
    1094, 1095, 1096, 1097, 1098, 1099, 1176, 1221, 1222, 1228, 1234, 1235, 1244, 1253, 1255, 1257,
    1263, 1264, 1265, 1266, 1268, 1273, 1274, 1277, 1337, 1338, 1354, 2206, 2369, 2390, 2391, 2404,
    2435, 2483, 2499, 5085, 5086, 5087, 17019, 17020, 18010,
];

/// The problem for an error that oxc's parser found in `program`.
pub fn judge(error: &OxcDiagnostic, program: &Program) -> Problem {
    let number = error.code.number.as_deref().and_then(|number| number.parse().ok());
    let is_erased = number.is_some_and(|number| ERASED.contains(&number))
        || error.message == "A 'set' accessor cannot have an initializer.";
    problem(error, is_erased && program.source_type.is_typescript())
}

/// The problems for the errors that oxc found while it resolved the names of `program`.
pub fn judge_early<'e>(
    errors: impl Iterator<Item = &'e OxcDiagnostic>,
    program: &Program,
    scoping: &Scoping,
) -> Vec<Problem> {
    let mut declarations = None;
    let judge_one = |error: &OxcDiagnostic| match &error.labels[..] {
        [first, second]
            if program.source_type.is_typescript()
                && error.message.ends_with("has already been declared")
                // No engine takes a label twice, or an object's prototype.
                && !error.message.starts_with("Label")
                && !error.message.contains("`__proto__`") =>
        {
            let declarations =
                declarations.get_or_insert_with(|| Declarations::of(program, scoping));
            let is_private = program
                .source_text
                .get(second.span().start as usize..)
                .is_some_and(|name| name.starts_with('#'));
            problem(
                error,
                !is_private && declarations.can_share_a_name(first.span(), second.span()),
            )
        }
        _ => judge(error, program),
    };
    errors.map(judge_one).collect()
}

fn problem(error: &OxcDiagnostic, is_harmless: bool) -> Problem {
    let problem = Problem::from_oxc("syntax", error);
    if is_harmless {
        Problem::warning("type-error", problem.span, problem.message)
    } else {
        problem
    }
}

/// What is declared where, by the start of its name.
struct Declarations<'a> {
    flags: FxHashMap<u32, SymbolFlags>,
    /// The specifier and the export.
    imports: FxHashMap<u32, (&'a str, &'a str)>,
}

impl<'a> Declarations<'a> {
    fn of(program: &Program<'a>, scoping: &Scoping) -> Self {
        let mut flags = FxHashMap::default();
        for symbol in scoping.symbol_ids() {
            flags.insert(scoping.symbol_span(symbol).start, scoping.symbol_flags(symbol));
            flags.extend(
                scoping.symbol_redeclarations(symbol).iter().map(|it| (it.span.start, it.flags)),
            );
        }
        let mut imports = FxHashMap::default();
        for statement in &program.body {
            let Statement::ImportDeclaration(import) = statement else { continue };
            let specifiers = import.specifiers.iter().flatten();
            imports.extend(
                specifiers.map(|it| {
                    (it.local().span.start, (import.source.value.as_str(), export_of(it)))
                }),
            );
        }
        Self { flags, imports }
    }

    /// Members of a class or an enum can, and so can whatever is erased, and one import written twice.
    fn can_share_a_name(&self, first: Span, second: Span) -> bool {
        let is_erased =
            |flags: &SymbolFlags| !flags.is_value() || flags.is_ambient() || flags.is_enum_member();
        let flags = [first, second].map(|span| self.flags.get(&span.start));
        let [one, other] = [first, second].map(|span| self.imports.get(&span.start));
        flags == [None, None]
            || flags.into_iter().flatten().any(is_erased)
            || (one.is_some() && one == other)
    }
}

/// The export that an import names: its own name, `default` or `*`.
pub fn export_of<'a>(specifier: &ImportDeclarationSpecifier<'a>) -> &'a str {
    match specifier {
        ImportDeclarationSpecifier::ImportSpecifier(named) => named.imported.name().as_str(),
        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => "*",
    }
}

/// The functions whose name another function, a class or a variable has too, where no engine allows it.
pub fn redeclared_functions(program: &Program, scoping: &Scoping) -> Vec<Problem> {
    let mut walker = Redeclared { scoping, seen: FxHashSet::default(), problems: Vec::new() };
    let is_suspect = |symbol| {
        scoping.symbol_flags(symbol).is_function()
            && !scoping.symbol_redeclarations(symbol).is_empty()
    };
    if scoping.symbol_ids().any(is_suspect) {
        walk(program, &mut walker);
    }
    walker.problems
}

struct Redeclared<'s> {
    scoping: &'s Scoping,
    seen: FxHashSet<SymbolId>,
    problems: Vec<Problem>,
}

impl Walker<'_> for Redeclared<'_> {
    fn enter(&mut self, node: AstKind) {
        let AstKind::Function(Function {
            id: Some(id),
            body: Some(_),
            r#type: FunctionType::FunctionDeclaration,
            ..
        }) = node
        else {
            return;
        };
        let (scoping, symbol) = (self.scoping, id.symbol_id());
        let scope = scoping.scope_flags(scoping.symbol_scope_id(symbol));
        // Directly inside a function, a function is like a `var`.
        let is_like_var = scope.is_var() && !scope.is_top();
        let variables =
            if is_like_var { SymbolFlags::BlockScopedVariable } else { SymbolFlags::Variable };
        let is_rival = |flags: SymbolFlags| {
            flags.intersects(SymbolFlags::Class | variables) && !flags.is_ambient()
        };
        let is_redeclared = match self.seen.insert(symbol) {
            true => scoping.symbol_redeclarations(symbol).iter().any(|it| is_rival(it.flags)),
            false => !is_like_var,
        };
        if is_redeclared {
            self.problems.push(declared_twice(id));
        }
    }
}

fn declared_twice(id: &BindingIdentifier) -> Problem {
    Problem::error("syntax", id.span, format!("`{}` is declared twice.", id.name))
        .with_help("Remove or rename one of them.")
}
