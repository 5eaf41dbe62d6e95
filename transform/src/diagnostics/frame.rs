//! Code frames.
//!
//! ```text
//!   1 | import React from "react";
//! > 2 | import axios from "axios";
//!     |                   ^^^^^^^
//!   3 |
//! ```

use std::fmt::Write;

use oxc::span::Span;
use viv_identity::LineIndex;

/// The most characters shown of one line.
const WIDTH: usize = 160;

/// How many characters stay in view before the place, in a line that is too long.
const LEAD: usize = 60;

/// The line where `span` starts, underlined, between its neighbours. Its size is bounded.
pub fn code_frame(lines: &LineIndex, span: Span) -> String {
    let source = lines.source();
    let start = source.floor_char_boundary(span.start as usize);
    let end = source.floor_char_boundary(span.end as usize).max(start);
    let marked = lines.position(start as u32).line;
    let last = (marked + 1).min(lines.line_count());
    let gutter = last.ilog10() as usize + 1;

    let mut frame = String::new();
    for number in marked.saturating_sub(1).max(1)..=last {
        let Some(line) = lines.line_span(number) else { break };
        let (from, to) = (line.start as usize, line.end as usize);
        if number != marked {
            let text = shown(&source[from..to], WIDTH);
            _ = writeln!(frame, "{}", format!("  {number:>gutter$} | {text}").trim_end());
            continue;
        }
        let start = start.min(to);
        let mut before = &source[from..start];
        let mut ellipsis = "";
        if source[from..to].chars().nth(WIDTH).is_some()
            && let Some((cut, _)) = before.char_indices().nth_back(LEAD)
        {
            (before, ellipsis) = (&before[cut..], "…");
        }
        let before = format!("{ellipsis}{}", shown(before, WIDTH));
        let room = WIDTH.saturating_sub(before.chars().count()).max(1);
        let text = format!("> {number:>gutter$} | {before}{}", shown(&source[start..to], room));
        let carets = "^".repeat(columns(&shown(&source[start..end.min(to)], room)).max(1));
        let indent = " ".repeat(columns(&before));
        _ = writeln!(frame, "{}\n  {:gutter$} | {indent}{carets}", text.trim_end(), "");
    }
    frame.truncate(frame.trim_end().len());
    frame
}

/// At most `most` characters, with nothing in them that would move a terminal's cursor.
fn shown(text: &str, most: usize) -> String {
    let mut letters = text.chars().filter(|&letter| letter != '\u{feff}');
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut shown: String = letters.by_ref().take(most).map(visible).collect();
    if letters.next().is_some() {
        shown.push('…');
    }
    shown
}

/// The width in a terminal, near enough: CJK and emoji take two cells.
fn columns(text: &str) -> usize {
    let width = |letter: char| match letter as u32 {
        0x300..=0x36F | 0x200B..=0x200D | 0xFE00..=0xFE0F => 0,
        0x2E80..=0xA4CF | 0xAC00..=0xD7A3 | 0xF900..=0xFAFF | 0xFF00..=0xFF60 | 0x1F300.. => 2,
        _ => 1,
    };
    text.chars().map(width).sum()
}
