//! Each case edits the element after `§`.

use expect_test::expect;
use viv_transform::Diagnostic;
use viv_transform::revisions::{AttributeValue, Edit, Edited, apply_edit};

use super::read;

fn edit(marked: &str, count: u32, edit: &Edit) -> Result<Edited, Box<Diagnostic>> {
    let (before, _) = marked.split_once('§').unwrap();
    let is_opening = |rest: &&str| rest.starts_with(char::is_alphabetic);
    let site = before.split('<').skip(1).filter(is_opening).count();
    apply_edit(&read(&marked.replace('§', ""), false), site, count, edit)
}

#[track_caller]
fn check(marked: &str, change: Edit, expected: &str) {
    assert_eq!(edit(marked, 1, &change).unwrap().revision.files().next().unwrap().text, expected);
}

#[track_caller]
fn refuses(marked: &str, change: Edit, code: &str, at: &str) {
    let Diagnostic { code: found, range, .. } = *edit(marked, 1, &change).unwrap_err();
    let source = marked.replace('§', "");
    assert_eq!(
        (found.as_str(), &source[range.start.offset as usize..range.end.offset as usize]),
        (code, at)
    );
}

fn text(text: &str) -> Edit {
    Edit::Text(text.into())
}

fn set(name: &str, value: &str) -> Edit {
    Edit::Attribute(name.into(), Some(AttributeValue::String(value.into())))
}

fn unset(name: &str) -> Edit {
    Edit::Attribute(name.into(), None)
}

fn source(jsx: &str) -> Edit {
    Edit::Source(jsx.into())
}

#[test]
fn sets_text() {
    check("§<p>\r\n  Old\r\n  words\r\n</p>", text("New"), "<p>\r\n  New\r\n</p>");
    check("§<b><Icon /> Save</b>", text("It's \"R&D\""), "<b><Icon /> It's \"R&D\"</b>");
    check(
        "§<b>{busy && <Spin />}{' '}Save{/* c */}</b>",
        text("Go"),
        "<b>{busy && <Spin />}{' '}Go{/* c */}</b>",
    );
    check("§<b><Icon /><span>Save</span></b>", text("Go"), "<b><Icon /><span>Go</span></b>");
    check("§<b>Inbox <i>{n}</i></b>", text("Mail"), "<b>Mail <i>{n}</i></b>");
    check("§<p>{'Old'}</p>", text("it's"), r"<p>{'it\'s'}</p>");
    check("§<p>a{' '}\n&amp; {'b'}</p>", text("c"), "<p>c</p>");
    check("§<p>a > b</p>", text("c"), "<p>c</p>");
    check("§<p>Old</p>", text(""), "<p></p>");
    check("§<UI.Box a='/' />", text("Hi"), "<UI.Box a='/'>Hi</UI.Box>");
    check("§<p // c\n/>", text("Hi"), "<p // c\n>Hi</p>");
    check("§<b>\n<Icon />\n</b>", text("Hi"), "<b>\n<Icon />Hi\n</b>");
}

