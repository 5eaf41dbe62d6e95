//! A whole result. Only here are sites numbered across files.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use super::entry::Products;
use super::imports::Imports;
use super::{ModuleGraph, Node};
use crate::{Linked, Module, ModuleFacts, Output, Site, capabilities};

impl ModuleGraph {
    /// The result, as [`Transformer::link`](crate::Transformer::link) gives it.
    ///
    /// What no other graph shares is moved, not copied. A clone of a graph costs little.
    pub fn into_output(mut self) -> Output {
        let (wants, runs, mounts) = (self.purpose.wants, self.runs(), self.mounts());
        let Self { ok, filenames, diagnostics, linkage, .. } = self;
        let mut output = Output { ok, filenames, diagnostics, ..Output::default() };
        let (libraries, provided) = (linkage.libraries, linkage.provided);
        let mut linked = Linked { libraries, provided, mounts, ..Linked::default() };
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
    /// Writes the signatures into `printed`. They have one length, so its map stays right.
    pub(super) fn linked_module(&self, printed: Module, mentions: Vec<String>) -> Module {
        let mut module = if self.is_reached { printed } else { Module::default() };
        for (definition, signature) in self.entry.definitions.iter().zip(&self.signatures) {
            if let Some(at) = definition.blank.filter(|_| !module.code.is_empty()) {
                let signature = signature.short();
                module.code.replace_range(at..at + signature.len(), &signature);
            }
        }
        let site_count = self.entry.site_count;
        Module { facts: Some(ModuleFacts { site_count, mentions }), ..module }
    }
}
