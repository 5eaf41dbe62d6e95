//! A whole result. Only here are sites numbered across files.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entry::Products;
use super::imports::Imports;
use super::{ModuleGraph, Node};
use crate::declarations::Outlined;
use crate::hash::Hash;
use crate::{Linked, Module, ModuleFacts, Output, Part, Site, capabilities};

impl ModuleGraph {
    /// The result, as [`Transformer::link`](crate::Transformer::link) gives it.
    ///
    /// What no other graph shares is moved, not copied. A clone of a graph costs little.
    pub fn into_output(mut self) -> Output {
        let (wants, runs, mounts) = (self.purpose.wants, self.runs(), self.mounts());
        let (page, project) = (self.page_facts(), self.project().cloned());
        let Self { ok, filenames, diagnostics, linkage, .. } = self;
        let mut output = Output { ok, filenames, diagnostics, ..Output::default() };
        let (libraries, provided) = (linkage.libraries, linkage.provided);
        let mut linked = Linked { libraries, provided, mounts, page, project, ..Linked::default() };
        let (mut imports, mut found) = (Imports::default(), capabilities::Found::default());
        let mut files = BTreeMap::new();

        for (number, node) in self.nodes.iter_mut().enumerate() {
            let products = match Arc::get_mut(&mut node.entry) {
                Some(entry) => take(&mut entry.products),
                None => node.entry.products.clone(),
            };
            let Products { sites, module, capabilities, mentions, .. } = products;
            let file = (number > 0).then_some(number as u32);
            output.sites.extend(sites.into_iter().map(|site| Site { file, ..site }));
            if runs {
                linked.modules.push(node.linked_module(products.linked, mentions));
                linked.site_count += node.entry.site_count;
            }
            if wants.module && node.is_reached {
                found.add(capabilities);
                imports.add_written(&node.entry.interface);
                match module.filter(|_| ok) {
                    Some(module) if self.has_many => {
                        if number == 0 {
                            (output.code, output.map) = (module.code.clone(), module.map.clone());
                        }
                        files.insert(node.entry.name.clone(), module);
                    }
                    Some(module) => (output.code, output.map) = (module.code, module.map),
                    None => {}
                }
            }
        }
        (output.imports, output.capabilities) = (imports.finish(), found.finish());
        output.files = (!files.is_empty()).then_some(files);
        output.linked = (ok && wants.linked).then_some(linked);
        output
    }
}

impl Node {
    pub(super) fn linked_module(&self, printed: Module, mentions: Vec<String>) -> Module {
        let module = if self.is_reached { printed } else { Module::default() };
        let site_count = self.entry.site_count;
        let (parts, hashes) = self.hashed();
        Module { facts: Some(ModuleFacts { site_count, mentions, parts, hashes }), ..module }
    }

    /// Its parts, and the hashes that its code asks for.
    fn hashed(&self) -> (Vec<Part>, Vec<String>) {
        let (mut hashes, mut last) = (self.hashes.iter(), FxHashMap::default());
        let parts = self.entry.table.parts.iter().map_while(|part| {
            let first = *hashes.next()?;
            // A statement that is written twice is two statements.
            let hash = match part.names {
                Some(_) => {
                    *last.entry(first).and_modify(|it: &mut Hash| *it = it.step(0)).or_insert(first)
                }
                None => first,
            };
            let Outlined { span, mark, draws, sets_page, sites, .. } = *part;
            let (range, sites) = ((span.start, span.end), (sites.0 < sites.1).then_some(sites));
            Some(Part {
                hash: hash.short(),
                range,
                mark,
                draws,
                sets_page,
                names: part.names.clone(),
                effects: part.effects.and_then(|_| hashes.next()).map(|it| it.short()),
                sites,
            })
        });
        (parts.collect(), hashes.map(|hash| hash.short()).collect())
    }
}
