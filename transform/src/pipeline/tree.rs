//! One script on its way from text to output.

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::semantic::Scoping;
use viv_identity::{LineIndex, RawSite, collect_sites};

use crate::emit::pragmas::Pragmas;
use crate::emit::{Emitted, Original, Settings, emit};
use crate::lowered::{Origin, lower, not_lowered};
use crate::parse::{Goal, parse};
use crate::print::{Layout, Splice, print};
use crate::{Module, Problem, typescript};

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
        let parsed = parse(allocator, text, filename, goal);
        let failed = parsed.problems.iter().any(Problem::is_error);
        problems.extend(parsed.problems);
        if failed {
            return None;
        }
        let program = parsed.program;
        let (scoping, early) = typescript::analyze(&program);
        problems.extend(early);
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

    pub fn origin(&self) -> Option<&Origin> {
        self.lowered.as_ref().map(|lowered| &lowered.origin)
    }

    pub fn print(&self, out: Splice, filename: &str, lines: &LineIndex, is_public: bool) -> Module {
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
    #[inline(never)]
    fn lower(&mut self, sites: &[RawSite<'a>], problems: &mut Vec<Problem>) -> bool {
        let Some((text, origin)) = lower(self.allocator, &mut self.program, problems) else {
            return false;
        };
        // Lowering may move an element, as it does one in a decorator, but keeps its span.
        let index = |moved: &RawSite| sites.partition_point(|it| it.span.start < moved.span.start);
        let last = sites.len().saturating_sub(1);
        let order =
            collect_sites(&self.program).iter().map(|it| index(it).min(last) as u32).collect();

        let mut found = Vec::new();
        let tree = Self::parse(self.allocator, text, "lowered.jsx", self.goal, &mut found);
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
