//! Sends each node that needs a change to the file that makes it. Every other node is copied.

use oxc::allocator::Vec as ArenaVec;
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitJs, walk_js as walk};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};

use super::location::LOCATION;
use super::names::Role;
use super::{Emitter, erase};

impl<'a> VisitJs<'a> for Emitter<'_, 'a> {
    // Without this, the optimiser copies the largest match of the walk into each of its callers.
    fn visit_expression(&mut self, it: &Expression<'a>) {
        if let Some(page) = self.page() {
            return self.page_expression(page, it);
        }
        walk::walk_expression(self, it);
    }

    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        for statement in it {
            if erase::is_type_only(statement) {
                self.erase(statement.span());
            } else {
                self.visit_statement(statement);
            }
        }
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        // Outside a list, as after `if (x)`, some statement has to remain.
        if erase::is_type_only(it) {
            self.out.replace(it.span());
            return self.out.write(";");
        }
        walk::walk_statement(self, it);
        if let Statement::ExpressionStatement(_)
        | Statement::VariableDeclaration(_)
        | Statement::ReturnStatement(_)
        | Statement::ThrowStatement(_)
        | Statement::BreakStatement(_)
        | Statement::ContinueStatement(_)
        | Statement::DebuggerStatement(_)
        | Statement::DoWhileStatement(_) = it
        {
            self.end_statement(it.span().end);
        }
    }

    fn visit_module_declaration(&mut self, it: &ModuleDeclaration<'a>) {
        // The top level does not come through here.
        self.report(super::problems::nested_module_syntax(it.span()));
    }

    fn visit_directive(&mut self, it: &Directive<'a>) {
        self.end_statement(it.span.end);
        if self.is_linked && self.depth.0 > 0 && it.directive == "use server" {
            self.out.insert(it.span.end, "return $viv.server();");
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let role = if self.operand.0 == it.span.start { self.operand.1 } else { Role::Value };
        self.reference(it, role);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.mention(it.name.as_str());
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        self.mention_string(it.value.as_str());
    }

    fn visit_template_literal(&mut self, it: &TemplateLiteral<'a>) {
        match it.single_quasi() {
            Some(text) => self.mention_string(text.as_str()),
            None => walk::walk_template_literal(self, it),
        }
    }

    fn visit_reg_exp_literal(&mut self, it: &RegExpLiteral<'a>) {
        // An engine would refuse the whole module, and say little of where.
        if self.settings.is_generated
            && let Err(error) = it.parse_pattern(&oxc::allocator::Allocator::default())
        {
            self.report(super::problems::bad_regex(&error.message, it.span));
        }
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.mention(it.name.as_str());
        self.refuse_reserved(it.name.as_str(), it.span);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::Identifier(name) if it.shorthand => self.reference(name, Role::Shorthand),
            _ => walk::walk_object_property(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        it: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        self.reference(&it.binding, Role::Shorthand);
        if let Some(value) = &it.init {
            self.visit_expression(value);
        }
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        self.mention(it.property.name.as_str());
        if it.property.name == LOCATION {
            self.location_owner(&it.object);
        } else {
            self.visit_expression(&it.object);
        }
    }

    fn visit_computed_member_expression(&mut self, it: &ComputedMemberExpression<'a>) {
        if it.expression.is_specific_string_literal(LOCATION) {
            self.location_owner(&it.object);
        } else {
            self.visit_expression(&it.object);
        }
        self.visit_expression(&it.expression);
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        self.thrown(it.span.start, &it.argument);
    }

    // A chain of calls recurses through here. Its helpers are never inlined, or 2,000 frames would not fit V8's stack.
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if self.require_call(it) {
            return;
        }
        self.operand(&it.callee, Role::Callee);
        self.erase_node(it.type_arguments.as_deref());
        match self.rejection(it) {
            Some((name, reason)) => self.thrown(name, reason),
            None => self.visit_arguments(&it.arguments),
        }
        self.mark_hook(it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.note_executor(it);
        self.note_constructor(&it.callee);
        self.visit_expression(&it.callee);
        self.erase_node(it.type_arguments.as_deref());
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.operand(&it.tag, Role::Callee);
        self.erase_node(it.type_arguments.as_deref());
        self.visit_template_literal(&it.quasi);
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        let is_typeof = it.operator == UnaryOperator::Typeof;
        self.operand(&it.argument, if is_typeof { Role::Probed } else { Role::Value });
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        self.left_operand(&it.left);
        // The linked form runs as a classic script, where `a<!--b` would open a comment.
        let right = it.right.span().start;
        if it.operator == BinaryOperator::LessThan && self.byte(right) == b'!' {
            self.out.insert(right, " ");
        }
        self.visit_expression(&it.right);
    }

    fn visit_logical_expression(&mut self, it: &LogicalExpression<'a>) {
        self.left_operand(&it.left);
        self.visit_expression(&it.right);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.dynamic_import(it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        if self.is_linked {
            self.out.replace(it.span);
            self.out.write("$viv.meta");
        }
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.has_top_level_await |= self.depth.0 == 0;
        self.visit_expression(&it.argument);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind.is_using() {
            self.lower(it.span);
        }
        self.visit_variable_declarators(&it.declarations);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.split_declaration(it);
        self.sites.enter_declarator(it);
        self.visit_binding_pattern(&it.id);
        self.erase_annotation(it.id.span().end, it.definite, it.type_annotation.as_deref());
        match &it.init {
            Some(value) if self.takes_location(&it.id, value) => self.location_owner(value),
            Some(value) => self.initializer(&it.id, value),
            None => {}
        }
        self.sites.leave_declaration();
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        self.sites.enter_function(it);
        let outer = self.enter_function_definition(it);
        self.depth = (self.depth.0 + 1, self.depth.1 + 1);
        self.function_head(it);
        if let Some(body) = &it.body {
            self.function_body(it.span, body);
        }
        self.depth = (self.depth.0 - 1, self.depth.1 - 1);
        self.definitions.current = outer;
        self.sites.leave_declaration();
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.depth.0 += 1;
        self.arrow_head(it);
        match &it.body {
            ArrowFunctionBody::FunctionBody(body) => self.function_body(it.span, body),
            concise => self.concise_body(it.span, concise.to_expression()),
        }
        self.depth.0 -= 1;
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        if it.accessibility.is_some() || it.readonly || it.r#override {
            self.lower(it.span);
        }
        self.visit_decorators(&it.decorators);
        self.visit_binding_pattern(&it.pattern);
        self.erase_annotation(it.pattern.span().end, it.optional, it.type_annotation.as_deref());
        if let Some(value) = &it.initializer {
            self.visit_expression(value);
        }
    }

    fn visit_formal_parameter_rest(&mut self, it: &FormalParameterRest<'a>) {
        walk::walk_formal_parameter_rest(self, it);
        self.erase_node(it.type_annotation.as_deref());
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.sites.enter_class(it);
        self.visit_decorators(&it.decorators);
        self.class_head(it);
        self.visit_class_body(&it.body);
        self.keep_class(it);
        self.sites.leave_declaration();
    }

    fn visit_class_element(&mut self, it: &ClassElement<'a>) {
        self.class_member(it);
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.visit_expression(&it.test);
        self.loop_body(it.span, &it.body);
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        self.loop_body(it.span, &it.body);
        self.visit_expression(&it.test);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        if let Some(init) = &it.init {
            self.visit_for_statement_init(init);
        }
        for expression in [&it.test, &it.update].into_iter().flatten() {
            self.visit_expression(expression);
        }
        self.loop_body(it.span, &it.body);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        self.visit_expression(&it.right);
        self.loop_body(it.span, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.has_top_level_await |= self.depth.0 == 0 && it.r#await;
        self.visit_for_statement_left(&it.left);
        self.visit_expression(&it.right);
        self.loop_body(it.span, &it.body);
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.visit_block_statement(&it.block);
        if let Some(handler) = &it.handler {
            if let Some(parameter) = &handler.param {
                self.visit_binding_pattern(&parameter.pattern);
                self.erase_node(parameter.type_annotation.as_deref());
            }
            self.recovery_block(&handler.body);
        }
        if let Some(finalizer) = &it.finalizer {
            self.recovery_block(finalizer);
        }
    }

    fn visit_jsx_element(&mut self, it: &JSXElement<'a>) {
        self.jsx_element(it);
    }

    fn visit_jsx_fragment(&mut self, it: &JSXFragment<'a>) {
        self.jsx_fragment(it);
    }

    fn visit_ts_as_expression(&mut self, it: &TSAsExpression<'a>) {
        self.without_suffix(&it.expression, it.span);
    }

    fn visit_ts_satisfies_expression(&mut self, it: &TSSatisfiesExpression<'a>) {
        self.without_suffix(&it.expression, it.span);
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.without_suffix(&it.expression, it.span);
    }

    fn visit_ts_instantiation_expression(&mut self, it: &TSInstantiationExpression<'a>) {
        self.without_suffix(&it.expression, it.span);
    }

    fn visit_ts_type_assertion(&mut self, it: &TSTypeAssertion<'a>) {
        // Parentheses keep `return <T>\n x` and `() => <T>{}` what they were.
        self.out.replace(Span::new(it.span.start, it.expression.span().start));
        self.out.write("(");
        self.visit_expression(&it.expression);
        self.out.insert(it.span.end, ")");
    }

    // The rest send the file down the slow path, which starts afresh.

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        self.lower(it.span);
    }

    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        self.lower(it.span);
    }

    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        self.lower(it.span);
    }

    fn visit_ts_import_equals_declaration(&mut self, it: &TSImportEqualsDeclaration<'a>) {
        self.lower(it.span);
    }
}
