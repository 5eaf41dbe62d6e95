//! Takes the blocks of a reply to their files, one after another.

use oxc::span::Span;
use serde::Serialize;
use viv_transform::repair::fence::starts_like_code;
use viv_transform::{Diagnostic, LineIndex, Problem, Severity, default_name, kind_of, limits};

use crate::block::{Block, Change, Claim, Hunk};
use crate::fragment::is_whole;
use crate::gaps::{self, is_script};
use crate::read::{Reply, path, read};
use crate::refusal::Refusal;
use crate::text::{is_blank, plain};
use crate::workspace::{Outcome, Source, Workspace, normal};

/// What diagnostics call the reply itself.
const REPLY: &str = "reply";

/// Each refusal reads the whole of its file.
const MAX_REFUSALS: usize = 5;

/// A reply that was applied.
#[derive(Debug, Serialize)]
pub struct Applied {
    /// Every file of the new source.
    pub files: Vec<Outcome>,
    /// The change as a unified diff.
    pub diff: String,
    /// What the reply says besides its blocks and its reasoning.
    pub prose: String,
    /// Warnings of what was passed over.
    pub diagnostics: Vec<Diagnostic>,
}

/// A reply of which nothing was applied.
#[derive(Debug, Serialize)]
pub struct Refused {
    /// As [`Applied::prose`].
    pub prose: String,
    /// The errors come first.
    pub diagnostics: Vec<Diagnostic>,
}

/// How many blocks of a reply's start are whole.
pub fn count_blocks(reply: &str) -> usize {
    read(&plain(reply), true).blocks.len()
}

/// Applies every block of `reply`, or none. Of a partial reply, it applies those that are whole.
pub fn apply_reply(source: &Source, reply: &str, is_partial: bool) -> Result<Applied, Refused> {
    if let Some(problem) = limits::check(reply) {
        let diagnostics = vec![problem.locate(REPLY, &LineIndex::new(""))];
        return Err(Refused { prose: String::new(), diagnostics });
    }
    let reply = plain(reply);
    let Reply { mut blocks, mut prose, mut problems } = read(&reply, is_partial);
    let is_code = !prose.is_empty() && (starts_like_code(&prose) || prose.starts_with('<'));
    if blocks.is_empty() && problems.is_empty() && is_code && !is_partial {
        // Reading it as prose has changed its blank lines, unless reasoning had to go.
        let text =
            if reply.trim_start().starts_with("<think") { prose + "\n" } else { reply.clone() };
        let change = Change::Write(text, Claim::Loose(String::new()));
        blocks.push(Block { path: None, change, span: Span::empty(0) });
        prose = String::new();
    }
    pass_over_examples(&mut blocks, &mut problems);
    if blocks.is_empty() && !problems.iter().any(Problem::is_error) {
        let problem =
            Problem::error("reply-empty", Span::empty(0), "The reply holds no change to a file.");
        problems.push(
            problem
                .with_help("Send whole files in fences, a diff, or blocks to search and replace."),
        );
    }

    let lines = LineIndex::new(&reply);
    problems.sort_by_key(|problem| problem.severity);
    let mut diagnostics =
        Vec::from_iter(problems.into_iter().take(20).map(|it| it.locate(REPLY, &lines)));
    let mut workspace = Workspace::new(source);
    let mut refusals = Vec::new();
    if diagnostics.iter().all(|it| it.severity != Severity::Error) {
        if source.is_lone {
            name_lone_text(&mut workspace, &blocks);
        }
        for (number, block) in blocks.iter().enumerate() {
            let mut file = None;
            let Err(refusal) = apply(&mut workspace, block, &mut file) else { continue };
            refusals.push(diagnose(&refusal, number, block, file, &workspace, &lines));
            if refusals.len() == MAX_REFUSALS {
                break;
            }
        }
    }
    diagnostics.splice(0..0, refusals);
    if diagnostics.first().is_some_and(|it| it.severity == Severity::Error) {
        return Err(Refused { prose, diagnostics });
    }
    let (files, diff) = workspace.finish(false);
    Ok(Applied { files, diff, prose, diagnostics })
}

