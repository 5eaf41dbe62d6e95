//! Replies in every form, through the crate's public calls. The replies are model-written.

use viv_reply::{Source, apply_reply, count_blocks, may_be_fragment, refuse_fragment};

const APP: &str = r#"import { useState } from "react";

const RATES = [5, 10];

function Total({ sum }) {
  return <b>{sum} EUR</b>;
}

export default function App() {
  const [sum, setSum] = useState(0);
  return (
    <main>
      <h1>Tips</h1>
      <p>It’s your call</p>
      <Total sum={sum} />
      <button onClick={() => setSum(sum + RATES[0])}>Add</button>
    </main>
  );
}
"#;

fn project() -> Source {
    let files = [("src/App.tsx", APP), ("src/my data/old.ts", "export const a = 1;\n")];
    Source {
        files: files.map(|(name, text)| (name.to_owned(), Some(text.to_owned()))).into(),
        is_lone: false,
    }
}

/// Each file as `name`, and its text if that has changed.
fn outcome(source: &Source, reply: &str) -> Result<Vec<(String, Option<String>)>, String> {
    match apply_reply(source, reply, false) {
        Ok(applied) => Ok(applied.files.into_iter().map(|file| (file.name, file.text)).collect()),
        Err(refused) => Err(refused.diagnostics[0].code.to_string()),
    }
}

fn app_after(reply: &str) -> Result<String, String> {
    Ok(outcome(&project(), reply)?.swap_remove(0).1.unwrap_or_default())
}

/// The same change of the heading, in each form.
fn forms() -> Vec<String> {
    let new = APP.replace("Tips", "Bill");
    let (before, after) = ("      <h1>Tips</h1>", "      <h1>Bill</h1>");
    let blocks = format!("<<<<<<< SEARCH\n{before}\n=======\n{after}\n>>>>>>> REPLACE");
    vec![
        format!("Sure.\n```tsx file=\"src/App.tsx\"\n{new}```\nDone."),
        format!("```tsx{{path=src/App.tsx}}\n{new}```"),
        format!("```tsx:src/App.tsx\n{new}```"),
        format!("### `src/App.tsx`\n\n```tsx\n{new}```"),
        format!("```tsx\n// src/App.tsx\n{new}```"),
        format!(
            "<think>```tsx file=\"src/App.tsx\"\nno\n```</think>\n**src/App.tsx**\n```\n{new}```"
        ),
        format!(
            "<boltArtifact id=\"a\"><boltAction type=\"shell\">npm i</boltAction><boltAction type=\"file\" filePath=\"src/App.tsx\">\n{new}</boltAction></boltArtifact>"
        ),
        format!("<dyad-write path=\"src/App.tsx\">\n{new}</dyad-write>"),
        format!("<lov-code><lov-write file_path=\"src/App.tsx\">\n{new}</lov-write></lov-code>"),
        format!(
            "<changes><change><file>src/App.tsx</file><content><![CDATA[{new}]]></content></change></changes>"
        ),
        format!("src/App.tsx\n```tsx\n{blocks}\n```"),
        format!("<dyad-search-replace path=\"src/App.tsx\">\n{blocks}\n</dyad-search-replace>"),
        "App.tsx\n<<<<< SEARCH\n<h1>Tips</h1>  \n=====\n<h1>Bill</h1>\n>>>>> REPLACE".to_owned(),
        format!(
            "```diff\n--- a/src/App.tsx\n+++ b/src/App.tsx\n@@ -99,2 +7,9 @@\n     <main>\n-{before}\n+{after}\n       <p>It's your call</p>\n```"
        ),
        format!(
            "*** Begin Patch\n*** Update File: src/App.tsx\n@@ export default function App() {{\n-{before}\n+{after}\n*** End Patch"
        ),
        r#"[{"command":"str_replace","path":"src/App.tsx","old_str":"Tips","new_str":"Bill"}]"#
            .to_owned(),
        format!(
            "```tsx:src/App.tsx\n// ... existing code ...\n  return (\n    <main>\n{after}\n      <p>It’s your call</p>\n      <Total sum={{sum}} />\n// ... existing code ...\n```"
        ),
        format!(
            "<lov-write file_path=\"src/App.tsx\">\n// ... keep existing code (the total)\n\nexport default function App() {{\n  // ... keep existing code\n  return (\n    <main>\n{after}\n      {{/* rest unchanged */}}\n    </main>\n  );\n}}\n</lov-write>"
        ),
    ]
}

#[test]
fn every_form_gives_the_same_file() {
    for reply in forms() {
        assert_eq!(app_after(&reply), Ok(APP.replace("Tips", "Bill")), "{reply}");
        assert_eq!(
            app_after(&reply.replace('\n', "\r\n")),
            Ok(APP.replace("Tips", "Bill")),
            "{reply}"
        );
    }
}

#[test]
fn a_file_keeps_its_line_ends_and_its_mark() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let source =
        Source { files: vec![("src/App.tsx".to_owned(), Some(saved(APP)))], is_lone: false };
    for reply in forms() {
        assert_eq!(
            outcome(&source, &reply).unwrap()[0].1,
            Some(saved(&APP.replace("Tips", "Bill"))),
            "{reply}"
        );
    }
}

