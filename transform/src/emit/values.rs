//! Lets the frame skip the top-level statements that an edit has not changed, and keep their values.
//!
//! ```text
//! const cart = create(…);     if($viv.runs(0)){const cart = create(…);$viv.made({cart})}let{cart}=$viv.values;
//! cart.subscribe(save);       if($viv.runs(1)){cart.subscribe(save);}
//! function save() {…}         $viv.made({save});({save}=$viv.values);               before `yield`
//! likes++                     $viv_shared.likes++
//! ```
//!
//! A function that is kept still sees the names of the run that made it. Those have the same values
//! as the new run's, unless they are assigned to. So every run reaches such a variable through one
//! pair of accessors, that of the run which declared it.

use oxc::ast::ast::{self, Program, VariableDeclarationKind, VariableDeclarator};
use oxc::semantic::{SymbolFlags, SymbolId};
use oxc::span::{GetSpan, Span};

use super::Emitter;
use super::exports::DEFAULT;
use crate::declarations::{self, Declarations, Form, Imported};
use crate::interface::Export;

/// The object whose members are the top-level variables that are assigned to.
pub(super) const SHARED: &str = "$viv_shared";

#[derive(Default)]
pub(super) struct Values<'a> {
    pub declarations: Declarations<'a>,
    /// The statement that the walk is in, or comes to next.
    next: usize,
    /// By symbol.
    is_shared: Vec<bool>,
    /// The names that the frame may give other values.
    followers: Vec<&'a str>,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn read_declarations(&mut self, program: &Program<'a>) {
        let import_of = |symbol| {
            let (dependency, index) = self.import_of(symbol)?;
            let it = &self.interface.dependencies[dependency];
            Some(Imported {
                target: &it.target,
                specifier: &it.specifier,
                name: &it.names[index].name,
            })
        };
        let declarations =
            declarations::read(program, self.scoping, &import_of, self.settings.resolve);
        let mut is_shared = vec![false; self.scoping.symbols_len()];
        for name in declarations.table.statements().flat_map(|it| it.names.iter().flatten()) {
            let Some(symbol) = self.top_level_symbol(name) else { continue };
            let flags = self.scoping.symbol_flags(symbol);
            if flags.contains(SymbolFlags::FunctionScopedVariable)
                || self.is_assigned(name) && !flags.is_const_variable()
            {
                is_shared[symbol.index()] = true;
                self.interface.shared.insert(name.clone());
            }
        }
        self.values = Values { declarations, is_shared, ..Values::default() };
    }

    /// The position, among the module's `hashes`, of that of the code at `span`. That has to be a
    /// member of a class, a hook's argument, or the expression of a component's prop.
    pub(super) fn hash_number(&mut self, span: Span) -> Option<u32> {
        let Declarations { table, units, .. } = &mut self.values.declarations;
        table.asked.push(*units.get(&span)?);
        Some(table.asked.len() as u32 - 1)
    }

    pub(super) fn is_shared(&self, symbol: SymbolId) -> bool {
        self.values.is_shared.get(symbol.index()) == Some(&true)
    }

    /// Writes what comes last before the `yield`.
    pub(super) fn keep_hoisted(&mut self) {
        let statements = self.values.declarations.statements.iter();
        let functions = statements.filter(|it| it.form == Form::Function).flat_map(|it| &it.names);
        let functions: Vec<_> = functions.copied().collect();
        if !functions.is_empty() {
            let list = functions.join(",");
            self.out.text.extend(["$viv.made({", &list, "});({", &list, "}=$viv.values);"]);
            self.values.followers.extend(functions);
        }
        if !self.interface.shared.is_empty() {
            self.out.text.extend(["const ", SHARED, "=$viv.share({"]);
            for name in &self.interface.shared {
                self.out.text.extend([
                    "get ",
                    name,
                    "(){return ",
                    name,
                    "},set ",
                    name,
                    "($viv){",
                    name,
                    "=$viv},",
                ]);
            }
            self.out.write("});");
        }
    }

    /// Gives the frame a way to point this run's names at the values of later runs. Otherwise each
    /// function that is kept would hold on to every value of its day, and those to theirs.
    pub(super) fn write_follower(&self, header: &mut String) {
        let names = self.values.followers.iter().filter(|&&it| !self.interface.shared.contains(it));
        if !self.values.followers.is_empty() {
            header.push_str("$viv.follow($viv=>({");
            names.for_each(|name| header.extend([name, "=", name, ","]));
            header.push_str("}=$viv));");
        }
    }

    /// Emits a top-level statement with `emit`, so that it runs only if the frame says so.
    pub(super) fn unless_kept(
        &mut self,
        statement: &ast::Statement<'a>,
        emit: fn(&mut Self, &ast::Statement<'a>),
    ) {
        let span = statement.span();
        let next = self.values.declarations.statements.get(self.values.next);
        if !next.is_some_and(|it| span.contains_inclusive(it.span)) {
            return emit(self, statement);
        }
        let exports = self.interface.exports.len();
        self.out.copy_to(span.start);
        self.open_statement();
        emit(self, statement);
        self.out.copy_to(span.end);
        let is_default =
            |it: &(_, Export)| matches!(&it.1, Export::Local(local) if local == DEFAULT);
        self.close_statement(self.interface.exports[exports..].iter().any(is_default));
    }

    /// Each declarator after the first of a top-level `let` or `const` is a statement of its own.
    pub(super) fn split_declaration(&mut self, declarator: &VariableDeclarator<'a>) {
        if let Some([current, next, ..]) =
            self.values.declarations.statements.get(self.values.next..)
            && let Form::Declarator(kind) = next.form
            && next.span == declarator.span
        {
            self.out.insert(current.span.end, ";");
            self.out.skip_to(declarator.span.start);
            self.close_statement(false);
            self.open_statement();
            self.out.write(if kind == VariableDeclarationKind::Let { "let " } else { "const " });
        }
    }

    fn open_statement(&mut self) {
        let Values { declarations, next, .. } = &mut self.values;
        declarations.table.parts[*next].sites.0 = self.sites.sites().len() as u32;
        if declarations.statements[*next].form != Form::Function {
            self.out.write("if($viv.runs(");
            self.out.write_number(*next as u32);
            self.out.write(")){");
        }
    }

    fn close_statement(&mut self, is_default: bool) {
        let Values { declarations, next, .. } = &mut self.values;
        declarations.table.parts[*next].sites.1 = self.sites.sites().len() as u32;
        let statement = &mut declarations.statements[*next];
        let (form, mut names) = (statement.form, std::mem::take(&mut statement.names));
        *next += 1;
        if form == Form::Function {
            return;
        }
        names.extend(is_default.then_some(DEFAULT));
        if names.is_empty() {
            return self.out.write("}");
        }
        // An assignment to a constant has to throw.
        let is_fixed = form == Form::Declarator(VariableDeclarationKind::Const)
            && names.iter().any(|name| self.is_assigned(name));
        let (list, keyword) = (names.join(","), if is_fixed { "const" } else { "let" });
        self.out.text.extend(["$viv.made({", &list, "})}", keyword, "{", &list, "}=$viv.values;"]);
        self.values.followers.extend(names.into_iter().filter(|_| !is_fixed));
    }

    fn top_level_symbol(&self, name: &str) -> Option<SymbolId> {
        self.scoping.get_root_binding(name.into())
    }

    fn is_assigned(&self, name: &str) -> bool {
        let symbol = self.top_level_symbol(name);
        symbol.is_some_and(|it| self.scoping.get_resolved_references(it).any(|it| it.is_write()))
    }
}
