//! The `data` of catalogue entries, which only the game understands.
//!
//! It stays text until the game names a type, since the tables are read before that and by tools
//! that have no such type.

use std::{
    any::Any,
    collections::BTreeMap,
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::OnceLock,
};

use serde::de::DeserializeOwned;

use super::catalog::Catalog;
use crate::{
    reading::{checker::Checker, spanned::Raw, text::FileText},
    words::{
        diagnostic::Diagnostics,
        subject::{RewardKind, Subject},
    },
};

/// The `data` of every entry that has some.
#[derive(Default)]
pub(crate) struct CatalogData {
    /// The files that the entries point into; none if there is no entry.
    files: Vec<FileText>,
    entries: BTreeMap<Subject, (Raw, Readings)>,
}

/// An entry's data as each type that it was read as: a list that only ever grows.
#[derive(Default)]
struct Readings(OnceLock<Box<Reading>>);

struct Reading {
    /// An `Option<T>`, which is `None` if the data is no `T`.
    value: Box<dyn Any + Send + Sync>,
    next: Readings,
}

// A reading is stored only once it is complete, and is never changed.
impl UnwindSafe for Readings {}
impl RefUnwindSafe for Readings {}

impl Readings {
    fn get_or_read<T: Any + Send + Sync>(&self, read: impl Fn() -> Option<T>) -> Option<&T> {
        let first = self.0.get_or_init(|| {
            Box::new(Reading {
                value: Box::new(read()),
                next: Self::default(),
            })
        });
        match first.value.downcast_ref::<Option<T>>() {
            Some(value) => value.as_ref(),
            None => first.next.get_or_read(read),
        }
    }
}

impl CatalogData {
    pub(crate) fn new(check: &Checker, entries: impl Iterator<Item = (Subject, Raw)>) -> Self {
        let entries = entries.map(|(subject, raw)| (subject, (raw, Readings::default())));
        let entries: BTreeMap<_, _> = entries.collect();
        let files = check.files().filter(|_| !entries.is_empty());
        Self {
            files: files.cloned().collect(),
            entries,
        }
    }

    fn checker(&self) -> Checker {
        let mut check = Checker::default();
        (self.files.iter()).for_each(|file| check.add_file(file.clone()));
        check
    }
}

impl Catalog {
    /// The `data` of a currency, stat, item, curio, custom reward or building, as the game's own type.
    /// It is read the first time that it is asked for, and kept until the tables are reloaded.
    ///
    /// `None` if the entry has no data, or its data is no `T`. [`check_data`](Self::check_data) finds
    /// the latter, with its file and line.
    ///
    /// ```
    /// use reward_core::{Subject, Tables};
    ///
    /// #[derive(serde::Deserialize)]
    /// struct Look {
    ///     icon: String,
    /// }
    ///
    /// let tables = Tables::from_ron(r#"(version: 1, customs: {"axe": (data: (icon: "axe.png"))})"#)?;
    /// let look = tables.catalog().data::<Look>(Subject::custom("axe"));
    /// assert_eq!(look.unwrap().icon, "axe.png");
    /// # Ok::<(), reward_core::diagnostic::Diagnostics>(())
    /// ```
    pub fn data<T>(&self, of: impl Into<Subject>) -> Option<&T>
    where
        T: DeserializeOwned + Send + Sync + 'static,
    {
        let mut subject = of.into();
        if subject.kind == RewardKind::StatPercent {
            subject.kind = RewardKind::Stat;
        }
        let (raw, readings) = self.data.entries.get(&subject)?;
        readings.get_or_read(|| self.data.checker().deep_value(*raw))
    }

    /// Checks that the `data` of each entry of a kind is a `T`. An entry without any passes.
    ///
    /// # Errors
    ///
    /// The first mistake in each entry, with its file and line.
    pub fn check_data<T>(&self, kind: RewardKind) -> Result<(), Diagnostics>
    where
        T: DeserializeOwned + Send + Sync + 'static,
    {
        let mut check = self.data.checker();
        for (subject, (raw, readings)) in &self.data.entries {
            if subject.kind == kind {
                let value = std::cell::Cell::new(check.deep_value::<T>(*raw));
                readings.get_or_read(|| value.take());
            }
        }
        match check.errors() {
            0 => Ok(()),
            _ => Err(check.finish()),
        }
    }
}

impl fmt::Debug for CatalogData {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.entries.keys()).finish()
    }
}
