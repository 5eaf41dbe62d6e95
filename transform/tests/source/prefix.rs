use viv_transform::prefix::{Completed, complete};

use super::{examples, is_accepted};

/// `kept` is the start of `text` that stays, and `suffix` what is added.
#[track_caller]
fn check(kept: &str, dropped: &str, suffix: &str) {
    let completed = complete(&format!("{kept}{dropped}"), "App.tsx");
    let expected =
        Completed { text: format!("{kept}{suffix}"), kept: kept.len() as u32, visible: true };
    assert_eq!(completed, expected);
}

#[track_caller]
fn root(text: &str) -> Option<String> {
    let completed = complete(text, "App.tsx");
    completed.visible.then(|| completed.text.rsplit_once(";export default ").unwrap().1.to_owned())
}

#[test]
fn closes_what_is_open() {
    check("export default () => <div><p>Hel", "", "</p></div>");
    check("export default function A() { return (<><ui.Row a='>'>x", "</ui.R", "</ui.Row></>)}");
    check("export default () => <ul>{a.map((b) => { return b ? <li>x", "", "</li>:null})}</ul>");
    check("export default () => <p>{a ? b ? <i />", " : <b cla", ":null:null}</p>");
    check("export default () => { try { return <p>x", "", "</p>}finally{}}");
    check("export default () => { switch (a) { case 1: return <p>x", "", "</p>}}");
    check("export default () => createPortal(<p>x", "", "</p>,document.body)");
    check("export default () => <Select<Row[]> a>x", "", "</Select>");
    check("export default A; const rows = [{ a: 1 }, { a: 2", ", b: 'x", "}]");
}

#[test]
fn drops_half_a_token_or_value() {
    for tail in [
        "&am",
        "&#x1F",
        "\u{fffd}",
        "<",
        "<b",
        "<b title=\"a > b",
        "<b style={{ a: 1,",
        "<b icon={<i>x",
        "{`a ${b} c",
        "{/* a",
        "{/[/]>",
        "{rows.filter((row) => row.a)",
        "{a as Map<string,",
        "{'it\\'s",
        "</",
    ] {
        check("export default () => <p>a ", tail, "</p>");
    }
}

#[test]
fn never_keeps_half_a_loop() {
    let start = "export default function A() { if (a) return <p>x</p>;";
    check(start, " while (i < 3) { rows.push(<li>a</li>); ", "}");
    check(start, " do rows.push(<li>a", "}");
    check(&format!("{start} for (;;) {{ break }} return <p>y"), "", "</p>}");
}

#[test]
fn tells_types_from_tags() {
    let types =
        "type F = <T>(a: T) => T\ninterface G { <T>(a: T): T }\nconst id = <T,>(a: T) => a! / 2\n";
    check(&format!("{types}export default () => <B>(it's) "), "{", "</B>");
}

#[test]
fn gives_imports_before_there_is_a_screen() {
    let imports = "import a from 'a'\nimport 'b';\nimport { c } from \"c\"";
    for tail in [
        "",
        "\nimport { d } from 'd",
        "\nexport default function App() { const a = 1;\n return (<di",
    ] {
        let completed = complete(&format!("{imports}{tail}"), "App.tsx");
        assert_eq!((completed.text.as_str(), completed.visible), (imports, false));
    }
}

#[test]
fn infers_the_root() {
    let row = "const Row = ({ text }) => <li>{text}</li>;\n";
    assert_eq!(root(row), None);
    assert_eq!(root("function Row(props) { return <li>{props.text}"), None);
    assert_eq!(root("const StarIcon = () => <svg><path />"), None);
    assert_eq!(root("const Shop = () => { const side = () => <p>x"), None);
    assert_eq!(root(&format!("{row}const List = memo(() => <ul>")).unwrap(), "List");
    assert_eq!(root("function Shop({ api, title = 'a', onClose }) { return <p>").unwrap(), "Shop");
    assert_eq!(
        root("type P = { n?: number }\nfunction Shop({ n }: P) { return <p>").unwrap(),
        "Shop"
    );
    assert_eq!(root("class Shop extends Component { render() { return <p>").unwrap(), "Shop");
    assert_eq!(root("const Shop = () => <Hero />;\nconst Hero = () => <h1>Hi").unwrap(), "Shop");
    assert_eq!(root("const Shop = () => <p>a</p>;\nexport default Sh").unwrap(), "Shop");
}

#[test]
fn a_later_root_takes_over_once_it_draws() {
    let hero = "const Hero = () => <h1>Hi</h1>;\nconst Shop = () => <main>{/* top */}<div>";
    assert_eq!(root(hero).unwrap(), "Hero");
    assert_eq!(root(&format!("{hero}<Hero />")).unwrap(), "Shop");
}

#[test]
fn the_latest_bar_shows_until_there_is_a_screen() {
    let bars = "const Header = () => <h1>Hi</h1>;\nconst SiteFooter = () => <p>Bye</p>;\n";
    assert_eq!(root("const Header = ({ user }) => <h1>{user.name}</h1>;"), None);
    assert_eq!(root(bars).unwrap(), "SiteFooter");
    assert_eq!(root(&format!("{bars}const Shop = () => <main>")).unwrap(), "SiteFooter");
    assert_eq!(root(&format!("{bars}const Shop = () => <main><Header />")).unwrap(), "Shop");
    assert_eq!(root(&format!("const Shop = () => <p>a</p>;\n{bars}")).unwrap(), "Shop");
}

#[test]
fn reads_a_fence_as_it_arrives() {
    let prose = "Voilà, it's a <b>`list`</b>:\n\n```tsx";
    for (end, _) in prose.char_indices() {
        assert!(!complete(&prose[..end], "App.tsx").visible);
    }
    let blank: String = prose.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    for tail in ["\n`", "\n``", "\n```", "\n```\nIt's <b>done", "\n```\nRun:\n```bash\nnpm"] {
        let completed =
            complete(&format!("{prose}\nexport default () => <p>a > b</p>{tail}"), "App.tsx");
        assert_eq!(completed.text, format!("{blank}\nexport default () => <p>a > b</p>"));
    }
}

#[test]
fn shows_what_stands_before_a_mistake() {
    check("export default () => <div><p>a</p>", "{1 +* 2}<p>b", "</div>");
}

/// Set `VIV_EVERY_OFFSET` to cut everywhere.
#[test]
fn every_cut_parses_and_the_screen_only_grows() {
    let every = std::env::var_os("VIV_EVERY_OFFSET").is_some();
    let mut random = fastrand::Rng::with_seed(6);
    for (name, text) in examples() {
        let mut last = Completed::default();
        for (end, _) in text.char_indices().filter(|_| every || random.usize(..text.len()) < 40) {
            let completed = complete(&text[..end], &name);
            let kept = completed.kept as usize;
            let context = format!("{name} at {end}");
            let same = |(ours, theirs): (u8, u8)| ours == theirs || ours == b' ';
            assert!(
                kept <= end && completed.text.bytes().zip(text.bytes()).take(kept).all(same),
                "{context}"
            );
            assert!(is_accepted(&completed.text, &name), "{context}");
            assert!(
                !last.visible || (completed.visible && completed.kept >= last.kept),
                "{context}"
            );
            last = completed;
        }
    }
}
