//! Which strings of a script may be used as anything but markup.
//!
//! A stamp in a string shows if that string is put in a text box, measured or saved. So each value is
//! followed through operators, variables, properties, calls and returns, and a string is left as it
//! is if any way leads to such a use. Properties go by their name alone, and a function stands for what
//! it returns. Both err on the safe side: an element with no stamp leads to the statement that made it.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use viv_identity::{Walker, walk};

use super::tags::lists;

/// They parse their argument as markup.
const PARSERS: &str = "insertAdjacentHTML setHTMLUnsafe createContextualFragment write writeln \
    html bindPopup bindTooltip";
/// They do so in jQuery. The DOM's own take a string as text.
const JQUERY_PARSERS: &str = "append prepend after before replaceWith wrap";
/// Properties that the browser shows, or hands on, as text.
const TEXT_PROPERTIES: &str = "textContent innerText outerText nodeValue value defaultValue srcdoc \
    src href title alt placeholder backgroundImage background cssText";
/// Their result holds their receiver's strings as they were.
const KEEPING_METHODS: &str = "join trim trimStart trimEnd concat repeat toString map flatMap flat \
    filter find at pop shift reverse sort toReversed toSorted reduce get values entries then";
/// On a string, their result depends on every character.
const MEASURES: &str = "length slice includes indexOf lastIndexOf substring substr split replace \
    replaceAll match matchAll search charAt charCodeAt codePointAt startsWith endsWith toUpperCase \
    toLowerCase padStart padEnd localeCompare normalize";

/// Where a value goes: an index into [`Flow::sources`].
type Place = usize;
/// Into markup, or nowhere.
const HARMLESS: Place = 0;
/// To a use that a stamp could change.
const EXPOSED: Place = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Variable(SymbolId),
    /// A property, or a global that another script declares.
    Name(&'a str),
    /// An argument of the function that this place holds.
    Argument(Place, usize),
}

/// The starts of the strings and templates with a `<` in them that must stay as they are.
pub(super) fn exposed_strings(program: &Program, scoping: &Scoping) -> FxHashSet<u32> {
    let mut flow = Flow {
        scoping,
        sources: vec![Vec::new(), Vec::new()],
        places: FxHashMap::default(),
        frames: Vec::new(),
        parameters: FxHashSet::default(),
        arrays: FxHashSet::default(),
        strings: Vec::new(),
    };
    walk(program, &mut flow);
    let Flow { sources, places, parameters, strings, .. } = flow;
    // Nothing is known of what a function from elsewhere does with its arguments.
    let is_foreign = |(key, place): &(Key, Place)| {
        matches!(key, Key::Argument(..)) && !parameters.contains(place)
    };
    let mut pending: Vec<Place> = places.into_iter().filter(is_foreign).map(|it| it.1).collect();
    pending.push(EXPOSED);
    let mut is_exposed = vec![false; sources.len()];
    while let Some(place) = pending.pop() {
        if !std::mem::replace(&mut is_exposed[place], true) {
            pending.extend(sources[place].iter().filter(|&&source| source != HARMLESS));
        }
    }
    strings.into_iter().filter(|it| is_exposed[it.1]).map(|it| it.0).collect()
}

struct Flow<'s, 'a> {
    scoping: &'s Scoping,
    /// For each place, those whose values come to it.
    sources: Vec<Vec<Place>>,
    places: FxHashMap<Key<'a>, Place>,
    frames: Vec<Frame<'a>>,
    /// The arguments that a function of this script takes.
    parameters: FxHashSet<Place>,
    /// The variables and properties that were given an array. Its length is no string's.
    arrays: FxHashSet<Place>,
    strings: Vec<(u32, Place)>,
}

#[derive(Clone, Copy)]
struct Frame<'a> {
    node: AstKind<'a>,
    /// Where the node's value goes.
    goes: Place,
    /// Where the function around it returns to.
    returns: Place,
}

