//! A program's JSX as the matcher sees it. An outline owns its data, so it outlives the syntax tree.

use std::ops::Range;

use oxc::ast::AstKind;
use oxc::ast::ast::{
    ExportDefaultDeclarationKind, Expression, JSXAttribute, JSXAttributeName, JSXAttributeValue,
    JSXElement, Program,
};
use oxc::span::Span;
use rustc_hash::FxHashMap;

use super::features::{Facet, Feature, split_words};
use crate::component;
use crate::hash::{mix, of_text};
use crate::sites::{authored_id, tag_name};
use crate::walk::{Walker, walk};

/// The JSX of one revision of a program, ready to be matched with another.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub(super) files: Vec<String>,
    /// One for each site, in the order of the program's sites.
    pub(super) nodes: Vec<Node>,
    pub(super) scopes: Vec<Scope>,
    pub(super) features: Vec<Feature>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub tag: u64,
    /// The hash of its attributes and text, without its tag and its child elements.
    pub own: u64,
    /// The hash of its authored id, or 0.
    pub anchor: u64,
    /// The hash of the code that leads from its parent to it, such as `open &&` or `icon=`, or 0.
    pub guard: u64,
    /// The hash of the text between it and the element before, or 0.
    pub lead: u64,
    pub parent: Option<u32>,
    /// The number after that of its last descendant.
    pub end: u32,
    pub scope: u32,
    pub span: Span,
    /// Whether it holds literal text, as opposed to expressions.
    pub has_text: bool,
    pub(super) features: Range<u32>,
}

/// A component, another top-level declaration, or (with no name) the rest of a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    pub file: u32,
    pub name: String,
    pub is_component: bool,
    pub is_default_export: bool,
    /// The first tokens of its code outside JSX.
    pub code: Vec<Feature>,
}

const MAX_CODE_TOKENS: usize = 64;

impl Outline {
    /// Adds a file, with its tree if it has one. Files go in the order of their numbers.
    pub fn add_file(&mut self, name: &str, program: Option<&Program>) {
        self.files.push(name.to_owned());
        let Some(program) = program else { return };
        let mut builder = Builder {
            outline: self,
            frames: Vec::new(),
            state: State::default(),
            pending: Vec::new(),
            names: FxHashMap::default(),
            imported: FxHashMap::default(),
        };
        builder.state.scope = builder.scope_named("", false);
        walk(program, &mut builder);
    }

    /// Adds the files of `other`, after its own.
    pub fn append(&mut self, other: &Self) {
        let [files, sites, scopes, features] =
            [self.files.len(), self.nodes.len(), self.scopes.len(), self.features.len()]
                .map(|count| count as u32);
        self.nodes.extend(other.nodes.iter().map(|node| Node {
            parent: node.parent.map(|parent| sites + parent),
            end: sites + node.end,
            scope: scopes + node.scope,
            features: features + node.features.start..features + node.features.end,
            ..*node
        }));
        let moved = |scope: &Scope| Scope { file: files + scope.file, ..scope.clone() };
        self.scopes.extend(other.scopes.iter().map(moved));
        self.files.extend_from_slice(&other.files);
        self.features.extend_from_slice(&other.features);
    }

    /// Whether no file has been added.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// How many sites there are.
    pub fn site_count(&self) -> usize {
        self.nodes.len()
    }

    /// The file number and the bytes of a site.
    pub fn place(&self, site: usize) -> Option<(u32, Span)> {
        self.nodes.get(site).map(|node| (self.scopes[node.scope as usize].file, node.span))
    }

    /// Whether `heir`, a site of `new` that was put in the place of `site`, can be the same element:
    /// it has its tag, and does not merely wrap it.
    pub fn is_heir(&self, site: usize, new: &Self, heir: usize) -> bool {
        let is_same = |one: &Node, other: &Node| (one.tag, one.own) == (other.tag, other.own);
        let (before, after) = (&self.nodes[site], &new.nodes[heir]);
        let holds = |outline: &Self, at: usize, wanted: &Node| {
            let inside = &outline.nodes[at + 1..outline.nodes[at].end as usize];
            inside.iter().any(|node| is_same(node, wanted))
        };
        is_same(before, after)
            || (before.tag == after.tag && !holds(new, heir, before) && !holds(self, site, after))
    }

