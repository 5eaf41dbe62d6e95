//! The capability names that a source passes to `api.invoke`.
//!
//! ```text
//! const { invoke } = useApi();
//! const NAMES = { list: "orders.list" };
//! invoke(NAMES.list);                          orders.list
//! api.invoke(ok ? "a" : `b.${kind}`);          a, and a computed name
//! ```
//!
//! `api` travels through props, contexts and refs, where no reading of one file can follow it. So
//! an `invoke` counts unless its receiver is plainly something else, such as lodash.

use std::collections::BTreeSet;

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::{Scoping, SymbolId};
use rustc_hash::FxHashMap;
use viv_identity::{Walker, walk};

use crate::Capabilities;

/// How many steps are taken to find the value of one expression.
const MAX_STEPS: u32 = 256;

#[derive(Clone, Default)]
pub(crate) struct Found {
    names: BTreeSet<String>,
    computed: bool,
}

impl Found {
    pub fn add(&mut self, other: Self) {
        self.names.extend(other.names);
        self.computed |= other.computed;
    }

    pub fn finish(self) -> Capabilities {
        Capabilities { names: self.names.into_iter().collect(), computed: self.computed }
    }
}

pub(crate) fn find(program: &Program, scoping: &Scoping) -> Found {
    let mut found = Found::default();
    if memchr::memmem::find(program.source_text.as_bytes(), b"invoke").is_none() {
        return found;
    }
    let mut facts = Facts { scoping, values: FxHashMap::default(), calls: Vec::new() };
    walk(program, &mut facts);
    for call in facts.calls.iter().filter(|call| facts.is_invoke(&call.callee, 8)) {
        match call.arguments[0].as_expression() {
            Some(name) => facts.names(name, &mut found, &mut { MAX_STEPS }),
            None => found.computed = true,
        }
    }
    found
}

/// Where a variable's value comes from.
#[derive(Clone, Copy)]
enum Value<'a> {
    Expression(&'a Expression<'a>),
    /// A property of an expression, or of a parameter.
    Property(Option<&'a Expression<'a>>, &'a str),
    Parameter,
    Enum(&'a TSEnumDeclaration<'a>),
}

struct Facts<'s, 'a> {
    scoping: &'s Scoping,
    values: FxHashMap<SymbolId, Value<'a>>,
    calls: Vec<&'a CallExpression<'a>>,
}

impl<'a> Walker<'a> for Facts<'_, 'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::CallExpression(call) if !call.arguments.is_empty() => self.calls.push(call),
            AstKind::VariableDeclarator(it) => {
                self.bind(&it.id, it.init.as_ref().map_or(Value::Parameter, Value::Expression));
            }
            AstKind::FormalParameter(it) => self.bind(&it.pattern, Value::Parameter),
            AstKind::TSEnumDeclaration(it) => {
                self.values.extend(it.id.symbol_id.get().map(|symbol| (symbol, Value::Enum(it))));
            }
            _ => {}
        }
    }
}

