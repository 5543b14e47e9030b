//! Finds the written node of every table by its name, for a patch to edit.
//!
//! A node in another section than `loot` has the name under which that section compiles it.

use crate::{
    loot::{compile::curio_table, written::WrittenNode},
    reading::spanned::Map,
    tables::file::WrittenFile,
    words::id::{Id, IdIndex},
};

/// Written nodes by the names of their tables.
pub(super) type NamedTables<'a> = IdIndex<&'a mut WrittenNode>;

/// Each entry of a section, with its id as written.
fn entries<T>(section: Option<&mut Map<T>>) -> impl Iterator<Item = (&'static str, &mut T)> {
    let entries = section.into_iter().flat_map(|section| &mut section.0);
    entries.map(|(name, entry)| (name.id.as_str(), entry))
}

fn add<'a>(tables: &mut NamedTables<'a>, name: impl Into<Id>, node: Option<&'a mut WrittenNode>) {
    tables.extend(node.map(|node| (name.into(), node)));
}

/// The tables of `$file` that `in_sections_without_ids` gives. A macro, since a function would
/// borrow all of the file, and `tables` needs its other sections at the same time.
macro_rules! without_ids {
    ($file:ident) => {{
        let mut tables = NamedTables::default();
        let levels = $file.levels.as_mut();
        add(
            &mut tables,
            "levels.gives",
            levels.and_then(|it| it.gives.as_mut()),
        );
        let clear = $file
            .adventure
            .as_mut()
            .and_then(|it| it.clear_gives.as_mut());
        add(&mut tables, "adventure.clear_gives", clear);
        let tokens = $file.tokens.as_mut();
        add(
            &mut tables,
            "tokens.fallback",
            tokens.and_then(|it| it.fallback.as_mut()),
        );
        if let Some(offers) = &mut $file.offers {
            add(&mut tables, "offers.fallback", offers.fallback.as_mut());
            for (id, node) in entries(Some(&mut offers.fallbacks)) {
                add(&mut tables, format!("offers.fallbacks.{id}"), Some(node));
            }
        }
        if let Some(doors) = &mut $file.doors {
            for (id, it) in entries(Some(&mut doors.rewards)) {
                add(
                    &mut tables,
                    format!("doors.rewards.{id}"),
                    it.gives.as_mut(),
                );
            }
            for (id, it) in entries(Some(&mut doors.patrons)) {
                add(
                    &mut tables,
                    format!("doors.patrons.{id}"),
                    Some(&mut it.gives),
                );
            }
        }
        tables
    }};
}

/// The tables in such sections as `levels` and `offers`. Each one's name is also its path there.
pub(super) fn in_sections_without_ids(file: &mut WrittenFile) -> NamedTables<'_> {
    without_ids!(file)
}

/// Every table.
pub(super) fn tables(file: &mut WrittenFile) -> NamedTables<'_> {
    let mut tables = without_ids!(file);
    for (id, node) in entries(file.loot.as_mut()) {
        add(&mut tables, id, Some(node));
    }
    for (id, it) in entries(file.curios.as_mut()) {
        add(&mut tables, curio_table(id.into()), it.gives.as_mut());
    }
    for (id, it) in entries(file.achievements.as_mut()) {
        add(
            &mut tables,
            format!("achievements.{id}.gives"),
            it.gives.as_mut(),
        );
    }
    for (id, it) in entries(file.milestones.as_mut()) {
        add(
            &mut tables,
            format!("milestones.{id}.gives"),
            it.gives.as_mut(),
        );
    }
    for (id, it) in entries(file.quests.as_mut()) {
        add(
            &mut tables,
            format!("quests.{id}.gives"),
            Some(&mut it.gives),
        );
    }
    for (id, it) in entries(file.monsters.as_mut()) {
        add(
            &mut tables,
            format!("monsters.{id}.bonus"),
            it.bonus.as_mut(),
        );
    }
    for (id, it) in entries(file.shops.as_mut()) {
        add(
            &mut tables,
            format!("shops.{id}.stock"),
            Some(&mut it.stock),
        );
    }
    for (service, it) in entries(file.services.as_mut()) {
        for (id, option) in entries(Some(&mut it.options)) {
            let name = format!("services.{service}.{id}");
            add(
                &mut tables,
                format!("{name}.targets"),
                option.targets.as_mut(),
            );
            add(&mut tables, name, option.gives.as_mut());
        }
    }
    tables
}
