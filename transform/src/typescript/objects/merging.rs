//! Which names the blocks of a merged enum or namespace share.

use oxc::ast::ast::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// One object at run time, which several declarations may fill.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Owner(u32);

/// What an enum declaration sees of its object is not what a namespace sees of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Enum,
    Namespace,
}

#[derive(Default)]
pub struct Merging<'a> {
    owners: FxHashMap<(Owner, &'a str), Owner>,
    members: FxHashSet<(Owner, Shape, &'a str)>,
    count: u32,
}

impl<'a> Merging<'a> {
    /// A new owner, for the declarations that a list of statements keeps to itself.
    pub fn scope(&mut self) -> Owner {
        self.count += 1;
        Owner(self.count)
    }

    /// The object that `name` stands for in `parent`.
    pub fn owner(&mut self, parent: Owner, name: &'a str) -> Owner {
        let fresh = self.scope();
        *self.owners.entry((parent, name)).or_insert(fresh)
    }

    pub fn has(&self, owner: Owner, shape: Shape, name: &'a str) -> bool {
        self.members.contains(&(owner, shape, name))
    }

    /// Records the members of `declaration`, if it is an enum or a namespace in `parent`.
    pub fn collect(&mut self, parent: Owner, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::TSEnumDeclaration(declaration) => {
                let owner = self.owner(parent, declaration.id.name.as_str());
                let names =
                    declaration.body.members.iter().map(|member| member.id.static_name().as_str());
                self.members.extend(names.map(|name| (owner, Shape::Enum, name)));
            }
            Declaration::TSNamespaceDeclaration(namespace) => {
                self.collect_namespace(parent, namespace, namespace.declare)
            }
            _ => {}
        }
    }

    fn collect_namespace(
        &mut self,
        parent: Owner,
        namespace: &TSNamespaceDeclaration<'a>,
        is_ambient: bool,
    ) {
        let owner = self.owner(parent, namespace.id.name.as_str());
        let block = match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => block,
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                if has_values(inner) {
                    self.members.insert((owner, Shape::Namespace, inner.id.name.as_str()));
                }
                return self.collect_namespace(owner, inner, is_ambient);
            }
        };
        for (declaration, is_exported) in block.body.iter().filter_map(declaration_in) {
            if is_exported || is_ambient {
                self.members.extend(
                    value_names(declaration)
                        .iter()
                        .map(|id| (owner, Shape::Namespace, id.name.as_str())),
                );
                self.collect(owner, declaration);
            }
        }
    }
}

/// What `statement` declares, and whether it exports it.
pub fn declaration_in<'t, 'a>(statement: &'t Statement<'a>) -> Option<(&'t Declaration<'a>, bool)> {
    match statement {
        Statement::ExportDeclaration(export) => Some((&export.declaration, true)),
        other => Some((other.as_declaration()?, false)),
    }
}

/// The names that `declaration` gives to values.
pub fn value_names<'t, 'a>(declaration: &'t Declaration<'a>) -> Vec<&'t BindingIdentifier<'a>> {
    match declaration {
        Declaration::VariableDeclaration(variables) => variables
            .declarations
            .iter()
            .flat_map(|variable| variable.id.get_binding_identifiers())
            .collect(),
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => {
            Vec::new()
        }
        Declaration::TSNamespaceDeclaration(namespace) if !has_values(namespace) => Vec::new(),
        other => other.id().into_iter().collect(),
    }
}

/// Whether `namespace` exists at run time, which one with nothing but types does not.
pub fn has_values(namespace: &TSNamespaceDeclaration) -> bool {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => has_values(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => {
            block.body.iter().any(|statement| match declaration_in(statement) {
                Some((
                    Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_),
                    _,
                )) => false,
                Some((Declaration::TSNamespaceDeclaration(inner), _)) => has_values(inner),
                Some((Declaration::TSImportEqualsDeclaration(_), is_exported)) => is_exported,
                _ => true,
            })
        }
    }
}
