//! The same tests run natively and as wasm, so both give the bytes of one stored answer.

use serde_json::{Value, json};
use viv_wasm::calls::dispatch;
use wasm_bindgen_test::wasm_bindgen_test;

fn request() -> Value {
    serde_json::from_str(include_str!("fixtures/request.json")).unwrap()
}

#[wasm_bindgen_test(unsupported = test)]
fn native_and_wasm_give_the_same_bytes() {
    let Value::Object(mut request) = request() else { panic!("the request is no object") };
    let profile = dispatch("addProfile", &request["profile"].to_string(), "").unwrap();
    request["profile"] = serde_json::from_str(&profile[0]).unwrap();
    let answer = dispatch("transform", &Value::Object(request).to_string(), "").unwrap();
    assert!(answer[0].starts_with(r#"{"ok":true"#), "{}", answer[0]);
    let answer = serde_json::to_string_pretty(&answer).unwrap() + "\n";
    #[cfg(not(target_family = "wasm"))]
    expect_test::expect_file!["fixtures/answer.json"].assert_eq(&answer);
    #[cfg(target_family = "wasm")]
    assert_eq!(answer, include_str!("fixtures/answer.json"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_wrong_call_is_refused_by_name() {
    let refusal = |name, input: Value| dispatch(name, &input.to_string(), "").unwrap_err();
    assert!(refusal("nothing", Value::Null).contains("`nothing`"));
    assert!(refusal("transform", json!({ "minify": true })).contains("`minify`"));
    assert!(refusal("link", json!({ "profile": 99 })).contains("profile"));
}

#[wasm_bindgen_test(unsupported = test)]
fn deep_nesting_is_an_answer_and_the_next_call_works() {
    let is_ok = |text: &str| dispatch("transform", "{}", text).unwrap()[0].contains(r#""ok":true"#);
    let nested = |depth| format!("{}{}", "<a>".repeat(depth), "</a>".repeat(depth));
    assert!(!is_ok(&nested(100_000)));
    assert!(is_ok(&nested(200)));
}
