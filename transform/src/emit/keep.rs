//! Hands each top-level component to the runtime, which keeps its state across revisions for as
//! long as its hooks stay the same.
//!
//! ```text
//! function App() {…}           App=$viv.keep(App,"App","signature");      before `yield`
//! const Row = () => …          const Row = $viv.keep({Row:() => …}.Row,"Row","signature")
//! ```

use oxc::ast::ast::*;
use oxc::ast_visit::VisitJs;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::Emitter;
use super::exports::DEFAULT;
use crate::hash::Hash;
use crate::print::{Hole, Printed, Splice};

/// A module's top-level names, with the hooks that each one's code calls.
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
    /// The last initialiser, and the pattern that it is bound to.
    bound: (Span, Span),
    is_on: bool,
}

pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub hooks: Vec<Hook>,
    keep: Keep,
    is_class: bool,
}

/// A definition that calls hooks, once its module is printed.
pub(crate) struct Hooked {
    pub name: String,
    pub hooks: Vec<Hook>,
    /// Where in the code its signature goes, if it is kept.
    pub blank: Option<usize>,
}

/// A hole, and the place of a signature in its text.
pub(crate) type Blank = Option<(Hole, usize)>;

pub(crate) struct Hook {
    /// Its name, what it is bound to, and the arguments that make its first state.
    pub hash: Hash,
    pub callee: Callee,
}

/// Where a hook is defined.
pub(crate) enum Callee {
    Local(String),
    /// An export of the dependency with this index.
    Imported(usize, String),
    Other,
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

    /// Writes the calls of `keep`, each with the signature of no hooks. Says where those are.
    pub fn write(&self, out: &mut Splice) -> Vec<Blank> {
        let (mut hoisted, mut blanks) = (String::new(), Vec::with_capacity(self.list.len()));
        let end = [&Hash::EMPTY.short(), "\")"].concat();
        for definition in &self.list {
            let local = definition.name;
            let name = if local == DEFAULT { "default" } else { local };
            let is_kept = definition.is_class || !self.excluded.contains(local);
            let rest = [",\"", name, "\",\"", &end].concat();
            let assignment = || [local, "=$viv.keep(", local, &rest, ";"].concat();
            // The hole that has the call's end, and where in its text that is.
            let call_end = match definition.keep {
                Keep::Hoisted if is_kept => {
                    hoisted.push_str(&assignment());
                    self.hoisted.map(|hole| (hole, hoisted.len() - 1))
                }
                Keep::After(hole) => Some((hole, out.fill_tracked(hole, &assignment()) - 1)),
                Keep::Around { holes, is_anonymous } => {
                    let (call, rest) = if is_kept { ("$viv.keep(", &*rest) } else { ("", "") };
                    let named: [&[&str]; 2] =
                        if is_anonymous { [&["{", name, ":"], &["}.", name]] } else { [&[], &[]] };
                    out.fill(holes.0, None, &[call, &named[0].concat()].concat());
                    let length = out.fill_tracked(holes.1, &[&named[1].concat(), rest].concat());
                    is_kept.then_some((holes.1, length))
                }
                Keep::Hoisted | Keep::No => None,
            };
            blanks.push(call_end.map(|(hole, at)| (hole, at - end.len())));
        }
        if let Some(hole) = self.hoisted {
            out.fill_tracked(hole, &hoisted);
        }
        blanks
    }

    /// Those whose signature is still to be worked out. `blanks` is what [`write`](Self::write) gave.
    pub fn hooked(self, blanks: &[Blank], printed: &Printed) -> Vec<Hooked> {
        let with_hooks = self.list.into_iter().zip(blanks).filter(|it| !it.0.hooks.is_empty());
        let hooked = with_hooks.map(|(Definition { name, hooks, .. }, blank)| {
            let blank = blank.and_then(|(hole, at)| Some(printed.offset_of(hole)? + at));
            Hooked { name: name.to_owned(), hooks, blank }
        });
        hooked.collect()
    }

    fn enter(&mut self, name: &'a str, keep: Keep) -> Option<usize> {
        self.list.push(Definition { name, hooks: Vec::new(), keep, is_class: false });
        self.current.replace(self.list.len() - 1)
    }
}

impl<'a> Emitter<'_, 'a> {
    /// Returns the definition to go back to after the function.
    pub(super) fn enter_function_definition(&mut self, function: &Function<'a>) -> Option<usize> {
        let name = function.id.as_ref().map_or(Some(DEFAULT), |name| self.top_level(name));
        match name.filter(|_| self.definitions.is_on && function.is_declaration()) {
            Some(name) => {
                let keep = if may_be_component(name) { Keep::Hoisted } else { Keep::No };
                self.definitions.enter(name, keep)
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
            let keep = Keep::After(self.out.hole());
            self.definitions.current = self.definitions.enter(name, keep);
        }
    }

    pub(super) fn initializer(&mut self, pattern: &BindingPattern<'a>, value: &Expression<'a>) {
        if !self.definitions.is_on {
            return self.visit_expression(value);
        }
        self.definitions.bound = (value.get_inner_expression().span(), pattern.span());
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
        let signature = Hash::EMPTY.short();
        self.out.write(if is_kept { "$viv.keep({default:" } else { "{default:" });
        self.visit_class(class);
        self.out.insert(class.span.end, "}.default");
        if is_kept {
            self.out.text.extend([",\"default\",\"", &signature, "\")"]);
        }
    }

    fn define(&mut self, name: &'a str, value: &Expression<'a>) {
        let (index, span) = (self.definitions.list.len(), value.span());
        let outer = self.definitions.enter(name, Keep::No);
        let inner = value.get_inner_expression();
        if may_be_component(name) && self.makes_component(inner) {
            self.out.copy_to(span.start);
            let open = self.out.hole();
            self.visit_expression(value);
            self.out.copy_to(span.end);
            let definition = &mut self.definitions.list[index];
            definition.is_class = matches!(inner, Expression::ClassExpression(_));
            definition.keep =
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
    fn callee_name(&self, call: &CallExpression<'a>) -> Option<&str> {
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

    pub(super) fn note_hook(&mut self, call: &CallExpression<'a>) {
        let Some(current) = self.definitions.current else { return };
        let Some(name) = self.callee_name(call).filter(|name| is_hook(name)) else { return };
        let mut hash = Hash::of(name);
        if self.definitions.bound.0 == call.span {
            hash = hash.and_text(self.text(self.definitions.bound.1));
        }
        if let "useState" | "useReducer" | "useRef" = name {
            hash = call.arguments.iter().fold(hash, |hash, it| hash.and_text(self.text(it.span())));
        }
        let import = |name| self.symbol(name).and_then(|symbol| self.import_of(symbol));
        let callee = match call.callee.get_inner_expression() {
            Expression::Identifier(local) => match import(local) {
                Some((from, at)) => {
                    Callee::Imported(from, self.interface.dependencies[from].names[at].name.clone())
                }
                None => Callee::Local(local.name.as_str().to_owned()),
            },
            Expression::StaticMemberExpression(member)
                if let Expression::Identifier(object) = &member.object
                    && let Some((from, _)) = import(object) =>
            {
                Callee::Imported(from, name.to_owned())
            }
            _ => Callee::Other,
        };
        self.definitions.list[current].hooks.push(Hook { hash, callee });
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

/// `use` itself holds no state, and may come and go.
fn is_hook(name: &str) -> bool {
    let rest = name.strip_prefix("use").unwrap_or_default();
    rest.starts_with(|letter: char| letter.is_uppercase() || letter.is_ascii_digit())
}
