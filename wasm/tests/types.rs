//! Keeps `js/generated.ts` equal to the Rust types. `UPDATE_EXPECT=1` rewrites it.

use expect_test::expect_file;
use ts_rs::{Config, TS};
use viv_transform::*;

fn declare<T: TS>() -> String {
    let declaration = T::decl(&Config::new());
    let lines: Vec<&str> = declaration.lines().map(str::trim_end).collect();
    format!("{}export {}\n", T::docs().unwrap_or_default(), lines.join("\n"))
}

/// ts-rs spends three lines on each comment.
fn compact(text: &str) -> String {
    let text = text.replace("/**\n * ", "/** ").replace("\n */", " */");
    let lines = text.lines().map(|line| {
        let is_outer = line.is_empty() || line.starts_with("export ");
        format!("{}{line}\n", if is_outer { "" } else { "  " })
    });
    lines.collect::<String>().replace("\n\n  /**", "\n\n/**")
}

#[test]
fn the_generated_types_are_current() {
    let declarations = [
        declare::<Position>(),
        declare::<Range>(),
        declare::<Severity>(),
        declare::<Diagnostic>(),
        declare::<Site>(),
        declare::<Source>(),
        declare::<Import>(),
        declare::<Capabilities>(),
        declare::<Module>(),
        declare::<ModuleFacts>(),
        declare::<Part>(),
        declare::<PageFacts>(),
        declare::<viv_transform::Styling>(),
        declare::<viv_transform::Project>(),
        declare::<SourceKind>(),
        declare::<Resource>(),
        declare::<Address>(),
        declare::<Linked>(),
        declare::<Output>(),
        declare::<ScriptResult>(),
        declare::<files::Candidate>(),
        declare::<Wanted>(),
        declare::<trace::Syntax>(),
        declare::<LibrarySpec>(),
        declare::<ProfileSpec>(),
        declare::<viv_identity::RevisionMatch>(),
        declare::<viv_identity::EditContext>(),
        declare::<viv_identity::SelectedElement>(),
        declare::<viv_identity::CallSite>(),
        declare::<viv_identity::Instance>(),
        declare::<viv_identity::Screen>(),
        declare::<viv_identity::ScreenElement>(),
        declare::<viv_identity::Relation>(),
        declare::<viv_identity::ContextSource>(),
        declare::<viv_identity::ContextFile>(),
        declare::<viv_identity::Untrusted>(),
        declare::<viv_identity::EditContextInput>(),
        declare::<viv_identity::ReportedElement>(),
        declare::<viv_identity::ReportedInstance>(),
    ];
    let text = format!(
        "// Generated from the Rust types by wasm/tests/types.rs. Do not edit.\n\n\
         export const VERSION = \"{}\";\n\nexport const FORMAT_VERSION = {FORMAT_VERSION};{}",
        viv_wasm::VERSION,
        compact(&format!("\n\n{}", declarations.join("\n"))),
    );
    expect_file!["../js/generated.ts"].assert_eq(&text);
}
