//! Finds the program in a Markdown answer.
//!
//! The prose and the fences are then overwritten with spaces, so that no byte of the program moves.

use oxc::span::Span;

use super::reasoning;
use crate::Problem;
use crate::parse::scan::{Kind, Scanner, Word};

/// A block this many times as long as any other is the program, and the others are about it.
const DOMINANCE: u32 = 3;

const SCRIPT_LANGUAGES: [&str; 10] = [
    "tsx",
    "jsx",
    "ts",
    "js",
    "typescript",
    "javascript",
    "react",
    "mjs",
    "typescriptreact",
    "javascriptreact",
];

/// Where the program is in a text that has fences or reasoning.
pub struct Fenced {
    /// The best candidate. It is empty if no block holds a program.
    pub code: Span,
    /// Whether its closing fence has been written.
    pub is_closed: bool,
    /// The warning for the repair, or the error if there is not just one reading.
    pub problem: Problem,
}

#[derive(Clone, Copy)]
struct Block {
    fence: Span,
    code: Span,
    is_script: bool,
    is_closed: bool,
}

/// Looks for fences, outside any reasoning. One inside a template, a comment or JSX text is not one.
pub fn find(text: &str) -> Option<Fenced> {
    match reasoning::find(text).as_slice() {
        [] => find_from(text, next_fence(text, 0)?),
        reasoning => Some(find_in_answer(text, reasoning)),
    }
}

fn find_in_answer(text: &str, reasoning: &[Span]) -> Fenced {
    let mut answer = String::with_capacity(text.len());
    for span in reasoning {
        answer.push_str(&text[answer.len()..span.start as usize]);
        push_blank(&mut answer, span.source_text(text));
    }
    let rest = Span::new(answer.len() as u32, text.len() as u32);
    answer.push_str(rest.source_text(text));
    let tag = Span::empty(reasoning[0].start);
    match next_fence(&answer, 0).and_then(|first| find_from(&answer, first)) {
        // Code without an opening fence starts after the reasoning, which is still in the text.
        Some(fenced) if fenced.code.start == 0 && fenced.code.end > rest.start => {
            Fenced { code: Span::new(rest.start, fenced.code.end), ..fenced }
        }
        Some(fenced) => fenced,
        None if rest.source_text(text).trim().is_empty() => {
            Fenced { code: Span::empty(0), is_closed: false, problem: only_reasoning(tag) }
        }
        None => Fenced { code: rest, is_closed: false, problem: reasoning_ignored(tag) },
    }
}

fn find_from(text: &str, first: Span) -> Option<Fenced> {
    let blocks = if starts_like_code(text) {
        // The opening fence was part of the prompt, or a line of comment stands above it.
        let fence = closing_fence(text, 0, None)?;
        let code = Span::new(0, fence.start);
        if Scanner::new(text, code, true)
            .any(|token| token.kind != Kind::String && token.kind != Kind::Semicolon)
        {
            vec![Block { fence, code, is_script: true, is_closed: true }]
        } else {
            blocks(text, fence)
        }
    } else {
        blocks(text, first)
    };
    let first = blocks.first()?;
    let mut scripts: Vec<Block> = blocks.iter().copied().filter(|block| block.is_script).collect();
    scripts.sort_by_key(|block| std::cmp::Reverse(block.code.size()));
    let Some(&longest) = scripts.first() else {
        return Some(Fenced {
            code: Span::empty(0),
            is_closed: false,
            problem: no_program(first.fence),
        });
    };
    let (block, problem) = match choose(text, &scripts) {
        Some(block) => (block, unwrapped(block.fence, blocks.len() - 1)),
        None => (longest, several_programs(scripts[1].fence, scripts.len())),
    };
    Some(Fenced { code: block.code, is_closed: block.is_closed, problem })
}

