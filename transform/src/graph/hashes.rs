//! The hash of each declaration: of its own code, and of all that it depends on in any file.
//!
//! A unit depends on what it holds and reads. A top-level value also depends on the top-level
//! statements that change it, since a value that is kept has been through them.

use super::exports::Exports;
use super::merkle::Graph;
use super::{Node, number_of};
use crate::declarations::{Binding, End, Relation, Table};
use crate::hash::Hash;
use crate::interface::{Export, Target};

/// How many names may stand between a change and the value that it changes.
const MAX_ALIASES: usize = 8;

/// For each file, the hashes of its table's parts, each followed by that of its effects, and then of
/// the units that its code asks for.
pub(super) fn hashes(nodes: &[Node]) -> Vec<Vec<Hash>> {
    if nodes.iter().all(|node| node.entry.table.parts.is_empty()) {
        return vec![Vec::new(); nodes.len()];
    }
    let mut program = Program::new(nodes);
    let mut graph = Graph::default();
    program.add_units(&mut graph);
    program.add_namespaces(&mut graph);
    program.add_changes(&mut graph);
    let hashes = graph.hashes();
    let of_file = |(node, first): (&Node, &u32)| {
        let Table { parts, asked, .. } = &node.entry.table;
        let units = parts.iter().flat_map(|part| [&part.unit].into_iter().chain(&part.effects));
        let units = units.chain(asked).filter(|_| node.is_reached);
        units.map(|unit| hashes[(first + unit) as usize]).collect()
    };
    nodes.iter().zip(&program.firsts).map(of_file).collect()
}

/// Where a link leads.
#[derive(Clone, Copy)]
enum Place<'u> {
    Unit(usize, u32),
    Binding(usize, &'u Binding),
    /// All that a file exports.
    Namespace(usize),
}

/// In the graph the units come first, file by file, and then a namespace for each file.
struct Program<'u> {
    nodes: &'u [Node],
    /// The number of each file's first unit, and then how many units there are.
    firsts: Vec<u32>,
    /// For each file, where its table's imports lead.
    imports: Vec<Vec<Option<Place<'u>>>>,
    /// Made when a name is first followed through a file that passes it on.
    exports: Option<Exports<'u>>,
    has_namespaces: bool,
}

impl<'u> Program<'u> {
    fn new(nodes: &'u [Node]) -> Self {
        let mut firsts = vec![0];
        for node in nodes {
            let count = if node.is_reached { node.entry.table.units.len() } else { 0 };
            firsts.push(firsts[firsts.len() - 1] + count as u32);
        }
        let mut program =
            Self { nodes, firsts, imports: Vec::new(), exports: None, has_namespaces: false };
        for node in nodes {
            let imports = node.entry.table.imports.iter();
            let places = imports.map(|(file, name)| program.export(program.reached(file)?, name));
            let places = places.collect();
            program.imports.push(places);
        }
        program
    }

    fn reached(&self, file: &str) -> Option<usize> {
        number_of(self.nodes, file).filter(|&file| self.nodes[file].is_reached)
    }

