//! Which item of a list a row on the screen stands for: by its key, by its texts, or by its place.

use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, JSXAttribute};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{At, Evaluator, Form, Item, Value, items_of, literals};
use crate::program::Site;
use crate::sight::{Row, squeezed};

impl<'p, 'a> Evaluator<'p, 'a> {
    /// The items that `function` may have been called for, and whether the screen shows that it was for them.
    pub fn items(
        &mut self,
        at: &At<'a>,
        function: AstKind<'a>,
        (file, list): (usize, &'a Expression<'a>),
    ) -> (Vec<Item<'a>>, bool) {
        let Some((number, row, key)) = self.row(at, function) else {
            return (items_of(&self.evaluate(&At { file, ..at.clone() }, list)), false);
        };
        // Each item, and whether it stands where the row does.
        let mut items = Vec::new();
        for list in self.evaluate(&At { file, row: number + 1, ..at.clone() }, list) {
            let is_exact =
                matches!(&list, Value::List(it) if it.is_exact && it.items.len() == row.count);
            let own = items_of(&[list]).into_iter().enumerate();
            items.extend(own.map(|(index, item)| (item, is_exact && index == row.index)));
        }

        if let Some((key, shown)) = key.zip(row.key.as_ref()) {
            let (mut sure, mut possible) = (Vec::new(), Vec::new());
            for item in items {
                let keys = self.of_attribute(
                    &Self::inside(at, function, &[item.0.values.clone(), vec![Value::Unknown]]),
                    key,
                );
                match &keys[..] {
                    [Value::Literal(key)] if *key.text == **shown => sure.push(item),
                    [Value::Literal(_)] => {}
                    _ => possible.push(item),
                }
            }
            if let [(item, _)] = &sure[..] {
                return (vec![item.clone()], true);
            }
            items = if sure.is_empty() { possible } else { sure };
        }

        let by_text = self.by_text(&items, row);
        let mut placed = (0..items.len()).filter(|&index| items[index].1);
        let by_place = placed.next().filter(|_| placed.next().is_none());
        let chosen = match (&by_text[..], by_place) {
            ([only], None) => Some(*only),
            (_, Some(placed)) if by_text.is_empty() || by_text.contains(&placed) => Some(placed),
            _ => None,
        };
        match chosen {
            Some(index) => (vec![items.swap_remove(index).0], true),
            None => (items.into_iter().map(|it| it.0).collect(), false),
        }
    }

    /// The items of which the row shows a text that no other has.
    fn by_text(&mut self, items: &[(Item<'a>, bool)], row: &Row) -> Vec<usize> {
        let shown: FxHashSet<String> = row.texts.iter().map(|text| squeezed(text)).collect();
        let mut holders: FxHashMap<String, Option<usize>> = FxHashMap::default();
        for (index, (item, _)) in items.iter().enumerate() {
            let own = literals(&[item.values.clone(), self.member(&item.values, None)].concat());
            let texts =
                own.iter().filter(|it| it.form != Form::Number).map(|it| squeezed(&it.text));
            for text in texts.filter(|text| shown.contains(text)) {
                holders
                    .entry(text)
                    .and_modify(|it| *it = it.filter(|&first| first == index))
                    .or_insert(Some(index));
            }
        }
        FxHashSet::from_iter(holders.into_values().flatten()).into_iter().collect()
    }

    /// The seen element's row that `function` has made, with its number and the attribute that gives its key.
    fn row(
        &self,
        at: &At<'a>,
        function: AstKind<'a>,
    ) -> Option<(usize, &'p Row, Option<&'a JSXAttribute<'a>>)> {
        let made = |(number, row): (usize, &'p Row)| {
            let site = self.program.site(row.site).filter(|site| site.file == at.file)?;
            let mut key = site.attribute("key");
            for node in self.program.around(site.file, site.element.node_id()) {
                match node {
                    AstKind::JSXElement(element) => {
                        key = Site { element, ..site }.attribute("key").or(key)
                    }
                    _ if node.is_function_like() => {
                        return (node.node_id() == function.node_id())
                            .then_some((site, (number, row, key)));
                    }
                    _ => {}
                }
            }
            None
        };
        let mut rows = self
            .seen?
            .rows
            .iter()
            .enumerate()
            .skip(at.row)
            .map(made)
            .skip_while(Option::is_none)
            .map_while(|it| it);
        let mut found = rows.next()?;
        // An element inside the row may have a key too.
        for outer in rows {
            let (inside, around) = (found.0.element.span, outer.0.element.span);
            if around == inside || !around.contains_inclusive(inside) {
                break;
            }
            found = outer;
        }
        Some(found.1)
    }
}
