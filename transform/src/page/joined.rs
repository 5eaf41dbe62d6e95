//! A string of which some parts are only known when the module runs.

use crate::print::escape;

/// The inside of `"…"`, which may be closed and opened again around an expression.
#[derive(Default)]
pub(super) struct Joined(String);

impl Joined {
    pub fn text(&mut self, text: &str) {
        escape(&mut self.0, text);
    }

    /// An export of the dependency with this index. In a cycle it may have no value yet.
    pub fn export(&mut self, dependency: usize, name: &str) {
        self.0.push_str(&format!("\"+($viv{dependency}.{name}??\"\")+\""));
    }

    pub fn append(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }

    pub fn into_expression(self) -> String {
        ["\"", &self.0, "\""].concat()
    }
}
