//! Joins the guest's report, which may be a lie, with the host's own tables, which are not.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use ts_rs::TS;

use super::bounds::{Room, safe_id, safe_role, safe_tag};
use super::{
    CallSite, ContextFile, ContextSource, EDIT_CONTEXT_VERSION, EditContext, Entries, Instance,
    Relation, Screen, ScreenElement, SelectedElement, Untrusted,
};
use crate::{LineIndex, Site, hash};

/// The JSON that each selected element may add. With the context's frame it stays under 8 KB.
const BYTES_PER_ELEMENT: usize = 7000;
/// Upper bounds on the keys, punctuation and numbers of each kind of record.
const ELEMENT_BYTES: usize = 480;
const CALL_SITE_BYTES: usize = 160;
const RELATIVE_BYTES: usize = 56;
/// What attributes and the excerpt leave for the relatives.
const RESERVED_FOR_RELATIVES: usize = 1000;

const MAX_CALL_SITES: usize = 16;
const MAX_ATTRIBUTES: usize = 32;
const MAX_RELATIVES_PER_ELEMENT: usize = 48;

/// What an edit context is made from.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EditContextInput {
    /// The name of the profile that rendered the source.
    pub profile: Option<String>,
    /// The profile's language.
    pub language: String,
    /// The program's files with their text, the entry first.
    pub files: Vec<ContextFile>,
    /// The sites that `selection` numbers.
    pub sites: Vec<Site>,
    /// The selected elements, as the guest reports them.
    pub selection: Vec<ReportedElement>,
    /// Those and their relatives, as the guest reports them.
    pub screen: Vec<ScreenElement>,
}

/// A selected element, as the guest reports it. A number that names no site counts as none.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct ReportedElement {
    /// Its `data-viv-id`.
    pub id: String,
    /// Its DOM tag.
    pub tag: String,
    /// The site that made it: an index into `sites`.
    pub site: Option<f64>,
    /// The uses of components above it, nearest first: indexes into `sites`.
    pub call_sites: Vec<Option<f64>>,
    /// Its place among the elements of its site.
    pub instance: Option<ReportedInstance>,
    /// Its text.
    pub text: Option<String>,
    /// Its DOM attributes.
    #[ts(as = "std::collections::BTreeMap<String, String>")]
    pub attributes: Entries<String>,
    /// Its accessible name.
    pub name: Option<String>,
}

/// An [`Instance`] as the guest reports it.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
pub struct ReportedInstance {
    /// See [`Instance::index`].
    pub index: Option<f64>,
    /// See [`Instance::count`].
    pub count: Option<f64>,
}

/// The edit context for a selection. Whatever the guest reported, the result is valid by the
/// published schema, and as JSON at most 8 KB larger than its `source` for each selected element.
pub fn edit_context(input: EditContextInput) -> EditContext {
    let EditContextInput { profile, language, mut files, sites, selection: reported, screen } =
        input;
    let code = files.first_mut().and_then(|entry| entry.code.take()).unwrap_or_default();
    let source = ContextSource { language, code, files };

    let mut tables = Tables { source: &source, sites: &sites, lines: Vec::new() };
    let mut seen = FxHashSet::default();
    let (mut selection, mut untrusted) = (Vec::new(), Vec::new());
    let mut spare = Room(0);
    for element in &reported {
        let id = safe_id(&element.id);
        if seen.insert(hash::of_text(&id)) {
            let mut room = Room(BYTES_PER_ELEMENT);
            let (selected, text) = tables.describe(id, element, &mut room);
            untrusted.push((selected.id.clone(), text));
            selection.push(selected);
            spare.0 += room.0;
        }
    }
    let elements = neighbourhood(&screen, &selection, spare);
    EditContext {
        edit_context_version: EDIT_CONTEXT_VERSION.to_owned(),
        profile: profile.map(|name| Room(200).take_text(&name, 200, 200).to_owned()),
        selection,
        screen: Screen { elements },
        source,
        untrusted: Entries(untrusted),
    }
}

/// What the host knows.
struct Tables<'t> {
    source: &'t ContextSource,
    sites: &'t [Site],
    lines: Vec<(u32, LineIndex<'t>)>,
}

