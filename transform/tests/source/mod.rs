//! What text is accepted: prefixes, repairs, syntax errors and limits.

mod kinds;
mod limits;
mod prefix;
mod properties;
mod repairs;
mod syntax;

use std::path::Path;

use oxc::allocator::Allocator;
use viv_transform::parse::{Goal, parse};
use viv_transform::{Options, Output, Transformer};

fn transform(text: &str, filename: &str) -> Output {
    Transformer::default()
        .transform(&text.into(), &Options { filename: Some(filename), ..Options::default() })
}

fn is_accepted(text: &str, filename: &str) -> bool {
    parse(&Allocator::default(), text, filename, Goal::Module).is_ok()
}

/// The name and text of each script in the playground's examples and in `tests/cases`.
fn examples() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pending = vec![root.join("../docs/playground/examples"), root.join("tests/cases")];
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if [".tsx", ".jsx", ".ts", ".js", ".md"].iter().any(|end| name.ends_with(end))
            && name != "README.md"
        {
            found.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    found.sort();
    assert!(found.len() >= 20);
    found
}
