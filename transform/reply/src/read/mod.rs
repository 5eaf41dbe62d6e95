//! Cuts a reply into blocks and prose. Each form has a file of its own, which reads on from a line that opens it.

mod diff;
mod fence;
pub mod path;
mod search;
mod tags;
mod tool;

use oxc::span::Span;
use viv_transform::Problem;

use crate::block::{Block, Change};
use crate::text::is_blank;

#[derive(Default)]
pub struct Reply {
    pub blocks: Vec<Block>,
    pub prose: String,
    /// An error says why the reply cannot be read, and a warning what was passed over.
    pub problems: Vec<Problem>,
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    reply: Reply,
    /// The marks of an open fence that holds blocks, and how far it is indented.
    wrapper: Option<(&'t str, usize)>,
    /// The path that the next block is for, if it names none.
    path: Option<String>,
    /// The path of the open tag, which no line overrules.
    tagged_path: Option<String>,
    /// A tag around blocks that has yet to be closed.
    envelope: Option<Span>,
    /// Where the last line of prose starts in `reply.prose`, unless a block has come since.
    above: Option<usize>,
    /// The text is the start of a reply, so its last line may grow.
    is_partial: bool,
}

/// `text` has LF for each line's end. Of a partial text, the blocks that are whole are read.
pub fn read(text: &str, is_partial: bool) -> Reply {
    let mut reader = Reader {
        text,
        at: 0,
        reply: Reply::default(),
        wrapper: None,
        path: None,
        tagged_path: None,
        envelope: None,
        above: None,
        is_partial,
    };
    while reader.at < text.len() {
        let start = reader.at;
        _ = reader.fence()
            || reader.search()
            || reader.patch()
            || reader.diff()
            || reader.tool_calls();
        // A line may look like a form's start, and yet be nothing that the form reads.
        if reader.at == start {
            reader.prose_and_tags();
        }
    }
    if let Some(span) = reader.envelope {
        reader.unfinished(span, "closing tag");
    }
    let mut reply = reader.reply;
    reply.prose = reply.prose.trim().to_owned();
    reply
}

/// The line that starts at byte `at`, without its end.
fn line_at(text: &str, at: usize) -> &str {
    let rest = text.get(at..).unwrap_or_default();
    &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// The next line, less the indentation of the fence around it.
    fn peek(&self) -> &'t str {
        dedent(line_at(self.text, self.at), self.wrapper.map_or(0, |it| it.1))
    }

    fn span(&self) -> Span {
        Span::sized(self.at as u32, line_at(self.text, self.at).len() as u32)
    }

    fn take(&mut self) -> Option<&'t str> {
        let line = (self.at < self.text.len()).then(|| self.peek());
        self.at = (self.span().end as usize + 1).min(self.text.len());
        line
    }

    fn push(&mut self, path: Option<String>, change: Change, span: Span) {
        self.above = None;
        self.reply.blocks.push(Block { path, change, span });
    }

    /// Runs of blank lines, as blocks leave them, become one.
    fn say(&mut self, line: &str) {
        let prose = &mut self.reply.prose;
        if !is_blank(line) {
            self.above = Some(prose.len());
            prose.push_str(line.trim_end());
            prose.push('\n');
        } else if !prose.ends_with("\n\n") {
            prose.push('\n');
        }
    }

    /// The path that is all of the line above, which is then no prose.
    fn take_path_above(&mut self) -> Option<String> {
        let start = self.above?;
        let path = path::of_label(&self.reply.prose[start..])?.to_owned();
        self.reply.prose.truncate(start);
        self.above = None;
        Some(path)
    }

    fn path_in_sentence_above(&self) -> Option<String> {
        path::in_sentence(&self.reply.prose[self.above?..]).map(str::to_owned)
    }

    /// The path for a block that carries none: that of its tag, the line above, its fence, or the block before.
    fn inherited_path(&mut self) -> Option<String> {
        let above = self.take_path_above().or_else(|| self.path_in_sentence_above());
        self.path = above.or(self.path.take());
        self.tagged_path.clone().or(self.path.clone())
    }

    /// The reply ends inside the block at `span`.
    fn unfinished(&mut self, span: Span, lacking: &str) {
        self.at = self.text.len();
        if !self.is_partial {
            let number = self.reply.blocks.len() + 1;
            let message = format!("The reply ends before the {lacking} of block {number}.");
            let problem = Problem::error("reply-unfinished", span, message);
            self.reply.problems.push(problem.with_help("Send the whole reply again."));
        }
    }

    fn malformed(&mut self, span: Span, reason: &str, help: &str) {
        let message = format!("Block {} {reason}", self.reply.blocks.len() + 1);
        self.reply.problems.push(Problem::error("reply-malformed", span, message).with_help(help));
    }

    fn skipped(&mut self, span: Span, what: &str) {
        let message = format!("{what} was skipped: a reply only changes files.");
        self.reply.problems.push(Problem::warning("reply-skipped", span, message));
    }
}

fn dedent(line: &str, width: usize) -> &str {
    &line[line.bytes().take(width).take_while(|&byte| byte == b' ').count()..]
}
