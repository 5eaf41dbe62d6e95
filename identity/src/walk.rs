//! The crate's one walk over a syntax tree. Each oxc visitor is a full copy of the traversal in the
//! wasm, so everything that is off the transform's hot path shares this one.

use oxc::ast::AstKind;
use oxc::ast::ast::Program;
use oxc::ast_visit::VisitJs;

/// Is told of each JavaScript node, in source order. TypeScript's types are passed over.
pub trait Walker<'a> {
    /// Called before the node's children.
    fn enter(&mut self, node: AstKind<'a>);
    /// Called after the node's children.
    fn leave(&mut self, _node: AstKind<'a>) {}
}

/// Walks `program`. It recurses as deep as the tree is, which the parser's limits bound.
pub fn walk<'a>(program: &Program<'a>, walker: &mut dyn Walker<'a>) {
    Adapter(walker).visit_program(program);
}

struct Adapter<'w, 'a>(&'w mut dyn Walker<'a>);

impl<'a> VisitJs<'a> for Adapter<'_, 'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.0.enter(node);
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.0.leave(node);
    }
}
