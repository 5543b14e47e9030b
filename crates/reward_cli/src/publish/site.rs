//! All that a site tells: the odds of each table, the sources of each drop, and their pages' names.

use std::collections::BTreeMap;

use reward_core::{
    Id, RewardKind, Subject,
    diagnostic::Escaped,
    holdings::catalog::Label,
    loot::odds::{Forecast, Gate},
    translation::Entry,
};

use super::{file_names::FileNames, words};
use crate::{
    args::{Publish, Shared},
    failure::Failure,
    load::Set,
    odds::forecasts,
};

pub struct Site<'a> {
    pub set: &'a Set,
    pub title: String,
    pub tables: Vec<TableEntry>,
    pub drops: BTreeMap<Subject, DropEntry>,
}

#[derive(Clone, Copy)]
pub enum PageId {
    Index,
    /// By its index in `Site::tables`.
    Table(usize),
    Drop(Subject),
}

/// How a table or a drop is shown, and where.
#[derive(Clone)]
pub struct Link {
    /// Its name from the catalogue, or else its id. Like `id`, it is safe to print.
    pub name: String,
    pub id: String,
    pub about: String,
    /// What sort of thing it is.
    pub kind: &'static str,
    /// Its page, from the site's root and without an ending.
    pub path: String,
}

pub struct TableEntry {
    pub link: Link,
    pub forecast: Forecast,
    /// The condition of each drop that has one.
    pub conditions: BTreeMap<Subject, String>,
}

pub struct DropEntry {
    pub link: Link,
    /// The indices of the tables that can give it, now or under a condition.
    pub sources: Vec<usize>,
}

impl<'a> Site<'a> {
    pub fn new(set: &'a Set, args: &Publish, shared: &Shared) -> Result<Self, Failure> {
        let loot = set.tables.loot_with_kills(&set.context());
        for table in &args.tables {
            // An unknown table is an error, and not just left out.
            loot.outline(*table)?;
        }
        let is_chosen = |name: &Id| args.tables.is_empty() || args.tables.contains(name);
        let names: Vec<_> = loot.names().filter(is_chosen).collect();
        let mut conditions = BTreeMap::<Id, BTreeMap<_, _>>::new();
        for Gate {
            table,
            subject,
            condition,
            ..
        } in loot.gates(&set.context())
        {
            conditions
                .entry(table)
                .or_default()
                .insert(subject, condition);
        }
        let mut files = FileNames::default();
        let entry = |forecast: Forecast| TableEntry {
            link: table_link(set, forecast.table, &mut files),
            conditions: conditions.remove(&forecast.table).unwrap_or_default(),
            forecast,
        };
        let forecasts = forecasts(set, &loot, &names, 1, shared)?;
        let tables: Vec<_> = forecasts.into_iter().map(entry).collect();

        let mut files = FileNames::default();
        let mut drops = BTreeMap::new();
        for (at, table) in tables.iter().enumerate() {
            for subject in table.subjects() {
                let entry = drops.entry(subject).or_insert_with(|| DropEntry {
                    link: drop_link(set, subject, &mut files),
                    sources: Vec::new(),
                });
                entry.sources.push(at);
            }
        }
        Ok(Self {
            title: Escaped(&args.title).to_string(),
            set,
            tables,
            drops,
        })
    }

    /// Every page, the index first.
    pub fn pages(&self) -> impl Iterator<Item = PageId> {
        let tables = (0..self.tables.len()).map(PageId::Table);
        let drops = self.drops.keys().copied().map(PageId::Drop);
        [PageId::Index].into_iter().chain(tables).chain(drops)
    }

    /// A page's path from the root, without an ending.
    pub fn path(&self, page: PageId) -> &str {
        match page {
            PageId::Index => "index",
            PageId::Table(at) => &self.tables[at].link.path,
            PageId::Drop(subject) => &self.drops[&subject].link.path,
        }
    }
}

impl TableEntry {
    /// All that it can give: in the first roll, in later ones, or under a condition.
    pub fn subjects(&self) -> Vec<Subject> {
        let now = self.forecast.odds.drops.iter().map(|row| row.subject);
        let later = self.forecast.later_drops().map(|(subject, _)| subject);
        let mut all: Vec<_> = now
            .chain(later)
            .chain(self.conditions.keys().copied())
            .collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}

fn link(id: &str, label: Option<&Label>, kind: &'static str, path: String) -> Link {
    let name = label.map_or(id, |label| &label.name);
    let name = if name.trim().is_empty() {
        "(no name)"
    } else {
        name
    };
    Link {
        name: Escaped(name).to_string(),
        id: Escaped(id).to_string(),
        about: Escaped(label.map_or("", |label| &label.about)).to_string(),
        kind,
        path,
    }
}

fn table_link(set: &Set, table: Id, files: &mut FileNames) -> Link {
    let path = format!("tables/{}", files.for_id(table.as_str()));
    let monster = table.as_str().strip_prefix("monsters.");
    let monster = monster.filter(|_| !set.loot().contains(table));
    match monster.and_then(|id| set.tables.monsters().get(id)) {
        Some(monster) => link(table.as_str(), Some(&monster.label), "monster", path),
        None => link(table.as_str(), None, "table", path),
    }
}

fn drop_link(set: &Set, subject: Subject, files: &mut FileNames) -> Link {
    let kind = words::kind(subject.kind);
    let Some(id) = subject.id else {
        let path = format!("drops/{}", files.for_id(subject.name()));
        let mut link = link(subject.name(), None, kind, path);
        link.name = kind[..1].to_uppercase() + &kind[1..];
        return link;
    };
    let path = format!(
        "drops/{}",
        files.for_id(&format!("{}.{}", subject.kind, id.as_str()))
    );
    let label = Entry::of(subject).and_then(|it| set.tables.label(it));
    let mut link = link(id.as_str(), label, kind, path);
    let gear = set
        .tables
        .gear()
        .filter(|_| subject.kind == RewardKind::Gear);
    if let Some(name) = gear.and_then(|gear| gear.name_of_kind(id)) {
        link.name = Escaped(name).to_string();
    }
    link
}
