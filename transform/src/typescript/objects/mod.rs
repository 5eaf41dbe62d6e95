//! Enums and namespaces. oxc's own pass does not let merged blocks see each other's members, and
//! has no `export let`.
//!
//! ```text
//! namespace Grid { export let columns = 12; }
//! namespace Grid { export const half = columns / 2; }
//!
//! var Grid;
//! ((_ts0) => { let columns = 12; _ts0.columns = columns; })(Grid || (Grid = {}));
//! ((_ts1) => { const half = _ts1.columns / 2; _ts1.half = half; })(Grid || (Grid = {}));
//! ```

mod merging;
mod references;

use std::fmt::Write;

use oxc::allocator::TakeIn;
use oxc::ast::ast::*;
use oxc::ast_visit::VisitJsMut;
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, GetSpanMut, SPAN, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::template::{BODY, HOLE, Statements, Templates, quoted};
use crate::Problem;
use merging::{Merging, Owner, Shape, declaration_in, has_values, value_names};

pub fn lower<'a>(
    templates: &Templates<'a>,
    scoping: &Scoping,
    program: &mut Program<'a>,
) -> Vec<Problem> {
    let mut objects = Objects {
        templates,
        scoping,
        merging: Merging::default(),
        blocks: Vec::new(),
        problems: Vec::new(),
    };
    objects.lower_list(&mut program.body, Place::Module);
    objects.problems
}

struct Objects<'t, 'a> {
    templates: &'t Templates<'a>,
    scoping: &'t Scoping,
    merging: Merging<'a>,
    /// The enums and namespaces around the current node, innermost last.
    blocks: Vec<Block<'a>>,
    problems: Vec<Problem>,
}

struct Block<'a> {
    span: Span,
    symbol: SymbolId,
    owner: Owner,
    shape: Shape,
    /// The parameter that holds the object.
    object: &'a str,
    /// The symbols declared here that live on the object, each with the pattern that declares it.
    properties: FxHashMap<SymbolId, Span>,
}

/// Where a list of statements stands.
#[derive(Clone, Copy)]
enum Place<'a> {
    Module,
    Namespace { owner: Owner, object: &'a str },
    Block,
}

/// A list of statements that is being rebuilt.
struct List<'a> {
    place: Place<'a>,
    /// The owner of what it does not export to a namespace.
    scope: Owner,
    /// The names that need no variable from us.
    declared: FxHashSet<&'a str>,
    statements: Statements<'a>,
}

impl<'a> List<'a> {
    /// The namespace that a declaration is exported to, if any.
    fn parent(&self, is_exported: bool) -> Option<(Owner, &'a str)> {
        match self.place {
            Place::Namespace { owner, object } if is_exported => Some((owner, object)),
            _ => None,
        }
    }
}

fn needs_lowering(statement: &Statement) -> bool {
    matches!(
        declaration_in(statement),
        Some((
            Declaration::TSEnumDeclaration(_)
                | Declaration::TSNamespaceDeclaration(_)
                | Declaration::TSImportEqualsDeclaration(_),
            _
        ))
    )
}

/// `tsc` inlines a `const enum`, so it may be used above its declaration.
fn is_hoisted(statement: &Statement) -> bool {
    let is_constant =
        |member: &TSEnumMember| member.initializer.as_ref().is_none_or(Expression::is_literal);
    let Some((Declaration::TSEnumDeclaration(it), _)) = declaration_in(statement) else {
        return false;
    };
    it.r#const && it.body.members.iter().all(is_constant)
}

