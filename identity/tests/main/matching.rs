//! The changes that people and models make. Each case is checked forwards and backwards.

use crate::marked::{check, check_children, compare};

#[test]
fn siblings_come_and_go() {
    check_children(
        "<p§a>One</p><p§b>Two</p>",
        "<p>Zero</p><p§a>One</p><hr/><p§b>Two</p><p>Three</p>",
    );
    check_children("<input§a/><hr§b/>", "<h1>Title</h1><input§a/><hr§b/>");
    check_children(
        r#"<button§a className="btn" onClick={save}>Save</button>"#,
        r#"<button className="btn" onClick={save}>Save as</button>
           <button§a className="btn" onClick={save}>Save</button>"#,
    );
    check_children(
        "<li§a><b§b>Milk</b><button§c>x</button></li><li§d><b§e>Eggs</b><button§f>x</button></li>",
        "<li><b>Tea</b><button>x</button></li>
         <li§a><b§b>Milk</b><button§c>x</button></li><li§d><b§e>Eggs</b><button§f>x</button></li>",
    );
}

#[test]
fn an_element_that_changes_in_place_stays_itself() {
    for (old, new) in [
        (r#"<button§a className="a">Save</button>"#, r#"<button§a className="b c">Store</button>"#),
        (
            r#"<button§a className="a" onClick={go}>Save</button>"#,
            r#"<button§a className="b" onClick={go}>Send</button>"#,
        ),
        (
            "<button§a onClick={save}>Save</button>",
            "<button§a onClick={() => store(1)}>Save</button>",
        ),
        (
            "<button§a onClick={() => set(n + 1)}>Add {n}</button>",
            "<button§a onClick={() => set(n + 10)}>More: {n}</button>",
        ),
        (
            r#"<Button§a variant="ghost">A</Button>"#,
            r#"<Button§a variant="solid" disabled>B</Button>"#,
        ),
        ("<Counter§a step={1} />", "<Counter§a step={5} />"),
        (
            r#"<input§a name="q" placeholder="Find" />"#,
            r#"<input§a name="q" placeholder="Search" className="w" />"#,
        ),
        (r#"<img§a src="a.png" alt="Logo" />"#, r#"<img§a src="b.png" alt="Logo" />"#),
        ("<p§a>保存する</p>", "<p§a>送信</p>"),
        ("<p§a>Hello</p>", "<p§a>Hello <b>you</b></p>"),
        ("<button§a>Save</button>", "<button§a><Icon /> Send</button>"),
        ("<ul§a><li>Only</li></ul>", "<ul§a></ul>"),
        ("<button§a>Go</button>", "<button§a><Icon /> Go on</button>"),
        (
            "<div§a className='a'><h2§b>A</h2><p§c>B</p></div>",
            "<div§a className='z'><h2§b>Y</h2><p§c>Z</p></div>",
        ),
        (
            "<li§a>One</li><li§b>Two</li><li§c>Three</li>",
            "<li§a>Eins</li><li§b>Zwei</li><li§c>Drei</li>",
        ),
    ] {
        check_children(old, new);
        check_children(
            &format!("<hr§x/>{old}<br§y/>"),
            &format!("<h1>New</h1><hr§x/>{new}<br§y/>"),
        );
    }
}

#[test]
fn an_unrelated_element_in_the_same_place_is_another() {
    for (old, new) in [
        ("<button>Save</button>", "<a>Save</a>"),
        (
            r#"<button className="b" onClick={save}>Save</button>"#,
            r#"<button className="b" onClick={wipe}>Delete all</button>"#,
        ),
        (r#"<input name="email" className="f" />"#, r#"<input name="phone" className="f" />"#),
        (r#"<p id="intro">Welcome</p>"#, r#"<p id="legal">Terms apply</p>"#),
        (r#"<a href="/docs">Docs</a>"#, r#"<a href="/shop">Buy now</a>"#),
        (r#"<Stat label="Sales" value={sales} />"#, r#"<Stat label="Users" value={users} />"#),
        ("{error && <p>Failed</p>}", "{isEmpty && <p>Nothing here</p>}"),
        (
            "<div className='a'><h2>Orders</h2><table /></div>",
            "<div className='b'><img /><p>Hi</p></div>",
        ),
        (
            r#"<p data-viv-id="a">Same</p><p§k>Same too</p>"#,
            r#"<p data-viv-id="b">Other</p><p§k>Same too</p>"#,
        ),
        ("<nav /><p>Old</p><ul />", "<table /><p>New</p><img />"),
    ] {
        check_children(old, new);
    }
}

#[test]
fn what_is_removed_here_is_not_what_is_added_there() {
    check_children("<p>Old</p><hr§a/>", "<hr§a/><p>New</p>");
    check_children(
        r#"<div className="flex"><i>A</i></div><hr§a/>"#,
        r#"<hr§a/><div className="flex"><u>B</u></div>"#,
    );
    check_children(
        "<li><b>Milk</b><button>x</button></li><li§a><b§b>Eggs</b><button§c>x</button></li>",
        "<li§a><b§b>Eggs</b><button§c>x</button></li><li><b>Tea</b><button>x</button></li>",
    );
}

#[test]
fn wrapping_and_moving() {
    check_children("<p§a>A</p><p§b>B</p>", "<div><p§a>A</p><p§b>B</p></div>");
    check_children("<p§a>A</p><p§b>B</p><p§c>C</p>", "<p§c>C</p><p§b>B</p><p§a>A</p>");
    check_children("<p§a>A</p>", "{open && <><p§a>A</p></>}");
    check_children(
        "<div§a className='x'><i§b/></div>",
        "<div className='y'><div§a className='x'><i§b/></div></div>",
    );
    check_children("<hr§a/><p§b>A</p><hr§c/>", "<div><hr§a/></div><p§b>A</p><hr§c/>");
    check_children("<p§a className='k'>Old</p>", "<div><p§a className='k'>New</p></div>");
    check_children(
        "<div className='c'><p§a>A</p><p§b>B</p></div>",
        "<section className='c'><p§a>A</p><p§b>Z</p></section>",
    );
    check_children("{on ? <p§a>On</p> : <p§b>Off</p>}", "{!on ? <p§b>Off</p> : <p§a>On</p>}");
    check_children(
        "<ul§a><li§b>A</li><li§c>B</li></ul><ul§d><li§e>C</li></ul>",
        "<ul§a><li§b>A</li></ul><ul§d><li§e>C</li><li§c>B</li></ul>",
    );
}

#[test]
fn a_button_is_reworded_wrapped_and_moved_at_once() {
    for attributes in ["onClick={save}", r#"type="submit" className="btn""#, r#"id="go""#] {
        check_children(
            &format!(
                "<input§a name='n'/><button§b {attributes}>Save</button><button§c onClick={{quit}}>Quit</button>"
            ),
            &format!(
                "<header><div><button§b {attributes}>Send it</button></div></header>
                 <input§a name='n'/><button§c onClick={{quit}}>Quit</button>"
            ),
        );
    }
}

#[test]
fn formatting_changes_nothing() {
    check_children(
        r#"<i§a/><i§b x="1" y={(2)}>one two</i><i§c/><i§d x="1" y={3}>one two</i>"#,
        "\r\n<i§a></i>\r\n<i§d\n y={3} // why\n x='1'>one{' '}\n two</i>{/* c */}
         <i§c /><i§b y={2} x={'1'}>{`one two`}</i>",
    );
}

#[test]
fn twins_are_told_apart_by_their_neighbours() {
    check_children("<hr§a/><p§b>A</p><hr§c/><p§d>B</p>", "<hr§a/><p§b>A</p><hr§c/><p§d>B</p><hr/>");
    check_children("<i§a/><i§b/><i§c/>", "<i§a/><i§b className='on'/><i§c/>");
    check_children("<i§a/><i§b/>", "<i§a/><p>Between</p><i§b/>");
    check_children("one<br§a/>two<br§b/>", "zero<br/>one<br§a/>two<br§b/>");
    check_children("{a && <i§a/>}{b && <i§b/>}", "{z && <i/>}{a && <i§a/>}{b && <i§b/>}");
}

#[test]
fn twins_that_nothing_tells_apart_are_retired_and_guessed() {
    check_children("<Counter/><Counter/>", "<Counter/><Counter/><Counter/>");
    check_children("<div><i§a/></div>", "<div><div><i§a/></div></div>");
    let (matched, _) =
        compare("<p><i><b/></i><i><b/></i></p>", "<p><i><b/></i><i><b/></i><i><b/></i></p>");
    assert_eq!(matched.sites, [0, -1, -1, -1, -1, -1, -1]);
    assert_eq!(matched.guesses, [(1, 1), (2, 2), (3, 3), (4, 4)]);
}

#[test]
fn renaming_a_component() {
    let program = |row: &str, app: &str, word: &str| {
        format!(
            "const {row} = memo(({{ item }}) => <li§a onClick={{item.open}}>{word} {{item.name}}</li>);
             function {app}() {{ return <ul§b><{row}§c item={{a}} /><{row}§d item={{b}} /></ul> }}
             export default {app};"
        )
    };
    let (old, new) = (program("Row", "App", "Open"), program("Line", "Page", "Show"));
    check(&old, &new);
    let renamed = compare(&old, &new).0.components;
    assert_eq!(renamed.get("App.tsx#Line").unwrap(), "App.tsx#Row");
    assert_eq!(renamed.get("App.tsx#Page").unwrap(), "App.tsx#App");
    assert_eq!(compare(&old, &old).0.components.0, []);

    check(
        "import { Card } from 'ui'; export default () => <Card§a />",
        "import { Card as Panel } from 'ui'; export default function Home() { return <Panel§a /> }",
    );
}

#[test]
fn a_component_that_is_replaced_was_not_renamed() {
    let old = "const Clock = () => <p>It is {now}</p>; const App = () => <main§a><Clock /></main>";
    let new = "const Terms = () => <p>All rights reserved</p>; const App = () => <main§a><Terms /></main>";
    check(old, new);
    assert_eq!(compare(old, new).0.components.0, []);
}

#[test]
fn extracting_a_component() {
    let old = r#"const App = () => <main§a><h1§b>Shop</h1><div§c className="card"><h2§d>Tea</h2>
        <button§e onClick={buy}>Buy</button></div></main>;"#;
    let app = r#"const App = () => <main§a><h1§b>Shop</h1><Card title="Tea" action="Buy" onBuy={buy} /></main>;"#;
    let card = r#"export const Card = ({ title, action, onBuy }) =>
        <div§c className="card"><h2§d>{title}</h2><button§e onClick={onBuy}>{action}</button></div>;"#;
    check(old, &format!("{card}{app}"));
    check(old, &format!("{app}\n---card.tsx\n{card}"));
    check(
        "const App = () => <main§a><button§b onClick={buy}>Buy</button></main>",
        r#"const Cta = (p) => <button§b onClick={p.go}>{p.say}</button>;
           const App = () => <main§a><Cta go={buy} say="Buy" /></main>"#,
    );
}

#[test]
fn a_component_that_moves_to_another_file_is_reported() {
    let (row, app) =
        ("export const Row = () => <li§a>Row</li>;", "export default () => <ul§b><Row§c /></ul>;");
    let (old, new) = (format!("{row}{app}"), format!("{app}\n---row.tsx\n{row}"));
    check(&old, &new);
    assert_eq!(compare(&old, &new).0.components.0, [("row.tsx#Row".into(), "App.tsx#Row".into())]);
}

#[test]
fn one_element_does_not_become_two() {
    check(
        "const App = () => <main§a><b>New</b></main>",
        "const Tag = () => <b>New</b>; const App = () => <main§a><Tag /><Tag /></main>",
    );
}

#[test]
fn early_returns_keep_their_own_elements() {
    check(
        "function App() { if (busy) return <p§a>Wait</p>; return <p§b>Done</p> }",
        "function App({ x }) { const y = 1; if (failed) return <p>Sorry</p>;
         if (busy) return <p§a>Loading</p>; return <p§b>Ready</p> }",
    );
}

#[test]
fn a_container_stays_when_only_its_children_leave() {
    check(
        "function App() { if (a) return <Box§a p={1}><X§x /></Box>; return <Box§b p={1} /> }",
        "function App() { if (a) return <Box§a p={1} />; return <Box§b p={1}><X§x /></Box> }",
    );
    check_children(
        "<div§a className='bar'><a§x>Back</a></div><hr§b/>",
        "<div§a className='bar'></div><hr§b/><div><a§x>Back</a></div>",
    );
}

#[test]
fn a_style_that_passes_to_a_look_alike_takes_no_id_along() {
    let card = |mark: &str, class: &str, word: &str| {
        let inner = if mark.is_empty() { String::new() } else { format!("{mark}{word}") };
        format!("<div{mark} className='{class}'><h3{inner}>{word}</h3></div>")
    };
    let old = card("§a", "on", "One") + &card("§b", "off", "Two");
    check_children(&old, &(card("§a", "off", "One") + &card("§b", "on", "Two")));
    check_children(&card("§a", "on", "One"), &(card("", "on", "New") + &card("§a", "off", "One")));
    check_children(
        "<a§a className='on'>One</a><a§b className='off'>Two</a>",
        "<a§a className='off'>One</a><a§b className='on'>Two</a>",
    );
}

#[test]
fn a_condition_changes_around_an_element() {
    check_children("{a && <p§a>Saved</p>}", "{a && !busy && <p§a>Saved</p>}");
    check_children("{a ? <p§a>Yes</p> : <p§b>No</p>}", "{a ? <p§b>No</p> : <p§a>Yes</p>}");
    check_children(
        "<ul§a>{rows.map((row) => <li§b key={row.id}><b§c>{row.name}</b></li>)}</ul>",
        "<ul§a>{sorted.filter(shows).map((it, n) => <li§b key={it.id}><b§c>{it.name}</b></li>)}</ul>",
    );
}

#[test]
fn long_lists_of_look_alikes_are_followed() {
    let list = |row: &dyn Fn(usize) -> String| (0..600).map(row).collect::<String>();
    let old = list(&|n| format!("<li§a{n} className='a'><i§b{n}/></li>"));
    check_children(&old, &list(&|n| format!("<li§a{n} className='b'><i§b{n}/><u/></li>")));
    check_children(
        &old,
        &list(&|n| {
            format!("<li§a{n} className='a{}'><i§b{n}/></li>", if n == 300 { " on" } else { "" })
        }),
    );
    let numbered = |n| format!("<li§a{n}>Row {n}</li>");
    check_children(&list(&numbered), &list(&|n| numbered(599 - n)));
}
