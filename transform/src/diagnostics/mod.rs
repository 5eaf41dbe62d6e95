//! What is wrong with a source, worded so that a model can act on it.
//!
//! Passes report a [`Problem`], which knows only a span of bytes. Each is made by a named function,
//! next to the pass that finds it. [`Problem::locate`] adds the file, the range and the code frame.

mod frame;

use oxc::diagnostics::OxcDiagnostic;
use oxc::span::Span;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use viv_identity::{LineIndex, Range};

pub use frame::code_frame;

/// The most diagnostics in one result. The first few are the ones that help.
pub const MAX_DIAGNOSTICS: usize = 100;

/// Messages quote the source, which nothing else bounds.
const MAX_MESSAGE_BYTES: usize = 4000;

/// Whether a diagnostic stops the source from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The source cannot run.
    Error,
    /// The source runs, perhaps after a repair.
    Warning,
}

/// One thing that is wrong with a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Diagnostic {
    /// Whether it stops the source from running.
    pub severity: Severity,
    /// A stable name for its kind, such as `unknown-import`.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub help: Option<String>,
    /// The name of the file.
    pub file: String,
    /// Where it is. A fault of the whole file has an empty range at its start.
    pub range: Range,
    /// The lines around the range, with the range underlined.
    pub frame: String,
}

/// A [`Diagnostic`] that does not know its file yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// See [`Diagnostic::severity`].
    pub severity: Severity,
    /// See [`Diagnostic::code`].
    pub code: &'static str,
    /// See [`Diagnostic::message`].
    pub message: String,
    /// See [`Diagnostic::help`].
    pub help: Option<String>,
    /// Bytes of the text as it was handed in.
    pub span: Span,
}

impl Problem {
    /// Something that stops the source from running.
    #[cold]
    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), help: None, span }
    }

    /// Something that the source runs in spite of.
    #[cold]
    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    /// An error in oxc's own words, at its primary label.
    pub fn from_oxc(code: &'static str, error: &OxcDiagnostic) -> Self {
        let label = error.labels.iter().find(|label| label.primary()).or(error.labels.last());
        let span = label.map_or(Span::empty(0), |label| label.span());
        let help = error.help.as_deref().map(str::to_owned);
        Self { help, ..Self::error(code, span, &*error.message) }
    }

    /// Adds what to do about it.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Whether it stops the source from running.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The public form, for the file named `file` whose text `lines` indexes.
    pub fn locate(self, file: &str, lines: &LineIndex) -> Diagnostic {
        Diagnostic {
            severity: self.severity,
            code: self.code.to_owned(),
            message: clip(self.message),
            help: self.help.map(clip),
            file: file.to_owned(),
            range: lines.range(self.span),
            frame: code_frame(lines, self.span),
        }
    }
}

/// The problems to show, each with its file's number: errors first, then by file and position.
pub(crate) fn in_order(problems: Vec<(usize, Problem)>) -> Vec<(usize, Problem)> {
    // Few are kept, so inserting is quick, and far less code than a sort.
    let mut kept: Vec<(usize, Problem)> = Vec::new();
    let rank = |(file, problem): &(usize, Problem)| (problem.severity, *file, problem.span.start);
    for problem in problems {
        let place = kept.partition_point(|other| rank(other) <= rank(&problem));
        if place < MAX_DIAGNOSTICS && kept[..place].last() != Some(&problem) {
            kept.insert(place, problem);
            kept.truncate(MAX_DIAGNOSTICS);
        }
    }
    kept
}

fn clip(mut text: String) -> String {
    if text.len() > MAX_MESSAGE_BYTES {
        text.truncate(text.floor_char_boundary(MAX_MESSAGE_BYTES));
        text.push('…');
    }
    text
}
