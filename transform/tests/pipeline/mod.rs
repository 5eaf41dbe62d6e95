//! The pipeline from a source to its result. The tests in e2e/transform run its output.

mod diagnostics;
mod properties;

use viv_transform::{Profile, Source};

fn profile() -> Profile {
    let spec = serde_json::json!({
        "name": "test",
        "libraries": {
            "react": { "exports": ["default", "useState", "useEffect", "memo"] },
            "icons": { "exports": ["House", "Check"], "open": true },
            "charts": { "exports": ["LineChart"] },
            "ui/card": { "exports": ["Card", "CardTitle"] },
            "ui/button": { "exports": ["Button"] },
        },
        "modules": { "kit": "export const one = 1", "broken": "import 'nowhere'" },
    });
    Profile::new(serde_json::from_value(spec).unwrap())
}

fn files(entry: Option<&str>, files: &[(&str, &str)]) -> Source<'static> {
    let files = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    Source::Files { files, entry: entry.map(str::to_owned) }
}
