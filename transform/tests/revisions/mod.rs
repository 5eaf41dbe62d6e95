//! Matching and editing, from text.

mod edits;

use viv_transform::Source;
use viv_transform::files::Files;
use viv_transform::revisions::{Revision, match_revisions};

fn read(text: &str, is_partial: bool) -> Revision {
    Revision::new(&Files::new(&text.into(), None).unwrap().list, is_partial)
}

#[test]
fn a_growing_stream_keeps_every_site_even_among_twins() {
    let text = "Here:\n```tsx\nconst Dot = () => <i />;\nexport default function App() {\n  return <ul>\
        <li>é</li><li>é</li>{on && <li>é</li>}<li><Dot /><Dot /><Dot /></li></ul>;\n}\n```\n";
    let mut old = read("", true);
    let mut most = 0;
    for end in (1..=text.len()).filter(|&end| text.is_char_boundary(end)) {
        let new = read(&text[..end], end < text.len());
        let before = match_revisions(&old, &old).sites.len();
        let sites = match_revisions(&old, &new).sites;
        let expected = (0..sites.len()).map(|site| if site < before { site as i32 } else { -1 });
        assert_eq!(sites, expected.collect::<Vec<_>>(), "after {:?}", &text[..end]);
        (old, most) = (new, sites.len());
    }
    assert_eq!(most, 9);
}

#[test]
fn sites_are_numbered_through_all_files_that_are_code() {
    let program = |files: &[(&str, &str)]| {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        let source = Source::Files { files, entry: Some("a.tsx".into()) };
        Revision::new(&Files::new(&source, None).unwrap().list, false)
    };
    let old = program(&[("a.tsx", "<a />"), ("x.css", "<i />"), ("b.jsx", "<b />")]);
    let new = program(&[("a.tsx", "<u />;<a />"), ("b.jsx", "<b />"), ("x.json", "<i />")]);
    assert_eq!(match_revisions(&old, &new).sites, [-1, 0, 1]);
}

#[test]
fn nothing_continues_a_source_that_does_not_parse() {
    assert_eq!(
        match_revisions(&read("<a><b /></c>", false), &read("<a><b /></a>", false)).sites,
        [-1, -1]
    );
}
