//! What each piece of a file's code is, and what it reads. An edit keeps whatever has the same hash.
//!
//! One walk cuts the file into units: top-level statements, functions, the arguments of hooks, and
//! the values of local names. A unit has a hash of its own syntax, and links to the units that it
//! holds and the names that it reads. `graph::hashes` follows those links across files.

mod effects;
mod reader;
mod statements;
mod syntax;

use oxc::span::Span;
use rustc_hash::FxHashMap;
use viv_identity::LineIndex;

use crate::hash::Hash;
use crate::lowered::Origin;
use crate::print::Printed;
pub(crate) use reader::{Imported, read};
pub(crate) use statements::{Form, Statement};

/// A file's units and links. It outlives the syntax tree.
#[derive(Default)]
pub(crate) struct Table {
    /// The hash of each unit's own syntax.
    pub units: Vec<Hash>,
    /// By the unit that they leave, and then in the order of the source.
    pub links: Vec<Link>,
    /// For each unit the index of its first link, and then how many links there are.
    pub first_links: Vec<u32>,
    pub bindings: Vec<Binding>,
    /// The index of each top-level name's binding.
    pub names: FxHashMap<String, u32>,
    /// The file and the name of each import from another of the program's files.
    pub imports: Vec<(String, String)>,
    /// What the frame is told of: the statements first, and then functions.
    pub parts: Vec<Outlined>,
    /// The units whose hashes the code names by their position here.
    pub asked: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub from: u32,
    pub to: End,
    pub relation: Relation,
}

#[derive(Clone, Copy)]
pub(crate) enum End {
    Unit(u32),
    Binding(u32),
    Import(u32),
}

/// What a unit does with the other end of a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// It contains it, as a function that runs later or never.
    Holds,
    /// It contains it, or calls it, and so runs it.
    Runs,
    /// It passes the value on. For a component, that does not depend on the component's code.
    Names,
    /// It looks inside the value.
    Reads,
    /// It calls a method that may change the value, or hands the value to code that may.
    Changes,
    /// It assigns to the name, or to a member of it.
    Assigns,
}

/// A top-level name.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    /// The statement that declares it.
    pub statement: u32,
    /// What those who only name it depend on.
    pub identity: u32,
    /// What those who look inside it depend on.
    pub content: u32,
    /// What runs when it is called.
    pub body: u32,
    /// It is a function or a primitive, which nothing but an assignment changes.
    pub is_inert: bool,
    /// The value that it is another name for, or a member of.
    pub alias: Option<End>,
}

/// A [`Part`](crate::Part) before its hash is known.
pub(crate) struct Outlined {
    pub unit: u32,
    /// In the text that was walked at first, and in the linked code once that is printed.
    pub span: Span,
    pub mark: u32,
    pub draws: bool,
    pub sets_page: bool,
    /// Only a statement has them.
    pub names: Option<Vec<String>>,
    /// The unit that stands for a statement's effects.
    pub effects: Option<u32>,
    pub sites: (u32, u32),
}

/// A [`Table`], with what only the emitter needs.
#[derive(Default)]
pub(crate) struct Declarations<'a> {
    pub table: Table,
    /// As many as there are statements among the table's parts.
    pub statements: Vec<Statement<'a>>,
    /// The innermost unit that has exactly this span.
    pub units: FxHashMap<Span, u32>,
}

impl Table {
    /// For a file that is no script. All its exports come from one value.
    pub fn of_asset(text: &str) -> Self {
        let (is_inert, alias) = (false, None);
        Self {
            units: vec![Hash::EMPTY.and_bytes(text.as_bytes())],
            first_links: vec![0, 0],
            bindings: vec![Binding {
                statement: 0,
                identity: 0,
                content: 0,
                body: 0,
                is_inert,
                alias,
            }],
            names: FxHashMap::from_iter([("value".to_owned(), 0)]),
            ..Self::default()
        }
    }

    pub fn links_of(&self, unit: u32) -> &[Link] {
        let bounds = &self.first_links[unit as usize..];
        &self.links[bounds[0] as usize..bounds[1] as usize]
    }

    /// Where its parts start and end.
    pub fn bounds(&self) -> Vec<u32> {
        self.parts.iter().flat_map(|part| [part.span.start, part.span.end]).collect()
    }

    /// Moves its parts to where they are in the code. The printer has watched its [`bounds`](Self::bounds).
    pub fn placed(mut self, printed: &Printed, origin: Option<&Origin>) -> Self {
        if self.parts.is_empty() {
            return self;
        }
        let code = LineIndex::new(&printed.module.code);
        let place = |offset| code.utf16_offset(printed.place_of(offset));
        for part in &mut self.parts {
            part.span = Span::new(place(part.span.start), place(part.span.end));
            part.mark = origin.map_or(part.mark, |origin| origin.offset(part.mark));
        }
        self
    }

    pub fn statements(&self) -> impl Iterator<Item = &Outlined> {
        self.parts.iter().take_while(|part| part.names.is_some())
    }
}