/// Beside a block that is surely a change, a fence with no path and no gap only shows something.
fn pass_over_examples(blocks: &mut Vec<Block>, problems: &mut Vec<Problem>) {
    let is_example = |block: &Block| matches!(&block.change, Change::Write(text, Claim::Loose(_)) if block.path.is_none() && !gaps::has_marker(text));
    let size =
        |block: &Block| if let Change::Write(text, _) = &block.change { text.len() } else { 0 };
    let mut sizes = Vec::from_iter(blocks.iter().map(size));
    sizes.sort_unstable();
    // Among fences alone, one that is far longer than the others is the file.
    let longest = match sizes[..] {
        _ if !blocks.iter().all(is_example) => usize::MAX,
        [.., second, first] if second * 3 <= first => first,
        _ => 0,
    };
    for block in blocks.extract_if(.., |block| is_example(block) && size(block) < longest) {
        let message = "A fence that names no file was skipped.";
        problems.push(
            Problem::warning("reply-skipped", block.span, message).with_help("Give its path."),
        );
    }
}

/// A lone text has no path that a model could know, so one of the reply's paths is taken for it.
fn name_lone_text(workspace: &mut Workspace, blocks: &[Block]) {
    let own = workspace.name(0).to_owned();
    let extension = |path: &str| path.rsplit('.').next().unwrap_or_default().to_owned();
    let base = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    let is_alike =
        |path: &str| is_script(path) && is_script(&own) || extension(path) == extension(&own);
    let mut paths: Vec<(String, &Change)> = Vec::new();
    for block in blocks {
        let path = block.path.as_deref().and_then(|path| normal(path).ok());
        paths.extend(path.filter(|path| is_alike(path)).map(|path| (path, &block.change)));
    }
    // Each path with the first thing that is done to it.
    paths.sort_by(|a, b| a.0.cmp(&b.0));
    paths.dedup_by(|a, b| a.0 == b.0);
    let old = workspace.text(0).unwrap_or_default();
    let needs_file = |change: &Change| match change {
        Change::Write(text, _) => gaps::has_marker(text),
        other => !matches!(other, Change::Create(_)),
    };
    let replaces =
        |change: &Change| matches!(change, Change::Write(text, _) if is_whole(&own, &old, text));
    let only = |test: &dyn Fn(&(String, &Change)) -> bool| {
        let mut found = paths.iter().filter(|it| test(it));
        found.next().filter(|_| found.next().is_none())
    };
    let found = only(&|it| base(&it.0) == base(&own))
        .or_else(|| only(&|it| needs_file(it.1)))
        .or_else(|| {
            only(&|it| {
                paths.len() == 1 && replaces(it.1) && blocks.iter().all(|it| it.path.is_some())
            })
        });
    if let Some((path, _)) = found {
        workspace.call_lone(path);
    }
}

/// `file` is set once it is known which the block is for.
fn apply(
    workspace: &mut Workspace,
    block: &Block,
    file: &mut Option<usize>,
) -> Result<(), Refusal> {
    let path = block.path.as_deref().map(normal).transpose()?;
    let makes_file = match &block.change {
        Change::Write(text, _) => !gaps::has_firm_marker(text),
        other => matches!(other, Change::Create(_)),
    };
    *file = match &path {
        Some(path) if makes_file => workspace.at(path),
        Some(path) => Some(existing(workspace, path)?),
        None if makes_file && workspace.all().next().is_none() => None,
        None => Some(unnamed(workspace, &block.change)?),
    };
    let Some(file) = *file else {
        if let Change::Write(text, _) | Change::Create(text) = &block.change {
            workspace
                .create(path.as_deref().unwrap_or(default_name(kind_of(None, text))), text.clone());
        }
        return Ok(());
    };
    let not_text =
        || Refusal::new("reply-not-found", "is for a file that is not text.", "Leave it out.");
    match &block.change {
        Change::Write(text, claim) => {
            let old = workspace.text(file).unwrap_or_default();
            workspace.write(file, written(workspace.name(file), &old, text, claim)?);
        }
        Change::Create(text) if workspace.text(file).is_some_and(|old| is_blank(&old)) => {
            workspace.write(file, text.clone());
        }
        Change::Create(_) => return Err(exists("makes a file that is there already.")),
        Change::Delete => workspace.delete(file),
        Change::Rename(to) => match normal(to)? {
            to if workspace.at(&to).is_some_and(|other| other != file) => {
                return Err(exists(&format!("would replace `{to}`.")));
            }
            to => workspace.rename(file, &to),
        },
        Change::Part(hunk) => workspace.lines(file).ok_or_else(not_text)?.change(hunk)?,
        Change::Insert(line, text) => {
            workspace.lines(file).ok_or_else(not_text)?.insert(*line, text)?
        }
    }
    Ok(())
}

