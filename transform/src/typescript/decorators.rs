//! Standard decorators and `accessor`, which oxc leaves as they are and no engine runs.
//!
//! A member's decorators move into a computed key, where they are evaluated at the right time and
//! in the right scope. `helpers/decorators.js` does the rest.
//!
//! ```text
//! @tracked class Cart { @logged add() {} @positive count = 1; }
//!
//! ((state, Cart) => (state.begin([tracked]), class {
//!   static { Cart = state.apply(this, "Cart"); state.startClass(); }
//!   #0 = state.start(this);
//!   [state.member("method", false, [logged], "add")]() {}
//!   [state.member("field", false, [positive], "count")] = state.initial(1, this, 1);
//!   #1 = state.defined(1, this);
//!   static { state.finishClass(); }
//! }, state.value))(helper())
//! ```

use oxc::allocator::{ArenaBox, ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitJsMut, walk_js_mut};
use oxc::semantic::ScopeFlags;
use oxc::span::GetSpanMut;

use super::template::{HOLE, Templates, quoted};

pub const HELPER: &str = include_str!("helpers/decorators.js");

pub fn needs_lowering(class: &Class) -> bool {
    let is_accessor = |member: &ClassElement| matches!(member, ClassElement::AccessorProperty(_));
    !class.decorators.is_empty()
        || class.body.body.iter().any(|member| member.has_decorator() || is_accessor(member))
}

/// An expression for `class`, which is called `name`. `helper` names the function of [`HELPER`].
pub fn lower<'a>(
    templates: &Templates<'a>,
    helper: &str,
    mut class: ArenaBox<'a, Class<'a>>,
    name: &str,
) -> Expression<'a> {
    let state = templates.fresh_name();
    let mut lowering = Lowering { templates, state, members: templates.list(), count: 0 };
    let static_privates: Vec<&str> = class
        .body
        .body
        .iter()
        .filter(|member| member.r#static())
        .filter_map(|member| Some(member.property_key()?.private_name()?.as_str()))
        .collect();
    for member in class.body.body.take_in(&templates.ast) {
        lowering.lower(member);
    }

    // Only a class decorator can replace the class. Then its own name has to mean the replacement.
    let is_replaceable = !class.decorators.is_empty();
    let binding = class
        .id
        .take_if(|_| is_replaceable)
        .map_or_else(|| templates.fresh_name(), |id| id.name.as_str());
    if is_replaceable {
        let mut retarget = Retarget {
            templates,
            state,
            static_privates: &static_privates,
            this_is_class: false,
            is_nested: false,
        };
        retarget.visit_class_elements(&mut lowering.members);
    }
    let (name, slot) = (quoted(name), templates.fresh_name());
    let start = format!(
        "static{{{binding}={state}.apply(this,{name});{state}.startClass()}}#{slot}={state}.start(this);"
    );
    class.body.body = templates.members(&start, Vec::new());
    class.body.body.extend(lowering.members.drain(..));
    class
        .body
        .body
        .extend(templates.members(&format!("static{{{state}.finishClass()}}"), Vec::new()));
    class.r#type = ClassType::ClassExpression;

    let decorators = lowering.array(&mut class.decorators);
    let code =
        format!("(({state},{binding})=>({state}.begin({HOLE}),{HOLE},{state}.value))({helper}())");
    templates.expression(&code, vec![decorators, Expression::ClassExpression(class)])
}

struct Lowering<'t, 'a> {
    templates: &'t Templates<'a>,
    state: &'a str,
    members: ArenaVec<'a, ClassElement<'a>>,
    /// How many members the state has been told of.
    count: usize,
}

/// A member that the state has been told of.
struct Registered<'a> {
    index: usize,
    /// The call that tells it, and gives the key.
    key: Expression<'a>,
    /// `#name`
    private: Option<String>,
    /// `static ` or nothing.
    modifier: &'static str,
}