    /// A site's features, sorted.
    pub(super) fn features(&self, site: u32) -> &[Feature] {
        let range = &self.nodes[site as usize].features;
        &self.features[range.start as usize..range.end as usize]
    }
}

/// What holds at a place in the walk. A [`Frame`] restores it.
#[derive(Clone, Copy, Default)]
struct State {
    scope: u32,
    element: Option<u32>,
    /// Where tokens go: `None` outside JSX and in tag names.
    facet: Option<Facet>,
    guard: u64,
    /// The length of `pending` after the element's last child element.
    lead_start: usize,
}

struct Frame {
    outer: State,
    pending: usize,
    sites: usize,
}

struct Builder<'o> {
    outline: &'o mut Outline,
    frames: Vec<Frame>,
    state: State,
    /// The features of the open elements, outermost first.
    pending: Vec<Feature>,
    /// The scopes of this file, by the hash of their name.
    names: FxHashMap<u64, u64>,
    /// For `import { A as B }`, from `B` to `A`.
    imported: FxHashMap<u64, u64>,
}

impl<'a> Walker<'a> for Builder<'_> {
    fn enter(&mut self, node: AstKind<'a>) {
        if has_frame(node) {
            let (pending, sites) = (self.pending.len(), self.outline.nodes.len());
            self.frames.push(Frame { outer: self.state, pending, sites });
        }
        match node {
            AstKind::JSXElement(element) => self.enter_element(element),
            AstKind::JSXOpeningElement(_) | AstKind::JSXClosingElement(_) => {
                self.state.facet = None
            }
            AstKind::JSXFragment(_) if self.state.element.is_none() => self.state.facet = None,
            AstKind::JSXAttribute(attribute) => self.enter_attribute(attribute),
            AstKind::JSXSpreadAttribute(_) => self.state.facet = Some(Facet::Other),
            AstKind::JSXText(text) => self.text(text.value.as_str()),
            AstKind::StringLiteral(literal) => self.string(literal.value.as_str()),
            AstKind::TemplateElement(part) => self.string(part.value.raw.as_str()),
            AstKind::IdentifierReference(name) => self.name(name.name.as_str()),
            AstKind::IdentifierName(name) => self.name(name.name.as_str()),
            AstKind::BindingIdentifier(name) => self.name(name.name.as_str()),
            AstKind::NumericLiteral(number) => self.token(mix(0, number.value.to_bits())),
            AstKind::BooleanLiteral(flag) => self.token(mix(1, flag.value.into())),
            AstKind::BinaryExpression(binary) => self.token(mix(2, binary.operator as u64)),
            AstKind::UnaryExpression(unary) => self.token(mix(3, unary.operator as u64)),
            AstKind::UpdateExpression(update) => self.token(mix(4, update.operator as u64)),
            AstKind::ImportSpecifier(import) => {
                let (local, name) = (import.local.name.as_str(), import.imported.name());
                if name != "default" {
                    self.imported.insert(of_text(local), of_text(name.as_str()));
                }
            }
            _ => self.enter_declaration(node),
        }
    }

    fn leave(&mut self, node: AstKind<'a>) {
        if !has_frame(node) {
            return;
        }
        let Some(frame) = self.frames.pop() else { return };
        let inner = std::mem::replace(&mut self.state, frame.outer);
        match node {
            AstKind::JSXElement(_) => self.leave_element(&frame),
            AstKind::JSXAttribute(attribute) => self.leave_attribute(attribute, &frame),
            AstKind::JSXOpeningElement(_) => self.state.lead_start = self.pending.len(),
            // The code around nested JSX says where that JSX stands, not what its parent shows.
            AstKind::JSXExpressionContainer(_) if self.outline.nodes.len() > frame.sites => {
                self.pending.truncate(frame.pending);
                self.state.lead_start = frame.pending;
            }
            AstKind::JSXFragment(_) => self.state.lead_start = inner.lead_start,
            _ => {}
        }
    }
}

