//! The long parts of a result as text, for a caller that decodes them only when they are read.
//! They are written by hand, since through serde they took a tenth of a whole transform.

use crate::print::quote;
use crate::{Import, Range, Site};

/// Sites as text, a third the size of their JSON: a line for each, with spaces between its id, tag,
/// component, the six numbers of its range, and its file. No field can hold a space.
pub fn sites(sites: &[Site]) -> String {
    let mut table = Vec::with_capacity(sites.len() * 128);
    for Site { id, tag, component, range: Range { start, end }, file } in sites {
        for text in [id, tag, component.as_deref().unwrap_or_default()] {
            table.extend_from_slice(text.as_bytes());
            table.push(b' ');
        }
        // Digits come out last first, so the numbers are written from the end.
        let mut digits = [b' '; 80];
        let mut at = digits.len() - 1;
        digits[at] = b'\n';
        let file = file.unwrap_or(0);
        for mut number in
            [file, end.offset, end.column, end.line, start.offset, start.column, start.line]
        {
            loop {
                at -= 1;
                digits[at] = b'0' + (number % 10) as u8;
                number /= 10;
                if number == 0 {
                    break;
                }
            }
            at -= 1;
        }
        table.extend_from_slice(&digits[at + 1..]);
    }
    String::from_utf8(table).unwrap_or_default()
}

/// Imports as their JSON.
pub fn imports(imports: &[Import]) -> String {
    let mut json = String::with_capacity(imports.len() * 96 + 2);
    json.push('[');
    for (index, Import { specifier, names }) in imports.iter().enumerate() {
        if index > 0 {
            json.push(',');
        }
        json.push_str(r#"{"specifier":"#);
        quote(&mut json, specifier);
        json.push_str(r#","names":["#);
        for (index, name) in names.iter().enumerate() {
            if index > 0 {
                json.push(',');
            }
            quote(&mut json, name);
        }
        json.push_str("]}");
    }
    json.push(']');
    json
}
