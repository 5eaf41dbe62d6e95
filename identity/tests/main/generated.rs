//! Seeded random trees.

use fastrand::Rng;

use crate::marked::compare;

#[derive(Clone)]
struct Element {
    mark: usize,
    tag: &'static str,
    class: u32,
    word: u32,
    children: Vec<Element>,
}

/// With few `words`, most elements have look-alikes. With none, each has a word of its own.
fn grow(rng: &mut Rng, next: &mut usize, depth: u32, words: u32) -> Element {
    *next += 1;
    let (mark, tag, class) = (*next, ["div", "p", "Row"][rng.usize(..3)], rng.u32(..3));
    let word = if words == 0 { mark as u32 } else { rng.u32(..words) };
    let children = (0..rng.u32(..=depth)).map(|_| grow(rng, next, depth - 1, words)).collect();
    Element { mark, tag, class, word, children }
}

fn print(Element { mark, tag, class, word, children }: &Element) -> String {
    let inside: String = children.iter().map(print).collect();
    format!("<{tag}§{tag}{mark} className='c{class}'>w{word}{inside}</{tag}>")
}

fn some_children<'e>(rng: &mut Rng, element: &'e mut Element) -> &'e mut Vec<Element> {
    if element.children.is_empty() || rng.u8(..3) == 0 {
        return &mut element.children;
    }
    let at = rng.usize(..element.children.len());
    some_children(rng, &mut element.children[at])
}

/// Inserts, removes, moves, wraps or restyles something.
fn change(rng: &mut Rng, root: &mut Element, next: &mut usize, words: u32) {
    let mut arriving = grow(rng, next, 0, words);
    let children = some_children(rng, root);
    if !children.is_empty() {
        let at = rng.usize(..children.len());
        match rng.u8(..5) {
            0 => return drop(children.remove(at)),
            1 => return children[at].class += 3,
            2 => {
                arriving.children.push(children.remove(at));
                return children.insert(at, arriving);
            }
            3 => arriving = children.remove(at),
            _ => {}
        }
    }
    let children = some_children(rng, root);
    children.insert(rng.usize(..=children.len()), arriving);
}

fn revisions(seed: u64, words: u32) -> (String, String) {
    let (mut rng, mut next) = (Rng::with_seed(seed), 0);
    let old = grow(&mut rng, &mut next, 4, words);
    let mut new = old.clone();
    (0..rng.u32(1..4)).for_each(|_| change(&mut rng, &mut new, &mut next, words));
    (print(&old), print(&new))
}

#[test]
fn a_revision_matches_itself() {
    for seed in 0..100 {
        let (old, _) = revisions(seed, 1);
        let sites = compare(&old, &old).0.sites;
        assert!(sites.iter().copied().eq(0..sites.len() as i32), "seed {seed}");
    }
}

#[test]
fn no_site_is_given_twice_or_to_another_tag() {
    for seed in 0..300 {
        let (old, new) = revisions(seed, 2);
        let (matched, pairs) = compare(&old, &new);
        let guessed = matched.guesses.iter().map(|&(_, old)| old as i32);
        let mut given: Vec<_> =
            matched.sites.iter().copied().filter(|&it| it >= 0).chain(guessed).collect();
        given.sort_unstable();
        assert!(given.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
        assert!(
            pairs.iter().all(|(mark, found)| found.as_ref().is_none_or(|it| it[..1] == mark[..1])),
            "seed {seed}"
        );
    }
}

#[test]
fn a_survivor_with_words_of_its_own_is_always_found() {
    for seed in 0..300 {
        let (old, new) = revisions(seed, 0);
        for (mark, found) in compare(&old, &new).1 {
            if old.contains(&format!("§{mark} ")) {
                assert_eq!(found, Some(mark), "seed {seed}\n{old}\n{new}");
            }
        }
    }
}
