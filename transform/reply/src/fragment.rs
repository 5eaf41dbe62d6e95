//! Tells a whole file from an answer that is only a part of one.

use oxc::span::Span;
use rustc_hash::FxHashSet;
use viv_transform::repair::fence;
use viv_transform::{Diagnostic, LineIndex, Problem, SourceKind, default_name, kind_of};

use crate::block::Change;
use crate::gaps::{self, facts_of, is_script};
use crate::read::read;
use crate::text::{is_closer, plain};

/// What a line of each form that changes a part starts with.
const OPENINGS: [&str; 5] = ["<<<<<", "@@", "*** Begin Patch", "--- ", "+++ "];

/// Whether `new`, which has no gap, can be all of the file.
pub fn is_whole(name: &str, old: &str, new: &str) -> bool {
    if is_script(name) && old.contains("export default") {
        new.contains("export default")
    } else if old.contains("</html>") {
        new.contains("</html>")
    } else {
        old.trim().is_empty()
            || share_in(old, new) >= 0.5
            || share_in(new, old) < 0.5 && new.len() * 2 > old.len()
    }
}

/// The share of the lines of `one` that `other` has too, leaving out those that any program has.
fn share_in(one: &str, other: &str) -> f32 {
    let known: FxHashSet<&str> = other.lines().map(str::trim).collect();
    let is_telling = |line: &&str| {
        line.len() > 8
            && !is_closer(line)
            && !gaps::has_marker(line)
            && !line.starts_with("import ")
            && !line.starts_with("export default")
    };
    let lines = Vec::from_iter(one.lines().map(str::trim).filter(is_telling));
    let shared = lines.iter().filter(|line| known.contains(*line)).count();
    if lines.is_empty() { 1.0 } else { shared as f32 / lines.len() as f32 }
}

/// False if [`refuse_fragment`] would surely find nothing. It is small, so that it can come first.
pub fn may_be_fragment(text: &str) -> bool {
    gaps::has_marker(text)
        || text.contains("\"old_str\"")
        || text
            .lines()
            .any(|line| OPENINGS.iter().any(|start| line.trim_start().starts_with(start)))
}

/// The error for a text that is to replace `old`, if it is only a change to it. `name` may be empty.
pub fn refuse_fragment(name: &str, old: &str, text: &str) -> Option<Diagnostic> {
    let kind = kind_of(Some(name).filter(|it| !it.is_empty()), old);
    let name = if name.is_empty() { default_name(kind) } else { name };
    let (old, reply) = (plain(old), plain(text));
    let code = fence::find(&reply)
        .map(|it| it.code)
        .filter(|it| !it.is_empty() && kind == SourceKind::Script);
    let new = code.map_or(&*reply, |code| code.source_text(&reply));
    let before = facts_of(name, &old);
    let after = facts_of(if kind == SourceKind::Script { name } else { ".txt" }, new);
    let is_sound = after.error.is_none()
        && after.has_default >= before.has_default
        && after.lacks_of(&before).is_none();

    // A document or a program may show a diff.
    let is_shown = match kind {
        SourceKind::Script => is_sound && after.has_default,
        SourceKind::Html => reply.trim_start().starts_with("<!"),
        _ => !reply.trim_start().starts_with("<<<<<"),
    };
    let blocks = read(&reply, false).blocks;
    let part = blocks.iter().find(|block| matches!(block.change, Change::Part(_)) && !is_shown);
    let gap = gaps::gaps_of(&old, new).into_iter().next().filter(|gap| {
        let is_markup = new[gap.span.clone()].starts_with(['{', '<']);
        let is_kin = share_in(new, &old) > 0.5;
        match gaps::fill(name, &old, new) {
            _ if !is_sound => true,
            Ok(filled) => filled.is_some_and(|it| it.taken > 0) && (is_markup || is_kin),
            Err(_) => {
                (is_kin || is_markup && gap.is_firm)
                    && new.matches('<').count() < old.matches('<').count()
            }
        }
    });
    let offset = code.map_or(0, |code| code.start);
    let gap = gap.map(|it| Span::new(offset + it.span.start as u32, offset + it.span.end as u32));
    let span = part.map(|block| block.span).or(gap)?;
    let message = "The text is only a part of the file on the screen. Pass it to `applyReply`.";
    let problem =
        Problem::error("partial-answer", span, message).with_help("Or send the whole file.");
    // The range has to index the text as it came, whatever its line ends.
    let (at, lines) = (LineIndex::new(&reply).position(span.start), LineIndex::new(text));
    Some(Problem { span: lines.line_span(at.line)?, ..problem }.locate(name, &lines))
}
