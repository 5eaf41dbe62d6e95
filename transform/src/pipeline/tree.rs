//! One script on its way from text to output.

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::semantic::Scoping;
use oxc::span::Span;
use viv_identity::{LineIndex, RawSite, collect_sites};

use crate::emit::pragmas::Pragmas;
use crate::emit::{Emitted, Original, Settings, emit};
use crate::lowered::{Origin, lower, not_lowered};
use crate::parse::{Goal, Parsed, parse, parse_code, source_type};
use crate::print::{Layout, Printed, Splice, print};
use crate::repair::duplicate_exports;
use crate::{Problem, limits, typescript};

/// A script that parses.
pub(crate) struct Tree<'a> {
    allocator: &'a Allocator,
    goal: Goal,
    pub program: Program<'a>,
    pub scoping: Scoping,
    pragmas: Pragmas<'a>,
    /// Set once `program` is that of the lowered text.
    lowered: Option<Lowered<'a>>,
}

struct Lowered<'a> {
    origin: Origin,
    sites: Vec<RawSite<'a>>,
    order: Vec<u32>,
}

impl<'a> Tree<'a> {
    /// Early errors go to `problems` and leave a tree, whose sites still count.
    pub fn parse(
        allocator: &'a Allocator,
        text: &'a str,
        filename: &str,
        goal: Goal,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        Self::of(allocator, parse(allocator, text, filename, goal), goal, problems)
    }

    /// [`parse`](Self::parse), for a text that has been parsed.
    pub fn of(
        allocator: &'a Allocator,
        parsed: Parsed<'a>,
        goal: Goal,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let failed = parsed.problems.iter().any(Problem::is_error);
        problems.extend(parsed.problems);
        if failed {
            return None;
        }
        let mut program = parsed.program;
        let (mut scoping, early) = typescript::analyze(&program);
        let is_sound = !early.iter().any(Problem::is_error);
        problems.extend(early);
        if is_sound
            && let Some(text) = duplicate_exports::without_repeats(&program, &scoping, problems)
        {
            let text = allocator.alloc_str(&text);
            program = parse_code(allocator, text, program.source_type, goal).program;
            scoping = typescript::analyze(&program).0;
        }
        let pragmas = Pragmas::read(&program);
        Some(Self { allocator, goal, program, scoping, pragmas, lowered: None })
    }

    /// Every span in the answer, and in `problems`, is one of the text that was parsed first.
    /// With an error in `problems`, only the answer's sites are of use.
    pub fn emit(&mut self, settings: Settings, problems: &mut Vec<Problem>) -> Emitted<'a> {
        let mut emitted = self.walk(settings);
        if emitted.needs_lowering.is_some() && self.lowered.is_none() {
            let sites = collect_sites(&self.program);
            if problems.iter().any(Problem::is_error) || !self.lower(&sites, problems) {
                return Emitted { sites, problems: Vec::new(), ..emitted };
            }
            emitted = self.walk(settings);
        }
        emitted.problems.extend(emitted.needs_lowering.map(not_lowered));
        if let Some(Lowered { origin, sites, .. }) = &self.lowered {
            emitted.sites.clone_from(sites);
            for problem in &mut emitted.problems {
                problem.span = origin.span(problem.span);
            }
            for dependency in &mut emitted.interface.dependencies {
                dependency.span = origin.span(dependency.span);
                dependency.names.iter_mut().for_each(|name| name.span = origin.span(name.span));
            }
        }
        problems.append(&mut emitted.problems);
        emitted
    }

    /// As Babel compiles JSX in a page.
    pub fn use_global_react(&mut self) {
        self.pragmas.runtime = Some("classic");
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.lowered.as_ref().map(|lowered| &lowered.origin)
    }

    pub fn print(
        &self,
        out: Splice,
        filename: &str,
        lines: &LineIndex,
        is_public: bool,
    ) -> Printed {
        let (comments, origin) = (self.program.comments.as_slice(), self.origin());
        print(out, &Layout { filename, lines, comments, origin, is_public })
    }

    fn walk(&self, settings: Settings) -> Emitted<'a> {
        let lowered = self.lowered.as_ref();
        let original =
            lowered.map(|it| Original { origin: &it.origin, sites: &it.sites, order: &it.order });
        emit(&self.program, &self.scoping, settings, self.pragmas, original.as_ref())
    }

    /// Makes this the tree of the lowered text.
    fn lower(&mut self, sites: &[RawSite<'a>], problems: &mut Vec<Problem>) -> bool {
        let Some((text, origin)) = lower(self.allocator, &mut self.program, problems) else {
            return false;
        };
        // Lowering may move an element, as it does one in a decorator, but keeps its span.
        let index = |moved: &RawSite| sites.partition_point(|it| it.span.start < moved.span.start);
        let last = sites.len().saturating_sub(1);
        let order =
            collect_sites(&self.program).iter().map(|it| index(it).min(last) as u32).collect();

        // The limit on size is for what was handed in. That on depth is for the stack.
        let mut found =
            Vec::from_iter(limits::nesting(text, Span::sized(0, text.len() as u32), true));
        let parsed = found
            .is_empty()
            .then(|| parse_code(self.allocator, text, source_type("lowered.jsx"), self.goal));
        let tree =
            parsed.and_then(|parsed| Self::of(self.allocator, parsed, self.goal, &mut found));
        if let Some(error) = found.into_iter().find(Problem::is_error) {
            problems.push(Problem { span: origin.span(error.span), ..error });
            return false;
        }
        let Some(tree) = tree else { return false };
        (self.program, self.scoping) = (tree.program, tree.scoping);
        self.lowered = Some(Lowered { origin, sites: sites.to_vec(), order });
        true
    }
}
