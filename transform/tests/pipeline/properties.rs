//! Whatever the text: no panic, every range inside the source, and output that parses.

use fastrand::Rng;
use oxc::allocator::Allocator;
use oxc::parser::Parser;
use oxc::span::SourceType;
use viv_transform::{Extras, LineIndex, Options, Output, Source, Transformer, tables, trace};

use super::{files, profile};

const SEED: &str = r#"import React, { useState as state, type T } from "react"
import * as all from "icons"
export * from "kit"
abstract class A<T> extends all.Check<T> implements B { private x?: T; static async *[y]<U>(this: T, z?: 1): T {} }
export const Row = React.memo(<T,>({ a = 1 }: T, ...b: T[]): T => a! as T + 1 satisfies T)
export default function App() {
  const [n] = state<1>(0), o = { state }
  for (const é of "🍜") try { api.invoke(`a${n}`) } catch (e: any) { continue } finally { import("kit") }
  return <ul key={n} {...o} a="&amp;" b=<i/>> x &lt; {n}<Row.B {...o} key="k" /><>{...o}</></ul>
}"#;

const PIECES: [&str; 24] = [
    "\n",
    "\r",
    "\u{2028}",
    " ",
    ";",
    "/* c */",
    "// c\n",
    "🍜",
    "!",
    "?",
    "(",
    ")",
    "{",
    "}",
    "<T>",
    " as T",
    ": T",
    "async ",
    "export ",
    "<a/>",
    "enum E {A}",
    "`",
    "\\",
    ",",
];

fn mutate(rng: &mut Rng, seed: &str, pieces: &[&str]) -> String {
    let mut text = seed.to_owned();
    for _ in 0..rng.usize(1..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + if rng.bool() { 0 } else { rng.usize(..12) });
        text.replace_range(
            start..end,
            if rng.u8(..4) == 0 { "" } else { pieces[rng.usize(..pieces.len())] },
        );
    }
    text
}

fn assert_parses(code: &str, source_type: SourceType, text: &str) {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, source_type).parse();
    let error = parsed.diagnostics.errors().next();
    assert!(error.is_none(), "{error:?}\n{text}\n=>\n{code}");
}

fn assert_linked_parses(output: &Output, text: &str) {
    for module in output.linked.iter().flat_map(|linked| &linked.modules) {
        assert_parses(&format!("({})", module.code), SourceType::cjs(), text);
    }
}

#[test]
fn changed_scripts() {
    let (mut rng, mut transformer, profile) =
        (Rng::with_seed(7), Transformer::default(), profile());
    let options = Options { profile: Some(&profile), standalone: true, ..Options::default() };
    let mut passed = 0;
    for _ in 0..1500 {
        let text = mutate(&mut rng, SEED, &PIECES);
        let output = transformer.transform(&text.as_str().into(), &options);
        let lines = LineIndex::new(&text);
        let ranges = output.diagnostics.iter().map(|it| it.range);
        for range in ranges.chain(output.sites.iter().map(|it| it.range)) {
            assert_eq!(lines.range(lines.span(range)), range, "{text}");
        }
        if !output.ok {
            continue;
        }
        passed += 1;
        assert_parses(&output.code, SourceType::mjs(), &text);
        assert_linked_parses(&output, &text);
        let map = sourcemap::SourceMap::from_slice(output.map.as_bytes()).unwrap();
        let code = LineIndex::new(&output.code);
        for token in map.tokens() {
            assert!(token.get_src_line() < lines.line_count(), "{text}");
            assert!(token.get_dst_line() < code.line_count(), "{text}");
        }
    }
    assert!(passed > 150, "only {passed} of the texts were programs");
}

#[test]
fn the_tables_hold_what_the_output_does() {
    let (mut rng, mut transformer, profile) =
        (Rng::with_seed(10), Transformer::default(), profile());
    let options = Options { profile: Some(&profile), ..Options::default() };
    for _ in 0..300 {
        let text = mutate(&mut rng, SEED, &PIECES);
        let source = match rng.bool() {
            true => text.as_str().into(),
            false => files(
                None,
                &[("App.tsx", "export { default } from './b'; <a />"), ("b.tsx", &text)],
            ),
        };
        let output = transformer.transform(&source, &options);
        let mut extras = Extras::default();
        extras.site_table = Some(String::new());
        let without_sites = transformer.run_with(&source, &options, false, &mut extras);
        assert_eq!(without_sites, Output { sites: Vec::new(), ..output.clone() });
        assert_eq!(extras.site_table.unwrap(), tables::sites(&output.sites));

        let mut expected = serde_json::to_value(&output).unwrap();
        let read = |json: String| serde_json::from_str::<serde_json::Value>(&json).unwrap();
        assert_eq!(read(tables::imports(&output.imports)), expected["imports"]);
        if let Some(linked) = &output.linked {
            expected["linked"]["modules"] =
                serde_json::json!(Vec::from_iter(linked.modules.iter().map(|it| &it.facts)));
        }
        expected.as_object_mut().unwrap().retain(|key, value| {
            !value.is_null() && !matches!(key.as_str(), "code" | "map" | "sites" | "imports")
        });
        assert_eq!(read(tables::summary(&output)), expected);
    }
}

#[test]
fn changed_style_sheets_and_data() {
    let css = "@import './a.json'; .a:not(.b) :global(.c), .d\\:e { x: url(a;b) 'y'; composes: a } /* . */";
    let pieces =
        ["'", "\"", "\\", "(", ")", "{", "}", ".", "é", "/*", ":global", "url(", "\n", ";"];
    let mut rng = Rng::with_seed(8);
    for _ in 0..1000 {
        let (css, json) =
            (mutate(&mut rng, css, &pieces), mutate(&mut rng, "{\"é\":\n[1]}", &pieces));
        let app = "import './b.json'; export { default } from './a.module.css'";
        let json = if rng.bool() { &json } else { "1" };
        let list = [("App.js", app), ("a.module.css", &css), ("b.json", json)];
        let output = Transformer::default().link(&files(None, &list), &Options::default());
        assert_eq!(output.ok, serde_json::from_str::<serde_json::Value>(json).is_ok(), "{json}");
        assert_linked_parses(&output, &css);
    }
}

#[test]
fn changed_maps() {
    let source = Source::from(SEED);
    let map = Transformer::default().transform(&source, &Options::default()).map;
    let mappings = map.rsplit('"').nth(1).unwrap();
    let places: Vec<_> =
        (0..12).flat_map(|line| [(line, 0), (line, 9), (line, u32::MAX)]).collect();
    assert!(trace::map_locations(SEED, "App.tsx", mappings, &places).iter().any(Option::is_some));
    let mut rng = Rng::with_seed(9);
    for _ in 0..200 {
        let changed = mutate(&mut rng, mappings, &["//////////////", "é", ";", ",", "+/D", "g"]);
        for range in trace::map_locations(SEED, "App.tsx", &changed, &places).into_iter().flatten()
        {
            assert!(range.end.offset as usize <= SEED.encode_utf16().count());
        }
    }
}
