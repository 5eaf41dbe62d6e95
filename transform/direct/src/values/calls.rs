//! What a call gives: one of the program's functions, a hook, or a method of a list.

use std::rc::Rc;

use super::{At, Call, Evaluator, Item, Value, Values, items_of, list, unwritten};
use crate::program::{callee_of, is_among};
use oxc::ast::AstKind;
use oxc::ast::ast::{
    Argument, BindingPattern, CallExpression, Expression, JSXElementName, JSXMemberExpressionObject,
};

const WRAPPERS: &str = "useCallback useDeferredValue memo forwardRef freeze structuredClone";
const REARRANGING: &str = "filter slice sort toSorted reverse toReversed concat flat";

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn of_call(&mut self, at: &At<'a>, call: &'a CallExpression<'a>) -> Values<'a> {
        let (name, object) = callee_of(&call.callee);
        let argument = |index: usize| call.arguments.get(index).and_then(Argument::as_expression);
        match (name, object) {
            _ if is_among(WRAPPERS, name) => self.either(at, argument(0)),
            ("createContext", _) => vec![Value::Node(at.clone(), AstKind::CallExpression(call))],
            ("useContext" | "use", _) => {
                let contexts = self.either(at, argument(0));
                self.provided(at, &contexts)
            }
            ("useMemo", _) => {
                let functions = self.either(at, argument(0));
                self.call(&functions, &[])
            }
            ("useState", _) => self.state(at, call, argument(0)),
            ("useReducer", _) => self.state(at, call, argument(1)),
            ("values" | "entries", Some(object)) if object.is_specific_id("Object") => {
                let objects = self.either(at, argument(0));
                let members = self.member(&objects, None).into_iter().map(|value| match name {
                    "values" => vec![value],
                    _ => vec![list(
                        vec![unwritten(vec![Value::Unknown]), unwritten(vec![value])],
                        true,
                    )],
                });
                vec![list(members.map(unwritten).collect(), false)]
            }
            (_, Some(object)) if is_among(REARRANGING, name) => {
                let mut lists = self.evaluate(at, object);
                lists.extend(self.either(at, argument(0).filter(|_| name == "concat")));
                let texts = lists
                    .iter()
                    .filter(|it| self.is_loose && matches!(it, Value::Literal(_)))
                    .cloned();
                texts.chain([list(items_of(&lists), false)]).collect()
            }
            ("find" | "findLast" | "at", Some(object)) => items_of(&self.evaluate(at, object))
                .into_iter()
                .flat_map(|item| item.values)
                .collect(),
            ("map" | "flatMap", Some(object)) => {
                let (lists, functions) = (self.evaluate(at, object), self.either(at, argument(0)));
                let is_exact =
                    name == "map" && matches!(&lists[..], [Value::List(only)] if only.is_exact);
                let mut items = Vec::new();
                for Item { values, written } in items_of(&lists) {
                    let values = self.call(&functions, &[values, vec![Value::Unknown]]);
                    items.extend(if name == "map" {
                        vec![Item { values, written }]
                    } else {
                        items_of(&values)
                    });
                }
                vec![list(items, is_exact)]
            }
            _ => {
                let functions = self.evaluate(at, &call.callee);
                let arguments = call.arguments.iter().map(Argument::as_expression);
                if !functions.iter().any(|it| matches!(it, Value::Node(..))) {
                    return self.made_from(at, object.into_iter().chain(arguments.flatten()));
                }
                let arguments =
                    arguments.map(|it| it.map_or(vec![Value::Unknown], |it| self.evaluate(at, it)));
                let arguments = Vec::from_iter(arguments);
                let mut values = self.call(&functions, &arguments);
                // What it does with its arguments has not been followed to the end.
                if self.is_loose
                    && values.iter().any(|it| matches!(it, Value::Unknown))
                    && is_among("cn clsx", name)
                {
                    values.extend(arguments.into_iter().flatten());
                }
                values
            }
        }
    }

    /// Where a function's body is evaluated, when it is called with these.
    pub(super) fn inside(at: &At<'a>, function: AstKind<'a>, arguments: &[Values<'a>]) -> At<'a> {
        let call = Call {
            function: (at.file, function.node_id()),
            arguments: arguments.to_vec(),
            outer: at.call.clone(),
        };
        At { call: Some(Rc::new(call)), ..at.clone() }
    }

    fn call(&mut self, functions: &[Value<'a>], arguments: &[Values<'a>]) -> Values<'a> {
        let mut values = Vec::new();
        for function in functions {
            values.extend(match function {
                Value::Node(at, function) if function.is_function_like() && self.is_survey() => {
                    self.once(at, function.node_id(), None, |it| {
                        it.either(at, it.program.returned(at.file, *function))
                    })
                }
                Value::Node(at, function) if function.is_function_like() => self.either(
                    &Self::inside(at, *function, arguments),
                    self.program.returned(at.file, *function),
                ),
                _ => vec![Value::Unknown],
            });
        }
        values
    }

    /// The pair that a state's hook gives. A text that the state starts with counts only if nothing sets it.
    fn state(
        &mut self,
        at: &At<'a>,
        call: &'a CallExpression<'a>,
        seed: Option<&'a Expression<'a>>,
    ) -> Values<'a> {
        let mut values = self.either(at, seed);
        if matches!(&values[..], [Value::Node(_, it)] if it.is_function_like()) {
            values = self.call(&values.clone(), &[]);
        }
        let setter = match self
            .program
            .around(at.file, call.node_id())
            .next()
            .and_then(|it| it.as_variable_declarator())
            .map(|it| &it.id)
        {
            Some(BindingPattern::ArrayPattern(pair)) => {
                pair.elements.get(1).and_then(|it| it.as_ref()?.get_binding_identifier())
            }
            _ => return vec![Value::Unknown],
        };
        let scoping = self.program.script(at.file).semantic.scoping();
        let uses = Vec::from_iter(
            setter.iter().flat_map(|it| scoping.get_resolved_references(it.symbol_id())),
        );
        let is_survey = self.is_survey();
        if !uses.is_empty() {
            for value in &mut values {
                match value {
                    Value::List(own) => *value = list(own.items.clone(), false),
                    Value::Literal(_) if !self.is_loose => *value = Value::Unknown,
                    _ => {}
                }
            }
            let calls = uses.iter().filter_map(|it| {
                self.program.around(at.file, it.node_id()).next()?.as_call_expression()
            });
            let given =
                Vec::from_iter(calls.filter_map(|it| it.arguments.first()?.as_expression()));
            values.extend(self.made_from(at, given.into_iter().filter(|_| is_survey)));
        }
        vec![list(vec![unwritten(values), unwritten(vec![Value::Unknown])], true)]
    }

    /// What the providers of these contexts are given, and what the contexts start with.
    fn provided(&mut self, at: &At<'a>, contexts: &[Value<'a>]) -> Values<'a> {
        let [Value::Node(home, AstKind::CallExpression(context))] = contexts else {
            return vec![Value::Unknown];
        };
        let mut values = Vec::new();
        for (file, element) in self.program.providers() {
            let name = match &element.opening_element.name {
                JSXElementName::IdentifierReference(name) => name,
                JSXElementName::MemberExpression(member) => match &member.object {
                    JSXMemberExpressionObject::IdentifierReference(name) => name,
                    _ => continue,
                },
                _ => continue,
            };
            let there = At { file: *file, call: None, ..at.clone() };
            if matches!(&self.of_reference(&there, name)[..], [Value::Node(at, AstKind::CallExpression(it))] if at.file == home.file && it.span == context.span)
            {
                values.extend(self.prop(&there, element, "value"));
            }
        }
        if values.is_empty() {
            self.either(home, context.arguments.first().and_then(Argument::as_expression))
        } else {
            values
        }
    }
}
