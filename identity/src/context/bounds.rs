//! The alphabets and sizes that keep a guest's words out of a prompt, and a context small.

use crate::hash;
use crate::sites::{MAX_NAME_LENGTH, is_authored_letter};

/// An id stands three times in a context, so this is what the size bound can afford.
const MAX_ID_LENGTH: usize = 1024;

/// WAI-ARIA 1.3's concrete roles. Any other word in `role` is the author's free text.
const ROLES: &str = "alert alertdialog application article banner blockquote button caption cell \
    checkbox code columnheader combobox comment complementary contentinfo definition deletion \
    dialog directory document emphasis feed figure form generic graphics-document graphics-object \
    graphics-symbol grid gridcell group heading image img insertion link list listbox listitem log \
    main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation \
    none note option paragraph presentation progressbar radio radiogroup region row rowgroup \
    rowheader scrollbar search searchbox separator slider spinbutton status strong subscript \
    suggestion superscript switch tab table tablist tabpanel term textbox time timer toolbar \
    tooltip tree treegrid treeitem";

/// `id` if it is well formed. Otherwise what is safe of it, with a hash that keeps it distinct.
pub(super) fn safe_id(id: &str) -> String {
    let (most, marks) =
        if id.starts_with("viv:") { (MAX_ID_LENGTH, "[]/@") } else { (MAX_NAME_LENGTH, "") };
    let is_safe = |letter: char| is_authored_letter(letter) || marks.contains(letter);
    if (1..=most).contains(&id.len()) && id.chars().all(is_safe) {
        return id.to_owned();
    }
    let start: String = id.chars().take_while(|&letter| is_safe(letter)).take(40).collect();
    format!("{start}...{:016x}", hash::of_text(id))
}

/// `tag` if it could be a tag name, or else `unknown`.
pub(super) fn safe_tag(tag: &str) -> String {
    let is_safe = (1..=MAX_NAME_LENGTH).contains(&tag.len()) && tag.chars().all(is_authored_letter);
    if is_safe { tag } else { "unknown" }.to_owned()
}

/// The first word of a `role` attribute that ARIA defines, which is the one that browsers use.
pub(super) fn safe_role(role: &str) -> Option<String> {
    let known = |word: &str| ROLES.split(' ').find(|known| known.eq_ignore_ascii_case(word));
    role.split_ascii_whitespace().take(8).find_map(known).map(str::to_owned)
}

/// The bytes of JSON that a context may still take.
pub(super) struct Room(pub usize);

impl Room {
    /// Takes `bytes`, if there are that many.
    pub fn take(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.0;
        if fits {
            self.0 -= bytes;
        }
        fits
    }

    /// Takes the start of `text`: at most `units` UTF-16 units, and `bytes` bytes as JSON.
    pub fn take_text<'t>(&mut self, text: &'t str, units: usize, bytes: usize) -> &'t str {
        let most_bytes = bytes.min(self.0);
        let (mut used_units, mut used_bytes, mut end) = (0, 0, 0);
        for letter in text.chars() {
            used_units += letter.len_utf16();
            if used_units > units || used_bytes + json_bytes(letter) > most_bytes {
                break;
            }
            used_bytes += json_bytes(letter);
            end += letter.len_utf8();
        }
        self.0 -= used_bytes;
        &text[..end]
    }
}

fn json_bytes(letter: char) -> usize {
    match letter {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        '\0'..' ' => 6,
        _ => letter.len_utf8(),
    }
}
