//! Gives each JSX element of a file an id that depends on the text alone.
//!
//! ```text
//! <ul>                            viv:ul[0]
//!   <><li /></>                   viv:ul[0]/li[0]       fragments are transparent
//!   {a.map(() => <li />)}         viv:ul[0]/li[1]
//!   <li data-viv-id="cart">       cart
//!     <UI.Row icon={<X />} />     viv:@cart/ui.row[0]   and viv:@cart/ui.row[0]/x[0]
//! ```

use std::borrow::Cow;

use oxc::ast::AstKind;
use oxc::ast::ast::{
    Class, ExportDefaultDeclaration, Function, JSXAttributeValue, JSXElement, JSXElementName,
    JSXExpression, Program, VariableDeclarator,
};
use oxc::span::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::walk::{Walker, walk};
use crate::{Lanes, LineIndex, Range, component};

/// The attribute that holds an element's id.
pub const ID_ATTRIBUTE: &str = "data-viv-id";

/// The most characters in an authored id, and in the tag of one step of a path.
pub(crate) const MAX_NAME_LENGTH: usize = 64;

/// Each id repeats its parent's, so the ids of a file that is both deep and wide would grow with the
/// product. While they take more than this many bytes, and [`ID_BYTES_PER_BYTE`] for each byte of the
/// text so far, long prefixes give way to `viv:...[site]`.
const FREE_ID_BYTES: usize = 128 << 10;
const ID_BYTES_PER_BYTE: usize = 16;

/// One JSX element in the source, as hosts see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Site {
    /// Unique in its file: `viv:tag[n]/…`, or an authored `data-viv-id`.
    pub id: String,
    /// The tag as written.
    pub tag: String,
    /// The component whose code holds it: `default` for a nameless default export.
    pub component: Option<String>,
    /// The whole element, from `<` to its last `>`.
    pub range: Range,
    /// An index into the program's files; absent for the entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<u32>,
}

/// A [`Site`] while the syntax tree is alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawSite<'a> {
    /// See [`Site::id`].
    pub id: String,
    /// See [`Site::tag`].
    pub tag: Cow<'a, str>,
    /// See [`Site::component`].
    pub component: Option<&'a str>,
    /// The element's bytes.
    pub span: Span,
}

impl RawSite<'_> {
    /// The component as a [`Site`] has it. Every site repeats the name, which nothing else bounds.
    #[inline]
    pub fn short_component(&self) -> Option<&str> {
        self.component.map(|name| &name[..name.floor_char_boundary(256)])
    }

    /// The public form, for a site in the program's file number `file`.
    #[inline]
    pub fn into_site(self, lines: &LineIndex, file: u32) -> Site {
        let component = self.short_component().map(str::to_owned);
        Site {
            id: self.id,
            tag: self.tag.into_owned(),
            component,
            range: lines.range(self.span),
            file: (file > 0).then_some(file),
        }
    }
}

/// Every site of `program`, in source order.
pub fn collect_sites<'a>(program: &Program<'a>) -> Vec<RawSite<'a>> {
    let mut builder = SiteBuilder::default();
    walk(program, &mut builder);
    builder.finish()
}

/// Collects sites during someone else's walk, which must go in source order.
///
/// Pair [`enter_element`](Self::enter_element) with [`leave_element`](Self::leave_element), and each
/// other `enter_…` with [`leave_declaration`](Self::leave_declaration).
#[derive(Default)]
pub struct SiteBuilder<'a> {
    sites: Vec<RawSite<'a>>,
    /// The sites that enclose the walk's place, and whether each has an authored id.
    open: Vec<(u32, bool)>,
    /// How many sites each parent has under each tag, by its hash. Tags with one hash would only
    /// be counted together.
    counts: FxHashMap<(Option<u32>, u64), u32>,
    anchors: FxHashSet<&'a str>,
    declarations: Vec<Declaration<'a>>,
    id_bytes: usize,
    /// The last tag, as a step of a path.
    step: String,
}

