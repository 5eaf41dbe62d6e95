//! Hands each top-level component to the runtime, which keeps its state across revisions.
//!
//! ```text
//! function App() {…}           App=$viv.keep(App,"App");      before `yield`
//! const Row = () => …          const Row = $viv.keep({Row:() => …}.Row,"Row")
//! class Clock extends … {…}    Clock=$viv.keep(Clock,"Clock",{"render":0});
//! ```
//!
//! A class comes with the number of each member's hash.

use oxc::ast::ast::*;
use oxc::ast_visit::VisitJs;
use oxc::span::GetSpan;
use rustc_hash::FxHashSet;

use super::Emitter;
use super::exports::DEFAULT;
use crate::print::{Hole, Splice, quoted};

/// A module's top-level names.
#[derive(Default)]
pub(crate) struct Definitions<'a> {
    pub(super) list: Vec<Definition<'a>>,
    /// The one that the walk is in.
    pub(super) current: Option<usize>,
    /// Before the `yield`, where function declarations are kept.
    pub(super) hoisted: Option<Hole>,
    pub(super) has_nameless_function: bool,
    /// Functions that are no components: `mount`, and those that are used as constructors.
    pub(super) excluded: FxHashSet<&'a str>,
    /// What else comes before the `yield`.
    pub(super) marks: String,
    pub(super) is_on: bool,
}

pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub has_hooks: bool,
    keep: Keep,
    /// If it is a class, the last argument of its `keep`.
    members: Option<String>,
}

#[derive(Clone, Copy)]
enum Keep {
    No,
    Hoisted,
    After(Hole),
    /// Around a value, which gets its `name` from the binding if it is anonymous.
    Around {
        holes: (Hole, Hole),
        is_anonymous: bool,
    },
}

impl<'a> Definitions<'a> {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    /// Writes the calls of `keep`.
    pub fn write(self, out: &mut Splice) {
        let mut hoisted = self.marks;
        for definition in &self.list {
            let (local, name) = (definition.name, definition.public_name());
            let is_kept = definition.members.is_some() || !self.excluded.contains(local);
            let members = definition.members.as_deref().unwrap_or_default();
            let rest = [",\"", name, "\"", members, ")"].concat();
            let assignment = || [local, "=$viv.keep(", local, &rest, ";"].concat();
            match definition.keep {
                Keep::Hoisted if is_kept => hoisted.push_str(&assignment()),
                Keep::After(hole) => out.fill(hole, None, &assignment()),
                Keep::Around { holes, is_anonymous } => {
                    let (call, rest) = if is_kept { ("$viv.keep(", &*rest) } else { ("", "") };
                    let named: [&[&str]; 2] =
                        if is_anonymous { [&["{", name, ":"], &["}.", name]] } else { [&[], &[]] };
                    out.fill(holes.0, None, &[call, &named[0].concat()].concat());
                    out.fill(holes.1, None, &[&named[1].concat(), rest].concat());
                }
                Keep::Hoisted | Keep::No => {}
            }
        }
        if let Some(hole) = self.hoisted {
            out.fill(hole, None, &hoisted);
        }
    }

    /// Notes that the walk has met a hook's call. Returns the name that it is written under.
    pub(super) fn note_hook(&mut self) -> &'a str {
        let Some(current) = self.current else { return "" };
        self.list[current].has_hooks = true;
        self.list[current].public_name()
    }

    fn enter(&mut self, name: &'a str, keep: Keep, members: Option<String>) -> Option<usize> {
        self.list.push(Definition { name, has_hooks: false, keep, members });
        self.current.replace(self.list.len() - 1)
    }
}

impl<'a> Definition<'a> {
    fn public_name(&self) -> &'a str {
        if self.name == DEFAULT { "default" } else { self.name }
    }
}

