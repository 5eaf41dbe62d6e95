//! Lowers JSX to calls.
//!
//! ```text
//! <li key={id} className="row">No. {n}</li>
//!
//! _jsxs("li", {className: "row", children: ["No. ", n]}, id)                    as a module
//! _jsxs("li", {"data-viv-id": "viv:li[0]", className: "row", …}, id)            standalone
//! $viv.jsxs("li", {className: "row", children: ["No. ", n]}, id, site)          linked
//! ```

use std::cell::OnceCell;

use oxc::ast::ast::*;
use oxc::ast_visit::VisitJs;
use oxc::span::{GetSpan, Span};
use oxc::syntax::keyword::is_reserved_keyword;
use viv_identity::{ID_ATTRIBUTE, Lanes};

use super::dom_tags::Space;
use super::erase::is_word_byte;
use super::names::Role;
use super::pragmas::{Helper, Pragmas, Runtime};
use super::{Emitter, Form, jsx_text, problems};
use crate::print::Piece;

pub(super) struct Jsx<'a> {
    pub pragmas: Pragmas<'a>,
    pub has_frame_runtime: bool,
    /// Chosen at the first element.
    pub runtime: Option<Runtime<'a>>,
    /// What the nearest enclosing tag draws on.
    space: Space,
    uses_three: OnceCell<bool>,
}

impl<'a> Jsx<'a> {
    pub fn new(pragmas: Pragmas<'a>, has_frame_runtime: bool) -> Self {
        Self {
            pragmas,
            has_frame_runtime,
            runtime: None,
            space: Space::Unknown,
            uses_three: OnceCell::new(),
        }
    }
}

