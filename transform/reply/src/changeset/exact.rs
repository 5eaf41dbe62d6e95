//! The specification's dialect of unified diff, which applies exactly or not at all.

const NO_BREAK: &str = "\\ No newline at end of file";

/// The side of a hunk that it starts from, or the one that it leads to.
#[derive(Default)]
struct Side {
    /// How many lines come before it.
    start: usize,
    lines: Vec<String>,
}

pub struct Exact(Vec<[Side; 2]>);

fn header(line: &str) -> Option<[(usize, usize); 2]> {
    let (old, new) = line.strip_prefix("@@ -")?.strip_suffix(" @@")?.split_once(" +")?;
    let number =
        |text: &str| text.parse().ok().filter(|_| text.bytes().all(|it| it.is_ascii_digit()));
    let side = |text: &str| {
        let (start, count) = text.split_once(',')?;
        let (start, count): (usize, usize) = (number(start)?, number(count)?);
        Some((start.checked_sub(usize::from(count > 0))?, count))
    };
    Some([side(old)?, side(new)?])
}

impl Exact {
    pub fn read(diff: &str) -> Result<Self, String> {
        let mut lines = diff.split_terminator('\n').zip(1..).peekable();
        let mut hunks = Vec::new();
        while let Some((line, number)) = lines.next() {
            let ranges =
                header(line).ok_or_else(|| format!("its line {number} is not a hunk's header"))?;
            let mut sides = ranges.map(|(start, _)| Side { start, ..Side::default() });
            while let Some((line, _)) = lines.next_if(|it| it.0.starts_with([' ', '-', '+'])) {
                let end = if lines.next_if(|it| it.0 == NO_BREAK).is_some() { "" } else { "\n" };
                for (side, other) in sides.iter_mut().zip(['+', '-']) {
                    side.lines
                        .extend((!line.starts_with(other)).then(|| [&line[1..], end].concat()));
                }
            }
            if sides.iter().zip(ranges).any(|(side, (_, count))| side.lines.len() != count) {
                return Err(format!(
                    "the hunk at its line {number} does not have the lines that it counts"
                ));
            }
            hunks.push(sides);
        }
        Ok(Self(hunks))
    }

    pub fn apply(&self, base: &str) -> Result<String, String> {
        let old = Vec::from_iter(base.split_inclusive('\n'));
        let (mut new, mut at) = (Vec::new(), 0);
        for (index, [before, after]) in self.0.iter().enumerate() {
            let misfit = || {
                format!(
                    "hunk {} does not fit at line {}",
                    index + 1,
                    before.start.saturating_add(1)
                )
            };
            new.extend(old.get(at..before.start).ok_or_else(misfit)?.iter().copied());
            at = before.start + before.lines.len();
            if old.get(before.start..at).is_none_or(|own| own != before.lines)
                || new.len() != after.start
            {
                return Err(misfit());
            }
            new.extend(after.lines.iter().map(String::as_str));
        }
        Ok(new.concat() + &old[at..].concat())
    }
}

/// Whether a diff for review leads from `base` to `content`. It may have headers, and need not mark a lacking last break.
pub fn is_review_of(diff: &str, base: &str, content: &str) -> bool {
    let body = diff.split_inclusive('\n').skip_while(|line| !line.starts_with("@@"));
    let spelt_out = |line: &str| match line.strip_prefix("@@ ").and_then(|it| it.split_once(" @@"))
    {
        Some((ranges, _)) => {
            let counted = ranges
                .split(' ')
                .map(|it| if it.contains(',') { it.to_owned() } else { format!("{it},1") });
            format!("@@ {} @@\n", Vec::from_iter(counted).join(" "))
        }
        None => line.to_owned(),
    };
    let Ok(diff) = Exact::read(&body.map(spelt_out).collect::<String>()) else { return false };
    // The second reading takes what follows the last line break for a line, even if it is empty.
    let ended = |text: &str| if text.is_empty() { String::new() } else { format!("{text}\n") };
    diff.apply(base).is_ok_and(|it| it == content)
        || diff.apply(&ended(base)).is_ok_and(|it| it == ended(content))
}
