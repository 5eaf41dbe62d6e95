use std::collections::BTreeMap;

use viv_transform::limits::{MAX_LEFT_CHAIN, MAX_NESTING, MAX_RIGHT_CHAIN, MAX_SOURCE_BYTES};
use viv_transform::prefix::complete;

use super::transform;

/// Text before, what opens a level (`#` is its number), the middle, what closes one, and text after.
type Shape = [String; 5];

/// The wasm's tests read the same file.
fn shapes() -> BTreeMap<String, BTreeMap<String, Shape>> {
    serde_json::from_str(include_str!("nesting.json")).unwrap()
}

fn nest([before, open, middle, close, after]: &Shape, depth: u32) -> String {
    let opening: String = (0..depth).map(|level| open.replace('#', &level.to_string())).collect();
    format!("{before}{opening}{middle}{}{after}", close.repeat(depth as usize))
}

fn first_code(text: &str) -> Option<String> {
    transform(text, "App.tsx").diagnostics.first().map(|diagnostic| diagnostic.code.clone())
}

#[test]
fn nesting_within_the_limits_works() {
    // Some shapes open several brackets for each level.
    for (group, depth) in [
        ("compound", 200),
        ("brackets", MAX_NESTING),
        ("right", MAX_RIGHT_CHAIN),
        ("left", MAX_LEFT_CHAIN),
    ] {
        let shapes = &shapes()[group];
        let refused: Vec<_> = shapes
            .keys()
            .filter(|name| first_code(&nest(&shapes[*name], depth)).is_some())
            .collect();
        assert!(refused.is_empty(), "{refused:?}");
    }
    assert_eq!(first_code(&nest(&shapes()["brackets"]["elements"], 2000)).unwrap(), "too-deep");
}

#[test]
fn nesting_of_100_000_is_refused() {
    for (name, shape) in shapes().values().flatten() {
        let text = nest(shape, 100_000);
        assert_eq!(first_code(&text).as_deref(), Some("too-deep"), "{name}");
        assert!(!complete(&text, "App.tsx").visible);
    }
}

#[test]
fn nesting_that_misleads_the_scanner_has_room_on_the_stack() {
    let deep = format!("{}1{}", "[".repeat(20_000), "]".repeat(20_000));
    // The scanner takes the division for a regular expression.
    assert_eq!(first_code(&format!("x = {{}}\n/ {deep} / 2")), None);
}

#[test]
fn nesting_that_the_parser_would_read_again_and_again_is_refused() {
    for (open, close) in [("a < (b = ", ")"), ("a<{[", "]:1}")] {
        let text = |depth| format!("x = {}1{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(first_code(&text(8)), None);
        assert_eq!(first_code(&text(14)).unwrap(), "too-deep");
    }
}

#[test]
fn long_flat_code_is_not_nesting() {
    let many =
        |part: &str| (0..5000).map(|n| part.replace('#', &n.to_string())).collect::<String>();
    for text in [
        format!(
            "x = '{0}'; y = `{0}`; /* {0} */ z = /{1}/; // {0}",
            many("([{<a>"),
            many("\\([(]")
        ),
        format!("x = <p>{}</p>", many("it's (so :) <b>a</b> {a ? b : c}")),
        format!("x = [{}]", many("{ id: -#, a: b.c(d) < 1, e: () => !f },")),
        format!("x = `{}`", many("${a + b}")),
        format!("switch (a) {{ {} b }}", many("case #: ")),
        format!("interface A {{ {} }}", many("a#?: Array<B>\nb#: () => void\n")),
        format!("class A {{ {} }}", many("m#(): void {} ")),
        format!("type A = {}", many("| 'icon-#'\n")),
        many("const a# = b.c + 1\n"),
        many("if (a) b(); else c()\n"),
        many("if(a){b()}"),
        many("type A# = Array<B>\n"),
        many("export const f# = <T,>(a: T) => a < 1\n"),
        many("const a# = [1] as const\n"),
        format!("class A {{ {} }}", many("@a m#() {}\n")),
        format!("class A {{ {} }}", many("@a.b(1) p#: Array<B>\n")),
        format!("class A {{ {} m() {{}} }}", many("@a ")),
        format!("class A {{ {} }}", many("[m#]() {} ")),
        format!("class A {{ {} }}", many("*m#() {} ")),
        format!("interface A {{ {} }}", many("(a: #): B\n")),
        format!("interface A {{ {} }}", many("[a#]: void\n")),
        format!("interface A {{ {} }}", many("'a-#': Array<B>\n")),
        format!("type A = {}", many("| B.C#[] | -# | typeof a\n")),
        format!("type A = {}", many("& { a#: 1 }")),
        format!("let a: {}", many("| 'a#' | 'b#'")),
    ] {
        assert_eq!(first_code(&text), None, "{}", &text[..60]);
    }
}

#[test]
fn the_operands_of_a_chain_do_not_add_up() {
    for (link, count) in
        [("a.b(!c.d).e + ", 2000), ("a.b < 1 && ", 1000), ("a.b < 1 ? c.d() : ", 1000)]
    {
        assert_eq!(first_code(&format!("x = {}1", link.repeat(count))), None, "{link}");
    }
}

#[test]
fn size_has_a_limit_well_above_4_mb() {
    let row = format!("  {{ text: \"{}\" }},\n", "word ".repeat(200));
    assert_eq!(first_code(&format!("export const rows = [\n{}];", row.repeat(4400))), None);
    assert_eq!(first_code(&" ".repeat(MAX_SOURCE_BYTES + 1)).unwrap(), "too-large");
}
