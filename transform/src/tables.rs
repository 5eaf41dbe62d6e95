//! A result as text, for a caller that decodes the long parts only when they are read.
//! It is written by hand: with serde and `JSON.parse` in its place, a warm transform takes 47% longer.

use viv_identity::{LineIndex, RawSite};

use crate::print::{quote, write_number};
use crate::{Capabilities, Import, Linked, Output, Range, Site};

/// Sites as text, a third the size of their JSON: a line for each, with spaces between its id, tag,
/// component, the six numbers of its range, and its file. No field can hold a space.
pub fn sites(sites: &[Site]) -> String {
    let mut table = String::with_capacity(sites.len() * 128);
    add_placed(&mut table, sites, None);
    table
}

/// Adds sites to such a table, as those of the file with this `number` if one is given.
pub(crate) fn add_placed(table: &mut String, sites: &[Site], number: Option<u32>) {
    for Site { id, tag, component, range, file } in sites {
        let component = component.as_deref().unwrap_or_default();
        add_row(table, [id, tag, component], range, number.or(*file).unwrap_or(0));
    }
}

/// Adds the sites of the file with the number `file` to such a table.
pub(crate) fn add_sites(table: &mut String, sites: &[RawSite], lines: &LineIndex, file: u32) {
    table.reserve(sites.len() * 128);
    let mut line = 1;
    for site in sites {
        let start = lines.position_near(line, site.span.start);
        let range = Range { start, end: lines.position_near(start.line, site.span.end) };
        let component = site.short_component().unwrap_or_default();
        add_row(table, [&site.id, &site.tag, component], &range, file);
        line = start.line;
    }
}

fn add_row(table: &mut String, names: [&str; 3], Range { start, end }: &Range, file: u32) {
    for name in &names {
        table.push_str(name);
        table.push(' ');
    }
    for &number in &[start.line, start.column, start.offset, end.line, end.column, end.offset] {
        write_number(table, number);
        table.push(' ');
    }
    write_number(table, file);
    table.push('\n');
}

/// Imports as their JSON.
pub fn imports(imports: &[Import]) -> String {
    let mut json = Json(String::with_capacity(imports.len() * 96 + 2));
    json.imports(imports);
    json.0
}

/// What is left of an output without its code, maps, sites and imports, as JSON.
/// In place of the linked modules it has the facts of each.
pub fn summary(output: &Output) -> String {
    let Output { ok, capabilities: Capabilities { names, computed }, linked, .. } = output;
    let mut json = Json(String::with_capacity(1024));
    json.raw(r#"{"ok":"#).flag(*ok).raw(r#","capabilities":{"names":"#).strings(names);
    json.raw(r#","computed":"#).flag(*computed).raw(r#"},"filenames":"#).strings(&output.filenames);
    json.raw(r#","diagnostics":"#);
    if output.diagnostics.is_empty() {
        json.raw("[]")
    } else {
        json.any(&output.diagnostics)
    };
    if let Some(files) = &output.files {
        json.raw(r#","files":"#).any(files);
    }
    if let Some(linked) = linked {
        json.raw(r#","linked":"#).linked(linked);
    }
    json.raw("}");
    json.0
}

struct Json(String);

impl Json {
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    fn any(&mut self, value: &impl serde::Serialize) -> &mut Self {
        self.raw(&serde_json::to_string(value).unwrap_or_default())
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.raw(if flag { "true" } else { "false" })
    }

    fn number(&mut self, number: u32) -> &mut Self {
        write_number(&mut self.0, number);
        self
    }

    fn string(&mut self, text: &str) -> &mut Self {
        quote(&mut self.0, text);
        self
    }

    fn sign(&mut self, sign: u8) -> &mut Self {
        self.0.push(sign.into());
        self
    }

    fn list<T>(
        &mut self,
        items: &[T],
        write: impl for<'j> Fn(&'j mut Self, &T) -> &'j mut Self,
    ) -> &mut Self {
        self.sign(b'[');
        for (index, item) in items.iter().enumerate() {
            write(if index > 0 { self.sign(b',') } else { self }, item);
        }
        self.sign(b']')
    }

    fn strings(&mut self, strings: &[String]) -> &mut Self {
        self.list(strings, |json, text| json.string(text))
    }

    fn imports(&mut self, imports: &[Import]) -> &mut Self {
        self.list(imports, |json, Import { specifier, names }| {
            json.raw(r#"{"specifier":"#)
                .string(specifier)
                .raw(r#","names":"#)
                .strings(names)
                .sign(b'}')
        })
    }

    fn linked(&mut self, linked: &Linked) {
        let Linked { modules, provided, libraries, mounts, page, project, site_count } = linked;
        self.raw(r#"{"modules":"#)
            .list(modules, |json, it| json.any(&it.facts))
            .raw(r#","provided":"#);
        if provided.is_empty() {
            self.raw("{}")
        } else {
            self.any(provided)
        };
        self.raw(r#","libraries":"#).imports(libraries);
        if let Some(page) = page {
            let kind = page.kind.name();
            self.raw(r#","page":{"kind":""#)
                .raw(kind)
                .raw(r#"","scripts":""#)
                .raw(&page.scripts)
                .raw("\"}");
        }
        if let Some(project) = project {
            self.raw(r#","project":"#).any(project);
        }
        self.raw(r#","mounts":"#);
        if let Some(mounts) = mounts {
            self.flag(*mounts)
        } else {
            self.raw("null")
        };
        self.raw(r#","siteCount":"#).number(*site_count);
        self.sign(b'}');
    }
}
