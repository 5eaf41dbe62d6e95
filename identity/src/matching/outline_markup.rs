//! A page's elements as the matcher sees them.

use oxc::span::Span;

use super::features::{Facet, split_words};
use super::outline::{Node, Outline, Scope};
use crate::hash::{mix, of_text};
use crate::markup::{Attribute, Element, Text};

/// How much of one text or value counts. A script or a path's data would outweigh all else.
const MAX_BYTES: usize = 1000;

/// How much counts of a text from its first expression on. That may hold other elements.
const MAX_CODE_BYTES: u32 = 24;

impl Outline {
    /// As [`add_file`](Self::add_file), for a file of a page whose text is `source`.
    pub fn add_markup(&mut self, name: &str, source: &str, elements: &[Element]) {
        let (first, scope) = (self.nodes.len() as u32, self.scopes.len() as u32);
        self.scopes.push(Scope { file: self.files.len() as u32, ..Scope::default() });
        self.files.push(name.to_owned());
        for (index, element) in elements.iter().enumerate() {
            let start = self.features.len();
            for attribute in &element.attributes {
                self.add_attribute(attribute, source);
            }
            for text in &element.texts {
                self.add_words(words_of(text, source), Facet::Words);
            }
            let features = &mut self.features[start..];
            features.sort_unstable();
            let parent = element.parent.map(|parent| &elements[parent as usize]);
            let is_in_other_function = parent.is_none_or(|it| it.function != element.function);
            let has_guard = is_in_other_function && !element.function.is_empty();
            self.nodes.push(Node {
                tag: of_text(&element.tag),
                own: features.iter().fold(0, |hash, &feature| mix(hash, feature.into())),
                anchor: element.authored_id().map_or(0, of_text),
                guard: if has_guard { of_text(&element.function) } else { 0 },
                lead: parent
                    .map_or(0, |parent| lead(parent, &elements[index - 1], element, source)),
                parent: element.parent.map(|parent| first + parent),
                end: first + index as u32 + 1,
                scope,
                span: element.span,
                has_text: element.texts.iter().any(|text| text.computed.is_none()),
                features: start as u32..self.features.len() as u32,
            });
        }
        for site in (first as usize..self.nodes.len()).rev() {
            if let Node { parent: Some(parent), end, .. } = self.nodes[site] {
                let parent = &mut self.nodes[parent as usize];
                parent.end = parent.end.max(end);
            }
        }
    }

    fn add_attribute(&mut self, attribute: &Attribute, source: &str) {
        let facet = match Facet::of_attribute(&attribute.name) {
            Facet::Name if attribute.computed.is_some() => Facet::Other,
            _ if attribute.name == "for" => Facet::Name,
            _ if attribute.name.starts_with("on") => Facet::Action,
            facet => facet,
        };
        if facet == Facet::Other {
            self.features.push(facet.feature(of_text(&attribute.name)));
        }
        let value = match attribute.computed {
            Some(_) => attribute.written.source_text(source),
            None => &attribute.value,
        };
        self.add_words(value, facet);
    }

    fn add_words(&mut self, text: &str, facet: Facet) {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        if facet.splits_strings() {
            split_words(text, facet, &mut |word| self.features.push(facet.feature(word)));
        } else {
            self.features.push(facet.feature(of_text(text)));
        }
    }
}

fn words_of<'s>(text: &Text, source: &'s str) -> &'s str {
    let Span { start, end, .. } = text.span;
    let end = text.computed.map_or(end, |code| end.min(code.start + MAX_CODE_BYTES)).max(start);
    &source[start as usize..source.floor_char_boundary(end as usize)]
}

/// The hash of the text right before `element`, or 0. `previous` is the element before it in the list.
fn lead(parent: &Element, previous: &Element, element: &Element, source: &str) -> u64 {
    let before = parent.texts.partition_point(|text| text.span.end <= element.span.start);
    let text = parent.texts[..before].last().filter(|it| it.span.start >= previous.opening.end);
    let mut hash = 0;
    if let Some(text) = text {
        split_words(words_of(text, source), Facet::Words, &mut |word| hash = mix(hash, word));
    }
    hash
}