impl<'a> Objects<'_, 'a> {
    fn lower_list(&mut self, statements: &mut Statements<'a>, place: Place<'a>) {
        if !matches!(place, Place::Namespace { .. }) && !statements.iter().any(needs_lowering) {
            return statements.iter_mut().for_each(|statement| self.visit_statement(statement));
        }
        let scope = self.merging.scope();
        let mut list = List {
            place,
            scope,
            declared: FxHashSet::default(),
            statements: self.templates.list(),
        };
        for statement in statements.iter() {
            let id = match (statement, declaration_in(statement)) {
                (Statement::ExportDefaultDeclaration(export), _) => match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                        function.id.as_ref()
                    }
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
                    _ => None,
                },
                (
                    _,
                    Some((
                        it @ (Declaration::FunctionDeclaration(_)
                        | Declaration::ClassDeclaration(_)),
                        _,
                    )),
                ) => it.id().filter(|_| !it.declare()),
                (_, Some((declaration, is_exported))) if list.parent(is_exported).is_none() => {
                    self.merging.collect(scope, declaration);
                    None
                }
                _ => None,
            };
            list.declared.extend(id.map(|id| id.name.as_str()));
        }

        let (hoisted, others): (Vec<_>, Vec<_>) = statements
            .drain(..)
            .partition(|statement| is_hoisted(statement) && list.parent(true).is_none());
        for mut statement in hoisted.into_iter().chain(others) {
            let is_exported = matches!(statement, Statement::ExportDeclaration(_));
            if needs_lowering(&statement) || list.parent(is_exported).is_some() {
                let declaration = match statement {
                    Statement::ExportDeclaration(export) => export.unbox().declaration,
                    other => other.into_declaration(),
                };
                self.lower_declaration(declaration, is_exported, &mut list);
            } else {
                self.visit_statement(&mut statement);
                list.statements.push(statement);
            }
        }
        *statements = list.statements;
    }

    fn lower_declaration(
        &mut self,
        declaration: Declaration<'a>,
        is_exported: bool,
        list: &mut List<'a>,
    ) {
        let parent = list.parent(is_exported);
        match declaration {
            Declaration::TSEnumDeclaration(it) if !it.declare || it.r#const => {
                self.lower_enum(it.unbox(), is_exported, list)
            }
            Declaration::TSNamespaceDeclaration(it) if !it.declare && has_values(&it) => {
                self.lower_namespace(it.unbox(), is_exported, list)
            }
            Declaration::TSImportEqualsDeclaration(it)
                if is_exported
                    || !matches!(list.place, Place::Module)
                    || it.module_reference.is_external() =>
            {
                self.lower_alias(&it, is_exported, list);
            }
            // oxc erases these, with the exports that name them.
            kept if matches!(list.place, Place::Module) => {
                let statement = if is_exported {
                    Statement::new_export_declaration(SPAN, kept, &self.templates.ast)
                } else {
                    kept.into()
                };
                list.statements.push(statement);
            }
            Declaration::FunctionDeclaration(overload) if overload.body.is_none() => {}
            erased
                if erased.declare()
                    || value_names(&erased).is_empty()
                        && !matches!(erased, Declaration::VariableDeclaration(_)) => {}
            Declaration::VariableDeclaration(mut variables) => {
                // One at a time, since each may read the one before it from the object.
                for mut variable in variables.declarations.take_in(&self.templates.ast) {
                    self.visit_variable_declarator(&mut variable);
                    let names = variable
                        .id
                        .get_binding_identifiers()
                        .into_iter()
                        .filter(|_| variable.init.is_some());
                    let exports = self.exports(parent, names);
                    let single = Declaration::new_variable_declaration(
                        variable.span,
                        variables.kind,
                        [variable],
                        false,
                        &self.templates.ast,
                    );
                    list.statements.push(single.into());
                    list.statements.extend(exports);
                }
            }
            mut other => {
                self.visit_declaration(&mut other);
                let exports = self.exports(parent, other.id().into_iter());
                list.statements.push(other.into());
                list.statements.extend(exports);
            }
        }
    }

    fn exports<'n>(
        &self,
        parent: Option<(Owner, &'a str)>,
        names: impl Iterator<Item = &'n BindingIdentifier<'a>>,
    ) -> Statements<'a>
    where
        'a: 'n,
    {
        let assign = |id: &BindingIdentifier| {
            parent.map(|(_, object)| format!("{object}.{0}={0};", id.name))
        };
        self.templates.statements(&names.filter_map(assign).collect::<String>(), Vec::new())
    }

    /// Starts a block of the object `id`, and gives the code around its statements.
    fn open(
        &mut self,
        id: &BindingIdentifier<'a>,
        span: Span,
        shape: Shape,
        is_exported: bool,
        list: &mut List<'a>,
    ) -> (String, String) {
        let (name, object, parent) =
            (id.name.as_str(), self.templates.fresh_name(), list.parent(is_exported));
        let owner = self.merging.owner(parent.map_or(list.scope, |(owner, _)| owner), name);
        self.blocks.push(Block {
            span,
            symbol: id.symbol_id(),
            owner,
            shape,
            object,
            properties: FxHashMap::default(),
        });

        let variable = match list.place {
            _ if !list.declared.insert(name) => String::new(),
            Place::Module if is_exported => format!("export var {name};"),
            Place::Module => format!("var {name};"),
            _ => format!("let {name};"),
        };
        let argument = match parent {
            Some((_, parent)) => format!("{name}={parent}.{name}||({parent}.{name}={{}})"),
            None => format!("{name}||({name}={{}})"),
        };
        (format!("{variable}(({object})=>{{"), format!("}})({argument});"))
    }

    fn close(&mut self, mut statements: Statements<'a>, list: &mut List<'a>) {
        if let (Some(block), Some(call)) = (self.blocks.pop(), statements.last_mut()) {
            *call.span_mut() = block.span;
        }
        list.statements.extend(statements);
    }

    fn lower_enum(
        &mut self,
        declaration: TSEnumDeclaration<'a>,
        is_exported: bool,
        list: &mut List<'a>,
    ) {
        let (mut code, end) =
            self.open(&declaration.id, declaration.span, Shape::Enum, is_exported, list);
        let object = self.blocks[self.blocks.len() - 1].object;
        let mut values = Vec::new();
        let mut next = "0".to_owned();
        for member in declaration.body.members {
            let key = quoted(&member.id.static_name());
            let slot = format!("{object}[{key}]");
            _ = match &member.initializer {
                None => write!(code, "{object}[{slot}={next}]={key};"),
                Some(Expression::NumericLiteral(_)) => {
                    write!(code, "{object}[{slot}={HOLE}]={key};")
                }
                Some(Expression::StringLiteral(_)) => write!(code, "{slot}={HOLE};"),
                // Only a number maps back to its name. Asking at run time is right for imported constants too.
                Some(_) => {
                    write!(code, "if(typeof({slot}={HOLE})!==\"string\"){object}[{slot}]={key};")
                }
            };
            next = format!("{slot}+1");
            if let Some(mut value) = member.initializer {
                self.visit_expression(&mut value);
                values.push(value);
            }
        }
        self.close(self.templates.statements(&(code + &end), values), list);
    }

    fn lower_namespace(
        &mut self,
        namespace: TSNamespaceDeclaration<'a>,
        is_exported: bool,
        list: &mut List<'a>,
    ) {
        let (start, end) =
            self.open(&namespace.id, namespace.span, Shape::Namespace, is_exported, list);
        let mut body = match namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => block.unbox().body,
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                let mut body = self.templates.list();
                body.push(Statement::new_export_declaration(
                    SPAN,
                    Declaration::TSNamespaceDeclaration(inner),
                    &self.templates.ast,
                ));
                body
            }
        };
        let innermost = self.blocks.len() - 1;
        let block = &mut self.blocks[innermost];
        for (declaration, _) in
            body.iter().filter_map(declaration_in).filter(|(_, is_exported)| *is_exported)
        {
            match declaration {
                Declaration::VariableDeclaration(variables) => {
                    for variable in &variables.declarations {
                        let pattern = variable.id.span();
                        block.properties.extend(
                            variable
                                .id
                                .get_binding_identifiers()
                                .iter()
                                .map(|id| (id.symbol_id(), pattern)),
                        );
                    }
                }
                ambient if ambient.declare() => block
                    .properties
                    .extend(value_names(ambient).iter().map(|id| (id.symbol_id(), id.span))),
                _ => {}
            }
        }
        let place = Place::Namespace { owner: block.owner, object: block.object };
        self.lower_list(&mut body, place);
        self.close(
            self.templates.around(&format!("{start}{BODY}{end}"), Vec::new(), Some(body)),
            list,
        );
    }

    /// `import Short = Long.Name`. The target may be a type, so each step is optional.
    fn lower_alias(
        &mut self,
        alias: &TSImportEqualsDeclaration<'a>,
        is_exported: bool,
        list: &mut List<'a>,
    ) {
        let is_read = self
            .scoping
            .get_resolved_references(alias.id.symbol_id())
            .any(|reference| reference.is_value());
        if alias.import_kind.is_type() || !(is_exported || is_read) {
            return;
        }
        let (root, path) = match &alias.module_reference {
            TSModuleReference::ExternalModuleReference(_) => {
                return self.problems.push(import_require(alias.span));
            }
            TSModuleReference::IdentifierReference(root) => (Some(&**root), String::new()),
            TSModuleReference::QualifiedName(name) => (
                name.left.get_identifier_reference(),
                name.to_string().split('.').skip(1).flat_map(|step| ["?.", step]).collect(),
            ),
        };
        let Some(root) = root else { return };
        let symbol = self.scoping.get_reference(root.reference_id()).symbol_id();
        let object = self.object_of(root).map(|object| format!("{object}."));
        if object.is_none()
            && symbol.is_some_and(|symbol| !self.scoping.symbol_flags(symbol).is_value())
        {
            return;
        }
        let export =
            if is_exported && matches!(list.place, Place::Module) { "export " } else { "" };
        let code = format!(
            "{export}var {}={}{}{path};",
            alias.id.name,
            object.unwrap_or_default(),
            root.name
        );
        list.statements.extend(self.templates.statements(&code, Vec::new()));
        let exports = self.exports(list.parent(is_exported), [&alias.id].into_iter());
        list.statements.extend(exports);
    }
}

fn import_require(span: Span) -> Problem {
    Problem::error(
        "unsupported",
        span,
        "`import … = require(…)` is CommonJS, and this is an ES module.",
    )
    .with_help("Write `import name from \"…\"` or `import * as name from \"…\"`.")
}
