//! Leads `location` to the frame's stand-in. Neither it nor its owners can be redefined in a page.
//!
//! ```text
//! location                       ($viv.located??Object)(globalThis).location
//! window.location                ($viv.located??Object)(window).location
//! const { location } = window    const { location } = ($viv.located??Object)(window)
//! ```
//!
//! In a frame without the helper, `Object` gives the owner back as it is.

use oxc::ast::ast::{BindingPattern, Expression};
use oxc::ast_visit::VisitJs;
use oxc::span::GetSpan;

use super::Emitter;

pub(super) const LOCATION: &str = "location";
pub(super) const GLOBAL_LOCATION: &str = "($viv.located??Object)(globalThis).location";

impl<'a> Emitter<'_, 'a> {
    /// Visits an object whose `location` is read.
    pub(super) fn location_owner(&mut self, object: &Expression<'a>) {
        if !self.is_page(object) {
            return self.visit_expression(object);
        }
        self.out.copy_to(object.span().start);
        self.out.mark(object.span().start);
        self.out.write("($viv.located??Object)(");
        self.visit_expression(object);
        self.out.insert(object.span().end, ")");
    }

    /// Whether `pattern` takes `location` out of the page.
    pub(super) fn takes_location(&self, pattern: &BindingPattern, value: &Expression) -> bool {
        let BindingPattern::ObjectPattern(object) = pattern else { return false };
        self.is_page(value)
            && object.properties.iter().any(|it| it.key.is_specific_static_name(LOCATION))
    }

    fn is_page(&self, value: &Expression) -> bool {
        match value.get_inner_expression() {
            Expression::Identifier(name) => {
                matches!(name.name.as_str(), "window" | "self" | "globalThis" | "document")
                    && self.is_linked
                    && self.symbol(name).is_none()
            }
            Expression::StaticMemberExpression(member) => {
                member.property.name == "document" && self.is_page(&member.object)
            }
            _ => false,
        }
    }
}
