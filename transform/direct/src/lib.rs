//! The direct edits that need more than one element's own text.
//!
//! `values/` works out which literals an expression may stand for, through props, lists, constants and
//! imports. What the screen shows then picks one of them. `wording` rewrites that literal, and `item`
//! takes a row out of its array. `classes` and `style` change a part of an attribute.
//!
//! ```
//! use viv_direct::{Step, Wish, plan};
//! use viv_transform::{ModuleGraph, Options};
//!
//! let source = "const title = 'Old'; export default () => <h1>{title}</h1>;";
//! let graph = ModuleGraph::new(&source.into(), &Options::default());
//! let planned = plan(&graph, 0, &Wish::Text("New".into()), None).unwrap();
//! let Step::Splice(_, splice) = planned.step else { unreachable!() };
//! assert!(splice.apply(source).starts_with("const title = 'New';"));
//! ```
#![warn(missing_docs)]

mod classes;
mod item;
mod program;
mod sight;
mod style;
mod uses;
mod values;
mod wording;

use oxc::allocator::Allocator;
use oxc::span::Span;
use serde::Deserialize;
use viv_identity::{AttributeValue, Edit, Splice};
use viv_transform::{Diagnostic, LineIndex, ModuleGraph, Problem, limits};

use program::Program;
pub use sight::{Row, Seen, Sight};

/// A change to one element.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Wish {
    /// Sets its text, where that is written.
    Text(String),
    /// Sets an attribute, where its value is written.
    Attribute(String, Option<AttributeValue>),
    /// Removes it, or its item if it is a row of a list.
    Remove,
    /// Adds the first classes, and removes the second.
    Classes(Vec<String>, Vec<String>),
    /// Sets properties of its style, or with `None` removes them.
    Style(Vec<(String, Option<AttributeValue>)>),
}

/// How a [`Wish`] is met.
#[derive(Debug)]
pub struct Plan {
    /// What is done to the source.
    pub step: Step,
    /// How many elements change, unless they are those that the site makes.
    pub count: Option<u32>,
    /// The same change would hold if it were made where the site's component is used.
    pub yields: bool,
}

/// A change to a source.
#[derive(Debug)]
pub enum Step {
    /// An edit to the site itself.
    Edit(Edit),
    /// A splice in the file of this number.
    Splice(usize, Splice),
}

impl From<Step> for Plan {
    fn from(step: Step) -> Self {
        Self { step, count: None, yields: false }
    }
}

/// A problem, and the number of its file.
type Refusal = (usize, Problem);

/// Plans a change to a site. Without a `sight`, a value is followed only if it can be nothing else.
pub fn plan(
    graph: &ModuleGraph,
    site: usize,
    wish: &Wish,
    sight: Option<&Sight>,
) -> Result<Plan, Box<Diagnostic>> {
    let (file, span) = graph.place(site)?;
    let largest = graph.files().map(|file| file.text.len()).max().unwrap_or(0);
    let planned = match (graph.element(site), wish) {
        (Some(element), Wish::Classes(add, remove)) => {
            classes::in_markup(graph, file, &element, [add, remove], sight)
        }
        (Some(element), Wish::Style(changes)) => style::in_markup(file, &element, changes),
        (Some(_), Wish::Remove) => Ok(Step::Edit(Edit::Remove).into()),
        (Some(_), _) => Err(computed(file, span, "value")),
        (None, _) => limits::with_stack(largest.max(1 << 10), || {
            let allocator = Allocator::default();
            let program = Program::new(&allocator, graph);
            let target = program.site(site).ok_or_else(|| computed(file, span, "value"))?;
            match wish {
                Wish::Text(text) => wording::reword(
                    &program,
                    target,
                    "children",
                    &AttributeValue::String(text.clone()),
                    sight,
                ),
                Wish::Attribute(name, Some(value)) => {
                    wording::reword(&program, target, name, value, sight)
                }
                Wish::Attribute(name, None) => Err(computed(file, span, name)),
                Wish::Remove => item::remove(&program, target, sight),
                Wish::Classes(add, remove) => {
                    classes::in_jsx(&program, target, [add, remove], sight)
                }
                Wish::Style(changes) => style::in_jsx(&program, target, changes, sight),
            }
        }),
    };
    planned.map_err(|(file, problem)| {
        let (name, text) = graph.files().nth(file).map_or(("", ""), |file| (file.name, file.text));
        Box::new(problem.locate(name, &LineIndex::new(text)))
    })
}

fn computed(file: usize, span: Span, what: &str) -> Refusal {
    let problem =
        Problem::error("edit-computed", span, format!("The element's {what} is computed here."));
    (file, problem.with_help("Change the expression or the data that it reads, or replace the element with `{ source }`."))
}

fn invalid(file: usize, span: Span, message: String) -> Refusal {
    (file, Problem::error("edit-invalid", span, message))
}
