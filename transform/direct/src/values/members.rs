//! The members of objects, of lists and of props.

use oxc::ast::AstKind;
use oxc::ast::ast::{
    JSXAttribute, JSXAttributeItem, JSXAttributeValue, JSXChild, JSXElement, ObjectExpression,
    ObjectPropertyKind,
};
use oxc::span::Span;
use viv_transform::without_entities;

use super::{At, Evaluator, Form, Literal, Value, Values};
use crate::program::is_called;

impl<'a> Evaluator<'_, 'a> {
    /// With no `name`, it may be any member.
    pub fn member(&mut self, objects: &[Value<'a>], name: Option<&str>) -> Values<'a> {
        let mut values = Vec::new();
        for object in objects {
            values.extend(self.deeper(|it| match (object, name) {
                (Value::Node(at, AstKind::ObjectExpression(object)), _) => {
                    it.once(at, object.node_id(), name, |it| it.property(at, object, name))
                }
                (Value::Props(at, element), Some(name)) => {
                    it.once(at, element.node_id(), Some(name), |it| it.prop(at, element, name))
                }
                (Value::Module(file), Some(name)) => it.export(*file, name),
                (Value::List(list), _) => match name.map(str::parse::<usize>) {
                    Some(Ok(index)) if list.is_exact => {
                        list.items.get(index).map_or(Vec::new(), |item| item.values.clone())
                    }
                    Some(Err(_)) => vec![Value::Unknown],
                    _ => list.items.iter().flat_map(|item| item.values.clone()).collect(),
                },
                _ => vec![Value::Unknown],
            }));
        }
        values
    }

    fn property(
        &mut self,
        at: &At<'a>,
        object: &'a ObjectExpression<'a>,
        name: Option<&str>,
    ) -> Values<'a> {
        let mut values = Vec::new();
        for property in object.properties.iter().rev() {
            match property {
                ObjectPropertyKind::SpreadProperty(spread) => {
                    let objects = self.evaluate(at, &spread.argument);
                    values.extend(self.member(&objects, name));
                }
                ObjectPropertyKind::ObjectProperty(property) => {
                    match property.key.static_name().zip(name) {
                        Some((key, name)) if key == name => {
                            return [values, self.evaluate(at, &property.value)].concat();
                        }
                        Some(_) => {}
                        None => values.extend(self.evaluate(at, &property.value)),
                    }
                }
            }
        }
        values
    }

    /// What an element is given under this name.
    pub fn prop(&mut self, at: &At<'a>, element: &'a JSXElement<'a>, name: &str) -> Values<'a> {
        if name == "children" && element.children.iter().any(|child| !is_blank(child)) {
            return self.of_children(at, &element.children);
        }
        let mut values = Vec::new();
        for item in element.opening_element.attributes.iter().rev() {
            match item {
                JSXAttributeItem::SpreadAttribute(spread) => {
                    let objects = self.evaluate(at, &spread.argument);
                    values.extend(self.member(&objects, Some(name)));
                }
                JSXAttributeItem::Attribute(it) if is_called(it, name) => {
                    return [values, self.of_attribute(at, it)].concat();
                }
                JSXAttributeItem::Attribute(_) => {}
            }
        }
        values
    }

    pub fn of_attribute(&mut self, at: &At<'a>, attribute: &'a JSXAttribute<'a>) -> Values<'a> {
        match &attribute.value {
            Some(JSXAttributeValue::StringLiteral(it)) => {
                vec![written(at, it.span, Form::JsxAttribute, &it.value)]
            }
            Some(JSXAttributeValue::ExpressionContainer(it)) => {
                self.either(at, it.expression.as_expression())
            }
            _ => Vec::new(),
        }
    }

    /// Elements among them are left out: their text is their own.
    pub(super) fn of_children(&mut self, at: &At<'a>, children: &'a [JSXChild<'a>]) -> Values<'a> {
        let mut values = Vec::new();
        for child in children.iter().filter(|child| !is_blank(child)) {
            match child {
                JSXChild::Text(text) => {
                    let raw = text.span.source_text(self.program.file(at.file).text);
                    let span = Span::sized(
                        text.span.end - raw.trim_ascii_start().len() as u32,
                        raw.trim_ascii().len() as u32,
                    );
                    values.push(written(at, span, Form::JsxText, text.value.trim_ascii()));
                }
                JSXChild::ExpressionContainer(it) => {
                    values.extend(self.either(at, it.expression.as_expression()))
                }
                JSXChild::Fragment(it) => {
                    values.extend(self.deeper(|own| own.of_children(at, &it.children)))
                }
                JSXChild::Spread(_) => values.push(Value::Unknown),
                JSXChild::Element(_) => {}
            }
        }
        values
    }
}

fn written<'a>(at: &At, span: Span, form: Form, text: &str) -> Value<'a> {
    Value::Literal(Literal { file: at.file, span, form, text: without_entities(text).into() })
}

pub fn is_blank(child: &JSXChild) -> bool {
    match child {
        JSXChild::Text(text) => text.value.trim_ascii().is_empty(),
        JSXChild::ExpressionContainer(it) => {
            it.expression.as_expression().is_none_or(|it| it.is_specific_string_literal(" "))
        }
        _ => false,
    }
}
