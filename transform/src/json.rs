//! Reads JSON as `JSON.stringify` writes it, for the calls that a page's first render waits for.
//!
//! An engine compiles each function of the wasm when it is first called, and this is a fraction of
//! serde's code. It reports nothing: whatever it does not expect, it leaves to serde.

use viv_identity::Lanes;

/// The text that is still to be read.
pub struct Reader<'j>(pub &'j str);

impl Reader<'_> {
    /// Passes `word` if it comes next.
    #[inline(never)]
    pub fn eat(&mut self, word: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(word)?;
        Some(())
    }

    /// `true` or `false`.
    pub fn boolean(&mut self) -> Option<bool> {
        let value = self.eat("true").is_some();
        if value { Some(true) } else { self.eat("false").map(|()| false) }
    }

    /// A whole number below 100.
    pub fn small_number(&mut self) -> Option<usize> {
        let digit = |byte: u8| usize::from(byte - b'0');
        let (number, length) = match *self.0.as_bytes() {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => (digit(tens) * 10 + digit(ones), 2),
            [ones @ b'0'..=b'9', ..] => (digit(ones), 1),
            _ => return None,
        };
        self.0 = &self.0[length..];
        Some(number)
    }

    /// Any string.
    #[inline(never)]
    pub fn string(&mut self) -> Option<String> {
        let bytes = self.0.as_bytes();
        let (mut end, mut is_plain) = (1, true);
        (*bytes.first()? == b'"').then_some(())?;
        loop {
            end = Lanes::find(bytes, end, crate::print::needs_escape);
            if *bytes.get(end)? == b'"' {
                break;
            }
            (end, is_plain) = (end + 2, false);
        }
        let (literal, rest) = self.0.split_at(end + 1);
        self.0 = rest;
        if is_plain { Some(literal[1..end].to_owned()) } else { unescape(literal) }
    }

    /// An array of strings.
    #[inline(never)]
    pub fn strings(&mut self) -> Option<Vec<String>> {
        let mut strings = Vec::new();
        self.list("[", "]", &mut |reader| reader.string().map(|string| strings.push(string)))?;
        Some(strings)
    }

    /// An object. `value` gets each key, and reads what follows it.
    #[inline(never)]
    pub fn object(&mut self, value: &mut dyn FnMut(&mut Self, String) -> Option<()>) -> Option<()> {
        self.list("{", "}", &mut |reader| {
            let key = reader.string()?;
            reader.eat(":")?;
            value(reader, key)
        })
    }

    #[inline(never)]
    fn list(
        &mut self,
        open: &str,
        close: &str,
        item: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.eat(open)?;
        let mut separator = "";
        while self.eat(close).is_none() {
            self.eat(std::mem::replace(&mut separator, ","))?;
            item(self)?;
        }
        Some(())
    }
}

#[inline(never)]
fn unescape(literal: &str) -> Option<String> {
    serde_json::from_str(literal).ok()
}
