//! The scripts of a graph, each parsed when it is first looked at.

use std::cell::OnceCell;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, JSXAttribute, JSXAttributeItem, JSXElement};
use oxc::semantic::{NodeId, Semantic, SemanticBuilder};
use oxc::span::GetSpan;
use rustc_hash::FxHashMap;
use viv_transform::ModuleGraph;
use viv_transform::files::{File, Kind};
use viv_transform::parse::{Goal, parse};

pub struct Program<'a> {
    pub graph: &'a ModuleGraph,
    allocator: &'a Allocator,
    files: Vec<(File<'a>, OnceCell<Script<'a>>)>,
    providers: OnceCell<Vec<(usize, &'a JSXElement<'a>)>>,
}

pub struct Script<'a> {
    pub semantic: Semantic<'a>,
    /// By their first byte.
    elements: FxHashMap<u32, &'a JSXElement<'a>>,
    /// What each function returns.
    returns: FxHashMap<NodeId, Vec<&'a Expression<'a>>>,
}

/// A JSX element, and the number of its file.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub file: usize,
    pub element: &'a JSXElement<'a>,
}

impl<'a> Program<'a> {
    pub fn new(allocator: &'a Allocator, graph: &'a ModuleGraph) -> Self {
        Self {
            graph,
            allocator,
            files: graph.files().map(|file| (file, OnceCell::new())).collect(),
            providers: OnceCell::new(),
        }
    }

    pub fn file(&self, file: usize) -> File<'a> {
        self.files[file].0
    }

    /// A file that is no script reads as an empty one.
    pub fn script(&self, file: usize) -> &Script<'a> {
        let (File { name, text, kind }, script) = &self.files[file];
        script.get_or_init(|| {
            let text = if *kind == Kind::Script { text } else { "" };
            let program =
                self.allocator.alloc(parse(self.allocator, text, name, Goal::Module).program);
            let semantic = SemanticBuilder::new().with_build_nodes(true).build(program).semantic;
            let elements = semantic.nodes().iter().filter_map(|node| node.kind().as_jsx_element());
            let elements = elements.map(|element| (element.span.start, element)).collect();
            let mut returns: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for statement in
                semantic.nodes().iter().filter_map(|node| node.kind().as_return_statement())
            {
                let function = semantic
                    .nodes()
                    .ancestor_kinds(statement.node_id())
                    .find(|it| it.is_function_like());
                function.into_iter().for_each(|it| {
                    returns.entry(it.node_id()).or_default().extend(&statement.argument)
                });
            }
            Script { semantic, elements, returns }
        })
    }

    pub fn site(&self, site: usize) -> Option<Site<'a>> {
        let (file, span) = self.graph.place(site).ok()?;
        Some(Site { file, element: self.script(file).elements.get(&span.start)? })
    }

    /// Every node of every script, with its file's number.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, AstKind<'a>)> {
        (0..self.files.len()).flat_map(|file| {
            self.script(file).semantic.nodes().iter().map(move |node| (file, node.kind()))
        })
    }

    /// The expressions that a function may return.
    pub fn returned(&self, file: usize, function: AstKind<'a>) -> Vec<&'a Expression<'a>> {
        match function.as_arrow_function_expression().and_then(|it| it.body.as_expression()) {
            Some(body) => vec![body],
            None => self.script(file).returns.get(&function.node_id()).cloned().unwrap_or_default(),
        }
    }

    /// The elements that may provide a context.
    pub fn providers(&self) -> &[(usize, &'a JSXElement<'a>)] {
        self.providers.get_or_init(|| {
            let elements =
                self.nodes().filter_map(|(file, node)| Some((file, node.as_jsx_element()?)));
            elements
                .filter(|&(file, element)| Site { file, element }.attribute("value").is_some())
                .collect()
        })
    }

    /// The nodes around one, nearest first, without parentheses.
    pub fn around(&self, file: usize, node: NodeId) -> impl Iterator<Item = AstKind<'a>> {
        let kinds = self.script(file).semantic.nodes().ancestor_kinds(node);
        kinds.filter(|kind| !matches!(kind, AstKind::ParenthesizedExpression(_)))
    }
}

impl<'a> Site<'a> {
    /// The attribute of this name that counts, which is the last.
    pub fn attribute(self, name: &str) -> Option<&'a JSXAttribute<'a>> {
        let all = self
            .element
            .opening_element
            .attributes
            .iter()
            .filter_map(JSXAttributeItem::as_attribute);
        all.rev().find(|attribute| is_called(attribute, name))
    }

    /// Whether a spread follows this byte.
    pub fn spreads_after(self, at: u32) -> bool {
        self.element
            .opening_element
            .attributes
            .iter()
            .any(|item| item.as_spread().is_some() && item.span().start >= at)
    }
}

/// In React's spelling, or in the document's.
pub fn is_called(attribute: &JSXAttribute, name: &str) -> bool {
    attribute.name.as_identifier().is_some_and(|own| {
        own.name.eq_ignore_ascii_case(name)
            || [("className", "class"), ("htmlFor", "for")].contains(&(own.name.as_str(), name))
    })
}

/// The name of the function or the method that a call is to, and a method's object.
pub fn callee_of<'a>(callee: &'a Expression<'a>) -> (&'a str, Option<&'a Expression<'a>>) {
    match callee.get_inner_expression() {
        Expression::Identifier(name) => (name.name.as_str(), None),
        Expression::StaticMemberExpression(member) => {
            (member.property.name.as_str(), Some(&member.object))
        }
        _ => ("", None),
    }
}

pub fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == word)
}