/// Whether the state is restored after `node`. Above all, its tokens guard nothing that follows it.
fn has_frame(node: AstKind) -> bool {
    matches!(
        node,
        AstKind::JSXElement(_)
            | AstKind::JSXFragment(_)
            | AstKind::JSXOpeningElement(_)
            | AstKind::JSXClosingElement(_)
            | AstKind::JSXAttribute(_)
            | AstKind::JSXSpreadAttribute(_)
            | AstKind::JSXExpressionContainer(_)
            | AstKind::Function(_)
            | AstKind::Class(_)
            | AstKind::MethodDefinition(_)
            | AstKind::PropertyDefinition(_)
            | AstKind::FormalParameters(_)
            | AstKind::VariableDeclarator(_)
            | AstKind::ObjectProperty(_)
            | AstKind::ImportDeclaration(_)
            | AstKind::ExportNamedDeclaration(_)
            | AstKind::ExportDefaultDeclaration(_)
            | AstKind::ExpressionStatement(_)
            | AstKind::ReturnStatement(_)
            | AstKind::BlockStatement(_)
            | AstKind::IfStatement(_)
            | AstKind::ForStatement(_)
            | AstKind::ForOfStatement(_)
            | AstKind::SwitchStatement(_)
            | AstKind::SwitchCase(_)
    )
}

