//! Calls of a text editor tool, as JSON.

use serde::Deserialize;
use serde_json::Value;

use super::Reader;
use crate::block::{Change, Claim, Form, Hunk};
use crate::text::plain;

const COMMANDS: [&str; 5] = ["str_replace", "update", "create", "insert", "rewrite"];
const HELP: &str = "`str_replace` takes `old_str` and `new_str`, `create` takes `file_text`, `rewrite` takes \
    `content`, and `insert` takes `insert_line` and `insert_text`.";

#[derive(Deserialize)]
struct Call {
    command: Option<String>,
    #[serde(alias = "file_path")]
    path: Option<String>,
    #[serde(alias = "old_string")]
    old_str: Option<String>,
    #[serde(alias = "new_string")]
    new_str: Option<String>,
    #[serde(alias = "file_text")]
    content: Option<String>,
    insert_line: Option<usize>,
    insert_text: Option<String>,
}

/// Whether `text` opens an object, or a list of them, whose first key is one of a call's.
pub(super) fn opens(text: &str) -> bool {
    let object = text.strip_prefix('[').map_or(text, str::trim_start);
    let Some(key) = object.strip_prefix('{').and_then(|it| it.trim_start().strip_prefix('"'))
    else {
        return false;
    };
    let (key, rest) = key.split_once('"').unwrap_or_default();
    let value = rest.trim_start_matches([' ', ':', '"']);
    match key {
        "old_str" | "new_str" | "old_string" | "file_text" | "insert_line" | "insert_text" => true,
        "command" if COMMANDS.iter().any(|command| value.starts_with(command)) => true,
        "command" | "path" | "file_path" | "id" | "content" | "type" | "title" => {
            let value = serde_json::Deserializer::from_str(text).into_iter::<Value>().next();
            let is_call = |call: &Value| {
                COMMANDS.iter().chain(&["view", "undo_edit"]).any(|it| call["command"] == *it)
                    || call["old_str"].is_string()
                    || call["old_string"].is_string()
            };
            value.and_then(Result::ok).is_some_and(|it| is_call(&it) || is_call(&it[0]))
        }
        _ => false,
    }
}

impl Call {
    fn change(self) -> Option<Change> {
        let command = self.command.as_deref().unwrap_or("str_replace");
        Some(match command {
            "create" | "rewrite" => Change::Write(plain(&self.content?), Claim::Stated),
            "insert" => {
                Change::Insert(self.insert_line?, plain(&self.insert_text.or(self.new_str)?))
            }
            "str_replace" | "update" => {
                let (old, new) = (plain(&self.old_str?), plain(&self.new_str.unwrap_or_default()));
                if old.is_empty() {
                    return Some(Change::Create(new));
                }
                let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split('\n')));
                Change::Part(Hunk::between(Form::Tool, &old, &new))
            }
            _ => return None,
        })
    }
}

impl Reader<'_> {
    pub(super) fn tool_calls(&mut self) -> bool {
        let rest = self.rest().trim_start_matches([' ', '\t']);
        if !opens(rest) {
            return false;
        }
        let span = self.span();
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let calls = match values.next() {
            Some(Ok(Value::Array(calls))) => calls,
            Some(Ok(call)) => vec![call],
            Some(Err(error)) if !error.is_eof() => {
                self.malformed(span, &format!("is not JSON: {error}."), "Send valid JSON.");
                self.at = self.text.len();
                return true;
            }
            _ => {
                self.unfinished(span, "end of the JSON");
                return true;
            }
        };
        self.at = self.text.len() - rest.len() + values.byte_offset();
        for call in calls {
            let call = Call::deserialize(call).ok();
            match call.and_then(|call| Some((call.path.clone(), call.change()?))) {
                Some((path, change)) => self.push(path, change, span),
                None => self.malformed(span, "is not a whole call that changes a file.", HELP),
            }
        }
        true
    }
}