impl<'a> Walker<'a> for Flow<'_, 'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        let parent = self.frames.last().copied();
        let mut goes = parent.map_or(HARMLESS, |parent| self.destination(parent, node.span()));
        let mut returns = parent.map_or(HARMLESS, |parent| parent.returns);
        match node {
            AstKind::StringLiteral(it) if it.value.contains('<') => {
                self.strings.push((it.span.start, goes))
            }
            AstKind::TemplateLiteral(it) => self.strings.push((it.span.start, goes)),
            AstKind::IdentifierReference(name) => {
                let variable = self.variable(name);
                self.link(variable, goes);
            }
            AstKind::StaticMemberExpression(member) => {
                let property = self.place(Key::Name(member.property.name.as_str()));
                self.link(property, goes);
            }
            AstKind::BindingProperty(it) => {
                if let Some(property) = self.property(&it.key) {
                    let variable = self.pattern(&it.value);
                    self.link(property, variable);
                }
            }
            AstKind::ArrayExpression(_) => _ = self.arrays.insert(goes),
            AstKind::Function(function) => {
                if let Some(name) = function.id.as_ref().filter(|_| function.is_declaration()) {
                    goes = self.binding(name);
                }
                returns = self.function(&function.params, goes, parent);
            }
            AstKind::ArrowFunctionExpression(arrow) => {
                returns = self.function(&arrow.params, goes, parent);
            }
            _ => {}
        }
        self.frames.push(Frame { node, goes, returns });
    }

    fn leave(&mut self, _: AstKind<'a>) {
        self.frames.pop();
    }
}