impl Builder<'_> {
    fn enter_element(&mut self, element: &JSXElement) {
        let tag = of_text(&tag_name(&element.opening_element.name));
        let State { scope, element: parent, guard, lead_start, .. } = self.state;
        let lead = if parent.is_some() && guard == 0 { self.hash_since(lead_start) } else { 0 };
        self.state.element = Some(self.outline.nodes.len() as u32);
        self.outline.nodes.push(Node {
            tag: self.imported.get(&tag).copied().unwrap_or(tag),
            anchor: authored_id(element).map_or(0, of_text),
            guard,
            lead,
            parent,
            scope,
            span: element.span,
            ..Node::default()
        });
        (self.state.facet, self.state.guard) = (Some(Facet::Words), 0);
    }

    fn leave_element(&mut self, frame: &Frame) {
        let outline = &mut *self.outline;
        let features = &mut self.pending[frame.pending..];
        let (end, start) = (outline.nodes.len() as u32, outline.features.len() as u32);
        let node = &mut outline.nodes[frame.sites];
        // Attributes are in `own` already, in any order. Their features only count here.
        let sum = features.iter().fold(0, |sum: u64, &it| sum.wrapping_add(mix(0, it.into())));
        node.own = mix(node.own, sum);
        node.end = end;
        node.features = start..start + features.len() as u32;
        features.sort_unstable();
        outline.features.extend(self.pending.drain(frame.pending..));
        self.state.lead_start = self.pending.len();
        if self.state.guard != 0 {
            // The other branch of a condition stands in another place.
            self.state.guard = mix(self.state.guard, 0);
        }
    }

    fn enter_attribute(&mut self, attribute: &JSXAttribute) {
        let name = attribute_name(attribute);
        let facet = match Facet::of_attribute(name) {
            // In `key={row.id}`, renaming `row` names no other element.
            Facet::Name if !has_literal_value(attribute) => Facet::Other,
            facet => facet,
        };
        (self.state.facet, self.state.guard) = (Some(facet), of_text(name));
        if facet == Facet::Other {
            self.pending.push(facet.feature(of_text(name)));
        }
    }

    fn leave_attribute(&mut self, attribute: &JSXAttribute, frame: &Frame) {
        let hash = mix(of_text(attribute_name(attribute)), self.hash_since(frame.pending));
        if let Some(element) = self.state.element {
            let node = &mut self.outline.nodes[element as usize];
            node.own = node.own.wrapping_add(hash);
        }
    }

    fn enter_declaration(&mut self, node: AstKind) {
        let (name, is_component) = match node {
            AstKind::Function(function) if function.is_declaration() => {
                (function.id.as_ref().map(|id| id.name.as_str()), component::of_function(function))
            }
            AstKind::Class(class) if class.is_declaration() => {
                (class.id.as_ref().map(|id| id.name.as_str()), component::of_class(class))
            }
            AstKind::VariableDeclarator(declarator) => (
                declarator.id.get_binding_identifier().map(|id| id.name.as_str()),
                component::of_declarator(declarator),
            ),
            AstKind::ExportDefaultDeclaration(export) => {
                let name = match &export.declaration {
                    ExportDefaultDeclarationKind::Identifier(name) => Some(name.name.as_str()),
                    _ => component::of_default_export(export),
                };
                if let Some(name) = name {
                    self.state.scope = self.scope_named(name, name != "mount");
                    self.outline.scopes[self.state.scope as usize].is_default_export = true;
                }
                return;
            }
            _ => return,
        };
        let is_top_level = self.outline.scopes[self.state.scope as usize].name.is_empty();
        if let Some(name) = name.filter(|_| is_top_level || is_component.is_some()) {
            self.state.scope = self.scope_named(name, is_component.is_some());
            self.state.guard = 0;
        }
    }

    fn scope_named(&mut self, name: &str, is_component: bool) -> u32 {
        let scopes = &mut self.outline.scopes;
        let scope = *self.names.entry(of_text(name)).or_insert(scopes.len() as u64) as usize;
        if scope == scopes.len() {
            let file = self.outline.files.len() as u32 - 1;
            scopes.push(Scope { file, name: name.to_owned(), ..Scope::default() });
        }
        scopes[scope].is_component |= is_component;
        scope as u32
    }

    fn name(&mut self, name: &str) {
        // A component's own name is no part of it, or renaming it would change it.
        let is_tag = self.state.element.is_some() && self.state.facet.is_none();
        if !is_tag && name != self.outline.scopes[self.state.scope as usize].name {
            self.token(of_text(name));
        }
    }

    fn text(&mut self, text: &str) {
        let (Some(element), before) = (self.state.element, self.pending.len()) else { return };
        split_words(text, Facet::Words, &mut |word| self.pending.push(Facet::Words.feature(word)));
        self.outline.nodes[element as usize].has_text |= self.pending.len() > before;
    }

    fn string(&mut self, text: &str) {
        match self.state.facet.filter(|facet| facet.splits_strings()) {
            Some(facet) => split_words(text, facet, &mut |word| self.token(word)),
            None => self.token(of_text(text)),
        }
    }

    fn token(&mut self, token: u64) {
        self.state.guard = mix(self.state.guard, token);
        if let Some(facet) = self.state.facet {
            self.pending.push(facet.feature(token));
        } else {
            let code = &mut self.outline.scopes[self.state.scope as usize].code;
            if code.len() < MAX_CODE_TOKENS {
                code.push(token as u32);
            }
        }
    }

    fn hash_since(&self, start: usize) -> u64 {
        let features = self.pending.get(start..).unwrap_or_default();
        features.iter().fold(0, |hash, &feature| mix(hash, feature.into()))
    }
}

fn has_literal_value(attribute: &JSXAttribute) -> bool {
    match &attribute.value {
        Some(JSXAttributeValue::ExpressionContainer(container)) => {
            container.expression.as_expression().is_some_and(Expression::is_literal)
        }
        _ => true,
    }
}

fn attribute_name<'a>(attribute: &JSXAttribute<'a>) -> &'a str {
    match &attribute.name {
        JSXAttributeName::Identifier(name) => name.name.as_str(),
        JSXAttributeName::NamespacedName(name) => name.name.name.as_str(),
    }
}