/// `text` up to the end of `code`, with spaces for what comes before it. Lines stay as they were.
pub fn blank_before(text: &str, code: Span) -> String {
    let mut kept = String::with_capacity(text.len() + 256);
    push_blank(&mut kept, &text[..code.start as usize]);
    kept + code.source_text(text)
}

/// Appends a space for each byte of `text` but those that end a line.
pub fn push_blank(to: &mut String, text: &str) {
    to.extend(
        text.bytes().map(|byte| if matches!(byte, b'\n' | b'\r') { byte as char } else { ' ' }),
    );
}

/// Whether the text opens as a program does, rather than as a sentence.
pub fn starts_like_code(text: &str) -> bool {
    let Some(first) = Scanner::whole(text, false).next() else { return true };
    let line = text[first.span.start as usize..].lines().next().unwrap_or("").trim_end();
    let opens_template = line.ends_with('`') && line.matches('`').count() == 1;
    match first.kind {
        _ if opens_template || line.ends_with([';', '{', '(']) => true,
        Kind::Word(Word::Name) => {
            let declares = [
                "function",
                "let",
                "class",
                "type",
                "interface",
                "enum",
                "async",
                "namespace",
                "declare",
                "abstract",
                "using",
            ];
            declares.contains(&first.span.source_text(text))
        }
        Kind::Word(_) | Kind::Unfinished | Kind::At => true,
        Kind::String => first.span.source_text(text)[1..].starts_with("use "),
        // A fence below a comment.
        Kind::Template | Kind::Prefix => {
            text.trim_start_matches('\u{feff}').trim_start().starts_with('/')
        }
        _ => false,
    }
}

/// The next run of three or more backticks or tildes from `from` on.
pub fn next_fence(text: &str, mut from: usize) -> Option<Span> {
    let bytes = text.as_bytes();
    loop {
        let start = from + memchr::memchr2(b'`', b'~', &bytes[from..])?;
        from = start + bytes[start..].iter().take_while(|&&byte| byte == bytes[start]).count();
        if from - start >= 3 {
            return Some(Span::new(start as u32, from as u32));
        }
    }
}

fn starts_line(text: &str, fence: Span) -> bool {
    let before = text[..fence.start as usize].trim_end_matches([' ', '\t', '\u{feff}']);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

fn ends_line(text: &str, fence: Span) -> bool {
    let after = text[fence.end as usize..].trim_start_matches([' ', '\t']);
    after.is_empty() || after.starts_with(['\n', '\r'])
}

fn blocks(text: &str, first: Span) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut next = Some(first);
    while let Some(fence) = next {
        let after = &text[fence.end as usize..];
        // A backtick on the same line makes it inline code.
        let info = &after[..after.find(['\n', '\r', '`', '~']).unwrap_or(after.len())];
        let start = fence.end as usize + info.len();
        let language =
            info.trim_start().split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
        let is_known = SCRIPT_LANGUAGES.iter().any(|known| known.eq_ignore_ascii_case(language))
            || SCRIPT_LANGUAGES.iter().any(|known| {
                info.trim_end().rsplit_once('.').is_some_and(|(_, end)| end == *known)
            });
        if text[start..].starts_with(['`', '~']) || !(starts_line(text, fence) || is_known) {
            next = next_fence(text, start);
            continue;
        }
        let is_script = is_known || (language.is_empty() && starts_like_code(&text[start..]));
        let close = if is_script {
            closing_fence(text, start, Some(fence))
        } else {
            let mut fences = std::iter::successors(next_fence(text, start), |last| {
                next_fence(text, last.end as usize)
            });
            fences.find(|&close| closes(text, fence, close))
        };
        let code = Span::new(start as u32, close.map_or(text.len() as u32, |close| close.start));
        let fence = Span::new(fence.start, start as u32);
        blocks.push(Block { fence, code, is_script, is_closed: close.is_some() });
        next = close.and_then(|close| next_fence(text, close.end as usize));
    }
    blocks
}

