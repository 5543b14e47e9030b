//! Lays each layer over the sections beneath it, in order.
//!
//! This works on the written sections, before they are compiled, so every part still points into
//! the file that it came from. Within one layer, ids come first and `patch` after them.

mod named;
pub(super) mod patch;

use std::collections::{BTreeMap, BTreeSet};

use super::file::{Merged, WrittenFile};
use crate::{
    loot::written::WrittenNode,
    reading::{
        checker::{Checker, Noun},
        overlay::Overlay,
        spanned::Map,
    },
    words::id::Id,
};

/// One set of sections from the root's, which come first, and each layer's. `None` if a section
/// that a layer changed cannot be read.
pub(super) fn flatten(layers: Vec<Merged>, check: &mut Checker) -> Option<Merged> {
    let mut layers = layers.into_iter();
    let mut stack = Stack {
        merged: layers.next()?,
        ..Stack::default()
    };
    let own_patch = std::mem::take(&mut stack.merged.all.patch);
    stack.patch(check, &own_patch)?;
    for mut layer in layers {
        let patch = std::mem::take(&mut layer.all.patch);
        stack.lay_sections(check, &layer);
        keep_ids_free_form(check, &stack.merged.all, &mut layer.all);
        stack.merged.all.lay_ids(layer.all);
        stack.patch(check, &patch)?;
    }
    stack.read_changed_sections(check)?;
    if !stack.patched.is_empty() {
        let tables = named::tables(&mut stack.merged.all).into_iter();
        tables
            .filter(|(name, _)| stack.patched.contains(name))
            .for_each(|(_, table)| patch::drop_empty_lists(table));
    }
    Some(stack.merged)
}

/// The root's sections, with the layers so far.
#[derive(Default)]
struct Stack {
    merged: Merged,
    /// The text of each section without ids that a layer has.
    overlays: BTreeMap<&'static str, Overlay>,
    /// The sections whose overlay is newer than what `merged` has.
    changed: BTreeSet<&'static str>,
    /// The tables that have been patched. One in a section without ids leaves when a layer writes it
    /// anew.
    patched: BTreeSet<Id>,
}

impl Stack {
    /// Lays the text of a layer's sections without ids over that of the sections beneath.
    fn lay_sections(&mut self, check: &Checker, layer: &Merged) {
        for (&section, &place) in &layer.places {
            let Some(upper) = place.value(check).map(Overlay::of_section) else {
                continue;
            };
            let beneath = self.merged.places.insert(section, place);
            let overlay = (self.overlays.remove(section))
                .or_else(|| beneath?.value(check).map(Overlay::of_section));
            let overlay = match overlay {
                Some(mut overlay) => {
                    overlay.lay(upper, section, &mut |path| {
                        self.patched.remove(&Id::new(path));
                    });
                    overlay
                }
                None => upper,
            };
            self.overlays.insert(section, overlay);
            self.changed.insert(section);
        }
    }

    /// Reads each changed section from its overlay. The text knows nothing of patches, so the tables
    /// that have had one are carried over.
    fn read_changed_sections(&mut self, check: &mut Checker) -> Option<()> {
        if self.changed.is_empty() {
            return Some(());
        }
        let all = &mut self.merged.all;
        let mut carried = BTreeMap::new();
        for (name, table) in named::in_sections_without_ids(all) {
            if self.patched.contains(&name) {
                carried.insert(name, std::mem::replace(table, WrittenNode::nothing()));
            }
        }
        let errors = check.errors();
        for section in std::mem::take(&mut self.changed) {
            let text = self.overlays[section].splice(check);
            all.read_section(check, section, text);
        }
        for (name, table) in named::in_sections_without_ids(all) {
            if let Some(patched) = carried.remove(&name) {
                *table = patched;
            }
        }
        (check.errors() == errors).then_some(())
    }

    fn patch(&mut self, check: &mut Checker, patch: &Map<Vec<patch::WrittenEdit>>) -> Option<()> {
        // Reading a section costs its whole length, so it waits until a patch needs it.
        let is_in_changed_section = |table: &str| {
            table
                .split_once('.')
                .is_some_and(|(section, _)| self.changed.contains(section))
        };
        if patch
            .0
            .iter()
            .any(|(name, _)| is_in_changed_section(name.id.as_str()))
        {
            self.read_changed_sections(check)?;
        }
        if !patch.0.is_empty() {
            patch::apply(check, named::tables(&mut self.merged.all), patch);
            self.patched.extend(patch.0.iter().map(|(name, _)| name.id));
        }
        Some(())
    }
}

/// Where the set has no catalogue of a kind, its ids are free-form. A layer that describes one item
/// of its own must not turn all of the set's into unknown ones.
fn keep_ids_free_form(check: &mut Checker, beneath: &WrittenFile, layer: &mut WrittenFile) {
    let first_catalogues = [
        (
            Noun::CURRENCY,
            beneath.currencies.is_none() && layer.currencies.is_some(),
        ),
        (Noun::STAT, beneath.stats.is_none() && layer.stats.is_some()),
        (Noun::ITEM, beneath.items.is_none() && layer.items.is_some()),
        (
            Noun::CURIO,
            beneath.curios.is_none() && layer.curios.is_some(),
        ),
        (
            Noun::CUSTOM,
            beneath.customs.is_none() && layer.customs.is_some(),
        ),
        (
            Noun::BUILDING,
            beneath.buildings.is_none() && layer.buildings.is_some(),
        ),
    ];
    let nouns = first_catalogues
        .into_iter()
        .filter_map(|(noun, is_first)| is_first.then_some(noun));
    check.partly_declared.extend(nouns);
    // These two catalogues do nothing but rule out other names.
    layer.variables.take_if(|_| beneath.variables.is_none());
    layer.flags.take_if(|_| beneath.flags.is_none());
}