impl<'a> Lowering<'_, 'a> {
    fn push(&mut self, code: &str, holes: Vec<Expression<'a>>) {
        self.members.extend(self.templates.members(code, holes));
    }

    fn lower(&mut self, member: ClassElement<'a>) {
        let state = self.state;
        match member {
            ClassElement::MethodDefinition(mut method) if !method.decorators.is_empty() => {
                let kind = match method.kind {
                    MethodDefinitionKind::Get => "getter",
                    MethodDefinitionKind::Set => "setter",
                    _ => "method",
                };
                let parts = &mut *method;
                let Registered { index, key, private, modifier } =
                    self.register(kind, parts.r#static, &mut parts.decorators, &mut parts.key);
                (method.key, method.computed) = (key.into(), true);
                self.members.push(ClassElement::MethodDefinition(method));
                if let Some(name) = private {
                    self.forward(kind, index, modifier, &name);
                }
            }
            ClassElement::PropertyDefinition(mut field) if !field.decorators.is_empty() => {
                let parts = &mut *field;
                let Registered { index, key, private, modifier } =
                    self.register("field", parts.r#static, &mut parts.decorators, &mut parts.key);
                if private.is_some() {
                    self.push(&format!("{modifier}[{HOLE}](){{}}"), vec![key]);
                } else {
                    (field.key, field.computed) = (key.into(), true);
                }
                field.value = Some(self.initial(index, field.value.take()));
                self.members.push(ClassElement::PropertyDefinition(field));
                self.defined(index, modifier);
            }
            ClassElement::AccessorProperty(mut accessor) => {
                let parts = &mut *accessor;
                let Registered { index, key, private, modifier } = self.register(
                    "accessor",
                    parts.r#static,
                    &mut parts.decorators,
                    &mut parts.key,
                );
                let storage = self.templates.fresh_name();
                // A subclass shares the value of a static one.
                let slot = if parts.r#static {
                    format!("{state}.original.#{storage}")
                } else {
                    format!("this.#{storage}")
                };
                let code = format!(
                    "{modifier}#{storage}={HOLE};{modifier}get[{HOLE}](){{return {slot}}}\
                     {modifier}set[{state}.members[{index}].key](value){{{slot}=value}}"
                );
                self.push(&code, vec![self.initial(index, parts.value.take()), key]);
                if let Some(name) = private {
                    self.forward("getter", index, modifier, &name);
                    self.forward("setter", index, modifier, &name);
                }
                self.defined(index, modifier);
            }
            other => self.members.push(other),
        }
    }

    fn register(
        &mut self,
        kind: &str,
        is_static: bool,
        decorators: &mut ArenaVec<'a, Decorator<'a>>,
        key: &mut PropertyKey<'a>,
    ) -> Registered<'a> {
        let private = key.private_name().map(|name| format!("#{name}"));
        let mut holes = vec![self.array(decorators)];
        let name = match (&private, &*key) {
            (Some(name), _) => format!(
                "{},{{has:(o)=>{name} in o,get:(o)=>o.{name},set:(o,v)=>{{o.{name}=v}}}}",
                quoted(name)
            ),
            (_, PropertyKey::StaticIdentifier(name)) => quoted(&name.name),
            _ => {
                holes.push(key.take_in(&self.templates.ast).into_expression());
                HOLE.to_owned()
            }
        };
        let key = self.templates.expression(
            &format!("{}.member(\"{kind}\",{is_static},{HOLE},{name})", self.state),
            holes,
        );
        self.count += 1;
        Registered {
            index: self.count - 1,
            key,
            private,
            modifier: if is_static { "static " } else { "" },
        }
    }

    /// A private member cannot be redefined, so it asks the state for its decorated function.
    fn forward(&mut self, kind: &str, index: usize, modifier: &str, name: &str) {
        let descriptor = format!("{}.members[{index}].descriptor", self.state);
        let code = match kind {
            "getter" => format!("{modifier}get {name}(){{return {descriptor}.get.call(this)}}"),
            "setter" => format!("{modifier}set {name}(value){{{descriptor}.set.call(this,value)}}"),
            _ => format!("{modifier}get {name}(){{return {descriptor}.value}}"),
        };
        self.push(&code, Vec::new());
    }

    fn initial(&self, index: usize, value: Option<Expression<'a>>) -> Expression<'a> {
        let argument = if value.is_some() { HOLE } else { "void 0" };
        self.templates.expression(
            &format!("{}.initial({index},this,{argument})", self.state),
            value.into_iter().collect(),
        )
    }

    fn defined(&mut self, index: usize, modifier: &str) {
        self.push(
            &format!(
                "{modifier}#{}={}.defined({index},this);",
                self.templates.fresh_name(),
                self.state
            ),
            Vec::new(),
        );
    }

    /// `@a.b` is called with `a` as `this`.
    fn array(&self, decorators: &mut ArenaVec<'a, Decorator<'a>>) -> Expression<'a> {
        let (templates, state) = (self.templates, self.state);
        let bind = |decorator: Decorator<'a>| {
            let mut value = match decorator.expression.into_inner_expression() {
                Expression::StaticMemberExpression(member) if !member.object.is_super() => {
                    let code = format!("{state}.bound({HOLE},{})", quoted(&member.property.name));
                    templates.expression(&code, vec![member.unbox().object])
                }
                Expression::ComputedMemberExpression(member) if !member.object.is_super() => {
                    let member = member.unbox();
                    templates.expression(
                        &format!("{state}.bound({HOLE},{HOLE})"),
                        vec![member.object, member.expression],
                    )
                }
                other => return other,
            };
            *value.span_mut() = decorator.span;
            value
        };
        let values: Vec<Expression> = decorators.drain(..).map(bind).collect();
        templates.expression(&format!("[{}]", vec![HOLE; values.len()].join(",")), values)
    }
}

