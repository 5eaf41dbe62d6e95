//! Pins the wording of what the pipeline reports. `UPDATE_EXPECT=1` rewrites the snapshot.

use std::fmt::Write;

use expect_test::expect_file;
use viv_transform::diagnostics::MAX_DIAGNOSTICS;
use viv_transform::{Diagnostic, Options, Source, Transformer, transform_script};

use super::{files, profile};

fn link(source: &Source) -> Vec<Diagnostic> {
    let profile = profile();
    let options = Options { profile: Some(&profile), ..Options::default() };
    Transformer::default().link(source, &options).diagnostics
}

#[test]
fn wording() {
    let lone = [
        "import axios from 'axios'; export default axios",
        "import { LineChart } from 'chart'; export default LineChart",
        "import axios from 'axios'; export default 1",
        "import React from 'https://cdn.example/react@19'; export default React",
        "import Row from './Row'; export default Row",
        "import { useSate, LineChart } from 'react'; export default [useSate, LineChart]",
        "import { Hous, Unheard } from 'icons'; export default [Hous, Unheard]",
        "import Card, { Button } from 'ui/card'; export default [Card, Button]",
        "import { two } from 'kit'; import 'broken'; export default two",
        "import './App.css'; import logo from './logo.svg'; export default logo",
        "import { one } from 'kit'; one++; export default import(one)",
        "enum E { A }\nimport { nope } from 'charts'; export default nope",
        "const $viv = arguments; export default 1",
        "export default 1; export { missing }",
        "export default /(a/",
    ];
    let app =
        "import Row, { Cell } from './parts/Row'; import './Colum'; export default [Row, Cell]";
    let several = [
        files(
            None,
            &[
                ("App.tsx", app),
                ("parts/Row.tsx", "export const Row = 1"),
                ("parts/Column.tsx", ""),
            ],
        ),
        files(
            None,
            &[("App.tsx", "export { default } from './a.json'"), ("a.json", "{\n  \"a\": 1,\n}")],
        ),
        files(Some("Ap.tsx"), &[("App.tsx", "")]),
        files(None, &[("a.ts", ""), ("b.ts", "")]),
        files(None, &[("a.ts", ""), ("./a.ts", "")]),
        files(None, &[]),
    ];
    let sources = lone.into_iter().map(Source::from).chain(several);
    let mut results: Vec<_> = sources.map(|source| link(&source)).collect();
    results.push(transform_script("export const a = 1").diagnostics);
    let plain = "import 'react'; export default <p />".into();
    results.push(Transformer::default().link(&plain, &Options::default()).diagnostics);

    let mut text = String::new();
    for diagnostics in results {
        assert!(!diagnostics.is_empty(), "nothing was reported after:\n{text}");
        for Diagnostic { severity, code, message, help, file, frame, .. } in diagnostics {
            let help = help.unwrap_or_default();
            writeln!(text, "{severity:?} {code} in {file}: {message}\n{frame}\nhelp: {help}\n")
                .unwrap();
        }
    }
    expect_file!["diagnostics.snap"].assert_eq(&text);
}

#[test]
fn an_error_is_not_lost_among_many_warnings() {
    let names = (0..500).map(|n| format!("Icon{n}")).collect::<Vec<_>>().join(",");
    let text = format!("import {{{names}}} from 'icons'; import 'gone'; export default [{names}]");
    let diagnostics = link(&text.as_str().into());
    assert_eq!((diagnostics.len(), &*diagnostics[0].code), (MAX_DIAGNOSTICS, "unknown-import"));
}