/// An element or a fragment.
struct Node<'n, 'a> {
    span: Span,
    opening: Option<&'n JSXOpeningElement<'a>>,
    children: &'n [JSXChild<'a>],
    /// Where its closing tag, or its `/>`, starts.
    closing: u32,
    /// Its number among the elements of this text.
    ordinal: Option<u32>,
    is_stamped: bool,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn jsx_element(&mut self, element: &JSXElement<'a>) {
        let ordinal = Some(self.sites.enter_element(element));
        let opening = &*element.opening_element;
        let outer = self.jsx.space;
        let is_stamped = self.enter_space(opening);
        let closing = element.closing_element.as_ref().map(|tag| tag.span.start);
        let closing = closing.unwrap_or(element.span.end - 1);
        let (span, children) = (element.span, &element.children);
        self.call(&Node { span, opening: Some(opening), children, closing, ordinal, is_stamped });
        self.jsx.space = outer;
        self.sites.leave_element();
    }

    pub(super) fn jsx_fragment(&mut self, fragment: &JSXFragment<'a>) {
        let (span, children) = (fragment.span, &fragment.children);
        let closing = fragment.closing_fragment.span.start;
        self.call(&Node {
            span,
            opening: None,
            children,
            closing,
            ordinal: None,
            is_stamped: false,
        });
    }

    /// Whether the element gets its id as an attribute.
    fn enter_space(&mut self, opening: &JSXOpeningElement<'a>) -> bool {
        let Form::Module { standalone: true, .. } = self.settings.form else { return false };
        let JSXElementName::Identifier(tag) = &opening.name else { return false };
        let dependencies = &self.interface.dependencies;
        let find_three = || dependencies.iter().any(|it| is_three(&it.specifier));
        let uses_three = || *self.jsx.uses_three.get_or_init(find_three);
        self.jsx.space = self.jsx.space.inside(tag.name.as_str(), uses_three);
        self.jsx.space != Space::Foreign && attribute(opening, ID_ATTRIBUTE).is_none()
    }

    fn call(&mut self, node: &Node<'_, 'a>) {
        if self.jsx.runtime.is_none() {
            let tag = node.opening.map_or(Span::sized(node.span.start, 2), |it| it.span);
            self.jsx.runtime = Some(self.choose_runtime(tag));
        }
        let is_frame = matches!(self.jsx.runtime, Some(Runtime::Frame));
        let attributes = node.opening.map_or(&[][..], |opening| &opening.attributes);
        let key = node.opening.and_then(|opening| attribute(opening, "key"));
        // A key after a spread must win over one inside it, so it stays among the props.
        let is_late =
            key.is_some_and(|key| attributes[..key].iter().any(|it| it.as_attribute().is_none()));
        let is_classic =
            matches!(self.jsx.runtime, Some(Runtime::Classic { .. })) || is_late && !is_frame;
        let count = node.children.iter().filter(|child| !is_blank(child)).count();
        let has_spread = node.children.iter().any(|child| matches!(child, JSXChild::Spread(_)));
        let is_list = count > 1 || has_spread;
        let is_numbered = self.settings.has_sites && is_frame;

        self.out.replace(node.span);
        if is_word_byte(self.byte(node.span.start.wrapping_sub(1))) {
            self.out.write(" ");
        }
        let helper = match () {
            _ if is_classic => Helper::CreateElement,
            _ if is_list => Helper::Jsxs,
            _ => Helper::Jsx,
        };
        self.write_helper(helper, node.span);
        self.out.write("(");
        match node.opening {
            Some(opening) => self.tag(&opening.name),
            None => self.write_helper(Helper::Fragment, node.span),
        }

        let is_bare = is_classic && attributes.is_empty() && !node.is_stamped;
        self.out.write(", ");
        let marked = node.opening.filter(|_| is_frame).map_or("", |it| self.mark_props(it));
        self.out.write(if is_bare { "null" } else { "{" });
        let (key, is_empty) = self.props(node, key.filter(|_| !is_late && !is_classic));
        if is_classic {
            self.out.write(if is_bare { "" } else { "}" });
            self.out.write(if count > 0 { ", " } else { "" });
        } else if count > 0 {
            self.out.write(if is_empty { "children: " } else { ", children: " });
            self.out.write(if is_list { "[" } else { "" });
        }
        self.children(node.children);

        self.out.mark(node.closing);
        if !is_classic {
            self.out.write(if is_list { "]}" } else { "}" });
            self.out.write(marked);
        }
        if let Some(key) = &key {
            self.out.write(", ");
            self.out.paste(key);
        }
        if is_frame {
            self.out.write(if key.is_some() { ", " } else { ", void 0, " });
            match node.ordinal.filter(|_| is_numbered) {
                Some(ordinal) => self.out.write_number(self.site_number(ordinal)),
                None => self.out.write("-1"),
            }
        }
        self.out.write(")");
        self.out.skip_to(node.span.end);
    }

    fn site_number(&self, ordinal: u32) -> u32 {
        let original = self.original.and_then(|it| it.order.get(ordinal as usize));
        *original.unwrap_or(&ordinal)
    }

    fn tag(&mut self, name: &JSXElementName<'a>) {
        match name {
            JSXElementName::Identifier(tag) => self.out.write_quoted(&tag.name),
            JSXElementName::NamespacedName(tag) => self.namespaced(tag),
            JSXElementName::IdentifierReference(name) => self.tag_reference(name),
            JSXElementName::ThisExpression(_) => self.out.write("this"),
            JSXElementName::MemberExpression(member) => self.tag_member(member),
        }
    }

    fn tag_reference(&mut self, name: &IdentifierReference<'a>) {
        self.out.skip_to(name.span.start);
        self.reference(name, Role::Tag);
        self.out.copy_to(name.span.end);
    }

    fn tag_member(&mut self, member: &JSXMemberExpression<'a>) {
        match &member.object {
            JSXMemberExpressionObject::IdentifierReference(name)
                if is_reserved_keyword(&name.name) =>
            {
                self.report(problems::keyword_in_tag(&name.name, name.span));
            }
            JSXMemberExpressionObject::IdentifierReference(name) => self.tag_reference(name),
            JSXMemberExpressionObject::MemberExpression(object) => self.tag_member(object),
            JSXMemberExpressionObject::ThisExpression(_) => self.out.write("this"),
        }
        let name = member.property.name.as_str();
        self.out.text.extend(if name.contains('-') {
            ["[\"", name, "\"]"]
        } else {
            [".", name, ""]
        });
    }

    fn namespaced(&mut self, name: &JSXNamespacedName<'a>) {
        self.out.text.extend(["\"", &name.namespace.name, ":", &name.name.name, "\""]);
    }

    /// Writes the attributes, less the one at `key`. Returns that one's value, and whether nothing
    /// was written.
    fn props(&mut self, node: &Node<'_, 'a>, key: Option<usize>) -> (Option<Vec<Piece>>, bool) {
        let Some(opening) = node.opening else { return (None, true) };
        let mut is_empty = true;
        if let Some(ordinal) = node.ordinal.filter(|_| node.is_stamped) {
            // It comes first, so that an id which a caller spreads in wins.
            let id = match self.original {
                Some(it) => it.order.get(ordinal as usize).map(|&at| &it.sites[at as usize].id),
                None => Some(&self.sites.sites()[ordinal as usize].id),
            };
            self.out.write_quoted(ID_ATTRIBUTE);
            self.out.write(": ");
            self.out.write_quoted(id.map_or("", String::as_str));
            is_empty = false;
        }
        let is_style = self.is_linked
            && matches!(&opening.name, JSXElementName::Identifier(tag) if tag.name == "style");
        let mut key_value = None;
        for (index, item) in opening.attributes.iter().enumerate() {
            match item {
                JSXAttributeItem::Attribute(attribute) if key == Some(index) => {
                    let place = self.out.place();
                    self.attribute_value(attribute);
                    key_value = Some(self.out.cut(place));
                    continue;
                }
                // styled-jsx's flags would end up in the DOM.
                JSXAttributeItem::Attribute(it)
                    if is_style && (it.is_identifier("jsx") || it.is_identifier("global")) =>
                {
                    if matches!(it.value, None | Some(JSXAttributeValue::StringLiteral(_))) {
                        continue;
                    }
                }
                _ => {}
            }
            self.out.write(if std::mem::take(&mut is_empty) { "" } else { ", " });
            self.out.mark(item.span().start);
            match item {
                JSXAttributeItem::SpreadAttribute(spread) => {
                    self.out.write("...");
                    self.embedded(&spread.argument);
                }
                JSXAttributeItem::Attribute(attribute) => {
                    match &attribute.name {
                        JSXAttributeName::NamespacedName(name) => self.namespaced(name),
                        JSXAttributeName::Identifier(it) if has_dash(&it.name) => {
                            self.out.write_quoted(&it.name);
                        }
                        // As a plain key it would set the prototype, and twice it would not parse.
                        JSXAttributeName::Identifier(it) if it.name == "__proto__" => {
                            self.out.write("[\"__proto__\"]");
                        }
                        JSXAttributeName::Identifier(it) => {
                            self.mention(it.name.as_str());
                            self.out.write(&it.name);
                        }
                    }
                    self.out.write(": ");
                    self.attribute_value(attribute);
                }
            }
        }
        (key_value, is_empty)
    }

    fn attribute_value(&mut self, attribute: &JSXAttribute<'a>) {
        let Some(value) = &attribute.value else { return self.out.write("true") };
        self.out.skip_to(value.span().start);
        match value {
            JSXAttributeValue::StringLiteral(literal) => {
                self.mention_string(literal.value.as_str());
                jsx_text::write_attribute(&mut self.out.text, &literal.value);
            }
            JSXAttributeValue::ExpressionContainer(container) => {
                match container.expression.as_expression() {
                    Some(expression) => self.embedded(expression),
                    None => self.out.write("true"),
                }
            }
            JSXAttributeValue::Element(element) => self.jsx_element(element),
            JSXAttributeValue::Fragment(fragment) => self.jsx_fragment(fragment),
        }
    }

    /// Writes the children with commas between.
    fn children(&mut self, children: &[JSXChild<'a>]) {
        for (index, child) in children.iter().filter(|child| !is_blank(child)).enumerate() {
            self.out.write(if index > 0 { ", " } else { "" });
            self.out.skip_to(child.span().start);
            match child {
                JSXChild::Text(text) => {
                    let indent = text.value.len() - text.value.trim_ascii_start().len();
                    self.out.mark((text.span.start + indent as u32).min(text.span.end));
                    jsx_text::write_text(&mut self.out.text, &text.value);
                }
                JSXChild::Element(element) => self.jsx_element(element),
                JSXChild::Fragment(fragment) => self.jsx_fragment(fragment),
                JSXChild::ExpressionContainer(it) => self.embedded(it.expression.to_expression()),
                JSXChild::Spread(spread) => {
                    self.out.write("...");
                    self.embedded(&spread.expression);
                }
            }
        }
    }

    /// An expression between braces, without them and without comments around it.
    fn embedded(&mut self, expression: &Expression<'a>) {
        let span = expression.span();
        let is_sequence = matches!(expression, Expression::SequenceExpression(_));
        self.out.write(if is_sequence { "(" } else { "" });
        self.out.skip_to(span.start);
        self.visit_expression(expression);
        self.out.insert(span.end, if is_sequence { ")" } else { "" });
    }
}

/// The index of the first attribute called `name`.
fn attribute(opening: &JSXOpeningElement, name: &str) -> Option<usize> {
    let mut items = opening.attributes.iter();
    items.position(|item| item.as_attribute().is_some_and(|it| it.is_identifier(name)))
}

fn is_blank(child: &JSXChild) -> bool {
    match child {
        JSXChild::Text(text) => jsx_text::is_blank(&text.value),
        JSXChild::ExpressionContainer(it) => {
            matches!(it.expression, JSXExpression::EmptyExpression(_))
        }
        _ => false,
    }
}

fn has_dash(name: &str) -> bool {
    Lanes::find(name.as_bytes(), 0, |it| it.is(b'-')) < name.len()
}

fn is_three(specifier: &str) -> bool {
    specifier == "three" || specifier.starts_with("@react-three/")
}