fn closes(text: &str, opening: Span, fence: Span) -> bool {
    ends_line(text, fence) && fence.source_text(text).starts_with(opening.source_text(text))
}

/// The first fence from `from` on that stands among the code, not inside one of its tokens.
fn closing_fence(text: &str, from: usize, opening: Option<Span>) -> Option<Span> {
    let mut tokens = Scanner::new(text, Span::new(from as u32, text.len() as u32), true);
    let mut token = tokens.next()?;
    let mut fence = Span::empty(from as u32);
    loop {
        fence = next_fence(text, fence.end as usize)?;
        let fits = match opening {
            Some(opening) => closes(text, opening, fence),
            None => starts_line(text, fence),
        };
        if !fits {
            continue;
        }
        while token.span.end <= fence.start {
            token = tokens.next()?;
        }
        let is_inside = match token.kind {
            _ if token.span.start > fence.start => true,
            _ if token.span.start == fence.start => false,
            // In code that breaks off, the fence looks like text or like the end of a template.
            Kind::Text => {
                text[token.span.end as usize..].starts_with("</")
                    && !text[token.span.start as usize..fence.start as usize]
                        .trim_end()
                        .ends_with([';', ')'])
            }
            Kind::Unfinished => opening.is_none(),
            _ => token.span.end > fence.end,
        };
        if !is_inside {
            return Some(fence);
        }
    }
}

/// The one program among `scripts`, which are sorted longest first.
fn choose(text: &str, scripts: &[Block]) -> Option<Block> {
    let [longest, others @ ..] = scripts else { return None };
    let has = |block: &Block, needles: &[&str]| {
        needles.iter().any(|needle| block.code.source_text(text).contains(needle))
    };
    // How to use the program, or how to configure a tool for it.
    let is_aside = |block: &Block| {
        block.code.size() < longest.code.size()
            && (has(block, &["export default {", "module.exports"])
                || !has(block, &["export ", "function ", "=>", "class "]))
    };
    let others: Vec<&Block> = others.iter().filter(|block| !is_aside(block)).collect();
    let exports = |block: &Block| has(block, &["export default"]);
    let is_local = |block: &Block| has(block, &["from \"./", "from './"]);
    let mut exporters = others.iter().copied().chain([longest]).filter(|block| exports(block));
    match (exporters.next(), exporters.next()) {
        (Some(only), None) if !is_local(only) => Some(*only),
        _ => others
            .iter()
            .all(|block| block.code.size() * DOMINANCE <= longest.code.size())
            .then_some(*longest),
    }
}

/// The warning that the program was taken from a fence, and `ignored` others were not.
pub fn unwrapped(fence: Span, ignored: usize) -> Problem {
    let rest = match ignored {
        0 => "the text around it was".to_owned(),
        1 => "the text around it and 1 other block were".to_owned(),
        _ => format!("the text around it and {ignored} other blocks were"),
    };
    Problem::warning(
        "markdown-fence",
        fence,
        format!("The code was taken from a Markdown fence; {rest} ignored."),
    )
    .with_help("Send the code alone.")
}

fn reasoning_ignored(start: Span) -> Problem {
    Problem::warning("reasoning", start, "The reasoning before the code was ignored.")
        .with_help("Send the code alone.")
}

fn only_reasoning(start: Span) -> Problem {
    Problem::error("no-code", start, "The text has reasoning, and no code outside it.")
        .with_help("Close the reasoning, and send one module after it.")
}

fn no_program(fence: Span) -> Problem {
    Problem::error(
        "no-code",
        fence,
        "The text is Markdown, and none of its code blocks is JavaScript or TypeScript.",
    )
    .with_help("Send one module, alone or in a ```tsx fence.")
}

fn several_programs(fence: Span, count: usize) -> Problem {
    let message = format!(
        "The text has {count} blocks of code, and it is not clear which one is the program."
    );
    Problem::error("several-fences", fence, message)
        .with_help("Put the whole program in one block, with one default export.")
}
