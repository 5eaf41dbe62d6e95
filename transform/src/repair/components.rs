//! The components that a file declares at its top level.

use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use crate::parse::scan::{Kind, Nest, Scanner, Word};

/// A top-level function or class with a capital.
pub struct Component<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where the name is declared.
    pub name_span: Span,
    /// The whole declaration.
    pub span: Span,
    /// Where the last value that it returns starts.
    pub result: Option<u32>,
    /// Whether it cannot draw without props from a parent.
    pub needs_props: bool,
    /// Whether it has the parameters of `mount(root, api)`.
    pub mounts: bool,
    /// Whether it is a named export.
    pub is_exported: bool,
    /// Whether another declaration uses it. See [`mark_used`].
    pub is_used: bool,
}

/// What `export default` is followed by.
pub enum DefaultExport<'a> {
    /// A function or class, written in place.
    Component(Component<'a>),
    /// A name, or any other value.
    Other,
}

/// The default export, if there is one.
pub fn default_export<'a>(program: &Program<'a>) -> Option<DefaultExport<'a>> {
    let is_default = |specifiers: &[ExportSpecifier]| {
        specifiers.iter().any(|specifier| specifier.exported.name() == "default")
    };
    program.body.iter().find_map(|statement| match statement {
        Statement::ExportDefaultDeclaration(export) => {
            let shape = match &export.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                    of_function(function)
                }
                ExportDefaultDeclarationKind::ClassDeclaration(class) => of_class(class),
                other => other.as_expression().and_then(of_expression),
            };
            let component = shape.map(|shape| {
                shape.component(&Types::of(program), "default", export.span, export.span)
            });
            Some(component.map_or(DefaultExport::Other, DefaultExport::Component))
        }
        Statement::ExportNamedDeclaration(export) if is_default(&export.specifiers) => {
            Some(DefaultExport::Other)
        }
        Statement::ExportFromDeclaration(export) if is_default(&export.specifiers) => {
            Some(DefaultExport::Other)
        }
        _ => None,
    })
}

/// The components, in order.
pub fn declared<'a>(program: &Program<'a>) -> Vec<Component<'a>> {
    let (mut components, types) = (Vec::new(), Types::of(program));
    for statement in &program.body {
        let (declaration, is_exported) = match statement {
            Statement::ExportDeclaration(export) => (Some(&export.declaration), true),
            other => (other.as_declaration(), false),
        };
        let mut add = |id: Option<&BindingIdentifier<'a>>, shape: Option<Shape<'_, 'a>>, span| {
            let (Some(id), Some(shape)) = (id, shape) else { return };
            let component = shape.component(&types, id.name.as_str(), id.span, span);
            if id.name.starts_with(char::is_uppercase) || (id.name == "mount" && component.mounts) {
                components.push(Component { is_exported, ..component });
            }
        };
        match declaration {
            Some(Declaration::FunctionDeclaration(function)) => {
                add(function.id.as_ref(), of_function(function), function.span)
            }
            Some(Declaration::ClassDeclaration(class)) => {
                add(class.id.as_ref(), of_class(class), class.span)
            }
            Some(Declaration::VariableDeclaration(variables)) => {
                for variable in &variables.declarations {
                    add(
                        variable.id.get_binding_identifier(),
                        variable.init.as_ref().and_then(of_expression),
                        variable.span,
                    );
                }
            }
            _ => {}
        }
    }
    components
}

/// Sets `is_used` on each of `components` that another top-level declaration names.
pub fn mark_used(program: &Program, components: &mut [Component]) {
    if components.len() < 2 {
        return;
    }
    let text = program.source_text;
    let mut users: FxHashMap<&str, Span> = Default::default();
    // `App.displayName = …`, `export { App }` and `render(<App />)` do not make `App` a part.
    let declarations = program.body.iter().filter(|statement| {
        statement.is_declaration() || matches!(statement, Statement::ExportDeclaration(_))
    });
    for declaration in declarations.filter(|declaration| !declaration.is_typescript_syntax()) {
        let mut tokens =
            Scanner::new(text, declaration.span(), program.source_type.is_jsx()).peekable();
        while let Some(token) = tokens.next() {
            let is_key = token.previous != Kind::Question
                && tokens.peek().is_some_and(|next| next.kind == Kind::Colon);
            let name = match token.kind {
                Kind::Open(Nest::Tag) => token.tag_name(text),
                Kind::Word(Word::Name) if token.previous != Kind::Dot && !is_key => {
                    token.span.source_text(text)
                }
                _ => continue,
            };
            if name.starts_with(char::is_uppercase) {
                users
                    .entry(name)
                    .and_modify(|span| *span = span.merge(token.span))
                    .or_insert(token.span);
            }
        }
    }
    for component in components {
        component.is_used =
            users.get(component.name).is_some_and(|&uses| !component.span.contains_inclusive(uses));
    }
}

struct Shape<'t, 'a> {
    parameters: &'t [FormalParameter<'a>],
    result: Option<u32>,
}

impl<'a> Shape<'_, 'a> {
    fn component(
        &self,
        types: &Types<'_, 'a>,
        name: &'a str,
        name_span: Span,
        span: Span,
    ) -> Component<'a> {
        let first = self.parameters.first();
        let first_name = first
            .and_then(|first| first.pattern.get_binding_identifier())
            .map(|id| id.name.as_str());
        let mounts = matches!(first_name, Some("root" | "container" | "el" | "element"));
        let needs_props = first.is_some_and(|props| needs_props(types, props, span));
        Component {
            name,
            name_span,
            span,
            result: self.result,
            needs_props,
            mounts,
            is_exported: false,
            is_used: false,
        }
    }
}

