//! The few words that the frame prepares for, if a file names them.
//!
//! ```text
//! history.state   window.onresize = …   confirm("Sure?")   theme === "dark"
//! ```
//!
//! Names, members, keys and whole strings count. Comments and the text of an element do not.

use super::Emitter;

impl<'a> Emitter<'_, 'a> {
    #[inline]
    pub(super) fn mention(&mut self, name: &'a str) {
        let is_wanted = match name.as_bytes() {
            b"state" | b"innerHeight" | b"confirm" | b"prompt" => true,
            [b'o', b'n', event @ ..] => event.len() > 2 && event.iter().all(u8::is_ascii_lowercase),
            _ => false,
        };
        if is_wanted {
            self.mentions.insert(name);
        }
    }

    pub(super) fn mention_string(&mut self, text: &'a str) {
        if text == "dark" {
            self.mentions.insert(text);
        }
        self.mention(text);
    }
}