#[derive(Clone, Copy, Default)]
struct Declaration<'a> {
    component: Option<&'a str>,
    /// In `const Row = memo(function Inner() {})`, the function takes the name it is bound to.
    names_its_value: bool,
}

impl<'a> SiteBuilder<'a> {
    /// Adds a site and returns its index. Call it before the element's attributes and children.
    #[inline]
    pub fn enter_element(&mut self, element: &JSXElement<'a>) -> u32 {
        self.enter_site(tag_name(&element.opening_element.name), authored_id(element), element.span)
    }

    pub(crate) fn enter_site(
        &mut self,
        tag: Cow<'a, str>,
        authored: Option<&'a str>,
        span: Span,
    ) -> u32 {
        let index = self.sites.len() as u32;
        let parent = self.open.last().map(|&(site, _)| site);
        let hash = write_step(&mut self.step, &tag);
        if index == 0 {
            self.counts.reserve(100);
            self.sites.reserve(64);
        }
        let count = self.counts.entry((parent, hash)).or_default();
        let ordinal = *count;
        *count += 1;

        let anchor = authored.filter(|id| self.anchors.insert(id));
        let id = anchor.map_or_else(|| self.structural_id(span, ordinal), str::to_owned);
        self.id_bytes += id.len();
        let component = self.declarations.last().and_then(|declaration| declaration.component);
        self.sites.push(RawSite { id, tag, component, span });
        self.open.push((index, anchor.is_some()));
        index
    }

    /// Closes the innermost open site and returns its index.
    #[inline]
    pub fn leave_element(&mut self) -> u32 {
        self.open.pop().map_or(0, |(site, _)| site)
    }

    /// Enters a function declaration or expression. Arrow functions need no call.
    pub fn enter_function(&mut self, function: &Function<'a>) {
        self.enter_definition(component::of_function(function), function.is_expression());
    }

    /// Enters a class declaration or expression.
    pub fn enter_class(&mut self, class: &Class<'a>) {
        self.enter_definition(component::of_class(class), class.is_expression());
    }

    /// Enters one `name = value` of a variable declaration.
    pub fn enter_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        self.enter_declaration(component::of_declarator(declarator), true);
    }

    /// Enters `export default`.
    pub fn enter_default_export(&mut self, export: &ExportDefaultDeclaration<'a>) {
        let name = component::of_default_export(export);
        self.enter_declaration(name.filter(|&name| name != "mount"), true);
    }

    /// Leaves a function, class, declarator or default export.
    #[inline]
    pub fn leave_declaration(&mut self) {
        self.declarations.pop();
    }

    /// The sites so far.
    pub fn sites(&self) -> &[RawSite<'a>] {
        &self.sites
    }

    /// The sites, in source order.
    pub fn finish(self) -> Vec<RawSite<'a>> {
        self.sites
    }

    fn enter_definition(&mut self, name: Option<&'a str>, is_expression: bool) {
        let is_named_already =
            is_expression && self.declarations.last().is_some_and(|outer| outer.names_its_value);
        self.enter_declaration(name.filter(|_| !is_named_already), false);
    }

    #[inline]
    fn enter_declaration(&mut self, name: Option<&'a str>, is_binding: bool) {
        let outer = self.declarations.last().copied().unwrap_or_default();
        self.declarations.push(Declaration {
            component: name.or(outer.component),
            names_its_value: is_binding && name.is_some(),
        });
    }

    #[inline]
    fn structural_id(&self, span: Span, ordinal: u32) -> String {
        let step = self.step.as_str();
        let budget = FREE_ID_BYTES + ID_BYTES_PER_BYTE * span.start as usize;
        let parent = self
            .open
            .last()
            .map(|&(site, authored)| (site, authored, &self.sites[site as usize].id));
        let mut id = String::new();
        match parent {
            None => {
                id.reserve_exact(step.len() + 9);
                id.push_str("viv:");
            }
            Some((_, true, anchor)) => id.extend(["viv:@", anchor, "/"]),
            Some((site, false, path)) if self.id_bytes > budget && path.len() > 64 => {
                id = format!("viv:...[{site}]/");
            }
            Some((_, false, path)) => {
                id.reserve_exact(path.len() + step.len() + 6);
                id.push_str(path);
                id.push('/');
            }
        }
        id.push_str(step);
        // Most tags are the first of their name.
        if ordinal == 0 {
            id.push_str("[0]");
        } else {
            id.extend(["[", itoa::Buffer::new().format(ordinal), "]"]);
        }
        id
    }
}

