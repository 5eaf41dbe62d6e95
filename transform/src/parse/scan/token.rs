//! What the scanner tells apart.

use oxc::span::Span;

/// One token.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    /// Where it is.
    pub span: Span,
    /// What came before it.
    pub previous: Kind,
    /// Whether it is the first on its line.
    pub on_new_line: bool,
}

/// Something that opens and closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nest {
    /// `( )`
    Paren,
    /// The `( )` after `if`, `for` or `while`.
    Head,
    /// `[ ]`
    Bracket,
    /// `{ }` in code.
    Brace,
    /// A template, from its first `${` to its end.
    Template,
    /// An opening tag. It opens with `<name`, and closes with `/>` or becomes an `Element`.
    Tag,
    /// The children of an element, up to `</name>`.
    Element,
    /// `{ }` in JSX.
    Container,
}

/// The kind of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a keyword.
    Word(Word),
    /// A number or a regular expression.
    Literal,
    /// A string in code.
    String,
    /// A template without substitutions.
    Template,
    /// From one substitution of a template to the next.
    TemplateMiddle,
    /// The start of a [`Nest`].
    Open(Nest),
    /// The end of the innermost [`Nest`], whichever bracket was written.
    Close(Nest),
    /// The `>` of an opening tag.
    TagEnd,
    /// An attribute's name, `=` or string.
    Attribute,
    /// The `<…>` after a tag's name.
    TypeArguments,
    /// JSX text.
    Text,
    /// A `>`, `}` or `<` in JSX text.
    Bare,
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// `:`
    Colon,
    /// `?`
    Question,
    /// `.` or `?.`
    Dot,
    /// `=>`
    Arrow,
    /// `=`, or `**`, which also binds to the right.
    Assign,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `|`
    Bar,
    /// `@`
    At,
    /// An operator before its operand.
    Prefix,
    /// An operator between two operands.
    Binary,
    /// An operator after its operand.
    Postfix,
    /// A closing bracket with nothing open.
    Stray,
    /// A string, template, comment, regular expression or closing tag that does not end.
    Unfinished,
}

/// Words, by what they do to the shape of the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// Any other word.
    Name,
    /// `typeof`, `new`, `await` and the like.
    Prefix,
    /// `in`, `as`, `extends` and the like.
    Infix,
    /// `return`, `throw`, `case`
    Statement,
    /// `const`, `var`, `import`
    Declare,
    /// `export`, `default`
    Export,
    /// `if`, `with`
    If,
    /// `else`
    Else,
    /// `for`, `while`, `do`
    Loop,
    /// `try`
    Try,
    /// `catch`, `finally`, `from`: they carry a statement on.
    Continuation,
}

impl Word {
    #[inline]
    pub(super) fn of(word: &[u8]) -> Self {
        match word {
            b"typeof" | b"void" | b"delete" | b"new" | b"await" | b"yield" | b"keyof" => {
                Self::Prefix
            }
            b"in" | b"of" | b"instanceof" | b"as" | b"satisfies" | b"extends" => Self::Infix,
            b"return" | b"throw" | b"case" => Self::Statement,
            b"const" | b"var" | b"import" => Self::Declare,
            b"export" | b"default" => Self::Export,
            b"if" | b"with" => Self::If,
            b"else" => Self::Else,
            b"for" | b"while" | b"do" => Self::Loop,
            b"try" => Self::Try,
            b"catch" | b"finally" | b"from" => Self::Continuation,
            _ => Self::Name,
        }
    }
}

impl Kind {
    /// Whether an operator may come next, rather than an operand.
    #[inline]
    pub fn ends_operand(self) -> bool {
        match self {
            Self::Close(nest) => nest != Nest::Head,
            Self::Word(word) => matches!(word, Word::Name | Word::Continuation),
            kind => matches!(kind, Self::Literal | Self::String | Self::Template | Self::Postfix),
        }
    }
}

impl Token {
    /// Whether the statement before this token has ended without a semicolon.
    #[inline]
    pub fn starts_statement(&self) -> bool {
        let follows_block = self.previous == Kind::Close(Nest::Brace);
        match self.kind {
            _ if !self.on_new_line && !follows_block => false,
            Kind::Word(Word::Infix | Word::Else | Word::Continuation) => false,
            // A type may end in `>` or `void`.
            Kind::Word(Word::Declare | Word::Export)
                if matches!(self.previous, Kind::Greater | Kind::Word(Word::Prefix)) =>
            {
                true
            }
            Kind::Word(_) | Kind::String | Kind::Literal | Kind::Prefix | Kind::At => {
                self.previous.ends_operand()
            }
            _ => false,
        }
    }

    /// The name in an opening or a closing tag. A fragment's is empty.
    pub fn tag_name<'t>(&self, text: &'t str) -> &'t str {
        self.span
            .source_text(text)
            .trim_matches(|c: char| matches!(c, '<' | '/' | '>') || c.is_whitespace())
    }
}
