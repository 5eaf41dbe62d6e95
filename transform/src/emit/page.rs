//! What the code of a page has beyond that of a module.
//!
//! ```text
//! while (busy) {}                  while (busy) {--$viv.fuel<0&&$viv.tick(0,"1");}
//! document.createElement("li")     $viv.made($viv.making("1:0"),(document.createElement("li")))
//! ```
//!
//! Classic scripts share one `$viv`, so each guard says which script it is in.

use oxc::ast::ast::Expression;
use oxc::ast_visit::walk_js;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::Emitter;

/// A script or a handler of a page.
pub(crate) struct PageCode<'p> {
    /// What the frame knows it by. It needs no escapes.
    pub key: &'p str,
    /// Whether it runs as it stands, with no function around it and not in strict mode.
    pub is_classic: bool,
    /// The site of each expression that makes elements.
    pub makers: FxHashMap<Span, u32>,
}

impl<'e, 'a> Emitter<'e, 'a> {
    pub(super) fn page(&self) -> Option<&'e PageCode<'e>> {
        self.settings.page.filter(|_| crate::IS_WHOLE)
    }

    pub(super) fn is_classic(&self) -> bool {
        self.page().is_some_and(|page| page.is_classic)
    }

    /// Visits an expression of a page.
    pub(super) fn page_expression(&mut self, page: &PageCode, it: &Expression<'a>) {
        let site = page.makers.get(&it.span()).filter(|_| self.original.is_none());
        if let Some(site) = site {
            self.out.insert(
                it.span().start,
                &format!("$viv.made($viv.making(\"{}:{site}\"),(", page.key),
            );
        }
        walk_js::walk_expression(self, it);
        if site.is_some() {
            self.out.insert(it.span().end, "))");
        }
    }

    /// The second argument of a guard's `tick`.
    pub(super) fn write_page_key(&mut self) {
        if let Some(page) = self.page().filter(|page| !page.key.is_empty()) {
            self.out.write(",");
            self.out.write_quoted(page.key);
        }
    }
}
