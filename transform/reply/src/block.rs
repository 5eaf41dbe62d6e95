//! What a reply asks for, whichever form it came in.

use oxc::span::Span;

/// One change to one file.
#[derive(Debug)]
pub struct Block {
    pub path: Option<String>,
    pub change: Change,
    /// Its first line in the reply.
    pub span: Span,
}

#[derive(Debug)]
pub enum Change {
    /// The file's text, perhaps with gaps.
    Write(String, Claim),
    /// The text of a file that is not there yet.
    Create(String),
    Delete,
    Rename(String),
    /// A change that quotes the text around it.
    Part(Hunk),
    /// Text to go after so many lines.
    Insert(usize, String),
}

/// How firmly a reply says that a text is the whole of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A tag or a tool call says so.
    Stated,
    /// A fence carries the file's path.
    Labelled,
    /// A fence in this language follows a sentence with the path, or no path.
    Loose(String),
}

#[derive(Debug, Default)]
pub struct Hunk {
    pub form: Form,
    pub lines: Vec<(Sign, String)>,
    /// Lines that stand above it in the file, outermost first.
    pub headings: Vec<String>,
    /// The last heading is a line that the reply chose, and not one that a tool found.
    pub follows_heading: bool,
    /// It follows another hunk of the same diff, and so lies further down.
    pub is_later: bool,
    pub is_at_end: bool,
    /// Whether the file ends in a line break afterwards, if the hunk says.
    pub final_break: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// Whole lines.
    #[default]
    Diff,
    /// Whole lines, or else any text.
    Search,
    /// Any text, or else whole lines.
    Tool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Kept,
    Removed,
    Added,
}

impl Hunk {
    /// The hunk that turns the lines `old` into the lines `new`.
    pub fn between(form: Form, old: &[&str], new: &[&str]) -> Self {
        let mut lines = Vec::new();
        let mut push = |sign, texts: &[&str]| {
            lines.extend(texts.iter().map(|&text| (sign, text.to_owned())));
        };
        let mut at = 0;
        for [removed, added] in crate::text::changes(old, new) {
            push(Sign::Kept, &old[at..removed.start]);
            at = removed.end;
            push(Sign::Removed, &old[removed]);
            push(Sign::Added, &new[added]);
        }
        push(Sign::Kept, &old[at..]);
        Self { form, lines, ..Self::default() }
    }

    /// The lines that it looks for.
    pub fn before(&self) -> Vec<&str> {
        self.without(Sign::Added)
    }

    /// The lines that it leaves in their place.
    pub fn after(&self) -> Vec<&str> {
        self.without(Sign::Removed)
    }

    fn without(&self, sign: Sign) -> Vec<&str> {
        self.lines.iter().filter(|line| line.0 != sign).map(|line| &*line.1).collect()
    }
}

impl Change {
    /// What a message calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Write(..) | Self::Create(_) => "a file",
            Self::Delete => "a deletion",
            Self::Rename(_) => "a rename",
            Self::Part(Hunk { form: Form::Diff, .. }) => "a hunk",
            Self::Part(_) => "a search and replace",
            Self::Insert(..) => "an insertion",
        }
    }
}
