//! Checks the `data` in the tables against the game's own types.

use bevy::prelude::*;
use reward_core::{RewardKind, Tables, diagnostic::Diagnostics, holdings::catalog::Catalog};
use serde::de::DeserializeOwned;

/// The type that the game reads one catalogue's `data` as.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DataType {
    kind: RewardKind,
    check: fn(&Catalog, RewardKind) -> Result<(), Diagnostics>,
}

impl DataType {
    pub(crate) fn of<T: DeserializeOwned + Send + Sync + 'static>(kind: RewardKind) -> Self {
        Self {
            kind,
            check: Catalog::check_data::<T>,
        }
    }
}

#[derive(Resource)]
pub(crate) struct DataTypes(pub(crate) Vec<DataType>);

impl DataTypes {
    /// The tables, unless some of their data is not of its type.
    pub(super) fn check(&self, tables: Tables) -> Result<Tables, Diagnostics> {
        let reports = (self.0.iter()).filter_map(|it| (it.check)(tables.catalog(), it.kind).err());
        let reports: Vec<_> = reports.collect();
        match reports.is_empty() {
            true => Ok(tables),
            false => Err(reports
                .iter()
                .flat_map(Diagnostics::iter)
                .cloned()
                .collect()),
        }
    }
}
