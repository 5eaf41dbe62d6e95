//! What a graph says of its sites and imports to those who edit it, or look for a site in it.

use oxc::span::Span;
use viv_identity::markup::Element;
use viv_identity::{AnchorSite, Anchors, LineIndex};

use super::{Entry, ModuleGraph, number_of};
use crate::files::Files;
use crate::{Diagnostic, Problem, page};

impl ModuleGraph {
    /// The number and the entry of a site's file, and its number and its bytes there.
    pub(crate) fn find(
        &self,
        site: usize,
    ) -> Result<(usize, &Entry, usize, Span), Box<Diagnostic>> {
        let first = self.entries().next();
        let mut own = site;
        for (file, entry) in
            self.entries().enumerate().filter(|_| !first.is_some_and(Entry::is_prefix))
        {
            match (own.checked_sub(entry.site_count as usize), entry.outline.place(own)) {
                (Some(later), _) => own = later,
                (None, Some((_, span))) => return Ok((file, entry, own, span)),
                (None, None) => break,
            }
        }
        let count: u32 = self.entries().map(|entry| entry.site_count).sum();
        let message = format!("There is no site number {site} to edit: the source has {count}.");
        let unknown = Problem::error("edit-unknown-site", Span::empty(0), message);
        let problem = first.and_then(|entry| entry.syntax_error.clone()).unwrap_or(unknown);
        let (name, text) = first.map_or(("", ""), |entry| (&entry.name, &entry.text));
        Err(Box::new(problem.locate(name, &LineIndex::new(text))))
    }

    /// The number of a site's file, and its bytes there.
    pub fn place(&self, site: usize) -> Result<(usize, Span), Box<Diagnostic>> {
        self.find(site).map(|(file, _, _, span)| (file, span))
    }

    /// The markup of a site, if the program is a page.
    pub fn element(&self, site: usize) -> Option<Element> {
        let (kind, (file, entry, own, _)) = (self.page_kind()?, self.find(site).ok()?);
        page::elements(entry.file(), (file == 0).then_some(kind)).into_iter().nth(own)
    }

    /// The number of the file that `specifier` leads to from the file number `importer`.
    pub fn imported(&self, importer: usize, specifier: &str) -> Option<usize> {
        let entry = &self.nodes.get(importer)?.entry;
        match entry.lookups.iter().find(|lookup| lookup.0 == specifier) {
            Some((_, found)) => number_of(&self.nodes, found.as_ref()?),
            None => Some(
                Files::listed(self.files().collect(), self.nodes.len() > 1)
                    .ok()?
                    .resolve(&entry.name, specifier)? as usize,
            ),
        }
    }

    /// Its sites, ready to be marked or found by their marks.
    pub fn anchors(&self) -> Anchors {
        let sites = self.entries().flat_map(|entry| {
            entry.products.sites.iter().zip(&entry.spans).map(|(site, span)| AnchorSite {
                file: &entry.name,
                text: &entry.text,
                span: span.start as usize..span.end as usize,
                tag: &site.tag,
                component: site.component.as_deref().unwrap_or_default(),
            })
        });
        Anchors::new(&Vec::from_iter(sites))
    }
}
