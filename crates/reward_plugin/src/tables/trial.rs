//! Puts edited tables in force, while their files stay watched.

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::Tables;

use super::{DataTypes, TablesFailed, TablesLoaded, put_in_force};
use crate::{
    emit::emit,
    origin::{Origin, RequestKind},
    queue::{self, Job, Task},
};

/// Puts an edited version of the tables in force, in its turn among the requests, as a reload would.
/// Unlike [`SwitchTables`](super::SwitchTables), it leaves their source as it is, so the next change
/// to its files replaces this version.
///
/// It gives [`TablesLoaded`], or [`TablesFailed`] if some `data` is not of the game's type. Both
/// have `is_trial` set. [`reward_core::edit`] makes such versions.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{prelude::*, tables::TryTables};
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// let edited = Tables::from_ron(r#"(version: 1, loot: {"rat": Item("tail")})"#).unwrap();
/// world.trigger(TryTables::new(edited));
/// # world.flush();
/// # assert!(world.resource::<Tables>().loot().contains("rat"));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct TryTables {
    /// The edited version.
    pub tables: Tables,
}

impl TryTables {
    /// Tries these tables.
    pub fn new(tables: Tables) -> Self {
        Self { tables }
    }
}

pub(super) fn queue_trial(event: On<TryTables>, mut world: DeferredWorld) {
    let origin = Origin::of(RequestKind::of::<TryTables>());
    queue::submit(
        &mut world,
        Job::new(Task::Try(event.tables.clone()), origin),
    );
}

pub(crate) fn try_tables(world: &mut World, tables: Tables) {
    match world.resource::<DataTypes>().check(tables) {
        Ok(tables) => {
            let loaded = TablesLoaded {
                is_reload: true,
                is_trial: true,
            };
            put_in_force(world, tables, loaded);
        }
        Err(diagnostics) => {
            let failed = TablesFailed {
                diagnostics,
                is_reload: true,
                is_trial: true,
            };
            emit(world, failed);
        }
    }
}
