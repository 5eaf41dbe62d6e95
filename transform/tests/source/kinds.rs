use viv_transform::SourceKind::{Html, Markdown, Mermaid, Script, Svg};
use viv_transform::kind_of;

#[test]
fn a_text_says_what_it_is() {
    for (text, kind) in [
        ("\u{feff}<!doctype html><p>", Html),
        ("<!-- A card -->\n<div class=\"card\">Hi</div>", Html),
        ("<svg></svg><p>A caption</p>", Html),
        ("Here it is:\n\n<html><body>Hi</body></html>", Html),
        ("<?xml version=\"1.0\"?>\n<svg/>", Svg),
        ("```xml\n<svg></svg>\n```", Svg),
        ("---\ntitle: Steps\n---\nstateDiagram-v2\n  A --> B", Mermaid),
        ("%% A note\ngraph LR; A --> B", Mermaid),
        (
            "# Report\n\n```mermaid\npie\n```\n\n## Notes\n\nThe share has grown since May.",
            Markdown,
        ),
        ("<div className=\"card\">Hi</div>", Script),
        ("graph = new Map();", Script),
        ("Sorry, I cannot do that.", Script),
        ("# Card\n\n```jsx\nexport default () => <p />\n```", Script),
    ] {
        assert_eq!(kind_of(None, text), kind, "{text}");
    }
}

#[test]
fn a_name_decides_unless_the_text_is_a_program() {
    assert_eq!(kind_of(Some("notes.MD"), "Just words."), Markdown);
    assert_eq!(kind_of(Some("App.tsx"), "<p>Hi</p>"), Script);
    assert_eq!(kind_of(Some("reply.md"), "export default () => <p />;"), Script);
}
