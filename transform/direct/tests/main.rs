//! Classes and styles in each way that they are written, and values that can be followed with no screen.

use serde_json::{Value, json};
use viv_direct::{Step, plan};
use viv_transform::files::{File, Kind};
use viv_transform::revisions::{Revision, apply_edit};

/// The source after a change to its first site, or the refusal's code. `shown` is what that site is given.
fn after(name: &str, source: &str, wish: Value, shown: Option<&str>) -> String {
    let old = Revision::new(&[File { name, text: source, kind: Kind::Script }], false);
    let sight = shown.map(|it| {
        serde_json::from_value(json!({ "own": { "shown": it }, "classes": it })).unwrap()
    });
    let planned = plan(old.graph(), 0, &serde_json::from_value(wish).unwrap(), sight.as_ref());
    let edited = planned.and_then(|planned| match planned.step {
        Step::Edit(edit) => apply_edit(&old, 0, 1, &edit),
        Step::Splice(file, splice) => old.splice(file, splice),
    });
    edited.map_or_else(|refusal| refusal.code.to_string(), |edited| edited.splice.apply(source))
}

fn attributes(written: &str, wish: Value, shown: Option<&str>) -> String {
    let edited = after("a.tsx", &format!("<p {written} />"), wish, shown);
    edited.trim_start_matches("<p").trim_end_matches("/>").trim().to_owned()
}

