//! The `mappings` of a version 3 source map with one source, written as the code is.

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) struct Mappings {
    pub bytes: Vec<u8>,
    /// The last segment: its generated column, and its source line and column.
    last: (u32, u32, u32),
    starts_line: bool,
}

impl Mappings {
    /// Appends to `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, last: (0, 0, 0), starts_line: true }
    }

    #[inline]
    pub fn end_line(&mut self) {
        self.bytes.push(b';');
        self.last.0 = 0;
        self.starts_line = true;
    }

    /// Maps `generated`, a column of the current line. All numbers count from 0.
    #[inline(always)]
    pub fn add(&mut self, generated: u32, line: u32, column: u32) {
        let step = generated - self.last.0;
        // Most segments are the next word of a copied line, which is as far on in both texts.
        if step < 16 && !self.starts_line && (line, column) == (self.last.1, self.last.2 + step) {
            let digit = BASE64[step as usize * 2];
            self.bytes.extend_from_slice(&[b',', digit, b'A', b'A', digit]);
        } else {
            self.add_any(step, line, column);
        }
        self.last = (generated, line, column);
    }

    fn add_any(&mut self, step: u32, line: u32, column: u32) {
        if !std::mem::take(&mut self.starts_line) {
            self.bytes.push(b',');
        }
        self.number(step as i32);
        self.bytes.push(b'A');
        self.number(line as i32 - self.last.1 as i32);
        self.number(column as i32 - self.last.2 as i32);
    }

    #[inline]
    fn number(&mut self, number: i32) {
        let mut rest = (number.unsigned_abs() << 1) | u32::from(number < 0);
        while rest >= 32 {
            self.bytes.push(BASE64[(rest & 31 | 32) as usize]);
            rest >>= 5;
        }
        self.bytes.push(BASE64[rest as usize]);
    }
}
