//! The calls, run natively. e2e/transform/native.test.mjs holds the built wasm to the same stored answer.

use serde_json::{Value, json};
use viv_wasm::calls::dispatch;

fn request() -> Value {
    serde_json::from_str(include_str!("fixtures/request.json")).unwrap()
}

#[test]
fn a_transform_gives_the_stored_answer() {
    let Value::Object(mut request) = request() else { panic!("the request is no object") };
    let profile = dispatch("addProfile", &request["profile"].to_string(), "").unwrap();
    request["profile"] = serde_json::from_str(&profile[0]).unwrap();
    let answer = dispatch("transform", &Value::Object(request).to_string(), "").unwrap();
    assert!(answer[0].starts_with(r#"{"ok":true"#), "{}", answer[0]);
    let answer = serde_json::to_string_pretty(&answer).unwrap() + "\n";
    expect_test::expect_file!["fixtures/answer.json"].assert_eq(&answer);
}

#[test]
fn a_wrong_call_is_refused_by_name() {
    let refusal = |name, input: Value| dispatch(name, &input.to_string(), "").unwrap_err();
    assert!(refusal("nothing", Value::Null).contains("`nothing`"));
    assert!(refusal("transform", json!({ "minify": true })).contains("`minify`"));
    assert!(refusal("link", json!({ "profile": 99 })).contains("profile"));
}

#[test]
fn deep_nesting_is_an_answer_and_the_next_call_works() {
    let is_ok = |text: &str| dispatch("transform", "{}", text).unwrap()[0].contains(r#""ok":true"#);
    let nested = |depth| format!("{}{}", "<a>".repeat(depth), "</a>".repeat(depth));
    assert!(!is_ok(&nested(100_000)));
    assert!(is_ok(&nested(200)));
}

#[test]
fn a_request_means_the_same_however_it_is_spaced() {
    let text = "import a from 'kit'; export default () => <a>{a}</a>";
    let spec = json!({ "name": "", "libraries": { "react": {} }, "modules": { "kit": "export default \"\"" } });
    let [plain, spaced] = [format!("{spec}"), format!("{spec:#}")]
        .map(|spec| dispatch("addProfile", &spec, "").unwrap()[0].parse::<u8>().unwrap());
    for (name, mut request) in [
        ("transform", json!({ "filename": "a\"é.jsx", "standalone": true, "rewritten": false })),
        ("link", json!({ "partial": true, "known": ["kit", "other"] })),
        ("link", json!({ "partial": false, "known": [], "rewritten": true })),
    ] {
        request["profile"] = plain.into();
        let answer = dispatch(name, &format!("{request}"), text).unwrap();
        request["profile"] = spaced.into();
        assert_eq!(answer, dispatch(name, &format!("{request:#}"), text).unwrap());
    }
}

#[test]
fn a_match_is_the_same_after_a_link_and_without_one() {
    let texts = [
        ("export default () => <p><b>🍜</b><i>a</i></p>", false),
        ("export default () => <p><i>a</i><hr /><b>🍜</b></p>", false),
        ("enum A { B } export default () => <p><b>🍜</b><i>{A.B}</i></p>", false),
        ("export default () => <p><b>🍜</b><i>", true),
        ("export default () => <p><b>🍜</b><i>", false),
        ("```tsx\nexport default () => <p>a > b<i /></p>\n```", false),
    ];
    let pairs = || texts.iter().flat_map(|old| texts.iter().map(move |new| (old, new)));
    let program =
        |&(source, partial): &(&str, bool)| json!({ "source": source, "partial": partial });
    let alone = |(old, new)| {
        dispatch("matchRevisions", &json!([program(old), program(new)]).to_string(), "").unwrap()
    };
    let expected: Vec<_> = pairs().map(alone).collect();
    let link = |&(text, partial): &(&str, bool)| {
        let request = json!({ "filename": "App.tsx", "partial": partial });
        dispatch("link", &request.to_string(), text).unwrap();
    };
    for linked in &texts {
        for ((old, new), expected) in pairs().zip(&expected) {
            // What came before, linked or matched, changes nothing.
            link(old);
            alone((new, old));
            link(linked);
            assert_eq!(&alone((old, new)), expected);
        }
    }
}
