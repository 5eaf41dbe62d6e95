use std::fmt::Write;

use expect_test::expect_file;

use super::transform;

const BROKEN: &[(&str, &str)] = &[
    ("App.tsx", "const A = () => (\n  <div>\n    <p>a\n  </div>\n);\nexport default A;"),
    (
        "App.tsx",
        "function A() {\n  return (\n    <div>\n      <div>a</div>\n  );\n}\nexport default A;",
    ),
    ("App.tsx", "const A = () => <div><b>a</b>;\nexport default A;"),
    ("App.tsx", "const A = () => <p>a<br>b</p>;"),
    ("App.tsx", "const A = () => <ul>{a.map((b) => (\n  <li>{b}\n))}</ul>;"),
    ("App.tsx", "const A = () => <h1>a</h2>;"),
    ("App.tsx", "const A = () => (<a /><b />);"),
    ("App.tsx", "const A = () => (\n  {/* top */}\n  <a>b</a>\n);"),
    ("App.tsx", "const A = () => <p><!-- it's a note --></p>;"),
    ("App.tsx", "<!-- App.tsx -->\nconst a = 1;"),
    ("App.tsx", "function A() {\n  return <div>\n    <p>Some te"),
    ("App.tsx", "function A() {\n  return <div className=\"fl"),
    ("App.tsx", "const rows = [\n  { a: 1 },\n  { a:"),
    ("App.tsx", "const css = `a ${b} c\n"),
    ("App.tsx", "```tsx\nfunction A() {\n  const a = 1;\n```\nDone."),
    ("App.tsx", "const a = 'it's';\nconst b = 1;"),
    ("App.tsx", "const a = “b”;\nconst b = 1;"),
    ("App.tsx", "f([1, 2);\nconst b = 1;"),
    ("App.tsx", "function a() {}\n}\nconst b = 1;"),
    ("App.tsx", "const rows = [\n  1,\n  ...\n];"),
    ("App.tsx", "Here is the component:\n\nconst a = 1;"),
    ("App.tsx", "<!DOCTYPE html>\n<html></html>"),
    ("App.tsx", "const a = 1 +* 2;"),
    ("App.tsx", "const a = 1, a = 2;"),
    ("App.tsx", "function A() {}\nfunction A() {}"),
    ("App.tsx", "import a = require('a'); a();"),
    ("App.tsx", "import { A } from 'a';\nimport { A } from 'b';"),
    ("App.tsx", "class A { #a; #a }"),
    ("App.tsx", "let a; { var a }"),
    ("App.tsx", "export = 1;"),
    ("App.tsx", "class A { m(@inject a) {} }"),
    ("App.tsx", "class A extends B { constructor(public a) { if (a) super(); } }"),
    ("App.jsx", "const a: number = 1;"),
    ("App.ts", "const a = <p>b</p>;"),
];

#[test]
fn errors_name_their_cause() {
    let mut report = String::new();
    for (filename, text) in BROKEN {
        let output = transform(text, filename);
        assert!(!output.ok, "{text}");
        let error = &output.diagnostics[0];
        _ = writeln!(
            report,
            "{}: {}\n{}\n{}\n",
            error.code,
            error.message,
            error.help.as_deref().unwrap_or("-"),
            error.frame
        );
    }
    expect_file!["syntax.snap"].assert_eq(&report);
}

#[test]
fn a_mistake_in_a_type_is_a_warning() {
    let output = transform(include_str!("../cases/type-errors.tsx"), "App.tsx");
    assert!(output.ok, "{:#?}", output.diagnostics);
    assert!(
        output.diagnostics.len() >= 10
            && output.diagnostics.iter().all(|it| it.code == "type-error")
    );
}