impl<'a> Walker<'a> for SiteBuilder<'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::JSXElement(element) => _ = self.enter_element(element),
            AstKind::Function(function) => self.enter_function(function),
            AstKind::Class(class) => self.enter_class(class),
            AstKind::VariableDeclarator(declarator) => self.enter_declarator(declarator),
            AstKind::ExportDefaultDeclaration(export) => self.enter_default_export(export),
            _ => {}
        }
    }

    fn leave(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::JSXElement(_) => _ = self.leave_element(),
            AstKind::Function(_)
            | AstKind::Class(_)
            | AstKind::VariableDeclarator(_)
            | AstKind::ExportDefaultDeclaration(_) => self.leave_declaration(),
            _ => {}
        }
    }
}

/// The tag as written, less any spaces and comments inside it.
#[inline]
pub(crate) fn tag_name<'a>(name: &JSXElementName<'a>) -> Cow<'a, str> {
    match name {
        JSXElementName::Identifier(tag) => Cow::Borrowed(tag.name.as_str()),
        JSXElementName::IdentifierReference(tag) => Cow::Borrowed(tag.name.as_str()),
        _ => Cow::Owned(name.to_string()),
    }
}

/// A tag in the alphabet of ids. Tags that come out alike are counted together, so ids stay unique.
/// Returns its hash.
#[inline]
fn write_step(step: &mut String, tag: &str) -> u64 {
    step.clear();
    let is_safe = |it: Lanes| it.alphanumeric() | it.within(b'-', b'.');
    if tag.len() <= MAX_NAME_LENGTH
        && Lanes::find(tag.as_bytes(), 0, |it| !is_safe(it)) == tag.len()
    {
        step.push_str(tag);
    } else {
        write_unusual_step(step, tag);
    }
    step.make_ascii_lowercase();
    step.bytes().fold(0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[cold]
fn write_unusual_step(step: &mut String, tag: &str) {
    for letter in tag.chars().take(MAX_NAME_LENGTH) {
        step.push(if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '-' });
    }
}

/// The element's literal `data-viv-id`, if it is in the safe alphabet and cannot pass for one of ours.
#[inline]
pub(crate) fn authored_id<'a>(element: &JSXElement<'a>) -> Option<&'a str> {
    let attributes = element.opening_element.attributes.iter().rev();
    let attribute = attributes
        .filter_map(|item| item.as_attribute())
        .find(|attribute| attribute.is_identifier(ID_ATTRIBUTE))?;
    let id = match attribute.value.as_ref()? {
        JSXAttributeValue::StringLiteral(literal) => literal.value.as_str(),
        JSXAttributeValue::ExpressionContainer(container) => match &container.expression {
            JSXExpression::StringLiteral(literal) => literal.value.as_str(),
            JSXExpression::TemplateLiteral(template) => template.single_quasi()?.as_str(),
            _ => return None,
        },
        _ => return None,
    };
    is_authored_id(id).then_some(id)
}

pub(crate) fn is_authored_id(id: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&id.len())
        && id.chars().all(is_authored_letter)
        && !id.starts_with("viv:")
}

pub(crate) fn is_authored_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.' | ':' | '-')
}
