//! Inside an enum or a namespace, a bare name may be a property of its object.

use oxc::ast::ast::*;
use oxc::ast_visit::{VisitJsMut, walk_js_mut};
use oxc::span::{SPAN, Span};

use super::merging::Shape;
use super::{Objects, Place, Statements};
use crate::Problem;

impl<'a> Objects<'_, 'a> {
    /// The parameter whose property `name` stands for.
    pub(super) fn object_of(&self, name: &IdentifierReference<'a>) -> Option<&'a str> {
        self.blocks.last()?;
        let symbol = self.scoping.get_reference(name.reference_id.get()?).symbol_id();
        let symbol = symbol.filter(|&symbol| self.scoping.symbol_flags(symbol).is_value());
        for block in self.blocks.iter().rev() {
            let local = symbol
                .filter(|&symbol| block.span.contains_inclusive(self.scoping.symbol_span(symbol)));
            // The block's own name is within its span, but belongs to the scope around it.
            if let Some(symbol) = local.filter(|&symbol| symbol != block.symbol) {
                let is_property = match block.shape {
                    Shape::Enum => self.scoping.symbol_flags(symbol).is_enum_member(),
                    // In `{ a, b = a }` the object does not have `a` yet.
                    Shape::Namespace => block
                        .properties
                        .get(&symbol)
                        .is_some_and(|pattern| !pattern.contains_inclusive(name.span)),
                };
                return is_property.then_some(block.object);
            }
            if self.merging.has(block.owner, block.shape, name.name.as_str()) {
                return Some(block.object);
            }
        }
        None
    }

    fn property(&self, name: &IdentifierReference<'a>) -> Option<MemberExpression<'a>> {
        let ast = &self.templates.ast;
        let object = Expression::new_identifier(name.span, self.object_of(name)?, ast);
        let property = IdentifierName::new(SPAN, name.name, ast);
        Some(MemberExpression::new_static_member_expression(
            name.span, object, property, false, ast,
        ))
    }

    /// A constant of the same block keeps its name as a tag, which is what its site is called by.
    fn tag(
        &self,
        name: &IdentifierReference<'a>,
    ) -> Option<(JSXMemberExpressionObject<'a>, JSXIdentifier<'a>)> {
        let object = self.object_of(name)?;
        let symbol = self.scoping.get_reference(name.reference_id()).symbol_id();
        let is_constant = symbol.is_some_and(|symbol| {
            let flags = self.scoping.symbol_flags(symbol);
            let mut blocks = self.blocks.iter().filter(|block| block.object == object);
            flags.is_const_variable()
                && !flags.is_ambient()
                && blocks.any(|block| block.properties.contains_key(&symbol))
        });
        let ast = &self.templates.ast;
        (!is_constant).then(|| {
            (
                JSXMemberExpressionObject::new_identifier_reference(name.span, object, ast),
                JSXIdentifier::new(SPAN, name.name.as_str(), ast),
            )
        })
    }
}

impl<'a> VisitJsMut<'a> for Objects<'_, 'a> {
    fn visit_statements(&mut self, statements: &mut Statements<'a>) {
        self.lower_list(statements, Place::Block);
    }

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::Identifier(name) => {
                if let Some(property) = self.property(name) {
                    *expression = property.into();
                }
            }
            _ => walk_js_mut::walk_expression(self, expression),
        }
    }

    fn visit_object_property(&mut self, property: &mut ObjectProperty<'a>) {
        walk_js_mut::walk_object_property(self, property);
        property.shorthand &= property.value.is_identifier_reference();
    }

    fn visit_simple_assignment_target(&mut self, target: &mut SimpleAssignmentTarget<'a>) {
        match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => {
                if let Some(property) = self.property(name) {
                    *target = property.into();
                }
            }
            _ => walk_js_mut::walk_simple_assignment_target(self, target),
        }
    }

    /// `({ a = 1 } = value)` becomes `({ a: object.a = 1 } = value)`.
    fn visit_assignment_target_property(&mut self, target: &mut AssignmentTargetProperty<'a>) {
        walk_js_mut::walk_assignment_target_property(self, target);
        let AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(shorthand) = target else {
            return;
        };
        let Some(property) = self.property(&shorthand.binding) else { return };
        let (ast, span) = (&self.templates.ast, shorthand.span);
        let key =
            PropertyKey::new_static_identifier(shorthand.binding.span, shorthand.binding.name, ast);
        let slot = AssignmentTarget::from(property);
        let binding = match shorthand.init.take() {
            Some(default) => AssignmentTargetMaybeDefault::new_assignment_target_with_default(
                span, slot, default, ast,
            ),
            None => slot.into(),
        };
        *target = AssignmentTargetProperty::new_assignment_target_property_property(
            span, key, binding, false, ast,
        );
    }

    fn visit_jsx_element_name(&mut self, tag: &mut JSXElementName<'a>) {
        match tag {
            JSXElementName::IdentifierReference(name) => {
                if let Some((object, property)) = self.tag(name) {
                    *tag = JSXElementName::new_member_expression(
                        name.span,
                        object,
                        property,
                        &self.templates.ast,
                    );
                }
            }
            _ => walk_js_mut::walk_jsx_element_name(self, tag),
        }
    }

    fn visit_jsx_member_expression_object(&mut self, tag: &mut JSXMemberExpressionObject<'a>) {
        match tag {
            JSXMemberExpressionObject::IdentifierReference(name) => {
                if let Some((object, property)) = self.tag(name) {
                    *tag = JSXMemberExpressionObject::new_member_expression(
                        name.span,
                        object,
                        property,
                        &self.templates.ast,
                    );
                }
            }
            _ => walk_js_mut::walk_jsx_member_expression_object(self, tag),
        }
    }

    fn visit_ts_export_assignment(&mut self, assignment: &mut TSExportAssignment<'a>) {
        self.problems.push(export_assignment(assignment.span));
    }
}

fn export_assignment(span: Span) -> Problem {
    Problem::error("unsupported", span, "`export =` is CommonJS, and this is an ES module.")
        .with_help("Write `export default`.")
}