impl<'a> Facts<'_, 'a> {
    fn bind(&mut self, pattern: &'a BindingPattern<'a>, value: Value<'a>) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => {
                self.values.extend(name.symbol_id.get().map(|symbol| (symbol, value)));
            }
            // With a default it has two possible values, so neither is certain.
            BindingPattern::AssignmentPattern(it) => match value {
                Value::Property(_, key) => self.bind(&it.left, Value::Property(None, key)),
                _ => self.bind(&it.left, Value::Parameter),
            },
            BindingPattern::ObjectPattern(object) => {
                let owner = if let Value::Expression(owner) = value { Some(owner) } else { None };
                for property in &object.properties {
                    if let PropertyKey::StaticIdentifier(key) = &property.key {
                        self.bind(&property.value, Value::Property(owner, key.name.as_str()));
                    }
                }
            }
            BindingPattern::ArrayPattern(_) => {}
        }
    }

    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id.get()?).symbol_id()
    }

    fn value(&self, name: &IdentifierReference) -> Option<Value<'a>> {
        self.values.get(&self.symbol(name)?).copied()
    }

    fn is_invoke(&self, callee: &'a Expression<'a>, steps: u32) -> bool {
        let Some(steps) = steps.checked_sub(1) else { return false };
        match callee.get_inner_expression() {
            Expression::Identifier(name) => match self.value(name) {
                Some(Value::Property(owner, key)) => {
                    key == "invoke" && owner.is_none_or(|owner| self.may_be_api(owner, steps))
                }
                Some(Value::Expression(value)) => self.is_invoke(value, steps),
                Some(Value::Parameter) => name.name == "invoke",
                _ => false,
            },
            Expression::CallExpression(call) => member(&call.callee)
                .is_some_and(|(function, key)| key == "bind" && self.is_invoke(function, steps)),
            other => member(other)
                .is_some_and(|(owner, key)| key == "invoke" && self.may_be_api(owner, steps)),
        }
    }

    fn may_be_api(&self, owner: &'a Expression<'a>, steps: u32) -> bool {
        match owner.get_inner_expression() {
            Expression::Identifier(name) => match self.value(name) {
                Some(Value::Expression(value)) => steps > 0 && self.may_be_api(value, steps - 1),
                Some(Value::Parameter | Value::Property(..)) => true,
                _ => name.name == "api",
            },
            Expression::CallExpression(call) => {
                call.callee_name().is_some_and(|name| name.starts_with("use") || names_api(name))
            }
            Expression::NullLiteral(_) | Expression::LogicalExpression(_) => true,
            other => member(other).is_some_and(|(_, key)| key == "current" || names_api(key)),
        }
    }

    fn names(&self, name: &'a Expression<'a>, found: &mut Found, steps: &mut u32) {
        match self.constant(name, steps) {
            Some(Expression::ConditionalExpression(choice)) => {
                self.names(&choice.consequent, found, steps);
                self.names(&choice.alternate, found, steps);
            }
            value => match value.and_then(|value| self.string(value, steps)) {
                Some(name) => _ = found.names.insert(name),
                None => found.computed = true,
            },
        }
    }

    fn string(&self, value: &'a Expression<'a>, steps: &mut u32) -> Option<String> {
        let text = match self.constant(value, steps)? {
            Expression::StringLiteral(literal) => literal.value.as_str().to_owned(),
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                self.string(&sum.left, steps)? + &self.string(&sum.right, steps)?
            }
            Expression::TemplateLiteral(template) => {
                let mut text = String::new();
                for (index, quasi) in template.quasis.iter().enumerate() {
                    text += quasi.value.cooked.as_deref()?;
                    if let Some(part) = template.expressions.get(index) {
                        text += &self.string(part, steps)?;
                    }
                }
                text
            }
            _ => return None,
        };
        (text.len() <= 1024).then_some(text)
    }

    /// The expression that gives `value` its value, through constants and their properties.
    fn constant(&self, value: &'a Expression<'a>, steps: &mut u32) -> Option<&'a Expression<'a>> {
        *steps = steps.checked_sub(1)?;
        let value = value.get_inner_expression();
        if let Some((owner, key)) = member(value) {
            return self.property(owner, key, steps);
        }
        let Expression::Identifier(name) = value else { return Some(value) };
        match self.value(name).filter(|_| self.is_fixed(name))? {
            Value::Expression(value) => self.constant(value, steps),
            Value::Property(owner, key) => self.property(owner?, key, steps),
            Value::Parameter | Value::Enum(_) => None,
        }
    }

    fn property(
        &self,
        owner: &'a Expression<'a>,
        key: &str,
        steps: &mut u32,
    ) -> Option<&'a Expression<'a>> {
        if let Expression::Identifier(name) = owner
            && let Some(Value::Enum(declaration)) = self.value(name)
        {
            let member = declaration.body.members.iter().find(|it| it.id.static_name() == key)?;
            return self.constant(member.initializer.as_ref()?, steps);
        }
        let Expression::ObjectExpression(object) = self.constant(owner, steps)? else {
            return None;
        };
        // A later spread or computed key may replace it.
        let mut known = object
            .properties
            .iter()
            .rev()
            .map_while(|it| it.as_property().filter(|it| !it.computed));
        self.constant(&known.find(|it| it.key.is_specific_static_name(key))?.value, steps)
    }

    /// Whether neither the variable nor a property of it is ever assigned to.
    fn is_fixed(&self, name: &IdentifierReference) -> bool {
        self.symbol(name).is_some_and(|symbol| {
            let mut uses = self.scoping.get_resolved_references(symbol).take(4096);
            !uses.any(|it| it.is_write() || it.flags().is_member_write_target())
        })
    }
}

/// The two halves of `a.b`, `a?.b` or `a["b"]`.
fn member<'a>(value: &'a Expression<'a>) -> Option<(&'a Expression<'a>, &'a str)> {
    let member = match value.get_inner_expression() {
        Expression::ChainExpression(chain) => chain.expression.as_member_expression(),
        other => other.as_member_expression(),
    }?;
    Some((member.object(), member.static_property_name()?))
}

fn names_api(name: &str) -> bool {
    name.ends_with("api") || name.ends_with("Api") || name.ends_with("API")
}
