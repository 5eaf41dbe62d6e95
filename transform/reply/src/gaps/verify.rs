//! A filled file has to be whole: it parses, declares nothing twice, and has lost nothing that it needs.

use std::collections::BTreeSet;

use oxc::ast::ast::Statement;
use oxc::semantic::SemanticBuilder;

use super::nodes::{is_script, with_parsed};
use super::{Doubt, Marker};
use crate::text::{is_blank, is_closer, is_comment, shown, words};

/// What a script declares and needs.
#[derive(Default)]
pub struct Facts {
    /// The first thing that is wrong with it.
    pub error: Option<String>,
    pub has_default: bool,
    declared: BTreeSet<String>,
    unbound: BTreeSet<String>,
}

impl Facts {
    /// A name that this reads and does not declare, and that `old` had.
    pub fn lacks_of<'f>(&'f self, old: &'f Self) -> Option<&'f String> {
        self.unbound.intersection(&old.declared).find(|name| !old.unbound.contains(*name))
    }
}

pub fn facts_of(name: &str, text: &str) -> Facts {
    if name.ends_with(".json") {
        let error = serde_json::from_str::<serde::de::IgnoredAny>(text).err();
        return Facts { error: error.map(|it| it.to_string()), ..Facts::default() };
    }
    if !is_script(name) {
        return Facts::default();
    }
    let facts = with_parsed(name, text, |parsed| {
        let built = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        let scoping = built.semantic.scoping();
        let is_default = |it: &Statement| matches!(it, Statement::ExportDefaultDeclaration(_));
        Facts {
            error: built.diagnostics.errors().next().map(|error| error.message.to_string()),
            has_default: parsed.program.body.iter().any(is_default),
            declared: scoping.symbol_names().map(str::to_owned).collect(),
            unbound: scoping
                .root_unresolved_references()
                .keys()
                .map(|name| name.to_string())
                .collect(),
        }
    });
    facts.unwrap_or_else(|error| Facts { error: Some(error), ..Facts::default() })
}

pub fn verify(
    name: &str,
    (old, before): (&str, &Facts),
    (new, gaps): (&str, &[Marker]),
    text: &str,
) -> Result<(), Doubt> {
    let after = facts_of(name, text);
    let doubt = |at, reason: String| Err(Doubt::new(at, reason));
    if let Some(error) = after.error.as_ref().filter(|_| before.error.is_none()) {
        return doubt(
            0,
            format!("with the gaps filled the file is broken: {}", error.trim_end_matches('.')),
        );
    }
    if let Some(name) = after.lacks_of(before) {
        return doubt(0, format!("`{name}` is used, and no gap stands where the file declares it"));
    }
    if before.has_default && !after.has_default {
        return doubt(new.len(), "no gap stands for the default export".to_owned());
    }
    // An excerpt often leaves out the gaps at its two ends.
    let tops = |text| Vec::from_iter(str::lines(text).filter(|line| is_top(line)).map(name_of));
    let (known, kept) = (tops(old), tops(text));
    let ends = [
        (known.first(), &new[..gaps[0].span.start], 0),
        (known.last(), &new[gaps[gaps.len() - 1].span.end..], new.len()),
    ];
    for (top, beyond, at) in ends {
        if let Some((key, line)) = top.filter(|_| !is_blank(beyond))
            && !kept.iter().any(|it| it.0 == *key)
        {
            return doubt(at, format!("none stands for `{}`", shown(line)));
        }
    }
    Ok(())
}

fn is_top(line: &str) -> bool {
    !(is_blank(line) || line.starts_with([' ', '\t']) || is_closer(line) || is_comment(line))
}

/// What a line at the top level is known by, whatever else of it changes.
fn name_of(line: &str) -> (Option<&str>, &str) {
    let is_keyword = |word: &&str| {
        ["export", "const", "let", "var", "async", "function", "class"].contains(word)
    };
    (words(line).find(|word| !is_keyword(word)), line)
}
