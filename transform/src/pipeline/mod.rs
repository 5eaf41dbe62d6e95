//! The calls that take a source to a result. Each makes a [`ModuleGraph`] and uses it once.

pub(crate) mod profile;
pub(crate) mod resolve;
pub(crate) mod tree;

use oxc::allocator::Allocator;

use crate::files::{Files, Source};
use crate::graph::Wants;
use crate::revisions::Revision;
use crate::{ModuleGraph, Output, Problem};
pub use profile::Profile;

/// An arena that has grown past this is freed, not kept for the next call.
const MAX_KEPT_ARENA: usize = 32 << 20;

/// How to read a source, and what to make of it.
#[derive(Clone, Copy, Default)]
pub struct Options<'o> {
    /// The name of a lone text, whose extension says its language. `App.tsx` by default.
    pub filename: Option<&'o str>,
    /// Gives DOM tags their site's id as `data-viv-id`, for pipelines without our runtime.
    pub standalone: bool,
    /// The package whose `jsx-runtime` the ES module imports. `react` by default.
    pub jsx_import_source: Option<&'o str>,
    /// What may be imported. With one, what a model left out is repaired, and the source is linked.
    pub profile: Option<&'o Profile>,
    /// For [`Transformer::link`]: the entry is only the start of a text.
    pub partial: bool,
    /// The profile's modules that the frame already has, to leave out of the linked form.
    pub known: &'o [String],
    /// The text is not what its author wrote, since a profile's own transform has changed it.
    /// No position is reported, as it would point into a text that nobody holds.
    pub rewritten: bool,
}

/// What a call can give besides its [`Output`], for less than it would cost afterwards.
#[derive(Default)]
#[non_exhaustive]
pub struct Extras {
    /// If it is set, the sites are added to it as [`tables::sites`](crate::tables::sites) writes them,
    /// and not to the output.
    pub site_table: Option<String>,
    /// Whether to set `revision`.
    pub wants_revision: bool,
    /// The source, ready to be matched without another parse. Only a lone text that parses gives one.
    pub revision: Option<Revision>,
}

/// Transforms sources. It only holds memory to use again: no call depends on an earlier one.
#[derive(Default)]
pub struct Transformer {
    allocator: Allocator,
}

impl Transformer {
    /// The source as an ES module, and with a profile in the linked form as well.
    pub fn transform(&mut self, source: &Source, options: &Options) -> Output {
        self.run_with(source, options, false, &mut Extras::default())
    }

    /// The linked form alone. Without a profile, the source may import only its own files.
    pub fn link(&mut self, source: &Source, options: &Options) -> Output {
        self.run_with(source, options, true, &mut Extras::default())
    }

    /// [`link`](Self::link) or else [`transform`](Self::transform), which also fills `extras`.
    pub fn run_with(
        &mut self,
        source: &Source,
        options: &Options,
        only_links: bool,
        extras: &mut Extras,
    ) -> Output {
        let options = Options { partial: options.partial && only_links, ..*options };
        let wants = Wants {
            module: !only_links,
            linked: only_links || options.profile.is_some(),
            outline: extras.wants_revision && matches!(source, Source::Text(_)),
        };
        let files = Files::new(source, options.filename);
        let graph = self.build(files, &options, wants, &[], extras.site_table.as_mut());
        if wants.outline && graph.entries().any(|entry| entry.syntax_error.is_none()) {
            extras.revision = Some(Revision(graph.clone()));
        }
        graph.into_output()
    }

    /// [`ModuleGraph::update`], for a caller that has several earlier graphs to take entries from, or
    /// its texts in no [`Source`]. `files` is what a constructor of [`Files`] gave.
    pub fn graph(
        &mut self,
        files: Result<Files, Problem>,
        options: &Options,
        earlier: &[&ModuleGraph],
    ) -> ModuleGraph {
        let wants = Wants { module: false, linked: true, outline: true };
        self.build(files, options, wants, earlier, None)
    }

    pub(crate) fn build(
        &mut self,
        files: Result<Files, Problem>,
        options: &Options,
        wants: Wants,
        earlier: &[&ModuleGraph],
        site_table: Option<&mut String>,
    ) -> ModuleGraph {
        let arena = &mut self.allocator;
        let graph = ModuleGraph::build(arena, files, options, wants, earlier, site_table);
        if arena.capacity() > MAX_KEPT_ARENA {
            *arena = Allocator::default();
        }
        graph
    }
}
