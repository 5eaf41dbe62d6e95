//! What an expression takes from outside its component or hook: from the parameters, and from what
//! other hooks return. A hash ends at those, since only the running screen knows what they hold.

use std::collections::BTreeSet;

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use viv_identity::{Walker, walk};

/// How many names are followed for one expression. Past that it is taken to read every parameter.
const MAX_NAMES: usize = 1024;

/// The position that stands for every parameter.
const ALL: i64 = -1;

/// A parameter's position or a hook call's number, and the member that is read, if only one is.
pub(super) type Read<'a> = (i64, Option<&'a str>);

#[derive(Default)]
pub(super) struct Reads<'a> {
    pub parameters: BTreeSet<Read<'a>>,
    pub results: BTreeSet<Read<'a>>,
}

/// Where a local name has its value from.
#[derive(Clone, Copy)]
enum Origin {
    Parameter(i64),
    /// A hook call, and whether the value also depends on its arguments. A setter does not.
    Hook(Span, bool),
    /// Another local name, as in `const { a } = props`.
    Name(SymbolId),
    Code(Span),
}

pub(super) struct Flow<'f, 'a> {
    scoping: &'f Scoping,
    /// The number of each hook call.
    calls: &'f FxHashMap<Span, u32>,
    /// Each use of a local name, by its offset, with the member that is taken from it.
    uses: Vec<(u32, SymbolId, Option<&'a str>)>,
    /// With the key under which a pattern took it.
    origins: FxHashMap<SymbolId, (Origin, Option<&'a str>)>,
    /// The names that each hook call's result is bound to.
    pub bound: FxHashMap<Span, Vec<SymbolId>>,
    /// Where each function starts that is in no other.
    pub outermost: Vec<u32>,
    depth: u32,
}

impl<'f, 'a> Flow<'f, 'a> {
    pub fn of(
        program: &Program<'a>,
        scoping: &'f Scoping,
        calls: &'f FxHashMap<Span, u32>,
    ) -> Self {
        let (uses, outermost) = (Vec::new(), Vec::new());
        let (origins, bound) = (FxHashMap::default(), FxHashMap::default());
        let mut flow = Self { scoping, calls, uses, origins, bound, outermost, depth: 0 };
        walk(program, &mut flow);
        flow.uses.sort_by_key(|it| it.0);
        flow.outermost.sort_unstable();
        flow
    }

    pub fn reads(&self, span: Span) -> Reads<'a> {
        let (mut reads, mut seen) = (Reads::default(), FxHashSet::default());
        let mut waiting: Vec<_> = self.uses_in(span).collect();
        for next in 0..MAX_NAMES {
            let Some(&(symbol, member)) = waiting.get(next) else { return reads };
            let Some(&(origin, key)) = self.origins.get(&symbol) else { continue };
            let member = key.or(member);
            let code = match origin {
                Origin::Parameter(position) => {
                    reads.parameters.insert((position, member));
                    None
                }
                Origin::Hook(call, follows_arguments) => {
                    reads.results.insert((self.calls[&call].into(), member));
                    follows_arguments.then_some(call)
                }
                Origin::Name(other) => {
                    waiting.push((other, member));
                    None
                }
                Origin::Code(code) => Some(code),
            };
            if let Some(code) = code.filter(|&code| waiting.len() < MAX_NAMES && seen.insert(code))
            {
                waiting.extend(self.uses_in(code));
            }
        }
        reads.parameters.insert((ALL, None));
        reads
    }

    fn uses_in(&self, span: Span) -> impl Iterator<Item = (SymbolId, Option<&'a str>)> {
        let from = &self.uses[self.uses.partition_point(|it| it.0 < span.start)..];
        from.iter().take_while(move |it| it.0 < span.end).take(MAX_NAMES).map(|it| (it.1, it.2))
    }

    fn local(&self, name: &IdentifierReference) -> Option<SymbolId> {
        let symbol = self.scoping.get_reference(name.reference_id.get()?).symbol_id()?;
        (self.scoping.symbol_scope_id(symbol) != self.scoping.root_scope_id()).then_some(symbol)
    }

    fn note_use(&mut self, name: &IdentifierReference, member: Option<&'a str>) {
        // The walk comes to the name in `a.b` right after the member.
        let is_noted = self.uses.last().is_some_and(|it| it.0 == name.span.start);
        if let Some(symbol) = self.local(name).filter(|_| !is_noted) {
            self.uses.push((name.span.start, symbol, member));
        }
    }

    fn bind(&mut self, pattern: &BindingPattern<'a>, origin: Origin, key: Option<&'a str>) {
        match pattern {
            BindingPattern::AssignmentPattern(it) => self.bind(&it.left, origin, key),
            BindingPattern::ObjectPattern(it) if key.is_none() => {
                for property in &it.properties {
                    let key = match &property.key {
                        PropertyKey::StaticIdentifier(name) => Some(name.name.as_str()),
                        _ => None,
                    };
                    self.bind(&property.value, origin, key);
                }
                it.rest.iter().for_each(|rest| self.bind(&rest.argument, origin, None));
            }
            _ => self.origins.extend(symbols(pattern).map(|symbol| (symbol, (origin, key)))),
        }
    }

    fn bind_declarator(&mut self, pattern: &BindingPattern<'a>, value: &Expression<'a>) {
        let span = value.span();
        if !self.calls.contains_key(&span) {
            let name = value.get_identifier_reference().and_then(|name| self.local(name));
            return self.bind(pattern, name.map_or(Origin::Code(span), Origin::Name), None);
        }
        self.bound.insert(span, symbols(pattern).collect());
        self.bind(pattern, Origin::Hook(span, true), None);
        if let Expression::CallExpression(call) = value
            && let Some("useState" | "useReducer") = call.callee_name()
            && let BindingPattern::ArrayPattern(pair) = pattern
            && let Some(Some(setter)) = pair.elements.get(1)
        {
            self.bind(setter, Origin::Hook(span, false), None);
        }
    }

    fn enter_function(&mut self, span: Span, parameters: &FormalParameters<'a>) {
        self.depth += 1;
        if self.depth > 1 {
            return;
        }
        self.outermost.push(span.start);
        for (parameter, position) in parameters.items.iter().zip(0..) {
            self.bind(&parameter.pattern, Origin::Parameter(position), None);
        }
        if let Some(rest) = &parameters.rest {
            self.bind(&rest.rest.argument, Origin::Parameter(ALL), None);
        }
    }
}

impl<'a> Walker<'a> for Flow<'_, 'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::IdentifierReference(name) => self.note_use(name, None),
            AstKind::StaticMemberExpression(it)
                if let Expression::Identifier(name) = &it.object =>
            {
                self.note_use(name, Some(it.property.name.as_str()));
            }
            AstKind::VariableDeclarator(it) if let Some(value) = &it.init => {
                self.bind_declarator(&it.id, value.get_inner_expression());
            }
            AstKind::Function(it) => {
                let symbol = it.id.as_ref().and_then(|name| name.symbol_id.get());
                self.origins.extend(symbol.map(|symbol| (symbol, (Origin::Code(it.span), None))));
                self.enter_function(it.span, &it.params);
            }
            AstKind::ArrowFunctionExpression(it) => self.enter_function(it.span, &it.params),
            // In `rows.map((row) => …)` a row comes from the rows.
            AstKind::CallExpression(call)
                if let Some(method) = call.callee.as_member_expression()
                    && let Some(Argument::ArrowFunctionExpression(callback)) =
                        call.arguments.first()
                    && let Some(item) = callback.params.items.first() =>
            {
                self.bind(&item.pattern, Origin::Code(method.object().span()), None);
            }
            _ => {}
        }
    }

    fn leave(&mut self, node: AstKind<'a>) {
        if let AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) = node {
            self.depth -= 1;
        }
    }
}

fn symbols(pattern: &BindingPattern) -> impl Iterator<Item = SymbolId> {
    pattern.get_binding_identifiers().into_iter().filter_map(|name| name.symbol_id.get())
}