/// Makes static code see the class that a decorator put in place of the written one.
struct Retarget<'t, 'a> {
    templates: &'t Templates<'a>,
    state: &'a str,
    static_privates: &'t [&'a str],
    this_is_class: bool,
    is_nested: bool,
}

impl<'a> Retarget<'_, 'a> {
    fn with_this(&mut self, is_class: bool, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.this_is_class, is_class && !self.is_nested);
        visit(self);
        self.this_is_class = outer;
    }

    fn redirect(&self, name: &PrivateIdentifier<'a>, object: &mut Expression<'a>) {
        // A call around part of an optional chain would end it.
        let is_chain = matches!(object, Expression::CallExpression(_))
            || object.as_member_expression().is_some_and(MemberExpression::optional);
        if self.static_privates.contains(&name.name.as_str()) && !is_chain {
            let code = format!("{}.holder({HOLE})", self.state);
            *object = self.templates.expression(&code, vec![object.take_in(&self.templates.ast)]);
        }
    }
}

impl<'a> VisitJsMut<'a> for Retarget<'_, 'a> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::ThisExpression(_) if self.this_is_class => {
                *expression =
                    self.templates.expression(&format!("{}.value", self.state), Vec::new());
            }
            _ => walk_js_mut::walk_expression(self, expression),
        }
    }

    fn visit_private_field_expression(&mut self, access: &mut PrivateFieldExpression<'a>) {
        walk_js_mut::walk_private_field_expression(self, access);
        self.redirect(&access.field, &mut access.object);
    }

    fn visit_private_in_expression(&mut self, test: &mut PrivateInExpression<'a>) {
        walk_js_mut::walk_private_in_expression(self, test);
        self.redirect(&test.left, &mut test.right);
    }

    fn visit_property_definition(&mut self, field: &mut PropertyDefinition<'a>) {
        self.visit_property_key(&mut field.key);
        if let Some(value) = &mut field.value {
            self.with_this(field.r#static, |retarget| retarget.visit_expression(value));
        }
    }

    fn visit_static_block(&mut self, block: &mut StaticBlock<'a>) {
        self.with_this(true, |retarget| walk_js_mut::walk_static_block(retarget, block));
    }

    fn visit_function(&mut self, function: &mut Function<'a>, flags: ScopeFlags) {
        self.with_this(false, |retarget| walk_js_mut::walk_function(retarget, function, flags));
    }

    fn visit_class_body(&mut self, body: &mut ClassBody<'a>) {
        let was_nested = std::mem::replace(&mut self.is_nested, true);
        walk_js_mut::walk_class_body(self, body);
        self.is_nested = was_nested;
    }
}
