//! The walk that cuts a file into units. `uses` notes what they do with names, and `bindings` what
//! the names stand for.

mod bindings;
mod uses;

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;
use viv_identity::{Walker, walk};

use super::statements::{self, Found};
use super::{Declarations, End, Link, Outlined, Relation, Table, effects, syntax};
use crate::hash::Hash;
use crate::interface::Target;

/// What an imported name stands for.
pub(crate) struct Imported<'r> {
    pub target: &'r Target,
    pub specifier: &'r str,
    pub name: &'r str,
}

pub(crate) fn read<'r, 'a>(
    program: &'r Program<'a>,
    scoping: &'r Scoping,
    import_of: &'r dyn Fn(SymbolId) -> Option<Imported<'r>>,
    resolve: &'r dyn Fn(&str) -> Target,
) -> Declarations<'a> {
    let mut reader = Reader {
        source: program.source_text,
        scoping,
        import_of,
        resolve,
        statements: statements::find(program),
        roots: Vec::new(),
        units: Vec::new(),
        by_span: FxHashMap::default(),
        open: Vec::new(),
        ancestors: Vec::new(),
        table: Table::default(),
        uses: uses::Uses::default(),
        locals: FxHashMap::default(),
        vars: Vec::new(),
    };
    walk(program, &mut reader);
    reader.finish()
}

struct Reader<'r, 'a> {
    source: &'a str,
    scoping: &'r Scoping,
    import_of: &'r dyn Fn(SymbolId) -> Option<Imported<'r>>,
    resolve: &'r dyn Fn(&str) -> Target,
    statements: Vec<Found<'r, 'a>>,
    /// The unit of each statement that the walk has reached.
    roots: Vec<u32>,
    units: Vec<Unit>,
    by_span: FxHashMap<Span, u32>,
    /// The units around the walk's place, each with the depth of its node.
    open: Vec<(u32, usize)>,
    ancestors: Vec<AstKind<'a>>,
    table: Table,
    uses: uses::Uses<'a>,
    locals: FxHashMap<SymbolId, bindings::Local>,
    /// Each declaration of a top-level `var`, with the statement that has it.
    vars: Vec<(SymbolId, u32)>,
}

struct Unit {
    hash: Hash,
    span: Span,
    kind: Kind,
    parent: Option<u32>,
    /// The nearest function or class around it.
    scope: Option<u32>,
    /// Whether it has JSX or calls a hook.
    draws: bool,
    sets_page: bool,
    /// Whether running it may change something that other code reads.
    acts: bool,
    /// Whether it runs when its parent does.
    is_run: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Function,
    Class,
    /// One of a function's own statements, other than a declaration.
    Step,
    Other,
}

impl<'a> Walker<'a> for Reader<'_, 'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        let next = self.statements.get(self.roots.len());
        let is_root = |it: &Found| it.span == node.span() && !self.ancestors.is_empty();
        if self.open.is_empty() && next.is_some_and(is_root) {
            let unit = self.open_unit(node, Kind::Other, true);
            self.roots.push(unit);
        }
        if !self.open.is_empty() {
            if let Some((kind, is_run)) = self.unit_at(node) {
                // The parent's hash says where in it the child is.
                self.mix(|hash| hash.step(syntax::END - 1));
                self.open_unit(node, kind, is_run);
            }
            if syntax::counts(node) {
                let source = self.source;
                self.mix(|hash| syntax::add(hash, node, source));
            }
            self.note_uses(node);
        }
        self.ancestors.push(node);
    }

    fn leave(&mut self, node: AstKind<'a>) {
        self.ancestors.pop();
        if self.open.is_empty() {
            return;
        }
        if syntax::counts(node) {
            self.mix(|hash| hash.step(syntax::END));
        }
        self.note_bindings(node);
        if let AstKind::Class(class) = node {
            self.link_members(class);
        }
        while let Some(&(unit, _)) = self.open.last().filter(|it| it.1 == self.ancestors.len()) {
            self.open.pop();
            let Unit { parent, draws, sets_page, acts, kind, is_run, .. } =
                self.units[unit as usize];
            let Some(parent) = parent else { continue };
            // A component that is handed to a call is not run by it.
            let is_run = is_run && !(draws && kind == Kind::Function);
            self.units[unit as usize].is_run = is_run;
            self.units[parent as usize].draws |= draws;
            self.units[parent as usize].sets_page |= sets_page;
            self.units[parent as usize].acts |= acts && is_run;
            self.link(
                parent,
                End::Unit(unit),
                if is_run { Relation::Runs } else { Relation::Holds },
            );
        }
    }
}

