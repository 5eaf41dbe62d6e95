//! The `mappings` of a version 3 source map with one source, written as the code is.

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) struct Mappings {
    /// Longer than what is written, so that a segment is a few stores, whatever its length.
    bytes: Vec<u8>,
    length: usize,
    /// The last segment: its generated column, and its source line and column.
    last: (u32, u32, u32),
    starts_line: bool,
}

impl Mappings {
    /// Appends to `head`, with room for about `size` bytes.
    pub fn new(head: &str, size: usize) -> Self {
        let mut bytes = vec![0; head.len() + size];
        bytes[..head.len()].copy_from_slice(head.as_bytes());
        Self { bytes, length: head.len(), last: (0, 0, 0), starts_line: true }
    }

    pub fn finish(mut self, tail: &str) -> String {
        self.bytes.truncate(self.length);
        self.bytes.extend_from_slice(tail.as_bytes());
        String::from_utf8(self.bytes).unwrap_or_default()
    }

    #[inline(always)]
    pub fn end_line(&mut self) {
        self.put(b';'.into(), 1);
        self.last.0 = 0;
        self.starts_line = true;
    }

    /// Maps `generated`, a column of the current line. All numbers count from 0.
    pub fn add(&mut self, generated: u32, line: u32, column: u32) {
        let last = std::mem::replace(&mut self.last, (generated, line, column));
        let step = |to: u32, from: u32| signed(to.wrapping_sub(from) as i32);
        let numbers = [step(generated, last.0), step(line, last.1), step(column, last.2)];
        let has_comma = !std::mem::take(&mut self.starts_line);
        if (numbers[0] | numbers[1] | numbers[2]) >= 1024 {
            return self.add_long(has_comma, numbers);
        }
        // Built from its end.
        let segment = before(numbers[1], before(numbers[2], (0, 0)));
        let (digits, length) =
            before(numbers[0], (segment.0 << 8 | u64::from(b'A'), segment.1 + 1));
        let skipped = usize::from(!has_comma);
        self.put((digits << 8 | u64::from(b',')) >> (skipped * 8), length + 1 - skipped);
    }

    /// Maps the place that is `step` columns past the last one in both texts. It is below 512.
    #[inline(always)]
    pub fn add_further(&mut self, step: u32) {
        self.last = (self.last.0 + step, self.last.1, self.last.2 + step);
        let (digits, length) = before(step << 1, (0, 0));
        let rest = (digits << 16 | u64::from(u16::from_le_bytes(*b"AA"))) << (length * 8);
        self.put((rest | digits) << 8 | u64::from(b','), 2 * length + 3);
    }

    #[cold]
    fn add_long(&mut self, has_comma: bool, [generated, line, column]: [u32; 3]) {
        self.put(b','.into(), has_comma.into());
        for mut rest in [generated, 0, line, column] {
            while rest >= 32 {
                self.put(BASE64[(rest & 31 | 32) as usize].into(), 1);
                rest >>= 5;
            }
            self.put(BASE64[rest as usize].into(), 1);
        }
    }

    /// Appends the first `length` bytes of `word`.
    #[inline(always)]
    fn put(&mut self, word: u64, length: usize) {
        let at = self.length;
        match self.bytes.get_mut(at..at.wrapping_add(8)).and_then(<[u8]>::first_chunk_mut) {
            Some(room) => *room = word.to_le_bytes(),
            None => self.grow(word),
        }
        self.length = at + length;
    }

    #[cold]
    fn grow(&mut self, word: u64) {
        self.bytes.truncate(self.length);
        self.bytes.extend_from_slice(&word.to_le_bytes());
        self.bytes.resize(self.bytes.len() * 2, 0);
    }
}

/// The sign goes in the lowest bit.
#[inline(always)]
fn signed(number: i32) -> u32 {
    (number.unsigned_abs() << 1) | u32::from(number < 0)
}

/// Puts the one or two digits of `number`, which is below 1024, before `length` others.
#[inline(always)]
fn before(number: u32, (digits, length): (u64, usize)) -> (u64, usize) {
    let count = 1 + usize::from(number >= 32);
    (digits << (count * 8) | u64::from(DIGITS[number as usize % 1024]), length + count)
}

static DIGITS: [u16; 1024] = {
    let mut digits = [0; 1024];
    let mut number = 0;
    while number < 1024 {
        digits[number] = u16::from_le_bytes(match number {
            ..32 => [BASE64[number], 0],
            _ => [BASE64[number & 31 | 32], BASE64[number >> 5]],
        });
        number += 1;
    }
    digits
};

#[cfg(test)]
mod tests {
    use sourcemap::vlq::parse_vlq_segment;

    use super::Mappings;

    #[test]
    fn reads_back_as_it_was_written() {
        let mut random = fastrand::Rng::with_seed(4);
        let (mut mappings, mut expected) = (Mappings::new("", 0), vec![Vec::new()]);
        let mut last = [0u32; 3];
        for _ in 0..20_000 {
            let (most, segments) = (1 << random.u32(1..22), expected.last_mut().unwrap());
            let next = match random.u8(..8) {
                0 => {
                    mappings.end_line();
                    expected.push(Vec::new());
                    last[0] = 0;
                    continue;
                }
                1..4 if !segments.is_empty() => {
                    let step = random.u32(..most.min(512));
                    mappings.add(last[0] + step, last[1], last[2] + step);
                    [last[0] + step, last[1], last[2] + step]
                }
                _ => {
                    let mut near = |it: u32| random.u32(it.saturating_sub(most)..it + most);
                    let next = [near(last[0]).max(last[0]), near(last[1]), near(last[2])];
                    mappings.add(next[0], next[1], next[2]);
                    next
                }
            };
            let step = |at: usize| i64::from(next[at]) - i64::from(last[at]);
            segments.push(vec![step(0), 0, step(1), step(2)]);
            last = next;
        }
        let read = |line: &str| -> Vec<_> {
            line.split_terminator(',').map(|it| parse_vlq_segment(it).unwrap()).collect()
        };
        assert_eq!(mappings.finish("").split(';').map(read).collect::<Vec<_>>(), expected);
    }
}