#[test]
fn classes_change_where_they_are_written() {
    let cases = [
        (r#"className="p-2 flex""#, "p-2 flex", "p-4", "", r#"className="p-4 flex""#),
        (r#"className="px-2 py-1 flex""#, "px-2 py-1 flex", "p-4", "", r#"className="p-4 flex""#),
        (
            r#"className="p-2 hover:p-1 text-sm""#,
            "p-2 hover:p-1 text-sm",
            "text-red-500",
            "p-2",
            r#"className="hover:p-1 text-sm text-red-500""#,
        ),
        (r#"className="p-2""#, "p-2", "m-1", "p-2", r#"className="m-1""#),
        (r#"className="p-2""#, "p-2", "p-2", "absent", r#"className="p-2""#),
        (r#"className="""#, "", "p-2", "", r#"className="p-2""#),
        (r#"id="a""#, "", "p-2 p-4", "", r#"id="a" className="p-4""#),
        ("className={`flex ${tone}`}", "flex italic", "p-4", "", "className={`flex p-4 ${tone}`}"),
        ("className={`flex ${tone}`}", "flex italic", "p-4", "flex", "className={`p-4 ${tone}`}"),
        ("className={`${a} flex ${b}`}", "x flex y", "", "flex", "className={`${a} ${b}`}"),
        (
            "className={`bg-${tone}-500`}",
            "bg-red-500",
            "p-4",
            "",
            "className={`bg-${tone}-500 p-4`}",
        ),
        ("className={`bg-${tone}-500`}", "bg-red-500", "bg-white", "", "edit-computed"),
        (
            r#"className={cn("flex", on ? "p-2" : "p-1")}"#,
            "flex p-1",
            "p-4",
            "",
            r#"className={cn("flex", on ? "p-2" : "p-4")}"#,
        ),
        (
            r#"className={clsx("flex", { "p-2 m-1": on })}"#,
            "flex p-2 m-1",
            "",
            "m-1",
            r#"className={clsx("flex", { "p-2": on })}"#,
        ),
        (
            r#"className={cn("flex", tone)}"#,
            "flex p-1",
            "p-4",
            "",
            r#"className={cn("flex", tone, "p-4")}"#,
        ),
        (r#"className={clsx("flex", tone)}"#, "flex p-1", "p-4", "", "edit-computed"),
        (r#"className={cn("flex", tone)}"#, "flex p-1", "", "p-1", "edit-computed"),
        (
            r#"className={on ? "flex" : ""}"#,
            "flex",
            "p-4",
            "",
            r#"className={on ? "flex p-4" : "p-4"}"#,
        ),
        ("className={tone}", "flex", "p-4", "", r#"className={`${tone || ""} p-4`}"#),
        (r#"className={"flex " + tone}"#, "flex x", "p-4", "", r#"className={"flex p-4 " + tone}"#),
        ("{...rest}", "", "p-4", "", r#"className="p-4" {...rest}"#),
        ("{...rest}", "flex", "p-4", "", "edit-computed"),
        (r#"className="a""#, "a", "b\"onClick={x}", "", "edit-invalid"),
    ];
    for (written, shown, add, remove, expected) in cases {
        assert_eq!(
            attributes(written, json!({ "classes": [[add], [remove]] }), Some(shown)),
            expected,
            "{written}"
        );
    }
}

#[test]
fn styles_change_one_property_at_a_time() {
    let (red, none) = (json!([["color", { "string": "red" }]]), json!([["margin-top", null]]));
    let cases = [
        ("", &red, r#"style={{ color: "red" }}"#),
        ("style={{ color: 'blue', top: 0 }}", &red, "style={{ color: 'red', top: 0 }}"),
        ("style={{\n  top: x,\n}}", &red, "style={{\n  top: x,\n  color: \"red\",\n}}"),
        ("style={{ color: 'blue', ...rest }}", &red, "style={{ ...rest, color: 'red' }}"),
        ("style={card}", &red, r#"style={{ ...card, color: "red" }}"#),
        ("style={{ color: tone }}", &red, "edit-computed"),
        ("style={{ marginTop: 4, top: 0 }}", &none, "style={{ top: 0 }}"),
        ("id='a' style={{ marginTop: 4 }}", &none, "id='a'"),
        ("style={card}", &none, "edit-computed"),
        ("", &json!([["a: 1, b", null]]), "edit-invalid"),
    ];
    for (written, style, expected) in cases {
        assert_eq!(attributes(written, json!({ "style": style }), None), expected, "{written}");
    }
}

#[test]
fn a_page_has_them_in_strings() {
    let page = |body: &str, wish| after("a.html", body, wish, None);
    assert_eq!(
        page("<p class='p-2 a'>x</p>", json!({ "classes": [["p-4", "b"], ["a"]] })),
        "<p class='p-4 b'>x</p>"
    );
    let style = json!({ "style": [["marginTop", { "number": 4 }], ["color", null]] });
    assert_eq!(
        page(r#"<p style="color: red; background: url(a;b);">x</p>"#, style),
        r#"<p style="background: url(a;b); margin-top: 4px;">x</p>"#
    );
    assert_eq!(
        page("<p>x</p>", json!({ "style": [["color", { "string": "red; top: 0" }]] })),
        "edit-invalid"
    );
    let script = "<script>document.write(`<p class=\"p-2 ${tone}\">x</p>`)</script>";
    let old = Revision::new(&[File { name: "a.html", text: script, kind: Kind::Script }], false);
    let site =
        (0..3).find(|&site| old.graph().element(site).is_some_and(|it| it.tag == "p")).unwrap();
    let wish = serde_json::from_value(json!({ "classes": [["p-4"], []] })).unwrap();
    let Step::Splice(_, splice) = plan(old.graph(), site, &wish, None).unwrap().step else {
        panic!()
    };
    assert_eq!(splice.apply(script), script.replace("p-2", "p-4"));
}

#[test]
fn with_no_screen_only_a_value_that_can_be_nothing_else_is_followed() {
    let text = |source: &str| after("a.tsx", source, json!({ "text": "New" }), None);
    for source in [
        "const a = { b: ['Old'] }; <p>{a.b[0]}</p>",
        "const P = ({ a }) => <p>{a}</p>; <P a=\"Old\" />",
    ] {
        assert_eq!(text(source), source.replace("Old", "New"));
    }
    for source in [
        "<p>{on ? 'Old' : 'Other'}</p>",
        "['Old', 'Other'].map((it) => <p>{it}</p>)",
        "let a = 'Old'; a += '!'; <p>{a}</p>",
        "const a = b, b = a; <p>{a}</p>",
        "const f = (x) => f(f(x)); <p>{f('Old')}</p>",
    ] {
        assert_eq!(text(source), "edit-computed", "{source}");
    }
}

#[test]
fn state_that_is_made_from_itself_does_not_hide_a_label() {
    let setters = String::from_iter(
        (0..30).map(|at| format!("set({{ ...form, f{at}: form.f{at} === 1 }});")),
    );
    let source = format!(
        "const a = 'Old'; function App() {{ const [form, set] = useState({{}}); {setters} return <p id={{form.id}}>{{a}}</p> }}"
    );
    assert_eq!(
        after("a.tsx", &source, json!({ "text": "New" }), None),
        source.replace("Old", "New")
    );
}
