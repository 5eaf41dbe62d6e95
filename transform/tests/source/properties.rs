//! Whatever the text: no panic, every range inside it, and output that parses.

use fastrand::Rng;
use oxc::allocator::Allocator;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use viv_transform::{Options, Profile, Transformer};

use super::examples;

const PIECES: &str = "\
    ( ) [ ] { } < > </ /> <a> </a> <> </> ` ${ ' \" \\ / /* */ // ``` ```tsx\n ~~~ \n \r\n \u{feff} \u{2028} \
    \0 é 😀 & &#x ; , : ? ?. ... => = ! @ # . a A 1 as enum namespace class extends static accessor declare \
    abstract export default import from type interface const let using await async function return if else \
    for try new this super public <!-- <T,>";

/// Set `VIV_ROUNDS` for a longer run.
fn rounds(default: u64) -> u64 {
    std::env::var("VIV_ROUNDS").map_or(default, |rounds| rounds.parse().unwrap())
}

fn piece(random: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    format!("{}{}", pieces[random.usize(..pieces.len())], if random.bool() { " " } else { "" })
}

fn assert_valid(code: &str, source_type: SourceType, context: &str) {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, source_type).parse();
    let early =
        SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program).diagnostics;
    let error = parsed.diagnostics.errors().chain(early.errors()).next();
    assert!(error.is_none(), "{error:?}\n{context}\n--- became\n{code}");
}

fn check(text: &str, filename: &str, seed: u64) {
    let context = format!("seed {seed}, {filename}:\n{text}");
    let spec = r#"{ "name": "test", "libraries": { "react": {} } }"#;
    let profile = Profile::new(serde_json::from_str(spec).unwrap());
    let plain = Options { filename: Some(filename), ..Options::default() };
    let partial = Options { profile: Some(&profile), partial: true, ..plain };
    let outputs = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let (source, mut transformer) = (text.into(), Transformer::default());
        let whole = Options { partial: false, ..partial };
        [
            transformer.transform(&source, &plain),
            transformer.link(&source, &whole),
            transformer.link(&source, &partial),
        ]
    }));
    let length = text.encode_utf16().count() as u32;
    for output in outputs.unwrap_or_else(|_| panic!("{context}")) {
        let ranges = output
            .diagnostics
            .iter()
            .map(|it| &it.range)
            .chain(output.sites.iter().map(|it| &it.range));
        for range in ranges {
            assert!(
                range.start.offset <= range.end.offset && range.end.offset <= length,
                "{context}"
            );
        }
        if output.ok {
            assert_valid(&output.code, SourceType::mjs(), &context);
            for module in output.linked.iter().flat_map(|linked| &linked.modules) {
                assert_valid(&format!("({})", module.code), SourceType::script(), &context);
            }
        }
    }
}

#[test]
fn random_tokens() {
    for seed in 0..rounds(1500) {
        let mut random = Rng::with_seed(seed);
        let text: String = (0..random.usize(1..12)).map(|_| piece(&mut random)).collect();
        check(&text, ["a.tsx", "a.tsx", "a.ts", "a.js"][random.usize(..4)], seed);
    }
}

#[test]
fn damaged_programs() {
    let mut programs = examples();
    programs.retain(|(_, text)| text.len() < 5000);
    for seed in 0..rounds(600) {
        let mut random = Rng::with_seed(seed);
        let (name, mut text) = programs[random.usize(..programs.len())].clone();
        for _ in 0..random.usize(1..3) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + [0, 0, 1, 5, 40][random.usize(..5)]);
            text.replace_range(
                start..end,
                &if random.bool() { piece(&mut random) } else { String::new() },
            );
        }
        check(&text, &name, seed);
    }
}
