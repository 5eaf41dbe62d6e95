//! A list of names. An icon set has thousands, so where it can a list stays the text that it came as.

use viv_identity::Lanes;

use crate::json::Reader;

pub(crate) enum Names {
    /// `"a","b"`, where no name holds a quote, a comma or an escape.
    Packed(String),
    Listed(Vec<String>),
}

impl Default for Names {
    fn default() -> Self {
        Self::Packed(String::new())
    }
}

impl Names {
    /// Reads an array of strings.
    #[inline(never)]
    pub fn read(reader: &mut Reader) -> Option<Self> {
        let rest = reader.0.strip_prefix('[')?;
        let ends = |it: Lanes| it.is(b']') | it.is(b'\\') | it.within(0, 0x1F);
        let (inside, after) = rest.split_at(Lanes::find(rest.as_bytes(), 0, ends));
        match after.strip_prefix(']').filter(|_| is_packed(inside.as_bytes())) {
            Some(after) => {
                reader.0 = after;
                Some(Self::Packed(inside.to_owned()))
            }
            None => reader.strings().map(Self::Listed),
        }
    }

    #[inline(never)]
    pub fn has(&self, name: &str) -> bool {
        let (text, name) = match self {
            Self::Listed(names) => return names.iter().any(|listed| listed == name),
            Self::Packed(text) => (text.as_bytes(), name.as_bytes()),
        };
        let first = name.first().copied().unwrap_or(b'"');
        let mut block = 0;
        while block + name.len() < text.len() {
            let is = |ahead, byte| Lanes::at(text, block + ahead).is(byte);
            let mut found = (is(0, b'"') & is(1, first) & is(name.len() + 1, b'"')).bits();
            while found != 0 {
                if text[block + found.trailing_zeros() as usize + 1..].starts_with(name) {
                    // With a comma, it is what lies between names.
                    return name.iter().all(|&byte| byte != b',');
                }
                found &= found - 1;
            }
            block += Lanes::COUNT;
        }
        false
    }

    #[inline(never)]
    pub fn list(&self) -> Vec<&str> {
        match self {
            Self::Listed(names) => names.iter().map(String::as_str).collect(),
            Self::Packed(text) => text.split('"').skip(1).step_by(2).collect(),
        }
    }
}

/// Between the outer quotes, each comma must have a quote on either side, and each quote one comma.
fn is_packed(text: &[u8]) -> bool {
    let is_quoted = matches!(text, [b'"', first, .., b'"'] if *first != b'"' && *first != b',')
        && !matches!(text[text.len() - 2], b'"' | b',');
    let is_sound = |block| {
        let commas = |ahead| Lanes::at(text, block + ahead).is(b',').bits();
        let (before, after) = (commas(0), commas(2));
        let faults = before & after | Lanes::at(text, block + 1).is(b'"').bits() ^ (before | after);
        faults.trailing_zeros() as usize >= Lanes::COUNT.min(text.len() - 2 - block)
    };
    text.is_empty() || is_quoted && (0..text.len() - 2).step_by(Lanes::COUNT).all(is_sound)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(random: &mut fastrand::Rng, letters: &[&str]) -> String {
        (0..random.usize(..5)).map(|_| letters[random.usize(..letters.len())]).collect()
    }

    #[test]
    fn holds_what_serde_reads() {
        let letters = ["a", "b", "é", "Longer", ",", "\"", "]", "\\", "\n", "\",\""];
        let mut random = fastrand::Rng::with_seed(6);
        let mut packed = 0;
        for _ in 0..20_000 {
            let kinds = &letters[..random.usize(2..=letters.len())];
            let names: Vec<_> = (0..random.usize(..12)).map(|_| word(&mut random, kinds)).collect();
            let json = serde_json::to_string(&names).unwrap() + "}";
            let mut reader = Reader(&json);
            let read = Names::read(&mut reader).unwrap();
            assert_eq!(reader.0, "}");
            assert_eq!(read.list(), names);
            for name in names.iter().cloned().chain((0..8).map(|_| word(&mut random, &letters))) {
                assert_eq!(read.has(&name), names.contains(&name), "{name:?} in {json}");
            }
            packed += usize::from(matches!(read, Names::Packed(_)));
        }
        assert!(packed > 2000, "{packed}");
    }

    #[test]
    fn reads_nothing_that_serde_refuses() {
        let parts = ["\"", "\"", ",", "a", "\",\"", "1"];
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..50_000 {
            let json = format!("[{}{}]", word(&mut random, &parts), word(&mut random, &parts));
            if let Some(read) = Names::read(&mut Reader(&json)) {
                let names: Vec<String> = serde_json::from_str(&json).expect(&json);
                assert_eq!(read.list(), names);
            }
        }
    }
}