fn of_function<'t, 'a>(function: &'t Function<'a>) -> Option<Shape<'t, 'a>> {
    Some(Shape {
        parameters: &function.params.items,
        result: last_result(&function.body.as_ref()?.statements),
    })
}

fn of_class<'t, 'a>(class: &'t Class<'a>) -> Option<Shape<'t, 'a>> {
    class.heritage.as_ref()?;
    let render = class.body.body.iter().find_map(|member| match member {
        ClassElement::MethodDefinition(method) if method.key.is_specific_static_name("render") => {
            of_function(&method.value)
        }
        _ => None,
    });
    let is_boundary = class.id.as_ref().is_some_and(|id| id.name.ends_with("Boundary"));
    Some(Shape {
        parameters: &[],
        result: render.and_then(|render| render.result).filter(|_| !is_boundary),
    })
}

fn of_expression<'t, 'a>(value: &'t Expression<'a>) -> Option<Shape<'t, 'a>> {
    match value.get_inner_expression() {
        Expression::FunctionExpression(function) => of_function(function),
        Expression::ClassExpression(class) => of_class(class),
        Expression::ArrowFunctionExpression(arrow) => {
            let result = match &arrow.body {
                ArrowFunctionBody::FunctionBody(body) => last_result(&body.statements),
                concise => Some(concise.span().start),
            };
            Some(Shape { parameters: &arrow.params.items, result })
        }
        Expression::CallExpression(call)
            if matches!(call.callee_name(), Some("memo" | "forwardRef")) =>
        {
            of_expression(call.arguments.first()?.as_expression()?)
        }
        _ => None,
    }
}

fn last_result(statements: &[Statement]) -> Option<u32> {
    let of_one = |statement| last_result(std::slice::from_ref(statement));
    statements.iter().rev().find_map(|statement| match statement {
        Statement::ReturnStatement(returned) => returned
            .argument
            .as_ref()
            .filter(|value| !value.is_null())
            .map(|value| value.span().start),
        Statement::BlockStatement(block) => last_result(&block.body),
        Statement::IfStatement(branch) => {
            branch.alternate.as_ref().and_then(of_one).or_else(|| of_one(&branch.consequent))
        }
        Statement::SwitchStatement(switch) => {
            switch.cases.iter().rev().find_map(|case| last_result(&case.consequent))
        }
        Statement::TryStatement(attempt) => last_result(&attempt.block.body),
        _ => None,
    })
}

/// A screen gets `api` and nothing else, so any other prop must have a default or be optional.
fn needs_props<'a>(types: &Types<'_, 'a>, props: &FormalParameter<'a>, component: Span) -> bool {
    let declared = props
        .type_annotation
        .as_ref()
        .and_then(|annotation| types.members(&annotation.type_annotation));
    let is_optional = |name: &str| {
        declared.into_iter().flatten().any(|member| {
            let TSSignature::TSPropertySignature(member) = member else { return false };
            member.optional && member.key.is_specific_static_name(name)
        })
    };
    match &props.pattern {
        BindingPattern::ObjectPattern(pattern) => {
            pattern.rest.is_some()
                || pattern.properties.iter().any(|property| {
                    match property.key.static_name().as_deref() {
                        Some("api") => false,
                        Some("children" | "className") | None => true,
                        Some(name) => {
                            !property.value.is_assignment_pattern()
                                && !is_optional(name)
                                && !is_handler(name)
                        }
                    }
                })
        }
        BindingPattern::BindingIdentifier(id) => {
            props.initializer.is_none()
                && !id.name.starts_with('_')
                && reads_props(types.text, id, component)
        }
        _ => true,
    }
}

/// A missing `onClose` does not show until it is clicked.
fn is_handler(name: &str) -> bool {
    name.strip_prefix("on").is_some_and(|event| event.starts_with(char::is_uppercase))
}

/// Whether the parameter `props` is there for more than `props.api`. One not read yet may be.
fn reads_props(text: &str, props: &BindingIdentifier, component: Span) -> bool {
    let body = Span::new(props.span.end, component.end).source_text(text);
    let mut uses = body.split(props.name.as_str()).skip(1).peekable();
    uses.peek().is_none() || uses.any(|after| !after.starts_with(".api"))
}

/// A file's text, and the members of its top-level object types by name.
struct Types<'t, 'a> {
    text: &'a str,
    named: FxHashMap<&'a str, &'t [TSSignature<'a>]>,
}

impl<'t, 'a> Types<'t, 'a> {
    fn of(program: &'t Program<'a>) -> Self {
        let mut named = FxHashMap::default();
        for statement in program.body.iter().rev() {
            let declaration = match statement {
                Statement::ExportDeclaration(export) => Some(&export.declaration),
                other => other.as_declaration(),
            };
            match declaration {
                Some(Declaration::TSInterfaceDeclaration(it)) => {
                    named.insert(it.id.name.as_str(), &it.body.body[..]);
                }
                Some(Declaration::TSTypeAliasDeclaration(it))
                    if let TSType::TSTypeLiteral(literal) = &it.type_annotation =>
                {
                    named.insert(it.id.name.as_str(), &literal.members[..]);
                }
                _ => {}
            }
        }
        Self { text: program.source_text, named }
    }

    fn members<'m>(&'m self, declared: &'m TSType<'a>) -> Option<&'m [TSSignature<'a>]> {
        match declared {
            TSType::TSTypeLiteral(literal) => Some(&literal.members),
            TSType::TSTypeReference(it) => {
                self.named.get(it.type_name.get_identifier_reference()?.name.as_str()).copied()
            }
            _ => None,
        }
    }
}
