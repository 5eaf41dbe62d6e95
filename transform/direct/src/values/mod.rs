//! Which literals an expression may stand for. Nothing is run: every branch counts, and whatever is
//! worked out at run time is `Unknown`.

mod bindings;
mod calls;
mod members;
mod parameters;
mod rows;

use std::rc::Rc;

use oxc::ast::AstKind;
use oxc::ast::ast::{
    ArrayExpression, ArrayExpressionElement, ChainElement, Expression, JSXElement, MemberExpression,
};
use oxc::semantic::{NodeId, SymbolId};
use oxc::span::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::Program;
use crate::sight::Seen;
pub use members::is_blank;
use parameters::User;
pub use parameters::list_of;

/// How many expressions one question may look at, and how deep it may go.
const FUEL: usize = 2_000_000;
const MAX_DEPTH: usize = 150;

pub type Values<'a> = Vec<Value<'a>>;

#[derive(Clone)]
pub enum Value<'a> {
    Literal(Literal),
    /// An object, a function, JSX, or the call that makes a context.
    Node(At<'a>, AstKind<'a>),
    /// What a component is given by this use of it.
    Props(At<'a>, &'a JSXElement<'a>),
    List(Rc<List<'a>>),
    /// The exports of a file.
    Module(usize),
    Unknown,
}

impl Value<'_> {
    /// The same for two values only if they lead to the same.
    fn identity(&self) -> [usize; 6] {
        let of = |kind, at: &At, node: NodeId| {
            [
                kind,
                at.file,
                node.index(),
                at.owner,
                at.row,
                at.call.as_ref().map_or(0, |call| Rc::as_ptr(call).addr()),
            ]
        };
        match self {
            Self::Literal(it) => [0, it.file, it.span.start as usize, 0, 0, 0],
            Self::Node(at, node) => of(1, at, node.node_id()),
            Self::Props(at, element) => of(2, at, element.node_id()),
            Self::List(list) => [3, Rc::as_ptr(list).addr(), 0, 0, 0, 0],
            Self::Module(file) => [4, *file, 0, 0, 0, 0],
            Self::Unknown => [5; 6],
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Literal {
    pub file: usize,
    pub span: Span,
    pub form: Form,
    pub text: Rc<str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    String,
    Number,
    JsxText,
    JsxAttribute,
}

pub struct List<'a> {
    pub items: Vec<Item<'a>>,
    /// The list has these items at run time, in this order.
    pub is_exact: bool,
}

#[derive(Clone)]
pub struct Item<'a> {
    pub values: Values<'a>,
    /// The file, the array and the index of what it comes from.
    pub written: Option<(usize, &'a ArrayExpression<'a>, usize)>,
}

/// Where an expression is evaluated.
#[derive(Clone, Default)]
pub struct At<'a> {
    pub file: usize,
    /// How many of the seen element's owners, and of its rows, have been left behind.
    owner: usize,
    row: usize,
    call: Option<Rc<Call<'a>>>,
}

/// A call that is being followed.
struct Call<'a> {
    function: (usize, NodeId),
    arguments: Vec<Values<'a>>,
    outer: Option<Rc<Call<'a>>>,
}

impl At<'_> {
    pub fn file(file: usize) -> Self {
        Self { file, ..Self::default() }
    }
}

pub struct Evaluator<'p, 'a> {
    program: &'p Program<'a>,
    /// The instance that is asked about. Without one, the answer is for all of them.
    pub seen: Option<&'p Seen>,
    /// Also counts the literals that a value is made from, as in a template or in state that is set.
    is_loose: bool,
    fuel: usize,
    depth: usize,
    /// The variables that are being evaluated, each with the owner and the row that it is for.
    open: Vec<(usize, SymbolId, usize, usize)>,
    known: FxHashMap<(usize, SymbolId), Values<'a>>,
    /// In a survey: what a function returns, or what an object has under a name.
    results: FxHashMap<(usize, NodeId, Option<String>), Values<'a>>,
    users: Option<FxHashMap<(usize, NodeId), Vec<User<'a>>>>,
}