fn written(name: &str, old: &str, text: &str, claim: &Claim) -> Result<String, Refusal> {
    // A comment that only gave the path is the file's own if it stood there before.
    let label = old.lines().next().filter(|line| {
        *claim == Claim::Labelled && path::in_comment(line).is_some() && !text.starts_with(line)
    });
    let text = label.map_or(text.to_owned(), |label| [label, text].join("\n"));
    if let Some(filled) = gaps::fill(name, old, &text)? {
        return Ok(filled.text);
    }
    let is_part = match claim {
        Claim::Stated => false,
        Claim::Labelled => is_script(name) && old.contains("export ") && !text.contains("export"),
        Claim::Loose(_) => !is_whole(name, old, &text),
    };
    if !is_part {
        return Ok(text);
    }
    let help = "Send the whole file, or mark what stays with `// ... existing code ...`, or search and replace.";
    Err(Refusal::new("reply-fragment", "is only a part of the file, and does not say which.", help))
}

fn existing(workspace: &Workspace, path: &str) -> Result<usize, Refusal> {
    let found = workspace.at(path).map_or_else(|| workspace.near(path), |file| vec![file]);
    match found[..] {
        [file] => Ok(file),
        [] => Err(among(
            "reply-no-file",
            "is for a file that is not there.",
            workspace,
            workspace.all(),
        )),
        _ => Err(among(
            "reply-ambiguous",
            "could be for several files.",
            workspace,
            found.into_iter(),
        )),
    }
}

/// The file of a block that has no path: the only one that it can be for.
fn unnamed(workspace: &mut Workspace, change: &Change) -> Result<usize, Refusal> {
    let mut files = Vec::from_iter(workspace.all());
    match change {
        Change::Write(_, Claim::Loose(language)) if !language.is_empty() => {
            files.retain(|&file| is_in_language(workspace.name(file), language));
        }
        Change::Part(_) | Change::Insert(..) if workspace.source.is_lone => {
            files.retain(|&file| file == 0)
        }
        Change::Part(hunk) if files.len() > 1 => files.retain(|&file| holds(workspace, file, hunk)),
        _ => {}
    }
    match files[..] {
        [file] => Ok(file),
        _ => Err(among(
            "reply-no-path",
            "does not say which file it is for.",
            workspace,
            workspace.all(),
        )),
    }
}

fn holds(workspace: &mut Workspace, file: usize, hunk: &Hunk) -> bool {
    workspace.lines(file).is_some_and(|lines| lines.holds(hunk))
}

fn is_in_language(name: &str, language: &str) -> bool {
    let extension = match language {
        "javascript" | "typescript" | "react" | "typescriptreact" | "javascriptreact" => "tsx",
        "markdown" => "md",
        "mermaid" => "mmd",
        "xml" => "svg",
        other => other,
    };
    name.ends_with(&format!(".{extension}"))
        || is_script(name) && is_script(&format!(".{extension}"))
}

fn among(
    code: &'static str,
    reason: &str,
    workspace: &Workspace,
    files: impl Iterator<Item = usize>,
) -> Refusal {
    let names = Vec::from_iter(files.take(40).map(|file| format!("`{}`", workspace.name(file))));
    let help = match names[..] {
        [] => "Send whole files.".to_owned(),
        _ => format!("Give the whole path of one of these: {}.", names.join(", ")),
    };
    Refusal::new(code, reason, help)
}

fn exists(reason: &str) -> Refusal {
    Refusal::new("reply-file-exists", reason, "Change that file, or delete it first.")
}

/// A refusal that is about lines of a file points there, and any other at the block.
fn diagnose(
    refusal: &Refusal,
    number: usize,
    block: &Block,
    file: Option<usize>,
    workspace: &Workspace,
    reply: &LineIndex,
) -> Diagnostic {
    let name = file.map(|file| workspace.name(file)).or(block.path.as_deref());
    let of = name.map_or(String::new(), |name| format!(" for `{name}`"));
    let message = format!("Block {}, {}{of}, {}", number + 1, block.change.name(), refusal.reason);
    let text = file.and_then(|file| workspace.text(file)).unwrap_or_default();
    let problem =
        |span| Problem::error(refusal.code, span, message).with_help(refusal.help_with(&text));
    let lines = LineIndex::new(&text);
    let span = refusal.lines.first().and_then(|range| {
        let last = (range.end as u32).min(lines.line_count());
        Some(lines.line_span(range.start as u32 + 1)?.merge(lines.line_span(last)?))
    });
    match name.zip(span) {
        Some((name, span)) => problem(span).locate(name, &lines),
        None => problem(block.span).locate(REPLY, reply),
    }
}
