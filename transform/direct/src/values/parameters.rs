//! What a function is given: by the use of a component, by a list, or by a call.

use oxc::ast::AstKind;
use oxc::ast::ast::{Argument, CallExpression, Expression, JSXElement, JSXElementName};
use rustc_hash::FxHashMap;

use super::{At, Evaluator, Value, Values};
use crate::program::{Program, callee_of, is_among};

const ITERATING: &str = "map flatMap filter find findIndex findLast some every forEach";

/// A place where a function is used, and the number of its file.
#[derive(Clone, Copy)]
pub enum User<'a> {
    Draws(usize, &'a JSXElement<'a>),
    Calls(usize, &'a CallExpression<'a>),
    Iterates(usize, &'a Expression<'a>),
}

/// The list whose method this call is, if that calls its argument for each item.
fn iterated<'a>(call: &'a CallExpression<'a>) -> Option<&'a Expression<'a>> {
    let (name, object) = callee_of(&call.callee);
    object.filter(|_| is_among(ITERATING, name))
}

/// The list that a function is called for, where it is written.
pub fn list_of<'a>(
    program: &Program<'a>,
    file: usize,
    function: AstKind<'a>,
) -> Option<&'a Expression<'a>> {
    iterated(program.around(file, function.node_id()).next()?.as_call_expression()?)
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn parameter(
        &mut self,
        at: &At<'a>,
        function: AstKind<'a>,
        index: usize,
    ) -> Values<'a> {
        let own = (at.file, function.node_id());
        let mut calls = std::iter::successors(at.call.as_deref(), |call| call.outer.as_deref());
        if let Some(call) = calls.find(|call| call.function == own) {
            return call.arguments.get(index).cloned().unwrap_or_default();
        }
        let users = match list_of(self.program, at.file, function) {
            Some(list) => vec![User::Iterates(at.file, list)],
            None => match self.owner(at, function).filter(|_| index == 0) {
                Some(props) => return vec![props],
                None => self.users(at.file, function),
            },
        };
        let mut values = if users.is_empty() { vec![Value::Unknown] } else { Vec::new() };
        for user in users {
            let there = |file| At { file, ..at.clone() };
            values.extend(match user {
                User::Draws(file, element) if index == 0 => {
                    vec![Value::Props(there(file), element)]
                }
                User::Calls(file, call) => self.either(
                    &there(file),
                    call.arguments.get(index).and_then(Argument::as_expression),
                ),
                User::Iterates(file, list) if index == 0 => self
                    .items(at, function, (file, list))
                    .0
                    .into_iter()
                    .flat_map(|item| item.values)
                    .collect(),
                _ => vec![Value::Unknown],
            });
        }
        values
    }

    /// The props of the nearest of the seen element's owners that is a use of this component.
    fn owner(&mut self, at: &At<'a>, function: AstKind<'a>) -> Option<Value<'a>> {
        for (number, &site) in self.seen?.owners.iter().enumerate().skip(at.owner) {
            let site = self.program.site(site)?;
            let there = At { file: site.file, owner: number + 1, row: at.row, call: None };
            let is_it = |value: &Value| matches!(value, Value::Node(home, it) if home.file == at.file && it.node_id() == function.node_id());
            if self.of_tag(&there, &site.element.opening_element.name).iter().any(is_it) {
                return Some(Value::Props(there, site.element));
            }
        }
        None
    }

    pub fn is_own_component(&mut self, at: &At<'a>, tag: &JSXElementName) -> bool {
        self.of_tag(at, tag).iter().any(|value| matches!(value, Value::Node(..)))
    }

    fn of_tag(&mut self, at: &At<'a>, tag: &JSXElementName) -> Values<'a> {
        match tag {
            JSXElementName::IdentifierReference(name) => self.of_reference(at, name),
            _ => Vec::new(),
        }
    }

    fn users(&mut self, file: usize, function: AstKind<'a>) -> Vec<User<'a>> {
        if self.users.is_none() {
            // It finds the uses by name, and so must not itself ask for uses.
            let mut finder =
                Self { users: Some(FxHashMap::default()), ..Self::new(self.program, None, false) };
            let mut users: FxHashMap<_, Vec<User>> = FxHashMap::default();
            for (file, node) in self.program.nodes() {
                let at = &At::file(file);
                let (functions, user) = match node {
                    AstKind::JSXElement(it) => {
                        (finder.of_tag(at, &it.opening_element.name), User::Draws(file, it))
                    }
                    AstKind::CallExpression(it) => {
                        match (iterated(it), it.arguments.first(), &it.callee) {
                            (Some(list), Some(Argument::Identifier(name)), _) => {
                                (finder.of_reference(at, name), User::Iterates(file, list))
                            }
                            (_, _, Expression::Identifier(name)) => {
                                (finder.of_reference(at, name), User::Calls(file, it))
                            }
                            _ => continue,
                        }
                    }
                    _ => continue,
                };
                for value in functions {
                    if let Value::Node(home, function) = value {
                        users.entry((home.file, function.node_id())).or_default().push(user);
                    }
                }
            }
            self.users = Some(users);
        }
        self.users
            .as_ref()
            .and_then(|users| users.get(&(file, function.node_id())))
            .cloned()
            .unwrap_or_default()
    }
}