impl<'p, 'a> Evaluator<'p, 'a> {
    pub fn new(program: &'p Program<'a>, seen: Option<&'p Seen>, is_loose: bool) -> Self {
        Self {
            program,
            seen,
            is_loose,
            fuel: FUEL,
            depth: 0,
            open: Vec::new(),
            known: FxHashMap::default(),
            results: FxHashMap::default(),
            users: None,
        }
    }

    /// It asks where a literal may end up, in any instance. Calls are not told apart then, and nor are items.
    fn is_survey(&self) -> bool {
        self.is_loose && self.seen.is_none()
    }

    /// Whether it gave up somewhere, so that its answers may lack something.
    pub fn is_spent(&self) -> bool {
        self.fuel == 0
    }

    pub fn evaluate(&mut self, at: &At<'a>, expression: &'a Expression<'a>) -> Values<'a> {
        self.deeper(|it| it.of_expression(at, expression))
    }

    fn deeper(&mut self, work: impl FnOnce(&mut Self) -> Values<'a>) -> Values<'a> {
        if self.fuel == 0 || self.depth == MAX_DEPTH {
            return vec![Value::Unknown];
        }
        self.depth += 1;
        let mut values = work(self);
        self.depth -= 1;
        if values.len() > 1 {
            let mut seen = FxHashSet::default();
            values.retain(|value| seen.insert(value.identity()));
        }
        if self.is_survey() {
            values = with_one_list(values, &mut self.fuel);
        }
        self.fuel = self.fuel.saturating_sub(1 + values.len());
        values
    }

    /// A survey works each thing out once. While it is at that, the thing has no value.
    fn once(
        &mut self,
        at: &At,
        node: NodeId,
        name: Option<&str>,
        work: impl FnOnce(&mut Self) -> Values<'a>,
    ) -> Values<'a> {
        if !self.is_survey() {
            return work(self);
        }
        let key = (at.file, node, name.map(str::to_owned));
        if let Some(known) = self.results.get(&key) {
            return known.clone();
        }
        self.results.insert(key.clone(), Vec::new());
        let values = self.deeper(work);
        self.results.insert(key, values.clone());
        values
    }

    fn either(
        &mut self,
        at: &At<'a>,
        all: impl IntoIterator<Item = &'a Expression<'a>>,
    ) -> Values<'a> {
        all.into_iter().flat_map(|expression| self.evaluate(at, expression)).collect()
    }

