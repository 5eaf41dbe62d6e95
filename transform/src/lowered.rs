//! The slow path, for TypeScript that means something at run time (enums, decorators and the like).
//!
//! Such a file is lowered and printed by oxc. That text, JavaScript with JSX, then takes the same
//! path as any other, and an [`Origin`] leads from it back to what was handed in.

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::span::Span;
use viv_identity::LineIndex;

use crate::parse::scan::{Kind, Scanner};
use crate::{Problem, typescript};

/// Indentation costs the depth again for each line, so code that nests deeper than this gets none.
const MAX_INDENTED: usize = 48;

/// Offsets in a generated text, each with the offset that it stands for, sorted by the first.
pub(crate) struct Origin(Vec<(u32, u32)>);

impl Origin {
    /// Where the token at `generated` came from.
    pub fn offset(&self, generated: u32) -> u32 {
        let after = self.0.partition_point(|&(offset, _)| offset <= generated);
        self.0.get(after.saturating_sub(1)).map_or(0, |&(_, original)| original)
    }

    /// Right for names and literals, which keep their length. Otherwise only its start is.
    pub fn span(&self, generated: Span) -> Span {
        Span::sized(self.offset(generated.start), generated.size())
    }
}

/// Lowers `program` in place and prints it. With an error among `problems` there is no text.
pub(crate) fn lower<'a>(
    allocator: &'a Allocator,
    program: &mut Program<'a>,
    problems: &mut Vec<Problem>,
) -> Option<(&'a str, Origin)> {
    crate::needs_whole();
    problems.extend(typescript::lower(allocator, program));
    if problems.iter().any(Problem::is_error) {
        return None;
    }
    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        indent_width: usize::from(is_shallow(program)),
        source_map_path: Some("lowered".into()),
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).build(program);
    let code = allocator.alloc_str(&printed.code);
    let (generated, original) = (LineIndex::new(code), LineIndex::new(program.source_text));
    let pairs = printed.map.iter().flat_map(|map| map.get_tokens()).filter_map(|token| {
        Some((
            generated.byte_offset_at(token.get_dst_line() + 1, token.get_dst_col() + 1)?,
            original.byte_offset_at(token.get_src_line() + 1, token.get_src_col() + 1)?,
        ))
    });
    Some((code, Origin(pairs.collect())))
}

fn is_shallow(program: &Program) -> bool {
    let mut depth = 0usize;
    Scanner::whole(program.source_text, program.source_type.is_jsx()).all(|token| {
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth -= 1,
            _ => {}
        }
        depth <= MAX_INDENTED
    })
}

pub(crate) fn not_lowered(span: Span) -> Problem {
    Problem::error("unsupported", span, "This syntax cannot be turned into JavaScript here.")
        .with_help("Write it as plain JavaScript.")
}
