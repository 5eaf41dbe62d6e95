use serde_json::json;
use viv_transform::{Options, Output, Profile, Transformer};

const APP: &str = "export default function App() {\n  return <p>Hi</p>;\n}\n";

fn run(text: &str, partial: bool) -> Output {
    run_with(json!({}), text, partial)
}

fn run_with(modules: serde_json::Value, text: &str, partial: bool) -> Output {
    let spec = json!({
        "name": "test",
        "autoImports": ["react", "ui", "icons", "charts"],
        "libraries": {
            "react": { "exports": ["default", "useState", "memo", "Fragment"] },
            "ui": { "exports": ["Badge", "Calendar", "Tooltip", "cn"] },
            "icons": { "exports": ["Badge", "Calendar", "Map", "Image", "Link", "BarChart", "Home"], "open": true },
            "charts": { "exports": ["Tooltip", "BarChart"] },
            "router": { "exports": ["Link", "useNavigate"] },
            "three": { "exports": ["Scene"] },
            "next/image": { "exports": ["default"] },
        },
        "modules": modules,
    });
    let profile = Profile::new(serde_json::from_value(spec).unwrap());
    let options = Options { profile: Some(&profile), partial, ..Options::default() };
    Transformer::default().link(&text.into(), &options)
}

fn codes(output: &Output) -> Vec<&str> {
    output.diagnostics.iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

/// The text of the first site, cut from the input by its UTF-16 range.
#[track_caller]
fn first_site(text: &str, expected_codes: &[&str]) -> String {
    let output = run(text, false);
    assert!(output.ok, "{:#?}", output.diagnostics);
    assert_eq!(codes(&output), expected_codes);
    let range = &output.sites[0].range;
    let units: Vec<u16> = text.encode_utf16().collect();
    String::from_utf16(&units[range.start.offset as usize..range.end.offset as usize]).unwrap()
}

#[test]
fn takes_the_program_from_a_fence() {
    let usage = "```jsx\nimport A from './A';\n<A />\n```";
    for text in [
        format!("```tsx\n{APP}```"),
        format!("```\n{APP}```\n"),
        format!(
            "\u{feff}Voilà 🎉, it's a `<p>` or a <b>:\n\n```jsx title=\"a\"\n{APP}```\n\nDon't {{ forget."
        ),
        format!("Sure\r\n~~~TypeScript\r\n{}~~~\r\nBye", APP.replace('\n', "\r\n")),
        format!("Never closed:\n```tsx\n{APP}"),
        format!("Here:```tsx\n{}```", APP.trim_end()),
        format!("1. Step\n   ````App.tsx\n{APP}   ````"),
        format!("{APP}```\nThe opening fence was in the prompt."),
        format!("// App.tsx\n```tsx\n{APP}```"),
        format!(
            "Run ```npm i``` first.\n```bash\nnpm i\n```\n```tsx\n{APP}```\n```css\np {{}}\n```\n{usage}"
        ),
        format!("```tsx\n/*\n```\n*/\n{APP}```"),
        format!("~~~tsx\nconst a = `\n~~~\n`;\n{APP}~~~"),
    ] {
        assert_eq!(first_site(&text, &["markdown-fence"]), "<p>Hi</p>", "{text}");
    }
}

#[test]
fn a_fence_inside_the_program_is_not_one() {
    for start in [
        "const a = `\n~~~js\nx\n~~~\n`;",
        "const a = `\n\\`\\`\\`js\nx\n\\`\\`\\`\n`;",
        "/**\n```tsx\n<A />\n```\n*/",
        "// ```tsx",
        "const a = '```js', b = ~~~1;",
        "window.notes = `\n~~~js\n`;",
        "(() => `\n~~~js\n`)();",
        "\u{feff}'use client';\r\n",
    ] {
        assert_eq!(first_site(&format!("{start}\n{APP}"), &[]), "<p>Hi</p>", "{start}");
    }
    let page = "<pre>\n```js\nx\n```\n</pre>";
    assert_eq!(first_site(&format!("export default () => {page}"), &[]), page);
}

#[test]
fn names_the_cause_when_fences_have_no_one_reading() {
    assert_eq!(
        codes(&run(&format!("```tsx\n{APP}```\nor\n```tsx\n{APP}```"), false)),
        ["several-fences"]
    );
    assert_eq!(codes(&run("Try:\n```html\n<p>Hi</p>\n```", false)), ["no-code"]);
}

const DRAFT: &str =
    "```tsx\nexport default function App() {\n  return <p>A longer draft</p>;\n}\n```\n";

#[test]
fn reasoning_is_never_the_answer() {
    let answer = format!("```tsx\n{APP}```\n");
    let of_tags = "```tsx\nconst end = \"</think>\";\nconst a = <think>\n  b\n  </think>;\n```\n";
    for reasoning in [
        format!("<think>\nIt's a {{ start:\n{DRAFT}</think>\n"),
        format!("\u{feff}\n<thinking>Voilà 🎉\r\n{DRAFT}Or:\n{DRAFT}Done.</thinking>"),
        format!("<think>{}</think>", DRAFT.trim_end()),
        format!("<think>\n{}</think>\n", DRAFT.trim_end_matches(['`', '\n']).to_owned() + "\n"),
        format!("<think>Strip `</think>` first.\n{of_tags}{DRAFT}</think>\n"),
        format!("<think>a</think>\n<think>\n{DRAFT}</think>\n"),
        format!("One moment.\n<thinking>\n{DRAFT}</thinking>\n"),
        format!("Okay, a draft:\n{DRAFT}</think>\n\n"),
        format!("let me think about it;\n{DRAFT}Good.</think>\n"),
        format!("好的，先写草稿：\n{DRAFT}</think>\n"),
        format!("{DRAFT}</think>\n"),
        "<think>export default () => <b />;</think>\n".to_owned(),
        "Hmm.\nexport default () => <b />;\n</think>\n".to_owned(),
    ] {
        for (answer, code) in [(&*answer, "markdown-fence"), (APP, "reasoning")] {
            let text = format!("{reasoning}{answer}");
            assert_eq!(first_site(&text, &[code]), "<p>Hi</p>", "{text}");
        }
    }
    for text in [
        format!("{answer}<think>Or:\n{DRAFT}</think>"),
        format!("{answer}It strips </think> from each reply."),
        format!("{answer}</think>\n"),
        format!("<think>{DRAFT}</think>{APP}```"),
    ] {
        assert_eq!(first_site(&text, &["markdown-fence"]), "<p>Hi</p>", "{text}");
    }
    for text in [format!("<think>\n{DRAFT}"), format!("<think>\n{DRAFT}</think>\n")] {
        assert_eq!(codes(&run(&text, false)), ["no-code"]);
    }
}

#[test]
fn no_start_of_a_reply_shows_its_draft() {
    let text = format!("<think>\n{DRAFT}Shorter.\n</think>\n```tsx\n{APP}```");
    let shown = |end| run(&text[..end], true).linked.unwrap().modules.pop().map(|it| it.code);
    let answer = text.rfind("export").unwrap();
    assert!((0..=answer).all(|end| shown(end).is_none()));
    assert!(shown(text.len()).unwrap().contains("\"Hi\""));
}

#[test]
fn the_tags_of_reasoning_stay_in_a_program() {
    for start in [
        "const reply = `\n<think>\nplan\n</think>\n`;",
        "const end = `\n</think>\n`;",
        "window.end = [`\n</think>\n`]",
        "/*\n<think>\n*/",
        "// Strips all up to </think>",
        "async function strip(text) { return text.split(`\n</think>\n`) }",
    ] {
        assert_eq!(first_site(&format!("{start}\n{APP}"), &[]), "<p>Hi</p>", "{start}");
        let fenced = format!("Here it is:\n```tsx\n{start}\n{APP}```");
        assert_eq!(first_site(&fenced, &["markdown-fence"]), "<p>Hi</p>", "{start}");
        let both = format!("<think>\n{DRAFT}</think>\n{start}\n{APP}");
        assert_eq!(first_site(&both, &["reasoning"]), "<p>Hi</p>", "{start}");
    }
    let element = "<think>\nHi\n</think>";
    assert_eq!(first_site(&format!("export default () =>\n{element}\n;"), &[]), element);
    assert_eq!(super::transform(element, "App.tsx").sites[0].tag, "think");
}

#[test]
fn reads_bare_characters_as_text() {
    let output = run("export default () => <p>é -> {1}> b} < 5 <3 ~</p>", false);
    assert_eq!(codes(&output), ["bare-jsx-character"; 5]);
    let code = &output.linked.unwrap().modules[0].code;
    assert!(code.contains("\"é -> \"") && code.contains("\"> b} < 5 <3 ~\""), "{code}");
}

#[test]
fn imports_what_the_use_of_a_name_points_to() {
    for (body, expected) in [
        ("React.useState(useState)", "`React` react, `useState` react"),
        ("memo(cn(useNavigate()))", "`memo` react, `cn` ui, `useNavigate` router"),
        ("<Badge>New</Badge>", "`Badge` ui"),
        ("<Badge size={16} />", "`Badge` icons"),
        ("<Calendar className=\"mr-2 w-4 h-4\" />", "`Calendar` icons"),
        ("<Calendar mode=\"single\" className=\"w-4\" />", "`Calendar` ui"),
        ("[{ icon: Calendar }]", "`Calendar` icons"),
        ("<BarChart data={[]}><Tooltip /></BarChart>", "`BarChart` charts, `Tooltip` charts"),
        ("<Link to=\"/\">a</Link>", "`Link` router"),
        ("<Image src=\"a\" />", "`Image` next/image"),
        ("[new Map(), new Image(), Math.PI, typeof Home]", ""),
        ("[new Map(), <Map />]", "`Map` icons"),
    ] {
        let output = run(&format!("export default () => {body}"), false);
        let short = |message: &str| {
            message.replace(" was not imported, so it is taken from `", " ").replace("`.", "")
        };
        let found: Vec<String> =
            output.diagnostics.iter().map(|diagnostic| short(&diagnostic.message)).collect();
        assert_eq!((output.ok, found.join(", ").as_str()), (true, expected));
    }
    assert_eq!(
        codes(&run("export default () => <Scene>{useNothing()}</Scene>", false)),
        ["undefined-name"; 2]
    );
}

#[test]
fn imports_a_hosts_own_components() {
    let modules = json!({
        "a/first": "export const Twice = () => <b />",
        "acme": "export const Price = () => <b />, Badge = Price, Twice = Price, Map = Price, open = 1;
            export function useCart() {} export type Shape = 1",
        "acme/price-tag": "export default () => <b />",
        "acme/x": "function Stock() { return <b /> } export default Stock",
        "broken": "import 'nowhere'; export const Broken = 1",
        "plots": "export const Tooltip = {}, Plot = class {}, useState = 1",
    });
    for (source, expected) in [
        ("<Price cents={1} />", "{ Price } from \"acme\""),
        ("[Price]", "{ Price } from \"acme\""),
        ("useCart()", "{ useCart } from \"acme\""),
        ("<PriceTag />", "PriceTag from \"acme/price-tag\""),
        ("<Stock />", "Stock from \"acme/x\""),
        ("new Plot()", "{ Plot } from \"plots\""),
        ("<Badge>New</Badge>", "{ Badge } from \"acme\""),
        ("<Badge size={16} />", "{ Badge } from \"icons\""),
        ("<Tooltip>a</Tooltip>", "{ Tooltip } from \"ui\""),
        ("useState()", "{ useState } from \"react\""),
        ("<Twice>a</Twice>", "{ Twice } from \"a/first\""),
        ("<Twice>a</Twice>; import {} from 'acme'", "{ Twice } from \"acme\""),
        ("[new Map(), open(), Shape, Broken]", ""),
    ] {
        let output = run_with(modules.clone(), &format!("export default () => {source}"), false);
        let helps: String = output.diagnostics.iter().flat_map(|it| it.help.clone()).collect();
        let clause = helps.trim_start_matches("Add `import ").trim_end_matches(";`.");
        assert_eq!((output.ok, clause), (true, expected), "{source}");
    }
}

#[test]
fn an_icon_gives_way_to_another_import_of_its_name() {
    let icons = "import { Bar, Home, Pie } from 'lucide-react';";
    let text = format!("{icons} import {{ Bar, Pie }} from 'charts'; f(Bar, Home, Pie);");
    for filename in ["a.jsx", "a.tsx"] {
        let output = super::transform(&text, filename);
        assert_eq!((output.ok, codes(&output)), (true, vec!["duplicate-import"; 2]));
        let names: Vec<_> = output.imports.iter().map(|import| import.names.join(" ")).collect();
        assert_eq!(names, ["Home", "Bar Pie"]);
    }
}

#[test]
fn a_stream_does_not_import_what_it_may_yet_declare() {
    let linked = run("export default () => <p>{useState(0)}<Home />", true).linked.unwrap();
    assert!(linked.modules[0].code.contains("$viv.later(\"Home\")"));
    assert!(linked.libraries.iter().all(|library| library.specifier == "react"));
}

#[test]
fn exports_the_one_component_that_can_be_the_screen() {
    let row = "const Row = ({ a }) => <li>{a}</li>;";
    for (text, expected) in [
        (row.to_owned(), "`Row` is used"),
        (
            format!("function List() {{ return <Row />; }} {row} List.displayName = 'a';"),
            "`List` is used",
        ),
        (format!("{row} const Page = memo(() => <p />);"), "`Page` is used"),
        ("const A = () => <a />; export function B() { return <b />; }".to_owned(), "`B` is used"),
        ("const App = () => <a />; const B = () => <b />;".to_owned(), "`App` is used"),
        ("export function mount(root) { root.append('a'); }".to_owned(), "`mount` is used"),
        (
            "const A = () => <a />; const B = () => <b />;".to_owned(),
            "could be the screen: `A`, `B`",
        ),
        ("const Limit = 5;".to_owned(), "no component"),
        ("// nothing".to_owned(), "no code"),
    ] {
        let output = run(&text, false);
        assert!(
            output.diagnostics[0].message.contains(expected),
            "{text}: {:?}",
            output.diagnostics
        );
        assert_eq!(output.ok, expected.ends_with("is used"));
    }
}