    /// A value that is worked out from these.
    fn made_from(
        &mut self,
        at: &At<'a>,
        parts: impl IntoIterator<Item = &'a Expression<'a>>,
    ) -> Values<'a> {
        let mut values = if self.is_loose { self.either(at, parts) } else { Vec::new() };
        values.push(Value::Unknown);
        values
    }

    fn of_expression(&mut self, at: &At<'a>, expression: &'a Expression<'a>) -> Values<'a> {
        let literal = |span, form, text: &str| {
            vec![Value::Literal(Literal { file: at.file, span, form, text: text.into() })]
        };
        let node = |kind| vec![Value::Node(at.clone(), kind)];
        match expression.get_inner_expression() {
            Expression::StringLiteral(it) => literal(it.span, Form::String, &it.value),
            Expression::NumericLiteral(it) => {
                literal(it.span, Form::Number, &viv_identity::literal::number(it.value))
            }
            Expression::TemplateLiteral(it) => match it.single_quasi() {
                Some(text) => literal(it.span, Form::String, &text),
                None => self.made_from(at, &it.expressions),
            },
            Expression::NullLiteral(_) | Expression::BooleanLiteral(_) => Vec::new(),
            Expression::Identifier(it) => self.of_reference(at, it),
            Expression::ConditionalExpression(it) => {
                self.either(at, [&it.consequent, &it.alternate])
            }
            Expression::LogicalExpression(it) if it.operator.is_and() => {
                self.evaluate(at, &it.right)
            }
            Expression::LogicalExpression(it) => self.either(at, [&it.left, &it.right]),
            Expression::BinaryExpression(it) if it.operator.as_str() == "+" => {
                self.made_from(at, [&it.left, &it.right])
            }
            Expression::ObjectExpression(it) => node(AstKind::ObjectExpression(it)),
            Expression::FunctionExpression(it) => node(AstKind::Function(it)),
            Expression::ArrowFunctionExpression(it) => node(AstKind::ArrowFunctionExpression(it)),
            Expression::JSXElement(it) => node(AstKind::JSXElement(it)),
            Expression::JSXFragment(it) => self.of_children(at, &it.children),
            Expression::ArrayExpression(it) => self.of_array(at, it),
            Expression::CallExpression(it) => self.of_call(at, it),
            Expression::ChainExpression(chain) => match &chain.expression {
                ChainElement::CallExpression(it) => self.of_call(at, it),
                ChainElement::TSNonNullExpression(it) => self.evaluate(at, &it.expression),
                other => self.of_member(at, other.as_member_expression()),
            },
            other => self.of_member(at, other.as_member_expression()),
        }
    }

    fn of_member(&mut self, at: &At<'a>, member: Option<&'a MemberExpression<'a>>) -> Values<'a> {
        let Some(member) = member else { return vec![Value::Unknown] };
        let objects = self.evaluate(at, member.object());
        let MemberExpression::ComputedMemberExpression(computed) = member else {
            return self.member(&objects, Some(member.static_property_name().unwrap_or("#")));
        };
        match &self.evaluate(at, &computed.expression)[..] {
            [Value::Literal(key)] => self.member(&objects, Some(&key.text)),
            _ => self.member(&objects, None),
        }
    }

    fn of_array(&mut self, at: &At<'a>, array: &'a ArrayExpression<'a>) -> Values<'a> {
        let mut list = List { items: Vec::new(), is_exact: true };
        for (index, element) in array.elements.iter().enumerate() {
            if let ArrayExpressionElement::SpreadElement(spread) = element {
                let spread = self.evaluate(at, &spread.argument);
                list.is_exact &= matches!(&spread[..], [Value::List(only)] if only.is_exact);
                list.items.extend(items_of(&spread));
            } else {
                let values = self.either(at, element.as_expression());
                list.items.push(Item { values, written: Some((at.file, array, index)) });
            }
        }
        vec![Value::List(Rc::new(list))]
    }
}

fn list<'a>(items: Vec<Item<'a>>, is_exact: bool) -> Value<'a> {
    Value::List(Rc::new(List { items, is_exact }))
}

/// The values with all their lists as one, which has one item. A pair, as of a state, stays as it is.
fn with_one_list<'a>(values: Values<'a>, fuel: &mut usize) -> Values<'a> {
    let is_pair = matches!(&values[..], [Value::List(it)] if it.is_exact && it.items.len() == 2);
    let (lists, mut others): (Values, Values) =
        values.into_iter().partition(|it| matches!(it, Value::List(_)));
    if is_pair || lists.is_empty() || matches!(&lists[..], [Value::List(it)] if it.items.len() < 2)
    {
        others.extend(lists);
        return others;
    }
    let mut seen = FxHashSet::default();
    let all = items_of(&lists)
        .into_iter()
        .flat_map(|item| item.values)
        .filter(|it| seen.insert(it.identity()));
    let inside = Vec::from_iter(all);
    *fuel = fuel.saturating_sub(inside.len());
    others.push(list(vec![unwritten(with_one_list(inside, fuel))], false));
    others
}

fn unwritten(values: Values) -> Item {
    Item { values, written: None }
}

/// Anything but a list has one item, which is unknown.
fn items_of<'a>(values: &[Value<'a>]) -> Vec<Item<'a>> {
    let items = values.iter().flat_map(|value| match value {
        Value::List(list) => list.items.clone(),
        _ => vec![unwritten(vec![Value::Unknown])],
    });
    items.collect()
}

/// The values, with the items of each list in its place.
pub fn flattened<'a>(values: &[Value<'a>]) -> Values<'a> {
    let all = values.iter().flat_map(|value| match value {
        Value::List(list) => list.items.iter().flat_map(|item| flattened(&item.values)).collect(),
        other => vec![other.clone()],
    });
    all.collect()
}

/// Each literal among the values and in their lists, once.
pub fn literals(values: &[Value]) -> Vec<Literal> {
    let found = flattened(values).into_iter().filter_map(|value| match value {
        Value::Literal(literal) => Some(literal),
        _ => None,
    });
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|literal| (literal.file, literal.span.start));
    found.dedup();
    found
}