#[test]
fn files_are_made_renamed_and_deleted() {
    let names = |reply| {
        Vec::from_iter(outcome(&project(), reply).unwrap().into_iter().map(|file| file.0)).join(",")
    };
    assert_eq!(
        names("<dyad-rename from=\"src/my data/old.ts\" to=\"new.ts\"></dyad-rename>"),
        "src/App.tsx,new.ts"
    );
    assert_eq!(names("<lov-delete file_path=\"src/my data/old.ts\" />"), "src/App.tsx");
    assert_eq!(
        names("--- /dev/null\n+++ b/b.ts\n@@ -0,0 +1 @@\n+1\n"),
        "src/App.tsx,src/my data/old.ts,b.ts"
    );
    assert_eq!(
        names("b.ts\n<<<<<<< SEARCH\n=======\n1\n>>>>>>> REPLACE"),
        "src/App.tsx,src/my data/old.ts,b.ts"
    );
    for reply in [
        "```ts:src/my data/old.ts\nexport const a = 2;\n```",
        "`src/my data/old.ts`\n```ts\nexport const a = 2;\n```",
    ] {
        assert_eq!(
            outcome(&project(), reply).unwrap()[1].1.as_deref(),
            Some("export const a = 2;\n")
        );
    }
}

#[test]
fn what_is_not_certain_is_refused() {
    let search = |path: &str, old: &str| {
        format!("{path}\n<<<<<<< SEARCH\n{old}\n=======\nx\n>>>>>>> REPLACE\n")
    };
    let cases = [
        (search("src/App.tsx", "}"), "reply-ambiguous"),
        (
            search("src/App.tsx", "<h1>Tips</h1>") + &search("src/App.tsx", "<h2>"),
            "reply-not-found",
        ),
        (search("Gone.tsx", "a"), "reply-no-file"),
        ("```ts file=\"../out.ts\"\n1\n```".to_owned(), "reply-bad-path"),
        ("```tsx file=\"src/App.tsx\"\nexport default".to_owned(), "reply-unfinished"),
        ("I would leave it.".to_owned(), "reply-empty"),
        (
            "```tsx:src/App.tsx\n// ... existing code ...\n<hr />\n// ... existing code ...\n```"
                .to_owned(),
            "reply-gap",
        ),
        ("```tsx:src/App.tsx\n<h1>Bill</h1>\n```".to_owned(), "reply-fragment"),
    ];
    for (reply, code) in cases {
        assert_eq!(app_after(&reply), Err(code.to_owned()), "{reply}");
    }
}

#[test]
fn a_refusal_names_the_block_and_quotes_the_nearest_lines() {
    let reply = "<<<<<<< SEARCH\n<Total total={sum} />\n=======\n>>>>>>> REPLACE";
    let refusal =
        apply_reply(&Source::lone(None, APP), reply, false).unwrap_err().diagnostics.remove(0);
    assert!(
        refusal.message.starts_with("Block 1, a search and replace for `App.tsx`"),
        "{}",
        refusal.message
    );
    assert!(refusal.help.unwrap().contains("      <Total sum={sum} />"));
}

#[test]
fn a_part_of_a_file_is_told_from_a_program_that_has_such_a_comment() {
    let part = "export default function App() {\n  // ... existing code ...\n  return <main><Total sum={sum} /></main>;\n}\n";
    let whole = APP.replace("const RATES", "// ... rest of the rates come later\nconst RATES");
    let other = "export default function Notes() {\n  // ... existing code ...\n  return <article>Something else entirely</article>;\n}\n";
    assert!(may_be_fragment(part) && !may_be_fragment(APP));
    assert_eq!(
        refuse_fragment("", APP, part).map(|it| it.code.to_string()).as_deref(),
        Some("partial-answer")
    );
    assert!(refuse_fragment("", APP, &forms()[10]).is_some());
    assert!(
        refuse_fragment("", APP, &whole).is_none() && refuse_fragment("", APP, other).is_none()
    );
}

#[test]
fn the_start_of_a_reply_changes_nothing_or_all_that_its_block_does() {
    for reply in forms() {
        for cut in (0..reply.len()).step_by(3).filter(|&cut| reply.is_char_boundary(cut)) {
            let Ok(applied) = apply_reply(&project(), &reply[..cut], true) else { continue };
            assert_eq!(
                (count_blocks(&reply[..cut]), &applied.files[0].text),
                (1, &Some(APP.replace("Tips", "Bill"))),
                "{}",
                &reply[..cut]
            );
        }
    }
}

#[test]
fn damaged_replies_give_a_result_and_stay_inside_the_source() {
    let (mut random, forms) = (fastrand::Rng::with_seed(19), forms());
    let (mut applied, mut refused) = (0, 0);
    for _ in 0..3000 {
        let mut reply = Vec::from_iter(forms[random.usize(..forms.len())].chars());
        for _ in 0..random.usize(1..4) {
            let other = Vec::from_iter(
                forms[random.usize(..forms.len())].chars().chain("../é😀\n\t".chars()),
            );
            let (at, from) = (random.usize(..=reply.len()), random.usize(..other.len()));
            let end = (at + random.usize(..20)).min(reply.len());
            reply.splice(at..end, other[from..].iter().copied().take(random.usize(..60)));
        }
        let reply = String::from_iter(reply);
        refuse_fragment("", APP, &reply);
        match apply_reply(&project(), &reply, random.bool()) {
            Ok(result) => {
                assert!(
                    result.files.iter().all(|file| file
                        .name
                        .split('/')
                        .all(|part| part != ".." && !part.is_empty())),
                    "{reply}"
                );
                assert_eq!(
                    result.diff.is_empty(),
                    result.files.len() == 2
                        && result
                            .files
                            .iter()
                            .zip(&project().files)
                            .all(|(a, b)| a.text.is_none() && a.name == b.0),
                    "{reply}"
                );
                applied += 1;
            }
            Err(result) => refused += usize::from(!result.diagnostics.is_empty()),
        }
    }
    assert!(applied > 300 && refused > 300 && applied + refused == 3000, "{applied} and {refused}");
}