    fn table(&self, file: usize) -> &'u Table {
        &self.nodes[file].entry.table
    }

    fn files(&self) -> impl Iterator<Item = usize> + use<'u> {
        let nodes = self.nodes;
        (0..nodes.len()).filter(move |&file| nodes[file].is_reached)
    }

    /// A name that cannot be followed to a declaration stands for all that its file exports.
    fn export(&mut self, file: usize, name: &'u str) -> Option<Place<'u>> {
        let nodes = self.nodes;
        let exports = self.exports.get_or_insert_with(|| Exports::new(nodes, None));
        let (file, local) = exports.origin((file, name)).unwrap_or((file, "*"));
        // The profile's modules are numbered after the files.
        let table = &nodes.get(file).filter(|node| node.is_reached)?.entry.table;
        let binding = table.names.get(local).map(|&it| &table.bindings[it as usize]);
        self.has_namespaces |= binding.is_none();
        Some(binding.map_or(Place::Namespace(file), |it| Place::Binding(file, it)))
    }

    fn place(&self, file: usize, end: End) -> Option<Place<'u>> {
        match end {
            End::Unit(unit) => Some(Place::Unit(file, unit)),
            End::Binding(it) => Some(Place::Binding(file, &self.table(file).bindings[it as usize])),
            End::Import(import) => self.imports[file][import as usize],
        }
    }

    fn vertex(&self, place: Place, relation: Relation) -> u32 {
        match place {
            Place::Unit(file, unit) => self.firsts[file] + unit,
            Place::Binding(file, it) if relation == Relation::Names => {
                self.firsts[file] + it.identity
            }
            Place::Binding(file, it) => self.firsts[file] + it.content,
            Place::Namespace(file) => self.firsts[self.nodes.len()] + file as u32,
        }
    }

    fn add_units(&self, graph: &mut Graph) {
        for file in self.files() {
            let (table, first) = (self.table(file), self.firsts[file]);
            graph.own.extend(&table.units);
            // The same text in two files makes two values.
            let name = Hash::of(&self.nodes[file].entry.name);
            for binding in &table.bindings {
                for unit in [binding.statement, binding.identity] {
                    graph.own[(first + unit) as usize] = table.units[unit as usize].and(name);
                }
            }
            // What a file takes by `?raw` or `?url` is part of its code.
            for dependency in &self.nodes[file].entry.interface.dependencies {
                if let Target::Absent(text) = &dependency.target
                    && dependency.specifier.contains('?')
                {
                    let taken = Hash::of(text);
                    graph.own[first as usize..].iter_mut().for_each(|it| *it = it.and(taken));
                }
            }
            for link in table.links.iter().filter(|link| link.relation != Relation::Changes) {
                if let Some(place) = self.place(file, link.to) {
                    graph.edges.push((first + link.from, self.vertex(place, link.relation)));
                }
            }
        }
    }

    fn add_namespaces(&mut self, graph: &mut Graph) {
        let first = graph.own.len() as u32;
        graph.own.extend(self.nodes.iter().map(|_| Hash::EMPTY));
        if !self.has_namespaces {
            return;
        }
        for file in self.files() {
            let (interface, vertex) = (&self.nodes[file].entry.interface, first + file as u32);
            let mut wholes = interface.stars.clone();
            for (name, export) in &interface.exports {
                match export {
                    Export::Type => continue,
                    Export::Imported(dependency, all) if all == "*" => wholes.push(*dependency),
                    _ => {
                        let place = self.export(file, name);
                        graph
                            .edges
                            .extend(place.map(|it| (vertex, self.vertex(it, Relation::Names))));
                    }
                }
                graph.own[vertex as usize] = graph.own[vertex as usize].and_text(name);
            }
            for dependency in wholes {
                if let Target::File(name) = &interface.dependencies[dependency].target {
                    graph.edges.extend(self.reached(name).map(|it| (vertex, first + it as u32)));
                }
            }
        }
    }

    /// Follows what each top-level statement runs. Each unit on the way gets a second vertex, which
    /// leads back to the statements that run it, and on which the values that it changes depend.
    fn add_changes(&self, graph: &mut Graph) {
        // A unit is run just as it is, or else along with all that it can reach, as an object is
        // when one of its methods is called.
        let mut runs = vec![[None; 2]; self.firsts[self.nodes.len()] as usize];
        let mut pending = Vec::new();
        for file in self.files() {
            for unit in self.table(file).statements().map(|it| it.unit) {
                pending.push((file, unit, false, self.firsts[file] + unit));
            }
        }
        pending.reverse();
        while let Some((file, unit, is_deep, runner)) = pending.pop() {
            let known = &mut runs[(self.firsts[file] + unit) as usize][usize::from(is_deep)];
            let is_new = known.is_none();
            let run = *known.get_or_insert_with(|| graph.add(Hash::EMPTY));
            graph.edges.push((run, runner));
            for link in self.table(file).links_of(unit).iter().filter(|_| is_new) {
                let Some(place) = self.place(file, link.to) else { continue };
                if matches!(link.relation, Relation::Changes | Relation::Assigns) {
                    self.change(place, link.relation, run, graph);
                }
                match (place, link.relation) {
                    (Place::Unit(file, unit), relation)
                        if is_deep || relation == Relation::Runs =>
                    {
                        pending.push((file, unit, is_deep, run));
                    }
                    (Place::Binding(file, it), Relation::Changes) if !it.is_inert => {
                        pending.push((file, it.content, true, run));
                    }
                    (Place::Binding(file, it), Relation::Runs) => {
                        pending.push((file, it.body, is_deep, run))
                    }
                    (Place::Binding(file, it), Relation::Names) if is_deep => {
                        pending.push((file, it.identity, true, run));
                    }
                    _ => {}
                }
            }
        }
    }

    fn change(&self, mut place: Place<'u>, relation: Relation, run: u32, graph: &mut Graph) {
        for _ in 0..MAX_ALIASES {
            let Place::Binding(file, binding) = place else { return };
            if relation == Relation::Assigns || !binding.is_inert {
                graph.edges.push((self.firsts[file] + binding.statement, run));
            }
            let Some(next) = binding.alias.and_then(|it| self.place(file, it)) else { return };
            place = next;
        }
    }
}
