//! Removes the TypeScript that means nothing at run time.
//!
//! ```text
//! const first = <T,>(list: T[], at?: number): T => list[at ?? 0]!;
//! const first = (list, at) => list[at ?? 0];
//! ```

use oxc::ast::ast::*;
use oxc::ast_visit::VisitJs;
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};
use oxc::syntax::identifier::is_irregular_whitespace;
use oxc::syntax::line_terminator::is_line_terminator;

use super::Emitter;

pub(super) fn is_type_only(statement: &Statement) -> bool {
    statement.as_declaration().is_some_and(declares_no_value)
}

pub(crate) fn declares_no_value(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::VariableDeclaration(variables) => variables.declare,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        Declaration::ClassDeclaration(class) => class.declare,
        // The members of a `declare const enum` are written out where they are read.
        Declaration::TSEnumDeclaration(members) => members.declare && !members.r#const,
        Declaration::TSNamespaceDeclaration(namespace) => namespace.declare,
        Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
        Declaration::TSTypeAliasDeclaration(_)
        | Declaration::TSInterfaceDeclaration(_)
        | Declaration::TSExternalModuleDeclaration(_)
        | Declaration::TSGlobalDeclaration(_) => true,
    }
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'\\' | 0x80..)
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn erase(&mut self, span: Span) {
        self.out.copy_to(span.start);
        self.out.skip_to(span.end);
        // `class A<T>extends B` and `1!.toFixed()` must not close up.
        let (before, after) = (self.byte(span.start.wrapping_sub(1)), self.byte(span.end));
        if is_word_byte(after) || after == b'/' || after == b'.' && before.is_ascii_digit() {
            self.out.write(" ");
        }
    }

    pub(super) fn erase_node(&mut self, node: Option<&impl GetSpan>) {
        if let Some(node) = node {
            self.erase(node.span());
        }
    }

    /// Erases the `?` or `!` after a name that ends at `end`, if it `is_marked`, and its type.
    pub(super) fn erase_annotation(
        &mut self,
        end: u32,
        is_marked: bool,
        annotation: Option<&TSTypeAnnotation>,
    ) {
        if is_marked {
            self.erase(Span::sized(self.next_token(end), 1));
        }
        self.erase_node(annotation);
    }

    /// `x as T`, `x satisfies T`, `x!` and `x<T>`.
    pub(super) fn without_suffix(&mut self, inner: &Expression<'a>, whole: Span) {
        self.visit_expression(inner);
        self.erase(Span::new(inner.span().end, whole.end));
    }

    /// `a + b as T * c` multiplies the sum, which only parentheses can say without the cast.
    pub(super) fn left_operand(&mut self, left: &Expression<'a>) {
        let mut inner = left;
        loop {
            inner = match inner {
                Expression::TSAsExpression(cast) => &cast.expression,
                Expression::TSSatisfiesExpression(cast) => &cast.expression,
                _ => break,
            };
        }
        let is_cast = !std::ptr::eq(inner, left);
        let wraps = is_cast
            && matches!(
                inner,
                Expression::BinaryExpression(_)
                    | Expression::LogicalExpression(_)
                    | Expression::UnaryExpression(_)
                    | Expression::AwaitExpression(_)
                    | Expression::PrivateInExpression(_)
            );
        if wraps {
            self.out.insert(left.span().start, "(");
        }
        self.visit_expression(left);
        if wraps {
            self.out.insert(left.span().end, ")");
        }
    }

    pub(super) fn function_head(&mut self, function: &Function<'a>) {
        if let Some(name) = &function.id {
            self.visit_binding_identifier(name);
        }
        self.erase_node(function.type_parameters.as_deref());
        if let Some(this) = &function.this_param {
            let next = self.next_token(this.span.end);
            self.erase(Span::new(this.span.start, next + u32::from(self.byte(next) == b',')));
        }
        self.visit_formal_parameters(&function.params);
        self.erase_node(function.return_type.as_deref());
    }

    /// No line may break after `async` or `return`, or before `=>`. So the parentheses move outward,
    /// and take in the lines that the types leave behind.
    pub(super) fn arrow_head(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let parameters = arrow.params.span;
        if let Some(generics) = &arrow.type_parameters {
            self.out.replace(Span::new(generics.span.start, parameters.start + 1));
            self.out.write("(");
        }
        self.visit_formal_parameters(&arrow.params);
        if let Some(returns) = &arrow.return_type {
            self.out.copy_to(parameters.end - 1);
            self.out.skip_to(returns.span.end);
            self.out.mark(returns.span.end);
            self.out.write(")");
        }
    }

    pub(super) fn class_head(&mut self, class: &Class<'a>) {
        let mut keyword = class.span.start;
        if class.r#abstract && class.decorators.is_empty() {
            keyword = self.next_token(keyword + "abstract".len() as u32);
            self.out.copy_to(class.span.start);
            self.out.skip_to(keyword);
        }
        let mut end = keyword + "class".len() as u32;
        if let Some(name) = &class.id {
            self.visit_binding_identifier(name);
            end = name.span.end;
        }
        if let Some(generics) = &class.type_parameters {
            self.erase(generics.span);
            end = generics.span.end;
        }
        if let Some(heritage) = &class.heritage {
            self.note_constructor(&heritage.expression);
            self.visit_expression(&heritage.expression);
            let arguments = heritage.type_arguments.as_deref();
            self.erase_node(arguments);
            end = arguments.map_or(heritage.expression.span(), GetSpan::span).end;
        }
        if let Some(last) = class.implements.last() {
            self.erase(Span::new(end, last.span.end));
        }
    }

    pub(super) fn class_member(&mut self, member: &ClassElement<'a>) {
        match member {
            ClassElement::StaticBlock(block) => self.visit_statements(&block.body),
            ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                self.visit_decorators(&method.decorators);
                let has_modifier = method.accessibility.is_some() || method.r#override;
                if has_modifier && method.decorators.is_empty() {
                    self.erase_modifiers(method.span.start, method.key.span().start);
                }
                let end = self.member_key(&method.key, method.computed);
                self.erase_annotation(end, method.optional, None);
                self.visit_function(&method.value, ScopeFlags::Function);
            }
            ClassElement::PropertyDefinition(field) if !field.declare && !member.is_abstract() => {
                self.visit_decorators(&field.decorators);
                let has_modifier =
                    field.accessibility.is_some() || field.r#override || field.readonly;
                if has_modifier && field.decorators.is_empty() {
                    self.erase_modifiers(field.span.start, field.key.span().start);
                }
                let end = self.member_key(&field.key, field.computed);
                let is_marked = field.optional || field.definite;
                self.erase_annotation(end, is_marked, field.type_annotation.as_deref());
                if let Some(value) = &field.value {
                    self.visit_expression(value);
                }
                self.end_statement(field.span.end);
            }
            ClassElement::AccessorProperty(field) if !member.is_abstract() => {
                self.lower(field.span);
            }
            _ => self.erase(member.span()),
        }
    }

    /// Returns where the key ends, with its bracket.
    fn member_key(&mut self, key: &PropertyKey<'a>, is_computed: bool) -> u32 {
        self.visit_property_key(key);
        if is_computed { self.next_token(key.span().end) + 1 } else { key.span().end }
    }

    /// Erases TypeScript's own words from those between `start` and a member's `key`.
    fn erase_modifiers(&mut self, mut start: u32, key: u32) {
        while start < key {
            let length = (start..key).take_while(|&at| self.byte(at).is_ascii_lowercase()).count();
            if length == 0 {
                return;
            }
            let word = Span::sized(start, length as u32);
            start = self.next_token(word.end);
            if let "public" | "private" | "protected" | "readonly" | "override" = self.text(word) {
                self.out.copy_to(word.start);
                self.out.skip_to(start);
            }
        }
    }

    /// The first offset from `offset` on that is neither whitespace nor in a comment.
    pub(super) fn next_token(&self, offset: u32) -> u32 {
        let is_space = |letter: char| letter.is_whitespace() || is_irregular_whitespace(letter);
        let mut rest = self.out.source.get(offset as usize..).unwrap_or_default();
        loop {
            rest = rest.trim_start_matches(is_space);
            rest = if rest.starts_with("//") {
                rest.trim_start_matches(|letter| !is_line_terminator(letter))
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.split_once("*/").map_or("", |(_, after)| after)
            } else {
                return (self.out.source.len() - rest.len()) as u32;
            };
        }
    }
}