impl<'a> Emitter<'_, 'a> {
    /// Returns the definition to go back to after the function.
    pub(super) fn enter_function_definition(&mut self, function: &Function<'a>) -> Option<usize> {
        let name = function.id.as_ref().map_or(Some(DEFAULT), |name| self.top_level(name));
        match name.filter(|_| self.definitions.is_on && function.is_declaration()) {
            Some(name) => {
                let keep = if may_be_component(name) { Keep::Hoisted } else { Keep::No };
                self.definitions.enter(name, keep, None)
            }
            None => self.definitions.current,
        }
    }

    pub(super) fn keep_class(&mut self, class: &Class<'a>) {
        if self.definitions.is_on
            && (class.is_declaration() && class.heritage.is_some())
            && let Some(name) = class.id.as_ref().and_then(|name| self.top_level(name))
            && may_be_component(name)
        {
            self.out.copy_to(class.span.end);
            let (keep, members) = (Keep::After(self.out.hole()), self.members(class));
            self.definitions.current = self.definitions.enter(name, keep, Some(members));
        }
    }

    pub(super) fn initializer(&mut self, pattern: &BindingPattern<'a>, value: &Expression<'a>) {
        if !self.definitions.is_on {
            return self.visit_expression(value);
        }
        match pattern {
            BindingPattern::BindingIdentifier(name) if let Some(name) = self.top_level(name) => {
                self.define(name, value);
            }
            _ => self.visit_expression(value),
        }
    }

    pub(super) fn default_value(&mut self, value: &Expression<'a>) {
        if self.definitions.is_on {
            self.define(DEFAULT, value);
        } else if self.is_linked && is_anonymous(value) {
            self.out.insert(value.span().start, "{default:");
            self.visit_expression(value);
            self.out.insert(value.span().end, "}.default");
        } else {
            self.visit_expression(value);
        }
    }

    pub(super) fn default_class(&mut self, class: &Class<'a>) {
        let is_kept = self.definitions.is_on && class.heritage.is_some();
        self.out.write(if is_kept { "$viv.keep({default:" } else { "{default:" });
        self.visit_class(class);
        self.out.insert(class.span.end, "}.default");
        if is_kept {
            let members = self.members(class);
            self.out.text.extend([",\"default\"", &members, ")"]);
        }
    }

    /// Private members belong to one class, so nothing of an instance that has them can be kept.
    fn members(&mut self, class: &Class<'a>) -> String {
        let members = &class.body.body;
        if members.iter().any(|it| it.property_key().is_some_and(|key| key.is_private_identifier()))
        {
            return String::new();
        }
        let mut list = String::from(",{");
        for member in members {
            if let Some(name) = member.static_name()
                && let Some(number) = self.hash_number(member.span())
            {
                list.extend([&quoted(&name), ":", &number.to_string(), ","]);
            }
        }
        list + "}"
    }

    fn define(&mut self, name: &'a str, value: &Expression<'a>) {
        let (index, span) = (self.definitions.list.len(), value.span());
        let outer = self.definitions.enter(name, Keep::No, None);
        let inner = value.get_inner_expression();
        if may_be_component(name) && self.makes_component(inner) {
            self.out.copy_to(span.start);
            let open = self.out.hole();
            self.visit_expression(value);
            self.out.copy_to(span.end);
            if let Expression::ClassExpression(class) = inner {
                self.definitions.list[index].members = Some(self.members(class));
            }
            self.definitions.list[index].keep =
                Keep::Around { holes: (open, self.out.hole()), is_anonymous: is_anonymous(value) };
        } else {
            self.visit_expression(value);
        }
        self.definitions.current = outer;
    }

    fn makes_component(&self, value: &Expression<'a>) -> bool {
        match value {
            Expression::ArrowFunctionExpression(_) | Expression::FunctionExpression(_) => true,
            Expression::ClassExpression(class) => class.heritage.is_some(),
            Expression::CallExpression(call) => {
                matches!(self.callee_name(call), Some("memo" | "forwardRef" | "createContext"))
            }
            _ => false,
        }
    }

    /// What a function is called by its maker, even if it was imported under another name.
    pub(super) fn callee_name(&self, call: &CallExpression<'a>) -> Option<&str> {
        match call.callee.get_inner_expression() {
            Expression::Identifier(name) => {
                let import = self.symbol(name).and_then(|symbol| self.import_of(symbol));
                let own =
                    import.map(|(from, at)| &*self.interface.dependencies[from].names[at].name);
                Some(own.filter(|&own| own != "default").unwrap_or(name.name.as_str()))
            }
            Expression::StaticMemberExpression(member) => Some(member.property.name.as_str()),
            _ => None,
        }
    }

    pub(super) fn note_constructor(&mut self, callee: &Expression<'a>) {
        if self.definitions.is_on
            && let Expression::Identifier(name) = callee.get_inner_expression()
            && self.symbol(name).is_some()
        {
            self.definitions.excluded.insert(name.name.as_str());
        }
    }

    fn top_level(&self, name: &BindingIdentifier<'a>) -> Option<&'a str> {
        if self.depth.0 > 0 {
            return None;
        }
        let scope = self.scoping.symbol_scope_id(name.symbol_id.get()?);
        (scope == self.scoping.root_scope_id()).then_some(name.name.as_str())
    }
}

fn may_be_component(name: &str) -> bool {
    name == DEFAULT || name.starts_with(char::is_uppercase)
}

fn is_anonymous(value: &Expression) -> bool {
    value.get_inner_expression().is_anonymous_function_definition()
}