#[test]
fn text_stays_text() {
    for (typed, written) in [
        ("{x}", r#"{"{x}"}"#),
        ("</p><b>", r#"{"</p><b>"}"#),
        ("&amp;", r#"{"&amp;"}"#),
        (" edge ", r#"{" edge "}"#),
        ("a\r\n\"b\"\\", r#"{"a\u000d\n\"b\"\\"}"#),
        ("```", r#"{"```"}"#),
    ] {
        check("§<p>Old</p>", text(typed), &format!("<p>{written}</p>"));
    }
}

#[test]
fn refuses_text_that_is_not_one_literal() {
    refuses("§<p>Total: {a + b}</p>", text("x"), "edit-computed", "a + b");
    refuses("§<p>{on ? 'On' : 'Off'}</p>", text("x"), "edit-computed", "on ? 'On' : 'Off'");
    refuses("§<p><b>{`${n} left`}</b></p>", text("x"), "edit-computed", "`${n} left`");
    refuses("§<p>{on && <b>On</b>}</p>", text("x"), "edit-computed", "on && <b>On</b>");
    refuses("§<p {...props} />", text("x"), "edit-computed", "{...props}");
    refuses(
        "§<p>One <b>two</b> three</p>",
        text("x"),
        "edit-scattered-text",
        "One <b>two</b> three",
    );
    refuses("§<input />", text("x"), "edit-no-text", "<input />");
}

#[test]
fn sets_attributes() {
    check("§<a className='a' />", set("className", "[&>b]:p-1"), "<a className='[&>b]:p-1' />");
    check("§<a className={`a`} />", set("class", "b"), "<a className={\"b\"} />");
    check("§<a class=\"a\" />", set("className", "b"), "<a class=\"b\" />");
    check("§<a title=\"a\" />", set("title", "\"b\""), "<a title='\"b\"' />");
    check("§<a title=\"a\" />", set("title", "'\"&lt;"), r#"<a title={"'\"&lt;"} />"#);
    check("§<a x='1'>b</a>", set("tabindex", "0"), "<a x='1' tabIndex='0'>b</a>");
    check("§<a\r\n\tx // c\r\n/>", set("y", "2"), "<a\r\n\tx\r\n\ty=\"2\" // c\r\n/>");
    check("§<List<T>/>", set("y", "2"), "<List<T> y=\"2\"/>");
    check("§<a {...p} x='1' />", set("x", "2"), "<a {...p} x='2' />");
    check("§<a {...p} />", set("x", "2"), "<a {...p} x=\"2\" />");
    let literal = |name: &str, value| Edit::Attribute(name.into(), Some(value));
    check("§<a />", literal("hidden", AttributeValue::Boolean(true)), "<a hidden />");
    check(
        "§<a hidden />",
        literal("hidden", AttributeValue::Boolean(false)),
        "<a hidden={false} />",
    );
    check("§<a n={-1} />", literal("n", AttributeValue::Number(20.0)), "<a n={20} />");
}

#[test]
fn removes_attributes() {
    check("§<a x='1' y />", unset("x"), "<a y />");
    check("§<a x='1'y />", unset("x"), "<a y />");
    check("§<a\r\n  x='1'\r\n  y\r\n/>", unset("x"), "<a\r\n  y\r\n/>");
    check("§<a y // c\n  x>b</a>", unset("x"), "<a y // c\n  >b</a>");
    check("§<a x='1' y x='2' />", unset("x"), "<a y />");
    assert_eq!(edit("§<a />", 1, &unset("x")).unwrap().diff, "");
}

#[test]
fn refuses_attributes_that_are_not_literals() {
    refuses("§<a className={cn('a', b)} />", set("className", "c"), "edit-computed", "cn('a', b)");
    refuses("§<a onClick={go} />", unset("onClick"), "edit-computed", "go");
    refuses("§<a x='1' {...rest} />", set("x", "2"), "edit-computed", "{...rest}");
    refuses("§<a {...rest} x='1' />", unset("x"), "edit-computed", "{...rest}");
    for name in ["", "a b", "x={evil()} y", "1x", "a:b:c", "style", "onClick"] {
        refuses("§<a />", set(name, "v"), "edit-bad-attribute", "<a />");
    }
}

#[test]
fn removes_elements() {
    check(
        "<ul>\r\n  §<li>\r\n  </li>\r\n  <li />\r\n</ul>",
        Edit::Remove,
        "<ul>\r\n  <li />\r\n</ul>",
    );
    check("<p>a §<b /> c</p>", Edit::Remove, "<p>a  c</p>");
    check("<p>{on && §<b />}</p>", Edit::Remove, "<p>{on && null}</p>");
    check("<A icon=§<b /> />", Edit::Remove, "<A icon={null} />");
    check("function A() { return§<b /> }", Edit::Remove, "function A() { return null }");
}

#[test]
fn replaces_elements() {
    check("<p>§<b /></p>", source("\n<i /> and <u />\n"), "<p><i /> and <u /></p>");
    check("f(§<b />)", source("<i /><u />"), "f(<><i /><u /></>)");
    for jsx in [
        "",
        "text",
        "{x}",
        "<i>",
        "<i />; evil()",
        "<i /></>;evil();<><i />",
        "<i /></> + <><i />",
        "<i /></p><p><i />",
        "<i /></>//",
    ] {
        refuses("<p>§<b /></p>", source(jsx), "edit-not-jsx", "<b />");
    }
}

#[test]
fn a_replacement_cannot_close_the_fence_around_the_source() {
    let marked = "Here:\n```tsx\nexport default () => <p>§<b /><u /></p>;\n```\n";
    check(marked, source("<i />"), &marked.replace("§<b />", "<i />"));
    if let Ok(edited) = edit(marked, 1, &source("<i>\n```\n</i>")) {
        assert_eq!(edited.matched.sites, [0, -1, 2]);
    }
}

#[test]
fn knows_exactly_which_twin_was_edited() {
    let sites =
        |change| edit("<p><b>x</b>§<b>x</b><b>x</b></p>", 1, &change).unwrap().matched.sites;
    assert_eq!(sites(Edit::Remove), [0, 1, 3]);
    assert_eq!(sites(text("y")), [0, 1, 2, 3]);
    assert_eq!(sites(source("<b id='z' onClick={z}>z</b>")), [0, 1, 2, 3]);
    assert_eq!(sites(source("<i>x</i>")), [0, 1, -1, 3]);
    assert_eq!(sites(source("<b className='w'><b>x</b></b>")), [0, 1, -1, 2, 3]);
}

#[test]
fn wording() {
    let refusal = edit("rows.map((row) => §<li>{row.name}</li>)", 14, &text("x")).unwrap_err();
    let diff = edit("1;\n2;\n3;\n4;\n§<p>Old</p>", 1, &text("New")).unwrap().diff;
    expect![[r#"
        The element's text is computed by `row.name`. This JSX makes 14 elements.
        Change the expression or the data that it reads, or replace the element with `{ source }`.
        > 1 | rows.map((row) => <li>{row.name}</li>)
            |                        ^^^^^^^^
        --- a/App.tsx
        +++ b/App.tsx
        @@ -2,4 +2,4 @@
         2;
         3;
         4;
        -<p>Old</p>
        \ No newline at end of file
        +<p>New</p>
        \ No newline at end of file
    "#]]
    .assert_eq(&format!(
        "{}\n{}\n{}\n{diff}",
        refusal.message,
        refusal.help.unwrap(),
        refusal.frame
    ));
}
