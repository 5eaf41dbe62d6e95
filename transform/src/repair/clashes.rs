//! One name imported both as an icon and as something else. The icon gives way.
//!
//! ```text
//! import { BarChart, Bar } from "recharts"; import { BarChart, Home } from "lucide-react";
//! import { BarChart, Bar } from "recharts"; import {           Home } from "lucide-react";
//! ```
//!
//! An icon in place of a chart would lose the screen's content; the reverse loses a decoration.

use oxc::ast::ast::*;
use oxc::span::Span;
use rustc_hash::FxHashSet;

use super::fence::push_blank;
use crate::Problem;

const ICONS: &str = "lucide-react";

/// The text with spaces for the icons that clash, and the warnings. None if there is no clash.
pub fn without_clashing_icons(program: &Program) -> Option<(String, Vec<Problem>)> {
    let imports = |are_icons: bool| {
        let declarations = program.body.iter().filter_map(move |statement| match statement {
            Statement::ImportDeclaration(import)
                if import.import_kind.is_value() && (import.source.value == ICONS) == are_icons =>
            {
                import.specifiers.as_ref()
            }
            _ => None,
        });
        declarations.flatten().filter(|specifier| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(named) => named.import_kind.is_value(),
            _ => true,
        })
    };
    imports(true).next()?;
    let others: FxHashSet<&str> =
        imports(false).map(|specifier| specifier.local().name.as_str()).collect();

    let (text, mut repaired, mut warnings) = (program.source_text, String::new(), Vec::new());
    for specifier in imports(true) {
        let ImportDeclarationSpecifier::ImportSpecifier(icon) = specifier else { continue };
        let after = text[icon.span.end as usize..].trim_start();
        if others.contains(icon.local.name.as_str()) && after.starts_with([',', '}']) {
            let end = text.len() - after.strip_prefix(',').unwrap_or(after).len();
            repaired.push_str(&text[repaired.len()..icon.span.start as usize]);
            push_blank(&mut repaired, &text[icon.span.start as usize..end]);
            warnings.push(icon_dropped(icon.span, &icon.local.name));
        }
    }
    (!warnings.is_empty()).then(|| {
        repaired.push_str(&text[repaired.len()..]);
        (repaired, warnings)
    })
}

fn icon_dropped(span: Span, name: &str) -> Problem {
    let message = format!("`{name}` is imported twice, so the icon of that name is left out.");
    Problem::warning("duplicate-import", span, message)
        .with_help(format!("Import the icon as `{name} as {name}Icon`."))
}