impl<'t> Tables<'t> {
    /// Fills `room` with the most useful parts first.
    fn describe(
        &mut self,
        id: String,
        element: &ReportedElement,
        room: &mut Room,
    ) -> (SelectedElement, Untrusted) {
        let tag = safe_tag(&element.tag);
        room.take(ELEMENT_BYTES + 3 * id.len() + 2 * tag.len());
        let site = self.site(element.site);
        let mut cut = |text: &str, units, bytes| room.take_text(text, units, bytes).to_owned();
        let mut untrusted = Untrusted {
            text: element.text.as_deref().map(|text| cut(text, 500, 1500)),
            name: element.name.as_deref().map(|name| cut(name, 100, 300)),
            component: site.and_then(|site| Some(cut(site.component.as_deref()?, 256, 256))),
            site: site.map(|site| cut(&site.id, 512, 512)),
            ..Untrusted::default()
        };
        let call_sites = (element.call_sites.iter())
            .filter_map(|&number| self.site(number))
            .take(MAX_CALL_SITES)
            .take_while(|_| room.0 > 2 * RESERVED_FOR_RELATIVES && room.take(CALL_SITE_BYTES))
            .map(|site| CallSite { file: site.file.unwrap_or(0), range: site.range })
            .collect();

        let reserved = RESERVED_FOR_RELATIVES.min(room.0 / 3);
        room.0 -= reserved;
        untrusted.excerpt = site.and_then(|site| self.excerpt(site, room));
        untrusted.attributes = attributes(&element.attributes, room);
        room.0 += reserved;

        let selected = SelectedElement {
            id,
            tag,
            range: site.map(|site| site.range),
            file: site.map(|site| site.file.unwrap_or(0)),
            call_sites,
            instance: site.map(|_| instance(element.instance.unwrap_or_default())),
        };
        (selected, untrusted)
    }

    fn site(&self, number: Option<f64>) -> Option<&'t Site> {
        let index = number.filter(|&number| number == (number as usize) as f64)? as usize;
        self.sites.get(index).filter(|site| self.source.code_of(site.file.unwrap_or(0)).is_some())
    }

    fn excerpt(&mut self, site: &Site, room: &mut Room) -> Option<String> {
        let file = site.file.unwrap_or(0);
        if !self.lines.iter().any(|(known, _)| *known == file) {
            self.lines.push((file, LineIndex::new(self.source.code_of(file)?)));
        }
        let (_, lines) = self.lines.iter().find(|(known, _)| *known == file)?;
        let whole = lines.span(site.range).source_text(lines.source());
        let start = room.take_text(whole, 2000, room.0 * 3 / 5);
        Some([start, if start.len() < whole.len() { "…" } else { "" }].concat())
    }
}

fn instance(reported: ReportedInstance) -> Instance {
    let count = (reported.count.unwrap_or(1.0) as u32).max(1);
    Instance { index: (reported.index.unwrap_or(0.0) as u32).min(count - 1), count }
}

fn attributes(reported: &Entries<String>, room: &mut Room) -> Entries<String> {
    let mut kept = Entries::<String>::default();
    for (name, value) in reported.0.iter().take(MAX_ATTRIBUTES) {
        let mut trial = Room(room.0);
        let name_fits = trial.take(6) && trial.take_text(name, 100, 300).len() == name.len();
        let value = Room(600).take_text(value, 200, 600);
        // An attribute is left out rather than shown with a value that it does not have.
        if name_fits && trial.take_text(value, 200, 600) == value && kept.get(name).is_none() {
            kept.0.push((name.clone(), value.to_owned()));
            *room = trial;
        }
    }
    kept
}

/// The selected elements and the relatives that fit, in the order of the report.
fn neighbourhood(
    reported: &[ScreenElement],
    selection: &[SelectedElement],
    mut room: Room,
) -> Vec<ScreenElement> {
    let id_hash = |element: &ScreenElement| hash::of_text(&safe_id(&element.id));
    let mut seen: FxHashSet<u64> = FxHashSet::default();
    let mut kept = vec![None; reported.len()];
    let mut unreported = Vec::new();
    let of_relation =
        |relation| (0..reported.len()).filter(move |&at| reported[at].relation == relation);

    let places: Vec<_> =
        of_relation(Relation::Selected).map(|at| (id_hash(&reported[at]), at)).collect();
    for SelectedElement { id, tag, .. } in selection {
        let wanted = hash::of_text(id);
        seen.insert(wanted);
        let (id, tag, relation) = (id.clone(), tag.clone(), Relation::Selected);
        match places.iter().find(|(hash, _)| *hash == wanted) {
            Some(&(_, at)) => {
                let role = reported[at].role.as_deref().and_then(safe_role);
                kept[at] = Some(ScreenElement { id, tag, relation, role });
            }
            None => unreported.push(ScreenElement { id, tag, relation, role: None }),
        }
    }

    // The relations take turns, so that a thousand siblings do not crowd out the parent.
    let mut queues = [Relation::Ancestor, Relation::Child, Relation::Sibling].map(of_relation);
    let most = MAX_RELATIVES_PER_ELEMENT * selection.len();
    let mut left = most;
    for _ in 0..most {
        for at in queues.iter_mut().filter_map(Iterator::next) {
            let element = &reported[at];
            let (id, tag) = (safe_id(&element.id), safe_tag(&element.tag));
            let role = element.role.as_deref().and_then(safe_role);
            let bytes =
                RELATIVE_BYTES + id.len() + tag.len() + role.as_ref().map_or(0, String::len);
            if left > 0 && seen.insert(hash::of_text(&id)) && room.take(bytes) {
                kept[at] = Some(ScreenElement { id, tag, relation: element.relation, role });
                left -= 1;
            }
        }
    }
    unreported.extend(kept.into_iter().flatten());
    unreported
}
