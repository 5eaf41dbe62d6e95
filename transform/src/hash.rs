//! Short hashes that are the same on every platform. They tell texts apart, and guard no secret.

/// FNV-1a over text without its whitespace.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Hash(u64);

impl Hash {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn of(text: &str) -> Self {
        Self::EMPTY.and_text(text)
    }

    pub fn and_text(self, text: &str) -> Self {
        text.bytes().filter(|byte| !byte.is_ascii_whitespace()).chain([0]).fold(self, Self::step)
    }

    /// Unlike [`and_text`](Self::and_text), it takes whitespace in.
    pub fn and_bytes(self, bytes: &[u8]) -> Self {
        let length = (bytes.len() as u32).to_le_bytes();
        bytes.iter().copied().chain(length).fold(self, Self::step)
    }

    pub fn and(self, other: Self) -> Self {
        other.0.to_le_bytes().into_iter().fold(self, Self::step)
    }

    /// Eight letters and digits.
    pub fn short(self) -> String {
        let bits = self.0 ^ (self.0 >> 24);
        let digit = |at: u32| b"0123456789abcdefghijklmnopqrstuv"[(bits >> (at * 5)) as usize & 31];
        (0..8).map(|at| char::from(digit(at))).collect()
    }

    pub fn step(self, byte: u8) -> Self {
        Self((self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
    }
}
