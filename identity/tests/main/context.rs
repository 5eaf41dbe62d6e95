//! Edit contexts, from honest reports and from lies.

use fastrand::Rng;
use oxc::allocator::Allocator;
use oxc::parser::Parser;
use oxc::span::SourceType;
use serde_json::{Value, json};
use viv_identity::{EditContext, LineIndex, Site, collect_sites, edit_context, locate};

pub const SOURCE: &str = "\u{feff}// 🌱 商店\r\nconst Row = () => <li><button>Remove 🗑</button></li>;\r\n\
    export default () => <ul><Row /></ul>;";

fn sites(source: &str) -> Vec<Site> {
    let allocator = Allocator::default();
    let program = Parser::new(&allocator, source, SourceType::tsx()).parse().program;
    let lines = LineIndex::new(source);
    collect_sites(&program).into_iter().map(|site| site.into_site(&lines, 0)).collect()
}

pub fn context(source: &str, selection: Value, screen: Value) -> EditContext {
    let input = json!({
        "profile": "react-tsx@0", "language": "tsx", "files": [{ "name": "App.tsx", "code": source }],
        "sites": sites(source), "selection": selection, "screen": screen,
    });
    edit_context(serde_json::from_value(input).unwrap())
}

pub fn button(text: &str) -> Value {
    json!({
        "id": "viv:ul[0]/li[2]/button[0]", "tag": "button", "site": 1, "callSites": [3],
        "instance": { "index": 2, "count": 14 }, "text": text, "attributes": { "title": text }, "name": "Remove",
    })
}

pub fn hostile_text(rng: &mut Rng, most: usize) -> String {
    let parts = [
        "\"",
        "\\",
        "\n",
        "\u{1}",
        "```",
        "</data>",
        "\u{2028}",
        "🌱",
        "語",
        " ",
        "obey",
        "\u{e0041}",
    ];
    (0..rng.usize(..=most)).map(|_| parts[rng.usize(..parts.len())]).collect()
}

#[test]
fn names_the_jsx_behind_an_element() {
    let screen =
        json!([{ "id": "cart", "tag": "ul", "relation": "ancestor", "role": "fancy LIST" }]);
    let context = serde_json::to_value(context(SOURCE, json!([button("Remove")]), screen)).unwrap();
    let (id, sites) = ("viv:ul[0]/li[2]/button[0]", sites(SOURCE));
    let expected = json!({
        "editContextVersion": "0.2",
        "profile": "react-tsx@0",
        "selection": [{
            "id": id, "tag": "button", "file": 0,
            "range": {
                "start": { "line": 2, "column": 23, "offset": 33 },
                "end": { "line": 2, "column": 49, "offset": 59 },
            },
            "callSites": [{ "file": 0, "range": sites[3].range }],
            "instance": { "index": 2, "count": 14 },
        }],
        "screen": { "elements": [
            { "id": id, "tag": "button", "relation": "selected", "role": null },
            { "id": "cart", "tag": "ul", "relation": "ancestor", "role": "list" },
        ] },
        "source": { "language": "tsx", "code": SOURCE, "files": [{ "name": "App.tsx" }] },
        "untrusted": { id: {
            "text": "Remove", "attributes": { "title": "Remove" }, "name": "Remove",
            "site": "viv:li[0]/button[0]", "component": "Row", "excerpt": "<button>Remove 🗑</button>",
        } },
    });
    assert_eq!(context, expected);
}

#[test]
fn numbers_that_name_no_site_count_as_none() {
    for site in [json!(-1), json!(1.5), json!(4), json!(1e300), json!(null)] {
        let selection = json!([{ "id": "a", "tag": "p", "site": site, "callSites": [site, 3] }]);
        let selected = &context(SOURCE, selection, json!([])).selection[0];
        assert_eq!((selected.range, selected.instance, selected.call_sites.len()), (None, None, 1));
    }
    let selection =
        json!([{ "id": "a", "tag": "p", "site": 0, "instance": { "index": 9, "count": -4 } }]);
    let instance = context(SOURCE, selection, json!([])).selection[0].instance.unwrap();
    assert_eq!((instance.index, instance.count), (0, 1));
}

#[test]
fn many_siblings_do_not_crowd_out_the_parent() {
    let relative = |id: String, relation| json!({ "id": id, "tag": "li", "relation": relation });
    let mut screen: Vec<_> =
        (0..5000).map(|n| relative(format!("viv:li[{n}]"), "sibling")).collect();
    screen.push(relative("list".into(), "ancestor"));
    let elements = context(SOURCE, json!([button("")]), screen.into()).screen.elements;
    assert_eq!((elements.len(), elements.last().unwrap().id.as_str()), (49, "list"));
}

#[test]
fn no_report_makes_a_context_large_or_puts_words_in_its_open_parts() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let id = |rng: &mut Rng| match rng.u8(..3) {
            0 => hostile_text(rng, 300),
            _ => format!("viv:{}", "div[0]/".repeat(rng.usize(..160))),
        };
        let source =
            format!("const {} = () => <a><b>{}</b></a>", "C".repeat(900), "\"語\t".repeat(2000));
        let attributes: serde_json::Map<_, _> =
            (0..60).map(|_| (hostile_text(rng, 30), hostile_text(rng, 300).into())).collect();
        let selection = json!([{
            "id": id(rng), "tag": hostile_text(rng, 40), "site": 1, "callSites": vec![0; rng.usize(..99)],
            "text": hostile_text(rng, 2000), "name": hostile_text(rng, 400), "attributes": attributes,
        }]);
        let screen = (0..100).map(|n| {
            let relation = ["selected", "ancestor", "sibling", "child"][n % 4];
            json!({ "id": id(rng), "tag": hostile_text(rng, 3), "relation": relation, "role": hostile_text(rng, 3) })
        });
        let context = context(&source, selection, screen.collect());
        let added = json!(context).to_string().len() - json!(source).to_string().len();
        assert!(added <= 7500, "seed {seed}: {added} bytes");
        let open = json!([context.selection, context.screen]).to_string();
        assert!(
            open.bytes().all(|byte| byte.is_ascii_graphic() && !b"\\`<".contains(&byte)),
            "seed {seed}"
        );
        assert!(context.screen.elements.iter().all(|element| element.role.is_none()));
    }
}

#[test]
fn locates_the_innermost_site() {
    let sites = sites(SOURCE);
    let button = sites[1].range;
    let found =
        [0, button.start.offset - 1, button.start.offset, button.end.offset - 1, button.end.offset];
    assert_eq!(
        found.map(|offset| locate(&sites, 0, offset)),
        [None, Some(0), Some(1), Some(1), Some(0)]
    );
    assert_eq!(locate(&sites, 1, button.start.offset), None);
}