impl<'a> Flow<'_, 'a> {
    /// Where the value of the child at `child` goes.
    fn destination(&mut self, Frame { node, goes, returns }: Frame<'a>, child: Span) -> Place {
        match node {
            AstKind::ConditionalExpression(it) if it.test.span() == child => HARMLESS,
            AstKind::LogicalExpression(it) if it.operator.is_and() && it.left.span() == child => {
                HARMLESS
            }
            AstKind::BinaryExpression(it) if it.operator != BinaryOperator::Addition => {
                let is_nothing = |side: &Expression| {
                    side.is_null_or_undefined()
                        || side.is_number_0()
                        || side.is_specific_string_literal("")
                };
                if is_nothing(&it.left) || is_nothing(&it.right) { HARMLESS } else { EXPOSED }
            }
            AstKind::BinaryExpression(_)
            | AstKind::ConditionalExpression(_)
            | AstKind::LogicalExpression(_)
            | AstKind::ParenthesizedExpression(_)
            | AstKind::SequenceExpression(_)
            | AstKind::TemplateLiteral(_)
            | AstKind::ArrayExpression(_)
            | AstKind::ObjectExpression(_)
            | AstKind::SpreadElement(_)
            | AstKind::AwaitExpression(_)
            | AstKind::ChainExpression(_)
            | AstKind::TSAsExpression(_)
            | AstKind::TSNonNullExpression(_) => goes,
            AstKind::ObjectProperty(it) if it.value.span() == child => {
                let Some(property) = self.property(&it.key) else { return goes };
                if matches!(it.value, Expression::ArrayExpression(_)) {
                    self.arrays.insert(property);
                }
                if it.value.is_function() { property } else { self.both(property, goes) }
            }
            AstKind::MethodDefinition(it) => self.property(&it.key).unwrap_or(EXPOSED),
            AstKind::PropertyDefinition(it) => self.property(&it.key).unwrap_or(EXPOSED),
            AstKind::VariableDeclarator(it) => self.pattern(&it.id),
            AstKind::AssignmentPattern(it) => self.pattern(&it.left),
            AstKind::FormalParameter(it) => self.pattern(&it.pattern),
            AstKind::AssignmentExpression(it) if it.right.span() == child => {
                let target = self.target(&it.left);
                self.both(target, goes)
            }
            AstKind::ForOfStatement(it) if it.right.span() == child => match &it.left {
                ForStatementLeft::VariableDeclaration(left)
                    if let [only] = &left.declarations[..] =>
                {
                    self.pattern(&only.id)
                }
                _ => EXPOSED,
            },
            AstKind::ReturnStatement(_) | AstKind::ArrowFunctionExpression(_) => returns,
            AstKind::ComputedMemberExpression(it) if it.object.span() == child => goes,
            AstKind::StaticMemberExpression(it) => self.receiver(it, goes),
            AstKind::CallExpression(call) if call.callee.span() == child => goes,
            AstKind::CallExpression(call) => self.argument(call, child, goes),
            AstKind::NewExpression(_)
            | AstKind::ComputedMemberExpression(_)
            | AstKind::ObjectProperty(_)
            | AstKind::TaggedTemplateExpression(_)
            | AstKind::YieldExpression(_)
            | AstKind::ThrowStatement(_)
            | AstKind::SwitchStatement(_)
            | AstKind::SwitchCase(_)
            | AstKind::JSXAttribute(_)
            | AstKind::JSXExpressionContainer(_) => EXPOSED,
            _ => HARMLESS,
        }
    }

    /// Where the object of `member` goes. A plain property is followed by its own name.
    fn receiver(&mut self, member: &StaticMemberExpression<'a>, goes: Place) -> Place {
        let name = member.property.name.as_str();
        if !lists(MEASURES, name) {
            return if lists(KEEPING_METHODS, name) { goes } else { HARMLESS };
        }
        let is_array = self.holder(&member.object).is_some_and(|it| self.arrays.contains(&it));
        match name {
            "length" if is_array => HARMLESS,
            "slice" if is_array => goes,
            _ => EXPOSED,
        }
    }

    fn argument(&mut self, call: &CallExpression<'a>, child: Span, goes: Place) -> Place {
        let index = call.arguments.partition_point(|it| it.span().end <= child.start);
        if let Expression::StaticMemberExpression(member) = call.callee.get_inner_expression() {
            let name = member.property.name.as_str();
            if lists(PARSERS, name) || lists(JQUERY_PARSERS, name) && is_jquery(&member.object) {
                return HARMLESS;
            }
            match (name, index) {
                ("push" | "unshift" | "set", _) => {
                    return self.holder(&member.object).unwrap_or(EXPOSED);
                }
                ("replace" | "replaceAll", 1) | ("from" | "fill", _) => return goes,
                _ if lists(KEEPING_METHODS, name) => return goes,
                _ => {}
            }
        }
        // `$("<a>", { … })` reads its second argument only if the first is a bare tag.
        if call.callee.is_specific_id("$") && call.arguments.len() == 1 {
            return HARMLESS;
        }
        self.holder(&call.callee)
            .map_or(EXPOSED, |function| self.place(Key::Argument(function, index)))
    }

    /// Joins the parameters of a function with what it is given. Returns where its result goes.
    fn function(
        &mut self,
        params: &FormalParameters<'a>,
        goes: Place,
        parent: Option<Frame<'a>>,
    ) -> Place {
        // A callback of `rows.map` is given what `rows` holds.
        let mut receiver = match parent.map(|parent| parent.node) {
            Some(AstKind::CallExpression(call)) => {
                call.callee.as_member_expression().map(|it| it.object())
            }
            _ => None,
        };
        for _ in 0..8 {
            if let Some(Expression::CallExpression(call)) = receiver {
                receiver = call.callee.as_member_expression().map(|it| it.object());
            }
        }
        let items = match receiver {
            Some(Expression::ArrayExpression(_)) => None,
            other => other.and_then(|it| self.holder(it)),
        };
        for (index, parameter) in params.items.iter().enumerate() {
            let (argument, variable) =
                (self.place(Key::Argument(goes, index)), self.pattern(&parameter.pattern));
            self.parameters.insert(argument);
            self.link(argument, variable);
            self.link(items.unwrap_or(HARMLESS), variable);
        }
        goes
    }

    fn target(&mut self, target: &AssignmentTarget<'a>) -> Place {
        match target {
            AssignmentTarget::AssignmentTargetIdentifier(name) => self.variable(name),
            AssignmentTarget::StaticMemberExpression(member) => match member.property.name.as_str()
            {
                "innerHTML" | "outerHTML" => HARMLESS,
                name if lists(TEXT_PROPERTIES, name) => EXPOSED,
                _ if member.object.as_member_expression().is_some_and(is_of_element) => EXPOSED,
                name => {
                    let (property, owner) =
                        (self.place(Key::Name(name)), self.holder(&member.object));
                    self.both(property, owner.unwrap_or(HARMLESS))
                }
            },
            AssignmentTarget::ComputedMemberExpression(member) => {
                self.holder(&member.object).unwrap_or(EXPOSED)
            }
            _ => EXPOSED,
        }
    }

    /// The variable or property that `value` reads.
    fn holder(&mut self, value: &Expression<'a>) -> Option<Place> {
        match value.get_inner_expression() {
            Expression::Identifier(name) => Some(self.variable(name)),
            Expression::StaticMemberExpression(it) => {
                Some(self.place(Key::Name(it.property.name.as_str())))
            }
            _ => None,
        }
    }

    /// Where a value goes that is bound to `pattern`. Its properties are followed by name.
    fn pattern(&mut self, pattern: &BindingPattern<'a>) -> Place {
        match pattern {
            BindingPattern::BindingIdentifier(name) => self.binding(name),
            BindingPattern::AssignmentPattern(it) => self.pattern(&it.left),
            BindingPattern::ObjectPattern(_) => HARMLESS,
            BindingPattern::ArrayPattern(_) => EXPOSED,
        }
    }

    fn binding(&mut self, name: &BindingIdentifier) -> Place {
        name.symbol_id.get().map_or(EXPOSED, |symbol| self.place(Key::Variable(symbol)))
    }

    fn variable(&mut self, name: &IdentifierReference<'a>) -> Place {
        let symbol =
            name.reference_id.get().and_then(|id| self.scoping.get_reference(id).symbol_id());
        self.place(symbol.map_or(Key::Name(name.name.as_str()), Key::Variable))
    }

    fn property(&mut self, key: &PropertyKey<'a>) -> Option<Place> {
        let name = match key {
            PropertyKey::StaticIdentifier(name) => name.name.as_str(),
            PropertyKey::StringLiteral(name) => name.value.as_str(),
            _ => return None,
        };
        Some(self.place(Key::Name(name)))
    }

    fn place(&mut self, key: Key<'a>) -> Place {
        *self.places.entry(key).or_insert_with(|| {
            self.sources.push(Vec::new());
            self.sources.len() - 1
        })
    }

    /// A place from which values go to two others.
    fn both(&mut self, one: Place, other: Place) -> Place {
        if one == HARMLESS || other == HARMLESS {
            return one.max(other);
        }
        let fork = self.sources.len();
        self.sources.push(Vec::new());
        self.link(fork, one);
        self.link(fork, other);
        fork
    }

    fn link(&mut self, from: Place, to: Place) {
        if to != HARMLESS {
            self.sources[to].push(from);
        }
    }
}

/// `element.dataset` or `element.style`.
fn is_of_element(member: &MemberExpression) -> bool {
    matches!(member.static_property_name(), Some("dataset" | "style"))
}

/// `$("ul")` or `$list`.
fn is_jquery(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::CallExpression(call) => {
            call.callee.is_specific_id("$") || call.callee.is_specific_id("jQuery")
        }
        Expression::Identifier(name) => name.name.starts_with('$'),
        _ => false,
    }
}
