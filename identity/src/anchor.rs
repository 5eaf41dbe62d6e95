//! Marks by which a site is found again, in a source of which nothing else is known.
//!
//! A mark is the hash of something that was true of this site alone: its code, its words, or its
//! neighbours. In a later source each mark votes for the sites that it is true of. Hosts store marks,
//! so what is hashed here, and how, never changes.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// One site of a program. A list of them is in source order.
pub struct AnchorSite<'s> {
    /// The name of its file.
    pub file: &'s str,
    /// The text of that file.
    pub text: &'s str,
    /// Its bytes there.
    pub span: Range<usize>,
    /// Its tag.
    pub tag: &'s str,
    /// The component whose code holds it.
    pub component: &'s str,
}

/// What a vote of each mark counts. The first [`CONTENT`] say what a site is, and the rest where it is.
const WEIGHTS: [u32; 17] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1];
const CONTENT: usize = 5;
const ENOUGH: u32 = 2;
/// How many siblings on each side are remembered as being other sites.
const RIVALS: usize = 2;

type Hash = u64;

fn hash(parts: &[Hash]) -> Hash {
    parts.iter().fold(0xCBF2_9CE4_8422_2325, |state, part| {
        let spread = (state ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        spread ^ (spread >> 31)
    })
}

/// Formatting and the choice of quotes do not count. An empty text is 0.
fn of_text(text: &str) -> Hash {
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    bytes.fold(0, |state, byte| hash(&[state, if byte == b'\'' { b'"' } else { byte }.into()]))
}

/// Where the start tag ends, or else the text.
fn end_of_head(text: &str) -> usize {
    let (mut depth, mut is_quoted) = (0, false);
    let end = text.find(|letter| {
        match letter {
            '"' if depth == 0 => is_quoted = !is_quoted,
            '{' if !is_quoted => depth += 1,
            '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == '>' && depth == 0 && !is_quoted
    });
    end.filter(|_| text.starts_with('<')).map_or(0, |at| at + 1)
}

#[derive(Clone, Default)]
struct Facts {
    tag: Hash,
    /// Its file and its component.
    home: Hash,
    /// Its tag and its attributes.
    head: Hash,
    /// All its code.
    whole: Hash,
    /// Its code without tags, or 0.
    words: Hash,
    parent: Option<usize>,
    children: Vec<usize>,
}

fn read(sites: &[AnchorSite]) -> Vec<Facts> {
    let mut facts = vec![Facts::default(); sites.len()];
    let mut open: Vec<usize> = Vec::new();
    for (index, site) in sites.iter().enumerate() {
        while open
            .pop_if(|last| sites[*last].file != site.file || sites[*last].span.end < site.span.end)
            .is_some()
        {}
        facts[index].parent = open.last().copied();
        open.last().into_iter().for_each(|&parent| facts[parent].children.push(index));
        open.push(index);
    }
    for (index, site) in sites.iter().enumerate().rev() {
        let (tag, mut at) = (of_text(site.tag), site.span.start);
        let (mut head, mut whole, mut words) = (None, 0, 0);
        for child in facts[index].children.iter().map(|&child| Some(child)).chain([None]) {
            let (end, next) = child.map_or((site.span.end, 0), |child| {
                (sites[child].span.start, sites[child].span.end)
            });
            let code = site.text.get(at..end).unwrap_or_default();
            let mut inside = code;
            if head.is_none() {
                let end = Some(end_of_head(code))
                    .filter(|&end| end > 0 || !code.starts_with('<'))
                    .unwrap_or(code.len());
                head = Some(hash(&[tag, of_text(&code[..end])]));
                inside = &code[end..];
            }
            let inside =
                inside.rsplit_once("</").filter(|_| child.is_none()).map_or(inside, |it| it.0);
            let (below, said) =
                child.map_or((0, 0), |child| (facts[child].whole, facts[child].words));
            whole = hash(&[whole, of_text(code), below]);
            let own = if inside.contains(char::is_alphanumeric) { of_text(inside) } else { 0 };
            words = [own, said]
                .into_iter()
                .filter(|&it| it != 0)
                .fold(words, |words, it| hash(&[words, it]));
            at = next;
        }
        let home = hash(&[of_text(site.file), of_text(site.component)]);
        facts[index] = Facts {
            tag,
            home,
            head: head.unwrap_or(tag),
            whole,
            words,
            ..std::mem::take(&mut facts[index])
        };
    }
    facts
}

/// For each key, how many before it are the same, and how many are in all.
fn ranks(keys: &[Hash]) -> Vec<[Hash; 2]> {
    let mut counts: FxHashMap<Hash, Hash> = FxHashMap::default();
    let before = Vec::from_iter(
        keys.iter().map(|&key| *counts.entry(key).and_modify(|it| *it += 1).or_insert(1) - 1),
    );
    keys.iter().zip(before).map(|(key, before)| [before, counts[key]]).collect()
}

/// The sites of one source, ready to be marked or found.
pub struct Anchors {
    /// For each site. A mark that does not apply is 0.
    marks: Vec<[u32; WEIGHTS.len()]>,
    /// For each site, its siblings and its place among them.
    places: Vec<(usize, usize)>,
    families: Vec<Vec<usize>>,
}

impl Anchors {
    /// Reads every site once.
    pub fn new(sites: &[AnchorSite]) -> Self {
        let facts = read(sites);
        let each = |key: &dyn Fn(usize, &Facts) -> Hash| {
            Vec::from_iter(facts.iter().enumerate().map(|(at, it)| key(at, it)))
        };
        let (mut numbers, mut families) = (FxHashMap::default(), Vec::<Vec<usize>>::new());
        let kin = each(&|_, it| it.parent.map_or(it.home, |parent| parent as Hash));
        let places = Vec::from_iter(kin.iter().enumerate().map(|(index, key)| {
            let family = *numbers.entry(*key).or_insert(families.len() as Hash) as usize;
            families.resize(families.len().max(family + 1), Vec::new());
            families[family].push(index);
            (family, families[family].len() - 1)
        }));
        let twins = ranks(&each(&|at, it| hash(&[kin[at], it.head])));
        let cousins = ranks(&each(&|at, it| hash(&[kin[at], it.tag])));

        // A landmark is a site with no children whose code stands once.
        let copies = ranks(&each(&|_, it| it.whole));
        let landmark = |last: &mut Hash, at: usize| {
            let found = *last;
            if facts[at].children.is_empty() && copies[at][1] == 1 {
                *last = facts[at].whole;
            }
            Some(hash(&[found, facts[at].head]))
        };
        let after = Vec::from_iter((0..facts.len()).scan(0, landmark));
        let mut before = Vec::from_iter((0..facts.len()).rev().scan(0, landmark));
        before.reverse();
        let [since, until] = [ranks(&after), ranks(&before)];

        let mut paths = Vec::new();
        let marks = facts.iter().enumerate().map(|(at, it)| {
            let (family, place) = places[at];
            let whole_of = |site: Option<&usize>| site.map_or(0, |&site| facts[site].whole);
            let [previous, next] = [place.wrapping_sub(1), place + 1]
                .map(|place| whole_of(families[family].get(place)));
            let (around, above) = it
                .parent
                .map_or((it.home, it.home), |parent| (facts[parent].whole, facts[parent].head));
            paths.push(hash(&[
                it.parent.map_or(it.home, |parent| paths[parent]),
                it.tag,
                cousins[at][0],
            ]));
            let [first, last] = [it.children.first(), it.children.last()].map(whole_of);
            let marks: [(&[Hash], bool); WEIGHTS.len()] = [
                (&[it.whole], true),
                (&[it.whole, it.home], true),
                (&[it.whole], it.words != 0 || first != 0),
                (&[it.tag, it.words], it.words != 0),
                (&[it.tag, it.words, it.home], it.words != 0),
                (&[it.head, it.home], true),
                (&[it.head], true),
                (&[it.tag, it.home], sites[at].tag.starts_with(char::is_uppercase)),
                (&[it.head, first], first != 0),
                (&[it.head, last], last != first),
                (&[it.head, around, twins[at][0]], it.parent.is_some()),
                (&[it.head, previous, twins[at][1]], previous != 0),
                (&[it.head, next, twins[at][1]], next != 0),
                (&[after[at], since[at][0], since[at][1]], true),
                (&[before[at], until[at][0], until[at][1]], true),
                (&[it.tag, above, previous, next], previous != 0 || next != 0),
                (&[paths[at], cousins[at][1]], true),
            ];
            std::array::from_fn(|kind| {
                if marks[kind].1 {
                    (hash(&[kind as Hash, hash(marks[kind].0)]) >> 34) as u32 | 1
                } else {
                    0
                }
            })
        });
        Self { marks: marks.collect(), places, families }
    }

    /// A number for each kind of mark, 0 where it is not the site's alone. Then come marks of its siblings.
    pub fn marks(&self, site: usize) -> Option<Vec<u32>> {
        let own = self.marks.get(site)?;
        let is_sole =
            |kind: usize| self.marks.iter().filter(|other| other[kind] == own[kind]).count() == 1;
        let sole = (0..own.len()).map(|kind| if is_sole(kind) { own[kind] } else { 0 });
        let (family, place) = self.places[site];
        let siblings = self.families[family]
            .iter()
            .take(place + 1 + RIVALS)
            .skip(place.saturating_sub(RIVALS));
        let rivals = siblings.flat_map(|&other| {
            let other = &self.marks[other];
            [3, 0]
                .into_iter()
                .find(|&kind| other[kind] != 0 && other[kind] != own[kind])
                .map(|kind| other[kind])
        });
        Some(sole.chain(rivals).collect())
    }

    /// The one site that the marks speak for.
    pub fn find(&self, marks: &[u32]) -> Option<usize> {
        let (marks, rivals) = marks.split_at_checked(WEIGHTS.len())?;
        let scores = self.marks.iter().map(|own| {
            let votes = |kinds: Range<usize>| {
                kinds
                    .filter(|&it| own[it] != 0 && own[it] == marks[it])
                    .map(|it| WEIGHTS[it])
                    .sum::<u32>()
            };
            let is_rival = rivals.contains(&own[0]) || rivals.contains(&own[3]);
            if is_rival {
                (false, 0)
            } else {
                (votes(0..CONTENT) >= ENOUGH, votes(0..WEIGHTS.len()))
            }
        });
        let scores = Vec::from_iter(scores);
        let best = scores.iter().max().filter(|best| best.1 >= ENOUGH)?;
        let mut holders = (0..scores.len()).filter(|&site| scores[site] == *best);
        holders.next().filter(|_| holders.next().is_none())
    }
}