impl<'a> Reader<'_, 'a> {
    /// Whether `node` is a unit, and if so whether it runs when the unit around it does.
    fn unit_at(&self, node: AstKind<'a>) -> Option<(Kind, bool)> {
        let is_value =
            |value: Option<&Expression>| value.is_some_and(|it| it.span() == node.span());
        let is_unit = match (node, self.ancestors.last()?) {
            (AstKind::Function(_) | AstKind::ArrowFunctionExpression(_), _) => {
                return Some((Kind::Function, self.is_called_here(node.span())));
            }
            (AstKind::Class(_), _) => return Some((Kind::Class, false)),
            (AstKind::MethodDefinition(it), _) => {
                return Some((Kind::Other, it.kind.is_constructor()));
            }
            (AstKind::VariableDeclaration(_), _) => false,
            (_, AstKind::FunctionBody(_)) => {
                return syntax::counts(node).then_some((Kind::Step, true));
            }
            (AstKind::CallExpression(call), _) if is_hook_call(call) => true,
            (_, AstKind::CallExpression(call)) => {
                !is_value(Some(&call.callee)) && is_hook_call(call)
            }
            (_, AstKind::ClassBody(_)) => true,
            (_, AstKind::VariableDeclarator(it)) => is_value(it.init.as_ref()),
            (_, AstKind::AssignmentPattern(it)) => is_value(Some(&it.right)),
            (_, AstKind::FormalParameter(it)) => is_value(it.initializer.as_deref()),
            (_, AstKind::JSXExpressionContainer(_) | AstKind::JSXSpreadAttribute(_)) => {
                self.is_in_component_tag()
            }
            (_, AstKind::StaticMemberExpression(_)) => match self.ancestors[..] {
                [.., AstKind::CallExpression(call), _] => is_value(mapped_list(call)),
                _ => false,
            },
            _ => false,
        };
        is_unit.then_some((Kind::Other, true))
    }

    fn is_in_component_tag(&self) -> bool {
        match self.ancestors[..] {
            [.., AstKind::JSXOpeningElement(tag), AstKind::JSXAttribute(_), _]
            | [.., AstKind::JSXOpeningElement(tag), AstKind::JSXSpreadAttribute(_)] => {
                !matches!(tag.name, JSXElementName::Identifier(_))
            }
            _ => false,
        }
    }

    fn is_called_here(&self, function: Span) -> bool {
        let callee = match self.ancestors.iter().rfind(|&&node| syntax::counts(node)) {
            Some(AstKind::CallExpression(call)) => &call.callee,
            Some(AstKind::NewExpression(new)) => &new.callee,
            other => return matches!(other, Some(AstKind::MethodDefinition(_))),
        };
        callee.get_inner_expression().span() == function
            || effects::name_of(callee).is_some_and(effects::calls_back)
    }

    fn open_unit(&mut self, node: AstKind, kind: Kind, is_run: bool) -> u32 {
        let (unit, parent) = (self.add_unit(Hash::EMPTY), self.open.last().map(|it| it.0));
        let (span, scope) = (node.span(), self.scope());
        self.units[unit as usize] = Unit {
            hash: Hash::EMPTY,
            span,
            kind,
            parent,
            scope,
            draws: false,
            sets_page: false,
            acts: false,
            is_run,
        };
        self.by_span.insert(span, unit);
        self.open.push((unit, self.ancestors.len()));
        unit
    }

    /// A unit that stands for no code of its own.
    fn add_unit(&mut self, hash: Hash) -> u32 {
        let (span, kind) = (Span::default(), Kind::Other);
        self.units.push(Unit {
            hash,
            span,
            kind,
            parent: None,
            scope: None,
            draws: false,
            sets_page: false,
            acts: false,
            is_run: false,
        });
        self.units.len() as u32 - 1
    }

    fn current(&self) -> u32 {
        self.open[self.open.len() - 1].0
    }

    /// The function or class that the walk is in.
    fn scope(&self) -> Option<u32> {
        let number = self.open.last()?.0;
        let unit = &self.units[number as usize];
        if matches!(unit.kind, Kind::Function | Kind::Class) { Some(number) } else { unit.scope }
    }

    fn mix(&mut self, add: impl FnOnce(Hash) -> Hash) {
        let current = self.current();
        let hash = &mut self.units[current as usize].hash;
        *hash = add(*hash);
    }

    fn link(&mut self, from: u32, to: End, relation: Relation) {
        self.table.links.push(Link { from, to, relation });
    }

    /// A statement's effects are all of it if it acts as it is run, or else the steps that act in its
    /// components and hooks. No link leads from those to the code that reads what they write.
    fn link_effects(&mut self) {
        for number in 0..self.units.len() as u32 {
            let Unit { parent, kind, draws, acts, .. } = self.units[number as usize];
            let is_in_render = |it: u32| kind == Kind::Step && self.units[it as usize].draws;
            if !acts || parent.is_some_and(|it| draws || !is_in_render(it)) {
                continue;
            }
            let statement = self.roots.partition_point(|&it| it <= number) - 1;
            let known = self.table.parts[statement].effects;
            let effects = known.unwrap_or_else(|| self.add_unit(Hash::EMPTY));
            self.table.parts[statement].effects = Some(effects);
            self.link(effects, End::Unit(number), Relation::Reads);
        }
    }

    fn finish(mut self) -> Declarations<'a> {
        let statements = std::mem::take(&mut self.statements);
        let top_level = self.bind_top_level(&statements);
        self.link_effects();
        self.link_uses(&top_level);

        // A timer belongs to the largest function around its start that an edit to markup leaves alone.
        let Self { units, mut table, .. } = self;
        for (number, unit) in units.iter().enumerate().filter(|it| it.1.kind == Kind::Function) {
            if unit.draws || unit.scope.is_some_and(|scope| units[scope as usize].draws) {
                table.parts.push(outline(number as u32, unit, unit.draws, None));
            }
        }
        table.units = units.iter().map(|unit| unit.hash).collect();
        table.first_links = vec![0; units.len() + 1];
        table.links.iter().for_each(|link| table.first_links[link.from as usize + 1] += 1);
        (0..units.len()).for_each(|unit| table.first_links[unit + 1] += table.first_links[unit]);
        let mut free = table.first_links.clone();
        for link in table.links.clone() {
            table.links[free[link.from as usize] as usize] = link;
            free[link.from as usize] += 1;
        }
        let statements = statements.into_iter().map(Found::finish).collect();
        Declarations { table, statements, units: self.by_span }
    }
}

fn outline(number: u32, unit: &Unit, draws: bool, names: Option<Vec<String>>) -> Outlined {
    Outlined {
        unit: number,
        span: unit.span,
        mark: unit.span.start,
        draws,
        sets_page: unit.sets_page && !draws,
        names,
        effects: None,
        sites: (0, 0),
    }
}

/// The `list` of `list.map(…)`.
fn mapped_list<'c, 'a>(call: &'c CallExpression<'a>) -> Option<&'c Expression<'a>> {
    let Expression::StaticMemberExpression(callee) = &call.callee else { return None };
    matches!(callee.property.name.as_str(), "map" | "flatMap").then_some(&callee.object)
}

fn is_hook_call(call: &CallExpression) -> bool {
    effects::name_of(&call.callee).is_some_and(effects::is_hook)
}
